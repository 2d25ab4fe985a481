"""Saves plots as labelled pictures on white, fit for a lab report."""

import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pygame
from pygame import FRect

from engine.api.recording.frame import Point
from engine.errors import UserError
from engine.files import write_atomically
from engine.live.source.source import Source
from engine.motion.readings import Readings, X
from engine.motion.units import Units, labelled, unit_of
from engine.studio.instruments.axes import TITLE_ROOM, paint_x_title, paint_y_title
from engine.studio.instruments.lab import Lab, units_of
from engine.studio.instruments.lab_results import paint_chart
from engine.studio.instruments.plot import Plot
from engine.studio.instruments.state import Instruments
from engine.studio.ui.cutting import cut_bottom, cut_left, cut_right, cut_top
from engine.studio.ui.pen import Pen
from engine.studio.ui.theme import HEADING, LIGHT, SMALL
from engine.worker.jobs.sweep_numbers import Role, SweepNumber
from engine.worker.jobs.sweep_results import Results
from engine.worker.messages import Report

ZOOM = 2  # pixels to a layout unit
WIDTH = 760
HEADER_HEIGHT = 70
PLOT_SPACING = 400  # from the top of one plot to the top of the next
FIRST_PLOT = FRect(20, HEADER_HEIGHT + 4, WIDTH - 40, PLOT_SPACING - 16)
MOST_PLOTS = 12
SETTINGS: dict[Role, str] = {"constant": "", "start": "At the start:  "}  # and how each line begins

# A variable's whole name, which is no part of a path such as `balls[0].y`, nor a symbol like `vX`.
PLAIN_NAME = re.compile(r"(?<![\w.\[])[a-z]{3}\w*(?![\w.\[])")
WORD_BOUNDARY = re.compile(r"_+|(?<=[a-z])(?=[A-Z0-9])")


class PrintPen(Pen):
    """Its curves are thick enough to survive a photocopier. The window's are quicker to draw."""

    def curve(self, points: Iterable[Point], colour: str, *, bold: bool = False) -> None:
        for start, end in pairwise(points):
            self.line(start, end, colour, weight=1.5 if bold else 1)


def save_plot(instruments: Instruments, report: Report, path: Path) -> None:
    """Save the plot that is under the canvas."""
    readings = report.readings
    if not (readings.curves or readings.phase):
        raise UserError("Nothing is plotted yet. Click a value beside the code to plot it.")
    units = units_of(report)
    room = FIRST_PLOT.copy()
    top_row = cut_top(room, 20, gap=8)
    cut_left(room, TITLE_ROOM)
    cut_right(room, TITLE_ROOM)
    cut_bottom(room, TITLE_ROOM)
    pen = _new_page(plot_count=1)
    plot = Plot(pen, LIGHT, instruments, without_empty_end(readings), room)
    title = _title([curve.label for curve in plot.curves], plot.x_title)
    _paint_header(pen, title, report.source, instruments.lab.numbers_of(report), units)
    plot.paint(shows_x_title=False)
    plot.axes.paint_edges(pen, LIGHT.muted)
    paint_x_title(pen, LIGHT.text, in_words(plot.x_title), plot.area)
    _paint_y_titles(pen, plot, units)
    _paint_top_row(pen, plot, top_row)
    _write_png(pen, path)


def in_words(title: str) -> str:
    """A title for a reader who has not seen the code: "Spring force y (N)" for `springForceY`."""
    names, bracket, unit = title.partition(" (")
    words = PLAIN_NAME.sub(lambda name: WORD_BOUNDARY.sub(" ", name[0]).lower(), names)
    if PLAIN_NAME.match(names):
        words = words[0].upper() + words[1:]
    return words + bracket + unit


def _title(y_titles: Iterable[str], x_title: str) -> str:
    """Such as "Period of position y against mass". The units are left to the axes."""

    def without_unit(title: str) -> str:
        return title.partition(" (")[0]

    return in_words(f"{', '.join(map(without_unit, y_titles))} against {without_unit(x_title)}")


