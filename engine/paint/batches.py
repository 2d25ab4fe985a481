"""Painting whole arrays of shapes, with numpy doing the arithmetic."""

from collections import deque
from dataclasses import dataclass
from itertools import repeat

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, draw

from engine.api.frame import Matrix, Op
from engine.paint import figures
from engine.paint.figures import both
from engine.paint.geometry import NEAR
from engine.paint.raster import NOTHING, THIN, Raster, hairline

Floats = NDArray[np.float64]
FINE = 2.0  # a weight up to which a mass of strands looks the same without caps and joins


@dataclass(frozen=True, eq=False)
class Batch:
    """An array inside an op. Ops are compared with ==, which an array cannot answer."""

    array: Floats


def transform(matrix: Matrix, points: Floats) -> tuple[Floats, Floats]:
    a, b, c, d, e, f = matrix
    x, y = points[..., 0], points[..., 1]
    return a * x + c * y + e, b * x + d * y + f


def strands(raster: Raster, op: Op) -> Rect:
    _, matrix, pen, batch = op
    device, magnify = raster.place(matrix)
    if not (magnify and len(batch.array)):
        return NOTHING
    width, others = pen[1] * magnify, batch.array
    area = NOTHING
    if width <= max(THIN, FINE * raster.zoom):
        x, y = transform(device, batch.array)
        far = np.maximum(abs(x), abs(y)) >= NEAR
        others = others[:0]
        if far.any():
            near = ~far.any(axis=1)
            x, y, others = x[near], y[near], batch.array[~near]
        if len(x):
            area = _fine_strands(raster, pen[0], width, x, y)
    for strand in others.tolist():
        area = both(area, raster.stroke(matrix, pen, strand, False))
    return area


def _fine_strands(raster: Raster, color: int, width: float, x: Floats, y: Floats) -> Rect:
    color, width = hairline(color, width)
    # As raster.slant_width, with one width for each strand.
    dx, dy = abs(np.diff(x)), abs(np.diff(y))
    slant = np.sqrt(dx * dx + dy * dy).sum(axis=1) / (np.maximum(dx, dy).sum(axis=1) + 1e-9)
    widths = (width * np.maximum(slant, 1) + 0.5).astype(int)
    # Iterators feed pygame with no loop in Python, and no lists for the garbage collector to scan.
    points = zip(x.astype(int).ravel().tolist(), y.astype(int).ravel().tolist(), strict=True)
    target, colors = repeat(raster.target(color)), repeat(color)
    if x.shape[1] == 2:
        calls = map(draw.line, target, colors, points, points, widths.tolist())
    else:
        rows = zip(*[points] * x.shape[1], strict=True)
        calls = map(draw.lines, target, colors, repeat(False), rows, widths.tolist())
    deque(calls, maxlen=0)
    area = Rect(x.min(), y.min(), np.ptp(x), np.ptp(y)).inflate([int(widths.max()) + 6] * 2)
    return raster.settle(color, area.clip(raster.bounds))


def circles(raster: Raster, op: Op) -> Rect:
    _, matrix, fill, pen, batch = op
    centres, radii = batch.array[:, :2], batch.array[:, 2:] / 2
    area = NOTHING
    for box in np.hstack([centres - radii, centres + radii]).tolist():
        area = both(area, figures.ellipse(raster, (None, matrix, fill, pen, box)))
    return area
