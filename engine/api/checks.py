"""Refusing bad arguments in plain words, while the learner's line is still on the stack."""

import math
import reprlib
from typing import Any

from engine.api import constants

# Larger numbers are clamped to this, so that the product of any three is still finite.
HUGE = 1e100


def describe(value: object) -> str:
    """A value as a message should show it."""
    return f'the text "{value[:40]}"' if isinstance(value, str) else reprlib.repr(value)


def number(call: str, value: Any) -> float:
    """`value` as a float, which may be NaN or infinite."""
    try:
        finite = math.isfinite(value)  # unlike float(), this refuses text
    except OverflowError:
        return HUGE if value > 0 else -HUGE
    except TypeError:
        hint = " Give its .x and .y separately." if hasattr(value, "heading") else ""
        raise TypeError(f"{call}() needs a number, but got {describe(value)}.{hint}") from None
    return max(-HUGE, min(float(value), HUGE)) if finite else float(value)


def within(call: str, what: str, value: Any, low: float, high: float = math.inf) -> float:
    """`value` as a finite float from `low` to `high`."""
    result = number(call, value)
    if not (low <= result <= high and math.isfinite(result)):
        limits = f"from {low:g} to {high:g}" if high < math.inf else f"of at least {low:g}"
        raise ValueError(f"{call}() needs {what} {limits}, but got {result:g}.")
    return result


def one_of(call: str, value: Any, *names: str) -> int:
    """`value`, which must be one of the constants with these names."""
    for name in names:
        known: int = getattr(constants, name)
        if isinstance(value, int) and value == known:
            return known
    choices = f"{', '.join(names[:-1])} or {names[-1]}" if names[1:] else names[0]
    hint = " Write the name in capitals, without quotes." if isinstance(value, str) else ""
    raise ValueError(f"{call}() takes {choices}, but got {describe(value)}.{hint}")


def wrong_count(call: str, expected: str, values: tuple[object, ...]) -> TypeError:
    return TypeError(f"{call}() takes {expected} arguments, but got {len(values)}.")
