"""The equations behind the overlays, the measures, and blow-ups."""

import numpy as np
import pytest

from engine.course.folder import shipped_folder
from engine.course.lessons import load_lessons
from engine.motion.measures import MEASURES
from engine.course.physics import Chain, Constants
from engine.course.sliders import Slider
from engine.course.stability import BlowUpWatch
from engine.live.live import LiveSketch
from engine.live.sketch import Options

ANCHOR = np.array([[209.0, 53.0]])


def springs(count):
    """The stiffness matrix of a hanging chain of unit springs."""
    matrix = 2 * np.eye(count) - np.eye(count, k=1) - np.eye(count, k=-1)
    matrix[-1, -1] = 1
    return matrix


def chain(constants, count=1):
    position, velocity = np.random.default_rng(1).uniform(-50, 50, (2, count, 2))
    return Chain(constants, position, velocity, ANCHOR)


def stepped(state):
    now, count = state.constants, len(state.position)
    pull = -now.stiffness * springs(count) @ (state.position - ANCHOR)
    acceleration = (pull - now.damping * state.velocity) / now.mass + (0, now.gravity)
    velocity = state.velocity + acceleration * now.time_step
    return Chain(now, state.position + velocity * now.time_step, velocity, ANCHOR)


@pytest.mark.parametrize("count", [1, 2, 7, 50])
@pytest.mark.parametrize("damping", [0.5, 10, 200])
def test_the_largest_safe_step_is_where_an_eigenvalue_leaves_the_unit_circle(count, damping):
    def growth(step):
        same = np.eye(count)
        velocity = np.hstack([-2 / 30 * step * springs(count), (1 - damping / 30 * step) * same])
        position = np.hstack([same, 0 * same]) + step * velocity
        return abs(np.linalg.eigvals(np.vstack([position, velocity]))).max()

    constants = Constants(10, 30, 0.28, 2, damping)
    limit = constants.largest_safe_step(count)
    assert growth(limit * 0.999) < 1 < growth(limit * 1.001)
    assert constants.strain(count, limit) == pytest.approx(4)


@pytest.mark.parametrize(
    ("stiffness", "damping"), [(0, 0), (0, 3), (7, 0), (2, 10), (30, 60), (2, 50), (-1, 2)]
)
@pytest.mark.parametrize("axis", [0, 1])
def test_the_exact_solution_agrees_with_a_matrix_exponential(stiffness, damping, axis):
    state = chain(Constants(10, 30, 0.25, stiffness, damping))
    steady = 10 * axis + stiffness / 30 * ANCHOR[0, axis]
    rates = np.array([[0, 1, 0], [-stiffness / 30, -damping / 30, steady], [0, 0, 0]]) * 0.25
    term = frame = np.eye(3)
    for order in range(1, 25):
        term = term @ rates / order
        frame = frame + term
    start = [state.position[0, axis], state.velocity[0, axis], 1]
    expected = np.array([np.linalg.matrix_power(frame, n) @ start for n in range(60)])
    exact = np.column_stack(state.exact(axis, np.arange(60.0)))
    assert exact == pytest.approx(expected[:, :2], abs=1e-4)


def test_a_chain_follows_the_rule_and_stays_at_its_resting_place():
    state = chain(Constants(5, 30, 0.28, 10, 4), 5)
    assert stepped(state).follows(state)
    assert not stepped(stepped(state)).follows(state)
    assert state.resting_place() == pytest.approx(np.c_[[209] * 5, [128, 188, 233, 263, 278]])


def test_energy_and_heat_add_up_when_steps_are_small():
    state, heat = chain(Constants(5, 30, 0.002, 10, 20), 3), 0
    opening = sum(state.energies(400))
    for _ in range(1500):
        earlier, state = state, stepped(state)
        heat += state.heat_since(earlier)
    assert opening - sum(state.energies(400)) == pytest.approx(heat, rel=0.005)


FRAMES = np.arange(600.0)
SWING = 100 + 20 * np.sin(2 * np.pi * FRAMES / 46.4)
CREEP = 100 - 50 * np.exp(-FRAMES / 20)


