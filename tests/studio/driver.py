"""Works the studio as a learner does, through real pygame events."""

import pygame

from engine.course.course import Course
from engine.live.sketch import Options
from engine.studio.pace import Pace
from engine.studio.panels.stage import canvas_in
from engine.studio.studio import Studio
from engine.studio.window import require_display


class EveryTick(Pace):
    def is_due(self, rate):
        return True


class Driver:
    def __init__(self, root, target="1", size=(1280, 800), options=None, given=None):
        require_display()
        course = Course(root)
        if isinstance(target, str):
            target = course.target_of(course.lesson_named(target))
        else:
            target = course.target_at(target) if target else course.last_target()
        pygame.event.clear()
        self.studio = Studio(course, target, given or {}, options or Options())
        self.studio.pace = EveryTick()
        self.studio.window.size = size
        self.desk, self.controls = self.studio.desk, self.studio.screen.controls
        self.tick(2)

    @property
    def session(self):
        return self.desk.session

    @property
    def live(self):
        return self.session.live

    def value(self, name):
        return self.live.sketch.value(name)

    def tick(self, times=1):
        for _ in range(times):
            assert self.studio.tick()

    def until(self, condition):
        for _ in range(5000):
            if condition():
                return
            self.tick()
        raise AssertionError("it never happened")

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))

    def press(self, key, mod=0, text=""):
        self.post(pygame.KEYDOWN, key=key, mod=mod, unicode=text)
        if text:
            self.post(pygame.TEXTINPUT, text=text)
        self.post(pygame.KEYUP, key=key, mod=mod, unicode=text)
        self.tick()

    def command(self, letter):
        self.press(ord(letter), pygame.KMOD_LCTRL | pygame.KMOD_LGUI)

    def mouse(self, kind, point):
        scale = self.studio.screen.units_a_point
        position = round(point[0] / scale), round(point[1] / scale)
        self.post(kind, pos=position, button=1, rel=(0, 0), buttons=(0, 0, 0))
        self.tick()

    def place(self, key, across=0.5):
        control = self.controls.find(key)
        assert control, f"{key} is not on the screen"
        if control.scroller and not control.scroller.rect.contains(control.rect.inflate(0, 40)):
            control.scroller.reveal(control.rect)
            self.mouse(pygame.MOUSEBUTTONUP, (0, 0))
            control = self.controls.find(key)
        return control.rect.x + control.rect.width * across, control.rect.y + 8

    def click(self, key, across=0.5):
        point = self.place(key, across)
        self.mouse(pygame.MOUSEBUTTONDOWN, point)
        self.mouse(pygame.MOUSEBUTTONUP, point)

    def type_value(self, name, text):
        self.click(("field", name))
        self.press(pygame.K_BACKSPACE)
        for letter in text:
            self.press(ord(letter.lower()), text=letter)
        self.press(pygame.K_RETURN)

    def on_canvas(self, x, y):
        canvas, size = canvas_in(self.studio.screen.layout(self.desk).stage, self.desk)
        return canvas.x + x * canvas.width / size[0], canvas.y + y * canvas.height / size[1]

    def save(self, old, new):
        text = self.live.path.read_text(encoding="utf-8")
        assert old in text
        self.live.path.write_text(text.replace(old, new, 1), encoding="utf-8")
        self.tick()

    def close(self):
        self.studio.window.destroy()
