"""A run's values as CSV, written as soon as its columns are known."""

import csv
import difflib
import sys
from collections.abc import Collection
from typing import Any, TextIO

from engine.api.basics.vector import PVector
from engine.core.sketch import MAIN
from engine.errors import UserError
from engine.live.running.run import Run
from engine.motion.units import Units, labelled, unit_of, units_in
from engine.motion.values import PATH_STEP, flatten, is_numpy
from engine.worker.jobs.added_columns import AddedColumns, added_columns, time_if_any
from engine.worker.jobs.playback import Playback

MOST_DEFAULT_COLUMNS = 2000  # of lists; more have to be asked for by name
FRAME_COLUMN = ""  # it has no name until it is written, so that a sketch may have its own `frame`


def write_table(
    playback: Playback, names: list[str], added: Collection[str] | None, out: TextIO
) -> None:
    """The named values; by default, all that hold numbers at the start, less the constants.

    With None for the columns to be `added`, it has the time if the sketch has a time step.
    """
    table = _Table(out, lenient=not names)
    try:
        for number, run in playback:
            if number == playback.replay.first:
                _check_names(names, run)
                names = names or _default_names(run)
                _add_columns(table, added, run, frames=playback.replay.last - number)
            for columns in table.added:
                columns.note(run)
            try:
                table.add(number, {name: run.value(name) for name in names})
            except UserError:
                raise
            except Exception as error:  # a property of the sketch's, or a number too long to write
                raise run.library.explain(error) from error
    finally:
        table.flush()


def _add_columns(table: "_Table", added: Collection[str] | None, run: Run, frames: int) -> None:
    if added is None:
        table.added = time_if_any(run)
    elif added:
        table.added = added_columns(added, run, frames)
    else:  # a plain table keeps the header that scripts know, with no units
        return
    table.units = units_in(run.source.texts[run.source.path])


def _default_names(run: Run) -> list[str]:
    constants = run.outline.constants
    names = []
    room = MOST_DEFAULT_COLUMNS
    for name, value in run.namespace.items():
        if name.startswith("__") or name in constants:
            continue
        count = len(list(flatten(name, value)))
        if isinstance(value, list):
            if count > room:
                note = f"{name} is left out, as it holds {count} numbers. --vars can name it."
                print(note, file=sys.stderr)
                continue
            room -= count
        if count:
            names.append(name)
    return names


def _check_names(paths: list[str], run: Run) -> None:
    known = {*run.variables, *run.sketch.scripts[MAIN].assigned}
    if draw := getattr(run.namespace.get("draw"), "__code__", None):
        known.update(draw.co_varnames, draw.co_cellvars)
    for path in paths:
        if PATH_STEP.sub("", path) not in known:
            close = difflib.get_close_matches(path, known, 1)
            advice = f" Did you mean {close[0]}?" if close else ""
            raise UserError(f"{run.source.path.name} has no variable called {path}.{advice}")


class _Table:
    """Writes CSV, once it knows its columns.

    Rows wait while a value could still gain columns: a list, or a local not yet reached.
    A lenient table waits only for its second row, and leaves out numbers that appear later.
    """

    def __init__(self, out: TextIO, *, lenient: bool) -> None:
        self.units: Units = {}
        self.added: list[AddedColumns] = []
        self._writer = csv.writer(out, lineterminator="\n")
        self._lenient = lenient
        self._waiting: list[dict[str, object]] = []
        # Dictionaries with no values stand for sets that keep their order.
        self._columns_of: dict[str, dict[str, None]] = {}
        self._header: dict[str, None] = {}  # empty until it has been written

    def add(self, frame: int, values: dict[str, Any]) -> None:
        row: dict[str, object] = {FRAME_COLUMN: frame}
        for name, value in values.items():
            numbers = dict(flatten(name, value))
            row |= numbers
            if not self._header:
                self._columns_of.setdefault(name, {}).update(dict.fromkeys(numbers))
        if self._header and not self._lenient and (late := row.keys() - self._header.keys()):
            raise UserError(
                f"{min(late)} first appears in frame {frame}, too late for a column. "
                "Name it in --vars."
            )
        self._waiting.append(row)
        if self._header or self._knows_all_columns(values):
            self.flush()

    def flush(self) -> None:
        if self._waiting and not self._header:
            self._header[FRAME_COLUMN] = None
            for name, columns in self._columns_of.items():
                self._header |= columns or {name: None}
            _, *paths = self._header
            titles = ["frame", *(labelled(path, unit_of(path, self.units)) for path in paths)]
            titles += (title for columns in self.added for title in columns.header(paths))
            self._writer.writerow(titles)
        rows = self._waiting
        self._waiting = []
        for row in rows:
            added = [cell for columns in self.added for cell in columns.next_row()]
            self._writer.writerow([*map(row.get, self._header), *added])

    def _knows_all_columns(self, values: dict[str, Any]) -> bool:
        if len(self._waiting) < 2:
            return False
        return self._lenient or all(map(_has_fixed_columns, values.values()))


def _has_fixed_columns(value: object) -> bool:
    return isinstance(value, int | float | str | tuple | PVector) or is_numpy(value)
