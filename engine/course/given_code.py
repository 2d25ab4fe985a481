"""The code that Catch me up writes, and how it is told from the learner's own.

Its first line names the last step that it does. That label goes wherever the text goes: through
undo, earlier versions and other editors. A text with no label takes after the one it grew from.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from engine.course.stages import MILESTONES, catch_up, milestone_before, stage, unspaced_lines
from engine.course.steps import BUILD_IDS

LABEL = "# Catch me up wrote the steps up to: "
LABEL_LINE = re.compile(re.escape(LABEL) + r"([\w-]+)")
SAME_PROGRAM = 0.6  # the share of lines that two texts have in common, if one grew from the other
LINES_IN_A_STEP = 8


class KnownText(NamedTuple):
    """A version of My simulation. Its fields are stored, in this order."""

    given_up_to: str  # the id of the last step that Catch me up wrote in it; empty if none
    text: str

    @property
    def given_steps(self) -> tuple[str, ...]:
        if self.given_up_to not in BUILD_IDS:
            return ()
        return BUILD_IDS[: BUILD_IDS.index(self.given_up_to) + 1]

    @property
    def has_own_lines(self) -> bool:
        given = stage(self.given_up_to) if self.given_steps else ""
        return bool(_new_lines(LABEL_LINE.sub("", self.text), given))


def text_before(step_id: str) -> str:
    """What Catch me up writes: a sketch that is right up to the step before this one."""
    index = BUILD_IDS.index(step_id)
    label = f"{LABEL}{BUILD_IDS[index - 1]}\n" if index else ""
    return label + catch_up(step_id)


def recognise(text: str, known: Sequence[KnownText]) -> KnownText:
    """The text, with how much of it was given. The `known` versions come oldest first."""
    if label := LABEL_LINE.search(text):
        return KnownText(label[1], text)
    if not known:
        return KnownText("", text)
    for version in reversed(known):
        if version.text == text:  # undo, or Bring back
            return version
    latest = known[-1]
    # Typing on in their own text, they may well arrive at the very lines that were given.
    if not latest.given_up_to and len(_new_lines(text, latest.text)) <= LINES_IN_A_STEP:
        return KnownText("", text)
    nearest = max(reversed(known), key=lambda version: _likeness(text, version.text))
    has_grown_from_it = _likeness(text, nearest.text) >= SAME_PROGRAM
    return KnownText(nearest.given_up_to if has_grown_from_it else "", text)


def recognise_unlabelled(text: str, passed: Collection[str]) -> KnownText:
    """The same, for a text from a release whose Catch me up left no label and no record.

    Whoever followed its cards has much the same text, but also a pass for each step on the way.
    """
    stages = tomllib.loads(Path(__file__).with_name("unlabelled_stages.toml").read_text("utf-8"))
    nearest = max(stages, key=lambda step_id: _likeness(text, stages[step_id]))
    if _likeness(text, stages[nearest]) < SAME_PROGRAM:
        return KnownText("", text)
    # They may be partway through that step, and the last was never given.
    is_their_own = nearest == MILESTONES[-1] or _new_lines(stages[nearest], text)
    given = KnownText(milestone_before(nearest) if is_their_own else nearest, text)
    skipped = [step for step in given.given_steps if step in MILESTONES and step not in passed]
    return given if skipped else KnownText("", text)


def _likeness(one: str, other: str) -> float:
    """From 0 to 1: the share of their lines that they have in common, in any order."""
    lines = Counter(_lines(one))
    other_lines = Counter(_lines(other))
    total = lines.total() + other_lines.total()
    return 2 * (lines & other_lines).total() / total if total else 1


def _new_lines(text: str, earlier: str) -> set[str]:
    return set(_lines(text)) - set(_lines(earlier))


def _lines(text: str) -> list[str]:
    """The lines that say something and are not the starter's, without their spacing."""
    starter = unspaced_lines(stage("start"))
    return [line for line in unspaced_lines(text) if line and line not in starter]
