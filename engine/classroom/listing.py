"""Folders and ZIP files as one kind of tree, so that a hand-in is read without unpacking it."""

import io
import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from engine.errors import UserError

MAX_UNPACKED = 500_000_000  # bytes. There is room for a whole clone with its .venv.
MAX_FILES = 30_000
MAX_INDEX = 200 * MAX_FILES  # bytes in a ZIP file's list of its files
MAX_DEPTH = 40  # of folders
TOO_LARGE = "It is too large. Hand in, in the window's menu, makes a small ZIP file."
SKIPPED_FOLDERS = {"__MACOSX", ".git", ".venv", "__pycache__"}
UTF_8_FLAG = 0x800
# What zipfile raises for a file that is cut short, scrambled, locked or oddly compressed.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)


class ListedFile(NamedTuple):
    """A file, on disk or in a ZIP file."""

    size: int
    open: Callable[[], IO[bytes]]


class ListedFolder(NamedTuple):
    """A folder, on disk or in a ZIP file. What is in it is listed only when asked for."""

    entries: Callable[[], "Entries"]


FileOrFolder = ListedFile | ListedFolder
Entries = dict[str, FileOrFolder]  # what is directly in a folder, by name
Listing = dict[str, ListedFile]  # the files at any depth, by path, with forward slashes


@contextmanager
def reading() -> Iterator[None]:
    """Turn any failure to list or read a file into a UserError."""
    try:
        yield
    except OSError as error:
        raise UserError(f"It cannot be read: {error.strerror or error}.") from None
    except ZIP_ERRORS:
        raise UserError("It is damaged, locked with a password, or not a ZIP file.") from None


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def without_zip(name: str) -> str:
    return name[: -len(".zip")] if is_zip(name) else name


def normalized(name: str) -> str:
    """A file's name in one spelling on every system.

    macOS stores an accent apart from its letter, and Linux allows bytes that are no text.
    """
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def entry_at(path: Path) -> FileOrFolder:
    if path.is_dir():
        return ListedFolder(partial(_entries_on_disk, path))
    return ListedFile(path.stat().st_size, partial(io.FileIO, path))


@contextmanager
def opened(entry: FileOrFolder) -> Iterator[Entries]:
    """What is directly in a folder, or in a ZIP file."""
    if isinstance(entry, ListedFolder):
        yield entry.entries()
        return
    if not entry.size:
        raise UserError("It is empty.")
    with entry.open() as file:
        # Going back in a ZIP file's member means unpacking it again from its start.
        seekable = file if isinstance(file, io.FileIO) else io.BytesIO(file.read(entry.size))
        yield _as_entries(_list_zip(seekable))


def files_in(entries: Entries) -> Listing:
    """The files among these entries, and in their folders. ZIP files are not opened."""
    listing: Listing = {}
    waiting = list(entries.items())
    while waiting:
        path, entry = waiting.pop()
        if isinstance(entry, ListedFile):
            listing[path] = entry
        elif path.count("/") < MAX_DEPTH:
            waiting += [(f"{path}/{name}", child) for name, child in entry.entries().items()]
        if len(listing) + len(waiting) > MAX_FILES:
            raise UserError(TOO_LARGE)
    return listing


def _entries_on_disk(folder: Path) -> Entries:
    """What is in a folder, but for links: they could lead to the teacher's own files."""
    entries: Entries = {}
    with os.scandir(folder) as found:
        for entry in found:
            if entry.is_file(follow_symlinks=False):
                size = entry.stat().st_size
                entries[entry.name] = ListedFile(size, partial(io.FileIO, entry.path))
            elif entry.is_dir(follow_symlinks=False) and entry.name not in SKIPPED_FOLDERS:
                entries[entry.name] = ListedFolder(partial(_entries_on_disk, Path(entry.path)))
    return entries


def _as_entries(listing: Listing) -> Entries:
    """Group a list of paths by the folders that they begin with."""
    entries: Entries = {}
    folders: dict[str, Listing] = {}
    for path, file in listing.items():
        name, slash, rest = path.lstrip("/").partition("/")
        if slash:
            folders.setdefault(name, {})[rest] = file
        else:
            entries[name] = file
    for name, inside in folders.items():
        entries[name] = ListedFolder(partial(_as_entries, inside))
    return entries


def _list_zip(file: IO[bytes]) -> Listing:
    """The files in a ZIP file. Raises UserError if they are too many, or too large."""
    reader = _LimitedReader(file)
    archive = zipfile.ZipFile(reader)
    reader.listed = True
    members = archive.infolist()
    if len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_UNPACKED:
        raise UserError(TOO_LARGE)
    listing = {}
    for member in members:
        name = _name_of(member).removeprefix("./")
        if not name.endswith("/") and SKIPPED_FOLDERS.isdisjoint(name.split("/")):
            listing[name] = ListedFile(member.file_size, partial(archive.open, member))
    return listing


class _LimitedReader(io.BufferedIOBase):
    """A file that refuses to give more than MAX_INDEX bytes in one read, until it is `listed`.

    zipfile takes the whole index in one read, so a vast one is refused before it is parsed.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self.listed = False
        self._file = file

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._file.seek(offset, whence)

    def read(self, size: int | None = -1) -> bytes:
        if size and size > MAX_INDEX and not self.listed:
            raise UserError(TOO_LARGE)
        return self._file.read(-1 if size is None else size)


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & UTF_8_FLAG:
        with suppress(UnicodeError):  # Finder writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")
