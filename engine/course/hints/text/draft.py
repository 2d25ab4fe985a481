"""The learner's sketch while a hint is being written into it: its constants and its variables."""

import ast
import builtins
from functools import cache
from typing import NamedTuple

from engine.api.vocabulary import NAMES
from engine.course.checks.constants import CONSTANTS, is_name_for
from engine.course.hints.text.arithmetic import number_of, value_of
from engine.course.hints.text.axes import COMPONENTS
from engine.course.hints.text.formulas import callee, expression
from engine.course.hints.text.line import CodeLine
from engine.course.hints.text.program import Program
from engine.course.hints.text.rewriting import substituted
from engine.course.hints.text.style import Style
from engine.course.names import numbers_in
from engine.course.stages import stage

BUILT_IN = {*NAMES, *vars(builtins)}
CANVAS = 400  # pixels each way, unless size() says otherwise


class Spellings(NamedTuple):
    """The same code as it is written inside the learner's class, and outside it."""

    inside: str  # self.y
    outside: str  # ball.y

    def at(self, line: CodeLine) -> str:
        return self.inside if line.in_class else self.outside


class Draft(Program):
    """A program with the learner's style, and the small edits that every step needs.

    A variable's *start* is the line that gives it its starting value.
    """

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.style = Style(self)
        self._classes = [line.name for line in self.top.body if line.is_a(ast.ClassDef)]

    # Writing code, which is given in the style of the lessons and comes out in the learner's

    def new_line(self, code: str) -> CodeLine:
        return CodeLine(self.style.spaced(code))

    def write_before(self, later: CodeLine, code: str) -> CodeLine:
        return self.insert_before(later, self.new_line(code))

    def write_after(self, earlier: CodeLine, code: str) -> CodeLine:
        return self.insert_after(earlier, self.new_line(code))

    def write_over(self, line: CodeLine, node: ast.expr, code: str) -> None:
        """Write code in place of one of a line's nodes."""
        line.replace(node, self.style.spaced(code))

    def add_function(self, heading: str, above: CodeLine) -> CodeLine:
        """Start a function above the one that has this line, with the same gap before it."""
        neighbour = above.outermost_in(self.top)
        function = self.write_before(neighbour, heading)
        function.above = neighbour.gap or [""]
        return function

    def add_import(self, code: str) -> None:
        """Put a line above all the code, though under the docstring."""
        has_docstring = self.top.body[0].is_docstring
        index = 1 if has_docstring else 0
        following = self.top.body[index]
        line = self.insert(self.top, index, CodeLine(code, above=following.above))
        following.above = [] if following.is_a(ast.Import, ast.ImportFrom) else [""]
        if not has_docstring and line.above and line.above[-1].strip():
            line.above.append("")  # the comment is about the file, and not about the import

    def add_to_top(self, line: CodeLine) -> None:
        """Put a line after the variables that come before the first function."""
        first_function = next((outer for outer in self.top.body if outer.name), None)
        index = self.top.body.index(first_function) if first_function else len(self.top.body)
        self.insert(self.top, index, line)
        if index > 0:
            earlier = self.top.body[index - 1].target
            is_first_variable = is_constant(earlier) and not is_constant(line.target)
            if (not earlier or is_first_variable) and not line.gap:
                line.above.insert(0, "")
        if first_function and not first_function.above:
            first_function.above = ["", ""]

    # The checks' constants

    def constant_named(self, constant: str) -> str | None:
        """The learner's name for one of the checks' constants, such as `dt` for timeStep."""
        names = (line.target for line in self.top.body)
        return next((name for name in names if constant in _constants_spelt(name)), None)

    def constant(self, constant: str, value: float | str | None = None) -> str:
        """As `constant_named`, but a missing one is added. The starter file has default values."""
        if name := self.constant_named(constant):
            return name
        if value is None:
            value = (numbers_in(stage("start")) or {})[constant]
        name = self.style.cased(constant)
        if self.constant_lines:
            self.write_after(self.constant_lines[-1], f"{name} = {value}")
        else:
            self.add_to_top(self.new_line(f"{name} = {value}"))
        return name

    @property
    def constant_lines(self) -> list[CodeLine]:
        return [line for line in self.top.body if is_constant(line.target)]

    # Variables

    def spellings(self, code: str) -> Spellings:
        instance = self._instance()
        if instance is None:
            return Spellings(code, code)
        inside = substituted(code, {instance: "self"})
        outside = substituted(code, {"self": instance})
        return Spellings(inside, outside)

    def _instance(self) -> str | None:
        """The first variable that holds an object of one of the learner's classes."""
        if not self._classes:
            return None
        makers = (line for line in self.lines if line.target and line.calls(*self._classes))
        return next((line.target for line in makers), None)

    def spell(self, code: str, line: CodeLine) -> str:
        """Code as it must be written at a line: `self.y` inside the class, and `ball.y` outside."""
        return self.spellings(code).at(line)

    def numbers(self) -> dict[str, float]:
        """What the places are at the start, as far as plain arithmetic tells."""
        known: dict[str, float] = {"width": CANVAS, "height": CANVAS}
        for line in self.calling("size"):
            sides = [number_of(side) or CANVAS for side in line.arguments("size")]
            known.update(zip(("width", "height"), sides, strict=False))
        for line in self.lines:
            if line.target and line.runs_at_start:
                known[line.target] = value_of(line.value, known)
        return known

    def number(self, code: str) -> float:
        """What a formula comes to at the start."""
        return value_of(expression(code), self.numbers())

    def vector_of(self, place: str) -> str | None:
        """The vector that a place is the x or y of, if it is one."""
        if not place.endswith(COMPONENTS):
            return None
        owner = place.rpartition(".")[0]
        start = self.start_value(owner)
        return owner if isinstance(start, ast.Call) and callee(start) == "PVector" else None

    def start_of(self, place: str) -> CodeLine | None:
        """The last line of the start-up that sets a place, or the vector that it is part of."""
        spellings = self.spellings(place)
        for line in reversed(self.lines):
            may_set_it = spellings.inside in line.stores or spellings.outside in line.stores
            if may_set_it and line.runs_at_start and spellings.at(line) in line.stores:
                return line
        vector = self.vector_of(place)
        return self.start_of(vector) if vector else None

    def start_value(self, place: str) -> ast.expr | None:
        """A place's starting value, as a node of the line that `start_of` gives."""
        if vector := self.vector_of(place):
            match self.start_value(vector):
                case ast.Call(_, [x, y]):
                    return x if place.endswith("x") else y
            return None
        line = self.start_of(place)
        if line is None:
            return None
        match line.node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                by_place = dict(zip(map(ast.unparse, targets), values, strict=False))
                return by_place.get(self.spell(place, line))
            case ast.Assign(_, value) | ast.AnnAssign(_, _, value):
                return value
        return None

    def start_text(self, place: str) -> str | None:
        """A place's starting value, as it was typed."""
        line = self.start_of(place)
        value = self.start_value(place)
        return line.text_of(value) if line and value else None

    def add_variable(self, place: str, value: str, beside: str = "") -> None:
        """Give a place a start if it has none, under that of the place beside it."""
        if self.start_of(place):
            return
        neighbour = self.start_of(beside)
        if neighbour and (not neighbour.in_class or "." in place):
            self.write_after(neighbour, f"{self.spell(place, neighbour)} = {value}")
        else:
            self.add_to_top(self.new_line(f"{place} = {value}"))

    def set_start(self, place: str, value: str) -> None:
        """Give a place another starting value."""
        line = self.start_of(place)
        if line is None:
            self.add_variable(place, value)
            return
        old = self.start_value(place)
        shares_value = isinstance(line.node, ast.Assign) and len(line.node.targets) > 1  # x = y = 0
        if old and not shares_value:
            self.write_over(line, old, value)
        else:
            self.remove_start(place)
            self.write_after(line, f"{self.spell(place, line)} = {value}")

    def remove_start(self, place: str) -> None:
        """Take a place out of its start, which may start others too."""
        line = self.start_of(place)
        if line is None or not line.is_a(ast.Assign) or self.vector_of(place):
            return
        others = [other for other in line.stores if other != self.spell(place, line)]
        values = [text for text in map(self.start_text, others) if text]
        if not others:
            self.remove(line)
        elif len(values) == len(others):
            line.code = self.style.spaced(f"{', '.join(others)} = {', '.join(values)}")

    def start_before(self, place: str, other: str) -> None:
        """See that one place is given its start before another, if both are in one block."""
        line = self.start_of(place)
        later = self.start_of(other)
        if line and later and line.parent is later.parent and self.is_before(later, line):
            self.insert_before(later, line)


def is_constant(name: str) -> bool:
    """Whether it is a name for one of the constants that the checks set."""
    return bool(_constants_spelt(name))


@cache
def _constants_spelt(name: str) -> tuple[str, ...]:
    return tuple(constant for constant in CONSTANTS if is_name_for(constant, name))
