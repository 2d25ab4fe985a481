"""A sketch's text cut into rows of coloured pieces, with tweaks written in."""

import difflib
import keyword
import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass

from engine.api import REFERENCE
from engine.live.literals import Key, Literal
from engine.numerals import Number
from engine.studio.theme import BLUE, MUTED, PURPLE, TEXT

VALUE_COLUMNS = 8
STRING, NUMBER = "#d8c690", "#ffc59e"
# Enough to colour a line. Pygments' Python lexer alone would add a tenth to the launch time.
TOKEN = re.compile(r"""#.*|(["']{3}|["'])(?:\\.|.)*?(?:\1|$)|\w+|\s+|.""")


@dataclass(frozen=True)
class Piece:
    text: str
    colour: str
    number: Key | None = None


@dataclass(frozen=True)
class Row:
    line: int
    indent: int  # columns
    pieces: list[Piece]

    @property
    def end(self) -> int:
        return self.indent + sum(len(piece.text) for piece in self.pieces)


class Listing:
    """Lines are coloured only as they come into view, so a long sketch costs no more to show."""

    def __init__(
        self, lines: list[str], literals: Mapping[Key, Literal], earlier: list[str]
    ) -> None:
        self.lines = lines
        self._literals: dict[int, list[Literal]] = {}
        for literal in literals.values():
            self._literals.setdefault(literal.line, []).append(literal)
        self._quoted = set(_inside_long_strings(lines))
        self.new_lines = _new_lines(lines, earlier) if earlier else set()

    def rows(
        self, line: int, columns: int, values: Mapping[Key, Number], probed: Container[int]
    ) -> list[Row]:
        """One line, wrapped, with room left on its last row for a value."""
        text = self.lines[line - 1]
        margin = len(text) - len(text.lstrip())
        indent = min(len(text[:margin].expandtabs(4)) // 2, columns // 3)  # halved, for room
        limit = columns - VALUE_COLUMNS * (line in probed)
        rows, used = [Row(line, indent, [])], indent
        for piece in self._pieces(line, margin, values):
            may_lead = piece.text.strip() not in ("", ")", "]", ",", ":")
            if may_lead and used + len(piece.text.rstrip()) > limit and rows[-1].pieces:
                rows.append(Row(line, used := indent + 2, []))
            rows[-1].pieces.append(piece)
            used += len(piece.text)
        return rows[:12]

    def _pieces(self, line: int, column: int, values: Mapping[Key, Number]) -> Iterator[Piece]:
        text = self.lines[line - 1][:2000]
        if line in self._quoted:
            yield from _words(text[column:], STRING)
            return
        for literal in self._literals.get(line, []):
            if literal.end <= len(text):
                yield from _coloured(text[column : literal.start])
                written = text[literal.start : literal.end]
                shown = repr(values[literal.key]) if literal.key in values else written
                yield Piece(shown, NUMBER, literal.key)
                column = literal.end
        yield from _coloured(text[column:])


def _coloured(text: str) -> Iterator[Piece]:
    for match in TOKEN.finditer(text):
        word = match[0]
        if word[0] in "#\"'":
            yield from _words(word, MUTED if word[0] == "#" else STRING)
        elif keyword.iskeyword(word):
            yield Piece(word, PURPLE)
        else:
            is_ours = word in REFERENCE and not text[: match.start()].endswith(".")
            yield Piece(word, BLUE if is_ours else TEXT)


def _words(text: str, colour: str) -> list[Piece]:
    return [Piece(word, colour) for word in re.findall(r"\S{1,30}\s*|\s+", text)]


def _inside_long_strings(lines: list[str]) -> Iterator[int]:
    inside = False
    for number, line in enumerate(lines, 1):
        if inside:
            yield number
        inside ^= (line.count('"""') + line.count("'''")) % 2 == 1


def _new_lines(lines: list[str], earlier: list[str]) -> set[int]:
    """A line that differs only in its numbers is not a new idea."""
    before, after = (
        [re.sub(r"[\d.]+", "0", it.strip()) for it in text] for text in (earlier, lines)
    )
    blocks = difflib.SequenceMatcher(None, before, after).get_matching_blocks()
    same = {start + offset for _, start, size in blocks for offset in range(size)}
    return {
        at + 1 for at, text in enumerate(after) if at not in same and text and '"""' not in text
    }
