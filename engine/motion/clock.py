"""The time of each frame of a run, in the sketch's own unit."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple


class ClockStretch(NamedTuple):
    """Frames that are all equally long."""

    frame: int  # the one before them
    time: float  # at that frame
    frame_time: float


@dataclass(frozen=True)
class RunClock:
    """The time of each frame. It is 0 where the first stretch begins, and the last never ends."""

    stretches: tuple[ClockStretch, ...] = ()
    unit: str = ""

    @property
    def runs_forward(self) -> bool:
        return all(stretch.frame_time > 0 for stretch in self.stretches)

    def time_at(self, frame: float) -> float:
        if not self.stretches:
            return 0.0
        stretch = self._stretch_with("frame", frame)
        return stretch.time + (frame - stretch.frame) * stretch.frame_time

    def frame_at(self, time: float) -> float:
        """The frame at a time. Only for a clock that runs forward."""
        stretch = self._stretch_with("time", time)
        return stretch.frame + (time - stretch.time) / stretch.frame_time

    def frame_time(self, frame: int) -> float:
        """The time from the frame before to this one."""
        return self._stretch_with("frame", frame - 1).frame_time

    def with_frame(self, frame: int, frame_time: float) -> "RunClock":
        """The clock after one more frame, which took this long."""
        if self.stretches and self.stretches[-1].frame_time == frame_time:
            return self
        stretch = ClockStretch(frame - 1, self.time_at(frame - 1), frame_time)
        return replace(self, stretches=(*self.stretches, stretch))

    def before(self, frame: int) -> "RunClock":
        """The clock as it was before this frame was played."""
        earlier = tuple(stretch for stretch in self.stretches if stretch.frame < frame - 1)
        return replace(self, stretches=earlier)

    def _stretch_with(self, field: str, value: float) -> ClockStretch:
        """The stretch that holds a value of the field "frame" or "time"."""
        index = bisect_right(self.stretches, value, key=attrgetter(field))
        return self.stretches[max(index - 1, 0)]
