"""Has the time step of the run on the canvas found in the background, and keeps the run's clock."""

import math
from collections import Counter, deque
from collections.abc import Hashable
from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from engine.advice.problem import Problem
from engine.errors import UserError
from engine.live.history.recorded_run import RecordedRun
from engine.live.source.source import Source
from engine.motion.clock import RunClock
from engine.motion.samples import Sample, Samples, between
from engine.motion.stepping import Stepping
from engine.worker.jobs.finer_run import Start, reason_of
from engine.worker.jobs.timekeeper import find_stepping, stepping_key, time_unit
from engine.worker.process.background import BackgroundProcess, Job

MOST_SEARCHES = 8  # for one version's time step, which may show only after a click or a tweak
# Seconds after an edit.
QUIET_SECONDS = 0.4  # before a search takes up a processor
KEPT_SECONDS = 10  # for which the process is kept, as more edits are likely


class _Untimed(NamedTuple):
    """A frame that waits to hear how its source steps."""

    sample: Sample
    source: Source
    key: Hashable


class _Played(NamedTuple):
    """A source, and the frame from which the run has played it."""

    first_frame: int
    source: Source | None


class TimeFinder:
    """Finds how each version of the source steps, and adds up the time of the frames."""

    def __init__(self, background: BackgroundProcess) -> None:
        self.job: Job[Stepping | str] | None = None
        self.is_urgent = False  # an exact curve needs it
        self.is_waiting = False  # for the edits to pause, before it searches
        self._background = background
        self._job_key: Hashable = None
        self._found: dict[Hashable, Stepping | str] = {}  # by stepping_key()
        self._source: Source | None = None
        self._key: Hashable = None  # of that source
        self._edited_at = -math.inf
        self.start_run()

    @property
    def needs_process(self) -> bool:
        return self.job is not None or monotonic() < self._edited_at + KEPT_SECONDS

    def start_run(self) -> None:
        self.latest: Stepping | None = None  # it stands in while the next is being found
        self._may_search_at = -math.inf
        self._clock = RunClock()
        self._found = {key: found for key, found in self._found.items() if key == self._key}
        self._searches = Counter[Hashable]()
        self._searched_from = _Played(0, self._source)
        self._played: list[_Played] = []
        self._untimed: deque[_Untimed] = deque()
        self._last_sample: Sample | None = None
        self._has_moved = False  # until some number changes, there is no time step to find

    def clock_at(self, frame: int) -> RunClock | None:
        """None if the frame had no time step, or none has been found yet."""
        stretches = self._clock.stretches
        if not stretches or frame < stretches[0].frame or self._is_stuck:
            return None
        return self._clock

    def source_at(self, frame: int) -> Source | None:
        for first_frame, source in reversed(self._played):
            if first_frame <= frame:
                return source
        return None

    def collect(self) -> None:
        """Take in the result of a search that has ended. Call before follow()."""
        self.is_waiting = False
        if self.job and self.job.done:
            try:
                self._found[self._job_key] = self.job.result()
            except (Problem, UserError) as error:
                self._found[self._job_key] = reason_of(error)
            self.job = None

    def follow(self, current: RecordedRun, samples: Samples) -> Stepping | str | None:
        """How the present source steps, or why that cannot be told, or None until it is known."""
        if current.source is not self._source:
            self._take_source(current)
        if samples[-1] is not self._last_sample:
            self._take_samples(samples, current.source)
        self._add_up()
        found = self._found.get(self._key)
        if found is None:
            if self._may_search():
                self._search(self._key, Start.of(current.source))
            return None
        self.latest = found if isinstance(found, Stepping) else None
        if self._untimed and not self._is_stuck and self._may_search():
            oldest = self._untimed[0]
            self._search(oldest.key, Start.of(oldest.source))
        return found

    def search_again(self, current: RecordedRun, frame: int) -> None:
        """Look for the time step in the motion that a click or a tweak has started."""
        is_new = _Played(frame, current.source) != self._searched_from
        if is_new and self._searches[self._key] < MOST_SEARCHES and self._may_search():
            self._search(self._key, Start.at(current, frame), frame)

    @property
    def _is_stuck(self) -> bool:
        """Whether the oldest untimed frame is known to have no time step."""
        return bool(self._untimed) and isinstance(self._found.get(self._untimed[0].key), str)

    def _may_search(self) -> bool:
        """Whether a search can begin now. If it is only too soon, this sets `is_waiting`."""
        if not (self.is_urgent or self._has_moved):
            return False
        self.is_waiting = not self.is_urgent and monotonic() < self._may_search_at
        return self.job is None and not self.is_waiting

    def _search(self, key: Hashable, start: Start, frame: int = 0) -> None:
        self._job_key = key
        self._searches[key] += 1
        self._searched_from = _Played(frame, start.source)
        self.job = self._background.submit(find_stepping, start)

    def _take_source(self, current: RecordedRun) -> None:
        key = stepping_key(current.source, current.outline)
        if self._source and key != self._key and current.source.path == self._source.path:
            self._edited_at = monotonic()
        if self._played:  # it is no new run, but an edit of this one
            self._may_search_at = monotonic() + QUIET_SECONDS
        self._source = current.source
        self._key = key

    def _take_samples(self, samples: Samples, source: Source) -> None:
        latest = samples[-1]
        first = self._last_sample.frame + 1 if self._last_sample else 0
        self._last_sample = latest
        if first > latest.frame:  # it has gone back, and played on from there
            first = latest.frame
            self._forget_from(first)
        if self.source_at(first) is not source:
            self._played.append(_Played(first, source))
        if not self._has_moved and len(samples) > 1:
            self._has_moved = latest.values != samples[-2].values
        for sample in between(samples, max(first, 1), latest.frame):
            # While the time cannot be added up, one frame stands for all those of its source.
            is_standing = self._untimed and (self._is_stuck or not self._has_moved)
            if not (is_standing and self._untimed[-1].source is source):
                self._untimed.append(_Untimed(sample, source, self._key))

    def _forget_from(self, frame: int) -> None:
        self._clock = self._clock.before(frame)
        self._untimed = deque(untimed for untimed in self._untimed if untimed.sample.frame < frame)
        self._played = [played for played in self._played if played.first_frame < frame]

    def _add_up(self) -> None:
        """Put the untimed frames on the clock, as far as their time steps are known."""
        while self._untimed:
            sample, source, key = self._untimed[0]
            stepping = self._found.get(key)
            if isinstance(stepping, Stepping):
                self._add_frame(sample, source, stepping)
            elif stepping and key != self._untimed[-1].key:
                # An edit has ended the frames that had no time step, so the time starts again.
                self._clock = RunClock()
            else:
                return
            self._untimed.popleft()

    def _add_frame(self, sample: Sample, source: Source, stepping: Stepping) -> None:
        frame_time = stepping.frame_time(sample.values)
        if math.isfinite(frame_time):
            self._clock = self._clock.with_frame(sample.frame, frame_time)
        unit = time_unit(source, stepping)
        if unit != self._clock.unit:
            self._clock = replace(self._clock, unit=unit)
