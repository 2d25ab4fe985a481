"""An arrow for each force and for the velocity, side by side so that none hides another.

A slanting arrow starts at its body's rim. Upright arrows would lie on top of each other, so each
label has a lane beside the body. The lanes go outward, to the right and the left in turn.
Level arrows have lanes too, above and below.

A label has its arrow's size, and a key gives the scale, wherever those can be told in the sketch's
own units.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle, product
from typing import NamedTuple

from pygame import FRect, Vector2

from engine.api.recording.frame import Point
from engine.motion.readings import OTHER, Body, Readings
from engine.motion.scales import MOST_GROWTH
from engine.motion.units import Units
from engine.studio.instruments.arrow_key import Gauge, force_unit, paint_key, speed_unit
from engine.studio.instruments.canvas import LABEL_HEIGHT, LabelSpot, Overlay
from engine.studio.instruments.state import Instruments
from engine.studio.ui.theme import SMALL, Theme

VELOCITY = "velocity"  # the label of its arrow
FULL_LENGTH = 0.17  # of the canvas's height, for a force of the scale's full size
SHORTEST = 3  # a shorter arrow is only a dot
MOST_BODIES = 8
WIDEST_NAME = 130
LARGEST_RADIUS = 40  # the arrows of a larger body start inside it
LEAST_SLANT = 0.15  # the sine of the slant at which an arrow starts to slide into its lane
# A full arrow of velocity is at least this far in a time step, or a body at a crawl would have one.
LEAST_FULL_MOVE = 0.4
# Where a crowded label tries to go, in order: how far outward, and how many lines down.
NUDGES = list(product((0, 16, 32), (0, 1, -1, 2, -2)))


class Arrow(NamedTuple):
    """An arrow, as it is on the screen."""

    label: str
    start: Vector2
    tip: Vector2
    length: float
    size: float  # of the force or the velocity


class Label(NamedTuple):
    """What is written beside an arrow, and where it would best go."""

    text: str
    spot: LabelSpot


class Arrows:
    """One painting of the arrows of the bodies that are in view."""

    def __init__(
        self, overlay: Overlay, instruments: Instruments, readings: Readings, units: Units
    ) -> None:
        self._overlay = overlay
        self._views = instruments.views
        self._colours = force_colours(overlay.theme, instruments, readings)
        self._bodies = _bodies_with_arrows(overlay, readings)
        # Every body has the same lanes, so that one set of labels does for all.
        forces = _force_labels(self._bodies) if "forces" in self._views else []
        self._lanes = [*forces, VELOCITY, OTHER]
        self._lane_width = 12
        self._full_length = FULL_LENGTH * overlay.rect.height
        if len(self._bodies) > 1:
            self._lane_width = 7
            self._full_length /= 1.6
        self._force_gauge = _force_gauge(self._bodies, forces, readings, units)
        self._speed_gauge = _speed_gauge(self._bodies, readings, units)
        self._labels: dict[str, Label] = {}  # of the first arrow with each name

    def paint(self) -> None:
        """Paint every arrow, then the key, and the labels in the room that they leave."""
        for body in self._bodies:
            self._paint_body(body)
        gauges = dict.fromkeys(map(self._gauge, self._labels))
        paint_key(self._overlay, gauges, self._full_length)
        for label, (text, (x, y, align)) in self._labels.items():
            outward = -1 if align else 1
            spots = (
                LabelSpot(x + outward * distance, y + LABEL_HEIGHT * lines, align)
                for distance, lines in NUDGES
            )
            self._overlay.label(text, self._colour(label), spots, opaque=True)

    def _paint_body(self, body: Body) -> None:
        """Paint a body's arrows, keep labels off them, and note where their own labels go."""
        overlay = self._overlay
        centre = Vector2(overlay.place(body.position))
        radius = min(body.radius * overlay.scale, LARGEST_RADIUS)
        arrows = self._arrows_of(body, centre, radius)
        boxes = [FRect(centre.x - radius, centre.y - radius, 2 * radius, 2 * radius)]
        for _, start, tip, _, _ in arrows:
            # Without a clear band behind it, an arrow is lost against a coil.
            overlay.pen.line((start.x, start.y), (tip.x, tip.y), overlay.background, weight=6)
            box = FRect(start, tip - start)
            box.normalize()  # makes its width and height positive
            boxes.append(box.inflate(8, 2))
        overlay.occupied += boxes
        for label, start, tip, length, size in arrows:
            if length > SHORTEST:
                overlay.arrow(start, tip, self._colour(label))
            else:
                overlay.pen.dot((start.x, start.y), 2, self._colour(label))
            if label not in self._labels:
                value = self._gauge(label).reading(size)
                name = overlay.pen.fit(label, WIDEST_NAME, SMALL)
                text = f"{name}: {value}" if value else name
                self._labels[label] = Label(text, _label_spot(tip, centre, boxes))

    def _arrows_of(self, body: Body, centre: Vector2, radius: float) -> list[Arrow]:
        """A body's arrows, the longest first, so that short ones are painted on top."""
        arrows = []
        for label, (x, y) in self._vectors(body):
            size = math.hypot(x, y)
            full_size = self._gauge(label).full_size
            if not (0 < size < math.inf and full_size):
                continue
            # A knock far beyond the scale is cut short, as it would only cross the canvas.
            length = min(size / full_size, MOST_GROWTH) * self._full_length
            direction = Vector2(x / size, y / size)
            if length <= SHORTEST:  # a dot keeps to a lane, or rounding could toss it about
                direction = Vector2(0, 1) if y else Vector2(1, 0)
            start = centre + self._offset(label, direction, radius)
            arrows.append(Arrow(label, start, start + direction * length, length, size))
        return sorted(arrows, key=lambda arrow: -arrow.length)

    def _vectors(self, body: Body) -> Iterator[tuple[str, Point]]:
        """The label of each of a body's arrows, and the force or velocity that it shows."""
        if "forces" in self._views:
            yield from body.forces.items()
        if "velocity" in self._views and body.velocity:
            yield VELOCITY, body.velocity

    def _gauge(self, label: str) -> Gauge:
        return self._speed_gauge if label == VELOCITY else self._force_gauge

    def _offset(self, label: str, direction: Vector2, radius: float) -> Vector2:
        """From a body's centre to where an arrow starts: on the rim, in its lane, or between."""
        lanes_out, is_second = divmod(self._lanes.index(label), 2)
        aside = radius + self._lane_width * (lanes_out + 0.8)
        if is_second:
            aside = -aside
        is_level = abs(direction.x) > abs(direction.y)
        in_lane = Vector2(0, -aside) if is_level else Vector2(aside, 0)
        slant = min(abs(direction.x), abs(direction.y)) / LEAST_SLANT  # 0 in the lane, 1 on the rim
        return in_lane.lerp(direction * radius, min(slant, 1))

    def _colour(self, label: str) -> str:
        return self._colours.get(label.removeprefix("-"), self._overlay.theme.muted)


