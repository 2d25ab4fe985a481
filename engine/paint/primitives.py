"""Quick ways to paint the commonest shapes: ellipses, rectangles, lines and points.

Giving ThorVG a new path or a stroke is slow. So where it can, each shape is one fixed path, such
as a circle of radius 1, that is filled under a new transform. The rest go to add_path().
A `weight` is in the sketch's units, and a `width` is the same in pixels.
"""

from math import floor, hypot
from struct import Struct

from engine.api.basics.constants import MITER, PROJECT, ROUND, SQUARE
from engine.api.recording.colors import fade
from engine.api.recording.frame import (
    CLOSE_PATH,
    CURVE_TO,
    LINE_TO,
    MOVE_TO,
    OPAQUE,
    TRANSPARENT,
    Argb,
    Box,
    CirclesOp,
    Coordinates,
    EllipseOp,
    LineOp,
    PointOp,
    RectOp,
    Stroke,
    transform_point,
)
from engine.paint.flatten import flatten_ellipse
from engine.paint.paths import PathRenderer
from engine.paint.thorvg import FINE_WIDTH, MITER_REACH, NO_TRANSFORM, PackedPath, pack_transform
from engine.paint.unit_shapes import (
    BOX,
    HOLE_STEPS,
    MAX_RING_RADIUS,
    UNIT_BOX,
    UNROUNDED_BOX,
    disc,
    ring,
)

TINY_WIDTH = 2.0  # pixels; up to this, a point or a cap need not be round
CIRCLES_AT_A_TIME = 500  # between looks at how full the layer is

SEGMENT = MOVE_TO + LINE_TO
pack_segment = Struct("4f").pack  # these packers are quicker than pack_points()
pack_box = Struct("8f").pack
pack_ellipse = Struct("26f").pack

OPEN_ELLIPSE = MOVE_TO + CURVE_TO * 4
ELLIPSE = OPEN_ELLIPSE + CLOSE_PATH
KAPPA = 4 / 3 * (2**0.5 - 1)  # from the rim of a circle of radius 1 to a control point


