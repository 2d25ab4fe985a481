"""Whose work a hand-in is, what goes into it, and where the report says a class is."""

import csv
import io
import shutil
import zipfile
from pathlib import Path

import pytest

from engine.classroom import roster
from engine.classroom.finding import Finder
from engine.classroom.gradebook import Gradebook
from engine.classroom.handin import HandIn
from engine.classroom.handout import hand_out
from engine.classroom.packing import hand_in
from engine.course.course import Course
from engine.course.folder import VERSIONS, Folder
from engine.course.versions import VersionStore
from tests.classroom.sample import SKETCH, course_of, files_of, write
from tests.classroom.test_report import learner, zipped

ASKING = b"""
[[lesson.step]]
id = "back"
kind = "code"
title = "Extra: back"

[[lesson.step]]
id = "far"
kind = "tweak"

[[lesson.step]]
id = "speed"
kind = "number"
text = "How fast?"
answer = -2
within = 0

[[lesson.step]]
id = "why"
kind = "words"
text = "Why?"

[[lesson.step]]
id = "draw-it"
kind = "build"

[[lesson.step]]
id = "move-it"
kind = "build"
optional = true
"""


def table(done):
    return {row["learner"]: row for row in csv.DictReader(io.StringIO(done.out, newline=""))}


def scores(done):
    return {name: row["passed"] for name, row in table(done).items()}


def send(root, name, to):
    Path(to).parent.mkdir(exist_ok=True, parents=True)
    return shutil.copy(hand_in(Folder(Path(root)), name).path, to)


@pytest.fixture
def inbox(release):
    for name, passes in ("Ada", ["one/far"]), ("Bo", []), ("Cy", ["one/far", "two/far"]):
        send(learner(f"desk of {name}", passes), name, f"in/{name}.zip")
    return Path("in")


@pytest.mark.parametrize("target", ["in", "in/*", "all.zip"])
@pytest.mark.parametrize("unzipped_to", ["in", "in/Ada", "in/week 1/x"])
def test_unzipping_one_hand_in_drops_nobody_and_hides_no_newer_work(
    inbox, springlab, target, unzipped_to
):
    shutil.unpack_archive("in/Ada.zip", unzipped_to)
    write(Path("desk of Ada"), {"sketches/mine.py": b"newest = 1"})
    Folder(Path("desk of Ada")).store.put("pass", "one", {"back": {}})
    send("desk of Ada", "Ada", "in/Ada.zip")
    shutil.make_archive("all", "zip", "in")
    done = springlab(f"report {target}")
    assert scores(done) == {"Ada": "2", "Bo": "0", "Cy": "2"}
    assert "Ada is counted once" in done.err
    springlab(f"report {target} -o class.html")
    assert "newest = 1" in Path("class.html").read_text("utf-8")


def test_a_folder_that_is_unzipped_straight_among_the_others_drops_nobody(inbox, springlab):
    write(inbox, files_of(learner("di", ["two/back"])))
    assert scores(springlab("report in")) == {"in": "1", "Ada": "1", "Bo": "0", "Cy": "2"}


def test_an_older_folder_with_no_mark_gives_way_to_the_zip_file_beside_it(release, springlab):
    root = learner("in/ada", ["one/far"])
    newer = learner("newer", ["one/far", "one/back"])
    Path("in/ada.zip").write_bytes(zipped({f"ada/{k}": v for k, v in files_of(newer).items()}))
    assert scores(springlab("report in")) == {"ada": "2"}
    Folder(root).store.put("pass", "two", {"far": {}})  # now neither has all the other's
    done = springlab("report in")
    assert (list(scores(done).values()), "may be one learner's" in done.err) == (["2", "2"], True)


def test_the_typed_name_counts_and_namesakes_are_told_apart(release, springlab):
    send(learner("a", ["one/far"]), "Sam", "in/1/upload.zip")
    send(learner("b", ["one/far"]), "sam", "in/2/upload.zip")
    send(learner("c"), "Zoë", "in/3/upload.zip")
    learner("x/springlab"), learner("y/springlab")
    names = list(scores(springlab("report in/*/upload.zip x/springlab y/springlab")))
    assert [name.partition(" (")[0] for name in names] == ["Sam", "sam", "Zoë", *["springlab"] * 2]
    assert (len(set(names)), names[2]) == (5, "Zoë")


