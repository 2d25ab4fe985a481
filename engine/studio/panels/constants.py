"""A slider and a typed value for each constant, and the lesson's presets."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from engine.course.sliders import HUGE, Slider
from engine.live.script import Script
from engine.studio.desk import Desk
from engine.studio.theme import FAINT, MUTED, NAME, ORANGE, SMALL, TEXT
from engine.studio.widgets import Widgets

ROW = 44


def paint_constants(ui: Widgets, desk: Desk, area: FRect) -> float:
    """Returns where it ends. The lesson's own come first, then any that the learner has added."""
    session, y = desk.session, area.y
    if script := session.live.script:
        names = [name for name in script.constants if abs(script.numbers[name].value) < HUGE]
        listed = [name for name in session.lesson.sliders if name in names]
        known = {*listed, *session.original_numbers} if listed else set()
        for name in listed + [name for name in names if name not in known]:
            _paint_row(ui, desk, script, name, FRect(area.x, y, area.width, ROW))
            y += ROW
    return y


def paint_presets(ui: Widgets, desk: Desk, area: FRect) -> float:
    live, x, y = desk.session.live, area.x, area.y + 2
    if not desk.session.lesson.presets:
        return y
    for name, values in desk.session.lesson.presets.items():
        width = min(ui.button_width(name) - 6, area.width)
        if x + width > area.right:
            x, y = area.x, y + 28
        tip = "Preset: " + (
            ", ".join(f"{it} = {value}" for it, value in values.items()) or "as in the file"
        )
        apply = partial(live.tweak_many, values, only=True)
        ui.button(("preset", name), FRect(x, y, width, 24), name, apply, tip=tip)
        x += width + 4
    return y + 30


def _paint_row(ui: Widgets, desk: Desk, script: Script, name: str, row: FRect) -> None:
    live, pen = desk.session.live, ui.pen
    in_file, value = script.numbers[name].value, desk.value_of(name)
    slider = desk.session.lesson.sliders.get(name) or Slider.around(in_file)
    if name in script.usage.whole and isinstance(in_file, int):
        slider = replace(slider, whole=True)
    unused = not script.usage.readers.get(name)
    if ui.in_view(row):
        remarks = [
            "not used yet" if unused else "",
            f"was {in_file:g}" if value != in_file else "",
            "reruns" if desk.reruns_for(name) else "",
        ]
        remark = ", ".join(filter(None, remarks[: 1 if unused else 3]))
        room = row.width - 84 - pen.width(remark, SMALL)
        colour = FAINT if unused else ORANGE if value != in_file else TEXT
        pen.text(pen.fit(name, room, NAME), (row.x, row.y + 12), colour, NAME)
        pen.text(remark, (row.right - 78, row.y + 13), MUTED, SMALL, align=1)
    field = FRect(row.right - 72, row.y, 72, 24)
    ui.field(("field", name), field, f"{value:.12g}", partial(desk.type_value, name))
    ui.slider(
        ("slider", name),
        FRect(row.x - 4, row.y + 25, row.width + 8, 16),
        slider.fraction_of(value),
        lambda fraction: desk.drag(name, slider.value_at(fraction)),
        lambda steps: live.tweak(name, slider.nudged(desk.value_of(name), steps)),
        desk.release,
        dimmed=unused,
        tip=f"No line of the sketch reads {name} yet, so it changes nothing." if unused else "",
    )
