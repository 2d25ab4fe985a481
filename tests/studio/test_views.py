"""The timeline, look-ahead, energy, challenges and exports."""

import csv

import pygame
import pytest
from PIL import Image
from pygame import MOUSEBUTTONDOWN, MOUSEBUTTONUP

from engine.course.folder import shipped_folder
from engine.course.lessons import load_lessons
from engine.studio.panels.listing import Listing
from engine.studio.panels.plot import plottable
from engine.studio.panels.views import TIPS

LESSONS = [lesson.id for lesson in load_lessons(shipped_folder() / "lessons.toml")]


def test_scrubbing_back_and_playing_on_repeats_the_run(launch):
    app = launch("4")
    app.tick(60)
    first = {it.frame_count: it.values["positionX"] for it in app.live.history.moments}
    app.click("timeline", 0.3)
    assert not app.session.playing
    assert 10 < app.session.frame < 25
    app.click("step back")
    assert app.value("positionX") == first[app.session.frame]
    app.click("play")
    app.tick(20)
    assert app.value("positionX") == first[app.session.frame]


@pytest.mark.parametrize("lesson", ["2", "5"])
def test_look_ahead_is_what_then_happens_and_bends_with_a_slider(launch, lesson):
    app = launch(lesson)
    name = "positionY" if lesson == "2" else "position"
    app.command("p")
    app.until(lambda: len(app.session.ahead) == 300)
    before = app.session.ahead[29][name]
    app.click(("slider", "stiffness"), 0.3)
    app.until(lambda: len(app.session.ahead) == 300)
    forecast = app.session.ahead[29][name]
    assert repr(forecast) != repr(before)
    for _ in range(30):
        app.command(".")
    assert repr(app.value(name)) == repr(forecast)


def test_the_step_error_of_lesson_2_is_about_seven_percent(launch):
    app = launch("2")
    errors = []
    for _ in range(50):
        app.tick()
        errors.append(abs(app.session.entry.step_error()))
    assert max(errors) == pytest.approx(0.07, abs=0.005)


def test_a_drag_moves_the_mass_and_opens_the_account_afresh(launch):
    app = launch("3")
    app.tick(20)
    app.mouse(MOUSEBUTTONDOWN, app.on_canvas(209, 50))
    assert app.value("positionY") == pytest.approx(50, abs=1)
    held = app.session.frame
    app.mouse(MOUSEBUTTONUP, app.on_canvas(209, 50))
    app.tick(100)
    assert app.session.entry.origin_frame == held
    assert app.session.entry.heat > 0
    assert abs(app.session.entry.step_error()) < 0.03


def test_views_that_assume_the_equations_hide_when_the_code_differs(launch):
    app = launch("3")
    app.save("forceY = weight", "forceY = 50 + weight")
    app.tick(3)
    assert app.session.entry is None
    app.save("50 + ", "")
    app.tick(3)
    assert app.session.entry is not None


def test_a_prediction_runs_its_experiment(launch):
    app = launch("1")
    card = "question", "falling-particle"
    app.click(card)
    app.click((card, "Faster"))
    assert (app.value("mass"), app.live.runs) == (150, 2)
    put_back = ("falling-particle", "on-time"), "put back"
    app.until(lambda: app.controls.find(put_back))
    app.click(put_back)
    assert app.value("mass") == 30


def test_a_pass_is_kept_after_the_tweak_is_undone(launch):
    app = launch("2")
    app.until(lambda: "quick" in app.session.verdicts)
    assert "46.4" in app.session.verdicts["quick"].feedback
    app.type_value("stiffness", "16.7")
    app.until(lambda: app.desk.course.passes(app.session.lesson))
    app.click("undo")
    assert launch("2").desk.course.passes(app.session.lesson) == 1


def test_exports(launch):
    app = launch("3")
    folder = app.desk.course.folder.root / "exports"
    for button in ("png", (".csv", 5)):
        app.click("export")
        app.click(("page", button))
        app.until(lambda: not app.desk.dialog)
    with Image.open(folder / "03_damped_spring.png") as picture:
        assert picture.size == (480, 480)
    rows = list(csv.DictReader((folder / "03_damped_spring.csv").read_text().splitlines()))
    assert float(rows[100]["positionY"]) == pytest.approx(330.808348)

    app.click("export")
    app.click(("page", (".gif", 30)))
    assert 0 < app.desk.export.done < 1800
    app.press(pygame.K_ESCAPE)
    assert app.desk.export is None
    assert {path.suffix for path in folder.iterdir()} == {".png", ".csv"}


@pytest.mark.parametrize("size", [(1280, 650), (1920, 1080)])
def test_every_lesson_shows_every_view_with_no_control_out_of_place(launch, size):
    app = launch(size=size)
    for lesson in LESSONS:
        assert app.session.lesson.id == lesson
        for view in TIPS:
            if view not in app.session.views and app.controls.find(("view", view)):
                app.click(("view", view))
        assert app.live.problem is None
        fixed = [it.rect for it in app.controls.reachable() if it.scroller is None]
        for rect in fixed:
            assert app.studio.screen.ui.pen.bounds.contains(rect)
            assert len(rect.collidelistall(fixed)) == 1
        app.press(pygame.K_PAGEDOWN)


def test_the_listing_marks_new_ideas_and_wraps_long_lines():
    lines = ["mass = 2", "x = " + " + ".join(["stretch"] * 9)]
    listing = Listing(lines, {}, ["mass = 30"])
    assert listing.new_lines == {2}
    rows = listing.rows(2, 40, {}, ())
    assert "".join(piece.text for row in rows for piece in row.pieces) == lines[1]
    assert max(row.end for row in rows) <= 41


ODD_SKETCHES = {
    "extreme constants": "a = 9e299\nb = 1e999\nc = 5e-324\nd = " + "9" * 400 + "\ne = -0.0\n"
    "def draw():\n    f = a * 10 - b\n    g = d * d\n    h = c, e\n",
    "runaway": "x = 1.0\ndef draw():\n    global x\n    x *= -1e60\n",
    "runaway integer": "x = 2\ndef draw():\n    global x\n    x *= 10**900\n",
    "odd values": "import numpy as np\ndef draw():\n"
    "    a = np.array(3.0)\n    b = np.zeros((0, 2))\n"
    "    c = '\\0<b>%{x}\\ud800'\n    d = [None, [1], {}]\n    e = 1j\n    f = np.array([True])\n",
    "thin canvas": "def setup():\n    size(1, 4096)\ndef draw():\n    background(0)\n",
    "no draw": "size(50, 20)\nbackground('red')\n",
    "long line": "ばね = 1\ndef draw():\n\tx = [" + "ばね, " * 3000 + "]\x0c\n",
    "flat transform": "x = 0\ndef draw():\n    scale(0)\n    frameRate(1e-9)\n",
    "long error": "def draw():\n    raise ValueError('<b>\\0' * 9999)\n",
    "exit": "def draw():\n    exit()\n",
}


@pytest.mark.parametrize("name", ODD_SKETCHES)
def test_the_window_shows_any_sketch(own_sketch, name):
    app = own_sketch(ODD_SKETCHES[name])
    app.click(("view", "plot"))
    app.tick(8)
    for variable in plottable(app.session):
        app.session.plotted = variable
        app.command(".")
    for control in app.controls.reachable():
        if control.drag and control.key[0] == "slider":
            app.click(control.key, 0.9)
    app.click("plotted")
    assert app.controls.find("close")
