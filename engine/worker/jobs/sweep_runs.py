"""Makes and measures the runs of an experiment, in a background process."""

import math

from engine.advice.problem import Problem
from engine.errors import UserError
from engine.live.running.run import Run
from engine.live.source.source import NumberKey, Source
from engine.motion.measures import IN_FRAMES, MEASURES, Measurement
from engine.motion.readings import Columns, Experiment
from engine.motion.values import as_float
from engine.worker.jobs.finer_run import reason_of, skip_drawing
from engine.worker.jobs.timekeeper import Timekeeper


class SweepRuns:
    """Makes the runs of one experiment."""

    def __init__(self, source: Source, experiment: Experiment, key: NumberKey) -> None:
        self.never_seen: set[str] | None = None  # of the measured variables, once a run has ended
        self.time_unit = ""
        self._source = source
        self._experiment = experiment
        self._key = key
        self._timekeeper = Timekeeper()

    def measure(self, value: float) -> list[Measurement]:
        """The measures of a fresh run with this value."""
        measures = self._experiment.measures
        try:
            run = Run(self._source, {self._key: value})
            series = _record(run, self._experiment)
        except (Problem, UserError) as error:
            return [reason_of(error)] * len(measures)
        absent = {path for path, values in series.items() if not values}
        self.never_seen = absent if self.never_seen is None else self.never_seen & absent
        results = []
        for name, path in measures:
            result = _measure(name, path, series)
            if self._experiment.in_time and name in IN_FRAMES and not isinstance(result, str):
                result = self._as_time(result, run)
            results.append(result)
        return results

    def _as_time(self, frames: float, run: Run) -> Measurement:
        """Each run has its own time in a frame, as the time step may be what is varied."""
        frame_time = self._timekeeper.frame_time(run)
        if isinstance(frame_time, str):
            return frame_time
        self.time_unit = frame_time.unit
        return frames * abs(frame_time.time)


def _record(run: Run, experiment: Experiment) -> Columns:
    """From frame 0. A local of draw() has no value there, so it starts with its first one."""
    series: Columns = {path: [] for _, path in experiment.measures}
    for frame in range(experiment.frames + 1):
        if frame and not run.step():
            break
        if frame == 1:  # by when a value that spoils a drawing call has shown itself
            skip_drawing(run)
        for path, values in series.items():
            found = run.value(path)
            if hasattr(found, "__float__"):
                while len(values) <= frame:
                    values.append(as_float(found))
    return series


def _measure(measure: str, path: str, series: Columns) -> Measurement:
    """The result, or why there is none."""
    values = series[path]
    if not values:
        return f"It has no number called {path}."
    if all(map(math.isfinite, values)):
        result = MEASURES[measure](values)
        if isinstance(result, str) or math.isfinite(result):
            return result
    return f"{path} is not finite."
