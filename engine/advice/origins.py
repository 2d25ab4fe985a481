"""Finds the line that gives a name its value, where the text alone makes that sure."""

import ast

from engine.advice.error_site import ErrorSite
from engine.advice.scopes import FunctionNode, Scopes, names_in, parameters_of


def statement_of(node: ast.AST, scopes: Scopes) -> ast.stmt:
    """The innermost statement that a node is part of."""
    while not isinstance(node, ast.stmt):
        node = scopes.parent[node]
    return node


def statements_after(statement: ast.stmt, scopes: Scopes) -> list[ast.stmt]:
    """Those that follow a statement in its own block."""
    block = _block_of(statement, scopes)
    return block[block.index(statement) + 1 :]


def first_assignment(name: str, statements: list[ast.stmt]) -> ast.Assign | None:
    """The first of these statements to give a name a value without needing one from it."""
    for statement in statements:
        is_fresh = name in names_in(statement, ast.Store) - names_in(statement, ast.Load)
        if isinstance(statement, ast.Assign) and is_fresh:
            return statement
    return None


def line_of_value(name: str, site: ErrorSite) -> int | None:
    """The line that made a variable what it is where the error happened, or None if unsure."""
    scopes = site.scopes
    owner = scopes.owner(name, site.node)
    if isinstance(owner, ast.expr):
        return None  # a lambda or a comprehension gives it many values
    if isinstance(owner, FunctionNode) and any(part.arg == name for part in parameters_of(owner)):
        return None  # it depends on the call
    assignments = [
        statement_of(node, scopes)
        for node in scopes.nodes(ast.Name)
        if node.id == name
        and isinstance(node.ctx, ast.Store)
        and scopes.owner(name, node) is owner
        and not isinstance(scopes.parent[node], ast.AugAssign)
    ]
    if len(assignments) == 1:
        return assignments[0].lineno
    failed = statement_of(site.node, scopes)
    block = _block_of(failed, scopes)
    for statement in reversed(block[: block.index(failed)]):
        if owner is not scopes.top.node and name in names_in(statement, ast.Store):
            return statement.lineno if isinstance(statement, ast.Assign) else None
    return None


def _block_of(statement: ast.stmt, scopes: Scopes) -> list[ast.stmt]:
    fields = (value for _, value in ast.iter_fields(scopes.parent[statement]))
    return next(value for value in fields if isinstance(value, list) and statement in value)
