"""A learner's file as it was run, and the edits that advice can offer to make in it."""

import ast
import warnings
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from engine.advice.problem import Problem, Repair
from engine.advice.scopes import Scopes
from engine.api.vocabulary import HANDLERS

CodeNode = ast.expr | ast.stmt  # a node with a line and a column
ImportStatement = ast.Import | ast.ImportFrom
HOOKS = ("setup", "draw", "settings", *HANDLERS)  # the functions that springlab calls
LONGEST_IN_LABEL = 20  # characters of new code that fit on a button


class Advice(NamedTuple):
    """What is wrong and what to do about it. With a file and a line, it makes a Problem."""

    cause: str
    fix: str = ""
    repair: Repair | None = None


def parse(text: str) -> ast.Module:
    """Parse without Python's warnings, which would repeat at every edit."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text)


def indent_of(line: str) -> str:
    return line.removesuffix(line.lstrip())


class LearnerFile:
    """The text of a sketch, or of a module beside it. Its lines are numbered from 1."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = text
        self.lines = text.split("\n")

    @cached_property
    def tree(self) -> ast.Module:
        return parse(self.text)

    @cached_property
    def scopes(self) -> Scopes:
        return Scopes(self.tree)

    def line(self, number: int) -> str:
        """The text of a line, or "" if there is no such line."""
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def problem(self, line: int, advice: Advice) -> Problem:
        """The advice as a problem at a line. Line 0 stands for the whole file."""
        return Problem(
            advice.cause, advice.fix, self.path, line, self.line(line).strip(), advice.repair
        )

    def source(self, node: CodeNode) -> str:
        """A node as the learner wrote it, or as Python would if it takes several lines."""
        return self.exact_source(node) or ast.unparse(node)

    def exact_source(self, node: CodeNode) -> str:
        """A node's own text, or "" if it is not all on one line."""
        if node.end_lineno != node.lineno:
            return ""
        line = self._line_bytes[node.lineno - 1]
        text = line[node.col_offset : node.end_col_offset].decode(errors="replace")
        # Before Python 3.12, the columns of what is inside an f-string can be wrong.
        if isinstance(node, ast.Name) and text != node.id:
            return ""
        return text

    def before(self, node: CodeNode) -> str:
        """The text before a node on its first line."""
        return self._line_bytes[node.lineno - 1][: node.col_offset].decode()

    def replace_line(self, line: int, label: str, *new_lines: str) -> Repair:
        """A repair that puts any number of lines, or none, in the place of one."""
        return Repair(label, line, (self.line(line),), new_lines)

    def is_mended_by(self, repair: Repair) -> bool:
        """Whether the whole file is Python after a repair."""
        try:
            parse(repair.applied_to(self.text) or self.text)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return False
        return True

    def suggest(self, cause: str, node: CodeNode, new: str, fix: str = "") -> Advice:
        """Advice to put `new` in the place of a node, with a repair if the node is on one line."""
        fix = fix or f"Write: {new}"
        if not self.exact_source(node):
            return Advice(cause, fix)
        label = f"Change to {new}" if len(new) <= LONGEST_IN_LABEL else "Change it"
        mended = self.before(node) + new + self._after(node)
        return Advice(cause, fix, self.replace_line(node.lineno, label, mended))

    def rename(self, cause: str, node: CodeNode, new: str, fix: str = "") -> Advice:
        """Like `suggest`, for every use of a name on its line: `x = x + 1` needs both changed."""
        advice = self.suggest(cause, node, new, fix)
        if not advice.repair or not isinstance(node, ast.Name):
            return advice._replace(repair=None)
        uses = [
            use
            for use in self.scopes.nodes(ast.Name)
            if use.id == node.id and use.lineno == node.lineno and self.exact_source(use)
        ]
        mended = self._line_bytes[node.lineno - 1]
        # From right to left, so that each change leaves the columns of the rest as they are.
        for use in sorted(uses, key=lambda use: -use.col_offset):
            mended = mended[: use.col_offset] + new.encode() + mended[use.end_col_offset :]
        repair = self.replace_line(node.lineno, advice.repair.label, mended.decode())
        return advice._replace(repair=repair)

    def deletion(self, statement: ast.stmt) -> Repair | None:
        """A repair that deletes a statement, if it has one top-level line to itself.

        An indented one stays, as a block must not be left empty.
        """
        if self.before(statement) or not self.exact_source(statement):
            return None
        rest = self._after(statement).strip(" ;")
        if rest and not rest.startswith("#"):
            return None
        return self.replace_line(statement.lineno, "Delete the line")

    def add_import(self, cause: str, statement: str) -> Advice:
        """Advice to add an import at the top, under any docstring and __future__ imports."""
        line = next(
            _first_line(existing)
            for existing in _body_after_docstring(self.tree)
            if getattr(existing, "module", "") != "__future__"
        )
        repair = self.replace_line(line, "Add the import", statement, self.line(line))
        return Advice(cause, f"Add at the top: {statement}", repair)

    def add_global(self, cause: str, function: ast.FunctionDef, names: list[str]) -> Advice:
        """Advice to start a function with a global line, or to add to the one that it has."""
        first = _body_after_docstring(function)[0]
        if isinstance(first, ast.Global):
            statement = f"global {', '.join(first.names + names)}"
            return self.suggest(
                cause, first, statement, f"Make line {first.lineno} say: {statement}"
            )

        statement = f"global {', '.join(names)}"
        line = _first_line(first)
        before = self.before(first)
        rest = self.line(line)[len(before) :]
        if before.rstrip().endswith(":"):  # the whole function is on one line
            indent = indent_of(before) + "    "
            new_lines = [before.rstrip(), indent + statement, indent + rest]
        elif before.strip():  # the docstring is on the same line
            new_lines = [f"{before}{statement}; {rest}"]
        else:
            new_lines = [before + statement, self.line(line)]
        return Advice(
            cause,
            f"Add this as the first line of {function.name}(): {statement}",
            self.replace_line(line, "Add the global line", *new_lines),
        )

    @cached_property
    def _line_bytes(self) -> list[bytes]:
        """The lines in UTF-8, since a node's columns count bytes."""
        return self.text.encode().split(b"\n")

    def _after(self, node: CodeNode) -> str:
        """The text after a node, which must be all on one line."""
        return self._line_bytes[node.lineno - 1][node.end_col_offset :].decode()


def _body_after_docstring(node: ast.Module | ast.FunctionDef) -> list[ast.stmt]:
    return node.body if ast.get_docstring(node) is None else node.body[1:]


def _first_line(statement: ast.stmt) -> int:
    """The line that a statement starts on, counting its decorators."""
    decorators = getattr(statement, "decorator_list", None)
    first: CodeNode = decorators[0] if decorators else statement
    return first.lineno
