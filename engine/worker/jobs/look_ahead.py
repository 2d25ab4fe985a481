"""While a run is paused, a copy of it plays on in the background, to show where it is going."""

import math
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic

from engine.advice.problem import Problem
from engine.errors import UserError
from engine.live.history.history import Moment
from engine.live.history.replay import Replay
from engine.live.history.rewind import play_back, run_for
from engine.live.live_sketch import LiveSketch
from engine.motion.readings import Wanted
from engine.motion.samples import Sample
from engine.worker.process.background import BackgroundProcess, Job
from engine.worker.process.job_server import progress

FRAMES = 300
KEPT_SECONDS = 10  # for which the process is kept while the run plays, in case of another pause


class LookAhead:
    """Keeps `samples` of the frames that would follow the one on the canvas."""

    def __init__(self) -> None:
        self.samples: Sequence[Sample] = ()
        self._background = BackgroundProcess(timeout=1)
        self._job: Job[list[Sample]] | None = None
        self._moment: Moment | None = None  # that it looks ahead from
        self._asked_for: object = None  # all else that the last job depended on
        self._used_at = -math.inf  # when it last began or ceased to look ahead

    @property
    def is_working(self) -> bool:
        return self._job is not None

    def follow(self, live: LiveSketch | None, plotted: tuple[str, ...]) -> bool:
        """Look ahead of this sketch, or of none. Returns whether the samples have changed.

        Through a tweak the old samples stay until the new ones come, and one job ends before the
        next begins, so that there is something to see while a slider is dragged.
        """
        before = self.samples
        if not (live and live.current and live.can_step and live.current.history.can_go_back):
            self._move_to(None)
            if monotonic() > self._used_at + KEPT_SECONDS:
                self._background.close(wait=False)
            return bool(before)
        self._move_to(live.current.history.now)
        if self._job and self._job.done:
            self.samples = ()
            with suppress(Problem, UserError):
                self.samples = self._job.result()
            self._job = None
        if self._job is None and self._asked_for != (live.current.changes, plotted):
            live.sync_variables()
            self._asked_for = live.current.changes, plotted
            self._job = self._background.submit(play_on, live.current.future(FRAMES), plotted)
        return self.samples is not before

    def _move_to(self, moment: Moment | None) -> None:
        if moment is not self._moment:
            if self._job:
                self._job.cancel()
            self.samples = ()
            self._job = None
            self._asked_for = None
            self._used_at = monotonic()
            self._moment = moment


def play_on(replay: Replay, plotted: tuple[str, ...]) -> list[Sample]:
    """The job. It gives the samples of the end of a replay."""
    run = run_for(replay, FRAMES, drawing=True, wanted=Wanted(plotted=plotted))
    assert run.observer
    run.observer.finds_forces = False
    with suppress(Problem):  # what led up to it is still worth showing
        for _ in play_back(run, replay):
            progress(0)
    return run.observer.samples