def test_one_folder_under_two_names_keeps_both_rows_and_is_named(release, springlab):
    root = learner("shared", ["one/far"])
    send(root, "Ada", "in/a.zip"), send(root, "Bo", "in/b.zip")
    done = springlab("report in")
    assert (list(scores(done)), "one course folder" in done.err) == (["Ada", "Bo"], True)


def test_namesakes_whose_folders_are_copies_of_one_keep_a_row_each(release, springlab):
    hand_in(Folder(learner("model")), "Sam")
    for name in "ab":
        send(shutil.copytree("model", name), "Sam", f"in/{name}.zip")
    assert list(scores(springlab("report in"))) == ["Sam (a.zip)", "Sam (b.zip)"]


def test_a_folder_is_not_taken_for_the_zip_file_of_its_name_on_no_evidence(release, springlab):
    write(learner("in/springlab"), {"sketches/mine.py": b"one = 1"})
    Path("in/springlab.zip").write_bytes(zipped(files_of(learner("other", ["one/far"]))))
    assert list(scores(springlab("report in")).values()) == ["0", "1"]


def test_a_sketch_that_a_later_hand_in_lacks_still_shows(release, springlab):
    root = write(learner("ada"), {"sketches/early.py": b"early = 1"})
    send(root, "Ada", "in/1.zip")
    (root / "sketches/early.py").unlink()
    simulation = root.absolute() / "sketches/my_simulation.py"
    VersionStore(root.absolute() / VERSIONS, simulation).keep("missing = 1")
    send(root, "Ada", "in/2.zip")
    springlab("report in -o class.html")
    page = Path("class.html").read_text("utf-8")
    assert ("early = 1" in page, "missing = 1" in page) == (True, True)


def test_what_is_no_hand_in_is_named(inbox, springlab):
    write(inbox, {"Di/essay.docx": b"", "ed.py": b"", "Flo.zip": b"broken", "marks.csv": b""})
    done = springlab("report in")
    assert scores(done)["Flo"] == ""
    assert [word in done.err for word in ("Di", "ed.py", "marks.csv")] == [True, True, False]


def test_a_hand_in_has_sketches_from_elsewhere_results_and_unsaved_text(release, tmp_path):
    course = Course(learner("ada"))
    root = course.folder.root
    outside = {"ball.py": b"import kit\nloadImage('a.png')", "kit.py": b"k = 1", "data/a.png": b""}
    write(tmp_path / "desk", outside | {"diary.py": b"private", "gone.py": b""})
    write(root, {"loose.py": b"loose = 1", "exports/one-lab.csv": b"1,2"})
    for name in "ball.py", "gone.py":
        course.remember(course.target_at(tmp_path / "desk" / name))
    (tmp_path / "desk/gone.py").unlink()
    packed = hand_in(course.folder, "Ada", {root / "sketches/one.py": "typed = 1"})
    [work] = Finder().hand_ins_at(packed.path)
    texts = {Path(name).name: sketch.lines[0] for name, sketch in work.sketches.items()}
    expected = {"ball.py": "import kit", "kit.py": "k = 1", "loose.py": "loose = 1"}
    assert texts == expected | {"one.py": "typed = 1"}
    assert work.exports == ["exports/one-lab.csv"]
    assert work.left_out == ["sketches/elsewhere/2/gone.py (it has been moved or deleted)"]
    with zipfile.ZipFile(packed.path) as archive:
        assert "Ada/sketches/elsewhere/2/data/a.png" in archive.namelist()


@pytest.fixture
def asking(release):
    files = course_of("one", "two")
    return files | {"lessons.toml": files["lessons.toml"] + ASKING}


def test_extras_tries_catching_up_and_answers_have_columns_of_their_own(asking, springlab):
    course = Course(learner("ada", ["one/far", "two/back"], files=asking))
    two = course.lessons[1]
    course.progress.catch_up(two, two.steps[5], "mine = 1")
    course.progress.record_try(two, two.steps[1])
    course.progress.record_number(two, two.steps[2], "-2")
    course.progress.record_words(two, two.steps[3], "=<b>speed</b>")
    assert table(springlab("report ada"))["ada"] == {
        "learner": "ada",
        "passed": "2",
        "total": "5",
        "two/draw-it": "0",
        "two/move-it": "0",
        "one/far": "1",
        "one/back": "0",
        "two/back": "1",
        "two/far": "0",
        "two/speed": "1",
        "optional passed": "1",
        "optional total": "2",
        "caught up": "two/draw-it",
        "tried": "two/far",
        "answer to two/speed": "-2",
        "answer to two/why": "'=<b>speed</b>",
    }
    springlab("report ada -o class.html")
    page = Path("class.html").read_text("utf-8")
    assert ("=&lt;b&gt;speed" in page, page.count('<td class="given')) == (True, 1)


