"""One line of a sketch: what it reads, assigns and calls, and where it stands among the others."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from engine.course.hints.text.formulas import (
    CACHE_SIZE,
    PLACES,
    calls_in,
    parse,
    places_in,
    signed_terms,
    terms_of,
    text_of,
)
from engine.course.hints.text.rewriting import replaced, substituted

START_UP = ("setup", "__init__")


class NotApplicable(Exception):
    """The sketch lacks something that this edit builds on, so another edit must be tried."""


class Assignment(NamedTuple):
    """What a line does to a place."""

    target: str
    value: ast.expr
    adds: bool  # as in `a += b`, `a = a + b` and `a.add(b)`


@dataclass(eq=False)
class CodeLine:
    """A statement, or the heading of a block."""

    code: str
    indent: str = ""
    comment: str = ""  # all that follows the code on its last row
    above: list[str] = field(default_factory=list)  # the blank rows and comments before it
    body: list[CodeLine] = field(default_factory=list, repr=False)
    parent: CodeLine | None = field(default=None, repr=False)

    # What it says

    @property
    def node(self) -> ast.stmt:
        return parse(self.code)

    def is_a(self, *kinds: type[ast.stmt]) -> bool:
        return isinstance(self.node, kinds)

    def text_of(self, node: ast.AST) -> str:
        """One of its nodes, just as it was typed."""
        return text_of(node, self.code)

    @property
    def places(self) -> tuple[str, ...]:
        return places_in(self.node)

    @property
    def stores(self) -> tuple[str, ...]:
        """Every place that it gives a value."""
        return _places_used_to(ast.Store, self.node)

    @property
    def reads(self) -> tuple[str, ...]:
        """Every place whose value it needs."""
        return self.places if self.is_a(ast.AugAssign) else _places_used_to(ast.Load, self.node)

    @property
    def first_word(self) -> str:
        """The word that it begins with, such as `force` in `force[i].add(drag)`."""
        return first_word_of(self.code)

    @property
    def target(self) -> str:
        """The place that it assigns, or "" if there is not just one."""
        assignment = _assignment_in(self.node)
        return assignment.target if assignment else ""

    @property
    def value(self) -> ast.expr:
        """What it assigns, or adds, to its target."""
        assignment = _assignment_in(self.node)
        if not assignment:
            raise NotApplicable
        return assignment.value

    @property
    def value_text(self) -> str:
        return self.text_of(self.value)

    @property
    def terms(self) -> list[str]:
        """The parts of the sum that is its value, each with any minus sign."""
        return signed_terms(self.value, self.code)

    @property
    def adds(self) -> bool:
        """Whether it changes a place by some amount, and does not set it afresh."""
        assignment = _assignment_in(self.node)
        return assignment is not None and assignment.adds

    @property
    def call(self) -> ast.Call | None:
        """The call that is all that it does, or that gives its target a value."""
        match self.node:
            case ast.Expr(ast.Call() as call) | ast.Assign(_, ast.Call() as call):
                return call
        return None

    def calls(self, *names: str) -> bool:
        """Whether it calls any of these functions or methods, anywhere in its code."""
        return bool(calls_in(self.node, *names))

    def arguments(self, *names: str) -> list[ast.expr]:
        """The arguments of its first call of any of these."""
        return self.call_of(*names).args

    def call_of(self, *names: str) -> ast.Call:
        """Its first call of any of these."""
        if not self.calls(*names):
            raise NotApplicable
        return calls_in(self.node, *names)[0]

    @property
    def name(self) -> str:
        """The function or class that it defines, or ""."""
        node = self.node
        return node.name if isinstance(node, ast.FunctionDef | ast.ClassDef) else ""

    @property
    def parameters(self) -> list[str]:
        if isinstance(self.node, ast.FunctionDef):
            return [argument.arg for argument in self.node.args.args]
        return []

    @property
    def passed_parameters(self) -> list[str]:
        """The parameters that a call has arguments for, which leaves out a method's `self`."""
        return self.parameters[1:] if self.in_class else self.parameters

    @property
    def declared_names(self) -> list[str]:
        """The names of a `global` line. Any other line has none."""
        return self.node.names if isinstance(self.node, ast.Global) else []

    @property
    def is_heading(self) -> bool:
        return self.code.endswith(":")

    @property
    def is_branch(self) -> bool:
        return self.first_word in ("if", "elif", "else")

    @property
    def is_docstring(self) -> bool:
        return isinstance(self.node, ast.Expr) and isinstance(self.node.value, ast.Constant)

    @property
    def gap(self) -> list[str]:
        """The blank rows above it."""
        return [row for row in self.above if not row.strip()]

    @property
    def comments_above(self) -> list[str]:
        return [row for row in self.above if row.strip()]

    # Where it stands

    def outer_lines(self) -> Iterator[CodeLine]:
        """The headings that it is under, nearest first."""
        outer = self.parent
        while outer:
            yield outer
            outer = outer.parent

    def inner_lines(self) -> Iterator[CodeLine]:
        """All the lines under it, from top to bottom."""
        for line in self.body:
            yield line
            yield from line.inner_lines()

    def with_inner_lines(self) -> list[CodeLine]:
        return [self, *self.inner_lines()]

    def outermost_in(self, heading: CodeLine) -> CodeLine:
        """Itself or the heading over it, whichever is directly in this heading's block."""
        for line in (self, *self.outer_lines()):
            if line.parent is heading:
                return line
        raise NotApplicable

    @property
    def block(self) -> list[CodeLine]:
        """The lines of its block, itself among them."""
        if self.parent is None:
            raise NotApplicable
        return self.parent.body

    @property
    def function(self) -> CodeLine | None:
        """The `def` that it is under."""
        return next((outer for outer in self.outer_lines() if outer.is_a(ast.FunctionDef)), None)

    @property
    def loops(self) -> list[CodeLine]:
        """The `for` loops that it is in, nearest first."""
        return [outer for outer in self.outer_lines() if outer.is_a(ast.For)]

    @property
    def in_class(self) -> bool:
        return any(outer.is_a(ast.ClassDef) for outer in self.outer_lines())

    @property
    def is_conditional(self) -> bool:
        return any(outer.is_branch for outer in self.outer_lines())

    @property
    def runs_at_start(self) -> bool:
        function = self.function
        return function is None or function.name in START_UP

    # Changing it

    def replace(self, node: ast.expr, new: str) -> None:
        self.code = replaced(self.code, {node: new})

    def substitute(self, places: Mapping[str, str]) -> None:
        if any(place in places for place in [*self.places, *self.parameters]):
            self.code = substituted(self.code, places)


