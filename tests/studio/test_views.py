"""The timeline, look-ahead and exports, and sketches and numbers of every sort."""

import csv
import random
import zipfile

import pygame
import pytest
from PIL import Image
from pygame import MOUSEBUTTONDOWN, MOUSEBUTTONUP

from engine.motion.readings import VIEWS


def show_everything(app):
    app.click("views")
    for view in VIEWS.keys() - app.session.instruments.views - {"phase"}:
        app.click(("view", view))
    app.press(pygame.K_ESCAPE)


def test_scrubbing_back_and_playing_on_repeats_the_run(own_sketch):
    app = own_sketch("x = 0\ndef draw():\n    global x\n    x += random(9)\n")
    first = {}
    for frame in range(1, 41):
        app.step()
        first[frame] = app.shown("x")
    app.click("timeline", 0.3)
    assert not app.report.playing
    assert 7 < app.frame < 17
    app.click("step back")
    assert app.shown("x") == first[app.frame]
    app.step(20)
    assert app.shown("x") == first[app.frame]


@pytest.mark.parametrize("lesson", ["2", "5"])
def test_look_ahead_is_what_then_happens_and_bends_with_a_slider(launch, lesson):
    app = launch(lesson)
    app.session.instruments.reset(["plot"], app.guide.lesson.plot)
    app.step(3)

    def ahead():
        return app.report.readings.curves and dict(app.report.readings.curves[0].ahead)

    before = app.until(ahead)[33]
    app.click(("slider", "stiffness"), 0.3)
    app.until(lambda: ahead() and ahead()[33] != before)
    forecast = ahead()[33]
    app.step(30)
    assert app.report.readings.curves[0].run[-1] == (33, forecast)


def test_exports_are_of_the_run_that_was_seen(launch):
    app = launch("3")
    folder = app.course.folder.root / "exports"
    app.step(100)
    app.mouse(MOUSEBUTTONDOWN, app.on_canvas(209, 50))
    app.step()
    app.mouse(MOUSEBUTTONUP, app.on_canvas(209, 50))
    app.step(4)
    app.choose("export")
    for kind in ("png", "csv", "gif"):
        app.click(kind)
        app.until(lambda: app.workspace.exports.progress is None and app.controls.find("png"))
    with Image.open(folder / "03_damped_spring.png") as picture:
        assert picture.size == app.report.picture.pixels
    with Image.open(folder / "03_damped_spring.gif") as film:
        assert (film.size, film.n_frames > 50) == ((400, 400), True)
    rows = list(csv.DictReader((folder / "03_damped_spring.csv").read_text().splitlines()))
    assert float(rows[100]["positionY"]) == pytest.approx(330.808348)
    assert float(rows[105]["time"]) == pytest.approx(105 * 0.28)
    assert (len(rows), float(rows[101]["positionY"])) == (106, pytest.approx(50, abs=1))


def test_hand_in_packs_the_text_just_typed(launch):
    app = launch("1")
    app.press(pygame.K_F2)
    app.type("#zz")
    app.choose("hand in")
    app.type("Ada")
    app.click("hand in")
    with zipfile.ZipFile(app.course.folder.root / "exports" / "Ada.zip") as archive:
        (name,) = (
            name
            for name in archive.namelist()
            if name.endswith("sketches/01_falling_particle.py") and ".springlab" not in name
        )
        assert b"#zz" in archive.read(name)


def test_the_lab_step_is_done_by_running_its_experiment(launch):
    app = launch("2")
    app.go_to(next(step.id for step in app.guide.lesson.steps if step.lab))
    app.click("lab")
    app.click("run lab")
    app.until(lambda: app.guide.is_done)
    assert app.session.instruments.lab.results


def is_explained(problem):
    return problem is None or problem.line or "blew up" in problem.cause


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
    show_everything(app)
    app.step(8)
    for variable in app.report.readings.plottable:
        app.session.instruments.toggle_plotted(variable)
        app.step()
    for control in app.controls.reachable():
        if control.key[0] == "slider":
            app.click(control.key, 0.9)
    app.workspace.toggle_dialog("variables")
    app.step()
    assert app.controls.find("close")
    assert is_explained(app.report.problem)


WILD = [0, -0.28, -300, 1e200, -1e200, 1e-320, 5e-324, 1.7e308, 10**308, 1e15, 0.28, 30]


@pytest.mark.parametrize("lesson", ["1", "3", "5"])
def test_no_number_that_a_field_accepts_crashes_any_view(launch, lesson):
    app = launch(lesson)
    chance = random.Random(lesson)
    show_everything(app)
    app.session.instruments.toggle_plotted("position")
    names = ["gravity", "mass", "timeStep", "stiffness", "damping"]
    for _ in range(25):
        app.workspace.set_tweaks({name: chance.choice(WILD) for name in chance.sample(names, 2)})
        app.step(6)
        assert is_explained(app.report.problem)
    app.command("u")
    app.rewind()
    app.step(3)
    assert (app.frame, app.report.problem) == (3, None)
