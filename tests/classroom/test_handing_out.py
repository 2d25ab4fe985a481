"""Originals, init and update. Clones and downloads are simulated by folders of their shape."""

import shutil
import subprocess
from pathlib import Path

import pytest

from engine.course import shipped
from engine.course.course import Course
from engine.course.folder import LESSONS, MY_SIMULATION, Folder
from engine.course.shipped import PACK, shipped_files
from tests.classroom.sample import SKETCH, course_of, edit, files_of, lesson, write
from tools import pack

ONE, TWO, OWN = "sketches/one.py", "sketches/two.py", "sketches/own.py"
PROGRAM = {"start.py": b"", "engine/course/folder.py": b""}


def handed_out(root):
    return {name: it for name, it in files_of(Path(root)).items() if not name.startswith(".")}


@pytest.fixture
def teacher(tmp_path, release, springlab):
    """A course with a lesson of the teacher's own, handed out to ada and bo."""
    springlab("init teacher")
    write(tmp_path / "teacher", course_of("one", "two", "own"))
    for name in ("ada", "bo"):
        assert springlab(f"--course teacher init {name}").status == 0
    return tmp_path / "teacher"


@pytest.mark.parametrize("kind", ["download", "committed", "autocrlf", "seen by 0.1.0"])
def test_a_used_copy_of_springlab_restores_and_hands_out_what_was_shipped(
    tmp_path, release, springlab, monkeypatch, kind
):
    ending = b"\r\n" if kind == "autocrlf" else b"\n"
    files = {name: it.replace(b"\n", ending) for name, it in shipped_files().items()}
    clone = write(tmp_path / "clone", files | PROGRAM | {MY_SIMULATION: b"grown"})
    edit(clone / ONE, b"start = 0", b"start = 10")
    if kind == "seen by 0.1.0":
        write(clone, {f".springlab/originals/{ONE}": (clone / ONE).read_bytes()})
    if kind == "committed" and shutil.which("git"):
        for words in ("init", "add .", "-c user.name=t -c user.email=t@example.org commit -m 1"):
            subprocess.run(["git", *words.split()], cwd=clone, check=True, capture_output=True)
    assert "It is 20 now" in springlab("--course clone check one --only far").out

    # On a Mac with no developer tools, merely starting git brings up an offer to install them.
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("started a program"))
    assert springlab("--course clone init fresh").status == 0
    assert handed_out("fresh") == shipped_files()
    assert "kept as" in springlab("--course clone restore one").out
    assert (clone / ONE).read_bytes() == SKETCH
    assert "kept as" not in springlab("--course clone restore two").out
    release(course_of("one", "two", "three"))
    assert "three" in springlab("--course fresh list").out


def test_the_pack_is_the_same_whatever_the_line_ends_and_litter(tmp_path):
    files = {name: it.replace(b"\n", b"\r\n") for name, it in shipped_files().items()}
    litter = ["sketches/.DS_Store", "sketches/__pycache__/a.pyc", "sketches/a.py~", MY_SIMULATION]
    write(tmp_path, files | dict.fromkeys(litter, b"x"))
    assert pack.pack(pack.files_in(tmp_path)) == PACK.read_bytes()


def test_the_check_of_the_pack_names_what_it_is_behind(tmp_path, release, monkeypatch):
    monkeypatch.setattr(pack, "ROOT", write(tmp_path, shipped_files()))
    monkeypatch.setattr("sys.argv", ["pack", "--check"])
    pack.main()
    write(tmp_path, {ONE: b"changed", OWN: b"new"})
    with pytest.raises(SystemExit, match=f"behind {ONE}, {OWN}. Run"):
        pack.main()


def test_a_teachers_originals_are_recorded_by_handing_out(teacher, springlab):
    springlab("--course teacher check own")
    edit(teacher / OWN, b"start = 0", b"start = 1")
    assert "back to" not in springlab("--course teacher check own").out
    assert "not handed out" in springlab("--course teacher restore own").err
    springlab("--course teacher init cy")
    edit(Path("cy", OWN), b"start = 1", b"start = 10")  # before springlab has ever been opened
    assert "It is 21 now" in springlab("--course cy check own --only far").out
    springlab("--course cy restore own")
    assert handed_out("cy") == handed_out(teacher)


@pytest.mark.parametrize(
    ("old", "new"), [(b"x += speed", b"x -= speed"), (b"speed = 2", b"speed = 3")]
)
def test_a_teachers_solutions_stay_behind(teacher, springlab, old, new):
    edit(teacher / ONE, old, new)
    assert "[x]" in springlab("--course teacher check one").out
    write(teacher, {ONE: (teacher / ONE).read_bytes() + b"# easy\n", MY_SIMULATION: b"solved"})
    edit(teacher / TWO, b"\n", b"  # try me\n")
    said = springlab("--course teacher init cy").out
    assert f"{ONE} goes out as the original" in said
    assert f"{TWO} goes out with your changes" in said
    assert handed_out("cy") == course_of("one", "two", "own") | {TWO: (teacher / TWO).read_bytes()}


