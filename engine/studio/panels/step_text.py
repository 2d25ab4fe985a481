"""A step's words on its card, and the lines of code among them."""

from itertools import groupby

from pygame import FRect

from engine.course.steps import Step
from engine.studio.editor.glyphs import Grid, paint_wrapped
from engine.studio.ui.cutting import cut_top
from engine.studio.ui.theme import CODE, READING, SMALL_CODE
from engine.studio.ui.widgets import Widgets

CODE_INDENT = "    "  # of a line of code among a step's words
CODE_PADDING = 4
SMALL_CODE_CELL = 7


def width_for_code(step: Step) -> float:
    """The least that the card needs, so that no line of code in the step's words wraps."""
    return _longest_code(step.text) * SMALL_CODE_CELL + 2 * CODE_PADDING


def has_code(step: Step) -> bool:
    return _longest_code(step.text) > 0


def _longest_code(text: str) -> int:
    """The characters in the longest line of code among a step's words."""
    lengths = (len(line) - len(CODE_INDENT) for line in text.splitlines() if _is_code(line))
    return max(lengths, default=0)


def _is_code(line: str) -> bool:
    return line.startswith(CODE_INDENT)


def paint_step_text(ui: Widgets, text: str, room: FRect) -> None:
    """Paint the step's words. Indented lines among them are code to be typed."""
    grid = Grid.of(ui.pen, CODE)
    if _longest_code(text) * grid.width > room.width - 2 * CODE_PADDING:
        grid = Grid.of(ui.pen, SMALL_CODE)
    for is_code, group in groupby(text.splitlines(), _is_code):
        if is_code:
            _paint_code(ui, grid, [line.removeprefix(CODE_INDENT) for line in group], room)
        else:
            for line in group:
                ui.paragraph(room, line, ui.theme.text, READING)
    cut_top(room, 8)


def _paint_code(ui: Widgets, grid: Grid, lines: list[str], room: FRect) -> None:
    grid = grid._replace(height=ui.pen.leading(grid.face))
    cut_top(room, 2)
    for line in lines:
        inside = room.inflate(-2 * CODE_PADDING, 0)
        cut_top(room, paint_wrapped(ui.pen, grid, line, ui.theme.accent, inside))
    cut_top(room, 3)