@pytest.mark.parametrize(
    ("passes", "facts", "expected"),
    [
        ([], {("seen", "two", "look"): True}, (None, None)),
        (["one/far"], {("step", "two", "id"): "far"}, ("one", "one/back")),  # only looked ahead
        (["one/back", "two/far"], {}, ("two", "two/speed")),  # not the one that was skipped
        (["one/back"], {}, ("one", None)),
        (["one/back"], {("step", "two", "id"): "far"}, ("two", "two/far")),
        (["two/far", "two/draw-it"], {}, ("two", None)),  # the rest is optional
        (["two/back"], {}, ("two", "two/far")),
        (["two/back"], {("step", "two", "id"): "speed"}, ("two", "two/speed")),
        (["two/far"], {("work", "", "latest"): ["one", "back"]}, ("one", "one/back")),
    ],
)
def test_where_a_learners_work_stops(asking, passes, facts, expected):
    root = learner("ada", passes, files=asking)
    for (kind, owner, name), value in facts.items():
        Folder(root).store.put(kind, owner, {name: value})
    book = Gradebook(Finder().hand_ins_at(root))
    lesson, task = book.position_of(book.marked[0])
    assert (lesson and lesson.id, task and task.name) == expected


TEACHERS = {
    "a lesson": course_of("one", "two", "own"),
    "fewer lessons": course_of("one"),
    "a sketch": course_of("one", "two") | {"sketches/one.py": SKETCH + b"# try me\n"},
    "a title": {k: v.replace(b"About one", b"Mine") for k, v in course_of("one", "two").items()},
}


@pytest.mark.parametrize("change", TEACHERS)
@pytest.mark.parametrize("command", ["update ada", "--course clone update ada"])
def test_an_update_from_another_course_undoes_nothing_of_a_teachers(
    release, springlab, change, command
):
    write(Path("clone"), course_of("one", "two") | {"start.py": b"", "engine/course/a.py": b""})
    hand_out(Path("ada"), TEACHERS[change])
    before = files_of(Path("ada"))
    done = springlab(command)
    assert (done.status, "--course MASTER" in done.err) == (2, True)
    assert files_of(Path("ada")) == before


def test_a_master_updates_from_inside_it_and_withdraws_a_lesson_when_named(
    release, springlab, monkeypatch
):
    hand_out(Path("ada"), course_of("one", "two", "own"))
    hand_out(Path("master"), course_of("one", "two", "own", "next"))
    monkeypatch.chdir("master")
    assert springlab("update ../ada").status == 0
    write(Path(), course_of("one", "next"))
    assert springlab("update ../ada").status == 2
    assert "withdrawn   own" in springlab("--course . update ../ada").out
    assert [lesson.id for lesson in Course(Path("../ada")).lessons] == ["one", "next"]


def test_an_earlier_hand_in_is_not_packed_whatever_its_capitals(release):
    root = write(learner("ada"), {"exports/OLD.ZIP": b"", "exports/one.png": b""})
    with zipfile.ZipFile(hand_in(Folder(root), "Ada").path) as archive:
        assert [name for name in archive.namelist() if "exports" in name] == ["Ada/exports/one.png"]


def test_namesakes_are_compared_only_with_their_own_earlier_hand_ins(monkeypatch):
    compared = []
    is_same = roster._is_same_learner
    monkeypatch.setattr(
        roster, "_is_same_learner", lambda *pair: compared.append(pair) or is_same(*pair)
    )
    hand_ins = []
    for week in 1, 2:
        for number in range(50):
            tokens = {f"{number} in week {earlier}": earlier for earlier in range(week)}
            place = Path(f"week {week}/{number}.zip")
            hand_ins.append(HandIn("Sam", place, facts={("hand-in", ""): tokens}))
    names = [row.learner for row in roster.roster_of(hand_ins).learners]
    assert (names, len(compared)) == ([f"Sam ({number}.zip)" for number in range(50)], 50)