def first_word_of(code: str) -> str:
    return re.split(r"\W", code, maxsplit=1)[0]


def read_by(lines: list[CodeLine]) -> set[str]:
    """Every place whose value one of these lines needs."""
    return {place for line in lines for place in line.reads}


@lru_cache(CACHE_SIZE)
def _places_used_to(use: type[ast.expr_context], statement: ast.stmt) -> tuple[str, ...]:
    """The places that a statement loads, or those that it stores, from left to right."""
    nodes = [node for node in ast.walk(statement) if isinstance(node, PLACES)]
    used = {ast.unparse(node) for node in nodes if isinstance(node.ctx, use)}
    return tuple(place for place in places_in(statement) if place in used)


@lru_cache(CACHE_SIZE)
def _assignment_in(statement: ast.stmt) -> Assignment | None:
    match statement:
        case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
            if not isinstance(target, PLACES):
                return None
            place = ast.unparse(target)
            terms = [ast.unparse(term.node) for term in terms_of(value)]
            return Assignment(place, value, adds=place in terms)
        case ast.AugAssign(target, _, value):
            return Assignment(ast.unparse(target), value, adds=True)
        case ast.Expr(ast.Call(ast.Attribute(target, "add" | "sub"), [value])):
            return Assignment(ast.unparse(target), value, adds=True)
    return None
