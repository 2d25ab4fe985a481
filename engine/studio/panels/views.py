"""A switch for each view that this sketch can have."""

from functools import partial

from pygame import FRect

from engine.studio.actions import command_button
from engine.studio.desk import Desk
from engine.studio.theme import PANEL, TEXT
from engine.studio.widgets import Widgets

TIPS = {
    "code": "The sketch, with this frame's values",
    "plot": "A variable, frame by frame",
    "energy": "Where the energy is",
    "forces": "An arrow for each force",
    "velocity": "An arrow for the velocity",
    "rest": "The line where the mass would rest",
    "trail": "Where the mass has been",
    "exact": "The motion with no time step at all, to compare",
    "phase": "Position against velocity",
}


def paint_views(ui: Widgets, desk: Desk, rect: FRect) -> None:
    motion, names = desk.session.motion, ["code", "plot"]
    if motion:
        names += ["energy"] * motion.equations + ["forces"] * bool(motion.forces) + ["velocity"]
        names += ["rest"] * bool(motion.equations and motion.anchor) + ["trail"]
    ui.pen.box(rect, PANEL, 8)
    x = rect.x + 8
    for name in names:
        x = view_switch(ui, desk, name, (x, rect.y + 7)).right + 4
    if "code" not in desk.session.views:
        command_button(ui, desk, "edit", (rect.right - 8, rect.bottom - 31), align=1)


def view_switch(ui: Widgets, desk: Desk, name: str, at: tuple[float, float]) -> FRect:
    views, label = desk.session.views, name.capitalize()
    rect = FRect(at, (ui.button_width(label), 24))
    toggle = partial(views.symmetric_difference_update, {name})
    ui.button(("view", name), rect, label, toggle, "on" if name in views else "off", TIPS[name])
    if name in views:  # a mark as well as a shade
        ui.pen.box(FRect(rect.centerx - 8, rect.bottom - 3, 16, 2), TEXT)
    return rect
