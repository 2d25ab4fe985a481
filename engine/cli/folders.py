"""springlab new, init, restore and update: the commands that change a course folder's files."""

import glob
import os
from argparse import Namespace
from pathlib import Path

from engine.classroom import handout
from engine.cli.options import course_of
from engine.cli.output import print_errors
from engine.course.course import Course
from engine.course.folder import Received, is_checkout, same_contents
from engine.course.own_sketches import new_sketch
from engine.course.shipped import Files
from engine.errors import UserError


def new_command(options: Namespace) -> int:
    path = new_sketch(course_of(options).folder, options.name)
    print(f'Made {path}\nOpen it with: springlab run "{path}"')
    return 0


def init_command(options: Namespace) -> int:
    files = _prepare_handout(course_of(options)) if options.course else None
    handout.hand_out(options.folder, files)
    print(f'Made a course in {options.folder}\nOpen it with: springlab --course "{options.folder}"')
    return 0


def restore_command(options: Namespace) -> int:
    course = course_of(options)
    print(course.restore(course.lesson_named(options.lesson)))
    print_errors(*course.store.notices)
    return 0


def update_command(options: Namespace) -> int:
    """Update each folder. One that cannot be updated does not hold up the others."""
    course = course_of(options)
    files = _prepare_handout(course)
    # start.py names its own clone as the course, which is no choice of the teacher's.
    is_named = bool(options.course) and not is_checkout(course.folder.root)
    status = 0
    for root in expand_wildcards(options.folders):
        if root.resolve() == course.folder.root:
            print(f"{root}: this is the course itself")
            continue
        try:
            lessons_before = handout.lesson_ids(root)
            received = handout.update(root, files, may_withdraw=is_named)
        except (UserError, OSError) as error:
            print_errors(f"{root}: {error}")
            status = 2
        else:
            _print_update(root, received, withdrawn=lessons_before - handout.lesson_ids(root))
    return status


def _print_update(root: Path, received: Received, withdrawn: frozenset[str]) -> None:
    """Print what became of each file of a folder, and the lessons that it no longer has."""
    has_changed = received.added or received.refreshed
    print(f"{root}: {'updated' if has_changed else 'nothing to add'}")
    names_by_outcome = {
        "added": received.added,
        "refreshed": received.refreshed,
        "left alone": received.left_alone,
        "withdrawn": sorted(withdrawn),
    }
    for outcome, names in names_by_outcome.items():
        for name in names:
            print(f"  {outcome:10}  {name}")


def expand_wildcards(paths: list[Path]) -> list[Path]:
    """Replace each pattern with its matches, as Windows' shells leave that to the program."""
    found: list[Path] = []
    for path in paths:
        matches = [] if os.path.lexists(path) else glob.glob(str(path))  # noqa: PTH207 - may be absolute
        found += sorted(map(Path, matches)) or [path]
    return found


def _prepare_handout(course: Course) -> Files:
    """The files to hand out. Prints what becomes of each sketch that the teacher has edited."""
    folder = course.folder
    files = handout.files_to_hand_out(folder)
    for name in dict.fromkeys(lesson.sketch for lesson in course.lessons if lesson.sketch in files):
        if not same_contents(files[name], folder.read(name)):
            print(f"{name} goes out as the original, without your solution or other changes.")
        elif not same_contents(files[name], folder.newest(name)):
            print(f"{name} goes out with your changes.")
    return files
