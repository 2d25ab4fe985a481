"""Hand in: packs a learner's work as one ZIP file."""

import io
import secrets
import time
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from engine.classroom.listing import is_zip, normalized
from engine.course.companions import companions_of
from engine.course.folder import (
    EXPORTS,
    LESSONS,
    MY_SIMULATION,
    NEWER,
    ORIGINALS,
    PROGRESS,
    SKETCH_SUFFIXES,
    VERSIONS,
    Folder,
    is_checkout,
    names_under,
)
from engine.course.own_sketches import portable_name
from engine.course.shipped import Files
from engine.course.versions import VersionStore, text_of
from engine.errors import UserError
from engine.files import read_text, write_atomically

MAX_WORK = 20_000_000  # bytes of sketches, lessons and progress that are packed, or read
LEFT_OUT = "left out.txt"  # a line for each file that is not in the hand-in, with the reason
ELSEWHERE = "sketches/elsewhere"  # where the sketches from outside sketches/ go


class Packed(NamedTuple):
    """A hand-in that has been made."""

    path: Path
    left_out: list[str]  # each a file's name, with the reason


def hand_in(folder: Folder, learner: str, unsaved: Mapping[Path, str] | None = None) -> Packed:
    """Pack the learner's work, with all that `check` needs, as exports/LEARNER.zip.

    `unsaved` has the texts that the window could not write to their files.
    """
    learner = portable_name(learner.strip().rstrip(". "))
    path = folder.subfolder(EXPORTS) / f"{learner}.zip"
    folder.store.refresh()  # another window may have earned a pass
    folder.store.put("setting", "", {"learner": learner})
    # A learner's later hand-in has the tokens of their earlier ones, and a namesake's has not.
    folder.store.put("hand-in", "", {secrets.token_hex(8): time.time()})
    texts = _texts_not_on_disk(folder, unsaved or {})
    contents = {PROGRESS: folder.store.snapshot()}
    room = MAX_WORK - len(contents[PROGRESS])
    left_out = []
    for name, file in _files_to_pack(folder, texts).items():
        try:
            contents[name] = texts[file].encode() if file in texts else _read(file, room)
            room -= len(contents[name])
        except UserError as error:
            left_out.append(f"{name} ({error})")
    if left_out:
        contents[LEFT_OUT] = normalized("\n".join(left_out)).encode()
    write_atomically(path, _zipped(contents, inside=learner))
    return Packed(path, left_out)


def _texts_not_on_disk(folder: Folder, unsaved: Mapping[Path, str]) -> dict[Path, str]:
    """The unsaved texts, and the last version of My simulation if its file has gone."""
    texts = {folder.root / folder.name_of(file): text for file, text in unsaved.items()}
    simulation = folder.root / MY_SIMULATION
    versions = VersionStore(folder.root / VERSIONS, simulation).listed()
    if versions and not simulation.exists():
        texts.setdefault(simulation, text_of(versions[-1]))
    return texts


def _zipped(contents: Files, inside: str) -> bytes:
    """A ZIP file with all these files in one folder."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in contents.items():
            archive.writestr(normalized(f"{inside}/{name}"), data)
    return packed.getvalue()


def _files_to_pack(folder: Folder, unsaved: Mapping[Path, str]) -> dict[str, Path]:
    """The files by their names in the hand-in, with those that matter most first."""
    names = [LESSONS]
    for subfolder in "sketches", ORIGINALS, NEWER:
        names += names_under(folder.root, subfolder)
    names += [
        folder.name_of(file) for file in unsaved if file.is_relative_to(folder.root / "sketches")
    ]
    names += [name for name in names_under(folder.root, EXPORTS) if not _is_hand_in(name)]
    files = {name: folder.root / name for name in names} | _files_from_elsewhere(folder)
    return {name: files[name] for name in sorted(files, key=_rank)}


def _rank(name: str) -> int:
    """Code comes first, then results, so that a folder full of saved frames crowds neither out."""
    if name.endswith((".toml", *SKETCH_SUFFIXES)):
        return 0
    if name.endswith((".csv", "-lab.png", "-plot.png")):
        return 1
    return 2


def _is_hand_in(name: str) -> bool:
    """Whether a file in exports/ is an earlier hand-in, or part of one that was unzipped there."""
    return is_zip(name) or name.count("/") > 1


def _files_from_elsewhere(folder: Folder) -> dict[str, Path]:
    """The sketches beside lessons.toml, and any others that were opened, with what they need."""
    sketches = {folder.root / name for name in folder.store.get("opened", "")}
    sketches.update(path for path in folder.root.glob("*.py*") if path.suffix in SKETCH_SUFFIXES)
    if is_checkout(folder.root):
        sketches.discard(folder.root / "start.py")
    parents = sorted({sketch.parent for sketch in sketches})
    files = {}
    for sketch in sorted(sketches):
        needed = [sketch]
        with suppress(UserError):  # then it is listed as left out, or packed as it is
            needed += companions_of(sketch, read_text(sketch))
        # Folders are numbered, as their names could clash, and their paths are private.
        place = f"{ELSEWHERE}/{parents.index(sketch.parent) + 1}"
        for file in needed:
            files[f"{place}/{file.relative_to(sketch.parent).as_posix()}"] = file
    return files


def _read(file: Path, room: int) -> bytes:
    """A file's contents. Raises UserError with the reason to leave it out."""
    try:
        if file.stat().st_size > room:
            raise UserError("there was no room")
        return file.read_bytes()
    except FileNotFoundError:
        raise UserError("it has been moved or deleted") from None
    except OSError as error:
        raise UserError(f"it cannot be read: {error.strerror}") from None
