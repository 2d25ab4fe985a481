"""A course folder with its lessons and progress, and the sketches that can be opened in it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from engine.course.folder import (
    LESSONS,
    MY_SIMULATION,
    SKETCH_SUFFIXES,
    VERSIONS,
    Folder,
    is_checkout,
    is_course,
)
from engine.course.lessons import Lesson, lessons_from
from engine.course.misnamed import misnamed
from engine.course.names import NamedNumbers, imports_in, numbers_in
from engine.course.progress import LearnerProgress
from engine.course.schema import did_you_mean
from engine.course.shipped import shipped_files
from engine.course.stages import stage
from engine.course.steps import BUILD_IDS, Step, StepNumbers
from engine.course.store import Store
from engine.course.tasks import Welcome
from engine.course.versions import VersionStore
from engine.errors import UserError
from engine.files import decode


@dataclass(frozen=True)
class Target:
    """A sketch to open, with its lesson if it has one."""

    path: Path
    lesson: Lesson | None = None
    welcome: Welcome | None = None  # if it is shown as the course's first screen

    @property
    def title(self) -> str:
        titled = self.lesson or self.welcome
        return titled.title if titled else self.path.stem


def locate(chosen: Path | None, sketch: Path | None = None) -> Path:
    """The course folder: the chosen one, else the sketch's, else this one, else ~/springlab."""
    if chosen:
        if (chosen / LESSONS).exists() or is_course(chosen):
            return chosen
        raise UserError(f"{chosen} has no {LESSONS}. Make a course with: springlab init {chosen}")
    parents = sketch.resolve().parents if sketch else ()
    for folder in *parents, Path.cwd():
        if is_course(folder):
            return folder
    return Path.home() / "springlab"


