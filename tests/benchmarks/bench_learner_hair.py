"""Hair in the full window and with --bare: as a learner types it, and lesson 6 at 1,500 strands.

The cost of a frame is the processor time of all processes, so it holds on a busy machine too.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil

from engine.classroom.handout import hand_out
from engine.course.stages import stage
from tests.benchmarks.bench_battery import use_of
from tests.benchmarks.bench_drawing import ROOT
from tests.benchmarks.report import Result
from tests.display import virtual_display

FRAMES = 300  # are timed, after as many to warm up
SIGNAL = f"    if frameCount % {FRAMES} == 0:\n        print(frameCount)\n"
SWAY = "    anchor.x = 200 + 30 * sin(frameCount / 20)\n"  # so that every picture is new


class Speed(NamedTuple):
    frames_a_second: float
    milliseconds: float  # of the processor, for each frame


def run():
    typed = stage("hairstyle").replace("def draw():\n", "def draw():\n" + SIGNAL + SWAY)
    lesson = (ROOT / "sketches/06_curly_hair.py").read_text("utf-8")
    lesson = lesson.replace("    if mousePressed:\n", SIGNAL + "    if mousePressed:\n")
    with virtual_display("1366x768") as environment:
        for strands, masses in (60, 12), (40, 30):
            options = [f"--set=strandCount={strands}", f"--set=massCount={masses}"]
            full = speed_of(typed, options, environment)
            bare = speed_of(typed, [*options, "--bare"], environment)
            what = f"{strands} strands of {masses}, in PVectors and loops"
            yield frame_rate(what, full)
            ratio = full.milliseconds / bare.milliseconds
            measured = f"{bare.milliseconds:.1f} ms; the full window takes {ratio:.2f} times that"
            yield Result("The same with --bare", measured, "1.25 times", ratio <= 1.25)
        film = speed_of(lesson, ["--set=strandCount=1500", "--set=wind=5"], environment)
        yield frame_rate("Lesson 6 with 1,500 strands", film)


def frame_rate(what, speed):
    rate = speed.frames_a_second
    measured = f"{rate:.0f} frames a second, each {speed.milliseconds:.1f} ms of the processor"
    return Result(what, measured, "60 a second", rate > 58.5)


def speed_of(text, options, environment):
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve() / "course"
        hand_out(root)
        sketch = root / "sketches/timed.py"
        sketch.write_text(text, "utf-8")
        command = [sys.executable, "-m", "engine", "run", sketch, "--course", root, *options]
        program = psutil.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE)
        try:
            assert program.stdout.readline()
            began = time.perf_counter()
            used_before = use_of(program).whole
            assert program.stdout.readline()
            seconds = time.perf_counter() - began
            used = use_of(program).whole - used_before
        finally:
            program.kill()
            program.communicate()
    return Speed(FRAMES / seconds, 1000 * used / FRAMES)
