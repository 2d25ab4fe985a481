"""Saves what the window shows into the course's exports folder. It never overwrites a file."""

import io
import sys
from collections.abc import Callable
from pathlib import Path

import pygame

from engine.advice.problem import Problem
from engine.course.course import Course
from engine.course.folder import EXPORTS, Folder, unused_path
from engine.errors import UserError
from engine.files import write_atomically
from engine.studio.state.session import Session
from engine.worker.jobs import export
from engine.worker.messages import Recall
from engine.worker.process.background import BackgroundProcess, Job

CODE_IS_HIDDEN = "This step hides the code, as it has a number for you to find out."
MOST_NAMED = 3  # of the files that a hand-in has left out
MOST_FRAMES = {".gif": 600, ".csv": sys.maxsize}


class Exports:
    """The actions of the Export and Hand in dialogs, and how the latest is going."""

    def __init__(
        self, course_folder: Folder, session: Session, is_in_view: Callable[[], bool]
    ) -> None:
        """`is_in_view` tells whether a dialog that shows the `outcome` is open."""
        self._is_in_view = is_in_view
        self.folder = course_folder.root / EXPORTS
        self.path = Path()  # of the latest file, which may still be being made
        self.outcome = ""  # what was last said about one
        self._course_folder = course_folder
        self._session = session
        self._background = BackgroundProcess()  # of its own, so that checks go on meanwhile
        self._job: Job[None] | None = None
        self._awaits_replay = False
        self._is_of_shown_run = False  # whether the latest file is of the run in the window

    @property
    def progress(self) -> float | None:
        """From 0 to 1 while a run is being saved, and otherwise None."""
        if self._job:
            return self._job.progress
        return 0 if self._awaits_replay else None

    @property
    def learner(self) -> str:
        """The name to hand in under."""
        return str(self._course_folder.store.get("setting", "").get("learner", ""))

    def set_learner(self, name: str) -> None:
        self._course_folder.store.put("setting", "", {"learner": name.strip()})

    def save_picture(self) -> None:
        if picture := self._session.picture():
            opaque = pygame.Surface(picture.size)
            opaque.blit(picture)
            data = io.BytesIO()
            pygame.image.save(opaque, data, "picture.png")  # the name only gives the format
            write_atomically(self._new_path(".png"), data.getvalue())
            self._tell(f"Saved {self.path}")

    def save_run(self, suffix: str) -> None:
        """Ask the sketch's process for a replay of the run, which `update` will save."""
        self._new_path(suffix)
        self._session.send(Recall(MOST_FRAMES[suffix]))
        self._awaits_replay = True
        self._is_of_shown_run = True

    def save_shake(self) -> None:
        """Save a GIF of the code as it is now, with none of the window's run in it."""
        path = self._new_path(".gif")
        self._job = self._background.submit(export.save_shake, self._session.edited_source, path)
        self._is_of_shown_run = False

    def save_web_page(self, course: Course) -> None:
        from engine.web.exhibit import exhibit_of
        from engine.web.publish import write_page

        if self._session.instruments.lab.hidden:
            raise UserError(CODE_IS_HIDDEN)
        source = self._session.edited_source
        exhibit = exhibit_of(source, course.target_at(source.path), course)
        self._job = self._background.submit(write_page, [exhibit], self._new_path(".html"))

    def save_plot(self) -> None:
        from engine.studio.instruments.picture import save_plot  # it would slow the launch

        save_plot(self._session.instruments, self._session.report, self._new_path("-plot.png"))
        self._tell(f"Saved {self.path}")

    def save_lab(self) -> None:
        from engine.studio.instruments.picture import save_lab

        for ending in ("-lab.csv", "-lab.png"):
            save_lab(self._session.instruments.lab, self._new_path(ending))
        self._tell(f"Saved {self.path}, and its table beside it.")

    def hand_in(self) -> None:
        from engine.classroom.packing import hand_in  # zipfile would slow the launch

        packed = hand_in(self._course_folder, self.learner, self._session.unsaved_texts())
        outcome = f"Give your teacher this file: {packed.path}"
        if left_out := packed.left_out:
            outcome += f"\nLeft out: {', '.join(left_out[:MOST_NAMED])}"
            if len(left_out) > MOST_NAMED:
                outcome += f" and {len(left_out) - MOST_NAMED} more, which it lists"
        self._tell(outcome)

    def update(self) -> None:
        """Start the job of saving a run when its replay arrives, and report when that is done."""
        if self._awaits_replay and self._session.is_caught_up:
            self._awaits_replay = False
            if replay := self._session.report.replay:
                self._job = self._background.submit(export.save, replay, self.path)
            else:
                self._tell("Nothing was saved, as the sketch is not running.")
        job = self._job
        if job and job.done:
            self._job = None
            self._tell(self._outcome_of(job))

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None
        self._awaits_replay = False

    def close(self) -> None:
        self._background.close()

    def _outcome_of(self, job: Job[None]) -> str:
        try:
            job.result()
        except (Problem, UserError) as error:
            return f"Nothing was saved. {error}"
        if self.path.suffix == ".html":
            return f"Saved {self.path}\nOpen it in a browser, or send it to anyone."
        report = self._session.report
        if self._is_of_shown_run and report.halted and report.problem:
            return f"Saved {self.path}\nIt ends here: {report.problem.cause}"
        return f"Saved {self.path}"

    def _new_path(self, ending: str) -> Path:
        """Set `path` to an unused one that is named after the sketch, and return it."""
        name = self._session.editor.path.stem + ending
        self.path = unused_path(self._course_folder.subfolder(EXPORTS) / name)
        return self.path

    def _tell(self, outcome: str) -> None:
        self.outcome = outcome
        if not self._is_in_view():
            self._session.say(outcome)
