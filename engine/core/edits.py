"""The rule for edits: a run carries on unless its opening would have gone differently.

A *declaration* is a top-level statement that can be run again by itself, to no other effect: a
plain `def`, the import of a library, or a formula such as `weight = mass * gravity`. An edit
runs the declarations that it changes, and gives live functions their new code. Nothing else at
the top level ever runs twice. If that changed, or used anything that did, the sketch must rerun.
"""

import gc
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from inspect import CO_GENERATOR
from types import CodeType, FunctionType, ModuleType
from typing import Any

from engine.core import bytecode
from engine.core.opening import TOP, Used
from engine.core.script import Script, Statement

Declarations = dict[str, Statement]  # by the names that they bind, in the file's order
ABSENT: Any = object()
IMMUTABLE = (int, float, complex, str, bytes, range, type(None), type, ModuleType)


@dataclass(frozen=True)
class Formulas:
    """What a formula may use, besides earlier declarations."""

    names: dict[str, Any]  # those that mean the same all through the top level
    calls: frozenset[str]  # functions and methods that change nothing


def declarations(
    script: Script, formulas: Formulas, is_helper: Callable[[str], bool]
) -> Declarations:
    bindings = Counter(name for it in script.statements for name in it.binds)
    given = formulas.names.keys() - bindings.keys()
    found: Declarations = {}
    for statement in script.statements:
        if "*" in statement.imports:  # any name may now mean something else
            found, given = {}, set()
            continue
        if statement.imports:
            repeatable = not any(it == "." or is_helper(it) for it in statement.imports)
        else:
            repeatable = (
                statement.calls is not None
                and statement.calls <= formulas.calls
                and all(
                    not found[name].is_def if name in found else name in given
                    for name in statement.reads
                )
            )
        if repeatable and all(bindings[name] == 1 for name in statement.binds):
            found.update(dict.fromkeys(statement.binds, statement))
    return found


def with_inputs(names: set[str], declared: Declarations) -> set[str]:
    """These names, and all that their declarations are worked out from."""
    names = set(names)
    for name, statement in reversed(declared.items()):
        if name in names:
            names |= statement.reads
    return names


class Edit:
    """A change of one file, worked out but not yet made. `objections` are the reasons to rerun."""

    def __init__(self, namespace: dict[str, Any], used: Used, formulas: Formulas) -> None:
        self.objections: list[str] = []
        self.alters_functions = False
        self.values: dict[str, tuple[Any, Any]] = {}  # starting values, old and new, or ABSENT
        self.swaps: list[tuple[FunctionType, CodeType]] = []
        self._namespace, self._used, self._formulas = namespace, used, formulas

    def plan(
        self, old: Script, was: Declarations, new: Script, now: Declarations, *, force: bool
    ) -> None:
        stale = was.keys() - now.keys()
        for name, statement in now.items():
            if name not in was or was[name].wording != statement.wording or statement.reads & stale:
                stale.add(name)
        self.objections += (
            _uses(user, name) for name in sorted(stale) if (user := self._used.user_of(name))
        )
        if self._opening(old, was) != self._opening(new, now):
            self.objections.append(f"{TOP} changed")
        self._plan_swaps(old, new)
        if stale and (force or not self.objections):
            self._plan_values(stale, was, now)

    def _opening(self, script: Script, declared: Declarations) -> list[object]:
        return [
            statement.wording
            for statement in script.statements
            if not statement.binds & declared.keys()
            or any(map(self._used.user_of, statement.binds))
        ]

    def _plan_values(self, stale: set[str], was: Declarations, now: Declarations) -> None:
        before, after = self._starting_values(stale, was), self._starting_values(stale, now)
        for name in stale:
            old, new = before.get(name, ABSENT), after.get(name, ABSENT)
            if not (isinstance(new, IMMUTABLE) and repr(old) == repr(new)):
                self.values[name] = old, new
        held = {id(part) for name in stale for part in _mutable_parts(after.get(name))}
        for name in sorted(with_inputs(stale, now) & now.keys() - stale):
            parts = [*map(id, _mutable_parts(after[name]))]
            if name in self._used.assigned or (parts and self._used.user_of(name)):
                self.objections.append(f"{self._used.user_of(name)} may have changed {name}")
            elif held.intersection(parts):  # a fresh copy of it, and not the live one
                self.objections.append(f"a new starting value holds {name}")

    def _starting_values(self, names: set[str], declared: Declarations) -> dict[str, Any]:
        values: dict[str, Any] = {"__builtins__": dict(self._formulas.names)}
        needed = with_inputs(names, declared)
        for statement in dict.fromkeys(it for name, it in declared.items() if name in needed):
            exec(statement.code, self._namespace if statement.is_def else values, values)
        return {name: values[name] for name in needed & declared.keys()}

    def _plan_swaps(self, old: Script, new: Script) -> None:
        """Functions keep their identity, so objects and stored callbacks get the new code."""
        before, after = _functions(old, unless_in=new), _functions(new, unless_in=old)
        if not before:
            return
        for name in before.keys() & after.keys():
            for code in before[name]:
                if not any(_same(code, it) for it in after[name]):
                    self.alters_functions = True
                    self._vet(code, after[name][0])
        for function in gc.get_referrers(self._namespace):
            if isinstance(function, FunctionType):
                code = function.__code__
                self._plan_swap(function, before[code.co_qualname], after[code.co_qualname])

    def _plan_swap(self, function: FunctionType, old: list[CodeType], new: list[CodeType]) -> None:
        code = function.__code__
        if code not in old:
            return
        successors = new if len(old) == len(new) == 1 else [it for it in new if _same(code, it)]
        if successors and successors[0].co_freevars == code.co_freevars:
            self.swaps.append((function, successors[0]))
        elif new:
            self.objections.append(f"{code.co_qualname.partition('.<')[0]}() changed shape")

    def _vet(self, old: CodeType, new: CodeType) -> None:
        name, owner = old.co_name, old.co_qualname.rpartition(".")[0]
        if not bytecode.is_def(old):
            return
        if user := self._used.functions.get(name):
            self.objections.append(_uses(user, f"{owner if name == '__init__' else name}()"))
        elif old.co_flags & CO_GENERATOR:
            self.objections.append(f"the generator {name}() changed")
        elif name in ("__init__", "__post_init__"):
            fields = [bytecode.names_in(it, ("STORE_ATTR",)) for it in (old, new)]
            self.objections += (f"{owner} has a new field, {it}" for it in fields[1] - fields[0])


def _uses(user: str, name: str) -> str:
    return (
        f"{user} changed"
        if user.endswith(name.removesuffix("()") + "()")
        else f"{user} uses {name}"
    )


def _same(one: CodeType, other: CodeType) -> bool:
    return one.co_code == other.co_code and bytecode.wording(one) == bytecode.wording(other)


def _functions(script: Script, unless_in: Script) -> dict[str, list[CodeType]]:
    found, shared = defaultdict(list), set(unless_in.statements)
    for statement in script.statements:
        for code in () if statement in shared else bytecode.nested(statement.code):
            found[code.co_qualname].append(code)
    return found


def _mutable_parts(value: Any) -> Iterator[object]:
    if isinstance(value, FunctionType):
        value = value.__defaults__, value.__kwdefaults__
    if not isinstance(value, (*IMMUTABLE, tuple)):
        yield value
    if isinstance(value, tuple | list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _mutable_parts(part)
    elif getattr(value, "base", None) is not None:  # a view of an array
        yield value.base
