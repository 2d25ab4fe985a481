"""The course folder and the progress in it."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from engine.course import folder
from engine.course.course import Course, locate
from engine.course.store import Store
from engine.files import Refusal
from engine.live.live import LiveSketch
from engine.live.tweaks import Tweak
from tests.course.sample import SPRING, write_sample

MASS = {"mass": Tweak(2.5, 30)}


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    source = write_sample(tmp_path / "shipped")
    monkeypatch.setattr(folder, "shipped_folder", lambda: source)
    monkeypatch.setattr("engine.course.course.shipped_folder", lambda: source)
    return source


def test_an_upgrade_adds_and_refreshes_but_never_overwrites(tmp_path, shipped):
    sketches = Course(tmp_path / "mine").folder.root / "sketches"
    (sketches / "spring.py").write_text("mine")
    for name in ("spring.py", "other.py", "third.py"):
        (shipped / "sketches" / name).write_text("newer")
    course = Course(tmp_path / "mine")
    found = {path.name: path.read_text() for path in sketches.iterdir()}
    assert found == {"spring.py": "mine", "other.py": "newer", "third.py": "newer"}
    assert course.folder.original("sketches/spring.py") == b"newer"


@pytest.mark.parametrize("writes", range(7))
def test_a_first_use_that_is_cut_short_is_completed_by_the_next(
    tmp_path, shipped, monkeypatch, writes
):
    allowed = iter(range(writes))

    def cut(descriptor):
        if next(allowed, None) is None:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "fsync", cut)
        Course(tmp_path / "mine")
    Course(tmp_path / "mine")
    (shipped / "sketches/other.py").write_text("newer")
    sketches = Course(tmp_path / "mine").folder.root / "sketches"
    assert [path.read_text() for path in sorted(sketches.iterdir())] == ["newer", SPRING]


def test_restore_backs_up_every_edit_and_drops_the_tweaks(tmp_path, shipped):
    course = Course(tmp_path / "mine")
    lesson, path = course.lessons[0], course.target_of(course.lessons[0]).path
    course.store.change_tweaks(lesson.sketch, {}, MASS)
    for edit in ("first", "second", SPRING):
        path.write_bytes(edit.encode())
        course.restore(lesson)
    backups = {it.read_text() for it in (course.folder.private / "backups").iterdir()}
    assert (backups, course.store.tweaks(lesson.sketch)) == ({"first", "second"}, {})
    path.unlink()
    course.restore(lesson)
    assert path.read_text() == SPRING


def test_a_new_sketch_runs_and_never_overwrites(course):
    path = course.folder.new_sketch("my ばね")
    live = LiveSketch(path)
    live.step()
    assert (live.problem, course.own_sketches()) == (None, [path])
    with pytest.raises(Refusal, match="exists already"):
        course.folder.new_sketch("my ばね.py")


def test_which_folder_is_the_course(course, tmp_path, monkeypatch):
    root = course.folder.root
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lessons.toml").write_text("piano = true")
    assert locate(None) == tmp_path / "springlab"
    assert locate(None, root / "sketches/spring.py") == locate(root) == root
    monkeypatch.chdir(root)
    assert locate(None) == root


def test_place_and_tweaks_survive_a_move_of_the_folder(course, tmp_path):
    target = course.target_of(course.lessons[1])
    course.remember(target)
    course.store.change_tweaks(course.name_of(target.path), {}, MASS)
    moved = Course(shutil.move(course.folder.root, tmp_path / "moved"))
    assert moved.last_target().lesson.id == "other"
    assert moved.store.tweaks(moved.name_of(moved.last_target().path)) == MASS


def test_two_windows_lose_nothing_of_each_other(course):
    one, other = course.store, Store(course.store.path)
    one.change_tweaks("a.py", {}, MASS)
    other.change_tweaks("a.py", {}, {"gravity": Tweak(1, 10)})
    one.put("pass", "spring", {"rest": "first"}, replace=False)
    other.put("pass", "spring", {"rest": "second"}, replace=False)
    one.refresh()
    assert set(one.tweaks("a.py")) == {"mass", "gravity"}
    assert other.get("pass", "spring") == {"rest": "first"}


DIE_IN_MID_WRITE = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.execute("PRAGMA cache_size = 1")  # so that the half-made change reaches the file
database.execute("DELETE FROM facts")
for row in range(200):
    database.execute("INSERT INTO facts VALUES ('half', '', ?, ?)", (row, "x" * 2000))
os._exit(0)
"""


def test_a_kill_in_mid_write_leaves_the_last_whole_state(course):
    course.store.change_tweaks("a.py", {}, MASS)
    before = course.store.path.read_bytes()
    subprocess.run([sys.executable, "-c", DIE_IN_MID_WRITE, course.store.path], check=True)
    assert course.store.path.read_bytes() != before
    store = Store(course.store.path)
    assert (store.tweaks("a.py"), store.get("half", ""), store.notices) == (MASS, {}, [])


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"nonsense" * 99,
        lambda data: data[:5000],
        lambda data: data.replace(b"[2.5", b"{2.5"),
    ],
)
def test_a_damaged_file_is_set_aside(course, damage):
    path = course.store.path
    course.store.change_tweaks("a.py", {}, MASS)
    path.write_bytes(damaged := damage(path.read_bytes()))
    store = Store(path)
    assert "set aside" in store.notices[0]
    assert [it.read_bytes() for it in path.parent.glob("*damaged*")] == [damaged]
    store.change_tweaks("b.py", {}, MASS)
    assert Store(path).tweaks("b.py") == MASS


def test_progress_from_a_newer_version_is_left_alone(course):
    course.store.change_tweaks("a.py", {}, MASS)
    with closing(sqlite3.connect(course.store.path)) as database:
        database.execute("PRAGMA user_version = 2")
    before, store = course.store.path.read_bytes(), Store(course.store.path)
    store.change_tweaks("b.py", {}, MASS)
    assert "newer springlab" in store.notices[0]
    assert course.store.path.read_bytes() == before


def test_where_nothing_can_be_written_progress_lasts_the_sitting(tmp_path):
    (tmp_path / "file").touch()
    store = Store(tmp_path / "file" / "progress.sqlite")
    store.change_tweaks("a.py", {}, MASS)
    assert (store.tweaks("a.py"), "cannot be saved" in store.notices[0]) == (MASS, True)
