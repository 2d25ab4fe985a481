"""The plot of variables against the frame or the time, or of a position against its velocity."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from engine.api.recording.frame import Point
from engine.motion.measures import IN_FRAMES
from engine.motion.readings import Curve, Readings, TargetLine, X, Y
from engine.motion.units import labelled, unit_of
from engine.numerals import brief
from engine.studio.instruments.axes import (
    X_NUMBERS_HEIGHT,
    Y_NUMBERS_WIDTH,
    Axes,
    Limits,
    limits_of,
)
from engine.studio.instruments.state import Instruments
from engine.studio.ui.pen import Pen
from engine.studio.ui.theme import SMALL, Theme

LEGEND_GAP = 14
LEGEND_HEIGHT = 12
SAMPLE_WIDTH = 18  # of a piece of line in the legend
RIGHT_MARGIN = 14
SAME_CHANGE = 20  # frames; changes as close as this get one mark
MOST_FLATTENING = 6  # of this run's curve, to make room for the others


class CurveGroup(NamedTuple):
    """Curves that share a y axis."""

    curves: Sequence[Curve]
    axes: Axes


class Plot:
    """One painting of the plot, in a rectangle that includes the numbers on its axes."""

    def __init__(
        self, pen: Pen, theme: Theme, instruments: Instruments, readings: Readings, rect: FRect
    ) -> None:
        self._pen = pen
        self._theme = theme
        self._instruments = instruments
        self._readings = readings
        self._clock = readings.clock if readings.in_time else None
        self.is_phase = readings.phase is not None
        self.curves = (readings.phase,) if readings.phase else readings.curves
        self.x_title_rect = FRect()  # these two are set by painting
        self.exact_rect = FRect()
        self._target = None if self.is_phase else instruments.target

        grouped = _by_y_axis(self.curves)
        right_margin = Y_NUMBERS_WIDTH if len(grouped) > 1 else RIGHT_MARGIN
        width = max(rect.width - Y_NUMBERS_WIDTH - right_margin, 1)
        self._has_compared = any(curve.compared for curve in self.curves)
        legend = LEGEND_HEIGHT if self._has_compared or "exact" in instruments.views else 0
        height = max(rect.height - legend - X_NUMBERS_HEIGHT, 1)
        self.area = FRect(rect.x + Y_NUMBERS_WIDTH, rect.y + legend, width, height)

        first, last = readings.span
        x_limits = _limits(self.curves, X) if self.is_phase else (self._x(first), self._x(last))
        # Heights grow downward, as on the canvas, and beside them so do the other values.
        downward = any(curve.downward for curve in self.curves)
        self.groups = [
            CurveGroup(
                curves, Axes(self.area, x_limits, _limits(curves, Y, self._target), downward)
            )
            for curves in grouped
        ]
        self.axes = self.groups[0].axes  # with the y axis that is on the left

    def colour(self, curve: Curve) -> str:
        return self._instruments.curve_colour(curve.name, self._theme)

    @property
    def x_title(self) -> str:
        if self.is_phase:
            velocity = self.curves[0].against
            return labelled(velocity, unit_of(velocity, self._readings.units)) or "velocity"
        return labelled("time", self._clock.unit) if self._clock else "frame"

    def frame_at(self, x: float) -> int:
        """The frame at this x of the screen."""
        value = self.axes.x.value_at(x)
        return round(self._clock.frame_at(value) if self._clock else value)

    def moment(self, frame: int) -> str:
        """A frame in words: by its time, if that is what the plot is against."""
        if self._clock:
            return _with_unit(f"t = {brief(self._clock.time_at(frame))}", self._clock.unit)
        return f"frame {frame}"

    def measurements(self, *, with_units: bool = True) -> list[str]:
        """What has been measured of a lone curve, such as "period 65 frames"."""
        if len(self.curves) != 1:
            return []
        [curve] = self.curves
        readings = self._readings
        phrases = []
        for name, value in curve.measured.items():
            unit = unit_of(curve.label, readings.units)
            if name in IN_FRAMES and self._clock and readings.frame_time:
                value *= readings.frame_time
                unit = self._clock.unit
            elif name in IN_FRAMES:
                unit = "frames"
            phrases.append(_with_unit(f"{name} {brief(value)}", unit if with_units else ""))
        return phrases

    def paint(self, *, shows_x_title: bool = True) -> None:
        pen = self._pen
        theme = self._theme
        for curves, axes in self.groups:
            # Of two y axes, one that has a single curve takes its colour.
            is_coloured = len(self.groups) > 1 and len(curves) == 1
            colour = self.colour(curves[0]) if is_coloured else theme.muted
            axes.paint_y_axis(pen, theme, colour, on_right=axes is not self.axes)
        self._paint_legend()
        self.axes.paint_x_axis(pen, theme, self._paint_x_title() if shows_x_title else math.inf)
        with pen.clipped(self.area.inflate(8, 8)):
            if not self.is_phase:
                self._paint_changes()
            for curve in self.curves:
                self._paint_curve(curve)

    def paint_cursor(self, frame: int) -> dict[str, float]:
        """Mark a frame, and return the value there of each curve that has one."""
        x = self.axes.x.place(self._x(frame))
        self._pen.box(self.area.move_to(x=x, width=1), self._theme.muted)
        values = {}
        for curve in self.curves:
            value = dict(curve.run + curve.ahead).get(self._x(frame))
            if value is not None:
                values[curve.name] = value
                y = self._axes_of(curve).y.place(value)
                self._pen.dot((x, y), 4, self.colour(curve))
        return values

    def _axes_of(self, curve: Curve) -> Axes:
        is_on_left = curve.downward == self.curves[0].downward
        return self.axes if is_on_left else self.groups[1].axes

    def _paint_curve(self, curve: Curve) -> None:
        """Paint a variable's target, its other runs and then this run, from back to front."""
        pen = self._pen
        axes = self._axes_of(curve)
        colour = self.colour(curve)
        if self._target and self._target.variable == curve.name:
            self._paint_target(self._target, axes)
        pen.curve(axes.place(curve.compared), self._theme.rule, bold=True)
        pen.dots(_spaced(axes.place(curve.ahead), gap=6), 1.4, colour)
        pen.curve(axes.place(curve.run), colour, bold=True)
        pen.dots(_spaced(axes.place(curve.exact), gap=4), 1, self._theme.text)
        pen.dots(axes.place(curve.run[-1:]), 3, colour)

    def _x(self, frame: int) -> float:
        """A frame's value on the x axis."""
        return self._clock.time_at(frame) if self._clock else frame

    def _paint_x_title(self) -> float:
        """Write it at the right end of the axis. Returns the x at which the numbers must end."""
        y = self.area.bottom + 12
        x = self._write_up_to(self.x_title, self.area.right, y)
        self.x_title_rect = FRect(x - 6, y - 10, self.area.right - x + 12, 20)
        return self.x_title_rect.left - 2

    def _paint_legend(self) -> None:
        """Paint the legend in its row above the plot, from the right."""
        y = self.area.top - LEGEND_HEIGHT / 2 - 2
        x = self.area.right + LEGEND_GAP
        if "exact" in self._instruments.views:
            right = self.area.right
            if any(curve.exact for curve in self.curves):
                words = "exact, in part" if self._readings.why_no_exact else "exact"
                x = self._write_up_to(words, right, y) - SAMPLE_WIDTH
                self._pen.dots([(x + step, y) for step in (1, 5, 9, 13)], 1, self._theme.text)
            elif self._readings.why_no_exact:
                x = self._write_up_to("no exact curve", right, y)
            else:  # it is on its way
                x = self._write_up_to("exact", right, y) - SAMPLE_WIDTH
            self.exact_rect = FRect(x, y - LEGEND_HEIGHT / 2, right - x, LEGEND_HEIGHT)
        if self._has_compared:
            words = "pinned run" if self._instruments.pinned else "last run"
            x = self._write_up_to(words, x - LEGEND_GAP, y) - SAMPLE_WIDTH
            self._pen.box(FRect(x, y - 1, 14, 2), self._theme.rule)

    def _write_up_to(self, words: str, right: float, y: float) -> float:
        """Write the words so that they end at `right`. Returns the x where they begin."""
        return right - self._pen.text(words, (right, y), self._theme.muted, SMALL, align=1)

    def _paint_target(self, target: TargetLine, axes: Axes) -> None:
        """Paint a dashed line at the target's value, and a dot at its frame if it has one."""
        if not axes.y.low <= target.value <= axes.y.high:
            return
        y = axes.y.place(target.value)
        for x in range(round(self.area.left), round(self.area.right) - 6, 12):
            self._pen.box(FRect(x, y, 6, 1), self._theme.good)
        if target.frame is not None:
            self._pen.dot((axes.x.place(self._x(target.frame)), y), 4, self._theme.good)

    def _paint_changes(self) -> None:
        """Paint one mark for each edit or drag of a slider, however many frames it lasted."""
        notes = {}  # the last note of each, by its first frame
        previous = -math.inf
        for frame, note in self._readings.changes:
            if frame - previous > SAME_CHANGE:
                first = frame
            notes[first] = note
            previous = frame
        next_x = self.area.right
        for first, note in reversed(notes.items()):
            x = self.axes.x.place(self._x(first))
            self._pen.box(self.area.move_to(x=x, width=1), self._theme.rule)
            if self._pen.width(note, SMALL) < next_x - x - 6:
                self._pen.text(note, (x + 4, self.area.y + 4), self._theme.muted, SMALL)
            next_x = x


