"""Many shapes in one call, from numpy arrays."""

from math import inf
from typing import Any

from engine.api.basics.checks import HUGE, describe
from engine.api.recording.frame import Floats, zoom_of
from engine.api.recording.recorder import OP_BYTES, CallGroup
from engine.errors import BadType, BadValue

SHORT_RANGE = 20_000  # pixels, and times of zoom, within which 32-bit floats will do


class Batches(CallGroup):
    def lines(self, segments: Any) -> None:
        """Draw many lines at once, from an array with a row of x1, y1, x2, y2 for each."""
        if self._recorder.drawing:
            array = _array("lines", segments)
            if array.size and array.shape[1:] not in ((4,), (2, 2)):
                raise _wrong_shape("lines", "(n, 4) or (n, 2, 2)", array)
            self._add_strands("lines", array.reshape(-1, 2, 2))

    def polylines(self, strands: Any) -> None:
        """Draw many chains of lines at once, from an array of shape (strands, points, 2)."""
        if self._recorder.drawing:
            array = _array("polylines", strands)
            if array.size and (array.ndim not in (2, 3) or array.shape[-1] != 2):
                raise _wrong_shape("polylines", "(strands, points, 2)", array)
            self._add_strands("polylines", array[None] if array.ndim == 2 else array)

    def circles(self, centres: Any, diameter: Any) -> None:
        """Draw many circles at once, from rows of x, y and one diameter, or one for each."""
        recorder = self._recorder
        if not recorder.drawing:
            return
        array = _array("circles", centres)
        sizes = _array("circles", diameter)
        if not array.size:
            return
        if array.shape[1:] != (2,):
            raise _wrong_shape("circles", "(n, 2)", array)
        if sizes.shape not in ((), (len(array),)):
            raise BadValue(
                f"circles() needs one diameter, or one for each of the {len(array)} centres, "
                f"but got an array of shape {sizes.shape}."
            )
        rows = array[:, [0, 1, 1]]  # x, y and a column to hold the radius
        rows[:, 2] = abs(sizes) / 2
        rows = self._finite("circles", rows)
        style = recorder.style
        recorder.add(
            ("circles", recorder.matrix, style.fill, style.stroke, rows), OP_BYTES + rows.nbytes
        )

    def _add_strands(self, call: str, strands: Floats) -> None:
        recorder = self._recorder
        stroke = recorder.style.stroke
        if stroke and strands.size and strands.shape[1] > 1:  # a single point makes no line
            if _fits_short_floats(strands, zoom_of(recorder.matrix)):
                strands = strands.astype("float32")
            else:
                strands = self._finite(call, strands)
            recorder.add(("strands", recorder.matrix, stroke, strands), OP_BYTES + strands.nbytes)

    def _finite(self, call: str, array: Floats) -> Floats:
        """The shapes in which every number is finite, with huge numbers clamped."""
        if array.min() > -HUGE and array.max() < HUGE:
            return array
        is_finite = (abs(array) < inf).reshape(len(array), -1).all(axis=1)
        if not is_finite.all():
            self._recorder.warn_not_finite(call)
        return array[is_finite].clip(-HUGE, HUGE)


def _fits_short_floats(array: Floats, zoom: float) -> bool:
    """Whether 32 bits hold these coordinates to a tiny part of a pixel.

    They take half the memory, so that twice as much of a head of hair can be rewound.
    """
    if not 1 / SHORT_RANGE < zoom < SHORT_RANGE:
        return False
    limit = SHORT_RANGE / zoom
    return bool(array.min() > -limit and array.max() < limit)


def _array(call: str, values: Any) -> Floats:
    """The values as a new array, since the sketch goes on changing its own."""
    import numpy as np

    try:
        if values is not None:
            return np.array(values, dtype=float, order="C")
    except (TypeError, ValueError, OverflowError):
        pass
    raise BadType(
        f"{call}() needs an array of numbers with rows of equal length, "
        f"but got {describe(values)}.",
        values,
    )


def _wrong_shape(call: str, expected: str, array: Floats) -> ValueError:
    return BadValue(f"{call}() needs an array of shape {expected}, but got {array.shape}.")
