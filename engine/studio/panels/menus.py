"""The two menus, "menu" and "views", which hold all that is not on the first screen."""

from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from engine.motion.readings import VIEWS
from engine.studio.state.workspace import Workspace
from engine.studio.ui.controls import Action, Control
from engine.studio.ui.cutting import cut_top
from engine.studio.ui.keys import as_shown
from engine.studio.ui.theme import SMALL
from engine.studio.ui.widgets import Widgets

# The names of commands, in groups.
MAIN_MENU = (
    ("notes", "help"),
    ("keep", "undo tweaks", "rename", "versions", "restore", "catch up"),
    ("copy", "outside", "export", "hand in"),
    ("theme", "larger", "smaller"),
)
VIEWS_MENU = (("lab",), ("speed", "step back", "step"))  # under the views themselves
LEAVE_MENU_OPEN = {"larger", "smaller", "theme", "speed", "step back", "step"}

WIDTHS = {"menu": 270, "views": 220}
ITEM_HEIGHT = 28
SEPARATOR_HEIGHT = 9
PADDING = 6


class MenuItem(NamedTuple):
    key: Hashable
    label: str
    action: Action | None
    shortcut: str = ""
    ticked: bool = False


def paint_menu(ui: Widgets, workspace: Workspace, window: FRect) -> None:
    """Paint the menu that is open."""
    if not workspace.menu:  # it has closed since the panels were laid out
        return
    groups = _groups(ui, workspace)
    height = sum(len(group) * ITEM_HEIGHT + SEPARATOR_HEIGHT for group in groups) - SEPARATOR_HEIGHT
    box = _place(ui, workspace.menu, height + 2 * PADDING, window)
    ui.catch_clicks("outside", window, workspace.close_popup)
    ui.floating_card(box)
    with ui.scrolling(("menu", workspace.menu), box.inflate(0, -2 * PADDING)) as area:
        area.content = height
        room = area.page().inflate(-2 * PADDING, 0)
        for group in groups:
            for item in group:
                _paint_item(ui, item, cut_top(room, ITEM_HEIGHT))
            separator = cut_top(room, SEPARATOR_HEIGHT)
            ui.pen.box(separator.inflate(-2 * PADDING, 1 - SEPARATOR_HEIGHT), ui.theme.raised)


def _place(ui: Widgets, name: str, height: float, window: FRect) -> FRect:
    """Where a menu goes: by the button of the same name, toward the middle of the window."""
    button = window
    for control in ui.controls.in_all_panels():
        if control.key == name:
            button = control.rect
    inside = window.inflate(-16, -16)
    box = FRect(0, 0, WIDTHS[name], min(height, inside.height))
    if button.centery > window.centery:
        # Beside the canvas, to leave it in view, and at the very bottom, as the button moves when
        # a plot opens.
        box.bottomleft = button.right + 8, window.bottom
    else:
        box.topright = button.right, button.bottom + 6
    return box.clamp(inside)


def _groups(ui: Widgets, workspace: Workspace) -> list[list[MenuItem]]:
    """The items of the open menu."""

    def command_items(names: tuple[str, ...]) -> list[MenuItem]:
        return [_command_item(ui, workspace, name) for name in names]

    if workspace.menu == "menu":
        return list(map(command_items, MAIN_MENU))
    return [_view_items(workspace), *map(command_items, VIEWS_MENU)]


def _command_item(ui: Widgets, workspace: Workspace, name: str) -> MenuItem:
    command = ui.commands[name]

    def choose() -> None:
        if name not in LEAVE_MENU_OPEN:
            workspace.close_popup()
        if command.action:
            command.action()

    action = choose if command.action else None
    return MenuItem(("item", name), command.label, action, as_shown(command.keys))


def _view_items(workspace: Workspace) -> list[MenuItem]:
    instruments = workspace.session.instruments
    items = [MenuItem(("view", "code"), "Code", workspace.toggle_code, ticked=workspace.shows_code)]
    for view, (label, _) in VIEWS.items():
        toggle = partial(instruments.toggle, view)
        items.append(MenuItem(("view", view), label, toggle, ticked=view in instruments.views))
    return items


def _paint_item(ui: Widgets, item: MenuItem, rect: FRect) -> None:
    theme = ui.theme
    ui.add(Control(item.key, rect, click=item.action, focusable=item.action is not None))
    if item.action and ui.hovered == item.key:
        ui.pen.box(rect, theme.raised, radius=6)
    if item.ticked:
        ui.pen.tick((rect.x + 14, rect.centery), theme.accent)
    ui.pen.text(item.label, (rect.x + 28, rect.centery), theme.text if item.action else theme.muted)
    ui.pen.text(item.shortcut, (rect.right - 10, rect.centery), theme.muted, SMALL, align=1)
