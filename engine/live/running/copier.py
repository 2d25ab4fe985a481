"""Copies of a sketch's variables, as bytes, for rewinding.

The copy is a pickle. The sketch's functions and classes go into it by address, and not by value, so
it can come back in another run of the same code, or in this run after an edit.
"""

import importlib
import io
import marshal
import pickle
import sys
from collections.abc import Iterator, Mapping
from enum import EnumType
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from engine.api.basics.vector import PVector
from engine.core.sketch import MAIN, Sketch
from engine.errors import UserError
from engine.live.running.generators import Generators
from engine.live.source.library import Library

Address = tuple[str, ...]  # a module, then attributes: ("forces", "Ball", "count")
MAX_BYTES = 16_000_000  # more would spoil the frame rate


class TooLarge(UserError):
    """The variables together pass MAX_BYTES, so no one of them is to blame."""


class Copier:
    def __init__(self, sketch: Sketch, top_level: Mapping[str, Mapping[str, Any]]) -> None:
        """`top_level` has the names of each module as they were before setup()."""
        self._sketch = sketch
        self._shared: dict[Address, Any] = {}  # all that goes by address
        self._addresses: dict[int, Address] = {}  # of those, by id
        self._own_code: dict[Address, Any] = {}  # the sketch's functions and classes
        self._read_in_order: set[str] | None = None  # None for a sketch that has no sets
        for name, value in sketch.host.names.items():
            if hasattr(value, "__func__"):
                self._share(("api", name), value)
        for name, module in sketch.modules.items():
            self._share((name,), module)
        for module_name, names in top_level.items():
            for name, value in names.items():
                self._define((module_name, name), value)

    def follow(self, library: Library, generators: Generators) -> None:
        """Take in the present version of the sketch: call it at first, and after each edit."""
        sketch = self._sketch
        for module, part in sketch.edited:
            if part.kind == "def":
                names = vars(sketch.modules[module]) | (sketch.handlers if module == MAIN else {})
                self._define((module, part.name), names.get(part.name))
        for name, generator in generators.instances().items():
            self._share(("generator", name), generator)
        usages = [usage for version in library.versions.values() for usage in version.usages]
        if any(usage.makes_sets for usage in usages):
            self._read_in_order = {name for usage in usages for name in usage.read_in_order}

    def copy(self) -> bytes:
        """Raises UserError, naming the variable that is in the way."""
        state = dict(self._state())
        try:
            return self._pickle(state)
        except TooLarge:
            raise
        except Exception:
            for address, value in state.items():
                try:
                    self._pickle(value)
                except Exception as error:
                    why = error if isinstance(error, UserError) else "cannot be copied"
                    raise UserError(f"{address[-1]} ({type(value).__name__}) {why}") from None
        raise UserError("its variables cannot be copied")

    def restore(self, copy: bytes) -> None:
        state = _Unpickler(copy, self._shared).load()
        for address in dict(self._state()).keys() - state.keys():
            if address in self._shared:
                state[address] = self._shared[address]
            else:
                delattr(self._shared[address[:-1]], address[-1])
        for address, value in state.items():
            owner = self._shared[address[:-1]]
            if address[-1] == "__closure__":
                for place, contents in value.items():
                    owner.__closure__[place].cell_contents = contents
            else:
                setattr(owner, address[-1], value)

    def _share(self, address: Address, value: object) -> None:
        self._shared[address] = value
        self._addresses[id(value)] = address

    def _define(self, address: Address, value: Any) -> None:
        """Note what a name stands for in the source, if that is code."""
        if address in self._shared:
            del self._addresses[id(self._shared.pop(address))]
            self._own_code.pop(address, None)
        is_cached_function = hasattr(type(value), "cache_clear")
        is_code = is_cached_function or isinstance(value, FunctionType | type | ModuleType)
        if not is_code or id(value) in self._addresses or address[-1].startswith("__annotate"):
            return
        self._share(address, value)
        if getattr(value, "__module__", None) in self._sketch.modules:
            self._own_code[address] = value
            if isinstance(value, type):
                for name, member in vars(value).items():
                    self._define((*address, name), getattr(member, "__func__", member))

    def _state(self) -> Iterator[tuple[Address, Any]]:
        """Every value that the run may have changed."""
        for module in self._sketch.scripts:
            for name, value in vars(self._sketch.modules[module]).items():
                address: Address = module, name
                is_as_defined = address in self._shared and self._shared[address] is value
                if not (is_as_defined or name.startswith("__")):
                    yield address, value
        for address, code in self._own_code.items():
            for name, value in _state_within(code).items():
                yield (*address, name), value

    def _pickle(self, value: Any) -> bytes:
        file = _BoundedFile()
        if self._read_in_order is None:
            _Pickler(file, self._addresses, self._sketch).dump(value)
        else:
            pickler = _SetCheckingPickler(file, self._addresses, self._sketch)
            variables = self._sketch.namespace
            pickler.harmless = {
                id(variables[name]) for name in variables.keys() - self._read_in_order
            }
            pickler.dump(value)
        return file.getvalue()


