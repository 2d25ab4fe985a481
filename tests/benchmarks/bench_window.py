"""The full window under Xvfb: frames, saves, sliders, Stop, history and idling."""

import gc
import os
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import psutil
import pygame

from engine.classroom.handout import hand_out
from engine.live.live_sketch import LiveSketch
from engine.live.running.canvas import Canvas
from engine.live.running.run import Run
from engine.live.source.source import Source
from engine.motion.readings import VIEWS
from engine.worker.messages import Stop
from tests.benchmarks.report import Result
from tests.display import virtual_display
from tests.studio.driver import Driver

LARGE = "gravity = 10\n" + "".join(f"constant{n} = {n + 1}\n" for n in range(100))
LARGE += "".join(
    f"def part{n}():\n" + "".join(f"    value{k} = constant{n} * {k}.5\n" for k in range(17)) + "\n"
    for n in range(100)
)
LARGE += "def draw():\n    background(250)\n    weight = 30 * gravity\n"
LARGE += "".join(f"    part{n}()\n" for n in range(10))
SLOW = """\
import time
def draw():
    end = time.perf_counter() + 0.2
    while time.perf_counter() < end:
        pass
"""
TRAIL = """\
trail = []
def draw():
    trail.append(PVector(random(400), random(400)))
    background(255)
    circle(trail[-1].x, trail[-1].y, 9)
"""


def run():
    yield trail()
    with virtual_display("1366x768") as environment, tempfile.TemporaryDirectory() as scratch:
        os.environ["DISPLAY"] = environment["DISPLAY"]
        hand_out(root := Path(scratch).resolve() / "course")

        def own(text):
            (root / "own.py").write_text(text)
            return root / "own.py"

        for lesson in "123456":
            yield from in_window(frames, root, lesson)
        yield from in_window(arrows_on_a_chain, root, "5")
        yield from in_window(look_ahead, root, "3")
        yield from in_window(edits, root, "3", "lesson 3")
        yield from in_window(edits, root, own(LARGE), "2,000 lines")
        yield from in_window(idle, root, "3")
        yield from in_window(beside_a_slow_sketch, root, own(SLOW))
        yield from in_window(beside_the_lab, root, "2")
        for stuck in ("while True: pass", "10**10**10"):
            yield from in_window(stop, root, own(f"def draw():\n    {stuck}\n"), stuck)
        pygame.display.quit()


def in_window(measure, root, target, *arguments):
    app = Driver(root, target)
    gc.freeze()  # as the command does
    try:
        yield from measure(app, *arguments)
    finally:
        app.close()


def until(app, condition):
    """Run the window's own loop. Gives the milliseconds to the end of the turn that showed it."""
    began = time.perf_counter()
    while app.studio.turn() and not condition():
        assert time.perf_counter() - began < 30, app.report.problem
        app.studio.rest()
    return 1000 * (time.perf_counter() - began)


def wait(app, seconds):
    end = time.perf_counter() + seconds
    until(app, lambda: time.perf_counter() > end)


def frame_rate(app, condition):
    """The frames a second that reach the screen, and the milliseconds of each turn."""
    shown, turns, began = set(), [], time.perf_counter()
    while not condition(time.perf_counter() - began):
        turn = time.perf_counter()
        app.studio.turn()
        turns.append(1000 * (time.perf_counter() - turn))
        shown.add(app.frame)
        app.studio.rest()
    return (len(shown) - 1) / (time.perf_counter() - began), turns


def frames(app):
    number = app.course.number_of(app.guide.lesson)
    if number < 6:
        app.session.instruments.reset(VIEWS.keys() - {"phase"}, ())
        app.session.tweak("damping", 0)  # or it comes to rest, and has no frames to show
    else:
        app.session.tweak("wind", 5)  # likewise
    app.session.play()
    wait(app, 1)
    rate, turns = frame_rate(app, lambda seconds: seconds > 4)
    app.workspace.set_tweaks({})
    slow = quantiles(turns, n=20)[-1]
    measured = f"{rate:.1f} frames a second; window {median(turns):.1f} ms, 95% within {slow:.1f}"
    what = f"Lesson {number}" + ", every view on" * (number < 6)
    yield Result(what, measured, "60 a second", rate > 58.5)


