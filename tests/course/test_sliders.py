"""The numbers that a slider gives."""

import pytest

from engine.course.sliders import Slider


@pytest.mark.parametrize(
    "slider", [Slider(-10, 40), Slider(0.005, 1, log=True), Slider(1, 50, whole=True)]
)
def test_a_slider_gives_short_numbers_in_order(slider):
    values = [slider.value_at(place / 200) for place in range(201)]
    assert values == sorted(values)
    assert (values[0], values[-1]) == (slider.min, slider.max)
    assert max(len(repr(value)) for value in values) <= 7
    assert slider.fraction_of(values[100]) == pytest.approx(0.5, abs=0.02)
    assert slider.nudged(values[0], 1) > values[0]
