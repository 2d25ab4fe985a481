"""The checks of the small steps that teach a piece of Python, while the motion stays the same.

Each looks only for its own idea, in a TracedFrame. By then, build_steps.py has checked the motion.
"""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Sized

from engine.api.basics.vector import PVector
from engine.course.checks.mistake import Mistake
from engine.course.checks.tracing import SWINGING_CHAIN, TracedCall, TracedFrame
from engine.course.checks.trial import Simulation, is_near
from engine.motion.values import is_numpy, peek, plain

ENDS_IN_Y = re.compile(r"\w*([a-z\d]Y|[a-z]_y)")
LAST_PART = re.compile(r"(\.\w+|\[\d+\])$")  # of a path such as position[1].y


def check_rename(simulation: Simulation) -> None:
    """No variable that the sketch makes may end in Y, unless it has its vectors already."""
    traced = TracedFrame(simulation)
    names = list(traced.trial.run.namespace)
    for call in traced.calls:
        names += call.variables
    with_y = [name for name in names if ENDS_IN_Y.fullmatch(name)]
    if with_y and not _has_vectors(traced):
        more = f", and so do {len(with_y) - 1} more" if len(with_y) > 2 else ""
        uses = simulation.file.scopes.nodes(ast.Name)
        line = min(use.lineno for use in uses if use.id == with_y[0])
        raise Mistake(f"{with_y[0]}, on line {line}, still ends in Y{more}.", line=line)


def check_vectors(simulation: Simulation) -> None:
    """A mass's x and y must be kept together."""
    if not _has_vectors(TracedFrame(simulation)):
        raise Mistake("The mass's x and y are still two variables. Keep both in one PVector.")


def _has_vectors(traced: TracedFrame) -> bool:
    """Whether a mass's y is kept in a PVector, or in another pair of x and y."""
    for path in traced.mass_by_path:
        owner = peek(traced.trial.run.namespace, LAST_PART.sub("", path))
        is_row = isinstance(owner, list | tuple) or (is_numpy(owner) and owner.ndim == 1)
        if isinstance(owner, PVector) or (is_row and len(owner) in (2, 3)):
            return True
    return False


def check_function(simulation: Simulation) -> None:
    """Some function's answer must double when stiffness does, as a spring's pull does."""
    # Springs this weak leave the mass in the same place in both frames.
    weak = TracedFrame(simulation, stiffness=1e-4).calls_with_parameters
    strong = TracedFrame(simulation, stiffness=2e-4).calls_with_parameters
    if not weak:
        raise Mistake("draw() calls no function of yours yet, with values in its brackets.")
    for first, second in zip(weak, strong, strict=False):
        pairs = zip(first.returned, second.returned, strict=False)
        if any(small and is_near(large, 2 * small) for small, large in pairs):
            _require_parameters_used(simulation, first)
            return
    raise Mistake(f"{weak[0].name}() is called, but does not return the spring's pull.")


def check_move(simulation: Simulation) -> None:
    """A function must move the mass, or return its new place."""
    traced = TracedFrame(simulation)
    for call in traced.calls_with_parameters:
        if call.moved or set(call.returned) & set(traced.heights.values()):
            _require_parameters_used(simulation, call)
            return
    raise Mistake("The mass is not moved by a function of its own yet, which draw() calls.")


def check_show(simulation: Simulation) -> None:
    """A function with parameters must draw."""
    for call in TracedFrame(simulation).calls_with_parameters:
        if call.drew:
            _require_parameters_used(simulation, call)
            return
    raise Mistake("The mass is not drawn by a function of its own yet, which draw() calls.")


def check_lists(simulation: Simulation) -> None:
    """The paths of two masses' places must differ only in an index."""
    masses_by_list = defaultdict(set)
    for path, mass in TracedFrame(simulation).mass_by_path.items():
        masses_by_list[re.sub(r"\[\d+\]", "[]", path)].add(mass)
    if not any(len(masses) > 1 for masses in masses_by_list.values()):
        raise Mistake("Each mass still has a variable of its own. Keep their places in one list.")


def check_loop(simulation: Simulation) -> None:
    """One line, reached in one way, must move both masses."""
    if not any(len(masses) > 1 for masses in TracedFrame(simulation).moved_at.values()):
        raise Mistake("Each mass is still moved by a line of its own. Let one loop move both.")


def check_append(simulation: Simulation) -> None:
    """A line that uses stiffness, reached in one way, must run for each spring."""
    check_loop(simulation)
    names = simulation.names_for("stiffness")
    uses = simulation.file.scopes.nodes(ast.Name)
    spring_lines = {use.lineno for use in uses if use.id in names}
    runs = Counter(TracedFrame(simulation).routes)
    if not any(count > 1 and route[-1] in spring_lines for route, count in runs.items()):
        raise Mistake("Each spring's pull still has a line of its own. Let a loop find them all.")


def check_strand(simulation: Simulation) -> None:
    """One call of a function must move every mass of the strand."""
    for call in TracedFrame(simulation).calls_with_parameters:
        if len(call.moved) >= SWINGING_CHAIN["massCount"]:
            _require_parameters_used(simulation, call)
            return
    raise Mistake("No one call of a function of yours moves the whole strand yet.")


def check_grow(simulation: Simulation) -> None:
    """Runs with 3 and with 5 strands. A list must hold that many, and no two may be the same."""
    simulation.require_constants(strandCount=30)
    for count in 3, 5:
        traced = TracedFrame(simulation, strandCount=count)
        variables = traced.trial.run.namespace
        name = next((name for name in variables if _holds_strands(traced, name, count)), None)
        if not name:
            raise Mistake(
                f"The check tried $strandCount at {count}, and no list held {count} strands.",
                about="strandCount",
            )
        if len({id(strand) for strand in list(variables[name])}) < count:
            raise Mistake(
                f"{name} holds the same strand again and again. "
                "The lines that start a new one must be inside the loop too."
            )


def _holds_strands(traced: TracedFrame, name: str, count: int) -> bool:
    """Whether the variable is a list of so many things, with the masses' places inside those."""
    value = plain(traced.trial.run.namespace[name])
    if not isinstance(value, Sized) or len(value) != count:
        return False
    masses = {mass for path, mass in traced.mass_by_path.items() if path.startswith(f"{name}[0]")}
    return len(masses) > 1


def _require_parameters_used(simulation: Simulation, call: TracedCall) -> None:
    """The function must use each parameter. One that does not would fail with the next mass."""
    for scope in simulation.file.scopes.inner:
        if scope.function and scope.function.lineno == call.line:
            for parameter in scope.function.args.args:
                if parameter.arg not in {*scope.reads, "self"}:
                    raise Mistake(
                        f"{call.name}(), on line {call.line}, is given {parameter.arg} "
                        "but never uses it. It needs to, to work for any mass.",
                        line=call.line,
                    )
