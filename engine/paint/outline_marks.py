"""Curves, arcs and other outlines as marks, so that a shape that repeats can become a sprite."""

import functools
from collections.abc import Sequence
from itertools import chain
from math import ceil, floor, hypot

import numpy as np

from engine.api.constants import MITER
from engine.api.frame import Matrix, Op, Pen, Point
from engine.paint import figures, marks
from engine.paint.geometry import NEAR, transform
from engine.paint.marks import Look, Mark
from engine.paint.outline import MITER_LIMIT
from engine.paint.raster import THIN, Raster

# Two shapes are alike if their points differ by less than 1/GRAIN of a sketch pixel. The odd
# offset keeps round numbers, which sketches favour, away from the boundary between two grains.
GRAIN, OFFSET = 1024, 0.37
MOST_POINTS = 300
PLACES = 2  # along each side of a sample, each with its own sprite


def path(raster: Raster, op: Op) -> Mark | None:
    _, matrix, fill, pen, contours, closed = op
    if len(contours) > 1 or len(contours[0]) <= 4:
        return marks.polygon(raster, op)
    return _mark(raster, matrix, contours[0], (figures.path, fill, pen, closed))


def arc(raster: Raster, op: Op) -> Mark | None:
    _, matrix, fill, pen, (left, top, right, bottom), angles, mode = op
    corners = ((left, top), (right, top), (right, bottom), (left, bottom))
    return _mark(raster, matrix, corners, (figures.arc, fill, pen, angles, mode))


def _mark(raster: Raster, matrix: Matrix, points: Sequence[Point], style: Look) -> Mark | None:
    numbers = [*chain.from_iterable(points)]
    device, _ = raster.place(matrix)
    ((x, y),) = transform(device, points[:1])
    if len(points) > MOST_POINTS or not (hypot(*numbers) < 1e12 and hypot(x, y) < NEAR):
        return None
    array = np.array(numbers).reshape(-1, 2)
    shape = np.floor((array - array[0]) * GRAIN + OFFSET).tobytes()
    if (bounds := _bounds(shape, device[:4], style[2])) is None:
        return None
    left, top, w, h = bounds
    (x, right), (y, down) = divmod(floor(x * PLACES), PLACES), divmod(floor(y * PLACES), PLACES)
    within = (*device[:4], right / PLACES - left, down / PLACES - top)
    _, fill, pen = style[:3]
    return x + left, y + top, (draw_outline, w, h, fill, pen and pen[0], 0, within, shape, style)


def _points(shape: bytes) -> list[Point]:
    return [(x, y) for x, y in (np.frombuffer(shape).reshape(-1, 2) / GRAIN).tolist()]


@functools.lru_cache(512)
def _bounds(
    shape: bytes, turn: tuple[float, float, float, float], pen: Pen | None
) -> tuple[int, int, int, int] | None:
    """Left, top, width and height in samples, from the shape's first point."""
    xs, ys = zip(*transform((*turn, 0, 0), _points(shape)), strict=True)
    width = pen[1] * hypot(*turn) if pen else 0
    pad = 2 + width * (MITER_LIMIT / 2 if pen and pen[3] == MITER else 1)
    # A thin stroke would show the slight shift to the nearest place.
    if 0 < width <= 2 * THIN or not hypot(pad, *xs, *ys) < NEAR:
        return None
    left, top = floor(min(xs) - pad), floor(min(ys) - pad)
    return left, top, ceil(max(xs) + pad) - left, ceil(max(ys) + pad) - top


def draw_outline(raster: Raster, x: int, y: int, look: Look) -> None:
    (a, b, c, d, e, f), shape, (paint, fill, pen, *details) = look[6:]
    matrix = tuple(it / raster.zoom for it in (a, b, c, d, e + x, f + y))
    points = _points(shape)
    geometry = [points] if paint is figures.path else (*points[0], *points[2])
    paint(raster, (paint, matrix, fill, pen, geometry, *details))
