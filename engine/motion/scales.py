"""The scale of the arrows, which stays put so that one frame can be compared with another.

A dying swing has dwindling arrows, and twice the mass has twice the arrow of weight.
"""

import math
from typing import NamedTuple

MOST_GROWTH = 2  # an arrow may be this many times the full length
MOST_SHRINKING = 5  # after a change, a scale that is more times too large is renewed
TRIAL_FRAMES = 120  # in which a change shows how large its forces are


class ArrowScale(NamedTuple):
    """The scale of the forces, or of the velocities, in one frame."""

    full: float = 0  # the size whose arrow has the full length
    peak: float = 0  # the largest size since the last drag, edit or tweak


NO_SCALE = ArrowScale()


def next_scale(last: ArrowScale, size: float, calm_frames: int) -> ArrowScale:
    """The scale of a frame whose largest size is this, so many frames after the last change."""
    if not math.isfinite(size):
        return last
    peak = max(last.peak, size) if calm_frames else size
    is_outgrown = size > MOST_GROWTH * last.full
    is_too_large = calm_frames == TRIAL_FRAMES and 0 < MOST_SHRINKING * peak < last.full
    return ArrowScale(peak if is_outgrown or is_too_large else last.full, peak)
