"""Quick ways to paint ellipses: where they can be, as one or two unit shapes that are filled."""

from math import floor, hypot
from struct import Struct

from engine.api.basics.constants import ROUND
from engine.api.recording.frame import (
    CLOSE_PATH,
    CURVE_TO,
    MOVE_TO,
    OPAQUE,
    CirclesOp,
    EllipseOp,
    transform_point,
)
from engine.paint.flatten import flatten_ellipse
from engine.paint.paths import PathRenderer
from engine.paint.thorvg import MITER_REACH
from engine.paint.unit_shapes import (
    HOLE_STEPS,
    MAX_RING_RADIUS,
    disc,
    ring,
)

CIRCLES_AT_A_TIME = 500  # between looks at how full the layer is
pack_ellipse = Struct("26f").pack

OPEN_ELLIPSE = MOVE_TO + CURVE_TO * 4
ELLIPSE = OPEN_ELLIPSE + CLOSE_PATH
KAPPA = 4 / 3 * (2**0.5 - 1)  # from the rim of a circle of radius 1 to a control point


class EllipseRenderer(PathRenderer):
    """Adds the ops for ellipses and circles."""

    def draw_ellipse(self, op: EllipseOp) -> None:
        _, matrix, fill, stroke, x, y, radius_x, radius_y = op
        if matrix is not self.matrix:
            self.set_matrix(matrix)
        weight = 0.0
        if stroke:
            color, weight, cap, join = stroke
            if weight < self.min_weight:
                weight = self.min_weight
                stroke = (color, weight, cap, join)
        radius = radius_x if radius_x > radius_y else radius_y
        if not hypot(x, y) + radius + MITER_REACH * weight < self.safe_range:
            viewport = self.viewport(weight)
            contour = flatten_ellipse(x, y, radius_x, radius_y, self.to_pixels, viewport)
            self.add_clipped(fill, stroke, [contour])
            return
        half = weight * 0.5
        pixel_radius = floor((radius + half) * self.zoom)
        shape = disc(pixel_radius)
        if not stroke:
            self.place(fill, shape, x, y, radius_x, radius_y)
            return

        # The edges of a nearly round stroke are ellipses too, to a small part of a pixel.
        is_round = radius_x == radius_y or (
            abs(radius_x - radius_y) * half * self.zoom <= 0.3 * (radius_x + radius_y + half)
        )
        has_hole = radius_x > half and radius_y > half
        if is_round and has_hole and fill >= OPAQUE and color >= OPAQUE:
            # The fill hides the middle of a larger disc.
            self.place(color, shape, x, y, radius_x + half, radius_y + half)
            self.place(fill, shape, x, y, radius_x - half, radius_y - half)
        elif is_round and not has_hole:
            # The stroke is a disc, and the fill shows only through it.
            if color < OPAQUE:
                self.place(fill, shape, x, y, radius_x, radius_y)
            self.place(color, shape, x, y, radius_x + half, radius_y + half)
        elif radius_x == radius_y and pixel_radius <= MAX_RING_RADIUS:
            if fill:
                self.place(fill, shape, x, y, radius, radius)
            outer = radius + half
            hole_steps = floor((radius - half) / outer * HOLE_STEPS + 0.5)
            self.place(color, ring(pixel_radius, hole_steps), x, y, outer, outer)
        else:
            scale = self.prescale
            transform = self.prescaled_transform(*transform_point(self.to_pixels, x, y))
            # If it were closed, a stroke that is wider than its ellipse would have a hole.
            verbs = ELLIPSE if has_hole else OPEN_ELLIPSE
            points = _ellipse_points(radius_x * scale, radius_y * scale)
            self.add_shape(transform, fill, (color, weight * scale, ROUND, ROUND), (verbs, points))

    def draw_circles(self, op: CirclesOp) -> None:
        _, matrix, fill, stroke, rows = op
        for start in range(0, len(rows), CIRCLES_AT_A_TIME):
            self.flush_if_full()
            for x, y, radius in rows[start : start + CIRCLES_AT_A_TIME].tolist():
                self.draw_ellipse(("ellipse", matrix, fill, stroke, x, y, radius, radius))


def _ellipse_points(radius_x: float, radius_y: float) -> bytes:
    """The points of an ELLIPSE around the origin: its start, and a row for each quarter."""
    dx = KAPPA * radius_x
    dy = KAPPA * radius_y
    left = -radius_x
    top = -radius_y
    # fmt: off
    return pack_ellipse(
        radius_x, 0.0,
        radius_x, dy,    dx, radius_y,   0.0, radius_y,
        -dx, radius_y,   left, dy,       left, 0.0,
        left, -dy,       -dx, top,       0.0, top,
        dx, top,         radius_x, -dy,  radius_x, 0.0,
    )
    # fmt: on
