"""Brings the lessons of a newer course into a lessons.toml that someone has edited.

The merge is made each time the file is read, so the file itself stays as they wrote it.
"""

import re
import tomllib
from dataclasses import dataclass
from pathlib import PureWindowsPath
from typing import Any

LESSON_START = re.compile(r"^(?=[ \t]*\[\[[ \t]*lesson[ \t]*\]\])", re.MULTILINE)
BUILDS_ON = re.compile(r"^builds_on *=.*", re.MULTILINE)
UNREADABLE = (ValueError, LookupError, TypeError, RecursionError)


@dataclass(frozen=True)
class Entry:
    """One [[lesson]], with the tables under it."""

    text: str
    table: dict[str, Any]


def merge_lessons(edited: bytes, original: bytes, newer: bytes) -> bytes:
    """Untouched lessons follow `newer`, and its new ones come last, so that no number changes."""
    try:
        (head, mine), (_, before), (_, now) = map(_split, (edited, original, newer))
    except UNREADABLE:
        return edited  # loading it names the mistake, at the line where its author sees it
    own = _changed(mine, before)
    merged = {name: it if name in own else now.get(name, it) for name, it in mine.items()}
    merged |= {name: it for name, it in now.items() if name not in mine and name not in before}
    texts = [
        # A newer lesson may build on one that was deleted here.
        it.text if name in own or _builds_on(it) in merged else BUILDS_ON.sub("", it.text)
        for name, it in merged.items()
    ]
    return "\n".join([head, *texts]).encode()


def sketches_of_own_lessons(edited: bytes, original: bytes) -> set[str]:
    """The sketches of the lessons that were changed or added, and so follow no newer course."""
    try:
        mine, before = _split(edited)[1], _split(original)[1]
        names = (mine[name].table["sketch"] for name in _changed(mine, before))
        return {PureWindowsPath(name).as_posix() for name in names}
    except UNREADABLE:
        return set()


def _builds_on(entry: Entry) -> str:
    return str(entry.table.get("builds_on"))


def _changed(mine: dict[str, Entry], before: dict[str, Entry]) -> set[str]:
    return {name for name in mine if name not in before or mine[name].table != before[name].table}


def _split(data: bytes) -> tuple[str, dict[str, Entry]]:
    """What comes before the first lesson, and each lesson by its id."""
    head, *texts = LESSON_START.split(data.decode("utf-8-sig"))
    entries = [Entry(text, tomllib.loads(text)["lesson"][0]) for text in texts]
    by_id = {entry.table["id"]: entry for entry in entries}
    if "lesson" in tomllib.loads(head) or len(by_id) < len(entries):
        raise ValueError("the lessons cannot be told apart")
    return head, by_id
