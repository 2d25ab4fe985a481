"""A sketch's variables as plain numbers, reached by paths such as `balls[0].position.y`.

Watching a run must not change it, and a property or a method such as `__getitem__` may count its
calls or draw a random number. So this module reads only what is stored, and calls none of the
sketch's code. The exceptions are `follow`, `number_at` and `as_float`, which do as Python would,
for a value that a user has asked for by name.
"""

import contextlib
import functools
import inspect
import math
import re
import sys
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import islice
from types import GetSetDescriptorType, MemberDescriptorType
from typing import Any

from engine.api.basics.vector import PVector
from engine.api.recording.frame import Circle, Point
from engine.motion.bodies import MOST_CIRCLES
from engine.motion.readings import NamedVector, X, Y
from engine.numerals import Number, brief

Variables = Mapping[str, Any]
NumbersByPath = dict[str, float]
PATH_STEP = re.compile(r"\[(-?\d+)\]|\.(\w+)")  # one step along a path: `[0]` or `.position`

# The limits of a digest.
FIRST_ITEMS = 5  # of each list, besides its last
MOST_PER_VARIABLE = 48
MOST_NUMBERS = 240
DEEPEST = 4  # lists or objects, one inside another

SMALLEST_SHOWN = 1e-4  # anything less would need an exponent
NEARLY_ZERO = "≈0"

NUMERIC_KINDS = "fiub"  # of numpy's dtypes
SEQUENCES = list, tuple, deque
SCALARS: dict[type, Any] = {float: float.__float__, int: int.__int__, str: str.__str__}
PLAIN_TYPES = {*SEQUENCES, *SCALARS, bool, range, PVector}
# What a class has for an attribute of a built-in type, for a slot, and for a named tuple's field.
STORED_FIELDS = GetSetDescriptorType, MemberDescriptorType, type(Circle.x)


def plain(value: Any) -> Any:
    """The value in a form that is safe to use, as its type is Python's, numpy's or ours.

    That is the value itself, or a copy if the sketch has subclassed its type, or else None.
    What it holds is left as it is.
    """
    kind: Any = type(value)
    if kind in PLAIN_TYPES or _is_ours(kind):
        return value
    # The built-in type's own method makes the copy, as the subclass may have overridden it.
    for base in kind.__mro__:
        if base in SCALARS:
            return SCALARS[base](value)
        if base in SEQUENCES:
            return base(base.__iter__(value))
    if is_numpy(value):
        array = sys.modules["numpy"].asarray(value)
        # An array of one object would pass float() and tolist() straight on to that object.
        return plain(array.tolist()) if array.dtype.hasobject and array.size == 1 else array
    if issubclass(kind, PVector):
        return _stored_parts(value)
    return None


def _stored_parts(value: PVector) -> PVector:
    """A plain vector with the parts that a subclass stores. One that is a property is NaN."""
    vector = PVector(math.nan, math.nan)
    for name in "x", "y", "z":
        with contextlib.suppress(AttributeError):
            setattr(vector, name, vars(PVector)[name].__get__(value))
    return vector


def peek(variables: Variables, path: str) -> Any:
    """The value that is stored at a path, made plain, or None."""
    return plain(follow(variables, path, peeking=True))


def follow(variables: Variables, path: str, peeking: bool = False) -> Any:
    """The value at a path, or None. Unless it is `peeking`, this may run a property."""
    if path in variables:
        return variables[path]
    try:
        name, *keys = _keys(path)
        value: Any = variables.get(name)
        for key in keys:
            if isinstance(key, int) or type(value) is dict:
                value = _stored_item(value, key) if peeking else value[key]
            else:
                value = _stored_attribute(value, key) if peeking else getattr(value, key)
    except (LookupError, AttributeError, TypeError):
        return None
    return value


def number_at(variables: Variables, path: str) -> float:
    """The number at a path, or NaN."""
    return as_float(follow(variables, path))


def as_float(value: Any) -> float:
    """The value as a float, or NaN if it is no number."""
    try:
        return math.nan if isinstance(value, str) else float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def points(variables: Variables, vector: NamedVector) -> list[Point]:
    """The points in a vector that a lesson names. Empty if the sketch has no such values."""
    if isinstance(vector, str):
        found = peek(variables, vector)
    else:
        found = [peek(variables, part) if isinstance(part, str) else part for part in vector]
    try:
        rows = found[:MOST_CIRCLES] if _is_row(found[0]) else [found]
        pairs = [(plain_float(row[X]), plain_float(row[Y])) for row in map(plain, rows)]
    except (LookupError, TypeError):
        return []
    return pairs if all(math.isfinite(x + y) for x, y in pairs) else []


