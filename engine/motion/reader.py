"""Turns the observer's samples into what the instruments show, doing only what is wanted."""

from dataclasses import replace
from itertools import chain
from operator import mul
from typing import TYPE_CHECKING

from engine.api.recording.frame import Point
from engine.motion import curves, energy
from engine.motion.findings import NO_FINDINGS, Findings
from engine.motion.framing import PROBABLY_GONE, has_gone
from engine.motion.observer import Observer
from engine.motion.plots import PastRun, PlotWindow
from engine.motion.readings import (
    AS_ON_THE_CANVAS,
    MOTION,
    PLOT_VIEWS,
    Energy,
    Measurements,
    Paths,
    Place,
    Readings,
    Wanted,
)
from engine.motion.samples import Sample, Samples, between, since_disturbance
from engine.motion.units import units_in

if TYPE_CHECKING:
    from engine.motion.resting import RestingPlace

TRAIL_FRAMES = 360
MOST_DOTS = 30  # in a trail
SMALL_TIME_STEP = 0.04
HELD_FRAMES = 120  # the bars' scale holds for a few swings, and then fades to follow smaller values
FADING = 0.97
WEIGHTS_BY_AGE = [FADING ** max(age - HELD_FRAMES, 0) for age in range(3 * HELD_FRAMES)]
FAINT = 0.005  # of the longest bar: too little to list, for a force that no longer acts
REFRESH_FRAMES = 10  # for figures that would be unreadable if they changed in every frame
CALM_FRAMES = 60  # after so many with no disturbance, the variables are ranked only this often
TELLING_FRAMES = 4  # each of a run's first few tells more about which variables move


