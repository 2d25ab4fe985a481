"""Probes: the few statements that are added to a sketch's code, so that it can be watched.

They leave what they see in a dictionary that the code knows as `__seen__`. Lines and columns stay
the learner's.
"""

import ast
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from types import MemberDescriptorType
from typing import Any, NamedTuple

from engine.advice.problem import Stopped
from engine.api.basics.vector import PVector

LOCALS = "locals"  # the key under which draw() leaves its local variables
LONGEST_COPIED = 4  # a longer list is not shown


class Probe(NamedTuple):
    """An assignment that leaves its value under `key`. The key outlasts edits of other lines."""

    key: str
    line: int
    name: str  # the path by which that value can be plotted, or empty


def names_for_probes(seen: dict[str, Any]) -> dict[str, Any]:
    """The built-in names that the added statements use."""
    return {
        "__seen__": seen,
        "__locals__": locals,
        "__field__": _field,
        "__as_it_is__": _as_it_is,
        "__stop__": Stopped,
    }


def let_stops_through(tree: ast.Module) -> None:
    """Keep even a bare `except:` from swallowing the Stop button."""
    for block in list(_blocks(tree.body, into_definitions=True)):
        for statement in block:
            if isinstance(statement, ast.Try) and statement.handlers:
                pass_on = ast.ExceptHandler(_read("__stop__"), None, [ast.Raise(None, None)])
                _locate(pass_on, at=statement)
                statement.handlers.insert(0, pass_on)


def reveal_locals(tree: ast.Module) -> None:
    """Make draw() leave its local variables behind, however it ends."""
    for function in tree.body:
        if isinstance(function, ast.FunctionDef) and function.name == "draw":
            report = _record(LOCALS, ast.Call(_read("__locals__"), [], []), at=function)
            function.body = [ast.copy_location(ast.Try(function.body, [], [], [report]), function)]


def add_readouts(tree: ast.Module, file: str) -> list[Probe]:
    """Make each assignment in a function leave its value behind, to be shown beside its line."""
    probes = []
    for owner, function in _functions(tree.body):
        declared = [line.names for line in function.body if isinstance(line, ast.Global)]
        global_names = set[str]().union(*declared)
        repeats: Counter[str] = Counter()
        last_changed = _last_changes_in_place(function)
        for block in list(_blocks(function.body, into_definitions=False)):
            statements = block.copy()
            block.clear()
            for statement in statements:
                block.append(statement)
                if value := _assigned_value(statement):
                    path = _path(value)
                    repeats[path] += 1
                    key = f"{file}:{owner}:{path}:{repeats[path]}"
                    can_be_plotted = owner == "draw" or path in global_names
                    probes.append(Probe(key, statement.lineno, path if can_be_plotted else ""))
                    if last_changed.get(path, 0) > statement.lineno:
                        value = ast.Call(_read("__as_it_is__"), [value], [])
                    block.append(_record(key, value, at=statement))
    return probes


def _last_changes_in_place(function: ast.FunctionDef) -> dict[str, int]:
    """For each name, the last line that may change its vector or list, as `v += a` does."""
    lines: dict[str, int] = {}
    for block in _blocks(function.body, into_definitions=False):
        for statement in block:
            match statement:
                case ast.AugAssign(target) | ast.Assign([ast.Attribute() as target]):
                    changed: ast.expr = target
                case ast.Expr(ast.Call(ast.Attribute() as method)):
                    changed = method
                case _:
                    continue
            while isinstance(changed, ast.Attribute | ast.Subscript):
                changed = changed.value
            if isinstance(changed, ast.Name):
                lines[changed.id] = max(statement.lineno, lines.get(changed.id, 0))
    return lines


def _as_it_is(value: object) -> object:
    """The parts of a vector or a short list, so that no later line changes what this one shows."""
    if type(value) is PVector:  # a tuple is shown in the same way, and is much quicker to make
        return (value.x, value.y, value.z) if value.z else (value.x, value.y)
    if type(value) is list and len(value) <= LONGEST_COPIED:
        return value.copy()
    return value


def _assigned_value(statement: ast.stmt) -> ast.expr | None:
    """An expression that reads back what this statement has assigned, if anything."""
    match statement:
        case (
            ast.Assign([target, *_]) | ast.AugAssign(target) | ast.AnnAssign(target, _, ast.expr())
        ):
            pass
        case _:
            return None
    match target:
        case ast.Name(name) | ast.Subscript(ast.Name(name)):
            return _read(name)
        case ast.Attribute(ast.Name(name), field):
            return ast.Call(_read("__field__"), [_read(name), ast.Constant(field)], [])
    parts = target.elts if isinstance(target, ast.Tuple | ast.List) else []
    names: list[ast.expr] = [_read(part.id) for part in parts if isinstance(part, ast.Name)]
    return ast.Tuple(names, ast.Load()) if names else None


def _path(value: ast.expr) -> str:
    match value:
        case ast.Name(name):
            return name
        case ast.Call(args=[ast.Name(name), ast.Constant(str(field))]):
            return f"{name}.{field}"
    return ""


def _field(owner: object, name: str) -> object:
    """An attribute, read so that none of the learner's code runs, such as a property."""
    if type(owner) is PVector:
        return getattr(owner, name)
    try:
        return object.__getattribute__(owner, "__dict__")[name]
    except (AttributeError, KeyError):
        return _slot(owner, name)


def _slot(owner: object, name: str) -> object:
    """The attribute, if it is one of the class's __slots__."""
    member = getattr(type(owner), name, None)
    if isinstance(member, MemberDescriptorType):
        with suppress(AttributeError):
            return member.__get__(owner)
    return None


def _functions(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, ast.FunctionDef]]:
    """Each function and method, with its full name."""
    for statement in body:
        if isinstance(statement, ast.FunctionDef):
            yield prefix + statement.name, statement
        elif isinstance(statement, ast.ClassDef):
            yield from _functions(statement.body, f"{statement.name}.")


def _blocks(body: list[ast.stmt], *, into_definitions: bool) -> Iterator[list[ast.stmt]]:
    """This list of statements, and every list of statements inside it."""
    yield body
    for statement in body:
        if into_definitions or not isinstance(statement, ast.FunctionDef | ast.ClassDef):
            clauses = getattr(statement, "handlers", []) + getattr(statement, "cases", [])
            for clause in (statement, *clauses):
                for field in ("body", "orelse", "finalbody"):
                    if inner := getattr(clause, field, None):
                        yield from _blocks(inner, into_definitions=into_definitions)


def _read(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _record(key: str, value: ast.expr, at: ast.stmt) -> ast.Assign:
    """The statement `__seen__[key] = value`."""
    slot = ast.Subscript(_read("__seen__"), ast.Constant(key), ast.Store())
    statement = ast.Assign([slot], value)
    _locate(statement, at)
    return statement


def _locate(added: ast.AST, at: ast.stmt) -> None:
    ast.fix_missing_locations(ast.copy_location(added, at))
