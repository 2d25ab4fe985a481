"""Feedback names the learner's own mistake at its line, and a flourish is no mistake."""

import pytest

from engine.advice.silent import notes
from engine.course.stages import stage
from engine.live.source.source import Tweak
from tests.advice.learner import click_through, problem_in
from tests.course.building import PATH, edited, verdict, written

SPRING_LINES = "    stretchY = positionY - anchorY\n    springY = -stiffness * stretchY\n"
# Short names, and each direction's sums on one line.
TERSE = """\
g = 10
m = 30
dt = 0.2
k = 7
damping = 4
x = 120
y = 90
across = 0
down = 0


def draw():
    global x, y, across, down
    down += (m * g - k * (y - 140) - damping * down) / m * dt
    y += down * dt
    across += (-k * (x - 210) - damping * across) / m * dt
    x += across * dt
    background(255)
    coil(210, 140, x, y)
    circle(x, y, 24)
"""


def told(step, text):
    """The feedback on a sketch that does not pass, and the line that it marks."""
    result = verdict(step, text)
    assert not result.met
    return result.feedback, text.split("\n")[result.line - 1].strip()


def test_an_old_line_that_overwrites_the_new_sum_is_named():
    text = edited(stage("spring"), "+ springY\n", "+ springY\n    forceY = weight\n")
    assert told("spring", text) == (
        "Line 21 overwrites forceY, so the value from line 20 is never used. Delete line 21.",
        "forceY = weight",
    )


def test_forces_at_the_top_pass_until_they_have_to_change():
    weight = "weight = mass * gravity\n"
    falling = edited(stage("fall"), f"    {weight}", "", "\n\ndef", f"{weight}\n\ndef")
    assert verdict("fall", falling).met
    assert notes(PATH, falling) == ()

    at_top = SPRING_LINES.replace("    ", "")
    swinging = edited(stage("spring"), SPRING_LINES, "", "\n\ndef", f"{at_top}\n\ndef")
    assert told("spring", swinging) == (
        "Lines 12 and 13 run only once, so springY stays the same while positionY changes. "
        "Move them into draw().",
        "stretchY = positionY - anchorY",
    )


def test_a_line_that_runs_once_is_not_blamed_for_another_mistake():
    text = edited(stage("fall"), "\n\ndef", "anchorY = 150\nmark = positionY + 50\n\n\ndef")
    text += "    point(0, mark)\n"
    assert verdict("spring", text).feedback.startswith("Nothing pulls it back yet")


def test_missing_brackets_are_named():
    feedback, line = told("spring", edited(TERSE, "k * (y - 140)", "k * y - 140"))
    assert "Line 14 needs brackets: (y - 140)" in feedback
    assert line.startswith("down +=")

    text = edited(stage("spring"), "forceY / mass", "weight + springY / mass")
    text = edited(text, "    forceY = weight + springY\n", "")
    assert "needs brackets: (weight + springY)" in told("spring", text)[0]


def test_two_spellings_are_both_named_and_the_odd_one_is_mended():
    text = edited(stage("move-it"), "positionY = 100", "positiony = 100")
    assert "Line 9 has positiony, and line 15 has positionY" in told("move-it", text)[0]
    assert click_through(text) == stage("move-it")


@pytest.mark.parametrize("odd", ["positiony", "positonY", "PositionY"])
@pytest.mark.parametrize("step", ["draw-it", "move-it", "damp"])
def test_a_repair_never_spreads_a_slip(step, odd):
    right = stage(step)
    at_the_top = right.replace("positionY", odd, 1)
    everywhere_else = right.replace("positionY", odd).replace(odd, "positionY", 1)
    for text in at_the_top, everywhere_else:
        assert problem_in(text)
        assert click_through(text) == right


def test_one_velocity_for_both_directions_is_named():
    text = edited(TERSE, "across = 0\n", "", "across, ", "", "across", "down")
    feedback, line = told("sideways", text)
    assert "both move by down, so one velocity serves both directions" in feedback
    assert line == "x += down * dt"


def test_a_coil_that_is_left_behind_passes_with_a_remark():
    assert verdict("sideways", TERSE).feedback == ""
    result = verdict("sideways", edited(TERSE, "140, x, y", "140, 210, y"))
    assert (result.met, result.line) == (True, 19)
    assert "The coil on line 19 does not reach the mass" in result.feedback


def test_a_number_in_place_of_a_constant_is_named():
    feedback, line = told("damp", edited(TERSE, "damping * down", "3 * down"))
    assert "the number 3 where damping belongs" in feedback
    assert line.startswith("down +=")


