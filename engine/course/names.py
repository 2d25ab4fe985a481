"""The names in a sketch's text, and those that a lesson gives wrongly."""

import ast
import difflib
import re
import warnings
from functools import lru_cache

from engine.course.folder import LESSONS
from engine.course.lessons import Lesson
from engine.live.source.literals import find_literals
from engine.numerals import Number

WORD = re.compile(r"[^\W\d]\w*")
COORDINATES = {"x", "y", "z"}


@lru_cache(maxsize=8)
def numbers_in(text: str) -> dict[str, Number] | None:
    """Each top-level `name = number`, if the text parses."""
    try:
        with warnings.catch_warnings(action="ignore"):
            literals = find_literals(ast.parse(text), text.split("\n"))
    except (SyntaxError, ValueError, RecursionError):
        return None
    return {it.name: it.value for it in literals if it.name}


def misnamed(lesson: Lesson, texts: list[str]) -> str:
    """A message if the lesson speaks of a name that is in no version of its sketch."""
    versions = [it for it in map(numbers_in, texts) if it is not None]
    if not versions:
        return ""
    steps = [step for step in lesson.steps if step.sketch == lesson.sketch]
    checks = [check for challenge in lesson.challenge for check in challenge.check]
    # A challenge may ask the learner to add what it sets or measures.
    numbers = {name for version in versions for name in version}
    numbers |= {name for check in checks for name in check.set}
    code = re.sub("#.*", "", "\n".join([*texts, *(check.of for check in checks)]))
    words = numbers | COORDINATES | set(WORD.findall(code))
    if "Springs" in words:
        words |= {"position", "velocity", "length", "restLength", "segments", "substeps"}

    labs = [step.lab for step in steps if step.lab]
    number_mentions = {
        "sliders": [*lesson.sliders],
        "presets": [name for preset in lesson.presets.values() for name in preset],
        "question.set": [*lesson.question.set] if lesson.question else [],
        "may_change": [name for it in lesson.challenge for name in it.may_change],
        "step.sliders": [name for step in steps for name in step.sliders],
        "step.set": [name for step in steps for name in step.set],
        "lab.vary": [lab.vary for lab in labs],
    }
    variable_mentions = {
        "plot": [lesson.plot, *(path for step in steps for path in step.plot)],
        "target": [step.target.variable for step in steps if step.target],
        "lab.of": [lab.of for lab in labs],
    }
    for kind, known, mentions in (
        ("number", numbers, number_mentions),
        ("variable", words, variable_mentions),
    ):
        for key, names in mentions.items():
            for name in WORD.findall(" ".join(names)):
                if name not in known:
                    close = difflib.get_close_matches(name, sorted(known), 1)
                    advice = f" Did you mean {close[0]}?" if close else ""
                    place = f"{LESSONS}: lesson “{lesson.id}”: {key}"
                    return f"{place}: the sketch has no {kind} {name}.{advice}"
    return ""
