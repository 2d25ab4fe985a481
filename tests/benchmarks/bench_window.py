"""The full window under Xvfb: launch beside py5, frames, saves, look-ahead and idling."""

import gc
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import pygame

from engine.course.course import Course
from engine.studio.pace import Pace
from engine.studio.panels.views import TIPS
from tests.benchmarks.report import Result
from tests.display import virtual_display
from tests.studio.driver import Driver

OURS = """
import os, sys
from engine.cli.main import main
from engine.studio.screen import Screen
paint = Screen.paint
def paint_and_report(*arguments, **settings):
    paint(*arguments, **settings)
    print("shown", flush=True)
    os._exit(0)
Screen.paint = paint_and_report
main(sys.argv[1:])
"""
PY5 = """
import os, py5
def setup():
    py5.size(400, 400)
def draw():
    py5.circle(200, 200, 30)
    print("shown", flush=True)
    os._exit(0)
py5.run_sketch()
"""
LARGE = "".join(f"constant{n} = {n + 1}\n" for n in range(100)) + "".join(
    f"def part{n}():\n" + "".join(f"    value{k} = constant{n} * {k}.5\n" for k in range(17)) + "\n"
    for n in range(100)
)
LARGE += "def draw():\n    background(250)\n" + "".join(f"    part{n}()\n" for n in range(10))


def run():
    with virtual_display() as environment, tempfile.TemporaryDirectory() as scratch:
        os.environ["DISPLAY"] = environment["DISPLAY"]
        root = Path(scratch) / "course"
        Course(root)
        gc.freeze()  # as the command does
        yield launch(root, environment)
        for lesson in "123456":
            yield from in_window(frames, root, lesson)
        for lesson in "12345":
            yield from in_window(look_ahead, root, lesson)
        yield from in_window(saves, root, "3")
        yield from in_window(idle, root, "3")
        (root / "large.py").write_text(LARGE)
        with (root / "lessons.toml").open("a", encoding="utf-8") as file:
            for n in range(200):
                file.write(
                    f'\n[[lesson]]\nid = "l{n}"\ntitle = "Lesson {n}"\nsketch = "large.py"\n'
                )
        yield from in_window(large, root, "l100")
        pygame.display.quit()


def in_window(measure, root, lesson):
    app = Driver(root, lesson)
    yield from measure(app)
    app.close()


def wait_for_checks(app):
    while len(app.session.verdicts) < len(app.session.lesson.challenge):
        app.tick()


def timed(action, *arguments):
    began = time.perf_counter()
    action(*arguments)
    return (time.perf_counter() - began) * 1000


def launch(root, environment):
    (root / "peer.py").write_text(PY5)
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # the first pair, left out, caches it

    def until_shown(*arguments):
        began, command = time.perf_counter(), [sys.executable, *arguments]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
            next(line for line in process.stdout if line.startswith(b"shown"))
            return time.perf_counter() - began

    ours_command = "-c", OURS, "--course", root, "run", "3"
    pairs = [(until_shown(*ours_command), until_shown(root / "peer.py")) for _ in range(8)][1:]
    ours, peer = (median(times) for times in zip(*pairs, strict=True))
    measured = f"{ours:.2f} s, py5 {peer:.2f} s: {ours / peer:.2f} of its time"
    return Result("Launch to the first frame", measured, "at most 0.45", ours / peer <= 0.45)


