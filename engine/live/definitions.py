"""A sketch's functions and classes keep their identity across edits, and get the new insides.

So live objects use edited methods, `isinstance` holds, and a stored callback is never stale.
"""

import dis
import gc
from enum import EnumType
from types import CellType, FunctionType, GetSetDescriptorType, MemberDescriptorType
from typing import Any

FUNCTION_PARTS = ("__code__", "__defaults__", "__kwdefaults__")
BOUND_TO_THEIR_CLASS = (GetSetDescriptorType, MemberDescriptorType)


class Definitions:
    def __init__(self) -> None:
        self.by_name: dict[tuple[str, str], Any] = {}
        self.reshaped: list[tuple[type, str]] = []  # classes whose old objects no longer fit
        self._before: dict[tuple[str, str], Any] = {}
        self._journal: list[tuple[Any, dict[str, Any]]] = []

    def begin(self) -> None:
        self._before, self.by_name = self.by_name, {}
        self._journal, self.reshaped = [], []

    def finish(self) -> None:
        for name, old in self._before.items():
            if isinstance(old, type) and self.by_name.get(name) is not old:
                self.reshaped.append((old, f"the class {old.__name__} changed shape"))

    def roll_back(self) -> None:
        for definition, insides in reversed(self._journal):
            _fill(definition, insides)
        self.by_name = self._before

    def keep(self, new: Any) -> Any:
        """The decorator put on every top-level `def` and `class`."""
        if not isinstance(new, FunctionType | type):
            return new  # another decorator made it something else
        name = new.__module__, new.__qualname__
        old: Any = self._before.get(name)
        if name in self.by_name or not _can_become(old, new):
            self.by_name[name] = new
            return new
        if isinstance(new, type):
            if added := _fields(new) - _fields(old):
                self.reshaped.append((old, f"{new.__name__} has a new field, {min(added)}"))
            _point_cells_at(old, new)
        self._journal.append((old, _insides(old)))
        insides = _insides(new)
        for field, value in insides.items():
            if type(value) is FunctionType:  # a method, which may be stored as a callback
                insides[field] = self._keep_method(vars(old).get(field), value)
        _fill(old, insides)
        self.by_name[name] = old
        return old

    def _keep_method(self, old: Any, new: FunctionType) -> Any:
        if not _can_become(old, new) or old.__qualname__ != new.__qualname__:
            return new
        self._journal.append((old, _insides(old)))
        _fill(old, _insides(new))
        return old


def class_data(kind: type) -> dict[str, Any]:
    """A class's own variables, such as a counter that its objects share."""
    if isinstance(kind, EnumType):
        return {}
    return {
        name: value
        for name, value in vars(kind).items()
        if not name.startswith(("__", "_abc_", "_field")) and not hasattr(type(value), "__get__")
    }


def _can_become(old: Any, new: Any) -> bool:
    if type(old) is not type(new):
        return False
    if isinstance(new, FunctionType):
        cells = {*old.__code__.co_freevars, *new.__code__.co_freevars}
        return cells <= {"__class__"} and old.__code__.co_freevars == new.__code__.co_freevars
    return _layout(old) == _layout(new)


def _layout(kind: type) -> tuple[object, ...]:
    members = {name: it.value for name, it in getattr(kind, "__members__", {}).items()}
    return kind.__bases__, vars(kind).get("__slots__"), getattr(kind, "_fields", None), members


def _insides(definition: Any) -> dict[str, Any]:
    if isinstance(definition, FunctionType):
        return {part: getattr(definition, part) for part in FUNCTION_PARTS}
    members = getattr(definition, "__members__", None)
    return {
        name: value
        for name, value in vars(definition).items()
        if not isinstance(value, BOUND_TO_THEIR_CLASS)
        and name != "_abc_impl"
        and (members is None or (hasattr(type(value), "__get__") and name not in members))
    }


def _fill(definition: Any, insides: dict[str, Any]) -> None:
    for name in _insides(definition).keys() - insides.keys():
        delattr(definition, name)
    for name, value in insides.items():
        setattr(definition, name, value)


def _point_cells_at(old: type, new: type) -> None:
    """`super()` finds its class in a closure cell, which must hold the surviving class."""
    waiting, seen = list(vars(new).values()), set()
    for value in waiting:  # down through properties and decorators
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, FunctionType):
            waiting += value.__closure__ or ()
        elif isinstance(value, CellType) and any(it is new for it in gc.get_referents(value)):
            value.cell_contents = old
        elif isinstance(value, CellType) or hasattr(type(value), "__get__"):
            waiting += gc.get_referents(value)
            waiting += getattr(value, "__dict__", {}).values()


def _fields(kind: type) -> set[str]:
    """The attributes that `__init__` gives each object."""
    fields = set(getattr(kind, "__dataclass_fields__", ()))
    for name in ("__init__", "__post_init__"):
        if isinstance(method := vars(kind).get(name), FunctionType):
            steps = dis.get_instructions(method)
            fields.update(step.argval for step in steps if step.opname == "STORE_ATTR")
    return fields
