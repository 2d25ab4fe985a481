"""The calls of SDL that pygame has none for. Each does the next best thing if it cannot be made."""

import ctypes
import sys
from collections.abc import Sequence
from functools import cache

import pygame
from pygame import Rect

SdlRect = ctypes.c_int * 4


@cache
def _library() -> ctypes.CDLL | None:
    """The SDL that pygame has loaded, or None in a pygame that was built in another way."""
    try:
        library = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.display.__file__)
        library.SDL_GetWindowFromID.restype = ctypes.c_void_p
    except (OSError, AttributeError):
        return None
    return library


def display_bounds(*, usable: bool) -> Rect:
    """The first display in points, or with `usable` its work area.

    pygame knows nothing of the work area, and on Windows it gives the screen's size in pixels.
    """
    bounds = SdlRect()
    if sdl := _library():
        ask = sdl.SDL_GetDisplayUsableBounds if usable else sdl.SDL_GetDisplayBounds
        if ask(0, bounds) == 0:
            return Rect(*bounds)
    return Rect((0, 0), pygame.display.get_desktop_sizes()[0])


def present(window: pygame.Window, areas: Sequence[Rect]) -> None:
    """Put these parts of the window's surface on the screen. They must lie within it."""
    if sdl := _library():
        handle = ctypes.c_void_p(sdl.SDL_GetWindowFromID(window.id))
        rects = (SdlRect * len(areas))(*(SdlRect(*area) for area in areas))
        if sdl.SDL_UpdateWindowSurfaceRects(handle, rects, len(areas)) == 0:
            return
    window.flip()
