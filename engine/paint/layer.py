"""The Layer: a list of shapes and pictures that ThorVG holds, ready to paint."""

import ctypes
from collections.abc import Iterable
from typing import Any, NamedTuple

from engine.api.basics import constants
from engine.api.basics.checks import Size
from engine.api.recording.frame import (
    LINE_TO,
    MOVE_TO,
    TRANSPARENT,
    WHITE,
    Argb,
    Bitmap,
    Matrix,
    Stroke,
)
from engine.paint.thorvg import (
    MITER_LIMIT,
    NO_TRANSFORM,
    POINT_BYTES,
    PackedPath,
    append_path,
    c_float,
    locked,
    new,
    pack_points,
    pack_transform,
    reset,
    set_fill_color,
    set_opacity,
    set_stroke_color,
    set_stroke_width,
    set_transform,
    unlocked,
)

# From Processing's constants to ThorVG's.
CAPS = {constants.SQUARE: 0, constants.ROUND: 1, constants.PROJECT: 2}
JOINS = {constants.MITER: 0, constants.ROUND: 1, constants.BEVEL: 2}
UNKNOWN_STROKE = (None, None, None, None)  # it differs from any stroke in every field
BGRA = 1  # the order of a Bitmap's bytes
CELLS = 1_000_000  # see Layer._reserve_cells()
# Shapes that an insert counts for: ThorVG searches its whole list to add or remove one.
INSERT_COST = 10
# How many paintings in a row may need far fewer shapes than are kept, before those are freed.
MAX_WASTEFUL_PAINTINGS = 60
NO_PATH = (b"", b"")


class _ShapeHandle:
    """One of ThorVG's shapes and what it was last told, which need not be said again."""

    __slots__ = ("fill", "handle", "path", "stroke", "transform")

    def __init__(self) -> None:
        self.handle = new("tvg_shape_new")
        self.transform = NO_TRANSFORM
        self.path = NO_PATH
        self.fill = TRANSPARENT
        self.stroke: Stroke | None = None

    def set_stroke(self, stroke: Stroke | None) -> None:
        handle = self.handle
        old = self.stroke or UNKNOWN_STROKE
        self.stroke = stroke
        if stroke is None:
            set_stroke_width(handle, c_float(0))
            return
        old_color, old_weight, old_cap, old_join = old
        color, weight, cap, join = stroke
        if color != old_color:
            alpha, red, green, blue = color.to_bytes(4)
            set_stroke_color(handle, red, green, blue, alpha)
        if weight != old_weight:
            set_stroke_width(handle, c_float(weight))
        if cap != old_cap or join != old_join:
            locked.tvg_shape_set_stroke_cap(handle, CAPS[cap])
            locked.tvg_shape_set_stroke_join(handle, JOINS[join])
            locked.tvg_shape_set_stroke_miterlimit(handle, c_float(MITER_LIMIT))


class _Insert(NamedTuple):
    """A picture or a group that lies between the shapes of a Layer."""

    handle: Any
    shapes_before: int
    bitmap: Bitmap | None = None  # kept alive here, since ThorVG does not copy the pixels
    smooth: bool = True


