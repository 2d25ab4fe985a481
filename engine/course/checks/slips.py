"""Lists the small slips that a sketch may have, each with the edit that would mend it.

diagnosis.py tries the edits. Only one that makes the check pass is told to the learner, so a
diagnosis is never a guess.
"""

import ast
import re
from collections.abc import Callable
from itertools import islice, pairwise

from engine.advice.dataflow import overwritten_values, stale_derived, stale_values
from engine.advice.learner_file import CodeNode, LearnerFile, indent_of
from engine.course.checks.mistake import Mistake, Slip, Unexplained
from engine.course.checks.suspect import (
    Suspect,
    Suspects,
    in_functions,
    is_on_a_card,
    replacing,
    replacing_each,
)
from engine.course.checks.trial import Simulation

OPPOSITE_SIGN = {ast.Add: "-", ast.Sub: "+"}
FORCE_CONSTANTS = ("stiffness", "damping", "support", "gravity", "restLength")
COMMON_SLIPS = (Slip.SIGN, Slip.ADDING)  # to try when the motion points to none


def suspects(simulation: Simulation, mistake: Mistake) -> list[Suspect]:
    """The edits to try, likeliest first.

    A wrong sign can be made up for on several lines. So a line that is just as some card gives it
    comes after the others, and an edit that makes a line so comes before them.
    """
    file = simulation.file
    found = [
        *_lines_run_once(file),
        *_overwriting_lines(file),
        *_reassigned_parameters(file),
        *_normalized_in_place(file),
        *_unused_forces(file),
        *_numbers_for_constant(simulation, mistake.about),
        *_missing_brackets(simulation),
    ]
    slips = mistake.slips
    if isinstance(mistake, Unexplained) and not slips:
        slips = COMMON_SLIPS
    for slip in slips:
        found += FINDERS[slip](simulation)

    def rank(suspect: Suspect) -> int:
        if suspect.diagnosis:
            return 1
        if is_on_a_card(file.line(suspect.line)):
            return 2
        return 0 if is_on_a_card(suspect.edit[suspect.line]) else 1

    return sorted(found, key=rank)


# These are looked for whatever the check saw.


def _lines_run_once(file: LearnerFile) -> Suspects:
    """Lines at the top that belong in draw().

    The edit adds a new draw(), which runs them again and then calls the learner's.
    """
    stale_lines = {line for found in stale_derived(file).values() for line in found.lines}
    code = "; ".join(ast.unparse(node) for node in file.tree.body if node.lineno in stale_lines)
    new_draw = f"def draw(own=draw):\n    exec({code!r}, globals())\n    own()\n"
    last = len(file.lines)
    edit = {last: f"{file.line(last)}\n{new_draw}"}
    for line, advice in islice(stale_values(file), 1):
        yield Suspect(line, edit, f"{advice.cause} {advice.fix}")


def _overwriting_lines(file: LearnerFile) -> Suspects:
    """A line that overwrites an unused value. It is left over, or was meant to add to the value."""
    for line, advice in overwritten_values(file):
        code = file.line(line)
        if not indent_of(code):
            continue  # another starting value may pass, and prove nothing
        yield Suspect(line, {line: ""}, f"{advice.cause} Delete line {line}.")
        adding = code.replace("=", "+=", 1)
        yield Suspect(line, {line: adding}, f"{advice.cause} {_how_to_add(code)}")


def _how_to_add(code: str) -> str:
    """Advice for a line with a bare =. One with =- has the two signs of -= the wrong way round."""
    if re.match(r"[^=]*=- ", code):
        return "To take from it, write -=, with the minus first."
    return "To add to it, write +=."


def _reassigned_parameters(file: LearnerFile) -> Suspects:
    """`a = a + b` for a parameter, which leaves the caller's vector as it was.

    One edit mends every such line, as the check would not pass with any of them left.
    """
    statements = []
    additions: dict[CodeNode, str] = {}
    for statement in in_functions(file, ast.Assign):
        amount = _amount_added(file, statement)
        if amount and _assigns_parameter(file, statement):
            statements.append(statement)
            additions[statement] = f"{_target_of(file, statement)} += {file.source(amount)}"
    if statements:
        line = statements[0].lineno
        name = _target_of(file, statements[0])
        yield Suspect(
            line,
            replacing_each(file, additions),
            f"Line {line} makes a new {name}, which is forgotten when the function ends. "
            "Write += to change the vector that it was given.",
        )


