"""A hint in the learner's own code: grey text to type over, and struck lines that can go.

The grey text is only painted. Enter goes on to the next of it, and tidies on the way:
it deletes struck lines, and moves and indents those that are right already.
"""

from collections.abc import Iterator, Mapping

import pygame

from engine.studio.editor.buffer import Buffer
from engine.studio.editor.hint_plan import Caret, HintedEdit, PlannedLine, Planner
from engine.studio.editor.line_changes import LineChange, words_of
from engine.studio.editor.lines import indentation, index_of, row_and_column
from engine.studio.editor.renaming import rename_words, with_words_renamed
from engine.studio.editor.text_keys import ENTER
from engine.studio.editor.wrapping import GreyText, GreyTexts


class GreyLines:
    """The way from a buffer's text to `wanted`, which begins with renaming some names."""

    def __init__(
        self, buffer: Buffer, before: str, wanted: str, renames: Mapping[str, str]
    ) -> None:
        self.buffer = buffer
        self.edit = HintedEdit(with_words_renamed(before, renames), wanted)
        self.renames = dict(renames)  # that are still to be made; nothing is grey until they are
        self._finished_as: tuple[str, int] | None = None  # the text, and the caret's row
        self._has_ended = False
        self._plan: list[PlannedLine] = []
        self._own_lines: list[PlannedLine] = []
        self._planned_for: object = None  # the text and the caret
        self._caret_place: object = None  # its row, and how many there are
        self._typing_row: int | None = None  # of the wanted line that the caret is on

    @property
    def plan(self) -> list[PlannedLine]:
        """Every line of the text and of the hint, in the order in which they show."""
        self._update_plan()
        return self._plan

    @property
    def own_lines(self) -> list[PlannedLine]:
        """Those lines of the plan that are the hint's business."""
        self._update_plan()
        return self._own_lines

    @property
    def at_caret(self) -> PlannedLine | None:
        """The caret's line, if it is one of the hint's."""
        row = self.buffer.row
        return next((line for line in self.own_lines if line.row == row), None)

    @property
    def lines_to_type(self) -> int:
        return sum(line.needs_typing for line in self.own_lines)

    @property
    def lines_to_move(self) -> int:
        return len([line for line in self._struck_lines() if line.wanted_row is not None])

    @property
    def lines_to_delete(self) -> int:
        return len(self._struck_lines()) - self.lines_to_move

    @property
    def is_finished(self) -> bool:
        """Whether nothing is left to do, other than to add or delete an empty line."""
        for line in self.own_lines:
            is_chore = line.kind in ("given", "struck") and self.text_of(line).strip()
            if line.needs_typing or line.is_misindented or is_chore:
                return False
        return not self.renames

    @property
    def is_followed(self) -> bool:
        """Whether each line but the caret's is as it was, or as it is wanted."""
        caret_row = self.buffer.row
        for line in self.plan:
            if line.row is not None and line.row != caret_row and line.kind != "struck":
                words = words_of(self.text_of(line))
                if words and words not in self.edit.leaving and words not in self.edit.words:
                    return False
        return True

    def is_over(self) -> bool:
        """Whether it has no more to do with the keys.

        That comes a little after it is finished, or one Enter too many would split its last line.
        """
        now = self.buffer.text, self.buffer.row
        if self._finished_as is None and self.is_finished:
            self._finished_as = now
        return self._has_ended or self._finished_as not in (None, now)

    def grey_inside_lines(self) -> dict[int, GreyTexts]:
        """The grey text in each line of the buffer that has some, by row."""
        grey = {}
        for line in self.own_lines:
            if line.row is not None and line.changes:
                text = self.text_of(line)
                if text.strip():
                    pieces = [GreyText(change.column, change.grey) for change in line.changes]
                else:  # it shows where it will be typed
                    pieces = [GreyText(len(text), self.wanted_text(line).removeprefix(text))]
                grey[line.row] = tuple(piece for piece in pieces if piece.text)
        return grey

    def grey_under_lines(self) -> dict[int, list[PlannedLine]]:
        """The lines that are not in the buffer yet, by the row that they come under."""
        grey: dict[int, list[PlannedLine]] = {}
        row = -1
        for line in self.plan:
            if line.row is None:
                grey.setdefault(row, []).append(line)
            else:
                row = line.row
        return grey

    def text_of(self, line: PlannedLine) -> str:
        """A line as it is in the text or, if it is not there yet, as it is wanted."""
        return self.wanted_text(line) if line.row is None else self.buffer.lines[line.row]

    def wanted_text(self, line: PlannedLine) -> str:
        return "" if line.wanted_row is None else self.edit.lines[line.wanted_row]

    def begin(self) -> None:
        """Put the caret at the first grey text."""
        if first := next((line for line in self.plan if line.needs_typing), None):
            self.type_at(first)

    def type_at(self, line: PlannedLine) -> None:
        """Put the caret at a line's grey text, on a new line if it needs one."""
        self._tidy(up_to=0, then_type=self.plan[self.plan.index(line)])

    def go_on(self) -> None:
        """Go to the next grey text, and tidy the lines up to there."""
        if self.renames:
            rename_words(self.buffer, self.renames)
            self.renames = {}
            self.begin()
            return
        if self._go_on_in_line():
            return
        plan = self.plan
        to_type = [number for number, line in enumerate(plan) if line.needs_typing]
        here = plan.index(self.at_caret) if self.at_caret else -1
        if later := [number for number in to_type if number > here]:
            self._tidy(up_to=later[0], then_type=plan[later[0]])
        elif to_type:  # some has been skipped, or has a slip
            self.type_at(plan[to_type[0]])
        else:
            self._tidy(up_to=len(plan), then_type=None)
            self._has_ended = self.is_finished

    def handle(self, event: pygame.Event) -> bool:
        """Take Enter, or a letter that is there already. Returns whether the event was used."""
        if self.is_over():
            return False
        line = self.at_caret
        if event.type == pygame.KEYDOWN and event.key in ENTER:
            goes_on = bool(line or self.renames) and not event.mod & pygame.KMOD_SHIFT
            if goes_on:
                self.go_on()
            return goes_on
        if event.type != pygame.TEXTINPUT or not line or line.kind != "wanted":
            return False
        if not self.text_of(line).strip():
            self._indent_empty_line(line)
            return bool(event.text.isspace())
        return self._type_over(line, event.text)

    def _struck_lines(self) -> list[PlannedLine]:
        struck = [line for line in self.own_lines if line.kind == "struck"]
        return [line for line in struck if self.text_of(line).strip()]

    def _update_plan(self) -> None:
        buffer = self.buffer
        if self.renames or self._planned_for == (buffer.text, buffer.caret):
            return
        self._planned_for = buffer.text, buffer.caret
        row, column = row_and_column(buffer.text, buffer.caret)
        if self._caret_place != (row, len(buffer.lines)):
            self._typing_row = None
        self._plan = Planner(self.edit, self._lines(), Caret(row, column, self._typing_row)).plan()
        self._own_lines = [line for line in self._plan if line.kind != "kept"]
        line = next(line for line in self._plan if line.row == row)
        self._remember_typing(line.wanted_row if line.kind == "wanted" else None)

    def _remember_typing(self, wanted_row: int | None) -> None:
        self._caret_place = self.buffer.row, len(self.buffer.lines)
        self._typing_row = wanted_row

    def _lines(self) -> list[str]:
        """The lines as they show, but without a tweak that is all that keeps one from the hint."""
        lines = self.buffer.lines.copy()
        for row in filter(self.buffer.is_tweaked, range(len(lines))):
            in_file = self.buffer.line_in_file(row)
            if words_of(in_file) in self.edit.words or self._is_to_go(row, in_file):
                lines[row] = in_file
        return lines

    def _is_to_go(self, row: int, in_file: str) -> bool:
        """A line that the caret is on may be changed in place, so its columns must be true."""
        return words_of(in_file) in self.edit.leaving and row != self.buffer.row

    def _indent_empty_line(self, line: PlannedLine) -> None:
        start = index_of(self.buffer.lines, self.buffer.row)
        end = start + len(self.text_of(line))
        self.buffer.replace(start, end, indentation(self.wanted_text(line)), "typing")

    def _type_over(self, line: PlannedLine, typed: str) -> bool:
        """Step over what is right already, so that a whole line can be typed as it shows."""
        buffer = self.buffer
        if buffer.selected:
            return False
        column = len(buffer.line_so_far)
        spaces = 0 if typed.isspace() else len(indentation(self.text_of(line)[column:]))
        is_there = buffer.text.startswith(typed, buffer.caret + spaces)
        passed = range(column, column + spaces + 1)
        if not is_there or any(change.touches(at) for change in line.changes for at in passed):
            return False
        buffer.move(buffer.caret + spaces + len(typed))
        for change in line.changes:
            if change.struck.start == len(buffer.line_so_far):
                self._select(change)
        return True

    def _go_on_in_line(self) -> bool:
        """Returns whether the caret's own line has more to be typed, from the caret on."""
        buffer = self.buffer
        line = self.at_caret
        if not line or not line.changes:
            return False
        if not self.text_of(line).strip():
            self._indent_empty_line(line)
            return True
        column = len(buffer.line_so_far)
        for change in line.changes:
            if change.struck.start > column:
                self._select(change)
                return True
            is_selected = change.struck == (column, column + len(buffer.selected))
            if is_selected and not change.grey:
                buffer.insert("")
                return self._go_on_in_line()
        return False

    def _select(self, change: LineChange) -> None:
        """Select what is struck in the caret's line, so that typing replaces it."""
        start = index_of(self.buffer.lines, self.buffer.row)
        self.buffer.select(start + change.struck.start, start + change.struck.end)

    def _tidy(self, up_to: int, then_type: PlannedLine | None) -> None:
        """Delete, move and indent in the plan's first `up_to` lines, as one step of undo.

        The caret goes to `then_type`, which gets a line if it has none, or else stays on its line.
        """
        buffer = self.buffer
        caret_line = then_type or next(line for line in self.plan if line.row == buffer.row)
        lines: list[str] = []
        caret_row = 0
        for line, text in self._tidied(up_to, then_type):
            if text is not None:
                lines.append(text)
            if line is caret_line:
                caret_row = max(0, len(lines) - 1)
        caret = index_of(lines, caret_row, len(lines[caret_row]))
        buffer.edit("\n".join(lines), caret, caret)
        self._planned_for = None
        self._remember_typing(then_type.wanted_row if then_type else None)
        if then_type and then_type.row is not None:
            self._select_first_change()

    def _tidied(
        self, up_to: int, then_type: PlannedLine | None
    ) -> Iterator[tuple[PlannedLine, str | None]]:
        """Each line of the plan with its text after `_tidy`, or None if it is not to be there."""
        written = {line.wanted_row for line in self.plan[:up_to] if line.kind == "given"}
        moved = {line.wanted_row: line for line in self.plan if line.kind == "struck"}
        for number, line in enumerate(self.plan):
            is_due = number < up_to or line is then_type
            indent = indentation(self.wanted_text(line))
            if line.kind == "struck":
                is_gone = is_due if line.wanted_row is None else line.wanted_row in written
                yield line, None if is_gone else self.text_of(line)
            elif line.kind == "grey":
                yield line, indent if line is then_type else None
            elif line.kind == "given":
                original = moved.get(line.wanted_row, line)  # so that its comment moves with it
                yield line, indent + self.text_of(original).lstrip() if is_due else None
            elif line.is_misindented and is_due:
                yield line, indent + self.text_of(line).lstrip()
            else:
                yield line, self.text_of(line)

    def _select_first_change(self) -> None:
        self.buffer.move(index_of(self.buffer.lines, self.buffer.row))
        line = self.at_caret
        if line and line.changes:
            self._select(line.changes[0])
