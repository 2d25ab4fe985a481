"""The canvas, with what is drawn over it. The sketch's own picture is never touched."""

from functools import partial

from pygame import FRect

from engine.live.problem import Problem
from engine.studio.controls import Control
from engine.studio.desk import Desk
from engine.studio.messages import paint_problem
from engine.studio.panels.overlays import Overlays
from engine.studio.theme import BACKDROP, PANEL
from engine.studio.widgets import BUTTON_HEIGHT, Widgets


def canvas_in(stage: FRect, desk: Desk) -> tuple[FRect, tuple[int, int]]:
    """Where the canvas goes, and the sketch's own size."""
    sketch = desk.session.live.sketch
    size = (sketch.api.width, sketch.api.height) if sketch else (400, 400)
    return FRect((0, 0), size).fit(stage), size


def paint_stage(ui: Widgets, desk: Desk, rect: FRect) -> None:
    pen, live = ui.pen, desk.session.live
    canvas, size = canvas_in(rect, desk)
    with pen.clipped(rect):
        if canvas != rect or not live.sketch:
            pen.box(rect, PANEL)
        if live.sketch:
            live.rescale(canvas.width * pen.zoom / size[0])
            pen.surface.blit(live.painter.picture(), pen.pixels(canvas))
            with pen.clipped(canvas):
                Overlays(pen, desk.session, canvas, size).paint()
        pen.round_corners(rect, BACKDROP, 8)
        top = _paint_problem(ui, desk, live.problem, rect).bottom if live.problem else rect.top
        desk.messages.paint_notice(pen, rect.move(0, top - rect.top))


def _paint_problem(ui: Widgets, desk: Desk, problem: Problem, rect: FRect) -> FRect:
    live = desk.session.live
    status = "" if problem.remedy or problem.from_tweak else "Fix it and save to carry on."
    if live.sketch and not live.run_problem:
        status = f"The last version that worked is still running. {status}"
    card = paint_problem(ui.pen, rect, problem, status, spare=36)
    ui.add(Control("problem", card, focusable=False))
    at = card.x + 14, card.bottom - 38
    if problem.remedy:
        label = "Set {} to {:g} and rerun".format(*problem.remedy)
        button = FRect(at, (ui.button_width(label), BUTTON_HEIGHT))
        ui.button("cure", button, label, partial(desk.cure, problem), "primary")
    elif live.path.exists() or not desk.session.target.lesson:
        ui.button("fix", FRect(at, (120, BUTTON_HEIGHT)), "Open in editor", desk.edit, "primary")
    else:
        ui.button(
            "bring back",
            FRect(at, (130, BUTTON_HEIGHT)),
            "Restore original",
            desk.restore,
            "primary",
        )
    return card
