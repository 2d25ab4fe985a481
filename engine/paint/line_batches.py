"""Many thin strands, worked on all at once by numpy, which is quicker than stroking each."""

import functools
from collections.abc import Iterator
from itertools import pairwise
from math import ceil, floor, sqrt

import numpy as np
from numpy.typing import NDArray

from engine.api.basics.checks import Size
from engine.api.recording.frame import (
    LINE_TO,
    MOVE_TO,
    Argb,
    Bitmap,
    Floats,
    Matrix,
    translation,
)
from engine.paint.images import PlacedBitmap
from engine.paint.thorvg import PackedPath
from engine.springs.checks import Float32Array

NEGATE_SECOND = np.array([[[1]], [[-1]]], np.float32)  # times (y, x), it gives (y, -x)

# ThorVG slows down when one shape crosses a row many times, and Python when there are many shapes.
SEGMENTS_IN_A_SHAPE = 64
MIN_DENSITY = 0.12  # length of line for each pixel; with less, outlines are quicker than a bitmap
MAX_PIXELS = 2**24  # as many as a 32-bit float can number
CHUNK = 16_000  # crossings that are worked on together, and stay in the processor's cache
MARGIN = 4  # pixels round a bitmap, which catch the coverage that falls outside it
LEVELS = 64  # steps of coverage, from none to one whole coat of paint
MAX_COATS = 32  # more are not told apart


