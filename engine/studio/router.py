"""Decides who gets each event: whatever is being typed in, a command, a control, or the sketch."""

from functools import partial

import pygame

from engine.studio.instruments.canvas import sketch_point
from engine.studio.panels.stage import canvas_in
from engine.studio.screen import Screen
from engine.studio.state.commands import commands_for
from engine.studio.state.session import Session
from engine.studio.state.workspace import Workspace
from engine.studio.ui.controls import CODE_KEY, Controls
from engine.studio.ui.keys import shortcut

TYPING_EVENTS = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING)


def route(
    event: pygame.Event, screen: Screen, session: Session, workspace: Workspace | None
) -> None:
    """Offer the event to each in turn, until one uses it."""
    controls = screen.controls
    focused = controls.focused
    if event.type in TYPING_EVENTS and focused and focused.keys and focused.keys(event):
        return
    if event.type == pygame.KEYDOWN and _run_shortcut(event, controls, session, workspace):
        return
    if hasattr(event, "pos"):
        position = tuple(points * screen.units_a_point for points in event.pos)
        event = pygame.Event(event.type, event.dict | {"pos": position})
    if controls.handle(event):
        return
    report = session.report
    canvas = canvas_in(screen.stage, report)
    session.input.forward(event, canvas, partial(sketch_point, report, canvas))
    is_canvas_click = event.type == pygame.MOUSEBUTTONDOWN and canvas.collidepoint(event.pos)
    if is_canvas_click and not (report.playing or focused):
        session.say("The sketch is paused. Press Play to let it see the mouse.")


def _run_shortcut(
    event: pygame.Event, controls: Controls, session: Session, workspace: Workspace | None
) -> bool:
    """Carry out the key's command. Returns whether it has one."""
    if event.key == pygame.K_ESCAPE:
        lab = session.instruments.lab
        if workspace and workspace.dialog == "lab" and lab.open_menu:
            lab.show_menu("")
            return True
        if workspace and workspace.popup:
            workspace.close_popup()
            return True
        if session.report.busy and not controls.focused:
            session.stop()
            return True
    keys = shortcut(event)
    if not keys:
        return False
    for command in commands_for(session, workspace).values():
        if command.keys == keys:
            if controls.focused and controls.focused.keys and controls.focus != CODE_KEY:
                controls.give_keyboard(None)  # a field enters its value first
            if command.action:
                command.action()
            return True
    return False