class Reader:
    """Reads one open sketch. It remembers the last run, the pinned run and the fitted law."""

    def __init__(self) -> None:
        self._wanted = Wanted()
        self.exact_paths: Paths = ()  # the variables whose exact curves the last readings wanted
        self._findings = NO_FINDINGS
        self._last_run = PastRun()
        self._pinned_run = PastRun()
        self._plottable: Paths = ()
        self._default_path = ""
        self._places: dict[str, Place | None] = {}
        self._measured: dict[str, Measurements] = {}  # by path
        self._start_run(())

    def read(
        self,
        observer: Observer,
        frame: int,
        ahead: Samples = (),
        findings: Findings | None = None,
        *,
        strip: bool = True,
    ) -> Readings:
        """The readings at a frame. `ahead` has the frames that would follow it, if known.

        Without the `strip`, it is quick, and leaves the STRIP_FIELDS at their defaults.
        """
        self._catch_up(observer, findings or NO_FINDINGS)
        if strip:
            self.exact_paths = ()
        past = between(self._samples, frame - curves.MEASURED_FRAMES, frame)
        if not past:
            return Readings()
        now = past[-1]
        ahead = [sample for sample in ahead if sample.frame > now.frame]
        if strip:
            self._refresh(past)
        plotted = self._paths_to_plot(now) if self._wanted.views & PLOT_VIEWS else {}
        readings = self._over_the_canvas(past, ahead, self._locate(plotted, past, thoroughly=strip))
        if not strip:
            return readings
        values = {path: value for path, value in now.values.items() if path.isidentifier()}
        gone = _have_all_gone(past)
        readings = replace(readings, plottable=self._plottable, values=values, gone=gone)
        if "rest" in self._wanted.views:
            readings = self._with_rest(readings, now, ahead)
        if "energy" in self._wanted.views:
            readings = self._with_energy(readings, observer, past)
        if self._wanted.views & PLOT_VIEWS:
            readings = self._with_plot(readings, plotted, now, ahead)
        return readings

    def _over_the_canvas(self, past: Samples, ahead: Samples, places: dict[str, Place]) -> Readings:
        """The readings that must keep in step with the picture."""
        now = past[-1]
        views = self._wanted.views
        clock = self._findings.clock
        return Readings(
            region=now.region if "fit" in views else None,
            matrix=now.matrix,
            bodies=tuple(now.bodies.values()),
            force_scale=now.force_scale.full if "forces" in views else 0,
            speed_scale=now.speed_scale.full if "velocity" in views else 0,
            trail=_trail(past[-TRAIL_FRAMES:]) if "trail" in views else (),
            ahead=_trail(ahead),
            places=places,
            units=units_in(self._findings.text),
            clock=clock,
            frame_time=clock.frame_time(now.frame) if clock else None,
        )

    def _start_run(self, samples: Samples) -> None:
        self._samples = samples
        self._resting_place: RestingPlace | None = None
        self._plottable_key: object = None
        self._measured_key: object = None

    def _catch_up(self, observer: Observer, findings: Findings) -> None:
        """Notice a new run, a new request to pin the run, and news of how the sketch steps."""
        if observer.samples is not self._samples:
            if len(self._samples) > REFRESH_FRAMES:
                self._last_run = PastRun(self._samples, self._findings.clock)
            self._start_run(observer.samples)
        if observer.wanted.pin != self._wanted.pin:
            self._pinned_run = PastRun(list(observer.samples), findings.clock)
        if findings.stepping and findings.stepping != self._findings.stepping:
            self._default_path = ""
        self._wanted = observer.wanted
        self._findings = findings

    def _refresh(self, past: Samples) -> None:
        """Renew what is worked out only every few frames, and after a disturbance."""
        now = past[-1]
        measured_key = now.frame // REFRESH_FRAMES, now.disturbed_at
        if measured_key != self._measured_key:
            self._measured_key = measured_key
            self._measured = {}
        is_calm = now.frame - now.disturbed_at > CALM_FRAMES
        interval = now.frame // CALM_FRAMES if is_calm else measured_key
        plottable_key = interval, len(now.values), min(now.frame, TELLING_FRAMES)
        if plottable_key != self._plottable_key:
            self._plottable_key = plottable_key
            self._plottable = curves.plottable(past)

    def _paths_to_plot(self, now: Sample) -> dict[str, str]:
        """The path for each variable that is asked for and exists, or else for the likeliest."""
        asked = {name: path for name in self._wanted.plotted if (path := curves.path_in(name, now))}
        if asked:
            return asked
        if self._default_path not in now.values or now.frame <= REFRESH_FRAMES:
            paths = [path for path in self._plottable if path in now.values]
            # A pendulum's `angle` comes before the `y` that is worked out from it.
            positions = filter(self._findings.velocities.get, paths)
            self._default_path = next(chain(positions, paths), "")
        path = self._default_path
        return {path: path} if path else {}

    def _locate(self, plotted: dict[str, str], past: Samples, thoroughly: bool) -> dict[str, Place]:
        """The place of each plotted or located variable that has one.

        A search is slow, so a variable that had no place is searched for only `thoroughly`.
        """
        located = {path: path for path in self._wanted.located if path in past[-1].values}
        places = {}
        for name, path in (plotted | located).items():
            # It is remembered, as a body at rest no longer shows which variables move it.
            place = self._places.get(path)
            still_fits = place and curves.is_at(path, place, past[-2:])
            if not still_fits and (place or thoroughly):
                place = self._places[path] = curves.place_of(path, past)
            if place:
                places[name] = place
        return places

    def _with_plot(
        self, readings: Readings, plotted: dict[str, str], now: Sample, ahead: Samples
    ) -> Readings:
        wanted = self._wanted
        places = readings.places
        other = self._pinned_run if wanted.pin else self._last_run
        window = PlotWindow(self._samples, now, ahead, other, wanted, self._findings)
        phase = window.phase(plotted, places, self._plottable) if "phase" in wanted.views else None
        shown = [phase.label, phase.against] if phase else plotted.values()
        if "exact" in wanted.views and all(shown):
            self.exact_paths = tuple(dict.fromkeys(shown))
        return replace(
            readings,
            in_time=window.clock is not None,
            span=(window.first, window.last),
            curves=tuple(
                window.curve(name, path, places.get(name), self._measure(path, now))
                for name, path in plotted.items()
            ),
            phase=phase,
            changes=window.changes(),
            why_no_exact=self._findings.exact.reason,
        )

    def _measure(self, path: str, now: Sample) -> Measurements:
        if path not in self._measured:
            self._measured[path] = curves.measure(path, since_disturbance(self._samples, now))
        return self._measured[path]

    def _with_rest(self, readings: Readings, now: Sample, ahead: Samples) -> Readings:
        from engine.motion.resting import RestingPlace  # it needs numpy, which is slow to import

        place = self._resting_place = self._resting_place or RestingPlace()
        place.update(since_disturbance(self._samples, now) if now.bodies else [], ahead)
        if place.height is None:
            return readings
        origin, scale = readings.bodies[-1].own_height if readings.bodies else AS_ON_THE_CANVAS
        own_rest = round((place.height - origin) / scale, 9) + 0.0  # which is never -0
        return replace(readings, rest=place.height, own_rest=own_rest)

    def _with_energy(self, readings: Readings, observer: Observer, past: Samples) -> Readings:
        now = past[-1]
        if now.alone_since == now.frame:
            return readings
        reason = energy.why_absent(now.balance, self._findings.text, observer.is_too_long)
        if reason or now.balance is None:
            return replace(readings, why_no_energy=reason)
        time_unit = readings.clock.unit if readings.clock else ""
        unit = energy.unit_of_energy(now.balance, time_unit, readings.units)
        return replace(readings, energy=_energy(now.balance, past, unit))


