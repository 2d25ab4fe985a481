"""A build step's last hint: an edit of the learner's own file, which shows in it as grey lines."""

from typing import Literal

from engine.advice.problem import Problem
from engine.course.hints.hint import Hint, find_hint
from engine.course.steps import Step
from engine.errors import UserError
from engine.studio.editor.editor import Editor
from engine.studio.state.session import Session
from engine.worker.process.background import BackgroundProcess, Job

HintState = Literal["hidden", "working", "not found", "showing"]


class LastHint:
    """Has the edit worked out in the background, and then hands it to the editor."""

    def __init__(self, step: Step) -> None:
        self.state: HintState = "hidden"
        self._step = step
        self._job: Job[Hint | None] | None = None
        self._editor: Editor | None = None  # of the text that it was asked for
        self._text = ""

    @property
    def can_be_asked(self) -> bool:
        """A step with `lines` of its own shows those instead."""
        return self._step.kind == "build" and not self._step.lines and self.state == "hidden"

    def ask(self) -> None:
        self.state = "working"

    def hide(self) -> None:
        self.state = "hidden"
        if self._job:
            self._job.cancel()
            self._job = None
        if self._editor:
            self._editor.hide_hint()

    def update(self, session: Session, background: BackgroundProcess) -> None:
        """Move on to the next state, if the job or the learner's typing calls for it."""
        editor = session.editor
        if self.state == "showing":
            if not editor.hint:  # it has all been typed
                self.state = "hidden"
        elif self.state == "not found":
            if editor.text != self._text:
                self.state = "hidden"
        elif self.state == "working":
            if not self._job:
                self._start(session, background)
            elif self._job.done:
                self._finish(editor, self._job)

    def _start(self, session: Session, background: BackgroundProcess) -> None:
        self._editor = session.editor
        self._text = session.editor.text
        self._job = background.submit(find_hint, self._step, session.edited_source)

    def _finish(self, editor: Editor, job: Job[Hint | None]) -> None:
        self._job = None
        if editor.text != self._text:  # it was verified for another text, so it is asked for again
            return
        try:
            hint = job.result()
        except (Problem, UserError):
            hint = None
        self.state = "showing" if hint else "not found"
        if hint:
            editor.show_hint(hint.text, hint.renames)
