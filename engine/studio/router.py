"""Decides who gets each event: a shortcut, the field being typed in, a control, or the sketch."""

import pygame

from engine.api import InputEvent
from engine.studio.actions import BY_KEY
from engine.studio.desk import Desk
from engine.studio.forward import Forwarder
from engine.studio.keys import shortcut
from engine.studio.panels.stage import canvas_in
from engine.studio.screen import Screen


class Router:
    def __init__(self, desk: Desk, screen: Screen) -> None:
        self._desk, self._screen = desk, screen
        self._forwarder = Forwarder(self._send)

    def route(self, event: pygame.Event) -> None:
        screen = self._screen
        if (event.type == pygame.KEYDOWN and self._obey(event)) or screen.ui.handle(event):
            return
        if hasattr(event, "pos"):
            place = tuple(it * screen.units_a_point for it in event.pos)
            event = pygame.Event(event.type, {**event.dict, "pos": place})
        if not screen.controls.handle(event):
            self._forward(event)

    def _obey(self, key: pygame.Event) -> bool:
        """Carry out the key's command, if it has one."""
        desk = self._desk
        if key.key == pygame.K_ESCAPE and desk.dialog:
            desk.dialog, self._screen.controls.focus = "", None
            return True
        command = BY_KEY.get(shortcut(key))
        if command and not desk.export:  # another dialog would cancel it
            self._screen.ui.finish_typing()
            if action := command.action(desk):
                action()
        return command is not None

    def _forward(self, event: pygame.Event) -> None:
        desk, forwarder = self._desk, self._forwarder
        forwarder.canvas, forwarder.size = canvas_in(self._screen.layout(desk).stage, desk)
        forwarder.forward(event)
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == 1
        if clicked and not desk.session.playing and forwarder.canvas.collidepoint(event.pos):
            desk.messages.say("The sketch is paused. Press Play to let it see the mouse.")

    def _send(self, event: InputEvent) -> None:
        if sketch := self._desk.session.live.sketch:
            sketch.send(event)
