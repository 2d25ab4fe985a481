"""Keys, focus, resizing, and faults in the sketch."""

import os
import random

import pygame
import pytest

from engine.studio import studio
from engine.studio.screen import zoom_for
from engine.studio.ui.theme import LIGHT

TYPIST = "typed = ''\ndef keyPressed():\n    global typed\n    typed += str(key)\n"


def test_plain_keys_go_to_the_sketch_and_shortcuts_do_not(own_sketch):
    app = own_sketch(TYPIST + "def draw():\n    print(repr(typed))\n")
    app.click("rerun")
    app.type("r \t")
    app.command("l")
    app.press(pygame.K_F2)
    app.type("#")
    app.press(pygame.K_BACKSPACE)
    app.press(pygame.K_ESCAPE)
    app.type("x")
    app.step()
    assert app.report.printed[-1] == repr("r \tx")


def test_find_does_not_lie_in_wait_in_another_lesson(launch):
    app = launch("2")
    app.command("f")
    for _ in app.guide.lesson.steps:
        app.command("]")
    app.press(pygame.K_ESCAPE)
    app.press(pygame.K_PAGEUP)
    app.go_to("look")
    app.click("code")
    app.type("#zz")
    assert "#zz" in app.session.editor.text


def test_start_typing_leaves_an_earlier_version(launch):
    app = launch("2")
    app.save("gravity = 10", "gravity = 11")
    app.choose("versions")
    assert app.session.editor.earlier
    app.press(pygame.K_F2)
    app.type("#zz")
    assert "#zz" in app.session.editor.text


def test_a_key_is_not_stuck_after_the_focus_leaves(own_sketch):
    app = own_sketch("def draw():\n    held = keyPressed\n")
    app.post(pygame.KEYDOWN, key=pygame.K_w, mod=0, unicode="w")
    app.step()
    assert app.shown("held") == "True"
    app.post(pygame.WINDOWFOCUSLOST)
    app.step()
    assert app.shown("held") == "False"


def test_ctrl_click_is_a_right_click(launch):
    launch("2")
    assert os.environ["SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK"] == "1"  # read only on macOS


def test_the_keyboard_reaches_every_control(launch):
    app = launch("3")
    app.step(3)
    wanted = {
        control.key
        for control in app.controls.reachable()
        if control.click or control.nudge or control.keys
    }
    app.press(pygame.K_F6)
    reached = set()
    for _ in range(len(wanted) + 12):
        reached.add(app.controls.focus)
        if app.controls.focus == ("slider", "gravity"):
            app.press(pygame.K_RIGHT)
        app.press(pygame.K_F6 if app.controls.focus == "code" else pygame.K_TAB)
    assert wanted <= reached
    assert app.number("gravity") > 10


def test_tab_gets_past_the_buttons_of_a_courses_last_step(launch):
    app = launch("6")
    app.go_to(app.guide.lesson.steps[-1].id)
    app.press(pygame.K_F6)
    reached = set()
    for _ in app.controls.reachable():
        reached.add(app.controls.focus)
        app.press(pygame.K_F6 if app.controls.focus == "code" else pygame.K_TAB)
    assert "play" in reached


def test_a_menu_is_worked_by_keys_and_the_look_is_remembered(launch):
    app = launch("1")
    app.press(pygame.K_F10)
    while app.controls.focus != ("item", "theme"):
        app.press(pygame.K_DOWN)
    app.press(pygame.K_RETURN)
    app.press(pygame.K_ESCAPE)
    app.command("=")
    app = launch("1")
    assert app.studio.screen.pen.zoom == 1.125
    assert app.pixel((2, 2)) == pygame.Color(LIGHT.backdrop)[:3]


def test_a_broken_save_leaves_the_old_version_running(launch):
    app = launch("2")
    app.save("def draw() -> None:", "def draw(<b>&")
    app.step(3)
    assert app.frame == 3
    assert app.until(lambda: app.session.editor.problem).place.startswith("02_spring_mass.py, line")


def test_a_sketch_that_never_loaded_starts_once_it_is_fixed(own_sketch):
    app = own_sketch("speed = (\ndef draw(): pass\n")
    for letter in "p.,rsup":
        app.command(letter)
    app.save("= (", "= 2")
    assert (app.number("speed"), app.report.can_step) == (2, True)


