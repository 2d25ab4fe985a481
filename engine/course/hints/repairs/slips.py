"""Mends slips that would stand in the way of any edit."""

import re
from collections import Counter

from engine.advice.spelling import closest, normalized
from engine.course.hints.text.arithmetic import number_of
from engine.course.hints.text.draft import BUILT_IN, Draft, is_constant
from engine.course.hints.text.line import CodeLine, read_by
from engine.course.stages import STAGES

LESSON_WORDS = set(re.findall(r"\w+", " ".join(STAGES.values())))


def mend_spelling(draft: Draft) -> None:
    """Where one name is spelt in two ways, keep the way that is used more."""
    uses = Counter(name for line in draft.lines for name in _names_in(line))
    given = draft.given_names
    read = read_by(draft.lines)
    known = given | BUILT_IN
    for name in uses:
        meant = None if name in known else _meant_by(draft, name, known)
        if meant is None:
            continue
        is_start_misspelt = meant in given and meant not in read and uses[name] > uses[meant]
        if is_start_misspelt:
            draft.rename(meant, name)
        else:
            draft.rename(name, meant)


def _names_in(line: CodeLine) -> list[str]:
    return line.declared_names or [place for place in line.places if place.isidentifier()]


def _meant_by(draft: Draft, name: str, known: set[str]) -> str | None:
    """The known name that an unknown one may be a slip for."""
    candidates = {other for other in known if normalized(other) == normalized(name)}
    # One of the lessons' words is spelt right, and only has to be given a value.
    if not is_constant(name) and name not in LESSON_WORDS:
        functions = BUILT_IN | {function.name for function in draft.functions}
        candidates |= functions if draft.calling(name) else known - functions
    return next(iter(closest(name, candidates)), None)


def remove_overrides(draft: Draft) -> None:
    """Take out a line such as `gravity = 9.8` in draw(), which undoes the constant's slider."""
    constants = {line.target for line in draft.constant_lines}
    for line in draft.lines:
        sets_constant = line.target in constants and number_of(line.value) is not None
        if sets_constant and line.parent is line.function:
            draft.remove(line)
