"""Exact: the learner's own code with finer and finer steps, until the result no longer changes.

It goes a block of frames at a time, and each variable gets as fine a step as it needs in that
block. So a frame's value does not depend on how far the run goes, or on what else is asked for.
"""

import math
from contextlib import suppress
from time import process_time

from engine.advice.problem import Problem
from engine.motion.extrapolation import RUNS, extrapolate
from engine.motion.readings import Columns, Paths
from engine.motion.stepping import family_of
from engine.motion.values import NumbersByPath
from engine.worker.jobs.finer_run import FinerRun, Scaled, Start
from engine.worker.process.job_server import progress

BLOCK = 100  # frames
FIRST_DIVISOR = 16  # of the time step, in the finest of the runs
LAST_DIVISOR = 2048
# As a share of the largest in a variable's family, such as all the velocities of a chain. A motion
# that spans less, as of a mass that no wave has reached, is rounding, which no finer step cures.
LEAST_SPAN = 1e-6
TOO_SLOW = "The sketch is too slow to be run with finer steps."
DISAGREE = (
    "Runs with finer and finer steps disagree after frame {}. Chaos, bounces and random numbers do "
    "that, and so does a change that leaves out the time step, such as velocity *= 0.98."
)


class ExactMotion:
    """The exact values of some variables, from a start on.

    `patience` is the seconds of processor time that one run may take to get through a block.
    """

    def __init__(self, start: Start, time_step: str, paths: Paths, patience: float) -> None:
        self._start = start
        self._paths = paths
        self._patience = patience
        self._blocks = 0  # that are done
        self._tracks = {1: _Track(start, None, paths)}  # by the divisor of their time step
        plain = self._tracks[1].finer
        self.first_frame = plain.first_frame
        self.first_values = dict(zip(paths, plain.values(paths), strict=True))
        self.reasons: dict[str, str] = {}  # why a variable's values have ended
        self._divisors = dict.fromkeys(paths, FIRST_DIVISOR)
        self._extremes = {path: [value] for path, value in self.first_values.items()}
        [step] = plain.values([time_step])
        if math.isnan(step):  # it is a local of draw()
            second = FinerRun(start)
            second.play(1)
            [step] = second.values([time_step])
        self._time_step = Scaled(time_step, step, 1)

    @property
    def last_frame(self) -> int:
        """Of the latest block."""
        return self.first_frame + BLOCK * self._blocks

    def next_block(self) -> Columns:
        """The values in the next frames. A column is short once it has a reason to end."""
        self._blocks += 1
        self.as_it_stands()  # which also shows how long a run takes
        sizes = _largest_in_families(self._tracks[1].finer.state())
        columns: Columns = {path: [] for path in self._paths}
        for path in self._paths:
            if path not in self.reasons:
                columns[path] = self._column(path, LEAST_SPAN * sizes.get(family_of(path), 0))
        return columns

    def as_it_stands(self) -> Columns:
        """The latest block with the sketch's own time step."""
        return self._tracks[1].block(self._blocks)

    def _column(self, path: str, least_span: float) -> list[float]:
        """A variable's values in the latest block, with as fine a step as it takes."""
        best: list[float] = []
        reason = TOO_SLOW
        while self._is_in_reach(divisor := self._divisors[path]):
            runs = [self._block(divisor >> halvings)[path] for halvings in reversed(range(RUNS))]
            seen = list(filter(math.isfinite, self._extremes[path] + runs[-1])) or [0]
            values = extrapolate(runs, max(max(seen) - min(seen), least_span))
            if len(values) == BLOCK:
                self._extremes[path] = [min(seen), max(seen)]
                return values
            best = max(values, best, key=len)
            reason = DISAGREE.format(self.last_frame - BLOCK + len(best))
            self._divisors[path] *= 2
        self.reasons[path] = reason
        return best

    def _is_in_reach(self, divisor: int) -> bool:
        """Whether a run with the step divided by this can catch up in time."""
        if divisor in self._tracks:
            return True
        draw_seconds = min(track.draw_seconds for track in self._tracks.values())
        seconds = draw_seconds * divisor * BLOCK * self._blocks  # it begins at the start
        return divisor <= LAST_DIVISOR and seconds <= self._patience

    def _block(self, divisor: int) -> Columns:
        if divisor not in self._tracks:
            scaled = self._time_step._replace(divisor=divisor)
            self._tracks[divisor] = _Track(self._start, scaled, self._paths)
        return self._tracks[divisor].block(self._blocks)


def _largest_in_families(numbers: NumbersByPath) -> dict[str, float]:
    sizes: dict[str, float] = {}
    for path, value in numbers.items():
        if math.isfinite(value):
            family = family_of(path)
            sizes[family] = max(sizes.get(family, 0), abs(value))
    return sizes


class _Track:
    """One of the runs, which is read at the times of the sketch's own frames."""

    def __init__(self, start: Start, scaled: Scaled | None, paths: Paths) -> None:
        self.finer = FinerRun(start, scaled)
        self.draw_seconds = math.inf
        self._paths = paths
        self._divisor = scaled.divisor if scaled else 1
        self._blocks = 0
        self._has_ended = False
        self._columns: Columns = {}

    def block(self, number: int) -> Columns:
        """The values in this block, counted from 1. They are short if the run has ended."""
        while self._blocks < number:
            began = process_time()
            self._columns = self._play_block()
            self._blocks += 1
            if not self._has_ended:
                self.draw_seconds = (process_time() - began) / BLOCK / self._divisor
        return self._columns

    def _play_block(self) -> Columns:
        rows: list[list[float]] = []
        with suppress(Problem):  # a step that is still too coarse may overflow
            while not self._has_ended and len(rows) < BLOCK and self.finer.play(self._divisor):
                rows.append(self.finer.values(self._paths))
                progress(0)
        self._has_ended = len(rows) < BLOCK
        return {path: [row[index] for row in rows] for index, path in enumerate(self._paths)}
