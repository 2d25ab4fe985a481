"""A course folder: its originals, and taking in a course without overwriting anyone's work."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from engine.course.merge import merge_lessons, sketches_of_own_lessons
from engine.course.names import imports_in
from engine.course.shipped import Files, edition, edition_of, shipped_files
from engine.course.store import Store
from engine.errors import UserError
from engine.files import decode, read_bytes, write_atomically

LESSONS = "lessons.toml"
MY_SIMULATION = "sketches/my_simulation.py"
EXPORTS = "exports"
PRIVATE = ".springlab"
PROGRESS = f"{PRIVATE}/progress.sqlite"
ORIGINALS = f"{PRIVATE}/originals/"  # what each file was when it was put here
NEWER = f"{PRIVATE}/newer/"  # what an edited file would be by now, had it not been edited
VERSIONS = f"{PRIVATE}/versions"  # of what was typed in the window
EDITION = f"{PRIVATE}/shipped"  # there if the folder follows springlab's own course
SKETCH_SUFFIXES = (".py", ".pyde")
HOW_TO_UPGRADE = (
    "Upgrade a clone with git. For a download, get the new one, and copy into it the hidden "
    f"{PRIVATE} folder and the sketches that were written or changed."
)
JUNK_NAMES = ("__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini")


def is_course(folder: Path) -> bool:
    """True even if its lessons.toml is broken or deleted, but not if that is another program's."""
    with suppress(UserError):
        data = read_bytes(folder / LESSONS).replace(b"\0", b"")  # in case it is saved as UTF-16
        if re.search(rb"\bspringlab['\"]?\s*=", data):
            return True
    return (folder / PRIVATE).is_dir() or is_checkout(folder)


def is_checkout(folder: Path) -> bool:
    """Whether it is a clone or a download of springlab itself."""
    return (folder / "start.py").is_file() and (folder / "engine/course").is_dir()


def unused_path(path: Path) -> Path:
    """The path itself if it is free, or else the first free one of name-2, name-3 and so on."""
    candidate = path
    number = 1
    while candidate.exists():
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate


def is_junk(name: str) -> bool:
    """Whether it is something that Python, an editor or a file manager leaves in a folder."""
    return any(
        part.startswith(".") or part.endswith("~") or part in JUNK_NAMES for part in name.split("/")
    )


def names_under(root: Path, subfolder: str) -> Iterator[str]:
    """The files in a subfolder, at any depth and without junk, by their names inside `root`."""
    for path in sorted((root / subfolder).rglob("*")):
        if not is_junk(path.relative_to(root / subfolder).as_posix()) and path.is_file():
            yield path.relative_to(root).as_posix()


def same_contents(one: bytes | None, other: bytes | None) -> bool:
    """Whether two files differ at most in line ends, which git and editors change unasked."""
    if one is None or other is None:
        return one is other
    return one.replace(b"\r\n", b"\n") == other.replace(b"\r\n", b"\n")


def with_newer_lessons(data: bytes, read: Callable[[str], bytes | None]) -> bytes:
    """A folder's lessons.toml, with the lessons that have come since it was edited."""
    newer = read(NEWER + LESSONS)
    return merge_lessons(data, read(ORIGINALS + LESSONS) or b"", newer) if newer else data


@contextmanager
def trying_to(action: str) -> Iterator[None]:
    """Turn an OSError into a UserError that says "Cannot ACTION", and why."""
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot {action}: {error.strerror}.") from None


def make_folder(path: Path) -> None:
    with trying_to(f"make {path}"):
        path.mkdir(parents=True, exist_ok=True)


class Received(NamedTuple):
    """The names of the files that a folder was given, by what became of them."""

    added: list[str]
    refreshed: list[str]
    left_alone: list[str]


