"""Finds the lines of one version of a text in another, in time that grows only as the text does."""

import functools
from collections.abc import Mapping, Sequence


def shared_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How many items the two have in common at the start, and then at the end."""
    start = _shared_start(old, new)
    return start, _shared_start(old[start:][::-1], new[start:][::-1])


def _shared_start(old: Sequence[str], new: Sequence[str]) -> int:
    """By halves, as slices are compared a hundred times faster than their items one by one."""
    low, high = 0, min(len(old), len(new))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if old[low:middle] == new[low:middle] else (low, middle - 1)
    return low


@functools.lru_cache(8)
def same_rows(old: str, new: str) -> Mapping[int, int]:
    """The new row of each line that has not changed."""
    before, after = old.split("\n"), new.split("\n")
    start, end = shared_ends(before, after)
    rows = {row: row for row in range(start)}
    rows |= {len(before) - back: len(after) - back for back in range(1, end + 1)}
    waiting: dict[str, list[int]] = {}
    for row in reversed(range(start, len(after) - end)):
        waiting.setdefault(after[row], []).append(row)
    for row in range(start, len(before) - end):
        if waiting.get(before[row]):
            rows[row] = waiting[before[row]].pop()
    return rows


def follow_row(old: str, new: str, row: int) -> int:
    """A line that has changed keeps its distance from the last one above it that has not."""
    rows = same_rows(old, new)
    above = next((it for it in range(row, -1, -1) if it in rows), -1)
    return min(rows.get(above, -1) + row - above, new.count("\n"))


def follow(old: str, new: str, index: int) -> int:
    """Where a place in the old text is in the new one."""
    row, column = position(old, index)
    new_row, lines = follow_row(old, new, row), new.split("\n")
    was, now = old.split("\n")[row], lines[new_row]
    if column >= len(was) - shared_ends(was, now)[1] and column:
        column += len(now) - len(was)
    return index_of(lines, new_row, max(column, 0))


def position(text: str, index: int) -> tuple[int, int]:
    return text.count("\n", 0, index), index - text.rfind("\n", 0, index) - 1


def index_of(lines: Sequence[str], row: int, column: int = 0) -> int:
    return sum(map(len, lines[:row])) + row + min(column, len(lines[row]))


def margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]
