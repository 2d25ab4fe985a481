"""Stands in for engine/paint/painter.py. It hands frames to page/painter.js."""

import functools
from collections.abc import Callable
from typing import Any

import browser

from engine.api.recording.frame import GREY, RGB_BITS, Bitmap, Frame, Region

# JavaScript takes most ops as they are. These hold something that it has no type for.
NEED_CONVERTING = {"save", "cover", "image", "strands", "circles"}


def render(frame: Frame, data: bytearray) -> None:
    """Paint a frame at its own size over the bytes of a Bitmap."""
    data[:] = browser.rendered(_for_page(frame, saving=False), browser.convert(data)).to_bytes()


class Painter:
    """One is made for each new canvas."""

    def __init__(self, scale: float = 1.0) -> None:
        self._size = (0, 0)

    def paint(
        self,
        frame: Frame,
        *,
        replay: bool = False,
        region: Region | None = None,
        before: Callable[[], object] | None = None,
    ) -> None:
        if frame.size != self._size:
            self._size = frame.size
            browser.show(_for_page(Frame(frame.size, (("clear", GREY),), clears=True)))
        if frame.ops:
            browser.show(_for_page(frame, saving=not replay))

    def as_frame(self) -> Frame:
        """History keeps this for seeking, which the page never does, so it can be empty."""
        return Frame(self._size, clears=True)


def _for_page(frame: Frame, saving: bool = False) -> Any:
    """The Frame of page/types.d.ts, as a JavaScript object."""
    ops = [
        _converted(op) if op[0] in NEED_CONVERTING else op
        for op in frame.ops
        if saving or op[0] != "save"
    ]
    return browser.frame(*frame.size, browser.convert(ops), frame.clears, frame.smooth)


@functools.lru_cache(maxsize=32)
def _picture(bitmap: Bitmap, tint: int) -> Any:
    return browser.picture(browser.convert(bitmap.data), *bitmap.size, tint)


def _converted(op: tuple[Any, ...]) -> tuple[Any, ...]:
    """The op in the form that page/types.d.ts gives it."""
    match op:
        case ("save", path):
            return "save", path.name
        case ("cover", bitmap):
            return "cover", _picture(bitmap, RGB_BITS)
        case ("image", matrix, bitmap, tint, box):
            return "image", matrix, _picture(bitmap, tint & RGB_BITS), tint >> 24, box
        case ("strands", matrix, stroke, strands):
            return "strands", matrix, stroke, strands.ravel(), strands.shape[1]
        case ("circles", matrix, fill, stroke, rows):
            return "circles", matrix, fill, stroke, rows.ravel()
    return op
