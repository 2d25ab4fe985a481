"""Finds the line that uses the stiffness, and the loop over the links that leads to it.

That is all that the edits for one hair need, so they suit functions, classes and plain loops alike.
"""

import ast
from typing import NamedTuple

from engine.course.hints.text.calls import frame_lines, route_to
from engine.course.hints.text.draft import Draft, is_constant
from engine.course.hints.text.formulas import (
    PLACES,
    other_factors,
    places_in,
    product_with,
    subtractions_in,
)
from engine.course.hints.text.line import CodeLine, NotApplicable


class SpringLine(NamedTuple):
    """A line that multiplies a stretch by the stiffness, for a vector or for one axis."""

    line: CodeLine
    product: ast.expr  # -stiffness * stretch
    stretch: ast.expr
    working: list[CodeLine]  # the lines that work out the stretch
    span_line: CodeLine
    span: ast.BinOp  # end - top

    @property
    def span_formula(self) -> str:
        return self.span_line.text_of(self.span)

    @property
    def span_text(self) -> str:
        """The span's name, or its formula if it has none."""
        if self.span_line is not self.line and self.span is self.span_line.value:
            return self.span_line.target
        return self.span_formula

    @property
    def ends(self) -> list[str]:
        """The top and the end, if the span is written as in the lessons."""
        return [self.span_line.text_of(end) for end in (self.span.right, self.span.left)]


class LinkLoop(NamedTuple):
    """Where the code for one link begins."""

    line: CodeLine  # in the loop over the links
    counter: str


def find_springs(draft: Draft) -> list[SpringLine]:
    """One for a vector. There are two if x and y are apart, or each end is worked out apart."""
    stiffness = draft.constant("stiffness")
    found = [_spring_in(line, stiffness) for line in frame_lines(draft) if stiffness in line.reads]
    springs = [spring for spring in found if spring]
    if len(springs) not in (1, 2):
        raise NotApplicable
    return springs


def _spring_in(line: CodeLine, stiffness: str) -> SpringLine | None:
    """Work back from a line that uses the stiffness, until one end is taken from the other."""
    product = product_with(stiffness, line.node)
    others = other_factors(stiffness, product)
    if not others:
        return None
    stretch = others[0]
    if span := _span_in(product):
        return SpringLine(line, product, stretch, [], line, span)
    working: list[CodeLine] = []
    needed = set(places_in(stretch))
    for earlier in reversed(line.block[: line.block.index(line)]):
        if earlier.target in needed:
            working.insert(0, earlier)
            needed.update(earlier.reads)
            if span := _span_in(earlier.value):
                return SpringLine(line, product, stretch, working, earlier, span)
    return None


def _span_in(formula: ast.expr) -> ast.BinOp | None:
    """The subtraction of one variable from another, if a formula has it."""
    for difference in subtractions_in(formula):
        if _is_variable(difference.left) and _is_variable(difference.right):
            return difference
    return None


def _is_variable(node: ast.expr) -> bool:
    return isinstance(node, PLACES) and not is_constant(ast.unparse(node))


def is_by_axis(draft: Draft, springs: list[SpringLine]) -> bool:
    """Whether they are one spring's x and y, and not the vectors above a mass and below it."""
    gravity = draft.constant("gravity")
    weights = [line for line in frame_lines(draft) if gravity in line.reads]
    return len(springs) == 2 and not any("PVector" in line.reads for line in weights)


def is_in_a_loop(draft: Draft, line: CodeLine) -> bool:
    """Whether a line is in a loop, or in a function that a loop calls."""
    return any(caller.loops for caller in route_to(draft, line))


def link_loop(draft: Draft, line: CodeLine) -> LinkLoop:
    """The nearest loop on the way to a line. If that counts no turns, it is given a counter."""
    for caller in route_to(draft, line):
        if caller.loops:
            loop = caller.loops[0]
            _add_counter(draft, loop)
            return LinkLoop(caller, counter=loop.places[0])
    raise NotApplicable


def _add_counter(draft: Draft, loop: CodeLine) -> None:
    node = loop.node
    assert isinstance(node, ast.For)
    if ast.unparse(node.iter).startswith(("range(", "enumerate(")):
        return
    target = loop.text_of(node.target)
    if "," in target and not target.startswith("("):
        target = f"({target})"
    counter = draft.style.new_name("i", "n", "number")
    items = loop.text_of(node.iter)
    loop.code = draft.style.spaced(f"for {counter}, {target} in enumerate({items}):")
