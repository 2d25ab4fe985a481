"""Building, cutting and holding a `Springs`, and what it says about mistakes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.springs.network import Springs

FIVE = 10, 1, 0.28, 50, 1


@pytest.fixture
def net():
    """Points 0 to 2 at x = 0, 10 and 30, in a chain."""
    net = Springs()
    net.addStrands([(0, 0), (10, 0), (30, 0)])
    return net


@given(st.integers(1, 6), st.integers(1, 6), st.booleans())
def test_a_grid_joins_each_point_to_its_neighbours(columns, rows, braced):
    net = Springs()
    grid = net.addGrid(5, 7, columns, rows, 10, braced)
    assert net.position[grid[-1, -1]].tolist() == [10 * columns - 5, 10 * rows - 3]
    sides = [10] * (rows * (columns - 1) + columns * (rows - 1))
    diagonals = [200**0.5] * (2 * (rows - 1) * (columns - 1) * braced)
    assert sorted(net.restLength) == pytest.approx(sides + diagonals)
    assert len({frozenset(pair) for pair in net.ends.tolist()}) == len(net.ends)


def test_strands_are_numbered_in_the_shape_they_were_given(net):
    places = np.arange(24).reshape(3, 4, 2)
    strands = net.addStrands(places)
    assert (net.position[strands] == places).all()
    assert sorted(strands.ravel()) == list(range(3, 15))


def test_one_point_can_be_joined_to_many(net):
    net.connect(net.addPoints((0, 40)), [0, -2])
    assert net.ends[2:].tolist() == [[3, 0], [3, 2]]
    assert net.restLength[2:] == pytest.approx([40, 50])
    assert net.segments[3].tolist() == [[0, 40], [30, 0]]


def test_an_empty_network_steps():
    net = Springs()
    net.addPoints([])
    net.step(*FIVE, floor=0, support=1, springDamping=1)
    assert net.nearest(0, 0) is None
    assert net.segments.shape == (0, 2, 2)


def test_a_cut_spring_stops_pulling(net):
    net.pin(0)
    net.step(*FIVE)
    net.cut(net.length > 15)
    assert net.ends.tolist() == [[0, 1]]
    for _ in range(50):
        net.step(*FIVE)
    assert net.length[0] == pytest.approx(10.2, abs=0.05)
    assert net.velocity[2] == pytest.approx([0, 10], abs=0.01)


def test_a_pin_is_carried_during_the_next_step_and_then_stays(net):
    net.pin(0, (-20, 5))
    for _ in range(3):
        net.step(*FIVE, floor=0)
        assert net.position[0] == pytest.approx([-20, 5], abs=1e-4)
    net.unpin(0)
    net.step(*FIVE)
    assert net.velocity[0].any()


def test_nearest_looks_only_within_reach(net):
    assert net.nearest(22, 0) == 2
    assert net.nearest(22, 0, reach=7) is None


def test_grab_keeps_hold_of_one_point_and_throws_it(net):
    net.grab(200, 200)
    assert net.held is None
    for x in 28, 0:
        net.grab(x, 0)
        net.step(*FIVE)
    assert net.held == 2
    net.letGo()
    net.step(0, 1, 0.28, 0, 0)
    assert net.held is None
    assert net.position[2] == pytest.approx([-28, 0], abs=1e-3)


def test_a_pinned_point_stays_where_it_is_dropped(net):
    net.pin(0)
    net.grab(-5, -5)
    net.step(*FIVE)
    net.letGo()
    net.step(*FIVE)
    assert net.position[0] == pytest.approx([-5, -5], abs=1e-4)


@pytest.mark.parametrize(
    ("mistake", "kind", "words"),
    [
        (lambda net: net.addPoints([1, 2, 3]), ValueError, r"as \(x, y\).*shape is \(3,\)"),
        (lambda net: net.addPoints([(1, 2), (3,)]), TypeError, "rows of equal length"),
        (lambda net: net.addPoints((np.nan, 0)), ValueError, "finite"),
        (lambda net: net.addPoints((1e300, 0)), ValueError, "finite"),
        (lambda net: net.addStrands([(1, 2)]), ValueError, "two or more"),
        (lambda net: net.addGrid(0, 0, 2.5, 2, 10), TypeError, "columns must be a whole number"),
        (lambda net: net.addGrid(0, 0, 2, 0, 10), ValueError, "rows must be more than 0"),
        (lambda net: net.connect(0, 3), IndexError, "no point 3: they are numbered 0 to 2"),
        (lambda net: net.connect(0, 1.5), TypeError, "whole number, not by 1.5"),
        (lambda net: net.connect(1, -2), ValueError, "point 1 to itself"),
        (lambda net: net.connect([0, 1], [0, 1, 2]), ValueError, "cannot pair"),
        (lambda net: net.connect(0, 2, restLength=-1), ValueError, "restLength cannot be negative"),
        (lambda net: net.connect(0, 2, strength=[1, 2]), ValueError, "strength has shape"),
        (lambda net: net.cut(2), IndexError, "no spring 2"),
        (lambda net: net.cut([True]), ValueError, "each of the 2 springs"),
        (lambda net: net.pin(None), TypeError, "not by None"),
        (lambda net: net.pin([0, 1], np.zeros((3, 2))), ValueError, "places has shape"),
        (lambda net: net.setRestShape([0, 9], (0, 0)), IndexError, "no point 9"),
        (lambda net: net.grab("left", 0), TypeError, "x must be a number"),
        (lambda net: setattr(net, "position", [1, 2, 3]), ValueError, "position has shape"),
        (lambda net: net.step(10, 0, 0.28, 50, 1), ValueError, "mass must be more than 0"),
        (lambda net: net.step(10, 1, np.inf, 50, 1), ValueError, "timeStep must be a finite"),
        (lambda net: net.step(*FIVE, force=np.ones((2, 2))), ValueError, "force has shape"),
        (lambda net: net.step(*FIVE, obstacles=[(1, 2)]), ValueError, r"\(x, y, radius\)"),
        (lambda net: net.step(*FIVE, walls=(400, 0)), ValueError, "smaller first"),
        (lambda net: net.step(*FIVE, friction=-1), ValueError, "friction cannot be negative"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(net, mistake, kind, words):
    with pytest.raises(kind, match=words):
        mistake(net)
    net.step(0, 1, 0.28, 50, 1)
    assert net.position.tolist() == [[0, 0], [10, 0], [30, 0]]
    assert net.restLength.tolist() == [10, 20]
