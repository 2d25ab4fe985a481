"""The one table of commands. Buttons, keys and the help page all come from it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from engine.studio.controls import Action
from engine.studio.desk import Desk
from engine.studio.keys import MODIFIER as CTRL
from engine.studio.widgets import BUTTON_HEIGHT, Widgets


@dataclass(frozen=True)
class Command:
    label: str
    key: str
    help: str
    action: Callable[[Desk], Action | None]  # None while there is nothing for it to do

    @property
    def tip(self) -> str:
        return f"{self.help}  ({self.key})" if self.key else self.help


def _dialog(name: str) -> Callable[[Desk], Action]:
    return lambda desk: partial(desk.toggle_dialog, name)


def _step_back(desk: Desk) -> Action | None:
    history = desk.session.live.history
    possible = history.cursor > 0 and not history.obstacle
    return partial(desk.session.seek, desk.session.frame - 1) if possible else None


def _with_tweaks(method: Callable[[Desk], None]) -> Callable[[Desk], Action | None]:
    return lambda desk: partial(method, desk) if desk.session.live.tweaks else None


def _undo_keep(desk: Desk) -> Action | None:
    return desk.undo_keep if desk.session.live.can_undo_keep else None


COMMANDS = {
    "play": Command("Play", f"{CTRL}+P", "Play or pause", lambda desk: desk.toggle_play),
    "step back": Command("Step back", f"{CTRL}+,", "Go back one frame", _step_back),
    "step": Command("Step", f"{CTRL}+.", "Go on one frame", lambda desk: desk.step),
    "rerun": Command("Rerun", f"{CTRL}+R", "Start again from frame 0", lambda desk: desk.rerun),
    "speed": Command("Speed", f"{CTRL}+L", "Slow motion", lambda desk: desk.next_speed),
    "keep": Command(
        "Keep in file",
        f"{CTRL}+S",
        "Write your tweaks into the sketch",
        _with_tweaks(Desk.keep_in_file),
    ),
    "undo keep": Command(
        "Undo keep", f"{CTRL}+Z", "Put the file back as it was before Keep in file", _undo_keep
    ),
    "undo": Command(
        "Undo tweaks",
        f"{CTRL}+U",
        "Go back to the numbers in the file",
        _with_tweaks(Desk.undo_tweaks),
    ),
    "edit": Command(
        "Open in editor", f"{CTRL}+E", "Edit the sketch in your own editor", lambda desk: desk.edit
    ),
    "back": Command("Back", "PageUp", "The previous lesson", lambda desk: desk.neighbour(-1)),
    "next": Command("Next lesson", "PageDown", "The next lesson", lambda desk: desk.neighbour(1)),
    "notes": Command("Notes", f"{CTRL}+N", "More about this lesson, and Restore", _dialog("notes")),
    "sketches": Command(
        "More sketches", f"{CTRL}+O", "Every lesson, and your own", _dialog("sketches")
    ),
    "export": Command(
        "Export", f"{CTRL}+G", "Save a picture, an animation or a table", _dialog("export")
    ),
    "help": Command("Help", "F1", "Keys and tips", _dialog("help")),
}
BY_KEY = {command.key: command for command in COMMANDS.values()}


def command_button(
    ui: Widgets,
    desk: Desk,
    name: str,
    at: tuple[float, float],
    *,
    align: float = 0,
    style: str = "plain",
    label: str = "",
    width: float = 0,
) -> FRect:
    """`at` is its top left, or with align = 1 its top right."""
    command = COMMANDS[name]
    label = label or command.label
    width = width or ui.button_width(label)
    rect = FRect(at[0] - width * align, at[1], width, BUTTON_HEIGHT)
    ui.button(name, rect, label, command.action(desk), style, command.tip)
    return rect
