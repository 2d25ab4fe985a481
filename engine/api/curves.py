"""Curves as runs of points, close enough together to look smooth in a large window."""

import functools
from math import dist, hypot, sqrt

from engine.api.frame import Matrix, Point


def bezier(matrix: Matrix, start: Point, first: Point, second: Point, end: Point) -> list[Point]:
    """Points along a cubic curve, leaving out `start`."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = start, first, second, end
    # A chord strays from the curve by at most 3/4 of this, over the number of steps squared.
    bend = max(
        dist((x0 + x2, y0 + y2), (2 * x1, 2 * y1)), dist((x1 + x3, y1 + y3), (2 * x2, 2 * y2))
    )
    steps = int(min(1.5 + 1.7 * sqrt(bend * hypot(*matrix[:4])), 256))
    return [
        (a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3)
        for a, b, c, d in _weights(steps)
    ]


@functools.cache
def _weights(steps: int) -> list[tuple[float, float, float, float]]:
    shares = (step / steps for step in range(1, steps + 1))
    return [((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3) for t in shares]


def quadratic(matrix: Matrix, start: Point, control: Point, end: Point) -> list[Point]:
    first, second = (((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (start, end))
    return bezier(matrix, start, first, second, end)


def catmull_rom(matrix: Matrix, guides: list[Point], tightness: float) -> list[Point]:
    """Points from the second of four guides to the third, leaving out the second."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = guides
    pull = (1 - tightness) / 6
    first = (x1 + pull * (x2 - x0), y1 + pull * (y2 - y0))
    second = (x2 - pull * (x3 - x1), y2 - pull * (y3 - y1))
    return bezier(matrix, guides[1], first, second, guides[2])


def rounded_box(matrix: Matrix, box: tuple[float, ...], radii: tuple[float, ...]) -> list[Point]:
    """The outline of (left, top, right, bottom), with radii clockwise from the top left."""
    left, top, right, bottom = box
    most = min(right - left, bottom - top) / 2
    corners = ((left, top, 0, 1), (right, top, -1, 0), (right, bottom, 0, -1), (left, bottom, 1, 0))
    points: list[Point] = []
    for (x, y, dx, dy), wanted in zip(corners, radii, strict=True):
        radius = min(max(wanted, 0.0), most)
        points.append((x + dx * radius, y + dy * radius))
        if radius:
            points += quadratic(matrix, points[-1], (x, y), (x + dy * radius, y - dx * radius))
    return points
