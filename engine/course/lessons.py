"""Reads lessons.toml. It is data: nothing in it is evaluated.

The fields of these classes are its keys, which docs/lessons.md describes.
"""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from engine.course.folder import LESSONS, MY_SIMULATION
from engine.course.names import NamedNumbers
from engine.course.schema import LessonsError, Prose, from_toml, require, require_ids
from engine.course.sliders import Slider
from engine.course.steps import Step, StepKind, ViewName
from engine.course.tasks import Challenge, Question, Welcome
from engine.errors import UserError
from engine.files import decode
from engine.motion.readings import PLOT_VIEWS, NamedMotion, NamedVector

FORMAT = 1
# The learner's own simulation starts with these, and borrows the lesson's sliders for them.
FIVE_CONSTANTS = ("gravity", "mass", "timeStep", "stiffness", "damping")


@dataclass(frozen=True)
class LessonMotion(NamedMotion):
    """A [lesson.motion] table: the variables that hold the bodies, for the instruments."""

    forces: dict[str, NamedVector] = field(default_factory=dict)
    equations: bool = False  # accepted, and ignored: the law is read from the run

    def __post_init__(self) -> None:
        vectors = {"position": self.position, "velocity": self.velocity, "anchor": self.anchor}
        for key, vector in (vectors | self.forces).items():
            if isinstance(vector, list):
                require(len(vector) == 2, f"{key} must be [x, y].")


@dataclass
class Lesson:
    """One [[lesson]]: a sketch, with its sliders and its steps."""

    id: str
    title: str
    sketch: str
    course: str = ""
    text: str = ""
    notes: list[str] = field(default_factory=list)
    builds_on: str = ""
    views: list[ViewName] = field(default_factory=lambda: ["code"])
    plot: list[str] = field(default_factory=list)
    look_ahead: bool = False
    optional: bool = False  # the report counts its tasks apart from the required ones
    sliders: dict[str, Slider] = field(default_factory=dict)
    presets: dict[str, NamedNumbers] = field(default_factory=dict)
    motion: LessonMotion | None = None
    question: Question | None = None
    welcome: Welcome | None = None
    challenge: list[Challenge] = field(default_factory=list)
    step: list[Step] = field(default_factory=list)  # those that the file lists
    steps: list[Step] = field(init=False)  # those, and the implied ones

    def __post_init__(self) -> None:
        path = PureWindowsPath(self.sketch)  # reads both kinds of slash
        require(
            not path.anchor and ".." not in path.parts, "sketch must be inside the course folder."
        )
        self.sketch = path.as_posix()
        require_ids([challenge.id for challenge in self.challenge])
        for step in self.step:
            if step.plot and PLOT_VIEWS.isdisjoint(step.views):
                step.views.append("plot")
        self.steps = self._all_steps()
        for step in self.steps:
            self._fill_in(step)
        require_ids([step.id for step in self.steps])

    @property
    def tasks(self) -> list[Step]:
        """The steps that a run of the sketch can pass: challenges and build steps."""
        return [step for step in self.steps if step.judged]

    @property
    def build_steps(self) -> list[Step]:
        return [step for step in self.steps if step.kind == "build"]

    def motion_in(self, step: Step) -> NamedMotion | None:
        """The lesson's [lesson.motion], unless the step is in another sketch."""
        return self.motion if step.sketch == self.sketch else None

    def slider_for(self, step: Step, name: str, value: float) -> Slider:
        """The slider for a number in the step's sketch. `value` is what the file gives it."""
        slider = self.sliders.get(name)
        start = step.set.get(name, value)
        if slider and step.sketch == self.sketch:
            return slider
        if slider and name in FIVE_CONSTANTS and slider.min < start < slider.max:
            return slider
        return Slider.around(name, start)

    def _all_steps(self) -> list[Step]:
        """The listed steps, then one for the question and for each challenge that they miss."""
        steps = list(self.step) or [self._implied_step("look", "look")]
        if self.question and not any(step.kind == "predict" for step in steps):
            steps.append(self._implied_step("predict", "predict"))
        listed = {step.id for step in steps if step.judged}
        for challenge in self.challenge:
            if challenge.id not in listed:
                kind: StepKind = "tweak" if challenge.may_change else "code"
                steps.append(self._implied_step(challenge.id, kind))
        return steps

    def _implied_step(self, step_id: str, kind: StepKind) -> Step:
        """A step that the file does not list. It takes the lesson's own views and plot."""
        if kind in ("look", "predict"):
            while self._challenge_with_id(step_id):  # that id is for the challenge's step
                step_id += "_"
        shows_presets = kind != "predict"  # they could give the answer away
        step = Step(step_id, kind, views=self.views, plot=self.plot, presets=shows_presets)
        if kind == "look":
            step.title = self.title
        return step

    def _challenge_with_id(self, name: str) -> Challenge | None:
        return next((challenge for challenge in self.challenge if challenge.id == name), None)

    def _fill_in(self, step: Step) -> None:
        """Give a step its sketch and its question or challenge, and defaults from those."""
        step.sketch = MY_SIMULATION if step.kind == "build" else self.sketch
        default_text = self.text
        if step.kind == "predict":
            if not self.question:
                raise ValueError(f"step “{step.id}” needs a [lesson.question].")
            step.question = self.question
            default_text = self.question.text
        elif step.kind in ("tweak", "code"):
            challenge = self._challenge_with_id(step.id)
            if not challenge:
                raise ValueError(f"step “{step.id}” needs a challenge with that id.")
            step.challenge = challenge
            step.hints.append(challenge.hint)
            step.sliders = step.sliders or challenge.may_change
            default_text = challenge.text
        step.text = step.text or Prose(default_text)


@dataclass
class LessonsFile:
    """The top level of lessons.toml."""

    springlab: int  # the file's format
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


def lessons_from(data: bytes) -> list[Lesson]:
    """The lessons in the contents of a lessons.toml. Raises LessonsError for any mistake."""
    try:
        table = tomllib.loads(decode(data, Path(LESSONS)))
    except UserError as error:
        raise LessonsError(str(error)) from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise LessonsError(f"{LESSONS} is not valid TOML: {error}") from None
    file: LessonsFile = from_toml(LessonsFile, table, LESSONS)
    return file.lesson
