"""The time in a frame comes from what the code does, under any names."""

from pathlib import Path

import pytest
from pytest import approx

from engine.live.running.run import Run
from engine.live.source.source import Source
from engine.worker.jobs.timekeeper import NO_TIME_STEP, NOTHING_MOVES, Timekeeper
from tests.motion.watching import STYLES, lesson, source_of, written

SKETCH = """
k, m, x, v = 7, 30, 80, 0
{}
def draw():
    global x, v, shown, a, t
    {}
"""
EULER = "v += -k * x / m * {0}; x += v * {0}"


def frame_time(text, keeper=None, **tweaks):
    run = Run(source_of(text), tweaks)
    run.step()
    found = (keeper or Timekeeper()).frame_time(run)
    return found if isinstance(found, str) else found.time


@pytest.mark.parametrize(
    ("constants", "code", "time"),
    [
        ("tick = 0.1", EULER.format("tick"), 0.1),
        ("fps = 50; tick = 1 / fps", EULER.format("tick"), 0.02),
        ("", "tick = 0.1\n    " + EULER.format("tick"), 0.1),
        ("dt = 0.1", "for _ in range(7):\n        " + EULER.format("dt"), 0.7),
        ("dt = 0.1", "for _ in range(7): " + EULER.format("dt"), 0.7),
        ("dt = 0.1; n = 4; h = dt / n", "for _ in range(n): " + EULER.format("h"), 0.1),
        ("dt = 0.1; copies = [dt]", EULER.format("copies[0]"), 0.1),
        ("dt = 0.1; a = 0", "a = -k * x / m; v += a * dt; x += v * dt", 0.1),
        ("dt = 0.1; shown = 0", EULER.format("dt") + "; shown = 100 * x", 0.1),
        ("dt = 0.1", "v += k * x / m * dt; x -= v * dt", 0.1),
        ("dt = 0.1", "for _ in range(4): v -= x * dt / 4 * 0.5; x += v * dt / 4", 0.1),
        ("dt = 0.1", "v *= 0.9; " + EULER.format("dt"), 0.1),
        ("dt = 0.1", "v += random(-1, 1) * dt; x += v * dt", 0.1),
        ("dt = 0.1; t = 0", "t += dt; x = sin(t)", 0.1),
        ("dt = 50", EULER.format("dt"), 50),
        ("dt = -0.1", EULER.format("dt"), -0.1),
    ],
)
def test_the_time_in_a_frame(constants, code, time):
    assert frame_time(SKETCH.format(constants, code)) == approx(time)


@pytest.mark.parametrize(
    ("constants", "code"),
    [
        ("", "v += -k * x / m; x += v"),
        ("pull = 0.01", "v -= pull * x; x += v"),
        ("pull = 0.01; a = 0", "a = 5 - x; v += pull * a; x += v"),
        ("dt = 0.1", "v += -k * x / m; x += v"),
        ("dt = 0.01", "for _ in range(round(0.2 / dt)):\n        " + EULER.format("dt")),
        ("speed = 2", "x += speed"),
        ("zoom = 0.5", "v += 0.1; x += v * zoom"),
        ("dt = 0.01", "v += 9.8 * dt; x += v * dt * 100"),
    ],
)
def test_other_constants_are_not_taken_for_a_time_step(constants, code):
    assert frame_time(SKETCH.format(constants, code)) == NO_TIME_STEP


def test_a_sketch_that_stands_still_shows_no_time():
    assert frame_time(lesson(1), gravity=0) == NOTHING_MOVES


@pytest.mark.parametrize("style", STYLES)
def test_every_style_has_its_time(style):
    assert frame_time(written(style, "damp 2d chain drag floor")) == 0.05


def test_a_sketch_of_springs_has_its_time():
    text = "timeStep = 0.28\nrope = Springs()\n"
    text += "rope.pin(rope.addStrands([[[200 + 9 * i, 200] for i in range(8)]])[:, 0])\n"
    text += "def draw():\n    rope.step(10, 1, timeStep, 300, 0.4)\n"
    assert frame_time(text) == 0.28


@pytest.mark.parametrize("tweaks", [{}, {"wind": 5}, {"timeStep": 0.1}])
def test_the_hair_takes_one_time_step_in_a_frame_whatever_its_loops_count(tweaks):
    path = Path(__file__).parents[2] / "sketches" / "06_curly_hair.py"
    run = Run(Source(path), tweaks)
    assert Timekeeper().frame_time(run).time == tweaks.get("timeStep", 0.28)


def test_one_timekeeper_follows_the_step_and_the_substeps():
    text = SKETCH.format("dt = 0.1\nn = 2", "for _ in range(n):\n        " + EULER.format("dt"))
    keeper = Timekeeper()
    times = [frame_time(text, keeper, **tweaks) for tweaks in ({}, {"dt": 0.3}, {"n": 5}, {"k": 0})]
    assert times == approx([0.2, 0.6, 0.5, 0.2])