def _trail(samples: Samples) -> tuple[Point, ...]:
    """The positions of the last body at equal times."""
    latest = next((sample for sample in reversed(samples) if sample.bodies), None)
    if latest is None:
        return ()
    # With a small time step the dots are more frames apart, or there would be no gaps to compare.
    interval = 30 if abs(latest.last_body.time_step) < SMALL_TIME_STEP else 4
    recent = between(samples, latest.frame + 1 - interval * MOST_DOTS, latest.frame)
    first_dot = -recent[0].frame % interval
    dots = recent[first_dot::interval]
    return tuple(sample.last_body.position for sample in dots if sample.bodies)


def _have_all_gone(past: Samples) -> bool:
    """Whether there are bodies, and all have left the canvas for good."""
    now = past[-1]
    width, height = now.size
    positions = (body.position for body in now.bodies.values())
    if not now.bodies or any(0 <= x <= width and 0 <= y <= height for x, y in positions):
        return False
    recent = since_disturbance(past, now)[-PROBABLY_GONE:]
    return all(
        has_gone([sample.bodies[number].position for sample in recent], body.radius, now.size)
        for number, body in now.bodies.items()
    )


def _energy(balance: energy.EnergyBalance, past: Samples, unit: str) -> Energy:
    """The bars for the balance of the last of these samples."""
    now = past[-1]
    recent = between(past, now.alone_since + 1, now.frame)[-len(WEIGHTS_BY_AGE) :]
    longest_bars = [sample.balance.largest for sample in reversed(recent) if sample.balance]
    scale = max(map(mul, longest_bars, WEIGHTS_BY_AGE))
    last = past[-2].balance if len(past) > 1 else None
    earlier = last.gains if last else {}
    gains = {
        name: gain
        for name, gain in balance.gains.items()
        if name == MOTION or abs(gain) > FAINT * scale or gain != earlier.get(name, 0)
    }
    # In the first frames there is too little energy for a share of it to mean much.
    has_error = balance.swing and now.frame > now.alone_since + REFRESH_FRAMES
    error = sum(balance.gains.values()) / balance.swing if has_error else None
    return Energy(gains, scale, error, unit)