def _state_within(code: Any) -> dict[str, Any]:
    """A function or a class can hold state too, as in `def add(seen=[])` or `Ball.count += 1`."""
    state: dict[str, Any] = {}
    if isinstance(code, FunctionType):
        if code.__defaults__ or code.__kwdefaults__:
            state.update(__defaults__=code.__defaults__, __kwdefaults__=code.__kwdefaults__)
        if code.__closure__:
            cells = enumerate(cell.cell_contents for cell in code.__closure__)
            state["__closure__"] = {at: held for at, held in cells if not isinstance(held, type)}
    if not isinstance(code, EnumType):
        for name, value in vars(code).items():
            is_method = hasattr(type(value), "__get__") or isinstance(value, type)
            if not (is_method or name.startswith(("__", "_abc_", "_field"))):
                state[name] = value
    return state


class _BoundedFile(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + memoryview(data).nbytes > MAX_BYTES:
            raise TooLarge("the sketch's variables take more than 16 MB")
        return super().write(data)


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, addresses: Mapping[int, Address], sketch: Sketch) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._addresses = addresses
        self._modules = sketch.modules

    def reducer_override(self, value: Any) -> Any:
        """For what pickle cannot copy by itself: a function that rebuilds it, and the arguments."""
        kind = type(value)
        if kind is PVector:  # there may be thousands
            return NotImplemented
        if address := self._addresses.get(id(value)):
            return _look_up, (address,)
        if kind.__name__ == "ndarray" and _is_simple_view(value):
            offset = value.ctypes.data - value.base.ctypes.data
            return _make_view, (value.base, value.shape, value.dtype, offset, value.strides)
        if kind is ModuleType:
            return importlib.import_module, (value.__name__,)
        if kind is CodeType:
            return marshal.loads, (marshal.dumps(value),)
        if kind is CellType:  # made empty and filled later, as it may hold its own function
            return _make_cell, (), (value.cell_contents,), None, None, _fill_cell
        if kind is FunctionType and (home := self._modules.get(value.__globals__["__name__"])):
            defaults = {"__defaults__": value.__defaults__, "__kwdefaults__": value.__kwdefaults__}
            arguments = value.__code__, home, value.__closure__
            return _make_function, arguments, (vars(value), defaults)
        return NotImplemented


class _SetCheckingPickler(_Pickler):
    """Refuses a set whose order matters, as a copy may give its items in another order.

    It is asked about every object, which is slow, so only a sketch that has sets uses it.
    """

    harmless: set[int]  # the ids of variables that are never read in order

    def persistent_id(self, value: Any) -> None:
        if isinstance(value, set | frozenset) and len(value) > 1 and id(value) not in self.harmless:
            raise UserError("has no fixed order, as a list would")


class _Unpickler(pickle.Unpickler):
    def __init__(self, copy: bytes, shared: Mapping[Address, Any]) -> None:
        super().__init__(io.BytesIO(copy))
        self._shared = shared

    def find_class(self, module: str, name: str) -> Any:
        if module == __name__ and name == _look_up.__name__:
            return self._shared.__getitem__
        return super().find_class(module, name)


def _look_up(address: Address) -> Any:
    """Only its name is used: `_Unpickler` puts a look-up in the receiving run in its place."""
    raise LookupError(address)


def _make_cell() -> CellType:
    return CellType()


def _fill_cell(cell: CellType, contents: tuple[Any]) -> None:
    cell.cell_contents = contents[0]


def _make_function(code: CodeType, home: ModuleType, closure: Any) -> FunctionType:
    return FunctionType(code, vars(home), closure=closure)


def _is_simple_view(array: Any) -> bool:
    """Whether it is a part of another array, which is one block of plain numbers."""
    base = array.base
    return type(base) is type(array) and base.flags.forc and not base.dtype.hasobject


def _make_view(base: Any, shape: Any, dtype: Any, offset: int, strides: Any) -> Any:
    """So that `heights = position[:, 1]` is still a part of `position` in the copy."""
    return sys.modules["numpy"].ndarray(shape, dtype, base.ravel("K"), offset, strides)
