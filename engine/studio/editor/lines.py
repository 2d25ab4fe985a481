"""Places in a text, and where they are in another version of that text.

A place is an index into the whole text, or else a row and a column. All three count from 0.
Versions are compared at every key, so no comparison takes more than linear time.
"""

import functools
from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Span(NamedTuple):
    """The characters from `start` up to, but not including, `end`."""

    start: int
    end: int


def row_of(text: str, index: int) -> int:
    return text.count("\n", 0, index)


def line_start(text: str, index: int) -> int:
    return text.rfind("\n", 0, index) + 1


def line_end(text: str, index: int) -> int:
    line_break = text.find("\n", index)
    return len(text) if line_break < 0 else line_break


def row_and_column(text: str, index: int) -> tuple[int, int]:
    return row_of(text, index), index - line_start(text, index)


def index_of(lines: Sequence[str], row: int, column: int = 0) -> int:
    """The index of a row and column. A column beyond the line stands for the line's end."""
    # Each row above adds its length, and one for its line break.
    return sum(map(len, lines[:row])) + row + min(column, len(lines[row]))


def indentation(line: str) -> str:
    return line.removesuffix(line.lstrip(" \t"))


def common_prefix(old: Sequence[str], new: Sequence[str]) -> int:
    """How many items the two have in common at the start."""
    # A binary search, as slices are compared a hundred times faster than their items one by one.
    low = 0
    high = min(len(old), len(new))
    while low < high:
        middle = (low + high + 1) // 2
        if old[low:middle] == new[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low


def common_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How many items the two have in common at the start, and how many of the rest at the end."""
    prefix = common_prefix(old, new)
    return prefix, common_prefix(old[prefix:][::-1], new[prefix:][::-1])


@functools.lru_cache(8)
def unchanged_rows(old: str, new: str) -> Mapping[int, int]:
    """The new row of each line that has not changed, by its old row."""
    before = old.split("\n")
    after = new.split("\n")
    prefix, suffix = common_ends(before, after)
    rows = {row: row for row in range(prefix)}
    rows |= {len(before) - back: len(after) - back for back in range(1, suffix + 1)}
    # In between, each old line takes the first new row that has its text and is still free.
    free_rows: dict[str, list[int]] = {}
    for row in reversed(range(prefix, len(after) - suffix)):
        free_rows.setdefault(after[row], []).append(row)
    for row in range(prefix, len(before) - suffix):
        if free := free_rows.get(before[row]):
            rows[row] = free.pop()
    return rows


def follow_row(old: str, new: str, row: int) -> int:
    """Where a row of the old text is in the new one.

    A line that has changed keeps its distance from the last one above it that has not.
    """
    rows = unchanged_rows(old, new)
    above = row
    while above >= 0 and above not in rows:
        above -= 1
    return min(rows.get(above, -1) + row - above, new.count("\n"))


def follow_index(old: str, new: str, index: int) -> int:
    """Where an index into the old text is in the new one."""
    if old == new:
        return index
    row, column = row_and_column(old, index)
    new_row = follow_row(old, new, row)
    new_lines = new.split("\n")
    old_line = old.split("\n")[row]
    new_line = new_lines[new_row]
    _, suffix = common_ends(old_line, new_line)
    if column and column >= len(old_line) - suffix:  # it is after the change, and moves with that
        column += len(new_line) - len(old_line)
    return index_of(new_lines, new_row, column)
