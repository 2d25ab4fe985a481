import pytest

from engine.course.lessons import load_lessons
from engine.course.schema import LessonsError
from tests.course.sample import LESSONS


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "lessons.toml").write_bytes(text.encode(encoding))
        return load_lessons(tmp_path / "lessons.toml")

    return load


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            'title = "A',
            'titel = "A',
            "lesson “spring” has an unknown key, titel. Did you mean title?",
        ),
        ('title = "Another"', "", "lesson “other” needs the key title"),
        ('"Another"', "3", "lesson “other”: title must be text"),
        ("min = 1,", "min = 0,", "lesson “spring”: sliders.mass: min must be above 0"),
        ("min = 1,", "min = nan,", "sliders.mass: min must be a number"),
        ("max = 200", "max = true", "sliders.mass: max must be a number"),
        (
            'measure = "rest"',
            'measure = "eval"',
            "challenge “rest”: check 1: measure must be one of",
        ),
        ("near = 281,", "", "needs near"),
        ("frames = 300", "frames = 0", "frames must be 1 to"),
        ('id = "other"', 'id = "spring"', "used twice"),
        ('id = "other"', 'id = "7"', "not a usable id"),
        ('id = "other"', 'id = "other"\nbuilds_on = "none"', "builds_on names no lesson"),
        ("sketches/other.py", "../other.py", "inside the course folder"),
        ("sketches/other.py", "C:/other.py", "inside the course folder"),
        ("springlab = 1", "springlab = 2", "only springlab = 1"),
        ('"Another"', "“Another”", "line 19"),
        ("springlab = 1", "#" * 1_000_001, "1 MB"),
    ],
    ids=lambda it: it[:20],
)
def test_a_mistake_names_its_place(load, old, new, words):
    with pytest.raises(LessonsError) as refusal:
        load(LESSONS.replace(old, new))
    assert words in str(refusal.value)


def test_a_file_saved_on_windows_reads_the_same(load):
    text = LESSONS.replace("A spring", "Física ばね")
    windows = (
        text.replace("\n", "\r\n").replace("sketches/", "sketches\\\\").replace(" = ", "\t=\t")
    )
    assert load(windows, "utf-8-sig") == load(text)


def test_another_encoding_is_refused_with_the_cure(load):
    with pytest.raises(LessonsError, match="pick UTF-8"):
        load(LESSONS, "utf-16")
