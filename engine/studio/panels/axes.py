"""A pair of labelled axes, scaled to whatever is drawn on them."""

import math

import numpy as np
from pygame import FRect

from engine.course.physics import Array
from engine.studio.pen import Pen
from engine.studio.theme import MUTED, RAISED, SMALL


class Axes:
    def __init__(self, rect: FRect, across: Array, along: Array, *, downward: bool) -> None:
        self.rect = rect
        self._x, self._y = _span(across, 0), _span(along, 0.08)
        self._downward = downward

    def place(self, xs: Array, ys: Array) -> Array:
        (left, right), (low, high), rect = self._x, self._y, self.rect
        share = (np.clip(ys, -1e300, 1e300) - low) / (high - low)
        x = rect.x + (xs - left) / (right - left) * rect.width
        return np.column_stack([x, rect.y + (share if self._downward else 1 - share) * rect.height])

    def paint(self, pen: Pen, x_label: str) -> None:
        rect = self.rect
        ticks = _ticks(*self._y, max(4, rect.height // 24))
        for tick, (_, y) in zip(ticks, self.place(ticks * 0, ticks).tolist(), strict=True):
            pen.box(FRect(rect.x, y, rect.width, 1), RAISED)
            pen.text(f"{tick:.5g}", (rect.x - 6, y), MUTED, SMALL, align=1)
        room = rect.right - pen.text(x_label, (rect.right, rect.bottom + 11), MUTED, SMALL, 1) - 24
        ticks = _ticks(*self._x, rect.width // 80)
        for tick, (x, _) in zip(ticks, self.place(ticks, ticks * 0).tolist(), strict=True):
            if x < room:
                pen.box(FRect(x, rect.bottom, 1, 3), MUTED)
                pen.text(f"{tick:.7g}", (x, rect.bottom + 11), MUTED, SMALL, align=0.5)


def _span(values: Array, margin: float) -> tuple[float, float]:
    values = values[abs(values) < 1e300]
    low, high = (float(values.min()), float(values.max())) if values.size else (0, 1)
    least = max(abs(high) * 0.01, 1e-3)  # a flat line still needs an axis
    pad = max((high - low) * margin, (least - (high - low)) / 2)
    return low - pad, high + pad


def _ticks(low: float, high: float, most: float) -> Array:
    rough = (high - low) / max(most, 1)
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * size for size in (1, 2, 5, 10, 20) if unit * size >= rough)
    return np.arange(math.ceil(low / step), math.floor(high / step) + 1, dtype=float) * step
