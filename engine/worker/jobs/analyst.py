"""Keeps the time and the exact curve of the run on the canvas, which both take runs of their own.

Those are made in a background process, one job at a time, so the canvas never waits for them.
`time_finder` and `exact_finder` ask for the jobs. The process is ended when neither needs it.
"""

from engine.live.history.recorded_run import RecordedRun
from engine.motion.findings import NO_CURVES, NO_FINDINGS, ExactCurves, Findings
from engine.motion.observer import Observer
from engine.motion.readings import Paths
from engine.motion.samples import Sample, between
from engine.motion.stepping import Stepping
from engine.worker.jobs.exact_finder import ExactFinder, ExactQuery
from engine.worker.jobs.time_finder import TimeFinder
from engine.worker.process.background import BackgroundProcess


class Analyst:
    """Follows the run on the canvas, and keeps `findings` up to date."""

    def __init__(self, background: BackgroundProcess | None = None) -> None:
        self.findings = NO_FINDINGS
        self.paths: Paths = ()  # of the variables that want an exact curve
        self._background = background or BackgroundProcess(timeout=5)
        self._followed_paths: Paths = ()
        self._current: RecordedRun | None = None
        self._time = TimeFinder(self._background)
        self._exact = ExactFinder(self._background)

    @property
    def is_working(self) -> bool:
        has_job = bool(self._time.job or self._exact.job)
        return has_job or self._time.is_waiting or self.paths != self._followed_paths

    def follow(self, current: RecordedRun | None) -> bool:
        """Call after each step, and while it is working. True if the findings have changed."""
        self._followed_paths = self.paths
        if current is not self._current:
            self._current = current
            self._time.start_run()
            self._exact.start_run()
        self._time.collect()
        before = self.findings
        observer = current.run.observer if current else None
        frame = current.history.now.frame if current else 0
        present = between(observer.samples, frame, frame) if observer else ()
        if current and observer and present:
            self.findings = self._findings_at(present[0], current, observer)
        else:
            self._exact.drop()
            self.findings = NO_FINDINGS
        may_have_exact = self.paths and self._time.latest
        if not (may_have_exact or self._time.needs_process):
            self._background.close(wait=False)
        return self.findings != before

    def _findings_at(self, now: Sample, current: RecordedRun, observer: Observer) -> Findings:
        self._time.is_urgent = bool(self.paths)
        stepping = self._time.follow(current, observer.samples)
        # A tweak that was made in a pause takes effect from the frame on the canvas.
        is_tweaked = self._time.source_at(now.frame) != current.source
        since = now.frame if is_tweaked else now.alone_since
        if isinstance(stepping, str) and not now.touched:
            self._time.search_again(current, since)
        if isinstance(stepping, Stepping) and self.paths and not now.touched:
            query = ExactQuery(since, current.source, self.paths)
            exact = self._exact.follow(current, now, query, stepping)
        else:
            self._exact.drop()
            exact = ExactCurves(0, {}, stepping) if isinstance(stepping, str) else NO_CURVES
        observer.body_finder.take_stepping(self._time.latest)
        clock = self._time.clock_at(now.frame)
        return Findings(current.outline.text, self._time.latest, clock, exact)
