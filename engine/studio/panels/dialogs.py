"""The pages that open over the window: help, notes, sketches, variables and exports."""

from collections.abc import Callable, Hashable
from functools import partial

from pygame import BLEND_RGB_MULT, FRect

from engine.course.course import Target
from engine.studio.actions import COMMANDS
from engine.studio.controls import Action, Control
from engine.studio.desk import Desk
from engine.studio.panels.header import lesson_button, lesson_label
from engine.studio.panels.plot import plottable
from engine.studio.theme import DIMMING, HEADING, HOVER, MUTED, ORANGE, PANEL, RAISED, TEXT, TITLE
from engine.studio.widgets import BUTTON_HEIGHT, Widgets

WIDTH, COLUMNS = 680, 3
TIPS = (
    "Drag a slider, or any underlined number in the code, and the motion changes at once. To "
    "change more, press Open in editor and save: the sketch carries on with your edit. Pause to "
    "see what comes next, and drag the timeline to go back."
)
FOCUS_KEYS = {
    "F6": "Move the keyboard to the next panel. Until then, plain keys go to the sketch",
    "Tab": "The next control; Enter presses it, and the arrows slide and scroll",
    "Esc": "Give the keyboard back to the sketch",
}


class Page:
    """Lays text and buttons down the dialog."""

    def __init__(self, ui: Widgets, left: float, top: float) -> None:
        self.ui, self.left, self.y, self.width = ui, left, top, WIDTH - 48
        self._column = 0

    def heading(self, text: str) -> None:
        self.end_row()
        self.ui.pen.text(text, (self.left, self.y + 16), TEXT, HEADING)
        self.y += 32

    def words(self, text: str, colour: str = TEXT) -> None:
        self.end_row()
        self.y += self.ui.pen.paragraph(text, (self.left, self.y), self.width, colour) + 10

    def cell(self) -> FRect:
        if self._column == COLUMNS:
            self.end_row()
        lane, self._column = (self.width + 6) // COLUMNS, self._column + 1
        return FRect(self.left + lane * (self._column - 1), self.y, lane - 6, BUTTON_HEIGHT)

    def button(self, key: Hashable, label: str, action: Action, *, chosen: bool = False) -> None:
        self.ui.button(("page", key), self.cell(), label, action, "primary" if chosen else "plain")

    def end_row(self) -> None:
        self.y += (BUTTON_HEIGHT + 6) * bool(self._column)
        self._column = 0


def paint_dialog(ui: Widgets, desk: Desk, window: FRect) -> None:
    title, fill = DIALOGS[desk.dialog]
    pen, key, close = ui.pen, ("dialog", desk.dialog), partial(desk.toggle_dialog, desk.dialog)
    pen.surface.fill(DIMMING, special_flags=BLEND_RGB_MULT)
    content = ui.scrollers[key].content if key in ui.scrollers else 300
    top = max(20, (window.height - 620) // 2)  # fixed, so that nothing moves as the height settles
    rect = FRect(
        (window.width - WIDTH) // 2, top, WIDTH, min(content + 72, window.height - 20 - top)
    )
    ui.add(Control("outside", window, click=close, focusable=False))
    ui.add(Control("inside", rect, focusable=False))
    pen.box(rect.inflate(2, 2), HOVER, 11)
    pen.box(rect, PANEL, 10)
    pen.text(title, (rect.x + 24, rect.y + 28), TEXT, TITLE)
    body = FRect(rect.x, rect.y + 52, rect.width, rect.height - 68)
    with ui.scrolling(key, body) as scroller:
        page = Page(ui, rect.x + 24, body.y + 4 - scroller.offset)
        fill(page, desk)
        page.end_row()
        scroller.content = page.y - body.y + scroller.offset
    label = "Cancel" if desk.export else "Close"
    ui.button(
        "close", FRect(rect.right - 96, rect.y + 14, 72, BUTTON_HEIGHT), label, close, tip="Esc"
    )


def _help(page: Page, desk: Desk) -> None:
    page.words(TIPS)
    for key, words in ({it.key: it.help for it in COMMANDS.values()} | FOCUS_KEYS).items():
        page.ui.pen.text(key, (page.left, page.y + 9), ORANGE)
        page.ui.pen.text(words, (page.left + 90, page.y + 9), MUTED)
        page.y += 19
    page.heading("Your editor")
    editors, store = desk.editors, desk.course.store
    chosen = store.get("editor", "").get("name")
    chosen = chosen if chosen in editors else next(iter(editors), None)
    for name in editors:
        page.button(
            name, name, partial(store.put, "editor", "", {"name": name}), chosen=name == chosen
        )
    page.words(f"Any editor will do. Your files are in {desk.course.folder.root}", MUTED)


def _notes(page: Page, desk: Desk) -> None:
    for note in desk.session.lesson.notes:
        page.words(note)
    if desk.session.target.lesson:
        page.heading("Start this lesson over")
        page.words("Put the sketch back as it came. Your version is kept as a backup.", MUTED)
        page.button("restore", "Restore original", desk.restore)


def _sketches(page: Page, desk: Desk) -> None:
    heading = ""
    for lesson in desk.course.lessons:
        if lesson.course != heading:
            page.heading(heading := lesson.course)
        lesson_button(page.ui, desk, lesson, lesson_label(desk, lesson), page.cell(), "plain")
    page.heading("Your own")
    page.button("new", "+ New sketch", desk.new_sketch)
    for path in desk.course.own_sketches():
        here = path == desk.session.target.path
        page.button(path, path.name, partial(desk.open, Target(path)), chosen=here)


def _variables(page: Page, desk: Desk) -> None:
    def choose(name: str) -> None:
        desk.session.plotted, desk.dialog = name, ""

    for name in plottable(desk.session):
        page.button(name, name, partial(choose, name), chosen=name == desk.session.plotted)


def _export(page: Page, desk: Desk) -> None:
    rate = desk.session.rate / desk.session.speed
    page.button("png", "Picture, as it is now (PNG)", partial(desk.start_export, ".png"))
    for kind, suffix in (("Animation (GIF)", ".gif"), ("Table of values (CSV)", ".csv")):
        page.heading(kind)
        for seconds in (5, 15, 30):
            start = partial(desk.start_export, suffix, round(seconds * rate))
            page.button((suffix, seconds), f"The first {seconds} seconds", start)
    folder = desk.course.folder.root / "exports"
    page.words(
        f"Animations and tables start from frame 0, with your tweaks. Files go in {folder}", MUTED
    )


def _progress(page: Page, desk: Desk) -> None:
    if export := desk.export:
        page.words(
            f"{export.path.name}: frame {min(export.done, export.frames)} of {export.frames}"
        )
        share = min(export.done / max(export.frames, 1), 1)
        page.ui.pen.box(FRect(page.left, page.y, page.width, 6), RAISED, 3)
        page.ui.pen.box(FRect(page.left, page.y, page.width * share, 6), ORANGE, 3)
        page.y += 16


DIALOGS: dict[str, tuple[str, Callable[[Page, Desk], None]]] = {
    "help": ("Help", _help),
    "notes": ("Notes", _notes),
    "sketches": ("Sketches", _sketches),
    "variables": ("Plot which variable?", _variables),
    "export": ("Export", _export),
    "progress": ("Exporting", _progress),
}
