"""What a teacher would naturally write in lessons.toml means what they would expect."""

import pytest

from engine.course.lessons import lessons_from

LESSON = 'springlab = 1\n[[lesson]]\nid = "one"\ntitle = "One"\nsketch = "sketches/one.py"\n'
STEP = '[[lesson.step]]\nid = "look"\n'


def lesson_with(keys):
    return lessons_from((LESSON + keys).encode())[0]


def test_one_note_needs_no_brackets():
    assert lesson_with('notes = "One paragraph."').notes == ["One paragraph."]


@pytest.mark.parametrize("table", ["", STEP])
@pytest.mark.parametrize(
    ("written", "plot"), [('"y"', ["y"]), ('["x", "y"]', ["x", "y"]), ('""', [])]
)
def test_plot_is_a_name_or_a_list_in_a_lesson_and_in_a_step(table, written, plot):
    assert lesson_with(f"{table}plot = {written}").steps[0].plot == plot


@pytest.mark.parametrize(
    ("keys", "views"), [("", ["code", "plot"]), ('views = ["phase"]', ["phase"])]
)
def test_a_steps_plot_shows(keys, views):
    assert lesson_with(f'{STEP}plot = "y"\n{keys}').steps[0].views == views
