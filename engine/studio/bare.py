"""`springlab run --bare`: the canvas alone, which still reloads."""

import time

import pygame
from pygame import FRect

from engine.api import InputEvent
from engine.course.course import Target
from engine.course.stability import BlowUpWatch
from engine.live.guard import Guard
from engine.live.live import LiveSketch
from engine.live.sketch import Options
from engine.live.tweaks import Tweaks
from engine.studio.forward import Forwarder
from engine.studio.hold import Hold
from engine.studio.keys import MODIFIER, shortcut
from engine.studio.messages import Messages, paint_problem
from engine.studio.pace import Pace
from engine.studio.pen import Pen
from engine.studio.theme import BACKDROP
from engine.studio.window import density, is_closing, open_window, require_display

POLL_SECONDS = 0.03


def run_bare(target: Target, tweaks: Tweaks, seed: int) -> int:
    require_display()
    with Guard() as guard:
        bare = Bare(target, tweaks, Options(seed, guard=guard))
        while bare.tick():
            pass
    return 1 if bare.live.problem else 0


class Bare:
    def __init__(self, target: Target, tweaks: Tweaks, options: Options) -> None:
        self.window = open_window(target.title, (400, 400))
        self._hold = options.guard.patience = Hold(self.window)
        self._size: tuple[int, int] | None = None
        self.live = LiveSketch(target.path, tweaks, options, rewindable=False)
        self._hold.watcher = self.live.watcher
        self.live.inspect = BlowUpWatch(target.lesson)
        self._input, self._messages, self._pace = Forwarder(self._send), Messages(), Pace()
        self._pen = Pen(self.window.get_surface(), 1)
        self._playing, self._polled = True, 0.0
        self._shown: object = None

    def tick(self) -> bool:
        """One turn of the main loop. False once the window should close."""
        live, events = self.live, pygame.event.get()
        for event in events:
            if is_closing(event):
                return False
            self._handle(event)
        if time.monotonic() - self._polled > POLL_SECONDS:
            self._polled = time.monotonic()
            live.poll()
            self._messages.collect(live)
        running = self._playing and live.can_step
        stepped = running and self._pace.is_due(live.sketch.api.frame_rate if live.sketch else 60)
        if stepped:
            live.step()
        state = live.edits, live.problem, self._messages.notice, self._hold.times_shown
        if stepped or events or state != self._shown:
            self._shown = state
            self._paint()
        if running:
            self._pace.sleep(POLL_SECONDS)
        else:
            time.sleep(POLL_SECONDS / 2)
        return not live.finished

    def _handle(self, event: pygame.Event) -> None:
        keys = shortcut(event) if event.type == pygame.KEYDOWN else ""
        if keys == f"{MODIFIER}+R":
            self.live.rerun()
        elif keys == f"{MODIFIER}+P":
            self._playing = not self._playing
        elif keys == f"{MODIFIER}+.":
            self._playing = False
            self.live.step()
        else:
            self._input.forward(event)

    def _send(self, event: InputEvent) -> None:
        if self.live.sketch:
            self.live.sketch.send(event)

    def _paint(self) -> None:
        live = self.live
        size = (live.sketch.api.width, live.sketch.api.height) if live.sketch else (400, 400)
        if size != self._size:
            self._size = self._input.size = self.window.size = size
        surface, zoom = self.window.get_surface(), density(self.window)
        if self._pen.zoom != zoom:
            self._pen = Pen(surface, zoom)
        self._pen.surface = surface
        live.rescale(min(surface.width / size[0], surface.height / size[1]))
        picture = live.painter.picture()
        place = picture.get_rect(center=surface.get_rect().center)
        if place.size != surface.size:
            surface.fill(BACKDROP)
        surface.blit(picture, place)
        self._input.canvas = FRect([side / zoom for side in place])
        area = self._pen.bounds
        if live.problem:
            area.top = paint_problem(self._pen, area, live.problem, "").bottom
        self._messages.paint_notice(self._pen, area)
        self.window.flip()
