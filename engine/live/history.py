"""The recent past of a run, frame by frame, within a memory cap."""

from dataclasses import dataclass
from typing import Any

from engine.api.frame import Frame
from engine.paint.painter import Painter
from engine.live.readings import keepsake, variables
from engine.live.sketch import Sketch, Snapshot

MAX_BYTES = 256_000_000
MAX_FRAMES = 7200  # two minutes
MAX_STATE_BYTES = 16_000_000  # copying more than this would spoil the frame rate
KEY_PICTURE_EVERY = 60  # frames, for sketches that leave trails


@dataclass
class Moment:
    frame_count: int
    picture: Frame
    snapshot: Snapshot | None
    values: dict[str, Any]  # by variable
    lines: dict[str, Any]  # by probe
    note: str = ""  # what was edited just before this frame
    handled: bool = False  # whether the mouse was down
    nbytes: int = 0


def readings_of(sketch: Sketch) -> dict[str, Any]:
    kept = {name: keepsake(value) for name, value in variables(sketch).items()}
    return {name: value for name, value in kept.items() if value is not None}


class History:
    def __init__(self, max_bytes: int = MAX_BYTES) -> None:
        self.moments: list[Moment] = []
        self.cursor = -1  # the moment that the sketch is at
        self.obstacle = ""  # why the sketch cannot rewind, if it cannot
        self.nbytes = 0
        self._max_bytes = max_bytes
        self._since_clear = 0

    @property
    def now(self) -> Moment | None:
        return self.moments[self.cursor] if self.moments else None

    def record(self, sketch: Sketch, frame: Frame, painter: Painter, note: str = "") -> None:
        """Add the frame just painted after the cursor, dropping any other future."""
        self.drop_future()
        self._since_clear = 0 if frame.clears else self._since_clear + 1
        if not frame.clears and (not self.moments or self._since_clear >= KEY_PICTURE_EVERY):
            frame, self._since_clear = painter.as_frame(), 0
        lines = {probe: keepsake(it) for probe, it in sketch.seen.items() if probe != "locals"}
        snapshot, values = self.copy(sketch), readings_of(sketch)
        moment = Moment(
            sketch.api.frame_count, frame, snapshot, values, lines, note, sketch.api.mouse_pressed
        )
        moment.nbytes = _weigh(moment)
        self.moments.append(moment)
        self.nbytes += moment.nbytes
        while len(self.moments) > 1 and (
            self.nbytes > self._max_bytes or len(self.moments) > MAX_FRAMES
        ):
            self._drop_oldest()
        self.cursor = len(self.moments) - 1

    def drop_future(self) -> None:
        while len(self.moments) > self.cursor + 1:
            self.nbytes -= self.moments.pop().nbytes

    def readings_only(self) -> list[Moment]:
        """The numbers of this run, light enough to keep beside the next one."""
        picture = self.moments[0].picture
        return [Moment(it.frame_count, picture, None, it.values, {}) for it in self.moments[-1800:]]

    def paint(self, painter: Painter) -> None:
        """Bring back the picture at the cursor."""
        first = self.cursor
        while first > 0 and not self.moments[first].picture.clears:
            first -= 1
        for moment in self.moments[first : self.cursor + 1]:
            painter.paint(moment.picture, replay=True)
        self._since_clear = self.cursor - first

    def _drop_oldest(self) -> None:
        """A frame that only adds to the picture goes with the one that it adds to."""
        self.nbytes -= self.moments.pop(0).nbytes
        while len(self.moments) > 1 and not self.moments[0].picture.clears:
            self.nbytes -= self.moments.pop(0).nbytes

    def copy(self, sketch: Sketch) -> Snapshot | None:
        """The sketch's state; or None, with the reason in `obstacle`."""
        if self.obstacle:
            return None
        try:
            snapshot = sketch.snapshot()
        except Exception:
            self.obstacle = f"Cannot rewind: {_uncopyable(sketch)} cannot be copied."
            return None
        if len(snapshot.variables) > MAX_STATE_BYTES:
            self.obstacle = "Cannot rewind: the sketch's variables take more than 16 MB."
            return None
        return snapshot


def _uncopyable(sketch: Sketch) -> str:
    program = sketch.program
    for place, value in program.state().items():
        try:
            program.copier.freeze(value)
        except Exception:
            return f"{place[2]} ({type(value).__name__})"
    return "its state"


def _weigh(moment: Moment) -> int:
    """A generous estimate of the memory held: Python's objects cost more than their contents."""
    kept = (*moment.values.values(), *moment.lines.values())
    total = 1500 + moment.picture.nbytes
    total += sum(100 if type(it) in (float, int) else 500 + getattr(it, "nbytes", 0) for it in kept)
    if snapshot := moment.snapshot:
        total += len(snapshot.variables) + (6000 if snapshot.chance else 0)
        total += 150 * len(snapshot.starts) if moment.note else 0
    return total
