"""The physics projects, against their closed forms."""

import math
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from engine.course.lessons import lessons_from
from engine.live.running.run import Run
from engine.live.source.library import tweaked
from engine.live.source.source import Source
from engine.worker.jobs.sweep import sweep

ROOT = Path(__file__).parents[2]
LESSONS = lessons_from((ROOT / "lessons.toml").read_bytes())
PROJECTS = {lesson.id: lesson for lesson in LESSONS if lesson.course == "Physics projects"}


def step_of(project, step_id):
    return next(step for step in PROJECTS[project].steps if step.id == step_id)


def source_of(project, **tweaks):
    return tweaked(Source(ROOT / PROJECTS[project].sketch), tweaks)


def lab_of(project, step_id, **tweaks):
    step = step_of(project, step_id)
    return sweep(source_of(project, **step.set | step.hidden | tweaks), step.experiment)


def accepts(project, step_id, number):
    return step_of(project, step_id).accepts(f"{number:.3g}")


def values(project, name, frames, **tweaks):
    run = Run(source_of(project, **tweaks))
    return np.array([run.value(name) for _ in range(frames) if run.step()])


def pendulum_period(angle):
    """By Gauss's arithmetic-geometric mean, for 1 m."""
    means = 1, math.cos(angle / 2)
    for _ in range(8):
        means = sum(means) / 2, math.sqrt(math.prod(means))
    return math.tau / math.sqrt(9.81) / means[0]


def steady_amplitude(frequency, mass=0.5, damping=0.5):
    omega = math.tau * frequency
    return 0.5 / math.hypot(20 - mass * omega**2, damping * omega)


def test_they_come_after_the_released_lessons():
    assert list(PROJECTS) == ["real-spring", "pendulum", "resonance", "integrators"]
    assert LESSONS[15:] == list(PROJECTS.values())


@pytest.mark.parametrize("project", PROJECTS)
def test_each_has_a_prediction_a_lab_a_number_and_short_lines(project):
    lesson = PROJECTS[project]
    assert {"predict", "lab", "number"} <= {step.kind for step in lesson.steps}
    assert max(map(len, (ROOT / lesson.sketch).read_text("utf-8").splitlines())) <= 60


@pytest.mark.parametrize("gravity", [9.81, 1.62])
def test_a_real_springs_period_goes_as_the_root_of_its_mass(gravity):
    results = lab_of("real-spring", "period-lab", gravity=gravity)
    assert dict(results.points(0))[0.5] == approx(0.9935, abs=3e-4)
    assert results.equation(0, results.fit(0)) == "period = 1.405 × mass^0.50"


def test_a_real_spring_rests_where_its_pull_is_the_weight():
    rest = values("real-spring", "stretch", 800, damping=2)[-1]
    assert rest == approx(0.24525, abs=1e-6)
    assert accepts("real-spring", "rest", rest)


def test_the_hidden_stiffness_follows_from_the_fit():
    coefficient = lab_of("real-spring", "stiffness").fit(0).curve.coefficient
    assert round(coefficient, 3) == 0.937
    assert accepts("real-spring", "stiffness", (math.tau / coefficient) ** 2)


def test_the_pendulums_period_grows_with_its_angle():
    periods = dict(lab_of("pendulum", "angle-lab").points(0))
    assert list(periods.values()) == approx(list(map(pendulum_period, periods)), rel=1e-3)
    assert (len(periods), periods[2]) == (15, approx(2.666, abs=1e-3))
    assert periods[2] / periods[0.2] == approx(4 / 3, abs=0.01)


def test_the_small_angle_formula_is_out_by_a_hundredth_at_the_angle_asked_for():
    assert accepts("pendulum", "formula", pendulum_period(0))
    periods = dict(lab_of("pendulum", "limit").points(0))
    assert periods[0.05] == approx(2.006, abs=1e-3)
    nearest = min(periods, key=lambda angle: abs(periods[angle] - 1.01 * 2.006))
    assert accepts("pendulum", "limit", nearest)
    assert pendulum_period(nearest) / pendulum_period(0) == approx(1.01, abs=2e-4)


def test_the_resonance_curve_is_the_closed_form():
    amplitudes = dict(lab_of("resonance", "frequency-lab").points(0))
    assert list(amplitudes.values()) == approx(list(map(steady_amplitude, amplitudes)), rel=0.02)
    assert (len(amplitudes), max(amplitudes, key=amplitudes.get)) == (31, 1)
    # What is left is the time step's error, which is greatest on the flanks of the peak.
    swing = values("resonance", "position", 10_000, timeStep=0.002, frequency=1.1)[-500:]
    assert swing.max() == approx(steady_amplitude(1.1), rel=0.004)


def test_a_heavier_mass_moves_the_peak_and_damping_sets_its_height():
    amplitudes = dict(lab_of("resonance", "heavier").points(0))
    assert accepts("resonance", "heavier", max(amplitudes, key=amplitudes.get))
    assert accepts("resonance", "heavier", math.sqrt(20 / 1.5) / math.tau)
    natural = math.sqrt(20 / 0.5) / math.tau
    swing = values("resonance", "position", 1500, damping=1, frequency=natural)[-200:]
    assert accepts("resonance", "height", swing.max())
    assert accepts("resonance", "height", steady_amplitude(natural, damping=1))


def test_explicit_euler_multiplies_the_energy_in_each_step():
    energy = values("integrators", "energy", 300, **step_of("integrators", "growth").set)
    assert energy == approx(0.1 * 1.004 ** np.arange(1, 301))
    assert accepts("integrators", "growth", energy[-1])


@pytest.mark.parametrize(("method", "exponent"), [(2, 1), (3, 2)])
def test_symplectic_euler_and_leapfrog_wobble_but_do_not_drift(method, exponent):
    fit = lab_of("integrators", "wobble-lab", method=method).fit(0)
    assert fit.curve.exponent == approx(exponent, abs=0.005)
    energy = values("integrators", "energy", 2000, method=method, timeStep=0.1)
    assert energy[-500:].max() == approx(energy[:500].max(), rel=1e-3)


def test_runge_kutta_loses_energy_slowly():
    energy = values("integrators", "energy", 300, **step_of("integrators", "choose").set)
    turn = math.sqrt(20 / 0.5) * 0.1  # of the swing in one step, in radians
    assert energy == approx(0.1 * (1 - turn**6 / 72 + turn**8 / 576) ** np.arange(1, 301))
