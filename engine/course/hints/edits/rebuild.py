"""The last resort, for a sketch that is right so far but that no small edit suits.

Its physics is cut back to one circle, and the steps' own edits then build it up again. So the
result still has the learner's names, numbers, scale, style, scenery and comments. `carry_over` then
brings back whatever else they had added.
"""

import ast
import re
from contextlib import suppress
from typing import NamedTuple

from engine.course.hints.edits.forces import ANCHOR_Y
from engine.course.hints.edits.particle import DIAMETER, START_X, START_Y
from engine.course.hints.parts.drawing import CIRCLES, LINKS, DrawingScale, drawing_scale, points_in
from engine.course.hints.parts.particle import LIKE_AN_ANCHOR, Particle
from engine.course.hints.text.arithmetic import number_of, same_value
from engine.course.hints.text.axes import Y, is_for_x
from engine.course.hints.text.calls import reached_from, written_out
from engine.course.hints.text.draft import BUILT_IN, Draft, is_constant
from engine.course.hints.text.formulas import expression, places_in_code
from engine.course.hints.text.line import START_UP, CodeLine, NotApplicable, read_by
from engine.course.hints.text.program import Program, indented

FEW_ROWS = 8


class StateNames(NamedTuple):
    """The plain names that the rebuilt particle starts with."""

    anchor: str
    position: str
    velocity: str


def cut_back(draft: Draft) -> None:
    """Take out every line that has to do with the masses, and move one circle in their place."""
    names = state_names(draft)
    diameter = _diameter(draft)
    scale = drawing_scale(draft, Y)
    if scale.factor == 1:
        scale = DrawingScale()
    foreground = _foreground(draft)
    _remove_physics(draft, set(names))

    position = draft.style.new_name(names.position, "position")
    draft.add_variable(draft.style.new_name(names.anchor, "anchor"), scale.coordinate(ANCHOR_Y))
    draft.add_variable(position, scale.coordinate(START_Y))
    velocity = draft.style.new_name(names.velocity, "velocity")
    draft.add_variable(velocity, "0")
    update = draft.style.update(position, f"{velocity} * {draft.constant('timeStep')}")
    draft.insert(draft.draw, 0, draft.new_line(update))
    x = draft.number("width / 2") if draft.calling("size") else START_X
    circle = draft.new_line(f"circle({x:g}, {scale.drawn(position)}, {diameter})")
    behind = [line for line in draft.draw.body if line not in foreground]
    draft.insert(draft.draw, len(behind), circle)


def _foreground(draft: Draft) -> list[CodeLine]:
    """The statements of draw() that come after the masses are drawn."""
    body = draft.draw.body
    for index in reversed(range(len(body))):
        if any(draws_a_mass(draft, line) for line in reached_from(draft, body[index])):
            return body[index + 1 :]
    return []


def state_names(draft: Draft) -> StateNames:
    """The learner's names, where they can be found, and otherwise the lessons'."""
    anchors = [line.target for line in draft.top.body if re.search(LIKE_AN_ANCHOR, line.target)]
    anchor = next((name for name in anchors if not is_for_x(name)), "anchor")
    try:
        particle = Particle(draft)
    except NotApplicable:
        return StateNames(anchor, "position", "velocity")
    position = plain_name(particle.position) or "position"
    velocity = plain_name(particle.velocity or "") or "velocity"
    return StateNames(anchor, position, velocity)


def plain_name(place: str) -> str:
    """The name in a place, without its owner, index or number: `y` for `balls[0].y1`."""
    name = re.sub(r"\[.*?\]", "", place).rpartition(".")[2]
    name = re.sub(r"^(\w?y)s$", r"\1", name)  # vys
    name = re.sub(r"^mass\d(\w)", lambda first: first[1].lower(), name)  # mass1Position
    return name.rstrip("0123456789_")


def _diameter(draft: Draft) -> str:
    """The size of the learner's circle, if that is a plain number."""
    with suppress(NotApplicable):
        circle = Particle(draft).circle
        diameter = circle.arguments(*CIRCLES)[2]
        if number_of(diameter):
            return circle.text_of(diameter)
    return str(DIAMETER)


