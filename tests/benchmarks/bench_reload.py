"""What live editing costs without a window: saves, tweaks, look-ahead, and a long sitting."""

import gc
import itertools
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from engine.course.folder import shipped_folder
from engine.live.live import LiveSketch
from engine.live.sketch import Options
from tests.benchmarks.report import Result

LESSONS = sorted((shipped_folder() / "sketches").glob("0[1-5]_*.py"))
FRAME_MS, SAVE_MS = 16, 50


def milliseconds(action, times):
    taken = []
    for _ in range(times):
        began = time.perf_counter()
        action()
        taken.append(1000 * (time.perf_counter() - began))
    return median(taken)


def long_sketch():
    """2,000 lines, with 100 constants."""
    constants = "gravity = 10\n" + "".join(f"k{n} = {n}.5\n" for n in range(99))
    parts = "".join(
        f"def part{n}(x):\n    a = x * k{n % 99} + {n}\n    b = a / 2 - gravity\n"
        "    if b > 400:\n        b -= 400\n    circle(a % 400, b, 4)\n    return b\n\n\n"
        for n in range(210)
    )
    draw = "y = 0\ndef draw():\n    global y\n    background(255)\n    y += part1(gravity)\n"
    return constants + parts + draw


class Editor:
    """Each action ends with the next frame painted."""

    def __init__(self, path):
        self.live, self._text, self._count = LiveSketch(path), path.read_text(), itertools.count(1)

    def frame(self):
        self.live.step()
        self.live.painter.picture()
        assert (self.live.problem, self.live.runs) == (None, 1)

    def save(self):
        edit = f"gravity = {next(self._count) % 9}.0 + 0 * "
        self.live.path.write_text(self._text.replace("gravity = ", edit, 1))
        self.live.poll()
        self.frame()

    def tweak(self):
        self.live.tweak("gravity", 5.5 + next(self._count) % 9)
        self.frame()

    def look_ahead(self):
        twin = self.live.sketch.twin(Options(drawing=False, muted=True))
        for _ in range(300):
            twin.step()

    def settled(self):
        """Python's memory blocks, less the history, which has its own cap; and the frame time."""
        frame = milliseconds(self.frame, 200)
        self.live.history = type(self.live.history)()
        gc.collect()
        return sys.getallocatedblocks(), frame


def within(what, taken, limit):
    return Result(
        what, f"{taken:.1f} ms", f"{limit} ms" if limit else "", taken <= (limit or taken)
    )


def run():
    with tempfile.TemporaryDirectory() as name:
        lessons = [Path(shutil.copy(path, name)) for path in LESSONS]
        for number, path in enumerate(lessons, 1):
            what = f"Look ahead 300 frames, lesson {number}"
            taken = milliseconds(Editor(path).look_ahead, 9)
            yield within(what, taken, FRAME_MS if number < 5 else None)

        (long := Path(name, "long.py")).write_text(long_sketch())
        for what, path in [("lesson 3", lessons[2]), ("2,000 lines", long)]:
            editor = Editor(path)
            yield within(f"Tweak to new frame, {what}", milliseconds(editor.tweak, 30), FRAME_MS)
            yield within(f"Save to new frame, {what}", milliseconds(editor.save, 20), SAVE_MS)

        editor = Editor(lessons[4])
        milliseconds(editor.save, 50)
        blocks, frame = editor.settled()
        milliseconds(editor.save, 1000)
        later_blocks, later_frame = editor.settled()
        growth = later_blocks - blocks
        yield Result("Memory after 1,000 saves", f"{growth:+} blocks", "under 1,000", growth < 1000)
        times = f"{frame:.2f} ms, then {later_frame:.2f} ms"
        yield Result("Frame time over 1,000 saves", times, "flat", later_frame < 1.25 * frame)
