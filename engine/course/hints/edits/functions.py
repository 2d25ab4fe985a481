"""The edits that move lines into functions: one for the spring, the move and the drawing.

A function that is begun and does not work yet is first written back into draw(). Once the lines
are right there, they are moved out again, under the learner's name for the function.
"""

import ast
from typing import NamedTuple

from engine.course.hints.edits.forces import draw_coil, ensure_anchor, mend_forces
from engine.course.hints.edits.vectors import vectors
from engine.course.hints.parts.drawing import CIRCLES, PENS, SHAPES, drawn_vector
from engine.course.hints.parts.forces import ForceLines, Quantity
from engine.course.hints.text.calls import (
    function_of,
    helper_using,
    is_helper,
    mentions,
    move_to_caller,
    written_out,
)
from engine.course.hints.text.draft import Draft
from engine.course.hints.text.formulas import is_place, product_with, subtractions_in
from engine.course.hints.text.line import CodeLine, NotApplicable, read_by
from engine.course.hints.text.rewriting import substituted


class SpringEnds(NamedTuple):
    top: str
    end: str


def pull(draft: Draft, begun: CodeLine | None = None) -> None:
    """Move the spring's lines into a function of its two ends, which returns the pull.

    `begun` is the heading of the learner's own try at that function, which has been undone.
    """
    if not ForceLines(draft).particle.is_vector:
        vectors(draft)
    physics = ForceLines(draft)
    stiffness = draft.constant("stiffness")
    line = next((line for line in physics.lines if stiffness in line.reads), None)
    if not (line and line.function) or draft.function_named(begun.name if begun else "pull"):
        raise NotApplicable
    name = begun.name if begun else draft.style.new_name("pull", "springPull")
    top, end = _parameters_for_ends(begun)
    anchor = ensure_anchor(physics)
    function = draft.add_function(f"def {name}({top}, {end}):", above=line)
    for stretch in physics.lines_for([Quantity.STRETCH]):
        draft.append(function, stretch)

    has_own_line = line.target == physics.names.get(Quantity.SPRING)
    physics.choose_names(Quantity.SPRING)
    spring = physics.names[Quantity.SPRING]
    caller = draft.write_before(line, f"{spring} = {name}({anchor}, {physics.position})")
    if has_own_line:
        draft.append(function, line)
        result = spring
    else:
        result = _swap_term(line, product_with(stiffness, line.node), spring)
        line.code = draft.style.spaced(line.code)
    draft.append(function, draft.new_line(f"return {result}"))
    _substitute_under(function, {anchor: top, physics.position: end})
    if caller.in_class:
        move_to_caller(draft, caller)


def _parameters_for_ends(begun: CodeLine | None) -> SpringEnds:
    if begun and len(begun.parameters) == 2:
        return SpringEnds(*begun.parameters)
    return SpringEnds("top", "end")


def _swap_term(line: CodeLine, term: ast.expr, name: str) -> str:
    """Add a name in place of a term, and return the signed term that the name must stand for."""
    text = line.text_of(term)
    for difference in subtractions_in(line.node):
        if difference.right is term:
            line.replace(difference, f"{line.text_of(difference.left)} + {name}")
            return f"-{text}"
    line.replace(term, name)
    return text


def _substitute_under(function: CodeLine, places: dict[str, str]) -> None:
    for line in function.inner_lines():
        line.substitute(places)


def mend_pull(draft: Draft) -> None:
    begun = _undo_function(draft, "pull", draft.constant("stiffness"))
    mend_forces(draft, Quantity.DRAG)
    pull(draft, begun)


def move(draft: Draft, begun: CodeLine | None = None) -> None:
    """Move all the physics but the spring into a function, which changes the vectors it gets."""
    physics = ForceLines(draft)
    springs = [line for line in physics.working if line.call and function_of(draft, line.call)]
    if not (physics.velocity_update and springs and physics.position_update.function is draft.draw):
        raise NotApplicable
    if not begun and draft.function_named("move"):
        raise NotApplicable
    name = begun.name if begun else draft.style.new_name("move", "moveMass")
    arguments = [physics.position, physics.velocity, springs[0].target]
    parameters = {argument: argument.rpartition(".")[2] for argument in arguments}
    lines = [line for line in physics.lines if line not in springs] + [physics.position_update]
    caller = draft.write_after(physics.position_update, f"{name}({', '.join(arguments)})")
    function = draft.add_function(f"def {name}({', '.join(parameters.values())}):", above=caller)
    draft.move_into(function, lines)
    _substitute_under(function, parameters)
    _change_in_place(draft, physics.velocity_update)
    _change_in_place(draft, physics.position_update)


