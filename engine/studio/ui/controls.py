"""Whatever can be clicked, dragged or reached by keyboard, and which of them has the input."""

import math
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import pygame
from pygame import FRect

from engine.api.recording.frame import Point

Action = Callable[[], object]
NUDGE_KEYS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
SCROLL_KEYS = {pygame.K_UP: -1, pygame.K_DOWN: 1}
CLICK_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)
SCROLL_STEP = 44  # for one click of the wheel
DOUBLE_CLICK_SECONDS = 0.4
DOUBLE_CLICK_DISTANCE = 4
OFF_WINDOW = (-1, -1)
CODE_KEY = "code"  # of the code editor's control


class Press(NamedTuple):
    """A press of the left mouse button."""

    point: Point
    clicks: int = 1  # 2 for the second press of a double click, and so on
    shift: bool = False
    control_key: Hashable = None  # of the control that it was on
    time: float = 0


@dataclass
class ScrollArea:
    """A part of a panel that scrolls, as last painted. `Controls.scrolled` keeps its offset."""

    key: Hashable
    rect: FRect  # on the screen
    offset: float  # how far down it is scrolled
    content: float = 0  # the height of all that is in it

    def page(self) -> FRect:
        """Where to paint the content: `rect`, moved up as far as it is scrolled."""
        return self.rect.move(0, -self.offset)


@dataclass
class Control:
    """A rectangle that takes input, and the functions to call for each kind of input."""

    key: Hashable  # its name, by which it is known from one painting to the next
    rect: FRect
    tip: str = ""
    click: Action | None = None  # also Enter, when it has the keyboard
    press: Callable[[Press], object] | None = None  # with none, a press calls `drag`
    drag: Callable[[Point], object] | None = None  # each move while it is held
    release: Action | None = None
    nudge: Callable[[int], object] | None = None  # the left and right arrows
    wheel: Callable[[float, float], object] | None = None  # clicks rightward and downward
    # A control with `keys` is typed in. It takes the keyboard when it is clicked, and returns
    # whether it used the event.
    keys: Callable[[pygame.Event], bool] | None = None
    focus: Action | None = None  # when it gets the keyboard
    blur: Action | None = None  # when it loses it
    cursor: int = pygame.SYSTEM_CURSOR_ARROW
    focusable: bool = True  # Tab stops at it
    caret: FRect | None = None  # where an input method should open its list
    area: ScrollArea | None = None  # that it is in

    def covers(self, point: Point) -> bool:
        if not self.rect.collidepoint(point):
            return False
        return self.area is None or self.area.rect.collidepoint(point)


def key_of(control: Control | None) -> Hashable:
    return control.key if control else None


