"""A sketch's values as plain numbers, for traces, plots, checks and the code pane."""

import re
from collections import deque
from collections.abc import Iterator
from typing import Any

import numpy as np

from engine.api import PVector
from engine.live.sketch import Sketch
from engine.numerals import Number, brief

SMALL_ARRAY = 256  # numbers; larger arrays are not plotted
STEP = re.compile(r"\[(-?\d+)\]|\.(\w+)")


def variables(sketch: Sketch) -> dict[str, Any]:
    """The top-level variables, then the locals of the last draw()."""
    every = sketch.program.namespace | sketch.seen.get("locals", {})
    return {name: value for name, value in every.items() if not name.startswith("__")}


def root_of(path: str) -> str:
    """The variable that a path starts from: `position` in `position[0][1]`."""
    return re.split(r"[\[.]", path, maxsplit=1)[0]


def follow(values: dict[str, Any], path: str) -> Any:
    """Look up a name with any indices and fields: `position[0][1]`, `ball.velocity.x`."""
    if path in values:
        return values[path]
    root = root_of(path)
    value = values.get(root) if not STEP.sub("", path[len(root) :]) else None
    try:
        for index, field in STEP.findall(path):
            value = value[int(index)] if index else getattr(value, field)  # type: ignore[index]
    except (LookupError, AttributeError, TypeError):
        return None
    return value


def number_at(values: dict[str, Any], path: str) -> float:
    """NaN where there is no such number."""
    try:
        return float(follow(values, path))
    except (TypeError, ValueError, OverflowError):
        return np.nan


def flatten(name: str, value: Any, depth: int = 4) -> Iterator[tuple[str, Number]]:
    """Each number inside a value, with the path that `follow` takes to it."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Number):
        yield name, value + 0 if isinstance(value, bool) else value
    elif isinstance(value, PVector):
        yield from ((f"{name}.{axis}", getattr(value, axis)) for axis in "xyz")
    elif depth and isinstance(value, list | tuple | deque):
        for index, item in enumerate(value):
            yield from flatten(f"{name}[{index}]", item, depth - 1)
    elif depth and not callable(value) and "__name__" not in getattr(value, "__dict__", {}):
        for field, item in getattr(value, "__dict__", {}).items():
            if not field.startswith("_"):
                yield from flatten(f"{name}.{field}", item, depth - 1)


def keepsake(value: Any, depth: int = 1) -> Any:
    """A small copy that later frames cannot change; a description, of anything too large."""
    kind = type(value)
    if kind is float or kind is int or kind is bool:
        return value
    if kind is np.ndarray:
        small = value.size <= SMALL_ARRAY and value.dtype.kind in "fiub"
        return value.copy() if small else " × ".join(map(str, value.shape)) + " array"
    if kind is PVector:
        return value.copy()
    if isinstance(value, np.generic):
        return keepsake(value.item())
    if kind is str:
        return f'"{value[:20]}"'
    if kind is list or kind is tuple:
        small = len(value) <= 4 and depth
        return tuple(keepsake(it, 0) for it in value) if small else f"{len(value)} items"
    if depth and not callable(value) and kind.__module__ == "__sketch__":
        return Fields(
            {name: keepsake(it, 0) for name, it in getattr(value, "__dict__", {}).items()}
        )
    return None


class Fields:
    """The numbers of one of the learner's own objects."""

    def __init__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields)


def describe(kept: Any) -> str:
    """A keepsake in a few characters."""
    if isinstance(kept, np.generic):  # inside a PVector made from an array
        kept = kept.item()
    if isinstance(kept, bool | str):
        return str(kept)
    if isinstance(kept, Number):
        return brief(kept)
    if isinstance(kept, PVector):
        kept = (kept.x, kept.y, kept.z) if kept.z else (kept.x, kept.y)
    if isinstance(kept, np.ndarray):
        if kept.ndim > 1 or kept.size > 3:
            return f"… {describe(kept[-1])}" if len(kept) else "empty"
        kept = tuple(kept.reshape(-1).tolist())
    return ", ".join(map(describe, kept)) if isinstance(kept, tuple) else ""
