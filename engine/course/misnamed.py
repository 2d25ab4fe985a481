"""Finds names that lessons.toml gives for a lesson, but that its sketch does not have."""

import re

from engine.course.folder import LESSONS
from engine.course.lessons import Lesson
from engine.course.names import numbers_in
from engine.course.schema import did_you_mean
from engine.course.steps import Step

WORD = re.compile(r"[^\W\d]\w*")
NamesByKey = dict[str, list[str]]  # what a lesson names, by the key in lessons.toml that does so


def misnamed(lesson: Lesson, texts: list[str]) -> str:
    """A message about the first name that is in none of these versions of the sketch, or ""."""
    versions = [numbers for numbers in map(numbers_in, texts) if numbers is not None]
    if not versions:
        return ""
    numbers = {name for version in versions for name in version}
    code = "\n".join(texts)
    # A challenge may ask the learner to add what it sets or measures.
    for challenge in lesson.challenge:
        for check in challenge.check:
            numbers.update(check.set)
            code += f"\n{check.of}"
    uncommented = re.sub("#.*", "", code)
    variables = {*numbers, *WORD.findall(uncommented), "x", "y", "z"}
    if "Springs" in variables:  # its fields can be plotted though the sketch never names them
        variables |= {"position", "velocity", "length", "restLength", "segments", "substeps"}

    steps = [step for step in lesson.steps if step.sketch == lesson.sketch]
    wrong_number = _first_unknown("number", _numbers_named(lesson, steps), numbers)
    wrong_variable = _first_unknown("variable", _variables_named(lesson, steps), variables)
    wrong = wrong_number or wrong_variable
    return f"{LESSONS}: lesson “{lesson.id}”: {wrong}" if wrong else ""


def _numbers_named(lesson: Lesson, steps: list[Step]) -> NamesByKey:
    return {
        "sliders": list(lesson.sliders),
        "presets": [name for preset in lesson.presets.values() for name in preset],
        "question.set": list(lesson.question.set) if lesson.question else [],
        "may_change": [name for challenge in lesson.challenge for name in challenge.may_change],
        "step.sliders": [name for step in steps for name in step.sliders],
        "step.set": [name for step in steps for name in step.set],
        "step.hidden": [name for step in steps for name in step.hidden],
        "lab.vary": [step.lab.vary for step in steps if step.lab],
    }


def _variables_named(lesson: Lesson, steps: list[Step]) -> NamesByKey:
    return {
        "plot": [*lesson.plot, *(variable for step in steps for variable in step.plot)],
        "target": [step.target.variable for step in steps if step.target],
        "lab.of": [step.lab.of for step in steps if step.lab],
    }


def _first_unknown(kind: str, named: NamesByKey, known: set[str]) -> str | None:
    """A message about the first name that is not known."""
    for key, names in named.items():
        for name in WORD.findall(" ".join(names)):  # each part of, say, position[0].y
            if name not in known:
                return (
                    f"{key}: the sketch has no {kind} {name}. {did_you_mean(name, known)}".strip()
                )
    return None
