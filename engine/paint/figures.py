"""How each shape is painted. Each function takes an op and returns the area that it changed.

The commonest cases are marks; everything else becomes a path.
"""

import functools
from itertools import pairwise
from math import cos, hypot, pi, sin, tau

from pygame import Rect, draw

from engine.api.constants import CHORD, OPEN, PIE, PROJECT, ROUND
from engine.api.frame import OPAQUE, Matrix, Op, Pen, Point
from engine.paint import marks
from engine.paint.geometry import Box, is_near, oval, transform
from engine.paint.raster import NOTHING, THIN, Raster

COIL_STEPS = 10  # straight pieces in half a turn


def both(first: Rect, second: Rect) -> Rect:
    return first.union(second) if first and second else first or second


def background(raster: Raster, op: Op) -> Rect:
    return marks.draw_box(raster, *marks.background(raster, op))


def path(raster: Raster, op: Op) -> Rect:
    if mark := marks.polygon(raster, op):
        return _draw(raster, *mark)
    _, matrix, fill, pen, contours, closed = op
    device, magnify = raster.place(matrix)
    area = NOTHING
    if fill and magnify:
        area = raster.fill(fill, [transform(device, contour) for contour in contours])
    if pen:
        for index, contour in enumerate(contours):
            area = both(area, raster.stroke(matrix, pen, contour, closed or index > 0))
    return area


def point(raster: Raster, op: Op) -> Rect:
    if mark := marks.point(raster, op):
        return _draw(raster, *mark)
    _, matrix, (color, weight, cap, join), at = op
    return raster.stroke(
        matrix, (color, weight, ROUND if cap == ROUND else PROJECT, join), [at], False
    )


def line(raster: Raster, op: Op) -> Rect:
    if mark := marks.line(raster, op):
        return _draw(raster, *mark)
    _, matrix, pen, ends = op
    return raster.stroke(matrix, pen, [ends[:2], ends[2:]], False)


def rect(raster: Raster, op: Op) -> Rect:
    if mark := marks.rect(raster, op):
        return _draw(raster, *mark)
    _, matrix, fill, pen, (left, top, right, bottom) = op
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    fill = fill if left < right and top < bottom else None
    return path(raster, (path, matrix, fill, pen, [corners], True))


def ellipse(raster: Raster, op: Op) -> Rect:
    if mark := marks.ellipse(raster, op):
        return _draw(raster, *mark)
    _, matrix, fill, pen, box = op
    fill = fill if box[0] < box[2] and box[1] < box[3] else None
    rim = _rim(raster, matrix, pen, box, (0, tau))
    return path(raster, (path, matrix, fill, pen and (*pen[:3], ROUND), [rim[:-1]], True))


def _draw(raster: Raster, x: int, y: int, look: marks.Look) -> Rect:
    area: Rect = look[0](raster, x, y, look)
    return area


def _rim(
    raster: Raster, matrix: Matrix, pen: Pen | None, box: Box, angles: tuple[float, float]
) -> list[Point]:
    device, magnify = raster.place(matrix)
    return oval(box, angles, device, raster.view(pen[1] * magnify if pen else 0))


def arc(raster: Raster, op: Op) -> Rect:
    _, matrix, fill, pen, box, angles, mode = op
    rim = _rim(raster, matrix, pen, box, angles)
    wedge = [*rim, ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2)]
    # With no mode, Processing fills the wedge but outlines only the rim.
    area = path(raster, (path, matrix, fill, None, [rim if mode in (OPEN, CHORD) else wedge], True))
    if not pen:
        return area
    return both(
        area, raster.stroke(matrix, pen, wedge if mode == PIE else rim, mode in (CHORD, PIE))
    )


def coil(raster: Raster, op: Op) -> Rect:
    """A helix seen slightly from one end. The far side of each turn is thinner, for depth."""
    _, matrix, (color, weight, _, _), (x1, y1, x2, y2), turns, width = op
    length = hypot(x2 - x1, y2 - y1)
    dx, dy = ((x2 - x1) / length, (y2 - y1) / length) if length else (0.0, 1.0)
    radius = abs(width) / 2
    lead = min(0.12 * length, radius)
    tilt = min(0.42 * radius, 0.06 * length)
    body = length - 2 * lead - 2 * tilt
    helix = [(lead + body * t + tilt * near, radius * side) for t, near, side in _helix(turns)]
    points = [(x1, y1), *transform((dx, dy, -dy, dx, x1, y1), helix), (x2, y2)]
    device, magnify = raster.place(matrix)
    placed = transform(device, points)
    # A chain has many small coils, and pygame draws a thin run in one call.
    is_fine = color >= OPAQUE and 1 <= weight * magnify <= THIN and is_near(placed)
    points = placed if is_fine else points
    # The quarter turn at each end runs from the axis to the side; half turns lie between.
    cuts = [0, *range(COIL_STEPS // 2 + 1, len(points) - 1, COIL_STEPS), len(points) - 1]
    area = NOTHING
    for index, (start, end) in enumerate(pairwise(cuts)):
        run, thickness = points[start : end + 1], weight * (0.6 if index % 2 else 1)
        if is_fine:
            drawn = draw.lines(raster.surface, color, False, run, round(thickness * magnify))
        else:
            drawn = raster.stroke(matrix, (color, thickness, ROUND, ROUND), run, False)
        area = both(area, drawn)
    return area


@functools.cache
def _helix(turns: int) -> list[tuple[float, float, float]]:
    steps = 2 * turns * COIL_STEPS
    angles = (pi * step / COIL_STEPS for step in range(steps + 1))
    return [(step / steps, 1 - cos(angle), sin(angle)) for step, angle in enumerate(angles)]
