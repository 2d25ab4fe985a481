import copy
import pickle
from math import pi

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.api.basics.vector import PVector
from tests.api.easel import Easel

parts = st.integers(-1000, 1000).map(lambda whole: whole / 8)
vectors = st.builds(PVector, parts, parts, parts)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("map(15, 10, 20, 100, 0)", 50),
        ("list(map(abs, [-1, 2]))", [1, 2]),
        ("map(frameRate, 0, 120, 0, 1)", 0.5),
        ("constrain(-1, 0, 5), constrain(3, 0, 5), constrain(9, 0, 5)", (0, 3, 5)),
        ("lerp(10, 20, 1.5), norm(15, 10, 30)", (25, 0.25)),
        ("dist(1, 1, 4, 5), dist(0, 0, 0, 2, 3, 6), mag(3, 4), sq(-3)", (5, 7, 5, 9)),
        ("bezierPoint(0, 8, 8, 0, 0.5)", 6),
        ("nf(-3.14159, 2, 2), nf(7, 3), nf(2.5)", ("-03.14", "007", "2.5")),
        ("degrees(QUARTER_PI), floor(-0.5)", (45, -1)),
    ],
)
def test_maths(expression, expected):
    assert Easel().value(expression) == expected


def test_random_is_uniform_and_depends_only_on_the_seed():
    first, again, other = (
        Easel(seed=seed).value("[random(2, 4) for _ in range(4000)]") for seed in (1, 1, 2)
    )
    assert first == again
    assert abs(first[0] - other[0]) > 0.01
    assert np.histogram(first, 4, (2, 4))[0] == pytest.approx([1000] * 4, rel=0.1)
    assert Easel().value("random(5, 5), random(5, 1)") == (5, 5)
    # The first value of Java's Random(42).nextFloat().
    assert Easel("randomSeed(42)").value("random(1)") == pytest.approx(0.7275637)


def test_gaussian():
    values = Easel().value("np.array([randomGaussian() for _ in range(5000)])")
    assert (values.mean(), values.std()) == pytest.approx((0, 1), abs=0.05)


@pytest.mark.parametrize("point", ["t", "3.3, t", "0.5, 7.1, t"])
def test_noise_is_smooth_bounded_and_seeded(point):
    walk = f"np.array([noise({point}) for t in np.arange(0, 9, 0.01)])"
    values = Easel("noiseSeed(5)", seed=1).value(walk)
    assert 0 < values.min() < values.max() - 0.2 < 0.8
    assert abs(np.diff(values)).max() < 0.04
    assert np.array_equal(values, Easel("noiseSeed(5)", seed=2).value(walk))
    assert not np.array_equal(values, Easel(seed=1).value(walk))
    assert Easel("noiseDetail(1)").value(walk).max() < 0.5


@given(vectors, vectors)
def test_methods_change_the_vector_and_class_calls_do_not(a, b):
    for name, arguments, expected in [
        ("add", [b], a + b),
        ("sub", [b], a - b),
        ("mult", [3], 3 * a),
        ("div", [4], a / 4),
        ("lerp", [b, 0.5], (a + b) / 2),
    ]:
        vector = a.get()
        assert getattr(PVector, name)(vector, *arguments) == expected
        assert vector == a
        assert getattr(vector, name)(*arguments) is vector
        assert vector == expected


@given(vectors, vectors)
def test_products_and_angles_agree_with_numpy(a, b):
    assert a.dot(b) == np.dot(a.array(), b.array())
    assert a.cross(b).array() == list(np.cross(a.array(), b.array()))
    assert PVector.dist(a, b) == pytest.approx(np.linalg.norm((a - b).array()))
    assert a.mag() * b.mag() * np.cos(PVector.angleBetween(a, b)) == pytest.approx(
        a.dot(b), abs=1e-6
    )


def test_lengths_and_directions():
    assert PVector(3, 4).setMag(10) == PVector(30, 40).limit(10) == PVector(6, 8).limit(99)
    assert PVector().normalize() == PVector().setMag(3) == PVector(0, 0)
    assert PVector(-1, -1).angleBetween(PVector()) == 0
    assert PVector(2, 0).rotate(pi / 2).array() == pytest.approx([0, 2, 0])
    assert (
        PVector.fromAngle(1).heading() == PVector(0, 5).setHeading(1).heading() == pytest.approx(1)
    )
    assert PVector(1, 2, 3).add(1, 1).set(9, 8) == PVector(9, 8, 0)
    assert np.float64(2) * -PVector(1, 2) == PVector(-2, -4)
    target = PVector()
    assert PVector.add(PVector(1, 2), PVector(3, 4), target) is target
    assert repr(pickle.loads(pickle.dumps(target))) == "PVector(4.0, 6.0)"


def test_random_vectors_follow_the_sketchs_seed():
    first, second = (
        Easel("randomSeed(1)").value("PVector.random2D(), PVector.random3D()") for _ in range(2)
    )
    assert first == second
    assert [vector.mag() for vector in first] == pytest.approx([1, 1])


def test_a_copied_or_pickled_vector_keeps_its_parts_and_the_sketchs_own_attributes():
    vector = PVector(1, 2, 3)
    vector.x = 7
    vector.colour = "red"
    for twin in copy.deepcopy(vector), pickle.loads(pickle.dumps(vector)):
        assert (repr(twin), twin.colour) == ("PVector(7, 2.0, 3.0)", "red")
