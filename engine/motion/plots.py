"""Makes the curves of one plot: the run so far, another to compare it with, and what is to come."""

import math
from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

from engine.motion import curves
from engine.motion.clock import RunClock
from engine.motion.findings import Findings
from engine.motion.readings import Curve, CurvePoints, Measurements, Paths, Place, Wanted, Y
from engine.motion.samples import Sample, Samples, between

PAST_FRAMES = 400  # across the plot
FUTURE_FRAMES = 80
MOST_COMPARED = 1000  # points of a run with a much smaller time step


class PastRun(NamedTuple):
    """A run to compare the present one with."""

    samples: Samples = ()
    clock: RunClock | None = None


class PlotWindow:
    """The frames across the plot when it shows the sample `now`, and the curves through them."""

    def __init__(
        self,
        samples: Samples,
        now: Sample,
        ahead: Samples,
        other: PastRun,
        wanted: Wanted,
        findings: Findings,
    ) -> None:
        # The plot goes back a whole page at a time, so it stays put while the learner seeks in it.
        latest = samples[-1].frame
        pages = (latest - now.frame) // PAST_FRAMES + 1
        self.first = max(0, latest - pages * PAST_FRAMES)
        self.last = self.first + PAST_FRAMES + FUTURE_FRAMES
        self.clock = _clock_to_plot_against(findings.clock, wanted)  # None against the frame
        self._now = now
        self._run = between(samples, self.first, now.frame)
        self._ahead = ahead or between(samples, now.frame + 1, self.last)  # what seeking would show
        self._compared = self._samples_to_compare(other)
        self._compared_clock = other.clock if self.clock else None
        self._findings = findings
        self._shows_exact = "exact" in wanted.views

    def changes(self) -> tuple[tuple[int, str], ...]:
        """The frame and the name of each edit or tweak."""
        return tuple((sample.frame, sample.note) for sample in self._run if sample.note)

    def curve(self, name: str, path: str, place: Place | None, measured: Measurements) -> Curve:
        """A variable against the frame or the time."""
        ahead = between(self._ahead, self.first, self.last)
        return Curve(
            name,
            path,
            run=_in_time(curves.against_frames(path, self._run), self.clock),
            compared=_in_time(curves.against_frames(path, self._compared), self._compared_clock),
            ahead=_in_time(curves.against_frames(path, ahead), self.clock),
            exact=_in_time(self._exact(path), self.clock),
            downward=curves.is_height(path, place),
            measured=measured,
        )

    def phase(
        self, plotted: Mapping[str, str], places: Mapping[str, Place], plottable: Paths
    ) -> Curve | None:
        """The phase plot of the first variable with a known velocity, or else of a drawn body.

        `plotted` gives the path of each name that is plotted.
        """
        plots_a_body = plotted.keys() & places.keys()
        others = {} if plots_a_body else {path: path for path in plottable}
        for name, path in chain(plotted.items(), others.items()):
            if velocity := self._findings.velocities.get(path):
                return self._phase_of_variables(name, path, velocity, places.get(name))
        if not self._now.bodies:
            return None
        last_height = Place(len(self._now.bodies) - 1, Y)
        name, place = next(iter(places.items()), ("canvas y", last_height))
        return self._phase_on_canvas(name, place)

    def _phase_of_variables(
        self, name: str, path: str, velocity: str, place: Place | None
    ) -> Curve:
        exact = zip(self._exact(velocity), self._exact(path), strict=False)
        return Curve(
            name,
            path,
            run=curves.against_variable(path, velocity, self._run),
            compared=curves.against_variable(path, velocity, self._compared),
            ahead=curves.against_variable(path, velocity, self._ahead),
            exact=[(speed, position) for (_, speed), (_, position) in exact],
            downward=curves.is_height(path, place),
            against=velocity,
        )

    def _phase_on_canvas(self, name: str, place: Place) -> Curve:
        return Curve(
            name,
            name,
            run=curves.against_velocity(place, self._run),
            compared=curves.against_velocity(place, self._compared),
            ahead=curves.against_velocity(place, self._ahead),
            exact=[],
            downward=place.axis == Y,
        )

    def _samples_to_compare(self, other: PastRun) -> Samples:
        if self.clock is None:
            return between(other.samples, self.first, self.last)
        if not (other.clock and other.clock.runs_forward):
            return ()
        # The same times may be other frames of that run.
        first = other.clock.frame_at(self.clock.time_at(self.first))
        last = other.clock.frame_at(self.clock.time_at(self.last))
        samples = between(other.samples, int(first), math.ceil(last))
        return samples[:: 1 + len(samples) // MOST_COMPARED]

    def _exact(self, path: str) -> CurvePoints:
        """The exact curve, as far as the plot shows the run."""
        if not self._shows_exact:
            return []
        frames_ahead = max(len(self._ahead), self._findings.frames_coming)
        last = min(self.last, self._now.frame + frames_ahead)
        return self._findings.exact.points(path, self.first, last)


def _clock_to_plot_against(clock: RunClock | None, wanted: Wanted) -> RunClock | None:
    if not (clock and clock.runs_forward):
        return None
    in_time = bool(clock.unit) if wanted.in_time is None else wanted.in_time
    return clock if in_time else None


def _in_time(points: CurvePoints, clock: RunClock | None) -> CurvePoints:
    """The points with a time in place of each frame, if there is a clock."""
    if clock is None:
        return points
    return [(clock.time_at(frame), value) for frame, value in points]
