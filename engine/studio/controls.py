"""Whatever can be clicked, dragged or reached by keyboard, and which of them has the input."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

import pygame
from pygame import FRect

from engine.studio.pen import Point

Action = Callable[[], object]
ARROWS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
SCROLL_KEYS = {pygame.K_UP: -1, pygame.K_DOWN: 1}
SCROLL_STEP = 44
DOUBLE_CLICK_MS = 400


@dataclass
class Scroller:
    rect: FRect
    offset: float = 0
    content: float = 0

    def move_to(self, offset: float) -> None:
        self.offset = round(max(0, min(offset, self.content - self.rect.height)))

    def reveal(self, rect: FRect) -> None:
        above, below = rect.top - 4 - self.rect.top, rect.bottom + 24 - self.rect.bottom
        self.move_to(self.offset + (above if above < 0 else max(below, 0)))


@dataclass
class Control:
    key: Hashable
    rect: FRect
    tip: str = ""
    click: Action | None = None
    double_click: Action | None = None
    press: Action | None = None
    drag: Callable[[Point], object] | None = None
    release: Action | None = None
    nudge: Callable[[int], object] | None = None
    takes_text: bool = False
    focusable: bool = True
    scroller: Scroller | None = None

    def covers(self, point: Point) -> bool:
        in_view = self.scroller is None or self.scroller.rect.collidepoint(point)
        return in_view and self.rect.collidepoint(point)


class Controls:
    """Panels declare their controls as they paint, so this is always what is on the screen."""

    def __init__(self) -> None:
        self.panels: dict[str, list[Control]] = {}  # in painting order; "dialog" shuts out the rest
        self.focus: Hashable = None  # None: the keys go to the sketch
        self.held: Control | None = None
        self.mouse: Point = (-1, -1)
        self.pressed_at: Point = (0, 0)
        self._last_click: tuple[Hashable, int] = None, 0

    def reachable(self) -> list[Control]:
        return self.panels.get("dialog") or [it for panel in self.panels.values() for it in panel]

    def find(self, key: Hashable) -> Control | None:
        return next((it for it in self.reachable() if it.key == key), None)

    @property
    def hovered(self) -> Control | None:
        return next((it for it in reversed(self.reachable()) if it.covers(self.mouse)), None)

    @property
    def focused(self) -> Control | None:
        return None if self.focus is None else self.find(self.focus)

    def handle(self, event: pygame.Event) -> bool:
        """Whether a control used the event. Mouse positions are in layout units."""
        self.mouse = getattr(event, "pos", self.mouse)
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button == 1:
                return self._press()
            case pygame.MOUSEMOTION if self.held:
                if self.held.drag:
                    self.held.drag(self.mouse)
                return True
            case pygame.MOUSEBUTTONUP if event.button == 1 and self.held:
                self._release(self.held)
                return True
            case pygame.MOUSEWHEEL:
                return self._scroll(self.hovered, -event.y)
            case pygame.KEYDOWN:
                return self._key(event)
            case pygame.WINDOWLEAVE if not self.held:
                self.mouse = -1, -1
        return False

    def _press(self) -> bool:
        self.held = control = self.hovered
        self.pressed_at = self.mouse
        self.focus = control.key if control and control.takes_text else None
        if control and control.press:
            control.press()
        if control and control.drag:
            control.drag(self.mouse)
        return control is not None

    def _release(self, control: Control) -> None:
        self.held = None
        if control.release:
            control.release()
        if control.covers(self.mouse):
            (last, then), now = self._last_click, pygame.time.get_ticks()
            twice = last == control.key and now - then < DOUBLE_CLICK_MS
            self._last_click = None if twice else control.key, now
            if action := (twice and control.double_click) or control.click:
                action()

    def _scroll(self, control: Control | None, steps: float) -> bool:
        if control and control.scroller:
            control.scroller.move_to(control.scroller.offset + steps * SCROLL_STEP)
        return control is not None

    def _key(self, event: pygame.Event) -> bool:
        control, shifted = self.focused, event.mod & pygame.KMOD_SHIFT
        in_controls = control is not None or bool(self.panels.get("dialog"))
        if event.key == pygame.K_F6 or (event.key == pygame.K_TAB and in_controls):
            self._move_focus(-1 if shifted else 1, by_panel=event.key == pygame.K_F6)
            return True
        if control is None:
            return False
        if event.key == pygame.K_ESCAPE:
            self.focus = None
        elif event.key in SCROLL_KEYS:
            self._scroll(control, SCROLL_KEYS[event.key])
        elif event.key in ARROWS and control.nudge:
            control.nudge(ARROWS[event.key] * (10 if shifted else 1))
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE):
            self._activate(control)
        return True

    def _activate(self, control: Control) -> None:
        if action := control.click or control.double_click:
            action()

    def _move_focus(self, direction: int, *, by_panel: bool) -> None:
        stops = [it for it in self.reachable() if it.focusable]
        if not stops:
            return
        keys = [it.key for it in stops]
        here = keys.index(self.focus) if self.focus in keys else -1 if direction > 0 else 0
        firsts = [next((it.key for it in p if it.focusable), None) for p in self.panels.values()]
        for distance in range(1, len(stops) + 1):
            control = stops[(here + direction * distance) % len(stops)]
            if not by_panel or control.key in firsts:
                break
        self.focus = control.key
        if control.scroller:
            control.scroller.reveal(control.rect)
