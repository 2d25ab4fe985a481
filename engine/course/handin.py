"""Making a hand-in, and reading one however it was packed. Nothing is unpacked or run."""

import io
import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from engine.course.folder import (
    LESSONS,
    NEWER,
    ORIGINALS,
    PRIVATE,
    PROGRESS,
    Folder,
    is_litter,
    names_under,
    same,
    with_newer_lessons,
)
from engine.course.own_sketches import SUFFIXES, portable
from engine.course.shipped import shipped_files
from engine.course.store import Facts, facts_in
from engine.files import MAX_BYTES, Refusal, write_atomically

MEGABYTE = 1_000_000
MAX_WORK = 20 * MEGABYTE  # what is read: sketches, lessons and progress
MAX_UNPACKED = 500 * MEGABYTE  # room for a whole clone with its .venv
MAX_FILES = 30_000
MAX_INDEX = 200 * MAX_FILES
TOO_LARGE = "It is too large. Hand in, in the window's menu, makes a small ZIP file."
SEVERAL = "It holds several hand-ins. Unzip it if need be, and name each, as in: hand-ins/*"
UNWANTED = {"__MACOSX", ".git", ".venv", "__pycache__"}
UTF_8_NAME = 0x800
# What zipfile raises for a file that is cut short, scrambled, locked or oddly compressed.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)


class Code(NamedTuple):
    lines: list[str]
    given: frozenset[str]  # the lines that the sketch came with


@dataclass
class HandIn:
    learner: str
    lessons: bytes | None = None
    facts: Facts | None = None  # None if their progress is unknown, which is not the same as none
    code: dict[str, Code] = field(default_factory=dict)  # the sketches that they wrote or changed
    problem: str = ""


class Member(NamedTuple):
    size: int
    open: Callable[[], IO[bytes]]


Listing = dict[str, Member]


def hand_in(folder: Folder, learner: str) -> Path:
    """Pack the learner's work, with all that `check` needs, as exports/LEARNER.zip."""
    learner = portable(learner.strip().rstrip(". "))
    exports = folder.subfolder("exports")
    folder.store.put("setting", "", {"learner": learner})
    places = ("sketches", ORIGINALS, NEWER)
    names = [LESSONS, *(name for it in places for name in names_under(folder.root, it))]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"{learner}/{PROGRESS}", folder.store.snapshot())
        for name in names:
            if (data := folder.read(name)) is not None:
                archive.writestr(f"{learner}/{name}", data)
    write_atomically(path := exports / f"{learner}.zip", packed.getvalue())
    return path


def read_hand_in(path: Path) -> HandIn:
    """Never raises: what is wrong is in `problem`, beside whatever could still be read."""
    name = Path(os.path.abspath(path)).name  # noqa: PTH100 - resolve() would rename a link
    if name.lower().endswith(".zip") and not path.is_dir():
        name = name[:-4]
    work = HandIn(_printable(name))
    try:
        with ExitStack() as stack:
            listing = _list_folder(path) if path.is_dir() else _list_zip(path.open("rb"), stack)
            _read_work(work, _course_in(listing, stack))
    except Refusal as error:
        work.problem = str(error)
    except OSError as error:
        work.problem = f"It cannot be read: {error.strerror or error}."
    except DAMAGE:
        work.problem = "It is damaged, locked with a password, or not a ZIP file."
    return work


def _read_work(work: HandIn, listing: Listing) -> None:
    left = MAX_WORK

    def read(name: str) -> bytes | None:
        nonlocal left
        if name not in listing:
            return None
        if (left := left - listing[name].size) < 0:
            raise Refusal(TOO_LARGE)
        with listing[name].open() as file:
            return file.read(listing[name].size + 1)  # no more, whatever the archive claims

    for name in sorted(listing, key=_printable):
        if name.startswith("sketches/") and name.endswith(SUFFIXES) and not is_litter(name):
            data, original = read(name), read(ORIGINALS + name) or shipped_files().get(name)
            if data and not same(data, original):
                work.code[_printable(name)] = Code(_lines(data), frozenset(_lines(original or b"")))
    if (lessons := read(LESSONS)) and len(lessons) <= MAX_BYTES:
        work.lessons = with_newer_lessons(lessons, read)
    if not any(name.startswith(f"{PRIVATE}/") for name in listing):
        raise Refusal(f"It has no progress: the hidden {PRIVATE} folder was left out.")
    work.facts = facts_in(read(PROGRESS) or b"")


def _course_in(listing: Listing, stack: ExitStack, *, nested: bool = False) -> Listing:
    """The files of the outermost course folder, by their names inside it."""
    roots = _folders_with(listing, LESSONS) | _folders_with(listing, f"{PRIVATE}/")
    roots = roots or _folders_with(listing, "sketches/")
    if not roots:
        names = [name for name in listing if not is_litter(name)]
        archives = [name for name in names if name.lower().endswith(".zip")]
        if len(archives) == 1 and not nested:  # as school portals deliver each upload
            inner = _list_zip(listing[archives[0]].open(), stack)
            return _course_in(inner, stack, nested=True)
        if len(archives) > 1:
            raise Refusal(SEVERAL)
        raise Refusal("It holds no course folder." if names else "It is empty.")
    root = min(roots, key=len)
    if not all(it.startswith(root) for it in roots):
        raise Refusal(SEVERAL)
    return {name[len(root) :]: it for name, it in listing.items() if name.startswith(root)}


def _folders_with(listing: Listing, child: str) -> set[str]:
    return {name[:at] for name in listing if (at := f"/{name}".find(f"/{child}")) >= 0}


def _list_folder(root: Path) -> Listing:
    listing: Listing = {}
    for name, entry in _walk(root, ""):
        listing[name] = Member(entry.stat().st_size, partial(open, entry.path, "rb"))
        if len(listing) > MAX_FILES:
            raise Refusal(TOO_LARGE)
    return listing


def _walk(folder: str | Path, start: str) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Links are left out: they could lead to the teacher's own files."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_file(follow_symlinks=False):
                yield start + entry.name, entry
            elif entry.is_dir(follow_symlinks=False) and entry.name not in UNWANTED:
                yield from _walk(entry.path, f"{start}{entry.name}/")


def _list_zip(file: IO[bytes], stack: ExitStack) -> Listing:
    stack.enter_context(file)
    if not file.read(1):
        raise Refusal("It is empty.")
    members = (archive := zipfile.ZipFile(_Sipped(file))).infolist()
    if len(members) > MAX_FILES or sum(it.file_size for it in members) > MAX_UNPACKED:
        raise Refusal(TOO_LARGE)
    return {
        name: Member(member.file_size, partial(archive.open, member))
        for member in members
        if not (name := _name_of(member)).endswith("/") and UNWANTED.isdisjoint(name.split("/"))
    }


class _Sipped(io.BufferedIOBase):
    """zipfile takes the whole index in one read, so a vast one is refused before it is parsed."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._file.seek(offset, whence)

    def read(self, size: int | None = -1) -> bytes:
        if size and size > MAX_INDEX:
            raise Refusal(TOO_LARGE)
        return self._file.read(-1 if size is None else size)


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & UTF_8_NAME:
        with suppress(UnicodeError):  # Finder writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _lines(data: bytes) -> list[str]:
    if len(data) > MAX_BYTES:
        return ["(This file is larger than 1 MB, the most that springlab opens.)"]
    return data.decode("utf-8-sig", "replace").splitlines()


def _printable(name: str) -> str:
    """macOS stores an accent apart from its letter, and Linux allows bytes that are no text."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())
