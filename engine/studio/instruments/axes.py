"""Axes for plots and the ruler: their limits, their ticks, and where a value is along them."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import pygame
from pygame import FRect
from pygame.math import lerp

from engine.api.recording.frame import Point
from engine.studio.ui.pen import Pen
from engine.studio.ui.theme import BODY, SMALL, Theme

Limits = tuple[float, float]  # the lowest and the highest value on an axis
HUGE = 1e300  # arithmetic on anything larger may overflow
MARGIN = 0.06  # at each end of an axis, as a share of what the values span
Y_NUMBERS_WIDTH = 50  # the room that the numbers of a y axis take
X_NUMBERS_HEIGHT = 24
TITLE_ROOM = 22  # beyond the numbers of either axis


def limits_of(values: Iterable[float]) -> Limits:
    """Limits that hold the values with a margin, leaving out any that are huge or not numbers."""
    usable = list(values)
    if not 0 < sum(map(abs, usable)) < HUGE:  # seldom, and sifting them takes thrice as long
        usable = [value for value in usable if abs(value) < HUGE] or [0.0]
    low = min(usable)
    high = max(usable)
    span = high - low
    # A flat line still needs an axis.
    least_span = max(abs(high) * 0.01, 1e-9) if high or low else 2
    padding = max(span * MARGIN, (least_span - span) / 2)
    return low - padding, high + padding


def tick_text(tick: float) -> str:
    """A tick's number in few characters: 2.5e6, not 2.5e+06."""
    if abs(tick) < 1e6:
        return f"{tick:.6g}"
    return f"{tick:.4g}".replace("e+0", "e").replace("+", "")


def paint_x_title(pen: Pen, colour: str, title: str, area: FRect) -> None:
    """Write a title under the numbers that are under this area."""
    y = area.bottom + X_NUMBERS_HEIGHT + TITLE_ROOM / 2
    pen.text(pen.fit(title, area.width), (area.centerx, y), colour, align=0.5)


def paint_y_title(pen: Pen, colour: str, title: str, left: float, area: FRect) -> None:
    """Write a title that reads upward, level with this area, in the room from `left` on."""
    image = pygame.transform.rotate(pen.rendered(pen.fit(title, area.height), colour, BODY), 90)
    room = pen.pixels(FRect(left, area.y, TITLE_ROOM, area.height))
    pen.surface.blit(image, image.get_rect(center=room.center))


class Axis(NamedTuple):
    """Spreads the values from `low` to `high` along a line of the screen."""

    low: float
    high: float
    start: float  # the screen coordinate of `low`
    length: float  # negative if it goes upward

    def place(self, value: float) -> float:
        """The screen coordinate of a value."""
        return self.start + (value - self.low) * (self.length / (self.high - self.low))

    def value_at(self, coordinate: float) -> float:
        """The value at a screen coordinate, or at the nearer end of the axis."""
        return lerp(self.low, self.high, (coordinate - self.start) / self.length)

    def ticks(self, most: float) -> list[float]:
        """Evenly spaced round numbers within the axis, about `most` of them or fewer."""
        low, high, _, _ = self
        least_step = (high - low) / most
        precision = max(abs(low), abs(high)) * 1e-12 + 1e-200  # floats cannot take a finer step
        if not precision < least_step < math.inf:
            return []
        power_of_ten = 10.0 ** math.floor(math.log10(least_step))
        ticks: list[float] = []
        for multiple in (20, 10, 5, 2, 1, 0.5):
            step = power_of_ten * multiple
            if step >= least_step or len(ticks) < 2:  # one number alone gives no scale
                counts = range(math.ceil(low / step), math.floor(high / step) + 1)
                ticks = [count * step for count in counts]
        return ticks


class Axes:
    """An x axis and a y axis that fill `rect`. Their numbers go outside it."""

    def __init__(
        self, rect: FRect, x_limits: Limits, y_limits: Limits, downward: bool = False
    ) -> None:
        self.rect = rect
        self.x = Axis(*x_limits, rect.left, rect.width)
        if downward:
            self.y = Axis(*y_limits, rect.top, rect.height)
        else:
            self.y = Axis(*y_limits, rect.bottom, -rect.height)

    def place(self, points: Iterable[Point]) -> list[Point]:
        """Where the points are on the screen."""
        # Axis.place() is written out, which saves two calls for each of a plot's many points.
        x_low, x_high, x_start, width = self.x
        y_low, y_high, y_start, height = self.y
        x_scale = width / (x_high - x_low)
        y_scale = height / (y_high - y_low)
        return [
            (x_start + (x - x_low) * x_scale, y_start + (y - y_low) * y_scale) for x, y in points
        ]

    def paint_y_axis(self, pen: Pen, theme: Theme, colour: str, *, on_right: bool = False) -> None:
        """Paint its numbers in this colour. Only an axis on the left has grid lines."""
        rect = self.rect
        for tick in self.y.ticks(most=max(rect.height / 36, 3.5)):
            y = self.y.place(tick)
            if on_right:
                pen.text(tick_text(tick), (rect.right + 6, y), colour, SMALL)
            else:
                pen.text(tick_text(tick), (rect.x - 6, y), colour, SMALL, align=1)
                pen.box(FRect(rect.x, y, rect.width, 1), theme.raised)

    def paint_upright_grid(self, pen: Pen, theme: Theme) -> None:
        """Paint a grid line at each number of the x axis."""
        for tick in self._x_ticks():
            pen.box(self.rect.move_to(x=self.x.place(tick), width=1), theme.raised)

    def paint_edges(self, pen: Pen, colour: str) -> None:
        """Paint the two axes as firm lines."""
        pen.box(self.rect.move_to(width=1), colour)
        pen.box(self.rect.move_to(top=self.rect.bottom, height=1), colour)

    def paint_x_axis(self, pen: Pen, theme: Theme, title_left: float = math.inf) -> None:
        """Paint its line, and those of its ticks whose numbers are clear of its title."""
        rect = self.rect
        pen.box(FRect(rect.bottomleft, (rect.width, 1)), theme.rule)
        for tick in self._x_ticks():
            x = self.x.place(tick)
            if x + pen.width(tick_text(tick), SMALL) / 2 < title_left:
                pen.box(FRect(x, rect.bottom, 1, 3), theme.rule)
                pen.text(tick_text(tick), (x, rect.bottom + 12), theme.muted, SMALL, align=0.5)

    def _x_ticks(self) -> list[float]:
        return self.x.ticks(most=max(self.rect.width / 56, 2.5))