class PrimitiveRenderer(PathRenderer):
    """Adds the ops for ellipses, rectangles, lines and points."""

    def _place(
        self, color: Argb, shape: PackedPath, x: float, y: float, w: float, h: float
    ) -> None:
        """Fill a unit shape that is scaled by w and h, and then put at the sketch's (x, y)."""
        a, b, c, d, e, f = self.to_pixels
        # fmt: off
        transform = pack_transform(
            a * w, c * h, a * x + c * y + e,
            b * w, d * h, b * x + d * y + f,
            0.0, 0.0, 1.0,
        )
        # fmt: on
        self.add_shape(transform, color, None, shape)

    # Ellipses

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
            self._place(fill, shape, x, y, radius_x, radius_y)
            return

        # The edges of a nearly round stroke are ellipses too, to a small part of a pixel.
        is_round = radius_x == radius_y or (
            abs(radius_x - radius_y) * half * self.zoom <= 0.3 * (radius_x + radius_y + half)
        )
        has_hole = radius_x > half and radius_y > half
        if is_round and has_hole and fill >= OPAQUE and color >= OPAQUE:
            # The fill hides the middle of a larger disc.
            self._place(color, shape, x, y, radius_x + half, radius_y + half)
            self._place(fill, shape, x, y, radius_x - half, radius_y - half)
        elif is_round and not has_hole:
            # The stroke is a disc, and the fill shows only through it.
            if color < OPAQUE:
                self._place(fill, shape, x, y, radius_x, radius_y)
            self._place(color, shape, x, y, radius_x + half, radius_y + half)
        elif radius_x == radius_y and pixel_radius <= MAX_RING_RADIUS:
            if fill:
                self._place(fill, shape, x, y, radius, radius)
            outer = radius + half
            hole_steps = floor((radius - half) / outer * HOLE_STEPS + 0.5)
            self._place(color, ring(pixel_radius, hole_steps), x, y, outer, outer)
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

    # Rectangles

    def draw_rect(self, op: RectOp) -> None:
        _, matrix, fill, stroke, box = op
        if matrix is not self.matrix:
            self.set_matrix(matrix)
        if stroke:
            self._add_stroked_rect(fill, stroke, box)
            return
        left, top, right, bottom = box
        w = right - left
        h = bottom - top
        if not hypot(left, top, right, bottom) < self.safe_range:
            self.add_path(fill, None, BOX, _corners(box))
        elif w >= self.pixel_size and h >= self.pixel_size:
            self._place(fill, UNIT_BOX, left, top, w, h)
        else:
            self._place(fill, UNROUNDED_BOX, left, top, w, h)

    def _add_stroked_rect(self, fill: Argb, stroke: Stroke, box: Box) -> None:
        color, weight, cap, join = stroke
        left, top, right, bottom = box
        w = right - left
        h = bottom - top
        is_near = hypot(left, top, right, bottom) + weight < self.safe_range
        if weight < self.min_weight:
            weight = self.min_weight
        if join == MITER and ((w <= weight and h <= weight) or w == 0.0 or h == 0.0):
            # The stroke is one solid box, even round a rectangle with no width or no height.
            half = weight * 0.5
            self.add_path(fill, None, BOX, _corners(box))
            outer_box = (left - half, top - half, right + half, bottom + half)
            self.draw_rect(("rect", self.matrix, color, None, outer_box))
            return
        a, b, _, d, e, f = self.to_pixels
        if is_near and self.is_upright:
            # Snapped to the pixel grid, for a crisp outline.
            width = weight * self.zoom
            x = a * left + e
            y = d * top + f
            x1, y1, x2, y2 = _snap(width, x, y, x + a * w, y + d * h)
            stroke = (color, width, cap, join)
            if x2 - x1 <= width and y2 - y1 <= width:  # so small that it could get a hole
                self._add_near(NO_TRANSFORM, fill, stroke, BOX, _corners((x1, y1, x2, y2)))
            else:
                points = pack_box(x1, y1, x2, y1, x2, y2, x1, y2)
                self.add_shape(NO_TRANSFORM, fill, stroke, (BOX, points))
            return
        is_turned = b != 0.0 and self.smooth  # with hard edges, two boxes leave a ragged outline
        is_opaque = fill >= OPAQUE and color >= OPAQUE
        has_hole = w > weight and h > weight
        if is_near and is_turned and is_opaque and has_hole and join == MITER:
            # The fill hides the middle of a larger box.
            half = weight * 0.5
            self._place(color, UNROUNDED_BOX, left - half, top - half, w + weight, h + weight)
            self._place(fill, UNROUNDED_BOX, left + half, top + half, w - weight, h - weight)
        else:
            self.add_path(fill, stroke, BOX, _corners(box))

    # Lines and points

    def draw_line(self, op: LineOp) -> None:
        _, matrix, stroke, x1, y1, x2, y2 = op
        if matrix is not self.matrix:
            self.set_matrix(matrix)
        color, weight, cap, join = stroke
        width = weight * self.zoom
        if width >= self.min_width and hypot(x1, y1, x2, y2) + weight < self.safe_range:
            if self.is_upright and (x1 == x2 or y1 == y2):
                self._add_snapped_line(stroke, x1, y1, x2, y2)
                return
            if self.prescale == 1.0:  # what add_path() would do, without its checks
                centred = width < FINE_WIDTH
                if centred and cap == ROUND:  # too small to look round
                    stroke = (color, weight, PROJECT, join)
                transform = self.path_transforms[centred] or self.new_path_transform(centred)
                segment = (SEGMENT, pack_segment(x1, y1, x2, y2))
                self.add_shape(transform, TRANSPARENT, stroke, segment)
                return
        self.add_path(TRANSPARENT, stroke, SEGMENT, (x1, y1, x2, y2))

    def _add_snapped_line(self, stroke: Stroke, x1: float, y1: float, x2: float, y2: float) -> None:
        """Add a horizontal or vertical line, moved to the pixel grid so that it is crisp."""
        color, weight, cap, join = stroke
        width = weight * self.zoom
        is_horizontal = y1 == y2
        a, _, _, d, e, f = self.to_pixels
        x1 = a * x1 + e
        y1 = d * y1 + f
        x2 = a * x2 + e
        y2 = d * y2 + f
        left, top, right, bottom = _snap(width, x1, y1, x2, y2)
        if cap != SQUARE:
            points = pack_segment(left, top, right, bottom)
            if width <= TINY_WIDTH:
                cap = PROJECT
        elif is_horizontal:  # a square cap ends exactly at its point, so the ends are not moved
            points = pack_segment(x1, top, x2, bottom)
        else:
            points = pack_segment(left, y1, right, y2)
        self.add_shape(NO_TRANSFORM, TRANSPARENT, (color, width, cap, join), (SEGMENT, points))

    def draw_point(self, op: PointOp) -> None:
        _, matrix, (color, weight, cap, _), x, y = op
        if matrix is not self.matrix:
            self.set_matrix(matrix)
        width = weight * self.zoom
        half = weight * 0.5
        is_near = hypot(x, y) + weight < self.safe_range
        if is_near and width <= TINY_WIDTH:
            a, b, c, d, e, f = self.to_pixels
            self._add_tiny_point(color, width, a * x + c * y + e, b * x + d * y + f)
        elif cap != ROUND:
            self.draw_rect(("rect", matrix, color, None, (x - half, y - half, x + half, y + half)))
        elif is_near:
            self._place(color, disc(floor(width * 0.5)), x, y, half, half)
        else:
            self.draw_ellipse(("ellipse", matrix, color, None, x, y, half, half))

    def _add_tiny_point(self, color: Argb, width: float, x: float, y: float) -> None:
        """Add a point as whole pixels around the pixel (x, y)."""
        if width < 1.0:  # one pixel, made fainter instead of smaller
            color = fade(color, max(width, self.min_width), bias=0.5)
            width = 1.0
        # A box is rounded to whole pixels, as many as keep a field of points from having gaps.
        shift = 0.5 - width * 0.5
        transform = pack_transform(width, 0.0, x + shift, 0.0, width, y + shift, 0.0, 0.0, 1.0)
        self.add_shape(transform, color, None, UNIT_BOX)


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


def _corners(box: Box) -> Coordinates:
    left, top, right, bottom = box
    return left, top, right, top, right, bottom, left, bottom


def _snap(width: float, x1: float, y1: float, x2: float, y2: float) -> Box:
    """Two points, moved so that upright strokes through them start on the pixel grid."""
    half = width * 0.5 if width > 1.0 else 0.5
    shift = 0.501 - half  # to the stroke's edge, and then enough for `// 1.0` to round
    return (
        (x1 + shift) // 1.0 + half,
        (y1 + shift) // 1.0 + half,
        (x2 + shift) // 1.0 + half,
        (y2 + shift) // 1.0 + half,
    )
