"""Lines up the learner's text with the one that a hint leads to, afresh after every key.

Only the hint's own edit counts. Whatever else the learner changes meanwhile is left alone.
"""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from engine.studio.editor.line_changes import (
    LineChange,
    Words,
    changes_to,
    shared_letters,
    words_of,
)
from engine.studio.editor.lines import indentation

MOST_CHANGES = 3  # in an old line; with more, it is easier to type a new one
WIDEST = 60  # characters of an old line together with its grey text
# Likeness is counted in letters.
TYPING_BONUS = 6  # so that a slip does not take the caret's line for another grey one
EMPTY_LIKENESS = 0.25  # of two empty lines, which pair up only if nothing else does

PlannedKind = Literal[
    "kept",  # not the hint's business
    "wanted",  # the hint's, and in the text: finished, or with changes to make
    "grey",  # to be typed
    "given",  # the editor writes it: a moved line, a comment or an empty line
    "struck",  # it can go, or is to be moved
]


@dataclass
class PlannedLine:
    """A line of the text, of the hint's text, or of both."""

    kind: PlannedKind
    row: int | None = None  # in the text
    wanted_row: int | None = None  # in the hint's text; for a line to be moved, its new place
    changes: list[LineChange] = field(default_factory=list)
    is_misindented: bool = False

    @property
    def needs_typing(self) -> bool:
        return self.kind == "grey" or bool(self.changes)


class Caret(NamedTuple):
    """Where the learner is typing."""

    row: int
    column: int
    wanted_row: int | None  # of the hint's line that it was last known to be typing


class RowPair(NamedTuple):
    """A row of the text and one of the hint's text. With no partner, the other is None."""

    row: int | None
    wanted_row: int | None


class HintedEdit:
    """An edit from one text to another, known by the lines that arrive and those that leave."""

    def __init__(self, before: str, after: str) -> None:
        self.lines = after.split("\n")
        self.words = list(map(words_of, self.lines))
        old_lines = before.split("\n")
        old_words = list(map(words_of, old_lines))
        same = _same_lines(old_words, self.words)
        unmoved = {
            new_row
            for row, new_row in same.items()
            if indentation(old_lines[row]) == indentation(self.lines[new_row])
        }
        # Empty lines, which have no words, are in neither.
        self.arriving = {words for row, words in enumerate(self.words) if row not in unmoved} - {()}
        self.leaving = {words for row, words in enumerate(old_words) if row not in same} - {()}


class Planner:
    """Works out what is left of an edit, for one text and one place of the caret."""

    def __init__(self, edit: HintedEdit, lines: Sequence[str], caret: Caret) -> None:
        self._edit = edit
        self._lines = lines
        self._caret = caret
        self._words = list(map(words_of, lines))
        finished = self._words.copy()
        if caret.wanted_row is not None and finished[caret.row] != edit.words[caret.wanted_row]:
            finished[caret.row] = ()  # half typed, it may happen to be the same as another line
        self._same = _same_lines(finished, edit.words)
        self._moves = _moved_lines(finished, edit.words, self._same)
        self._move_targets = set(self._moves.values())

    def plan(self) -> list[PlannedLine]:
        """Every line, in the order in which they show."""
        planned: list[PlannedLine] = []
        row = wanted_row = 0
        for next_row, next_wanted_row in self._same.items():
            if row < next_row or wanted_row < next_wanted_row:
                planned += self._between(range(row, next_row), range(wanted_row, next_wanted_row))
            planned.append(self._paired(next_row, next_wanted_row))
            row = next_row + 1
            wanted_row = next_wanted_row + 1
        rest = range(row, len(self._lines))
        return planned + list(self._between(rest, range(wanted_row, len(self._edit.lines))))

    def _between(self, rows: range, wanted_rows: range) -> Iterator[PlannedLine]:
        """The lines between two that are the same in both texts."""
        edit = self._edit
        nearby = edit.words[max(0, wanted_rows.start - 1) : wanted_rows.stop + 1]
        loses_lines = any(self._is_leaving(row) for row in rows)
        tidies_spacing = loses_lines or not edit.arriving.isdisjoint(nearby)
        for row, wanted_row in self._best_pairs(rows, wanted_rows):
            if row is not None and wanted_row is not None:
                yield self._paired(row, wanted_row)
            elif row is not None:
                can_go = self._is_leaving(row) or (tidies_spacing and not self._words[row])
                yield PlannedLine("struck" if can_go else "kept", row, self._moves.get(row))
            elif wanted_row is not None:
                kind = self._kind_of_missing(wanted_row)
                if kind and (edit.words[wanted_row] or tidies_spacing):
                    yield PlannedLine(kind, None, wanted_row)

    def _is_leaving(self, row: int) -> bool:
        return row in self._moves or self._words[row] in self._edit.leaving

    def _kind_of_missing(self, wanted_row: int) -> PlannedKind | None:
        """None for a line that the learner has chosen to change or delete."""
        words = self._edit.words[wanted_row]
        if not words or wanted_row in self._move_targets:
            return "given"
        if words not in self._edit.arriving:
            return None
        return "given" if words[0] == "#" else "grey"

    def _paired(self, row: int, wanted_row: int) -> PlannedLine:
        if self._edit.words[wanted_row] not in self._edit.arriving:
            return PlannedLine("kept", row, wanted_row)
        line = self._lines[row]
        wanted = self._edit.lines[wanted_row]
        column = self._caret.column if row == self._caret.row else None
        is_misindented = indentation(line) != indentation(wanted)
        changes = changes_to(line, wanted, column)
        return PlannedLine("wanted", row, wanted_row, changes, is_misindented)

    def _best_pairs(self, rows: range, wanted_rows: range) -> list[RowPair]:
        """The pairing, in order, that has the most likeness. Of equals, the earliest is taken."""
        # best[i][j] is the most that rows[i:] and wanted_rows[j:] can have.
        best = [[0.0] * (len(wanted_rows) + 1) for _ in range(len(rows) + 1)]
        likeness = [[self._likeness(row, wanted) for wanted in wanted_rows] for row in rows]
        for i in reversed(range(len(rows))):
            for j in reversed(range(len(wanted_rows))):
                together = likeness[i][j] + best[i + 1][j + 1]
                best[i][j] = max(together, best[i + 1][j], best[i][j + 1])
        pairs = []
        i = j = 0
        while i < len(rows) and j < len(wanted_rows):
            if likeness[i][j] and best[i][j] == likeness[i][j] + best[i + 1][j + 1]:
                pairs.append(RowPair(rows[i], wanted_rows[j]))
                i += 1
                j += 1
            elif best[i][j] == best[i + 1][j]:
                pairs.append(RowPair(rows[i], None))
                i += 1
            else:
                pairs.append(RowPair(None, wanted_rows[j]))
                j += 1
        pairs += [RowPair(row, None) for row in rows[i:]]
        return pairs + [RowPair(None, wanted_row) for wanted_row in wanted_rows[j:]]

    def _likeness(self, row: int, wanted_row: int) -> float:
        """How likely it is that a line is on its way to being a wanted one; 0 for not at all."""
        words = self._words[row]
        wanted = self._edit.words[wanted_row]
        if not wanted:
            return 0 if words else EMPTY_LIKENESS
        shared = shared_letters(words, wanted)
        is_caret_row = row == self._caret.row
        if is_caret_row and wanted_row == self._caret.wanted_row:
            return shared + TYPING_BONUS
        if row in self._moves:
            return 0
        if words in self._edit.leaving:
            is_free = wanted_row not in self._move_targets
            is_easy = _is_small_change(self._lines[row], self._edit.lines[wanted_row])
            return shared if is_free and is_easy else 0
        if is_caret_row and self._kind_of_missing(wanted_row) == "grey":
            return shared + 1
        return shared if 2 * shared >= len("".join(words)) else 0


