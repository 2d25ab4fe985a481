"""Lessons 1 to 5, through `springlab trace`, against the update rule and closed forms."""

import io
import math

import numpy as np
import pytest

from engine.cli.main import main
from tests.sketches.playing import Playing, source_of


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    assert main(["init", str(folder)]) == 0
    return folder


@pytest.fixture
def trace(folder, capsys):
    def trace(lesson, frames, names="positionY", **constants):
        settings = [f"--set={name}={value!r}" for name, value in constants.items()]
        line = ["trace", str(lesson), f"--frames={frames}", f"--vars={names}", *settings]
        capsys.readouterr()
        assert main([*line, "--course", str(folder)]) == 0
        table = np.loadtxt(io.StringIO(capsys.readouterr().out), delimiter=",", skiprows=1)
        assert table[:, 0].tolist() == list(range(frames + 1))
        return table[:, 1:].squeeze()

    return trace


def by_the_rule(start, anchor, frames, gravity, mass, timeStep, stiffness, damping):
    """One axis of a chain, mass by mass."""
    places, speeds, rows = list(start), [0.0] * len(start), [list(start)]
    for _ in range(frames):
        forces = [mass * gravity - damping * speed for speed in speeds]
        for index, (above, place) in enumerate(zip([anchor, *places], places, strict=False)):
            forces[index] -= stiffness * (place - above)
            if index:
                forces[index - 1] += stiffness * (place - above)
        speeds = [it + force / mass * timeStep for it, force in zip(speeds, forces, strict=True)]
        places = [it + speed * timeStep for it, speed in zip(places, speeds, strict=True)]
        rows.append(places)
    return np.array(rows).squeeze()


def some_constants(seed):
    ranges = {
        "gravity": (-5, 20),
        "mass": (5, 60),
        "timeStep": (0.01, 0.3),
        "stiffness": (1, 20),
        "damping": (0, 15),
    }
    chance = np.random.default_rng(seed)
    return {name: round(float(chance.uniform(*ends)), 3) for name, ends in ranges.items()}


@pytest.mark.parametrize(
    ("lesson", "name", "values"),
    [
        (1, "positionY", [100.004, 100.22, 120.2]),
        (2, "positionY", [102.26576, 205.360109, 160.685154]),
        (3, "positionY", [200.684693, 227.551243, 330.808348]),
        (4, "positionX", [150.308373, 162.408575, 208.913684]),
    ],
)
def test_frames_1_10_and_100(trace, lesson, name, values):
    assert trace(lesson, 100, name)[[1, 10, 100]] == pytest.approx(values, abs=1e-6)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("lesson", "name", "start", "anchor", "unused"),
    [
        (1, "positionY", 100, 0, ["stiffness", "damping"]),
        (2, "positionY", 100, 181, ["damping"]),
        (3, "positionY", 200, 181, []),
        (4, "positionY", 200, 181, []),
        (4, "positionX", 150, 209, ["gravity"]),
    ],
)
def test_one_mass_follows_the_rule(trace, seed, lesson, name, start, anchor, unused):
    constants = some_constants(seed)
    expected = by_the_rule([start], anchor, 200, **constants | dict.fromkeys(unused, 0))
    assert abs(trace(lesson, 200, name, **constants) - expected).max() < 1e-9


@pytest.mark.parametrize("count", range(1, 51))
def test_a_chain_follows_the_rule(trace, count):
    constants = some_constants(count)
    table = trace(5, 25, "position", massCount=count, **constants)
    across = by_the_rule(table[0, ::2], 209, 25, **constants | {"gravity": 0})
    down = by_the_rule([53] * count, 53, 25, **constants)
    assert abs(table[:, ::2].squeeze() - across).max() < 1e-9
    assert abs(table[:, 1::2].squeeze() - down).max() < 1e-9


@pytest.mark.parametrize("mass", [0.1, 30, 5000])
def test_free_fall_is_the_same_for_any_mass(trace, mass):
    n = np.arange(301)
    assert trace(1, 300, mass=mass) == pytest.approx(100 + 10 * 0.02**2 * n * (n + 1) / 2, abs=1e-9)


def test_an_undamped_spring_keeps_its_period_and_its_swing(trace):
    offset = trace(2, 4640) - (181 + 300 / 7)
    rises = np.flatnonzero((offset[:-1] < 0) & (offset[1:] >= 0))
    assert np.diff(rises).mean() == pytest.approx(2 * math.pi * math.sqrt(30 / 7) / 0.28, abs=0.05)
    assert (offset[-500:].max(), -offset[-500:].min()) == pytest.approx(
        [offset[:500].max()] * 2, rel=1e-3
    )


def exact(damping, time):
    """Lesson 3, released from rest 131 above its resting place."""
    decay, gap = damping / 60, (damping / 60) ** 2 - 2 / 30
    rate = math.sqrt(abs(gap))
    if rate < 1e-6:
        shape = 1 + decay * time
    elif gap < 0:
        shape = np.cos(rate * time) + decay / rate * np.sin(rate * time)
    else:
        shape = np.cosh(rate * time) + decay / rate * np.sinh(rate * time)
    return 331 - 131 * np.exp(-decay * time) * shape


@pytest.mark.parametrize("damping", [3, 2 * math.sqrt(60), 40], ids=["under", "critical", "over"])
def test_the_error_halves_with_the_time_step(trace, damping):
    errors = []
    for frames in (150, 300, 600):
        path = trace(3, frames, damping=damping, timeStep=30 / frames)
        errors.append(abs(path - exact(damping, np.linspace(0, 30, frames + 1))).max())
    assert errors[-1] < 1
    assert [errors[0] / errors[1], errors[1] / errors[2]] == pytest.approx([2, 2], rel=0.05)
    assert (path.max() > 331) == (damping == 3)


@pytest.mark.parametrize(
    ("lesson", "names", "constants", "place"),
    [
        (3, "positionY", {}, 331),
        (3, "positionY", {"positionY": 20}, 331),
        (4, "positionX,positionY", {}, [209, 331]),
        (5, "position", {}, [209, 128, 209, 188, 209, 233, 209, 263, 209, 278]),
        (5, "position", {"massCount": 2, "stiffness": 2, "damping": 2}, [209, 203, 209, 278]),
    ],
)
def test_resting_places(trace, lesson, names, constants, place):
    assert trace(lesson, 1200, names, **constants)[-1] == pytest.approx(place, abs=0.01)


def test_the_chain_keeps_its_columns_and_its_start(folder, capsys):
    assert main(["trace", "5", "--frames=1", "--vars=position", "--course", str(folder)]) == 0
    header, first, _ = capsys.readouterr().out.splitlines()
    assert header.split(",")[1:4] == ["position[0][0]", "position[0][1]", "position[1][0]"]
    assert [float(it) for it in first.split(",")[1::2]] == [241, 273, 305, 337, 369]


def test_the_mouse_holds_the_nearest_mass_of_the_chain_until_it_lets_go():
    run = Playing("spring-chain").play(600).mouse(215, 190).play()
    run.mouse(100, 300).play(5)
    assert (run["held"], run["position"][1]) == (1, [100, 300])
    assert run.mouse(100, 300, down=False).play(700)["position"][1] == pytest.approx(
        [209, 188], abs=0.1
    )


def test_another_mass_count_makes_a_new_chain():
    run = Playing("spring-chain").play(5)
    assert "massCount" in run.edit(source_of("spring-chain", massCount=7))
