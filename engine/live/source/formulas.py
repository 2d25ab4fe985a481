"""What a top-level formula may use, if a slider or an edit is to work it out again mid-run."""

import functools
from pathlib import Path
from typing import Any

from engine.api.api import Api
from engine.core.declarations import Formulas

# Functions and methods, of the API, Python, math and numpy, that only give a value.
_CALLS = """
    PVector color lerpColor map constrain lerp norm dist mag sq fromAngle heading magSq copy
    abs min max pow round sum len range int float str bool list tuple dict set zip enumerate sorted
    sin cos tan asin acos atan atan2 radians degrees sqrt exp log floor ceil hypot
    array zeros ones full zeros_like arange linspace outer stack vstack hstack reshape
"""
CALLS = frozenset(_CALLS.split())


def formulas_for(names: dict[str, Any]) -> Formulas:
    """`names` are those of a run whose top level has just ended."""
    steady = dict(_steady_names())
    if names["color"](1, 2, 3) != steady["color"](1, 2, 3):  # it has called colorMode()
        del steady["color"], steady["lerpColor"]
    return Formulas(steady, CALLS)


@functools.cache
def _steady_names() -> dict[str, Any]:
    names = Api(Path(), 0).names
    return {it: names[it] for it in names if it in CALLS or it.isupper() or it == "__import__"}
