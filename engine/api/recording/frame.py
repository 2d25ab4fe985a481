"""What a sketch drew, as plain data in its own coordinates, ready to paint at any scale.

A Frame is a list of drawing operations, called ops. This file defines them and their parts.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from math import hypot, isclose, sqrt
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from engine.api.basics.checks import Size

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Floats: TypeAlias = "NDArray[np.floating]"
Point = tuple[float, float]
Coordinates = tuple[float, ...]  # x, y, x, y, ...
Box = tuple[float, float, float, float]  # left, top, right, bottom
Region = tuple[float, float, float, float]  # left, top, width, height

# A transform (a, b, c, d, e, f), as in SVG: x' = a*x + c*y + e and y' = b*x + d*y + f.
# So (a, b) is where a step along x goes, (c, d) where a step along y goes, and (e, f) the origin.
Matrix = tuple[float, float, float, float, float, float]
IDENTITY = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)

Argb = int  # a colour as 0xAARRGGBB
TRANSPARENT = 0
OPAQUE = 0xFF000000  # the alpha bits, so `color >= OPAQUE` hides what is under it
FAINT = 0x18000000  # many coats of a `color < FAINT` need care in rounding: see paint/faint.py
LIGHT_BITS = 0x00808080  # of the channels that are 128 or more
RGB_BITS = 0x00FFFFFF
BLACK = 0xFF000000
WHITE = 0xFFFFFFFF
GREY = 0xFFCCCCCC  # a new canvas

# A path is its verbs, a byte each, and the coordinates of the points that they take in turn.
PathData = tuple[bytes, Coordinates]
CLOSE_PATH = b"\0"  # takes no point
MOVE_TO = b"\1"  # takes one point, and starts a new contour
LINE_TO = b"\2"  # takes one point
CURVE_TO = b"\3"  # takes the two control points and the end of a cubic Bézier curve


class Glyph(NamedTuple):
    """A character at size 1, from the start of its baseline."""

    advance: float
    verbs: bytes = b""
    coordinates: Coordinates = ()


@dataclass(frozen=True, slots=True, eq=False)
class Bitmap:
    """Pixels in the form that is painted."""

    size: Size
    data: bytes  # rows of blue, green, red and alpha, with the colours multiplied by alpha


# Strokes and ops are plain tuples, since a frame makes thousands of them. A NamedTuple for Stroke
# alone makes a frame of coloured lines 16% slower. Unpack them into the names given here.

# color, weight, cap, join
Stroke = tuple[Argb, float, int, int]

# Every op starts with its kind. These four apply to the whole canvas.
# color: a translucent one, so that what is there fades
BackgroundOp = tuple[Literal["background"], Argb]
# color: it replaces what is there
ClearOp = tuple[Literal["clear"], Argb]
# bitmap: it replaces what is there
CoverOp = tuple[Literal["cover"], Bitmap]
# path: the file to write the canvas to
SaveOp = tuple[Literal["save"], Path]

# These draw something under a transform.
# matrix, stroke, x, y
PointOp = tuple[Literal["point"], Matrix, Stroke, float, float]
# matrix, stroke, x1, y1, x2, y2
LineOp = tuple[Literal["line"], Matrix, Stroke, float, float, float, float]
# matrix, fill, stroke, box
RectOp = tuple[Literal["rect"], Matrix, Argb, Stroke | None, Box]
# matrix, fill, stroke, x, y (the centre), radius_x, radius_y
EllipseOp = tuple[Literal["ellipse"], Matrix, Argb, Stroke | None, float, float, float, float]
# matrix, fill, stroke, verbs, coordinates
PathOp = tuple[Literal["path"], Matrix, Argb, Stroke | None, bytes, Sequence[float]]
# matrix, color, font (its file), size, line (the text), x, y (the start of the baseline)
TextOp = tuple[Literal["text"], Matrix, Argb, str, float, str, float, float]
# matrix, bitmap, tint, box
ImageOp = tuple[Literal["image"], Matrix, Bitmap, Argb, Box]
# matrix, stroke, strands (chains of lines, as an array of shape (strands, points, 2))
StrandsOp = tuple[Literal["strands"], Matrix, Stroke, Floats]
# matrix, fill, stroke, rows (of x, y and radius)
CirclesOp = tuple[Literal["circles"], Matrix, Argb, Stroke | None, Floats]

Op = (
    BackgroundOp
    | ClearOp
    | CoverOp
    | SaveOp
    | PointOp
    | LineOp
    | RectOp
    | EllipseOp
    | PathOp
    | TextOp
    | ImageOp
    | StrandsOp
    | CirclesOp
)


@dataclass(slots=True, eq=False)  # not frozen, which would add a fifth to a small sketch's step
class Frame:
    """All that one call of setup() or draw() drew. It is never changed."""

    size: Size
    ops: tuple[Op, ...] = ()
    clears: bool = False  # it covers the whole canvas, so earlier frames do not matter
    nbytes: int = 0  # about how much memory it takes to keep
    matrix: Matrix = IDENTITY  # the transform in force when the frame ended
    smooth: bool = True
    faint: bool = False  # it may have colours that need that care, so the painter looks for them

    @property
    def saves_file(self) -> bool:
        """Whether painting it writes a picture to disk, for save() or saveFrame()."""
        return any(op[0] == "save" for op in self.ops)


class Circle(NamedTuple):
    x: float
    y: float
    radius: float


def circles(frame: Frame, most: int = 64) -> list[Circle]:
    """The first circles that a frame draws, as they lie on the canvas."""
    found: list[Circle] = []
    for op in frame.ops:
        if op[0] == "ellipse":
            _, matrix, _, _, x, y, radius_x, radius_y = op
            rows = [[x, y, radius_x]] if isclose(radius_x, radius_y) else []
        elif op[0] == "circles":
            _, matrix, _, _, array = op
            rows = array[:most].tolist()
        else:
            continue
        if zoom := zoom_of(matrix):  # 0 after a transform that was not finite
            for x, y, radius in rows:
                found.append(Circle(*transform_point(matrix, x, y), radius * zoom))
        if len(found) >= most:
            break
    return found[:most]


def transform_point(matrix: Matrix, x: float, y: float) -> Point:
    a, b, c, d, e, f = matrix
    return a * x + c * y + e, b * x + d * y + f


def translation(x: float, y: float) -> Matrix:
    return 1, 0, 0, 1, x, y


def zoom_of(matrix: Matrix) -> float:
    """How much a transform enlarges lengths, on average over all directions."""
    return hypot(*matrix[:4]) / sqrt(2)


def to_points(coordinates: Sequence[float]) -> Iterator[Point]:
    return zip(coordinates[::2], coordinates[1::2], strict=True)


def to_coordinates(points: Iterable[Iterable[float]]) -> Coordinates:
    return tuple(chain.from_iterable(points))
