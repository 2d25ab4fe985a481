"""The state that drawing calls share: style, transform, and the frame being recorded."""

from collections import deque
from dataclasses import dataclass
from math import hypot, isfinite
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from engine.api.basics.checks import HUGE, Arguments, Size, to_float
from engine.api.basics.constants import BASELINE, CENTER, CORNER, LEFT, MITER, RGB, ROUND
from engine.api.recording.colors import DEFAULT_RANGES, Parts
from engine.api.recording.fonts import DEFAULT_FONT, PFont
from engine.api.recording.frame import (
    BLACK,
    IDENTITY,
    LIGHT_BITS,
    WHITE,
    Argb,
    Bitmap,
    Box,
    Coordinates,
    Frame,
    Matrix,
    Op,
    Stroke,
)
from engine.api.recording.labels import ArrowLabel, arrange

# Estimates of the memory that a frame takes.
OP_BYTES = 240  # a tuple, its floats and its share of colours and matrices
COORDINATE_BYTES = 32
MAX_FRAME_BYTES = 256 * 2**20  # room for a point on every pixel of 1000 × 1000
MAX_PUSHES = 4096


@dataclass(slots=True)
class DrawingStyle:
    """What pushStyle() saves. Every value is immutable."""

    fill: Argb = WHITE
    stroke: Stroke | None = (BLACK, 1.0, ROUND, MITER)  # None after noStroke()
    # These three are also in the stroke, but must outlast noStroke().
    weight: float = 1.0
    cap: int = ROUND
    join: int = MITER
    tint: Argb = WHITE
    color_mode: int = RGB
    color_ranges: Parts = DEFAULT_RANGES
    rect_mode: int = CORNER
    ellipse_mode: int = CENTER
    image_mode: int = CORNER
    tightness: float = 0.0
    font: PFont = DEFAULT_FONT
    text_size: float = 12.0
    leading: float | None = None  # None follows the text size
    align_x: int = LEFT
    align_y: int = BASELINE


# The quickest immutable copy of a dataclass. `DrawingStyle(*values)` makes it again.
FieldValues = tuple[Any, ...]
style_values = attrgetter(*DrawingStyle.__slots__)


class RecorderState(NamedTuple):
    """What a Recorder carries from one frame to the next."""

    size: Size
    smooth: bool
    faint: bool
    matrix: Matrix
    style: FieldValues


class OpenShape:
    """The path that beginShape() or beginContour() has begun."""

    def __init__(self, kind: int, parent: "OpenShape | None" = None) -> None:
        self.kind = kind
        self.parent = parent  # the shape that this is a hole in
        self.verbs = bytearray()
        self.coordinates: list[float] = []
        self.guides: Coordinates = ()  # the latest curveVertex() points
        self.started = False  # a vertex was given, even if it was not finite or not recorded
        self.holes: list[OpenShape] = []