def _remove_physics(draft: Draft, names: set[str]) -> None:
    """Keep what needs only the built-in names, plain constants, and other lines that are kept."""
    banned = names | set(filter(is_constant, draft.names)) | moving_names(draft)
    was_read = read_by(draft.lines)
    # These go whole, and `carry_over` brings them back whole.
    handlers = [line for line in draft.top.body if is_input(line.name)]
    branches = [line for line in draft.draw.body if line.is_branch]
    for block in handlers + branches:
        draft.remove(block)
    while line := _next_to_remove(draft, banned, was_read):
        is_in_helper = line.function and line.function.name not in ("draw", "setup")
        draft.remove(line.outermost_in(draft.top) if is_in_helper else line)
    for line in draft.lines:
        if line.is_a(ast.Global):
            draft.remove(line)
        elif _has_lost_its_if(line):
            raise NotApplicable


def draws_a_mass(draft: Draft, line: CodeLine) -> bool:
    """Whether a line's circle, or the end of its link, is just at the height of a mass."""
    points = points_in(line)
    if not (points and line.calls(*CIRCLES, *LINKS)):
        return False
    drawn = written_out(draft, line, points[-1].y)
    places = places_in_code(drawn)
    if moving_names(draft).isdisjoint(places):
        return False
    scale = drawing_scale(draft, Y)
    return any(same_value(expression(drawn), expression(scale.drawn(place))) for place in places)


def is_input(name: str) -> bool:
    """Whether it is one of the variables or handlers for the mouse and the keys."""
    return re.fullmatch(r"(p?mouse|key)([A-Z]\w*)?", name) is not None


def moving_names(draft: Draft) -> set[str]:
    """The variables that the time step or the stiffness has a part in changing."""
    causes = {draft.constant_named("timeStep"), draft.constant_named("stiffness")}
    changed = {line.first_word for line in draft.lines if causes.intersection(line.reads)}
    return changed - {"self"}


def _next_to_remove(draft: Draft, banned: set[str], was_read: set[str]) -> CodeLine | None:
    """The first line that has a banned name, lacks one that it needs, or has lost its use."""
    given = draft.given_names | BUILT_IN
    read_by_others = {place for line in draft.lines for place in line.reads if place != line.target}
    for line in draft.lines:
        name = line.target or line.name
        if name in ("draw", "setup") or (is_constant(name) and not line.function):
            continue
        lacks_a_name = any(place not in given for place in line.reads if place.isidentifier())
        is_emptied = line.is_heading and not line.body
        is_left_over = name in was_read and name not in read_by_others and name not in START_UP
        if banned.intersection(line.places) or lacks_a_name or is_emptied or is_left_over:
            return line
    return None


def _has_lost_its_if(line: CodeLine) -> bool:
    """Whether it is a heading such as `else:`, with no heading before it any more."""
    if line.first_word not in ("elif", "else", "except", "finally"):
        return False
    index = line.block.index(line)
    return index == 0 or not line.block[index - 1].is_heading


def had_step(original: Program, step_id: str) -> bool:
    """Whether to make a step's edit again. One that is only for looks may have been skipped."""
    signs = {
        "thread": not original.calling(*CIRCLES),
        "colour": bool(original.calling("strokeWeight")),
        "follow": False,  # their own way of following the mouse is carried over
        "lean": "lean" in original.names,
        "shine": bool(original.calling("lerpColor")),
    }
    return signs.get(step_id, True)


def restore(draft: Draft, original: Draft) -> None:
    """Put back the learner's own numbers, and the comments and gaps of lines that are back."""
    for old in original.top.body:
        new = draft.start_of(old.target) if old.target else None
        if new and (is_constant(old.target) or (_sets_vector(old) and _sets_vector(new))):
            new.code = old.code
    unmatched = list(draft.lines)
    for old in original.lines:
        new = next((line for line in unmatched if line.code == old.code), None)
        if new:
            unmatched.remove(new)
            draft.remove_comments_of(old)
            new.above = indented(old.above, new.indent)
            new.comment = old.comment


def _sets_vector(line: CodeLine) -> bool:
    return bool(line.target) and line.value_text.startswith("PVector(")


def is_slight(before: str, after: str) -> bool:
    """Whether few rows differ."""
    old = {row.strip() for row in before.split("\n")}
    new = {row.strip() for row in after.split("\n")}
    return max(len(old - new), len(new - old)) <= FEW_ROWS
