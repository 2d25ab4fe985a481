"""Notices a blow-up while its numbers are still finite, and says what caused it."""

import math
from typing import Any

import numpy as np

from engine.api import PVector
from engine.course.lessons import Lesson, paths_in
from engine.course.physics import Constants
from engine.live.problem import Problem
from engine.live.readings import follow
from engine.live.sketch import Sketch
from engine.numerals import brief, round_down

FAR = 10  # canvas sizes
USUAL_NAMES = ["positionX", "positionY", "position"]
BLEW_UP = "The simulation blew up"


class BlowUpWatch:
    """Called after each step. A sketch outside the course is watched by the usual names."""

    def __init__(self, lesson: Lesson | None) -> None:
        motion = lesson.motion if lesson else None
        self._names = paths_in(motion.position) if motion else USUAL_NAMES
        self._assumes_equations = motion.equations if motion else True
        self._reach: dict[str, tuple[float, float]] = {}
        self._sketch: Sketch | None = None

    def __call__(self, sketch: Sketch) -> Problem | None:
        if sketch is not self._sketch:
            self._sketch, self._reach = sketch, {}
        far = FAR * max(sketch.api.width, sketch.api.height)
        for name in self._names:
            low, high, count = _extent(follow(sketch.program.namespace, name))
            if not -far < low <= high < far and (
                problem := self._diagnose(sketch, name, low, high, count, far)
            ):
                return problem
        return None

    def _diagnose(
        self, sketch: Sketch, name: str, low: float, high: float, count: int, far: float
    ) -> Problem | None:
        constants = Constants.of(sketch.program.namespace, sketch.script)
        lowest, highest = self._reach.get(name, (0, 0))
        lowest, highest = self._reach[name] = min(lowest, low), max(highest, high)
        swing = min(-lowest, highest) if math.isfinite(low + high) else math.inf
        if constants.mass == 0 and "mass" in sketch.script.usage.readers and swing == math.inf:
            cause = "mass is 0, and nothing can be divided by 0."  # though numpy lets it through
            in_file = getattr(sketch.script.numbers.get("mass"), "value", 0)
            return _at(sketch, "mass", cause, "Make sure mass is not 0.", in_file or 1)
        if self._assumes_equations and constants.mass:
            if problem := _negative_constant(sketch, constants):
                return problem
            if swing > far and constants.strain(count, constants.time_step) >= 4:
                return _step_too_large(sketch, constants, count)
        if swing > far * 1e4:
            cause = f"{BLEW_UP}: {name} has grown without limit."
            fix = "Try a smaller timeStep, and update velocity before position."
            return Problem(cause, fix, sketch.script.path)
        return None


def _extent(value: Any) -> tuple[float, float, int]:
    """The least and greatest coordinate, and the number of masses."""
    if isinstance(value, float):
        return value, value, 1
    if isinstance(value, PVector):
        value = np.array([value.x, value.y], dtype=float)
    if isinstance(value, np.ndarray) and value.size and value.dtype.kind == "f":
        return float(value.min()), float(value.max()), len(value) if value.ndim > 1 else 1
    return 0, 0, 1


def _negative_constant(sketch: Sketch, now: Constants) -> Problem | None:
    pushes_away = now.stiffness / now.mass < 0
    feeds_energy = now.damping * now.time_step / now.mass < 0
    causes = [
        ("mass", now.mass, pushes_away or feeds_energy, "it moves against every force"),
        ("stiffness", now.stiffness, pushes_away, "the spring pushes away instead of pulling back"),
        ("damping", now.damping, feeds_energy, "it adds energy instead of taking it away"),
        ("timeStep", now.time_step, feeds_energy, "time runs backwards, so damping adds energy"),
    ]
    for name, value, matters, effect in causes:
        if value < 0 and matters:
            cause = f"{BLEW_UP}, because {name} is negative: {effect}."
            return _at(sketch, name, cause, f"Make {name} positive.", -value)
    return None


def _step_too_large(sketch: Sketch, now: Constants, count: int) -> Problem:
    limit = now.largest_safe_step(count)
    by_damping = 4 * now.damping * now.time_step / now.mass > now.strain(count, now.time_step)
    cause = (
        f"{BLEW_UP}: timeStep {brief(now.time_step)} is too large for this much "
        f"{'damping' if by_damping else 'stiffness'}, so each step overshoots more than the last."
    )
    fix = f"The largest safe timeStep is {round_down(limit, 5):g}. Half of that runs smoothly."
    return _at(sketch, "timeStep", cause, fix, round_down(limit / 2, 2))


def _at(sketch: Sketch, name: str, cause: str, fix: str, cure: float) -> Problem:
    literal = sketch.script.numbers.get(name)
    line, remedy = (literal.line, (name, cure)) if literal else (0, None)
    return Problem(cause, fix, sketch.script.path, line, remedy=remedy)
