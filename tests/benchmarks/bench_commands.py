"""How long each command takes, from launch to exit, and how that grows with the work."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.report import Result

COMMANDS = [
    "--version",
    "list",
    "restore 3",
    "trace 3 --frames 100",
    "render 3 --frames 100 -o out.png",
    "render 3 --frames 300 -o out.gif",
    "check 3",
]
LESSON = '[[lesson]]\nid = "l{0}"\ntitle = "Lesson {0}"\nsketch = "sketches/03_damped_spring.py"\n'


def seconds(line, folder, times=1):
    """The best of a few runs. Status 1 is a challenge not yet passed."""
    taken = []
    for _ in range(times):
        began = time.perf_counter()
        command = [sys.executable, "-m", "engine", *line.split()]
        status = subprocess.call(command, cwd=folder, stdout=subprocess.DEVNULL)
        taken.append(time.perf_counter() - began)
        assert status == line.startswith("check"), line
    return min(taken)


def run():
    with tempfile.TemporaryDirectory() as name:
        course = Path(name, "course")
        yield Result("`init`", f"{seconds('init course', name):.2f} s")
        yield Result("`new`", f"{seconds('new mine', course):.2f} s")
        for line in COMMANDS:
            yield Result(f"`{line}`", f"{seconds(line, course, 3):.2f} s")

        short, long = (seconds(f"trace 3 --frames {n}", course) for n in (100_000, 1_000_000))
        measured = f"{short:.1f} s and {long:.1f} s"
        yield Result(
            "`trace` of 100,000 and 1,000,000 frames", measured, "linear", long < 12 * short
        )

        few = seconds("list", course, 3)
        lessons = "springlab = 1\n" + "".join(map(LESSON.format, range(200)))
        (course / "lessons.toml").write_text(lessons)
        many = seconds("list", course, 3)
        yield Result("`list` of 200 lessons", f"{many:.2f} s", "0.1 s more", many < few + 0.1)
