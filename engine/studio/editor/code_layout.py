"""Where each character of the code is on the screen, and which character is at a point."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pygame import FRect

from engine.api.recording.frame import Point
from engine.studio.editor.glyphs import Grid
from engine.studio.editor.hint_plan import PlannedLine
from engine.studio.editor.lines import index_of
from engine.studio.editor.view import ScrollRequest, TextView
from engine.studio.editor.wrapping import NARROWEST, GridSize, WrappedLine

MARGIN = 14
GUTTER = 22  # before the code, besides the digits of the line numbers
ROOM_BELOW = 32  # the last line and the caret, so that the link to a problem covers neither
ROWS_AHEAD_IN_HINT = 5  # that show under the caret, so that the next grey text can be read


class GreyRow(NamedTuple):
    """A line of a hint that is not in the text yet."""

    planned: PlannedLine
    line: WrappedLine
    rect: FRect


class CodeLayout:
    """The code as one painting lays it out. `gaps` has the room for a card under some rows."""

    def __init__(self, view: TextView, rect: FRect, grid: Grid, gaps: Mapping[int, float]) -> None:
        self.view = view
        self.buffer = view.buffer
        self.wrapping = view.wrapping
        self.rect = rect
        self.grid = grid
        self.gaps = dict(gaps)  # with the room for grey lines, which come under the card
        line_count = len(view.buffer.lines)
        digits = max(2, len(str(line_count)))
        self.left = rect.x + GUTTER + digits * grid.width  # of the code itself
        cells = int((rect.right - MARGIN - self.left) / grid.width)
        self.size = GridSize(cells, int(rect.height / grid.height))
        view.wrapping.update(cells)
        self._grey_lines = self._wrapped_grey_lines(max(cells, NARROWEST))
        for row, lines in self._grey_lines.items():
            height = sum(len(line.starts) for _, line in lines) * grid.height
            self.gaps[row] = self.gaps.get(row, 0) + height
        self.height = self._top(line_count) + ROOM_BELOW
        self.overflow = self.height - rect.height
        self.offset = self._offset_for(view.scroll)
        self.rows_in_view = self._rows_in_view()

    def y(self, row: int, part: float = 0) -> float:
        """The top of a line on the screen, or the level that is this many parts down it."""
        return self.rect.y + self._top(row) - self.offset + part * self.grid.height

    def cell_corner(self, row: int, part: int, cell: int) -> Point:
        """The top left of a cell, in one part of a line."""
        return self.left + cell * self.grid.width, self.y(row, part)

    def point(self, index: int) -> Point:
        """The top of the place before a character."""
        return self.cell_corner(*self.wrapping.place_of(index))

    def cell_rect(self, index: int) -> FRect:
        corner = self.cell_corner(*self.wrapping.place_of(index, after_grey=True))
        return FRect(corner, (self.grid.width, self.grid.height))

    def parts_in_view(self, row: int) -> range:
        first = int((self.rect.top - self.y(row)) // self.grid.height)
        stop = first + self.size.rows + 2  # two more may be partly in view
        return range(max(first, 0), min(stop, len(self.wrapping.lines[row].starts)))

    def boxes(self, row: int, start: int, end: int) -> Iterator[FRect]:
        """What some columns of a line cover on each of its rows. A line break takes half a cell."""
        line = self.wrapping.lines[row]
        return self.shown_boxes(
            row, line.shown_column(start, after_grey=True), line.shown_column(end)
        )

    def shown_boxes(self, row: int, start: int, end: int) -> Iterator[FRect]:
        """The same, for columns that count the line's grey text."""
        line = self.wrapping.lines[row]
        for part in self.parts_in_view(row):
            part_start, part_end = line.span(part)
            first = max(start, part_start)
            last = min(end, part_end)
            if first <= last:
                cells: float = line.edges[last] - line.edges[first]
                if part == line.last_part and end > last:
                    cells += 0.5
                corner = self.cell_corner(row, part, line.cell(part, first))
                yield FRect(corner, (cells * self.grid.width, self.grid.height))

    def grey_rows(self) -> Iterator[GreyRow]:
        for row, lines in self._grey_lines.items():
            bottom = self.y(row + 1)
            for planned, line in reversed(lines):
                height = len(line.starts) * self.grid.height
                bottom -= height
                yield GreyRow(planned, line, FRect(self.rect.x, bottom, self.rect.width, height))

    def index_at(self, point: Point) -> int:
        """The place between two characters that is nearest to a point."""
        x, y = point
        row = self._row_at(y)
        line = self.wrapping.lines[row]
        part = int((y - self.y(row)) / self.grid.height)
        if part > line.last_part:
            column = len(self.buffer.lines[row])
        else:
            column = line.column_at(max(part, 0), (x - self.left) / self.grid.width)
        return index_of(self.buffer.lines, row, column)

    def character_at(self, point: Point) -> int | None:
        """The index of the character under a point, if there is one."""
        x, y = point
        index = self.index_at((x - self.grid.width / 2, y))
        return index if self.cell_rect(index).inflate(2, 0).collidepoint(point) else None

    def scroll_to(self, offset: float) -> None:
        self.view.scroll = ScrollRequest(max(0, min(offset, self.overflow)))

    def reveal_card(self, row: int, height: float) -> None:
        """Scroll a line and its card into view, as far as the caret's line stays in view."""
        row_height = self.grid.height
        caret_top = self.point(self.buffer.caret)[1]
        room_above = caret_top - self.rect.top
        room_below = self.rect.bottom - caret_top - row_height
        if min(room_above, room_below + height) < -row_height:  # the user has scrolled away
            return
        card_top = self.y(row, len(self.wrapping.lines[row].starts))
        hidden_below = card_top + height - self.rect.bottom
        hidden_above = self.rect.top - self.y(row)
        if hidden_below > 0 and hidden_below - height < room_above:
            self.offset += min(hidden_below, room_above)
        elif 0 < hidden_above <= room_below:
            self.offset -= hidden_above
        self.view.scroll = self.view.scroll._replace(offset=self.offset, at_top=False)
        self.rows_in_view = self._rows_in_view()

    def _rows_in_view(self) -> range:
        return range(self._row_at(self.rect.top), self._row_at(self.rect.bottom) + 1)

    def _wrapped_grey_lines(self, cells: int) -> dict[int, list[tuple[PlannedLine, WrappedLine]]]:
        """By the row that they come under, which is -1 for those at the very top."""
        hint = self.view.hint
        if not hint:
            return {}
        return {
            row: [(planned, WrappedLine(hint.wanted_text(planned), cells)) for planned in lines]
            for row, lines in hint.grey_under_lines().items()
        }

    def _top(self, row: int) -> float:
        """How far a line is from the top of the whole text."""
        top = self.wrapping.tops[row] * self.grid.height
        for card_row, gap in self.gaps.items():
            if card_row < row:
                top += gap
        return top

    def _row_at(self, y: float) -> int:
        rows = range(len(self.wrapping.lines))
        return max(0, bisect_right(rows, y, key=self.y) - 1)

    def _offset_for(self, request: ScrollRequest) -> float:
        row_height = self.grid.height
        offset = request.offset
        if request.reveal is not None:
            row, part, _ = self.wrapping.place_of(min(request.reveal, len(self.buffer.text)))
            top = self._top(row) + part * row_height
            room = ROWS_AHEAD_IN_HINT * row_height if self.view.hint else ROOM_BELOW
            bottom = top + row_height + self.gaps.get(row, 0) + room  # with its card
            offset = max(offset, bottom - self.rect.height)
            if request.at_top or offset > top:
                offset = top
        furthest = (self.overflow // row_height + 1) * row_height  # in whole rows
        return max(0, min(offset, furthest))