@pytest.mark.parametrize(
    ("measure", "values", "expected"),
    [
        ("period", SWING, 46.4),
        ("range", SWING, 40),
        ("max", SWING, 120),
        ("min", SWING, 80),
        ("turns", SWING, 26),
        ("rest", SWING, "It does not come to rest."),
        ("settle", SWING, "It does not come to rest."),
        ("period", CREEP, "It does not swing back and forth."),
        ("rest", CREEP, 100),
        ("final", CREEP, 100),
        ("settle", CREEP, np.ceil(20 * np.log(25))),
        ("overshoot", CREEP, 0),
        ("overshoot", np.r_[50, 107, CREEP], 7),
    ],
)
def test_measures(measure, values, expected):
    assert MEASURES[measure](values) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    "slider", [Slider(-10, 40), Slider(0.005, 1, log=True), Slider(1, 50, whole=True)]
)
def test_a_slider_gives_short_numbers_in_order(slider):
    values = [slider.value_at(place / 200) for place in range(201)]
    assert values == sorted(values)
    assert (values[0], values[-1]) == (slider.min, slider.max)
    assert max(len(repr(value)) for value in values) <= 7
    assert slider.fraction_of(values[100]) == pytest.approx(0.5, abs=0.02)
    assert slider.nudged(values[0], 1) > values[0]


def played(number, frames=2000, **tweaks):
    lesson = load_lessons(shipped_folder() / "lessons.toml")[number - 1]
    live = LiveSketch(
        shipped_folder() / lesson.sketch, {}, Options(drawing=False), rewindable=False
    )
    live.inspect = BlowUpWatch(lesson)
    live.tweak_many(tweaks)
    for _ in range(frames):
        live.step()
    return live


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    ("number", "tweaks", "words"),
    [
        (2, {"mass": 1, "timeStep": 0.1, "stiffness": 500}, "this much stiffness"),
        (3, {"mass": 1, "timeStep": 0.1, "stiffness": 1, "damping": 25}, "this much damping"),
        (2, {"timeStep": 4.15}, "safe timeStep is 4.1403"),
        (3, {"timeStep": 4.3}, "safe timeStep is 4.2195"),
        (4, {"timeStep": 1e200}, "too large"),
        (5, {"timeStep": 2}, "too large"),
        (5, {"massCount": 50, "stiffness": 400}, "too large"),
        (3, {"timeStep": -0.28}, "timeStep is negative"),
        (3, {"stiffness": -2}, "stiffness is negative"),
        (5, {"damping": -4}, "damping is negative"),
        (3, {"mass": -30}, "mass is negative"),
        (5, {"mass": 0}, "mass is 0"),
    ],
)
def test_a_blow_up_is_explained_and_its_remedy_reruns_safely(number, tweaks, words):
    live = played(number, **tweaks)
    assert words in str(live.run_problem)
    live.tweak(*live.run_problem.remedy)
    assert live.sketch.api.frame_count == 0
    for _ in range(300):
        live.step()
    assert live.problem is None


@pytest.mark.parametrize(
    ("number", "tweaks"),
    [
        (1, {"timeStep": 50}),
        (1, {"timeStep": -1, "stiffness": -5}),
        (2, {"stiffness": 0}),
        (2, {"timeStep": 4.1}),
        (2, {"timeStep": -0.28}),
        (5, {"massCount": 50}),
    ],
)
def test_falling_far_or_swinging_wide_is_no_blow_up(number, tweaks):
    assert played(number, 700, **tweaks).problem is None


def test_a_vector_outside_the_course_is_watched_too(tmp_path):
    (path := tmp_path / "own.py").write_text(
        "position = PVector(1, 1)\ndraw = lambda: position.mult(-3)"
    )
    live = LiveSketch(path)
    live.inspect = BlowUpWatch(None)
    for _ in range(30):
        live.step()
    assert "position has grown without limit" in live.problem.cause