class Recorder:
    """Collects the ops of one canvas, a frame at a time."""

    def __init__(self, folder: Path, size: Size = (400, 400), opaque: bool = True) -> None:
        self.folder = folder  # the sketch's, where its pictures and fonts are
        self.size = size
        self.opaque = opaque  # False for a canvas from createGraphics()
        self.smooth = True
        self.faint = False  # as a Frame's. It stays on, since a colour outlasts its frame.
        self.drawing = True  # while False, calls change the style and transform but add no ops
        self.style = DrawingStyle()
        self.matrix = IDENTITY
        self.matrix_stack: deque[Matrix] = deque(maxlen=MAX_PUSHES)
        self.style_stack: deque[FieldValues] = deque(maxlen=MAX_PUSHES)
        self.shape: OpenShape | None = None
        self.labels: list[ArrowLabel] = []  # they are placed once all their arrows are known
        self.warnings: list[str] = []
        self.saw_not_finite = False
        self.cover_count = 0  # how often the whole canvas has been hidden
        self._previous_bitmaps: set[Bitmap] = set()  # those that the last frame drew
        self._start_frame()

    def _start_frame(self) -> None:
        self.ops: list[Op] = []
        self._bitmaps: set[Bitmap] = set()
        self._nbytes = 0
        self._clears = False
        self._protected_ops = 0  # how many a saveFrame() still needs
        self._protected_bytes = 0

    def state(self) -> RecorderState:
        return RecorderState(
            self.size, self.smooth, self.faint, self.matrix, style_values(self.style)
        )

    def restore(self, state: RecorderState) -> None:
        self.size, self.smooth, faint, self.matrix, style = state
        self.faint |= faint
        self.style = DrawingStyle(*style)

    def note_faint(self, color: Argb) -> None:
        """A faint colour has been chosen. On an opaque canvas, a dark one needs no care."""
        if color & LIGHT_BITS or not self.opaque:
            self.faint = True

    # Warnings

    def warn(self, message: str) -> None:
        """Tell the learner something, once."""
        if message not in self.warnings:
            self.warnings.append(message)

    def warn_not_finite(self, call: str) -> None:
        self.saw_not_finite = True
        self.warn(
            f"{call}() was given a number that is infinite or not a number (nan), "
            "so something was not drawn."
        )

    def warn_too_much(self) -> None:
        self.warn("One frame drew more than there is room for, so the rest was left out.")

    # Checking numbers

    def finite(self, call: str, values: Arguments) -> Coordinates | None:
        """The values as plain floats; None, with a warning, if one is NaN or infinite."""
        try:
            if hypot(*values) < HUGE:  # one C call checks the type and size of them all
                return (*map(float, values),)
        except (TypeError, OverflowError):
            pass
        floats = tuple(to_float(call, value) for value in values)
        if all(map(isfinite, floats)):
            return floats
        self.warn_not_finite(call)
        return None

    def finite_one(self, call: str, value: Any) -> float | None:
        """As finite(), but twice as quick, for the calls that a frame makes thousands of."""
        try:
            if hypot(value) < HUGE:
                return float(value)
        except (TypeError, OverflowError):
            pass
        checked = self.finite(call, (value,))
        return checked[0] if checked else None

    def finite_two(self, call: str, x: Any, y: Any) -> Coordinates | None:
        """As finite_one(), for two values."""
        try:
            if hypot(x, y) < HUGE:
                return float(x), float(y)
        except (TypeError, OverflowError):
            pass
        return self.finite(call, (x, y))

    def finite_four(self, call: str, x: Any, y: Any, w: Any, h: Any) -> Coordinates | None:
        """As finite_one(), for four values."""
        try:
            if hypot(x, y, w, h) < HUGE:
                return float(x), float(y), float(w), float(h)
        except (TypeError, OverflowError):
            pass
        return self.finite(call, (x, y, w, h))

    # Adding ops

    def add(self, op: Op, nbytes: int = OP_BYTES) -> None:
        """Add an op that takes about `nbytes` of memory, unless the frame is full."""
        if self._nbytes < MAX_FRAME_BYTES:
            self._nbytes += nbytes
            self.ops.append(op)
        else:
            self.warn_too_much()

    def add_path(
        self, fill: Argb, stroke: Stroke | None, verbs: bytes, coordinates: Coordinates
    ) -> None:
        """Add a path under the present transform."""
        nbytes = OP_BYTES + COORDINATE_BYTES * len(coordinates)
        self.add(("path", self.matrix, fill, stroke, verbs, coordinates), nbytes)

    def add_image(self, matrix: Matrix, bitmap: Bitmap, tint: Argb, box: Box) -> None:
        """Add a picture. Its memory counts only if neither this frame nor the last has drawn it."""
        nbytes = OP_BYTES
        if bitmap not in self._previous_bitmaps and bitmap not in self._bitmaps:
            nbytes += min(len(bitmap.data), MAX_FRAME_BYTES // 16)
        self._bitmaps.add(bitmap)
        self.add(("image", matrix, bitmap, tint, box), nbytes)

    def cover(self, op: Op, nbytes: int = OP_BYTES) -> None:
        """Add an op that hides the whole canvas, and forget what it hides."""
        del self.ops[self._protected_ops :]
        self._nbytes = self._protected_bytes
        self.labels.clear()
        self._clears = True
        self.cover_count += 1
        self.add(op, nbytes)

    def add_save(self, path: Path) -> None:
        """Add the saving of the canvas. What it shows is painted even if it is covered later."""
        self.place_labels()
        self.add(("save", path))
        self._protected_ops = len(self.ops)
        self._protected_bytes = self._nbytes

    def place_labels(self) -> None:
        """Add the text of the labels that are waiting."""
        if self.labels:
            for op in arrange(self.labels, self.size):
                self.add(op)
            self.labels.clear()

    # Ending a frame

    def finish(self) -> Frame:
        """End the frame, and warn of anything that the sketch began and did not end."""
        self.place_labels()
        frame = Frame(
            self.size,
            tuple(self.ops),
            self._clears,
            self._nbytes,
            self.matrix,
            self.smooth,
            self.faint,
        )
        if self.ops:
            self._previous_bitmaps = self._bitmaps
            self._start_frame()
        if self.shape:
            self.shape = None
            self.warn("beginShape() has no endShape(), so its shape was not drawn.")
        if self.matrix_stack or self.style_stack:
            self._undo_pushes()
        return frame

    def _undo_pushes(self) -> None:
        kind = ""  # push() pushes both
        if self.matrix_stack:
            self.matrix = self.matrix_stack[0]
        else:
            kind = "Style"
        if self.style_stack:
            self.style = DrawingStyle(*self.style_stack[0])
        else:
            kind = "Matrix"
        self.warn(f"push{kind}() was called more often than pop{kind}(). Each push needs its pop.")
        self.matrix_stack.clear()
        self.style_stack.clear()


class CallGroup:
    """A group of calls that share a Recorder. Only the calls that a sketch sees may be public."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
