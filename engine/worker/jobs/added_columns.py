"""The columns that `--with` adds to a table: the time, the exact motion and the energy.

A cell that cannot be worked out is empty, and the reason is told once.
"""

import math
import sys
from collections import deque
from collections.abc import Collection
from itertools import zip_longest
from typing import Protocol

from engine.advice.problem import Problem
from engine.live.running.run import Run
from engine.live.source.source import Source
from engine.motion import energy
from engine.motion.clock import RunClock
from engine.motion.readings import MOTION, Wanted
from engine.motion.stepping import Stepping
from engine.motion.units import labelled, unit_of, units_in
from engine.motion.values import PATH_STEP, as_float
from engine.worker.jobs.exact import ExactMotion
from engine.worker.jobs.finer_run import Start
from engine.worker.jobs.timekeeper import Timekeeper, time_unit
from engine.worker.process.job_server import progress

PATIENCE = 20  # seconds, for one finer run
MOST_TRACED = 300_000  # numbers in a frame
Cells = list[float | None]


class AddedColumns(Protocol):
    """One kind of added column. A table shows it each row's run, and later asks for the cells."""

    def note(self, run: Run) -> None:
        """See the run as it is in the next row."""

    def header(self, traced: list[str]) -> list[str]:
        """The titles, once the paths of the table's own columns are known."""

    def next_row(self) -> Cells:
        """The cells of the oldest row that has not yet been written."""


def added_columns(kinds: Collection[str], run: Run, frames: int) -> list[AddedColumns]:
    """The columns for a run that is at the table's first row, and has so many frames to go."""
    keeper = Timekeeper()
    columns: list[AddedColumns] = []
    if "time" in kinds:
        columns.append(_Time(run, keeper))
    if "exact" in kinds:
        columns.append(_Exact(run, keeper.stepping(run)))
    if "energy" in kinds:
        columns.append(_Energy(run.source, frames, time_unit(run.source, keeper.stepping(run))))
    return columns


def time_if_any(run: Run) -> list[AddedColumns]:
    """A column for the time, unless the sketch has none."""
    keeper = Timekeeper()
    return [_Time(run, keeper)] if isinstance(keeper.stepping(run), Stepping) else []


class _Time:
    """The column of the time, which follows the run's edits and tweaks."""

    def __init__(self, run: Run, keeper: Timekeeper) -> None:
        self._keeper = keeper
        self._source = run.source
        self._stepping = keeper.stepping(run)
        self._title = labelled("time", time_unit(run.source, self._stepping))
        self._first_frame = run.frame_count
        self._clock = RunClock()
        self._times: deque[float | None] = deque()
        self._reasons = _Reasons("time")

    def note(self, run: Run) -> None:
        if run.source is not self._source and isinstance(self._stepping, Stepping):
            self._source = run.source
            self._stepping = self._keeper.stepping(run)
        stepping = self._stepping
        if isinstance(stepping, str):
            self._reasons.tell(stepping)
            self._times.append(None)
            return
        if run.frame_count > self._first_frame:
            values = {stepping.constant: as_float(run.value(stepping.constant))}
            self._clock = self._clock.with_frame(run.frame_count, stepping.frame_time(values))
        time = self._clock.time_at(run.frame_count)
        self._times.append(float(f"{time:.15g}"))  # so that 3 × 0.1 is 0.3

    def header(self, traced: list[str]) -> list[str]:
        return [self._title]

    def next_row(self) -> Cells:
        return [self._times.popleft()]


