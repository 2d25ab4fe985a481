"""What the window tells a sketch about the mouse and keys, in sketch coordinates."""

from dataclasses import dataclass


@dataclass(frozen=True)
class MouseMove:
    x: float
    y: float


@dataclass(frozen=True)
class MouseButton:
    x: float
    y: float
    button: int  # pygame's: 1 left, 2 middle, 3 right
    down: bool


@dataclass(frozen=True)
class MouseWheel:
    count: int  # positive toward the user


@dataclass(frozen=True)
class Key:
    code: int  # pygame's keycode
    text: str  # pygame's event.unicode
    down: bool


InputEvent = MouseMove | MouseButton | MouseWheel | Key
