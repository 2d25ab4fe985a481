"""Handing a course out to new folders, and bringing those folders up to date."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from engine.course.folder import (
    EDITION,
    HOW_TO_UPGRADE,
    LESSONS,
    MY_SIMULATION,
    ORIGINALS,
    Folder,
    Received,
    is_checkout,
    is_course,
    make_folder,
    names_under,
    same_contents,
)
from engine.course.lessons import lessons_from
from engine.course.merge import first_lesson_lost
from engine.course.names import numbers_in
from engine.course.schema import LessonsError
from engine.course.shipped import Files, shipped_files
from engine.course.store import FactsByName
from engine.errors import UserError


def files_to_hand_out(source: Folder) -> Files:
    """A teacher's course as it is now, less their own work on its lessons."""
    data = source.lessons_data()
    files = {name: source.read(name) or b"" for name in names_under(source.root, "sketches")}
    if is_checkout(source.root):
        files |= shipped_files()
    for lesson in lessons_from(data):
        name = lesson.sketch
        if name == MY_SIMULATION:
            continue
        files.setdefault(name, source.read(name) or source.newest(name))
        passes = source.store.get("pass", lesson.id)
        for challenge in lesson.challenge:
            earned = passes.get(challenge.id)
            if earned and _holds_solution(files[name], source.original(name), earned):
                files[name] = source.newest(name)
    files.pop(MY_SIMULATION, None)
    return files | {LESSONS: data}


def hand_out(root: Path, files: Files | None = None) -> None:
    """Make a course folder. One with springlab's own course, the default, follows upgrades."""
    if (root / LESSONS).exists():
        raise UserError(f"{root} has a {LESSONS} already, so it was left as it is.")
    folder = Folder(root)
    make_folder(folder.root)
    if files is None or _is_shipped_course(files):
        folder.follow_shipped()
    else:
        folder.receive(files)


def update(root: Path, files: Files, *, may_withdraw: bool) -> Received:
    """Give a newer course to a folder that was handed out, without overwriting any work.

    Only a master that the teacher has named `may_withdraw` lessons or changes of theirs.
    """
    if not is_course(root):
        raise UserError("It is not a course folder. Make one with: springlab init")
    if is_checkout(root):
        raise UserError(
            f"It is a copy of springlab itself, which was not handed out. {HOW_TO_UPGRADE}"
        )
    folder = Folder(root)
    is_shipped = _is_shipped_course(files)
    if (is_shipped or not may_withdraw) and (lost := _teachers_work_lost(folder, files)):
        raise UserError(
            f"It was handed out from another course, and would lose a teacher's {lost}. "
            f'Name that course, as in: springlab --course MASTER update "{root}"'
        )
    if not is_shipped:
        folder.delete(EDITION)  # or the next upgrade would undo this teacher's changes
    return folder.receive(files)


def lesson_ids(root: Path) -> frozenset[str]:
    """The ids of the lessons in a folder, or none if they cannot be read."""
    with suppress(UserError, LessonsError):
        return _ids_in(Folder(root).lessons_data())
    return frozenset()


@lru_cache(maxsize=8)  # a class's folders mostly have the same file
def _ids_in(data: bytes) -> frozenset[str]:
    return frozenset(lesson.id for lesson in lessons_from(data))


def _teachers_work_lost(folder: Folder, files: Files) -> str:
    """Names something that a teacher gave the folder, and that these files would remove or undo."""
    if folder.read(EDITION) is not None or folder.read(ORIGINALS + LESSONS) is None:
        return ""
    shipped = shipped_files()
    for name in names_under(folder.root / ORIGINALS, "sketches"):
        if _is_undone(name, folder, files):
            return f"changes to {name}"
    if lesson_id := first_lesson_lost(folder.newest(LESSONS), files[LESSONS], shipped[LESSONS]):
        return f"lesson “{lesson_id}”"
    return "choice of lessons" if _is_undone(LESSONS, folder, files) else ""


def _is_undone(name: str, folder: Folder, files: Files) -> bool:
    """Whether the folder was given a teacher's version of a file, and these have springlab's."""
    shipped = shipped_files().get(name)
    if shipped is None or not same_contents(files.get(name), shipped):
        return False
    return not same_contents(folder.newest(name), shipped)


def _is_shipped_course(files: Files) -> bool:
    """Whether these are springlab's own course, unchanged."""
    shipped = shipped_files()
    return all(same_contents(files.get(name), shipped.get(name)) for name in files | shipped)


def _holds_solution(sketch: bytes, original: bytes, earned: FactsByName) -> bool:
    """Whether the sketch has each new line, and each tweaked number, that earned this pass."""
    text = sketch.decode(errors="replace")
    added = set(earned["source"].splitlines()) - set(original.decode(errors="replace").splitlines())
    numbers = numbers_in(text) or {}
    has_tweaks = all(numbers.get(str(name)) == value for name, value in earned["tweaks"])
    has_lines = added.issubset(text.splitlines())
    changed_anything = bool(added or earned["tweaks"])
    return changed_anything and has_tweaks and has_lines