def test_feedback_keeps_to_their_names_and_numbers():
    assert told("spring", edited(TERSE, "- k * (y", "- 3 * k * (y"))[0] == (
        "It swings as if k were 21, and not 7."
    )
    assert "when dt changes" in told("fall", edited(TERSE, "y += down * dt", "y += down"))[0]


@pytest.mark.parametrize("sign", "+-")
def test_drag_that_is_passed_up_the_chain_is_named(sign):
    text = edited(written("flat", "second-mass"), "-= springY2", f"-= springY2 {sign} dragY2")
    assert told("second-mass", text) == (
        "The lower mass's drag also acts on the mass above it. Each should feel only its own. "
        "Look at line 34.",
        f"forceY -= springY2 {sign} dragY2",
    )


METRES = """\
gravity = 9.81
mass = 0.4
timeStep = 0.02
stiffness = 12
damping = 0.2
height_m = 1.6
rising = 0


def draw():
    global height_m, rising
    force = -mass * gravity + stiffness * (1.8 - height_m) - damping * rising
    rising += force / mass * timeStep
    height_m += rising * timeStep
    background(255)
    circle(200, 400 - 150 * height_m, 20)
"""


@pytest.mark.parametrize(
    "edits",
    [
        (),
        ("circle(200, 400 - 150 * height_m, 20)", "scale(150)\n    circle(1, 2.6 - height_m, 0.1)"),
    ],
)
def test_a_sketch_in_metres_passes_even_with_y_upward(edits):
    for step in "draw-it", "move-it", "wipe", "fall", "spring", "damp":
        assert verdict(step, edited(METRES, *edits)).met, step


def test_a_scale_hides_no_mistake():
    text = edited(METRES, "-mass * gravity", "-2 * mass * gravity")
    assert told("fall", text)[0] == "It falls as if gravity were 19.6, and not 9.81."


LINK = "        show(position[i - 1], position[i])\n"
SHAPE = """\
    noFill()
    beginShape()
    for place in position:
        vertex(place.x, place.y)
    endShape()
"""
FLOURISHES = {
    "one shape for a strand": (LINK, SHAPE),
    "polylines": (LINK, "    polylines([[place.x, place.y] for place in position])\n"),
    "shorter at random": ("range(massCount)", "range(int(massCount * random(0.5, 1)))"),
    "longer at random": ("range(massCount)", "range(massCount + int(random(8)))"),
    "a trembling lean": ("character.lean(n, strandCount)", "random(-2, 2)"),
    "a swaying lean": ("character.lean(n, strandCount)", "2 * sin(n + frameCount / 9)"),
}


@pytest.mark.parametrize("flourish", FLOURISHES)
def test_hair_with_a_flourish_passes(flourish):
    text = edited(stage("hairstyle"), *FLOURISHES[flourish])
    for step in "fall", "many", "curl", "ponytail":
        result = verdict(step, text)
        assert result.met, f"{step}: {result.feedback}"


def test_hair_that_is_drawn_as_dots_can_go_on_the_head():
    text = edited(stage("hairstyle"), "line(top.x, top.y, end.x, end.y)", "circle(end.x, end.y, 6)")
    assert verdict("hairstyle", text).met


def test_strands_that_ignore_their_count_get_a_true_reason():
    text = edited(stage("hairstyle"), "range(massCount)", "range(int(random(4, 7)))")
    assert told("many", text)[0] == (
        "The check tried massCount at 6 and at 40. The strands were no longer."
    )


def test_a_thread_made_with_sliders_is_not_in_the_file():
    text = edited(stage("thread"), "massCount = 36", "massCount = 4")
    assert not verdict("thread", text, {"massCount": Tweak(36, 4)}).met


@pytest.mark.parametrize("start", ["5, 5", "4, 6", "0, 7", "-7, 0"])
@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("spring -= support", "spring += support"),
        ("span - wanted", "span + wanted"),
        ("PVector(0, restLength)", "PVector(0, -restLength)"),
    ],
)
def test_a_wrong_sign_in_the_curl_is_named_wherever_the_strand_starts(start, right, wrong):
    text = edited(stage("curl"), "5, 5", start, "massCount = 36", "massCount = 16")
    feedback, line = told("curl", edited(text, right, wrong))
    assert ("on its head" in feedback, wrong in line) == (True, True)


@pytest.mark.parametrize("turn", ["i", "0.4 * i", "3 * sin(i)"])
def test_ringlets_pass_unless_their_support_pushes_away(turn):
    text = edited(stage("curl"), "5, 5", "4, 6", "1.5 * sin(i * 0.6)", turn)
    assert verdict("curl", text).met
    feedback, line = told("curl", edited(text, "-= support", "+= support"))
    assert ("never comes to rest" in feedback, "+= support" in line) == (True, True)
