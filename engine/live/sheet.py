"""CSV whose columns are not known in advance, written as soon as they are."""

import csv
from typing import Any, TextIO

import numpy as np

from engine.api import PVector
from engine.files import Refusal
from engine.live.readings import flatten

FIXED_SHAPES = (int, float, str, tuple, np.ndarray, np.generic, PVector)


class Sheet:
    """Rows wait while a value could still gain columns: a list, or a local not yet reached.

    A lenient sheet waits only for frame 1, and leaves out numbers that appear later.
    """

    def __init__(self, out: TextIO, *, lenient: bool) -> None:
        self._writer, self._lenient = csv.writer(out, lineterminator="\n"), lenient
        self._waiting: list[dict[str, object]] = []
        self._columns_of: dict[str, dict[str, None]] = {}  # ordered sets, by value
        self._header: dict[str, None] = {}

    def add(self, frame: int, values: dict[str, Any]) -> None:
        row: dict[str, object] = {"": frame}  # no name, so that a sketch may have its own `frame`
        for name, value in values.items():
            numbers = dict(flatten(name, value))
            row |= numbers
            if not self._header:
                self._columns_of.setdefault(name, {}).update(dict.fromkeys(numbers))
        if self._header and not self._lenient and (late := row.keys() - self._header.keys()):
            raise Refusal(
                f"{min(late)} first appears in frame {frame}, too late for a column. "
                "Name it in --vars."
            )
        self._waiting.append(row)
        settled = self._header or self._lenient
        if frame and (settled or all(isinstance(it, FIXED_SHAPES) for it in values.values())):
            self.flush()

    def flush(self) -> None:
        if self._waiting and not self._header:
            columns = [it for name, found in self._columns_of.items() for it in found or [name]]
            self._header = dict.fromkeys(["", *columns])
            self._writer.writerow([column or "frame" for column in self._header])
        for row in self._waiting:
            self._writer.writerow(map(row.get, self._header))
        self._waiting.clear()
