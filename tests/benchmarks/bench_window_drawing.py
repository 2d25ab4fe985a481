"""Heavy pictures in the full window, with history and values on: the frames that are shown."""

import os
import tempfile
from pathlib import Path

import pygame

from engine.classroom.handout import hand_out
from tests.benchmarks.bench_drawing import measure, named, source
from tests.benchmarks.bench_window import frame_rate, in_window, wait
from tests.benchmarks.report import Result
from tests.display import virtual_display

SETUP = "\n\ndef setup():\n    size(800, 600)\n"


def run():
    scenes = named("fresh")
    with virtual_display("1366x768") as environment, tempfile.TemporaryDirectory() as scratch:
        peers = measure("py5", list(map(source, scenes)), environment)
        os.environ["DISPLAY"] = environment["DISPLAY"]
        hand_out(root := Path(scratch).resolve() / "course")
        for scene, milliseconds in zip(scenes, peers, strict=True):
            (root / "own.py").write_text(source(scene) + SETUP, encoding="utf-8")
            yield from in_window(shown, root, root / "own.py", scene, min(60, 1000 / milliseconds))
        yield from in_window(hair, root, "6")
        pygame.display.quit()


def shown(app, what, target):
    app.session.play()
    wait(app, 1)
    rate, _ = frame_rate(app, lambda seconds: seconds > 3)
    yield Result(what, f"{rate:.1f} frames a second", f"{target:.0f}", rate > target - 1.5)


def hair(app):
    app.session.tweak("strandCount", 1500)
    app.session.tweak("wind", 5)  # or it comes to rest, and is not painted again
    app.settle()
    yield from shown(app, "Hair, 1,500 strands", 60)