def flatten(path: str, value: Any, depth: int = DEEPEST) -> Iterator[tuple[str, Number]]:
    """Each number inside a value, with its path."""
    content = plain(value)
    # This runs for each number in each frame, and asking for a dtype is quicker than is_numpy().
    if hasattr(content, "dtype"):
        content = content.tolist()
    if isinstance(content, Number):
        yield path, int(content) if isinstance(content, bool) else content
    elif isinstance(content, PVector):
        yield from zip(_paths_of_axes(path), map(plain, content), strict=True)
    elif depth and isinstance(content, SEQUENCES):
        for index, item in enumerate(content):
            yield from flatten(f"{path}[{index}]", item, depth - 1)
    elif depth:
        for name, field in _fields(value):
            yield from flatten(f"{path}.{name}", field, depth - 1)


def digest(variables: Variables) -> NumbersByPath:
    """The numbers that are most worth watching, in a time that no sketch can make long.

    They are those of flatten(), but long lists lose their middles, and vectors a z of 0.
    """
    numbers: NumbersByPath = {}
    for name, value in islice(variables.items(), 2 * MOST_NUMBERS):
        if name.startswith("__"):
            continue
        if type(value) is float:
            numbers[name] = value
        elif type(value) is int:
            numbers[name] = as_float(value)
        elif len(numbers) < MOST_NUMBERS and not callable(value):
            limit = len(numbers) + MOST_PER_VARIABLE
            _add_numbers(numbers, name, value, DEEPEST, limit)
            while len(numbers) > limit:  # the last vector or array may have gone past it
                numbers.popitem()
    return numbers


def _add_numbers(numbers: NumbersByPath, path: str, value: Any, depth: int, limit: int) -> None:
    """Add the numbers in a value to a digest, until that has `limit` of them."""
    content = value if type(value) in PLAIN_TYPES else plain(value)
    if is_numpy(content) and content.dtype.kind in NUMERIC_KINDS:
        if content.ndim <= depth:
            for index, item_path in _paths_in_array(path, content.shape):
                numbers[item_path] = float(content.item(index))
    elif isinstance(content, PVector):
        x_path, y_path, z_path = _paths_of_axes(path)
        numbers[x_path] = plain_float(content.x)
        numbers[y_path] = plain_float(content.y)
        if plain(content.z):
            numbers[z_path] = plain_float(content.z)
    elif isinstance(content, Number):
        numbers[path] = as_float(content)
    elif depth:
        for part_path, part in _first_parts(path, value, content):
            if len(numbers) >= limit:
                return
            if type(part) is float:
                numbers[part_path] = part
            else:
                _add_numbers(numbers, part_path, part, depth - 1, limit)


def _first_parts(path: str, value: Any, content: Any) -> list[tuple[str, Any]]:
    """The paths and values of the items or fields that a digest takes. `content` is plain."""
    if isinstance(content, SEQUENCES) or _is_row(content):
        return [(item, content[index]) for index, item in _paths_of_items(path, len(content))]
    if type(value).__module__.startswith("engine.springs") and not callable(value):
        fields = [("position", value.position), ("velocity", value.velocity)]
    else:
        fields = list(_fields(value, MOST_PER_VARIABLE))
    return [(sys.intern(f"{path}.{name}"), field) for name, field in fields]


def plain_float(value: Any) -> float:
    """As as_float(), but it calls none of the sketch's code."""
    return value if type(value) is float else as_float(plain(value))


# These three are cached for speed, and so that thousands of samples share each path.
@functools.lru_cache(1024)
def _paths_of_axes(path: str) -> tuple[str, str, str]:
    return f"{path}.x", f"{path}.y", f"{path}.z"


@functools.lru_cache(1024)
def _paths_of_items(path: str, length: int) -> list[tuple[int, str]]:
    """The index and the path of each item that a digest takes from a list."""
    indices = list(range(min(length, FIRST_ITEMS)))
    if length > 3:  # up to three items may be a vector, whose last is better known as [1] or [2]
        indices.insert(0, -1)
    return [(index, sys.intern(f"{path}[{index}]")) for index in indices]


