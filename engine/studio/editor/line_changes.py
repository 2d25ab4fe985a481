"""What must be typed into one line to make it another. Spacing and comments do not count."""

import functools
import re
from collections import Counter
from difflib import SequenceMatcher
from typing import NamedTuple

from engine.studio.editor.lines import Span, common_ends, common_prefix, indentation
from engine.studio.editor.syntax import STRING_OR_COMMENT

WORD = re.compile(r"\w+|\*\*=?|//=?|[-+*/%<>=!]=|\S")  # a name, a number or a sign
SHORTEST_STEM = 3  # letters that a wrong word must share with the right one, for those to stay

Words = tuple[str, ...]


class LineChange(NamedTuple):
    """One place where a line differs from the one that is wanted."""

    struck: Span  # the columns that can go; empty if none can
    column: int  # where the grey text shows
    grey: str  # what is still to be typed

    def touches(self, column: int) -> bool:
        return column == self.column or self.struck.start <= column <= self.struck.end


class CutLine(NamedTuple):
    """A line without its comment, and where its words are."""

    code: str
    spans: list[Span]

    @staticmethod
    def of(line: str) -> "CutLine":
        code = _without_comment(line)
        return CutLine(code, [Span(*word.span()) for word in WORD.finditer(code)])

    @property
    def words(self) -> Words:
        return tuple(self.code[start:end] for start, end in self.spans)

    def cut_at(self, column: int) -> "CutLine":
        """The same line, with any word that this column is inside taken as two."""
        spans = []
        for span in self.spans:
            if span.start < column < span.end:
                spans += [Span(span.start, column), Span(column, span.end)]
            else:
                spans.append(span)
        return CutLine(self.code, spans)

    def around(self, first: int, stop: int) -> Span:
        """The columns between the word before `first` and the word `stop`."""
        start = self.spans[first - 1].end if first else len(indentation(self.code))
        end = self.spans[stop].start if stop < len(self.spans) else len(self.code)
        return Span(start, end)


@functools.lru_cache(4096)
def words_of(line: str) -> Words:
    return CutLine.of(line).words


@functools.lru_cache(4096)
def shared_letters(words: Words, other: Words) -> int:
    """How alike two lines are: the letters in the words that both have, or at their two ends."""
    shared = Counter(words) & Counter(other)
    at_the_ends = sum(common_ends("".join(words), "".join(other)))
    return max(at_the_ends, sum(map(len, shared.elements())))


@functools.lru_cache(4096)
def changes_to(line: str, wanted_line: str, caret: int | None = None) -> list[LineChange]:
    """The changes, from left to right. `caret` is its column, if it is on this line."""
    have = CutLine.of(line)
    want = CutLine.of(wanted_line)
    if have.words == want.words:
        return []
    if caret is not None:
        have, want = _cut_at_caret(have, want, caret)
    prefix, suffix = common_ends(have.words, want.words)
    if caret == len(line) and prefix < len(have.spans):  # a slip, and the end is yet to be typed
        suffix = 0
    have_middle = have.words[prefix : len(have.spans) - suffix]
    want_middle = want.words[prefix : len(want.spans) - suffix]
    matcher = SequenceMatcher(None, have_middle, want_middle, autojunk=False)
    changes = []
    for tag, *places in matcher.get_opcodes():
        if tag != "equal":
            first, stop, wanted_first, wanted_stop = (prefix + place for place in places)
            room = have.around(first, stop)
            wanted = want.code[slice(*want.around(wanted_first, wanted_stop))]
            changes.append(_change(have.code, room, wanted, caret))
    return changes


def _without_comment(line: str) -> str:
    """A line that is nothing but a comment stays whole."""
    for found in STRING_OR_COMMENT.finditer(line):
        code = line[: found.start()]
        if found[0].startswith("#") and code.strip():
            return code
    return line


def _cut_at_caret(have: CutLine, want: CutLine, caret: int) -> tuple[CutLine, CutLine]:
    """If all is right up to the caret, cut both lines there, as a word may be half typed."""
    cut = have.cut_at(caret)
    typed = cut.words[: sum(span.end <= caret for span in cut.spans)]
    if not 0 < len(typed) <= len(want.spans):
        return have, want
    wanted_cut = want.cut_at(want.spans[len(typed) - 1].start + len(typed[-1]))
    is_right_so_far = wanted_cut.words[: len(typed)] == typed
    if is_right_so_far and cut.spans[len(typed) - 1].end == caret:
        return cut, wanted_cut
    return have, want


def _change(code: str, room: Span, wanted: str, caret: int | None) -> LineChange:
    """The change that makes these columns of a line `wanted`. Both include the spaces around."""
    present = code[room.start : room.end]
    start = room.start + len(indentation(present))
    end = room.start + len(present.rstrip())
    if not present.strip():
        start = end = room.start + min(len(present), len(indentation(wanted)))
        if caret is not None and room.start <= caret <= room.end:
            start = end = caret
    grey = wanted.lstrip() if start > room.start or present.strip() else wanted
    stem = common_prefix(code[start:end], grey)
    if stem >= SHORTEST_STEM or stem == end - start:
        start += stem
        grey = grey[stem:]
    if end < room.end or room.end == len(code):
        grey = grey.rstrip()
    # What is typed goes in at the caret, so that is where the grey text must be.
    column = start if caret == start else end
    return LineChange(Span(start, end), column, grey if grey.strip() else "")
