"""Paints a hint in the code: its grey lines, the ground behind grey text, and what is struck."""

from pygame import FRect

from engine.studio.editor.code import paint_sign
from engine.studio.editor.code_area import CodeArea
from engine.studio.editor.code_layout import GreyRow
from engine.studio.editor.glyphs import paint_row
from engine.studio.editor.lines import Span, indentation
from engine.studio.ui.widgets import Widgets


def paint_grey(ui: Widgets, area: CodeArea) -> None:
    """Paint the grey lines, and the ground for the grey text that is inside other lines."""
    for row in area.rows_in_view:
        for span in area.wrapping.lines[row].grey_spans:
            for box in area.shown_boxes(row, *span):
                _paint_ground(ui, box)
    for grey_row in area.grey_rows():
        if grey_row.rect.colliderect(area.rect) and grey_row.line.text.strip():
            _paint_grey_row(ui, area, grey_row)


def _paint_grey_row(ui: Widgets, area: CodeArea, grey_row: GreyRow) -> None:
    line = grey_row.line
    grid = area.grid
    sign = "+" if grey_row.planned.needs_typing else "→"
    paint_sign(ui, area, sign, grey_row.rect.y + grid.height / 2, ui.theme.good)
    for part in range(len(line.starts)):
        start, end = line.span(part)
        start = max(start, len(indentation(line.text)))
        left = area.left + line.cell(part, start) * grid.width
        width = (line.edges[end] - line.edges[start]) * grid.width
        box = FRect(left, grey_row.rect.y + part * grid.height, width, grid.height)
        if grey_row.planned.needs_typing:
            _paint_ground(ui, box)
        text = line.text[start:end]
        paint_row(ui.pen, grid, text, (ui.theme.faint,) * len(text), box.topleft)


def _paint_ground(ui: Widgets, box: FRect) -> None:
    ui.pen.box(box.inflate(0, -2), ui.theme.good_ground, 3)


def paint_strikes(ui: Widgets, area: CodeArea) -> None:
    """Strike through what can go, and point the way for a line that must move in or out."""
    hint = area.view.hint
    if not hint:
        return
    for line in hint.own_lines:
        if line.row is None or line.row not in area.rows_in_view:
            continue
        text = hint.text_of(line)
        struck = [change.struck for change in line.changes]
        if line.kind == "struck":
            struck = [Span(len(indentation(text)), len(text))]
        for start, end in struck:
            for box in area.boxes(line.row, start, end):
                ui.pen.box(FRect(box.x, box.centery, box.width, 1), ui.theme.bad)
        if line.is_misindented and text.strip():
            goes_in = len(indentation(hint.wanted_text(line))) > len(indentation(text))
            paint_sign(ui, area, "→" if goes_in else "←", area.y(line.row, 0.5), ui.theme.good)
