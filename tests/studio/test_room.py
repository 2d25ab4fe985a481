"""What a learner can read on a laptop of 1366 x 768, and what the card says of their code."""

import re

import numpy as np
import pytest

from engine.api.basics.vector import PVector
from engine.course.course import Course
from engine.course.stages import STAGES, catch_up, stage
from engine.course.tasks import Verdict
from engine.motion.values import line_value
from engine.studio.editor.glyphs import Grid
from engine.studio.editor.lines import follow_row
from engine.studio.panels import step_text as card
from engine.studio.ui.keys import as_shown
from engine.studio.ui.pen import Pen
from engine.studio.ui.theme import CODE, DARK, SMALL_CODE
from tests.studio.test_steps import verdict

LAPTOP = 1358, 672  # what is left of its screen


def code_area(app):
    return app.controls.find("code").press.__self__


def words_shown(app, monkeypatch):
    shown = []
    write = Pen.text

    def text(pen, words, *arguments, **options):
        shown.append(words)
        return write(pen, words, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Pen, "text", text)
        app.studio.screen.paint_all()
    return " ".join(shown)


def repaint(app):
    app.studio.screen.fit_window()
    app.studio.screen.paint_all()


def test_no_line_of_the_course_wraps_in_the_code_or_on_a_card(launch):
    app = launch("1", size=LAPTOP)
    pen = app.studio.screen.pen
    folder = app.course.folder
    assert Grid.of(pen, SMALL_CODE).width <= card.SMALL_CODE_CELL
    too_long = set()
    for lesson in app.course.lessons:
        names = [lesson.sketch, *folder.helpers_of(lesson.sketch)]
        texts = [(folder.root / name).read_text("utf-8") for name in names]
        for step in lesson.steps:
            app.workspace.go_to(lesson, step)
            app.workspace.shows_code = True
            repaint(app)
            # A line number of three digits takes one more cell.
            cells = code_area(app).size.cells - (len(app.session.editor.buffer.lines) < 100)
            for text in [STAGES[step.id]] if step.kind == "build" else [*texts, step.lines]:
                too_long |= {line for line in text.split("\n") if len(line) > cells}
            room = app.controls.find(("step", step.id)).area.rect.width - 32
            assert card.width_for_code(step) <= room, step.id
            assert app.studio.screen.stage.width >= 330, step.id
    assert (too_long, pen.zoom, Grid.of(pen, CODE).width) == (set(), 1, 8)


def test_the_card_changes_its_width_at_most_once_in_a_lesson(launch):
    app = launch("1", size=LAPTOP)
    for lesson in app.course.lessons[:6]:
        lefts = []
        for step in lesson.steps:
            app.workspace.go_to(lesson, step)
            app.studio.screen.fit_window()
            lefts.append(app.studio.screen.stage.left)
        assert lefts == sorted(lefts), lesson.id
        assert len(set(lefts)) <= 2, lesson.id


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (6e-28, "≈0"),
        (-0.00012, "-0.00012"),
        (0.0, "0"),
        (331.00004, "331"),
        (PVector(-6e-28, 0.71634), "≈0, 0.716"),
        (PVector(-0.0012345, -12.3456), "-0.001, -12.35"),
        (np.array([1.0, 2.5]), "1, 2.5"),
        ([PVector(0, 0)] * 12, ""),
        ([], ""),
        (np.zeros((30, 2)), ""),
    ],
)
def test_values_are_short_and_whole(value, text):
    assert line_value(value) == text


def test_a_mass_at_rest_shows_no_exponent(own_sketch, monkeypatch):
    app = own_sketch("def draw():\n    speed = 6e-28 * mouseX + 6e-28\n    all = [0] * 12\n")
    app.step()
    assert [readout.text for readout in app.report.readouts.values()] == ["≈0"]
    assert "≈0" in words_shown(app, monkeypatch)


def test_a_slider_that_does_nothing_says_so_until_a_line_reads_it(launch, monkeypatch):
    app = launch("3", size=LAPTOP)
    app.go_to("damp")
    app.save(app.path.read_text(), stage("spring"))
    assert "No line of the sketch reads damping" in app.controls.find(("slider", "damping")).tip
    app.place(("slider", "damping"))
    assert words_shown(app, monkeypatch).count("not used yet") == 1
    app.save(stage("spring"), stage("damp"))
    app.until(lambda: not app.controls.find(("slider", "damping")).tip)
    assert "not used yet" not in words_shown(app, monkeypatch)


