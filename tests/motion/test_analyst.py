"""The window's time and Exact follow tweaks, edits, drags and rewinds, and are those of `trace`."""

import math
from dataclasses import replace
from types import SimpleNamespace

import pytest
from pytest import approx

from engine.api.basics.events import MouseButton, MouseMove
from engine.live.live_sketch import LiveSketch
from engine.live.running.canvas import Canvas
from engine.live.source.library import tweaked
from engine.motion.reader import Reader
from engine.motion.readings import Wanted
from engine.worker.jobs.analyst import Analyst
from tests.motion.cases import CASES, spring
from tests.motion.oscillators import measured, table
from tests.motion.watching import PATH, edited, lesson, source_of


class Background:
    """Does each job at once, and counts them."""

    jobs = 0
    is_open = False

    def close(self, wait):
        self.is_open = False

    def submit(self, function, *arguments):
        self.is_open = True
        self.jobs += 1
        result = function(*arguments)
        return SimpleNamespace(done=True, result=lambda: result, cancel=lambda: None)


class Window:
    """What the sketch's process does for the instruments."""

    def __init__(self, text, views="plot exact", **wanted):
        self.background = Background()
        self.analyst, self.reader = Analyst(self.background), Reader()
        self.live = LiveSketch(source_of(text), Canvas())
        self.live.watch(Wanted(frozenset(views.split()), **wanted))
        self.live.rerun()

    def play(self, frames=0):
        for _ in range(frames):
            self.live.step()
            self.analyst.follow(self.live.current)
        while True:
            current = self.live.current
            self.analyst.follow(current)
            frame = current.history.now.frame
            readings = self.reader.read(current.run.observer, frame, (), self.analyst.findings)
            self.analyst.paths = self.reader.exact_paths
            if not self.analyst.is_working:
                return readings

    def time(self):
        clock = self.play().clock
        return clock and clock.time_at(self.live.current.history.now.frame)

    def value(self, name):
        return self.live.current.run.value(name)

    def tweak(self, **values):
        self.live.update(tweaked(self.live.source, values))

    def edit(self, *edits):
        source = self.live.source
        self.live.update(replace(source, texts={PATH: edited(source.texts[PATH], *edits)}))

    def send(self, event):
        self.live.current.run.send(event)


def swung(offset, speed, omega, time):
    return offset * math.cos(omega * time) + speed / omega * math.sin(omega * time)


@pytest.mark.parametrize("case", ["explicit", "leapfrog", "substeps"])
def test_the_window_trace_and_sweep_give_the_same_numbers(case):
    readings = Window(CASES[case], "plot exact energy", in_time=True).play(220)
    columns, _ = table(CASES[case], 220)
    [curve] = readings.curves
    times, values = zip(*curve.exact, strict=True)
    assert (times, values) == (approx(columns["time"]), columns["exact.x"])
    gains = {f"energy.{name}": gain for name, gain in readings.energy.gains.items()}
    assert gains == {name: columns[name][-2] for name in gains}  # as the frame began
    [period] = measured(CASES[case], "mass", 30, 220, ("period", "x"))
    assert curve.measured["period"] * readings.frame_time == approx(period, rel=1e-4)


def test_explicit_euler_shows_how_many_times_the_energy_has_grown():
    energy = Window(CASES["explicit"], "energy").play(151).energy
    assert 1 + energy.error == approx(15.2, abs=0.05)


def test_a_pendulum_plots_its_angle_with_an_exact_curve():
    readings = Window(CASES["pendulum"], "phase exact energy").play(30)
    assert (readings.curves[0].label, readings.phase.against) == ("angle", "spin")
    assert readings.phase.exact[-1] == approx(readings.phase.run[-1], abs=0.02)
    assert (readings.energy, "angle" in readings.why_no_energy) == (None, True)


def test_units_put_the_plot_against_the_time_and_the_rest_in_metres():
    readings = Window(CASES["metres"], "plot rest energy").play(60)
    assert readings.curves[0].run[-1][0] == approx(1)
    assert (readings.clock.unit, readings.energy.unit) == ("s", "J")
    assert (readings.rest, readings.own_rest) == approx((20 + 600 * 0.24525, 0.24525))


def test_exact_starts_again_from_the_state_at_a_tweak():
    window = Window(CASES["symplectic"])
    window.play(30)
    x, v = window.value("x"), window.value("v")
    window.tweak(stiffness=30)
    [curve] = window.play(50).curves
    assert curve.exact[0] == (30, x)
    assert curve.exact[-1] == (80, approx(swung(x, v, 1, 50 * 0.28), abs=0.05))


