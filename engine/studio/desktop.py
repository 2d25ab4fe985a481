"""How much of the screen a window may take. All sizes are in points."""

from pygame import Rect

from engine.studio.sdl import display_bounds

TASKBAR_HEIGHT = 60  # kept clear even if the system tells of none, as when it hides itself
TITLE_BAR_HEIGHT = 32
BORDER = 4


def room_for_window() -> Rect:
    """Where the inside of a window can be, with its whole frame in the work area."""
    return room_on(display_bounds(usable=False), display_bounds(usable=True))


def room_on(screen: Rect, work_area: Rect) -> Rect:
    left = work_area.left + BORDER
    right = work_area.right - BORDER
    top = work_area.top + TITLE_BAR_HEIGHT
    bottom = min(work_area.bottom, screen.bottom - TASKBAR_HEIGHT) - BORDER
    return Rect(left, top, right - left, bottom - top)
