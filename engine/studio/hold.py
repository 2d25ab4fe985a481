"""Keeps the window alive in the middle of a call that will not end, and asks what to do.

This runs inside the guard's signal handler, so it never calls into the sketch.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import pygame
from pygame import FRect

from engine.live.guard import Guard, Overrun
from engine.live.problem import Problem
from engine.live.watch import Watcher
from engine.studio.messages import paint_problem
from engine.studio.pen import Pen
from engine.studio.theme import DIMMING, RAISED
from engine.studio.window import density, is_closing

SECONDS, SECONDS_FOR_SETUP, EXTENSION = 1.0, 10.0, 10.0
CHOICES = {"Keep waiting (Enter)": True, "Stop (Esc)": False}


def _limit(overrun: Overrun) -> float:
    return SECONDS_FOR_SETUP if overrun.call == "setup()" else SECONDS


@contextmanager
def without_asking(guard: Guard) -> Iterator[None]:
    """For runs that the learner cannot see, and so should not be asked about."""
    asking, guard.patience = guard.patience, lambda overrun: overrun.seconds < _limit(overrun)
    try:
        yield
    finally:
        guard.patience = asking


class Hold:
    def __init__(self, window: pygame.Window) -> None:
        self.times_shown = 0  # it paints over the window, which must then be painted again
        self.watcher: Watcher | None = None  # the open sketch's
        self._window = window
        self._granted = self._last_seen = 0.0

    def __call__(self, overrun: Overrun) -> bool:
        """Whether the call may go on."""
        if overrun.seconds < self._last_seen:  # a new call
            self._granted = 0
        self._last_seen = overrun.seconds
        if pygame.event.peek((pygame.QUIT, pygame.WINDOWCLOSE)):
            return False
        if overrun.seconds < max(_limit(overrun), self._granted):
            return overrun.seconds < SECONDS or not self._saved(None)
        self._granted = overrun.seconds + EXTENSION
        self._window.get_surface().fill(DIMMING, special_flags=pygame.BLEND_RGB_MULT)
        releases: list[pygame.Event] = []
        try:
            return self._ask(overrun, releases)
        finally:
            for event in releases:  # or a key let go meanwhile would be stuck down
                pygame.event.post(event)

    def _saved(self, own: Watcher | None) -> bool:
        return any(it.has_news() for it in (self.watcher, own) if it)

    def _ask(self, overrun: Overrun, releases: list[pygame.Event]) -> bool:
        own = Watcher()  # a sketch that hangs as it first loads has no watcher of its own yet
        own.known[overrun.path] = None
        own.catch_up()
        while not self._saved(own):
            buttons = self._paint(overrun)

            for event in (pygame.event.wait(50), *pygame.event.get()):
                if event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
                    releases.append(event)
                if is_closing(event):
                    pygame.event.post(event)
                    return False
                if event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_ESCAPE):
                    return bool(event.key == pygame.K_RETURN)
                if event.type == pygame.MOUSEBUTTONUP:
                    for label, rect in buttons.items():
                        if rect.collidepoint(event.pos):
                            return CHOICES[label]
        return False

    def _paint(self, overrun: Overrun) -> dict[str, FRect]:
        pen = Pen(self._window.get_surface(), density(self._window))
        area = FRect(0, pen.bounds.height / 4, min(pen.bounds.width, 480), 0)
        area.centerx = pen.bounds.centerx
        cause = f"{overrun}, so it is held here. Can this loop end?"
        problem = Problem(cause, "", overrun.path, overrun.line)
        card = paint_problem(pen, area, problem, "Saving the file stops it too.", spare=38)
        buttons = {}
        for place, label in enumerate(CHOICES):
            rect = buttons[label] = FRect(card.x + 14 + place * 158, card.bottom - 40, 150, 28)
            pen.box(rect, RAISED, 6)
            pen.text(label, rect.center, align=0.5)
        self._window.flip()
        self.times_shown += 1
        return buttons
