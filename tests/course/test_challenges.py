import pytest

from engine.course.challenges import Attempt
from engine.course.course import Course
from engine.course.lessons import Check
from engine.live.script import Script
from engine.live.sketch import Options
from tests.course.sample import SPRING


def attempt(course, source=SPRING, **tweaks):
    lesson = course.lessons[0]
    script = Script(course.target_of(lesson).path, source.encode())
    return Attempt(course, lesson, script, tweaks, Options())


def verdict(course, source=SPRING, **tweaks):
    *_, last = attempt(course, source, **tweaks).judge(course.lessons[0].challenge[0])
    return last


def test_feedback_says_how_far_off_it_is(course):
    assert verdict(course).feedback == "It rests at 331. That is 50 from the goal."
    assert verdict(course, stiffness=4).feedback == "It rests at 256. That is 25 from the goal."


def test_a_tweak_and_an_edit_both_solve_it(course):
    assert verdict(course, stiffness=3).met
    assert verdict(course, SPRING.replace("stiffness = 2", "stiffness = 3")).met


@pytest.mark.parametrize(
    ("old", "new", "tweaks", "name"),
    [
        ("", "", {"timeStep": 0}, "timeStep"),
        ("", "", {"mass": 20}, "mass"),
        ("", "", {"stiffness": 3, "positionY": 281}, "positionY"),
        ("timeStep = 0.28", "timeStep = 0.28 * 0", {}, "timeStep"),
        ("mass = 30", "mass = 30\nmass -= 10", {}, "mass"),
        ("global positionY, velocityY", "global positionY, velocityY, mass; mass = 20", {}, "mass"),
    ],
)
def test_only_the_named_constants_may_change(course, old, new, tweaks, name):
    assert verdict(course, SPRING.replace(old, new), **tweaks).feedback.startswith(
        f"Put {name} back"
    )


@pytest.mark.parametrize(
    ("source", "tweaks", "words"),
    [
        (SPRING.replace("circle", "circl"), {}, "circl"),
        (SPRING, {"stiffness": 1e5}, "blew up"),
        (SPRING + "    exit()\n", {}, "exit()"),
        (SPRING + "    if frameCount == 300: positionY = None\n", {}, "needs a number"),
    ],
)
def test_a_sketch_that_fails_gets_a_verdict(course, source, tweaks, words):
    assert words in verdict(course, source, **tweaks).feedback


def test_a_check_can_set_a_constant_that_the_learner_must_add(course):
    course.lessons[0].challenge[0].check = [Check("rest", "positionY", near=336, set={"wind": 10})]
    assert "wind = a number" in verdict(course).feedback
    assert not verdict(course, "wind = 0\n" + SPRING).met
    assert verdict(course, "wind = 0\n" + SPRING.replace("force = ", "force = wind + ")).met


def test_the_first_pass_is_kept_with_what_earned_it(course):
    for stiffness in (3, 3.01):
        attempt(course, stiffness=stiffness).record_pass(course.lessons[0].challenge[0])
    course.restore(course.lessons[0])
    later = Course(course.folder.root)
    assert later.passes(later.lessons[0]) == 1
    earned = later.store.get("pass", "spring")["rest"]
    assert (earned["source"], earned["tweaks"]) == (SPRING, [["stiffness", 3]])
