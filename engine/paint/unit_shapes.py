"""Fixed paths of size 1, which a transform makes into any box, ellipse or ring.

Circles are polygons, since ThorVG fills one about a quarter faster than it does four curves.
"""

import functools
from math import cos, pi, sin, sqrt, tau

from engine.api.recording.frame import CLOSE_PATH, LINE_TO, MOVE_TO
from engine.paint.thorvg import PackedPath, pack_points

BOX = MOVE_TO + LINE_TO * 3 + CLOSE_PATH
CORNERS = (0, 0, 1, 0, 1, 1, 0, 1)
UNIT_BOX = (BOX, pack_points(CORNERS))
# ThorVG rounds an upright box to whole pixels, so that a grid has no seams. With a fifth corner,
# a box that is thinner than a pixel is not rounded away.
UNROUNDED_BOX = (MOVE_TO + LINE_TO * 4 + CLOSE_PATH, pack_points((*CORNERS, 0, 0.5)))

ROUNDNESS = 0.1  # pixels by which a polygon's corners may stand out from its circle
# Few kinds of polygon, so that a shape seldom needs a new path as it grows.
SIDES = (8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024)
HOLE_STEPS = 1024  # a ring's hole is a whole number of these parts of its radius
MAX_RING_RADIUS = 100  # pixels; in a larger ring those steps would show


@functools.lru_cache(maxsize=1024)
def disc(radius: int) -> PackedPath:
    """A circle of radius 1, which is round enough to be shown at this radius in pixels."""
    return _polygon(_sides_for(radius), 1.0)


@functools.lru_cache(maxsize=2048)
def ring(radius: int, hole_steps: int) -> PackedPath:
    """As disc(), with a hole. Its edge runs the other way, which makes it one."""
    verbs, outer = disc(radius)
    _, inner = _polygon(_sides_for(radius), hole_steps / HOLE_STEPS, direction=-1)
    return verbs * 2, outer + inner


def _sides_for(radius: int) -> int:
    needed = pi * sqrt((radius + 1) / (3 * ROUNDNESS))
    return next((sides for sides in SIDES if sides >= needed), SIDES[-1])


@functools.lru_cache(maxsize=1024)
def _polygon(sides: int, radius: float, direction: int = 1) -> PackedPath:
    """A regular polygon with the same area as a circle of this radius."""
    step = direction * tau / sides
    to_corner = radius * sqrt(step / sin(step))
    coordinates = []
    for corner in range(sides):
        angle = (corner + 0.5) * step
        coordinates += [to_corner * cos(angle), to_corner * sin(angle)]
    return MOVE_TO + LINE_TO * (sides - 1) + CLOSE_PATH, pack_points(coordinates)
