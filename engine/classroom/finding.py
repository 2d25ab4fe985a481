"""Finds every hand-in in a folder or a ZIP file, however they were packed or collected."""

import os
from pathlib import Path, PurePath

from engine.classroom.handin import HandIn, read_work
from engine.classroom.listing import (
    Entries,
    FileOrFolder,
    ListedFolder,
    entry_at,
    files_in,
    is_zip,
    normalized,
    opened,
    reading,
    without_zip,
)
from engine.course.folder import EXPORTS, LESSONS, PRIVATE, SKETCH_SUFFIXES, is_junk
from engine.errors import UserError

MAX_DEPTH = 12  # of folders and ZIP files round a hand-in
MAX_ENTRIES = 200_000  # that are looked at, for each path that is named
# Of a course folder or a clone. No hand-in is looked for in these.
OWN_FOLDERS = {"sketches", EXPORTS, "engine", "tests", "tools", "docs", "wheels"}


class NoCourse(UserError):
    """There is nothing like a course folder in it."""


class Finder:
    """Looks through one path that the teacher has named."""

    def __init__(self) -> None:
        self.passed_over: list[PurePath] = []  # what may be work, but is in no hand-in
        self._entries_left = MAX_ENTRIES

    def hand_ins_at(self, path: Path) -> list[HandIn]:
        """The hand-ins there, of which there is at least one, if only to hold a `problem`."""
        name = Path(os.path.abspath(path)).name  # noqa: PTH100 - resolve() would rename a link
        try:
            with reading():
                found = self._search(entry_at(path), path, 0)
        except UserError as error:
            found = [HandIn("", path, problem=str(error))]
        return _named_after(name, path, found)

    def _search(self, entry: FileOrFolder, place: PurePath, depth: int) -> list[HandIn]:
        """The hand-ins in a folder or a ZIP file. Raises UserError if there is none."""
        with reading(), opened(entry) as entries:
            self._entries_left -= len(entries)
            if self._entries_left < 0 or depth > MAX_DEPTH:
                raise UserError("It has too many files or folders to look through.")
            inside = {name: entries[name] for name in sorted(entries) if not is_junk(name)}
            if _is_course(entries):
                beside = _not_of_the_course(inside)  # it may be unzipped among other hand-ins
                return [_read(entries, place), *self._search_each(beside, place, depth)]
            if found := self._search_each(inside, place, depth):
                return found
            if "sketches" in entries:
                return [_read(entries, place)]
            raise NoCourse("It holds no course folder." if inside else "It is empty.")

    def _search_each(self, entries: Entries, place: PurePath, depth: int) -> list[HandIn]:
        """The hand-ins in each folder and ZIP file. If there are any, the rest is passed over."""
        found = []
        passed_over = []
        for name, entry in entries.items():
            if isinstance(entry, ListedFolder) or is_zip(name):
                try:
                    hand_ins = self._search(entry, place / name, depth + 1)
                except NoCourse:
                    passed_over.append(place / name)
                    continue
                except UserError as error:
                    hand_ins = [HandIn("", problem=str(error))]
                found += _named_after(name, place / name, hand_ins)
            elif name.endswith(SKETCH_SUFFIXES):
                passed_over.append(place / name)
        if found:
            self.passed_over += passed_over
        return found


def _not_of_the_course(entries: Entries) -> Entries:
    """The ZIP files in a course folder, and the folders that are not its own."""
    return {
        name: entry
        for name, entry in entries.items()
        if is_zip(name) or (isinstance(entry, ListedFolder) and name not in OWN_FOLDERS)
    }


def _is_course(entries: Entries) -> bool:
    return LESSONS in entries or PRIVATE in entries


def _read(entries: Entries, place: PurePath) -> HandIn:
    """The hand-in that these entries of a course folder make. It has yet to be named."""
    hand_in = HandIn("", place)
    own = {
        name: entry
        for name, entry in entries.items()
        if name in ("sketches", EXPORTS, PRIVATE) or not isinstance(entry, ListedFolder)
    }
    try:
        with reading():
            read_work(hand_in, files_in(own))
    except UserError as error:
        hand_in.problem = str(error)
    return hand_in


def _named_after(name: str, place: PurePath, found: list[HandIn]) -> list[HandIn]:
    """Name the hand-ins in a folder or ZIP file. The outermost that holds one alone names it."""
    is_alone = len(found) == 1
    for hand_in in found:
        if is_alone or not hand_in.learner:
            hand_in.learner = normalized(without_zip(name))
        if is_alone and (is_zip(name) or hand_in.problem):
            hand_in.place = place  # the folders inside it would only confuse
    return found
