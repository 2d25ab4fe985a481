"""Painting with hard edges, after noSmooth().

ThorVG always smooths edges, and Pillow never does. So Pillow draws the common opaque shapes.
Any other is painted alone by ThorVG, and the pixels that it half covers take the shape's colour.
"""

import functools
from math import floor, hypot
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImagePath

from engine.api.basics.constants import MITER, ROUND
from engine.api.recording.frame import (
    CLOSE_PATH,
    CURVE_TO,
    MOVE_TO,
    OPAQUE,
    TRANSPARENT,
    WHITE,
    Argb,
    Bitmap,
    Box,
    EllipseOp,
    RectOp,
    Stroke,
    transform_point,
    translation,
)
from engine.paint.layer import Layer
from engine.paint.renderer import Renderer
from engine.paint.thorvg import FINE_WIDTH, MITER_REACH, PackedPath, unpack_transform
from engine.paint.unit_shapes import BOX, disc

HALF_COVERED = 0x78000000  # a pixel whose alpha is just under a half
MAX_RADIUS = 2000  # pixels; Pillow's time for an ellipse goes by its size, in view or not
EDGE = 2  # pixels to spare round a shape

Corners = Any  # an ImagePath.Path, for which Pillow has no type

mask_layer = functools.cache(Layer)  # one for the process, made on first use


