"""A number that a step leaves the learner to find out is held, and shown nowhere."""

import re

import pygame
import pytest

from engine.course.lessons import lessons_from
from engine.course.schema import LessonsError
from engine.errors import UserError
from engine.studio.ui.pen import Pen

LESSON = """\
springlab = 1
[[lesson]]
id = "one"
title = "One"
sketch = "sketches/one.py"
[[lesson.step]]
hidden = { stiffness = 45 }
"""


@pytest.fixture
def written(monkeypatch):
    """Every text that is painted, in the window or on a saved picture."""
    texts = []
    paint = Pen.text

    def text(pen, words, *arguments, **options):
        texts.append(words)
        return paint(pen, words, *arguments, **options)

    monkeypatch.setattr(Pen, "text", text)
    return texts


def giving_it_away(texts):
    return [text for text in texts if re.search(r"\b45\b.*N/m|^45$|stiffness = \d", text)]


@pytest.fixture
def app(fresh_course, launch):
    lessons = fresh_course / "lessons.toml"
    text = lessons.read_text("utf-8")
    slider = "mass = { min = 0.1, max = 1 }\n"
    assert slider in text
    lessons.write_text(
        text.replace(slider, slider + "stiffness = { min = 1, max = 99 }\n"), "utf-8"
    )
    app = launch("real-spring")
    app.go_to("stiffness")
    return app


def test_it_is_not_on_a_slider_in_the_lab_or_on_a_saved_picture(app, written):
    app.step(30)
    assert app.controls.find(("slider", "mass"))
    assert not app.controls.find(("slider", "stiffness"))
    app.click("lab")
    app.click(("lab", "Vary"))
    assert app.controls.find(("lab", "Vary", "gravity"))
    assert not app.controls.find(("lab", "Vary", "stiffness"))

    lab = app.session.instruments.lab
    lab.start(lab.experiment(app.report))
    app.until(lambda: lab.results)
    assert round(lab.results.fit(0).curve.coefficient, 3) == 0.937
    app.workspace.exports.save_lab()
    app.session.instruments.toggle_plotted("stretch")
    app.until(lambda: app.report.readings.curves)
    app.workspace.exports.save_plot()
    assert sum("gravity = 9.81" in text for text in written) == 2
    assert giving_it_away(written) == []


def test_it_is_held_and_its_code_stays_out_of_view(app):
    app.type_value("mass", "0.7")
    app.command("u")
    assert (app.number("mass"), app.number("stiffness")) == (0.5, 45)
    for key in pygame.K_F2, pygame.K_F8:
        app.press(key)
    for letter in "fds":
        app.command(letter)
    app.click("views")
    app.click(("view", "code"))
    assert (app.workspace.shows_code, "hides the code" in app.session.notice) == (False, True)
    assert "45" not in app.session.editor.text
    with pytest.raises(UserError, match="hides the code"):
        app.workspace.exports.save_web_page(app.course)

    app.workspace.close_popup()
    app.settle()
    app.go_to("look")
    assert (app.number("stiffness"), app.workspace.shows_code) == (20, True)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('id = "look"', "views without code"),
        ('id = "fall"\nkind = "build"\nviews = []', "is not for"),
    ],
)
def test_a_step_that_shows_code_cannot_hide_a_number(keys, words):
    with pytest.raises(LessonsError, match=words):
        lessons_from((LESSON + keys).encode())
