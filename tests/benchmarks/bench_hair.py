"""Whole frames of the hair lesson, beside py5 only drawing as many segments, in real windows."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from engine.live.live import LiveSketch
from tests.benchmarks.report import Result
from tests.display import virtual_display

ROOT = Path(__file__).parents[2]
HAIR = ROOT / "sketches" / "06_curly_hair.py"
FILM_COUNT = 1500
WARM_UP, FRAMES = 30, 120

# Both sides print the time in each draw(), so an interval covers all that a frame costs.
OURS = f"""
import time

def draw():
    frameRate(10000)
    drawLesson()
    print(time.perf_counter(), flush=True)
    if frameCount == {FRAMES}:
        exit()
"""

PY5 = """
import time
import numpy as np
import py5

strands = np.load("strands.npy")
segments = np.concatenate([strands[:, :-1], strands[:, 1:]], axis=2).reshape(-1, 4)

def with_lines():
    py5.lines(segments)

def with_shapes():
    for strand in strands:
        py5.begin_shape()
        py5.vertices(strand)
        py5.end_shape()

def setup():
    py5.size(400, 400)
    py5.frame_rate(10000)

def draw():
    py5.background(250)
    py5.no_fill()
    py5.stroke_weight(0.5)
    with_{method}()
    print(time.perf_counter(), flush=True)
    if py5.frame_count == {frames}:
        py5.exit_sketch()

py5.run_sketch(block=True)
"""


def intervals(arguments, folder, environment):
    """The milliseconds from each frame of a program to the next."""
    output = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env={**environment, "PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        timeout=60,
    ).stdout
    return np.diff([float(line) for line in output.split()])[WARM_UP:] * 1000


def our_frames(folder, environment, **tweaks):
    source = HAIR.read_text(encoding="utf-8").replace("def draw(", "def drawLesson(")
    (folder / "hair.py").write_text(source + OURS, encoding="utf-8")
    # A breeze keeps every strand moving, so the painter can never reuse a picture.
    settings = [f"--set={name}={value}" for name, value in {"wind": 5, **tweaks}.items()]
    command = ["-m", "engine", "run", "hair.py", "--bare", "--course", str(ROOT), *settings]
    return intervals(command, folder, environment)


def py5_frames(folder, environment, method):
    (folder / "peer.py").write_text(PY5.format(method=method, frames=2 * WARM_UP))
    return intervals(["peer.py"], folder, environment)


def film_strands():
    """The points of every strand, so that py5 draws the very same segments."""
    live = LiveSketch(HAIR)
    live.tweak("strandCount", FILM_COUNT)
    live.step()
    strands = live.sketch.value("hair").position[live.sketch.value("strands")]
    assert strands.shape == (FILM_COUNT, 21, 2)
    return strands


def run():
    with tempfile.TemporaryDirectory() as name, virtual_display() as environment:
        folder = Path(name)
        np.save(folder / "strands.npy", film_strands())
        default = our_frames(folder, environment)
        film = np.median(our_frames(folder, environment, strandCount=FILM_COUNT))
        peers = {
            way: np.median(py5_frames(folder, environment, way)) for way in ("lines", "shapes")
        }

    typical, slow = np.percentile(default, [50, 95])
    yield Result(
        "Whole frame, the lesson's default count",
        f"{typical:.1f} ms; 95th percentile {slow:.1f} ms",
        "60 frames a second",
        slow <= 1000 / 60,
    )
    for way, peer in peers.items():
        yield Result(
            f"Whole frame, {FILM_COUNT:,} strands, beside py5 only drawing them as {way}",
            f"{film:.1f} ms; py5 {peer:.1f} ms; {film / peer:.2f} of its time",
            "at most a third",
            film <= peer / 3,
        )
