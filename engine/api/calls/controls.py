"""The mouse and keyboard: events in, Processing's variables and handler names out."""

import math
from typing import Any, NamedTuple

import pygame

from engine.api import constants
from engine.api.checks import describe
from engine.api.constants import CENTER, CODED, LEFT, RIGHT
from engine.api.events import InputEvent, Key, MouseButton, MouseMove, MouseWheel

BUTTONS = {1: LEFT, 2: CENTER, 3: RIGHT}
CLICK_SLACK = 3  # pixels that a hand may slip during a click
TYPED_KEYS = {
    pygame.K_BACKSPACE: constants.BACKSPACE,
    pygame.K_TAB: constants.TAB,
    pygame.K_RETURN: constants.ENTER,
    pygame.K_KP_ENTER: constants.ENTER,
    pygame.K_ESCAPE: constants.ESC,
    pygame.K_DELETE: constants.DELETE,
}
KEY_CODES = {
    pygame.K_LEFT: LEFT,
    pygame.K_UP: constants.UP,
    pygame.K_RIGHT: RIGHT,
    pygame.K_DOWN: constants.DOWN,
    **dict.fromkeys((pygame.K_LSHIFT, pygame.K_RSHIFT), constants.SHIFT),
    **dict.fromkeys((pygame.K_LCTRL, pygame.K_RCTRL), constants.CONTROL),
    **dict.fromkeys((pygame.K_LALT, pygame.K_RALT), constants.ALT),
    pygame.K_CAPSLOCK: 20,
    pygame.K_PAGEUP: 33,
    pygame.K_PAGEDOWN: 34,
    pygame.K_END: 35,
    pygame.K_HOME: 36,
    pygame.K_INSERT: 155,
    pygame.K_QUOTE: 222,  # its character's number, 39, is the right arrow's code
    **{pygame.K_F1 + index: 112 + index for index in range(12)},
}


class Held(NamedTuple):
    code: int  # pygame's
    key: str
    key_code: int


class Input(NamedTuple):
    mouse: tuple[int, int] = (0, 0)
    previous: tuple[int, int] = (0, 0)  # pmouseX and pmouseY
    at_last_frame: tuple[int, int] = (0, 0)
    seen: bool = False  # the mouse has been over the canvas
    button: int = 0
    buttons: frozenset[int] = frozenset()
    click: tuple[int, int] | None = None  # where a press began, until it turns into a drag
    key: str = "\0"
    key_code: int = 0
    held: tuple[Held, ...] = ()
    wheel: MouseWheel = MouseWheel(0)


class Controls:
    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self.input = Input()

    def publish(self, now: Input) -> None:
        self.input = now
        names = self._names
        names["mouseX"], names["mouseY"] = now.mouse
        names["pmouseX"], names["pmouseY"] = now.previous
        names["mouseButton"], names["mousePressed"] = now.button, bool(now.buttons)
        names["key"], names["keyCode"], names["keyPressed"] = now.key, now.key_code, bool(now.held)

    def begin_frame(self) -> None:
        """In draw(), pmouseX is where the mouse was a frame ago; in a handler, an event ago."""
        now = self.input
        if not now.mouse == now.previous == now.at_last_frame:
            self.publish(now._replace(previous=now.at_last_frame, at_last_frame=now.mouse))

    def receive(self, event: InputEvent) -> tuple[str, ...]:
        match event:
            case MouseMove():
                now, handlers = self._moved(event)
            case MouseButton():
                now, handlers = self._clicked(event)
            case MouseWheel():
                now, handlers = self.input._replace(wheel=event), ("mouseWheel",)
            case Key():
                now, handlers = self._keyed(event)
        self.publish(now)
        return handlers

    def _moved(self, event: MouseMove | MouseButton) -> tuple[Input, tuple[str, ...]]:
        now, mouse = self.input, (math.floor(event.x), math.floor(event.y))
        if not now.seen:  # or the first line(pmouseX, pmouseY, ...) would start in the corner
            now = now._replace(mouse=mouse, at_last_frame=mouse, seen=True)
        if now.click and math.dist(now.click, mouse) > CLICK_SLACK:
            now = now._replace(click=None)
        handler = "mouseDragged" if now.buttons else "mouseMoved"
        return now._replace(mouse=mouse, previous=now.mouse), (handler,)

    def _clicked(self, event: MouseButton) -> tuple[Input, tuple[str, ...]]:
        now, _ = self._moved(event)
        button = BUTTONS.get(event.button)
        if button is None or not (event.down or button in now.buttons):
            return now, ()
        if event.down:
            now = now._replace(button=button, buttons=now.buttons | {button}, click=now.mouse)
            return now, ("mousePressed",)
        handlers = ("mouseReleased", "mouseClicked") if now.click else ("mouseReleased",)
        return now._replace(button=button, buttons=now.buttons - {button}, click=None), handlers

    def _keyed(self, event: Key) -> tuple[Input, tuple[str, ...]]:
        now = self.input
        others = tuple(held for held in now.held if held.code != event.code)
        if event.down:
            pressed = _translate(event)
            now = now._replace(key=pressed.key, key_code=pressed.key_code, held=(*others, pressed))
            return now, ("keyPressed",) if pressed.key == CODED else ("keyPressed", "keyTyped")
        for held in now.held:
            if held.code == event.code:
                now = now._replace(key=held.key, key_code=held.key_code, held=others)
                return now, ("keyReleased",)
        return now, ()

    def keyIsDown(self, key: str | int) -> bool:
        """Whether a key is held now, such as keyIsDown("w") or keyIsDown(UP)."""
        if isinstance(key, int):
            return any(held.key_code == key for held in self.input.held)
        if not isinstance(key, str) or len(key) != 1:
            raise ValueError(
                f'keyIsDown() needs one letter, like "w", or a name without quotes, like UP, '
                f"but got {describe(key)}."
            )
        lower = key.lower()
        return any(held.key.lower() == lower or held.code == ord(key) for held in self.input.held)


def _translate(event: Key) -> Held:
    if typed := TYPED_KEYS.get(event.code):
        return Held(event.code, str(typed), ord(typed))
    plain = chr(event.code) if 32 <= event.code < 0xD800 else ""
    key = event.text if event.text and event.text.isprintable() else plain or CODED
    return Held(event.code, key, KEY_CODES.get(event.code, ord(plain.upper()[:1] or "\0")))
