"""The sizes of the arrows in the sketch's own units: the value of each, and the key to them."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from pygame import FRect, Vector2

from engine.motion.units import Units, unit_of
from engine.numerals import brief, round_to_digits
from engine.studio.instruments.canvas import LABEL_HEIGHT, Overlay
from engine.studio.ui.theme import SMALL

VELOCITY_NAME = re.compile(r"(?i)v_?[xy]?|(velocity|speed)\w*")
USUAL_SIZES = (1e-100, 1e100)  # beyond these a scale is no help, and its arithmetic may fail
FINEST = 1e-3  # of a full arrow; less reads as 0
MARGIN = 10
GAP = 8


class Gauge(NamedTuple):
    """Measures the forces, or the velocities. The sizes that it is given are in pixels."""

    name: str
    full_size: float  # whose arrow has the full length
    scale: float | None  # pixels to the sketch's unit of length, if that is known
    unit: str

    @property
    def full_value(self) -> float | None:
        """The full size in the sketch's units, or None if no values can be given."""
        if not self.scale:
            return None
        value = self.full_size / self.scale
        smallest, largest = USUAL_SIZES
        return value if smallest < value < largest else None

    def reading(self, size: float) -> str:
        """A size in the sketch's units, such as "4.91 N", or else nothing."""
        if not (self.full_value and self.scale):
            return ""
        decimals = -math.floor(math.log10(self.full_value * FINEST))
        return self.with_unit(round_to_digits(round(size / self.scale, decimals), 3))

    def with_unit(self, value: float) -> str:
        return f"{brief(value)} {self.unit}".rstrip()


def force_unit(labels: Iterable[str], mass_name: str, units: Units) -> str:
    """The forces are added up, so a unit that is written for one, or for their sum, is for all."""
    if not units:
        return ""
    names = [label.removeprefix("-") for label in (*labels, "force")]
    paths = [name + axis for name in names if name.isidentifier() for axis in ("", "X", "Y")]
    is_in_newtons = unit_of(mass_name, units) == "kg" and speed_unit(units) == "m/s"
    return _shared_unit(paths, units) or ("N" if is_in_newtons else "")


def speed_unit(units: Units) -> str:
    return _shared_unit(filter(VELOCITY_NAME.fullmatch, units), units)


def _shared_unit(paths: Iterable[str], units: Units) -> str:
    """Their unit, unless they have none or they differ."""
    found = {unit_of(path, units) for path in paths} - {""}
    return found.pop() if len(found) == 1 else ""


def paint_key(overlay: Overlay, gauges: Iterable[Gauge], full_length: float) -> None:
    """In the top right corner, paint an arrow of a round size for each gauge that has values."""
    pen = overlay.pen
    colour = overlay.theme.muted
    left = overlay.rect.right - MARGIN - full_length
    top = overlay.rect.top + MARGIN
    for gauge in sorted(gauges, key=lambda gauge: gauge.name):
        if not gauge.full_value:
            continue
        value = _round_below(gauge.full_value)
        text = f"{gauge.name} {gauge.with_unit(value)}"
        text_width = pen.width(text, SMALL) + GAP
        row = FRect(left - text_width, top, text_width + full_length, LABEL_HEIGHT)
        # It gives way to the ruler, to an arrow and to the row before.
        while row.collidelistall(overlay.occupied) and overlay.rect.contains(row):
            row.y += 4
        if not overlay.rect.contains(row):
            return
        overlay.occupied.append(row.inflate(8, 2))
        pen.box(row.inflate(6, 0), overlay.background, 3)
        pen.text(text, row.midleft, colour, SMALL)
        length = value / gauge.full_value * full_length
        overlay.arrow(Vector2(left, row.centery), Vector2(left + length, row.centery), colour)


def _round_below(value: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that is no more than this, but for rounding."""
    value = round_to_digits(value, 6)
    power = 10.0 ** math.floor(math.log10(value))
    return next((digit * power for digit in (5, 2) if digit * power <= value), power)