def test_trails_survive_dialogs_and_resizing(own_sketch):
    app = own_sketch("def setup():\n    background(0, 0, 255)\ndef draw():\n    point(1, 1)\n")
    app.step(2)
    app.press(pygame.K_F1)
    app.press(pygame.K_ESCAPE)
    before = app.report.picture.pixels
    app.studio.window.size = (1000, 600)
    app.post(pygame.WINDOWRESIZED)
    app.until(lambda: app.report.picture.pixels != before)
    app.settle()
    assert app.pixel(app.on_canvas(200, 200)) == (0, 0, 255)


@pytest.mark.parametrize("stuck", ["while True: pass", "10**10**10"])
def test_a_stuck_sketch_is_stopped_by_a_click_and_the_next_save_runs(own_sketch, stuck):
    app = own_sketch(f"n = 10\ndef draw():\n    if frameCount > 2:\n        {stuck}\n")
    app.session.play()
    app.until(lambda: app.controls.find(("stop", 0)))
    app.click(("stop", 0))
    assert app.until(lambda: app.report.problem).line == 4
    app.save("> 2", "< 0")
    app.until(lambda: app.frame > 3)
    assert app.report.problem is None


def test_a_tip_hides_no_control(launch, monkeypatch):
    monkeypatch.setattr(studio, "TIP_SECONDS", -1)
    app = launch("1")
    hover = pygame.Color(app.workspace.settings.theme.hover)[:3]
    for key in ("play", "rerun", "sketches", ("lesson", "spring-mass"), ("slider", "stiffness")):
        app.mouse(pygame.MOUSEMOTION, app.place(key))
        for other in ("play", "rerun", "menu", "views", ("field", "damping")):
            rect = app.controls.find(other).rect
            assert other == key or app.pixel((rect.x + 8, rect.y + 3)) != hover, (key, other)


@pytest.mark.parametrize("seed", range(2))
def test_random_clicks_never_crash_or_touch_the_files(launch, monkeypatch, seed):
    monkeypatch.setattr("engine.studio.state.outside_editor.open_in_editor", lambda *_: "an editor")
    app = launch(str(seed + 2))
    chance = random.Random(seed)
    files = {path: path.read_bytes() for path in app.course.folder.root.glob("sketches/0*.py")}
    keys = [pygame.K_F6, pygame.K_LEFT, pygame.K_ESCAPE, pygame.K_DOWN, pygame.K_F9, pygame.K_F10]

    def writes(key):
        return "keep" in key or key == "type"  # Type opens a line

    for _ in range(120):
        harmless = [control for control in app.controls.reachable() if not writes(control.key)]
        control = chance.choice(harmless)
        if chance.random() < 0.3:
            app.press(chance.choice(keys))
        elif control.covers(control.rect.center):
            app.mouse(pygame.MOUSEBUTTONDOWN, control.rect.center)
            app.mouse(pygame.MOUSEMOTION, (chance.uniform(0, 1366), chance.uniform(0, 700)))
            app.mouse(pygame.MOUSEBUTTONUP, control.rect.center)
    assert [path.name for path, data in files.items() if path.read_bytes() != data] == []


def test_a_high_density_screen_gets_the_same_layout_in_more_pixels():
    sizes = ((1366, 700), 1), ((1280, 800), 1), ((2560, 1600), 2), ((2560, 1300), 2)
    assert [zoom_for(pixels, density, 1) for pixels, density in sizes] == [1, 1, 2, 2]


class DenseWindow:
    """Two pixels to the point, as on a Retina screen."""

    title = ""
    id = 0  # which SDL gives to no window

    def __init__(self, title):
        self.size = (1366, 700)
        self._surface = pygame.Surface((2732, 1400))

    def get_surface(self):
        return self._surface

    def flip(self):
        pass

    destroy = flip


def test_on_a_high_density_screen_the_picture_is_sharp_and_the_mouse_lands(own_sketch, monkeypatch):
    monkeypatch.setattr(studio, "open_full_window", DenseWindow)
    app = own_sketch("def draw():\n    print(mouseX, mouseY)\n")
    left, top = app.on_canvas(0, 0)  # here a layout unit is a point
    side = app.on_canvas(400, 400)[0] - left
    assert app.report.picture.pixels == (2 * side, 2 * side)
    app.post(pygame.MOUSEBUTTONDOWN, button=1, pos=(left + side / 4, top + side / 2))
    app.step()
    assert app.report.printed[-1] == "100 200"


def test_keys_that_wait_along_with_the_closing_are_saved(own_sketch):
    app = own_sketch("")
    app.press(pygame.K_F2)
    app.post(pygame.TEXTINPUT, text="#last")
    app.post(pygame.QUIT)
    assert not app.studio.turn()
    app.close()
    assert app.path.read_text() == "#last"
