"""The stage: the canvas, with what is drawn over it. The sketch's own picture is never touched."""

from functools import partial

import pygame
from pygame import FRect

from engine.advice.problem import Problem, still_running
from engine.studio.editor.cards import Card, paint_card
from engine.studio.instruments.overlays import paint_overlays, shown_in_overlays
from engine.studio.state.session import Session
from engine.studio.state.workspace import Workspace
from engine.studio.ui.cutting import cut_top
from engine.studio.ui.tips import paint_notice
from engine.studio.ui.widgets import CARD_RADIUS, Widgets
from engine.worker.messages import Report
from engine.worker.process.wire import Busy

MARGIN = 8  # around the cards that lie over the canvas


def canvas_in(stage: FRect, report: Report) -> FRect:
    """Where the canvas is: in the middle of the stage, and as large as fits."""
    return FRect((0, 0), report.picture.size if report.picture else (1, 1)).fit(stage)


def shown_on_stage(report: Report) -> object:
    return report.picture, shown_in_overlays(report.readings)


def paint_stage(ui: Widgets, workspace: Workspace, rect: FRect) -> None:
    _paint_canvas(ui, workspace.session, rect)
    ui.pen.round_corners(rect, ui.theme.backdrop, CARD_RADIUS)
    notice = "" if workspace.dialog else workspace.session.notice  # a dialog paints it itself
    _paint_messages(ui, workspace.session, rect, notice, shows_code=workspace.shows_code)


def paint_bare_stage(ui: Widgets, session: Session, rect: FRect) -> None:
    """Paint all of the window of `springlab run --bare`."""
    _paint_canvas(ui, session, rect)
    _paint_messages(ui, session, rect, session.notice, shows_code=False)


def _paint_canvas(ui: Widgets, session: Session, stage: FRect) -> None:
    canvas = canvas_in(stage, session.report)
    picture = session.picture()
    if picture is None:
        ui.pen.box(stage, ui.theme.panel)
        return
    place = ui.pen.pixels(canvas)
    if abs(picture.width - place.width) > 1:  # until the sketch's process catches up
        picture = pygame.transform.scale(picture, place.size)
    ui.pen.picture(picture, place.topleft, stage, ui.theme.panel)
    stepping = session.report.place
    if not stepping or stepping.is_last:  # the overlays are about the whole frame
        with ui.pen.clipped(canvas):
            paint_overlays(ui, session.instruments, session.report, canvas)


def _paint_messages(
    ui: Widgets, session: Session, stage: FRect, notice: str, *, shows_code: bool
) -> None:
    """Paint a card if the sketch is stuck or has a problem, and any notice under that."""
    room = stage.inflate(-2 * MARGIN, -2 * MARGIN)
    if busy := session.report.busy:
        _paint_card(ui, "stop", _busy_card(ui, session, busy), room)
    elif problem := session.editor.problem:
        is_shown_in_code = shows_code and problem.line and not problem.remedy
        if not is_shown_in_code:
            _paint_card(ui, "remedy", _problem_card(ui, session, problem), room)
    if notice:
        paint_notice(ui, notice, room)


def _paint_card(ui: Widgets, key: str, card: Card, room: FRect) -> None:
    visible = room.copy()
    paint_card(ui, key, card, cut_top(room, card.height(ui.pen, room.width), MARGIN), visible)


def _busy_card(ui: Widgets, session: Session, busy: Busy) -> Card:
    problem = still_running(busy.call, busy.seconds, busy.place.line)
    return Card(
        problem.cause,
        problem.fix,
        [("Stop", session.stop)],
        ui.theme.advice_ground,
        ui.theme.advice,
    )


def _problem_card(ui: Widgets, session: Session, problem: Problem) -> Card:
    cause = problem.cause
    buttons = []
    if problem.remedy:
        name, value = problem.remedy
        buttons.append((f"Set {name} to {value:g}", partial(session.tweak_and_play, name, value)))
    elif problem.line:
        cause = f"{problem.place}: {cause}"
    return Card(cause, problem.fix, buttons, ui.theme.bad_ground, ui.theme.bad)
