"""Judges a build step by how the learner's sketch runs, whatever its code looks like.

A milestone changes the motion, and its check measures that. The small steps between two milestones
each bring one idea. One is met if the last milestone still is, and its idea shows in the run. It
is also met if the next milestone is, so whoever gets there in their own way loses nothing.

The steps build one program, so every later sketch must still pass each check.

To add a small step, say "breeze":

1. In engine/course/stages.toml, add `breeze = '''...'''`: the whole sketch as it should be after
   the step. This makes "breeze" an id, and its place in the file is its place among the steps.
   Give its lines to every later stage too. Keep to eight new lines, of 60 characters at most.
2. Write `check_breeze(simulation)` in this folder, and add it to CHECKS below, in the same order.
   A check runs the sketch with `simulation.trial(frames, gravity=...)`, or as a `TracedFrame` to
   see its calls and loops. It raises Mistake with what it saw, in 21 to 140 characters, and with
   the kinds of Slip that could cause that: diagnosis.py then looks for the line. If it returns, the
   step is met. check_shine, in looks.py, and check_loop, in programming.py, are short ones to copy.
   A constant that no check has set before also needs a line in constants.py.
3. In lessons.toml, copy the small [[lesson.step]] before it, with id = "breeze". docs/lessons.md
   explains each key. It needs `optional = true`, so that those who have finished stay finished,
   two `hints`, and no `set`. The last hint is made in engine/course/hints/. Then run
   `python -m tools.pack`, and add the step to docs/plans.md.
4. Try it in a new course folder. Try the wrong sketches first, as a pass is kept:

       python -m engine init /tmp/trial    # then write sketches/my_simulation.py there
       python -m engine --course /tmp/trial check 6 --only breeze

5. Add wrong answers to tests/course/test_build_mistakes.py, and add one to its lesson's count of
   steps in tests/course/test_path.py. Then run `python -m pytest tests/course`.

A new milestone also goes in MILESTONES, in stages.py, and its feature goes in every later sketch
in tests/solutions.

An id that is in only one of stages.toml and CHECKS stops this module from loading, and one that
only lessons.toml has is reported when the lessons are read.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from engine.advice.problem import Problem
from engine.course.checks import chain, hair, looks, particle, programming, spring
from engine.course.checks.calibration import calibrated
from engine.course.checks.diagnosis import diagnose, in_own_names, likely_cause
from engine.course.checks.mistake import Mistake
from engine.course.checks.trial import Simulation
from engine.course.stages import MILESTONES, milestone_after, milestone_before
from engine.course.steps import BUILD_IDS
from engine.course.tasks import Verdict
from engine.live.source.source import Source

CHECKS: dict[str, Callable[[Simulation], None]] = {
    "draw-it": particle.check_draw_it,
    "move-it": particle.check_move_it,
    "wipe": particle.check_wipe,
    "fall": particle.check_fall,
    "spring": spring.check_spring,
    "damp": spring.check_damp,
    "across": looks.check_across,
    "sideways": spring.check_sideways,
    "rename": programming.check_rename,
    "vectors": programming.check_vectors,
    "function": programming.check_function,
    "move": programming.check_move,
    "show": programming.check_show,
    "second-mass": chain.check_second_mass,
    "lists": programming.check_lists,
    "loop": programming.check_loop,
    "append": programming.check_append,
    "many": chain.check_many,
    "rest-length": hair.check_rest_length,
    "thread": looks.check_thread,
    "curl": hair.check_curl,
    "colour": looks.check_colour,
    "follow": hair.check_follow,
    "strand": programming.check_strand,
    "lean": looks.check_lean,
    "grow": programming.check_grow,
    "ponytail": hair.check_ponytail,
    "shine": looks.check_shine,
    "hairstyle": looks.check_hairstyle,
}
if unmatched := CHECKS.keys() ^ BUILD_IDS:
    raise LookupError(f"{unmatched} must be both in stages.toml and in CHECKS.")

# A sketch that fails one of these, and uses the mouse, is tried again after a drag. It may need one
# to set it swinging, or to let a root catch up with the mouse.
RETRIED_WITH_DRAG = ("spring", "damp", "sideways", "second-mass", "many", "rest-length", "curl")
GONE_PAST = "Your sketch has already gone past this step."


def judge_build(step_id: str, source: Source) -> Verdict:
    """Run the step's check. Raises Problem if the sketch fails with its own numbers too."""
    started = time.process_time()
    with np.errstate(all="ignore"):  # a wrong spring soon overflows
        simulation = calibrated(Simulation(source))
        check = partial(_mistake_in, step_id)
        try:
            seen = check(simulation)
        except Problem:
            if cause := likely_cause(simulation, check):
                return Verdict(False, str(cause), cause.line)
            raise
        if not seen:
            return _passing_verdict(simulation)
        if _has_gone_past(step_id, simulation):
            return Verdict(True, GONE_PAST)
        mistake = diagnose(simulation, seen, check, started)
    return Verdict(False, in_own_names(mistake, simulation), mistake.line)


def meets(step_id: str, source: Source) -> bool:
    """Whether judge_build would pass it. This is quicker, as it does not look for the cause."""
    with np.errstate(all="ignore"), suppress(Problem):
        simulation = calibrated(Simulation(source))
        return not _mistake_in(step_id, simulation) or _has_gone_past(step_id, simulation)
    return False


def _mistake_in(step_id: str, simulation: Simulation) -> Mistake | None:
    """Run the step's check. For a small step, that of the milestone before it runs first."""
    is_small = step_id not in MILESTONES
    if is_small and (earlier := _mistake_in(milestone_before(step_id), simulation)):
        return earlier
    try:
        CHECKS[step_id](simulation)
    except Mistake as mistake:
        uses_mouse = any("mouse" in text for text in simulation.source.texts.values())
        if step_id in RETRIED_WITH_DRAG and uses_mouse:
            with suppress(Mistake):
                CHECKS[step_id](replace(simulation, dragged=True))
                return None
        return mistake
    return None


def _has_gone_past(step_id: str, simulation: Simulation) -> bool:
    """Whether it is a small step, and the sketch meets the milestone that it leads to."""
    milestone = milestone_after(step_id)
    if step_id in MILESTONES or not milestone:
        return False
    with suppress(Problem):
        return not _mistake_in(milestone, simulation)
    return False


def _passing_verdict(simulation: Simulation) -> Verdict:
    """A pass, with a remark if the picture does not show what the numbers do."""
    try:
        looks.require_coils_attached(simulation)
    except Mistake as remark:
        return Verdict(True, f"It moves as it should. {remark}", remark.line)
    except Problem:
        pass  # it is for a later step to judge what happens with springs on
    return Verdict(True)
