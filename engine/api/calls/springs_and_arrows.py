"""The figures that physics needs and Processing lacks: coiled springs, and arrows with names."""

from array import array
from math import hypot
from typing import Any

from engine.api.basics.checks import Arguments, clamp, describe, in_range
from engine.api.basics.constants import MITER, ROUND, SQUARE
from engine.api.calls.shapes import TRIANGLE
from engine.api.recording import colors, curves
from engine.api.recording.frame import (
    BLACK,
    LINE_TO,
    MOVE_TO,
    TRANSPARENT,
    Argb,
    PathData,
    PathOp,
    Stroke,
    transform_point,
    zoom_of,
)
from engine.api.recording.labels import ArrowLabel
from engine.api.recording.recorder import OP_BYTES, CallGroup
from engine.errors import BadType

MAX_TURNS = 200
FAR_WIRE = 0.6  # the back of a coil is this much as thick as the front, which gives it depth
HEAD_WIDTH = 0.4  # from an arrow's shaft to a corner of its head, over the head's length
SHORTEST_VECTOR = 3  # pixels; a shorter one has no direction that can be seen
MAX_LABELS = 40  # in one frame; more could not be told apart
MAX_LABEL_LENGTH = 200


class SpringsAndArrows(CallGroup):
    def coil(
        self, x1: float, y1: float, x2: float, y2: float, turns: float = 10, width: float = 28
    ) -> None:
        """Draw a coiled spring between two points, in the stroke colour."""
        recorder = self._recorder
        if not recorder.drawing:
            return
        if numbers := recorder.finite("coil", (x1, y1, x2, y2, turns, width)):
            turns = round(clamp(in_range("coil", "a number of turns", turns, 0), 1, MAX_TURNS))
            if recorder.style.stroke:
                color, weight, _, _ = recorder.style.stroke
                x1, y1, x2, y2, _, width = numbers
                near, far = curves.coil(x1, y1, x2, y2, turns, abs(width) / 2)
                self._wire((color, FAR_WIRE * weight, ROUND, ROUND), far)
                self._wire((color, weight, ROUND, ROUND), near)

    def _wire(self, stroke: Stroke, path: PathData) -> None:
        """Record half of a coil. An array is smaller than a tuple, so more can be rewound."""
        verbs, coordinates = path
        packed = array("d", coordinates)
        op: PathOp = ("path", self._recorder.matrix, TRANSPARENT, stroke, verbs, packed)
        self._recorder.add(op, OP_BYTES + len(verbs) + packed.itemsize * len(packed))

    def arrow(self, x1: float, y1: float, x2: float, y2: float) -> None:
        """Draw an arrow from the first point to the second, in the stroke colour."""
        recorder = self._recorder
        if not (recorder.drawing and (ends := recorder.finite("arrow", (x1, y1, x2, y2)))):
            return
        if recorder.style.stroke:
            color, _, _, _ = recorder.style.stroke
            self._arrow(color, *ends)

    def showVector(self, label: Any, start: Any, vector: Any, color: Any = None) -> None:
        """Draw a vector as an arrow from `start`, with a label that keeps clear of the others."""
        recorder = self._recorder
        style = recorder.style
        if color is not None:
            color = colors.parse("showVector", (color,), style.color_mode, style.color_ranges)
        elif style.stroke:
            color, _, _, _ = style.stroke
        else:
            color = BLACK
        arguments = _x_and_y(start) + _x_and_y(vector)
        if not (recorder.drawing and (numbers := recorder.finite("showVector", arguments))):
            return
        x, y, dx, dy = numbers
        tail_x, tail_y = transform_point(recorder.matrix, x, y)
        tip_x, tip_y = transform_point(recorder.matrix, x + dx, y + dy)
        span = (tip_x - tail_x, tip_y - tail_y)
        if hypot(*span) < SHORTEST_VECTOR:
            return
        self._arrow(color, x, y, x + dx, y + dy)

        text = " ".join(str(label).split())[:MAX_LABEL_LENGTH]
        if not text:
            return
        if len(recorder.labels) < MAX_LABELS:
            recorder.labels.append(
                ArrowLabel(text, tail_x, tail_y, *span, color, style.font.path, style.text_size)
            )
        else:
            recorder.warn(f"showVector() writes no more than {MAX_LABELS} labels in a frame.")

    def _arrow(self, color: Argb, x1: float, y1: float, x2: float, y2: float) -> None:
        """Record a shaft, and a triangle for the head."""
        recorder = self._recorder
        weight = recorder.style.weight
        length = hypot(x2 - x1, y2 - y1)
        if not length:
            return
        # The 5 stops growing at a zoom of 3: where a unit is a metre, it would fill the canvas.
        head_length = 5 / max(1, zoom_of(recorder.matrix) / 3) + 3 * weight
        head_length = min(head_length, length)  # a short arrow shrinks to nothing, head and all
        head_x = (x2 - x1) / length * head_length
        head_y = (y2 - y1) / length * head_length
        x = x2 - head_x  # where the shaft meets the head
        y = y2 - head_y
        aside_x = HEAD_WIDTH * head_y
        aside_y = HEAD_WIDTH * head_x
        corners = (x2, y2, x - aside_x, y + aside_y, x + aside_x, y - aside_y)
        recorder.add_path(
            TRANSPARENT, (color, weight, SQUARE, MITER), MOVE_TO + LINE_TO, (x1, y1, x, y)
        )
        # With an unseen stroke of the same weight, the head meets the pixel grid as the shaft does.
        recorder.add_path(color, (TRANSPARENT, weight, SQUARE, MITER), TRIANGLE, corners)


def _x_and_y(vector: Any) -> Arguments:
    try:
        if not isinstance(vector, str):
            return vector[0], vector[1]
    except (TypeError, LookupError):
        pass
    raise BadType(
        f"showVector() needs a PVector or a pair (x, y), but got {describe(vector)}.", vector
    )
