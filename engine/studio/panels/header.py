"""The name, the lesson tabs, and the buttons that open dialogs."""

from functools import partial

from pygame import FRect

from engine.course.lessons import Lesson
from engine.studio.actions import command_button
from engine.studio.desk import Desk
from engine.studio.theme import BACKDROP, ORANGE, TITLE
from engine.studio.widgets import BUTTON_HEIGHT, Widgets

MOST_TABS = 8


def paint_header(ui: Widgets, desk: Desk, rect: FRect) -> None:
    ui.pen.box(rect, BACKDROP)
    left = 16 + ui.pen.text("springlab", (16, rect.centery), ORANGE, TITLE) + 22
    names = ("sketches", "export", "help")
    widths = [ui.button_width(label) for label in ("More sketches", "Export", "Help")]
    right = rect.right - 12 - sum(widths) - 6 * (len(names) - 1)

    lessons, current = desk.siblings(), desk.session.target.lesson
    here = next((at for at, it in enumerate(lessons) if it is current), 0)
    lessons = lessons[max(0, min(here - MOST_TABS // 2, len(lessons) - MOST_TABS)) :][:MOST_TABS]
    labels = [lesson_label(desk, lesson) for lesson in lessons]
    wanted = [min(ui.button_width(label), 220) for label in labels]
    squeeze = min(1, (right - 14 - left - 6 * len(lessons)) / sum(wanted))
    for lesson, label, width in zip(lessons, labels, wanted, strict=True):
        tab = FRect(round(left), 12, round(width * squeeze), BUTTON_HEIGHT)
        lesson_button(ui, desk, lesson, label, tab, "tab")
        left = tab.right + 6

    for name in names:
        right = command_button(ui, desk, name, (right, 12)).right + 6


def lesson_label(desk: Desk, lesson: Lesson) -> str:
    return (
        f"{desk.course.number_of(lesson)}. {lesson.title}{' •' if _is_done(desk, lesson) else ''}"
    )


def lesson_button(
    ui: Widgets, desk: Desk, lesson: Lesson, label: str, rect: FRect, style: str
) -> None:
    total = len(lesson.challenge)
    progress = f": {desk.course.passes(lesson)} of {total} challenges passed" if total else ""
    look = "done" if _is_done(desk, lesson) and style == "tab" else style
    look = "primary" if lesson is desk.session.target.lesson else look
    go = partial(desk.open, desk.course.target_of(lesson))
    ui.button((style, lesson.id), rect, label, go, look, lesson.title + progress)


def _is_done(desk: Desk, lesson: Lesson) -> bool:
    return 0 < len(lesson.challenge) == desk.course.passes(lesson)
