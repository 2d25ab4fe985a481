"""A Y that is left in a line for x is named at its line, even on a slow machine."""

import re

import pytest

from engine.course.stages import stage
from tests.course.building import edited, with_one_line_sums
from tests.course.test_misplaced import told_in_no_time

DRAG = "dragX = -damping * velocityX"
X_LINES = re.findall(r"(?s)    stretchX.*?\n\n", stage("sideways"))[0]
ONE_Y = edited(stage("sideways"), DRAG, "dragX = -damping * velocityY")
HOLDING = """\
    if mousePressed:
        positionX = mouseX
        positionY = mouseY
"""


def with_x_lines_above(start):
    return edited(stage("sideways"), X_LINES, "", f"    {start}", f"{X_LINES}    {start}")


@pytest.mark.parametrize("above", ["weight =", "forceY =", "background"])
@pytest.mark.parametrize(
    ("steps", "drag", "in_sum", "words"),
    [
        (["sideways"], "dragX = -damping * velocityY", "dragX", "velocityY where velocityX"),
        (["sideways"], "drag2 = -damping * velocityY", "drag2", "velocityY where velocityX"),
        (["sideways"], "dragY = -damping * velocityY", "dragY", "dragY where dragX"),
        (["across", "sideways"], "dragY = -damping * velocityY", "dragX", "dragY where dragX"),
        (["across", "sideways"], "dragY = -damping * velocityX", "dragX", "dragY where dragX"),
    ],
)
def test_a_copied_drag_line(above, steps, drag, in_sum, words, monkeypatch):
    text = edited(with_x_lines_above(above), "+ dragX", f"+ {in_sum}", DRAG, drag)
    for step in steps:
        feedback, line = told_in_no_time(step, text, monkeypatch)
        assert (words in feedback, line) == (True, drag)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (re.sub(r"(\w+)([XY])\b", lambda m: f"{m[1]}_{m[2].lower()}", ONE_Y), "velocity_y where"),
        (re.sub(r"(\w+)([XY])\b", lambda m: m[2].lower() + m[1].title(), ONE_Y), "yVelocity where"),
        (edited(ONE_Y, "velocityX", "vx", "velocityY", "vy"), "vy where vx"),
        (with_one_line_sums(ONE_Y), "velocityY where"),
        (edited(ONE_Y, "    background", HOLDING + "    background"), "velocityY where"),
        (ONE_Y + '    text(f"é {[positionY for _ in range(2)]}", 9, 9)\n', "velocityY where"),
    ],
    ids=["snake", "prefix", "short", "one line", "mouse", "label"],
)
def test_it_is_found_in_other_styles(text, words, monkeypatch):
    feedback, line = told_in_no_time("sideways", text, monkeypatch)
    assert (words in feedback, "damping" in line) == (True, True)


def test_of_two_ys_the_first_is_named(monkeypatch):
    text = edited(ONE_Y, "springX = -stiffness * stretchX", "springX = -stiffness * stretchY")
    assert told_in_no_time("sideways", text, monkeypatch) == (
        "Line 32 has stretchY where stretchX belongs.",
        "springX = -stiffness * stretchY",
    )


@pytest.mark.parametrize("step", ["across", "sideways"])
def test_a_circle_that_is_drawn_at_y_twice(step, monkeypatch):
    text = edited(stage(step), "circle(positionX", "circle(positionY")
    feedback, line = told_in_no_time(step, text, monkeypatch)
    assert "positionY where positionX belongs" in feedback
    assert line.startswith("circle")


def test_a_line_that_rightly_has_both_letters_is_not_blamed(monkeypatch):
    text = edited(ONE_Y, "    stretchX", "    labelX = positionX + positionY / 9\n    stretchX")
    assert told_in_no_time("sideways", text, monkeypatch)[1] == "dragX = -damping * velocityY"