class Course:
    """An open course folder. Opening one fills it or brings it up to date, if need be."""

    def __init__(self, root: Path) -> None:
        self.folder = Folder(root)
        self.folder.open()
        self.lessons = lessons_from(self.folder.lessons_data())

    @property
    def store(self) -> Store:
        return self.folder.store

    @cached_property
    def progress(self) -> LearnerProgress:
        return LearnerProgress(self.store)

    def target_of(self, lesson: Lesson) -> Target:
        return Target(self.folder.root / lesson.sketch, lesson)

    def target_at(self, path: Path) -> Target:
        name = self.folder.name_of(path)
        lesson = next((lesson for lesson in self.lessons if lesson.sketch == name), None)
        return Target(path.absolute(), lesson)

    def lesson_named(self, word: str) -> Lesson:
        """The lesson with this number, id or sketch's path. Raises UserError if there is none."""
        if word.isdecimal() and 1 <= int(word) <= len(self.lessons):
            return self.lessons[int(word) - 1]
        lesson = self._lessons_by_id.get(word) or self.target_at(Path(word)).lesson
        if lesson:
            return lesson
        advice = did_you_mean(word, self._lessons_by_id) or "See them with: springlab list"
        raise UserError(f"There is no lesson or sketch called {word}. {advice}")

    def number_of(self, lesson: Lesson) -> int:
        return list(self._lessons_by_id).index(lesson.id) + 1

    @property
    def _lessons_by_id(self) -> dict[str, Lesson]:
        return {lesson.id: lesson for lesson in self.lessons}

    def own_sketches(self) -> list[Path]:
        """The sketches in the folder, but for the lessons' and the helpers that those import."""
        lesson_sketches = {lesson.sketch for lesson in self.lessons}
        texts = [*map(self.original_text, self.lessons), stage(BUILD_IDS[-1])]
        helpers = imports_in("\n".join(texts))
        return [
            path
            for path in sorted((self.folder.root / "sketches").rglob("*.py*"))
            if path.suffix in SKETCH_SUFFIXES
            and self.folder.name_of(path) not in lesson_sketches
            and path.stem not in helpers
        ]

    def my_simulation(self) -> Path:
        """The sketch that build steps are done in. It is made when first needed.

        One that has gone missing is not made again, as the window offers its last version.
        """
        path = self.folder.root / MY_SIMULATION
        versions = VersionStore(self.folder.root / VERSIONS, path)
        if self.folder.read(MY_SIMULATION) is None and not versions.listed():
            self.folder.write(MY_SIMULATION, stage("start").encode())
        return path

    def path_of(self, step: Step) -> Path:
        return self.my_simulation() if step.kind == "build" else self.folder.root / step.sketch

    def original_text(self, lesson: Lesson) -> str:
        """The lesson's sketch as it was handed out; empty if that cannot be read."""
        try:
            return decode(self.folder.original(lesson.sketch), Path(lesson.sketch))
        except UserError:
            return ""

    def earlier_lines(self, lesson: Lesson) -> list[str]:
        """The lines of the sketch that this lesson builds on."""
        earlier = self._lessons_by_id.get(lesson.builds_on)
        return self.original_text(earlier).split("\n") if earlier else []

    def original_numbers(self, lesson: Lesson) -> NamedNumbers:
        """The top-level numbers of the lesson's sketch, as it was handed out."""
        return numbers_in(self.original_text(lesson)) or {}

    def step_numbers(self, lesson: Lesson, step: Step) -> StepNumbers:
        """The numbers that the step holds, and those that it starts from."""
        fixed = step.hidden
        if step.kind == "tweak" and step.challenge:
            fixed = step.challenge.held_numbers(self.original_text(lesson))
        start = dict(step.set)
        if step.question and self.progress.answer(lesson):
            start |= step.question.set
        for name in fixed:
            start.pop(name, None)
        return StepNumbers(fixed, start)

    def misnamed(self, lesson: Lesson) -> str:
        """A message if lessons.toml gives a name that the lesson's sketch has never had, or ""."""
        try:
            versions = [self.folder.newest(lesson.sketch), self.folder.read(lesson.sketch)]
            texts = [decode(data, Path(lesson.sketch)) for data in versions if data is not None]
        except UserError:
            return ""
        return misnamed(lesson, [*texts, self.original_text(lesson)])

    def lessons_behind(self) -> list[str]:
        """The ids of springlab's lessons that a clone's lessons.toml lacks, in whole or in part.

        Other folders have those merged in. A clone keeps no original to merge by.
        """
        if not is_checkout(self.folder.root) or self.folder.is_another_release():
            return []
        step_ids = {lesson.id: {step.id for step in lesson.steps} for lesson in self.lessons}
        return [
            lesson.id
            for lesson in lessons_from(shipped_files()[LESSONS])
            if any(step.id not in step_ids.get(lesson.id, ()) for step in lesson.steps)
        ]

    def opening_target(self) -> Target:
        """The welcome, if nothing else has ever been open here; or else `last_target`."""
        if not self.store.get("place", ""):
            for lesson in self.lessons:
                if lesson.welcome:
                    return Target(self.target_of(lesson).path, welcome=lesson.welcome)
        return self.last_target()

    def last_target(self) -> Target:
        """What was open last time, or else the first lesson."""
        place = self.store.get("place", "")
        if lesson := self._lessons_by_id.get(place.get("lesson", "")):
            return self.target_of(lesson)
        path = self.folder.root / place.get("sketch", "")
        return self.target_at(path) if path.is_file() else self.target_of(self.lessons[0])

    def remember(self, target: Target) -> None:
        """Store what is open, for `last_target`; and for Hand in, if it is not in sketches/."""
        name = self.folder.name_of(target.path)
        if not name.startswith("sketches/"):
            self.store.put("opened", "", {name: True}, replace=False)
        place = {
            "lesson": target.lesson.id if target.lesson else None,
            "sketch": name,
        }
        stored = self.store.get("place", "")
        if any(stored.get(key) != place[key] for key in place):
            self.store.put("place", "", place)

    def restore(self, lesson: Lesson) -> str:
        """Put the lesson back as it was handed out, tweaks included, and say what was done."""
        names = [lesson.sketch, *self.folder.helpers_of(lesson.sketch)]
        backups = [self.folder.restore(name) for name in names]
        self.store.replace_tweaks(lesson.sketch, {})
        message = f"Restored {lesson.sketch}."
        if kept := " and ".join(str(backup) for backup in backups if backup):
            message += f" Your version is kept as {kept}"
        return message
