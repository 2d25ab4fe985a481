"""The strip under the canvas, which holds the plot with its controls, and the energy bars."""

from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import FRect

from engine.api.recording.frame import Point
from engine.motion.readings import Readings
from engine.motion.units import Units, labelled, unit_of
from engine.numerals import brief
from engine.studio.instruments.arrows import force_names
from engine.studio.instruments.energy_bars import HEADER_HEIGHT, paint_energy
from engine.studio.instruments.plot import Plot
from engine.studio.instruments.state import Instruments
from engine.studio.ui.controls import Action, Control
from engine.studio.ui.cutting import cut_left, cut_right
from engine.studio.ui.theme import CODE, SMALL
from engine.studio.ui.widgets import Widgets
from engine.worker.messages import Report

ENERGY_WIDTH = 216
TITLE_GAP = 12


class CurveTitle(NamedTuple):
    """What is written above the plot for one curve."""

    name: str
    colour: str
    value: str = ""  # at the cursor, with a space in front


def shown_in_strip(report: Report) -> object:
    """All that the strip reads. While it stays equal, the strip need not be painted again."""
    readings = report.readings
    return (
        readings.span,
        readings.curves,
        readings.phase,
        readings.changes,
        readings.clock,
        readings.in_time,
        readings.frame_time,
        readings.units,
        readings.energy,
        readings.why_no_energy,
        readings.why_no_exact,
        force_names(readings),
    )


def paint_strip(
    ui: Widgets,
    instruments: Instruments,
    report: Report,
    rect: FRect,
    seek: Callable[[int], object],
    choose: Action,
    export: Action,
) -> None:
    """Paint the strip. `seek` goes to a frame, `choose` asks what to plot, `export` saves it."""
    card = rect.copy()  # the plot's
    if "energy" in instruments.views:
        bars = rect
        if instruments.shows_plot:
            bars = cut_right(card, min(ENERGY_WIDTH, rect.width * 0.4), gap=8)
        with ui.pen.clipped(bars):
            paint_energy(ui, instruments, report.readings, bars)
    if instruments.shows_plot:
        with ui.pen.clipped(card):
            _paint_plot_card(ui, instruments, report.readings, card, seek, choose, export)


def _paint_plot_card(
    ui: Widgets,
    instruments: Instruments,
    readings: Readings,
    card: FRect,
    seek: Callable[[int], object],
    choose: Action,
    export: Action,
) -> None:
    """Paint the plot, and over it a row with its titles, remarks and buttons."""
    ui.card(card)
    row = FRect(card.x + 8, card.y + 6, card.width - 14, 24)
    body = card.move_to(top=card.top + HEADER_HEIGHT, height=card.height - HEADER_HEIGHT)
    plot = Plot(ui.pen, ui.theme, instruments, readings, body)
    plot.paint()
    _add_legend_controls(ui, instruments, readings, plot)
    # While the mouse points at a frame, the row shows the values there.
    frame = None if plot.is_phase else _add_seeking(ui, plot, seek)
    values = {} if frame is None else plot.paint_cursor(frame)
    _paint_buttons(ui, instruments, row, export if plot.curves else None)
    _paint_titles(ui, _titles(ui, plot, values, readings.units), row, choose)
    if frame is not None:
        remarks = [plot.moment(frame)]
    else:
        remarks = plot.measurements()
        if not _have_room(ui, remarks[:1], row):  # the axes give the units too
            remarks = plot.measurements(with_units=False)
    _paint_remarks(ui, remarks, row)


def _add_legend_controls(
    ui: Widgets, instruments: Instruments, readings: Readings, plot: Plot
) -> None:
    """Let the x axis's title switch between frames and time, and say why Exact is missing."""
    if readings.why_no_exact and "exact" in instruments.views:
        ui.add(Control("why no exact", plot.exact_rect, readings.why_no_exact, focusable=False))
    if readings.clock and readings.clock.runs_forward and not plot.is_phase:

        def switch() -> None:
            instruments.in_time = not readings.in_time

        tip = "Plot against the frame" if readings.in_time else "Plot against the time"
        ui.button("x axis", plot.x_title_rect, plot.x_title, switch, "plain", tip, SMALL)


def _add_seeking(ui: Widgets, plot: Plot, seek: Callable[[int], object]) -> int | None:
    """Let a click or a drag on the plot go to that frame. Returns the frame under the mouse."""

    def frame_at(point: Point) -> int:
        x, _ = point
        return plot.frame_at(x)

    control = Control(
        "plot",
        plot.area,
        press=lambda press: seek(frame_at(press.point)),
        drag=lambda point: seek(frame_at(point)),
        cursor=pygame.SYSTEM_CURSOR_HAND,
        focusable=False,
    )
    ui.add(control)
    return frame_at(ui.controls.mouse) if ui.hovered == "plot" else None


def _paint_buttons(
    ui: Widgets, instruments: Instruments, row: FRect, export: Action | None
) -> None:
    """Paint Save and Pin at the right of the row, and take their room from the row."""

    def paint(key: str, label: str, action: Action | None, tip: str) -> None:
        button = cut_right(row, ui.pen.width(label, SMALL) + 14)
        ui.button(key, button, label, action, "quiet", tip, SMALL)

    paint("save plot", "Save", export, "Save the plot as a picture")
    pin = "Unpin" if instruments.pinned else "Pin"
    paint("pin", pin, instruments.toggle_pin, "Keep this run in the plot, to compare others with")


def _titles(ui: Widgets, plot: Plot, values: dict[str, float], units: Units) -> list[CurveTitle]:
    """A title for each curve, with its value if there is one in `values`."""
    titles = []
    for curve in plot.curves:
        value = f" {brief(values[curve.name])}" if curve.name in values else ""
        title = labelled(curve.label, unit_of(curve.label, units))
        titles.append(CurveTitle(title, plot.colour(curve), value))
    return titles or [CurveTitle("Choose a variable", ui.theme.muted)]


def _paint_titles(ui: Widgets, titles: list[CurveTitle], row: FRect, choose: Action) -> None:
    """Paint the titles as one button at the left of the row, and take its room from the row."""
    pen = ui.pen
    needed = sum(pen.width(title.name + title.value, CODE) + TITLE_GAP for title in titles)
    widest = row.width - 4
    button = cut_left(row, min(needed, widest))
    if ui.hovered == "plotted":
        pen.box(button, ui.theme.raised, 7)
    ui.add(Control("plotted", button, "Choose what to plot", click=choose))
    x = button.x + 6
    for name, colour, value in titles:
        if needed >= widest:
            room = button.width / len(titles) - TITLE_GAP - pen.width(value, CODE)
            name = pen.fit(name, room, CODE)
        x += pen.text(name + value, (x, row.centery), colour, CODE) + TITLE_GAP


def _have_room(ui: Widgets, remarks: list[str], row: FRect) -> bool:
    return ui.pen.width("   ".join(remarks), SMALL) <= row.width - TITLE_GAP


def _paint_remarks(ui: Widgets, remarks: list[str], row: FRect) -> None:
    """Write as many of the remarks as fit, at the right of the row."""
    while remarks and not _have_room(ui, remarks, row):
        remarks.pop()
    ui.pen.text("   ".join(remarks), (row.right - 8, row.centery), ui.theme.muted, SMALL, align=1)
