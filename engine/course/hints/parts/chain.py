"""Finds the three calls that do a chain's work, and the variables that hold its masses.

One call finds a spring's pull, one moves a mass and one draws it. Their arguments show what stands
for the mass and for the top of its spring, so each can be written out again for another mass.
"""

import ast
import re
from typing import NamedTuple

from engine.course.hints.parts.drawing import CIRCLES
from engine.course.hints.parts.particle import find_anchor_vector
from engine.course.hints.text.calls import add_parameter, helper_using, move_to_caller
from engine.course.hints.text.draft import Draft, is_constant
from engine.course.hints.text.formulas import callee, places_in_code
from engine.course.hints.text.line import CodeLine, NotApplicable, read_by

# How one mass is written: what stands in place of each of the first mass's variables, such as
# {"position": "position[i]", "velocity": "velocity[i]"}.
MassPlaces = dict[str, str]


class Reference(NamedTuple):
    """The ends of a place such as `position`, `position[i]` or `balls[1].place`."""

    variable: str  # balls
    attribute: str  # .place


def reference_in(code: str) -> Reference:
    """The variable and the attribute of such a place. Both are "" for any other code."""
    parts = re.fullmatch(r"(\w+)(?:\[[^\]]*\])?(\.\w+)?", code)
    return Reference(parts[1], parts[2] or "") if parts else Reference("", "")


def second_name(name: str) -> str:
    """What a variable of the first mass is called for the second."""
    return name.replace("1", "2") if "1" in name else f"{name}2"


