"""Keys, focus, resizing, faults in the sketch, and the editor."""

import random
import sys
from pathlib import Path

import pygame
import pytest

from engine.live.guard import Guard
from engine.live.sketch import Options
from engine.studio import editor, hold, pace
from engine.studio.layout import zoom_for

TYPIST = (
    "typed = ''\ndef keyPressed():\n    global typed\n    typed += str(key)\ndef draw(): pass\n"
)


def test_plain_keys_go_to_the_sketch_and_shortcuts_do_not(own_sketch):
    app = own_sketch(TYPIST)
    app.click("speed")
    for letter in "r \t":
        app.press(ord(letter), text=letter)
    app.command("l")
    assert app.value("typed") == "r \t"


def test_a_key_is_not_stuck_after_the_focus_leaves(own_sketch):
    app = own_sketch("def draw():\n    held = keyPressed\n")
    app.post(pygame.KEYDOWN, key=pygame.K_w, mod=0, unicode="w")
    app.tick()
    assert app.value("held")
    app.post(pygame.WINDOWFOCUSLOST)
    app.tick()
    assert not app.value("held")


def test_the_keyboard_reaches_every_control(launch):
    app = launch("3")
    app.command("p")
    wanted = {it.key for it in app.controls.reachable() if it.click or it.nudge or it.takes_text}
    wanted -= {("number", key) for key in app.live.script.literals}  # these change as it scrolls
    app.press(pygame.K_F6)
    reached = set()
    for _ in range(90):
        reached.add(app.controls.focus)
        if app.controls.focus == ("slider", "gravity"):
            app.press(pygame.K_RIGHT)
        app.press(pygame.K_TAB)
    assert wanted <= reached
    assert app.value("gravity") > 10


def test_a_broken_save_leaves_the_old_version_running(launch, capsys):
    app = launch("2")
    app.save("def draw() -> None:", "def draw(<b>&")
    frame = app.session.frame
    app.tick(3)
    assert app.session.frame == frame + 3
    assert app.controls.find("fix")
    assert "02_spring_mass.py, line" in capsys.readouterr().err


def test_a_sketch_that_never_loaded_starts_once_it_is_fixed(own_sketch):
    app = own_sketch("speed = (\ndef draw(): pass\n")
    for letter in "p.,rsup":
        app.command(letter)
    app.save("= (", "= 2")
    assert app.value("speed") == 2


def test_trails_survive_dialogs_and_resizing(own_sketch):
    app = own_sketch("def setup():\n    background(0, 0, 255)\ndef draw():\n    point(1, 1)\n")
    app.press(pygame.K_F1)
    app.press(pygame.K_ESCAPE)
    app.studio.window.size = 1000, 600
    app.post(pygame.WINDOWRESIZED)
    app.tick(2)
    x, y = (round(it * app.studio.screen.ui.pen.zoom) for it in app.on_canvas(200, 200))
    assert app.studio.window.get_surface().get_at((x, y))[:3] == (0, 0, 255)


def test_an_endless_loop_is_held_and_can_be_stopped(own_sketch, monkeypatch):
    monkeypatch.setattr(hold, "SECONDS", 0.05)
    escape = pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE)
    monkeypatch.setattr(pygame.event, "wait", lambda timeout: escape)
    with Guard() as guard:
        source = "def draw():\n    while frameCount > 2:\n        pass\n"
        app = own_sketch(source, options=Options(guard=guard))
        app.tick(2)
    assert app.live.problem.line in (2, 3)
    app.save("> 2", "< 0")
    assert (app.live.problem, app.session.frame) == (None, 3)


def test_a_stall_is_not_made_up_for(monkeypatch):
    times = iter([100, 100.001, 102, 102.001, 102.02])
    monkeypatch.setattr(pace.time, "perf_counter", lambda: next(times))
    clock = pace.Pace()
    assert [clock.is_due(60) for _ in range(5)] == [True, False, True, False, True]


