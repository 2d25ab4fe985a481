"""Keeps the time and the exact curve of the run on the canvas, which both take runs of their own.

Those are made in a background process, one job at a time, so the canvas never waits for them.
"""

import math
from collections import Counter, deque
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from time import monotonic, process_time
from typing import ClassVar, NamedTuple

from engine.advice.problem import Problem
from engine.errors import UserError
from engine.live.history.recorded_run import RecordedRun
from engine.live.source.source import Source
from engine.motion.clock import RunClock
from engine.motion.findings import ExactCurves, Findings
from engine.motion.readings import Paths
from engine.motion.samples import Sample, Samples, between
from engine.motion.stepping import Stepping
from engine.motion.units import unit_of, units_in
from engine.worker.jobs.exact import Columns, ExactMotion
from engine.worker.jobs.finer_run import Start
from engine.worker.jobs.timekeeper import find_stepping, stepping_key
from engine.worker.process.background import BackgroundProcess, Job

MOST_SEARCHES = 8  # for one version's time step, which may show only after a click or a tweak
FRAMES_AHEAD = 130  # of Exact, to cover the right of the plot
PATIENCE = 2  # seconds, for one finer run
QUIET_SECONDS = 0.4  # after an edit, before a search for the time step takes up a processor
JOB_SECONDS = 0.1  # after which a job hands in what it has


class Analyst:
    def __init__(self, background: BackgroundProcess | None = None) -> None:
        background = background or BackgroundProcess(timeout=5)
        self.findings = Findings()
        self.paths: Paths = ()  # of the variables that want an exact curve
        self._followed_paths: Paths = ()
        self._current: RecordedRun | None = None
        self._time = _TimeFinder(background)
        self._exact = _ExactFinder(background)

    @property
    def is_working(self) -> bool:
        has_job = bool(self._time.job or self._exact.job)
        return has_job or self._time.is_waiting or self.paths != self._followed_paths

    def follow(self, current: RecordedRun | None) -> bool:
        """Call after each step, and while it is working. True if the findings have changed."""
        paths = self._followed_paths = self.paths
        before = self.findings
        if current is not self._current:
            self._current = current
            self._time.start_run()
            self._exact.start_run()
        observer = current.run.observer if current else None
        frame = current.history.now.frame if current else 0
        present = between(observer.samples, frame, frame) if observer else ()
        if not (current and observer and present):
            self._time.collect()
            self._exact.drop()
            self.findings = Findings()
            return self.findings != before
        [now] = present
        self._time.is_urgent = bool(paths)
        stepping = self._time.follow(current, observer.samples)
        # A tweak that was made in a pause takes effect from the frame on the canvas.
        since = now.alone_since if self._time.source_at(frame) == current.source else frame
        if isinstance(stepping, str) and not now.touched:
            self._time.search_again(current, since)
        exact = ExactCurves(reason=stepping if isinstance(stepping, str) else "")
        if isinstance(stepping, Stepping) and paths and not now.touched:
            exact = self._exact.follow(current, now, _Asked(since, current.source, paths), stepping)
        else:
            self._exact.drop()
        observer.stepping = self._time.latest
        clock = self._time.clock_at(frame)
        self.findings = Findings(current.outline.text, observer.stepping, clock, exact)
        return self.findings != before


class _Untimed(NamedTuple):
    """A frame that waits to hear how its source steps."""

    sample: Sample
    source: Source
    key: Hashable


