"""Paints the code: its colours, the caret and selection, and the value beside each line."""

import functools
from collections.abc import Callable, Mapping

import pygame
from pygame import FRect

from engine.studio.editor.code_area import CodeArea
from engine.studio.editor.code_layout import MARGIN
from engine.studio.editor.editor import Editor
from engine.studio.editor.glyphs import paint_caret, paint_row, underline
from engine.studio.editor.lines import Span, follow_index, index_of, row_and_column, unchanged_rows
from engine.studio.editor.marks import Mark, added_rows, new_rows
from engine.studio.editor.renaming import Renaming
from engine.studio.editor.syntax import bracket_pair, colour_names, scan
from engine.studio.editor.wrapping import WrappedLine
from engine.studio.ui.controls import CODE_KEY, ScrollArea
from engine.studio.ui.theme import CODE, SMALL, Theme
from engine.studio.ui.widgets import SHORTEST_THUMB, Widgets
from engine.worker.messages import Report

MOST_COLOURED = 600  # characters of a line
MOST_MATCHES = 300  # that are highlighted


def paint_bands(ui: Widgets, area: CodeArea, marks: Mapping[int, Mark]) -> None:
    """Paint a band behind the caret's line, and behind each line that has a mark."""
    pen = ui.pen
    theme = ui.theme
    for row in {*marks, _caret_row(area)}:
        if row in area.rows_in_view:
            background = marks[row].background(theme) if row in marks else theme.raised
            height = len(area.wrapping.lines[row].starts) * area.grid.height
            pen.box(FRect(area.rect.x + 4, area.y(row), area.rect.width - 8, height), background, 4)


def _caret_row(area: CodeArea) -> int:
    return area.buffer.row if area.editor.typing else -1


def paint_lines(ui: Widgets, area: CodeArea, marks: Mapping[int, Mark]) -> None:
    """Paint the lines in view, from the back to the front."""
    pen = ui.pen
    theme = ui.theme
    editor = area.editor
    caret_row = _caret_row(area)
    if editor.keys.search.field:
        _paint_matches(ui, area)
    if editor.keys.renaming:
        _paint_mentions(ui, area, editor.keys.renaming)
    elif editor.typing and area.buffer.selected:
        _paint_selection(ui, area)

    rows_with_plus = _rows_with_plus(editor)
    for row in area.rows_in_view:
        middle = area.y(row, 0.5)
        colour = theme.text if row == caret_row else theme.muted
        pen.text(str(row + 1), (area.left - 14, middle), colour, SMALL, align=1)
        if row in marks:
            paint_sign(ui, area, "!", middle, marks[row].colour(theme))
        elif row in rows_with_plus:
            paint_sign(ui, area, "+", middle, theme.good)
        _paint_line(ui, area, row)


def paint_sign(ui: Widgets, area: CodeArea, sign: str, middle: float, colour: str) -> None:
    """Paint a sign between the line numbers and the code."""
    ui.pen.text(sign, (area.left - 7, middle), colour, CODE, align=0.5)


def _rows_with_plus(editor: Editor) -> set[int]:
    """The rows that the lesson before lacks; in an earlier version, those that are gone now."""
    if editor.earlier:
        return added_rows(editor.file.buffer.source, editor.buffer.source)
    if editor.previous_lesson_lines and editor.file is editor.sketch.main:
        return new_rows("\n".join(editor.previous_lesson_lines), editor.text)
    return set()


def _paint_matches(ui: Widgets, area: CodeArea) -> None:
    search = area.editor.keys.search
    buffer = area.buffer
    rows = area.rows_in_view
    view_start = index_of(buffer.lines, rows.start)
    text_in_view = "\n".join(buffer.lines[rows.start : rows.stop])
    for start in search.match_starts(text_in_view)[:MOST_MATCHES]:
        row, column = row_and_column(buffer.text, view_start + start)
        for box in area.boxes(row, column, column + len(search.query)):
            ui.pen.box(box, ui.theme.hover)


def _paint_mentions(ui: Widgets, area: CodeArea, renaming: Renaming) -> None:
    """Pick out each place that a rename will change."""
    text = area.buffer.text
    for row in area.rows_in_view:
        for start in renaming.starts_by_row.get(row, ()):
            # A tweak may have moved it along its line.
            _, column = row_and_column(text, follow_index(renaming.source, text, start))
            for box in area.boxes(row, column, column + len(renaming.name)):
                ui.pen.box(box, ui.theme.selection)


