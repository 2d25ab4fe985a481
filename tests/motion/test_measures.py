"""What can be measured in one variable's values."""

import math
import random

import numpy as np
import pytest

from engine.motion.measures import MEASURES, TOO_FEW, UNEVEN, take
from tests.motion.watching import Watched, lesson

FRAMES = np.arange(600.0)
SWING = 100 + 20 * np.sin(2 * np.pi * FRAMES / 46.4)
CREEP = 100 - 50 * np.exp(-FRAMES / 20)


@pytest.mark.parametrize(
    ("measure", "values", "expected"),
    [
        ("period", SWING, 46.4),
        ("period", 100 + (SWING - 100) * np.exp(-FRAMES / 30), 46.4),
        ("amplitude", SWING, 20),
        ("jump", np.r_[0, 1, 5, 4], 4),
        ("range", SWING, 40),
        ("max", SWING, 120),
        ("min", SWING, 80),
        ("turns", SWING, 26),
        ("rest", SWING, "It does not come to rest."),
        ("settle", SWING, "It does not come to rest."),
        ("period", CREEP, "It does not swing back and forth."),
        ("rest", CREEP, 100),
        ("final", CREEP, 100),
        ("settle", CREEP, np.ceil(20 * np.log(25))),
        ("overshoot", CREEP, 0),
        ("overshoot", np.r_[50, 107, CREEP], 7),
    ],
)
def test_measures(measure, values, expected):
    assert MEASURES[measure](values) == pytest.approx(expected, abs=0.01)


DYING = np.exp(-FRAMES / 60) * np.cos(2 * np.pi * FRAMES / 46.4)
WOBBLY = np.sin(2 * np.pi * FRAMES / 100) + 0.1 * np.sin(2 * np.pi * FRAMES / 12.5)
SCALES = [0.001, 0.03, 1, 10, 1000]


@pytest.mark.parametrize("scale", SCALES)
def test_a_swing_of_any_size_has_its_period_and_no_rest(scale):
    swing = SWING / 20 * scale
    for measure in ("rest", "settle", "overshoot"):
        assert take(measure, swing) == "It does not come to rest."
    assert take("period", swing) == pytest.approx(46.4, abs=0.01)
    assert take("period", WOBBLY * scale) == pytest.approx(100)
    assert take("amplitude", swing) == pytest.approx(scale, rel=1e-3)
    assert take("turns", swing / 1000) == 26


@pytest.mark.parametrize("scale", SCALES)
def test_a_dying_swing_settles_within_2_or_a_tenth_of_its_span(scale):
    values = (3 + DYING) * scale
    near = min(2, np.ptp(values) / 10)
    last_away = np.flatnonzero(abs(values - values[-1]) > near)[-1]
    assert take("settle", values) == last_away + 1 > 90
    assert take("rest", values) == pytest.approx(3 * scale, rel=1e-4)
    assert take("overshoot", values) == pytest.approx(-DYING.min() * scale, rel=1e-3)


@pytest.mark.parametrize("place", [0, 0.24525, 331])
def test_rounding_is_no_motion(place):
    values = place + np.spacing(place) * (FRAMES % 3) * bool(place)
    assert take("rest", values) == pytest.approx(place)
    assert [take(measure, values) for measure in ("settle", "turns")] == [0, 0]
    assert take("period", values) == "It does not swing back and forth."


def test_the_end_of_a_large_motion_keeps_the_thresholds_of_the_whole():
    values = CREEP + (SWING - 100) / 100
    assert take("rest", values, first=400) == pytest.approx(100, abs=0.2)
    assert take("rest", values[400:]) == "It does not come to rest."


def driven(rate, frames, start=0.3):
    """A damped spring that is pushed at this many radians a second, in steps of 0.01 s."""
    values = [start]
    velocity = 0
    for frame in range(frames):
        force = -50 * values[-1] - velocity + np.cos(rate * frame * 0.01)
        velocity += force / 2 * 0.01
        values.append(values[-1] + velocity * 0.01)
    return values


@pytest.mark.parametrize("rate", [2, 3, 4, 4.5, 5, 5.5, 6, 7, 8, 11])
@pytest.mark.parametrize("start", [0, 0.3])
def test_a_driven_swing_has_the_period_of_its_drive_or_none(rate, start):
    expected = 2 * np.pi / rate / 0.01
    assert take("period", driven(rate, 6000, start)) == pytest.approx(expected, rel=0.002)
    for frames in (1500, 3000):
        found = take("period", driven(rate, frames, start))
        assert found == UNEVEN or found == pytest.approx(expected, rel=0.006)


def pushed(own_rate, rate, damping, start, frames, spring=float):
    """A spring with a drive, in steps of 1. The damping is a share of the critical."""
    values = [start]
    velocity = 0
    for frame in range(frames):
        velocity += own_rate**2 * (0.15 * math.sin(rate * frame) - spring(values[-1]))
        velocity -= 2 * damping * own_rate * velocity
        values.append(values[-1] + velocity)
    return values


@pytest.mark.parametrize("frames", [300, 600, 1500])
def test_no_driven_spring_has_a_period_but_its_drives(frames):
    chance = random.Random(frames)
    found = 0
    for _ in range(150):
        own_rate = math.tau / chance.uniform(25, 160)
        rate = own_rate * 2 ** chance.uniform(-1.7, 1.7)
        damping = 10 ** chance.uniform(-2.3, -0.4)
        start = chance.choice([0, chance.uniform(-0.5, 0.5)])
        period = take("period", pushed(own_rate, rate, damping, start, frames))
        if not isinstance(period, str):
            assert period == pytest.approx(math.tau / rate, rel=0.005)
            found += 1
    assert found > frames / 30


def test_a_few_swings_of_a_driven_pendulum_that_differ_in_shape_have_no_period():
    values = pushed(math.tau / 139, math.tau / 113, 0.046, 0, 300, spring=math.sin)
    assert take("period", values) == UNEVEN


@pytest.mark.parametrize("frames", [400, 1000, 5000])
@pytest.mark.parametrize(("gravity", "step"), [(9.81, 0.01), (9.81, 0.03), (0.002, 1)])
def test_dying_bounces_have_no_period(frames, gravity, step):
    heights = [2.0]
    velocity = 0
    for _ in range(frames):
        height = heights[-1] + velocity * step
        velocity -= gravity * step
        if height < 0:
            height = 0
            velocity *= -0.7
        heights.append(height)
    assert take("period", heights) == UNEVEN


def test_a_run_that_is_too_short_for_a_period_says_so():
    assert take("period", SWING[:42]) == TOO_FEW


@pytest.mark.parametrize(("frames", "expected"), [(300, 148.53), (600, 147.30), (1200, 147.36)])
def test_a_chain_has_a_period_though_its_peaks_shift(frames, expected):
    run = Watched(lesson(5)).run
    heights = [run.value("position[-1][1]") for _ in range(frames) if run.step()]
    assert take("period", heights) == pytest.approx(expected, abs=0.01)
