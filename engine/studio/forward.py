"""Passes the window's mouse and keys on to a sketch, in the sketch's own coordinates."""

from collections.abc import Callable

import pygame
from pygame import FRect

from engine.api import InputEvent, Key, MouseButton, MouseMove, MouseWheel


class Forwarder:
    def __init__(self, send: Callable[[InputEvent], None]) -> None:
        self.canvas = FRect(0, 0, 1, 1)  # where it is, in the units of the events
        self.size = 1, 1  # the sketch's own
        self._send = send
        self._keys: dict[int, str] = {}
        self._buttons: set[int] = set()
        self._mouse = 0.0, 0.0

    def forward(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.MOUSEMOTION if self._buttons or self.canvas.collidepoint(event.pos):
                self._send(MouseMove(*self._place(event.pos)))
            case pygame.MOUSEBUTTONDOWN if event.button <= 3 and self.canvas.collidepoint(
                event.pos
            ):
                self._buttons.add(event.button)
                self._send(MouseButton(*self._place(event.pos), event.button, True))
            case pygame.MOUSEBUTTONUP if event.button in self._buttons:
                self._buttons.remove(event.button)
                self._send(MouseButton(*self._place(event.pos), event.button, False))
            case pygame.MOUSEWHEEL if event.y:
                self._send(MouseWheel(-event.y))
            case pygame.KEYDOWN:
                self._keys[event.key] = event.unicode
                self._send(Key(event.key, event.unicode, True))
            case pygame.KEYUP if event.key in self._keys:
                self._send(Key(event.key, self._keys.pop(event.key), False))
            case pygame.WINDOWFOCUSLOST:
                self.release_all()

    def release_all(self) -> None:
        """Whatever is let go while another window has the focus is never reported to us."""
        while self._keys:
            self._send(Key(*self._keys.popitem(), False))
        while self._buttons:
            self._send(MouseButton(*self._mouse, self._buttons.pop(), False))

    def _place(self, position: tuple[float, float]) -> tuple[float, float]:
        canvas = self.canvas
        self._mouse = (
            (position[0] - canvas.x) * self.size[0] / canvas.width,
            (position[1] - canvas.y) * self.size[1] / canvas.height,
        )
        return self._mouse
