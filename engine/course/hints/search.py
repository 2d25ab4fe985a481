"""Tries a step's edits, from the gentlest on, until its check passes on the result."""

import ast
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from engine.course.checks.build_steps import meets
from engine.course.checks.constants import CONSTANTS
from engine.course.hints.edits import (
    chain,
    functions,
    hair,
    particle,
    ponytail,
    sideways,
    strand,
    vectors,
)
from engine.course.hints.edits.carry_over import carry_over
from engine.course.hints.edits.forces import add_force, mend_forces
from engine.course.hints.edits.rebuild import cut_back, had_step, is_slight, restore
from engine.course.hints.edits.terms import term_edits
from engine.course.hints.parts.forces import Quantity
from engine.course.hints.repairs.loose_ends import tie_loose_ends
from engine.course.hints.repairs.slips import mend_spelling, remove_overrides
from engine.course.hints.repairs.syntax import parsable
from engine.course.hints.text.draft import BUILT_IN, Draft
from engine.course.hints.text.line import NotApplicable, read_by
from engine.course.hints.text.program import Program
from engine.course.names import numbers_in
from engine.course.stages import milestone_before, stage
from engine.course.steps import BUILD_IDS
from engine.files import read_text
from engine.live.source.source import Source
from engine.worker.process.job_server import progress

DraftEdit = Callable[[Draft], None]  # raises NotApplicable if it does not suit the sketch
MAX_CHECKS = 60  # for one hint, with all the steps that lead up to it
MAX_TERM_EDITS = 12
STEPS_ADDING_FORCES = ("spring", "damp", "sideways", "second-mass", "many")


def _force_edits(force: Quantity) -> list[DraftEdit]:
    return [partial(add_force, force=force), partial(mend_forces, force=force)]


# In the order of the steps. The first edit of each suits a sketch that is as the cards have it.
EDITS: dict[str, list[DraftEdit]] = {
    "draw-it": [particle.draw_it],
    "move-it": [particle.move_it],
    "wipe": [particle.wipe],
    "fall": [partial(mend_forces, force=Quantity.WEIGHT)],
    "spring": _force_edits(Quantity.SPRING),
    "damp": _force_edits(Quantity.DRAG),
    "across": [sideways.across],
    "sideways": [sideways.sideways, sideways.mend_sideways],
    "rename": [vectors.rename],
    "vectors": [vectors.vectors, vectors.mend_vectors],
    "function": [functions.pull, functions.mend_pull],
    "move": [functions.move, functions.mend_move],
    "show": [functions.show],
    "second-mass": [chain.second_mass],
    "lists": [chain.lists],
    "loop": [chain.loop],
    "append": [chain.append],
    "many": [chain.many],
    "rest-length": [hair.rest_length],
    "thread": [hair.thread],
    "curl": [hair.curl, partial(hair.curl, is_measured_upward=True)],
    "colour": [hair.colour],
    "follow": [strand.follow],
    "strand": [strand.strand],
    "lean": [strand.lean],
    "grow": [ponytail.grow],
    "ponytail": [ponytail.ponytail],
    "shine": [ponytail.shine],
    "hairstyle": [ponytail.hairstyle],
}


class Edited(NamedTuple):
    """A version of the learner's file, and the names that were changed on the way to it."""

    text: str
    renames: dict[str, str]


