"""Commands, and the one way from a key press to a shortcut, which is written like "Ctrl+R".

A key goes by its label. If that is not ASCII, it goes by the label at its place on a US keyboard.
"""

import sys
from string import ascii_lowercase
from typing import NamedTuple

import pygame

from engine.studio.ui.controls import Action

KEYS_WITHOUT_CTRL = {
    pygame.K_PAGEDOWN: "PageDown",
    pygame.K_PAGEUP: "PageUp",
    **{pygame.K_F1 + index: f"F{index + 1}" for index in range(12)},
}
KEY_NAMES = KEYS_WITHOUT_CTRL | {
    pygame.K_SPACE: "Space",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
    pygame.K_KP_DIVIDE: "/",
    pygame.K_KP_0: "0",
}
US_LETTERS = dict(enumerate(ascii_lowercase, pygame.KSCAN_A))  # by place, which is the scancode
US_SIGNS = {pygame.KSCAN_0: "0", pygame.KSCAN_COMMA: ",", pygame.KSCAN_PERIOD: "."}
KEYPAD_WITHOUT_NUM_LOCK = {
    pygame.K_KP_7: pygame.K_HOME,
    pygame.K_KP_8: pygame.K_UP,
    pygame.K_KP_9: pygame.K_PAGEUP,
    pygame.K_KP_4: pygame.K_LEFT,
    pygame.K_KP_6: pygame.K_RIGHT,
    pygame.K_KP_1: pygame.K_END,
    pygame.K_KP_2: pygame.K_DOWN,
    pygame.K_KP_3: pygame.K_PAGEDOWN,
    pygame.K_KP_PERIOD: pygame.K_DELETE,
}
# SDL tells only a key's label without Shift, and calls every key of the top row by its digit.
# So each way in which a keyboard has one of our signs is listed here.
SAME_SHORTCUT = {
    "Ctrl+=": "Ctrl++",
    "Ctrl+1": "Ctrl++",  # Czech, Swiss
    "Ctrl+6": "Ctrl+-",  # French
    "Ctrl+Shift+;": "Ctrl+.",  # French
    "Ctrl+Shift+7": "Ctrl+/",  # German, and many more
    "Ctrl+Shift+:": "Ctrl+/",  # French
    "Ctrl+Shift+Ú": "Ctrl+/",  # Czech
    "Ctrl+Shift+\\": "Ctrl+/",  # Russian
    # Second keys, for those who know them from other programs.
    "Ctrl+Shift+Z": "Ctrl+Y",
    "Ctrl+]": "Ctrl+PageDown",
    "Ctrl+[": "Ctrl+PageUp",
    "Ctrl+Space": "Ctrl+I",
}


class Command(NamedTuple):
    """Something that a button, a menu item or a shortcut does. state/commands.py lists them."""

    label: str
    action: Action | None  # None while there is nothing for it to do
    keys: str = ""  # its shortcut
    help: str = ""

    @property
    def tip(self) -> str:
        return f"{self.help}  ({as_shown(self.keys)})" if self.keys else self.help


Commands = dict[str, Command]  # by name


def is_mac() -> bool:
    return sys.platform == "darwin"


def command_held(modifiers: int) -> bool:
    """Whether Ctrl is down, or Cmd on a Mac."""
    if modifiers & (pygame.KMOD_ALT | pygame.KMOD_MODE):
        return False  # Windows reports AltGr, which types letters, as Ctrl with Alt
    return bool(modifiers & (pygame.KMOD_GUI if is_mac() else pygame.KMOD_CTRL))


def standard_key(event: pygame.Event) -> int:
    """The code of the key that a press stands for: Home for the keypad's, and A for ф or α."""
    key: int = event.key
    if key in KEYPAD_WITHOUT_NUM_LOCK:
        types_digits = event.mod & pygame.KMOD_NUM or is_mac()  # a Mac has no Num Lock
        return key if types_digits else KEYPAD_WITHOUT_NUM_LOCK[key]
    if not _label(key).isascii() and (letter := US_LETTERS.get(_scancode(event))):
        return ord(letter)
    return key


def shortcut(event: pygame.Event) -> str:
    """The shortcut that a key press is, such as "Ctrl+R" or "F1"; empty for a plain key."""
    key = standard_key(event)
    # macOS keeps Cmd+Space for itself, so there Control will do.
    is_mac_space = is_mac() and key == pygame.K_SPACE and event.mod & pygame.KMOD_CTRL
    if not (command_held(event.mod) or is_mac_space):
        return KEYS_WITHOUT_CTRL.get(key, "")
    name = _label(key)
    if not name.isascii():
        name = US_SIGNS.get(_scancode(event), name)
    keys = f"Ctrl+{name}"
    with_shift = f"Ctrl+Shift+{name}"
    # Some keyboards need Shift for a sign such as +, so by itself it counts only with letters.
    if event.mod & pygame.KMOD_SHIFT and (name.isalpha() or with_shift in SAME_SHORTCUT):
        keys = with_shift
    return SAME_SHORTCUT.get(keys, keys)


def _label(key: int) -> str:
    """A key's name. One that types a character has that character's number as its code."""
    if key in KEY_NAMES:
        return KEY_NAMES[key]
    return chr(key).upper() if key <= sys.maxunicode else pygame.key.name(key)


def _scancode(event: pygame.Event) -> int:
    return getattr(event, "scancode", pygame.KSCAN_UNKNOWN)


def as_shown(keys: str) -> str:
    """A shortcut as this system's keyboard spells it."""
    return keys.replace("Ctrl", "Cmd") if is_mac() else keys
