"""The edits that add a force: the weight, the spring and the drag.

There are two for each. `add_force` leaves the learner's lines as they are, and puts one more term
into their sum. `mend_forces` goes through all the lines from the weight to the move, and rewrites
those that are wrong, missing or out of order.
"""

import ast

from engine.course.hints.parts.drawing import CIRCLES, drawn_vector
from engine.course.hints.parts.forces import FORCES, ForceLines, Quantity
from engine.course.hints.text.arithmetic import number_of
from engine.course.hints.text.arrange import arrange
from engine.course.hints.text.axes import X
from engine.course.hints.text.calls import Formula, argument_for
from engine.course.hints.text.draft import Draft
from engine.course.hints.text.formulas import (
    as_factor,
    is_sum,
    other_factors,
    product_with,
    sum_of,
)
from engine.course.hints.text.line import CodeLine, NotApplicable, read_by

ANCHOR_Y = 150  # pixels
LONGEST_LINE = 80  # characters


class ForceWriter:
    """Writes the lessons' formulas for these forces, in the learner's names."""

    def __init__(self, physics: ForceLines, forces: list[Quantity]) -> None:
        self._physics = physics
        self._forces = forces

    def assignments(self, quantities: list[Quantity]) -> list[str]:
        """The code of a line for each of these that has a name."""
        names = self._physics.names
        named = [quantity for quantity in quantities if quantity in names]
        return [f"{names[quantity]} = {self._formula(quantity)}" for quantity in named]

    def term(self, quantity: Quantity) -> str:
        """A quantity's name, or its formula if it has none."""
        return self._physics.names.get(quantity) or self._formula(quantity)

    def _formula(self, quantity: Quantity) -> str:
        physics = self._physics
        constant = physics.draft.constant
        match quantity:
            case Quantity.WEIGHT:
                weight = f"{constant('mass')} * {constant('gravity')}"
                if physics.particle.scale().factor < 0:  # up is plus
                    weight = f"-{weight}"
                return f"PVector(0, {weight})" if physics.particle.is_vector else weight
            case Quantity.STRETCH:
                return f"{physics.position} - {as_factor(ensure_anchor(physics))}"
            case Quantity.SPRING:
                stretch = as_factor(self.term(Quantity.STRETCH))
                return f"-{constant('stiffness')} * {stretch}"
            case Quantity.DRAG:
                return f"-{constant('damping')} * {physics.velocity}"
            case Quantity.FORCE:
                return sum_of([*map(self.term, self._forces), *physics.own_forces()])
            case Quantity.ACCELERATION:
                return f"{as_factor(self.term(Quantity.FORCE))} / {constant('mass')}"


def ensure_anchor(physics: ForceLines) -> str:
    """The spring's fixed end. It is added to the sketch if need be."""
    draft = physics.draft
    particle = physics.particle
    if physics.anchor is None:
        physics.anchor = draft.style.new_name("anchor" if particle.is_vector else "anchorY")
    anchor = physics.anchor
    has_value = any(anchor in line.stores or anchor in line.parameters for line in draft.lines)
    if anchor.isidentifier() and not has_value:
        start = particle.scale().coordinate(ANCHOR_Y)
        if particle.is_vector:
            x = particle.scale(X).coordinate(draft.number("width / 2"))
            start = f"PVector({x}, {start})"
        draft.add_variable(anchor, start, beside=physics.position)
        draft.start_before(anchor, physics.position)
    return anchor


def _quantities_for(force: Quantity) -> list[Quantity]:
    """What has to be worked out for a force."""
    return [Quantity.STRETCH, Quantity.SPRING] if force == Quantity.SPRING else [force]


def add_force(draft: Draft, force: Quantity) -> None:
    """Put one more force into the learner's own sum."""
    physics = ForceLines(draft)
    if not physics.velocity_update or physics.has(force):
        raise NotApplicable
    quantities = _quantities_for(force)
    if physics.names_each_force:
        physics.choose_names(*quantities)
    writer = ForceWriter(physics, [force])
    codes = writer.assignments(quantities)
    old = physics.lines_for(quantities)
    sum_line = _add_term(physics, writer.term(force))
    arrange(draft, codes, old, sum_line)
    shorten_long_sum(draft)
    if force == Quantity.SPRING:
        _draw_spring(physics)


