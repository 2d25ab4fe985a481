"""The few additions made to a sketch's syntax tree. Lines and columns stay the learner's."""

import ast
from collections.abc import Iterator
from itertools import chain
from typing import TypeVar

from engine.live.usage import bound_by, walk

Node = TypeVar("Node", bound=ast.AST)
Definition = ast.FunctionDef | ast.ClassDef


def instrument(tree: ast.Module) -> None:
    """Route definitions through `__keep__`, and let no `except:` swallow the guard's stop."""
    functions: list[Definition] = [it for it in tree.body if isinstance(it, ast.FunctionDef)]
    for definition in chain(functions, _classes(tree.body)):
        definition.decorator_list.insert(0, _at(definition, _read("__keep__")))
    for block in list(_blocks(tree.body, into_definitions=True)):
        for statement in block:
            if isinstance(statement, ast.Try) and statement.handlers:
                pass_on = ast.ExceptHandler(_read("__stop__"), None, [ast.Raise(None, None)])
                statement.handlers.insert(0, _at(statement, pass_on))


def reveal_locals(tree: ast.Module) -> None:
    """Make draw() leave its local variables in `__seen__`, however it ends."""
    for function in tree.body:
        if isinstance(function, ast.FunctionDef) and function.name == "draw":
            report = _at(function, _see("locals", ast.Call(_read("__locals__"), [], [])))
            function.body = [ast.copy_location(ast.Try(function.body, [], [], [report]), function)]


def add_probes(tree: ast.Module) -> dict[str, int]:
    """Make each assignment in a function leave its value in `__seen__`. Returns their lines.

    A probe is named by function and order, so that it keeps its name when lines move.
    """
    lines: dict[str, int] = {}
    for owner, function in _functions(tree.body):
        count = 0
        for block in list(_blocks(function.body, into_definitions=False)):
            probed: list[ast.stmt] = []
            for statement in block:
                probed.append(statement)
                if (value := _assigned_value(statement)) is not None:
                    count += 1
                    lines[f"{owner}:{count}"] = statement.lineno
                    probed.append(_at(statement, _see(f"{owner}:{count}", value)))
            block[:] = probed
    return lines


def _assigned_value(statement: ast.stmt) -> ast.expr | None:
    match statement:
        case ast.Assign(targets=[target, *_]) | ast.AugAssign(target=target):
            pass
        case ast.AnnAssign(target=target, value=ast.expr()):
            pass
        case _:
            return None
    match target:
        case ast.Name(id=name) | ast.Subscript(value=ast.Name(id=name)):
            return _read(name)
        case ast.Attribute(value=ast.Name(id=name), attr=field):
            # Through the instance's dictionary, so that no property runs a second time.
            return ast.Call(_read("__field__"), [_read(name), ast.Constant(field)], [])
    names: list[ast.expr] = [_read(name) for name in bound_by(target)]
    return ast.Tuple(names, ast.Load()) if names else None


def field_of(owner: object, name: str) -> object:
    fields = getattr(owner, "__dict__", None)
    return getattr(owner, name, None) if fields is None else fields.get(name)


def _functions(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, ast.FunctionDef]]:
    for statement in body:
        if isinstance(statement, ast.FunctionDef):
            yield prefix + statement.name, statement
        elif isinstance(statement, ast.ClassDef):
            yield from _functions(statement.body, f"{statement.name}.")


def _classes(body: list[ast.stmt]) -> Iterator[ast.ClassDef]:
    """Every class that is not inside a function."""
    for block in _blocks(body, into_definitions=False):
        for statement in block:
            if isinstance(statement, ast.ClassDef):
                yield statement
                yield from _classes(statement.body)


def _blocks(body: list[ast.stmt], *, into_definitions: bool) -> Iterator[list[ast.stmt]]:
    yield body
    for statement in body:
        if isinstance(statement, Definition) and not into_definitions:
            continue
        for part in (statement, *getattr(statement, "handlers", getattr(statement, "cases", ()))):
            for field in ("body", "orelse", "finalbody"):
                if inner := getattr(part, field, None):
                    yield from _blocks(inner, into_definitions=into_definitions)


def _read(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _see(key: str, value: ast.expr) -> ast.Assign:
    return ast.Assign([ast.Subscript(_read("__seen__"), ast.Constant(key), ast.Store())], value)


def _at(place: ast.AST, node: Node) -> Node:
    position = {name: getattr(place, name) for name in place._attributes}
    for part in walk(node):
        vars(part).update(position)
    return node
