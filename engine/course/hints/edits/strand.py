"""The edits for one strand: it follows the mouse, gets a function of its own, and leans.

Each first makes those before it that it needs, if the learner has skipped them.
"""

import ast
import re

from engine.course.hints.edits.lesson import formula_in
from engine.course.hints.edits.vectors import join_pair
from engine.course.hints.parts.chain import reference_in
from engine.course.hints.parts.drawing import drawing_scale
from engine.course.hints.parts.particle import LIKE_AN_ANCHOR, find_anchor_vector
from engine.course.hints.parts.springs import SpringLine, find_springs, is_by_axis, link_loop
from engine.course.hints.parts.strand import StrandCall, find_strand_call, mass_lists, strand_lines
from engine.course.hints.text.arrange import arrange
from engine.course.hints.text.axes import X, Y, axis_of, without_axis
from engine.course.hints.text.calls import add_parameter, frame_lines, pass_along, reached_from
from engine.course.hints.text.draft import Draft
from engine.course.hints.text.line import CodeLine, NotApplicable, read_by

ANCHOR_X = 200  # pixels
ANCHOR_Y = 50
MOUSE = {"mouseX", "mouseY"}


def follow(draft: Draft) -> None:
    """While the mouse is pressed, put the anchor there."""
    anchor = _ensure_anchor_vector(draft)
    x = drawing_scale(draft, X).coordinate_formula("mouseX")
    y = drawing_scale(draft, Y).coordinate_formula("mouseY")
    old = _lines_following_mouse(draft, anchor)
    end = old[0] if old else strand_lines(draft)[0]
    arrange(draft, ["if mousePressed:", f"    {anchor}.set({x}, {y})"], old, end)


def _lines_following_mouse(draft: Draft, anchor: str) -> list[CodeLine]:
    """The lines in draw() that move the anchor by the mouse, and each `if` that has only those."""
    in_draw = list(draft.draw.inner_lines())
    moves = {line for line in in_draw if line.first_word == anchor and MOUSE & set(line.reads)}
    tests = {line for line in in_draw if line.is_a(ast.If) and line.body}
    return draft.in_order(moves | {test for test in tests if moves.issuperset(test.body)})


def _ensure_anchor_vector(draft: Draft) -> str:
    """The vector that the strand hangs from. A sketch that has none is given one."""
    if anchor := find_anchor_vector(draft):
        return anchor
    numbers = [line.target for line in draft.top.body if re.search(LIKE_AN_ANCHOR, line.target)]
    if len(numbers) != 2:
        return _add_anchor_vector(draft)
    x, y = sorted(numbers, key=axis_of)
    anchor = draft.style.new_name(without_axis(y))
    draft.rename(y, anchor)
    join_pair(draft, x, anchor, [])
    return anchor


def _add_anchor_vector(draft: Draft) -> str:
    """Add an anchor, and move the strand's fixed end to it in each frame."""
    anchor = draft.style.new_name("anchor")
    first = strand_lines(draft)[0]
    springs = find_springs(draft)
    if is_by_axis(draft, springs):
        draft.write_before(first, f"{_fixed_end(draft, springs[X])} = {anchor}.x")
        draft.write_before(first, f"{_fixed_end(draft, springs[Y])} = {anchor}.y")
    else:
        draft.write_before(first, f"{_fixed_end(draft, springs[0])} = {anchor}")
    x = drawing_scale(draft, X).coordinate(ANCHOR_X)
    y = drawing_scale(draft, Y).coordinate(ANCHOR_Y)
    draft.add_variable(anchor, f"PVector({x}, {y})")
    return anchor


def _fixed_end(draft: Draft, spring: SpringLine) -> str:
    """The place that the top spring hangs from: in an object of its own, or first in a list."""
    variable, attribute = reference_in(ast.unparse(spring.span.left))
    lists = mass_lists(draft)
    if not (variable and lists):
        raise NotApplicable
    used = read_by(frame_lines(draft))
    objects = [line.target for line in draft.start_up_lines if line.call and line.target in used]
    if attribute and objects:
        return objects[0] + attribute
    holder = variable if variable in lists else lists[0]
    return f"{holder}[0]{attribute}"


def strand(draft: Draft) -> None:
    """Put all the lines for the strand into one function."""
    ensure_strand_call(draft)


def ensure_strand_call(draft: Draft) -> StrandCall:
    """The call that moves and draws a strand from its arguments alone. It is made if need be."""
    anchor = _ensure_anchor_vector(draft)
    line = find_strand_call(draft) or _write_strand_call(draft, anchor)
    call = StrandCall(draft, line, anchor)
    _pass_in_root(call)
    for name in [anchor, *mass_lists(draft)]:
        for user in reached_from(draft, call.function):
            if name in user.reads and user.function and name not in user.function.parameters:
                pass_along(draft, name, line, user)
    return call


def _write_strand_call(draft: Draft, anchor: str) -> CodeLine:
    """Call the learner's swing() if only that is missing. Or else make it from draw()'s lines."""
    begun = draft.function_named("swing")
    callers = draft.calling("swing")
    if begun and len(begun.body) > 1 and not callers:
        arguments = ", ".join([anchor, *begun.parameters[1:]])
        return draft.append(draft.draw, draft.new_line(f"swing({arguments})"))
    for caller in callers:
        draft.remove(caller)
    if begun:
        draft.remove(begun)
    lines = strand_lines(draft)
    name = draft.style.new_name("swing", "swingStrand")
    caller = draft.write_after(lines[-1], f"{name}()")
    function = draft.write_after(draft.draw, f"def {name}():")
    function.above = draft.draw.gap
    draft.move_into(function, lines)
    return caller


def _pass_in_root(call: StrandCall) -> None:
    """See that the function has a first parameter, and that the strand hangs from that."""
    draft = call.draft
    function = call.function
    used = read_by(reached_from(draft, function))
    if not function.passed_parameters:
        add_parameter(draft, function, call.anchor if call.anchor in used else "root", call.anchor)
    root = function.passed_parameters[0]
    if root not in used:
        draft.insert(function, 0, draft.new_line(f"{_top_of_strand(draft, call.anchor)} = {root}"))


def _top_of_strand(draft: Draft, anchor: str) -> str:
    """The entry of a list that stands for the anchor."""
    for line in draft.start_up_lines:
        if line.target and line.value_text == anchor:
            return line.target
        if line.target and line.value_text.startswith(f"[{anchor}"):
            return f"{line.target}[0]"
    raise NotApplicable


def lean(draft: Draft) -> None:
    """Turn the first links toward an angle that is handed to the strand's function."""
    call = ensure_strand_call(draft)
    rotation = next((line for line in frame_lines(draft) if line.calls("rotate")), None)
    if not rotation:
        raise NotApplicable
    link = link_loop(draft, rotation)
    block = link.line.block
    wave = next((line for line in block if line.target and line.calls("sin")), None)
    if wave:
        turn = wave.target
        old = [line for line in block if line.target == turn and line is not wave]
        code = f"{turn} = {formula_in('lean', 'turn', turn=turn, i=link.counter)}"
        arrange(draft, [code], old, link.line)
    else:
        angle = rotation.arguments("rotate")[0]
        leaning = formula_in("lean", "turn", turn=rotation.text_of(angle), i=link.counter)
        draft.write_over(rotation, angle, leaning)
    pass_along(draft, "lean", call.line, link.line)
    call.set_argument(-1, "lean", formula_in("lean", "lean"))