class LineBatch:
    """Strands of one width, in pixels. The transform must keep circles round."""

    def __init__(self, strands: Floats, to_pixels: Matrix, width: float, shift: float) -> None:
        """`shift` moves them right and down by that part of a pixel."""
        self.width = width
        a, b, c, d, e, f = to_pixels
        x, y = np.ascontiguousarray(strands.T, np.float32)
        # Indexed by axis, then point, then strand, so that numpy's loops are long ones.
        self.points = points = np.array([a * x + (e + shift), d * y + (f + shift)])
        if b or c:
            points += [c * y, b * x]
        along = points[:, 1:] - points[:, :-1]
        dx, dy = along
        dx += 1e-6  # a dot has a direction too
        self.lengths = np.sqrt(dx**2 + dy**2) + 1e-9
        along *= width / 2 / self.lengths
        self.along = along  # half the width, in the direction of each segment
        # The ends are lengthened to cover about as much as round caps would.
        points[:, 0] -= 0.8 * along[:, 0]
        points[:, -1] += 0.8 * along[:, -1]

    def outlines(self) -> Iterator[PackedPath]:
        """The verbs and points of shapes to fill, each with the outlines of several strands."""
        _, segments, count = self.along.shape
        starts = self.points[:, :-1]
        ends = self.points[:, 1:]
        aside = self.along[::-1] * NEGATE_SECOND  # at right angles to each segment
        sides = np.array([[starts + aside, ends + aside], [ends - aside, starts - aside]])
        # From [side, end, axis, segment, strand] to [strand, side, segment, end, axis].
        outlines = sides.transpose(4, 0, 3, 1, 2).copy()
        outlines[:, 1] = outlines[:, 1, ::-1]  # up one side, and down the other

        verbs = MOVE_TO + LINE_TO * (4 * segments - 1)
        strands_in_a_shape = max(1, SEGMENTS_IN_A_SHAPE // segments)
        shapes = ceil(count / strands_in_a_shape)
        # Strands that share a shape are taken from far apart, so that they seldom share a row.
        for first in range(shapes):
            chosen = outlines[first::shapes]
            yield verbs * len(chosen), chosen.tobytes()

    def bitmap(self, color: Argb, pixels: Size) -> PlacedBitmap | None:
        """A picture of strands up to 1.5 pixels wide, and its place. None if they are sparse."""
        x, y = self.points
        canvas_width, canvas_height = pixels
        left, width = _extent(x, canvas_width)
        top, height = _extent(y, canvas_height)
        is_off_canvas = min(width, height) <= 2 * MARGIN
        if is_off_canvas or width * height > min(self.lengths.sum() / MIN_DENSITY, MAX_PIXELS):
            return None

        x = x - left
        y = y - top
        ends = np.array([x[:-1], y[:-1], x[1:], y[1:]]).reshape(4, -1)
        dx, dy = self.along
        is_steep = (abs(dy) > abs(dx)).ravel()
        coverage = np.zeros(width * height, np.float32)
        x1, y1, x2, y2 = ends.compress(~is_steep, axis=1)
        _add_coverage(coverage, x1, y1, x2, y2, self.width, (width, height), (1, width))
        # Steep segments are shallow ones, once x and y change places.
        x1, y1, x2, y2 = ends.compress(is_steep, axis=1)
        _add_coverage(coverage, y1, x1, y2, x2, self.width, (height, width), (width, 1))

        coverage *= LEVELS
        levels = coverage.reshape(height, width)[MARGIN:-MARGIN, MARGIN:-MARGIN].astype(np.intp)
        data = _shades(color).take(levels, mode="clip").tobytes()
        return Bitmap(levels.shape[::-1], data), translation(left + MARGIN, top + MARGIN)


def _extent(values: Float32Array, canvas_side: int) -> tuple[int, int]:
    """The start and length of the pixels that hold these x or y on the canvas, with the margin."""
    start = max(floor(values.min()) - 1, 0) - MARGIN
    end = min(ceil(values.max()) + 1, canvas_side) + MARGIN
    return start, end - start


def _add_coverage(
    coverage: Float32Array,
    x1: Float32Array,
    y1: Float32Array,
    x2: Float32Array,
    y2: Float32Array,
    width: float,
    size: Size,
    strides: Size,
) -> None:
    """Add to each pixel how much of it is covered by lines that are no steeper than 45°.

    Where a line crosses the middle of a column, its thickness is shared among the rows there.
    `coverage` is flat, and `strides` are the steps in it to the next column and the next row.
    """
    columns, rows = size
    column_stride, row_stride = strides
    # One number for each line.
    first_column = np.rint(np.minimum(x1, x2)).clip(0, columns)
    crossings = (np.rint(np.maximum(x1, x2)).clip(0, columns) - first_column).astype(np.intp)
    slope = ((y2 - y1) / np.where(x1 == x2, 1, x2 - x1)).clip(-1, 1)
    thickness = width * np.sqrt(1 + slope * slope)  # measured straight down
    intercept = y1 + slope * (0.5 - x1) - thickness / 2  # the y of its upper edge in column 0
    crossings_before = np.concatenate([[0], crossings.cumsum()])

    chunk_starts = crossings_before.searchsorted(np.arange(0, crossings_before[-1], CHUNK))
    for start, stop in pairwise([*chunk_starts.tolist(), len(crossings)]):
        chunk = slice(start, stop)
        # A crossing's column is its line's offset plus its own number in the chunk.
        offset = first_column[chunk] - (crossings_before[chunk] - crossings_before[start])
        lines = np.array([offset, slope[chunk], intercept[chunk], thickness[chunk]], np.float32)
        # From here on, one number for each crossing. Working in place saves passes over memory.
        column, y, y_at_0, remaining = lines.repeat(crossings[chunk], axis=1)
        column += np.arange(len(column), dtype=np.float32)
        y *= column  # it held the slope, and becomes the y of the upper edge
        y += y_at_0
        row = np.floor(y.clip(0, rows - MARGIN, out=y))
        index = (row * row_stride + column * column_stride).astype(np.intp)
        room = row + 1 - y
        target = coverage
        for _ in range(ceil(width * sqrt(2))):  # each row takes what it has room for
            share = np.minimum(remaining, room)
            np.add.at(target, index, share)
            remaining -= share
            target = target[row_stride:]  # so that the same index means the row below
            room = 1
        np.add.at(target, index, remaining)


@functools.lru_cache(maxsize=64)
def _shades(color: Argb) -> NDArray[np.uint32]:
    """The pixel for each level of coverage. A translucent colour darkens with each coat."""
    alpha, red, green, blue = color.to_bytes(4)
    whole_coats, last_coat = np.divmod(np.arange(LEVELS * MAX_COATS + 1) / LEVELS, 1)
    opacity = 1 - (1 - alpha / 255) ** whole_coats * (1 - alpha / 255 * last_coat)
    channels = np.outer(opacity, (blue, green, red, 255)).round().astype(np.uint8)
    return channels.view(np.uint32).ravel()