@functools.lru_cache(256)
def _paths_in_array(path: str, shape: tuple[int, ...]) -> list[tuple[tuple[int, ...], str]]:
    """The index and the path of each number that a digest takes from an array."""
    if not shape:
        return [((), path)]
    found = [
        ((index, *inner_index), inner_path)
        for index, item_path in _paths_of_items(path, shape[0])
        for inner_index, inner_path in _paths_in_array(item_path, shape[1:])
    ]
    return found[:MOST_PER_VARIABLE]


def line_value(value: Any) -> str:
    """What to show beside the line that assigns a value. A long list has nothing worth showing."""
    return "" if _is_row(value) and not _is_short_row(plain(value)) else describe(value)


def describe(value: Any) -> str:
    """A value in a few characters."""
    value = plain(value)
    if is_numpy(value):
        if not _is_short_row(value):
            return " × ".join(map(str, value.shape)) + " array"
        value = value.reshape(-1).tolist() if value.ndim else value.item()
    if isinstance(value, bool):
        return str(value)
    if isinstance(value, Number):
        return NEARLY_ZERO if 0 < abs(value) < SMALLEST_SHOWN else brief(value)
    if isinstance(value, str):
        return f'"{value[:20]}"'
    if isinstance(value, PVector):
        value = value.array() if plain(value.z) else [value.x, value.y]
    if not isinstance(value, list | tuple):
        return ""
    if _is_short_row(value):
        return ", ".join(filter(None, map(_describe_item, value)))
    return "1 item" if len(value) == 1 else f"{len(value)} items"


def _is_short_row(value: Any) -> bool:
    """Whether it is a vector, or has as few numbers as one."""
    if is_numpy(value):
        return bool(value.size <= 3)
    return isinstance(value, PVector) or (0 < len(value) <= 4 and not any(map(_is_row, value)))


def _describe_item(item: Any) -> str:
    """With no more than three decimals, as several must fit."""
    item = plain(item)
    if isinstance(item, float) and 0 < abs(item) < 1:
        return describe(round(item, 3)) if round(item, 3) else NEARLY_ZERO
    return describe(item)


def is_numpy(value: object) -> bool:
    """Whether it is an array or one of an array's numbers."""
    return is_numpy_type(type(value))


def is_numpy_type(kind: type) -> bool:
    """It does not import numpy to ask."""
    numpy = sys.modules.get("numpy")
    return numpy is not None and issubclass(kind, (numpy.ndarray, numpy.generic))


def _is_ours(definition: Any) -> bool:
    """Whether a class or a function is springlab's own."""
    return str(definition.__module__).startswith("engine.")


def _stored_item(owner: Any, key: int | str) -> Any:
    if issubclass(type(owner), dict):
        return dict.get(owner, key)  # which never adds to a defaultdict
    return plain(owner)[key]


def _stored_attribute(owner: Any, name: str) -> Any:
    """The attribute. For a property of the sketch's, that is the property and not its value."""
    found = inspect.getattr_static(owner, name)
    is_safe = type(found) in STORED_FIELDS or (type(found) is property and _is_ours(found.fget))
    return found.__get__(owner) if is_safe else found


def _attributes(value: Any) -> Any:
    """Like vars(), but it passes by `__getattr__` and `__getattribute__`, and may be empty."""
    try:
        return object.__getattribute__(value, "__dict__")
    except AttributeError:
        return {}


def _is_row(value: Any) -> bool:
    value = plain(value)
    return isinstance(value, list | tuple | PVector) or (is_numpy(value) and value.ndim > 0)


def _fields(value: Any, most: int | None = None) -> Iterator[tuple[str, Any]]:
    """The public attributes of an object, or the items of a dictionary that could be attributes."""
    fields = value if type(value) is dict else _attributes(value)
    if callable(value) or "__name__" in fields:  # a function, a class or a module
        return
    for key, field in islice(fields.items(), most):
        name = plain(key)
        if isinstance(name, str) and name.isidentifier() and not name.startswith("_"):
            yield name, field


@functools.lru_cache(256)
def _keys(path: str) -> list[Any]:
    """The names and indices in a path: ["balls", 0, "y"] for `balls[0].y`."""
    steps = f".{path}"
    if PATH_STEP.sub("", steps):
        raise LookupError(path)
    return [int(index) if index else name for index, name in PATH_STEP.findall(steps)]
