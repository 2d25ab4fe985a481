"""The display list: what a sketch drew, in sketch coordinates, ready to paint at any scale."""

from dataclasses import dataclass
from typing import Any

Point = tuple[float, float]
# (a, b, c, d, e, f): x' = a*x + c*y + e, y' = b*x + d*y + f
Matrix = tuple[float, float, float, float, float, float]
# Colour (0xAARRGGBB), weight, cap, join.
Pen = tuple[int, float, int, int]
# A function from engine.paint, then what it needs. Plain tuples, since a frame makes
# thousands; equal ones paint equal pixels, which is how the Painter finds what has changed.
Op = tuple[Any, ...]

IDENTITY: Matrix = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
OPAQUE = 0xFF000000  # colours from here up hide what is under them
GREY = 0xFFCCCCCC  # a new canvas


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    """One frame's drawing."""

    size: tuple[int, int]
    ops: tuple[Op, ...] = ()
    clears: bool = False  # it covers the whole canvas, so earlier frames do not matter
    nbytes: int = 0
    matrix: Matrix = IDENTITY  # the transform in force when the frame ended
    smooth: bool = True
