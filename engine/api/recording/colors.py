"""Turns the many ways to write a colour into one 0xAARRGGBB number.

A colour's four *parts* are red, green, blue and alpha, or in HSB mode hue, saturation, brightness
and alpha. Where the first three can be either, they are called x, y and z.
Its *ranges* are the largest value of each part, as colorMode() set them.
"""

import colorsys
import functools
import re
from math import floor
from typing import Any

from engine.api.basics.checks import Arguments, clamp, describe, to_float, wrong_count
from engine.api.basics.constants import HSB, RGB
from engine.api.recording.color_names import named_colors
from engine.api.recording.frame import OPAQUE, RGB_BITS, Argb
from engine.errors import BadValue

Parts = tuple[float, ...]

DEFAULT_RANGES = (255.0, 255.0, 255.0, 255.0)
TOLERANCE = 1e-6  # keeps a part that should be whole from being rounded down
ALPHA_BITS = [alpha << 24 for alpha in range(256)]
PLAIN_NUMBERS = (int, float)


class Color(int):
    """A colour made by color(): the number 0xAARRGGBB."""

    __slots__ = ()

    def __repr__(self) -> str:
        alpha, *parts = self.to_bytes(4)
        if alpha < 255:
            parts.append(alpha)
        return f"color{tuple(parts)}"


def parse(call: str, values: Arguments, mode: int, ranges: Parts) -> Argb:
    """The colour that the arguments of fill(), stroke() and the like stand for."""
    # The first block is a short cut for plain numbers that are in range. It gives what _parse()
    # would, several times as fast. Such colours are the commonest, and often too varied to cache.
    # Whole numbers are all from 0 to 255 if their bitwise OR is. floor() is quickest with a float.
    count = len(values)
    try:
        if count == 3 or count == 4:
            if ranges is DEFAULT_RANGES and mode == RGB:
                red: int = floor(values[0] + 0.0)
                green: int = floor(values[1] + 0.0)
                blue: int = floor(values[2] + 0.0)
                alpha: int = floor(values[3] + 0.0) if count == 4 else 255
                if 0 <= red | green | blue | alpha <= 255:
                    return ALPHA_BITS[alpha] + (red * 0x10000 + green * 0x100 + blue)
            else:
                x = values[0] / ranges[0]
                y = values[1] / ranges[1]
                z = values[2] / ranges[2]
                share = values[3] / ranges[3] if count == 4 else 1.0
                if 0.0 <= x <= 1.0 and 0.0 <= y <= 1.0 and 0.0 <= z <= 1.0 and 0.0 <= share <= 1.0:
                    return pack(mode, x, y, z, share)
        elif count == 1 and type(values[0]) is Color:
            return int(values[0])
        elif ranges is DEFAULT_RANGES and 0 < count < 3 and type(values[0]) in PLAIN_NUMBERS:
            grey: int = floor(values[0] + 0.0)
            alpha = floor(values[1] + 0.0) if count == 2 else 255
            if 0 <= grey | alpha <= 255:
                return ALPHA_BITS[alpha] + grey * 0x10101
    except (TypeError, ValueError, OverflowError):
        pass

    try:
        return _parse_cached(call, mode, ranges, *values)
    except TypeError:  # lists and arrays cannot be cached; real mistakes are raised again
        return _parse(call, mode, ranges, *values)


def parse_pixel(call: str, value: Any) -> Argb:
    """The colour for a pixel, where a whole number is always 0xAARRGGBB and never a grey."""
    if hasattr(value, "__index__") and not hasattr(value, "__len__"):
        return int(value) & 0xFFFFFFFF
    return parse(call, (value,), RGB, DEFAULT_RANGES)


def _parse(call: str, mode: int, ranges: Parts, *values: Any) -> Argb:
    """As parse(), with no short cuts."""
    count = len(values)
    if count in (1, 2):
        color = _parse_one(call, mode, ranges, values[0])
        return color if count == 1 else fade(color, _fraction(call, values[1], ranges[3]))
    if count not in (3, 4):
        raise wrong_count(call, "1 to 4", values)
    alpha = _fraction(call, values[3], ranges[3]) if count == 4 else 1.0
    x = _fraction(call, values[0], ranges[0])
    y = _fraction(call, values[1], ranges[1])
    z = _fraction(call, values[2], ranges[2])
    return pack(mode, x, y, z, alpha)