def _add_term(physics: ForceLines, term: str) -> CodeLine:
    """Add a term to the sum of the forces, and return the line that it is in."""
    draft = physics.draft
    total = physics.total()
    if total is None:  # the mass has been cancelled out, as in `speed += gravity * timeStep`
        acceleration = _acceleration(physics)
        return _extend_sum(draft, acceleration, f"{term} / {draft.constant('mass')}")

    name = ast.unparse(total.node)
    setters = [line for line in physics.working if line.target == name]
    setters = [line for line in setters if line.parent is total.line.parent or not line.adds]
    if setters and name == physics.names.get(Quantity.FORCE):
        last = setters[-1]
        if last.adds:  # a running total gets a line of its own
            sign = "-" if term.startswith("-") else "+"
            return draft.write_after(last, draft.style.update(name, term.removeprefix("-"), sign))
        return _extend_sum(draft, Formula(last, last.value), term)

    function = total.line.function
    passed_in = argument_for(draft, function, name) if function else None
    return _extend_sum(draft, passed_in or total, term)


def _extend_sum(draft: Draft, total: Formula, term: str) -> CodeLine:
    line = total.line
    if not line.function:  # it would be worked out only once
        raise NotApplicable
    draft.write_over(line, total.node, sum_of([total.text, draft.spell(term, line)]))
    return line


def _acceleration(physics: ForceLines) -> Formula:
    """The formula that has a name for the acceleration, or else what the time step multiplies."""
    for line in physics.working:
        if line.target == physics.names.get(Quantity.ACCELERATION):
            return Formula(line, line.value)
    update = physics.lines[-1]
    time_step = physics.draft.constant("timeStep")
    return Formula(update, other_factors(time_step, product_with(time_step, update.node))[0])


def shorten_long_sum(draft: Draft) -> None:
    """If the line with the sum of the forces has grown too long to read, give the sum a name."""
    physics = ForceLines(draft)
    total = physics.total()
    if total is None or not is_sum(total.node):
        return
    line = total.line
    if len(line.indent + line.code) > LONGEST_LINE:
        physics.choose_names(Quantity.FORCE)
        name = physics.names[Quantity.FORCE]
        draft.write_before(line, f"{name} = {total.text}")
        line.code = line.code.replace(f"({total.text})", name)


def mend_forces(draft: Draft, force: Quantity) -> None:
    """Make every line right, from the weight to the move, for this force and those before it."""
    physics = ForceLines(draft)
    if not physics.is_all_in_view():
        raise NotApplicable
    forces = FORCES[: FORCES.index(force) + 1]
    forces += [later for later in FORCES if later not in forces and physics.has(later)]
    if not physics.velocity_update and not physics.names:
        physics.choose_names(Quantity.WEIGHT, Quantity.FORCE, Quantity.ACCELERATION)
        if number_of(draft.start_value(physics.velocity)):
            draft.set_start(physics.velocity, "0")  # now that a force gets it going
    elif not physics.velocity_update:
        physics.choose_names(Quantity.ACCELERATION)
    if physics.names_each_force and force != Quantity.WEIGHT and force not in physics.names:
        physics.choose_names(*_quantities_for(force))
    _write_physics(physics, forces)
    if force == Quantity.SPRING:
        _draw_spring(physics)


def _write_physics(physics: ForceLines, forces: list[Quantity]) -> None:
    """Arrange the lines from the first force to the move."""
    draft = physics.draft
    quantities = [quantity for force in forces for quantity in _quantities_for(force)]
    quantities += [Quantity.FORCE, Quantity.ACCELERATION]
    time_step = draft.constant("timeStep")
    writer = ForceWriter(physics, forces)
    acceleration = writer.term(Quantity.ACCELERATION)
    codes = writer.assignments(quantities)
    codes.append(draft.style.update(physics.velocity, f"{acceleration} * {time_step}"))
    codes.append(draft.style.update(physics.position, f"{physics.velocity} * {time_step}"))

    block = physics.position_update.block
    old = physics.lines_for(quantities)
    old += [line for line in block if line.target in (physics.velocity, physics.position)]
    if physics.velocity_update and physics.velocity_update not in old:
        old.append(physics.velocity_update)
    last = [line for line in block if line in old][-1]
    arrange(draft, codes, old, last)


def _draw_spring(physics: ForceLines) -> None:
    """Draw the spring, unless something is drawn from the anchor already."""
    draft = physics.draft
    particle = physics.particle
    circle = particle.circle
    anchor = draft.spell(ensure_anchor(physics), circle)
    if draft.calling("coil") or anchor in read_by(draft.calling("line")):
        return
    if particle.is_vector:
        draw_coil(draft, drawn_vector(draft, anchor), circle)
    else:
        x = circle.text_of(circle.arguments(*CIRCLES)[X])
        draw_coil(draft, f"{x}, {particle.scale().drawn(anchor)}", circle)


def draw_coil(draft: Draft, top: str, circle: CodeLine) -> CodeLine:
    """Add a line that draws a coil to a circle. `top` is the code for the other end's x and y."""
    centre = ", ".join(map(circle.text_of, circle.arguments(*CIRCLES)[:2]))
    return draft.write_before(circle, f"coil({top}, {centre})")
