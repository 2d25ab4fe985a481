"""The edits that give the particle an x: first to draw it at, and then to move it along."""

import ast
import re
from contextlib import suppress
from typing import NamedTuple

from engine.course.hints.edits.forces import mend_forces
from engine.course.hints.parts.drawing import (
    COORDINATE,
    LINKS,
    SHAPES,
    DrawingScale,
    points_in,
    scale_of,
)
from engine.course.hints.parts.forces import ForceLines, Quantity
from engine.course.hints.parts.particle import LIKE_AN_ANCHOR, Particle
from engine.course.hints.text.arithmetic import value_of
from engine.course.hints.text.arrange import arrange
from engine.course.hints.text.axes import X, Y, is_for_x
from engine.course.hints.text.calls import places_behind, written_out
from engine.course.hints.text.draft import Draft
from engine.course.hints.text.formulas import (
    expression,
    has_sum,
    is_place,
    is_sum,
    places_in,
    places_in_code,
    signed_terms,
    sum_of,
    terms_of,
    text_of,
)
from engine.course.hints.text.line import CodeLine, NotApplicable
from engine.course.hints.text.rewriting import replaced, rewritten, substituted

TO_ONE_SIDE = 100  # pixels from the anchor to where the mass starts
NEAR_THE_MASS = 50  # pixels. A shape that is this near, and moves down with it, is part of it.
MAX_COPIED = 6  # lines. With more, the acceleration is worked out in the line that uses it.


class XAxis(NamedTuple):
    """The names for x, whether the sketch has them yet or not, and how x is drawn."""

    position: str
    anchor: str | None  # None if the spring hangs from 0 both ways
    scale: DrawingScale
    middle: float  # the pixel that the spring hangs from


def _x_axis(particle: Particle) -> XAxis:
    position = _x_position(particle)
    scale = _x_scale(particle, position)
    middle = _middle(particle, position, scale)
    hangs_from_zero = particle.find_anchor() is None and middle == scale.origin
    return XAxis(position, None if hangs_from_zero else _x_anchor(particle), scale, middle)


def _x_position(particle: Particle) -> str:
    """The twin of the name for y, unless the circle is drawn at another name for x already."""
    draft = particle.draft
    if particle.is_vector:
        return f"{particle.position}.x"
    twin = draft.style.x_twin(particle.position)
    if draft.start_of(twin):
        return twin
    also_in_y = places_in_code(particle.drawn_at(Y))
    for place in places_in_code(particle.drawn_at(X)):
        is_free = place not in also_in_y and not re.search(LIKE_AN_ANCHOR, place)
        if is_free and is_for_x(place) and draft.start_of(place):
            return particle.spell(place)
    return twin


def _x_anchor(particle: Particle) -> str:
    anchor = particle.find_anchor()
    if anchor and particle.is_vector:
        return f"{anchor}.x"
    if anchor and is_place(anchor):
        return particle.draft.style.x_twin(anchor)
    return particle.draft.style.cased("anchorX")


def _x_scale(particle: Particle, position: str) -> DrawingScale:
    """The circle's own scale for x, or else one that stretches x as much as y is stretched."""
    draft = particle.draft
    drawn = particle.drawn_at(X)
    position = draft.spell(position, particle.circle)
    y_scale = particle.scale()
    if position in places_in_code(drawn) or y_scale.factor == 1:
        return scale_of(draft, drawn, position)
    terms = terms_of(expression(y_scale.formula))
    stretched = next(term.node for term in terms if COORDINATE in places_in(term.node))
    return scale_of(draft, f"{drawn} + {text_of(stretched, y_scale.formula)}", COORDINATE)


def _middle(particle: Particle, position: str, scale: DrawingScale) -> float:
    """The pixel that the spring hangs from, which is over the circle until that has an x."""
    draft = particle.draft
    drawn = particle.drawn_at(X)
    if position not in places_in_code(drawn):
        return draft.number(drawn)
    with suppress(NotApplicable):
        along_x = Particle(draft, X)
        anchor = along_x.find_anchor()
        if along_x.position_update and anchor:
            return draft.number(scale.drawn(anchor))
    for line in draft.calling(*LINKS):
        for point in points_in(line):
            if particle.position not in places_in(point.y):
                return value_of(point.x, draft.numbers())
    return draft.number(drawn)