# Typed, because the Color 0 is transparent while the number 0 is black.
_parse_cached = functools.lru_cache(maxsize=4096, typed=True)(_parse)


def _parse_one(call: str, mode: int, ranges: Parts, value: Any) -> Argb:
    """The colour of one argument: a Color, text, a sequence, a hex number or a grey."""
    if isinstance(value, Color):
        return int(value)
    if isinstance(value, str):
        return _parse_text(call, value)
    if isinstance(value, tuple | list) or getattr(value, "ndim", 0) == 1:
        if len(value) not in (3, 4):
            raise BadValue(f"{call}() needs 3 or 4 numbers in a colour, not {len(value)}.")
        return _parse(call, mode, ranges, *value)
    # As in Processing, a whole number that has alpha bits is a colour and not a grey.
    if hasattr(value, "__index__") and (-0x80000000 <= value < 0 or RGB_BITS < value <= 0xFFFFFFFF):
        return int(value) & 0xFFFFFFFF
    if isinstance(value, int) and max(0xFFFF, ranges[0]) < value <= RGB_BITS:
        return OPAQUE | value  # such as 0xFF8800, which is far too large to be meant as a grey
    grey = _fraction(call, value, ranges[0])
    return pack(RGB, grey, grey, grey, 1.0)


def _fraction(call: str, value: Any, largest: float) -> float:
    """One part of a colour, from 0 to 1."""
    if type(value) not in (float, int):
        value = to_float(call, value)
    return clamp(value, 0, largest) / largest


def _parse_text(call: str, text: str) -> Argb:
    """The colour of a name, or of #RGB, #RGBA, #RRGGBB or #RRGGBBAA."""
    name = text.lower().replace(" ", "")
    if re.fullmatch(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", name):
        digits = name[1:]
        if len(digits) <= 4:
            digits = "".join(digit * 2 for digit in digits)
        alpha = digits[6:] or "ff"
        return int(alpha + digits[:6], 16)
    known = named_colors()
    if name in known:
        return OPAQUE | known[name]
    import difflib

    if re.fullmatch(r"[0-9a-f]{6}", name):
        similar = [f"#{text}"]
    else:
        similar = difflib.get_close_matches(name[:40], filter(str.isalpha, known), 1)
    hint = f'Did you mean "{similar[0]}"?' if similar else 'Try a name like "red", or "#FF8800".'
    raise BadValue(f"{call}() got {describe(text)}, which is not a colour. {hint}", text)


def pack(mode: int, x: float, y: float, z: float, alpha: float, bias: float = TOLERANCE) -> Argb:
    """A colour from its parts, each from 0 to 1.

    Processing rounds them down. A bias of 0.5 rounds them to the nearest.
    """
    red, green, blue = colorsys.hsv_to_rgb(x, y, z) if mode == HSB else (x, y, z)
    return ALPHA_BITS[floor(alpha * 255.0 + bias)] + (
        floor(red * 255.0 + bias) * 0x10000
        + floor(green * 255.0 + bias) * 0x100
        + floor(blue * 255.0 + bias)
    )


@functools.lru_cache(maxsize=256)
def unpack(mode: int, color: Argb) -> Parts:
    """The parts of a colour, each from 0 to 1."""
    alpha, red, green, blue = color.to_bytes(4)
    rgb = (red / 255, green / 255, blue / 255)
    x, y, z = colorsys.rgb_to_hsv(*rgb) if mode == HSB else rgb
    return x, y, z, alpha / 255


def blend(mode: int, start: Argb, stop: Argb, amount: float) -> Argb:
    """The colour part of the way from one to another, with `amount` from 0 to 1."""
    x1, y1, z1, alpha1 = unpack(mode, start)
    x2, y2, z2, alpha2 = unpack(mode, stop)
    x = x1 + (x2 - x1) * amount
    y = y1 + (y2 - y1) * amount
    z = z1 + (z2 - z1) * amount
    return pack(mode, x, y, z, alpha1 + (alpha2 - alpha1) * amount, 0.5)


def fade(color: Argb, opacity: float, bias: float = TOLERANCE) -> Argb:
    """A colour with its alpha multiplied by `opacity`, and rounded as in pack()."""
    alpha = floor((color >> 24) * opacity + bias)
    return alpha << 24 | color & RGB_BITS
