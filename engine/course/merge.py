"""Brings the lessons of a newer course into a lessons.toml that someone has edited.

The merge is made each time the file is read, so the file itself stays as they wrote it.
"""

import re
import tomllib
from functools import lru_cache
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

LESSON_START = re.compile(r"^(?=[ \t]*\[\[[ \t]*lesson[ \t]*\]\])", re.MULTILINE)
BUILDS_ON = re.compile(r"^builds_on *=.*", re.MULTILINE)
UNREADABLE = (ValueError, LookupError, TypeError, RecursionError)  # what a broken file raises


class LessonText(NamedTuple):
    """One [[lesson]] with the tables under it, as written and as parsed."""

    text: str
    table: dict[str, Any]


LessonTexts = dict[str, LessonText]  # by id, in the file's order


def merge_lessons(edited: bytes, original: bytes, newer: bytes) -> bytes:
    """The edited file, with its untouched lessons updated from `newer`.

    New lessons come last, so that no lesson's number changes. Deleted ones stay deleted.
    """
    try:
        mine = _lessons_in(edited)
        before = _lessons_in(original)
        latest = _lessons_in(newer)
    except UNREADABLE:
        return edited  # loading it names the mistake, at the line where its author sees it
    own = _changed(mine, before)
    added = [name for name in latest if name not in mine and name not in before]
    ids = [*mine, *added]
    lessons = mine | latest | own  # of several versions, the last wins
    head, *_ = _split(edited)
    texts = [head]
    for name in ids:
        text, table = lessons[name]
        # A newer lesson may build on one that was deleted here.
        if name not in own and table.get("builds_on") not in ids:
            text = BUILDS_ON.sub("", text)
        texts.append(text)
    return "\n".join(texts).encode()


def sketches_of_own_lessons(edited: bytes, original: bytes) -> set[str]:
    """The sketches of the lessons that were changed or added, and so follow no newer course."""
    try:
        own = _changed(_lessons_in(edited), _lessons_in(original)).values()
        return {PureWindowsPath(lesson.table["sketch"]).as_posix() for lesson in own}
    except UNREADABLE:
        return set()


def first_lesson_lost(handed_out: bytes, newer: bytes, shipped: bytes) -> str:
    """The id of a teacher's lesson that `newer` lacks, or has only as springlab ships it."""
    try:
        before = _lessons_in(handed_out)
        after = _lessons_in(newer)
        springlabs = _lessons_in(shipped)
    except UNREADABLE:
        return ""
    kept = _changed(after, springlabs)
    return next((name for name in _changed(before, springlabs) if name not in kept), "")


def _changed(mine: LessonTexts, before: LessonTexts) -> LessonTexts:
    """Those of mine that are new, or say something else. Layout and comments do not count."""
    return {
        name: lesson
        for name, lesson in mine.items()
        if name not in before or lesson.table != before[name].table
    }


def _split(data: bytes) -> list[str]:
    """The text before the first lesson, and then that of each lesson."""
    return LESSON_START.split(data.decode("utf-8-sig"))


@lru_cache(maxsize=8)  # a class's folders mostly have the same few files
def _lessons_in(data: bytes) -> LessonTexts:
    """The lessons in a file, which callers must not change. Raises UNREADABLE if it is broken."""
    head, *texts = _split(data)
    lessons = {}
    for text in texts:
        table = tomllib.loads(text)["lesson"][0]
        lessons[table["id"]] = LessonText(text, table)
    if "lesson" in tomllib.loads(head) or len(lessons) < len(texts):
        raise ValueError("the lessons cannot be told apart")
    return lessons
