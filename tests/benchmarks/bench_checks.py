"""The time that a build step's check takes: for right answers, mistakes and large sketches."""

import tempfile
import time
from pathlib import Path

from engine.course.checks.judge import judge
from engine.course.course import Course
from engine.course.stages import stage
from engine.course.steps import BUILD_IDS, Step
from engine.live.source.source import Source
from tests.benchmarks.bench_classroom import springlab
from tests.benchmarks.report import Result, growth
from tests.course.building import PATH, edited, written
from tests.course.test_build_mistakes import MISTAKES

SCENERY = """

def scenery{0}(x, y):
    left = x - star{0} * 2
    top = y + star{0} / 3
    wide = left + top - 4
    fill(200, 100, 50)
    rect(left, top, wide, 8)
"""


def seconds(step, text):
    start = time.process_time()
    judge(Step(step, "build"), "", Source(PATH, {PATH: text}))
    return time.process_time() - start


def slowest(label, cases):
    took, step = max((seconds(step, text), step) for step, text in cases)
    return Result(f"{label}: the slowest check", f"{took:.2f} s ({step})", "1 s", took <= 1)


def ten_times_as_long(text):
    """The same simulation, with more numbers and functions round it."""
    for number in range(text.count("\n")):
        text = text.replace("\n\ndef ", f"\nstar{number} = {number + 3}\n\ndef ", 1)
        text += SCENERY.format(number)
    return text


def time_command(label, arguments, usual, tenfold):
    """Status 1 is a challenge, or the one step asked for, that is not passed."""
    times = []
    for text in usual, tenfold:
        with tempfile.TemporaryDirectory() as scratch:
            Course(Path(scratch)).my_simulation().write_text(text, "utf-8")
            times.append(springlab("--course", scratch, "check", *arguments.split(), status=1))
    return growth(f"`check {arguments}` {label}", *times)


def time_commands():
    hair = stage("hairstyle")
    yield time_command("of the finished hair's lines", "6", hair, ten_times_as_long(hair))
    yield time_command("of 30 strands", "6", hair, edited(hair, "Count = 30", "Count = 300"))
    yield time_command("of 36 masses", "6", hair, edited(hair, "Count = 36", "Count = 360"))
    not_begun = stage("damp")
    yield time_command("not begun", "4 --only across", not_begun, ten_times_as_long(not_begun))
    wrong = edited(stage("many"), "-= spring", "+= spring")
    yield time_command("with a mistake", "5 --only many", wrong, ten_times_as_long(wrong))


def run():
    seconds("spring", stage("spring"))  # for the imports
    yield slowest("Each step done", [(step, stage(step)) for step in BUILD_IDS])
    earlier = map(stage, ("start", *BUILD_IDS))
    yield slowest("Each step not begun", zip(BUILD_IDS, earlier, strict=False))
    yield slowest(
        "The finished hair, at each step", [(step, stage("hairstyle")) for step in BUILD_IDS]
    )
    mistakes = []
    for place, _, *edits in MISTAKES:
        step, _, style = place.partition(" ")
        mistakes.append((step, edited(written(style or "flat", step), *edits)))
    yield slowest(f"{len(mistakes)} mistakes", mistakes)
    yield from time_commands()
