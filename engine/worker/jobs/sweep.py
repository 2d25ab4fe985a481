"""An experiment: the same sketch run with many values of one number, and measured each time."""

import math

from engine.errors import UserError
from engine.live.source.source import Source
from engine.motion.measures import MEASURES
from engine.motion.readings import Experiment
from engine.motion.units import units_in
from engine.motion.values import as_float
from engine.worker.jobs.sweep_numbers import numbers_to_vary
from engine.worker.jobs.sweep_results import Measured, Results

MOST_RUNS = 1000
MOST_FRAMES = 1_000_000


def check(experiment: Experiment) -> None:
    """Refuse what is wrong whatever the sketch."""
    if not 1 <= experiment.steps <= MOST_RUNS:
        raise UserError(f"An experiment can have from 1 to {MOST_RUNS:,} runs.")
    if not 1 <= experiment.frames <= MOST_FRAMES:
        raise UserError(f"Each run can have from 1 to {MOST_FRAMES:,} frames.")
    if not math.isfinite(as_float(experiment.stop) - as_float(experiment.start)):
        raise UserError("That range is too large to divide up.")
    for measure, _ in experiment.measures:
        if measure not in MEASURES:
            raise UserError(f"There is no measure called “{measure}”. Try {', '.join(MEASURES)}.")


def sweep(source: Source, experiment: Experiment) -> Results:
    """A job for a background process."""
    # The window imports this file, and has no need of these.
    from engine.live.source.library import outline_of, tweaked
    from engine.worker.jobs.sweep_runs import SweepRuns
    from engine.worker.process.job_server import progress

    check(experiment)
    outline = outline_of(source)
    numbers = numbers_to_vary(outline, source.tweaks)
    varied = numbers.pop(experiment.constant, None)
    key = varied.key if varied else experiment.constant
    tweaked(source, {key: 1})  # refuses a name that is not a number of the sketch
    runs = SweepRuns(source, experiment, key)
    rows = []
    for value in _values_to_try(experiment):
        rows.append(Measured(value, runs.measure(value)))
        progress(len(rows) / experiment.steps)
    if runs.never_seen:
        raise UserError(f"{source.path.name} has no number called {min(runs.never_seen)}.")
    return Results(source, experiment, numbers, rows, units_in(outline.text), runs.time_unit)


def _values_to_try(experiment: Experiment) -> list[float]:
    """Evenly spaced, and rounded so that 0.3 is not 0.30000000000000004, nor 0 some speck."""
    gap = (experiment.stop - experiment.start) / max(experiment.steps - 1, 1)
    values = [float(f"{experiment.start + gap * step:.13g}") for step in range(experiment.steps)]
    return [0.0 if abs(value) < abs(gap) * 1e-12 else value for value in values]
