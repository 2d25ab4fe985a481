"""The left-hand panel: the lesson's words, its sliders, and things to try."""

from functools import partial

from pygame import FRect

from engine.studio.actions import command_button
from engine.studio.controls import Control
from engine.studio.desk import Desk
from engine.studio.panels.constants import paint_constants, paint_presets
from engine.studio.panels.tasks import paint_tasks
from engine.studio.theme import MUTED, PANEL, SMALL, TEXT, TITLE
from engine.studio.widgets import Widgets

OWN_SKETCH = "Every top-level name = number that no function changes gets a slider here."


def paint_lesson(ui: Widgets, desk: Desk, rect: FRect) -> None:
    pen, session = ui.pen, desk.session
    pen.box(rect, PANEL, 8)
    left, width = rect.x + 16, rect.width - 32
    body = FRect(rect.x, rect.y + 6, rect.width, rect.height - 92)
    with ui.scrolling(("lesson", session.target.path), body) as scroller:
        y = top = body.y - scroller.offset
        y += pen.paragraph(session.lesson.title, (left, y + 6), width, TEXT, TITLE) + 10
        words = session.lesson.text if session.target.lesson else OWN_SKETCH
        y += pen.paragraph(words, (left, y), width, MUTED) + 10
        y = paint_constants(ui, desk, FRect(left, y, width, 0))
        y = paint_presets(ui, desk, FRect(left, y, width, 0))
        y = paint_tasks(ui, desk, FRect(left - 4, y, width + 8, 0))
        scroller.content = y - top
    if (hidden := scroller.content - scroller.offset - body.height) > 12:
        pen.box(FRect(body.x, body.bottom - 20, body.width - 10, 20), PANEL)
        more = FRect(left, body.bottom - 20, width, 20)
        scroll = partial(scroller.move_to, scroller.offset + min(hidden, body.height * 0.7))
        ui.add(Control("more", more, click=scroll, focusable=False))
        x = more.centerx + pen.text("more below", more.center, MUTED, SMALL, 0.5) / 2 + 10
        for side in (-4, 4):
            pen.line((x + side, more.centery - 2), (x, more.centery + 2), MUTED)

    live, y = session.live, rect.bottom - 76
    keep = "undo keep" if live.can_undo_keep and not live.tweaks else "keep"
    command_button(ui, desk, keep, (left, y), width=width / 2 - 3)
    command_button(ui, desk, "undo", (left + width, y), align=1, width=width / 2 - 3)
    if session.target.lesson:
        back = command_button(ui, desk, "back", (left, y + 36))
        command_button(ui, desk, "notes", (back.right + 6, y + 36))
        done = desk.course.passes(session.lesson) == len(session.lesson.challenge)
        style = "primary" if done else "plain"
        command_button(
            ui, desk, "next", (left + width, y + 36), align=1, style=style, width=width / 2 - 3
        )