def _change_in_place(draft: Draft, line: CodeLine) -> None:
    """Write `a += b` for `a = a + b`, which would leave the vector that was handed in as it was."""
    match line.node:
        case ast.Assign(_, ast.BinOp(left, ast.Add(), right)):
            amount = right if ast.unparse(left) == line.target else left
            line.code = draft.style.spaced(f"{line.target} += {line.text_of(amount)}")


def mend_move(draft: Draft) -> None:
    begun = _undo_function(draft, "move", draft.constant("timeStep"))
    move(draft, begun)


def show(draft: Draft) -> None:
    """Move the lines that draw the spring and the mass into a function of the two ends."""
    begun = _undo_function(draft, "show", *CIRCLES)
    anchor, position = _ends_of_spring(draft)
    circles = [line for line in draft.calling(*CIRCLES) if f"{position}.y" in _in_full(draft, line)]
    if not circles:
        raise NotApplicable
    block = circles[0].block
    shapes = [line for line in block if line.calls(*SHAPES) and position in _in_full(draft, line)]
    used = read_by(shapes)
    lines = [line for line in block if line.target in used and position in line.reads]
    run = block[block.index(shapes[0]) : block.index(shapes[-1]) + 1]
    lines += [line for line in run if line in shapes or line.calls(*PENS)]
    if anchor not in read_by(lines):
        coil = draw_coil(draft, drawn_vector(draft, anchor), circles[0])
        lines.insert(lines.index(shapes[0]), coil)

    name = begun.name if begun else draft.style.new_name("show", "showMass")
    top, end = _parameters_for_ends(begun)
    caller = draft.write_after(shapes[-1], f"{name}({anchor}, {position})")
    function = draft.add_function(f"def {name}({top}, {end}):", above=caller)
    draft.move_into(function, lines)
    _substitute_under(function, {anchor: top, position: end})


def _in_full(draft: Draft, line: CodeLine) -> str:
    """A drawing line's code, with the names that only stand for formulas written out."""
    return written_out(draft, line, line.call) if line.call else line.code


def _ends_of_spring(draft: Draft) -> SpringEnds:
    """The two places that the spring's function is given. The end is the one that has a circle."""
    function = helper_using(draft, draft.constant("stiffness"))
    drawn = " ".join(_in_full(draft, line) for line in draft.calling(*CIRCLES))
    for caller in draft.calling(function.name):
        ends = [ast.unparse(argument) for argument in caller.arguments(function.name)]
        if len(ends) == 2 and all(map(is_place, ends)):
            ends.sort(key=lambda end: f"{end}.y" in drawn)
            return SpringEnds(*ends)
    raise NotApplicable


def _undo_function(draft: Draft, usual_name: str, *words: str) -> CodeLine | None:
    """Undo the function that has the usual name or uses one of these words. Return its heading."""
    for function in filter(is_helper, draft.top.body):
        if function.name != usual_name and not mentions(function, *words):
            continue
        callers = draft.calling(function.name)
        if not mentions(draft.draw, *words):
            if not callers:
                callers = [draft.append(draft.draw, CodeLine(f"{function.name}()"))]
            _inline(draft, function, callers[0])
        elif callers:  # draw() still has its own copy of the lines
            draft.remove(callers[0])
        draft.remove(function)
        return function
    return None


def _inline(draft: Draft, function: CodeLine, caller: CodeLine) -> None:
    """Put a function's lines in place of its call."""
    call = caller.call_of(function.name)
    arguments = dict(zip(function.parameters, map(caller.text_of, call.args), strict=False))
    result = ""  # with no `return`, the last name that it assigns is taken to be meant
    for line in list(function.body):
        if isinstance(line.node, ast.Return) and line.node.value:
            result = substituted(line.text_of(line.node.value), arguments)
        elif not line.is_a(ast.Global, ast.Return, ast.Pass):
            draft.insert_before(caller, line)
            for inner in line.with_inner_lines():
                inner.substitute(arguments)
            result = line.target
    if not caller.target or result in ("", caller.target):
        draft.remove(caller)
    else:
        caller.replace(call, result)
