"""The lab's dialog: a form to choose a number, a measure and a fit, beside the results."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from pygame import FRect

from engine.errors import UserError
from engine.motion.measures import IN_FRAMES, MEANINGS
from engine.motion.readings import Experiment, FitKind
from engine.motion.units import unit_of
from engine.numerals import parse_number
from engine.studio.editor.field import Fields, paint_field
from engine.studio.instruments.lab import Lab, units_of, variables_of
from engine.studio.instruments.lab_menu import Menu
from engine.studio.instruments.lab_results import paint_chart, paint_table
from engine.studio.instruments.state import Instruments
from engine.studio.ui.controls import Action
from engine.studio.ui.cutting import cut_bottom, cut_left, cut_top
from engine.studio.ui.theme import HEADING, SMALL
from engine.studio.ui.widgets import BUTTON_HEIGHT, ButtonStyle, Widgets
from engine.worker.jobs.sweep_numbers import SweepNumber
from engine.worker.messages import Report

FORM_WIDTH = 240
TABLE_WIDTH = 160
ROW_HEIGHT = 28
GAP = 6
Option = TypeVar("Option")
CLOCKS = {"frames": False, "time": True}
FITS: dict[str, FitKind] = {"None": "none", "Line": "line", "Power": "power"}
CAPTIONS = {"start": "from", "stop": "to", "steps": "runs"}  # by field
COUNTS = {"steps": "runs", "frames": "frames"}  # the fields that are whole, and what they count


def paint_lab(
    ui: Widgets,
    fields: Fields,
    instruments: Instruments,
    report: Report,
    rect: FRect,
    export: Action,
) -> None:
    """Paint the form and its buttons on the left, and the results on the right."""
    lab = instruments.lab
    experiment = lab.experiment(report)
    if experiment is None:
        words = "An experiment needs a number, such as mass = 30, and a variable that changes."
        ui.pen.paragraph(words, rect.topleft, rect.width, ui.theme.muted)
        return

    results_room = rect.copy()
    form_room = cut_left(results_room, FORM_WIDTH, gap=12)
    buttons = cut_bottom(form_room, BUTTON_HEIGHT, gap=10)
    note = cut_bottom(form_room, 16)
    if lab.is_out_of_date(report):
        ui.pen.text("Changed since these results: run again.", note.midleft, ui.theme.accent, SMALL)
    with ui.scrolling("lab form", form_room) as area:
        page = area.page().move_to(width=FORM_WIDTH - 12)
        form = _ExperimentForm(ui, lab, experiment, page)
        form.paint(fields, report)
        area.content = page.top - area.page().top
    _paint_buttons(ui, lab, experiment, buttons, export)
    _paint_outcome(ui, lab, results_room)
    for menu in form.menus:
        if menu.title == lab.open_menu:
            menu.paint_list(ui, lab, rect)


def _paint_buttons(
    ui: Widgets, lab: Lab, experiment: Experiment, row: FRect, export: Action
) -> None:
    run = cut_left(row, 150, GAP)
    if lab.progress is None:
        ui.button("run lab", run, "Run experiment", partial(lab.start, experiment), "primary")
    else:
        ui.button("run lab", run, f"Stop ({lab.progress:.0%})", lab.stop)
    if lab.results:
        ui.button("save lab", cut_left(row, 72), "Save", export)


def _paint_outcome(ui: Widgets, lab: Lab, rect: FRect) -> None:
    """Paint the results, or some words in their place."""
    if lab.results:
        paint_table(ui, lab.results, cut_left(rect, TABLE_WIDTH, gap=4))
        paint_chart(ui.pen, ui.theme, lab.results, rect)
    else:
        words = lab.error or "Each run starts afresh, with the other numbers as they are now."
        colour = ui.theme.bad if lab.error else ui.theme.muted
        ui.pen.paragraph(words, (rect.x + 20, rect.centery - 40), rect.width - 40, colour)


class _ExperimentForm:
    """One painting of the form that sets up an experiment. Each part is cut off `room`."""

    def __init__(self, ui: Widgets, lab: Lab, experiment: Experiment, room: FRect) -> None:
        self.menus: list[Menu] = []
        self._ui = ui
        self._lab = lab
        self._experiment = experiment
        self._room = room

    def paint(self, fields: Fields, report: Report) -> None:
        experiment = self._experiment
        self._paint_heading("Vary")
        self._paint_numbers_menu(report)
        self._paint_range(fields)

        self._paint_heading("Measure")
        self._paint_measure_menus(report)
        measure, _ = experiment.measures[0]
        if measure in IN_FRAMES:
            row = self._row("in")
            choose_clock = partial(self._lab.choose_clock, experiment)
            self._paint_switch("Clock", row, CLOCKS, experiment.in_time, choose_clock)
        row = self._row("for")
        self._paint_field(fields, "frames", cut_left(row, 76, gap=8))
        self._ui.pen.text("frames a run", row.midleft, self._ui.theme.muted)

        self._paint_heading("Fit")
        choose_fit = partial(self._lab.choose_fit, experiment)
        self._paint_switch("Fit", self._row(), FITS, experiment.fit, choose_fit)

    def _row(self, word: str = "") -> FRect:
        """Room for the next row, after any word that it starts with."""
        row = cut_top(self._room, ROW_HEIGHT, GAP)
        if word:
            self._ui.pen.text(word, cut_left(row, 28).midleft, self._ui.theme.muted)
        return row

    def _paint_heading(self, text: str) -> None:
        row = cut_top(self._room, 36)
        self._ui.pen.text(text, (row.x, row.bottom - 15), self._ui.theme.text, HEADING)

    def _paint_numbers_menu(self, report: Report) -> None:
        numbers = self._lab.numbers_of(report)
        units = units_of(report)
        chosen = self._experiment.constant
        remarks = {
            name: _remark(number, unit_of(name, units))
            for name, number in numbers.items()
            if number.role != "other" or name == chosen or self._lab.lists_all_numbers
        }
        more = self._lab.list_all_numbers if len(remarks) < len(numbers) else None

        def vary(name: str) -> None:
            self._lab.vary(self._experiment, name, numbers[name])

        self._paint_menu(Menu("Vary", remarks, chosen, vary, self._row(), more))

    def _paint_measure_menus(self, report: Report) -> None:
        measure, variable = self._experiment.measures[0]
        choose_measure = partial(self._set_measure, variable=variable)
        self._paint_menu(Menu("Measure", MEANINGS, measure, choose_measure, self._row()))
        row = self._row("of")
        units = units_of(report)
        # They go by name, so that none moves while the sketch plays.
        paths = sorted({variable, *variables_of(report)}, key=str.lower)
        remarks = {path: unit_of(path, units) for path in paths}
        self._paint_menu(Menu("Of", remarks, variable, partial(self._set_measure, measure), row))

    def _paint_menu(self, menu: Menu) -> None:
        menu.paint_button(self._ui, self._lab)
        self.menus.append(menu)

    def _paint_switch(
        self,
        title: str,
        row: FRect,
        options: Mapping[str, Option],
        chosen: Option,
        choose: Callable[[Option], object],
    ) -> None:
        """Paint a row of buttons, of which one is on."""
        width = row.width / len(options)
        for label, option in options.items():
            style: ButtonStyle = "chosen" if option == chosen else "quiet"
            button = cut_left(row, width)
            self._ui.button(("lab", title, label), button, label, partial(choose, option), style)

    def _paint_range(self, fields: Fields) -> None:
        cut_top(self._room, 18)  # for the captions
        row = self._row()
        width = (row.width + GAP) / len(CAPTIONS) - GAP
        for field, caption in CAPTIONS.items():
            box = cut_left(row, width, GAP)
            self._ui.pen.text(caption, (box.x, box.y - 10), self._ui.theme.muted, SMALL)
            self._paint_field(fields, field, box)

    def _paint_field(self, fields: Fields, field: str, box: FRect) -> None:
        """Paint a box in which to type this number of the experiment."""
        text = f"{getattr(self._experiment, field):.6g}"
        paint_field(self._ui, fields, ("lab", field), box, text, partial(self._enter, field))

    def _set_measure(self, measure: str, variable: str) -> None:
        self._lab.change(self._experiment, measures=((measure, variable),))

    def _enter(self, field: str, typed: str) -> None:
        """Set a field of the experiment to the number that was typed."""
        value = parse_number(typed)
        if field in COUNTS and not isinstance(value, int):
            raise UserError(f"The number of {COUNTS[field]} must be a whole number.")
        self._lab.change(self._experiment, **{field: value})


def _remark(number: SweepNumber, unit: str) -> str:
    """What is written beside a number in the list of those that can be varied."""
    value = f"{number.value:.6g} {unit}".rstrip()
    if number.role == "other":
        return f"{value}  in  {number.code}"
    return f"starts at {value}" if number.role == "start" else value
