"""`python -m tests.benchmarks.stress [MINUTES]`: random clicks, keys, resizes and saves in a
real window. It fails if the window dies, prints a traceback, or loses a saved edit.
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from engine.course.course import Course
from tests.display import virtual_display

KEYS = ["Next", "Prior", "F1", "F6", "Tab", "Escape", "Escape", "Return", "Left", "Right", "Down"]
KEYS += ["space", "w", "7", "minus"]
KEYS += [f"ctrl+{key}" for key in ("p", "r", "s", "z", "u", "l", "o", "period", "comma")]
FAULTS = ["", "", "", "def draw(:\n", "oops\n", "1 / 0\n", "var x = 1;\n"]


def stress(minutes, root, environment, log):
    course, chance = Course(root), random.Random(1)
    sketches = [course.target_of(lesson).path for lesson in course.lessons]
    command = [sys.executable, "-m", "engine", "--course", root]
    app = subprocess.Popen(command, env=environment | {"SPRINGLAB_EDITOR": "true"}, stderr=log)

    def xdotool(*words):
        words = ["xdotool", *map(str, words)]
        return subprocess.run(words, env=environment, capture_output=True, text=True).stdout

    def somewhere():
        return "mousemove", "--window", window, *(chance.randrange(side) for side in size)

    try:
        time.sleep(3)
        window, size = xdotool("search", "--class", "springlab").split()[-1], (1280, 800)
        xdotool("windowmove", window, 0, 0, "windowfocus", window)
        marks, memory, actions, began = [], {}, 0, time.monotonic()
        while (minute := int((time.monotonic() - began) / 60)) < minutes:
            assert app.poll() is None, "the window died"
            actions, roll = actions + 1, chance.random()
            if roll < 0.35:
                xdotool(*somewhere(), "click", chance.choice([1, 1, 1, 3, 4, 5]))
            elif roll < 0.55:
                xdotool(*somewhere(), "mousedown", 1, "sleep", 0.03, *somewhere(), "mouseup", 1)
            elif roll < 0.88:
                xdotool("key", chance.choice(KEYS))
            elif roll < 0.9:
                size = chance.randrange(800, 1920), chance.randrange(440, 1200)
                xdotool("windowsize", window, *size)
            elif (path := Course(root).last_target().path) in sketches:
                good = path.read_text(encoding="utf-8") + f"# edit {actions}.\n"
                marks.append(f"# edit {actions}.")
                for text in (good + chance.choice(FAULTS), good):
                    path.write_text(text, encoding="utf-8")
                    time.sleep(0.05)
            memory.setdefault(minute, []).append(psutil.Process(app.pid).memory_info().rss >> 20)
            time.sleep(0.03)
    finally:
        app.terminate()
        app.wait()
    saved = "".join(path.read_text(encoding="utf-8") for path in root.rglob("*.py"))  # backups too
    lost = [mark for mark in marks if mark not in saved]
    print(f"{actions} actions, {len(marks)} edits, {len(lost)} lost")
    print("Least and most MB in each minute:", [(min(it), max(it)) for it in memory.values()])
    assert not lost


if __name__ == "__main__":
    with virtual_display() as display, tempfile.TemporaryDirectory() as scratch:
        errors = Path(scratch) / "errors"
        try:
            with errors.open("w") as file:
                stress(
                    int(sys.argv[1]) if sys.argv[1:] else 10,
                    Path(scratch) / "course",
                    display,
                    file,
                )
        finally:
            _, crashed, trace = errors.read_text().partition("Traceback")
            assert not crashed, trace
