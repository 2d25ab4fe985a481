"""Random sittings at the course: nothing crashes, no edit is lost, and reruns are faithful."""

import random

import pytest

from engine.course.course import Course
from engine.files import Refusal
from engine.live.live import LiveSketch
from engine.live.tweaks import values_of

SOURCE = """\
pace = {pace}
spread = {spread}
lift = {lift}
double = 2 * lift
class Dot:
    def __init__(self):
        self.x = random(spread)
    def move(self):
        self.x += pace + double + random(1) + len("{note}")
def setup():
    global dot
    size(20, 20)
    dot = Dot()
def draw():
    dot.move()
"""
NAMES = ["pace", "spread", "lift"]
BREAKAGES = ["def (", "undefined", "exit()", "def setup(): 1 / 0", "def Dot(): 1 / 0\nDot()"]


class Sheet:
    """What one lesson's file and sliders should hold, worked out without the runtime."""

    def __init__(self, path):
        self.path, self.in_file, self.tweaks = path, dict.fromkeys(NAMES, 1), {}
        self.note = self.breakage = ""
        self.save()

    @property
    def text(self):
        return SOURCE.format(**self.in_file, note=self.note) + self.breakage

    def save(self):
        self.path.write_bytes(self.text.encode())


class Sitting:
    def __init__(self, course, chance):
        self.root, self.chance = course.folder.root, chance
        self.sheets = [Sheet(course.target_of(it).path) for it in course.lessons]
        self.sheet = self.sheets[0]
        self.change_lesson()

    def change_lesson(self):
        self.sheet.breakage = ""
        self.sheet.save()
        self.sheet, course = self.chance.choice(self.sheets), Course(self.root)
        self.store, self.name = course.store, course.name_of(self.sheet.path)
        self.live = LiveSketch(self.sheet.path, self.store.tweaks(self.name))
        self.kept_over = set()

    def save(self):
        sheet, name, value = self.sheet, self.chance.choice(NAMES), self.chance.randint(1, 4)
        if value != sheet.in_file[name]:
            shown = sheet.tweaks.pop(name, sheet.in_file[name])
            if (name, value) in self.kept_over and shown != value:  # as a stale editor would
                sheet.tweaks[name] = shown
        sheet.in_file[name], sheet.note, sheet.breakage = value, sheet.note + "!", ""
        self.kept_over = set()
        sheet.save()
        self.live.reload()

    def save_broken(self):
        self.sheet.breakage = self.chance.choice(BREAKAGES)
        self.sheet.save()
        x = self.live.sketch.value("dot").x
        self.live.reload()
        assert self.live.sketch.value("dot").x == x

    def tweak(self):
        name, value = self.chance.choice(NAMES), self.chance.choice([-2.5, 1, 2, 3, 0.125])
        self.live.tweak(name, value)
        self.sheet.tweaks[name] = value + 0 * self.sheet.in_file[name]  # a float stays one
        if value == self.sheet.in_file[name]:
            del self.sheet.tweaks[name]

    def keep(self):
        if self.sheet.breakage and self.sheet.tweaks:
            with pytest.raises(Refusal):
                self.live.keep_in_file()
        else:
            self.live.keep_in_file()
            self.kept_over |= {(name, self.sheet.in_file[name]) for name in self.sheet.tweaks}
            self.sheet.in_file |= self.sheet.tweaks
            self.sheet.tweaks = {}

    def scrub(self):
        self.live.seek(self.chance.randrange(10))

    def rerun(self):
        self.live.rerun()
        settled = self.root / "settled.py"
        numbers = self.sheet.in_file | self.sheet.tweaks
        settled.write_text(SOURCE.format(**numbers, note=self.sheet.note))
        fresh = LiveSketch(settled)
        for live in (self.live, fresh) * 3:
            live.step()
        assert self.live.sketch.value("dot").x == fresh.sketch.value("dot").x

    def check(self):
        live, sheet = self.live, self.sheet
        self.store.change_tweaks(self.name, self.store.tweaks(self.name), live.tweaks)
        live.step()
        assert (bool(live.load_problem), live.run_problem) == (bool(sheet.breakage), None)
        assert sheet.path.read_text() == sheet.text
        assert values_of(live.tweaks) == sheet.tweaks
        assert {name: live.sketch.value(name) for name in NAMES} == sheet.in_file | sheet.tweaks
        assert live.sketch.value("double") == 2 * live.sketch.value("lift")


@pytest.mark.parametrize("seed", range(12))
def test_any_sequence_of_actions(course, seed):
    chance = random.Random(seed)
    sitting = Sitting(course, chance)
    actions = ["save", "save_broken", "tweak", "tweak", "keep", "scrub", "rerun", "change_lesson"]
    for action in chance.choices(actions, k=50):
        getattr(sitting, action)()
        sitting.check()
