"""The processor use of all springlab's processes, while py5 plays the same sketch beside it.

Both are started as a user would, in windows under Xvfb, whose own time is not counted.
`python -m tests.benchmarks.bench_battery rest paused` runs only the scenes with those words.
"""

import importlib.util
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from engine.classroom.handout import hand_out
from engine.course.course import Course
from tests.benchmarks.bench_drawing import ROOT, py5_command
from tests.benchmarks.report import Result
from tests.display import virtual_display

SETTLING = 15  # seconds, for a damped mass to come to rest, and for the history to fill
SECONDS = 6
WINDOW = ["search", "--sync", "--onlyvisible", "--class", "springlab"]
PAUSE = ["windowfocus", "--sync", "key", "--window", "0", "ctrl+p"]
UNDAMPED = "damping = 0"
MINIMISE = ["windowunmap"]  # which is what a window manager does


# Java takes a minute's frames to compile what it runs, and until then py5 would flatter springlab.
WARM_UP = """
drawScene = draw

def draw():
    frameRate(1000)
    drawScene()
    if frameCount == 5000:
        frameRate(60)
        print("warm", flush=True)
        exit()
"""


class Scene(NamedTuple):
    title: str
    lesson: int
    change: str = ""  # a line to put in place of the one that sets the same number
    xdotool: list[str] | None = None  # what is done to the window
    most: float | None = None  # of a core; with None, twice what py5 takes
    most_megabytes: float | None = None


SCENES = [
    Scene("Lesson 1 playing", 1),
    Scene("Lesson 2 swinging", 2),
    Scene("Lesson 3 swinging", 3, UNDAMPED),
    Scene("Lesson 4 swinging", 4, UNDAMPED),
    Scene("Lesson 5 swinging", 5, UNDAMPED),
    Scene("Lesson 3 at rest", 3),
    Scene("Lesson 3 paused", 3, UNDAMPED, xdotool=PAUSE, most=0.02),
    Scene("Lesson 3 minimised", 3, UNDAMPED, xdotool=MINIMISE, most=0.05),
    Scene("Lesson 6 at its defaults", 6, most=0.7, most_megabytes=250),
    Scene("Lesson 6 in a wind", 6, "wind = 5", most=0.7, most_megabytes=250),
]


def run(words=()):
    if importlib.util.find_spec("py5") is None:
        yield Result("Processor use beside py5", "skipped: py5 is not installed")
        return
    with virtual_display("1920x1200") as environment:
        for scene in SCENES:
            if not words or any(word in scene.title for word in words):
                yield from measure(scene, environment)


def measure(scene, environment):
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as programs:
        root = Path(scratch).resolve() / "course"
        hand_out(root)
        course = Course(root)
        sketch = course.target_of(course.lessons[scene.lesson - 1]).path
        if scene.change:
            name = scene.change.split()[0]
            text, count = re.subn(rf"(?m)^{name} = .*", scene.change, sketch.read_text())
            assert count == 1
            sketch.write_text(text)
        started = []
        if scene.most is None:
            warm_up = Path(scratch, "warm_up.py")
            warm_up.write_text(sketch.read_text() + WARM_UP)
            command = py5_command((400, 400), warm_up, sketch)
            started.append(programs.enter_context(running(command, environment)))
            assert b"warm\n" in iter(started[0].stdout.readline, b"")
        command = [sys.executable, "-m", "engine", "run", str(scene.lesson), "--course", root]
        started.insert(0, programs.enter_context(running(command, environment)))
        time.sleep(SETTLING / 2)
        if scene.xdotool:
            subprocess.run(["xdotool", *WINDOW, *scene.xdotool], env=environment, check=True)
        time.sleep(SETTLING / 2)
        ours, *peers = shares_of_a_core(started)
        megabytes = sum(process.memory_info().rss for process in family(started[0])) / 1e6

    measured = f"{ours.whole:.1%} of a core, the window {ours.parent:.1%}"
    if peers:
        ratio = ours.whole / peers[0].whole
        measured += f"; py5 {peers[0].whole:.1%}: {ratio:.2f}×"
        yield Result(scene.title, measured, "2× py5", ratio <= 2)
    else:
        yield Result(scene.title, measured, f"{scene.most:.0%}", ours.whole <= scene.most)
    if limit := scene.most_megabytes:
        yield Result(
            f"{scene.title}: memory", f"{megabytes:.0f} MB", f"{limit} MB", megabytes <= limit
        )


@contextmanager
def running(command, environment):
    program = psutil.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE)
    try:
        yield program
        assert program.poll() is None, f"{command} ended early"
    finally:
        program.kill()  # as py5 answers a gentler signal with a page of errors
        program.wait()


def family(program):
    return [program, *program.children(recursive=True)]


class Use(NamedTuple):
    """The processor's seconds, or its share of a core."""

    parent: float
    whole: float  # with the children, living or not


def use_of(program):
    whole = 0
    for process in family(program):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            whole += times.user + times.system + times.children_user + times.children_system
    times = program.cpu_times()
    return Use(times.user + times.system, whole)


def shares_of_a_core(programs):
    began = time.perf_counter()
    before = list(map(use_of, programs))
    time.sleep(SECONDS)
    after = list(map(use_of, programs))
    seconds = time.perf_counter() - began
    return [
        Use((late.parent - early.parent) / seconds, (late.whole - early.whole) / seconds)
        for early, late in zip(before, after, strict=True)
    ]


if __name__ == "__main__":
    for result in run(sys.argv[1:]):
        print(result, flush=True)