def across(draft: Draft) -> None:
    """Give the mass and the anchor an x each, start the mass to one side, and draw them there."""
    particle = Particle(draft)
    if "[" in particle.position:
        raise NotApplicable
    x = _x_axis(particle)
    aside = x.scale.coordinate(x.middle - TO_ONE_SIDE)
    last = particle.velocity or particle.position
    draft.add_variable(x.position, aside, beside=last)
    if x.anchor:
        draft.add_variable(x.anchor, x.scale.coordinate(x.middle), beside=last)
    start = draft.start_text(x.position)
    if start and draft.number(start) == draft.number(x.anchor or "0"):
        draft.set_start(x.position, aside)
    for line in draft.calling(*SHAPES):
        _draw_across(particle, x, line)


def _draw_across(particle: Particle, x: XAxis, line: CodeLine) -> None:
    """Have a shape at the mass's y follow its x too, and put a spring's top at the anchor."""
    draft = particle.draft

    def follows(node: ast.expr, place: str) -> bool:
        return draft.spell(place, line) in places_behind(draft, line, node)

    points = points_in(line)
    at_mass = [point for point in points if follows(point.y, particle.position)]
    if not at_mass:
        return
    new = {}
    for point in points:
        if point in at_mass:
            offset = draft.number(written_out(draft, line, point.x)) - x.middle
            if abs(offset) < NEAR_THE_MASS and not follows(point.x, x.position):
                drawn = x.scale.drawn(draft.spell(x.position, line))
                new[point.x] = sum_of([drawn, f"{offset:g}"]) if offset else drawn
        elif x.anchor and line.calls(*LINKS):
            new[point.x] = x.scale.drawn(draft.spell(x.anchor, line))
    line.code = replaced(line.code, {node: draft.style.spaced(text) for node, text in new.items()})


def sideways(draft: Draft) -> None:
    """Copy the lines for y, with x in place of y and without the weight."""
    across(draft)
    physics = ForceLines(draft)
    if physics.particle.is_vector:
        return
    x = _x_axis(physics.particle)
    weight = physics.names.get(Quantity.WEIGHT)
    working = [line for line in physics.working if line.target != weight]
    twins = {line.target: draft.style.x_twin(line.target) for line in working}
    twins[physics.position] = x.position
    twins[physics.velocity] = draft.style.x_twin(physics.velocity)
    draft.add_variable(twins[physics.velocity], "0", beside=x.position)

    copied = [line for line in physics.lines if line.target != weight]
    codes = [_copy_for_x(line, physics, twins, x.anchor) for line in copied]
    if len(codes) >= MAX_COPIED and working[-1].target == physics.names.get(Quantity.ACCELERATION):
        acceleration = CodeLine(codes.pop(-2))
        codes[-1] = substituted(codes[-1], {acceleration.target: acceleration.value_text})
    codes.append(substituted(physics.position_update.code, twins))

    old = [line for line in physics.position_update.block if line.target in twins.values()]
    if not old:  # begin a paragraph for them
        last = CodeLine(codes[-1], above=[""] if working else [])
        old = [draft.insert_after(physics.position_update, last)]
    arrange(draft, codes, old, old[-1])


def mend_sideways(draft: Draft) -> None:
    """Put the lines for y right first, as a slip in copying them may have spoilt them."""
    mend_forces(draft, Quantity.DRAG)
    sideways(draft)


def _copy_for_x(
    line: CodeLine, physics: ForceLines, twins: dict[str, str], x_anchor: str | None
) -> str:
    """A line for y, as it should be for x."""
    new = dict(twins)
    if x_anchor and physics.anchor:
        new[physics.anchor] = x_anchor  # which may be a number, and so no place to substitute
    elif x_anchor:  # y is measured from the anchor, but x is not
        new[physics.position] = f"{twins[physics.position]} - {x_anchor}"
    return rewritten(
        _without_downward_forces(line, physics), lambda node: new.get(ast.unparse(node))
    )


def _without_downward_forces(line: CodeLine, physics: ForceLines) -> str:
    """A line's code without the terms that are the weight, or the learner's own forces along y."""
    weights = {physics.draft.constant("gravity"), physics.names.get(Quantity.WEIGHT)}
    own_forces = physics.own_forces()

    def is_downward(term: str) -> bool:
        node = expression(term)
        is_weight = not weights.isdisjoint(places_in(node)) and not has_sum(node)
        return is_weight or term in own_forces

    for node in ast.walk(line.node):
        if isinstance(node, ast.expr) and (is_sum(node) or node is line.value):
            terms = signed_terms(node, line.code)
            kept = [term for term in terms if not is_downward(term)]
            if kept != terms:
                return replaced(line.code, {node: sum_of(kept)})
    return line.code