class Controls:
    """The controls on the screen, as the last painting listed them. Hands each its input."""

    def __init__(self) -> None:
        self.panels: dict[str, list[Control]] = {}  # by the panel's name, in painting order
        self.scrolled: dict[Hashable, float] = {}  # the offset of each scroll area, by its key
        self.focused: Control | None = None  # has the keyboard; with None, the sketch has
        self.held: Control | None = None  # by the mouse button
        self.mouse: Point = OFF_WINDOW
        self._last_press = Press(OFF_WINDOW)

    @property
    def focus(self) -> Hashable:
        """The key of the control that has the keyboard."""
        return key_of(self.focused)

    @property
    def hovered(self) -> Control | None:
        """The topmost control under the mouse."""
        x, y = self.mouse
        near = FRect(x - 1, y - 1, 2, 2).collideobjectsall(self.reachable())  # a quick first sift
        for control in reversed(near):
            if control.covers(self.mouse):
                return control
        return None

    def in_all_panels(self) -> list[Control]:
        return list(chain.from_iterable(self.panels.values()))

    def reachable(self) -> list[Control]:
        """The controls that can take input. A dialog or a menu shuts out all that is under it."""
        return self._in_popup() or self.in_all_panels()

    def find(self, key: Hashable) -> Control | None:
        return next((control for control in self.reachable() if control.key == key), None)

    def give_keyboard(self, control: Control | None) -> None:
        before = self.focused
        self.focused = control
        if key_of(before) != key_of(control):
            if before and before.blur:
                before.blur()
            if control and control.focus:
                control.focus()

    def follow_painting(self) -> None:
        """Move the focus to its control as now painted, or let it go if that has gone."""
        if self.focused:
            self.give_keyboard(self.find(self.focus))

    def scroll(self, area: ScrollArea, offset: float) -> None:
        """The offset is kept unrounded, so that a trackpad's small moves add up."""
        self.scrolled[area.key] = max(0, min(offset, area.content - area.rect.height))

    def handle(self, event: pygame.Event) -> bool:
        """Act on an event, whose position is in layout units. Returns whether a control used it."""
        self.mouse = getattr(event, "pos", self.mouse)
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                return self._press()
            case pygame.MOUSEMOTION if self.held:
                if self.held.drag:
                    self.held.drag(self.mouse)
                return True
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT and self.held:
                self._release(self.held)
                return True
            case pygame.MOUSEMOTION if not self._is_where_last_pressed():
                self._last_press = Press(OFF_WINDOW)  # so the next press is no double click
            case pygame.MOUSEWHEEL if control := self.hovered:
                self._wheel(control, event.precise_x, -event.precise_y)  # SDL's y is upward
                return True
            case pygame.KEYDOWN:
                return self._key(event)
            case pygame.WINDOWLEAVE if not self.held:
                self.mouse = OFF_WINDOW
        return False

    def _in_popup(self) -> list[Control] | None:
        """The controls of the dialog or menu, if one is open."""
        return self.panels.get("dialog") or self.panels.get("menu")

    def _press(self) -> bool:
        """Act on a press of the left button. Returns whether it was on a control."""
        control = self.hovered
        last = self._last_press
        now = time.monotonic()
        clicks = 1
        if self._is_where_last_pressed() and now - last.time < DOUBLE_CLICK_SECONDS:
            if control and control.key != last.control_key:
                # It is the rest of a double click, on something that the first half brought up.
                self.held = None
                return True
            clicks = last.clicks + 1
        shift = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
        self._last_press = Press(self.mouse, clicks, shift, key_of(control), now)
        self.held = control
        if control is None:
            self.give_keyboard(None)
            return False
        if not (self.focus == CODE_KEY and self._goes_with_typing(control)):
            self.give_keyboard(control if control.keys else None)
        if control.press:
            control.press(self._last_press)
        elif control.drag:
            control.drag(self.mouse)
        return True

    def _goes_with_typing(self, control: Control) -> bool:
        """Whether a click on this control leaves the keyboard with the code.

        Hints and the cards over the canvas do, and so does a click that just misses them.
        """
        is_inert = not (control.click or control.press or control.drag or control.keys)
        return is_inert or control.key == "hint" or control in self.panels.get("stage", ())

    def _is_where_last_pressed(self) -> bool:
        return math.dist(self._last_press.point, self.mouse) < DOUBLE_CLICK_DISTANCE

    def _release(self, control: Control) -> None:
        self.held = None
        if control.release:
            control.release()
        if control.click and control.covers(self.mouse):
            control.click()

    def _wheel(self, control: Control, across: float, down: float) -> None:
        """Give turns of the wheel to the control, or else scroll the area that it is in."""
        if control.wheel:
            control.wheel(across, down)
        elif area := control.area:
            self.scroll(area, self.scrolled.get(area.key, 0) + down * SCROLL_STEP)

    def _key(self, event: pygame.Event) -> bool:
        """Work the controls by keyboard. Returns False if the key is the sketch's."""
        control = self.focused
        shift = event.mod & pygame.KMOD_SHIFT
        if not (control or self._in_popup() or event.key == pygame.K_F6):
            return False
        if event.key in (pygame.K_TAB, pygame.K_F6):
            self._move_focus(-1 if shift else 1, by_panel=event.key == pygame.K_F6)
        elif event.key in SCROLL_KEYS and self.panels.get("menu"):
            self._move_focus(SCROLL_KEYS[event.key], by_panel=False)
        elif event.key == pygame.K_ESCAPE:
            self.give_keyboard(None)
        elif control:
            if event.key in SCROLL_KEYS:
                self._wheel(control, 0, SCROLL_KEYS[event.key])
            elif event.key in NUDGE_KEYS and control.nudge:
                control.nudge(NUDGE_KEYS[event.key] * (10 if shift else 1))
            elif event.key in CLICK_KEYS and control.click:
                control.click()
        return True

    def _move_focus(self, direction: int, *, by_panel: bool) -> None:
        """Give the keyboard to the next control, or with -1 the one before, wrapping round.

        With `by_panel`, go on to one that is the first of its panel.
        """
        stops = [control for control in self.reachable() if control.focusable]
        if not stops:
            return
        keys = [control.key for control in stops]
        index = -1 if direction > 0 else 0  # with no focus, one step leads to the first or last
        if self.focus in keys:
            index = keys.index(self.focus)
        panel_starts = [_first_focusable_key(panel) for panel in self.panels.values()]
        for _ in stops:
            index = (index + direction) % len(stops)
            if not by_panel or keys[index] in panel_starts:
                break
        self.give_keyboard(stops[index])
        self._scroll_into_view(stops[index])

    def _scroll_into_view(self, control: Control) -> None:
        if area := control.area:
            wanted = control.rect.inflate(0, 8)  # with room for the focus ring
            distance = max(wanted.bottom - area.rect.bottom, 0)
            if wanted.top < area.rect.top:
                distance = wanted.top - area.rect.top
            self.scroll(area, area.offset + distance)


def _first_focusable_key(panel: list[Control]) -> Hashable:
    return next((control.key for control in panel if control.focusable), None)
