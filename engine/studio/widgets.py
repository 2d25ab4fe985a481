"""Buttons, fields, sliders and scrolling areas, declared afresh each time a panel is painted.

pygame_gui's elements are made when they first come into view and dropped when they leave it, so
a sketch with a hundred constants costs no more than one with five.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any

import pygame
from pygame import FRect
from pygame_gui import UIManager
from pygame_gui.core import ObjectID
from pygame_gui.elements import UIButton, UITextEntryLine

from engine.studio.controls import Action, Control, Controls, Scroller
from engine.studio.pen import Pen
from engine.studio.theme import FAINT, HOVER, ORANGE, RAISED, TEXT, widget_theme

BUTTON_HEIGHT = 28
FRAME_SECONDS = 1 / 60
LEAVING_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE)


class Widgets:
    def __init__(self, pen: Pen, controls: Controls, density: float) -> None:
        self.pen, self.controls = pen, controls
        self.scrollers: dict[Hashable, Scroller] = {}
        # Elements outside the manager's area would be clipped, so it is larger than any window.
        self._manager = UIManager((16384, 16384), widget_theme(pen.zoom), False)
        self._manager.mouse_pos_scale_factor = [density, density]
        self._elements: dict[str, dict[Hashable, Any]] = {}
        self._stale: dict[Hashable, Any] = {}
        self._panel = ""
        self._scroller: Scroller | None = None
        self._typing: tuple[Hashable, Any, str, Callable[[str], object]] | None = None

    @contextmanager
    def panel(self, name: str) -> Iterator[None]:
        self._panel, self._stale = name, self._elements.get(name, {})
        self._elements[name], self.controls.panels[name] = {}, []
        yield
        for element in self._stale.values():
            element.kill()

    def add(self, control: Control) -> bool:
        """Declare a control, and say whether it is in view."""
        control.scroller = self._scroller
        self.controls.panels[self._panel].append(control)
        if control.key == self.controls.focus and not control.takes_text:
            self.pen.outline(control.rect.inflate(6, 6), TEXT)
        return self.in_view(control.rect)

    def in_view(self, rect: FRect) -> bool:
        return self._scroller is None or self._scroller.rect.colliderect(rect)

    def scroll_to(self, rect: FRect) -> None:
        if self._scroller:
            self._scroller.content += rect.height  # it may have just grown; the panel corrects this
            self._scroller.reveal(rect)

    def button_width(self, label: str) -> float:
        return round(self.pen.width(label)) + 22

    def button(
        self,
        key: Hashable,
        rect: FRect,
        label: str,
        action: Action | None,
        style: str = "plain",
        tip: str = "",
    ) -> None:
        """With no action, it is shown disabled."""
        if self.add(Control(key, rect, tip, click=action, focusable=action is not None)):
            label = self.pen.fit(label, rect.width - 8)

            def make(area: pygame.Rect) -> UIButton:
                kind = ObjectID(None, f"@{style}")
                made = UIButton(area, label, self._manager, object_id=kind)
                if action is None:
                    made.disable()  # type: ignore[no-untyped-call]
                return made

            self._show(self._element((key, label, style, action is None), rect, make))

    def field(self, key: Hashable, rect: FRect, text: str, enter: Callable[[str], object]) -> None:
        """`enter` gets what was typed, on Enter or when the focus moves on."""
        if not self.add(Control(key, rect, "Type a value, then press Enter", takes_text=True)):
            return
        entry = self._element(key, rect, lambda area: UITextEntryLine(area, self._manager))
        if self._typing is None or self._typing[0] != key:
            if entry.get_text() != text:
                entry.set_text(text)
                entry.update(0)
            if self.controls.focus == key:
                self._manager.set_focus_set(entry)
                entry.select_range, entry.edit_position = [0, len(text)], len(text)
                self._typing = key, entry, text, enter
        self._show(entry)
        if self.controls.focus == key:
            self.pen.outline(rect, ORANGE)

    def slider(
        self,
        key: Hashable,
        rect: FRect,
        fraction: float,
        move: Callable[[float], object],
        nudge: Callable[[int], object],
        release: Action | None = None,
        *,
        dimmed: bool = False,
        tip: str = "",
    ) -> None:
        """Drawn here: pygame_gui's slider has no filled track and ignores a click on the track."""
        track = FRect(rect.x + 7, rect.centery - 2.5, rect.width - 14, 5)

        def drag(point: tuple[float, float]) -> None:
            move(min(max((point[0] - track.x) / track.width, 0), 1))

        if self.add(Control(key, rect, tip, drag=drag, nudge=nudge, release=release)):
            filled = FRect(track.topleft, (track.width * fraction, track.height))
            self.pen.box(track, RAISED, 2.5)
            self.pen.box(filled, HOVER if dimmed else ORANGE, 2.5)
            self.pen.dot(filled.midright, 7, FAINT if dimmed else TEXT)

    @contextmanager
    def scrolling(self, key: Hashable, rect: FRect) -> Iterator[Scroller]:
        """The body paints from `rect.top - offset`, and sets `content` to the height it used."""
        self._scroller = scroller = self.scrollers.setdefault(key, Scroller(rect))
        scroller.rect = rect
        scroller.move_to(scroller.offset)
        ground = Control(("scroll", key), rect, scroller=scroller)
        self.controls.panels[self._panel].append(ground)
        with self.pen.clipped(rect):
            yield scroller
        ground.focusable = scroller.content > rect.height
        if ground.key == self.controls.focus:
            self.pen.outline(rect, TEXT)
        if ground.focusable:
            self._scroll_bar(key, scroller)
        self._scroller = None

    def handle(self, event: pygame.Event) -> bool:
        """Let the elements see an event, in window points. True if a field took a key."""
        if event.type == pygame.KEYDOWN and self._typing and event.key in LEAVING_KEYS:
            self.controls.focus = None
            self._stop_typing(keep=event.key != pygame.K_ESCAPE)
            return True
        is_mouse = event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        if is_mouse or self._typing:
            self._manager.process_events(event)
        return False

    def update(self) -> None:
        if self._typing and self.controls.focus != self._typing[0]:
            self._stop_typing(keep=True)
        self._manager.update(FRAME_SECONDS)

    @property
    def is_typing(self) -> bool:
        return self._typing is not None

    def finish_typing(self) -> None:
        if self._typing:
            self.controls.focus = None
            self._stop_typing(keep=True)

    def _stop_typing(self, *, keep: bool) -> None:
        if self._typing:
            (_, entry, before, enter), self._typing = self._typing, None
            self._manager.set_focus_set(None)
            entry.kill()  # it would keep showing its caret; the next paint makes another
            pygame.key.start_text_input()  # pygame_gui stops it, which would cost sketches `key`
            if keep and entry.get_text() != before:
                enter(entry.get_text())

    def _scroll_bar(self, key: Hashable, scroller: Scroller) -> None:
        rect = scroller.rect
        length = max(24, rect.height**2 / scroller.content)
        travel, hidden = rect.height - length, scroller.content - rect.height
        thumb = FRect(rect.right - 7, rect.y + travel * scroller.offset / hidden, 4, length)
        self.pen.box(thumb, FAINT, 2)

        def drag(point: tuple[float, float]) -> None:
            scroller.move_to((point[1] - rect.y - length / 2) / travel * hidden)

        lane = FRect(rect.right - 11, rect.y, 11, rect.height)
        self.add(Control(("bar", key), lane, drag=drag, focusable=False))

    def _element(self, key: Hashable, rect: FRect, make: Callable[[pygame.Rect], Any]) -> Any:
        area = self.pen.pixels(rect)
        element = self._stale.pop((key, area.size), None)
        if element is None or not element.alive():
            element = make(area)
            element.update(0)
        elif element.rect.topleft != area.topleft:
            element.set_position(area.topleft)
        self._elements[self._panel][key, area.size] = element
        return element

    def _show(self, element: Any) -> None:
        self.pen.surface.blit(element.image, element.rect, None, pygame.BLEND_PREMULTIPLIED)
