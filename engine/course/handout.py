"""Handing a course out to new folders, and bringing those folders up to date."""

from collections.abc import Iterator
from pathlib import Path

from engine.course.folder import (
    EDITION,
    LESSONS,
    MY_SIMULATION,
    Folder,
    Received,
    is_checkout,
    is_course,
)
from engine.course.shipped import Files, shipped_files
from engine.files import Refusal


def is_litter(name: str) -> bool:
    """What Python, editors and file managers leave in a folder."""
    left = ("__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini")
    return any(it.startswith(".") or it.endswith("~") or it in left for it in name.split("/"))


def names_under(root: Path, subfolder: str) -> Iterator[str]:
    for path in sorted((root / subfolder).rglob("*")):
        if not is_litter(path.relative_to(root / subfolder).as_posix()) and path.is_file():
            yield path.relative_to(root).as_posix()


def files_to_hand_out(source: Folder) -> Files:
    """A teacher's course as it is now, less the places where they solve its lessons."""
    names = (it for it in names_under(source.root, "sketches") if it != MY_SIMULATION)
    files = {name: source.read(name) or b"" for name in names}
    if is_checkout(source.root):
        files |= shipped_files()
    return files | {LESSONS: source.lessons_data()}


def hand_out(root: Path, files: Files | None = None) -> None:
    """Make a course folder. With no files it gets springlab's own course, and follows upgrades."""
    if (root / LESSONS).exists():
        raise Refusal(f"{root} has a {LESSONS} already, so it was left as it is.")
    folder = Folder(root)
    folder.make()
    if files is None:
        folder.follow_shipped()
    else:
        folder.receive(files)


def update(root: Path, files: Files) -> Received:
    if not is_course(root):
        raise Refusal(f"{root} is not a course folder. Make one with: springlab init")
    if is_checkout(root):
        raise Refusal(f"{root} is a copy of springlab itself, not a folder that was handed out.")
    folder = Folder(root)
    if any(shipped_files().get(name) != data for name, data in files.items()):
        # It follows this teacher from now on, or the next upgrade would undo their changes.
        try:
            (folder.root / EDITION).unlink(missing_ok=True)
        except OSError as error:
            raise Refusal(f"Cannot change {root}: {error.strerror}.") from None
    return folder.receive(files)
