"""What can be measured in one variable's values."""

import numpy as np
import pytest

from engine.motion.measures import MEASURES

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
