"""Copies of a sketch's values, as bytes.

Its functions and classes go by name, so a copy comes back with the current code, and can come
back in another sketch.
"""

import importlib
import io
import marshal
import pickle
from collections.abc import Callable, Mapping
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

Name = tuple[str, ...]


class Copier:
    def __init__(self, shared: Mapping[Name, Any]) -> None:
        self._shared = shared
        self._names = {id(value): name for name, value in shared.items()}

    def freeze(self, value: Any) -> bytes:
        return _Freezer(self._names).freeze(value)

    def thaw(self, frozen: bytes) -> Any:
        return _Thawer(frozen, self._shared).load()

    def fingerprint(self, value: Any) -> object | None:
        """Equal for equal content; None where content cannot be compared."""
        if value is None or type(value) in (int, float, bool, str):
            return repr(value)

        def essence(part: Any) -> object:
            if type(part) in (set, frozenset):  # whose order depends on addresses
                return sorted(map(self.freeze, part))
            return _placeless(part) if type(part) is CodeType else None

        try:
            return _Substituter(self._names, essence).freeze(value)
        except Exception:
            return None

    def relink(self, value: Any, replacements: Mapping[int, Any]) -> Any:
        """The value with the objects of these ids swapped for others; itself if it has none."""
        met: list[int] = []

        def replaced(part: Any) -> int | None:
            if id(part) not in replacements:
                return None
            met.append(id(part))
            return id(part)

        try:
            frozen = _Substituter(self._names, replaced).freeze(value)
        except Exception:
            return value
        return _Thawer(frozen, self._shared, replacements).load() if met else value


class _Freezer(pickle.Pickler):
    def __init__(self, names: Mapping[int, Name]) -> None:
        self._buffer, self._names = io.BytesIO(), names
        super().__init__(self._buffer, pickle.HIGHEST_PROTOCOL)

    def freeze(self, value: Any) -> bytes:
        self.dump(value)
        return self._buffer.getvalue()

    def reducer_override(self, value: Any) -> Any:
        if name := self._names.get(id(value)):
            return _shared, (name,)
        kind = type(value)
        if kind is np.ndarray and type(base := value.base) is np.ndarray and _is_one_block(base):
            offset = value.ctypes.data - base.ctypes.data
            return _view, (base, value.shape, value.dtype, offset, value.strides)
        if kind is ModuleType:
            return importlib.import_module, (value.__name__,)
        if kind is CodeType:
            return marshal.loads, (marshal.dumps(value),)
        if kind is CellType:
            return _cell, (), (value.cell_contents,), None, None, _fill_cell
        if kind is FunctionType and (home := value.__globals__.get("__home__")):  # a lambda
            defaults = value.__defaults__, value.__kwdefaults__
            return _function, (value.__code__, home, defaults, value.__closure__)
        return NotImplemented


class _Substituter(_Freezer):
    """Asks about every object, so it is slower, and kept apart from the per-frame copies."""

    def __init__(self, names: Mapping[int, Name], stand_in: Callable[[Any], object]) -> None:
        self._stand_in = stand_in
        super().__init__(names)

    def persistent_id(self, value: Any) -> object:
        return self._stand_in(value)


class _Thawer(pickle.Unpickler):
    def __init__(
        self, frozen: bytes, shared: Mapping[Name, Any], replacements: Mapping[int, Any] = {}
    ) -> None:
        super().__init__(io.BytesIO(frozen))
        self._shared, self._replacements = shared, replacements

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == (__name__, _shared.__name__):
            return self._shared.__getitem__
        return super().find_class(module, name)

    def persistent_load(self, identity: int) -> Any:
        return self._replacements[identity]


def _shared(name: Name) -> Any:
    """Stands for a look-up in the receiving sketch: see `_Thawer.find_class`."""
    raise LookupError(name)


def _placeless(code: CodeType) -> str:
    """A lambda that has only moved down the file is the same lambda."""
    inner = [_placeless(it) if isinstance(it, CodeType) else it for it in code.co_consts]
    return repr((code.co_code, code.co_names, inner))


def _cell() -> CellType:
    return CellType()


def _fill_cell(cell: CellType, contents: tuple[Any]) -> None:
    cell.cell_contents = contents[0]


def _function(code: CodeType, home: ModuleType, defaults: Any, closure: Any) -> FunctionType:
    function = FunctionType(code, vars(home), closure=closure)
    function.__defaults__, function.__kwdefaults__ = defaults
    return function


def _is_one_block(array: NDArray[Any]) -> bool:
    return bool(array.flags.forc and not array.dtype.hasobject)


def _view(base: NDArray[Any], shape: Any, dtype: Any, offset: int, strides: Any) -> NDArray[Any]:
    """So that `heights = position[:, 1]` is still a part of `position` in the copy."""
    return np.ndarray(shape, dtype, base.ravel("K"), offset, strides)
