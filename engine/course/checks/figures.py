"""Finds the lines and the coils among what a frame draws."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.api.recording.frame import (
    CLOSE_PATH,
    CURVE_TO,
    LINE_TO,
    MOVE_TO,
    Argb,
    Circle,
    Frame,
    Op,
    Point,
    to_points,
    transform_point,
    zoom_of,
)

COIL_START = MOVE_TO + LINE_TO + CURVE_TO  # the verbs of a coil's near wire
COIL_END = MOVE_TO + CURVE_TO + LINE_TO


class Polyline(NamedTuple):
    """One line, or several joined end to end, as it lies on the canvas."""

    points: list[Point]
    colour: Argb
    weight: float


def polylines(frame: Frame) -> Iterator[Polyline]:
    """What line(), lines() and polylines() drew, and each shape that was left open."""
    for op in frame.ops:
        yield from _polylines_of(op)


def line_ends(frame: Frame, most: int) -> list[Circle]:
    """A dot at each end and each corner of the frame's first lines."""
    return [Circle(x, y, 1) for line in polylines(frame) for x, y in line.points][:most]


def coils(frame: Frame) -> list[list[Point]]:
    """The two ends of each coil."""
    found = []
    for op in frame.ops:
        if op[0] == "path":
            _, matrix, _, _, verbs, coordinates = op
            if verbs.startswith(COIL_START) and verbs.endswith(COIL_END):
                ends = coordinates[:2], coordinates[-2:]
                found.append([transform_point(matrix, *end) for end in ends])
    return found


def _polylines_of(op: Op) -> Iterator[Polyline]:
    if op[0] == "line":
        _, matrix, stroke, x1, y1, x2, y2 = op
        rows = [[(x1, y1), (x2, y2)]]
    elif op[0] == "strands":
        _, matrix, stroke, strands = op
        rows = strands.tolist()
    elif op[0] == "path":
        _, matrix, _, outline, verbs, coordinates = op
        if not outline or verbs.count(MOVE_TO) != 1 or CLOSE_PATH in verbs:
            return
        stroke = outline
        rows = [_corners(verbs, coordinates)]
    else:
        return
    colour, weight, _, _ = stroke
    for row in rows:
        points = [transform_point(matrix, x, y) for x, y in row]
        yield Polyline(points, colour, weight * zoom_of(matrix))


def _corners(verbs: bytes, coordinates: Sequence[float]) -> list[Point]:
    """The points that a path goes through, which leaves out its curves' control points."""
    points = to_points(coordinates)
    corners = []
    for verb in verbs:
        if verb in CURVE_TO:
            next(points)
            next(points)
        corners.append(next(points))
    return corners
