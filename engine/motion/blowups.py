"""Notices a swing that keeps growing, whatever it is called and whatever its units."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from engine.motion.causes import BlowUp, Evidence, explain

FAR = 10  # canvas sizes
OPENING_FRAMES = 48  # after a start or a change, kept one by one, to fit the law to
FITTED_FRAMES, ABSURD = 16, 1e60
GROWN, LEAST_MARKS = 300, 6


class _Mark(NamedTuple):
    frame: int
    size: float
    crossings: int


@dataclass(slots=True)
class _Reach:
    """How far one number has got from where it began, marked each time that has doubled."""

    start: float
    marks: list[_Mark]
    size: float = 0
    above: bool = True
    crossings: int = 0

    def steady_growth(self) -> tuple[float, bool] | None:
        """The logarithm of its growth in a frame, and whether it swings; None unless it is steady.

        A fall, a spiral or a resonance takes longer over each doubling, so none of them is.
        """
        marks, last = self.marks, self.marks[-1]
        starts = range(len(marks) - LEAST_MARKS, -1, -1)
        if (at := next((it for it in starts if marks[it].size * GROWN < last.size), None)) is None:
            return None
        first, middle = marks[at], marks[(at + len(marks)) // 2]
        early, late = _rate(first, middle), _rate(middle, last)
        return (late, last.crossings - first.crossings > 1) if 0.6 < late / early < 1.7 else None


class BlowUpWatch:
    def __init__(self) -> None:
        self._reaches: dict[str, _Reach] = {}
        self._opening: list[dict[str, float]] = []
        self.next_look = 0  # the frames before this one need not be shown

    def restart_opening(self) -> None:
        self._opening, self.next_look = [], 0

    def look(self, frame: int, numbers: dict[str, float], canvas: float) -> BlowUp | None:
        if len(self._opening) < OPENING_FRAMES:
            self._opening.append(numbers)
        # An odd number apart, or a swing that flips in every frame would seem not to.
        gap = 1 if len(self._opening) < OPENING_FRAMES else 5 if len(numbers) < 40 else 9
        self.next_look = frame + gap
        grown, overflowed = [], []
        for name, value in numbers.items():
            if (reach := self._reaches.get(name)) is None:
                if math.isfinite(value):
                    self._reaches[name] = _Reach(value, [])
            elif not (size := abs(value - reach.start)) < math.inf:
                overflowed.append(name)
            elif size > reach.size / 4:
                if reach.above != (value > reach.start):
                    reach.above, reach.crossings = not reach.above, reach.crossings + 1
                if size > 2 * reach.size:
                    reach.size = size
                    reach.marks = [*reach.marks[-15:], _Mark(frame, size, reach.crossings)]
                    grown.append(name)
        # A quick blow-up is let run for a moment, to give the law enough frames.
        least = FAR * canvas if len(self._opening) >= FITTED_FRAMES else ABSURD
        for name in grown:
            reach = self._reaches[name]
            growth = reach.steady_growth() if reach.size > least else None
            if growth and (found := explain(Evidence(name, numbers, self._opening, *growth))):
                return found
        return self._overflow(overflowed, numbers) if overflowed else None

    def _overflow(self, names: list[str], numbers: dict[str, float]) -> BlowUp | None:
        """Too quick to watch it grow. One infinity alone may be meant, as in `nearest = inf`."""
        swung = [
            it for it in names if self._reaches[it].crossings > 2 and self._reaches[it].size > 1e100
        ]
        if not swung and len(names) < 2:
            return None
        return explain(Evidence((swung or names)[0], numbers, self._opening, None, bool(swung)))


def _rate(earlier: _Mark, later: _Mark) -> float:
    return (math.log(later.size) - math.log(earlier.size)) / (later.frame - earlier.frame)
