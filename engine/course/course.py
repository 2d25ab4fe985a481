"""A course folder with its lessons and progress, and the way from a TARGET to a sketch."""

import difflib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from engine.course.folder import LESSONS, Folder, home_folder, is_course
from engine.course.lessons import Challenge, Lesson, load_lessons
from engine.course.store import Store
from engine.files import Refusal
from engine.live.script import Script


@dataclass(frozen=True)
class Target:
    path: Path
    lesson: Lesson | None = None

    @property
    def title(self) -> str:
        return self.lesson.title if self.lesson else self.path.stem


def locate(chosen: Path | None, sketch: Path | None = None) -> Path:
    """The folder asked for, else one that holds the sketch, else this one, else the home one."""
    if chosen:
        if not ((chosen / LESSONS).exists() or is_course(chosen)):
            raise Refusal(f"{chosen} has no {LESSONS}. Make a course with: springlab init {chosen}")
        return chosen
    around = sketch.resolve().parents if sketch else ()
    return next((it for it in (*around, Path.cwd()) if is_course(it)), home_folder())


class Course:
    def __init__(self, root: Path) -> None:
        self.folder = Folder(root)
        self.folder.open()
        self.lessons = load_lessons(root / LESSONS)

    @cached_property
    def store(self) -> Store:
        return self.folder.store

    def target_of(self, lesson: Lesson) -> Target:
        return Target(self.folder.root / lesson.sketch, lesson)

    def target_at(self, path: Path) -> Target:
        name = self.name_of(path)
        return Target(path.absolute(), next((it for it in self.lessons if it.sketch == name), None))

    def lesson_named(self, word: str) -> Lesson:
        """By number, id or file."""
        ids = [lesson.id for lesson in self.lessons]
        if word.isdecimal() and 1 <= int(word) <= len(ids):
            return self.lessons[int(word) - 1]
        if word in ids:
            return self.lessons[ids.index(word)]
        if lesson := self.target_at(Path(word)).lesson:
            return lesson
        close = difflib.get_close_matches(word, ids, 1)
        advice = f"Did you mean {close[0]}?" if close else "See them with: springlab list"
        raise Refusal(f"There is no lesson or sketch called {word}. {advice}")

    def name_of(self, path: Path) -> str:
        """How progress refers to a sketch: relative to the folder, so that the folder can move."""
        path = path.absolute().parent.resolve() / path.name
        root = self.folder.root
        return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()

    def number_of(self, lesson: Lesson) -> int:
        return next(at for at, it in enumerate(self.lessons, 1) if it.id == lesson.id)

    def own_sketches(self) -> list[Path]:
        taken = {self.folder.root / lesson.sketch for lesson in self.lessons}
        found = sorted((self.folder.root / "sketches").rglob("*.py*"))
        return [it for it in found if it.suffix in (".py", ".pyde") and it not in taken]

    def original_of(self, lesson: Lesson) -> Script | None:
        """The lesson's sketch as it was handed out."""
        try:
            return Script(self.target_of(lesson).path, self.folder.original(lesson.sketch))
        except (Refusal, SyntaxError):
            return None

    def misnamed(self, lesson: Lesson, script: Script) -> str:
        """A message if the lesson speaks of a number that its sketch has never had."""
        checks = [check for challenge in lesson.challenge for check in challenge.check]
        known = {*script.numbers, *(name for check in checks for name in check.set)}
        mentions = {
            "sliders": [*lesson.sliders],
            "presets": [name for preset in lesson.presets.values() for name in preset],
            "question.set": [*lesson.question.set] if lesson.question else [],
            "may_change": [name for it in lesson.challenge for name in it.may_change],
        }
        for key, names in mentions.items():
            for name in (it for it in names if it not in known):
                original = self.original_of(lesson)
                if original and name not in original.numbers:
                    return (
                        f"{LESSONS}: lesson “{lesson.id}”: {key}: the sketch has no number {name}."
                    )
        return ""

    def has_passed(self, lesson: Lesson, challenge: Challenge) -> bool:
        return challenge.id in self.store.get("pass", lesson.id)

    def passes(self, lesson: Lesson) -> int:
        return sum(self.has_passed(lesson, challenge) for challenge in lesson.challenge)

    def last_target(self) -> Target:
        place = self.store.get("place", "")
        if lesson := next((it for it in self.lessons if it.id == place.get("lesson")), None):
            return self.target_of(lesson)
        path = self.folder.root / place.get("sketch", "")
        return self.target_at(path) if path.is_file() else self.target_of(self.lessons[0])

    def remember(self, target: Target) -> None:
        place = {"lesson": target.lesson and target.lesson.id, "sketch": self.name_of(target.path)}
        if {name: it for name, it in place.items() if it} != self.store.get("place", ""):
            self.store.put("place", "", place)

    def restore(self, lesson: Lesson) -> str:
        """Put the lesson back as it was handed out, tweaks included, and say what was done."""
        backup = self.folder.restore(lesson.sketch)
        self.store.change_tweaks(lesson.sketch, self.store.tweaks(lesson.sketch), {})
        kept = f" Your version is kept as {backup}" if backup else ""
        return f"Restored {lesson.sketch}.{kept}"