class HintSearch:
    """The search for one hint. It remembers each verdict, as checks are what takes the time."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._verdicts: dict[tuple[str, str], bool] = {}  # by step and text

    def hint_for(self, step_id: str) -> Edited | None:
        path = self._source.path
        text = self._source.texts[path] if path in self._source.texts else read_text(path)
        readable = parsable(text)
        if readable is None or self._passes(step_id, text):
            return None
        start = Edited(readable, {})
        return (
            self._do_step(step_id, start)
            or self._catch_up(step_id, start)
            or self._mend_term(step_id, start)
            or self._rebuild(step_id, start)
        )

    def _do_step(self, step_id: str, start: Edited) -> Edited | None:
        """Try the repairs alone, and then the step's own edits."""
        return self._first_to_pass(step_id, start, [_no_edit, *EDITS.get(step_id, [])])

    def _catch_up(self, step_id: str, start: Edited) -> Edited | None:
        """Do the steps that were skipped since the last milestone, until this step's edit suits."""
        milestone = milestone_before(step_id)
        if milestone == "start":
            return None
        for earlier in _steps_between(milestone, step_id):
            further = self._do_step(earlier, start)
            if not further and earlier == milestone:
                return None
            start = further or start
            if edited := self._do_step(step_id, start):
                return edited
        return None

    def _mend_term(self, step_id: str, start: Edited) -> Edited | None:
        """Look for one wrong term, in an attempt that has all its names."""
        draft = Draft(start.text)
        if step_id not in STEPS_ADDING_FORCES or not _has_all_names(draft, step_id):
            return None
        return self._first_to_pass(step_id, start, islice(term_edits(draft), MAX_TERM_EDITS))

    def _rebuild(self, step_id: str, start: Edited) -> Edited | None:
        """Build the physics up again from one circle.

        That may change most of the file. It is fair only if the file is right up to the last
        milestone, or if little of it is changed after all.
        """
        milestone = milestone_before(step_id)
        if milestone == "start" or step_id not in EDITS:
            return None
        rebuilt = _rebuilt(step_id, start)
        if not rebuilt:
            return None
        # The learner's own work comes back last, so that no edit can mistake it for the physics.
        carry = partial(carry_over, original_text=start.text, renames=rebuilt.renames)
        edited = self._first_to_pass(step_id, rebuilt, [carry])
        if not edited:
            return None
        if self._passes(milestone, start.text) or is_slight(start.text, edited.text):
            return Edited(edited.text, {})  # its renames are of lines that the learner never had
        return None

    def _first_to_pass(
        self, step_id: str, start: Edited, edits: Iterable[DraftEdit]
    ) -> Edited | None:
        for edit in edits:
            edited = _apply(edit, start)
            if edited and self._passes(step_id, edited.text):
                return edited
        return None

    def _passes(self, step_id: str, text: str) -> bool:
        if (step_id, text) not in self._verdicts:
            if len(self._verdicts) >= MAX_CHECKS:
                return False
            progress(len(self._verdicts) / MAX_CHECKS)  # a cancelled job ends here
            source = replace(self._source, texts={**self._source.texts, self._source.path: text})
            self._verdicts[step_id, text] = meets(step_id, source)
        return self._verdicts[step_id, text]


def _steps_between(first: str, step_id: str) -> tuple[str, ...]:
    """The steps from the first on that come before this one."""
    return BUILD_IDS[BUILD_IDS.index(first) : BUILD_IDS.index(step_id)]


def _has_all_names(draft: Draft, step_id: str) -> bool:
    """Whether it has draw() and the step's constants, and reads no name that it does not give."""
    read = set(filter(str.isidentifier, read_by(draft.lines)))
    constants = CONSTANTS.keys() & (numbers_in(stage(step_id)) or {})
    if not draft.function_named("draw") or not all(map(draft.constant_named, constants)):
        return False
    return read <= draft.given_names | BUILT_IN


def _rebuilt(step_id: str, start: Edited) -> Edited | None:
    """The sketch cut back, and then taken through the steps up to this one, with no checks."""
    original = Draft(start.text)
    edited = _apply(cut_back, start)
    if not edited:
        return None
    for earlier in _steps_between("move-it", step_id):
        if earlier in EDITS and had_step(original, earlier):
            edited = _apply(EDITS[earlier][0], edited) or edited
    restored = _apply(partial(restore, original=original), edited)
    return _apply(EDITS[step_id][0], restored) if restored else None


def _no_edit(draft: Draft) -> None:
    """Change nothing, as the repairs around an edit may be all that is needed."""


def _apply(edit: DraftEdit, start: Edited) -> Edited | None:
    """Make an edit, with the repairs around it. None if it does not suit the sketch."""
    draft = Draft(start.text)
    try:
        mend_spelling(draft)
        remove_overrides(draft)
        edit(draft)
        tie_loose_ends(draft, Program(start.text))
        ast.parse(draft.text)
    # A sketch can be odd in more ways than the edits look for, such as a call with no arguments.
    except (NotApplicable, LookupError, StopIteration, SyntaxError):
        return None
    renames = {old: draft.renames.get(new, new) for old, new in start.renames.items()}
    return Edited(draft.text, draft.renames | renames)
