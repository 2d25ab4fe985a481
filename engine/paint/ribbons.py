"""A mass of fine strands, outlined all at once by numpy, which is quicker than stroking each."""

from collections.abc import Iterator

import numpy as np

from engine.api.frame import LINE, MOVE, Floats, Matrix

# ThorVG slows down when one shape crosses a row many times, and Python when there are many shapes.
SEGMENTS_IN_A_SHAPE = 16


def ribbons(
    strands: Floats, device: Matrix, width: float, shift: float
) -> Iterator[tuple[bytes, bytes]]:
    """The verbs and points of shapes to fill, in pixels. The transform must keep circles round."""
    a, b, c, d, e, f = device
    x, y = strands[..., 0], strands[..., 1]
    points = np.empty(x.shape, np.complex64)
    points.real, points.imag = a * x + c * y + (e + shift), b * x + d * y + (f + shift)
    along = points[:, 1:] - points[:, :-1] + np.complex64(1e-6)  # a dot has a direction too
    along *= np.float32(width / 2) / abs(along)
    points[:, 0] -= 0.8 * along[:, 0]  # about as much ink as a round cap has
    points[:, -1] += 0.8 * along[:, -1]
    aside = along * np.complex64(1j)

    count, segments = along.shape
    outline = np.empty((count, 2, segments, 2), np.complex64)  # up one side, and down the other
    for side, offset in (outline[:, 0], aside), (outline[:, 1, ::-1, ::-1], -aside):
        np.add(points[:, :-1], offset, out=side[..., 0])
        np.add(points[:, 1:], offset, out=side[..., 1])

    verbs = MOVE + LINE * (4 * segments - 1)
    # Strands that share a shape are taken from far apart, so that they seldom share a row.
    shapes = -(-count // max(1, SEGMENTS_IN_A_SHAPE // segments))
    for first in range(shapes):
        part = outline[first::shapes]
        yield verbs * len(part), part.tobytes()