def test_exact_starts_again_when_the_mass_is_let_go():
    window = Window(lesson(2))
    window.play(10)
    window.send(MouseButton(209, 50, 1, True))
    assert window.play(3).curves[0].exact == []
    window.send(MouseButton(209, 50, 1, False))
    window.play(1)
    rest = 181 + 300 / 7
    y, v = window.value("positionY"), window.value("velocityY")
    _, exact = window.play(40).curves[0].exact[-1]
    assert exact == approx(rest + swung(y - rest, v, math.sqrt(7 / 30), 40 * 0.28), abs=0.1)


def test_exact_starts_again_when_the_mouse_steers_without_a_click():
    window = Window(spring("v += (mouseX - x) * timeStep\nx += v * timeStep"))
    window.play(10)
    window.send(MouseMove(50, 0))
    window.play(1)
    x, v = window.value("x"), window.value("v")
    _, exact = window.play(20).curves[0].exact[-1]
    assert exact == approx(50 + swung(x - 50, v, 1, 20 * 0.28), abs=0.1)


def test_the_time_adds_up_through_tweaks_edits_and_a_rewind():
    window = Window(CASES["substeps"], "")
    window.play(10)
    window.tweak(timeStep=0.05)
    window.play(10)
    assert (window.time(), window.background.jobs) == (approx(2 + 5), 1)
    window.edit("range(10)", "range(2)")
    window.play(10)
    assert window.time() == approx(2 + 5 + 1)
    window.live.current.seek(5)
    assert window.time() == approx(1)
    window.play(10)
    assert window.time() == approx(1 + 1)


def test_the_time_starts_again_after_frames_that_had_no_time_step():
    window = Window(CASES["explicit"])
    window.play(10)
    window.edit("x += v * timeStep", "pass", "mass * timeStep", "mass")
    window.play(5)
    assert window.time() is None
    window.edit("pass", "x += v * timeStep", "/ mass\n    b", "/ mass * timeStep\n    b")
    assert window.play(20).curves[0].exact
    assert window.time() == approx(20 * 0.28)
    window.live.current.seek(12)
    assert window.time() is None


def test_runs_with_different_steps_are_compared_at_the_same_times():
    window = Window(CASES["leapfrog"], "plot", in_time=True)
    window.play(40)
    window.tweak(timeStep=0.14)
    window.live.rerun()
    [curve] = window.play(80).curves
    assert curve.compared[-1] == approx(curve.run[-1], rel=0.01)


def test_a_sketch_that_waits_for_a_click_gets_its_time_from_then_on():
    text = edited(CASES["symplectic"], "x = 80", "x = 0") + "def mousePressed():\n"
    window = Window(text + "    global v\n    v = 9\n")
    assert "changes" in window.play(10).why_no_exact
    assert window.time() is None
    window.send(MouseButton(0, 0, 1, True))
    window.send(MouseButton(0, 0, 1, False))
    assert window.play(10).curves[0].exact
    assert window.time() == approx(20 * 0.28)


def test_a_body_that_is_not_traced_has_its_velocity_in_the_sketchs_time():
    window = Window(edited(CASES["runge-kutta"], "timeStep = 2", "timeStep = 0.01"), "velocity")
    [body] = window.play(60).bodies
    assert body.velocity[0] == approx(window.value("v"), rel=0.01)


def test_the_process_ends_once_the_time_is_known_and_stays_for_exact():
    window = Window(lesson(3), "plot")
    window.play(200)
    assert (window.background.jobs, window.background.is_open) == (1, False)
    window.live.watch(Wanted(frozenset({"plot", "exact"})))
    assert window.play().curves[0].exact
    assert window.background.is_open
    window.live.watch(Wanted(frozenset({"plot"})))
    window.play(1)
    assert not window.background.is_open
    assert window.time() == approx(201 * 0.28)


def test_no_process_starts_until_some_number_changes():
    text = edited(CASES["symplectic"], "x = 80", "x = 0") + "def mousePressed():\n"
    window = Window(text + "    global v\n    v = 9\n", "plot")
    window.play(30)
    assert window.background.jobs == 0
    window.send(MouseButton(0, 0, 1, True))
    window.send(MouseButton(0, 0, 1, False))
    window.play(10)
    assert window.time() == approx(40 * 0.28)
