"""What an experiment gave, with the names and units for its table, its axes and its fit."""

import csv
import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from engine.api.recording.frame import Point
from engine.live.source.source import Source
from engine.motion import fitting
from engine.motion.measures import IN_FRAMES, Measurement
from engine.motion.readings import Experiment
from engine.motion.units import Units, labelled, unit_of
from engine.worker.jobs.sweep_numbers import SweepNumber

# How a measure of a variable reads, where "MEASURE of VARIABLE" would not do.
PHRASES = {"settle": "settling time of", "final": "final", "max": "largest", "min": "smallest"}
STAND_ALONE = {"period": "period", "amplitude": "amplitude", "settle": "settling time"}


class Measured(NamedTuple):
    """What one run of an experiment gave."""

    value: float  # of the number that is varied
    measures: list[Measurement]


@dataclass(frozen=True)
class Results:
    """All that an experiment gave. An `index` is the place of a measure among its measures."""

    source: Source
    experiment: Experiment
    held: Mapping[str, SweepNumber]  # the sketch's other numbers
    rows: list[Measured]
    units: Units = field(default_factory=dict)  # from the sketch's comments
    time_unit: str = ""

    @property
    def x_unit(self) -> str:
        return unit_of(self.experiment.constant, self.units)

    @property
    def x_title(self) -> str:
        return labelled(self.experiment.constant, self.x_unit)

    def unit(self, index: int) -> str:
        """The unit of a measure, or nothing if the sketch gives none."""
        measure, variable = self.experiment.measures[index]
        if measure in IN_FRAMES:
            return self.time_unit if self.experiment.in_time else "frames"
        return "" if measure == "turns" else unit_of(variable, self.units)

    def y_title(self, index: int) -> str:
        measure, _ = self.experiment.measures[index]
        unit = self.unit(index) or ("units of time" if measure in IN_FRAMES else "")
        return labelled(self._phrase(index), unit)

    def points(self, index: int) -> list[Point]:
        """The value and the result of each run that has one."""
        pairs = ((row.value, row.measures[index]) for row in self.rows)
        return [(value, result) for value, result in pairs if not isinstance(result, str)]

    def fit(self, index: int) -> fitting.Fit | str:
        """The fit of a measure, or why there is none. It is "" if none was asked for."""
        return self._fits[index]

    def equation(self, index: int, fit: fitting.Fit) -> str:
        """Such as "period = 1.405 × mass^0.50"."""
        measure, _ = self.experiment.measures[index]
        name = self.experiment.constant
        formula = fit.printed.formula(f"({name})" if " " in name else name)
        return f"{STAND_ALONE.get(measure) or self._phrase(index)} = {formula}"

    def as_csv(self, *, with_units: bool = True) -> str:
        text = io.StringIO()
        table = csv.writer(text, lineterminator="\n")
        table.writerow(self._header(with_units))
        for value, measures in self.rows:
            cells = value, *measures
            table.writerow("" if isinstance(cell, str) else f"{cell:.12g}" for cell in cells)
        return text.getvalue()

    @cached_property
    def _fits(self) -> list[fitting.Fit | str]:
        kind = self.experiment.fit
        count = len(self.experiment.measures)
        if kind == "none":
            return [""] * count
        return [fitting.fit(kind, self.points(index)) for index in range(count)]

    def _header(self, with_units: bool) -> list[str]:
        experiment = self.experiment
        header = [self.x_title if with_units else experiment.constant]
        for index, (measure, variable) in enumerate(experiment.measures):
            is_in_frames = measure in IN_FRAMES and not experiment.in_time
            unit = self.unit(index) if with_units and not is_in_frames else ""
            header.append(labelled(f"{measure}:{variable}", unit))
        return header

    def _phrase(self, index: int) -> str:
        measure, variable = self.experiment.measures[index]
        return f"{PHRASES.get(measure, f'{measure} of')} {variable}"
