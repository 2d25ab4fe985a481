"""What a lesson asks of the learner: a prediction, and challenges with their checks."""

from dataclasses import dataclass, field
from typing import Literal

from engine.course.schema import require

MAX_FRAMES = 100_000
Measure = Literal[
    "final", "rest", "max", "min", "range", "amplitude", "jump",
    "period", "settle", "overshoot", "turns",
]  # fmt: skip


@dataclass
class Question:
    text: str
    choices: list[str]
    answer: str
    why: str
    set: dict[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        require(self.answer in self.choices, "answer must be one of the choices, word for word.")


@dataclass
class Check:
    measure: Measure
    of: str
    say: str = "It is {value} now."
    near: float | None = None
    within: float = 1
    at_least: float | None = None
    at_most: float | None = None
    after: int = 0
    set: dict[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        goals = self.near, self.at_least, self.at_most
        require(any(it is not None for it in goals), "needs near, at_least or at_most.")
        require(self.within > 0, "within must be above 0.")

    def accepts(self, value: float) -> bool:
        if self.near is not None:
            return self.near - self.within <= value <= self.near + self.within
        too_low = self.at_least is not None and value < self.at_least
        return not too_low and (self.at_most is None or value <= self.at_most)


@dataclass
class Challenge:
    id: str
    text: str
    hint: str
    check: list[Check]
    may_change: list[str] = field(default_factory=list)
    frames: int = 600
    hold: list[str] = field(default_factory=list)  # keys held down throughout

    def __post_init__(self) -> None:
        require(self.check, "check must list at least one measure.")
        require(1 <= self.frames <= MAX_FRAMES, f"frames must be 1 to {MAX_FRAMES}.")
        require(
            all(0 <= it.after < self.frames for it in self.check), "after must be below frames."
        )
        require(all(len(key) == 1 for key in self.hold), "hold takes single characters.")


@dataclass(frozen=True)
class Verdict:
    met: bool
    feedback: str = ""  # what is still wrong