def _by_y_axis(curves: Sequence[Curve]) -> list[list[Curve]]:
    """The curves of the left axis, which has the first, and then those of any right one.

    Heights have an axis of their own, as other values are seldom of their size.
    """
    left = [curve for curve in curves if curve.downward == curves[0].downward]
    right = [curve for curve in curves if curve.downward != curves[0].downward]
    return [left, right] if right else [left]


def _with_unit(words: str, unit: str) -> str:
    return f"{words} {unit}".rstrip()


def _limits(curves: Sequence[Curve], axis: int, target: TargetLine | None = None) -> Limits:
    """The limits of the axis X or Y that hold these curves, and the target if it is theirs."""
    values = [point[axis] for curve in curves for point in curve.run + curve.ahead]
    if target and any(curve.name == target.variable for curve in curves):
        values.append(target.value)
    low, high = limits_of(values)
    # Other runs are given room too, unless that would flatten this one.
    others = [point[axis] for curve in curves for point in curve.compared + curve.exact]
    lowest, highest = limits_of(values + others)
    if highest - lowest < MOST_FLATTENING * max(high - low, abs(high), abs(low)):
        return lowest, highest
    return low, high


def _spaced(points: list[Point], gap: float) -> list[Point]:
    """The points, thinned out to make a dotted line."""
    kept = points[:1]
    for point in points:
        if math.dist(kept[-1], point) >= gap:
            kept.append(point)
    return kept
