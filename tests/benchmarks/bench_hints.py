"""The processor time that a build step's last hint takes to find and to verify."""

import re
import statistics
import time

from engine.course.stages import MILESTONES, catch_up, milestone_before
from engine.course.steps import BUILD_IDS
from tests.benchmarks.report import Result
from tests.course.building import written
from tests.course.hints.hinting import hint_for

SCENERY = """
cloudX{n} = {n} * 9
cloudSpeed{n} = 0.5


def cloud{n}(top):
    global cloudX{n}
    cloudX{n} += cloudSpeed{n}
    if cloudX{n} > width:
        cloudX{n} = 0
    left = cloudX{n} - 10
    rect(left, top, 20, 8)
    triangle(left, top, left + 9, top - 5, left + 20, top)
"""


def with_scenery(text, clouds=40):
    """The sketch with about 550 more lines, which is ten times the usual size."""
    calls = "".join(f"    cloud{n}({n})\n" for n in range(clouds))
    functions = "\n".join(SCENERY.format(n=n) for n in range(clouds))
    return re.sub(r" +background.*\n", lambda wipe: wipe[0] + calls, text) + functions


def timed(label, cases, target):
    times = {}
    for step, text in cases:
        start = time.process_time()
        assert hint_for(step, text), step
        times[step] = time.process_time() - start
    slowest = max(times, key=times.get)
    median = statistics.median(times.values())
    measured = f"median {median:.2f} s, slowest {times[slowest]:.2f} s ({slowest})"
    return Result(label, measured, f"{target} s", times[slowest] <= target)


def run():
    hint_for("spring", catch_up("spring"))  # for the imports
    yield timed("A hint, from the step before", [(step, catch_up(step)) for step in BUILD_IDS], 2)
    skipping = [(step, written("flat", milestone_before(step))) for step in MILESTONES[1:]]
    yield timed("A hint, with every small step skipped", skipping, 5)
    large = [(step, with_scenery(catch_up(step))) for step in MILESTONES[3:]]
    yield timed("A hint, in a file ten times as long", large, 5)
