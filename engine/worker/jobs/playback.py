"""Plays a Replay from its start, with its input, edits and tweaks, for an export."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from engine.api.recording.frame import Frame
from engine.errors import UserError
from engine.live.history.replay import Replay
from engine.live.history.rewind import play_back, run_for
from engine.live.running.disk import Disk
from engine.live.running.run import Run
from engine.live.source.library import notes_on
from engine.paint.painter import Painter
from engine.worker.process.job_server import progress

if TYPE_CHECKING:
    from PIL.Image import Image


class Playback:
    """Plays a replay. Only if it is `for_real` does the sketch print, and write its own files."""

    def __init__(self, replay: Replay, painting: bool, for_real: bool) -> None:
        self.replay = replay
        self._painting = painting
        self._for_real = for_real
        self._painter = Painter()
        self._unpainted: list[Frame] = list(replay.backdrop) if painting else []

    def image(self) -> "Image":
        """The canvas at the present step."""
        self._paint()
        return self._painter.image()

    def __iter__(self) -> Iterator[tuple[int, Run]]:
        """Each step from first to last, and the run after it. Raises the Problem that ends it."""
        replay = self.replay
        if self._for_real:
            run = run_for(replay, drawing=self._painting, disk=Disk(holding=False))
            for note in notes_on(run.source):
                print(note, file=sys.stderr)
        else:  # the window has shown it all already, even a blow-up, so nothing need watch it
            run = run_for(replay, drawing=self._painting)
            run.observer = None
        try:
            for number, has_new_frame in play_back(run, replay):
                if has_new_frame and self._painting:
                    self._add(run.frame)
                if run.finished:
                    return
                if number >= replay.first:
                    yield number, run
                progress((number - replay.start) / (replay.last - replay.start or 1))
        finally:
            run.disk.close()
            if self._for_real:
                for warning in run.api.warnings:
                    print(warning, file=sys.stderr)

    def _add(self, frame: Frame) -> None:
        """A frame that the next one covers is painted only if somebody looks at it."""
        if frame.clears:
            self._unpainted.clear()
        self._unpainted.append(frame)
        if not frame.clears or frame.saves_file:
            self._paint()

    def _paint(self) -> None:
        for frame in self._unpainted:
            try:
                self._painter.paint(frame, replay=not self._for_real)
            except OSError as error:
                raise UserError(f"Cannot save {error.filename}: {error.strerror}.") from None
        self._unpainted.clear()
