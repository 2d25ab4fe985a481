"""The rule for edits: a run carries on unless its opening would have gone differently.

An edit runs the declarations that it changes, and gives live functions their new code. Nothing else
at the top level ever runs twice. If that changed, or used anything that did, the sketch must rerun.
"""

import gc
from collections import defaultdict
from collections.abc import Iterator
from inspect import CO_GENERATOR
from itertools import zip_longest
from types import CodeType, FunctionType, ModuleType
from typing import Any

from engine.core import bytecode
from engine.core.declarations import Declarations, Formulas, with_inputs
from engine.core.opening import TOP, Used
from engine.core.script import Script, Statement

ABSENT: Any = object()
IMMUTABLE = (int, float, complex, str, bytes, range, type(None), type, ModuleType)


class NeedsRerun(Exception):
    """The run cannot follow an edit, and has not been changed. The message says why."""


class Edit:
    """A change of one file, worked out but not yet made."""

    def __init__(self, namespace: dict[str, Any], used: Used | None, formulas: Formulas) -> None:
        """With no `used`, the edit is forced: nothing is a reason to rerun."""
        self.alters_functions = False
        self.values: dict[str, tuple[Any, Any]] = {}  # starting values, old and new, or ABSENT
        self.swaps: list[tuple[FunctionType, CodeType]] = []
        self._namespace, self._formulas = namespace, formulas
        self._used, self._is_forced = used or Used(), used is None

    def plan(self, old: Script, was: Declarations, new: Script, now: Declarations) -> None:
        stale = was.keys() - now.keys()
        for name, statement in now.items():
            if name not in was or was[name].wording != statement.wording or statement.reads & stale:
                stale.add(name)
        for name in sorted(stale):
            if user := self._used.user_of(name):
                self._refuse(_uses(user, name))
        self._vet_opening(self._opening(old, was), self._opening(new, now))
        self._plan_swaps(old, new)
        for declared in (was, now):
            self._vet_inputs(stale, declared)
        self._plan_values(stale, was, now)

    def _refuse(self, reason: str) -> None:
        if not self._is_forced:
            raise NeedsRerun(reason)

    def _opening(self, script: Script, declared: Declarations) -> list[Statement]:
        return [
            statement
            for statement in script.statements
            if not statement.binds & declared.keys()
            or any(map(self._used.user_of, statement.binds))
        ]

    def _vet_opening(self, before: list[Statement], after: list[Statement]) -> None:
        for old, new in zip_longest(before, after):
            if not (old and new and old.wording == new.wording):
                is_one_class = old and new and new.is_class and old.binds == new.binds
                part = f"the class {min(new.binds)}" if is_one_class else TOP
                self._refuse(f"{part} changed")

    def _vet_inputs(self, stale: set[str], declared: Declarations) -> None:
        """A formula cannot be worked out afresh from a list that the opening went on to fill."""
        inputs = with_inputs(stale, declared)
        reached = with_inputs(filter(self._used.user_of, declared), declared)
        for name in declared:
            if name in inputs and name in reached:
                value = self._starting_values({name}, declared)[name]
                if name in self._used.assigned or [*_mutable_parts(value)]:
                    self._refuse(f"{self._used.user_of(name) or TOP} may have changed {name}")

    def _plan_values(self, stale: set[str], was: Declarations, now: Declarations) -> None:
        before, after = self._starting_values(stale, was), self._starting_values(stale, now)
        for name in sorted(stale):
            old, new = before.get(name, ABSENT), after.get(name, ABSENT)
            if not (isinstance(new, IMMUTABLE) and type(old) is type(new) and old == new):
                self.values[name] = old, new
        held = {id(part) for name in stale for part in _mutable_parts(after.get(name))}
        for name in sorted(after.keys() - stale):
            if held.intersection(map(id, _mutable_parts(after[name]))):  # a copy, not the live one
                self._refuse(f"a new starting value holds {name}")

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
                    self._vet_function(code, after[name][0])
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
            self._refuse(f"{code.co_qualname.partition('.<')[0]}() changed shape")

    def _vet_function(self, old: CodeType, new: CodeType) -> None:
        name, owner = old.co_name, old.co_qualname.rpartition(".")[0]
        if not bytecode.is_def(old):
            return
        if user := self._used.functions.get(name):
            self._refuse(_uses(user, f"{owner if name == '__init__' else name}()"))
        elif old.co_flags & CO_GENERATOR:
            self._refuse(f"the generator {name}() changed")
        elif name in ("__init__", "__post_init__"):
            fields = [bytecode.names_in(it, ("STORE_ATTR",)) for it in (old, new)]
            for field in sorted(fields[1] - fields[0]):
                self._refuse(f"{owner} has a new field, {field}")


def _uses(user: str, name: str) -> str:
    is_itself = user.rpartition(" ")[2].removesuffix("()") == name.removesuffix("()")
    return f"{user} changed" if is_itself else f"{user} uses {name}"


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
