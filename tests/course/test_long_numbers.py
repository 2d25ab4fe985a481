"""A number with more digits than a tweak keeps, such as 1 / 60, is held like any other."""

from pathlib import Path

import pytest

from engine.course.checks.judge import judge
from engine.course.steps import Step
from engine.course.tasks import Challenge, Check
from engine.live.source.library import tweaked
from engine.live.source.source import Source

PATH = Path("no_such_sketch.py").absolute()
SKETCH = "timeStep = {}\nspeed = 2\ny = 0\n\ndef draw():\n    global y\n    y += speed * timeStep\n"
LONG = ["1 / 60", "1 / 3", "0.016666666666666666", "0.1 + 0.2"]


def verdict(original, text, **forced):
    step = Step("go", "tweak")
    check = Check("final", "y", at_least=0.1, set=forced)
    step.challenge = Challenge("go", "", "", [check], may_change=["speed"], frames=10)
    return judge(step, SKETCH.format(original), Source(PATH, {PATH: SKETCH.format(text)}))


@pytest.mark.parametrize("number", LONG)
def test_a_challenge_holds_it_even_if_it_is_typed_over(number):
    assert verdict(number, number).met
    assert verdict(number, "0").met


def test_a_check_can_set_it():
    assert verdict("0", "0", timeStep=1 / 60).met


def test_code_that_really_changes_it_is_still_refused():
    assert "must stay" in verdict("1 / 60", "abs(1 / 59.999999)").feedback


@pytest.mark.parametrize("number", [1 / 60, 0.1 + 0.2])
def test_going_back_to_the_files_own_number_leaves_no_change(number):
    source = tweaked(Source(PATH, {PATH: SKETCH.format(number)}), {"timeStep": number})
    assert source.tweaks["timeStep"].value == number
