"""The results of an experiment, as a table and as a chart."""

from collections.abc import Callable

from pygame import FRect

from engine.api.recording.frame import Point
from engine.motion.fitting import Fit
from engine.numerals import brief
from engine.studio.instruments.axes import (
    TITLE_ROOM,
    X_NUMBERS_HEIGHT,
    Y_NUMBERS_WIDTH,
    Axes,
    limits_of,
    paint_x_title,
    paint_y_title,
)
from engine.studio.ui.controls import Control
from engine.studio.ui.cutting import cut_bottom, cut_left, cut_right, cut_top
from engine.studio.ui.pen import Pen
from engine.studio.ui.theme import BOLD, CODE, HEADING, SMALL, Face, Theme
from engine.studio.ui.widgets import Widgets
from engine.worker.jobs.sweep_results import Results

ROW_HEIGHT = 21
FIT_HEIGHT = 44
CURVE_PIECES = 80
EXPONENT = Face(BOLD, 12)


def paint_table(ui: Widgets, results: Results, rect: FRect) -> None:
    """Paint a row for each run: the value that was tried, and the first measure."""
    pen = ui.pen
    theme = ui.theme
    value_right = rect.x + rect.width * 0.42
    result_right = rect.right - 16

    def paint_heading(name: str, unit: str, right: float) -> None:
        width = rect.width * 0.44
        pen.text(pen.fit(name, width, SMALL), (right, rect.y + 8), theme.text, SMALL, align=1)
        pen.text(pen.fit(unit, width, SMALL), (right, rect.y + 24), theme.muted, SMALL, align=1)

    measure, _ = results.experiment.measures[0]
    paint_heading(results.experiment.constant, results.x_unit, value_right)
    paint_heading(measure, results.unit(0), result_right)
    pen.box(FRect(rect.x, rect.y + 36, rect.width - 12, 1), theme.rule)

    body = rect.move_to(top=rect.top + 40, height=rect.height - 40)
    with ui.scrolling("lab table", body) as area:
        area.content = len(results.rows) * ROW_HEIGHT
        for index, run in enumerate(results.rows):
            y = body.y + index * ROW_HEIGHT - area.offset
            row = FRect(body.x, y, body.width - 12, ROW_HEIGHT)
            if not ui.in_view(row):
                continue
            pen.text(brief(run.value), (value_right, row.centery), theme.text, CODE, align=1)
            result = run.measures[0]
            if isinstance(result, str):
                pen.text("none", (result_right, row.centery), theme.muted, CODE, align=1)
                ui.add(Control(("lab row", index), row, tip=result, focusable=False))
            else:
                pen.text(brief(result), (result_right, row.centery), theme.text, CODE, align=1)


def paint_chart(
    pen: Pen,
    theme: Theme,
    results: Results,
    rect: FRect,
    index: int = 0,
    wording: Callable[[str], str] = str,
) -> None:
    """Plot the measure with this index against the number that was varied, with any fit.

    The titles of the axes go through `wording`.
    """
    points = results.points(index)
    if not points:
        # A measure that failed holds its reason in place of a number.
        words = f"No run gave a result. {results.rows[0].measures[index]}"
        pen.paragraph(words, (rect.x + 20, rect.y + 48), max(rect.width - 20, 1), theme.muted)
        return

    room = rect.copy()
    fit = results.fit(index)
    if fit:
        header = cut_top(room, FIT_HEIGHT)
        cut_left(header, TITLE_ROOM + Y_NUMBERS_WIDTH)
        _paint_fit_words(pen, theme, results, index, fit, header)
    curve = _curve_of(fit, points) if isinstance(fit, Fit) else []
    x_limits = limits_of(run.value for run in results.rows)
    axes = Axes(_inside_axes(room), x_limits, limits_of(y for _, y in points + curve))
    axes.paint_y_axis(pen, theme, theme.muted)
    axes.paint_x_axis(pen, theme)
    axes.paint_upright_grid(pen, theme)
    axes.paint_edges(pen, theme.muted)
    paint_x_title(pen, theme.text, wording(results.x_title), axes.rect)
    paint_y_title(pen, theme.text, wording(results.y_title(index)), rect.x, axes.rect)
    if curve:
        pen.curve(axes.place(curve), theme.series[1], bold=True)
    else:
        for line in _unbroken_lines(results, index):
            pen.curve(axes.place(line), theme.series[0], bold=True)
    pen.dots(axes.place(points), 3.5, theme.series[0])


def _inside_axes(room: FRect) -> FRect:
    """What is left when the axes have had room for their numbers and titles."""
    cut_top(room, 10)
    cut_bottom(room, X_NUMBERS_HEIGHT + TITLE_ROOM)
    cut_left(room, TITLE_ROOM + Y_NUMBERS_WIDTH)
    cut_right(room, 14)
    return FRect(room.topleft, (max(room.width, 1), max(room.height, 1)))


def _paint_fit_words(
    pen: Pen, theme: Theme, results: Results, index: int, fit: Fit | str, rect: FRect
) -> None:
    """Write the equation and how well it fits, or why there is none."""
    if isinstance(fit, str):
        pen.paragraph(fit, rect.topleft, max(rect.width, 1), theme.muted, SMALL)
        return
    colour = theme.series[1]
    base, _, exponent = results.equation(index, fit).partition("^")
    face = HEADING if pen.width(base + exponent, HEADING) < rect.width else SMALL
    base_width = pen.text(pen.fit(base, rect.width, face), (rect.x, rect.y + 13), colour, face)
    pen.text(exponent, (rect.x + base_width + 1, rect.y + 7), colour, EXPONENT)
    quality = pen.fit(fit.quality(results.unit(index)), rect.width, SMALL)
    pen.text(quality, (rect.x, rect.y + 34), theme.muted, SMALL)


def _curve_of(fit: Fit, points: list[Point]) -> list[Point]:
    """Points along the fitted curve, from the first result to the last."""
    low = min(x for x, _ in points)
    high = max(x for x, _ in points)
    xs = (low + (high - low) * piece / CURVE_PIECES for piece in range(CURVE_PIECES + 1))
    return [(x, fit.curve.at(x)) for x in xs]


def _unbroken_lines(results: Results, index: int) -> list[list[Point]]:
    """The points of one measure, split wherever a run has no result, so as to leave a gap."""
    lines: list[list[Point]] = [[]]
    for run in results.rows:
        result = run.measures[index]
        if isinstance(result, str):
            lines.append([])
        else:
            lines[-1].append((run.value, result))
    return lines
