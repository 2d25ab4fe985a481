"""A *declaration* is a top-level statement that can be run again by itself, to no other effect.

It is a plain `def`, the import of a library, or a formula such as `weight = mass * gravity`.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from engine.core.script import Script, Statement

Declarations = dict[str, Statement]  # by the names that they bind, in the file's order


@dataclass(frozen=True)
class Formulas:
    """What a formula may use, besides earlier declarations."""

    names: dict[str, Any]  # those that mean the same all through the top level
    calls: frozenset[str]  # functions and methods that change nothing


def declarations(script: Script, formulas: Formulas, helpers: Collection[str]) -> Declarations:
    bindings = Counter(name for it in script.statements for name in it.binds)
    given = formulas.names.keys() - bindings.keys()
    found: Declarations = {}

    def is_repeatable(statement: Statement) -> bool:
        if statement.imports:
            return not any(it == "." or it in helpers for it in statement.imports)
        if statement.calls is None or not statement.calls <= formulas.calls:
            return False
        return all(not found[it].is_def if it in found else it in given for it in statement.reads)

    for statement in script.statements:
        if "*" in statement.imports:  # any name may now mean something else
            found.clear()
            given.clear()
        elif is_repeatable(statement) and all(bindings[it] == 1 for it in statement.binds):
            found.update(dict.fromkeys(statement.binds, statement))
    return found


def with_inputs(names: Iterable[str], declared: Declarations) -> set[str]:
    """These names, and all that their declarations are worked out from."""
    found = set(names)
    for name, statement in reversed(declared.items()):
        if name in found:
            found |= statement.reads
    return found
