"""Judges a challenge by running the learner's sketch, unseen, with their tweaks."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from engine.api import Key
from engine.course.course import Course
from engine.course.lessons import Challenge, Check, Lesson
from engine.course.measures import MEASURES
from engine.course.stability import BlowUpWatch
from engine.files import Refusal
from engine.live.explain import explain
from engine.live.problem import FAILURES
from engine.live.readings import number_at, variables
from engine.live.script import Script, Values
from engine.live.sketch import Options, Sketch
from engine.numerals import Number, brief


@dataclass(frozen=True)
class Verdict:
    met: bool
    feedback: str = ""
    put_back: dict[str, Number] = field(default_factory=dict)


@dataclass
class Attempt:
    """One version of a lesson's sketch, with its tweaks."""

    course: Course
    lesson: Lesson
    script: Script
    tweaks: Values
    options: Options
    helpers: dict[str, str] = field(default_factory=dict)  # their source, for the record

    def judge(self, challenge: Challenge) -> Iterator[Verdict | None]:
        """Yields None after every frame, so that a window can spread the work, then the verdict."""
        yield (yield from self._verdict(challenge))

    def _verdict(self, challenge: Challenge) -> Generator[None, None, Verdict]:
        try:
            if changed := self._forbidden_changes(challenge):
                wanted = " and ".join(f"{name} back to {it}" for name, it in [*changed.items()][:3])
                allowed = ", ".join(challenge.may_change) or "the code"
                return Verdict(False, f"Put {wanted}: change only {allowed}.", changed)
            runs: dict[str, dict[str, list[float]]] = {}
            for check in challenge.check:
                if (setting := repr(check.set)) not in runs:
                    runs[setting] = yield from self._run(challenge, check)
                if shortfall := _shortfall(check, runs[setting][check.of]):
                    return Verdict(False, shortfall)
        except FAILURES as error:
            return Verdict(False, explain(error, self.script.path).cause)
        return Verdict(True)

    def record_pass(self, challenge: Challenge) -> None:
        """The first pass is kept for good, with what earned it."""
        tweaks = [[key, value] for key, value in self.tweaks.items()]
        earned = {"source": "\n".join(self.script.lines), "tweaks": tweaks, "helpers": self.helpers}
        self.course.store.put("pass", self.lesson.id, {challenge.id: earned}, replace=False)

    def _forbidden_changes(self, challenge: Challenge) -> dict[str, Number]:
        """The original values of the numbers that should not have changed, but have."""
        original = Script(self.script.path, self.course.folder.original(self.lesson.sketch))
        fixed = {name: it.value for name, it in original.numbers.items()}
        fixed = {name: it for name, it in fixed.items() if name not in challenge.may_change}
        # Run it, since `timeStep = 0.28 * 2` is a change too.
        sketch = Sketch(self.script, self.tweaks, self._unseen())
        sketch.start()
        changed = {}
        for name, value in fixed.items():
            literal = self.script.numbers.get(name)
            actual = number_at(sketch.program.namespace, name)
            if literal and name not in original.constants:  # setup() may have moved it on
                actual = self.tweaks.get(name, literal.value)
            taken_over = name in original.constants and name in self.script.usage.assigned
            if actual != value or taken_over:
                changed[name] = value
        return changed

    def _run(
        self, challenge: Challenge, check: Check
    ) -> Generator[None, None, dict[str, list[float]]]:
        if missing := check.set.keys() - self.script.numbers.keys():
            raise Refusal(f"Add a line at the top of the sketch: {min(missing)} = a number.")
        tweaks = dict(self.tweaks)
        tweaks.update(check.set.items())
        sketch = Sketch(self.script, tweaks, self._unseen())
        series: dict[str, list[float]] = {it.of: [] for it in challenge.check}
        watch = BlowUpWatch(self.lesson)
        sketch.start()
        for key in challenge.hold:
            sketch.send(Key(ord(key.lower()), key, True))
        for frame in range(challenge.frames + 1):
            if frame:
                sketch.step()
            if problem := watch(sketch):
                raise problem
            values = variables(sketch)
            for name, numbers in series.items():
                numbers.append(number_at(values, name))
            yield
        for script in sketch.program.scripts.values():
            if script is not self.script:
                self.helpers[script.path.name] = "\n".join(script.lines)
        return series

    def _unseen(self) -> Options:
        return replace(self.options, drawing=False, muted=True)


def _shortfall(check: Check, numbers: list[float]) -> str:
    """How the values miss the check's goal; nothing if they meet it."""
    first = check.after or int(np.isnan(numbers[0]))  # a local has no value in frame 0
    values = np.array(numbers[first:])
    if not np.isfinite(values).all():
        return f"This needs a number called {check.of} in the sketch."
    if isinstance(value := MEASURES[check.measure](values), str):
        return value
    low = check.at_least if check.near is None else check.near - check.within
    high = check.at_most if check.near is None else check.near + check.within
    if low is not None and value < low:
        goal = low if check.near is None else check.near
    elif high is not None and value > high:
        goal = high if check.near is None else check.near
    else:
        return ""
    said = check.say.replace("{value}", brief(round(value, 3)))
    # Not "over" or "under": on the canvas, a greater y is lower.
    return f"{said} That is {brief(abs(value - goal))} from the goal."
