"""Where the learner is in a frame's lines, as plain data for the window."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

MOST_STOPS = 5000  # in one frame; the rest of it runs unrecorded


class StopKind(Enum):
    CALL = auto()  # at a def line, as the function begins
    LINE = auto()  # at a line that is about to run
    RETURN = auto()  # back at the line that called a function
    END = auto()  # after the whole frame
    CUT = auto()  # likewise, but the frame had more lines than were recorded
    ERROR = auto()  # at the line where the frame failed


class Variable(NamedTuple):
    name: str  # or a path, such as `position[2]`
    text: str


class Change(NamedTuple):
    name: str
    old: str  # empty if it had no value
    new: str


@dataclass(frozen=True)
class LineStop:
    """One moment in a frame."""

    kind: StopKind
    path: Path
    line: int  # 0 once the frame has ended
    calls: tuple[str, ...] = ()  # the functions under way, from the outermost
    variables: tuple[Variable, ...] = ()  # those that the innermost function mentions
    changes: tuple[Change, ...] = ()  # since the stop before
    returned: Variable | None = None  # at a RETURN, the function and any value that it gave


@dataclass(frozen=True)
class WalkPosition:
    """The stop that the learner is at, and where that is among the frame's stops."""

    stop: LineStop
    index: int
    count: int  # of the frame's stops
    moves: int  # goes up when the learner moves, and not when an edit runs the frame again

    @property
    def is_last(self) -> bool:
        return self.index == self.count - 1
