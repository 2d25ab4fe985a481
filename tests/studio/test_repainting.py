"""Only what has changed is painted, and yet the screen is never out of date."""

import random
from collections import Counter

import pygame
import pytest

from engine.motion.readings import VIEWS
from engine.studio import layout, screen, studio
from engine.studio.screen import Screen
from tests.studio.driver import COMMAND

SHORTCUTS = [pygame.K_p, pygame.K_r, pygame.K_PERIOD, pygame.K_COMMA, pygame.K_PAGEDOWN]
KEYS = [pygame.K_F6, pygame.K_F8, pygame.K_F9, pygame.K_F2, pygame.K_ESCAPE, pygame.K_LEFT]


class Monitor:
    """Has the pixels that were put on the screen, and counts the paintings of each panel."""

    def __init__(self, monkeypatch):
        self.pixels = pygame.Surface((1366, 700))
        self.paintings = Counter()
        paint_panel = Screen._paint_panel

        def count(screen, name):
            self.paintings[name] += 1
            paint_panel(screen, name)

        monkeypatch.setattr(screen, "present", self.present)
        monkeypatch.setattr(Screen, "_paint_panel", count)

    def present(self, window, areas):
        for area in areas:
            assert window.get_surface().get_rect().contains(area)
            self.pixels.blit(window.get_surface(), area, area)

    def stale_areas(self, app):
        """Where the screen differs from a painting of everything."""
        shown = self.pixels.copy()
        app.studio._paint_all(app.studio._tip_due(app.controls.hovered, now=1e12))
        if shown.get_buffer().raw == self.pixels.get_buffer().raw:
            return []
        same = pygame.mask.from_threshold(shown, "black", (1, 1, 1), self.pixels)
        same.invert()
        return same.get_bounding_rects()


@pytest.fixture
def monitor(monkeypatch):
    return Monitor(monkeypatch)


def act_at_random(app, chance):
    def move(point):
        app.post(pygame.MOUSEMOTION, pos=point, rel=(0, 0), buttons=(0, 0, 0))

    zoom = app.studio.screen.pen.zoom
    x, y = chance.choice(app.controls.reachable()).rect.center
    on_control = round(x * zoom), round(y * zoom)
    anywhere = chance.randrange(1366), chance.randrange(700)
    match chance.choice(["hover", "move", "move", "click", "drag", "key", "type", "view", "play"]):
        case "hover":
            move(on_control)
        case "move":
            move(anywhere)
        case "click":
            app.post(pygame.MOUSEBUTTONDOWN, pos=on_control, button=1)
            app.post(pygame.MOUSEBUTTONUP, pos=on_control, button=1)
        case "drag":
            app.post(pygame.MOUSEBUTTONDOWN, pos=anywhere, button=1)
            move(on_control)
            app.post(pygame.MOUSEBUTTONUP, pos=on_control, button=1)
        case "key":
            key = chance.choice(SHORTCUTS + KEYS)
            app.post(pygame.KEYDOWN, key=key, mod=COMMAND if key in SHORTCUTS else 0, unicode="")
        case "type":
            app.post(pygame.TEXTINPUT, text=chance.choice("1 #x"))
        case "view":
            app.session.instruments.toggle(chance.choice(list(VIEWS)))
            app.post(pygame.WINDOWEXPOSED)  # as the click on the menu would have
        case "play":
            app.session.play()


@pytest.mark.parametrize(("lesson", "seed"), [("2", 0), ("3", 1), ("5", 2)])
def test_the_screen_is_always_as_a_painting_of_everything_would_be(
    launch, monitor, monkeypatch, lesson, seed
):
    monkeypatch.setattr("engine.studio.state.outside_editor.open_in_editor", lambda *_: "an editor")
    monkeypatch.setattr(layout, "READING_SECONDS", 0)
    monkeypatch.setattr(layout, "PLOT_SECONDS", 0)
    monkeypatch.setattr(studio, "TIP_SECONDS", -1)
    # A tip stays where it is while the values round it change their width, as a new one would not.
    monkeypatch.setattr("engine.studio.ui.tips._small_controls", lambda _: [])
    app = launch(lesson, size=(1366, 700) if seed else (1001, 613))
    app.session.play()
    chance = random.Random(seed)
    for action in range(40):
        act_at_random(app, chance)
        for _ in range(3):
            app.studio.turn()
            app.studio.rest()
        for _ in range(3):  # a painting may bring a control under the mouse, and then its tip
            app.turn()
        assert not monitor.stale_areas(app), action


def play(app, frames):
    last = app.frame + frames
    app.until(lambda: app.frame >= last)


def test_while_it_plays_only_the_panels_that_move_are_painted_even_under_a_tip(
    launch, monitor, monkeypatch
):
    monkeypatch.setattr(studio, "TIP_SECONDS", -1)
    app = launch("2")
    app.click("play")
    app.until(lambda: not app.guide.is_checking)
    play(app, 10)
    monitor.paintings.clear()
    play(app, 40)
    assert set(monitor.paintings) == {"stage", "transport", "code"}


def test_numbers_wait_their_turn_while_it_plays_and_are_right_once_it_is_paused(
    launch, monitor, monkeypatch
):
    monkeypatch.setattr(layout, "READING_SECONDS", 1e9)
    monkeypatch.setattr(layout, "PLOT_SECONDS", 1e9)
    monkeypatch.setattr(studio, "TIP_SECONDS", -1)
    app = launch("3")
    app.session.play()
    app.until(lambda: not app.guide.is_checking)
    play(app, 30)
    monitor.paintings.clear()
    play(app, 20)
    assert set(monitor.paintings) == {"stage"}
    app.session.play(False)
    app.settle()
    assert not monitor.stale_areas(app)


def test_nothing_is_painted_while_the_window_is_minimised(launch, monitor):
    app = launch("2")
    app.post(pygame.WINDOWMINIMIZED)
    monitor.paintings.clear()
    picture = app.report.picture
    app.step(5)
    assert app.report.picture is picture
    assert not monitor.paintings
    app.post(pygame.WINDOWRESTORED)
    app.studio.turn()
    app.settle()
    assert app.frame == 5
    app.until(lambda: app.report.picture is not picture)
    assert not monitor.stale_areas(app)


def test_the_ruler_and_the_plot_follow_the_mouse_while_it_is_paused(launch, monitor, monkeypatch):
    monkeypatch.setattr(studio, "TIP_SECONDS", -1)
    app = launch("3")
    app.go_to("predict")
    app.step(30)
    on_canvas = app.on_canvas(100, 100), app.on_canvas(150, 120)
    between_panels = app.studio.screen.stage.move(4, 0).midright
    on_plot = app.place("plot", across=0.02), app.place("plot", across=0.04)
    for point in (*on_canvas, between_panels, *on_plot):
        app.mouse(pygame.MOUSEMOTION, point)
        assert not monitor.stale_areas(app), point


@pytest.mark.parametrize("key", [pygame.K_F1, pygame.K_F10])
def test_a_popup_may_close_between_the_layout_and_the_painting(launch, key):
    app = launch("2")
    app.press(key)
    app.workspace.close_popup()
    app.studio.screen.paint_all()
    assert app.controls.find("play")