def _paint_selection(ui: Widgets, area: CodeArea) -> None:
    buffer = area.buffer
    first_row, first_column = row_and_column(buffer.text, buffer.selection.start)
    last_row, last_column = row_and_column(buffer.text, buffer.selection.end)
    for row in area.rows_in_view:
        if first_row <= row <= last_row:
            start = first_column if row == first_row else 0
            end = last_column if row == last_row else len(buffer.lines[row]) + 1
            for box in area.boxes(row, start, end):
                ui.pen.box(box, ui.theme.selection)


def _paint_line(ui: Widgets, area: CodeArea, row: int) -> None:
    line = area.wrapping.lines[row]
    if not line.text:
        return
    numbers = area.editor.numbers.on_row(row) if area.buffer.is_tweaked(row) else []
    tweaked = tuple(Span(number.start, number.end) for number in numbers if number.tweaked)
    for span in tweaked:
        for box in area.boxes(row, *span):
            underline(ui.pen, box, ui.theme.accent, thickness=2, rise=3)
    open_quotes = scan(area.buffer.text).open_quotes.get(row, "")
    for part in area.parts_in_view(row):
        start, end = line.span(part)
        colours = _colours(ui.theme, line, part, open_quotes, tweaked)
        corner = area.cell_corner(row, part, line.cell(part, start))
        paint_row(ui.pen, area.grid, line.text[start:end], colours, corner)


@functools.lru_cache(256)
def _colours(
    theme: Theme,
    line: WrappedLine,
    part: int,
    open_quotes: str,
    tweaked: tuple[Span, ...],
) -> tuple[str, ...]:
    """The colour of each character in one part of a line."""
    names = colour_names(line.text[:MOST_COLOURED], open_quotes)
    colours = []
    for column in range(*line.span(part)):
        name = names[min(column, len(names) - 1)]  # the last one goes on to the end of the line
        if any(start <= column < end for start, end in line.grey_spans):
            name = "faint"
        elif any(start <= line.buffer_column(column) < end for start, end in tweaked):
            name = "accent"
        colours.append(getattr(theme, name))
    return tuple(colours)


def paint_values(
    ui: Widgets,
    area: CodeArea,
    report: Report,
    plot: Callable[[str], object] | None,
    plot_colours: Mapping[str, str],
) -> None:
    """Paint what each line gave in this frame, if it is still the line that is running."""
    path = area.editor.file.path
    if area.editor.earlier or area.editor.hint:  # half an edit gives values that mean nothing
        return
    if not report.source or path not in report.source.texts:
        return
    running_rows = unchanged_rows(area.buffer.source, report.source.texts[path])
    for row in area.rows_in_view:
        readout = report.readouts.get((path, running_rows.get(row, -1) + 1))
        if not readout:
            continue
        name = readout.name
        line = area.wrapping.lines[row]
        free_cells = area.size.cells - line.cell(line.last_part, len(line.text)) - 1
        # Part of a value would be a wrong one, so one that does not fit is left to the tip.
        text = readout.text if len(readout.text) <= free_cells else ""
        right = area.rect.right - MARGIN, area.y(row, line.last_part + 0.5)
        colour = plot_colours.get(name, ui.theme.good)
        width = ui.pen.text(text, right, colour, CODE, align=1)
        # A short value, or none, is still four cells wide to click on.
        box = FRect(0, 0, max(width, 4 * area.grid.width), area.grid.height).move_to(midright=right)
        if name in plot_colours:
            underline(ui.pen, box, colour, thickness=1, rise=2)
        if plot and name:
            tip = f"Click to plot {name}"
            if text != readout.text:
                tip = f"{readout.text}\n{tip}"
            action = functools.partial(plot, name)
            control = area.add_button(f"value {row}", box.clip(area.rect), action, tip)
            control.cursor = pygame.SYSTEM_CURSOR_HAND


def paint_cursor(ui: Widgets, area: CodeArea) -> None:
    """Paint the caret, and underline the pair of brackets that it is beside."""
    caret = area.buffer.caret
    for index in bracket_pair(area.buffer.text, caret):
        underline(ui.pen, area.cell_rect(index), ui.theme.call, thickness=2, rise=2)
    composing = area.editor.keys.text_keys.composing
    area.control.caret = paint_caret(ui, area.grid, area.point(caret), composing)


def paint_scroll_bar(ui: Widgets, area: CodeArea) -> None:
    if area.overflow > 0 and area.rect.height > 2 * SHORTEST_THUMB:
        scrolled = ScrollArea(CODE_KEY, area.rect, area.offset, area.height)
        bar = ui.scroll_bar(scrolled, area.scroll_to, ui.theme.rule)
        area.add_control("code bar", bar.rect).drag = bar.drag
