"""Step a line, in the window: the panel with the frame's variables, and the mark in the code."""

from functools import partial

from pygame import FRect

from engine.live.lines.place import MOST_STOPS, Change, LineStop, StopKind, Variable, WalkPosition
from engine.studio.editor.code_area import CodeArea
from engine.studio.state.stepping import row_of_stop
from engine.studio.state.workspace import Workspace
from engine.studio.ui.cutting import cut_left, cut_right, cut_top
from engine.studio.ui.theme import CODE, SMALL
from engine.studio.ui.widgets import BUTTON_GAP, SCROLL_BAR_WIDTH, Widgets
from engine.worker.messages import Report, SeekLine, StepFrame, StepLine

CONTROLS_HEIGHT = 28
CAPTION_HEIGHT = 26
ROW_HEIGHT = 20
CELL_PADDING = 6
VARIABLE_GAP = 20


def paint_lines_panel(ui: Widgets, workspace: Workspace, rect: FRect) -> None:
    report = workspace.session.report
    ui.card(rect)
    if place := report.place:
        room = rect.inflate(-12, -12)
        _paint_controls(ui, workspace, place, cut_top(room, CONTROLS_HEIGHT))
        line = cut_top(room, CAPTION_HEIGHT).inflate(-2 * CELL_PADDING, 0)
        _paint_caption(ui, place.stop, report, line)
        with ui.scrolling("line variables", room) as area:
            page = area.page()
            page.width -= SCROLL_BAR_WIDTH
            area.content = _paint_variables(ui, place.stop, page)


def _paint_controls(ui: Widgets, workspace: Workspace, place: WalkPosition, row: FRect) -> None:
    send = workspace.session.send
    last = place.count - 1
    ui.command_button("line back", cut_left(row, ui.button_width("Back a line"), BUTTON_GAP))
    done = cut_right(row, ui.button_width("Done"), BUTTON_GAP)
    ui.slider(
        "lines",
        row,
        fraction=place.index / last,
        move=lambda fraction: send(SeekLine(round(fraction * last))),
        nudge=lambda steps: send(StepLine(steps)),
        style="primary",
        tip="Drag to go through the lines of this frame",
    )
    ui.button("lines done", done, "Done", partial(send, StepFrame()), tip="Finish this frame")


def _paint_caption(ui: Widgets, stop: LineStop, report: Report, rect: FRect) -> None:
    """Say what is happening, and on the right, as far as there is room, in which functions."""
    pen = ui.pen
    colour = ui.theme.bad if stop.kind is StopKind.ERROR else ui.theme.text
    text = pen.fit(_caption(stop, report.timeline.frame), rect.width)
    room = rect.width - pen.text(text, rect.midleft, colour) - 16
    for first in range(len(stop.calls)):
        calls = " › ".join(stop.calls[first:])
        if first > 0:
            calls = f"… › {calls}"
        if pen.width(calls, SMALL) <= room:
            pen.text(calls, rect.midright, ui.theme.muted, SMALL, align=1)
            break


def _caption(stop: LineStop, frame: int) -> str:
    """What happens at this stop, in a sentence."""
    if stop.returned:
        name, value = stop.returned
        return f"{name}() gave back {value}" if value else f"{name}() has finished."
    match stop.kind:
        case StopKind.CALL:
            return f"{stop.calls[-1]}() begins."
        case StopKind.LINE:
            return f"Line {stop.line} runs next."
        case StopKind.ERROR:
            return f"The frame stops at line {stop.line}."
        case StopKind.CUT:
            return f"The rest ran unseen: {MOST_STOPS:,} steps is the limit."
    return f"That was frame {frame}. The next step begins another."


def _paint_variables(ui: Widgets, stop: LineStop, page: FRect) -> float:
    """Paint what has just changed, and then the other variables. Returns their height."""
    top = page.y
    for change in stop.changes:
        _paint_change(ui, change, FRect(page.x, top, page.width, ROW_HEIGHT - 1))
        top += ROW_HEIGHT
    if not stop.changes:  # its row is kept, so that the others do not jump at every line
        top += ROW_HEIGHT
    changed = {change.name for change in stop.changes}
    left = page.x
    for variable in stop.variables:
        if variable.name in changed:
            continue
        width = ui.pen.width(f"{variable.name}: {variable.text}", CODE) + VARIABLE_GAP
        if left > page.x and left + width > page.right:
            left = page.x
            top += ROW_HEIGHT
        cell = FRect(left, top, min(width, page.width), ROW_HEIGHT)
        if ui.in_view(cell):
            _paint_variable(ui, variable, cell, ui.theme.muted, ui.theme.text)
        left += width
    return top + ROW_HEIGHT - page.y


def _paint_change(ui: Widgets, change: Change, rect: FRect) -> None:
    name, old, new = change
    both = f"{old} → {new}"
    fits = ui.pen.width(f"{name}: {both}", CODE) <= rect.width - 2 * CELL_PADDING
    ui.pen.box(rect, ui.theme.good_ground, 5)
    variable = Variable(name, both if old and fits else new)
    _paint_variable(ui, variable, rect, ui.theme.text, ui.theme.good)


def _paint_variable(
    ui: Widgets, variable: Variable, cell: FRect, name_colour: str, value_colour: str
) -> None:
    """The name is cut if need be, since part of a number would be a wrong one."""
    pen = ui.pen
    inside = cell.inflate(-2 * CELL_PADDING, 0)
    room = inside.width - pen.width(f": {variable.text}", CODE)
    label = pen.fit(variable.name, max(room, 0), CODE) + ": "
    cut_left(inside, pen.text(label, inside.midleft, name_colour, CODE))
    pen.text(variable.text, inside.midleft, value_colour, CODE)


def paint_line_mark(report: Report, ui: Widgets, area: CodeArea) -> None:
    """Paint a framed band behind the line that the learner is at."""
    editor = area.editor
    if not report.place or editor.earlier or report.place.stop.path != editor.file.path:
        return
    row = row_of_stop(report, editor)
    if row is not None and row in area.rows_in_view:
        height = len(area.wrapping.lines[row].starts) * area.grid.height
        band = FRect(area.rect.x + 4, area.y(row), area.rect.width - 8, height)
        has_failed = report.place.stop.kind is StopKind.ERROR
        ui.pen.box(band, ui.theme.bad_ground if has_failed else ui.theme.advice_ground, 4)
        ui.pen.outline(band, ui.theme.bad if has_failed else ui.theme.accent, 4)
