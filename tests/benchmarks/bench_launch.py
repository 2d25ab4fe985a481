"""From starting the process to a window that shows the sketch's first frame, beside py5."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.report import Result
from tests.display import virtual_display

# It hooks the loop by way of gc.freeze, since importing the window first would change the order.
OURS = """
import gc, os, sys
from engine.cli.main import main
def run_until_the_first_frame(freeze=gc.freeze):
    freeze()
    if (caller := sys._getframe(1)).f_code.co_qualname == "Studio.run":
        studio = caller.f_locals["self"]
        while studio.turn() and not studio.session.report.timeline.frame:
            studio.rest()
        print("shown", flush=True)
        os._exit(0)
gc.freeze = run_until_the_first_frame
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


def run():
    with virtual_display() as environment, tempfile.TemporaryDirectory() as scratch:
        root, peer = Path(scratch, "course"), Path(scratch, "peer.py")
        subprocess.run([sys.executable, "-m", "engine", "init", root], capture_output=True)
        peer.write_text(PY5)
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # the first pair, left out, caches it

        def until_shown(*arguments):
            began, command = time.perf_counter(), [sys.executable, *arguments]
            with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
                next(line for line in process.stdout if line.startswith(b"shown"))
                taken = time.perf_counter() - began
            time.sleep(0.2)  # for its children to go
            return taken

        for what, target in ("lesson 3", "3"), ("the hair lesson", "6"):
            ours = "-c", OURS, "--course", root, "run", target
            pairs = [(until_shown(*ours), until_shown(peer)) for _ in range(8)][1:]
            mine, theirs = (median(times) for times in zip(*pairs, strict=True))
            measured = f"{mine:.2f} s, py5 {theirs:.2f} s: {mine / theirs:.2f} of its time"
            goal = ("at most 0.25", mine / theirs <= 0.25) if target == "3" else ()
            yield Result(f"Launch to the first frame of {what}", measured, *goal)
