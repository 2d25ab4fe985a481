"""The base of the Renderer: the transform to pixels, the layer that shapes go on, and any path."""

from collections.abc import Callable
from math import hypot

from engine.api.basics.checks import HUGE, Size
from engine.api.recording.frame import (
    IDENTITY,
    LINE_TO,
    OPAQUE,
    TRANSPARENT,
    Argb,
    Bitmap,
    Coordinates,
    Matrix,
    PathOp,
    Region,
    Stroke,
)
from engine.paint.clipping import clipped_shapes
from engine.paint.flatten import Contour, Viewport, flatten_path
from engine.paint.pipeline import Sheet
from engine.paint.small_outlines import may_be_small, separate_small
from engine.paint.split_path import PIECE_VERBS, split_path
from engine.paint.thorvg import (
    FINE_WIDTH,
    MITER_REACH,
    NO_TRANSFORM,
    SAFE_DISTANCE,
    PackedPath,
    pack_points,
    pack_transform,
)

SQRT_HALF = 0.5**0.5
# It does not pay to split the stroke of a path with fewer verbs than these.
LONG_PATH = 2 * PIECE_VERBS
LONG_TRANSLUCENT_PATH = 300
# ThorVG keeps some bytes for each row of each shape, so many shapes are painted in turns.
LAYER_SHAPES = 10_000
LAYER_ROWS = 5_000_000
LAYER_BYTES = 2**24  # of pictures that only the layer keeps


