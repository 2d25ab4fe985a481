"""What the observer keeps of each frame."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.api.recording.frame import IDENTITY, Matrix, Region
from engine.motion.energy import EnergyBalance
from engine.motion.readings import Bodies, Body
from engine.motion.scales import NO_SCALE, ArrowScale
from engine.motion.values import NumbersByPath


class Sample(NamedTuple):
    """What was seen in one frame."""

    frame: int
    size: tuple[int, int]  # of the canvas
    values: NumbersByPath
    bodies: Bodies
    disturbed_at: int = 0  # the last frame with a drag, an edit, a tweak, or different bodies
    note: str = ""  # names the edit or tweak made just before it
    touched: bool = False  # by a drag or a key
    alone_since: int = 0  # the frame from whose state the same code has led here, untouched
    balance: EnergyBalance | None = None
    force_scale: ArrowScale = NO_SCALE
    speed_scale: ArrowScale = NO_SCALE
    matrix: Matrix = IDENTITY  # from the bodies to the canvas
    region: Region | None = None  # that is in view

    @property
    def last_body(self) -> Body:
        """Only for a sample that has bodies."""
        return next(reversed(self.bodies.values()))


Samples = Sequence[Sample]  # of frames in a row, oldest first


def between(samples: Samples, first: int, last: int) -> Samples:
    """The samples from one frame to another, with both ends."""
    start = samples[0].frame if samples else 0
    return samples[max(first - start, 0) : max(last + 1 - start, 0)]


def since_disturbance(samples: Samples, now: Sample) -> Samples:
    """The samples up to `now` in which the sketch was left alone."""
    return between(samples, now.disturbed_at, now.frame)