class _TimeFinder:
    """Finds how each version of the source steps, and adds up the time of the frames."""

    def __init__(self, background: BackgroundProcess) -> None:
        self.job: Job[Stepping | str] | None = None
        self.is_urgent = False  # an exact curve needs it
        self.is_waiting = False  # for the edits to pause, before it searches
        self._background = background
        self._job_key: Hashable = None
        self._found: dict[Hashable, Stepping | str] = {}
        self._source: Source | None = None
        self._key: Hashable = None  # of that source
        self.start_run()

    def start_run(self) -> None:
        self.latest: Stepping | None = None  # it stands in while the next is being found
        self._may_search_at = -math.inf
        self._clock = RunClock()
        self._found = {key: found for key, found in self._found.items() if key == self._key}
        self._searches = Counter[Hashable]()
        self._searched_from = (0, self._source)
        self._sources: list[tuple[int, Source]] = []  # each with the first frame that it played
        self._untimed: deque[_Untimed] = deque()
        self._last_sample: Sample | None = None

    def clock_at(self, frame: int) -> RunClock | None:
        """None if the frame had no time step, or none has been found yet."""
        stretches = self._clock.stretches
        return (
            self._clock
            if stretches and stretches[0].frame <= frame and not self._is_stuck
            else None
        )

    def source_at(self, frame: int) -> Source | None:
        return next((source for first, source in reversed(self._sources) if first <= frame), None)

    def follow(self, current: RecordedRun, samples: Samples) -> Stepping | str | None:
        """How the present source steps, or why that cannot be told, or None until it is known."""
        if current.source is not self._source:
            if self._sources:  # it is no new run, but an edit of this one
                self._may_search_at = monotonic() + QUIET_SECONDS
            self._source = current.source
            self._key = stepping_key(current.source, current.outline)
        self.collect()
        self._take_new(samples, current.source)
        self._add_up()
        found = self._found.get(self._key)
        if found is not None:
            self.latest = found if isinstance(found, Stepping) else None
        if found is None:
            self._search(self._key, Start.of(current.source))
        elif self._untimed and not self._is_stuck:
            self._search(self._untimed[0].key, Start.of(self._untimed[0].source))
        return found

    def search_again(self, current: RecordedRun, frame: int) -> None:
        """Look for the time step in the motion that a click or a tweak has started."""
        is_new = (frame, current.source) != self._searched_from
        if is_new and not self.job and self._searches[self._key] < MOST_SEARCHES:
            self._search(self._key, _start_at(current, frame), frame)

    def collect(self) -> None:
        self.is_waiting = False
        if self.job and self.job.done:
            try:
                self._found[self._job_key] = self.job.result()
            except (Problem, UserError) as error:
                self._found[self._job_key] = _reason_of(error)
            self.job = None

    @property
    def _is_stuck(self) -> bool:
        return bool(self._untimed) and isinstance(self._found.get(self._untimed[0].key), str)

    def _search(self, key: Hashable, start: Start, frame: int = 0) -> None:
        self.is_waiting = not self.is_urgent and monotonic() < self._may_search_at
        if self.job is None and not self.is_waiting:
            self._job_key = key
            self._searches[key] += 1
            self._searched_from = frame, start.source
            self.job = self._background.submit(find_stepping, start)

    def _take_new(self, samples: Samples, source: Source) -> None:
        last = self._last_sample
        if samples[-1] is last:
            return
        self._last_sample = samples[-1]
        first = last.frame + 1 if last else 0
        if first > samples[-1].frame:  # it has gone back, and played on from there
            first = samples[-1].frame
            self._clock = self._clock.before(first)
            self._untimed = deque(frame for frame in self._untimed if frame.sample.frame < first)
            self._sources = [entry for entry in self._sources if entry[0] < first]
        if self.source_at(first) is not source:
            self._sources.append((first, source))
        for sample in between(samples, max(first, 1), samples[-1].frame):
            if not (self._is_stuck and self._untimed[-1].source is source):
                self._untimed.append(_Untimed(sample, source, self._key))

    def _add_up(self) -> None:
        while self._untimed:
            sample, source, key = self._untimed[0]
            stepping = self._found.get(key)
            if isinstance(stepping, str) and key != self._untimed[-1].key:
                # An edit has ended the frames that had no time step, so the time starts again.
                self._clock = RunClock()
                self._untimed.popleft()
                continue
            if not isinstance(stepping, Stepping):
                return
            if math.isfinite(frame_time := stepping.frame_time(sample.values)):
                self._clock = self._clock.with_frame(sample.frame, frame_time)
            unit = unit_of(stepping.constant, units_in(source.texts[source.path]))
            if unit != self._clock.unit:
                self._clock = replace(self._clock, unit=unit)
            self._untimed.popleft()


class _Asked(NamedTuple):
    """All that an exact curve depends on, within one run."""

    frame: int  # from which it starts
    source: Source
    paths: Paths


@dataclass
class _Part:
    """Some frames of the exact motion, from where the last part ended."""

    first_frame: int  # of the whole motion
    exact: Columns
    as_it_stands: Columns  # what the sketch does with its own step, if it is left alone
    reasons: dict[str, str] = field(default_factory=dict)


