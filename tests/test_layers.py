"""The core's contract. lint-imports checks the order of the layers."""

import ast
import sys
from pathlib import Path

CORE = sorted((Path(__file__).parents[1] / "engine" / "core").rglob("*.py"))


def imports_in(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or "")


def test_the_core_imports_only_the_standard_library():
    names = {name for path in CORE for name in imports_in(path)}
    outside = {name for name in names if not f"{name}.".startswith("engine.core.")}
    assert outside
    assert {name.partition(".")[0] for name in outside} <= sys.stdlib_module_names
