"""`python -m tests.benchmarks.stress [MINUTES]`: random clicks, keys, typing, resizes and saves in
a real window. It fails if the window dies, prints a traceback, loses text or leaves a process.
"""

import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from engine.course.course import Course
from tests.display import virtual_display

KEYS = ["Next", "Prior", "F1", "F2", "F6", "F9", "F10", "Tab", "Escape", "Escape", "Return"]
KEYS += ["Left", "Right", "Down", "Up", "BackSpace", "space", "w", "7", "minus"]
KEYS += [f"ctrl+{key}" for key in "prszyulofkxv"]
KEYS += [f"ctrl+{key}" for key in ("period", "comma", "slash", "bracketright", "bracketleft")]
LINES = ["x = 1", "circle(9, 9, 9)", "print(frameCount)", "if (", "var x;", "while True: pass"]
LINES += ["10**10**10", "1 / 0", "import os", "é = [0] * 10**7"]


class Stress:
    def __init__(self, root, environment, log):
        self.root, self.chance, self.size = root, random.Random(1), (1366, 700)
        self._environment = environment | {"SPRINGLAB_EDITOR": "true"}
        self._course, self.marks, self.lost, self.started = Course(root), 0, [], set()
        command = [sys.executable, "-m", "engine", "--course", root]
        self.app = psutil.Popen(command, env=self._environment, stdout=log, stderr=log)
        time.sleep(3)
        self.window = self.do("search", "--onlyvisible", "--class", "springlab").split()[-1]
        self.do("windowmove", self.window, 0, 0, "windowfocus", self.window)

    def do(self, *words):
        words = ["xdotool", *map(str, words)]
        return subprocess.run(words, env=self._environment, capture_output=True, text=True).stdout

    def somewhere(self):
        return "mousemove", "--window", self.window, *map(self.chance.randrange, self.size)

    def act(self):
        chance, roll = self.chance, self.chance.random()
        if roll < 0.35:
            self.do(*self.somewhere(), "click", chance.choice([1, 1, 1, 3, 4, 5]))
        elif roll < 0.55:
            drag = "mousedown", 1, "sleep", 0.03, *self.somewhere(), "mouseup", 1
            self.do(*self.somewhere(), *drag)
        elif roll < 0.91:
            self.do("key", chance.choice(KEYS))
        elif roll < 0.92:
            self.size = chance.randrange(800, 1920), chance.randrange(440, 1200)
            self.do("windowsize", self.window, *self.size)
        elif roll < 0.96:
            self.do("key", "F2", "End", "Return", "type", chance.choice(LINES))
        elif roll < 0.97:
            self.open_a_fresh_lesson()
        elif roll < 0.985:
            self.expect_kept(self.type_mark)
        else:
            self.expect_kept(self.save_mark)

    def open_a_fresh_lesson(self):
        """Or the random typing would soon leave no sketch that runs."""
        for lesson in self._course.lessons:
            self._course.path_of(lesson.steps[0]).write_text(self._course.original_text(lesson))

    def type_mark(self, mark):
        self.do("key", "Escape", "Escape", "Escape", "F2", "End", "type", f"  {mark} ")

    def save_mark(self, mark):
        path = Course(self.root).last_target().path
        path.write_bytes(path.read_bytes() + f"\n{mark}\n".encode())

    def expect_kept(self, write):
        """In a file or among its earlier versions, once the window has had its 2 seconds."""
        self.marks += 1
        write(mark := f"#{self.marks}.")
        self.do("key", self.chance.choice(["Escape", "Next", "ctrl+r"]))
        time.sleep(2.2)
        files = (it for it in self.root.rglob("*") if it.suffix in (".py", ".txt"))
        if not any(mark.encode() in it.read_bytes() for it in files):
            self.lost.append((mark, write.__name__))

    def megabytes(self):
        total = 0
        for process in (self.app, *self.app.children(recursive=True)):
            self.started.add(process)
            with suppress(psutil.Error):
                total += process.memory_info().rss >> 20
        return total


def stress(minutes, root, environment, log):
    run, memory, actions, began = Stress(root, environment, log), {}, 0, time.monotonic()
    try:
        while (minute := int((time.monotonic() - began) / 60)) < minutes:
            assert run.app.poll() is None, "the window died"
            run.act()
            actions += 1
            memory.setdefault(minute, []).append(run.megabytes())
            time.sleep(0.03)
    finally:
        run.app.terminate()
        run.app.wait()
    alive = psutil.wait_procs(run.started, timeout=2)[1]
    left = [it for it in alive if it.status() != psutil.STATUS_ZOMBIE]
    print(f"{actions} actions; {run.marks} marked edits, lost: {run.lost}; processes left: {left}")
    print("Least, median and most MB of all its processes, in each minute:")
    print([(min(it), sorted(it)[len(it) // 2], max(it)) for it in memory.values()])
    assert not (run.lost or left)


if __name__ == "__main__":
    with virtual_display() as display, tempfile.TemporaryDirectory() as scratch:
        output, length = Path(scratch, "output"), int(sys.argv[1]) if sys.argv[1:] else 10
        try:
            with output.open("w") as file:
                stress(length, Path(scratch, "course"), display, file)
        finally:
            _, crashed, trace = output.read_text().partition("Traceback")
            assert not crashed, trace[:4000]