class ChainCalls:
    """The three calls. Functions that still use the anchor itself are first handed it."""

    def __init__(self, draft: Draft) -> None:
        anchor = find_anchor_vector(draft)
        if anchor is None:
            raise NotApplicable
        self.draft = draft
        self.anchor = anchor
        self._pull = helper_using(draft, draft.constant("stiffness"))
        self._move = helper_using(draft, draft.constant("timeStep"))
        self._show = helper_using(draft, *CIRCLES, "coil")
        if len({self._pull, self._move, self._show}) < 3:
            raise NotApplicable
        self._pass_in_the_anchor()
        self.spring = self._first_caller(self._pull).target or draft.style.new_name("spring")
        # The first mass's variables, such as position and velocity, or just ball.
        self.variables = self._variables_in(self._first_caller(self._move))
        if not (self.variables and self._show.parameters):
            raise NotApplicable
        self.second_mass = self._find_second_mass()
        # The variable that has the position, and the attribute for that if it holds an object.
        self.holder, self.attribute = self._find_position()

    def _first_caller(self, function: CodeLine) -> CodeLine:
        return self.draft.calling(function.name)[0]

    def _pass_in_the_anchor(self) -> None:
        caller = self._first_caller(self._pull)
        if caller.function is self._move:
            move_to_caller(self.draft, caller)
        users = [line for line in self._show.inner_lines() if self.anchor in line.reads]
        if users and self.anchor not in self._show.parameters:
            add_parameter(self.draft, self._show, "top", self.anchor)
            for line in users:
                line.substitute({self.anchor: "top"})

    def _variables_in(self, line: CodeLine) -> list[str]:
        """The vectors, objects and lists from the top that a line hands on, but for the anchor."""
        variables = []
        for name in filter(str.isidentifier, line.reads):
            is_mutable = isinstance(self.draft.start_value(name), ast.Call | ast.List)
            if is_mutable and name not in (self.anchor, self._move.name) and not is_constant(name):
                variables.append(name)
        return variables

    def _find_second_mass(self) -> MassPlaces:
        """The names in the last move, if that is of another mass, or else new ones."""
        last = self._variables_in(self.draft.calling(self._move.name)[-1])
        if len(last) == len(self.variables) and set(last).isdisjoint(self.variables):
            return dict(zip(self.variables, last, strict=True))
        return {name: second_name(name) for name in self.variables}

    def _find_position(self) -> Reference:
        for argument in self._first_caller(self._pull).arguments(self._pull.name):
            reference = reference_in(ast.unparse(argument))
            if reference.variable in self.variables:
                return reference
        raise NotApplicable

    # Writing the calls for any mass

    def mass_at(self, index: int | str) -> MassPlaces:
        """A mass in the lists."""
        return {name: f"{name}[{index}]" for name in self.variables}

    def position(self, mass: MassPlaces) -> str:
        return mass[self.holder] + self.attribute

    def position_at(self, index: int | str) -> str:
        return self.position(self.mass_at(index))

    def pull(self, top: str, mass: MassPlaces) -> str:
        return self._call_with_top(self._pull, top, mass)

    def show(self, top: str, mass: MassPlaces) -> str:
        return self._call_with_top(self._show, top, mass)

    def move(self, mass: MassPlaces, force: str) -> str:
        arguments = self._arguments_of(self._move)
        arguments = [force if self._is_force(text) else text for text in arguments]
        arguments = [self._for_mass(text, mass) for text in arguments]
        return self._call(self._move, mass, arguments)

    def _call_with_top(self, function: CodeLine, top: str, mass: MassPlaces) -> str:
        old = self._arguments_of(function)
        arguments = [self._for_mass(text, mass) for text in old]
        ends = [text for text in old if reference_in(text).variable in (self.anchor, self.holder)]
        # A lone end is the mass itself, unless this is a method of the mass.
        if len(ends) > 1 or (ends and function.in_class):
            upper = max(ends, key=self._looks_like_upper_end)
            arguments[old.index(upper)] = top
        return self._call(function, mass, arguments)

    def _arguments_of(self, function: CodeLine) -> list[str]:
        return list(map(ast.unparse, self._first_caller(function).arguments(function.name)))

    def _call(self, function: CodeLine, mass: MassPlaces, arguments: list[str]) -> str:
        called = ast.unparse(self._first_caller(function).call_of(function.name).func)
        return f"{self._for_mass(called, mass)}({', '.join(arguments)})"

    def _looks_like_upper_end(self, code: str) -> bool:
        return code == self.anchor or "[0]" in code or "- 1]" in code

    def _is_force(self, argument: str) -> bool:
        """Whether an argument is worked out in the frame, and is no part of a mass."""
        if reference_in(argument).variable in self.variables:
            return False
        return not all(map(self.draft.start_of, places_in_code(argument)))

    def _for_mass(self, code: str, mass: MassPlaces) -> str:
        """A part of some mass, as the same part of this one. Other code stays as it is."""
        variable, attribute = reference_in(code)
        return mass[variable] + attribute if variable in self.variables else code

    # The lines that an edit writes anew

    def frame_lines(self) -> list[CodeLine]:
        """The three calls, the lines that keep their forces, and the loops around them."""
        functions = {self._pull.name, self._move.name, self._show.name}
        in_draw = list(self.draft.draw.inner_lines())
        calls = [line for line in in_draw if line.calls(*functions)]
        handed_on = filter(str.isidentifier, read_by(calls) - functions)
        forces = {name for name in handed_on if not self.draft.start_of(name)}
        return self._with_loops(calls + [line for line in in_draw if _changes(line, forces)])

    def start_lines(self) -> list[CodeLine]:
        """The lines that make the masses, and any loop around them."""
        names = {*self.variables, *self.second_mass.values()}
        return self._with_loops(
            [line for line in self.draft.start_up_lines if _changes(line, names)]
        )

    def _with_loops(self, lines: list[CodeLine]) -> list[CodeLine]:
        return self.draft.in_order(lines + [loop for line in lines for loop in line.loops])


def _changes(line: CodeLine, names: set[str]) -> bool:
    """Whether a line assigns one of these names or a part of it, or appends to it."""
    appends = line.call is not None and callee(line.call) == "append"
    return (bool(line.target) or appends) and line.first_word in names
