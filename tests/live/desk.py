"""A sketch on disk, running, with an editor beside it and a clock that the test moves."""

from pathlib import Path
from textwrap import dedent

import pygame

from engine.live.live import LiveSketch
from engine.live.watch import SETTLE_SECONDS, Watcher

FALL = """\
gravity = 10
mass = 30
weight = mass * gravity
y = 100

def setup():
    size(200, 200)

def draw():
    global y
    y += gravity
    background(255)
    circle(50, y, 10)
"""


class Desk:
    def __init__(self, folder: Path, source, *, name="sketch.py", files=None, **how):
        self.folder, self.path, self.seconds = folder, folder / name, 0.0
        for file, text in {name: source, **(files or {})}.items():
            self.write(text, file)
        self.live = LiveSketch(self.path, **how)
        known, self.live.watcher = self.live.watcher.known, Watcher(lambda: self.seconds)
        self.live.watcher.known = known

    def __getitem__(self, name):
        return self.live.sketch.program.namespace[name]

    def __contains__(self, name):
        return name in self.live.sketch.program.namespace

    @property
    def frame(self):
        return self.live.sketch.api.frame_count

    def pixels(self):
        return pygame.image.tobytes(self.live.painter.picture(), "RGB")

    def write(self, text, file=None):
        path = self.folder / file if file else self.path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else dedent(text).encode())

    def wait(self, seconds=2 * SETTLE_SECONDS):
        self.live.poll()
        self.seconds += seconds
        self.live.poll()

    def save(self, text, file=None):
        self.write(text, file)
        self.wait()

    def edit(self, old, new, file=None):
        data = (self.folder / file if file else self.path).read_bytes()
        assert old.encode() in data
        self.save(data.replace(old.encode(), new.encode()), file)

    def step(self, frames=1):
        for _ in range(frames):
            self.live.step()
        return self

    def run(self, frames=1):
        """Step, expecting nothing to be wrong."""
        self.step(frames)
        assert self.live.problem is None, str(self.live.problem)
        return self
