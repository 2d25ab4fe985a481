"""Works the window as a learner does, through real pygame events and real child processes."""

import time
from pathlib import Path

import pygame

from engine.course.course import Course
from engine.studio.panels.stage import canvas_in
from engine.studio.state.session import Session
from engine.studio.state.workspace import Workspace
from engine.studio.studio import Studio
from engine.studio.window import require_display
from engine.worker.sketch_process import SketchProcess

COMMAND = pygame.KMOD_LCTRL | pygame.KMOD_LGUI
PATIENCE = 30  # seconds; only a failing test waits this long


class Driver:
    """It starts paused at frame 0, so that a test decides how far the sketch runs."""

    def __init__(self, root, target="1", size=(1366, 700), given=None):
        require_display()
        self.course = course = Course(root)
        if isinstance(target, str):
            target = course.target_of(course.lesson_named(target))
        else:
            target = course.target_at(target) if target else course.last_target()
        pygame.event.clear()
        self.session = Session(SketchProcess(), 0, course.folder.private / "versions")
        self.workspace = Workspace(course, self.session, target, given or {})
        self.studio = Studio(self.session, self.workspace, "")
        self.studio.window.size = size
        self.controls = self.studio.screen.controls
        self.closed = False
        self.rewind()

    @property
    def report(self):
        return self.session.report

    @property
    def frame(self):
        return self.report.timeline.frame

    @property
    def guide(self):
        return self.workspace.guide

    @property
    def path(self) -> Path:
        return self.workspace.path

    def number(self, name):
        """A number of the sketch, with any tweak."""
        return self.session.value_of(name)

    def shown(self, name):
        """The last value beside the code that has this name."""
        readouts = sorted(self.report.readouts.items())
        return [readout.text for _, readout in readouts if readout.name == name][-1]

    def turn(self):
        """One in which the files and the jobs are looked at, however soon it comes."""
        self.studio._updated_at = 0
        return self.studio.turn()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while True:
            assert self.turn()
            if found := condition():
                return found
            assert time.monotonic() < deadline, f"it never happened: {self.report.problem}"
            self.session.receive(0.01)

    def settle(self):
        self.until(lambda: self.session.is_caught_up)
        self.turn()

    def rewind(self):
        self.session.play(False)
        self.session.rerun()
        self.settle()

    def step(self, frames=1):
        for _ in range(frames):
            self.post(pygame.KEYDOWN, key=pygame.K_PERIOD, mod=COMMAND, unicode="")
        self.settle()

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))

    def press(self, key, mod=0, text=""):
        self.post(pygame.KEYDOWN, key=key, mod=mod, unicode=text)
        if text:
            self.post(pygame.TEXTINPUT, text=text)
        self.post(pygame.KEYUP, key=key, mod=mod, unicode=text)
        self.settle()

    def command(self, letter):
        self.press(ord(letter), COMMAND)

    def type(self, text):
        for letter in text:
            if letter == "\n":
                self.press(pygame.K_RETURN)
            else:
                self.press(ord(letter.lower()), text=letter)

    def mouse(self, kind, point):
        scale = self.studio.screen.units_a_point
        position = round(point[0] / scale), round(point[1] / scale)
        self.post(kind, pos=position, button=1, rel=(0, 0), buttons=(0, 0, 0))
        self.settle()

    def place(self, key, across=0.5):
        control = self.controls.find(key)
        assert control, f"{key} is not on the screen"
        if control.area and not control.area.rect.contains(control.rect):
            area = control.area
            self.controls.scroll(area, area.offset + control.rect.centery - area.rect.centery)
            self.mouse(pygame.MOUSEBUTTONUP, (0, 0))
            control = self.controls.find(key)
        return control.rect.x + control.rect.width * across, control.rect.centery

    def click(self, key, across=0.5):
        """A click of its own, never the second of a double click."""
        point = self.place(key, across)
        self.mouse(pygame.MOUSEMOTION, (point[0] + 30, point[1]))
        self.mouse(pygame.MOUSEBUTTONDOWN, point)
        self.mouse(pygame.MOUSEBUTTONUP, point)

    def choose(self, item):
        self.click("menu")
        self.click(("item", item))

    def go_to(self, step):
        self.click(("step", step))
        self.rewind()

    def type_value(self, name, text):
        self.click(("field", name))
        self.press(pygame.K_BACKSPACE)
        self.type(text + "\n")

    def on_canvas(self, x, y):
        canvas = canvas_in(self.studio.screen.stage, self.report)
        width, height = self.report.picture.size
        return canvas.x + x * canvas.width / width, canvas.y + y * canvas.height / height

    def pixel(self, point):
        zoom = self.studio.screen.pen.zoom
        return self.studio.window.get_surface().get_at([round(units * zoom) for units in point])[:3]

    def save(self, old, new):
        """As an outside editor would."""
        text = self.path.read_text(encoding="utf-8")
        assert old in text
        self.path.write_text(text := text.replace(old, new, 1), encoding="utf-8")
        self.until(lambda: self.session.editor.text == text)
        self.settle()

    def close(self):
        if not self.closed:
            self.closed = True
            self.studio.close()
            self.session.process.close()