@pytest.mark.parametrize("mistake", ["def draw(", "1 / 0\ndef draw()"])
def test_a_lesson_whose_sketch_does_not_load_offers_to_restore_it(
    launch, fresh_course, monkeypatch, mistake
):
    path = fresh_course / "sketches/02_spring_mass.py"
    original = path.read_text()
    path.write_text(original.replace("def draw()", mistake))
    app = launch("2", size=LAPTOP)
    problem = app.until(lambda: app.session.editor.problem)
    app.settle()
    shown = words_shown(app, monkeypatch)
    assert app.guide.step.title in shown
    assert f"{problem.place}: {problem.cause} Mend it" in shown
    app.click("restore")
    app.until(lambda: app.report.picture and not app.session.editor.problem)
    assert (path.read_text(), app.controls.find("restore")) == (original, None)


def test_feedback_marks_its_line_and_a_click_on_it_scrolls_there(launch):
    app = launch("3", size=LAPTOP)
    app.go_to("damp")
    verdict(app)
    text = stage("spring") + "\n" * 40 + "spare = 1\n"
    app.save(app.path.read_text(), text)
    app.until(lambda: app.guide.attempted)
    verdict(app)
    row = text.count("\n") - 1
    app.guide.verdict = Verdict(False, "Look here.", row + 1)
    app.settle()
    assert row not in code_area(app).rows_in_view
    app.click("feedback")
    area = code_area(app)
    colour = app.pixel((area.rect.centerx, area.y(row, 0.5)))
    assert "#{:02x}{:02x}{:02x}".format(*colour) == DARK.advice_ground


def test_the_card_says_where_in_a_long_lesson_the_learner_is(launch, monkeypatch):
    app = launch("3")
    steps = app.guide.lesson.steps
    for step in steps:
        step.part = ""
    steps[1].part = "Lists"
    steps[4].part = "Loops"
    app.go_to(steps[2].id)
    assert f"Step 3 of {len(steps)}  ·  Lists, 2 of 3" in words_shown(app, monkeypatch)


def test_start_typing_opens_the_line_where_the_cards_first_code_belongs(fresh_course):
    """At the top any place will do, but inside a function the order matters."""
    steps = [step for lesson in Course(fresh_course).lessons for step in lesson.steps]
    for step in steps:
        if step.kind == "build" and step.type_after:
            before = catch_up(step.id)
            row = step.typing_line(before) - 1
            first = next(line.strip() for line in step.text.split("\n") if line.startswith("    "))
            lines = stage(step.id).split("\n")
            if first in lines:
                assert re.match(r"\w+ = ", before.split("\n")[row]), step.id
            else:
                under = lines[follow_row(before, stage(step.id), row) + 1 :]
                assert next(filter(None, under)).strip() == first, step.id


def test_the_last_step_offers_a_gif_and_a_web_page_once_it_is_met(launch):
    app = launch("6", size=LAPTOP)
    step = next(step for step in app.guide.lesson.steps if step.share)
    app.go_to(step.id)
    verdict(app)
    assert not app.controls.find("share gif")
    app.save(app.path.read_text(), stage(step.id))
    app.until(lambda: app.guide.is_met)
    app.step(3)
    assert app.controls.find("share page")
    app.click("share gif")
    app.until(lambda: list(app.course.folder.root.rglob("*.gif")))


def test_catch_me_up_stays_clear_of_every_place_that_another_button_has_had(launch):
    app = launch("6", size=LAPTOP)
    places = []
    others = []
    for step in app.guide.lesson.steps:
        app.go_to(step.id)
        for _ in range(3):
            repaint(app)
            for key in "hint", "back", "next", "type", "lab":
                if control := app.controls.find(key):
                    others.append(control.rect)
            if control := app.controls.find("catch up"):
                places.append(control.rect)
            if app.guide.hints_left:
                app.guide.show_hint()
    assert max(place.bottom for place in places) + 30 < min(other.top for other in others)


def test_catch_me_up_says_how_to_take_it_back(launch, monkeypatch):
    app = launch("6")
    app.go_to(app.guide.lesson.steps[11].id)
    own = app.session.editor.text
    app.click("catch up")
    app.until(lambda: "Started again" in app.session.notice)
    assert app.session.editor.text != own
    assert f"{as_shown('Ctrl+Z')} takes it back" in words_shown(app, monkeypatch)
    app.command("z")
    assert app.session.editor.text == own


def test_tabs_keep_clear_of_rename(launch):
    app = launch("6", size=LAPTOP)
    step = next(step for step in app.guide.lesson.steps if step.share)
    app.go_to(step.id)
    app.save(app.path.read_text(), stage(step.id))
    app.until(lambda: app.controls.find(("tab", 3)))
    assert not any(app.controls.find(("tab", number)).tip for number in range(4))  # none is cut
    assert app.controls.find(("tab", 3)).rect.right + 5 < app.controls.find("rename").rect.left
