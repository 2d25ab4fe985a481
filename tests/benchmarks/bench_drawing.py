"""Whole frames beside py5's: the same scene files, each in a bare window under Xvfb.

A scene times itself from one draw() to the next, so the figure includes painting and showing.
"""

import ast
import importlib.util
import re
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
GOAL = 3  # times py5's speed, for the mean of a group
LEAST = 1.5  # for any one scene
# A title, the scenes, and what their `count` is multiplied by.
GROUPS = [
    ("the scenes with repeated shapes", MAIN + named("other"), 1),
    ("the scenes in which no shape repeats", named("varied"), 1),
    ("the scenes written after the tuning", named("fresh"), 1),
    ("the same at a tenth of the size", named("fresh"), 0.1),
    ("the same at ten times the size", named("fresh"), 10),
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
    if frameTimes[-1] - frameTimes[0] > {warm_up} + {seconds} and len(frameTimes) > 12:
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
        commands = [[sys.executable, "-m", "engine", "run", path, *options] for path in sketches]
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
            timeout=300,
        )
        if done.returncode or "RESULT" not in done.stdout:
            raise RuntimeError(f"{command} did not finish:\n{done.stdout}{done.stderr}")
        found += [float(part.split()[0]) for part in done.stdout.split("RESULT")[1:]]
    return found


def source(scene, times=1):
    text = (SCENES / f"{scene}.py").read_text(encoding="utf-8")
    text = re.sub(r"(?m)^count = (\d+)", lambda n: f"count = {round(int(n[1]) * times)}", text)
    return text.replace('"sprite.png"', repr(str(SCENES / "sprite.png")))


def title_of(text):
    title = ast.get_docstring(ast.parse(text))
    count = re.search(r"(?m)^count = (\d+)", text)
    return f"{int(count[1]):,} {title}" if count else title


def compare(sources, environment):
    """Yields a Result for each scene, and returns how many times as fast as py5 each was."""
    times = [measure(program, sources, environment) for program in ("springlab", "py5")]
    ratios = []
    for text, ours, theirs in zip(sources, *times, strict=True):
        ratio = theirs / ours
        ratios.append(ratio)
        least = 4 if "batched" in title_of(text) else LEAST
        measured = f"{ours:.1f} ms, py5 {theirs:.1f} ms: {ratio:.2f}×"
        yield Result(title_of(text), measured, f"at least {least}×", ratio >= least)
    return ratios


def run():
    if importlib.util.find_spec("py5") is None:
        yield Result("Drawing beside py5", "skipped: py5 is not installed")
        return
    with virtual_display() as environment:
        for title, scenes, times in GROUPS:
            ratios = yield from compare([source(scene, times) for scene in scenes], environment)
            mean = geometric_mean(ratios)
            what = f"**Geometric mean of {title}**"
            yield Result(what, f"{mean:.2f}×", f"at least {GOAL}×", mean >= GOAL)
