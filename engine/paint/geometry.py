"""Transforming and clipping. pygame hangs or wraps round on far-off points, so it sees none."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, pairwise
from math import ceil, cos, hypot, sin, sqrt

from engine.api.frame import Matrix, Point

Box = tuple[float, float, float, float]  # left, top, right, bottom

NEAR = 16000  # pygame multiplies two differences of coordinates in 32 bits
FLATNESS = 0.25  # how far a chord may stray from its curve, in samples


def transform(matrix: Matrix, points: Sequence[Point]) -> list[Point]:
    a, b, c, d, e, f = matrix
    return [(a * x + c * y + e, b * x + d * y + f) for x, y in points]


def is_near(points: Sequence[Point]) -> bool:
    if hypot(*chain.from_iterable(points)) < NEAR:  # quick, and enough for most shapes
        return True
    return max(map(abs, chain.from_iterable(points)), default=0) < NEAR


def _sides(box: Box) -> Iterator[tuple[int, float, int]]:
    """Each side as an axis, a position on it, and the direction that is inside."""
    return zip((0, 1, 0, 1), box, (1, 1, -1, -1), strict=True)


def _crossing(start: Point, end: Point, axis: int, limit: float) -> Point:
    """In exact arithmetic: floats would lose the canvas in the rounding of 1e20."""
    u0, v0, u1, v1 = map(Fraction, (start[axis], start[1 - axis], end[axis], end[1 - axis]))
    other = float(v0 + (v1 - v0) * (Fraction(limit) - u0) / (u1 - u0))
    return (other, limit) if axis else (limit, other)


def clip_polygon(points: Sequence[Point], box: Box) -> Sequence[Point]:
    for axis, limit, inward in _sides(box):
        kept = []
        for start, end in pairwise([*points[-1:], *points]):
            inside = (end[axis] - limit) * inward >= 0
            if inside != ((start[axis] - limit) * inward >= 0):
                kept.append(_crossing(start, end, axis, limit))
            if inside:
                kept.append(end)
        points = kept
    return points


def clip_path(points: Sequence[Point], box: Box) -> list[list[Point]]:
    """The stretches of an open path that are inside the box."""
    runs: list[list[Point]] = []
    for start, end in pairwise(points):
        for axis, limit, inward in _sides(box):
            start_out, end_out = (
                (start[axis] - limit) * inward < 0,
                (end[axis] - limit) * inward < 0,
            )
            if start_out and end_out:
                break
            if start_out:
                start = _crossing(start, end, axis, limit)
            elif end_out:
                end = _crossing(start, end, axis, limit)
        else:
            if runs and runs[-1][-1] == start:
                runs[-1].append(end)
            else:
                runs.append([start, end])
    return runs


def oval(box: Box, angles: tuple[float, float], matrix: Matrix, view: Box) -> list[Point]:
    """Points along the oval in `box`, from an angle through a sweep, before `matrix` is applied.

    A huge oval would need millions, so it is refined only where it passes through `view`.
    """
    left, top, right, bottom = box
    x, y, rx, ry = (left + right) / 2, (top + bottom) / 2, (right - left) / 2, (bottom - top) / 2
    start, sweep = angles
    radius = max(hypot(*matrix[:2]) * rx, hypot(*matrix[2:4]) * ry)
    needed = sweep * sqrt(radius / (8 * FLATNESS))
    steps = ceil(needed) + 3 if needed <= 256 else 16

    def at(angle: float) -> Point:
        return x + rx * cos(angle), y + ry * sin(angle)

    def is_rough(first: float, last: float) -> bool:
        bulge = radius * (last - first) ** 2 / 4
        (x0, y0), (x1, y1) = transform(matrix, [at(first), at(last)])
        return (
            bulge > FLATNESS
            and min(x0, x1) - bulge < view[2]
            and max(x0, x1) + bulge > view[0]
            and min(y0, y1) - bulge < view[3]
            and max(y0, y1) + bulge > view[1]
        )

    marks = [start + sweep * step / steps for step in range(steps + 1)]
    rough = list(pairwise(marks)) if needed > 256 else []
    while rough and len(marks) < 256:
        first, last = rough.pop(0)
        if first < (middle := (first + last) / 2) < last and is_rough(first, last):
            marks.append(middle)
            rough += [(first, middle), (middle, last)]
    return [at(angle) for angle in sorted(marks)]


def right_side_first(points: Sequence[Point]) -> list[Point]:
    """The same polygon, clockwise from its top.

    On each row pygame rounds the first edge it meets down and the next one up. In the other
    order, a polygon comes out two samples too wide.
    """
    heights = [y for _, y in points]
    top = heights.index(min(heights))
    ordered = [*points[top:], *points[:top]]
    (x, y), (x1, y1), (x2, y2) = ordered[0], ordered[1], ordered[-1]
    return ordered if (x1 - x) * (y2 - y) > (y1 - y) * (x2 - x) else [ordered[0], *ordered[:0:-1]]


def turns_once(points: Sequence[Point]) -> bool:
    """Whether an outline goes round at most once, unlike a five-pointed star drawn in one go."""
    turns = 0
    (x0, y0), (x1, y1) = points[-2:]
    dx, dy = x1 - x0, y1 - y0
    for x, y in points:
        ex, ey = x - x1, y - y1
        if ex or ey:
            # Count the times its direction swings through "left", either way.
            if (ey < 0) != (dy < 0) and (dx * ey > dy * ex) == (ey < 0):
                turns += 1 if ey < 0 else -1
            dx, dy, x1, y1 = ex, ey, x, y
    return -1 <= turns <= 1
