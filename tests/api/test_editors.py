"""The generated files are current, and the real tools understand them in a course folder."""

import importlib.util
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine.api.reference import REFERENCE
from tools.stubs import FILES

ROOT = Path(__file__).parents[2]
SKETCH = f"""
def draw() -> None:
    frameRate(frameRate / 2)
    with pushMatrix():
        a = PVector.sub(PVector(1, 2), PVector.random2D()).normalize() * 2
        circle(a.x, map(mouseY, 0, height, 0, 1), 5)
    if keyPressed and keyCode == ENTER:
        lines(Springs().segments)
    elipse(1, 2, 3, 4)


print({", ".join(REFERENCE)})
"""


@pytest.mark.parametrize("name", FILES)
def test_generated_files_are_current(name):
    text = (ROOT / name).read_text(encoding="utf-8")
    assert text == FILES[name](), "run python -m tools.stubs"


@pytest.fixture
def course(tmp_path):
    (tmp_path / "sketches/deeper").mkdir(parents=True)
    for name in "__builtins__.pyi", "ruff.toml":
        shutil.copy(ROOT / "sketches" / name, tmp_path / "sketches")
    for name in "mine.py", "deeper/mine.py":
        (tmp_path / "sketches" / name).write_text(SKETCH, encoding="utf-8")
    return tmp_path


def report(course, tool, *arguments):
    if importlib.util.find_spec(tool) is None:
        pytest.skip(f"{tool} is not installed")
    command = [sys.executable, "-m", tool, *arguments]
    done = subprocess.run(command, cwd=course, capture_output=True, encoding="utf-8", timeout=120)
    if not done.stdout and tool == "pyright":
        pytest.skip(f"pyright could not start Node: {done.stderr[-200:]}")
    return json.loads(done.stdout)


def test_ruff_finds_only_the_misspelling(course):
    problems = report(course, "ruff", "check", "--output-format=json", "--ignore=E501")
    assert ["elipse" in problem["message"] for problem in problems] == [True, True]


def test_pyright_finds_only_the_misspelling(course):
    problems = report(course, "pyright", "--outputjson")["generalDiagnostics"]
    assert [problem["message"] for problem in problems] == ['"elipse" is not defined'] * 2