class _Exact:
    """A column for the exact value of each traced position and velocity."""

    def __init__(self, run: Run, stepping: Stepping | str) -> None:
        self._source = run.source
        self._constants = run.outline.constants
        self._stepping = stepping
        self._motion: ExactMotion | None = None
        self._paths: tuple[str, ...] = ()
        self._rows: deque[Cells] = deque()
        self._reasons = _Reasons("exact")

    def note(self, run: Run) -> None:
        pass

    def header(self, traced: list[str]) -> list[str]:
        stepping = self._stepping
        if isinstance(stepping, Stepping) and stepping.velocities:
            self._paths = tuple(filter(stepping.moves, traced))
        else:  # any of them may be a position
            self._paths = tuple(
                path for path in traced if PATH_STEP.sub("", path) not in self._constants
            )
        if isinstance(stepping, str):
            self._reasons.tell(stepping)
        elif not self._paths:
            self._reasons.tell("None of the traced values is a position or a velocity.")
        else:
            start = Start.of(self._source)
            self._motion = ExactMotion(start, stepping.constant, self._paths, PATIENCE)
            self._rows.append(list(map(_cell, self._motion.first_values.values())))
        units = units_in(self._source.texts[self._source.path])
        return [labelled(f"exact.{path}", unit_of(path, units)) for path in self._paths]

    def next_row(self) -> Cells:
        motion = self._motion
        if motion is None:
            return [None] * len(self._paths)
        if not self._rows and len(motion.reasons) < len(self._paths):
            self._rows += map(list, zip_longest(*motion.next_block().values()))
        row: Cells = self._rows.popleft() if self._rows else [None] * len(self._paths)
        for path, cell in zip(self._paths, row, strict=True):
            if cell is None and path in motion.reasons:
                self._reasons.tell(motion.reasons[path])
        return row


class _Energy:
    """The columns of energy. It plays a traced run first, as that shows which forces there are."""

    def __init__(self, source: Source, frames: int, unit_of_time: str) -> None:
        self._reasons = _Reasons("energy")
        self._why_empty = ""
        self._unit = ""
        self._rows: deque[dict[str, float] | None] = deque()
        try:
            self._play(source, max(frames, 2), unit_of_time)
        except Problem as problem:
            self._why_empty = problem.cause
        self._names = list(dict.fromkeys(name for row in self._rows if row for name in row))
        self._rows.appendleft({} if self._names else None)  # nothing is gained by row 0
        self._names = self._names or [MOTION]

    def note(self, run: Run) -> None:
        pass

    def header(self, traced: list[str]) -> list[str]:
        return [labelled(f"energy.{name}", self._unit) for name in [*self._names, "total"]]

    def next_row(self) -> Cells:
        gains = self._rows.popleft() if self._rows else None
        if gains is None:
            self._reasons.tell(self._why_empty or "The sketch stops before its forces are known.")
            return [None] * (len(self._names) + 1)
        cells = [gains.get(name, 0.0) + 0.0 for name in self._names]  # which is never -0
        return [*cells, sum(gains.values(), 0.0)]

    def _play(self, source: Source, frames: int, unit_of_time: str) -> None:
        """Fill in a row of gains for each frame."""
        text = source.texts[source.path]
        run = Run(source, keep=1, wanted=Wanted(frozenset({"energy"})))
        observer = run.observer
        assert observer
        observer.budget_on = MOST_TRACED
        observer.discard_trace()
        run.step()  # a frame's energy is known only in the next
        while len(self._rows) < frames and run.step():
            progress(0)
            balance = observer.samples[-1].balance
            if observer.ledger.frames != run.frame_count:
                self._why_empty = f"The code steps differently from frame {run.frame_count} on."
                return
            reason = energy.why_absent(balance, text, observer.is_too_long)
            if reason or balance is None:
                self._why_empty = reason
                self._rows.append(None)
                continue
            self._rows.append(balance.gains)
            self._unit = energy.unit_of_energy(balance, unit_of_time, units_in(text))
            if not balance.mass_name:
                self._reasons.tell("The code has no mass, so these are for a mass of 1.")


class _Reasons:
    """Tells each reason once, on stderr."""

    def __init__(self, kind: str) -> None:
        self._kind = kind
        self._told: set[str] = set()

    def tell(self, reason: str) -> None:
        if reason not in self._told:
            self._told.add(reason)
            print(f"{self._kind}: {reason}", file=sys.stderr)


def _cell(value: float) -> float | None:
    return None if math.isnan(value) else value
