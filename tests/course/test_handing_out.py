"""What a teacher's mistakes and a learner's edits do to a course that is handed on."""

import shutil
import subprocess

import pytest

from engine.cli.main import main
from engine.course import folder
from engine.course.course import Course


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_used_clone_hands_out_no_solutions(tmp_path, monkeypatch):
    clone, name = tmp_path / "clone", "sketches/01_falling_particle.py"
    original = Course(clone).folder.original(name)
    for words in ("init", "add sketches", "-c user.name=t -c user.email=t@example.org commit -m 1"):
        subprocess.run(["git", *words.split()], cwd=clone, check=True, capture_output=True)
    monkeypatch.setattr(folder, "shipped_folder", clone.resolve)
    (clone / name).write_bytes(original + b"# solved\n")
    folder.Folder(tmp_path / "fresh").fill_from(clone.resolve())
    assert (tmp_path / "fresh" / name).read_bytes() == original


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ('may_change = ["gravity"]', 'may_change = ["gravty"]', "may_change"),
        ("Moon = { gravity", "Moon = { gravty", "presets"),
        ("equations = true", "", "energy needs equations"),
    ],
)
def test_check_names_a_mistake_in_a_lesson(tmp_path, capsys, right, wrong, said):
    Course(tmp_path)
    lessons = tmp_path / "lessons.toml"
    lessons.write_text(lessons.read_text("utf-8").replace(right, wrong), "utf-8")
    assert main(["--course", str(tmp_path), "check", "1"]) == 2
    assert said in capsys.readouterr().err
