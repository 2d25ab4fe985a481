"""The code panel's processor time for a key, a rename and a hint, in a file and in one ten times
as long. The course's sketches have up to about 100 lines."""

import os
import statistics
import tempfile
import time
from pathlib import Path

import pygame

from engine.worker.messages import StepFrame
from engine.worker.sketch_process import SketchProcess
from tests.benchmarks.report import Result
from tests.editor.writer import Writer

LINES = 100
TYPED = "stretch = max(pull3(gravity), 12.5) * mouseX"
PULL = """\
def pull{0}(stretch):  # one more
    force = stretch * {0}.5 * gravity
    force += max(stretch, gravity)
    return force

"""
DRAW = """\
def draw():
    height = pull0(frameCount) + pull1(stretch=frameCount)
    circle(200, height, 9)"""


def sketch_of(lines):
    return "gravity = 10\n" + "".join(map(PULL.format, range(lines // 5))) + DRAW + "\n"


def milliseconds(writer, action, *arguments):
    """For an action, and the painting that shows it."""
    start = time.process_time()
    action(*arguments)
    writer.editor.update(writer.report, writer.now)
    writer.paint()
    return (time.process_time() - start) * 1000


def key_time(writer, letters):
    events = [pygame.Event(pygame.TEXTINPUT, text=letter) for letter in letters]
    return statistics.mean(milliseconds(writer, writer.event, event) for event in events)


def typing(writer):
    writer.go_after("height, 9)")
    writer.type("\n")
    yield "A key", key_time(writer, TYPED)


def renaming(writer):
    writer.go_after("gravity")
    writer.editor.begin_renaming()  # for its imports
    yield "Beginning a rename", milliseconds(writer, writer.editor.begin_renaming)
    yield "A key in the new name", key_time(writer, "pullOfTheEarth")
    yield "Making the rename", milliseconds(writer, writer.editor.keys.finish_renaming)
    assert "gravity" not in writer.text


def following_a_hint(writer):
    writer.focus()
    wanted = f"{writer.text}    {TYPED}\n"
    yield "Showing a grey line", milliseconds(writer, writer.editor.show_hint, wanted, {})
    yield "A key over it", key_time(writer, TYPED)
    assert writer.text.strip() == wanted.strip()


def following_a_long_hint(writer):
    writer.focus()
    wanted = writer.text.replace("stretch", "stretched")
    yield "Showing a hint in most lines", milliseconds(writer, writer.editor.show_hint, wanted, {})
    yield "A key in that", key_time(writer, "ed")


def playing(writer):
    writer.process = SketchProcess()
    try:
        writer.editor.sketch.open({})
        writer.go_after("gravity")
        times = []
        for _ in range(60):
            writer.send(StepFrame())
            writer.turn()
            times.append(milliseconds(writer, lambda: None))
        assert writer.report.readouts
        yield "A frame with live values", statistics.median(times)
    finally:
        writer.process.close()


def times_of(scene, path, lines):
    path.write_text(sketch_of(lines))
    return dict(scene(Writer(path)))


def run():
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    pygame.font.init()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "edited.py")
        for scene in (typing, renaming, following_a_hint, following_a_long_hint, playing):
            usual = times_of(scene, path, LINES)
            large = times_of(scene, path, 10 * LINES)
            for what in usual:
                measured = f"{usual[what]:.1f} and {large[what]:.1f} ms"
                met = large[what] < 12 * usual[what]
                yield Result(f"{what}, {LINES} and {10 * LINES} lines", measured, "12 times", met)