def _normalized_in_place(file: LearnerFile) -> Suspects:
    """`span.normalize()`, which changes a vector that is still needed."""
    for method in in_functions(file, ast.Attribute):
        if method.attr == "normalize" and isinstance(method.value, ast.Name):
            name = method.value.id
            yield Suspect(
                method.lineno,
                replacing(file, method, f"{name}.copy().normalize"),
                f"On line {method.lineno}, normalize() shrinks {name} itself. "
                f"Use {name}.copy().normalize().",
            )


def _unused_forces(file: LearnerFile) -> Suspects:
    """A value that is worked out and never read. Each edit adds it to one later line."""
    statements = in_functions(file, ast.Assign)
    for statement in statements:
        scope = file.scopes.scope_of[statement]
        name = _target_of(file, statement)
        if name in scope.reads or name not in scope.variables():
            continue
        diagnosis = f"Line {statement.lineno} works out {name}, but no sum of forces includes it."
        for later in statements:
            if later.lineno > statement.lineno and file.scopes.scope_of[later] is scope:
                edit = replacing(file, later.value, f"{file.source(later.value)} + {name}")
                yield Suspect(statement.lineno, edit, diagnosis)


def _numbers_for_constant(simulation: Simulation, constant: str) -> Suspects:
    """A number typed where the constant belongs. One that has its value is the likeliest."""
    names = simulation.names_for(constant)
    if not names:
        return
    name = names[0]
    value = simulation.numbers[name]
    file = simulation.file
    numbers = [node for node in file.scopes.nodes(ast.Constant) if _may_be_constant(file, node)]
    for number in sorted(numbers, key=lambda number: number.value != value):
        diagnosis = (
            f"Line {number.lineno} has the number {file.source(number)} where {name} belongs. "
            "Use the name, so that its slider works."
        )
        yield Suspect(number.lineno, replacing(file, number, name), diagnosis)
        repeats = [other for other in numbers if other.value == number.value]
        if len(repeats) > 1 and number is repeats[0]:  # it may have been typed more than once
            edit = replacing_each(file, dict.fromkeys(repeats, name))
            yield Suspect(number.lineno, edit, diagnosis)


def _may_be_constant(file: LearnerFile, node: ast.Constant) -> bool:
    """Whether it is a number of the learner's own, in a place where a constant could belong."""
    is_number = type(node.value) in (int, float) and node.value != 0
    if not (is_number and file.exact_source(node)):
        return False
    return _is_factor(file, node) and not is_on_a_card(file.line(node.lineno))


def _is_factor(file: LearnerFile, number: ast.Constant) -> bool:
    """Whether something is multiplied or divided by it, or it is all that a line works out."""
    parent = file.scopes.parent[number]
    if isinstance(parent, ast.UnaryOp):
        parent = file.scopes.parent[parent]
    match parent:
        case ast.BinOp(right=ast.Call()):  # as in 9 * sin(i), where it is a size of its own
            return False
        case ast.BinOp(op=ast.Mult() | ast.Div()) | ast.Call(func=ast.Name(id="range"), args=[_]):
            return True
    return isinstance(parent, ast.Assign) and file.scopes.scope_of[number] is not file.scopes.top


def _missing_brackets(simulation: Simulation) -> Suspects:
    """As in `k * y - anchor` for `k * (y - anchor)`, or `a + b / mass` for `(a + b) / mass`."""
    file = simulation.file
    constants = simulation.constants_by_name
    for total in _sums(file):
        term_before = total.left
        if isinstance(term_before, ast.BinOp) and _is_sum(term_before):
            term_before = term_before.right
        match term_before:
            case ast.BinOp(factor, ast.Mult(), first):
                if file.source(factor).lstrip("-") in constants:
                    yield from _bracketed(file, first, total.right)
        match total.right:
            case ast.BinOp(last, ast.Mult() | ast.Div(), ast.Name(name)) if name in constants:
                yield from _bracketed(file, total.left, last)


