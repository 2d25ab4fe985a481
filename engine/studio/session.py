"""One open sketch as the window has it: playing or paused, its views, and its background work."""

import time
from functools import cached_property
from typing import Any

from engine.course.account import Account, Entry
from engine.course.challenges import Attempt, Verdict
from engine.course.course import Course, Target
from engine.course.lessons import Lesson, Motion, paths_in
from engine.course.stability import BlowUpWatch
from engine.live.history import Moment
from engine.live.live import LiveSketch
from engine.live.sketch import Options
from engine.live.tweaks import Tweaks, values_of
from engine.studio.background import Job, check_all, look_ahead, work

SPEEDS = (1.0, 0.25, 0.1)
CHECK_DELAY = 0.3  # seconds of quiet, so that a value merely passed through earns nothing


class Session:
    def __init__(self, course: Course, target: Target, given: Tweaks, options: Options) -> None:
        self.course, self.target = course, target
        self.lesson = target.lesson or Lesson("", target.title, target.path.name)
        self.motion: Motion | None = self.lesson.motion
        self._name, self._given = course.name_of(target.path), given
        course.store.refresh()
        self._stored = course.store.tweaks(self._name)
        self.live = LiveSketch(target.path, self._stored | given, options)
        self.live.inspect = BlowUpWatch(target.lesson)
        if self.live.script and (mistake := course.misnamed(self.lesson, self.live.script)):
            self.live.notices.append(mistake)
        self.playing, self.speed = True, SPEEDS[0]
        self.views: set[str] = set(self.lesson.views)
        self.plotted = self.lesson.plot
        self.peaks: dict[str, float] = {}  # so that arrows and bars keep a steady scale
        self.ahead: list[dict[str, Any]] = []
        self.verdicts: dict[str, Verdict] = {}
        self._account = Account(self.motion) if self.motion and self.motion.equations else None
        self._runs = 0
        self._last_tweaks: Tweaks | None = None
        self._forecast: Job | None = None
        self._checks: Job | None = None
        self._forecast_of: object = None
        self._checks_of: object = None
        self._check_after = 0.0

    @cached_property
    def original_numbers(self) -> set[str]:
        original = self.course.original_of(self.lesson)
        return set(original.numbers) if original else set()

    @cached_property
    def earlier_lines(self) -> list[str]:
        """The sketch that this lesson builds on, as it was handed out."""
        earlier = next((it for it in self.course.lessons if it.id == self.lesson.builds_on), None)
        original = earlier and self.course.original_of(earlier)
        return original.lines if original else []

    @property
    def now(self) -> Moment | None:
        return self.live.history.now

    @property
    def frame(self) -> int:
        return self.now.frame_count if self.now else 0

    @property
    def entry(self) -> Entry | None:
        """The energy account at this frame, unless the code has left the lesson's equations."""
        entry = self._account.entries.get(self.frame) if self._account else None
        return entry if entry and not entry.strayed else None

    @property
    def is_running(self) -> bool:
        return self.playing and self.live.can_step

    @property
    def rate(self) -> float:
        return (self.live.sketch.api.frame_rate if self.live.sketch else 60) * self.speed

    def step(self) -> None:
        self.notice_reruns()
        self.live.step()
        self._enter_in_account()

    def notice_reruns(self) -> None:
        if self._runs != self.live.runs:
            self._runs = self.live.runs
            self.peaks.clear()
            self._enter_in_account()

    def seek(self, frame: int) -> None:
        self.playing = False
        if frame != self.frame or self.live.run_problem:
            self.live.seek(frame)

    def store_tweaks(self) -> None:
        """Values from --set are never stored, and leave the stored ones as they were."""
        tweaks, script = self.live.tweaks, self.live.script
        if script is None or tweaks == self._last_tweaks:
            return
        self._last_tweaks = tweaks
        self._given = {name: it for name, it in self._given.items() if tweaks.get(name, it) == it}
        own: Tweaks = {name: tweaks[name] for name in script.constants if name in tweaks}
        own = {name: it for name, it in own.items() if name not in self._given}
        own |= {name: it for name, it in self._stored.items() if name in self._given}
        if own != self._stored:
            self.course.store.change_tweaks(self._name, self._stored, own)
            self._stored = own

    def unstored_tweaks(self) -> Tweaks:
        """Those that last only while the window is open."""
        return {key: it for key, it in self.live.tweaks.items() if self._stored.get(key) != it}

    def work(self, deadline: float, *, dragging: bool) -> bool:
        """Get on with the look-ahead, then the checks. True if the forecast has changed."""
        self._plan(dragging)
        if self._forecast:
            if work(self._forecast, deadline):
                self._forecast = None
            return True
        is_time = time.monotonic() > self._check_after and not self.live.problem
        if self._checks and is_time and work(self._checks, deadline):
            self._checks = None
        return False

    def _plan(self, dragging: bool) -> None:
        live = self.live
        wanted = self.lesson.look_ahead and not self.playing and not live.run_problem
        state = (live.edits, self.frame, self.plotted) if wanted else None
        if state != self._forecast_of:
            self._forecast_of, self._forecast, self.ahead = state, None, []
            if state and live.sketch:
                self._forecast = look_ahead(live.sketch, self._watched(), self.ahead)
        if dragging:
            self._check_after = time.monotonic() + CHECK_DELAY
        version = live.script, live.tweaks, dict(live.options.helpers)
        if version != self._checks_of and live.script and self.lesson.challenge:
            self._checks_of, self._check_after = version, time.monotonic() + CHECK_DELAY
            self.verdicts.clear()
            tweaks = values_of(live.tweaks)
            attempt = Attempt(self.course, self.lesson, live.script, tweaks, live.options)
            self._checks = check_all(attempt, self.verdicts, live.notices)

    def _watched(self) -> list[str]:
        vectors = (self.motion.position, self.motion.velocity) if self.motion else ()
        return [self.plotted, *paths_in(*vectors)]

    def _enter_in_account(self) -> None:
        if self._account and self.now and self.live.script:
            self._account.enter(self.now, self.live.script)
