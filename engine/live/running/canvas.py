"""The picture of the visible run, painted as large as the window has room for."""

import math
from collections.abc import Callable
from typing import NamedTuple

from engine.api.recording.frame import Frame, Region
from engine.live.running.likeness import look_alike
from engine.live.running.user_code import activity
from engine.paint.painter import Painter


class Painting(NamedTuple):
    frame: Frame
    region: Region | None  # of the sketch's plane that fills the picture, if not the canvas


class Canvas:
    """It leaves out frames that would change nothing, and puts off those that nobody sees."""

    def __init__(
        self, before_change: Callable[[], object] = lambda: None, most_pixels: float = math.inf
    ) -> None:
        """`before_change` is called for each frame, at the last chance to read the old pixels."""
        self.size: tuple[int, int] | None = None  # in the sketch's units; None while it is empty
        self.changes = 0  # goes up whenever the pixels may have changed
        self.is_hidden = False
        self._painter = Painter()
        self._latest: Painting | None = None  # that was not left out
        self._put_off: Painting | None = None
        self._before_change = before_change
        self._most_pixels = most_pixels
        self._room: tuple[int, int] | None = None
        self._density = 1.0

    @property
    def painter(self) -> Painter:
        """It holds the picture of the latest frame."""
        if self._put_off:
            frame, region = self._put_off
            self._put_off = None
            with activity.timing("Painting"):
                self._painter.paint(frame, region=region)
        return self._painter

    @property
    def frame(self) -> Frame:
        """The latest frame or, if that was left out, the one that stands in for it."""
        assert self._latest
        return self._latest.frame

    def clear(self) -> None:
        self._before_change()
        self.size = None
        self._latest = None
        self._put_off = None
        self.changes += 1

    def paint(self, frame: Frame, region: Region | None, *, again: bool = False) -> None:
        """Raises OSError if the frame fails to save a file. Painted `again`, it saves none."""
        if frame.size != self.size:
            self.clear()
            self.size = frame.size
            self._painter = Painter(self._scale(frame.size))
        if self._shows_already(frame, region) and not frame.saves_file:
            self._before_change()
            return
        self._latest = Painting(frame, region)
        if self.is_hidden and frame.clears and not frame.saves_file:
            self._before_change()
            self._put_off = self._latest
            self.changes += 1
            return
        painter = self.painter
        try:
            with activity.timing("Painting"):
                painter.paint(frame, replay=again, region=region, before=self._before_change)
        finally:
            if frame.ops:
                self.changes += 1

    def fit(self, room: tuple[int, int] | None, density: float) -> None:
        """Paint as large as fits in this many pixels; with no `room`, at this density."""
        self._room = room
        self._density = density
        if self.size:
            self._before_change()
            self.painter.rescale(self._scale(self.size))
            self.changes += 1

    def _shows_already(self, frame: Frame, region: Region | None) -> bool:
        latest = self._latest
        if not (frame.clears and latest and latest.region == region):
            return False
        return look_alike(frame, latest.frame, self._scale(frame.size))

    def _scale(self, size: tuple[int, int]) -> float:
        width, height = size
        largest = math.sqrt(0.99 * self._most_pixels / (width * height))  # room for rounding up
        if self._room is None:
            return min(self._density, largest)
        room_across, room_down = self._room
        return min(room_across / width, room_down / height, largest)
