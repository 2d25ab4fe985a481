"""The canvas's size, and time as counted in frames."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from engine.api.checks import describe, within
from engine.api.constants import JAVA2D, P2D
from engine.api.declare import forms
from engine.api.frame import GREY
from engine.api.missing import NO_3D
from engine.api.recorder import Calls, Recorder
from engine.paint import figures

MAX_SIDE = 4096


@dataclass(slots=True)
class Clock:
    frame_count: int = 0
    rate: float = 60.0
    elapsed: float = 0.0  # milliseconds
    looping: bool = True
    redraw: bool = False


class FrameRate(float):
    """`frameRate`, which is both a number and the call that sets it."""

    setter: Callable[[float], None]

    def __call__(self, *args: Any, **named: Any) -> None:
        self.setter(*args, **named)

    def __reduce__(self) -> tuple[Any, ...]:
        return float, (float(self),)  # `rate = frameRate` must not drag the whole Api along


class Timing(Calls):
    def __init__(self, recorder: Recorder, names: dict[str, Any]) -> None:
        super().__init__(recorder)
        self._names = names
        self.clock = Clock()

    def publish(self) -> None:
        """Bring the sketch's variables up to date."""
        rate = FrameRate(self.clock.rate)
        rate.setter = self.frameRate
        width, height = self._recorder.size
        count = self.clock.frame_count
        self._names.update(width=width, height=height, frameCount=count, frameRate=rate)

    @forms("width, height")
    def size(self, width: int, height: int, renderer: str = JAVA2D) -> None:
        """Set the size of the canvas, in pixels. Call it first in setup()."""
        if renderer not in (JAVA2D, P2D):
            raise ValueError(f"size() cannot use {describe(renderer)} as a renderer. {NO_3D}")
        recorder = self._recorder
        size = (
            int(within("size", "a width", width, 1, MAX_SIDE)),
            int(within("size", "a height", height, 1, MAX_SIDE)),
        )
        if size != recorder.size:
            recorder.size = size
            self.publish()
            if recorder.drawing:
                recorder.cover((figures.background, GREY))

    def frameRate(self, rate: float) -> None:
        """Set how many frames to draw each second. As a variable, it is that number."""
        self.clock.rate = within("frameRate", "a rate", rate, 0.001)
        self.publish()

    def millis(self) -> int:
        """Milliseconds since the start, counted in frames, so that every run is the same."""
        return int(self.clock.elapsed + 1e-6)

    def noLoop(self) -> None:
        """Stop calling draw()."""
        self.clock.looping = False

    def loop(self) -> None:
        """Call draw() every frame again, after noLoop()."""
        self.clock.looping = True

    def redraw(self) -> None:
        """Call draw() once more, after noLoop()."""
        self.clock.redraw = True

    def println(self, *values: Any) -> None:
        """Print values, as print() does."""
        self._names["print"](*values)
