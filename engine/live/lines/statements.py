"""What the lines of a file assign and mention, so that only those values need be looked at."""

import ast
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

NAMED_VALUES = ast.Name, ast.Attribute, ast.Subscript


class StatementSummary(NamedTuple):
    """A statement, or the heading of one that has a block. It may take several lines."""

    line: int  # its first
    targets: tuple[ast.expr, ...]  # what it assigns
    receivers: tuple[ast.expr, ...]  # what it calls methods of, as in `position.add(velocity)`
    names: tuple[str, ...]  # all that it mentions, with attributes such as `self.x`
    items: tuple[ast.expr, ...]  # what it picks out of lists, such as `position[i]`
    is_test: bool  # an if, elif or while
    is_loop: bool
    block: range  # the lines under it


class FunctionSummary(NamedTuple):
    name: str
    line: int  # of its def
    parameters: tuple[str, ...]
    names: tuple[str, ...]  # all that it mentions


class FileLines(NamedTuple):
    statements: dict[int, StatementSummary]  # by each of their lines
    functions: dict[int, FunctionSummary]  # by their first line, which may be a decorator's


@lru_cache(16)
def lines_of(text: str) -> FileLines:
    statements: dict[int, StatementSummary] = {}
    functions = {}
    for node in ast.walk(ast.parse(text)):  # the outer first, so that the inner replace them
        if not isinstance(node, ast.stmt | ast.ExceptHandler | ast.match_case):
            continue
        heading = node.pattern if isinstance(node, ast.match_case) else node
        statement = _statement(node, heading.lineno)
        first = min(part.lineno for part in [heading, *getattr(node, "decorator_list", [])])
        for line in range(first, (heading.end_lineno or first) + 1):
            statements[line] = _joined(statements.get(line), statement)
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            functions[first] = _function(node)
    return FileLines(statements, functions)


def _statement(node: ast.AST, line: int) -> StatementSummary:
    targets: list[ast.expr] = []
    receivers = []
    for part in _own_parts(node):
        if isinstance(part, NAMED_VALUES) and isinstance(part.ctx, ast.Store):
            targets.append(part)
        elif isinstance(part, ast.Call) and isinstance(part.func, ast.Attribute):
            receivers.append(part.func.value)
    items = [part for part in _own_parts(node) if isinstance(part, ast.Subscript)]
    inner_items = [item.value for item in items]  # `rows[i]`, in `rows[i][0]`
    body = getattr(node, "body", [])
    return StatementSummary(
        line,
        tuple(targets),
        tuple(receivers),
        _dotted_names(_own_parts(node)),
        tuple(item for item in items if item not in inner_items),
        is_test=isinstance(node, ast.If | ast.While),
        is_loop=isinstance(node, ast.For | ast.While),
        block=range(body[0].lineno, body[-1].end_lineno + 1) if body else range(0),
    )


def _joined(earlier: StatementSummary | None, statement: StatementSummary) -> StatementSummary:
    """Statements that share a line, as in `if y > 400: y = 0`, are one step."""
    if earlier is None or earlier.line != statement.line:
        return statement
    return earlier._replace(
        targets=earlier.targets + statement.targets,
        receivers=earlier.receivers + statement.receivers,
        names=earlier.names + statement.names,
        items=earlier.items + statement.items,
        is_test=False,
    )


def _own_parts(node: ast.AST) -> Iterator[ast.AST]:
    """All in a statement, in order, but for its blocks and a comprehension's own variables."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt | ast.ExceptHandler | ast.match_case | ast.comprehension):
            yield child
            yield from _own_parts(child)


def _function(node: ast.FunctionDef | ast.AsyncFunctionDef) -> FunctionSummary:
    parameters = [part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)]
    names = dict.fromkeys([*parameters, *_dotted_names(ast.walk(node))])
    return FunctionSummary(node.name, node.lineno, tuple(parameters), tuple(names))


def _dotted_names(nodes: Iterable[ast.AST]) -> tuple[str, ...]:
    """The names among these nodes, in the order that they are written."""
    mentions = [node for node in nodes if isinstance(node, ast.Name | ast.Attribute)]
    mentions.sort(key=lambda node: (node.lineno, node.col_offset))
    return tuple(ast.unparse(node) for node in mentions if _is_dotted_name(node))


def _is_dotted_name(node: ast.expr) -> bool:
    while isinstance(node, ast.Attribute):
        node = node.value
    return isinstance(node, ast.Name)
