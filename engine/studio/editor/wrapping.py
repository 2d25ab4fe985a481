"""Sets lines on a grid of cells, wrapped so that there is room for a value beside them."""

import functools
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, chain

from engine.studio.editor.lines import margin

VALUE_CELLS = 7
ASSIGNMENT = re.compile(r"\s+[\w.\[\], ]++\s*(?:[-+*/%]|//|\*\*)?=(?!=)|\s+[\w.\[\]]++:[^=]+=")


def cell_edges(line: str) -> Sequence[int]:
    """The cell at which each character starts, and then the line's width."""
    if line.isascii() and "\t" not in line:
        return range(len(line) + 1)
    from wcwidth import iter_graphemes

    return [0, *accumulate(chain.from_iterable(map(_cells, iter_graphemes(line))))]


@functools.lru_cache(8192)
def _cells(letter: str) -> tuple[int, ...]:
    """A letter with its accents, or an emoji with its parts, is as wide as its first part."""
    wide = unicodedata.east_asian_width(letter[0]) in "WF" or "\ufe0f" in letter
    return *[0] * (len(letter) - 1), 4 if letter == "\t" else 1 + wide


def nearest_column(edges: Sequence[int], cell: float) -> int:
    """The place between two letters that is nearest to this cell."""
    after = min(bisect_left(edges, cell), len(edges) - 1)
    before = bisect_left(edges, edges[max(after - 1, 0)])
    return before if cell - edges[before] < edges[after] - cell else after


class WrappedLine:
    """One line as parts, each on a row of the grid. Parts after the first hang further in."""

    def __init__(self, text: str, width: int) -> None:
        self.text, self.edges, self.starts = text, cell_edges(text), [0]
        indent = len(margin(text))
        self._hang = min(self.edges[indent] + 2, width // 3)  # not 4, which would be a block
        last_width = width - VALUE_CELLS * bool(ASSIGNMENT.match(text))
        breakable = text.replace("()", "__")  # a bracket by itself on a row looks like a slip
        while self.cell(len(self.starts) - 1, len(text)) > last_width:
            part, start = len(self.starts) - 1, self.starts[-1]
            room = width if self.cell(part, len(text)) > width else last_width
            end = bisect_right(self.edges, room - self.cell(part, 0)) - 1
            end = max(bisect_left(self.edges, self.edges[end]), start + 1)
            earliest = max(start, indent) + 1
            breaks = [breakable.rfind(mark, earliest, end) + 1 for mark in " ([.,"]
            self.starts.append(breaks[0] if breaks[0] > (start + end) / 2 else max(breaks) or end)

    def span(self, part: int) -> tuple[int, int]:
        is_last = part == len(self.starts) - 1
        return self.starts[part], len(self.text) if is_last else self.starts[part + 1]

    def part_of(self, column: int) -> int:
        return bisect_right(self.starts, column) - 1

    def cell(self, part: int, column: int) -> int:
        return self.edges[column] - self.edges[self.starts[part]] + (self._hang if part else 0)

    def column_at(self, part: int, cell: float) -> int:
        start, end = self.span(part)
        if part < len(self.starts) - 1:  # its end is the start of the next part
            end = bisect_left(self.edges, self.edges[end - 1])
        return max(start, min(end, nearest_column(self.edges, cell - self.cell(part, 0))))


class Wrapping:
    """A whole text. Only the lines that differ from the last time are wrapped again."""

    def __init__(self) -> None:
        self.lines: list[WrappedLine] = []
        self.tops = [0]  # the row of the grid at which each line starts, and then their number
        self._made_of: tuple[list[str], int] = [], 0

    def of(self, lines: list[str], width: int) -> "Wrapping":
        width = max(width, 2 * VALUE_CELLS + 2)
        if lines is not self._made_of[0] or width != self._made_of[1]:
            known = {it.text: it for it in self.lines} if width == self._made_of[1] else {}
            self.lines = [known.get(line) or WrappedLine(line, width) for line in lines]
            self.tops = [0, *accumulate([len(it.starts) for it in self.lines])]
            self._made_of = lines, width
        return self

    def place(self, row: int, column: int) -> tuple[int, int]:
        """A place in the text, as a row and a cell of the grid."""
        part = self.lines[row].part_of(column)
        return self.tops[row] + part, self.lines[row].cell(part, column)

    def position_at(self, grid_row: int, cell: float) -> tuple[int, int]:
        if grid_row < 0:
            return 0, 0
        if grid_row >= self.tops[-1]:
            return len(self.lines) - 1, len(self.lines[-1].text)
        row = bisect_right(self.tops, grid_row) - 1
        return row, self.lines[row].column_at(grid_row - self.tops[row], cell)
