"""A failure, in words that a beginner can act on."""

from dataclasses import dataclass
from pathlib import Path

from engine.live.guard import Stopped
from engine.numerals import Number

FAILURES = (Exception, SystemExit, Stopped)


@dataclass(frozen=True)
class Repair:
    """An edit that is certain to mend a problem, for as long as those lines are as they were."""

    label: str  # for its button
    line: int  # the first line replaced
    old: tuple[str, ...]
    new: tuple[str, ...]


@dataclass
class Problem(Exception):
    cause: str
    fix: str = ""
    path: Path | None = None
    line: int = 0
    text: str = ""  # of that line
    repair: Repair | None = None
    remedy: tuple[str, Number] | None = None  # a tweak that cures it
    from_tweak: bool = False

    @property
    def place(self) -> str:
        name = self.path.name if self.path else ""
        return f"{name}, line {self.line}" if self.line else name

    def __str__(self) -> str:
        parts = [self.place, f"    {self.text}" if self.text else "", self.cause, self.fix]
        return "\n".join(part for part in parts if part)
