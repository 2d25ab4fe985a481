"""Turns what a check saw into feedback, in the learner's names and at their line if it can."""

import ast
import time
from collections.abc import Callable
from string import Template

from engine.advice.problem import Problem
from engine.course.checks.axes import leftover_ys
from engine.course.checks.calibration import calibrated
from engine.course.checks.constants import CONSTANTS, constant_called
from engine.course.checks.misplaced import misplaced
from engine.course.checks.mistake import Mistake
from engine.course.checks.slips import suspects
from engine.course.checks.suspect import Suspect
from engine.course.checks.trial import Simulation

StepCheck = Callable[[Simulation], Mistake | None]  # returns the mistake that it sees, if any
MAX_EDITS = 12
MAX_LIKELY_EDITS = 5
SEARCH_SECONDS = 0.45  # of processor time since the check began. Only likely edits may go past it.


def diagnose(simulation: Simulation, seen: Mistake, check: StepCheck, started: float) -> Mistake:
    """The cause of what was seen, or else what was seen. `started` is a time.process_time()."""
    if cause := likely_cause(simulation, check):
        return cause
    if seen.line and not seen.slips:
        return seen
    if cause := _overridden_constant(simulation):
        return cause
    unlikely = [move for move in misplaced(simulation.file) if not move.is_likely]
    for suspect in [*suspects(simulation, seen), *unlikely][:MAX_EDITS]:
        if time.process_time() - started > SEARCH_SECONDS:
            break
        if _passes(simulation, suspect, check):
            text = suspect.diagnosis or f"{seen} Look at line {suspect.line}."
            return Mistake(text, line=suspect.line)
    return seen


def likely_cause(simulation: Simulation, check: StepCheck) -> Mistake | None:
    """A Y for an X, or code that is not placed as on its card, if mending that passes the check."""
    moves = [move for move in misplaced(simulation.file) if move.is_likely]
    likely = [*moves, *leftover_ys(simulation.file)]
    for suspect in likely[:MAX_LIKELY_EDITS]:
        if _passes(simulation, suspect, check):
            return Mistake(suspect.diagnosis, line=suspect.line)
    return None


def _passes(simulation: Simulation, suspect: Suspect, check: StepCheck) -> bool:
    """Whether the check passes once the suspect's edit is made."""
    text = suspect.mended_text(simulation.file)
    # It is calibrated afresh, as the mistake may have kept the masses from being drawn.
    mended = Simulation(simulation.with_text(text).source)
    try:
        return not check(calibrated(mended))
    except Problem:
        return False


def in_own_names(mistake: Mistake, simulation: Simulation) -> str:
    """The mistake's text, with the learner's name for each constant in it."""
    names = {}
    for constant in CONSTANTS:
        own_names = simulation.names_for(constant)
        names[constant] = own_names[0] if own_names else constant
    return Template(str(mistake)).safe_substitute(names)


def _overridden_constant(simulation: Simulation) -> Mistake | None:
    """A constant that setup() or draw() sets, as the code in the videos may.

    A trial cannot change such a constant, so it is the likely cause of any other mistake.
    """
    for function in simulation.file.tree.body:
        if not (isinstance(function, ast.FunctionDef) and function.name in ("setup", "draw")):
            continue
        for statement in function.body:
            match statement:
                # In a function, g and m may well stand for something else.
                case ast.Assign([ast.Name(name)], ast.Constant()) if name not in ("g", "m"):
                    if constant_called(name):
                        return Mistake(
                            f"Line {statement.lineno} sets {name} inside {function.name}(). "
                            "Set it only at the top, so that a slider or a check can change it.",
                            line=statement.lineno,
                        )
    return None
