"""Every kind of curve as a path, which knows only lines and cubic Bézier curves."""

import functools
from math import ceil, cos, dist, pi, sin, tan, tau

from engine.api.basics.checks import clamp
from engine.api.recording.frame import (
    CLOSE_PATH,
    CURVE_TO,
    LINE_TO,
    MOVE_TO,
    Box,
    Coordinates,
    PathData,
    to_coordinates,
    to_points,
)

ROUNDED_BOX = MOVE_TO + CURVE_TO + (LINE_TO + CURVE_TO) * 3 + CLOSE_PATH
HALF_TURN = MOVE_TO + CURVE_TO + CURVE_TO  # of a coil


def quadratic(x1: float, y1: float, x2: float, y2: float, x3: float, y3: float) -> Coordinates:
    """The two control points and the end of the cubic that equals this quadratic curve."""
    return (x1 + 2 * x2) / 3, (y1 + 2 * y2) / 3, (x3 + 2 * x2) / 3, (y3 + 2 * y2) / 3, x3, y3


def catmull_rom(guides: Coordinates, tightness: float) -> Coordinates:
    """The two control points and the end of a cubic from the second of four points to the third."""
    x0, y0, x1, y1, x2, y2, x3, y3 = guides
    pull = (1.0 - tightness) / 6.0
    return (
        x1 + pull * (x2 - x0),
        y1 + pull * (y2 - y0),
        x2 - pull * (x3 - x1),
        y2 - pull * (y3 - y1),
        x2,
        y2,
    )


def arc(
    x: float,
    y: float,
    radius_x: float,
    radius_y: float,
    start: float,
    sweep: float,
    max_angle: float = pi / 2,
) -> PathData:
    """Part of an ellipse around (x, y), in cubics that each turn through `max_angle` at most."""
    pieces = ceil(sweep / max_angle) or 1
    turn = sweep / pieces
    handle = 4.0 / 3.0 * tan(turn * 0.25)  # from the rim to a control point, at radius 1
    handle_x = -handle * radius_x
    handle_y = handle * radius_y
    angle = start
    coordinates: list[float] = []
    for _ in range(pieces + 1):
        cosine = cos(angle)
        sine = sin(angle)
        rim_x = x + radius_x * cosine
        rim_y = y + radius_y * sine
        dx = handle_x * sine
        dy = handle_y * cosine
        # A point on the rim, between its two control points.
        coordinates += (rim_x - dx, rim_y - dy, rim_x, rim_y, rim_x + dx, rim_y + dy)
        angle += turn
    return MOVE_TO + CURVE_TO * pieces, tuple(coordinates[2:-2])  # an end has only one


def rounded_box(box: Box, radii: Coordinates) -> Coordinates:
    """The points of a ROUNDED_BOX, with radii clockwise from the top left.

    As in Processing, its corners are parabolas.
    """
    left, top, right, bottom = box
    w = right - left
    h = bottom - top
    largest = 0.5 * (w if w < h else h)
    r1 = clamp(radii[0], 0.0, largest)
    r2 = clamp(radii[1], 0.0, largest)
    r3 = clamp(radii[2], 0.0, largest)
    r4 = clamp(radii[3], 0.0, largest)
    # From each corner to its control points.
    c1 = r1 / 3.0
    c2 = r2 / 3.0
    c3 = r3 / 3.0
    c4 = r4 / 3.0
    # A row for each corner: the start of its curve, two control points, and the end.
    # fmt: off
    return (
        left, top + r1,      left, top + c1,      left + c1, top,      left + r1, top,
        right - r2, top,     right - c2, top,     right, top + c2,     right, top + r2,
        right, bottom - r3,  right, bottom - c3,  right - c3, bottom,  right - r3, bottom,
        left + r4, bottom,   left + c4, bottom,   left, bottom - c4,   left, bottom - r4,
    )
    # fmt: on


def coil(
    x1: float, y1: float, x2: float, y2: float, turns: int, radius: float
) -> tuple[PathData, PathData]:
    """The near and the far wires of a helix that is seen slightly from one end."""
    length = dist((x1, y1), (x2, y2))
    axis_x = (x2 - x1) / length if length else 0.0
    axis_y = (y2 - y1) / length if length else 1.0
    lead = min(0.12 * length, radius)  # the straight wire at each end
    tilt = min(0.42 * radius, 0.06 * length)  # how far depth moves a point along the axis
    body = length - 2 * lead - 2 * tilt
    points = []
    for share, depth, side in _unit_helix(turns):
        along = lead + body * share + tilt * depth
        aside = radius * side
        points.append((x1 + axis_x * along - axis_y * aside, y1 + axis_y * along + axis_x * aside))

    # A quarter turn of 4 points at each end runs between the axis and the side. Between those lie
    # half turns of 7 points, far and near by turns. Neighbours share a point.
    halves = [to_coordinates(points[first : first + 7]) for first in range(3, len(points) - 7, 6)]
    near = to_coordinates([(x1, y1), *points[:4], *halves[1::2], *points[-4:], (x2, y2)])
    near_verbs = (
        MOVE_TO + LINE_TO + CURVE_TO + HALF_TURN * (turns - 1) + MOVE_TO + CURVE_TO + LINE_TO
    )
    return (near_verbs, near), (HALF_TURN * turns, to_coordinates(halves[::2]))


@functools.cache
def _unit_helix(turns: int) -> list[Coordinates]:
    """For each point of a coil's cubics: how far along, how deep, and how far to the side."""
    _, circle = arc(0, 0, 1, 1, 0, tau * turns, pi / 2 + 1e-9)  # exactly four cubics a turn
    last = len(circle) // 2 - 1
    return [(index / last, 1 - x, y) for index, (x, y) in enumerate(to_points(circle))]