@functools.lru_cache(4096)
def _is_small_change(line: str, wanted: str) -> bool:
    """Whether it is less work to change an old line than to type the wanted one afresh."""
    words = words_of(line)
    wanted_words = words_of(wanted)
    starts_alike = wanted_words[0].startswith(words[0][:3])
    if not starts_alike or 2 * shared_letters(words, wanted_words) < len("".join(words)):
        return False
    changes = changes_to(line, wanted)
    width = len(line) + sum(len(change.grey) for change in changes)
    return len(changes) <= MOST_CHANGES and width <= max(WIDEST, len(wanted))


def _same_lines(lines: Sequence[Words], wanted: Sequence[Words]) -> dict[int, int]:
    """The wanted row of each line that is already in its place, by row. Empty ones are left out.

    Functions are matched first, so that lines move into a new one, and no `def` seems to move.
    """
    functions = _matched(_def_lines(lines), _def_lines(wanted))
    same: dict[int, int] = {}
    start = wanted_start = 0
    for stop, wanted_stop in [*functions.items(), (len(lines), len(wanted))]:
        part = {row: lines[row] for row in range(start, stop) if lines[row]}
        wanted_part = {row: wanted[row] for row in range(wanted_start, wanted_stop) if wanted[row]}
        same |= _matched(part, wanted_part)
        if stop < len(lines):
            same[stop] = wanted_stop
        start = stop + 1
        wanted_start = wanted_stop + 1
    return same


def _def_lines(lines: Sequence[Words]) -> dict[int, Words]:
    return {row: words for row, words in enumerate(lines) if words[:1] == ("def",)}


def _matched(lines: dict[int, Words], wanted: dict[int, Words]) -> dict[int, int]:
    """The rows of the lines that both have in the same order. Each is given by its row."""
    shared = set(lines.values()) & set(wanted.values())
    rows = [row for row in lines if lines[row] in shared]
    wanted_rows = [row for row in wanted if wanted[row] in shared]
    # Mostly, none of the shared lines has moved. A search takes cubic time if many are alike.
    if [lines[row] for row in rows] == [wanted[row] for row in wanted_rows]:
        return dict(zip(rows, wanted_rows, strict=True))
    return _longest_matches(lines, wanted)


def _longest_matches(lines: dict[int, Words], wanted: dict[int, Words]) -> dict[int, int]:
    rows = list(lines)
    wanted_rows = list(wanted)
    matcher = SequenceMatcher(None, list(lines.values()), list(wanted.values()), autojunk=False)
    matched: dict[int, int] = {}
    for start, wanted_start, size in matcher.get_matching_blocks():
        matched.update(zip(rows[start : start + size], wanted_rows[wanted_start:], strict=False))
    return matched


def _moved_lines(
    lines: Sequence[Words], wanted: Sequence[Words], same: dict[int, int]
) -> dict[int, int]:
    """The wanted row of each line that is right, but in another place, by row."""
    taken = set(same.values())
    free_rows: dict[Words, list[int]] = {}
    for wanted_row, words in enumerate(wanted):
        if words and wanted_row not in taken:
            free_rows.setdefault(words, []).append(wanted_row)
    moves = {}
    for row, words in enumerate(lines):
        if row not in same and free_rows.get(words):
            moves[row] = free_rows[words].pop(0)
    return moves
