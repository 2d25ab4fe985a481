"""The dialogs, which open over the window. DIALOGS, at the end, lists them.

Each has a function that paints its contents down `room`, cutting off what it uses.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from pygame import FRect

from engine.course.course import Target
from engine.studio.editor.field import paint_field
from engine.studio.instruments.variables import paint_variables
from engine.studio.panels.header import lesson_button, numbered_title
from engine.studio.state.file_actions import new_sketch
from engine.studio.state.workspace import Workspace
from engine.studio.ui.cutting import cut_bottom, cut_left, cut_top
from engine.studio.ui.keys import as_shown
from engine.studio.ui.theme import BODY, HEADING, READING, SMALL, TITLE, Face
from engine.studio.ui.tips import paint_notice
from engine.studio.ui.widgets import BUTTON_GAP, BUTTON_HEIGHT, ButtonStyle, Widgets

PADDING = 24
TITLE_BAR_HEIGHT = 56
CLOSE_WIDTH = 72
BUTTONS_IN_A_ROW = 3
COLUMN_GAP = 12
RIGHT_OF_THE_STEP = 310  # a dialog begins there if it can, so that the step can still be read
DIMMING = "#00000085"  # a see-through black, over all that is behind
TIPS = (
    "Drag a slider, or any number in the code, and the motion changes at once. Click in the code "
    "and type: it is saved and run as you go. Click a value beside the code to plot it."
)
KEYS_WITHOUT_COMMANDS = {
    "F6": "Keyboard to the next panel",
    "Tab": "The next control; Enter presses it",
    "Esc": "Give the keys to the sketch",
    "Ctrl+/": "Comment lines out, or in",
}


class Dialog(NamedTuple):
    title: str
    size: tuple[int, int]  # if the window is large enough
    paint_contents: Callable[[Widgets, Workspace, FRect], None]


def paint_dialog(ui: Widgets, workspace: Workspace, window: FRect) -> None:
    """Paint the dialog that is open."""
    if not workspace.dialog:  # it has closed since the panels were laid out
        return
    dialog = DIALOGS[workspace.dialog]
    ui.pen.surface.fill(DIMMING)
    inside = window.inflate(-24, -24)
    box = FRect((0, 0), dialog.size).move_to(center=window.center).clip(inside)
    box.left = max(box.left, min(RIGHT_OF_THE_STEP, inside.right - box.width))
    ui.catch_clicks("outside", window, workspace.close_popup)
    ui.catch_clicks("inside", box)
    ui.floating_card(box)
    title_bar = cut_top(box, TITLE_BAR_HEIGHT).inflate(-2 * PADDING, 0)
    ui.pen.text(dialog.title, (title_bar.x, title_bar.y + 30), ui.theme.text, TITLE)
    cut_bottom(box, 16)
    with ui.scrolling(("dialog", workspace.dialog), box) as area:
        room = area.page().inflate(-2 * PADDING, -8)
        top = room.top
        dialog.paint_contents(ui, workspace, room)
        area.content = room.top - top
    close = FRect(title_bar.right - CLOSE_WIDTH, title_bar.y + 14, CLOSE_WIDTH, BUTTON_HEIGHT)
    ui.button("close", close, "Close", workspace.close_popup, tip="Esc")
    if notice := workspace.session.notice:  # in place of the stage, which is dimmed or hidden
        paint_notice(ui, notice, window.inflate(-16, -16))


def _heading(ui: Widgets, room: FRect, text: str) -> None:
    ui.pen.text(text, cut_top(room, 32, gap=2).midleft, ui.theme.text, HEADING)


def _prose(ui: Widgets, room: FRect, text: str) -> None:
    ui.paragraph(room, text, ui.theme.text, READING, gap=12)


def _remark(ui: Widgets, room: FRect, text: str, face: Face = BODY) -> None:
    ui.paragraph(room, text, ui.theme.muted, face, gap=12)


def _button_places(room: FRect) -> Iterator[FRect]:
    """Endless places for buttons, in a grid. Each row is cut off `room` when it is first needed."""
    width = (room.width + BUTTON_GAP) // BUTTONS_IN_A_ROW - BUTTON_GAP
    while True:
        row = cut_top(room, BUTTON_HEIGHT, BUTTON_GAP)
        for _ in range(BUTTONS_IN_A_ROW):
            yield cut_left(row, width, BUTTON_GAP)


def _paint_help(ui: Widgets, workspace: Workspace, room: FRect) -> None:
    _prose(ui, room, TIPS)
    _paint_shortcuts(ui, room)
    _heading(ui, room, "Another editor")
    settings = workspace.settings
    places = _button_places(room)
    for name in settings.outside_editors:
        chosen = settings.outside_editor or settings.outside_editors[0]
        style: ButtonStyle = "chosen" if name == chosen else "plain"
        choose = partial(settings.choose_editor, name)
        ui.button(("editor", name), next(places), name, choose, style)
    folder = workspace.course.folder.root
    _remark(ui, room, f"Any editor will do. Your files are in {folder}", SMALL)


def _paint_shortcuts(ui: Widgets, room: FRect) -> None:
    """List every shortcut, in two columns."""
    shortcuts = {command.keys: command.help for command in ui.commands.values() if command.keys}
    shortcuts |= KEYS_WITHOUT_COMMANDS
    listed = list(shortcuts.items())
    half = (len(listed) + 1) // 2
    right = room.copy()
    left = cut_left(right, (room.width - COLUMN_GAP) / 2, COLUMN_GAP)
    _paint_shortcut_column(ui, dict(listed[:half]), left)
    _paint_shortcut_column(ui, dict(listed[half:]), right)
    cut_top(room, max(left.top, right.top) - room.top, gap=4)


def _paint_shortcut_column(ui: Widgets, shortcuts: dict[str, str], room: FRect) -> None:
    """A meaning that is too long for its column wraps."""
    keys_width = max(ui.pen.width(as_shown(keys)) for keys in shortcuts)
    keys_left = cut_left(room, keys_width, COLUMN_GAP).left
    for keys, meaning in shortcuts.items():
        y = room.top + ui.pen.leading(BODY) / 2
        ui.pen.text(as_shown(keys), (keys_left, y), ui.theme.accent)
        ui.paragraph(room, meaning, ui.theme.muted, BODY)


def _paint_notes(ui: Widgets, workspace: Workspace, room: FRect) -> None:
    if workspace.lesson:
        for note in workspace.lesson.notes:
            _prose(ui, room, note)


def _paint_sketches(ui: Widgets, workspace: Workspace, room: FRect) -> None:
    _heading(ui, room, "Your own")
    places = _button_places(room)
    ui.button("new", next(places), "New sketch", partial(new_sketch, workspace), "primary")
    for path in workspace.own_sketches:
        style: ButtonStyle = "chosen" if Target(path) == workspace.target else "plain"
        open_sketch = partial(workspace.open, Target(path))
        ui.button(("sketch", path), next(places), path.name, open_sketch, style)
    for course_name, lessons in groupby(workspace.course.lessons, lambda lesson: lesson.course):
        _heading(ui, room, course_name)
        places = _button_places(room)
        for lesson in lessons:
            lesson_button(ui, workspace, lesson, next(places), numbered_title(workspace, lesson))


def _paint_variables(ui: Widgets, workspace: Workspace, room: FRect) -> None:
    session = workspace.session
    paint_variables(ui, session.instruments, session.report, room)


def _paint_lab(ui: Widgets, workspace: Workspace, room: FRect) -> None:
    from engine.studio.instruments.lab_panel import paint_lab  # it would slow the launch

    session = workspace.session
    save = workspace.exports.save_lab
    paint_lab(ui, workspace.fields, session.instruments, session.report, room, save)


def _paint_export(ui: Widgets, workspace: Workspace, room: FRect) -> None:
    exports = workspace.exports
    places = _button_places(room)
    if exports.progress is not None:
        _prose(ui, room, f"Saving {exports.path.name}")
        bar = cut_top(room, 6, gap=18)
        ui.progress_bar(bar, exports.progress, ui.theme.raised, ui.theme.button)
        ui.button("cancel", next(places), "Cancel", exports.cancel)
        return
    ui.button("png", next(places), "Picture (PNG)", exports.save_picture)
    ui.button("gif", next(places), "Animation (GIF)", partial(exports.save_run, ".gif"))
    ui.button("csv", next(places), "Table of values (CSV)", partial(exports.save_run, ".csv"))
    web_page = partial(exports.save_web_page, workspace.course)
    ui.button("html", next(places), "Web page", web_page)
    cut_top(room, 12)
    _remark(
        ui,
        room,
        "The first three show the run as you saw it, up to the frame on the canvas. An animation "
        "has the last 600 frames, and a table the whole timeline. A web page runs the sketch "
        "itself, with your tweaks, for anyone who has a browser.",
    )
    _remark(ui, room, exports.outcome or f"Files go in {exports.folder}", SMALL)


def _paint_hand_in(ui: Widgets, workspace: Workspace, room: FRect) -> None:
    exports = workspace.exports
    _prose(
        ui, room, "This packs your sketches and progress into one file for your teacher. Your name:"
    )
    places = _button_places(room)
    paint_field(
        ui,
        workspace.fields,
        "learner",
        next(places),
        exports.learner,
        exports.set_learner,
        submit=exports.hand_in,
    )
    ui.button("hand in", next(places), "Make the file", exports.hand_in, "primary")
    cut_top(room, 12)
    _remark(ui, room, exports.outcome)


# By the name that `Workspace.toggle_dialog` takes.
DIALOGS = {
    "help": Dialog("Help", (760, 620), _paint_help),
    "notes": Dialog("Notes", (680, 520), _paint_notes),
    "sketches": Dialog("Sketches", (720, 580), _paint_sketches),
    "variables": Dialog("Plot which variables?", (680, 440), _paint_variables),
    "lab": Dialog("Lab", (910, 560), _paint_lab),
    "export": Dialog("Export", (620, 320), _paint_export),
    "hand in": Dialog("Hand in", (620, 250), _paint_hand_in),
}
