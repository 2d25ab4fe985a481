"""All that crosses between the window and the sketch's process: requests in, reports out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from engine.advice.problem import Problem
from engine.api.basics.events import InputEvent
from engine.live.history.replay import Replay
from engine.live.lines.place import WalkPosition
from engine.live.source.source import Outline, Source
from engine.motion.readings import Readings, Wanted
from engine.worker.process.wire import Busy


@dataclass(frozen=True)
class Open:
    """Leave the present sketch, and start this one."""

    source: Source
    rewindable: bool = True
    start: bool = True  # or wait for an edit or a rerun
    draft: bool = False  # as in Edit


@dataclass(frozen=True)
class Edit:
    """The whole source again, after an edit or a tweak. One that does not load changes nothing."""

    source: Source
    draft: bool = False  # a line is still being typed, so the run may change no file


class SendInput(NamedTuple):
    event: InputEvent


class Play(NamedTuple):
    playing: bool = True
    speed: float = 1.0


class StepFrame(NamedTuple):
    """Pause, and go on one frame, or to the end of the one that is being stepped through."""


class StepLine(NamedTuple):
    """Pause, and go on so many lines of a frame, or back."""

    lines: int = 1


class SeekLine(NamedTuple):
    """Go to this stop among the lines of the frame that is being stepped through."""

    stop: int


class Seek(NamedTuple):
    """Pause at a recorded frame, or the nearest one."""

    frame: int


class Rerun(NamedTuple):
    """Start again from frame 0."""


class Stop(NamedTuple):
    """End the call that is taking too long."""


class Rescale(NamedTuple):
    """Paint the canvas as large as fits in this many pixels; with None, at `density`."""

    room: tuple[int, int] | None
    density: float = 1.0


class Watch(NamedTuple):
    """What the instruments should work out."""

    wanted: Wanted
    look_ahead: bool = False  # while paused


class Show(NamedTuple):
    """Whether the window can be seen. While it cannot, no pictures come, and few reports."""

    visible: bool


class Recall(NamedTuple):
    """Asks for a Replay of the last so many steps, up to the frame on the canvas."""

    steps: int


Setting = Play | Rescale | Watch | Show  # each lasts until the next of its kind
Move = StepFrame | StepLine | SeekLine | Seek
Request = Setting | Move | Open | Edit | Rerun | SendInput | Stop | Recall


@dataclass(eq=False)
class Picture:
    size: tuple[int, int]  # of the canvas, in the sketch's units
    pixels: tuple[int, int]
    slot: int = 0  # of the shared memory
    # Opaque BGRA rows, in that slot. They last until a report with another picture is received.
    data: memoryview | bytes = field(default=b"", repr=False)


class Readout(NamedTuple):
    """The value that an assignment gave in this frame."""

    name: str  # a path that can be plotted, or empty
    text: str


class Timeline(NamedTuple):
    frame: int = 0
    first: int = 0  # the frames that can be sought
    last: int = 0
    time: float | None = None  # the sum of the sketch's time steps, if it has any
    obstacle: str = ""  # why it cannot rewind, if it cannot


@dataclass(frozen=True)
class Report:
    """All that the window knows about the run. A field is the same object until it is sent again.

    While the run plays, each new picture comes with its timeline and the readings that are drawn
    over it. The rest is for reading, and comes ten times a second.
    """

    caught_up: bool = False  # every request sent so far shows in this report
    playing: bool = True
    can_step: bool = False
    finished: bool = False  # the sketch called exit()
    busy: Busy | None = None
    timeline: Timeline = field(default_factory=Timeline)
    # While stepping lines; the picture and readouts then go only that far.
    place: WalkPosition | None = None
    picture: Picture | None = None
    revision_tried: int = 0  # of the latest source; `source` has the revision that runs
    # The running version, with the text of every file that it read; with none, the latest.
    source: Source | None = None
    outline: Outline | None = None  # of the running version, else of the last that parsed
    files: tuple[Path, ...] = ()  # the sketch, and the helpers that it has or wants
    readouts: Mapping[tuple[Path, int], Readout] = field(default_factory=dict)  # by file and line
    readings: Readings = field(default_factory=Readings)
    problem: Problem | None = None
    halted: bool = False  # by the problem; otherwise the last good version runs on
    notes: tuple[Problem, ...] = ()  # lines that load, but cannot do what they seem to
    printed: tuple[str, ...] = ()  # the last lines of this run
    notices: tuple[str, ...] = ()  # new since the last report received
    replay: Replay | None = None  # the answer to the last Recall


class Order(NamedTuple):
    """A request on its way to the sketch's process."""

    number: int  # 0 for input, which nothing waits for
    request: Request
    patience: float  # the seconds that a call of the sketch may take while this is waiting


class Taken(NamedTuple):
    """The sketch's process has begun on the order with this number."""

    number: int


class News(NamedTuple):
    """A report on its way to the window: only the fields that have changed, to save time."""

    last_order: int  # that shows in them, or 0
    fields: dict[str, Any]
    notices: tuple[str, ...] = ()
    overlay: dict[str, Any] | None = (
        None  # in brief news, the fields of Readings that lie on the canvas
    )
