import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.api.easel import Easel, solid

byte = st.integers(0, 255)


@pytest.mark.parametrize(
    ("arguments", "argb"),
    [
        ("51", 0xFF333333),
        ("51.0, 128", 0x80333333),
        ("1, 2, 3", 0xFF010203),
        ("300, -5, 3, 4", 0x04FF0003),
        ("'#FF8800'", 0xFFFF8800),
        ("'#f80'", 0xFFFF8800),
        ("'#FF880040'", 0x40FF8800),
        ("0x80102030", 0x80102030),
        ("-1", 0xFFFFFFFF),
        ("'Sky Blue', 51", 0x3387CEEB),
        ("'green'", 0xFF008000),
        ("color(0, 0)", 0),
        ("(1, 2, 3)", 0xFF010203),
        ("np.array([1, 2, 3]), 4", 0x04010203),
    ],
)
def test_ways_to_write_a_colour(arguments, argb):
    assert Easel().value(f"color({arguments})") == argb


@given(byte, byte, byte, byte)
def test_channels_come_back_in_both_modes(r, g, b, a):
    easel = Easel(f"c = color({r}, {g}, {b}, {a})")
    assert easel.value("red(c), green(c), blue(c), alpha(c)") == (r, g, b, a)
    easel.run("colorMode(HSB, 360, 100, 100, 1)")
    assert easel.value("color(hue(c), saturation(c), brightness(c), alpha(c)) == c")


def test_ranges():
    assert Easel("colorMode(RGB, 1)").value("color(1, 0, 0.2, 1)") == 0xFFFF0033
    assert Easel("colorMode(HSB, 360, 100, 100)").value("color(120, 100, 100, 51)") == 0x3300FF00


def test_lerpcolor_follows_the_mode():
    assert Easel().value("lerpColor(color(0), color(200, 100, 50), 0.5)") == 0xFF643219
    assert Easel().value("lerpColor('red', 'blue', 7)") == 0xFF0000FF
    assert Easel("colorMode(HSB)").value("lerpColor('red', 'blue', 0.5)") == 0xFF00FF00


def test_alpha_blends():
    easel = solid("fill(255, 0, 0, 51); square(0, 0, 50); fill(color(0, 0)); square(0, 0, 99)")
    assert easel.at(9, 9) == pytest.approx((255, 204, 204), abs=1)
    assert easel.draw("background(0, 128)").at(70, 70) == pytest.approx((127,) * 3, abs=1)


def test_a_colour_pickles_and_shows_its_parts():
    assert repr(pickle.loads(pickle.dumps(Easel().value("color(1, 2, 3)")))) == "color(1, 2, 3)"