def _force_gauge(bodies: list[Body], labels: list[str], readings: Readings, units: Units) -> Gauge:
    mass_name = bodies[0].mass_name if bodies else ""
    unit = force_unit(labels, mass_name, units)
    name = "force" if mass_name or unit == "N" else "force ÷ mass"
    return Gauge(name, readings.force_scale, _shared_scale(bodies), unit)


def _speed_gauge(bodies: list[Body], readings: Readings, units: Units) -> Gauge:
    least_speed = max((LEAST_FULL_MOVE / abs(body.time_step) for body in bodies), default=0)
    full_speed = max(readings.speed_scale, least_speed)
    return Gauge(VELOCITY, full_speed, _shared_scale(bodies), speed_unit(units))


def _shared_scale(bodies: list[Body]) -> float | None:
    """The bodies' scale, unless they differ, as one key would then not do for all."""
    scales = {body.scale for body in bodies}
    return scales.pop() if len(scales) == 1 else None


def force_colours(theme: Theme, instruments: Instruments, readings: Readings) -> dict[str, str]:
    """The colour of each force, for its arrows and its bar: its variable's, if that is plotted."""
    plotted = instruments.colours(theme)
    return _choose_colours(theme, tuple(plotted.items()), force_names(readings))


@lru_cache(4)  # it is wanted in every frame
def _choose_colours(
    theme: Theme, plot_colours: tuple[tuple[str, str], ...], names: tuple[str, ...]
) -> dict[str, str]:
    plotted = dict(plot_colours)

    def colour_in_plot(name: str) -> str | None:
        return plotted.get(f"{name}Y") or plotted.get(name)

    # A colour that looks like one in the plot is left until last.
    _, blue, green, purple = theme.series
    lookalikes = {theme.good: green, blue: blue, theme.keyword: purple}
    palette = [*lookalikes, theme.bad, theme.number]
    palette.sort(key=lambda colour: lookalikes.get(colour) in plotted.values())
    spare = cycle(palette)

    colours = {VELOCITY: colour_in_plot(VELOCITY) or theme.text, OTHER: theme.muted}
    for name in names:
        colours[name] = colour_in_plot(name) or next(spare)
    return colours


def force_names(readings: Readings) -> tuple[str, ...]:
    """The forces that get a colour, in the order that they get it."""
    labels = _force_labels(readings.bodies[:MOST_BODIES])
    return tuple(dict.fromkeys(label.removeprefix("-") for label in labels))


def _force_labels(bodies: Sequence[Body]) -> list[str]:
    """The labels of the forces that the code names, each once, in the order that they come."""
    labels = dict.fromkeys(label for body in bodies for label in body.forces)
    return [label for label in labels if label != OTHER]


def _bodies_with_arrows(overlay: Overlay, readings: Readings) -> list[Body]:
    """The bodies in view, from the last back. Of too many, an evenly spaced few."""
    in_view = [
        body for body in readings.bodies if overlay.rect.collidepoint(overlay.place(body.position))
    ]
    stride = math.ceil(len(in_view) / MOST_BODIES) or 1
    return in_view[::-stride]


def _label_spot(tip: Vector2, centre: Vector2, boxes: list[FRect]) -> LabelSpot:
    """The best place for an arrow's label: level with its tip, and outside all the boxes there."""
    beside = [box for box in boxes if abs(box.centery - tip.y) < (box.height + LABEL_HEIGHT) / 2]
    if tip.x >= centre.x:
        return LabelSpot(max(box.right for box in beside) + 5, tip.y, align=0)
    return LabelSpot(min(box.left for box in beside) - 5, tip.y, align=1)
