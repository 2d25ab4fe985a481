"""What is open in the window, and the ways to move between sketches, lessons and steps."""

from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path

from engine.course.course import Course, Target
from engine.course.folder import LESSONS
from engine.course.lessons import Lesson, lessons_from
from engine.course.own_sketches import can_rename
from engine.course.schema import LessonsError
from engine.course.steps import Step
from engine.course.store import NO_TWEAKS
from engine.course.tasks import Welcome
from engine.errors import UserError
from engine.live.source.source import NumberKey, Tweaks
from engine.studio.editor.field import Fields
from engine.studio.editor.watch import Watcher, contents
from engine.studio.state.exports import CODE_IS_HIDDEN, Exports
from engine.studio.state.guide import Guide
from engine.studio.state.session import Session
from engine.studio.state.settings import Settings
from engine.studio.state.tweak_store import TweakStore
from engine.studio.ui.controls import CODE_KEY, Action
from engine.worker.process.background import BackgroundProcess

LONGEST_CALL = 3  # seconds, in a check or the lab


class Workspace:
    """All that the full window has besides its session. Panels read it, and commands change it.

    Where a method takes `given`, those are the tweaks from `--set` on the command line.
    """

    def __init__(self, course: Course, session: Session, target: Target, given: Tweaks) -> None:
        self.course = course
        self.session = session
        self.settings = Settings(course.store)
        self.fields = Fields()
        self.exports = Exports(course.folder, session, lambda: self.dialog in ("export", "hand in"))
        self.guide: Guide | None = None  # None outside the lessons
        self.welcome: Welcome | None = None  # while the course's first screen shows
        self.dialog = ""  # the name of the one that is open
        self.menu = ""  # likewise
        self.own_sketches: list[Path] = []  # as of the opening of their dialog
        self.shows_code = True
        self.renamable = False
        self.wanted_focus = ""  # the key of a control, to get the keyboard once it is painted
        self._background = BackgroundProcess(LONGEST_CALL)
        self._tweak_store = TweakStore(course.store)
        self._place_remembered: object = None
        self._lessons_watcher = Watcher(course.folder.root / LESSONS)
        self._lessons_data = contents(course.folder.root / LESSONS)
        self.open(target, given)

    @property
    def path(self) -> Path:
        return self.session.editor.path

    @property
    def lesson(self) -> Lesson | None:
        return self.guide.lesson if self.guide else None

    @property
    def target(self) -> Target:
        return Target(self.path, self.lesson)

    @property
    def on_step(self) -> Guide | None:
        """The guide, unless the learner has turned to the lesson's other tab."""
        return self.guide if self.guide and self.guide.path == self.path else None

    @property
    def is_lesson_sketch(self) -> bool:
        """Whether the open sketch is the lesson's, and not My simulation or any other."""
        return bool(self.lesson and self.path == self.course.target_of(self.lesson).path)

    @property
    def held_numbers(self) -> Mapping[str, float]:
        """The numbers that the step does not let the learner change."""
        return self.on_step.step_numbers.fixed if self.on_step else {}

    @property
    def hidden_numbers(self) -> Collection[str]:
        """The numbers that the step leaves the learner to find out. It hides the code too."""
        return self.on_step.step.hidden if self.on_step else ()

    @property
    def popup(self) -> str:
        """The name of the dialog or menu that is open, or empty. There is never more than one."""
        return self.dialog or self.menu

    @property
    def summary(self) -> object:
        """A value to compare with its last: when it differs, every panel needs painting."""
        guide = self.guide
        check = (guide.verdict, guide.is_checking, guide.attempted) if guide else None
        hint = guide.last_hint.state if guide else None
        return guide, check, hint, self.popup, self.exports.progress

    def update(self, now: float, *, dragging: bool) -> bool:
        """Keep up with the run, the jobs and the files. Returns whether the lab has news."""
        session = self.session
        if self.on_step:
            self.on_step.update(session, self._background, now, dragging=dragging)
        if not dragging:
            self.store_tweaks()
        self.exports.update()
        if session.report.picture or session.report.problem:  # nothing may delay the first frame
            self._remember_place()
        if self._lessons_watcher.has_news(self._lessons_data):
            self._reload_lessons()
        if notices := self.course.store.notices:
            session.say("\n".join(notices))
            notices.clear()
        return session.instruments.lab.update(session.report, self._background)

    def close(self) -> None:
        self.store_tweaks()
        self._background.close()
        self.exports.close()

    # Moving between sketches, lessons and steps.

    def open(self, target: Target, given: Tweaks = NO_TWEAKS) -> None:
        """Open a lesson, or a sketch that belongs to none."""
        if target.lesson:
            self.open_lesson(target.lesson, given)
            return
        self._change_guide(None)
        self.welcome = target.welcome
        self.shows_code = not self.welcome
        self.session.instruments.reset(())
        self.show(target.path, given)

    def open_lesson(self, lesson: Lesson, given: Tweaks = NO_TWEAKS) -> None:
        """Go to the step where the lesson was left; or, with numbers from --set, to its first."""
        step = lesson.steps[0] if given else self.course.progress.last_step(lesson)
        self.go_to(lesson, step, given, resuming=True)

    def go_to(
        self, lesson: Lesson, step: Step, given: Tweaks = NO_TWEAKS, *, resuming: bool = False
    ) -> None:
        """Begin a step, with its own views and sketch."""
        guide = Guide(self.course, lesson, step, given)
        self._change_guide(guide)
        self.shows_code = "code" in step.views
        views = set(step.views) - {"code"}
        self.session.instruments.reset(views, step.plot, step.target, step.experiment, step.hidden)
        self.show(guide.path, given, resuming=resuming)
        if step.step_a_line and step.kind == "look":
            self.shows_code = True
            self.session.step_from_start()

    def show(self, path: Path, given: Tweaks = NO_TWEAKS, *, resuming: bool = False) -> None:
        """Run a sketch, staying on the present step, with the tweaks that it was left with.

        A step has tweaks of its own. When `resuming` a lesson, the sketch's latest stand for those.
        """
        self.store_tweaks()
        session = self.session
        guide = self.guide
        if guide and guide.path == path:
            self._open_for_step(guide, given, resuming=resuming)
        else:
            sketch_name = self.course.folder.name_of(path)
            tweaks = self._tweak_store.left_in(sketch_name)
            self._tweak_store.begin([sketch_name], given, NO_TWEAKS)
            session.open(path, tweaks | given)
        session.look_ahead = bool(guide and guide.lesson.look_ahead)
        session.editor.previous_lesson_lines = []
        if guide and self.is_lesson_sketch:
            session.editor.previous_lesson_lines = self.course.earlier_lines(guide.lesson)
        self.renamable = not guide and can_rename(self.course.folder, path)
        self.close_popup()

    def _open_for_step(self, guide: Guide, given: Tweaks, *, resuming: bool) -> None:
        """Open the step's sketch, with the step's numbers and the learner's tweaks of those."""
        sketch_name = self.course.folder.name_of(guide.path)
        step_name = f"{sketch_name}#{guide.step.id}"
        # My simulation goes from lesson to lesson, so its latest tweaks may be another step's.
        takes_latest = resuming and guide.step.kind != "build"
        left_here = self._tweak_store.left_in(sketch_name if takes_latest else step_name)
        text = self.session.editor_of(guide.path).text
        from_step = guide.starting_tweaks(NO_TWEAKS, text)
        self._tweak_store.begin(
            [sketch_name, step_name], given, from_step, guide.step_numbers.fixed
        )
        tweaks = guide.starting_tweaks(left_here, text) | given
        self.session.open(guide.path, tweaks, guide.lesson.motion_in(guide.step))

    def lessons_with(self, lesson: Lesson) -> list[Lesson]:
        """The lessons that come under the same course heading as this one, itself included."""
        return [other for other in self.course.lessons if other.course == lesson.course]

    def lesson_action(self, direction: int) -> Action | None:
        """An action that opens the next lesson, or with -1 the one before, if there is one."""
        if not self.lesson:
            return None
        index = self.course.number_of(self.lesson) - 1 + direction
        if not 0 <= index < len(self.course.lessons):
            return None
        return partial(self.open_lesson, self.course.lessons[index])

    def step_action(self, direction: int) -> Action | None:
        """An action that goes to the next step, or with -1 the one before, if there is one.

        After a lesson's last step comes the first of the next lesson in its course.
        """
        guide = self.guide
        if not guide:
            return None
        lessons = self.lessons_with(guide.lesson)
        places = [(lesson, step) for lesson in lessons for step in lesson.steps]
        here = next(index for index, (_, step) in enumerate(places) if step is guide.step)
        index = here + direction
        if not 0 <= index < len(places):
            return None

        def go() -> None:
            if direction > 0 and guide.step.kind == "look":
                self.course.progress.mark_seen(guide.lesson, guide.step)
            self.go_to(*places[index])

        return go

    def answer(self, choice: str) -> None:
        """Record a prediction, then run the experiment that settles it."""
        if guide := self.guide:
            self.course.progress.record_answer(guide.lesson, choice)
            guide.step_numbers = self.course.step_numbers(guide.lesson, guide.step)
            self.show(guide.path)

    def _change_guide(self, guide: Guide | None) -> None:
        if self.guide:
            self.guide.cancel_check()
            self.guide.last_hint.hide()
        self.guide = guide
        self.welcome = None

    def _remember_place(self) -> None:
        """Store what is open, if that has changed, so that the next launch opens it.

        On arriving at a lesson's first step, also tell of any wrong name in lessons.toml.
        """
        guide = self.guide
        place = guide, self.path
        if place == self._place_remembered or self.welcome:
            return
        self._place_remembered = place
        self.course.remember(self.target)
        if guide:
            self.course.progress.remember_step(guide.lesson, guide.step)
            if guide.number == 1 and (mistake := self.course.misnamed(guide.lesson)):
                self.session.say(mistake)

    def _reload_lessons(self) -> None:
        """Take in a change to lessons.toml, for a teacher who is writing a lesson."""
        self._lessons_data = contents(self.course.folder.root / LESSONS)
        try:
            self.course.lessons = lessons_from(self.course.folder.lessons_data())
        except (LessonsError, UserError) as error:
            self.session.say(str(error))
            return
        for lesson in self.course.lessons:
            if self.lesson and lesson.id == self.lesson.id:
                self.open_lesson(lesson)
                return
        self.open(self.course.target_at(self.path))

    # Tweaks.

    def own_tweaks(self) -> list[NumberKey]:
        """The numbers that the learner has tweaked, and not the step or --set."""
        return list(self._tweak_store.own(self.session.tweaks))

    def free_tweaks(self) -> list[NumberKey]:
        """The tweaked numbers that the step does not hold, and so can be undone."""
        return [key for key in self.session.tweaks if key not in self.held_numbers]

    def set_tweaks(self, values: Mapping[str, float]) -> None:
        """Put these tweaks in place of all others, but for those that the step holds."""
        outline = self.session.report.outline
        numerals = outline.numerals if outline else {}
        held = {name: value for name, value in self.held_numbers.items() if name in numerals}
        self.session.editor.tweak({**values, **held}, only=True)

    def store_tweaks(self) -> None:
        # There are no owners until the first sketch is open.
        if self._tweak_store.owners and (outline := self.session.editor.sketch.outline):
            self._tweak_store.keep(self.session.tweaks, outline.constants)

    # The code panel, dialogs and menus.

    def focus_code(self) -> None:
        self.close_popup()
        self.shows_code = True
        self.wanted_focus = CODE_KEY

    def toggle_code(self) -> None:
        if self.hidden_numbers:
            raise UserError(CODE_IS_HIDDEN)
        self.shows_code = not self.shows_code

    def toggle_dialog(self, name: str) -> None:
        self.menu = ""
        self.dialog = "" if self.dialog == name else name
        self.exports.outcome = ""
        if self.dialog == "sketches":
            self.own_sketches = self.course.own_sketches()
        if self.dialog == "hand in":
            self.wanted_focus = "learner"

    def toggle_menu(self, name: str) -> None:
        self.dialog = ""
        self.menu = "" if self.menu == name else name

    def close_popup(self) -> None:
        self.dialog = ""
        self.menu = ""
