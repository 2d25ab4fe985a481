"""What has been found out about a run by making other runs of its code."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.motion.clock import RunClock
from engine.motion.readings import Columns, CurvePoints
from engine.motion.stepping import Stepping


class ExactCurves(NamedTuple):
    """The motion with no time step, since the run was last disturbed."""

    first_frame: int
    values: Columns
    reason: str = ""  # why there is none, or why it ends

    def points(self, path: str, first: int, last: int) -> CurvePoints:
        """The frame and the value, from one frame to another."""
        first = max(first, self.first_frame)
        count = max(last + 1 - first, 0)
        start = first - self.first_frame
        values = self.values.get(path, [])[start : start + count]
        # A local of draw() has no value in the very first frame.
        return [
            (frame, value) for frame, value in enumerate(values, first) if not math.isnan(value)
        ]


NO_CURVES = ExactCurves(0, {})


@dataclass(frozen=True)
class Findings:
    """What the reader is told, besides the samples."""

    text: str = ""  # of the sketch
    stepping: Stepping | None = None
    clock: RunClock | None = None
    exact: ExactCurves = NO_CURVES
    frames_coming: int = 0  # from a look-ahead that is not yet done; Exact does not wait for it

    @property
    def velocities(self) -> Mapping[str, str]:
        """The path of each position's velocity, as far as they are known."""
        return self.stepping.velocities if self.stepping else {}


NO_FINDINGS = Findings()
