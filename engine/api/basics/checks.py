"""Checks of arguments. They raise errors in plain words while the learner's line is on the stack.

Throughout the API, a parameter called `call` is the name that such a message gives, like "circle".
"""

import math
import reprlib
import sys
from pathlib import Path
from typing import Any

from engine.api.basics import constants
from engine.api.basics.missing import NO_3D
from engine.errors import BadType, BadValue

Arguments = tuple[Any, ...]  # as a sketch gave them, not yet checked
Size = tuple[int, int]  # width, height

# Larger numbers are clamped to this, so that the product of any three is still finite.
HUGE = 1e100
FILE_FOUND = "springlab.file_found"  # an audit event, by which a page learns what files to carry
MAX_CANVAS = 4096
CONSTANTS = vars(constants)


def describe(value: object) -> str:
    """A value as a message should show it."""
    return f'the text "{value[:40]}"' if isinstance(value, str) else reprlib.repr(value)


def clamp(value: float, low: float, high: float) -> float:
    """`value`, or the nearer limit if it is outside them. NaN gives `low`."""
    if value > high:
        value = high
    return value if value > low else low


def to_float(call: str, value: Any) -> float:
    """`value` as a float, which may be NaN or infinite."""
    if type(value) is float and -HUGE < value < HUGE:
        return value
    try:
        is_finite = math.isfinite(value)  # unlike float(), this refuses text
    except OverflowError:
        return HUGE if value > 0 else -HUGE
    except TypeError:
        is_vector = hasattr(value, "heading")  # PVector cannot be imported here
        hint = " Give its .x and .y separately." if is_vector else ""
        raise BadType(f"{call}() needs a number, but got {describe(value)}.{hint}", value) from None
    return clamp(float(value), -HUGE, HUGE) if is_finite else float(value)


def in_range(call: str, what: str, value: Any, low: float, high: float = math.inf) -> float:
    """`value` as a finite float from `low` to `high`. `what` names it, like "a width"."""
    number = to_float(call, value)
    if low <= number <= high and math.isfinite(number):
        return number
    limits = f"from {low:g} to {high:g}" if high < math.inf else f"of at least {low:g}"
    raise BadValue(f"{call}() needs {what} {limits}, but got {number:g}.")


def one_of(call: str, value: Any, *names: str) -> int:
    """`value`, which must be one of the two or more constants with these names."""
    if isinstance(value, int):
        for name in names:
            if value == CONSTANTS[name]:
                return int(value)
    choices = f"{', '.join(names[:-1])} or {names[-1]}"
    hint = " Write the name in capitals, without quotes." if isinstance(value, str) else ""
    raise BadValue(f"{call}() takes {choices}, but got {describe(value)}.{hint}")


def wrong_count(call: str, expected: str, values: Arguments) -> TypeError:
    """The error to raise for the wrong number of arguments."""
    return BadType(f"{call}() takes {expected} arguments, but got {len(values)}.")


def canvas_size(call: str, width: Any, height: Any, renderer: object) -> Size:
    """The size that the arguments of size() or createGraphics() ask for."""
    if renderer not in (constants.JAVA2D, constants.P2D):
        raise BadValue(f"{call}() cannot use {describe(renderer)} as a renderer. {NO_3D}")
    return (
        int(in_range(call, "a width", width, 1, MAX_CANVAS)),
        int(in_range(call, "a height", height, 1, MAX_CANVAS)),
    )


def find_file(call: str, folder: Path, name: object) -> Path:
    """The file of this name beside the sketch or in its data folder."""
    if not isinstance(name, str | Path):
        raise BadType(f"{call}() needs a file's name in quotes, not {describe(name)}.", name)
    places = (folder, folder / "data")
    for place in places:
        if (place / name).is_file():
            sys.audit(FILE_FOUND, place / name)
            return (place / name).resolve()
    import difflib

    files = {file.name.lower(): file.name for place in places for file in place.glob("*.*")}
    similar = difflib.get_close_matches(str(name).lower(), files, 1)
    hint = f' Did you mean "{files[similar[0]]}"?' if similar else ""
    raise BadValue(f'{call}() found no "{name}" beside the sketch or in its data folder.{hint}')
