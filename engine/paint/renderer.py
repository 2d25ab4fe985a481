"""The Renderer, which paints a frame's ops by calling one draw_ method for each kind."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from engine.api.recording.frame import (
    LINE_TO,
    MOVE_TO,
    OPAQUE,
    TRANSPARENT,
    Argb,
    BackgroundOp,
    Bitmap,
    ClearOp,
    CoverOp,
    Floats,
    ImageOp,
    Matrix,
    Op,
    SaveOp,
    StrandsOp,
    TextOp,
    transform_point,
)
from engine.paint import faint, glyph_paths, images
from engine.paint.flatten import flatten_path
from engine.paint.primitives import PrimitiveRenderer
from engine.paint.thorvg import (
    FINE_WIDTH,
    NO_TRANSFORM,
    SAFE_DISTANCE,
    PackedPath,
    pack_transform,
    unpack_floats,
)
from engine.paint.unit_shapes import UNIT_BOX

OPS_AT_A_TIME = 250  # between looks at how full the layer is
FEW_SHAPES = 40  # it does not pay to hand fewer to another thread
MIN_TEXT_HEIGHT = 0.1  # pixels; smaller text cannot be seen
# Strands are painted as a LineBatch only within these limits; others as single calls would be.
MIN_BATCH_SEGMENTS = 100
MAX_BATCH_POINTS = 48  # in each strand
MAX_BATCH_WIDTH = 4.0  # pixels


class Renderer(PrimitiveRenderer):
    """Paints one frame. It adds the ops for the whole canvas, strands, text and images."""

    expects_faint = False  # whether to look for faint colours
    keeps_alpha = False  # whether the picture may be partly transparent, as a second canvas is

    def paint(self, ops: Sequence[Op], before: Callable[[], object] | None = None) -> None:
        """Paint ops in order. It may return while the last shapes are being painted."""
        self.before = before
        try:
            done = 0
            for stretch in faint.faint_stretches(ops, self.size) if self.expects_faint else ():
                if stretch.light_bits or self.keeps_alpha:
                    self._add_ops(ops[done : stretch.start])
                    self._paint_faint(ops[stretch.start : stretch.stop], stretch.light_bits)
                    done = stretch.stop
            self._add_ops(ops[done:])
            self.flush(in_background=len(self.layer) > FEW_SHAPES)
        except BaseException:
            self.pipeline.abandon()
            raise

    def _paint_faint(self, ops: Sequence[Op], light_bits: int) -> None:
        """Paint ops so that their rounding leads towards their colour: see faint.py."""
        self.flush(in_background=False)
        transparency = faint.transparency_of(self.data) if self.keeps_alpha else None
        faint.invert(self.data, light_bits)
        try:
            self._add_ops(faint.recolored(ops, cache(partial(faint.negative, light_bits))))
            self.flush(in_background=False)
        finally:
            faint.invert(self.data, light_bits)
        if transparency:  # alpha rises with each coat too, so it needs a negative of its own
            data = self.data
            self.data = transparency
            self._add_ops(faint.recolored(ops, faint.black))
            self.flush(in_background=False)
            self.data = data
            faint.set_transparency(data, transparency)

    def _add_ops(self, ops: Sequence[Op]) -> None:
        methods: dict[str, Callable[[Any], None]] = {
            "background": self.draw_background,
            "clear": self.draw_clear,
            "cover": self.draw_cover,
            "save": self.save,
            "point": self.draw_point,
            "line": self.draw_line,
            "rect": self.draw_rect,
            "ellipse": self.draw_ellipse,
            "path": self.draw_path,
            "text": self.draw_text,
            "image": self.draw_image,
            "strands": self.draw_strands,
            "circles": self.draw_circles,
        }
        for start in range(0, len(ops), OPS_AT_A_TIME):
            self.flush_if_full()
            for op in ops[start : start + OPS_AT_A_TIME]:
                methods[op[0]](op)  # an op starts with its kind

    def draw_background(self, op: BackgroundOp) -> None:
        _, color = op
        self._fill_canvas(color)

    def draw_clear(self, op: ClearOp) -> None:
        _, color = op
        if color < OPAQUE:
            self._replace_data(bytes(len(self.data)))
        self._fill_canvas(color)

    def _fill_canvas(self, color: Argb) -> None:
        width, height = self.pixels
        transform = pack_transform(width, 0, 0, 0, height, 0, 0, 0, 1)
        self.add_shape(transform, color, None, UNIT_BOX)

    def draw_cover(self, op: CoverOp) -> None:
        _, bitmap = op
        self._replace_data(images.resized(bitmap, self.pixels, self.smooth).data)

    def _replace_data(self, data: bytes) -> None:
        self.flush(in_background=False)  # or earlier shapes would be painted over it
        self.data[:] = data

    def save(self, op: SaveOp) -> None:
        _, path = op
        self.flush(in_background=False)
        images.save(Bitmap(self.pixels, bytes(self.data)), self.size, self.smooth, path)

    def draw_strands(self, op: StrandsOp) -> None:
        """Paint chains of lines: those that suit it as one batch, and the rest one by one."""
        _, matrix, stroke, strands = op
        if matrix is not self.matrix:
            self.set_matrix(matrix)
        color, weight, _, _ = stroke
        width = max(weight * self.zoom, self.min_width)
        count, points, _ = strands.shape
        a, b, c, d, _, _ = self.to_pixels
        keeps_circles_round = abs(a - d) + abs(b + c) < 0.05 * self.zoom
        if (
            count * (points - 1) >= MIN_BATCH_SEGMENTS
            and points <= MAX_BATCH_POINTS
            and width <= MAX_BATCH_WIDTH
            and keeps_circles_round
        ):
            if float(max(strands.max(), -strands.min())) < self.safe_range:
                self._add_batch(color, width, strands)
                return
            is_near = abs(strands).max(axis=(1, 2)).astype(float) < self.safe_range
            if is_near.any():
                self._add_batch(color, width, strands[is_near])
            strands = strands[~is_near]

        verbs = MOVE_TO + LINE_TO * (points - 1)
        for coordinates in strands.reshape(-1, 2 * points).tolist():
            self.flush_if_full()
            if points == 2:
                x1, y1, x2, y2 = coordinates
                self.draw_line(("line", matrix, stroke, x1, y1, x2, y2))
            else:
                self.add_path(TRANSPARENT, stroke, verbs, tuple(coordinates))

    def _add_batch(self, color: Argb, width: float, strands: Floats) -> None:
        """Add many thin strands: as one bitmap if they are fine and dense, or else as outlines."""
        from engine.paint.line_batches import LineBatch

        is_fine = width < FINE_WIDTH
        batch = LineBatch(strands, self.to_pixels, width, shift=0.5 if is_fine else 0.0)
        if is_fine and self.smooth and (picture := batch.bitmap(color, self.pixels)):
            self.add_temporary(*picture, alpha=255)
            return
        for index, path in enumerate(batch.outlines()):
            self.add_shape(NO_TRANSFORM, color, None, path)
            if index % OPS_AT_A_TIME == 0:
                self.flush_if_full()

    def draw_text(self, op: TextOp) -> None:
        """Paint a line as runs of a few letters, whose paths come from a cache."""
        _, matrix, color, font, size, line, x, y = op
        if matrix is not self.matrix:
            self.set_matrix(matrix)
        height = size * self.zoom
        if height <= MIN_TEXT_HEIGHT:
            return
        detail = glyph_paths.detail_for(height)
        reach = 3.0 * glyph_paths.RUN_LETTERS * height  # no run extends farther from its start
        max_x = self.pixel_width + reach
        max_y = self.pixel_height + reach
        # (a, b, c, d, x, y) is the transform from the next run, at size 1, to pixels.
        x, y = transform_point(self.to_pixels, x, y)
        a, b, c, d, _, _ = self.to_pixels
        a *= size
        b *= size
        c *= size
        d *= size
        for letters in glyph_paths.runs(line):
            advance, path = glyph_paths.run_path(font, letters, detail)
            if -reach < x < max_x and -reach < y < max_y:
                if reach < SAFE_DISTANCE:
                    transform = pack_transform(a, c, x, b, d, y, 0.0, 0.0, 1.0)
                    self.add_shape(transform, color, None, path)
                else:
                    self._add_huge_run(color, path, (a, b, c, d, x, y))
            x += a * advance
            y += b * advance

    def _add_huge_run(self, color: Argb, path: PackedPath, to_pixels: Matrix) -> None:
        verbs, points = path
        contours = flatten_path(verbs, unpack_floats(points), to_pixels, self.viewport(0))
        self.add_clipped(color, None, contours)

    def draw_image(self, op: ImageOp) -> None:
        _, matrix, bitmap, tint, box = op
        if matrix is not self.matrix:
            self.set_matrix(matrix)
        picture = images.prepared(bitmap, tint, box, self.to_pixels, self.pixels, self.smooth)
        if not picture:
            return
        ready, to_pixels = picture
        alpha = tint >> 24
        if ready is bitmap:
            self.layer.add_picture(ready, to_pixels, alpha, self.smooth)
        else:
            self.add_temporary(ready, to_pixels, alpha)
