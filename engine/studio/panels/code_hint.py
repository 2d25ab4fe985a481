"""The tray under the code, for a step's last hint.

It says what to do with the grey lines. If the step has `lines` of its own, it shows those.
"""

from functools import partial

from pygame import FRect

from engine.studio.editor.glyphs import Grid, paint_wrapped
from engine.studio.editor.grey_lines import GreyLines
from engine.studio.state.guide import Guide
from engine.studio.state.workspace import Workspace
from engine.studio.ui.controls import Action
from engine.studio.ui.cutting import cut_bottom, cut_right, cut_top
from engine.studio.ui.theme import BODY, CODE, SMALL
from engine.studio.ui.widgets import BUTTON_GAP, ButtonStyle, Widgets

GAP = 8  # between the code and the tray
PADDING = 14
BAR_HEIGHT = 38
TRAY_BUTTON_HEIGHT = 28
LARGEST_SHARE = 0.45  # of the panel's height


def paint_hint_tray(ui: Widgets, workspace: Workspace, room: FRect) -> None:
    """Paint the tray, if there is a hint for it, and cut it off the bottom of `room`."""
    guide = workspace.on_step
    if not guide:
        return
    if guide.part_shown:
        _paint_part(ui, workspace, guide, room)
    elif hint := workspace.session.editor.hint:
        _paint_directions(ui, workspace, guide, hint, room)


def _paint_directions(
    ui: Widgets, workspace: Workspace, guide: Guide, hint: GreyLines, room: FRect
) -> None:
    """Paint what to do next with the grey lines, and the buttons that go on or hide them."""
    if hint.renames:
        pairs = ", ".join(f"{old} to {new}" for old, new in hint.renames.items())
        words = f"First, rename {pairs}."
        label = "Rename all"
    elif hint.lines_to_type:
        words = "Type over the grey. Enter goes on, and tidies up."
        label = "Go on"
    else:
        words = f"All typed. Press Enter to {what_is_left(hint)}."
        label = "Tidy up"
    words_width = room.width - ui.button_width(label) - ui.button_width("Hide") - 2 * PADDING
    words_height = min(ui.pen.height(words, words_width), room.height * LARGEST_SHARE)
    tray = cut_bottom(room, max(BAR_HEIGHT, words_height + 12), GAP)
    ui.card(tray)
    corner = tray.x + PADDING, tray.centery - words_height / 2
    ui.pen.paragraph(words, corner, words_width, ui.theme.text, BODY)
    row = tray.inflate(-10, TRAY_BUTTON_HEIGHT - tray.height)
    style: ButtonStyle = "plain" if hint.lines_to_type else "primary"
    _button(ui, workspace, row, "hide lines", "Hide", guide.last_hint.hide, "quiet")
    _button(ui, workspace, row, "go on", label, workspace.session.editor.follow_hint, style)


def what_is_left(hint: GreyLines) -> str:
    """What Enter will do once all is typed. A struck line may be moved, and not deleted."""
    struck = hint.lines_to_move + hint.lines_to_delete
    lines = "the struck line" if struck == 1 else "the struck lines"
    if hint.lines_to_move and hint.lines_to_delete:
        return f"move {hint.lines_to_move} of {lines} into place, and delete the rest"
    if hint.lines_to_move:
        return f"move {lines} into place"
    return f"delete {lines}" if struck else "tidy up"


def _paint_part(ui: Widgets, workspace: Workspace, guide: Guide, room: FRect) -> None:
    """Paint the part of the step's own lines that is being shown."""
    grid = Grid.of(ui.pen, CODE)
    # It has room for any part, so that its buttons stay where they are.
    most_lines = max(part.count("\n") + 1 for part in guide.parts)
    height = min(BAR_HEIGHT + most_lines * grid.height + GAP, room.height * LARGEST_SHARE)
    tray = cut_bottom(room, height, GAP)
    ui.card(tray)
    ui.catch_clicks("lines", tray)
    _paint_title_bar(ui, workspace, guide, cut_top(tray, BAR_HEIGHT))
    cut_bottom(tray, GAP - 1)
    with ui.scrolling(("lines", guide.step.id, guide.part_shown), tray) as area:
        page = area.page().inflate(-2 * PADDING, 0)
        for line in guide.parts[guide.part_shown - 1].split("\n"):
            colour = ui.theme.muted if line.lstrip().startswith("#") else ui.theme.text
            cut_top(page, paint_wrapped(ui.pen, grid, line, colour, page))
        area.content = page.top - area.page().top


def _paint_title_bar(ui: Widgets, workspace: Workspace, guide: Guide, bar: FRect) -> None:
    title = "Type these lines"
    if len(guide.parts) > 1:
        title = f"Part {guide.part_shown} of {len(guide.parts)}"
    ui.pen.text(title, (bar.x + PADDING, bar.centery), ui.theme.muted, SMALL)
    row = bar.inflate(-10, TRAY_BUTTON_HEIGHT - bar.height)
    _button(ui, workspace, row, "hide lines", "Hide", guide.hide_lines, "quiet")
    if len(guide.parts) > 1:
        go_on = guide.show_hint if guide.hints_left else None
        go_back = partial(guide.show_hint, -1) if guide.part_shown > 1 else None
        _button(ui, workspace, row, "next part", "Next part", go_on, "primary")
        _button(ui, workspace, row, "part before", "Back", go_back, "quiet")


def _button(
    ui: Widgets,
    workspace: Workspace,
    row: FRect,
    key: str,
    label: str,
    action: Action | None,
    style: ButtonStyle,
) -> None:
    """Cut a button off the right of the row, and paint it if it has an action.

    It gives the keyboard to the code.
    """
    rect = cut_right(row, ui.button_width(label) - 6, BUTTON_GAP)
    if not action:
        return

    def click() -> None:
        action()
        workspace.focus_code()

    ui.button(key, rect, label, click, style)
