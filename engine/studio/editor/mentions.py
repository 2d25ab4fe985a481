"""Finds every mention of each name in a text, and which variable it is a mention of."""

import ast
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from engine.advice.learner_file import parse
from engine.advice.scopes import FunctionNode, Scopes, name_bound_by, parameters_of
from engine.studio.editor.lines import Span
from engine.studio.editor.syntax import scan

WORD = re.compile(r"\w+")


class OwnedName(NamedTuple):
    """A name, and whose variable it is. An attribute, or a member of a class, has no owner."""

    name: str
    owner: ast.AST | None


class Mention(NamedTuple):
    span: Span
    variable: OwnedName


class Mentions:
    """The names in a text, in order. Raises SyntaxError if it does not parse."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._lines = text.split("\n")
        self._line_starts = list(accumulate((len(line) + 1 for line in self._lines), initial=0))
        self.scopes = Scopes(parse(text))
        self.all: list[Mention] = []
        self.made: set[OwnedName] = set()  # that the text gives a value
        self.imported: set[OwnedName] = set()  # under the name that a module gave it
        self._functions: dict[OwnedName, FunctionNode] = {}  # by what each is called by
        for node in self.scopes.scope_of:
            self._add_names_of(node)
        for call in self.scopes.nodes(ast.Call):
            self.all += self._keywords_of(call)
        self.all.sort(key=lambda mention: mention.span)

    def variable(self, name: str, node: ast.AST) -> OwnedName:
        owner = self.scopes.owner(name, node)
        return OwnedName(name, None if isinstance(owner, ast.ClassDef) else owner)

    def row_of(self, index: int) -> int:
        return bisect_right(self._line_starts, index) - 1

    def _add_names_of(self, node: ast.AST) -> None:
        match node:
            case ast.Name(name, context):
                is_made = not isinstance(context, ast.Load)
                self._add(self._span(node), self.variable(name, node), is_made=is_made)
            case ast.Attribute(_, name, context):
                is_made = isinstance(context, ast.Store)
                self._add(self._places(name, node)[-1], OwnedName(name, None), is_made=is_made)
            case ast.arg(name):
                self._add(self._first_word(node), self.variable(name, node), is_made=True)
            case ast.Global(names) | ast.Nonlocal(names):
                for name in names:
                    self._add(self._places(name, node)[0], self.variable(name, node), is_made=False)
            case _:
                bound = name_bound_by(node)
                if bound and bound != "*":
                    self._add_binding(self.variable(bound, node), node)

    def _add_binding(self, variable: OwnedName, node: ast.AST) -> None:
        """Add the name of a def, a class, an import, an `except` or a `case`."""
        places = self._places(variable.name, node)
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self._functions.setdefault(self._called_by(node), node)
            case ast.alias(asname=None):
                self.imported.add(variable)
            case ast.ExceptHandler(ast.expr() as caught):
                places = [place for place in places if place.start >= self._span(caught).end]
            case ast.alias() | ast.pattern():  # it comes last, as in `[x, y] as point`
                places.reverse()
        self._add(places[0], variable, is_made=True)

    def _add(self, span: Span, variable: OwnedName, *, is_made: bool) -> None:
        self.all.append(Mention(span, variable))
        if is_made:
            self.made.add(variable)

    def _called_by(self, function: FunctionNode) -> OwnedName:
        """A function's own name or, for an __init__, that of its class."""
        home = self.scopes.scope_of[function].node
        if function.name == "__init__" and isinstance(home, ast.ClassDef):
            return self.variable(home.name, home)
        return self.variable(function.name, function)

    def _keywords_of(self, call: ast.Call) -> Iterator[Mention]:
        """In `pull(top=anchor)`, `top` is a mention of that function's parameter."""
        match call.func:
            case ast.Name(name):
                function = self._functions.get(self.variable(name, call))
            case ast.Attribute(attr=name):
                function = self._functions.get(OwnedName(name, None))
            case _:
                function = None
        if function and call.keywords:
            names = {parameter.arg for parameter in parameters_of(function)}
            for keyword in call.keywords:
                if keyword.arg in names:
                    yield Mention(self._first_word(keyword), OwnedName(keyword.arg, function))

    def _span(self, node: Any) -> Span:
        start = self._index(node.lineno, node.col_offset)
        return Span(start, self._index(node.end_lineno, node.end_col_offset))

    def _index(self, line: int, offset: int) -> int:
        """Python counts a column in bytes of UTF-8."""
        column = len(self._lines[line - 1].encode()[:offset].decode(errors="ignore"))
        return self._line_starts[line - 1] + column

    def _first_word(self, node: ast.arg | ast.keyword) -> Span:
        start = self._span(node).start
        return Span(start, start + len(node.arg or ""))

    def _places(self, name: str, node: ast.AST) -> list[Span]:
        """Where a name is written in a node, for a name that has no node of its own."""
        span = self._span(node)
        # The scanned text has no comments, but neither has it the code inside an f-string.
        for text in (scan(self._text).code, self._text):
            words = WORD.finditer(text, *span)
            if places := [Span(*word.span()) for word in words if word[0] == name]:
                return places
        return [span]
