"""Whole frames beside py5's: the same scene files, each in a bare window under Xvfb.

A scene times itself from one draw() to the next, so the figure includes painting and showing.
"""

import ast
import importlib.util
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from tests.benchmarks.report import Result
from tests.display import virtual_display

ROOT = Path(__file__).parents[2]
SCENES = Path(__file__).with_name("scenes")


def named(prefix):
    return sorted(path.stem for path in SCENES.glob(f"{prefix}_*.py"))


MAIN = [
    "circles_and_lines",
    "translucent_circles",
    "rotated_rectangles",
    "text",
    "large_polygons",
    "particles",
    "batched_segments",
]
# A title, the scenes, and the target for their mean.
GROUPS = [
    ("the main scenes", MAIN, 2),
    ("the scenes in which no shape repeats", named("varied"), 2),
    ("the scenes that were written after the tuning", named("untuned"), 2),
    ("the other scenes", named("other"), None),
]
WARM_UP = {"springlab": 0.3, "py5": 1.5}  # seconds for each scene; Java compiles as it runs

# Added to each scene.
STOPWATCH = """

from time import perf_counter

drawScene, frameTimes = draw, []


def setup():
    size({size[0]}, {size[1]})
    frameRate(10000)


def draw():
    drawScene()
    frameTimes.append(perf_counter())
    if frameTimes[-1] - frameTimes[0] > {warm_up} + {seconds}:
        warm = [time for time in frameTimes if time - frameTimes[0] > {warm_up}]
        print("RESULT", 1000 * (warm[-1] - warm[0]) / (len(warm) - 1), flush=True)
        exit()
"""


def py5_command(size, *sketches):
    return [sys.executable, "-m", "tests.benchmarks.py5_runner", *map(str, size), *sketches]


def measure(program, sources, environment, *, size=(800, 600), seconds=1, options=("--bare",)):
    """The mean milliseconds a frame of each sketch, whose own setup() is not called."""
    stopwatch = STOPWATCH.format(size=size, warm_up=WARM_UP[program], seconds=seconds)
    with tempfile.TemporaryDirectory() as folder:
        sketches = [Path(folder, f"scene{number}.py") for number in range(len(sources))]
        for sketch, text in zip(sketches, sources, strict=True):
            sketch.write_text(text + stopwatch, encoding="utf-8")
        if program == "py5":  # in one process, with the first scene twice, so that Java is warm
            return results([py5_command(size, sketches[0], *sketches)], environment, folder)[1:]
        commands = [[sys.executable, "-m", "engine", "run", it, *options] for it in sketches]
        return results(commands, environment, folder)


def results(commands, environment, home):
    found = []
    for command in commands:
        done = subprocess.run(
            command,
            cwd=ROOT,
            env={**environment, "HOME": str(home)},
            capture_output=True,
            text=True,
            timeout=90,
        )
        if done.returncode or "RESULT" not in done.stdout:
            raise RuntimeError(f"{command} did not finish:\n{done.stdout}{done.stderr}")
        found += [float(part.split()[0]) for part in done.stdout.split("RESULT")[1:]]
    return found


def source(scene):
    text = (SCENES / f"{scene}.py").read_text(encoding="utf-8")
    return text.replace('"sprite.png"', repr(str(SCENES / "sprite.png")))


def compare(scenes, environment):
    """Yields a Result for each scene, and returns how many times as fast as py5 each was."""
    sources = [source(scene) for scene in scenes]
    times = [measure(program, sources, environment) for program in ("springlab", "py5")]
    ratios = []
    for scene, text, ours, theirs in zip(scenes, sources, *times, strict=True):
        ratios.append(ratio := theirs / ours)
        least = 4 if "batched" in scene else 1
        measured = f"{ours:.1f} ms, py5 {theirs:.1f} ms: {ratio:.2f}×"
        title = ast.get_docstring(ast.parse(text))
        yield Result(title, measured, f"at least {least}×", ratio >= least)
    return ratios


def run():
    if importlib.util.find_spec("py5") is None:
        yield Result("Drawing beside py5", "skipped: py5 is not installed")
        return
    every = []
    with virtual_display() as environment:
        for title, scenes, least in GROUPS:
            ratios = yield from compare(scenes, environment)
            every += ratios
            mean, target = geometric_mean(ratios), f"at least {least}×" if least else ""
            met = not least or mean >= least
            yield Result(f"**Geometric mean of {title}**", f"{mean:.2f}×", target, met)
    yield Result(f"**Geometric mean of all {len(every)}**", f"{geometric_mean(every):.2f}×")
