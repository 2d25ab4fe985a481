"""Shortcuts, as written in tooltips and as they arrive from the keyboard."""

import sys

import pygame

MODIFIER = "Cmd" if sys.platform == "darwin" else "Ctrl"
NAMED = {pygame.K_PAGEDOWN: "PageDown", pygame.K_PAGEUP: "PageUp", pygame.K_F1: "F1"}


def shortcut(event: pygame.Event) -> str:
    """Such as "Ctrl+R" or "F1"; empty for a plain key."""
    held = event.mod & (pygame.KMOD_GUI if sys.platform == "darwin" else pygame.KMOD_CTRL)
    # Windows reports AltGr, which types letters, as Ctrl with Alt.
    if held and not event.mod & (pygame.KMOD_ALT | pygame.KMOD_MODE):
        return f"{MODIFIER}+{pygame.key.name(event.key).upper()}"
    return NAMED.get(event.key, "")
