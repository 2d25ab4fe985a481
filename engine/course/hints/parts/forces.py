"""Finds the lines that lead to the particle's change of velocity, and what each works out."""

import ast
import re
from enum import StrEnum

from engine.course.hints.parts.particle import Particle
from engine.course.hints.text.arithmetic import number_of
from engine.course.hints.text.axes import X, Y, axis_of, is_for_y
from engine.course.hints.text.calls import Formula, frame_lines
from engine.course.hints.text.draft import Draft, is_constant
from engine.course.hints.text.formulas import (
    expression,
    factors_of,
    is_sum,
    negated,
    other_factors,
    places_in,
    places_in_code,
    subtractions_in,
)
from engine.course.hints.text.line import CodeLine, NotApplicable, read_by


class Quantity(StrEnum):
    """What a line works out, in the order of the lines. Each value is the lessons' name for it."""

    WEIGHT = "weight"
    STRETCH = "stretch"
    SPRING = "spring"
    DRAG = "drag"
    FORCE = "force"  # the sum of them all
    ACCELERATION = "acceleration"


CONSTANT_OF = {Quantity.WEIGHT: "gravity", Quantity.SPRING: "stiffness", Quantity.DRAG: "damping"}
FORCES = list(CONSTANT_OF)
SOUNDS_LIKE = {
    Quantity.WEIGHT: "weight|grav",
    Quantity.STRETCH: "stretch|exten|displace",
    Quantity.SPRING: "spring|pull",
    Quantity.DRAG: "drag|damp|friction|resist",
    Quantity.FORCE: r"force|total|net|\bf_?y?$",
    Quantity.ACCELERATION: r"acc|\ba_?y?$",
}


