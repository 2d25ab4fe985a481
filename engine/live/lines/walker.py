"""Walks through the record of one frame's lines, and paints the canvas as far as it was drawn.

The frame is a real one, so the run already stands at its end. Leaving the walk only shows that.
"""

from dataclasses import dataclass, replace
from pathlib import Path

from engine.advice.problem import ProblemKind
from engine.api.recording.frame import Frame
from engine.live.history.recorded_run import RecordedRun
from engine.live.lines.place import WalkPosition
from engine.live.lines.recorder import Drawn, LineRecorder, RecordedStop
from engine.live.live_sketch import LiveSketch
from engine.live.running.canvas import Canvas, Painting
from engine.live.source.source import Source


@dataclass
class Walk:
    """One recorded frame, and how far the learner has got."""

    entries: list[RecordedStop]
    backdrop: list[Painting]  # they give the canvas as it was before the frame
    whole: Painting | None  # all that the frame drew; None if it failed
    index: int = 0
    painted: Drawn | None = None  # None while the canvas is as the run left it


class LineWalker:
    """Step a line, for one live sketch. Between walks it only passes edits on."""

    def __init__(self, live: LiveSketch, canvas: Canvas) -> None:
        self._live = live
        self._canvas = canvas
        self._walk: Walk | None = None
        self._moves = 0

    @property
    def place(self) -> WalkPosition | None:
        walk = self._walk
        if walk is None:
            return None
        stop = walk.entries[walk.index].stop
        return WalkPosition(stop, walk.index, len(walk.entries), self._moves)

    def line_values(self) -> dict[tuple[Path, int], str]:
        """What each line that has run so far gave the last time, by file and line."""
        entries = self._walk.entries[: self._walk.index + 1] if self._walk else []
        return {(path, line): text for entry in entries for path, line, text in entry.values}

    def step(self, lines: int) -> None:
        """Go so many stops on, or back. With no walk, or from its end, begin the next frame."""
        walk = self._walk
        if walk and (lines < 0 or walk.index < len(walk.entries) - 1):
            self.seek(walk.index + lines)
        elif lines > 0 and (self._live.can_step or not walk):
            self.leave()
            self._begin()
            self.seek(0)

    def seek(self, index: int) -> None:
        self._moves += 1
        self._show(index)

    def leave(self) -> None:
        """Show the whole frame. This must come before anything else is done to the run."""
        if walk := self._walk:
            self._paint(walk, None)
        self._walk = None

    def update(self, source: Source, *, draft: bool = False) -> None:
        """As LiveSketch.update(). A change runs the same frame again, under the new source.

        After a tweak the learner is at the same stop, and after an edit at the first.
        """
        live = self._live
        walk = self._walk
        before = live.current
        texts = live.source.texts
        self.leave()
        is_changed = source != live.latest
        is_taken_back = False
        if walk and before and is_changed:
            is_taken_back = before.take_back_step()
        live.update(source, draft=draft)
        if walk is None:
            return
        if is_taken_back or live.current is not before:
            self._record(again=live.current is before)
        elif not is_changed:
            self._walk = walk
        self._show(walk.index if live.source.texts == texts else 0)

    def _begin(self) -> None:
        """Record the next frame or, if there can be none, the one that ended the run."""
        live = self._live
        current = live.current
        if live.can_step:
            self._record(again=False)
        elif current and current.take_back_step():
            self._record(again=True)
        if self._walk is None:
            live.notices.append(_why_no_lines(live.current))

    def _record(self, *, again: bool) -> None:
        """Run a frame, and begin a walk through it. `again` is as in RecordedRun.step()."""
        live = self._live
        live.sync_variables()
        current = live.current
        if not (current and live.can_step):
            return
        source = current.source
        backdrop = current.paintings()
        moment = current.history.now
        recorder = LineRecorder(source.texts, current.run.api.recorder)
        live.step(recorder.following(), again=again)
        if current.source.texts != source.texts:  # a half-typed line failed, and was withdrawn
            self._record(again=True)
            return
        problem = current.problem
        recorder.finish(failed=problem is not None and problem.kind is not ProblemKind.BLOW_UP)
        if recorder.entries:
            now = current.history.now
            whole = None if now is moment else Painting(current.run.frame, now.region)
            self._walk = Walk(recorder.entries, backdrop, whole)

    def _show(self, index: int) -> None:
        if walk := self._walk:
            last = len(walk.entries) - 1
            walk.index = max(0, min(index, last))
            is_whole = walk.index == last and walk.whole
            self._paint(walk, None if is_whole else walk.entries[walk.index].drawn)

    def _paint(self, walk: Walk, drawn: Drawn | None) -> None:
        """Paint so much of the frame, or with None put the canvas back as the run left it."""
        if _is_same(drawn, walk.painted):
            return
        walk.painted = drawn
        last = walk.whole
        if drawn:
            frame, region = last or walk.backdrop[-1]
            last = Painting(_part_of(frame, drawn), region)
        paintings = [] if last and last.frame.clears else list(walk.backdrop)
        if last:
            paintings.append(last)
        for frame, region in paintings:
            self._canvas.paint(frame, region, again=True)


def _is_same(drawn: Drawn | None, other: Drawn | None) -> bool:
    if drawn is None or other is None:
        return drawn is other
    return drawn.ops is other.ops and drawn.length == other.length


def _part_of(frame: Frame, drawn: Drawn) -> Frame:
    return replace(frame, ops=tuple(drawn.ops[: drawn.length]), clears=drawn.clears)


def _why_no_lines(current: RecordedRun | None) -> str:
    if current is None:
        return "The sketch has not started, so there are no lines to step through."
    if "draw" not in current.run.namespace:
        return "Step a line goes through draw(), and this sketch has none."
    return "This run has no more frames. Rerun it, and then step."