def test_a_course_with_a_sketch_missing_is_not_handed_out(teacher, springlab):
    (teacher / OWN).unlink()
    done = springlab("--course teacher init cy")
    assert (done.status, "own.py" in done.err, Path("cy").exists()) == (2, True, False)


def test_update_adds_and_refreshes_and_lists_what_it_left_alone(teacher, springlab):
    write(Path("ada"), {OWN: b"hers", MY_SIMULATION: b"grown"})
    Folder(Path("ada")).store.put("pass", "one", {"far": {}})
    newer = course_of("one", "two", "own", "next") | {OWN: SKETCH + b"# clearer\n"}
    write(teacher, newer | {MY_SIMULATION: b"solved"})
    done = springlab("--course teacher update ada bo")
    assert (done.status, " ".join(done.out.split())) == (
        0,
        f"ada: updated added sketches/next.py refreshed {LESSONS} left alone {OWN} "
        f"bo: updated added sketches/next.py refreshed {OWN} refreshed {LESSONS}",
    )
    assert handed_out("bo") == newer
    assert handed_out("ada") == newer | {OWN: b"hers", MY_SIMULATION: b"grown"}
    assert Folder(Path("ada")).store.get("pass", "one") == {"far": {}}
    before = files_of(Path())
    assert "bo: nothing to add" in springlab("--course teacher update ada bo").out
    assert files_of(Path()) == before
    springlab("--course ada restore own")
    assert Path("ada", OWN).read_bytes() == newer[OWN]


def test_next_weeks_lesson_reaches_a_learner_who_edited_the_lessons(teacher, springlab):
    edit(Path("ada", LESSONS), b"About one", b"Mine")
    write(teacher, course_of("one", "two", "own", "next"))
    assert f"left alone  {LESSONS}" in springlab("--course teacher update ada").out
    titles = [it.title for it in Course(Path("ada")).lessons]
    assert titles == ["Mine", "About two", "About own", "About next"]


def test_an_upgrade_does_not_undo_an_update(teacher, release, springlab):
    springlab("init cy")
    springlab("--course teacher update cy")
    release(course_of("one", "two", "three"))
    assert [it.id for it in Course(Path("cy")).lessons] == ["one", "two", "own"]
    springlab("--course teacher update cy")
    assert [it.id for it in Course(Path("cy")).lessons] == ["one", "two", "own", "three"]


def test_a_folder_that_cannot_be_updated_holds_up_no_other(teacher, springlab):
    write(Path("photos"), {"cat.png": b""})
    write(teacher, course_of("one", "two", "own", "next"))
    done = springlab("--course teacher update gone *")  # as Windows' shells pass it on
    assert (done.status, done.err.count("not a course folder")) == (2, 2)
    assert handed_out("ada") == handed_out("bo") == handed_out(teacher)
    assert (list(files_of(Path("photos"))), Path("gone").exists()) == (["cat.png"], False)


def test_a_broken_lessons_file_goes_out_to_nobody(teacher, springlab):
    before = files_of(Path("ada"))
    (teacher / LESSONS).write_bytes((teacher / LESSONS).read_bytes() + lesson("own"))
    assert springlab("--course teacher update ada").status == 2
    assert files_of(Path("ada")) == before


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        (b'may_change = ["gravity"]', b'may_change = ["gravty"]', "may_change"),
        (b"Moon = { gravity", b"Moon = { gravty", "presets"),
    ],
)
def test_check_names_a_mistake_in_a_lesson(fresh_course, springlab, right, wrong, said):
    edit(fresh_course / LESSONS, right, wrong)
    done = springlab("--course fresh check 1")
    assert (done.status, said in done.err) == (2, True)


def test_a_copy_of_springlab_that_is_behind_says_how_to_upgrade(tmp_path, release, springlab):
    pack = "engine/course/shipped.zip"
    copy = write(tmp_path / "copy", shipped_files() | PROGRAM | {pack: shipped.PACK.read_bytes()})
    assert springlab("--course copy list").err == ""
    release(course_of("one", "two", "three"))
    for line in "--course copy list", "update copy":
        assert "get the new one, and copy into it" in springlab(line).err
    write(copy, {pack: shipped.PACK.read_bytes()})  # as a pull does, which keeps an edited file
    assert "all of springlab's three. To get them" in springlab("--course copy list").err
