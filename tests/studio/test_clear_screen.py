"""What the window says is said once, is true, and is not hidden."""

from itertools import combinations

import pygame
import pytest
from pygame import FRect

from engine.studio.state.settings import TEXT_SIZES
from engine.studio.ui.pen import Pen
from engine.studio.ui.theme import BODY
from tests.instruments.sheet import Word


def words_painted(app, monkeypatch):
    words = []
    write = Pen.text

    def text(pen, text, at, colour, face=BODY, align=0):
        width = write(pen, text, at, colour, face, align)
        box = FRect(at[0] - width * align, at[1] - face.size / 2, width, face.size)
        words.append(Word(text, box, colour))
        return width

    with monkeypatch.context() as patch:
        patch.setattr(Pen, "text", text)
        app.studio.screen.paint_all()
    return words


def texts_painted(app, monkeypatch):
    return [word.text for word in words_painted(app, monkeypatch)]


def at_every_text_size(app):
    app.press(pygame.K_MINUS, pygame.KMOD_LCTRL | pygame.KMOD_LGUI)
    for size in TEXT_SIZES:
        assert app.workspace.settings.text_size == size
        yield size
        app.command("=")


@pytest.mark.parametrize("size", [(1366, 672), (800, 440)])
def test_no_words_of_the_help_overlap(launch, monkeypatch, size):
    app = launch("1", size=size)
    app.press(pygame.K_F1)
    for text_size in at_every_text_size(app):
        words = words_painted(app, monkeypatch)
        title = [word.text for word in words].index("Help")
        in_help = words[title:]
        assert len(in_help) > 40
        for one, other in combinations(in_help, 2):
            assert not one.box.colliderect(other.box), (text_size, one.text, other.text)


@pytest.mark.parametrize(("lesson", "step"), [("5", "loop"), ("3", "rest-length")])
def test_the_frame_number_shows_however_narrow_the_stage_is(launch, monkeypatch, lesson, step):
    app = launch(lesson, size=(1366, 672))
    app.go_to(step)
    app.step(3)
    for text_size in at_every_text_size(app):
        [clock] = (word for word in words_painted(app, monkeypatch) if word.text == "frame 3")
        controls = [control.rect for control in app.controls.panels["transport"]]
        assert not clock.box.collidelistall(controls), text_size
        assert app.controls.find("timeline").rect.width > 60


def test_a_notice_is_painted_once_with_or_without_a_dialog(launch, monkeypatch):
    app = launch("1")
    for _ in range(2):
        app.press(pygame.K_F1)
        app.session.say("Some news.")
        assert texts_painted(app, monkeypatch).count("Some news.") == 1


def test_esc_closes_the_labs_list_and_then_the_lab(launch):
    app = launch("2")
    app.step(3)
    app.click("views")
    app.click(("item", "lab"))
    app.click(("lab", "Vary"))
    assert app.controls.find(("lab", "Vary", "gravity"))
    app.press(pygame.K_ESCAPE)
    assert app.workspace.dialog == "lab"
    assert not app.controls.find(("lab", "Vary", "gravity"))
    app.press(pygame.K_ESCAPE)
    assert not app.workspace.dialog


def test_after_a_blow_up_the_button_reads_play_and_starts_again(launch, monkeypatch):
    app = launch("2")
    app.session.tweak("timeStep", 9)
    app.click("play")
    app.until(lambda: app.report.halted)
    texts = texts_painted(app, monkeypatch)
    assert "Play" in texts
    assert "Pause" not in texts
    assert app.controls.find("step back")
    blown_up = app.report.problem
    app.click("play")
    app.until(lambda: app.report.halted and app.report.problem is not blown_up)
    assert app.report.playing
