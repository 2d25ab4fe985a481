"""Fills dataclasses from TOML tables, naming the place and key of any mistake.

A dataclass's fields are the table's keys, and their annotations say what each value must be.
Any further rule goes in its __post_init__, which calls `require`.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, NewType, get_args, get_origin

# A plain str has its line breaks and runs of spaces turned into single spaces.
Verbatim = NewType("Verbatim", str)  # keeps its line breaks and indents
Prose = NewType("Prose", str)  # as a plain str, but a line indented by four spaces is kept, as code
TYPE_NAMES = {
    str: "text in quotes",
    float: "a number",
    int: "a whole number",
    bool: "true or false",
    list: "a list in [ ]",
    dict: "a table",
}


class LessonsError(Exception):
    """A mistake in lessons.toml."""


def require(condition: object, message: str) -> None:
    """Check a rule in a __post_init__. `from_toml` adds the place to the message."""
    if not condition:
        raise ValueError(message)


def require_ids(ids: list[str]) -> None:
    for name, count in Counter(ids).items():
        usable = re.fullmatch(r"\w[\w-]*", name) and not name.isdigit()
        require(usable, f"“{name}” is not a usable id.")
        require(count == 1, f"the id “{name}” is used twice.")


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A question that offers the nearest known word, or "" if none is near."""
    import difflib  # it would slow the launch

    close = difflib.get_close_matches(word, known, 1)
    return f"Did you mean {close[0]}?" if close else ""


def from_toml(annotation: Any, value: Any, place: str) -> Any:
    """Check a TOML value against a type, and convert it. `place` starts any error's message."""
    if annotation is str and type(value) is str:  # most values, and they are read at every launch
        return " ".join(value.split())
    origin = get_origin(annotation)
    arguments = get_args(annotation)
    if origin is UnionType:
        options = [option for option in arguments if option is not NoneType]
        for option in options:
            if _fits(option, value):
                return from_toml(option, value, place)
        wanted = " or ".join(TYPE_NAMES[_toml_type(option)] for option in options)
        raise LessonsError(f"{place} must be {wanted}.")
    if origin is Literal:
        if value not in arguments:
            raise LessonsError(f"{place} must be one of: {', '.join(arguments)}.")
        return value
    if annotation == list[str] and isinstance(value, str):  # one text needs no brackets
        value = [value] if value else []
    if not _fits(annotation, value):
        wanted = TYPE_NAMES[_toml_type(annotation)]
        raise LessonsError(f"{place} must be {wanted}, not {str(value)[:40]!r}.")
    if origin is list:
        return [
            from_toml(arguments[0], element, f"{place} {_label(element, number)}")
            for number, element in enumerate(value, 1)
        ]
    if origin is dict:
        return {key: from_toml(arguments[1], value[key], f"{place}.{key}") for key in value}
    if is_dataclass(annotation):
        return _from_table(annotation, value, place)
    if annotation is Verbatim:
        return value.strip("\n")
    if annotation is Prose:
        return _reflow(value)
    return value


def _from_table(cls: Any, table: dict[str, Any], place: str) -> Any:
    known = _fields_by_key(cls)
    for key in table:
        if key not in known:
            advice = did_you_mean(key, known) or f"It takes: {', '.join(known)}."
            raise LessonsError(f"{place} has an unknown key, {key}. {advice}")
    for key, field in known.items():
        if key not in table and field.default is MISSING and field.default_factory is MISSING:
            raise LessonsError(f"{place} needs the key {key}.")
    values = {key: from_toml(known[key].type, table[key], f"{place}: {key}") for key in table}
    try:
        return cls(**values)
    except ValueError as error:
        raise LessonsError(f"{place}: {error}") from None


@cache
def _fields_by_key(cls: Any) -> dict[str, Field[Any]]:
    return {field.name: field for field in fields(cls) if field.init}


@cache
def _toml_type(annotation: Any) -> Any:
    """The key in TYPE_NAMES for a field of this type."""
    if annotation in (Verbatim, Prose):
        return str
    if is_dataclass(annotation):
        return dict
    return get_origin(annotation) or annotation


def _fits(annotation: Any, value: Any) -> bool:
    """Whether the value is of the right type, leaving aside what it holds. A bool is no number."""
    if annotation is float:
        return type(value) is int or (type(value) is float and math.isfinite(value))
    return type(value) is _toml_type(annotation)


def _label(element: Any, number: int) -> str:
    """What a message calls an element of a list: its id if it has one, else its number."""
    if isinstance(element, dict) and "id" in element:
        return f"“{element['id']}”"
    return str(number)


def _reflow(text: str) -> str:
    """Join the lines of prose, and keep each line of code on a line of its own."""
    # Prose and code by turns. Code starts four spaces in, and the lines under it may go further.
    parts = re.split(r"(?m)^(    \S.*(?:\n(?:    )+\S.*)*)", text)
    lines = [
        part.rstrip() if index % 2 else " ".join(part.split()) for index, part in enumerate(parts)
    ]
    return "\n".join(filter(None, lines))
