"""Names that the word being typed could become, and the arguments of the call that it is in.

springlab's own names are imported late, as they are too slow to load before the first frame.
"""

import builtins
import keyword
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from engine.studio.editor.buffer import Buffer
from engine.studio.editor.syntax import in_string_or_comment, open_bracket, scan

if TYPE_CHECKING:
    from engine.api.reference import Entry

MOST_OFFERED = 6
LONGEST_NAME = 80
BUILTINS = "enumerate float int len list print range reversed sorted str sum zip"
AFTER_DEF = "setup draw mousePressed mouseReleased mouseDragged mouseMoved keyPressed keyReleased"
LIST_METHODS = "append clear index insert pop remove reverse sort"
BEFORE_NEW_NAME = re.compile(r"\b(def|class|for|as|import|from) +$")


@dataclass
class Completion:
    """The list of names that is on offer."""

    text: str  # that it was made for
    start: int  # of the word that a name would replace
    names: list[str]
    chosen: int = 0
    browsed: bool = False  # only after the arrow keys have been used does Enter take a name


class CallHint(NamedTuple):
    """One way to call a function, cut round the argument being typed."""

    before: str
    argument: str
    after: str


def help_for(name: str, text: str, start: int) -> "Entry | None":
    """Help on a name that starts at this index: the learner's own function, or else springlab's."""
    from engine.api.basics.vector import PVector
    from engine.api.reference import REFERENCE, Entry, entry_for

    code = scan(text).code
    if definition := re.search(rf"def {re.escape(name)}\(([^()]{{0,300}})\)", code):
        # An annotation such as dict[str, int] has commas of its own.
        without_subscripts = re.sub(r"\[.*?\]", "", definition[1])
        parameters = re.findall(r"(?:^|,)\s*(\**\w+)", without_subscripts)
        listed = ", ".join(parameter for parameter in parameters if parameter != "self")
        return Entry((f"{name}({listed})",), "")
    if not text.endswith(".", 0, start):
        return REFERENCE.get(name)
    method = getattr(PVector, name, None)
    if "PVector" in text and callable(method) and not name.startswith("_"):
        return entry_for(name, method)
    return None


def complete(buffer: Buffer, *, asked: bool = False) -> Completion | None:
    """The names to offer for the word before the caret.

    Unless `asked`, it waits for two letters, and leaves alone a word that is a name already.
    """
    text = buffer.text
    caret = buffer.caret
    word = _word_before(text, caret)
    start = caret - len(word)
    after_dot = text.endswith(".", 0, start)
    is_too_short = len(word) < 2 and not (asked or after_dot)
    leading_word = _word_before(text, start - 1) if after_dot else word
    is_number = leading_word[:1].isdigit()
    is_inside_word = re.match(r"\w", text[caret : caret + 1])
    if is_too_short or is_number or is_inside_word or in_string_or_comment(text, caret):
        return None
    fitting = re.compile(rf"(?=[^\W\d_]){word}", re.IGNORECASE)  # the first must be a letter
    names = []
    for group in _candidates(text, start, caret):
        names += sorted(filter(fitting.match, group), key=_likeliest_first)
    if not names or (word in names and not asked):
        return None
    without_repeats = list(dict.fromkeys(names))
    return Completion(text, start, without_repeats[:MOST_OFFERED])


def _candidates(text: str, start: int, end: int) -> list[Iterable[str]]:
    """Groups of names that could stand in place of this word, with the likeliest group first."""
    from engine.api.basics.vector import PVector
    from engine.api.reference import REFERENCE

    code = scan(text).code
    used = set(re.findall(r"\.?\w+", f"{code[:start]} {code[end:]}"))  # an attribute keeps its dot
    before = text[max(0, start - LONGEST_NAME) : start]
    if before.endswith("."):
        attributes = {name[1:] for name in used if name[0] == "."}
        vector_methods = dir(PVector) if "PVector" in used else []
        return [attributes, LIST_METHODS.split(), vector_methods]
    if statement := BEFORE_NEW_NAME.search(before):
        return [AFTER_DEF.split()] if statement[1] == "def" else []
    return [used - vars(builtins).keys(), REFERENCE, keyword.kwlist, BUILTINS.split()]


def _likeliest_first(name: str) -> tuple[bool, int, str]:
    """A sort key: constants last, and short names before long ones."""
    return name.isupper(), len(name), name


def call_hints(text: str, caret: int) -> list[CallHint]:
    """The ways to finish the call that the caret is in."""
    bracket = open_bracket(text, caret)
    if not bracket or text[bracket.place] != "(":
        return []
    name = _word_before(text, bracket.place)
    name_start = bracket.place - len(name)
    if not name or text.endswith("def ", 0, name_start):
        return []
    entry = help_for(name, text, name_start)
    if not entry:
        return []
    hints = []
    for form in entry.forms:  # such as "circle(x, y, diameter)"
        arguments = list(re.finditer(r"[\w*][\w.]*", form))[1:]
        last_repeats = arguments and arguments[-1][0].endswith("...")
        if last_repeats or bracket.commas < len(arguments):
            start, end = arguments[min(bracket.commas, len(arguments) - 1)].span()
            hints.append(CallHint(form[:start], form[start:end], form[end:]))
    return hints or [CallHint(form, "", "") for form in entry.forms if "(" in form]


def _word_before(text: str, index: int) -> str:
    nearby = text[max(0, index - LONGEST_NAME) : index]
    return re.split(r"\W", nearby)[-1]
