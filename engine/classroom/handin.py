"""One hand-in, and reading the work in it. None of it is run."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path, PurePath
from typing import NamedTuple

from engine.classroom.listing import TOO_LARGE, Listing, is_zip, normalized
from engine.classroom.packing import LEFT_OUT, MAX_WORK
from engine.course.folder import (
    EXPORTS,
    LESSONS,
    ORIGINALS,
    PRIVATE,
    PROGRESS,
    SKETCH_SUFFIXES,
    is_junk,
    same_contents,
    with_newer_lessons,
)
from engine.course.shipped import shipped_files
from engine.course.store import Facts, FactsByName, facts_in
from engine.errors import UserError
from engine.files import MAX_BYTES, decode


class HandedInSketch(NamedTuple):
    """A sketch that the learner has written or changed."""

    lines: list[str]
    original: set[str]  # the lines that it came with; none if the learner started it


@dataclass
class HandIn:
    """What could be read of one learner's work."""

    learner: str  # the name that its row has
    place: PurePath = field(default=PurePath(), compare=False)  # it may lead into a ZIP file
    lessons: bytes | None = None  # their lessons.toml
    facts: Facts | None = None  # None if their progress is unknown, which is not the same as none
    sketches: dict[str, HandedInSketch] = field(default_factory=dict)  # written or changed by them
    exports: list[str] = field(default_factory=list)  # the names of their pictures and tables
    left_out: list[str] = field(default_factory=list)  # what Hand in could not pack
    problem: str = ""  # why the rest could not be read

    def facts_of(self, kind: str, owner: str) -> FactsByName:
        return self.facts.get((kind, owner), {}) if self.facts else {}

    @property
    def typed_name(self) -> str:
        """The name that they gave at Hand in, if they used it."""
        name = self.facts_of("setting", "").get("learner")
        return " ".join(normalized(name).split()) if isinstance(name, str) else ""


def read_work(hand_in: HandIn, listing: Listing) -> None:
    """Fill in the hand-in piece by piece, so that it keeps what was read before any UserError."""
    bytes_left = MAX_WORK

    def read(name: str) -> bytes | None:
        nonlocal bytes_left
        if name not in listing:
            return None
        size = listing[name].size
        bytes_left -= size
        if bytes_left < 0:
            raise UserError(TOO_LARGE)
        with listing[name].open() as file:
            return file.read(size + 1)  # no more, whatever the archive claims

    for name in sorted(listing, key=normalized):
        if _is_sketch(name):
            data = read(name)
            original = read(ORIGINALS + name) or shipped_files().get(name, b"")
            if data and not same_contents(data, original):
                sketch = HandedInSketch(_lines(data, name), set(_lines(original, name)))
                hand_in.sketches[normalized(name)] = sketch
        elif name.startswith(f"{EXPORTS}/") and not (is_junk(name) or is_zip(name)):
            hand_in.exports.append(normalized(name))
    hand_in.left_out = _lines(read(LEFT_OUT) or b"", LEFT_OUT)
    lessons = read(LESSONS)
    if lessons and len(lessons) <= MAX_BYTES:
        hand_in.lessons = _shared(with_newer_lessons(lessons, read))
    if not any(name.startswith(f"{PRIVATE}/") for name in listing):
        raise UserError(f"It has no progress: the hidden {PRIVATE} folder was left out.")
    hand_in.facts = facts_in(read(PROGRESS) or b"")


@lru_cache(maxsize=8)
def _shared(data: bytes) -> bytes:
    """An equal object that was seen lately, so that a class keeps one copy of its lessons."""
    return data


def _is_sketch(name: str) -> bool:
    """Whether it is a sketch in sketches/, or one that lies beside lessons.toml."""
    is_loose = "/" not in name and name != "start.py"
    is_in_place = is_loose or name.startswith("sketches/")
    return is_in_place and name.endswith(SKETCH_SUFFIXES) and not is_junk(name)


def _lines(data: bytes, name: str) -> list[str]:
    """A file's lines, with a note in brackets if springlab could not open it."""
    if len(data) > MAX_BYTES:
        return ["(This file is larger than 1 MB, the most that springlab opens.)"]
    try:
        return decode(data, Path(name)).splitlines()
    except UserError as error:
        legible = data.replace(b"\0", b"").decode(errors="replace").splitlines()
        return [f"({error} Until then, it cannot be run or checked.)", *legible]