def test_a_high_density_screen_gets_the_same_layout_in_more_pixels():
    assert (zoom_for(1280, 800, 1), zoom_for(2560, 1600, 2), zoom_for(2560, 1300, 2)) == (1, 2, 2)


@pytest.mark.parametrize("seed", range(3))
def test_random_input_never_crashes_or_touches_the_files(launch, monkeypatch, seed):
    monkeypatch.setattr("engine.studio.desk.open_in_editor", lambda *_: "an editor")
    app, chance = launch(str(seed + 2)), random.Random(seed)
    files = {it: it.read_bytes() for it in app.desk.course.folder.root.glob("sketches/0*.py")}
    keys = [pygame.K_F6, pygame.K_TAB, pygame.K_LEFT, pygame.K_ESCAPE, pygame.K_DOWN, pygame.K_9]
    for _ in range(120):
        control = chance.choice([it for it in app.controls.reachable() if it.key != "keep"])
        if chance.random() < 0.3:
            app.press(chance.choice(keys))
        elif control.covers(control.rect.center):
            app.mouse(pygame.MOUSEBUTTONDOWN, control.rect.center)
            app.mouse(pygame.MOUSEMOTION, (chance.uniform(0, 1280), chance.uniform(0, 800)))
            app.mouse(pygame.MOUSEBUTTONUP, control.rect.center)
    assert all(path.read_bytes() == data for path, data in files.items())


def test_the_chosen_editor_comes_first_but_a_terminal_one_is_passed_over(monkeypatch):
    monkeypatch.setattr(editor.shutil, "which", lambda name: name.isalpha() and f"/bin/{name}")
    monkeypatch.delenv("SPRINGLAB_EDITOR", raising=False)
    monkeypatch.setenv("VISUAL", "vim")
    monkeypatch.setenv("EDITOR", "subl -n")
    editors = editor.installed_editors()
    assert list(editors)[:3] == ["subl", "VS Code", "Thonny"]
    assert editors["subl"] == ["/bin/subl", "-n"]


def test_the_editor_gets_the_file_as_one_argument_and_never_runs_it():
    path = Path("-a; b & c.py")
    assert editor.command_for(["code"], path, 7) == ["code", "--goto", f"{path.absolute()}:7"]
    idle = editor.command_for([sys.executable, "-m", "idlelib", "-e"], path, 7)
    assert idle[-2:] == ["-e", str(path.absolute())]


def test_an_endless_loop_met_only_by_a_check_asks_nothing(launch, monkeypatch):
    monkeypatch.setattr(hold, "SECONDS", 0.05)
    monkeypatch.setattr(hold.Hold, "_ask", lambda *_: pytest.fail("the learner was asked"))
    with Guard() as guard:
        app = launch("1", options=Options(guard=guard))
        app.command("p")
        app.session.lesson.look_ahead = False
        app.save("    weight =", "    while frameCount > 99: pass\n    weight =")
        verdicts = app.session.verdicts
        app.until(lambda: "on-time" in verdicts and "not finished" in verdicts["on-time"].feedback)
    assert app.live.problem is None


class DenseWindow:
    """Two pixels to the point, as on a Retina screen."""

    def __init__(self, title, size):
        self.size, self._surface = size, pygame.Surface((2560, 1600))

    def get_surface(self):
        return self._surface

    def flip(self):
        pass

    destroy = flip


def test_on_a_high_density_screen_the_picture_is_sharp_and_the_mouse_lands(launch, monkeypatch):
    monkeypatch.setattr("engine.studio.studio.open_window", DenseWindow)
    app = launch("4")
    assert app.live.painter.picture().size == (960, 960)
    app.post(pygame.MOUSEBUTTONDOWN, button=1, pos=(320 + 120, 52 + 240))
    app.tick()
    assert (app.value("positionX"), app.value("positionY")) == (100, 200)
