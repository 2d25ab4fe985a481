"""The state that drawing calls share: style, transform, and the frame being recorded."""

import math
from collections import deque
from dataclasses import dataclass, fields
from math import hypot
from operator import attrgetter
from typing import Any

from engine.api.checks import HUGE, number
from engine.api.colors import BYTES
from engine.api.constants import BASELINE, CENTER, CORNER, LEFT, MITER, RGB, ROUND
from engine.api.fonts import DEFAULT_FONT, PFont
from engine.api.frame import IDENTITY, OPAQUE, Frame, Matrix, Op, Pen

OP_BYTES = 240  # a tuple, its floats and its share of colours and matrices
POINT_BYTES = 112
MAX_FRAME_BYTES = 256 * 2**20  # room for a point on every pixel of 1000 × 1000
MAX_PUSHES = 4096


@dataclass(slots=True)
class Style:
    """What pushStyle() saves. Every value is immutable."""

    fill: int | None = 0xFFFFFFFF
    pen: Pen | None = (OPAQUE, 1.0, ROUND, MITER)  # the stroke, or None after noStroke()
    weight: float = 1.0
    cap: int = ROUND
    join: int = MITER
    tint: int = 0xFFFFFFFF
    color_mode: int = RGB
    color_ranges: tuple[float, ...] = BYTES
    rect_mode: int = CORNER
    ellipse_mode: int = CENTER
    image_mode: int = CORNER
    tightness: float = 0.0
    font: PFont = DEFAULT_FONT
    text_size: float = 12.0
    leading: float | None = None  # None follows the text size
    align: tuple[int, int] = (LEFT, BASELINE)


style_values = attrgetter(*(field.name for field in fields(Style)))


class Recorder:
    def __init__(self) -> None:
        self.size = (400, 400)
        self.smooth = True
        self.drawing = True
        self.style = Style()
        self.matrix = IDENTITY
        self.matrices: deque[Matrix] = deque(maxlen=MAX_PUSHES)
        self.styles: deque[tuple[Any, ...]] = deque(maxlen=MAX_PUSHES)
        self.warnings: list[str] = []
        self._ops: list[Op] = []
        self._nbytes = 0
        self._clears = False
        self._kept = (0, 0)  # the ops, and their bytes, that a saveFrame() still needs

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def warn_not_finite(self, call: str) -> None:
        self.warn(
            f"{call}() was given a number that is infinite or not a number (nan), "
            "so something was not drawn."
        )

    def finite(self, call: str, *values: Any) -> tuple[float, ...] | None:
        """The values as plain floats; None, with a warning, if one is NaN or infinite."""
        try:
            if hypot(*values) < HUGE:  # one C call checks the type and size of them all
                return (*map(float, values),)
        except (TypeError, OverflowError):
            pass
        floats = tuple(number(call, value) for value in values)
        if all(map(math.isfinite, floats)):
            return floats
        self.warn_not_finite(call)
        return None

    def add(self, op: Op, nbytes: int = OP_BYTES) -> None:
        if self._nbytes < MAX_FRAME_BYTES:
            self._nbytes += nbytes
            self._ops.append(op)
        else:
            self.warn_too_much()

    def warn_too_much(self) -> None:
        self.warn("One frame drew more than there is room for, so the rest was left out.")

    def cover(self, op: Op) -> None:
        """Add an op that hides the whole canvas, and forget what it hides."""
        count, self._nbytes = self._kept
        del self._ops[count:]
        self._clears = True
        self.add(op)

    def keep(self) -> None:
        """Paint what has been recorded so far even if it is covered later."""
        self._kept = (len(self._ops), self._nbytes)

    def finish(self) -> Frame:
        ops = self._ops
        frame = Frame(self.size, tuple(ops), self._clears, self._nbytes, self.matrix, self.smooth)
        if ops:
            self._ops, self._nbytes, self._clears, self._kept = [], 0, False, (0, 0)
        if self.matrices or self.styles:
            self._unwind()
        return frame

    def _unwind(self) -> None:
        kind = "" if self.matrices and self.styles else "Matrix" if self.matrices else "Style"
        self.warn(f"push{kind}() was called more often than pop{kind}(). Each push needs its pop.")
        if self.matrices:
            self.matrix = self.matrices[0]
        if self.styles:
            self.style = Style(*self.styles[0])
        self.matrices.clear()
        self.styles.clear()


class Calls:
    """A group of drawing calls. Its public methods are names that a sketch sees."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