class Folder:
    """A course folder. Files go by their names inside it, such as "sketches/my_simulation.py"."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.private = self.root / PRIVATE

    @cached_property
    def store(self) -> Store:
        return Store(self.root / PROGRESS)

    def open(self) -> None:
        """Fill the folder on first use, follow an upgrade, and replace a deleted lessons.toml."""
        if not (self.root / LESSONS).exists():
            if self.read(ORIGINALS + LESSONS) or is_checkout(self.root):
                self.restore(LESSONS)
            else:
                make_folder(self.root)
                self.follow_shipped()
        if self.read(EDITION) not in (None, edition()):
            try:
                self.follow_shipped()
            except UserError as error:  # the course that is there still runs
                self.store.warn_cannot_save(str(error))
        if self.is_another_release():
            self.store.notices.append(
                f"{self.root} is another release of springlab, and keeps that release's lessons. "
                + HOW_TO_UPGRADE
            )

    def is_another_release(self) -> bool:
        """Whether it is a copy of springlab whose course is not that of the one that is running."""
        if not is_checkout(self.root):
            return False
        pack = self.read("engine/course/shipped.zip")
        return pack is not None and edition_of(pack) != edition()

    def follow_shipped(self) -> None:
        """Receive springlab's own course, now and after each upgrade."""
        self.write(EDITION, b"")  # so that a run that is cut short is finished by the next
        self.receive(shipped_files())
        self.write(EDITION, edition())

    def receive(self, files: Files) -> Received:
        """Add what is new, and refresh each file that is still as it was put here."""
        received = Received([], [], [])
        # A lesson that was edited here keeps the sketch that it was written for.
        kept = sketches_of_own_lessons(
            self.read(LESSONS) or b"", self.read(ORIGINALS + LESSONS) or b""
        )
        # lessons.toml comes last, so that it never names a sketch that is yet to arrive.
        for name in sorted(files, key=lambda name: name == LESSONS):
            data = files[name]
            present = self.read(name)
            original = self.read(ORIGINALS + name)
            if same_contents(present, data):
                self._store_original(name, data)
            elif present is None or (same_contents(present, original) and name not in kept):
                self.write(name, data, replacing=present)
                self._store_original(name, data)
                if present is None:
                    received.added.append(name)
                else:
                    received.refreshed.append(name)
            else:
                received.left_alone.append(name)
                is_news = not same_contents(self.read(NEWER + name) or original, data)
                if is_news and name not in kept:
                    self.write(NEWER + name, data)
        return received

    def lessons_data(self) -> bytes:
        """The contents of lessons.toml, with any newer lessons merged in."""
        return with_newer_lessons(read_bytes(self.root / LESSONS), self.read)

    def original(self, name: str) -> bytes:
        """What a file was before any edit. Until it is handed out, a teacher's file is its own."""
        return self._known_original(name) or self.read(NEWER + name) or read_bytes(self.root / name)

    def newest(self, name: str) -> bytes:
        """The latest version of a file to have been handed out, without the learner's edits."""
        return self.read(NEWER + name) or self.original(name)

    def restore(self, name: str) -> Path | None:
        """Undo every edit. Returns the backup, if there was an edit to back up."""
        newer = self.read(NEWER + name)
        wanted = newer or self._known_original(name)
        if wanted is None:
            raise UserError(f"{name} has no original here: it was not handed out to this folder.")
        edited = self.read(name)
        backup = None
        if edited is not None and not same_contents(edited, wanted):
            dated = f"{Path(name).stem}-{time.strftime('%Y%m%d-%H%M%S')}{Path(name).suffix}"
            backup = unused_path(self.subfolder(f"{PRIVATE}/backups") / dated)
            write_atomically(backup, edited)
        self.write(name, wanted, replacing=edited)
        if newer:
            self._store_original(name, newer)
        return backup

    def helpers_of(self, name: str) -> list[str]:
        """The files that came with a sketch, and that it imports."""
        modules = imports_in(decode(self.newest(name), Path(name)))
        beside = [Path(name).with_name(f"{module}.py").as_posix() for module in modules]
        return list(filter(self._known_original, beside))

    def name_of(self, path: Path) -> str:
        """How progress refers to a sketch: relative to the folder, so that the folder can move."""
        path = path.absolute().parent.resolve() / path.name
        if path.is_relative_to(self.root):
            path = path.relative_to(self.root)
        return path.as_posix()

    def subfolder(self, name: str) -> Path:
        """A folder inside this one, made if need be, but not if the course has moved away."""
        if not self.root.is_dir():
            raise UserError(
                f"{self.root} has been moved or renamed. Open springlab where it is now."
            )
        make_folder(self.root / name)
        return self.root / name

    def read(self, name: str) -> bytes | None:
        """A file's contents. None only if it is missing: a locked one is someone's work."""
        path = self.root / name
        with trying_to(f"read {path}"):
            try:
                return path.read_bytes()
            except (FileNotFoundError, NotADirectoryError):
                return None

    def write(self, name: str, data: bytes, *, replacing: bytes | None = None) -> None:
        """Write a file; with `replacing`, only while it still holds those bytes."""
        self.subfolder(Path(name).parent.as_posix())
        write_atomically(self.root / name, data, replacing=replacing)

    def delete(self, name: str) -> None:
        path = self.root / name
        with trying_to(f"delete {path}"):
            path.unlink(missing_ok=True)

    def _known_original(self, name: str) -> bytes | None:
        """The original that is stored here or, failing that, the one that springlab ships."""
        if is_checkout(self.root) and name in shipped_files():
            return shipped_files()[name]
        return self.read(ORIGINALS + name) or shipped_files().get(name)

    def _store_original(self, name: str, data: bytes) -> None:
        if self.read(ORIGINALS + name) != data:
            self.write(ORIGINALS + name, data)
        self.delete(NEWER + name)
