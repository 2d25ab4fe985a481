"""springlab report: a class's progress, as CSV or as a page."""

import sys
from argparse import Namespace
from io import TextIOWrapper
from pathlib import Path

from engine.classroom.finding import Finder
from engine.classroom.gradebook import Gradebook
from engine.classroom.gradebook_csv import as_csv
from engine.classroom.gradebook_page import render_page
from engine.classroom.roster import Roster, roster_of
from engine.cli.folders import expand_wildcards
from engine.cli.output import make_folder_for, print_errors, require_suffix
from engine.course.course import locate
from engine.course.folder import Folder
from engine.course.lessons import lessons_from
from engine.files import write_atomically

BYTE_ORDER_MARK = "\ufeff"  # Excel reads accents only after one


def report_command(options: Namespace) -> int:
    """Write the gradebook. It fails if no hand-in could be read."""
    suffix = require_suffix(options.output, ".csv", ".html") if options.output else ".csv"
    teachers_lessons = _teachers_lessons(options.course) if options.course else None
    learners, doubts, repeats = _read_class(options.folders)
    problems = [f"{hand_in.place}: {hand_in.problem}" for hand_in in learners if hand_in.problem]
    print_errors(*problems, *doubts, *repeats)
    book = Gradebook(learners, teachers_lessons)
    if not options.output:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        sys.stdout.write(as_csv(book))
    elif suffix == ".csv":
        _save(options.output, BYTE_ORDER_MARK + as_csv(book))
    else:
        _save(options.output, render_page(book, doubts, repeats))
    return 0 if book.marked else 1


def _teachers_lessons(course: Path) -> bytes:
    data = Folder(locate(course)).lessons_data()
    if data:
        lessons_from(data)  # raises for a mistake, which the gradebook would pass over
    return data


def _read_class(paths: list[Path]) -> Roster:
    """The learners whose work is at these paths. What is no hand-in is among the doubts."""
    hand_ins = []
    passed_over = []
    for path in expand_wildcards(paths):
        finder = Finder()
        hand_ins += finder.hand_ins_at(path)
        passed_over += finder.passed_over
    roster = roster_of(hand_ins)
    roster.doubts.extend(f"{path} was passed over, as it is no hand-in." for path in passed_over)
    return roster


def _save(output: Path, text: str) -> None:
    make_folder_for(output)
    write_atomically(output, text.encode(errors="replace"))
