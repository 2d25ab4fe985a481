"""A run that is painted on the canvas, and kept in a history so that it can be rewound."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from time import perf_counter

from engine.advice.problem import Problem, ProblemKind
from engine.api.basics.events import InputEvent
from engine.live.history.history import KEY_PICTURE_EVERY, MAX_FRAMES, History
from engine.live.history.replay import JournalEntry, Replay
from engine.live.history.rewind import go_back
from engine.live.running.canvas import Canvas, Painting
from engine.live.running.run import Run
from engine.live.source.source import Source
from engine.motion.readings import Wanted

UNWATCHED = nullcontext()


class RecordedRun:
    """A failure in a step is not raised: it becomes `problem`, and halts the run."""

    def __init__(self, run: Run, canvas: Canvas, rewindable: bool) -> None:
        self.run = run
        # With no timeline, it keeps just enough to undo half a step.
        self.history = History(run, MAX_FRAMES if rewindable else 2 * KEY_PICTURE_EVERY)
        self.problem: Problem | None = None
        self.changes = 0  # goes up whenever the future of the run may have changed
        self._canvas = canvas
        # After a seek or half a step, the variables are not those of the frame on the canvas.
        self._is_out_of_step = False
        self._last_input: list[InputEvent] = []  # that the last step took
        self._accept_source()
        canvas.clear()
        self._show(seconds=0)

    @property
    def can_step(self) -> bool:
        return not self.problem and (self._is_out_of_step or self.run.can_step)

    @property
    def finished(self) -> bool:
        return self.run.finished and not self._is_out_of_step

    def step(self, watcher: AbstractContextManager[None] = UNWATCHED, again: bool = False) -> None:
        """Call sync_variables() first. The sketch's code runs inside the `watcher`.

        `again` is for a step that was taken back: it gets the same input, and newer input waits.
        """
        if not again:
            self._step(watcher)
            return
        events = self.run.sketch.events
        waiting = list(events)
        events.clear()
        events += self._last_input
        self._step(watcher)
        events += waiting

    def take_back_step(self) -> bool:
        """Go to just before the last step, whole or failed. False if that cannot be done."""
        if self.problem and self._is_out_of_step:  # a failed step is not in the history
            has_gone_back = self.history.can_go_back
        else:
            has_gone_back = self.history.step_back()
        if has_gone_back:
            self._follow_cursor()
        return has_gone_back

    def paintings(self) -> list[Painting]:
        """What to paint, in order, to get the canvas as it is now."""
        if self.history.shown()[0].picture.clears:
            return self._recorded_paintings()
        return [Painting(self._canvas.painter.as_frame(), None)]

    def _step(self, watcher: AbstractContextManager[None]) -> None:
        events = list(self.run.sketch.events)
        self._last_input = events
        began = perf_counter()
        try:
            with watcher:
                self.run.step()
        except Problem as problem:
            handled = len(events) - len(self.run.sketch.events)
            self._last_input = events[:handled]
            self.problem = self.run.disk.as_seen_by_learner(problem)
            if problem.kind is not ProblemKind.BLOW_UP:
                self._is_out_of_step = True  # so that half a step is never applied twice
                return
        self.history.pending += events
        self._show(perf_counter() - began)

    def edit(self, source: Source) -> str:
        """As Run.edit(), from the frame on the canvas."""
        if reason := self.sync_variables():
            return reason
        if self.run.finished or (self.problem and self.problem.kind is ProblemKind.BLOW_UP):
            return "the last run had ended"
        if reason := self.run.edit(source):
            return reason
        self.history.note_edit()
        self._accept_source()
        return ""

    def withdraw_edit(self) -> bool:
        """Go back to the texts of the last whole frame, if newer ones have failed in mid-step."""
        has_failed_at_once = self._is_out_of_step and self._last_good.texts != self.source.texts
        if not (has_failed_at_once and self.history.can_go_back):
            return False
        self.history.pending = []
        if self._go_back(replace(self._last_good, tweaks=self.source.tweaks)):
            return False
        self._accept_source()
        return True

    def seek(self, frame: int) -> None:
        """Show a recorded frame. Its variables are brought back only when they are needed."""
        if self.history.seek(frame):
            self._last_input = []
            self._follow_cursor()

    def sync_variables(self) -> str:
        """Make the variables those of the frame on the canvas, or return why that cannot be."""
        return self._go_back(self.source) if self._is_out_of_step else ""

    def watch(self, wanted: Wanted) -> None:
        """Change what the instruments work out."""
        if observer := self.run.observer:
            zoom_changed = ("fit" in wanted.views) != ("fit" in observer.wanted.views)
            observer.wanted = wanted
            if zoom_changed and self.history.shown()[0].picture.clears:
                self._repaint()

    def future(self, frames: int) -> Replay:
        """The run as it would go on from the frame on the canvas, with no more input."""
        past = self.history.replay()
        since = tuple(JournalEntry(past.last + 1, happening) for happening in self.history.pending)
        return replace(past, journal=past.journal + since, last=past.last + frames, backdrop=())

    def _accept_source(self) -> None:
        # The run's own source goes back in time with it, and this one stays the present.
        self.source = self.run.source
        self.outline = self.run.outline
        self.problem = None
        self.changes += 1

    def _go_back(self, source: Source) -> str:
        history = self.history
        if not history.can_go_back:
            return "the last frame was left half done"
        try:
            rewound = go_back(self.run, history.replay(), history.pending, source)
        except Problem:
            return "it could not get back to that frame"
        history.pending.append(rewound)
        self._is_out_of_step = False
        return ""

    def _show(self, seconds: float) -> None:
        run = self.run
        samples = run.observer.samples if run.observer else []
        region = samples[-1].region if samples else None
        if run.disk.holding and run.frame.saves_file:
            run.disk.held_back = True
        try:
            self._canvas.paint(run.frame, region, again=run.disk.holding)
        except OSError as error:
            cause = f"Cannot save {error.filename}: {error.strerror}."
            self.problem = Problem(cause, path=run.source.path)
        self.history.record(self._canvas, region, seconds)
        self._last_good = self.source
        self.changes += 1

    def _follow_cursor(self) -> None:
        self.problem = None
        self._is_out_of_step = True
        self.changes += 1
        self._repaint()

    def _repaint(self) -> None:
        for frame, region in self._recorded_paintings():
            self._canvas.paint(frame, region, again=True)

    def _recorded_paintings(self) -> list[Painting]:
        zooms_out = self.run.observer and "fit" in self.run.observer.wanted.views
        moments = self.history.shown()
        return [
            Painting(moment.picture, moment.region if zooms_out else None) for moment in moments
        ]
