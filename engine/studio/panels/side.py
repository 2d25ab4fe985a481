"""The left-hand panel: the step, or the name of one's own sketch, and then the sliders."""

from functools import partial

from pygame import FRect

from engine.studio.editor.field import paint_field
from engine.studio.panels.sliders import paint_sliders
from engine.studio.panels.step import paint_step
from engine.studio.panels.welcome import paint_welcome
from engine.studio.state.file_actions import rename
from engine.studio.state.workspace import Workspace
from engine.studio.ui.cutting import cut_top
from engine.studio.ui.theme import BODY, TITLE
from engine.studio.ui.widgets import Widgets

PADDING = 16
OWN_SKETCH_ADVICE = (
    "Click in the code and type. A number that draw() never changes gets a slider here."
)


def paint_side(ui: Widgets, workspace: Workspace, rect: FRect) -> None:
    ui.card(rect)
    if workspace.welcome:
        paint_welcome(ui, workspace, workspace.welcome, rect)
        return
    guide = workspace.guide
    # Each step and each sketch is scrolled by itself.
    key = "side", guide.step.id if guide else "", workspace.path
    with ui.scrolling(key, rect.inflate(0, -12)) as area:
        room = area.page().inflate(-2 * PADDING, 0)
        cut_top(room, 8)
        if guide:
            paint_step(ui, workspace, guide, room)
        else:
            _paint_name(ui, workspace, room)
        cut_top(room, 12)
        ui.pen.box(cut_top(room, 1, gap=11), ui.theme.raised)
        paint_sliders(ui, workspace, room)
        area.content = room.top - area.page().top


def _paint_name(ui: Widgets, workspace: Workspace, room: FRect) -> None:
    name = workspace.path.stem
    line = cut_top(room, 32, gap=10)
    if workspace.renamable:
        paint_field(ui, workspace.fields, "name", line, name, partial(rename, workspace))
    else:
        ui.pen.text(ui.pen.fit(name, line.width, TITLE), line.midleft, ui.theme.text, TITLE)
    ui.paragraph(room, OWN_SKETCH_ADVICE, ui.theme.muted, BODY)
