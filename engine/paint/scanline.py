"""Filling what pygame cannot: outlines with holes, or that wind round a point more than once."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.api.frame import Point

MAX_CROSSINGS = 1_000_000  # worked on at once


def spans(contours: Sequence[Sequence[Point]], width: int, height: int) -> Iterator[list[int]]:
    """Rectangles one sample high that cover wherever the winding number is not zero."""
    loops = [np.array(contour) for contour in contours if len(contour) > 2]
    if not loops:
        return
    x0, y0 = np.concatenate(loops).T
    x1, y1 = np.concatenate([np.roll(loop, -1, axis=0) for loop in loops]).T
    rows0, rows1 = np.ceil(y0 - 0.5), np.ceil(y1 - 0.5)
    band = height if abs(rows1 - rows0).sum() < MAX_CROSSINGS else MAX_CROSSINGS // len(x0) + 1
    for top in range(0, height, band):
        start, end = (rows.clip(top, top + band).astype(int) for rows in (rows0, rows1))
        counts = abs(end - start)
        edge = np.repeat(np.arange(len(counts)), counts)
        row = np.arange(len(edge)) + (np.minimum(start, end) - counts.cumsum() + counts)[edge]
        x = x0[edge] + (row + 0.5 - y0[edge]) / (y1 - y0)[edge] * (x1 - x0)[edge]
        column = np.ceil(x - 0.5).clip(0, width).astype(int)
        order = np.argsort(row * (width + 1) + column)
        row, column = row[order], column[order]
        inside = np.sign(end - start)[edge[order]].cumsum() != 0
        enter, leave = np.flatnonzero(np.diff(inside, prepend=False)).reshape(-1, 2).T
        boxes = [column[enter], row[enter], column[leave] - column[enter], np.ones_like(enter)]
        yield from np.column_stack(boxes).tolist()