class AliasedRenderer(Renderer):
    smooth = False

    def take_layer(self) -> None:
        super().take_layer()
        self.add_shape = self._add_aliased
        self._pen: ImageDraw.ImageDraw | None = None

    def _ready_pen(self) -> ImageDraw.ImageDraw:
        """Pillow's pen on the picture itself, once ThorVG has painted all that comes before."""
        if self._pen is None or self.layer:
            self.flush(in_background=False)
            # An Argb has its bytes in the picture's order, whatever Pillow calls the channels.
            image = Image.frombuffer("RGBA", self.pixels, self.data, "raw", "RGBA", 0, 1)
            image.readonly = 0  # or Pillow would draw on a copy
            self._pen = ImageDraw.Draw(image)
        return self._pen

    def draw_rect(self, op: RectOp) -> None:
        _, matrix, fill, stroke, (left, top, right, bottom) = op
        if matrix is not self.matrix:
            self.set_matrix(matrix)
        if stroke and self.is_upright and hypot(left, top, right, bottom) < self.safe_range:
            color, weight, _, join = stroke
            has_hole = weight < right - left and weight < bottom - top
            if has_hole and join == MITER and _are_opaque(fill, color):
                width = self._whole_width(weight)
                box = self._outer_pixels(left, top, right, bottom, width)
                self._ready_pen().rectangle(box, fill or None, color, width)
                return
        super().draw_rect(op)

    def draw_ellipse(self, op: EllipseOp) -> None:
        _, matrix, fill, stroke, x, y, radius_x, radius_y = op
        if matrix is not self.matrix:
            self.set_matrix(matrix)
        color, weight, _, _ = stroke or (fill, 0.0, ROUND, ROUND)
        least = weight * 0.5 + 1.0 / (self.zoom or 1.0)  # a smaller one has no room for its fill
        most = MAX_RADIUS / (self.zoom or 1.0)
        suits_pillow = (
            _are_opaque(fill, color)
            and hypot(x, y) < self.safe_range
            and least < radius_x < most
            and least < radius_y < most
        )
        a, b, c, d, _, _ = self.to_pixels
        if suits_pillow and self.is_upright:
            width = self._whole_width(weight) if stroke else 0
            box = self._outer_pixels(x - radius_x, y - radius_y, x + radius_x, y + radius_y, width)
            self._ready_pen().ellipse(box, fill or None, color, width)
        elif suits_pillow and stroke and _is_hairline(stroke, a, b, c, d):
            x, y = transform_point(self.to_pixels, x, y)
            _, points = disc(floor(max(radius_x, radius_y) * self.zoom))
            corners = ImagePath.Path(points)
            corners.transform((a * radius_x, c * radius_y, x, b * radius_x, d * radius_y, y))
            self._ready_pen().polygon(_floored(corners), fill or None, color)
        else:
            super().draw_ellipse(op)

    def _whole_width(self, weight: float) -> int:
        """An outline's width in whole pixels, which is at least 1."""
        return floor(weight * self.zoom + 0.5) or 1

    def _outer_pixels(
        self, left: float, top: float, right: float, bottom: float, width: int
    ) -> Box:
        """The first and the last pixels of an upright box with an outline of this width."""
        a, _, _, d, e, f = self.to_pixels
        before = 0.501 - width * 0.5  # to the outline's outer edge, and then enough to round it
        after = before + width - 1.0
        return (
            (a * left + e + before) // 1.0,
            (d * top + f + before) // 1.0,
            (a * right + e + after) // 1.0,
            (d * bottom + f + after) // 1.0,
        )

    def _add_aliased(
        self, transform: bytes, fill: Argb, stroke: Stroke | None, path: PackedPath
    ) -> None:
        """As Layer.add_shape(), with hard edges."""
        verbs, points = path
        a, c, e, b, d, f, _, _, _ = unpack_transform(transform)
        if not stroke and verbs is BOX and c == 0.0:  # ThorVG rounds it to whole pixels itself
            self.layer.add_shape(transform, fill, None, path)
            return
        corners = ImagePath.Path(points)
        corners.transform((a, c, e, b, d, f))
        is_one_polygon = CURVE_TO not in verbs and verbs.rfind(MOVE_TO) == 0 and len(corners) > 1
        pillow_strokes = stroke and is_one_polygon and _is_hairline(stroke, a, b, c, d)
        is_closed = verbs.endswith(CLOSE_PATH)
        # Pillow fills up to half a pixel too far, which an outline hides. It also leaves a hole
        # where a shape winds round twice, which takes five corners.
        pillow_fills = pillow_strokes and is_closed and fill >= OPAQUE and len(corners) < 5

        if fill and not pillow_fills:
            self._add_masked(fill, corners, 0.0, (transform, WHITE, None, path))
        if not stroke:
            return
        color, weight, cap, join = stroke
        if pillow_strokes and is_closed:
            self._ready_pen().polygon(_floored(corners), fill if pillow_fills else None, color)
        elif pillow_strokes:
            self._ready_pen().line(_floored(corners), color)
        elif color:
            has_mitres = join == MITER and len(verbs) > 2
            reach = weight * hypot(a, b, c, d) * (MITER_REACH if has_mitres else 1.0)
            white = (WHITE, weight, cap, join)
            self._add_masked(color, corners, reach, (transform, TRANSPARENT, white, path))

    @functools.cached_property
    def _mask_data(self) -> bytearray:
        """A clear canvas to paint single shapes on."""
        return bytearray(len(self.data))

    def _add_masked(
        self,
        color: Argb,
        corners: Corners,
        reach: float,
        shape: tuple[bytes, Argb, Stroke | None, PackedPath],
    ) -> None:
        """Colour the pixels that a white shape half covers. It is within `reach` of its corners."""
        left, top, right, bottom = corners.getbbox()
        reach += EDGE
        columns = _span(left - reach, right + reach)
        rows = _span(top - reach, bottom + reach)
        area = self._as_rows(self._mask_data)[rows, columns]
        if not area.size:
            return
        layer = mask_layer()
        layer.add_shape(*shape)
        layer.set_target(self._mask_data, self.pixels)
        layer.paint()
        layer.empty()
        is_covered = area >= HALF_COVERED
        area.fill(TRANSPARENT)  # ready for the next shape
        if color >= OPAQUE:
            self._ready_pen()  # for its flush: earlier shapes must be painted first
            np.copyto(self._as_rows(self.data)[rows, columns], color, where=is_covered)
        else:
            colored = is_covered * np.uint32(color | OPAQUE)
            height, width = colored.shape
            bitmap = Bitmap((width, height), colored.tobytes())
            self.add_temporary(bitmap, translation(columns.start, rows.start), alpha=color >> 24)
            self.flush_if_full()

    def _as_rows(self, data: bytearray) -> NDArray[np.uint32]:
        return np.ndarray((self.pixel_height, self.pixel_width), np.uint32, data)


def _are_opaque(fill: Argb, color: Argb) -> bool:
    """Whether an outline's colour is opaque, and so is the fill if there is one."""
    return color >= OPAQUE and (fill >= OPAQUE or not fill)


def _is_hairline(stroke: Stroke, a: float, b: float, c: float, d: float) -> bool:
    """Whether a stroke is opaque and one pixel wide. Pillow's wider lines have ragged corners."""
    color, weight, _, _ = stroke
    is_fine = weight * hypot(a, b) < FINE_WIDTH and weight * hypot(c, d) < FINE_WIDTH
    return is_fine and color >= OPAQUE


def _floored(corners: Corners) -> Corners:
    """Pillow rounds towards zero, which would move a corner that is above or left of the canvas."""
    left, top, _, _ = corners.getbbox()
    if left < 0.0 or top < 0.0:
        corners.map(lambda x, y: (floor(x), floor(y)))
    return corners


def _span(start: float, stop: float) -> slice:
    """The pixels between two coordinates, from the canvas's edge on."""
    return slice(int(start) if start > 0 else 0, int(stop) if stop > 0 else 0)
