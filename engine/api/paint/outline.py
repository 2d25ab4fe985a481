"""A thick stroke as the convex pieces and discs that cover it."""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot

from engine.api.constants import MITER, PROJECT, ROUND
from engine.api.frame import Point

MITER_LIMIT = 10  # a point longer than this many half-widths is cut off, as in Processing
GENTLE = 0.9  # the cosine of a turn so slight that every kind of join looks the same


def outline(
    path: Sequence[Point], closed: bool, half: float, cap: int, join: int
) -> tuple[list[list[Point]], list[Point]]:
    """The polygons, and the centres of the discs, for a stroke `half` wide on each side."""
    ends = [*path, path[0]] if closed else path
    # Each segment as its start, its end, and its direction.
    segments = [
        (x0, y0, x1, y1, (x1 - x0) / length, (y1 - y0) / length)
        for (x0, y0), (x1, y1) in pairwise(ends)
        if (length := hypot(x1 - x0, y1 - y0))
    ]
    if not segments:
        segments, closed = [(*path[0], *path[0], 1.0, 0.0)], False
    polygons: list[list[Point]] = []
    discs: list[Point] = []
    if not closed and cap == ROUND:
        discs += [path[0], path[-1]]
    elif not closed and cap == PROJECT:
        x0, y0, x1, y1, dx, dy = segments[0]
        segments[0] = (x0 - dx * half, y0 - dy * half, x1, y1, dx, dy)
        x0, y0, x1, y1, dx, dy = segments[-1]
        segments[-1] = (x0, y0, x1 + dx * half, y1 + dy * half, dx, dy)

    following = [*segments[1:], segments[0] if closed else segments[-1]]
    for (x0, y0, x1, y1, dx, dy), (_, _, _, _, ex, ey) in zip(segments, following, strict=True):
        cosine = dx * ex + dy * ey
        outward = half if dx * ey > dy * ex else -half  # toward the outside of the turn
        nx, ny, mx, my = dy * outward, -dx * outward, ey * outward, -ex * outward
        piece = [(x1 - nx, y1 - ny), (x0 - nx, y0 - ny), (x0 + nx, y0 + ny), (x1 + nx, y1 + ny)]
        if join == ROUND and (cosine < GENTLE or half > 20):
            discs.append((x1, y1))
        elif cosine < 1:
            if join == MITER and (1 + cosine) * MITER_LIMIT**2 > 2:
                piece[3] = (x1 + (nx + mx) / (1 + cosine), y1 + (ny + my) / (1 + cosine))
            if cosine > 0:
                piece.append((x1 + mx, y1 + my))
            else:  # too sharp for the join to be part of one convex piece
                polygons.append([(x1, y1), (x1 + nx, y1 + ny), piece[3], (x1 + mx, y1 + my)])
                piece[3] = (x1 + nx, y1 + ny)
        polygons.append(piece)
    return polygons, discs
