"""Turns ops into the shapes and pictures that ThorVG paints."""

import functools
from collections.abc import Callable, Iterable
from math import floor, hypot
from struct import Struct, pack
from typing import Any

from engine.api import fonts, frame
from engine.api.constants import PROJECT, ROUND, SQUARE
from engine.api.frame import (
    CURVE,
    IDENTITY,
    LINE,
    MOVE,
    SHUT,
    Bitmap,
    Ink,
    Matrix,
    Numbers,
    Op,
    Pen,
)
from engine.api.pimage import Size
from engine.paint import far, images
from engine.paint.far import FINE, NEAR
from engine.paint.pipeline import pipeline
from engine.paint.thorvg import UNMOVED, transform

LAYER_SHAPES = 2048  # more are painted in turns, which bounds the memory
FEW = 40  # shapes; it does not pay to hand fewer to another thread
THIN = 2.0  # pixels; up to this width, the caps of a line cannot be seen
KAPPA = 0.5522847498  # how far a quarter circle's control points are from its ends

Region = tuple[float, float, float, float]  # left, top, width and height
SEGMENT, BOX, OVAL = MOVE + LINE, MOVE + LINE * 3 + SHUT, MOVE + CURVE * 4 + SHUT
pack_segment, pack_box, pack_oval = (Struct(f"{count}f").pack for count in (4, 8, 26))


