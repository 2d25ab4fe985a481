"""What can be told of Python that is only half typed: its strings, comments, brackets, colours."""

import functools
import keyword
import re
from collections.abc import Mapping
from typing import NamedTuple

from engine.studio.editor.api_names import NAMES
from engine.studio.editor.lines import line_start, row_of

# {0} is the quote. The closing quotes are optional, as they may not have been typed yet.
LONG_STRING = r"{0}{0}{0}(?:[^{0}\\]++|\\.?|{0}(?!{0}{0}))*+(?:{0}{0}{0})?"
SHORT_STRING = r"{0}(?:[^{0}\\\n]++|\\.?)*+{0}?"
STRINGS = [form.format(quote) for form in (LONG_STRING, SHORT_STRING) for quote in "\"'"]
STRING_OR_COMMENT = re.compile("|".join([r"#[^\n]*", *STRINGS]), re.DOTALL)
# Each group but `word` has the name of a colour in the theme.
TOKEN = re.compile(
    rf"""(?P<muted>\#.*)
    | (?P<string>(?i:[rbfu]{{0,2}})(?:{"|".join(STRINGS)}))
    | (?P<number>(?:\d[\d_]*\.?|\.\d)(?:[eE][-+]\d|\w)*)
    | (?P<keyword>^\s*(?:match|case)(?=\s[^=]*:\s*$))
    | (?P<word>\w+)""",
    re.VERBOSE,
)
BRACKET_OR_COMMA = re.compile(r"[][(){},]")
OTHER_HALF = {"(": ")", "[": "]", "{": "}", ")": "(", "]": "[", "}": "{"}
REACH = 3000  # characters searched for the other half of a bracket


class ScannedText(NamedTuple):
    code: str  # the text, with each character of a comment made a space, and of a string a quote
    open_quotes: Mapping[int, str]  # for each row that starts inside a string, that string's quotes


class Bracket(NamedTuple):
    place: int  # its index in the text
    commas: int  # between it and where the search began, outside other brackets


@functools.lru_cache(4)
def scan(text: str) -> ScannedText:
    """Blank out strings and comments, so that a search of the code cannot be misled by them."""
    open_quotes = {}
    row = counted_up_to = 0  # rows are counted on from the last time, not from the top

    def blank(match: re.Match[str]) -> str:
        nonlocal row, counted_up_to
        found = match[0]
        if found[0] == "#":
            return " " * len(found)
        if "\n" not in found:
            return '"' * len(found)
        row += text.count("\n", counted_up_to, match.start())
        counted_up_to = match.start()
        quotes = found[:3] if found.startswith(('"""', "'''")) else found[0]
        for below in range(found.count("\n")):
            open_quotes[row + 1 + below] = quotes
        return "\n".join('"' * len(line) for line in found.split("\n"))

    return ScannedText(STRING_OR_COMMENT.sub(blank, text), open_quotes)


def in_string_or_comment(text: str, index: int) -> bool:
    """Whether what is typed at this place goes into a string or a comment."""
    quotes = scan(text).open_quotes.get(row_of(text, index), "")
    # Type a marker there, and see whether it goes when the strings and comments are taken out.
    marked_line = quotes + text[line_start(text, index) : index] + " \0"
    return not STRING_OR_COMMENT.sub("", marked_line).endswith("\0")


def opens_block(code: str) -> bool:
    return code.rstrip().endswith(":")


def open_bracket(text: str, index: int) -> Bracket | None:
    """The last bracket before this place that is not yet closed there."""
    return _search_brackets(text, index, entering=")]}", leaving="([{")


def bracket_pair(text: str, caret: int) -> tuple[int, ...]:
    """The places of the bracket beside the caret and of its other half, if it has one."""
    code = scan(text).code
    for place in (caret - 1, caret):
        bracket = code[place : place + 1]  # empty beyond either end of the text
        if bracket in OTHER_HALF:
            inside = place + 1 if bracket in "([{" else place
            if other := _search_brackets(text, inside, bracket, OTHER_HALF[bracket]):
                return place, other.place
    return ()


def _search_brackets(text: str, index: int, entering: str, leaving: str) -> Bracket | None:
    """The nearest of the `leaving` brackets that none of the `entering` ones pairs with.

    The search goes backward for an opening bracket, and forward for a closing one.
    """
    code = scan(text).code
    is_backward = leaving in "([{"
    if is_backward:
        signs = list(BRACKET_OR_COMMA.finditer(code, index - REACH, index))
        signs.reverse()
    else:
        signs = list(BRACKET_OR_COMMA.finditer(code, index, index + REACH))
    depth = commas = 0
    for sign in signs:
        if sign[0] in entering:
            depth += 1
        elif sign[0] in leaving:
            depth -= 1
        elif sign[0] == "," and depth == 0:
            commas += 1
        if depth < 0:
            return Bracket(sign.start(), commas)
    return None


@functools.lru_cache(512)
def colour_names(line: str, open_quotes: str) -> list[str]:
    """For each character, the name of its colour in the theme."""
    code = open_quotes + line
    names = ["text"] * len(code)
    for token in TOKEN.finditer(code):
        name = token.lastgroup or "text"
        if name == "word":
            name = _colour_of_word(token[0], follows_a_dot=code.endswith(".", 0, token.start()))
        names[token.start() : token.end()] = [name] * len(token[0])
    return names[len(open_quotes) :]


def _colour_of_word(word: str, *, follows_a_dot: bool) -> str:
    if keyword.iskeyword(word):
        return "keyword"
    return "call" if word in NAMES and not follows_a_dot else "text"