class PathRenderer:
    """Paints one frame's paths. Its subclasses add the other kinds of op."""

    smooth = True

    def __init__(self, sheet: Sheet, pixels: Size, size: Size, region: Region | None) -> None:
        """It paints over a sheet of `pixels`, for a canvas of `size`.

        With a `region`, that part of the sketch's plane fills the picture.
        """
        self.data = sheet.data
        self.pixels = pixels
        self.size = size
        self.pixel_width, self.pixel_height = pixels
        left, top, width, height = region or (0.0, 0.0, *size)
        self._left = left
        self._top = top
        self._scale_x = self.pixel_width / width
        self._scale_y = self.pixel_height / height
        # As in Processing, even a weight of 0 leaves a faint line, this many pixels wide.
        self.min_width = 0.25 if self.smooth and not region else 1.0
        self._capacity = min(LAYER_SHAPES, LAYER_ROWS // self.pixel_height)
        self.pipeline = sheet.pipeline
        self.before: Callable[[], object] | None = None  # to call before the first pixel changes
        self.take_layer()
        self.set_matrix(IDENTITY)

    # The layer

    def take_layer(self) -> None:
        """Start filling the pipeline's empty layer."""
        self._temporary_bytes = 0
        self.layer = self.pipeline.layer
        self.add_shape = self.layer.add_shape

    def flush(self, *, in_background: bool = True) -> None:
        """Have the layer painted, and start another."""
        if self.before:
            self.before()
            self.before = None
        self.pipeline.paint(self.data, self.pixels, in_background=in_background)
        self.take_layer()

    def flush_if_full(self) -> None:
        if len(self.layer) >= self._capacity:
            self.flush()

    def add_temporary(self, bitmap: Bitmap, matrix: Matrix, alpha: int) -> None:
        """Add a picture that was made for this once, and takes memory until it is painted."""
        self.layer.add_picture(bitmap, matrix, alpha, self.smooth)
        self._temporary_bytes += len(bitmap.data)
        if self._temporary_bytes > LAYER_BYTES:
            self.flush()

    # The transform

    def set_matrix(self, matrix: Matrix) -> None:
        """Work out what the shapes under one of the sketch's transforms share."""
        self.matrix = matrix
        a, b, c, d, e, f = matrix
        a *= self._scale_x
        b *= self._scale_y
        c *= self._scale_x
        d *= self._scale_y
        e = (e - self._left) * self._scale_x
        f = (f - self._top) * self._scale_y
        self.to_pixels = (a, b, c, d, e, f)
        self.zoom = zoom = hypot(a, b, c, d) * SQRT_HALF  # pixels for each unit, on average
        if 1e-20 < zoom < 1e20:
            # Coordinates up to this size can go to ThorVG as they are. Larger ones are clipped.
            self.safe_range = (SAFE_DISTANCE - hypot(e, f)) / zoom
            self.min_weight = self.min_width / zoom
            self.pixel_size = 0.99 / zoom  # in the sketch's units, with room for rounding
        else:
            self.safe_range = -1.0
            self.min_weight = min(self.min_width / (zoom or 1.0), HUGE)
        # ThorVG rounds a stroke to 1/64 before it is transformed, and keeps it in 32 bits.
        # So paths are multiplied by this first, and the transform divides them again.
        self.prescale = 1.0 if 0.25 < zoom <= 2.0 else zoom
        # Not turned or mirrored, and scaled about equally both ways.
        self.is_upright = b == 0.0 and c == 0.0 and 0.97 * d < a < 1.03 * d
        self.path_transforms = [b"", b""]  # plain and centred, once new_path_transform() makes them

    def new_path_transform(self, centred: bool) -> bytes:
        """Make and keep the transform for paths. If `centred`, whole numbers fall mid-pixel."""
        _, _, _, _, e, f = self.to_pixels
        shift = 0.5 if centred else 0.0
        transform = self.prescaled_transform(e + shift, f + shift)
        self.path_transforms[centred] = transform
        return transform

    def prescaled_transform(self, x: float, y: float) -> bytes:
        """ThorVG's transform for prescaled points, with its origin at the pixel (x, y)."""
        a, b, c, d, _, _ = self.to_pixels
        scale = self.prescale
        return pack_transform(a / scale, c / scale, x, b / scale, d / scale, y, 0.0, 0.0, 1.0)

    def place(self, color: Argb, shape: PackedPath, x: float, y: float, w: float, h: float) -> None:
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

    # Paths

    def draw_path(self, op: PathOp) -> None:
        _, matrix, fill, stroke, verbs, coordinates = op
        if matrix is not self.matrix:
            self.set_matrix(matrix)
        self.add_path(fill, stroke, verbs, tuple(coordinates))

    def add_path(
        self, fill: Argb, stroke: Stroke | None, verbs: bytes, coordinates: Coordinates
    ) -> None:
        """Add a path in the sketch's coordinates. This is the general way to paint any shape."""
        limit = self.safe_range
        weight = 0.0
        centred = False
        if stroke:
            color, weight, cap, join = stroke
            limit -= MITER_REACH * weight
            centred = weight * self.zoom < FINE_WIDTH and LINE_TO[0] in verbs
            if weight < self.min_weight:
                weight = self.min_weight
                stroke = (color, weight, cap, join)

        # hypot() is the quicker test, and passes most paths.
        if not (hypot(*coordinates) < limit or max(max(coordinates), -min(coordinates)) < limit):
            contours = flatten_path(verbs, coordinates, self.to_pixels, self.viewport(weight))
            self.add_clipped(fill, stroke, contours)
            return
        prescale = self.prescale
        if prescale != 1.0:
            coordinates = tuple([number * prescale for number in coordinates])
            if stroke:
                stroke = (color, weight * prescale, cap, join)
        transform = self.path_transforms[centred] or self.new_path_transform(centred)
        self._add_near(transform, fill, stroke, verbs, coordinates)

    def viewport(self, weight: float) -> Viewport:
        """The area in which a line of this weight can touch the canvas."""
        return Viewport(*self.pixels, 2 + weight * self.zoom)

    def add_clipped(self, fill: Argb, stroke: Stroke | None, contours: list[Contour]) -> None:
        """Add what can be seen of a shape that reaches beyond the safe range."""
        if self.zoom:
            for shape in clipped_shapes(fill, stroke, contours, self.to_pixels, self.pixels):
                self._add_near(NO_TRANSFORM, *shape)

    def _add_near(
        self,
        transform: bytes,
        fill: Argb,
        stroke: Stroke | None,
        verbs: bytes,
        coordinates: Coordinates,
    ) -> None:
        """Add a path whose coordinates ThorVG can take. A long stroke is quicker in pieces."""
        if stroke:
            color, weight, _, _ = stroke
            could_have_hole = weight > FINE_WIDTH and may_be_small(weight, verbs, coordinates)
            if could_have_hole and (parts := separate_small(stroke, verbs, coordinates)):
                self._add_near(transform, fill, None, verbs, coordinates)
                self._add_near(transform, color, None, *parts.to_fill)
                if any(parts.to_stroke):
                    self._add_near(transform, TRANSPARENT, stroke, *parts.to_stroke)
                return
            if len(verbs) > LONG_PATH and (
                color >= OPAQUE or (len(verbs) > LONG_TRANSLUCENT_PATH and self.smooth)
            ):
                if fill:
                    self.add_shape(transform, fill, None, (verbs, pack_points(coordinates)))
                self._add_in_pieces(transform, stroke, verbs, coordinates)
                return
        self.add_shape(transform, fill, stroke, (verbs, pack_points(coordinates)))

    def _add_in_pieces(
        self, transform: bytes, stroke: Stroke, verbs: bytes, coordinates: Coordinates
    ) -> None:
        """Add a long stroke as many short ones. Translucent ones are grouped, to look like one."""
        color, weight, cap, join = stroke
        pieces = (
            ((color | OPAQUE, weight, piece_cap, join), (piece_verbs, pack_points(piece)))
            for piece_cap, piece_verbs, piece in split_path(verbs, coordinates, cap)
        )
        if color < OPAQUE:
            self.layer.add_stroke_group(transform, pieces, alpha=color >> 24)
            return
        pieces_in_a_layer = LAYER_SHAPES // PIECE_VERBS + 1
        for count, piece in enumerate(pieces, 1):
            self.add_shape(transform, TRANSPARENT, *piece)
            if count % pieces_in_a_layer == 0:
                self.flush()
