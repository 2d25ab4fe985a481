"""A thick stroke as the polygons and discs that cover it."""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot

from engine.api.constants import BEVEL, PROJECT, ROUND
from engine.api.frame import Point
from engine.paint.geometry import right_side_first

MITER_LIMIT = 10  # a point longer than this many half-widths is cut off, as in Processing
GENTLE = 0.85  # the cosine of a turn so slight that every kind of join looks the same


def outline(
    path: Sequence[Point], closed: bool, half: float, cap: int, join: int
) -> tuple[list[list[Point]], list[Point]]:
    """The polygons, and the centres of the discs, for a stroke `half` wide on each side.

    A smooth stretch is one ribbon for as long as it keeps rising or falling, so it cannot cross
    itself. Corners end a ribbon, and get a join of their own.
    """
    # Each segment as its end, its direction and its length.
    segments = [
        (x1, y1, (x1 - x0) / length, (y1 - y0) / length, length)
        for (x0, y0), (x1, y1) in pairwise([*path, path[0]] if closed else path)
        if (length := hypot(x1 - x0, y1 - y0))
    ]
    if not segments:
        segments, closed = [(*path[0], 1.0, 0.0, 0.0)], False
    polygons: list[list[Point]] = []
    discs = [path[0], path[-1]] if cap == ROUND and not closed else []
    beyond = half if cap == PROJECT and not closed else 0.0

    (x, y), (_, _, dx, dy, _) = path[0], segments[0]
    left, right = _across(x - dx * beyond, y - dy * beyond, dx * half, dy * half)
    for (x, y, dx, dy, before), (_, _, ex, ey, after) in pairwise(segments + segments[:closed]):
        cosine, sine = dx * ex + dy * ey, dx * ey - dy * ex
        turn = abs(sine)
        if cosine > GENTLE and before > half * turn < after:
            reach = half / (1 + cosine)
            nx, ny = (dy + ey) * reach, (dx + ex) * reach
            left.append((x + nx, y - ny))
            right.append((x - nx, y + ny))
            if (dy > 0) != (ey > 0):
                polygons.append(_ribbon(left, right, dy))
                left, right = left[-1:], right[-1:]
            continue
        end_left, end_right = _across(x, y, dx * half, dy * half)
        polygons.append(_ribbon(left + end_left, right + end_right, dy))
        left, right = _across(x, y, ex * half, ey * half)
        if join == ROUND and cosine <= GENTLE:
            discs.append((x, y))
            continue
        first, last = (end_left[0], left[0]) if sine > 0 else (end_right[0], right[0])
        wedge = [last, (x, y), first]
        if join != BEVEL and (1 + cosine) * MITER_LIMIT**2 > 2:
            reach = half * turn / (1 + cosine)
            wedge.append((first[0] + dx * reach, first[1] + dy * reach))
        polygons.append(right_side_first(wedge))
    # A closed path's last ribbon runs a little way into its first segment, to seal the seam.
    x, y, dx, dy, _ = segments[-1]
    if closed:
        _, _, dx, dy, length = segments[0]
        beyond = length / 2
    end_left, end_right = _across(x + dx * beyond, y + dy * beyond, dx * half, dy * half)
    polygons.append(_ribbon(left + end_left, right + end_right, dy))
    return polygons, discs


def _across(x: float, y: float, dx: float, dy: float) -> tuple[list[Point], list[Point]]:
    """The two sides of a ribbon, starting level with a point."""
    return [(x + dy, y - dx)], [(x - dy, y + dx)]


def _ribbon(left: list[Point], right: list[Point], dy: float) -> list[Point]:
    """As right_side_first(), without the search: the direction says which side is which."""
    return left + right[::-1] if dy > 0 else right + left[::-1]
