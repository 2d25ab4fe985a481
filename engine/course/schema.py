"""Fills dataclasses from TOML tables, naming the place and key of any mistake."""

import dataclasses
import difflib
import math
import re
import types
from collections import Counter
from typing import Any, Literal, NewType, get_args, get_origin

Verbatim = NewType("Verbatim", str)  # keeps its line breaks and indents
Prose = NewType("Prose", str)  # flows, but a line that is indented by four spaces is code
KINDS = {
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
    if not condition:
        raise ValueError(message)


def require_ids(ids: list[str]) -> None:
    for name, count in Counter(ids).items():
        usable = re.fullmatch(r"\w[\w-]*", name) and not name.isdigit()
        require(usable, f"“{name}” is not a usable id.")
        require(count == 1, f"the id “{name}” is used twice.")


def build(kind: Any, value: Any, place: str) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is types.UnionType:
        options = [it for it in arguments if it is not type(None)]
        fitting = [it for it in options if _fits(it, value)]
        if not fitting:
            raise LessonsError(
                f"{place} must be {' or '.join(KINDS[_shape(it)] for it in options)}."
            )
        return build(fitting[0], value, place)
    if origin is Literal:
        if value not in arguments:
            raise LessonsError(f"{place} must be one of: {', '.join(filter(None, arguments))}.")
        return value
    if not _fits(kind, value):
        raise LessonsError(f"{place} must be {KINDS[_shape(kind)]}, not {str(value)[:40]!r}.")
    if origin is list:
        return [build(arguments[0], it, _item(place, it, at)) for at, it in enumerate(value, 1)]
    if origin is dict:
        return {key: build(arguments[1], it, f"{place}.{key}") for key, it in value.items()}
    if dataclasses.is_dataclass(kind):
        return _build_table(kind, value, place)
    if kind is Verbatim:
        return value.strip("\n")
    if kind is Prose:
        parts = re.split(r"(?m)^(    \S.*)", value)
        lines = [it.rstrip() if at % 2 else " ".join(it.split()) for at, it in enumerate(parts)]
        return "\n".join(filter(None, lines))
    return " ".join(value.split()) if kind is str else value


def _build_table(kind: Any, table: dict[str, Any], place: str) -> Any:
    fields = {field.name: field for field in dataclasses.fields(kind) if field.init}
    for key in table:
        if key not in fields:
            close = difflib.get_close_matches(key, fields, 1)
            advice = f"Did you mean {close[0]}?" if close else f"It takes: {', '.join(fields)}."
            raise LessonsError(f"{place} has an unknown key, {key}. {advice}")
    for key, field in fields.items():
        if key not in table and field.default is field.default_factory is dataclasses.MISSING:
            raise LessonsError(f"{place} needs the key {key}.")
    values = {key: build(fields[key].type, it, f"{place}: {key}") for key, it in table.items()}
    try:
        return kind(**values)
    except ValueError as error:
        raise LessonsError(f"{place}: {error}") from None


def _shape(kind: Any) -> Any:
    if kind in (Verbatim, Prose):
        return str
    return dict if dataclasses.is_dataclass(kind) else get_origin(kind) or kind


def _fits(kind: Any, value: Any) -> bool:
    if kind is float:
        return type(value) is int or (type(value) is float and math.isfinite(value))
    return type(value) is _shape(kind)


def _item(place: str, item: Any, number: int) -> str:
    return (
        f"{place} “{item['id']}”"
        if isinstance(item, dict) and "id" in item
        else f"{place} {number}"
    )
