"""An exploding spring hands NaN, infinity and 1e300 to every call."""

import math

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.api.recording import recorder
from tests.api.easel import BLACK, WHITE, Easel, solid

SHAPES = [
    "point(?, ?)",
    "line(?, ?, ?, ?)",
    "rect(?, ?, ?, ?)",
    "rect(?, ?, ?, ?, ?)",
    "square(?, ?, ?)",
    "ellipse(?, ?, ?, ?)",
    "circle(?, ?, ?)",
    "arc(?, ?, ?, ?, ?, ?, PIE)",
    "triangle(?, ?, ?, ?, ?, ?)",
    "quad(?, ?, ?, ?, ?, ?, ?, ?)",
    "bezier(?, ?, ?, ?, ?, ?, ?, ?)",
    "curve(?, ?, ?, ?, ?, ?, ?, ?)",
    "coil(?, ?, ?, ?, 2, ?)",
    "arrow(?, ?, ?, ?)",
    "text('Ag', ?, ?)",
    "text('a b c', ?, ?, ?, ?)",
    "image(tile, ?, ?, ?, ?)",
    "lines([[?, ?, ?, ?], [1, 2, 30, 40]])",
    "polylines([[[?, ?], [?, ?], [?, ?]]])",
    "lines([[?, ?, ?, ?], [1, 2, 30, 40]] * 100)",
    "circles([[?, ?], [5, 5]], ?)",
    "with beginShape(): vertex(?, ?); bezierVertex(?, ?, ?, ?, ?, ?); quadraticVertex(?, ?, ?, ?)",
    "with beginShape(): curveVertex(?, ?); curveVertex(?, ?); curveVertex(?, ?); curveVertex(?, ?)",
    "with beginShape(TRIANGLE_FAN): vertex(?, ?); vertex(?, ?); vertex(?, ?)",
]
SETTINGS = [
    "strokeWeight(?)",
    "textSize(?)",
    "textLeading(?); textAlign(CENTER, CENTER)",
    "translate(?, ?)",
    "rotate(?)",
    "scale(?)",
    "scale(?, ?)",
    "shearX(?)",
    "shearY(?)",
    "curveTightness(?)",
    "fill(?, ?, ?, ?)",
    "stroke(?, 100)",
    "tint(?, ?)",
    "background(?, ?)",
    "colorMode(HSB); fill(?, ?, ?)",
    "strokeJoin(ROUND); strokeCap(PROJECT)",
    "noStroke()",
    "noSmooth()",
]
WILD = [math.nan, math.inf, -math.inf, 1e15, -1e15, 1e308, -1e308, 2**31, 1e9, 40000, 7000, 1e-300]
numbers = st.sampled_from([*WILD, 0]) | st.integers(-20, 120) | st.floats()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extremes")
    pygame.image.save(pygame.Surface((4, 4)), folder / "tile.png")
    return folder


@pytest.mark.parametrize("shape", SHAPES)
@settings(max_examples=30)
@given(before=st.lists(st.sampled_from(SETTINGS), max_size=4), data=st.data())
def test_no_number_hangs_or_crashes(folder, shape, before, data):
    code = "\n".join([*before, shape])
    count = code.count("?")
    easel = Easel("tile = loadImage('tile.png')", folder=folder)
    values = data.draw(st.lists(numbers, min_size=count, max_size=count))
    easel.names["number"] = iter(values).__next__
    easel.run(code.replace("?", "number()"))
    if not all(map(math.isfinite, values[-shape.count("?") :])) and "noStroke()" not in before:
        assert easel.api.warnings
    assert easel.run("background(255)").pixels.min() == 255


@pytest.mark.parametrize("bad", ["float('nan')", "float('inf')", "np.float32('-inf')"])
def test_a_shape_that_is_not_finite_is_named_once_and_left_out(bad):
    easel = solid(f"for _ in range(3): circle(50, {bad}, 20)")
    assert easel.ink.sum() == 0
    assert len(easel.api.warnings) == 1
    assert "circle()" in easel.api.warnings[0]
    assert solid(f"translate({bad}, 0); circle(50, 50, 20)").ink.sum() == 0


@pytest.mark.parametrize("far", [1e3, 2e4, 1e6, 1e15, 1e300, 10**400])
def test_huge_shapes_are_clipped_correctly(far):
    x, y = np.indices((100, 100))
    below = solid(f"F = {far}; triangle(-F, -F, F, F, -F, F)").ink
    assert below[y > x + 1].min() == 1
    assert below[y < x - 1].max() == 0
    for weight in 2, 10:
        ink = Easel(f"F = {far}; strokeWeight({weight}); line(-F, -F, F, F)").ink
        assert ink[abs(x - y) > weight].max() == 0
        assert ink.sum() == pytest.approx(141 * weight, rel=0.1)
    assert solid(f"rect(30, 40, {far}, {far})").bounds == (30, 40, 100, 100)
    assert Easel(f"lines([[50, 20, {min(far, 1e300)}, 20]])").bounds == (50, 20, 100, 21)
    assert solid(f"circle(50, 50, {far})").ink.min() == 1
    assert Easel(f"strokeWeight({far}); point(0, 0)").ink.min() == 1


@pytest.mark.parametrize("radius", [1e3, 1e5, 1e9, 1e13])
def test_the_edge_of_a_huge_circle_is_in_the_right_place(radius):
    easel = solid(f"circle(50 + 0.6 * {radius}, 50 + 0.8 * {radius}, 2 * {radius})")
    assert (easel.at(48, 48), easel.at(52, 52)) == (WHITE, BLACK)
    assert easel.ink.sum() == pytest.approx(5000, rel=0.03)


def test_the_thinnest_line_is_finite_under_the_tiniest_scale():
    easel = Easel("strokeWeight(1e15); scale(2e-313); arrow(0, 107, 0, -7)")
    assert easel.ink.sum() == 0


def test_a_runaway_loop_cannot_fill_the_memory(monkeypatch):
    monkeypatch.setattr(recorder, "MAX_FRAME_BYTES", 10_000)
    easel = Easel()
    assert easel.record("for _ in range(999): background(0); point(1, 1)").nbytes < 1000
    assert easel.api.warnings == []
    assert easel.record("for _ in range(999): point(1, 1)").nbytes < 11_000
    assert "left out" in easel.api.warnings[0]
