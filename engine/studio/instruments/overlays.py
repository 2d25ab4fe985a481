"""All that the instruments draw over the canvas. The sketch's own picture never has any of it."""

import math

from pygame import FRect, Vector2
from pygame.math import clamp

from engine.api.recording.frame import Point
from engine.motion.readings import Body, Place, Readings, TargetLine, X, Y
from engine.numerals import brief
from engine.studio.instruments.arrows import Arrows
from engine.studio.instruments.axes import HUGE
from engine.studio.instruments.canvas import LabelSpot, Overlay, sketch_point
from engine.studio.instruments.lab import units_of
from engine.studio.instruments.ruler import paint_ruler
from engine.studio.instruments.state import Instruments
from engine.studio.ui.widgets import Widgets
from engine.worker.messages import Report

SMALLEST_CANVAS = 40
SPECK_RADIUS = 2
TRAIL_COLOUR = "#c9a58c"
# What these variables are taken for, until a body has been drawn and has shown what they are.
USUAL_PLACES = {"positionX": Place(0, X), "positionY": Place(0, Y)}


def shown_in_overlays(readings: Readings) -> object:
    """All that the overlays read. While it stays equal, they need not be painted again."""
    return (
        readings.bodies,
        readings.region,
        readings.matrix,
        readings.force_scale,
        readings.speed_scale,
        readings.trail,
        readings.ahead,
        readings.rest,
        readings.own_rest,
        readings.places,
        [curve.name for curve in readings.curves],
    )


def paint_overlays(ui: Widgets, instruments: Instruments, report: Report, rect: FRect) -> None:
    """Paint over the canvas, which fills `rect`. Earlier labels get the first choice of room."""
    readings = report.readings
    views = instruments.views
    if not (views or instruments.target or readings.ahead) or min(rect.size) < SMALLEST_CANVAS:
        return
    overlay = Overlay(ui.pen, report, rect)
    theme = overlay.theme
    has_ruler = views & {"ruler", "grid"}
    if has_ruler:
        paint_ruler(overlay, report, grid="grid" in views)
    if readings.trail:
        ui.pen.dots(_trail_dots(overlay, readings, readings.trail), 2.2, TRAIL_COLOUR)
    if readings.ahead:
        ui.pen.dots(_trail_dots(overlay, readings, readings.ahead), 1.4, theme.muted)
    if readings.region:  # zoomed out, so a body may be too small to see
        for body in readings.bodies:
            if body.radius * overlay.scale < SPECK_RADIUS:
                ui.pen.dot(overlay.place(body.position), SPECK_RADIUS, theme.accent)
    if views & {"forces", "velocity"}:
        Arrows(overlay, instruments, readings, units_of(report)).paint()
    if instruments.target:
        _paint_target(overlay, readings, instruments.target)
    if readings.rest is not None:
        _paint_level(overlay, Y, readings.rest, f"rest {brief(readings.own_rest)}", theme.muted)
    if "plot" in views:
        _paint_plotted(overlay, instruments, readings)
    if readings.bodies and not readings.region:
        _point_to_lost_mass(overlay, readings.bodies[-1])
    if has_ruler and ui.hovered is None and rect.collidepoint(ui.controls.mouse):
        x, y = sketch_point(report, rect, ui.controls.mouse)
        corners = [
            LabelSpot(rect.left + 12, rect.bottom - 16, align=0),
            LabelSpot(rect.right - 12, rect.bottom - 16, align=1),
        ]
        overlay.label(f"mouse at {x:.0f}, {y:.0f}", theme.muted, corners)


def _trail_dots(overlay: Overlay, readings: Readings, trail: tuple[Point, ...]) -> list[Point]:
    """Where a trail's dots are on the screen, less those that would be on the last body."""
    dots = list(map(overlay.place, trail))
    if not readings.bodies:
        return dots
    body = readings.bodies[-1]
    centre = overlay.place(body.position)
    clearance = body.radius * overlay.scale + 3
    return [dot for dot in dots if math.dist(dot, centre) > clearance]


def _paint_target(overlay: Overlay, readings: Readings, target: TargetLine) -> None:
    """Paint the target's line, if its variable is a body's x or y. Else it is on the plot alone."""
    place = readings.places.get(target.variable) or USUAL_PLACES.get(target.variable)
    if not place:
        return
    words = f"target {brief(target.value)}"
    if target.frame is not None:
        words += f" at frame {target.frame}"
    _paint_level(overlay, place.axis, target.value + place.shift, words, overlay.theme.good)


def _paint_level(overlay: Overlay, axis: int, value: float, words: str, colour: str) -> None:
    """Paint a labelled, dashed line at one X or Y of the sketch, or say which way it lies."""
    rect = overlay.rect
    at = overlay.place((value, value))[axis]
    if at < rect.topleft[axis]:
        words += ", above" if axis == Y else ", to the left"
    elif at > rect.bottomright[axis]:
        words += ", below" if axis == Y else ", to the right"
    else:
        overlay.dashed_line(axis, at, colour)
    if axis == Y:
        spots = (LabelSpot(rect.right - 8, at + down, align=1) for down in (-10, 11, -26, 27))
    else:
        spots = (LabelSpot(at + 6, rect.y + down, align=0) for down in (14, 32, 50))
    overlay.label(words, colour, spots)


def _paint_plotted(overlay: Overlay, instruments: Instruments, readings: Readings) -> None:
    """Mark each plotted variable that is a body's x or y on the canvas's edge, in its colour."""
    rect = overlay.rect
    for curve in readings.curves:
        place = readings.places.get(curve.name)
        if not place:
            continue
        x, y = overlay.place(readings.bodies[place.body].position)
        mark = FRect(rect.x, y - 1.5, 10, 3) if place.axis == Y else FRect(x - 1.5, rect.y, 3, 10)
        if rect.colliderect(mark):
            overlay.pen.box(mark, instruments.curve_colour(curve.name, overlay.theme))


def _point_to_lost_mass(overlay: Overlay, body: Body) -> None:
    """If the body is a mass that is out of sight, point to it from the canvas's edge."""
    x, y = body.position
    if body.mass is None or not abs(x) + abs(y) < HUGE:
        return
    centre = Vector2(overlay.place(body.position))
    diameter = 2 * min(body.radius * overlay.scale, 1000) + 2
    if overlay.rect.inflate(diameter, diameter).collidepoint(centre):
        return
    inside = overlay.rect.inflate(-12, -12)
    tip = Vector2(
        clamp(centre.x, inside.left, inside.right), clamp(centre.y, inside.top, inside.bottom)
    )
    direction = (centre - tip).normalize()
    overlay.arrow(tip - direction * 22, tip, overlay.theme.accent)
    spot = LabelSpot(tip.x - direction.x * 30, tip.y - direction.y * 34, (1 + direction.x) / 2)
    overlay.label(f"at {brief(x)}, {brief(y)}", overlay.theme.muted, [spot], opaque=True)