class _ExactFinder:
    """Has the exact curve made, and made longer as the run goes on."""

    def __init__(self, background: BackgroundProcess) -> None:
        self.job: Job[_Part] | None = None
        self._background = background
        self.start_run()

    def start_run(self) -> None:
        self._strayed_at = 0  # the last frame in which the run was not where it should have been
        self.drop()

    def drop(self) -> None:
        if self.job:
            self.job.cancel()
        self.job = None
        self._asked: _Asked | None = None
        self._curves = ExactCurves()
        self._expected: Columns = {}
        self._reasons: dict[str, str] = {}

    def follow(
        self, current: RecordedRun, now: Sample, asked: _Asked, stepping: Stepping
    ) -> ExactCurves:
        self._collect()
        if self._asked == self._since_straying(asked, now) and self._has_strayed(now):
            self._strayed_at = now.frame
        asked = self._since_straying(asked, now)
        if asked != self._asked:
            self.drop()
            self._asked = asked
            self._start = _start_at(current, asked.frame)
        last = now.frame + FRAMES_AHEAD
        going_on = [path for path in asked.paths if path not in self._reasons]
        frames = max((len(self._curves.values.get(path, ())) for path in going_on), default=0)
        if going_on and not self.job and self._curves.first_frame + frames <= last:
            order = _Order(self._start, stepping.constant, asked.paths, frames, last)
            self.job = self._background.submit(_next_part, order)
        return self._curves

    def _since_straying(self, asked: _Asked, now: Sample) -> _Asked:
        if asked.frame < self._strayed_at <= now.frame:
            return asked._replace(frame=self._strayed_at)
        return asked

    def _has_strayed(self, now: Sample) -> bool:
        """Whether something has steered the run, as a moving mouse can without a click."""
        index = now.frame - self._curves.first_frame
        return any(
            abs(now.values.get(path, math.nan) - values[index]) > 1e-9 * abs(values[index])
            for path, values in self._expected.items()
            if 0 < index < len(values)
        )

    def _collect(self) -> None:
        if not (self.job and self.job.done and self._asked):
            return
        try:
            part = self.job.result()
        except (Problem, UserError) as error:
            reasons = dict.fromkeys(self._asked.paths, _reason_of(error))
            part = _Part(self._curves.first_frame, {}, {}, reasons)
        self.job = None
        self._reasons = part.reasons
        self._expected = _joined(self._expected, part.as_it_stands)
        values = _joined(dict(self._curves.values), part.exact)
        self._curves = ExactCurves(part.first_frame, values, next(iter(part.reasons.values()), ""))


class _Order(NamedTuple):
    """What a job is asked for."""

    start: Start
    time_step: str
    paths: Paths
    known: int  # how many frames have been handed in
    last: int  # the frame that is wanted


class _Kept:
    """In the background process: the motion that is being worked on, so that it can go on."""

    motion: ClassVar[ExactMotion | None] = None


def _next_part(order: _Order) -> _Part:
    """The job. It makes at least one block of frames."""
    part = _Part(0, {}, {})
    if order.known == 0:
        _Kept.motion = ExactMotion(order.start, order.time_step, order.paths, PATIENCE)
        part.exact = {path: [value] for path, value in _Kept.motion.first_values.items()}
        part.as_it_stands = part.exact
    motion = _Kept.motion
    assert motion  # a lost process fails its job, which ends the curve
    deadline = process_time() + JOB_SECONDS
    while True:
        part.exact = _joined(part.exact, motion.next_block())
        part.as_it_stands = _joined(part.as_it_stands, motion.as_it_stands())
        if motion.last_frame >= order.last or motion.reasons or process_time() > deadline:
            return replace(part, first_frame=motion.first_frame, reasons=motion.reasons)


def _joined(earlier: Columns, later: Columns) -> Columns:
    return {path: earlier.get(path, []) + later.get(path, []) for path in earlier | later}


def _start_at(current: RecordedRun, frame: int) -> Start:
    """The run's state at a frame, or at the oldest that is kept, under its present source."""
    if frame == 0:
        return Start.of(current.source)
    replay = current.history.replay(current.history.now.frame - frame)
    journal = tuple(entry for entry in replay.journal if entry.step <= replay.first)
    return Start(replace(replay, journal=journal, last=replay.first, backdrop=()), current.source)


def _reason_of(error: Problem | UserError) -> str:
    return error.cause if isinstance(error, Problem) else str(error)
