"""Numbers as people type them and read them."""

import math
import re

from engine.errors import UserError

Number = int | float
PLAIN_SIGNS = str.maketrans("−–－＋．，", "---+.,")  # as pasted, or typed on a CJK keyboard


def parse_number(typed: str) -> Number:
    text = typed.translate(PLAIN_SIGNS).strip()
    if not text:
        raise UserError("No number was given. Type one, such as 2.5.")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        thousands, decimal = text.replace(",", ""), text.replace(",", ".")
        raise UserError(f"Does {text} mean {thousands} or {decimal}? Type the one you mean.")
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        raise UserError(f"“{text}” is not a number. Type one such as 2.5.") from None
    if not math.isfinite(value):
        raise UserError(f"“{text}” is not a finite number. Type one such as 2.5.")
    return int(text) if re.fullmatch(r"[-+]?\d+", text) else value


def written_like(value: Number, original: Number) -> Number:
    """The value as it would stand in the file: short digits, and 2.0 stays a float."""
    if value == original:  # rounding 1 / 60 would make a change of what is none
        return original
    if isinstance(value, int):
        return value if isinstance(original, int) else float(value)
    value = float(f"{value:.15g}") + 0.0
    whole = isinstance(original, int) and value.is_integer() and abs(value) < 1e15
    return int(value) if whole else value


def is_same_number(one: Number, other: Number) -> bool:
    """Whether they differ by no more than the rounding of `written_like`."""
    try:
        return math.isclose(one, other, rel_tol=1e-14)
    except OverflowError:  # a whole number too large for a float
        return one == other


def round_to_digits(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def round_down(value: float, digits: int) -> float:
    """For a positive limit, which must still hold once it is shortened."""
    unit = 10.0 ** (math.floor(math.log10(value)) - digits + 1)
    return round_to_digits(math.floor(value / unit) * unit, digits)


def brief(value: Number) -> str:
    """About four digits: enough to follow a moving value, and steady enough to read."""
    size = abs(value)
    if isinstance(value, int) and size >= 1e300:
        return "huge"
    if 1000 <= size < 1e7:
        return f"{value:.0f}"
    if size < 1:
        return f"{value + 0:.3g}" if size else "0"
    return f"{value:.4g}"


def as_code(value: Number, before: str, after: str) -> str:
    """The number, in brackets where it would be misread: `(-2)**n`, `(3).real`, `return(1)`."""
    after = after.lstrip()
    is_negative_base = value < 0 and after.startswith("**")
    if is_negative_base or after.startswith(".") or before[-1:].isalpha():
        return f"({value!r})"
    return repr(value)
