"""One step of a lesson: what its card says, and the numbers that it runs with.

The fields of Step and LabSetup are the keys of lessons.toml, which docs/lessons.md describes.
"""

import re
from dataclasses import dataclass, field
from typing import Literal

from engine.course.names import NamedNumbers
from engine.course.schema import Prose, Verbatim, require
from engine.course.stages import STAGES
from engine.course.tasks import MAX_FRAMES, Challenge, Measure, Question
from engine.motion.readings import Experiment, FitKind, TargetLine
from engine.numerals import parse_number

StepKind = Literal["look", "predict", "tweak", "code", "build", "lab", "number", "words"]
ViewName = Literal[
    "code", "plot", "phase", "exact", "energy", "forces",
    "velocity", "rest", "trail", "ruler", "grid", "fit",
]  # fmt: skip
BUILD_IDS = tuple(name for name in STAGES if name != "start")
NO_TEXT = Prose("")
NO_LINES = Verbatim("")
DEFAULT_TITLES = {
    "look": "Look",
    "predict": "Predict",
    "tweak": "Challenge",
    "code": "Change the code",
    "build": "Build",
    "lab": "Measure",
    "number": "Work it out",
    "words": "In your words",
}


@dataclass
class LabSetup:
    """The sweep of a lab step: a number to vary, and a measure to take of a variable."""

    vary: str
    min: float
    max: float
    measure: Measure
    of: str
    steps: int = 12
    frames: int = 600
    time: bool = False
    fit: FitKind = "none"

    def __post_init__(self) -> None:
        require(self.min < self.max, "min must be below max.")
        require(self.steps >= 2, "steps must be at least 2.")
        require(1 <= self.frames <= MAX_FRAMES, f"frames must be 1 to {MAX_FRAMES}.")


@dataclass
class Step:
    """One [[lesson.step]], which the window shows as a card."""

    id: str
    kind: StepKind = "look"
    title: str = ""
    text: Prose = NO_TEXT
    views: list[ViewName] = field(default_factory=lambda: ["code"])
    plot: list[str] = field(default_factory=list)
    sliders: list[str] = field(default_factory=list)  # those that it points at
    presets: bool = False  # whether the lesson's presets show
    set: NamedNumbers = field(default_factory=dict)  # numbers that it starts from
    hidden: NamedNumbers = field(default_factory=dict)  # numbers that it holds, and never shows
    target: TargetLine | None = None
    hints: list[str] = field(default_factory=list)
    lines: Verbatim = NO_LINES  # the last hint: what to type
    type_after: list[str] = field(default_factory=list)  # pieces of code, in order of preference
    lab: LabSetup | None = None
    step_a_line: bool = False  # its button is lit, and a look step begins at the first line
    optional: bool = False  # the lesson can be finished without it
    answer: float | None = None  # to a number step, give or take `within`
    within: float | None = None
    unit: str = ""
    why: str = ""  # shown once a number, words or build step is done
    part: str = ""  # the name of the part of a long lesson that begins here
    share: bool = False  # once it is met, its card offers to save the sketch for others to see
    # The lesson fills in the rest.
    sketch: str = field(default="", init=False)
    question: Question | None = field(default=None, init=False)
    challenge: Challenge | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self._require_keys_to_suit_kind()
        self.title = self.title or DEFAULT_TITLES[self.kind]
        self.optional = self.optional or self.is_extra

    def _require_keys_to_suit_kind(self) -> None:
        if not self.takes_reply:
            require((self.kind == "lab") == bool(self.lab), 'lab and kind = "lab" go together.')
        if not (self.takes_reply or self.kind == "build"):
            require(not self.why, 'why is for kind = "number", "words" or "build".')
        if self.kind == "number":
            require(None not in (self.answer, self.within), "a number needs answer and within.")
            require((self.within or 0) >= 0, "within cannot be negative.")
        else:
            is_unasked = self.answer is None and self.within is None and not self.unit
            require(is_unasked, 'answer, within and unit are for kind = "number".')
        if self.hidden:
            require(not self.judged, "hidden is not for a challenge or a build step.")
            shows_code = "code" in self.views or self.lines or self.step_a_line
            require(not shows_code, "hidden needs views without code, and no lines or step_a_line.")
        if self.kind == "build":
            require(
                self.id in BUILD_IDS, f"a build step's id must be one of: {', '.join(BUILD_IDS)}."
            )

    @property
    def is_extra(self) -> bool:
        """Whether it lies off the course's path, for those who finish early."""
        return self.title.startswith("Extra:")

    @property
    def takes_reply(self) -> bool:
        return self.kind in ("number", "words")

    @property
    def is_marked(self) -> bool:
        """Whether it can be passed."""
        return self.judged or self.kind == "number"

    @property
    def judged(self) -> bool:
        """Whether it is a challenge or a build step, which a run of the sketch can pass."""
        return self.kind in ("tweak", "code", "build")

    @property
    def experiment(self) -> Experiment | None:
        lab = self.lab
        if not lab:
            return None
        measures = ((lab.measure, lab.of),)
        return Experiment(
            lab.vary, lab.min, lab.max, lab.steps, measures, lab.frames, lab.time, lab.fit
        )

    def accepts(self, typed: str) -> bool:
        """Whether this is the number asked for. Raises UserError if it is no number at all."""
        from decimal import Decimal  # it would slow the launch

        assert self.answer is not None
        assert self.within is not None
        value = parse_number(typed.strip().removesuffix(self.unit))
        # In decimals, so that a value just on the limit is not lost to rounding.
        error = Decimal(repr(value)) - Decimal(repr(self.answer))
        return abs(error) <= Decimal(repr(self.within))

    def typing_line(self, text: str) -> int | None:
        """The number of the line to type under: the first with the best piece of `type_after`."""
        lines = re.sub("#.*", "", text).split("\n")
        for piece in self.type_after:
            for number, line in enumerate(lines, 1):
                if piece in line:
                    return number
        return None


@dataclass(frozen=True)
class StepNumbers:
    """The numbers that a step runs with. Names that the sketch lacks are to be left out."""

    fixed: NamedNumbers  # held for as long as the step lasts, and never stored
    start: NamedNumbers  # ordinary tweaks, which replace all others when the step begins
