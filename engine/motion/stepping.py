"""How a sketch steps through time, judged from runs in which one constant has been made tiny.

If that constant is the time step, two things hold, whatever the method:

- Half of it, for twice the frames, gives nearly the same motion.
- In one frame, each position moves by its velocity times a whole number of time steps.

`worker/jobs/timekeeper.py` makes the runs. This file reads their numbers.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.motion.values import NumbersByPath

USUAL_NAMES = ("timeStep", "dt", "time_step", "timestep")  # of a time step
NEARLY_THE_SAME = 0.1  # as a share of the change
STEADY = 0.02  # how much a velocity may change in a tiny step, as a share of itself
MOST_ROUNDING = 0.01  # as a share of a move


@dataclass(frozen=True)
class Stepping:
    """A sketch's time step, and what it moves."""

    constant: str
    count: int  # of time steps in a frame
    velocities: Mapping[str, str]  # the path of each position's velocity, by the position's path

    def frame_time(self, values: Mapping[str, float]) -> float:
        """The time in a frame that has these values; NaN if the time step is not among them."""
        return self.count * values.get(self.constant, math.nan)

    def moves(self, path: str) -> bool:
        """Whether it is a position or a velocity, or another axis or item of one."""
        known = {*self.velocities, *self.velocities.values()}
        return family_of(path) in map(family_of, known)


class TinyRun(NamedTuple):
    """Some frames with one constant made tiny."""

    step: float  # the value that it was given
    first: NumbersByPath
    last_but_one: NumbersByPath
    last: NumbersByPath

    def change(self, path: str) -> float:
        return self.last.get(path, math.nan) - self.first.get(path, math.nan)


class RatePair(NamedTuple):
    """A number that moves at the rate of another."""

    position: str
    velocity: str
    steps: int  # in a frame; negative for `y -= velocity * timeStep`


def find_pairs(run: TinyRun, counts: set[int], tolerance: float) -> list[RatePair]:
    """The numbers that moved by another times the step, as many times as one of the `counts`."""
    pairs: list[RatePair] = []
    paths = [path for path in run.last if path in run.last_but_one]
    for position in paths:
        move = run.last[position] - run.last_but_one[position]
        if not (move and math.isfinite(move)):
            continue
        rounding = 4 * math.ulp(run.last[position]) / abs(move)
        if rounding < MOST_ROUNDING:
            for velocity in paths:
                if velocity != position:
                    steps = _steps_that_fit(run, move, velocity, tolerance + rounding, counts)
                    pairs += (RatePair(position, velocity, count) for count in steps)
    return pairs


def _steps_that_fit(
    run: TinyRun, move: float, velocity: str, tolerance: float, counts: set[int]
) -> Iterator[int]:
    """The counts of steps that give this move, with its sign.

    Every method moves at some velocity between the one before a frame and the one after.
    """
    before = run.last_but_one[velocity] * run.step
    after = run.last[velocity] * run.step
    if before and after and 0.5 < before / after < 2:
        fewest, most = sorted([abs(move / before), abs(move / after)])
        sign = 1 if move / after > 0 else -1
        for count in counts:
            if fewest * (1 - tolerance) <= count <= most * (1 + tolerance):
                yield sign * count


def moves_alike(pair: RatePair, run: TinyRun, halved: TinyRun) -> bool:
    """Whether half the step for twice the frames changed both numbers by nearly as much."""
    velocities = run.last_but_one[pair.velocity], run.last[pair.velocity]
    return math.isclose(*velocities, rel_tol=STEADY) and all(
        math.isclose(run.change(path), halved.change(path), rel_tol=NEARLY_THE_SAME)
        for path in (pair.position, pair.velocity)
    )


def steady_stepping(constant: str, run: TinyRun, counts: set[int]) -> Stepping | None:
    """The stepping of code with no acceleration, such as `x += speed * dt` or `time += dt`."""
    one = {"": 1.0}  # the rate of a clock
    run = run._replace(last_but_one=run.last_but_one | one, last=run.last | one)
    found = {abs(pair.steps) for pair in find_pairs(run, counts, tolerance=1e-6)}
    return Stepping(constant, found.pop(), {}) if len(found) == 1 else None


def stepping_from(constant: str, pairs: list[RatePair]) -> Stepping | None:
    """Leave out the pairs that are no position and velocity, and count the steps of the rest."""
    # On a spring the velocity changes at a rate set by the position too, but the other way.
    forwards = {(pair.position, pair.velocity) for pair in pairs if pair.steps > 0}
    pairs = [
        pair for pair in pairs if pair.steps > 0 or (pair.velocity, pair.position) not in forwards
    ]
    # A velocity moves at its acceleration, if that is kept in a variable.
    velocities = {pair.velocity for pair in pairs}
    pairs = [pair for pair in pairs if pair.position not in velocities]
    if not pairs:
        return None
    votes = Counter(abs(pair.steps) for pair in pairs)
    count = max(sorted(votes), key=votes.__getitem__)  # the commonest; of equals, the least
    # Masses that fall together share a speed, so of several velocities the likest name wins.
    ranked = sorted((pair for pair in pairs if abs(pair.steps) == count), key=_likeness)
    return Stepping(constant, count, {pair.position: pair.velocity for pair in ranked})


def _likeness(pair: RatePair) -> float:
    from difflib import SequenceMatcher  # only a background process needs it

    return SequenceMatcher(None, pair.position, pair.velocity).ratio()


def family_of(path: str) -> str:
    """The same for `position[0][1]` and `position[7][0]`, and for `speedX` and `speedY`."""
    return re.sub(r"-?\d+|[XYZ]|[xyz]\b", "*", path)
