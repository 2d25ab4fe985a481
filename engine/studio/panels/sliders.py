"""The lower part of the side panel: the lesson's presets, and a slider for each constant."""

import re
from dataclasses import replace
from functools import partial

from pygame import FRect

from engine.course.lessons import Lesson
from engine.course.sliders import HUGE, Slider
from engine.live.source.source import Numeral, Outline
from engine.motion.units import labelled, units_in
from engine.numerals import Number, parse_number
from engine.studio.editor.field import paint_field
from engine.studio.state.guide import Guide
from engine.studio.state.session import Session
from engine.studio.state.workspace import Workspace
from engine.studio.ui.cutting import cut_left, cut_right, cut_top
from engine.studio.ui.theme import NAME, SMALL
from engine.studio.ui.widgets import KNOB_RADIUS, SliderStyle, Widgets

ROW_HEIGHT = 53  # of a constant, with its name, field and slider
FIELD_WIDTH = 72
PRESET_HEIGHT = 24
PRESET_GAP = 4
ROWS_IN_VIEW = 5  # without scrolling


def paint_sliders(ui: Widgets, workspace: Workspace, room: FRect) -> None:
    """Paint them down `room`, cutting off what they use."""
    guide = workspace.on_step
    if guide and _shows_presets(guide):
        _paint_presets(ui, workspace, guide.lesson, room)
    if outline := workspace.session.report.outline:
        for name in _slider_names(workspace, outline):
            _paint_constant(ui, workspace, outline, name, cut_top(room, ROW_HEIGHT))


def height_for_sliders(guide: Guide) -> float:
    """What the step should leave for five sliders, or all of a lesson's own, and its presets."""
    rows = ROWS_IN_VIEW
    if guide.step.kind != "build":
        rows = max(rows, len(guide.lesson.sliders))
    height = 27 + rows * ROW_HEIGHT  # with the line above them, and a margin
    if _shows_presets(guide):
        height += PRESET_HEIGHT + 2 * PRESET_GAP
    return height


def _shows_presets(guide: Guide) -> bool:
    return bool(guide.step.presets and guide.lesson.presets)


def _slider_names(workspace: Workspace, outline: Outline) -> list[str]:
    """The constants that get a slider: the lesson's own, then any that the learner has added."""
    names = [name for name in outline.constants if abs(outline.numerals[name].value) < HUGE]
    guide = workspace.guide
    if not guide:
        return names
    names = [name for name in names if name not in workspace.hidden_numbers]
    listed = [name for name in guide.lesson.sliders if name in names]
    others = [name for name in names if name not in listed]
    if listed and workspace.is_lesson_sketch:  # the lesson chose to give its other numbers none
        others = [name for name in others if name not in guide.original_numbers]
    names = listed + others
    # If a slider that the step points at would be out of view, those come first.
    in_view = ROWS_IN_VIEW - 1 if guide.step.presets else ROWS_IN_VIEW
    if set(guide.step.sliders) & set(names[in_view:]):
        names.sort(key=lambda name: name not in guide.step.sliders)
    return names


def _paint_presets(ui: Widgets, workspace: Workspace, lesson: Lesson, room: FRect) -> None:
    """Paint a button for each preset, in as many rows as they need."""
    row = cut_top(room, PRESET_HEIGHT, PRESET_GAP)
    for label, values in lesson.presets.items():
        width = min(ui.button_width(label, SMALL) - 4, room.width)
        if width > row.width:
            row = cut_top(room, PRESET_HEIGHT, PRESET_GAP)
        button = cut_left(row, width, PRESET_GAP)
        tip = ", ".join(f"{name} = {value}" for name, value in values.items()) or "As in the file"
        apply = partial(workspace.set_tweaks, values)
        ui.button(("preset", label), button, label, apply, tip=tip, face=SMALL)
    cut_top(room, PRESET_GAP)


