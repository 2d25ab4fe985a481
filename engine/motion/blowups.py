"""Notices a swing that keeps growing, whatever it is called and whatever its units.

For each number of the sketch, it notes the frames at which its distance from its first value has
doubled. In a blow-up the growth is exponential, so the doublings come at a steady rate. A fall, a
spiral or a resonance takes longer over each doubling than over the last.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

from engine.motion.causes import BlowUp, Evidence, explain
from engine.motion.values import NumbersByPath

KEPT_FRAMES = 48  # after a start or a disturbance, to fit the law to
FITTED_FRAMES = 16  # enough of those for a fit
FAR = 10  # canvas sizes
TOO_FAR_TO_WAIT = 1e60
LEAST_GROWTH = 300  # times, over at least LEAST_DOUBLINGS
LEAST_DOUBLINGS = 6
KEPT_DOUBLINGS = 16


class _Doubling(NamedTuple):
    """A moment at which a number's distance from its start had doubled."""

    frame: int
    distance: float
    crossings: int  # so far


@dataclass(slots=True)
class _Growth:
    """How far one number has got from where it began."""

    start: float
    doublings: list[_Doubling]
    distance: float = 0  # at the last doubling
    is_above: bool = True
    crossings: int = 0  # from one side of the start to well on the other

    def note(self, frame: int, value: float, distance: float) -> bool:
        """Take in a value that is well away from the start. True if that is a doubling."""
        if self.is_above != (value > self.start):
            self.is_above = not self.is_above
            self.crossings += 1
        if distance <= 2 * self.distance:
            return False
        self.distance = distance
        self.doublings.append(_Doubling(frame, distance, self.crossings))
        del self.doublings[:-KEPT_DOUBLINGS]
        return True

    def latest_stretch(self) -> list[_Doubling]:
        """The fewest of the latest doublings that show enough growth. Empty if none do."""
        for count in range(LEAST_DOUBLINGS, len(self.doublings) + 1):
            if self.doublings[-count].distance * LEAST_GROWTH < self.distance:
                return self.doublings[-count:]
        return []


class BlowUpDetector:
    """Looks for a blow-up in a run's numbers. It must see the frame `next_check` next."""

    def __init__(self) -> None:
        self._growths: dict[str, _Growth] = {}  # by path
        self.note_disturbance()

    def note_disturbance(self) -> None:
        """Start again on the frames that a law is fitted to, as the law may have changed."""
        self._first_frames: list[NumbersByPath] = []
        self.next_check = 0

    def check(self, frame: int, numbers: NumbersByPath, canvas_size: float) -> BlowUp | None:
        if len(self._first_frames) < KEPT_FRAMES:
            self._first_frames.append(numbers)
        # The gap is odd, or a swing that flips in every frame would seem not to.
        gap = 5 if len(numbers) < 40 else 9
        self.next_check = frame + (1 if len(self._first_frames) < KEPT_FRAMES else gap)
        doubled = []
        overflowed = []
        for path, value in numbers.items():
            growth = self._growths.get(path)
            if growth is None:
                if math.isfinite(value):
                    self._growths[path] = _Growth(value, [])
                continue
            distance = abs(value - growth.start)
            if not math.isfinite(distance):
                overflowed.append(path)
            elif distance > growth.distance / 4 and growth.note(frame, value, distance):
                doubled.append(path)

        # A quick blow-up is let run for a moment, to give the law enough frames.
        can_fit = len(self._first_frames) >= FITTED_FRAMES
        far = FAR * canvas_size if can_fit else TOO_FAR_TO_WAIT
        for path in doubled:
            if self._growths[path].distance > far and (found := self._explain(path, numbers)):
                return found
        return self._explain_overflow(overflowed, numbers)

    def _explain(self, path: str, numbers: NumbersByPath) -> BlowUp | None:
        """The blow-up of a number, if it grew about as fast in both halves of a long stretch."""
        stretch = self._growths[path].latest_stretch()
        if not stretch:
            return None
        first, *_, last = stretch
        middle = stretch[len(stretch) // 2]
        rate = _growth_rate(middle, last)
        if not 0.6 < rate / _growth_rate(first, middle) < 1.7:
            return None
        swings = last.crossings - first.crossings > 1
        return explain(Evidence(path, numbers, self._first_frames, rate, swings))

    def _explain_overflow(self, paths: list[str], numbers: NumbersByPath) -> BlowUp | None:
        """The blow-up of numbers that became infinite too quickly to be seen growing."""
        for path in paths:
            growth = self._growths[path]
            if growth.crossings > 2 and growth.distance > 1e100:
                return explain(Evidence(path, numbers, self._first_frames, None, swings=True))
        if len(paths) < 2:  # one infinity alone may be meant, as in `nearest = inf`
            return None
        return explain(Evidence(paths[0], numbers, self._first_frames, None, swings=False))


def _growth_rate(earlier: _Doubling, later: _Doubling) -> float:
    """The logarithm of the growth in a frame."""
    return (math.log(later.distance) - math.log(earlier.distance)) / (later.frame - earlier.frame)
