"""Quick ways to paint rectangles, lines and points.

Giving ThorVG a new path or a stroke is slow. So where it can, each is one of unit_shapes.py,
which is filled under a new transform. The rest go to add_path().
A `weight` is in the sketch's units, and a `width` is the same in pixels.
"""

from math import floor, hypot
from struct import Struct

from engine.api.basics.constants import MITER, PROJECT, ROUND, SQUARE
from engine.api.recording.colors import fade
from engine.api.recording.frame import (
    LINE_TO,
    MOVE_TO,
    OPAQUE,
    TRANSPARENT,
    Argb,
    Box,
    Coordinates,
    LineOp,
    PointOp,
    RectOp,
    Stroke,
)
from engine.paint.ellipses import EllipseRenderer
from engine.paint.thorvg import FINE_WIDTH, NO_TRANSFORM, pack_transform
from engine.paint.unit_shapes import (
    BOX,
    UNIT_BOX,
    UNROUNDED_BOX,
    disc,
)

TINY_WIDTH = 2.0  # pixels; up to this, a point or a cap need not be round

SEGMENT = MOVE_TO + LINE_TO
pack_segment = Struct("4f").pack  # these packers are quicker than pack_points()
pack_box = Struct("8f").pack


class PrimitiveRenderer(EllipseRenderer):
    """Adds the ops for rectangles, lines and points."""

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
            self.place(fill, UNIT_BOX, left, top, w, h)
        else:
            self.place(fill, UNROUNDED_BOX, left, top, w, h)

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
            x1, y1, x2, y2 = _snap(width, a * left + e, d * top + f, a * right + e, d * bottom + f)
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
            self.place(color, UNROUNDED_BOX, left - half, top - half, w + weight, h + weight)
            self.place(fill, UNROUNDED_BOX, left + half, top + half, w - weight, h - weight)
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
        is_near = hypot(x, y, weight) < self.safe_range
        if is_near and width <= TINY_WIDTH:
            if width < 1.0:  # one pixel, made fainter instead of smaller
                color = fade(color, max(width, self.min_width), bias=0.5)
                width = 1.0
            # A box is rounded to whole pixels, as many as keep a field of points from having gaps.
            a, b, c, d, e, f = self.to_pixels
            shift = 0.5 - width * 0.5
            left = a * x + c * y + e + shift
            top = b * x + d * y + f + shift
            transform = pack_transform(width, 0.0, left, 0.0, width, top, 0.0, 0.0, 1.0)
            self.add_shape(transform, color, None, UNIT_BOX)
            return
        half = weight * 0.5
        if cap != ROUND:
            self.draw_rect(("rect", matrix, color, None, (x - half, y - half, x + half, y + half)))
        elif is_near:
            self.place(color, disc(floor(width * 0.5)), x, y, half, half)
        else:
            self.draw_ellipse(("ellipse", matrix, color, None, x, y, half, half))


def _corners(box: Box) -> Coordinates:
    left, top, right, bottom = box
    return left, top, right, top, right, bottom, left, bottom


def _snap(width: float, x1: float, y1: float, x2: float, y2: float) -> Box:
    """Two points, moved so that upright strokes through them start on the pixel grid."""
    half = width * 0.5 if width > 1.0 else 0.5
    shift = 0.501 - half  # to the stroke's edge, and then enough for floor() to round
    return (
        half + floor(x1 + shift),
        half + floor(y1 + shift),
        half + floor(x2 + shift),
        half + floor(y2 + shift),
    )
