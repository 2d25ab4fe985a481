"""A class's progress, worked out from what was handed in."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from engine.classroom.handin import HandIn
from engine.course.folder import LESSONS
from engine.course.lessons import Lesson, lessons_from
from engine.course.progress import Reply, Standing, reply_in, standing_in
from engine.course.schema import LessonsError
from engine.course.shipped import shipped_files
from engine.course.steps import Step

WORK_KINDS = ("pass", "tried", "answer", "reply")  # merely looking is not work


@dataclass(frozen=True, eq=False)
class GradedTask:
    """A step with its lesson: one column of the gradebook."""

    lesson: Lesson
    step: Step

    @property
    def name(self) -> str:
        return f"{self.lesson.id}/{self.step.id}"

    @property
    def is_optional(self) -> bool:
        return self.lesson.optional or self.step.optional

    def standing_of(self, hand_in: HandIn) -> Standing:
        return standing_in(hand_in.facts or {}, self.lesson, self.step)

    def passed_by(self, hand_in: HandIn) -> bool:
        return self.standing_of(hand_in) == "passed"

    def is_open_for(self, hand_in: HandIn) -> bool:
        """Whether it is on the course's path, and this learner has not got past it."""
        return not self.step.is_extra and self.standing_of(hand_in) in ("tried", "not begun")

    def reply_of(self, hand_in: HandIn) -> Reply | None:
        return reply_in(hand_in.facts or {}, self.lesson, self.step)


class Position(NamedTuple):
    """Where a learner's work stops."""

    lesson: Lesson | None  # None if they have not begun
    task: GradedTask | None  # None if they have come to the end of that lesson


class Gradebook:
    """The hand-ins of a class, and the tasks that they are marked on.

    The tasks are those of the teacher's lessons.toml, then any that only hand-ins have.
    """

    def __init__(self, hand_ins: list[HandIn], teachers_lessons: bytes | None = None) -> None:
        self.hand_ins = hand_ins
        # The others' progress could not be read.
        self.marked = [hand_in for hand_in in hand_ins if hand_in.facts is not None]
        files = [teachers_lessons, *(hand_in.lessons for hand_in in hand_ins)]
        versions = list(_lessons_in(files)) or lessons_from(shipped_files()[LESSONS])
        all_steps = _steps_in(versions)
        self.lessons = list({task.lesson.id: task.lesson for task in all_steps}.values())
        self.tasks = [task for task in all_steps if task.step.is_marked]
        self.required = [task for task in self.tasks if not task.is_optional]
        self.optional = [task for task in self.tasks if task.is_optional]
        self.questions = [task for task in all_steps if task.step.takes_reply]
        self.tasks_by_lesson: dict[str, list[GradedTask]] = {
            lesson.id: [] for lesson in self.lessons
        }
        for task in self.tasks:
            self.tasks_by_lesson[task.lesson.id].append(task)

    def score(self, hand_in: HandIn) -> int:
        """How many of the required tasks are passed."""
        return sum(task.passed_by(hand_in) for task in self.required)

    def optional_score(self, hand_in: HandIn) -> int:
        return sum(task.passed_by(hand_in) for task in self.optional)

    def position_of(self, hand_in: HandIn) -> Position:
        """The lesson that they last worked in, and the task there that they have yet to pass."""
        latest = hand_in.facts_of("work", "").get("latest")
        worked_in = [lesson for lesson in self.lessons if _has_work(hand_in, lesson)]
        for task in self.tasks:
            if latest == [task.lesson.id, task.step.id]:
                if task.is_open_for(hand_in):
                    return Position(task.lesson, task)
                worked_in.append(task.lesson)
        if not worked_in:
            return Position(None, None)
        lesson = worked_in[-1]
        if next_task := self._next_task(hand_in, lesson):
            return Position(lesson, next_task)
        following = self.lessons[self.lessons.index(lesson) + 1 :]
        if following and hand_in.facts_of("step", following[0].id):  # they have gone on into it
            lesson = following[0]
            return Position(lesson, self._next_task(hand_in, lesson))
        return Position(lesson, None)

    def stuck(self) -> dict[GradedTask, list[HandIn]]:
        """Whose work stops at each task, with the most first. A learner counts once."""
        waiting: dict[GradedTask, list[HandIn]] = {task: [] for task in self.tasks}
        for hand_in in self.marked:
            if task := self.position_of(hand_in).task:
                waiting[task].append(hand_in)
        ranked = sorted(waiting, key=lambda task: -len(waiting[task]))
        return {task: waiting[task] for task in ranked if waiting[task]}

    def answers(self, lesson: Lesson) -> Counter[str]:
        """How many gave each first answer to the lesson's prediction."""
        choices = (hand_in.facts_of("answer", lesson.id).get("choice") for hand_in in self.marked)
        return Counter(choice for choice in choices if isinstance(choice, str))

    def _next_task(self, hand_in: HandIn, lesson: Lesson) -> GradedTask | None:
        """The task that they have come to, beyond the furthest that they have got past."""
        path = [task for task in self.tasks_by_lesson[lesson.id] if not task.step.is_extra]
        # From the lesson's end, back to the last that they have got past.
        ahead = list(takewhile(lambda task: task.is_open_for(hand_in), reversed(path)))
        if all(task.step.optional for task in ahead):
            return None
        last_open = hand_in.facts_of("step", lesson.id).get("id")
        return next((task for task in ahead if task.step.id == last_open), ahead[-1])


def _steps_in(versions: list[Lesson]) -> list[GradedTask]:
    """Every step of these lessons. Of several versions of a lesson or a step, the first counts."""
    lessons: dict[str, Lesson] = {}
    steps_by_lesson: dict[str, dict[str, GradedTask]] = {}
    for version in versions:
        lesson = lessons.setdefault(version.id, version)
        steps = steps_by_lesson.setdefault(lesson.id, {})
        for step in version.steps:
            steps.setdefault(step.id, GradedTask(lesson, step))
    return [task for steps in steps_by_lesson.values() for task in steps.values()]


def _has_work(hand_in: HandIn, lesson: Lesson) -> bool:
    return any(hand_in.facts_of(kind, lesson.id) for kind in WORK_KINDS)


def _lessons_in(files: list[bytes | None]) -> Iterator[Lesson]:
    """The lessons in some copies of lessons.toml. A broken one is skipped, and costs no marks."""
    for data in dict.fromkeys(filter(None, files)):  # most of a class has the same file
        with suppress(LessonsError):
            yield from lessons_from(data)
