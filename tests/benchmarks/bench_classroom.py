"""A teacher's commands and Hand in, at the usual size and at ten times that."""

import io
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from engine.classroom.packing import hand_in
from engine.course.course import Course
from engine.course.folder import LESSONS, PROGRESS
from engine.course.stages import stage
from tests.benchmarks.report import Result, growth

LEARNERS = 300  # in a school
FOLDERS = 30  # in a class
SKETCHES = 30  # of one's own


def seconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def springlab(*arguments, status=0):
    """The seconds that a command takes, from launch to exit."""
    start = time.perf_counter()
    ended = subprocess.run([sys.executable, "-m", "engine", *arguments], capture_output=True)
    assert ended.returncode == status, ended.stderr
    return time.perf_counter() - start


def finished_course(root):
    """A course folder in which every task is passed."""
    course = Course(root)
    course.my_simulation().write_text(stage("hairstyle"), "utf-8")
    for lesson in course.lessons:
        earned = {"source": course.original_text(lesson), "tweaks": [], "helpers": {}}
        course.store.put("pass", lesson.id, {task.id: earned for task in lesson.tasks})
    return course


def add_sketches(course, count):
    for number in range(count):
        (course.folder.root / f"sketches/own_{number}.py").write_text(stage("hairstyle"), "utf-8")


def collect(course, folder, names):
    """Fill a folder with a hand-in under each name, as if each came from a course of its own."""
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(hand_in(course.folder, "work").path) as model,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as without_progress,
    ):
        for name in model.namelist():
            if not name.endswith(PROGRESS):
                without_progress.writestr(name, model.read(name))
    folder.mkdir()
    for number, name in enumerate(names):
        course.store.facts["setting", ""] = {"learner": name}
        course.store.facts["hand-in", ""] = {f"{number:016x}": number}
        path = folder / f"{number}.zip"
        path.write_bytes(packed.getvalue())
        with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(f"work/{PROGRESS}", course.store.snapshot())
    return folder


def time_opening(scratch):
    root = scratch / "course"
    yield Result("Fill a new course folder", f"{1000 * seconds(Course, root):.0f} ms")
    later = statistics.median(seconds(Course, root) for _ in range(9))
    yield Result("Open it again, with its lessons", f"{1000 * later:.1f} ms")


def time_hand_in(scratch):
    """It has no command of its own, so this times the call that the window makes."""
    times = []
    for count in SKETCHES, 10 * SKETCHES:
        course = finished_course(scratch / f"with {count}")
        add_sketches(course, count)
        times.append(seconds(hand_in, course.folder, "Ada"))
    yield growth(f"Hand in, with {SKETCHES} sketches of one's own", *times)


def time_init(scratch):
    times = []
    for count in SKETCHES, 10 * SKETCHES:
        master = Course(scratch / f"master {count}")
        add_sketches(master, count)
        times.append(springlab("--course", master.folder.root, "init", scratch / f"new {count}"))
    yield growth(f"`init` from a master with {SKETCHES} more sketches", *times)


def time_update(scratch):
    master = Course(scratch / "master")
    model = Course(scratch / "model").folder.root
    add_sketches(master, 1)
    with (master.folder.root / LESSONS).open("a", encoding="utf-8") as lessons:
        lessons.write('[[lesson]]\nid = "own"\ntitle = "Own"\nsketch = "sketches/own_0.py"\n')
    times = []
    for count in FOLDERS, 10 * FOLDERS:
        folders = [shutil.copytree(model, scratch / f"{count}/{n}") for n in range(count)]
        times.append(springlab("--course", master.folder.root, "update", *folders))
    yield growth(f"`update` of {FOLDERS} folders", *times)


def time_report(scratch):
    course = finished_course(scratch / "course")
    sizes = LEARNERS, 10 * LEARNERS
    schools = [collect(course, scratch / str(size), map(str, range(size))) for size in sizes]
    for suffix in "csv", "html":
        output = scratch / f"class.{suffix}"
        usual, tenfold = (springlab("report", school, "-o", output) for school in schools)
        yield Result(f"{LEARNERS} ZIP files to {suffix}", f"{usual:.1f} s", "3 s", usual <= 3)
        yield growth(f"`report` of {LEARNERS} ZIP files to {suffix}", usual, tenfold)


def time_namesakes(scratch):
    course = finished_course(scratch / "course")
    sizes = LEARNERS, 10 * LEARNERS
    schools = [collect(course, scratch / str(size), ["Student"] * size) for size in sizes]
    times = [springlab("report", school) for school in schools]
    yield growth(f"`report` of {LEARNERS} ZIP files that all give one name", *times)


def time_refusal(scratch):
    with zipfile.ZipFile(scratch / "vast.zip", "w") as archive:
        for number in range(200_000):
            archive.writestr(f"sketches/{number}.py", b"")
    took = springlab("report", scratch / "vast.zip", status=1)
    yield Result("Refuse a ZIP of 200,000 files", f"{took:.2f} s", "1 s", took <= 1)


def run():
    for part in (
        time_opening,
        time_hand_in,
        time_init,
        time_update,
        time_report,
        time_namesakes,
        time_refusal,
    ):
        with tempfile.TemporaryDirectory() as scratch:
            yield from part(Path(scratch))