def _bracketed(file: LearnerFile, first: ast.expr, last: ast.expr) -> Suspects:
    """The edit that puts brackets round all from one node to another, if they can go there."""
    stretch = ast.copy_location(ast.Constant(None), first)  # it only stands for part of the line
    stretch.end_col_offset = last.end_col_offset
    inside = file.source(stretch)
    if inside.count("(") == inside.count(")"):
        yield Suspect(
            first.lineno,
            replacing(file, stretch, f"({inside})"),
            f"Line {first.lineno} needs brackets: ({inside}). "
            "Without them, Python multiplies and divides first.",
        )


# One for each kind of Slip.


def _wrong_signs(simulation: Simulation) -> Suspects:
    """Each sign turned round, starting at the forces' constants, where one is likeliest lost."""
    file = simulation.file
    for use in _uses_of(simulation, *FORCE_CONSTANTS):
        yield _rewritten(file, use, f"(-{use.id})")
    for total in _sums(file):
        left = file.source(total.left)
        right = file.source(total.right)
        if not right.isidentifier():
            right = f"({right})"
        yield _rewritten(file, total, f"{left} {OPPOSITE_SIGN[type(total.op)]} {right}")
        if isinstance(total.op, ast.Sub):
            yield _rewritten(file, total, f"{right} - ({left})")
    for change in in_functions(file, ast.AugAssign):
        if type(change.op) in OPPOSITE_SIGN:
            yield _rewritten(file, change.value, f"-({file.source(change.value)})")


def _wrong_adding(simulation: Simulation) -> Suspects:
    """Each = as a +=, and then each += as an =."""
    file = simulation.file
    for statement in in_functions(file, ast.Assign):
        if not _has_earlier_value(file, statement):
            continue
        line = statement.lineno
        target = _target_of(file, statement)
        edit = replacing(file, statement, f"{target} += {file.source(statement.value)}")
        if isinstance(statement.value, ast.Constant) or is_on_a_card(file.source(statement)):
            yield Suspect(line, edit)  # it may be a starting value, which belongs at the top
        else:
            advice = _how_to_add(file.line(line))
            yield Suspect(line, edit, f"Line {line} replaces {target}. {advice}")
    for change in in_functions(file, ast.AugAssign):
        plain = f"{file.source(change.target)} = {file.source(change.value)}"
        yield _rewritten(file, change, plain)


def _has_earlier_value(file: LearnerFile, statement: ast.Assign) -> bool:
    """Whether its target could be added to. A function's own variable is made afresh each time."""
    target = _target_of(file, statement)
    is_global = target in file.scopes.scope_of[statement].declared_global
    return is_global or _assigns_parameter(file, statement) or not target.isidentifier()


def _wrong_order(simulation: Simulation) -> Suspects:
    """Each line that uses the time step, moved to just under the next such line."""
    file = simulation.file
    for first, second in pairwise(_time_step_lines(simulation)):
        yield Suspect(first, {first: "", second: f"{file.line(second)}\n{file.line(first)}"})


def _missing_time_steps(simulation: Simulation) -> Suspects:
    """Each amount that is added to a variable, times the time step."""
    file = simulation.file
    names = simulation.names_for("timeStep")
    lines_with_it = _time_step_lines(simulation)
    for amount in _amounts_added(file):
        if names and amount.lineno not in lines_with_it:
            yield _rewritten(file, amount, f"({file.source(amount)}) * {names[0]}")


def _missing_masses(simulation: Simulation) -> Suspects:
    """Gravity times the mass, for a weight; and each value over the mass, for an acceleration."""
    file = simulation.file
    names = simulation.names_for("mass")
    if not names:
        return
    for use in _uses_of(simulation, "gravity"):
        yield _rewritten(file, use, f"({names[0]} * {use.id})")
    for statement in reversed(in_functions(file, ast.Assign)):
        yield _rewritten(file, statement.value, f"({file.source(statement.value)}) / {names[0]}")