def frames(app):
    number = app.desk.course.number_of(app.session.lesson)
    if app.session.motion:
        app.session.views |= TIPS.keys() - {"phase"}
    app.mouse(pygame.MOUSEBUTTONUP, (0, 0))
    wait_for_checks(app)
    app.tick(400)  # so that the plot is full
    app.studio.pace, times, work, first = Pace(), [], [], app.session.frame
    began = time.perf_counter()
    while time.perf_counter() - began < 4:
        frame, used = app.session.frame, time.process_time()
        spent = timed(app.tick)
        if app.session.frame > frame:
            times.append(spent)
            work.append((time.process_time() - used) * 1000)
        app.studio.rest()
    rate = (app.session.frame - first) / (time.perf_counter() - began)
    middle, slow = median(times), quantiles(times, n=20)[-1]
    tail = f"95th percentile {slow:.1f}, or {quantiles(work, n=20)[-1]:.1f} of processor time"
    measured = f"{middle:.1f} ms ({tail}), {rate:.1f} frames a second"
    limit = 8 if app.session.motion else 1000 / 60
    met = slow <= limit and rate > 59
    yield Result(
        f"Lesson {number}, whole frame, every view on",
        measured,
        f"{limit:.3g} ms, 60 a second",
        met,
    )


def look_ahead(app):
    number = app.desk.course.number_of(app.session.lesson)
    app.command("p")
    wait_for_checks(app)
    totals, turns = [], []
    for step in range(20):
        app.post(
            pygame.MOUSEBUTTONDOWN, button=1, pos=app.place(("slider", "gravity"), 0.3 + step / 50)
        )
        spent = [timed(app.tick)]
        while len(app.session.ahead) < 300:
            spent.append(timed(app.tick))
        totals.append(sum(spent))
        turns += spent
    measured = f"{median(totals):.1f} ms, in turns of {median(turns):.1f} ms"
    target, met = ("one frame", totals) if number < 5 else ("no turn over a frame", turns)
    yield Result(
        f"Lesson {number}, slider to 300 frames of look-ahead on screen",
        measured,
        target,
        median(met) <= 1000 / 60,
    )


def saves(app):
    """From the write to the flip of a frame that used it, with the loop at its usual pace."""
    app.studio.pace, source, delays = Pace(), app.live.path.read_text(), []
    for step in range(1, 41):
        for _ in range(3):
            app.studio.rest()
            app.tick()
        began = time.perf_counter()  # just after a look at the file: the worst moment
        app.live.path.write_text(source.replace("gravity = 10", f"gravity = {10 + step}"))
        while app.value("weight") != 30 * (10 + step):
            app.studio.rest()
            app.tick()
        delays.append((time.perf_counter() - began) * 1000)
    app.live.path.write_text(source)
    met = median(delays) <= 50 and app.live.runs == 1
    yield Result("Save to new frame, state kept", f"{median(delays):.0f} ms", "50 ms", met)

    late, times = 0, []
    for step in range(100):
        kind = pygame.MOUSEMOTION if step else pygame.MOUSEBUTTONDOWN
        app.studio.rest()
        app.post(kind, button=1, pos=app.place(("slider", "gravity"), 0.3 + step % 20 / 40))
        times.append(timed(app.tick))
        late += app.value("weight") != 30 * app.value("gravity")
    measured = f"{median(times):.1f} ms a frame; {late} of 100 moves missed their frame"
    yield Result("Dragging a slider", measured, "next frame", late == 0)


def idle(app):
    app.command("p")
    wait_for_checks(app)
    began, used = time.perf_counter(), time.process_time()
    while time.perf_counter() - began < 4:
        app.tick()
        app.studio.rest()
    share = (time.process_time() - used) / (time.perf_counter() - began)
    yield Result("Paused window", f"{share:.1%} of a core", "under 5%", share < 0.05)


def large(app):
    what = "2,000 lines, 100 constants, 200 lessons"
    yield Result(f"{what}: frame", f"{median(timed(app.tick) for _ in range(100)):.1f} ms")
    slider = "slider", "constant1"
    moves = [timed(app.mouse, pygame.MOUSEBUTTONDOWN, app.place(slider, n / 20)) for n in range(20)]
    yield Result(f"{what}: slider move", f"{median(moves):.1f} ms")
    edits = [timed(app.save, f"background({250 - n})", f"background({249 - n})") for n in range(5)]
    yield Result(f"{what}: save", f"{median(edits):.0f} ms")
    yield Result(f"{what}: list of sketches", f"{timed(app.command, 'o'):.0f} ms")
