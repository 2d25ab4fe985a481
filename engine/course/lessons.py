"""What lessons.toml may say. It is data: nothing in it is evaluated."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Literal

from engine.course.schema import LessonsError, build
from engine.course.sliders import Slider
from engine.files import Refusal, decode, read_bytes

FORMAT = 1
MAX_CHECK_FRAMES = 100_000
View = Literal["code", "plot", "energy", "forces", "velocity", "rest", "trail", "exact", "phase"]
Measure = Literal["final", "rest", "max", "min", "range", "period", "settle", "overshoot", "turns"]
Vector = str | list[str | float]  # a variable that holds points, or [x, y]


def paths_in(*vectors: Vector) -> list[str]:
    """The variables that these vectors name, without their fixed numbers."""
    parts = (part for it in vectors for part in ([it] if isinstance(it, str) else it))
    return [part for part in parts if isinstance(part, str)]


def require(condition: object, message: str) -> None:
    if not condition:
        raise ValueError(message)


def require_ids(ids: list[str]) -> None:
    for name, count in Counter(ids).items():
        require(
            re.fullmatch(r"\w[\w-]*", name) and not name.isdigit(), f"“{name}” is not a usable id."
        )
        require(count == 1, f"the id “{name}” is used twice.")


@dataclass
class Motion:
    position: Vector
    velocity: Vector
    anchor: Vector | None = None
    forces: dict[str, Vector] = field(default_factory=dict)
    equations: bool = False  # whether the sketch follows the update rule in physics.py

    def __post_init__(self) -> None:
        named = {"position": self.position, "velocity": self.velocity, "anchor": self.anchor}
        for key, vector in (named | self.forces).items():
            require(not isinstance(vector, list) or len(vector) == 2, f"{key} must be [x, y].")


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
        require(1 <= self.frames <= MAX_CHECK_FRAMES, f"frames must be 1 to {MAX_CHECK_FRAMES}.")
        require(
            all(0 <= it.after < self.frames for it in self.check), "after must be below frames."
        )
        require(all(len(key) == 1 for key in self.hold), "hold takes single characters.")


@dataclass
class Lesson:
    id: str
    title: str
    sketch: str
    course: str = ""
    text: str = ""
    notes: list[str] = field(default_factory=list)
    builds_on: str = ""
    views: list[View] = field(default_factory=lambda: ["code"])
    plot: str = ""
    look_ahead: bool = False
    sliders: dict[str, Slider] = field(default_factory=dict)
    presets: dict[str, dict[str, float]] = field(default_factory=dict)
    motion: Motion | None = None
    question: Question | None = None
    challenge: list[Challenge] = field(default_factory=list)

    def __post_init__(self) -> None:
        path = PureWindowsPath(self.sketch)  # reads both kinds of slash
        require(
            not path.anchor and ".." not in path.parts, "sketch must be inside the course folder."
        )
        self.sketch = path.as_posix()
        for view in set(self.views) - {"code", "plot"}:
            require(self.motion, f"views: {view} needs a [lesson.motion] table.")
            follows = self.motion and self.motion.equations
            assumes = view in ("energy", "rest", "exact")
            require(follows or not assumes, f"views: {view} needs equations = true under motion.")
        require_ids([challenge.id for challenge in self.challenge])


@dataclass
class Lessons:
    springlab: int
    lesson: list[Lesson]

    def __post_init__(self) -> None:
        require(self.springlab == FORMAT, f"this springlab reads only springlab = {FORMAT}.")
        require(self.lesson, "there must be at least one [[lesson]].")
        ids = [lesson.id for lesson in self.lesson]
        require_ids(ids)
        for lesson in self.lesson:
            lesson.course = lesson.course or self.lesson[0].course or "Lessons"
            require(
                lesson.builds_on in ("", *ids), f"lesson “{lesson.id}”: builds_on names no lesson."
            )


def load_lessons(path: Path) -> list[Lesson]:
    try:
        table = tomllib.loads(decode(read_bytes(path), path))
    except Refusal as error:
        raise LessonsError(str(error)) from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise LessonsError(f"{path.name} is not valid TOML: {error}") from None
    lessons: Lessons = build(Lessons, table, path.name)
    return lessons.lesson
