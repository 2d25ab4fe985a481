"""Sliders, typed values, dragged numbers and what becomes of them."""

import pygame
import pytest
from pygame import MOUSEBUTTONDOWN, MOUSEBUTTONUP, MOUSEMOTION

from engine.live.tweaks import Tweak


def test_a_slider_acts_on_the_very_next_frame(launch):
    app = launch("2")
    app.mouse(MOUSEBUTTONDOWN, app.place(("slider", "gravity"), 0.99))
    assert app.value("gravity") == 40
    assert app.value("weight") == 30 * 40
    assert app.live.runs == 1


@pytest.mark.parametrize("read", ["count", "twice"])
def test_a_slider_that_reruns_waits_for_release(own_sketch, read):
    setup = f"def setup():\n    print(range({read}))\n"
    app = own_sketch(f"count = 4\ntwice = 2 * count\n{setup}def draw(): pass\n")
    end = app.place(("slider", "count"), 0.99)
    app.mouse(MOUSEBUTTONDOWN, end)
    assert (app.value("count"), app.live.runs) == (4, 1)
    app.mouse(MOUSEBUTTONUP, end)
    assert (app.value("count"), app.live.runs) == (12, 2)
    assert f"setup() uses {read}" in app.desk.messages.notice


@pytest.mark.parametrize(("typed", "value"), [("0,5", 0.5), (" 3 ", 3), ("1e3", 1000)])
def test_typed_values(launch, typed, value):
    app = launch("2")
    app.type_value("mass", typed)
    assert app.value("mass") == value


@pytest.mark.parametrize(
    ("typed", "said"),
    [("abc", "not a number"), ("nan", "finite"), ("", "No number"), ("1,200", "mean")],
)
def test_typed_nonsense_is_refused(launch, typed, said):
    app = launch("2")
    app.type_value("mass", typed)
    assert app.value("mass") == 30
    assert said in app.desk.messages.notice


def test_altgr_fires_no_shortcut(launch):
    app = launch("2")
    app.click(("field", "mass"))
    app.press(pygame.K_r, pygame.KMOD_LCTRL | pygame.KMOD_RALT, "®")
    assert app.live.runs == 1


def test_a_number_in_the_code_moves_by_its_last_place(own_sketch):
    app = own_sketch("def draw():\n    size = 0.25 * 2\n")
    key = next(iter(app.live.script.literals))
    x, y = app.place(("number", key))
    app.mouse(MOUSEBUTTONDOWN, (x, y))
    app.mouse(MOUSEMOTION, (x + 22, y))
    assert app.value("size") == 0.6


def test_tweaks_survive_a_change_of_lesson_and_a_restart(launch):
    app = launch("2")
    app.type_value("mass", "12")
    app.live.tweak("anchorX", 100)
    app.live.tweak("positionY", 150)
    app.press(pygame.K_PAGEDOWN)
    assert app.studio.window.title.startswith("Damped spring")
    assert app.value("mass") == 30
    app.press(pygame.K_PAGEUP)
    assert app.live.tweaks.keys() == {"mass", "anchorX", "positionY"}
    again = launch(None)
    assert again.session.lesson.id == "spring-mass"
    assert again.live.tweaks.keys() == {"mass", "anchorX"}


def test_set_is_never_stored(launch):
    launch("2").type_value("mass", "12")
    app = launch("2", given={"mass": Tweak(99, 30)})
    assert app.value("mass") == 99
    app.type_value("gravity", "4")
    assert launch("2").live.tweaks == {"mass": Tweak(12, 30), "gravity": Tweak(4, 10)}


def test_keep_in_file_its_undo_and_undo_tweaks(launch):
    app = launch("3")
    before = app.live.path.read_bytes()
    app.click(("preset", "Bouncy"))
    app.command("s")
    assert app.live.path.read_bytes() == before.replace(b"damping = 10", b"damping = 2")
    app.click("undo keep")
    assert (app.live.path.read_bytes(), app.value("damping")) == (before, 2)
    app.click("undo")
    assert app.value("damping") == 10


def test_one_click_cures_a_blow_up(launch):
    app = launch("2")
    app.click(("preset", "Blow up"))
    app.until(lambda: app.live.problem)
    app.click("cure")
    app.tick(100)
    assert app.live.problem is None
    assert app.live.runs == 2
    assert abs(app.value("positionY")) < 400


def test_a_constant_added_by_the_learner_gets_a_slider(launch):
    app = launch("4")
    assert app.controls.find(("slider", "anchorX")) is None
    app.save("damping = 10\n", "damping = 10\nwind = 60\n")
    assert app.controls.find(("slider", "wind"))


def test_restore_keeps_the_edit_as_a_backup(launch):
    app = launch("1")
    original = app.live.path.read_bytes()
    app.save("gravity = 10", "gravity = 11")
    app.click("notes")
    app.click(("page", "restore"))
    assert app.live.path.read_bytes() == original
    (backup,) = (app.desk.course.folder.private / "backups").iterdir()
    assert b"gravity = 11" in backup.read_bytes()
