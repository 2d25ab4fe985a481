"""The step that the learner is on: its numbers, its hints, and how it is going."""

import math
from collections.abc import Mapping

from engine.course.checks.judge import judge, verdict_from
from engine.course.course import Course
from engine.course.lessons import Lesson
from engine.course.names import numbers_in
from engine.course.steps import Step
from engine.course.tasks import Verdict
from engine.errors import UserError
from engine.live.source.source import Source, Tweak, Tweaks
from engine.numerals import is_same_number, written_like
from engine.studio.state.last_hint import LastHint
from engine.studio.state.session import Session
from engine.worker.messages import Report
from engine.worker.process.background import BackgroundProcess, Job

QUIET_SECONDS = 0.25  # before a check, so that a value merely passed through earns nothing
REPLAY_SECONDS = 0.7  # of an empty canvas, before the run starts again
FAR = 3  # canvases; a mass beyond that has been flung away


class Guide:
    """One visit to a step. It checks the sketch after each change, and keeps count of the hints.

    The hints in words come first. After them come the step's own lines to type, in one or more
    `parts`, or else the `last_hint`.
    """

    def __init__(self, course: Course, lesson: Lesson, step: Step, given: Tweaks) -> None:
        """`given` are the tweaks from --set, with which nothing earns a pass."""
        self.course = course
        self.lesson = lesson
        self.step = step
        self.path = course.path_of(step)  # of the sketch that the step is about
        self.step_numbers = course.step_numbers(lesson, step)
        self.original_numbers = course.original_numbers(lesson)
        self.is_behind = _is_behind(course, step)
        self.verdict: Verdict | None = None
        self.why_no_pass = ""  # if the verdict is met, but not by the learner's own work
        self.reply_error = ""  # why what was typed for a number step could not be read
        self.attempted = False  # the learner has changed something since the step began
        self.hints_shown = 0  # counting each part as one
        self.parts = step.lines.rstrip().split("\n---\n") if step.lines else []
        self.last_hint = LastHint(step)
        self._given = given  # the numbers from --set, which earn no pass
        self._source: Source | None = None  # the latest to run
        self._changed_at: float | None = None  # None once its check has been started
        self._check: Job[Verdict] | None = None
        self._source_held: Source | None = None  # the latest that _hold_numbers() has looked at
        self._mass_seen_at = 0.0

    @property
    def number(self) -> int:
        return self.lesson.steps.index(self.step) + 1

    @property
    def is_done(self) -> bool:
        """Whether the step has been done, now or on an earlier visit."""
        return self.course.progress.is_done(self.lesson, self.step)

    @property
    def is_met(self) -> bool:
        """Whether the sketch passed the latest check."""
        return bool(self.verdict and self.verdict.met)

    @property
    def is_ready_for_next(self) -> bool:
        """Whether this step has nothing more to ask of the learner."""
        if self.step.judged:
            return self.is_met
        return self.step.kind == "look" or self.is_done

    @property
    def is_checking(self) -> bool:
        """Whether a check is due or running, so that any verdict is about an earlier version."""
        return self._check is not None or self._changed_at is not None

    @property
    def hints_left(self) -> int:
        return len(self.step.hints) + len(self.parts) - self.hints_shown

    @property
    def part_shown(self) -> int:
        """Which part of the lines is on view, counted from 1; or 0 for none."""
        return max(self.hints_shown - len(self.step.hints), 0)

    def show_hint(self, further: int = 1) -> None:
        self.hints_shown += further

    def hide_lines(self) -> None:
        self.hints_shown = min(self.hints_shown, len(self.step.hints))

    def give_number(self, typed: str) -> None:
        self.reply_error = ""
        try:
            self.course.progress.record_number(self.lesson, self.step, typed)
        except UserError as error:
            self.reply_error = str(error)

    def give_words(self, typed: str) -> None:
        self.course.progress.record_words(self.lesson, self.step, typed)

    def starting_tweaks(self, left_here: Tweaks, text: str) -> Tweaks:
        """The tweaks to begin the step with, given those that the learner left here before."""
        tweaks = _as_tweaks(self.step_numbers.start, text)
        if not self.step.question:  # a prediction's experiment is the same for everyone
            tweaks |= left_here
        for name in self.step_numbers.fixed:
            tweaks.pop(name, None)
        return tweaks | _as_tweaks(self.step_numbers.fixed, text)

    def update(
        self, session: Session, background: BackgroundProcess, now: float, *, dragging: bool
    ) -> None:
        """Follow the run. A change is checked once the learner has left it for QUIET_SECONDS."""
        self._replay_if_empty(session, now)
        if self.step.kind == "lab" and session.instruments.lab.results and not self.is_done:
            self.course.progress.mark_seen(self.lesson, self.step)
        if source := session.source:
            self._hold_numbers(session, source)
            if source != self._source:
                self.attempted = self._source is not None
                self._source = source
                self._changed_at = now
                self.cancel_check()
        if self._changed_at is not None:
            if dragging:
                self._changed_at = now
            elif now - self._changed_at >= QUIET_SECONDS:
                self._changed_at = None
                self._act_on_change(session, background)
        self._take_verdict()
        self.last_hint.update(session, background)

    def cancel_check(self) -> None:
        if self._check:
            self._check.cancel()
        self._check = None

    def _act_on_change(self, session: Session, background: BackgroundProcess) -> None:
        """Start a check of the sketch as it now is, and run it again if that shows it better."""
        if self.step.judged and self._source:
            if self.attempted:
                self.course.progress.record_try(self.lesson, self.step)
            original = self.course.original_text(self.lesson)
            self._check = background.submit(judge, self.step, original, self._source)
        if self.attempted and self._hides_change(session.report):
            session.rerun()

    def _take_verdict(self) -> None:
        """If a check has finished, keep its verdict, and record what it has shown."""
        check = self._check
        if not (check and check.done and self._source):
            return
        self._check = None
        self.verdict = verdict_from(check)
        if self.verdict.met:
            self.hints_shown = 0
        self.why_no_pass = self.course.progress.record_check(
            self.lesson, self.step, self._source, met=self.verdict.met, given=self._given
        )

    def _hides_change(self, report: Report) -> bool:
        """Whether carrying on would give a wrong idea of what the learner has just changed."""
        if self.step.kind == "tweak":  # the run that is judged begins at frame 0
            return report.timeline.frame > 0
        zoomed_out = report.readings.region and self.step.kind != "build"
        if zoomed_out or not (report.playing and report.can_step and report.picture):
            return False
        # A mass that a mistake has flung away stays wild long after the mistake is mended.
        far = FAR * max(report.picture.size)
        return any(math.hypot(*body.position) > far for body in report.readings.bodies)

    def _hold_numbers(self, session: Session, source: Source) -> None:
        """Tweak back any held number that was typed over, so the canvas shows the checked run."""
        outline = session.report.outline
        if outline and source != self._source_held and session.editor.settled:
            self._source_held = source
            changed = {
                name: value
                for name, value in self.step_numbers.fixed.items()
                if name in outline.numerals and not is_same_number(session.value_of(name), value)
            }
            if changed:
                session.editor.tweak(changed)
            if shown := changed.keys() - self.step.hidden:
                name = min(shown)
                session.say(f"This step holds {name} at {changed[name]:g}.")

    def _replay_if_empty(self, session: Session, now: float) -> None:
        """Start again if the masses have left the canvas for good, and the sketch is left alone."""
        report = session.report
        is_left_to_play = report.playing and report.can_step and not session.input.is_holding
        if not (report.readings.gone and is_left_to_play and session.source):
            self._mass_seen_at = now
        elif now - self._mass_seen_at > REPLAY_SECONDS:
            self._mass_seen_at = now
            session.rerun()


def _is_behind(course: Course, step: Step) -> bool:
    """Whether the last build step that this task needs, in any lesson, has yet to be built.

    A milestone needs only the milestone before it, as the small steps between can be skipped.
    """
    is_behind = False
    for lesson in course.lessons:
        for task in lesson.tasks:
            if task is step:
                return is_behind
            if task.kind == "build" and (step.optional or not task.optional):
                is_behind = course.progress.standing(lesson, task) not in ("passed", "caught up")
    return False


def _as_tweaks(values: Mapping[str, float], text: str) -> Tweaks:
    """The tweaks that give a sketch these values. Names that its text lacks are left out."""
    if not values:  # as in most steps, which are then spared parsing the text
        return {}
    written = numbers_in(text) or {}
    return {
        name: Tweak(written_like(value, written[name]), written[name])
        for name, value in values.items()
        if name in written and written[name] != value
    }
