"""What is open in the window, and the things that a learner can do with it."""

from collections.abc import Callable, Hashable
from functools import cached_property
from pathlib import Path

from engine.course.course import Course, Target
from engine.course.folder import LESSONS, unused_path
from engine.course.lessons import Lesson, load_lessons
from engine.course.schema import LessonsError
from engine.files import Refusal
from engine.live.export import save_png
from engine.live.literals import Key
from engine.live.problem import Problem
from engine.live.sketch import Options
from engine.live.tweaks import Tweaks
from engine.live.watch import Watcher
from engine.numerals import Number, parse_number
from engine.studio.background import Export, Job, work
from engine.studio.editor import installed_editors, open_in_editor
from engine.studio.messages import Messages
from engine.studio.session import SPEEDS, Session


class Desk:
    def __init__(self, course: Course, target: Target, given: Tweaks, options: Options) -> None:
        self.course, self.messages = course, Messages()
        self.session = Session(course, target, given, options)
        self.dialog = ""  # the name of the open one
        self.unfolded: set[Hashable] = set()  # the cards that show their hint or choices
        self.just_unfolded: Hashable = None  # to be scrolled into view
        self.held_back: tuple[Key, Number] | None = None  # a drag that applies on release
        self.export: Export | None = None
        self._options = options
        self._exporting: Job | None = None
        self._unstored: dict[Path, Tweaks] = {}
        self._lessons_file = Watcher()
        self._lessons_file.known[course.folder.root / LESSONS] = None
        self._lessons_file.catch_up()

    @cached_property
    def editors(self) -> list[str]:
        return list(installed_editors())

    def open(self, target: Target) -> None:
        self.session.store_tweaks()
        self._unstored[self.session.target.path] = self.session.unstored_tweaks()
        given = self._unstored.get(target.path, {})
        self.session = Session(self.course, target, given, self._options)
        self.dialog, self.messages.notice = "", ""

    def poll(self) -> None:
        """Follow saves of the sketch, and of lessons.toml for a teacher who is writing one."""
        self.session.live.poll()
        if self._lessons_file.has_news():
            self._lessons_file.catch_up()
            try:
                self.course.lessons = load_lessons(self.course.folder.root / LESSONS)
            except LessonsError as error:
                self.session.live.notices.append(str(error))
            else:
                self.open(self.course.target_at(self.session.target.path))

    def siblings(self) -> list[Lesson]:
        """The lessons of the open one's course."""
        lesson = self.session.target.lesson or self.course.lessons[0]
        return [it for it in self.course.lessons if it.course == lesson.course]

    def neighbour(self, direction: int) -> Callable[[], None] | None:
        """What opens the next or previous lesson, if there is one."""
        lesson, lessons = self.session.target.lesson, self.course.lessons
        place = self.course.number_of(lesson) - 1 + direction if lesson else -1
        if not 0 <= place < len(lessons):
            return None
        return lambda: self.open(self.course.target_of(lessons[place]))

    def toggle_play(self) -> None:
        self.session.playing = not self.session.playing

    def step(self) -> None:
        self.session.playing = False
        self.session.step()

    def rerun(self) -> None:
        self.session.live.rerun()

    def next_speed(self) -> None:
        self.session.speed = SPEEDS[(SPEEDS.index(self.session.speed) + 1) % len(SPEEDS)]

    def toggle_dialog(self, name: str) -> None:
        self.dialog = "" if self.dialog == name else name

    def toggle_card(self, key: Hashable) -> None:
        self.unfolded ^= {key}
        self.just_unfolded = key

    def reruns_for(self, key: Key) -> bool:
        """Whether changing this number starts the sketch again."""
        sketch = self.session.live.sketch
        return bool(sketch and sketch.script.reaches_setup(key, sketch.setup_reads))

    def value_of(self, key: Key) -> Number:
        live = self.session.live
        if self.held_back and self.held_back[0] == key:
            return self.held_back[1]
        if key in live.tweaks:
            return live.tweaks[key].value
        return live.script.literals[key].value if live.script and key in live.script.literals else 0

    def drag(self, key: Key, value: Number) -> None:
        if self.reruns_for(key):
            self.held_back = key, value
        else:
            self.session.live.tweak(key, value)

    def release(self) -> None:
        held_back, self.held_back = self.held_back, None
        if held_back:
            self.session.live.tweak(*held_back)

    def type_value(self, name: str, typed: str) -> None:
        self.session.live.tweak(name, parse_number(typed))

    def undo_tweaks(self) -> None:
        self.session.live.tweak_many({}, only=True)

    def keep_in_file(self) -> None:
        self.session.live.keep_in_file()
        self.messages.say(f"Kept in {self.session.target.path.name}.")

    def undo_keep(self) -> None:
        self.session.live.undo_keep()
        self.messages.say("The file is as it was, and your numbers are tweaks again.")

    def cure(self, problem: Problem) -> None:
        if problem.remedy:
            self.session.live.tweak(*problem.remedy)
            self.session.playing = True

    def answer(self, choice: str) -> None:
        """Record a prediction, then run the experiment that settles it."""
        session = self.session
        self.course.store.put("answer", session.lesson.id, {"choice": choice})
        if session.lesson.question:
            session.live.tweak_many(session.lesson.question.set)
        session.live.rerun()
        session.playing = True

    def edit(self, line: int = 0) -> None:
        path, problem = self.session.target.path, self.session.live.problem
        if problem and problem.path and not line:
            path, line = problem.path, problem.line
        editor = open_in_editor(
            path, line or 1, self.course.store.get("editor", "").get("name", "")
        )
        self.messages.say(f"Opening {path.name} in {editor}. Save there, and it changes here.")

    def restore(self) -> None:
        said = self.course.restore(self.session.lesson)
        self.session.live.tweaks = {}
        self.open(self.session.target)
        self.messages.say(said)

    def new_sketch(self) -> None:
        path = unused_path(self.course.folder.root / "sketches" / "my_sketch.py")
        self.open(Target(self.course.folder.new_sketch(str(path))))
        self.messages.say(f"Made {path.name}. Press Open in editor to make it yours.")

    def start_export(self, suffix: str, frames: int = 0) -> None:
        live = self.session.live
        path = unused_path(self.course.folder.root / "exports" / f"{live.path.stem}{suffix}")
        if suffix == ".png":
            save_png(live.painter.picture(), path)
            self.dialog = ""
            self.messages.say(f"Saved {path}")
        else:
            self.export, self.dialog = Export(path, frames), "progress"
            self._exporting = self.export.job(live)

    def work_on_export(self, deadline: float) -> None:
        """Closing the progress dialog cancels it."""
        job, export = self._exporting, self.export
        if job is None or export is None:
            return
        try:
            if self.dialog == "progress" and not work(job, deadline):
                return
            self.messages.say(f"Saved {export.path}" if export.path.exists() else "Cancelled.")
        except (Problem, Refusal) as error:
            self.messages.say(f"Nothing was saved. {error}")
        self._exporting = self.export = None
        self.dialog = "" if self.dialog == "progress" else self.dialog