class ForceLines:
    """The physics of a particle that moves already, along one axis or as a vector."""

    def __init__(self, draft: Draft, axis: int = Y) -> None:
        particle = Particle(draft, axis)
        if not (particle.position_update and particle.velocity):
            raise NotApplicable
        self.draft = draft
        self.particle = particle
        self.position = particle.position
        self.velocity = particle.velocity
        self.anchor = particle.find_anchor()
        self.position_update = particle.position_update
        self.velocity_update = particle.velocity_update  # None until there is a force
        self.working: list[CodeLine] = []  # the lines that lead to the velocity's update
        if self.velocity_update:
            self.working = _lines_behind(draft, self.velocity_update, self.position)
        self.names: dict[Quantity, str] = {}  # of those that have a line of their own
        self._find_names()

    @property
    def lines(self) -> list[CodeLine]:
        """The working, and then the velocity's update."""
        return [*self.working, self.velocity_update] if self.velocity_update else []

    def _find_names(self) -> None:
        """Look in the lines that are in use, and then in those that are only begun."""
        drawn = read_by([line for line in self.draft.lines if not line.target])
        nearby = self.position_update.block + self.draft.top.body
        begun = [line for line in nearby if self._may_be_working(line) and line.target not in drawn]
        for line in [*reversed(self.working), *begun]:
            if line.target not in self.names.values() and (quantity := self._quantity_of(line)):
                self.names.setdefault(quantity, line.target)

    def _may_be_working(self, line: CodeLine) -> bool:
        """Whether a line sets some other name for this axis to a formula."""
        if line.target in ("", self.position, self.velocity) or line.adds:
            return False
        return axis_of(line.target) == self.particle.axis and number_of(line.value) is None

    def _quantity_of(self, line: CodeLine) -> Quantity | None:
        """What a line works out: by what becomes of it, else by what is in it, else by its name."""
        if any(map(self._dividend_of, [line.value, *factors_of(line.value)])):
            return Quantity.ACCELERATION
        by_name = _quantities_sounding_like(line.target)
        by_constant = [force for force in FORCES if self._constant_of(force) in line.reads]

        is_one_force = bool(by_name) and by_name[0] in FORCES and len(by_constant) <= 1
        total = self.total()
        if total and ast.unparse(total.node) == line.target and not is_one_force:
            return Quantity.FORCE

        if (
            len(by_constant) == 1
            and not is_sum(line.value)
            and Quantity.ACCELERATION not in by_name
        ):
            # `force = mass * gravity` begins the sum, if nothing else is the sum.
            begins_sum = by_name == [Quantity.FORCE] and by_constant == [Quantity.WEIGHT]
            if begins_sum and Quantity.FORCE not in self.names:
                return Quantity.FORCE
            return by_constant[0]

        if self.position in line.reads and not by_constant and Quantity.SPRING not in by_name:
            is_difference = line.value in subtractions_in(line.value)
            if is_difference or line in self.working:
                return Quantity.STRETCH
        return by_name[0] if by_name else None

    def _constant_of(self, force: Quantity) -> str | None:
        return self.draft.constant_named(CONSTANT_OF[force])

    def _dividend_of(self, node: ast.AST) -> ast.expr | None:
        """The `force` of a node that is `force / mass`."""
        match node:
            case ast.BinOp(dividend, ast.Div() | ast.FloorDiv(), ast.Name(divisor)):
                if divisor == self.draft.constant_named("mass"):
                    return dividend
        return None

    def total(self) -> Formula | None:
        """The sum of the forces, which is whatever is divided by the mass."""
        for line in reversed(self.lines):
            for node in ast.walk(line.node):
                if dividend := self._dividend_of(node):
                    return Formula(line, self._without_time_step(dividend, line))
        return None

    def _without_time_step(self, dividend: ast.expr, line: CodeLine) -> ast.expr:
        """The force in `force * timeStep / mass`, or in `force * (timeStep / mass)`."""
        time_step = self.draft.constant_named("timeStep")
        if time_step not in places_in(dividend):
            return dividend
        if ast.unparse(dividend) != time_step:
            others = other_factors(time_step, dividend)
        elif isinstance(line.value, ast.Call):  # PVector.mult(force, timeStep / mass)
            others = line.value.args[:1]
        else:
            others = other_factors(time_step, line.value)
        return others[0] if len(others) == 1 else dividend

    def has(self, force: Quantity) -> bool:
        """Whether the force's constant plays any part in the change of velocity."""
        return self._constant_of(force) in read_by(self.lines)

    def is_all_in_view(self) -> bool:
        """Whether no force is worked out in some other function, where an edit would miss it."""
        constants = {self._constant_of(force) for force in FORCES}
        in_view = {*self.lines, *self.position_update.block}
        for line in frame_lines(self.draft):
            is_formula = line.target or line.is_a(ast.Return)
            if is_formula and constants.intersection(line.reads) and line not in in_view:
                return False
        return True

    @property
    def names_each_force(self) -> bool:
        """Whether the learner gives each force a line, and does not write them out in one sum."""
        return not self.velocity_update or any(force in self.names for force in FORCES)

    def choose_names(self, *quantities: Quantity) -> None:
        """Name any of these that have no name, so that they get lines of their own."""
        style = self.draft.style
        marks_y = any(map(is_for_y, [self.velocity, *self.names.values()]))
        for quantity in quantities:
            if quantity in self.names:
                continue
            name = str(quantity)
            if marks_y and quantity != Quantity.WEIGHT and not self.particle.is_vector:
                name += "Y"
            if self.draft.start_of(style.cased(name)):
                self.names[quantity] = style.new_name(name, f"{quantity}Force")
            else:
                self.names[quantity] = style.cased(name)

    def lines_for(self, quantities: list[Quantity]) -> list[CodeLine]:
        """The lines that work out these quantities now, beside the updates or at the top."""
        names = [self.names.get(quantity) for quantity in quantities]
        nearby = [*self.working, *self.position_update.block, *self.draft.top.body]
        return self.draft.in_order(line for line in nearby if line.target in names)

    def own_forces(self) -> list[str]:
        """The terms of the sum that are the learner's own idea, such as a wind."""
        known = {self.position, self.velocity, self.anchor, *self.names.values()}
        known |= {self.draft.constant_named(name) for name in ["mass", *CONSTANT_OF.values()]}
        own = []
        for line in self.working:
            if line.target != self.names.get(Quantity.FORCE):
                continue
            subtracts = isinstance(line.node, ast.AugAssign) and isinstance(line.node.op, ast.Sub)
            for term in line.terms:
                places = places_in_code(term)
                # A plain number along y may be the weight, typed in.
                is_push = self.particle.axis == X and number_of(expression(term))
                if is_push or (places and known.isdisjoint(places)):
                    own.append(negated(term) if subtracts else term)
        return own


def _quantities_sounding_like(name: str) -> list[Quantity]:
    return [quantity for quantity in Quantity if re.search(SOUNDS_LIKE[quantity], name, re.I)]


def _lines_behind(draft: Draft, update: CodeLine, position: str) -> list[CodeLine]:
    """The lines that work out what the velocity's update uses, from top to bottom."""
    in_frame = set(frame_lines(draft))
    setters = [line for line in draft.lines if line.target and not is_constant(line.target)]
    spellings = {line: draft.spellings(line.target) for line in setters}

    def feeds(line: CodeLine, user: CodeLine) -> bool:
        target = spellings[line].at(user)
        if target not in user.reads or target in (update.target, position):
            return False
        if line in in_frame:  # a plain name is seen only in its own function
            return line.function is user.function or not target.isidentifier()
        return not line.function and _is_stray_formula(draft, line, position)

    found = [update]
    for user in found:  # the list grows as it is read
        found += [line for line in setters if line not in found and feeds(line, user)]
    return draft.in_order(found[1:])


def _is_stray_formula(draft: Draft, line: CodeLine, position: str) -> bool:
    """Whether a top-level line belongs in draw(), as it comes from the position or a constant."""
    sources = [other for other in draft.top.body if other.target in line.reads]
    return position in line.reads or any(map(is_constant, read_by([line, *sources])))
