"""What can be told of Python that is only half typed: its strings, comments, brackets, colours."""

import functools
import re
from collections.abc import Mapping
from typing import NamedTuple

from engine.studio.editor.buffer import document

LONG_STRING = r"{0}{0}{0}(?:[^{0}\\]++|\\.?|{0}(?!{0}{0}))*+(?:{0}{0}{0})?"
SHORT_STRING = r"{0}(?:[^{0}\\\n]++|\\.?)*+{0}?"
STRINGS = [form.format(quote) for form in (LONG_STRING, SHORT_STRING) for quote in "\"'"]
WORDING = re.compile("|".join([r"#[^\n]*", *STRINGS]), re.DOTALL)  # a comment or a string
REACH = 3000  # characters searched for the other half of a bracket
COLOURED = 600  # characters of a line; Pygments takes about 5 ms for that many


class Syntax(NamedTuple):
    code: str  # the text with comments turned into spaces, and strings into quotes
    openings: Mapping[int, str]  # for each row that starts inside a string, its quotes


class Bracket(NamedTuple):
    place: int
    commas: int  # between it and the caret, outside other brackets


@functools.lru_cache(4)
def scan(text: str) -> Syntax:
    openings: dict[int, str] = {}
    row = counted = 0

    def blank(match: re.Match[str]) -> str:
        nonlocal row, counted
        found = match[0]
        if "\n" not in found:
            return (" " if found[0] == "#" else '"') * len(found)
        row, counted = row + text.count("\n", counted, match.start()), match.start()
        quotes = found[:3] if found[:3] == found[0] * 3 else found[0]
        openings.update(dict.fromkeys(range(row + 1, row + 1 + found.count("\n")), quotes))
        return "\n".join('"' * len(line) for line in found.split("\n"))

    return Syntax(WORDING.sub(blank, text), openings)


def in_wording(text: str, index: int) -> bool:
    """Whether what is typed here goes into a string or a comment."""
    start = text.rfind("\n", 0, index) + 1
    opening = scan(text).openings.get(text.count("\n", 0, start), "")
    return not WORDING.sub("", opening + text[start:index] + " \0").endswith("\0")


def open_bracket(text: str, index: int) -> Bracket | None:
    """The last bracket before this place that is not yet closed there."""
    depth = commas = 0
    marks = re.compile(r"[][(){},]").finditer(scan(text).code, max(0, index - REACH), index)
    for mark in reversed(list(marks)):
        depth += (mark[0] in ")]}") - (mark[0] in "([{")
        commas += mark[0] == "," and not depth
        if depth < 0:
            return Bracket(mark.start(), commas)
    return None


def bracket_pair(text: str, caret: int) -> tuple[int, ...]:
    """The places of the bracket beside the caret and of its other half, if it has one."""
    for place in (caret - 1, caret):
        if 0 <= place < len(text) and text[place] in "()[]{}":
            code = document(scan(text).code, place)
            if away := code.find_matching_bracket_position(place - REACH, place + REACH):
                return place, place + away
    return ()


@functools.lru_cache(512)
def inks(line: str, opening: str) -> list[str]:
    """For each character, the name of its colour in the theme."""
    from pygments.lexers.python import PythonLexer
    from pygments.token import Comment, Keyword, Number, Operator, String

    from engine.api.reference import REFERENCE

    kinds = {Comment: "muted", String: "string", Number: "number", Keyword: "keyword"}
    kinds[Operator.Word] = "keyword"
    whole, names = opening + line, []
    for start, token, word in PythonLexer().get_tokens_unprocessed(whole):
        is_ours = word in REFERENCE and not whole.endswith(".", 0, start)
        known = (kinds[kind] for kind in token.split() if kind in kinds)
        ink = next(known, "call" if is_ours else "text")
        names += [ink] * len(word)
    return names[len(opening) :]