def arrows_on_a_chain(app):
    app.session.instruments.reset({"forces", "fit"})
    app.session.editor.tweak({"massCount": 50, "damping": 0})
    app.session.play()
    wait(app, 2)
    assert len(app.report.readings.bodies) == 50
    assert app.report.readings.bodies[-1].forces
    rate, turns = frame_rate(app, lambda seconds: seconds > 4)
    app.workspace.set_tweaks({})
    measured = f"{rate:.1f} frames a second; window {median(turns):.1f} ms"
    yield Result("Force arrows on a chain of 50 masses", measured, "60 a second", rate > 58.5)


def look_ahead(app):
    app.step(3)
    until(app, lambda: app.report.readings.ahead)
    times = []
    for gravity in range(11, 31):
        before = app.report.readings.ahead
        app.session.tweak("gravity", gravity)
        times.append(until(app, lambda before=before: app.report.readings.ahead != before))
    yield Result("Slider to 300 frames of look-ahead", f"{median(times):.0f} ms")


def edits(app, what):
    text, saves, moves = app.path.read_text(), [], []
    app.session.play()
    wait(app, 1)

    def shows(gravity):
        return lambda: app.shown("weight") == str(30 * gravity)

    for gravity in range(11, 41):
        wait(app, 0.1 + gravity / 997)  # at all sorts of moments in a frame
        app.path.write_text(text.replace("gravity = 10", f"gravity = {gravity}"))
        saves.append(until(app, shows(gravity)))
    app.path.write_text(text)
    until(app, shows(10))
    for gravity in range(11, 41):
        wait(app, 0.1 + gravity / 997)
        app.session.tweak("gravity", gravity)
        moves.append(until(app, shows(gravity)))
    app.workspace.set_tweaks({})
    app.settle()
    assert app.report.timeline.first == 0 < 300 < app.frame  # it never reran
    for action, times, limit in ("Save", saves, 50), ("Slider", moves, 34):
        measured = f"{median(times):.0f} ms, worst {max(times):.0f}"
        met = median(times) <= limit
        yield Result(f"{action} to new frame, {what}", measured, f"{limit} ms", met)


def idle(app):
    def used():
        every = psutil.Process(), *psutil.Process().children(recursive=True)
        return sum(sum(it.cpu_times()[:2]) for it in every if "Xvfb" not in it.name())

    wait(app, 2)
    before = used()
    wait(app, 4)
    yield Result("Paused, all processes", f"{(used() - before) / 4:.1%} of a core")


def beside_a_slow_sketch(app):
    app.session.play()
    wait(app, 1)
    rate, turns = frame_rate(app, lambda seconds: seconds > 4)
    measured = f"{len(turns) / 4:.0f} turns a second, the sketch {rate:.1f}"
    yield Result("While a frame takes 200 ms", measured, "60 a second", len(turns) / 4 > 58)


def beside_the_lab(app):
    app.go_to(next(it.id for it in app.guide.lesson.steps if it.lab))
    app.click("lab")
    app.click(("lab", "steps"))
    app.type("50\n")
    app.session.play()
    app.click("run lab")
    app.workspace.dialog = ""
    rate, _ = frame_rate(app, lambda _: app.session.instruments.lab.results)
    assert len(app.session.instruments.lab.results.rows) == 50
    yield Result("While the lab makes 50 runs", f"{rate:.0f} frames a second", "60", rate > 57)


def stop(app, stuck):
    app.session.play()
    until(app, lambda: app.report.busy)
    app.session.send(Stop())
    taken = until(app, lambda: app.report.problem)
    yield Result(f"Stop, in `{stuck}`", f"{taken:.0f} ms", "500 ms", taken < 500)


def trail():
    """In the sketch's process, where history is kept."""
    source = Source(Path("trail.py"), {Path("trail.py"): TRAIL})

    def seconds(make, count):
        stepper, began = make(), time.process_time()
        for _ in range(count):
            stepper.step()
        return time.process_time() - began

    def with_history():
        (live := LiveSketch(source, Canvas())).rerun()
        return live

    alone = seconds(lambda: Run(source, drawing=True), 20_000) / 20
    short, long = (seconds(with_history, count) for count in (2_000, 20_000))
    measured = f"{short / 2:.2f} and {long / 20:.2f} ms a frame; unpainted and unkept, {alone:.2f}"
    what = "A growing trail, over 2,000 and 20,000 frames"
    return Result(what, measured, "flat", long < 15 * short)
