"""A hint that writes the physics anew loses nothing else that the learner has made."""

import pytest

from engine.course.stages import stage
from tests.course.building import FLAT, HAIR, edited, written
from tests.course.hints.hinting import comments_in, hint_for, new_rows

LOWER_CIRCLE = "    circle(positionX, positionY2, 30)\n"
OWN_LINES = """\
    # Grab the lower one.
    gap = dist(mouseX, mouseY, positionX, positionY2)
    if mousePressed and gap < reach:
        positionY2 = mouseY  # follow
        grabs += 1
    elif positionY > 380:
        velocityY = -abs(velocityY)
    circle(positionX + 5, positionY - 5, 4)
    text(grabs, 9, 20)
"""
HANDLER = """

def keyPressed():
    global velocityX, grabs
    velocityX = 40  # a shove
    grabs = 0
"""


def test_a_rebuilt_chain_keeps_its_mouse_keys_bounce_wind_and_drawing():
    text = edited(
        FLAT["second-mass"] + OWN_LINES + HANDLER,
        *("damping = 4\n", "damping = 4\nwind = 5\nreach = 30\ngrabs = 0\n"),
        *("global positionY2, velocityY2", "global positionY2, velocityY2, grabs"),
        *("springX + dragX", "springX + dragX + wind"),
    )
    hint = hint_for("many", text)
    own_lines = edited(
        OWN_LINES,
        *("positionY2", "position[-1].y", "positionY", "position[1].y"),
        *("positionX", "position[1].x", "velocityY", "velocity[1].y"),
    )
    assert own_lines in hint.text
    assert edited(HANDLER, "velocityX, ", "", "velocityX", "velocity[1].x") in hint.text
    assert "def draw():\n    global grabs\n" in hint.text
    assert "\nreach = 30\n" in hint.text
    assert "\ngrabs = 0\n" in hint.text
    assert "PVector(wind, mass * gravity)" in hint.text
    assert comments_in(hint.text) == comments_in(text)


BIRD = """\
class Bird:
    def __init__(self):
        self.x = 0

    def fly(self):
        self.x += 9 * timeStep
        text("v", self.x, 30)


bird = Bird()
sunY = 20


"""


def test_scenery_that_moves_with_the_time_step_goes_on_moving():
    scenery = "    bird.fly()\n    sunY += 2 * timeStep\n    circle(350, sunY, 20)\n"
    text = edited(
        FLAT["second-mass"] + scenery,
        *("def draw", f"{BIRD}def draw"),
        *("global positionY2", "global sunY, positionY2"),
    )
    hint = hint_for("many", text)
    assert hint.text.endswith(scenery)
    assert "    global sunY\n" in hint.text
    assert new_rows(hint.text, BIRD) == []


def test_a_rebuilt_sketch_keeps_its_class_and_its_functions():
    text = written("classes", "second-mass")
    definitions = text[text.index("class Ball") : text.index("def setup")]
    hint = hint_for("many", text)
    assert definitions in hint.text
    assert definitions in hint_for("rest-length", hint.text).text


@pytest.mark.parametrize(
    "edits",
    [
        (
            "    forceY -= springY2\n",
            "    forceY -= springY2\n    if keyPressed:\n        forceY = 0\n",
        ),
        ("    positionX += v", "    if not mousePressed:\n        positionX += v"),
        (LOWER_CIRCLE, LOWER_CIRCLE + "    text(forceY, 9, 20)\n"),
    ],
)
def test_there_is_no_hint_if_own_work_cannot_be_carried_over(edits):
    assert hint_for("many", edited(FLAT["second-mass"], *edits)) is None


def test_there_is_no_hint_if_the_hair_would_no_longer_hang_from_the_learners_own_root():
    assert hint_for("hairstyle", HAIR["grabbed"]) is None


def test_a_push_that_is_a_plain_number_survives_the_change_to_vectors():
    text = edited(stage("rename"), "springX + dragX", "springX + dragX + 25")
    assert "weight = PVector(25, mass * gravity)" in hint_for("vectors", text).text