def _extra_terms(simulation: Simulation) -> Suspects:
    """Each sum, with one of its terms left out."""
    file = simulation.file
    for total in _sums(file):
        yield _rewritten(file, total, file.source(total.left))
        if isinstance(total.op, ast.Add) and not _is_sum(total.left):
            yield _rewritten(file, total, file.source(total.right))


FINDERS: dict[Slip, Callable[[Simulation], Suspects]] = {
    Slip.SIGN: _wrong_signs,
    Slip.ADDING: _wrong_adding,
    Slip.ORDER: _wrong_order,
    Slip.TIME_STEP: _missing_time_steps,
    Slip.MASS: _missing_masses,
    Slip.EXTRA_TERM: _extra_terms,
}


def shared_velocity(simulation: Simulation) -> Mistake | None:
    """The mistake of two variables that both move by one velocity times the time step."""
    first_line_by_velocity: dict[str, int] = {}
    for amount in _amounts_added(simulation.file):
        velocity = _velocity_in(simulation, amount)
        if not velocity:
            continue
        first_line = first_line_by_velocity.setdefault(velocity, amount.lineno)
        if first_line != amount.lineno:
            return Mistake(
                f"Lines {first_line} and {amount.lineno} both move by {velocity}, so one "
                "velocity serves both directions. Across needs one of its own.",
                line=amount.lineno,
            )
    return None


def _velocity_in(simulation: Simulation, amount: ast.expr) -> str:
    """The `velocity` of `velocity * timeStep`, either way round; or else ""."""
    if not (isinstance(amount, ast.BinOp) and isinstance(amount.op, ast.Mult)):
        return ""
    match [simulation.file.source(amount.left), simulation.file.source(amount.right)]:
        case [factor, step] | [step, factor] if step in simulation.names_for("timeStep"):
            is_acceleration = "/" in factor  # a force over the mass
            return "" if is_acceleration else factor
    return ""


# Finding things in the code.


def _rewritten(file: LearnerFile, node: CodeNode, new: str) -> Suspect:
    """The node's line as a suspect, which `new` in the node's place would mend."""
    return Suspect(node.lineno, replacing(file, node, new))


def _uses_of(simulation: Simulation, *constants: str) -> list[ast.Name]:
    """Where functions use these constants, by whatever names."""
    names = [name for constant in constants for name in simulation.names_for(constant)]
    return [use for use in in_functions(simulation.file, ast.Name) if use.id in names]


def _time_step_lines(simulation: Simulation) -> list[int]:
    return sorted({use.lineno for use in _uses_of(simulation, "timeStep")})


def _target_of(file: LearnerFile, statement: ast.Assign) -> str:
    return file.source(statement.targets[0])


def _assigns_parameter(file: LearnerFile, statement: ast.Assign) -> bool:
    bindings = file.scopes.scope_of[statement].bindings
    return isinstance(bindings.get(_target_of(file, statement)), ast.arg)


def _amounts_added(file: LearnerFile) -> list[ast.expr]:
    """The `b` of each `a += b` and `a = a + b`, from the top down."""
    amounts = [change.value for change in in_functions(file, ast.AugAssign)]
    for statement in in_functions(file, ast.Assign):
        if amount := _amount_added(file, statement):
            amounts.append(amount)
    return sorted(amounts, key=lambda amount: amount.lineno)


def _amount_added(file: LearnerFile, statement: ast.Assign) -> ast.expr | None:
    """The `b`, if the statement is `a = a + b`."""
    match statement:
        case ast.Assign([target], ast.BinOp(left, ast.Add(), right)):
            if file.source(target) == file.source(left):
                return right
    return None


def _sums(file: LearnerFile) -> list[ast.BinOp]:
    return [node for node in in_functions(file, ast.BinOp) if _is_sum(node)]


def _is_sum(node: ast.expr) -> bool:
    """Whether it is an addition or a subtraction."""
    return isinstance(node, ast.BinOp) and type(node.op) in OPPOSITE_SIGN
