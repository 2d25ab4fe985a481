"""The processor time of a turn that paints the whole window, as after a key or a click.

Each feature is timed at its usual size, and at ten times that.
"""

import os
import tempfile
import time
from pathlib import Path
from statistics import median

import pygame

from engine.classroom.handout import hand_out
from engine.motion.readings import Experiment
from tests.benchmarks.report import Result
from tests.display import virtual_display
from tests.studio.driver import Driver

FRAME = 1000 / 60  # milliseconds


def sketch(count):
    """It has so many constants, and as many variables that swing."""
    numbers = range(count)
    lines = [f"rate{number} = {number + 1}" for number in numbers]
    lines += [f"height{number} = 0" for number in numbers]
    lines += ["def draw():", *(f"    global height{number}" for number in numbers)]
    lines += [f"    height{n} = 99 * sin(frameCount / sqrt(rate{n} + 9))" for n in numbers]
    return "\n".join([*lines, "    background(250)", "    circle(200, 200 + height0, 30)", ""])


def sliders(app, size):
    app.step()


def variables(app, size):
    app.step(3)
    app.workspace.toggle_dialog("variables")


def lab(app, size):
    app.step(3)
    app.workspace.toggle_dialog("lab")
    lab = app.session.instruments.lab
    lab.start(Experiment("rate0", 1, 9, 5 * size, (("max", "height0"),), frames=5, fit="power"))
    assert len(app.until(lambda: lab.results).rows) == 5 * size
    lab.show_menu("Vary")


def step_a_line(app, size):
    app.step()
    app.press(pygame.K_F8)
    app.click("lines", across=0.9)
    assert app.report.place


def grey_lines(app, size):
    editor = app.session.editor
    added = "".join(f"    point({number}, height0)\n" for number in range(size // 2))
    editor.show_hint(editor.text + added, {})
    app.press(pygame.K_F2)
    assert editor.hint.lines_to_type == size // 2


def plots(app, size):
    """The plot has at most four curves, and 480 frames across."""
    app.session.instruments.reset({"plot"}, [f"height{n}" for n in range(min(size // 20, 4))])
    for _ in range(2):  # so that there is a last run to compare with
        app.rewind()
        app.step(480)


def run():
    with virtual_display("1366x768") as environment, tempfile.TemporaryDirectory() as scratch:
        os.environ["DISPLAY"] = environment["DISPLAY"]
        hand_out(root := Path(scratch).resolve() / "course")
        for what, arrange in (
            ("20 sliders", sliders),
            ("The list of 40 numbers to plot", variables),
            ("The lab, with 100 runs and a fit", lab),
            ("Step a line, with 20 variables", step_a_line),
            ("10 grey lines in a file of 60", grey_lines),
            ("A plot of one curve and its last run (then four)", plots),
        ):
            usual, large = (milliseconds(root, arrange, size) for size in (20, 200))
            measured = f"{usual:.1f} ms; at ten times the size, {large:.1f} ms"
            yield Result(what, measured, "one frame", large < FRAME)
        pygame.display.quit()


def milliseconds(root, arrange, size):
    (root / "own.py").write_text(sketch(size))
    app = Driver(root, root / "own.py")
    try:
        arrange(app, size)
        app.settle()
        times = []
        for _ in range(20):
            app.post(pygame.WINDOWEXPOSED)
            began = time.thread_time()
            app.turn()
            times.append(time.thread_time() - began)
        return 1000 * median(times)
    finally:
        app.close()
