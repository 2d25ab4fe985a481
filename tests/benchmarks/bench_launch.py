"""From starting the process to a window that shows the sketch's first frame, beside py5."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from engine.classroom.handout import hand_out
from tests.benchmarks.report import Result
from tests.display import virtual_display

# It hooks the loop by way of gc.enable, since importing the window first would change the order.
OURS = """
import gc, os, sys
from engine.cli.main import main
def run_until_the_first_frame(enable=gc.enable):
    enable()
    studio = sys._getframe(1).f_locals["studio"]
    while studio.turn() and not studio.session.report.timeline.frame:
        studio.rest()
    print("shown", flush=True)
    os._exit(0)
gc.enable = run_until_the_first_frame
main(sys.argv[1:])
"""
PY5 = """
import os, py5
def setup():
    py5.size(400, 400)
def draw():
    py5.circle(200, 200, 30)
    print("shown", flush=True)
    os._exit(0)
py5.run_sketch()
"""
LAUNCHES = [  # each with its arguments, and the most that it may take of py5's time
    ("lesson 3", ["run", "3"], 0.25),
    ("the hair lesson", ["run", "6"], 0.30),
    ("a new course, with no arguments", [], 0.30),
]
REPEATS = 7


def run():
    with virtual_display() as environment, tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "course")
        peer = Path(scratch, "peer.py")
        peer.write_text(PY5)
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # the first pair, left out, caches it
        for what, arguments, most in LAUNCHES:
            ours = []
            theirs = []
            for _ in range(1 + REPEATS):
                shutil.rmtree(root, ignore_errors=True)
                hand_out(root)
                ours.append(until_shown(environment, "-c", OURS, "--course", root, *arguments))
                theirs.append(until_shown(environment, peer))
            our_time = median(ours[1:])
            their_time = median(theirs[1:])
            ratio = our_time / their_time
            measured = f"{our_time:.2f} s, py5 {their_time:.2f} s: {ratio:.2f} of its time"
            title = f"Launch to the first frame of {what}"
            yield Result(title, measured, f"at most {most:.2f}", ratio <= most)


def until_shown(environment, *arguments):
    began = time.perf_counter()
    command = [sys.executable, *arguments]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        next(line for line in process.stdout if line.startswith(b"shown"))
        taken = time.perf_counter() - began
    time.sleep(0.2)  # for its children to go
    return taken