class Brush:
    """Paints over the bytes of a Bitmap. It has one method for each kind of op."""

    smooth = True

    def __init__(self, data: bytearray, pixels: Size, size: Size, region: Region | None) -> None:
        self.data, self.pixels, self.size = data, pixels, size
        left, top, width, height = region or (0, 0, *size)
        self._window = left, top, pixels[0] / width, pixels[1] / height
        self._thinnest = 0.25 if self.smooth and not region else 1.0  # pixels
        self._pipeline = pipeline()
        self._before: Callable[[], object] | None = None
        self._take_layer()
        self._use(IDENTITY)

    def paint(self, ops: Iterable[Op], before: Callable[[], object] | None = None) -> None:
        """It may return while the last shapes are being painted."""
        self._before = before
        methods: dict[str, Callable[[Any], None]] = _Methods(self)
        try:
            self._take_layer()
            for op in ops:
                methods[op[0]](op)
                if self._layer.count >= LAYER_SHAPES:
                    self.flush()
            self.flush(in_background=self._layer.count > FEW)
        except BaseException:
            self._pipeline.abandon()
            raise

    def flush(self, *, in_background: bool = True) -> None:
        before, self._before = self._before, None
        if before:
            before()
        self._pipeline.paint(self.data, self.pixels, in_background=in_background)
        self._take_layer()

    def _take_layer(self) -> None:
        self._layer = self._pipeline.layer
        self.add: Callable[[bytes, Ink, Pen | None, bytes, bytes], None] = self._layer.add_shape

    def _use(self, matrix: Matrix) -> None:
        """Work out what the shapes under one transform share."""
        (a, b, c, d, e, f), (left, top, across, down) = matrix, self._window
        e, f = e - left, f - top
        a, b, c, d, e, f = a * across, b * down, c * across, d * down, e * across, f * down
        self._matrix, self.device = matrix, (a, b, c, d, e, f)
        self.zoom = zoom = hypot(a, b, c, d) * 0.7071067811865476
        # Coordinates up to this size can go to ThorVG as they are.
        self.reach = (NEAR - abs(e) - abs(f)) / zoom / 1.5 if 1e-20 < zoom < 1e4 else 0.0
        self._place = transform(self.device) if self.reach > 0 else UNMOVED
        self._centred_place = b""
        self._upright = b == 0 == c and 0.97 * d < a < 1.03 * d

    def _centred(self) -> bytes:
        if not self._centred_place:
            a, b, c, d, e, f = self.device
            self._centred_place = (
                transform((a, b, c, d, e + 0.5, f + 0.5)) if self.reach > 0 else UNMOVED
            )
        return self._centred_place

    def clear(self, op: frame.Clear) -> None:
        if op[1] < frame.OPAQUE:
            self.flush(in_background=False)
            self.data[:] = bytes(len(self.data))
        self.background(op)

    def background(self, op: frame.Background | frame.Clear) -> None:
        self._box(op[1], None, 0, 0, *self.pixels)

    def cover(self, op: frame.Cover) -> None:
        data = images.resized(op[1], self.pixels, self.smooth).data
        self.flush(in_background=False)
        self.data[:] = data

    def save(self, op: frame.Save) -> None:
        self.flush(in_background=False)
        images.save(Bitmap(self.pixels, bytes(self.data)), self.size, self.smooth, op[1])

    def path(self, op: frame.Outline) -> None:
        _, matrix, fill, pen, verbs, numbers = op
        if matrix is not self._matrix:
            self._use(matrix)
        self.outline(fill, pen, verbs, numbers)

    def outline(self, fill: Ink, pen: Pen | None, verbs: bytes, numbers: Numbers) -> None:
        reach, place = self.reach, self._place
        if pen:
            reach -= 5 * pen[1]  # a mitre can stick out this far
            if pen[1] * self.zoom < FINE:
                pen = self.hairline(pen)
                place = place if CURVE in verbs else self._centred()
        if hypot(*numbers) < reach or max(max(numbers), -min(numbers)) < reach:
            self.add(place, fill, pen, verbs, pack(f"{len(numbers)}f", *numbers))
        else:
            self._far(fill, pen, far.contours(verbs, numbers, self.device, self._view(pen)))

    def hairline(self, pen: Pen) -> Pen:
        """As in Processing, even a weight of 0 leaves a faint line."""
        return pen[0], max(pen[1], self._thinnest / (self.zoom or 1)), pen[2], pen[3]

    def _view(self, pen: Pen | None) -> far.View:
        return far.View(self.pixels, 2 + (pen[1] * self.zoom if pen else 0))

    def _far(self, fill: Ink, pen: Pen | None, contours: list[far.Contour]) -> None:
        if self.zoom:
            for ink, stroke, (verbs, numbers) in far.shapes(
                fill, pen, contours, self.device, self.pixels
            ):
                self.add(UNMOVED, ink, stroke, verbs, pack(f"{len(numbers)}f", *numbers))

    def ellipse(self, op: frame.Ellipse) -> None:
        _, matrix, fill, pen, x, y, across, down = op
        if matrix is not self._matrix:
            self._use(matrix)
        if pen and pen[1] * self.zoom < 1:
            pen = self.hairline(pen)
        if not hypot(x, y) + across + down + (5 * pen[1] if pen else 0) < self.reach:
            self._far(fill, pen, far.oval((x, y), (across, down), self.device, self._view(pen)))
            return
        left, right, top, bottom = x - across, x + across, y - down, y + down
        dx, dy = KAPPA * across, KAPPA * down
        x1, x2, y1, y2 = x - dx, x + dx, y - dy, y + dy
        # fmt: off
        points = pack_oval(
            right, y,
            right, y2, x2, bottom, x, bottom,
            x1, bottom, left, y2, left, y,
            left, y1, x1, top, x, top,
            x2, top, right, y1, right, y,
        )
        # fmt: on
        self.add(self._place, fill, pen, OVAL, points)

    def circles(self, op: frame.Circles) -> None:
        _, matrix, fill, pen, rows = op
        for x, y, radius in rows.tolist():
            self.ellipse(("ellipse", matrix, fill, pen, x, y, radius, radius))
            if self._layer.count >= LAYER_SHAPES:
                self.flush()

    def rect(self, op: frame.Rect) -> None:
        _, matrix, fill, pen, (left, top, right, bottom) = op
        if matrix is not self._matrix:
            self._use(matrix)
        if not (
            self._upright and hypot(left, top, right, bottom, pen[1] if pen else 0) < self.reach
        ):
            self.outline(fill, pen, BOX, (left, top, right, top, right, bottom, left, bottom))
            return
        a, _, _, d, e, f = self.device
        left, top, right, bottom = a * left + e, d * top + f, a * right + e, d * bottom + f
        if pen:
            ink, weight, cap, join = self.hairline(pen) if pen[1] * a < 1 else pen
            width = weight * self.zoom
            pen = (ink, width, cap, join)
            left, top, right, bottom = crisp(width, left, top, right, bottom)
        self._box(fill, pen, left, top, right, bottom)

    def _box(self, fill: Ink, pen: Pen | None, x1: float, y1: float, x2: float, y2: float) -> None:
        """ThorVG rounds the fill of a box to whole pixels, so that a grid has no seams."""
        points = pack_box(x1, y1, x2, y1, x2, y2, x1, y2)
        if x2 - x1 >= 1 <= y2 - y1 or pen:
            self.add(UNMOVED, fill, pen, BOX, points)
        else:  # a fifth corner keeps it from being rounded away
            self.add(UNMOVED, fill, None, MOVE + LINE * 4 + SHUT, points + points[-8:])

    def line(self, op: frame.Line) -> None:
        _, matrix, pen, x1, y1, x2, y2 = op
        if matrix is not self._matrix:
            self._use(matrix)
        width = pen[1] * self.zoom
        if width < self._thinnest or not hypot(x1, y1, x2, y2) + pen[1] < self.reach:
            self.outline(0, pen, SEGMENT, (x1, y1, x2, y2))
        elif (x1 == x2 or y1 == y2) and self._upright:
            self._upright_line(pen, width, x1, y1, x2, y2)
        else:
            place = self._centred() if width < FINE else self._place
            self.add(place, 0, pen, SEGMENT, pack_segment(x1, y1, x2, y2))

    def _upright_line(
        self, pen: Pen, width: float, x1: float, y1: float, x2: float, y2: float
    ) -> None:
        a, _, _, d, e, f = self.device
        ink, _, cap, join = pen
        ends = a * x1 + e, d * y1 + f, a * x2 + e, d * y2 + f
        left, top, right, bottom = crisp(width, *ends)
        if cap == SQUARE and y1 == y2:
            left, right = ends[::2]
        elif cap == SQUARE:
            top, bottom = ends[1::2]
        elif width <= THIN:
            cap = PROJECT
        self.add(
            UNMOVED, 0, (ink, width, cap, join), SEGMENT, pack_segment(left, top, right, bottom)
        )

    def point(self, op: frame.Dot) -> None:
        _, matrix, (ink, weight, cap, _), x, y = op
        if matrix is not self._matrix:
            self._use(matrix)
        width, half = weight * self.zoom, weight / 2
        if width <= THIN and hypot(x, y) < self.reach:
            a, b, c, d, e, f = self.device
            side = 2 if width > 1.5 else 1
            left, top = (
                floor(a * x + c * y + e + 1 - side / 2),
                floor(b * x + d * y + f + 1 - side / 2),
            )
            if width < 1:
                ink = int((ink >> 24) * max(width, 0.25)) << 24 | ink & 0xFFFFFF
            self._box(ink, None, left, top, left + side, top + side)
        elif cap == ROUND:
            self.ellipse(("ellipse", matrix, ink, None, x, y, half, half))
        else:
            self.rect(("rect", matrix, ink, None, (x - half, y - half, x + half, y + half)))

    def strands(self, op: frame.Strands) -> None:
        _, matrix, pen, array = op
        if matrix is not self._matrix:
            self._use(matrix)
        verbs = MOVE + LINE * (array.shape[1] - 1)
        for strand in array.reshape(len(array), 2 * array.shape[1]).tolist():
            if len(strand) == 4:
                self.line(("line", matrix, pen, strand[0], strand[1], strand[2], strand[3]))
            else:
                self.outline(0, pen, verbs, strand)
            if self._layer.count >= LAYER_SHAPES:
                self.flush()

    def text(self, op: frame.Text) -> None:
        _, matrix, ink, font, size, line, x, y = op
        if matrix is not self._matrix:
            self._use(matrix)
        (a, b, c, d, e, f), (across, down) = self.device, self.pixels
        e, f = a * x + c * y + e, b * x + d * y + f
        a, b, c, d = a * size, b * size, c * size, d * size
        glyphs, extent = fonts.glyphs(font), 4 * size * self.zoom
        for character in line:
            advance, verbs, numbers = glyphs[character]
            if verbs and -extent < e < across + extent and -extent < f < down + extent:
                device = (a, b, c, d, e, f)
                if extent < NEAR / 4:
                    self.add(transform(device), ink, None, verbs, _glyph(font, character))
                else:
                    self._far(ink, None, far.contours(verbs, numbers, device, self._view(None)))
            e, f = e + a * advance, f + b * advance

    def image(self, op: frame.Image) -> None:
        _, matrix, bitmap, tint, box = op
        if matrix is not self._matrix:
            self._use(matrix)
        if ready := images.prepared(bitmap, tint, box, self.device, self.pixels, self.smooth):
            self._layer.add_picture(transform(ready[1]), ready[0], tint >> 24, self.smooth)


class _Methods(dict[str, Any]):
    def __init__(self, brush: Brush) -> None:
        self.brush = brush

    def __missing__(self, kind: str) -> Any:
        return self.setdefault(kind, getattr(self.brush, kind))


def crisp(width: float, x1: float, y1: float, x2: float, y2: float) -> frame.Box:
    """Two points, moved so that upright strokes through them start on the pixel grid."""
    half = max(width, 1) / 2
    shift = 0.501 - half
    return (
        floor(x1 + shift) + half,
        floor(y1 + shift) + half,
        floor(x2 + shift) + half,
        floor(y2 + shift) + half,
    )


@functools.lru_cache(maxsize=4096)
def _glyph(font: str, character: str) -> bytes:
    numbers = fonts.glyphs(font)[character].numbers
    return pack(f"{len(numbers)}f", *numbers)
