"""One version of one file, compiled a top-level statement at a time."""

import ast
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from engine.core import bytecode

PLAIN_DECORATORS = {"staticmethod", "classmethod", "property", "setter", "abstractmethod"}
NEVER_IN_A_FORMULA = (ast.Lambda, ast.GeneratorExp, ast.NamedExpr)


class Statement:
    """A top-level statement, and what reloading needs to know about it."""

    def __init__(self, node: ast.stmt, path: Path, flags: int = 0) -> None:
        self.code = compile(ast.Module([node], []), str(path), "exec", flags, dont_inherit=True)
        self.wording = bytecode.wording(self.code)
        self.binds = bytecode.names_in(self.code, bytecode.WRITES)
        self.reads = {
            name
            for code in bytecode.own(self.code)
            for name in bytecode.names_in(code, bytecode.READS) - {"__annotations__"}
        }
        self.imports = _imported(node)
        self.calls = _calls_of_formula(node)  # None unless it is a formula or a plain `def`
        self.wrapped = _wrapped(node)
        self.is_class = isinstance(node, ast.ClassDef)
        self.is_def = isinstance(node, ast.FunctionDef)


@dataclass(frozen=True, eq=False)
class Script:
    path: Path
    statements: list[Statement]

    @classmethod
    def parse(cls, path: Path, text: str) -> Self:
        return cls(path, [Statement(node, path) for node in ast.parse(text, str(path)).body])


def _imported(node: ast.stmt) -> list[str]:
    """The packages that an import names; "*" if it binds unknown names, "." if it is relative."""
    match node:
        case ast.Import(names=aliases):
            return [alias.name.partition(".")[0] for alias in aliases]
        case ast.ImportFrom(names=[ast.alias(name="*")]):
            return ["*"]
        case ast.ImportFrom(module=str(module), level=0):
            return [module.partition(".")[0]]
    return ["."] if isinstance(node, ast.ImportFrom) else []


def _calls_of_formula(node: ast.stmt) -> set[str] | None:
    """A formula gives names the value of an expression. A `def` does that for its defaults."""
    expressions: list[ast.AST]
    match node:
        case ast.Assign(targets=targets, value=value) if all(map(_is_names, targets)):
            expressions = [value]
        case ast.AnnAssign(target=ast.Name(), value=ast.expr() as value):
            expressions = [value]
        case ast.FunctionDef(decorator_list=[], args=arguments):
            expressions = [arguments]
        case _:
            return None
    calls = set()
    for part in (it for expression in expressions for it in ast.walk(expression)):
        if isinstance(part, NEVER_IN_A_FORMULA):
            return None
        if isinstance(part, ast.Call):
            calls.add(_last_name(part.func))
    return calls


def _is_names(target: ast.expr) -> bool:
    parts = target.elts if isinstance(target, ast.Tuple) else [target]
    return all(isinstance(part, ast.Name) for part in parts)


def _wrapped(node: ast.stmt) -> set[str]:
    """The functions that a decorator such as @cache has wrapped, and may answer for."""
    if isinstance(node, ast.ClassDef):
        return set().union(*map(_wrapped, node.body))
    if isinstance(node, ast.FunctionDef):
        return {node.name for it in node.decorator_list if _last_name(it) not in PLAIN_DECORATORS}
    return set()


def _last_name(node: ast.expr) -> str:
    return str(getattr(node, "id", getattr(node, "attr", "")))
