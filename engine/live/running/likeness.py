"""Whether two frames look alike. A sketch that has come to rest goes on moving by tiny amounts."""

from array import array
from math import inf
from operator import sub
from typing import Any

from engine.api.recording.frame import Frame, Op, zoom_of

UNSEEN = 1 / 500  # of a pixel. ThorVG itself rounds to 1/64.
# The ops whose floats are all places or lengths, and of those the ones that end in a numpy array.
SHAPES = {"point", "line", "rect", "ellipse", "path", "strands", "circles"}
BATCHES = {"strands", "circles"}


def look_alike(frame: Frame, other: Frame, scale: float) -> bool:
    """Whether they draw the same things in the same places, at `scale` pixels to a unit."""
    if len(frame.ops) != len(other.ops) or frame.smooth != other.smooth:
        return False
    tolerance = UNSEEN / scale if frame.smooth else 0  # a hard edge moves by whole pixels
    for op, other_op in zip(frame.ops, other.ops, strict=True):
        is_equal = op[0] not in BATCHES and op == other_op
        if not (is_equal or _is_same_shape(op, other_op, tolerance)):
            return False
    return True


def _is_same_shape(op: Op, other: Op, tolerance: float) -> bool:
    parts: tuple[Any, ...] = op
    kind, matrix = parts[:2]
    if kind not in SHAPES or other[:2] != (kind, matrix):
        return False
    distance = max(map(_distance, op[2:], other[2:]))
    return distance * zoom_of(matrix) <= tolerance


def _distance(part: Any, other: Any) -> float:
    """How far apart two parts of ops are. For colours and strokes, that is 0 or infinite."""
    if type(part) is float:
        return float(abs(part - other))
    if hasattr(part, "shape"):
        return float(abs(part - other).max(initial=0)) if part.shape == other.shape else inf
    if part == other:
        return 0
    is_coordinates = isinstance(part, tuple | array) and part and type(part[0]) is float
    if is_coordinates and len(part) == len(other):
        return float(max(map(abs, map(sub, part, other))))
    return inf