def without_empty_end(readings: Readings) -> Readings:
    """The window's plot keeps room for the frames to come, which a picture never gets."""
    ends = [
        points[-1][X]
        for curve in readings.curves
        for points in (curve.run, curve.ahead, curve.compared, curve.exact)
        if points
    ]
    if not ends:
        return readings
    end = readings.clock.frame_at(max(ends)) if readings.clock and readings.in_time else max(ends)
    first, last = readings.span
    return replace(readings, span=(first, min(max(round(end), first + 1), last)))


def _paint_y_titles(pen: Pen, plot: Plot, units: Units) -> None:
    """Paint the title of the left axis, and of any right one."""
    lefts = FIRST_PLOT.left, FIRST_PLOT.right - TITLE_ROOM
    for group, left in zip(plot.groups, lefts, strict=False):
        labels = [curve.label for curve in group.curves]
        titles = [in_words(labelled(label, unit_of(label, units))) for label in labels]
        paint_y_title(pen, LIGHT.text, ",  ".join(titles), left, plot.area)


def _paint_top_row(pen: Pen, plot: Plot, row: FRect) -> None:
    """Paint what was measured of a lone curve, or else a key to the curves' colours."""
    x = plot.area.left
    if len(plot.curves) == 1:
        pen.text(",  ".join(plot.measurements()), (x, row.centery), LIGHT.text)
        return
    for curve in plot.curves:
        colour = plot.colour(curve)
        pen.box(FRect(x, row.centery - 1, 16, 2), colour)
        x += pen.text(in_words(curve.label), (x + 22, row.centery), colour) + 40


def save_lab(lab: Lab, path: Path) -> None:
    if lab.results is None:
        raise UserError("Run the experiment first.")
    save_results(lab.results, path)


def save_results(results: Results, path: Path, *, with_units: bool = True) -> None:
    """Save a table if the path ends in .csv, or else a picture with a chart of each measure.

    A picture always has its units; `with_units` is for a table's header.
    """
    if path.suffix.lower() == ".csv":
        write_atomically(path, results.as_csv(with_units=with_units).encode())
        return
    plot_count = min(len(results.experiment.measures), MOST_PLOTS)
    pen = _new_page(plot_count)
    title = _title(map(results.y_title, range(plot_count)), results.x_title)
    _paint_header(pen, title, results.source, results.held, results.units)
    for index in range(plot_count):
        rect = FIRST_PLOT.move(0, PLOT_SPACING * index)
        paint_chart(pen, LIGHT, results, rect, index, in_words)
    _write_png(pen, path)


def _new_page(plot_count: int) -> Pen:
    """A pen on a blank page, with room for a header and the plots."""
    pygame.font.init()
    height = HEADER_HEIGHT + PLOT_SPACING * plot_count
    pen = PrintPen(pygame.Surface((WIDTH * ZOOM, height * ZOOM)), ZOOM)
    pen.surface.fill(LIGHT.panel)
    return pen


def _paint_header(
    pen: Pen, title: str, source: Source | None, numbers: Mapping[str, SweepNumber], units: Units
) -> None:
    """Paint the title and the sketch's name, and under them its numbers."""
    name = pen.fit(source.path.name, FIRST_PLOT.width / 3, SMALL) if source else ""
    name_width = pen.text(name, (FIRST_PLOT.right, 20), LIGHT.muted, SMALL, align=1)
    title = pen.fit(title, FIRST_PLOT.width - name_width - 16, HEADING)
    pen.text(title, (FIRST_PLOT.x, 20), LIGHT.text, HEADING)
    y = 41
    for role, opening in SETTINGS.items():
        settings = [
            f"{name} = {number.value:.6g} {unit_of(name, units)}".rstrip()
            for name, number in numbers.items()
            if number.role == role
        ]
        if settings:
            line = pen.fit(opening + ",  ".join(settings), FIRST_PLOT.width, SMALL)
            pen.text(line, (FIRST_PLOT.x, y), LIGHT.muted, SMALL)
            y += 17


def _write_png(pen: Pen, path: Path) -> None:
    data = io.BytesIO()
    pygame.image.save(pen.surface, data, "plot.png")  # the name only chooses the format
    write_atomically(path, data.getvalue())
