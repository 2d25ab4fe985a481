"""Whole frames beside py5's: the same scene files, each in its own window under Xvfb.

A scene times itself from one draw() to the next, so the figure includes painting and showing.
"""

import ast
import importlib.util
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.report import Result
from tests.display import virtual_display

ROOT = Path(__file__).parents[2]
SCENES = Path(__file__).with_name("scenes")
MAIN = [
    "circles_and_lines",
    "translucent_circles",
    "rotated_rectangles",
    "text",
    "large_polygons",
    "particles",
    "batched_segments",
]
OTHERS = sorted(path.stem for path in SCENES.glob("other_*.py"))

# Added to each scene. The first seconds are left out, since Java compiles as it runs.
STOPWATCH = """

import time

scene, times = draw, []


def setup():
    size({width}, {height})
    frameRate({rate})


def draw():
    scene()
    times.append((time.perf_counter(), time.process_time()))
    if times[-1][0] - times[0][0] > {warm_up} + {seconds}:
        warm = [pair for pair in times if pair[0] - times[0][0] > {warm_up}]
        (start, used), (end, used_by_end) = warm[0], warm[-1]
        steps = sorted(after[0] - before[0] for before, after in zip(warm, warm[1:]))
        print("RESULT", steps[len(steps) // 2], (used_by_end - used) / (end - start), flush=True)
        exit()
"""


def command(program, sketch, width, height):
    if program == "py5":
        return [
            sys.executable,
            "-m",
            "tests.benchmarks.py5_runner",
            sketch,
            f"{width}",
            f"{height}",
        ]
    return [sys.executable, "-m", "engine", "run", sketch, "--bare"]


def measure(program, scene, environment, *, size=(800, 600), rate=10000, seconds=2):
    """The median milliseconds a frame, and the share of one core that the process used."""
    warm_up = 4 if program == "py5" else 0.5
    stopwatch = STOPWATCH.format(
        width=size[0], height=size[1], rate=rate, warm_up=warm_up, seconds=seconds
    )
    with tempfile.TemporaryDirectory() as folder:
        sketch = Path(folder, "scene.py")
        sketch.write_text(source(scene) + stopwatch, encoding="utf-8")
        done = subprocess.run(
            command(program, sketch, *size),
            cwd=ROOT,
            env={**environment, "HOME": folder},
            capture_output=True,
            text=True,
            timeout=60,
        )
    if "RESULT" not in done.stdout:
        raise RuntimeError(f"{program} did not finish {scene}:\n{done.stdout}{done.stderr}")
    frame, share = done.stdout.split("RESULT")[1].split()[:2]
    return float(frame) * 1000, float(share)


def source(scene):
    return (SCENES / f"{scene}.py").read_text(encoding="utf-8")


def run():
    if importlib.util.find_spec("py5") is None:
        yield Result("Drawing beside py5", "skipped: py5 is not installed")
        return
    with virtual_display() as environment:
        ratios = {}
        for scene in MAIN + OTHERS:
            ours, theirs = (measure(each, scene, environment)[0] for each in ("springlab", "py5"))
            ratios[scene] = ratio = theirs / ours
            least = 4 if "batched" in scene else 1
            title = ast.get_docstring(ast.parse(source(scene)))
            measured = f"{ours:.1f} ms, py5 {theirs:.1f} ms: {ratio:.2f}×"
            yield Result(title, measured, f"at least {least}×", ratio >= least)
        mean = statistics.geometric_mean(ratios[scene] for scene in MAIN)
        yield Result("Geometric mean of the first seven", f"{mean:.2f}×", "at least 2×", mean >= 2)
        mean = statistics.geometric_mean(ratios.values())
        yield Result("Geometric mean of all", f"{mean:.2f}×")
        ours, theirs = (
            measure(each, "one_circle", environment, size=(400, 400), rate=60, seconds=5)[1]
            for each in ("springlab", "py5")
        )
        measured = f"{ours:.1%} of a core, py5 {theirs:.1%}"
        yield Result("One circle at 60 frames a second", measured, "at most py5's", ours <= theirs)
