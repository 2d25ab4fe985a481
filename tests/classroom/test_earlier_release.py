"""Marks stay true for whoever began with the release before the small steps."""

from engine.classroom.gradebook import Gradebook
from engine.classroom.handin import HandIn


def test_the_physics_projects_count_apart_from_the_required_tasks():
    hand_in = HandIn("Ada", facts={("pass", "real-spring"): {"rest": {}}})
    book = Gradebook([hand_in])
    assert (len(book.required), book.score(hand_in), book.optional_score(hand_in)) == (29, 0, 1)
    assert book.position_of(hand_in).task.name == "real-spring/stiffness"
