"""The header: the name, a tab for each lesson of this course, and the Sketches and Menu buttons."""

from functools import partial

from pygame import FRect

from engine.course.lessons import Lesson
from engine.studio.state.workspace import Workspace
from engine.studio.ui.cutting import cut_left, cut_right
from engine.studio.ui.theme import TITLE
from engine.studio.ui.widgets import BUTTON_GAP, BUTTON_HEIGHT, ButtonStyle, Widgets

TAB_WIDTH = 36
WIDEST_OPEN_TAB = 260


def paint_header(ui: Widgets, workspace: Workspace, rect: FRect) -> None:
    name_width = ui.pen.text("springlab", (16, rect.centery - 1), ui.theme.accent, TITLE)
    row = rect.inflate(-24, BUTTON_HEIGHT - rect.height)
    cut_left(row, name_width, gap=26)
    menu = cut_right(row, 72, BUTTON_GAP)
    sketches = cut_right(row, 92, BUTTON_GAP)
    _paint_tabs(ui, workspace, row)
    ui.command_button("sketches", sketches)  # after the tabs, as Tab follows the painting order
    ui.command_button("menu", menu)


def _paint_tabs(ui: Widgets, workspace: Workspace, row: FRect) -> None:
    """Paint as many tabs as fit, around the open lesson's. Only that one shows its title."""
    course = workspace.course
    current = workspace.lesson or course.lessons[0]
    lessons = workspace.lessons_with(current)
    title = numbered_title(workspace, current)
    current_width: float = TAB_WIDTH
    if workspace.lesson:
        current_width = min(ui.button_width(title) + 10, WIDEST_OPEN_TAB)
    count = max(1, int((row.width - current_width) // (TAB_WIDTH + BUTTON_GAP)) + 1)
    first = max(0, min(lessons.index(current) - count // 2, len(lessons) - count))
    for lesson in lessons[first : first + count]:
        if lesson is workspace.lesson:
            lesson_button(ui, workspace, lesson, cut_left(row, current_width, BUTTON_GAP), title)
        else:
            tab = cut_left(row, TAB_WIDTH, BUTTON_GAP)
            lesson_button(ui, workspace, lesson, tab, str(course.number_of(lesson)), lesson.title)


def numbered_title(workspace: Workspace, lesson: Lesson) -> str:
    return f"{workspace.course.number_of(lesson)}  {lesson.title}"


def lesson_button(
    ui: Widgets, workspace: Workspace, lesson: Lesson, rect: FRect, label: str, tip: str = ""
) -> None:
    """Paint a button that opens a lesson, with a tick on its corner if the lesson is finished."""
    style: ButtonStyle = "chosen" if lesson is workspace.lesson else "plain"
    open_lesson = partial(workspace.open_lesson, lesson)
    ui.button(("lesson", lesson.id), rect, label, open_lesson, style, tip)
    if ui.in_view(rect) and workspace.course.progress.is_finished(lesson):
        corner = rect.move(-5, 5).topright
        ui.pen.dot(corner, 8, ui.theme.good)
        ui.pen.tick(corner, ui.theme.backdrop)
