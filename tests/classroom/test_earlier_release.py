"""Marks stay true for whoever began with the release before the small steps."""

import tomllib
from pathlib import Path

import pytest

from engine.classroom.gradebook import Gradebook
from engine.classroom.handin import HandIn
from engine.course import given_code
from engine.course.course import Course
from engine.course.stages import MILESTONES
from engine.live.source.source import Source

GIVEN = tomllib.loads(
    Path(given_code.__file__).with_name("unlabelled_stages.toml").read_text("utf-8")
)
OWN = "y = 5\nspeed = 0\ndef draw():\n    global y, speed\n    circle(9, y, 9)\n"


def test_the_physics_projects_count_apart_from_the_required_tasks():
    hand_in = HandIn("Ada", facts={("pass", "real-spring"): {"rest": {}}})
    book = Gradebook([hand_in])
    assert (len(book.required), book.score(hand_in), book.optional_score(hand_in)) == (29, 0, 1)
    assert book.position_of(hand_in).task.name == "real-spring/stiffness"


def steps_of(course):
    return {step.id: (lesson, step) for lesson in course.lessons for step in lesson.build_steps}


def standings_once_met(course, text, *step_ids):
    path = course.my_simulation()
    places = [steps_of(course)[step_id] for step_id in step_ids]
    for place in places:
        course.progress.record_check(*place, Source(path, {path: text}), met=True)
    return [course.progress.standing(*place) for place in places]


@pytest.mark.parametrize(
    ("text", "passed", "expected"),
    [
        (GIVEN["curl"], ["curl"], "caught up, caught up, passed"),
        (GIVEN["curl"].replace("= 20", "= 25") + "# mine\n", [], "caught up, caught up, passed"),
        (GIVEN["ponytail"], ["ponytail"], "caught up, caught up, caught up"),
        (GIVEN["many"], MILESTONES[:6], "caught up, caught up, passed"),
        (GIVEN["curl"], MILESTONES[:-1], "passed, passed, passed"),
        (OWN, [], "passed, passed, passed"),
    ],
    ids=["given", "edited", "built on", "given less", "typed from the cards", "own"],
)
def test_what_its_catch_me_up_wrote_earns_no_new_pass(tmp_path, text, passed, expected):
    course = Course(tmp_path / "course")
    course.store.put("step", "curly-hair", {"id": "ponytail"})
    for step_id in passed:
        course.store.put("pass", steps_of(course)[step_id][0].id, {step_id: {"source": text}})
    assert ", ".join(standings_once_met(course, text, "sideways", "lists", "curl")) == expected


@pytest.mark.parametrize("has_used_the_window", [False, True])
def test_a_newcomer_who_writes_the_same_lines_passes(tmp_path, has_used_the_window):
    course = Course(tmp_path / "course")
    if has_used_the_window:
        for step_id in "fall", "spring":
            course.progress.remember_step(*steps_of(course)[step_id])
    assert standings_once_met(course, GIVEN["damp"], "fall", "damp") == ["passed", "passed"]
