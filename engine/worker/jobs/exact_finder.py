"""Has the exact curve of the run on the canvas made in the background, a part at a time."""

import math
from time import process_time
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from engine.advice.problem import Problem
from engine.errors import UserError
from engine.live.history.recorded_run import RecordedRun
from engine.live.source.source import Source
from engine.motion.findings import NO_CURVES, ExactCurves
from engine.motion.readings import Columns, Paths
from engine.motion.samples import Sample
from engine.motion.stepping import Stepping
from engine.worker.jobs.finer_run import Start, reason_of
from engine.worker.process.background import BackgroundProcess, Job

if TYPE_CHECKING:
    from engine.worker.jobs.exact import ExactMotion

FRAMES_AHEAD = 130  # to cover the right of the plot
PATIENCE = 2  # seconds, for one finer run
JOB_SECONDS = 0.1  # after which a job hands in what it has
ROUNDING = 1e-9  # as a share of a value


class ExactQuery(NamedTuple):
    """All that an exact curve depends on, within one run."""

    frame: int  # from which it starts
    source: Source
    paths: Paths


class _PartRequest(NamedTuple):
    """What a job is asked for."""

    start: Start
    time_step: str
    paths: Paths
    known: int  # how many frames have been handed in
    last: int  # the frame that is wanted


class _Part(NamedTuple):
    """Some frames of the exact motion, from where the last part ended."""

    first_frame: int  # of the whole motion
    exact: Columns
    as_it_stands: Columns  # what the sketch does with its own step, if it is left alone
    reasons: dict[str, str]  # why a variable's values have ended


class ExactFinder:
    """Has the exact curve made, and made longer as the run goes on."""

    def __init__(self, background: BackgroundProcess) -> None:
        self.job: Job[_Part] | None = None
        self._background = background
        self.start_run()

    def start_run(self) -> None:
        self._strayed_at = 0  # the last frame in which the run was not where it should have been
        self.drop()

    def drop(self) -> None:
        """Forget the curve, and stop work on it."""
        if self.job:
            self.job.cancel()
        self.job = None
        self._query: ExactQuery | None = None
        self._curves = NO_CURVES
        self._expected: Columns = {}
        self._reasons: dict[str, str] = {}

    def follow(
        self, current: RecordedRun, now: Sample, query: ExactQuery, stepping: Stepping
    ) -> ExactCurves:
        """The curves so far. It asks for more if they end too near the frame `now`."""
        self._collect()
        if self._query == self._since_straying(query, now) and self._has_strayed(now):
            self._strayed_at = now.frame
        query = self._since_straying(query, now)
        if query != self._query:
            self.drop()
            self._query = query
            self._start = Start.at(current, query.frame)
        last = now.frame + FRAMES_AHEAD
        going_on = [path for path in query.paths if path not in self._reasons]
        known = max((len(self._curves.values.get(path, ())) for path in going_on), default=0)
        if going_on and not self.job and self._curves.first_frame + known <= last:
            request = _PartRequest(self._start, stepping.constant, query.paths, known, last)
            self.job = self._background.submit(_next_part, request)
        return self._curves

    def _since_straying(self, query: ExactQuery, now: Sample) -> ExactQuery:
        if query.frame < self._strayed_at <= now.frame:
            return query._replace(frame=self._strayed_at)
        return query

    def _has_strayed(self, now: Sample) -> bool:
        """Whether something has steered the run, as a moving mouse can without a click."""
        index = now.frame - self._curves.first_frame
        return any(
            abs(now.values.get(path, math.nan) - values[index]) > ROUNDING * abs(values[index])
            for path, values in self._expected.items()
            if 0 < index < len(values)
        )

    def _collect(self) -> None:
        if not (self.job and self.job.done and self._query):
            return
        try:
            part = self.job.result()
        except (Problem, UserError) as error:
            reasons = dict.fromkeys(self._query.paths, reason_of(error))
            part = _Part(self._curves.first_frame, {}, {}, reasons)
        self.job = None
        self._reasons = part.reasons
        self._expected = _joined(self._expected, part.as_it_stands)
        values = _joined(self._curves.values, part.exact)
        self._curves = ExactCurves(part.first_frame, values, next(iter(part.reasons.values()), ""))


class _Kept:
    """In the background process: the motion that is being worked on, so that it can go on."""

    motion: ClassVar["ExactMotion | None"] = None


def _next_part(request: _PartRequest) -> _Part:
    """In the background: begin the exact motion, or go on with it, for a block or more."""
    from engine.worker.jobs.exact import ExactMotion  # only the background process needs it

    exact: Columns = {}
    if request.known == 0:
        _Kept.motion = ExactMotion(request.start, request.time_step, request.paths, PATIENCE)
        exact = {path: [value] for path, value in _Kept.motion.first_values.items()}
    as_it_stands = exact
    motion = _Kept.motion
    assert motion  # a lost process fails its job, which ends the curve
    deadline = process_time() + JOB_SECONDS
    while True:
        exact = _joined(exact, motion.next_block())
        as_it_stands = _joined(as_it_stands, motion.as_it_stands())
        if motion.last_frame >= request.last or motion.reasons or process_time() > deadline:
            return _Part(motion.first_frame, exact, as_it_stands, motion.reasons)


def _joined(earlier: Columns, later: Columns) -> Columns:
    return {path: earlier.get(path, []) + later.get(path, []) for path in earlier | later}
