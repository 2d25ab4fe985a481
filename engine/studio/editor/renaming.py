"""Renames a name everywhere that it means the same thing, as one step of undo.

What knows springlab's names is imported late, as it would slow the launch.
"""

import ast
import builtins
import keyword
import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from engine.errors import UserError
from engine.live.source.source import NumberKey, UnnamedNumber
from engine.studio.editor.buffer import Buffer
from engine.studio.editor.field import Field
from engine.studio.editor.lines import Span, follow_index
from engine.studio.editor.syntax import scan

if TYPE_CHECKING:
    from engine.studio.editor.mentions import Mention, Mentions


class Renaming:
    """The name at the caret, and the field for its new one. Raises UserError if it must stay.

    `other_texts` are the sketch's other files, by name.
    """

    def __init__(self, buffer: Buffer, other_texts: Mapping[str, str]) -> None:
        self._buffer = buffer
        self._mentions = _mentions_in(buffer.source)
        caret = follow_index(buffer.text, buffer.source, buffer.caret)
        chosen = _mention_at(self._mentions, caret)
        self._variable = chosen.variable
        self.name = chosen.variable.name
        self.source = buffer.source  # that it was begun on
        self.field = Field(self.name)
        self._is_top_level = isinstance(chosen.variable.owner, ast.Module)
        self._is_attribute = chosen.variable.owner is None
        self._require_own_name(other_texts)
        mentions = self._mentions.all
        self.spans = [mention.span for mention in mentions if mention.variable == chosen.variable]
        if any(self.source[start:end] != self.name for start, end in self.spans):
            raise UserError(f"{self.name} is written in a way that Rename cannot follow.")
        self.starts_by_row: dict[int, list[int]] = {}  # of those spans
        for start, _ in self.spans:
            self.starts_by_row.setdefault(self._mentions.row_of(start), []).append(start)

    def finish(self) -> None:
        """Give it the name in the field. Raises UserError if that would change the meaning."""
        new = self.field.buffer.text.strip()
        if new == self.name:
            return
        if not new.isidentifier():
            raise UserError("A name has only letters, digits and _, and starts with a letter.")
        if keyword.iskeyword(new):
            raise UserError(f"{new} is one of Python's own words. Choose another name.")
        renamed = _with_replaced(self.source, dict.fromkeys(self.spans, new))
        if _variables(_mentions_in(renamed)) != _variables(self._mentions):
            raise UserError(f"{new} already means something else here. Choose another name.")
        is_given = self._is_top_level and new in _given_names()
        if is_given or (self._is_attribute and _is_library_attribute(new, self.source)):
            raise UserError(f"springlab or Python already has {new}. Choose another name.")
        _replace_source(self._buffer, renamed, {self.name: new} if self._is_top_level else {})

    def _require_own_name(self, other_texts: Mapping[str, str]) -> None:
        from engine.advice.learner_file import HOOKS

        name = self.name
        is_own = self._variable in self._mentions.made - self._mentions.imported
        if not is_own or (self._is_attribute and self._follows_a_module()):
            raise UserError(f"{name} is not a name that you made, so it cannot be renamed.")
        if self._is_attribute and _is_library_attribute(name, self.source):
            raise UserError(f"Other things have a .{name} too, so yours cannot be told apart.")
        if self._is_top_level and name in HOOKS:
            raise UserError(f"springlab calls {name}() by that name, so it must keep it.")
        if self._is_top_level or self._is_attribute:
            for file, text in other_texts.items():
                if re.search(rf"(\.|\bimport\b.*\b){re.escape(name)}\b", scan(text).code):
                    raise UserError(f"{file} uses {name} too, and Rename changes only one file.")

    def _follows_a_module(self) -> bool:
        """Whether the name is somewhere an attribute of an imported module."""
        for node in self._mentions.scopes.nodes(ast.Attribute):
            match node:
                case ast.Attribute(ast.Name(module), self.name):
                    if self._mentions.variable(module, node) in self._mentions.imported:
                        return True
        return False


def with_words_renamed(text: str, renames: Mapping[str, str]) -> str:
    """The text with these words replaced in every scope, but not in strings and comments."""
    words = re.finditer(r"\w+", scan(text).code)
    new_words = {Span(*word.span()): renames[word[0]] for word in words if word[0] in renames}
    return _with_replaced(text, new_words)


def rename_words(buffer: Buffer, renames: Mapping[str, str]) -> None:
    _replace_source(buffer, with_words_renamed(buffer.source, renames), renames)


def _mentions_in(text: str) -> "Mentions":
    from engine.studio.editor.mentions import Mentions

    try:
        return Mentions(text)
    except SyntaxError as error:
        raise UserError(f"Line {error.lineno} needs mending before a rename.") from None
    except (ValueError, RecursionError):
        raise UserError("Python cannot read this text, so nothing in it can be renamed.") from None


def _mention_at(mentions: "Mentions", index: int) -> "Mention":
    for mention in mentions.all:
        if mention.span.start <= index <= mention.span.end:
            return mention
    raise UserError("Click on a name in the code first, and then Rename.")


def _variables(mentions: "Mentions") -> list[int]:
    """For each mention, the number of the first that means the same. No rename may change this."""
    firsts: dict[object, int] = {}
    numbers = []
    for number, mention in enumerate(mentions.all):
        numbers.append(firsts.setdefault(mention.variable, number))
    return numbers


def _given_names() -> set[str]:
    from engine.advice.learner_file import HOOKS
    from engine.api.reference import REFERENCE

    return {*REFERENCE, *HOOKS, *vars(builtins)}


def _is_library_attribute(name: str, text: str) -> bool:
    from engine.api.basics.vector import PVector

    things: list[object] = [list, dict, set, str, float]
    if "Vector" in text:
        things.append(PVector(0, 0))
    return name.startswith("__") or any(hasattr(thing, name) for thing in things)


def _with_replaced(text: str, new_words: Mapping[Span, str]) -> str:
    pieces = []
    copied_up_to = 0
    for span in sorted(new_words):
        pieces += [text[copied_up_to : span.start], new_words[span]]
        copied_up_to = span.end
    return "".join(pieces) + text[copied_up_to:]


def _replace_source(buffer: Buffer, renamed: str, top_level_renames: Mapping[str, str]) -> None:
    """Put in the renamed text, and keep each tweak with its number."""
    old_lines = [line.strip() for line in buffer.source.split("\n")]
    new_lines = [line.strip() for line in renamed.split("\n")]
    new_keys: dict[NumberKey, NumberKey] = {}
    for key in buffer.tweaks:
        if isinstance(key, str):
            new_keys[key] = top_level_renames.get(key, key)
        else:
            new_keys[key] = _renamed_line_key(key, old_lines, new_lines)
    buffer.rename(renamed, {key: new for key, new in new_keys.items() if new != key})


def _renamed_line_key(
    key: UnnamedNumber, old_lines: list[str], new_lines: list[str]
) -> UnnamedNumber:
    """The key of the same number, once the text of its line has changed."""
    old_rows = _rows_with(old_lines, key.line_text)
    if len(old_rows) != key.line_count:  # it is out of date already
        return key
    row = old_rows[key.line_number - 1]
    new_rows = _rows_with(new_lines, new_lines[row])
    return UnnamedNumber(new_lines[row], new_rows.index(row) + 1, len(new_rows), key.place)


def _rows_with(lines: Iterable[str], text: str) -> list[int]:
    return [row for row, line in enumerate(lines) if line == text]
