"""Which panel goes where, and what each shows of a sketch that is playing."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from engine.studio.instruments.strip import shown_in_strip
from engine.studio.panels.code_and_plots import paint_editor, paint_plots
from engine.studio.panels.dialogs import paint_dialog
from engine.studio.panels.header import paint_header
from engine.studio.panels.lines import paint_lines_panel
from engine.studio.panels.menus import paint_menu
from engine.studio.panels.side import PADDING, paint_side
from engine.studio.panels.stage import paint_stage, shown_on_stage
from engine.studio.panels.step_text import has_code, width_for_code
from engine.studio.panels.transport import paint_transport, transport_height
from engine.studio.state.workspace import Workspace
from engine.studio.ui.cutting import cut_bottom, cut_left, cut_right, cut_top
from engine.studio.ui.widgets import Widgets
from engine.worker.messages import Report

# The least time between two paintings, while the sketch plays.
READING_SECONDS = 0.15  # of changing numbers, which any faster are a blur
PLOT_SECONDS = 0.05

# In layout units.
MARGIN = 12
GAP = 8
HEADER_HEIGHT = 50
LINES_HEIGHT = 170
SIDE_WIDTH = 290
NARROW_SIDE_WIDTH = 260
ROOMY_WIDTH = 1100  # a narrower window has the narrow side panel
READING_WIDTH = 540  # of the code panel, for lines of 60 characters
TYPING_WIDTH = 624  # with room for a value beside such a line, too
STAGE_WIDTH = 404  # for a canvas at its own size, and the clock under it
LEAST_STAGE_WIDTH = 260  # that long lines leave it


class Panel(NamedTuple):
    """A part of the window: the function that paints it, where, and when to paint it again."""

    paint: Callable[[Widgets, Workspace, FRect], None]
    rect: FRect  # empty while the panel is hidden
    # Picks what the panel shows of a report's MOVING_FIELDS. It is painted when that changes,
    # but while the sketch plays, only after a pause of so many seconds.
    shows: Callable[[Report], object] = lambda _: None
    pause: float = 0
    floats: bool = False  # it lies over the other panels


def lay_out(window: FRect, workspace: Workspace) -> dict[str, Panel]:
    """The panels by name, in the order that they are painted and that Tab goes through them."""
    room = FRect(0, 0, int(window.width), int(window.height))
    header = cut_top(room, HEADER_HEIGHT)
    cut_bottom(room, MARGIN)
    room.inflate_ip(-2 * MARGIN, 0)
    side_width = _side_width(window, room, workspace)
    if workspace.welcome:  # its stage is square, and its words have the rest
        side_width = max(room.width - GAP - room.height, side_width)
    side = cut_left(room, side_width, GAP)
    code = FRect()
    if workspace.shows_code:
        code = cut_right(room, _code_width(room, workspace), GAP)
    plots = FRect()
    if plots_height := workspace.session.instruments.strip_height:
        plots = cut_bottom(room, min(plots_height, room.height // 3), GAP)
    transport = FRect()
    if not workspace.welcome:
        transport = cut_bottom(room, transport_height(room.width), GAP)
    lines = FRect()
    if workspace.session.report.place:  # placed so that Step a line stays under the mouse
        lines = plots or cut_bottom(room, min(LINES_HEIGHT, room.height // 2), GAP)
        plots = FRect()
    menu = window if workspace.menu else FRect()
    dialog = window if workspace.dialog else FRect()
    return {
        "header": Panel(paint_header, header),
        "side": Panel(paint_side, side),
        "stage": Panel(paint_stage, room, shown_on_stage),
        "transport": Panel(paint_transport, transport, _timeline, READING_SECONDS),
        "lines": Panel(paint_lines_panel, lines, _timeline),
        "plots": Panel(paint_plots, plots, shown_in_strip, PLOT_SECONDS),
        "code": Panel(paint_editor, code, _values, READING_SECONDS),
        "menu": Panel(paint_menu, menu, _timeline, READING_SECONDS, floats=True),
        "dialog": Panel(paint_dialog, dialog, _plottable, READING_SECONDS, floats=True),
    }


def _timeline(report: Report) -> object:
    return report.timeline, report.readings.clock


def _values(report: Report) -> object:
    return report.readouts, report.printed


def _plottable(report: Report) -> object:
    return report.readings.plottable


def _side_width(window: FRect, room: FRect, workspace: Workspace) -> float:
    """The usual width, or more for the code in a step's card, if the other panels can spare it."""
    usual = SIDE_WIDTH if window.width >= ROOMY_WIDTH else NARROW_SIDE_WIDTH
    guide = workspace.guide
    if not guide:
        return usual
    # From a lesson's first card with code on, all are as wide, so that the buttons stay put.
    steps = guide.lesson.steps
    if not any(has_code(step) for step in steps[: guide.number]):
        return usual
    needed = max(map(width_for_code, steps)) + 2 * PADDING
    most = room.width - READING_WIDTH - LEAST_STAGE_WIDTH - 2 * GAP
    return max(usual, min(needed, most))


def _code_width(room: FRect, workspace: Workspace) -> float:
    """All that a square stage leaves, and more if the lines need it and the stage can spare it."""
    guide = workspace.guide
    is_for_typing = guide and guide.step.kind in ("build", "code")
    wanted = TYPING_WIDTH if is_for_typing else READING_WIDTH
    most = max(room.width - GAP - STAGE_WIDTH, room.width // 2 - 20)
    if room.width - GAP - READING_WIDTH >= LEAST_STAGE_WIDTH:
        most = max(most, READING_WIDTH)
    stage_height = room.height - GAP - transport_height(room.height)
    return max(room.width - GAP - stage_height, min(wanted, most))
