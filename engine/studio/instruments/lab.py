"""The lab's state: the experiment, the job that runs it, and its results."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from engine.advice.problem import Problem
from engine.errors import UserError
from engine.motion.readings import Experiment, FitKind
from engine.motion.units import Units, units_in
from engine.studio.instruments.axes import HUGE
from engine.worker.jobs.sweep_numbers import SweepNumber, numbers_to_vary
from engine.worker.messages import Report
from engine.worker.process.background import BackgroundProcess, Job

if TYPE_CHECKING:
    from engine.worker.jobs.sweep_results import Results


class Lab:
    """Runs one experiment at a time, in the background.

    The sweep is imported only when it is used, as it would slow every launch.
    """

    def __init__(self, experiment: Experiment | None, hidden: Collection[str] = ()) -> None:
        self.hidden = hidden  # the numbers that the learner is to find out
        self.results: Results | None = None
        self.error = ""  # why the last experiment gave no results
        self.progress: float | None = None  # from 0 to 1, while an experiment runs
        self.open_menu = ""  # the title of the choice whose list is showing
        self.lists_all_numbers = False  # and not only those with names
        self._chosen = experiment
        self._waiting: Experiment | None = None  # started, for update() to submit
        self._job: Job[Results] | None = None

    def experiment(self, report: Report) -> Experiment | None:
        """The experiment that has been set up, or else a likely one for this sketch."""
        if self._chosen:
            return self._chosen
        numbers = self.numbers_of(report)
        variables = variables_of(report)
        if not (numbers and variables):
            return None
        name = "mass" if "mass" in numbers else next(iter(numbers))
        likely = _varying(name, numbers[name])
        # Whoever writes units in a sketch thinks in seconds, not in frames.
        return replace(likely, measures=(("period", variables[0]),), in_time=bool(units_of(report)))

    def numbers_of(self, report: Report) -> dict[str, SweepNumber]:
        """The numbers in the sketch's text that can be varied and shown."""
        if not (report.outline and report.source):
            return {}
        return self._without_hidden(numbers_to_vary(report.outline, report.source.tweaks))

    def is_out_of_date(self, report: Report) -> bool:
        """Whether the form or the sketch has changed since the results were made."""
        results = self.results
        if not results or self.progress is not None:
            return False
        return results.experiment != self._chosen or results.source != report.source

    def show_menu(self, title: str) -> None:
        self.open_menu = title
        self.lists_all_numbers = False

    def list_all_numbers(self) -> None:
        self.lists_all_numbers = True

    def change(self, experiment: Experiment, **changes: Any) -> None:
        """Set up this experiment with some fields changed, or raise a UserError."""
        from engine.worker.jobs.sweep import check

        changed = replace(experiment, **changes)
        check(changed)
        self._chosen = changed

    def vary(self, experiment: Experiment, name: str, number: SweepNumber) -> None:
        """Set up this experiment with another number to vary."""
        if name != experiment.constant:
            span = _varying(name, number)
            self._chosen = replace(
                experiment, constant=name, start=span.start, stop=span.stop, steps=span.steps
            )

    def choose_fit(self, experiment: Experiment, kind: FitKind) -> None:
        """Fit this kind of curve, also to the results that are already there."""
        self.change(experiment, fit=kind)
        self._refit()

    def choose_clock(self, experiment: Experiment, in_time: bool) -> None:
        """Measure in time or in frames. Results that were in the other are made again."""
        self.change(experiment, in_time=in_time)
        if in_time != experiment.in_time and (self.results or self.progress is not None):
            self.start(replace(experiment, in_time=in_time))

    def start(self, experiment: Experiment) -> None:
        self.stop()
        self._chosen = experiment
        self._waiting = experiment
        self.progress = 0
        self.error = ""

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._waiting = None
        self._job = None
        self.progress = None

    def update(self, report: Report, background: BackgroundProcess) -> bool:
        """Submit the job, or see how it is going. Returns whether there is anything new to show."""
        if self._waiting and report.source:
            from engine.worker.jobs.sweep import sweep

            self._job = background.submit(sweep, report.source, self._waiting)
            self._waiting = None
        job = self._job
        if not job:
            return False
        if not job.done:
            before = self.progress
            self.progress = job.progress
            return self.progress != before
        self._job = None
        self.progress = None
        try:
            results = job.result()
            self.results = replace(results, held=self._without_hidden(results.held))
        except (Problem, UserError) as error:
            self.results = None
            self.error = str(error)
        self._refit()  # the fit may have been chosen while it ran
        return True

    def _without_hidden(self, numbers: Mapping[str, SweepNumber]) -> dict[str, SweepNumber]:
        return {name: number for name, number in numbers.items() if name not in self.hidden}

    def _refit(self) -> None:
        if self.results and self._chosen:
            fitted = replace(self.results.experiment, fit=self._chosen.fit)
            self.results = replace(self.results, experiment=fitted)


def units_of(report: Report) -> Units:
    return units_in(report.outline.text) if report.outline else {}


def variables_of(report: Report) -> list[str]:
    """The paths of the sketch's numbers that are not constants, the likeliest to plot first."""
    constants = report.outline.constants if report.outline else ()
    return [path for path in report.readings.plottable if path not in constants]


def _varying(name: str, number: SweepNumber) -> Experiment:
    """An experiment in which a number goes from a fraction of its present value to double."""
    value = number.value if abs(number.value) < HUGE else 0
    if number.whole:
        gap = max(1, round(value / 5))  # so that every value tried is whole too
        return Experiment(name, gap, 10 * gap, steps=10)
    if value:
        return Experiment(name, value / 2, value * 2, steps=16)
    return Experiment(name, 0, 10, steps=11)