def _paint_constant(
    ui: Widgets, workspace: Workspace, outline: Outline, name: str, row: FRect
) -> None:
    """Paint a constant's name and a field for its value, with its slider under them."""
    session = workspace.session
    value = session.value_of(name)
    title = labelled(name, units_in(outline.text).get(name, ""))
    label = cut_top(row, 26, gap=2)
    field = cut_right(label, FIELD_WIDTH, gap=2)
    track = cut_top(row, 20).inflate(2 * KNOB_RADIUS, 0)

    if name in workspace.held_numbers:  # plain text and a bare track, as it cannot be changed
        _paint_name(ui, label, title, ui.theme.muted, "held")
        shown = _digits_that_fit(ui, value)
        ui.pen.text(shown, (field.x + 9, field.centery), ui.theme.muted, NAME)
        ui.slider(("slider", name), track, 0, None, tip=f"This step holds {name} at {value:g}.")
        return

    numeral = outline.numerals[name]
    is_unused = name not in outline.read
    style: SliderStyle = "plain"
    colour = ui.theme.text
    remark = "reruns" if numeral.reruns else ""
    tip = ""
    if is_unused:
        style = "dimmed"
        colour = ui.theme.muted
        remark = "not used yet"
        tip = f"No line of the sketch reads {name} yet, so it changes nothing."
    elif workspace.on_step and name in workspace.on_step.step.sliders:
        style = "primary"
        colour = ui.theme.accent
    if value != numeral.value:
        _paint_undo_button(ui, session, name, numeral.value, label)
        remark = "unused" if is_unused else ""  # the button has taken most of its place
    _paint_name(ui, label, title, colour, remark)

    def enter(typed: str) -> None:
        session.tweak(name, parse_number(typed))

    shown = _digits_that_fit(ui, value)
    paint_field(ui, workspace.fields, ("field", name), field, shown, enter, dimmed=is_unused)
    slider = _range_of(workspace.guide, name, numeral)
    ui.slider(
        ("slider", name),
        track,
        slider.fraction_of(value),
        move=lambda fraction: session.drag(name, slider.value_at(fraction)),
        nudge=lambda steps: session.tweak(name, slider.nudged(session.value_of(name), steps)),
        release=session.editor.numbers.release,  # a number that reruns is held back until then
        style=style,
        tip=tip,
    )


def _digits_that_fit(ui: Widgets, value: Number) -> str:
    """The value for a field, rounded if need be, as 1 / 60 must be."""
    for digits in (12, 3, 2, 1):
        text = re.sub(r"e\+?(-?)0?", r"e\1", f"{value:.{digits}g}")  # 4e8, not 4e+08
        if ui.pen.width(text, NAME) <= FIELD_WIDTH - 11:
            break
    return text


def _paint_undo_button(ui: Widgets, session: Session, name: str, was: Number, room: FRect) -> None:
    """Paint a button that undoes a constant's tweak, and cut its text off the right of `room`."""
    text = f"was {was:g}"
    button = cut_right(room, ui.pen.width(text, SMALL)).inflate(12, -4).move(-6, 0)
    undo = partial(session.tweak, name, was)
    ui.button(("was", name), button, text, undo, "quiet", "Go back to that", SMALL)


def _paint_name(ui: Widgets, rect: FRect, name: str, colour: str, remark: str) -> None:
    """Paint a remark at the right, and as much of the name as fits to the left of it."""
    if ui.in_view(rect):
        ui.pen.text(remark, (rect.right - 6, rect.centery), ui.theme.muted, SMALL, align=1)
        width = rect.width - 12 - ui.pen.width(remark, SMALL)
        ui.pen.text(ui.pen.fit(name, width, NAME), rect.midleft, colour, NAME)


def _range_of(guide: Guide | None, name: str, numeral: Numeral) -> Slider:
    if guide:
        slider = guide.lesson.slider_for(guide.step, name, numeral.value)
    else:
        slider = Slider.around(name, numeral.value)
    if numeral.whole and isinstance(numeral.value, int):
        return replace(slider, whole=True)
    return slider