class Layer:
    """Shapes and pictures waiting to be painted, in order.

    Its shapes are used again in each painting, and so are pictures that come at the same place.
    """

    def __init__(self) -> None:
        self._canvas = new("tvg_swcanvas_create", 0)
        self._shapes: list[_ShapeHandle] = []
        self._inserts: list[_Insert] = []
        self._inserts_used = 0  # the rest are left from the last painting
        self._target: object = None  # keeps the memory that is being painted from moving
        self._used = 0  # how many of the shapes this painting has
        self._last_used = 0
        self._wasteful_paintings = 0
        self._reserve_cells()

    def _reserve_cells(self) -> None:
        """Make ThorVG's store for the pixels on a shape's edge large.

        It sizes the store by the widest shape so far, and drops a shape if one row overflows it,
        as a long, nearly level line does. So this prepares a vast shape, which is never painted.
        """
        corners = pack_points([0, 0, 2, 0, 0, 1, CELLS, 0, CELLS, 1, CELLS - 2, 0])
        self.add_shape(NO_TRANSFORM, WHITE, None, ((MOVE_TO + LINE_TO + LINE_TO) * 2, corners))
        self.set_target(bytearray(4), (CELLS, 1))
        locked.tvg_canvas_update(self._canvas)
        self.empty()

    def __len__(self) -> int:
        """How full it is, in shapes."""
        return self._used + INSERT_COST * self._inserts_used

    def add_shape(
        self, transform: bytes, fill: Argb, stroke: Stroke | None, path: PackedPath
    ) -> None:
        """Add a path. ThorVG is told only what differs from the last use of this shape."""
        try:
            shape = self._shapes[self._used]
        except IndexError:
            shape = self._new_shape()
        self._used += 1
        handle = shape.handle
        if path != shape.path:
            shape.path = path
            verbs, points = path
            reset(handle)
            append_path(handle, verbs, len(verbs), points, len(points) // POINT_BYTES)
        if transform != shape.transform:
            shape.transform = transform
            set_transform(handle, transform)
        if fill != shape.fill:
            shape.fill = fill
            alpha, red, green, blue = fill.to_bytes(4)
            set_fill_color(handle, red, green, blue, alpha)
        if stroke != shape.stroke:
            shape.set_stroke(stroke)

    def _new_shape(self) -> _ShapeHandle:
        shape = _ShapeHandle()
        self._shapes.append(shape)
        locked.tvg_canvas_add(self._canvas, shape.handle)
        return shape

    def add_picture(self, bitmap: Bitmap, matrix: Matrix, alpha: int, smooth: bool) -> None:
        """Add a bitmap under a transform from its pixels to the target's."""
        if not self._is_next_insert(bitmap, smooth):
            picture = new("tvg_picture_new")
            locked.tvg_picture_load_raw(picture, bitmap.data, *bitmap.size, BGRA, False)
            locked.tvg_picture_set_filter(picture, not smooth)
            self._insert(_Insert(picture, self._used, bitmap, smooth))
        a, b, c, d, e, f = matrix
        self._use_insert(pack_transform(a, c, e, b, d, f, 0.0, 0.0, 1.0), alpha)

    def _is_next_insert(self, bitmap: Bitmap, smooth: bool) -> bool:
        """Whether the last painting had this picture at this place."""
        if self._inserts_used == len(self._inserts):
            return False
        old = self._inserts[self._inserts_used]
        return old.bitmap is bitmap and old.shapes_before == self._used and old.smooth == smooth

    def add_stroke_group(
        self, transform: bytes, strokes: Iterable[tuple[Stroke, PackedPath]], alpha: int
    ) -> None:
        """Add solid strokes that are made translucent as one, so that none darkens another."""
        scene = new("tvg_scene_new")
        for stroke, (verbs, points) in strokes:
            shape = _ShapeHandle()
            shape.set_stroke(stroke)
            append_path(shape.handle, verbs, len(verbs), points, len(points) // POINT_BYTES)
            locked.tvg_scene_add(scene, shape.handle)
        self._insert(_Insert(scene, self._used))
        self._use_insert(transform, alpha)

    def _insert(self, insert: _Insert) -> None:
        """Put a picture or a group just before the next shape to be used."""
        self._remove_unused_inserts()
        if self._used == len(self._shapes):
            self._new_shape()
        following = self._shapes[self._used]
        locked.tvg_canvas_insert(self._canvas, insert.handle, following.handle)
        self._inserts.append(insert)

    def _use_insert(self, transform: bytes, alpha: int) -> None:
        handle = self._inserts[self._inserts_used].handle
        self._inserts_used += 1
        set_transform(handle, transform)
        set_opacity(handle, alpha)

    def _remove_unused_inserts(self) -> None:
        for insert in self._inserts[self._inserts_used :]:
            locked.tvg_canvas_remove(self._canvas, insert.handle)
        del self._inserts[self._inserts_used :]

    def set_target(self, data: bytearray, size: Size) -> None:
        """Get ready to paint over the bytes of a Bitmap."""
        for shape in self._shapes[self._used : self._last_used]:  # left from the last painting
            shape.path = NO_PATH
            reset(shape.handle)
        self._remove_unused_inserts()
        width, height = size
        self._target = (ctypes.c_char * len(data)).from_buffer(data)
        locked.tvg_swcanvas_set_target(self._canvas, self._target, width, width, height, BGRA)

    def paint(self) -> None:
        """Paint over the target. This is the slow part, and other threads can run meanwhile."""
        unlocked.tvg_canvas_draw(self._canvas, False)

    def empty(self) -> None:
        """Finish a painting, and get ready for new shapes."""
        locked.tvg_canvas_sync(self._canvas)
        if len(self._shapes) > 2 * self._used + 50:
            self._wasteful_paintings += 1
        else:
            self._wasteful_paintings = 0
        if self._wasteful_paintings > MAX_WASTEFUL_PAINTINGS:
            self._shapes = []
            self._inserts = []
            locked.tvg_canvas_remove(self._canvas, None)  # all of them
        self._last_used = self._used
        self._used = 0
        self._inserts_used = 0
        self._target = None

    def destroy(self) -> None:
        locked.tvg_canvas_destroy(self._canvas)
