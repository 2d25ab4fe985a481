from math import inf, pi

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.paint import line_batches, paths
from tests.api.easel import BLACK, BLUE, RED, WHITE, Easel, same, solid

STAR = "[vertex(50 + 45 * sin(i * 0.8 * PI), 50 - 45 * cos(i * 0.8 * PI)) for i in range(5)]"


@pytest.mark.parametrize("shape", ["rect", "ellipse"])
@pytest.mark.parametrize(
    ("mode", "numbers"),
    [
        ("CORNER", "20, 30, 40, 20"),
        ("CORNER", "60, 50, -40, -20"),
        ("CORNERS", "20, 30, 60, 50"),
        ("CORNERS", "60, 30, 20, 50"),
        ("CENTER", "40, 40, 40, -20"),
        ("RADIUS", "40, 40, 20, 10"),
    ],
)
def test_modes_and_negative_sizes(shape, mode, numbers):
    assert solid(f"{shape}Mode({mode}); {shape}({numbers})").bounds == (20, 30, 60, 50)


@pytest.mark.parametrize("scale", [1, 1.7, 3])
@pytest.mark.parametrize(
    ("code", "area"),
    [
        ("square(10, 10, 50)", 2500),
        ("circle(50, 50, 60)", pi * 900),
        ("translate(50, 50); rotate(1); ellipse(0, 0, 80, 40)", pi * 800),
        ("translate(50, 10); rotate(0.7); rect(0, 0, 50, 40)", 2000),
        ("shearX(0.5); rect(0, 0, 40, 60)", 2400),
        ("triangle(10, 10, 90, 10, 10, 90)", 3200),
        ("quad(50, 10, 90, 50, 50, 90, 10, 50)", 3200),
        ("arc(50, 50, 80, 80, 0, 1.5 * PI)", pi * 1200),
        ("arc(50, 50, 80, 80, -PI, HALF_PI, CHORD)", pi * 1200 + 800),
        ("rect(10, 10, 80, 80, 30)", 6400 - 4 * 900 / 6),
        ("bezier(10, 10, 10, 90, 90, 90, 90, 10)", 0.6 * 6400),
        ("noFill(); stroke(0); strokeWeight(10); circle(50, 50, 60)", pi * 600),
        ("noFill(); stroke(0); strokeWeight(8); ellipse(50, 50, 80, 40)", 193.8 * 8),
        ("stroke(0); strokeWeight(20); point(50, 50)", pi * 100),
        ("stroke(0); strokeWeight(20); line(20, 20, 50, 60)", 1000 + pi * 100),
        ("stroke(0); strokeWeight(20); strokeCap(SQUARE); line(20, 20, 50, 60)", 1000),
        ("stroke(0); strokeWeight(20); strokeCap(PROJECT); line(20, 20, 50, 60)", 1400),
        ("stroke(0); strokeWeight(2); scale(10, 1); line(5, 0, 5, 100)", 2000),
    ],
)
def test_areas(code, area, scale):
    assert solid(code, scale=scale).ink.sum() / scale**2 == pytest.approx(area, rel=0.04)


@given(st.floats(1.5, 45), st.floats(0, 1), st.sampled_from([0, 1, 2.5]))
def test_a_circle_and_a_ring_are_round_at_every_size(radius, offset, weight):
    x = 50 + offset
    style = f"noFill(); stroke(0); strokeWeight({weight})" if weight else ""
    ink = solid(f"{style}\ncircle({x}, 50, {2 * radius})").ink
    across, down = (np.indices((800, 800)) + 0.5) / 8
    distance = np.hypot(across - x, down - 50)
    inside = abs(distance - radius) < weight / 2 if weight else distance < radius
    assert abs(ink - inside.reshape(100, 8, 100, 8).mean(axis=(1, 3))).max() < 0.2


@pytest.mark.parametrize("size", [9, 16, 24, 40])
def test_small_letters_keep_the_shape_of_large_ones(size):
    code = f"textSize({size}); text('Sg 8.3', 2, 50)"
    large = solid(code, scale=8).ink.reshape(100, 8, 100, 8).mean(axis=(1, 3))
    small = solid(code).ink
    assert abs(small - large).max() < 0.3
    assert small.sum() == pytest.approx(large.sum(), rel=0.03)


@given(st.floats(0, 2 * pi), st.sampled_from([0.25, 1, 2, 3, 7]))
def test_a_line_is_equally_heavy_at_any_angle(angle, weight):
    code = f"translate(50, 50); rotate({angle}); line(-40, 0, 40, 0)"
    ink = Easel(f"strokeWeight({weight}); strokeCap(SQUARE); {code}", scale=2).ink.sum() / 4
    assert ink / 80 == pytest.approx(weight, abs=0.25)  # one sample


def test_thin_upright_strokes_are_crisp():
    easel = Easel("line(10, 5, 90, 5); rect(20, 20, 30, 30); point(70, 70)")
    assert set(np.unique(easel.pixels)) == {0, 255}
    assert easel.at(50, 5) == easel.at(20, 30) == easel.at(50, 50) == easel.at(70, 70) == BLACK


def test_a_point_is_the_one_pixel_that_is_nearest():
    for eighths in range(-4, 24):
        x = eighths / 8
        ink = Easel(f"point({x}, {x})").ink
        assert np.argwhere(ink).tolist() == [[int(x + 0.5)] * 2]
        assert ink.sum() == 1


def test_edges_are_smooth_until_nosmooth():
    assert len(np.unique(solid("circle(50, 50, 61)").pixels)) > 3
    assert len(np.unique(solid("noSmooth(); circle(50, 50, 61)").pixels)) == 2


@pytest.mark.parametrize(("join", "cut"), [("MITER", 0), ("ROUND", 400 - pi * 100), ("BEVEL", 200)])
def test_joins(join, cut):
    easel = Easel(f"fill(0); strokeWeight(20); strokeJoin({join}); rect(30, 30, 40, 40)", scale=3)
    assert easel.ink.sum() / 9 == pytest.approx(3600 - cut, abs=20)


def test_a_translucent_stroke_does_not_darken_where_it_crosses_itself():
    easel = Easel(
        f"noFill(); stroke(0, 128); strokeWeight(6); beginShape(); {STAR}; endShape(CLOSE)"
    )
    assert easel.pixels.min() == pytest.approx(127, abs=2)


@pytest.mark.parametrize("shape", ["rect(20, 20, 60, 60)", "circle(50, 50, 60)"])
def test_a_translucent_stroke_lies_half_over_the_fill(shape):
    easel = Easel(f"fill(255, 0, 0); stroke(0, 0, 255, 128); strokeWeight(10); {shape}")
    assert easel.at(17, 50) == pytest.approx((127, 127, 255), abs=2)
    assert easel.at(23, 50) == pytest.approx((127, 0, 128), abs=2)
    assert easel.at(50, 50) == RED


@pytest.mark.parametrize(
    "code",
    [
        "line(0, 3, 100, 90)",
        "triangle(0, 3, 100, 90, -9, 99)",
        "circle(50, 50, 90)",
        "ellipse(50, 50, 95, 71)",
        "lines([[0, 3, 100, 90]])",
    ],
)
def test_a_long_translucent_stroke_is_blended_once_all_along(code):
    faint, full = (Easel(f"noFill(); stroke(0, {a}); {code}", scale=2) for a in (128, 255))
    assert faint.ink.sum() == pytest.approx(full.ink.sum() / 2, rel=0.02)
    assert faint.draw("background(255); background(255, 1)").ink.sum() == 0


def test_a_star_is_filled_to_its_middle_and_a_contour_is_a_hole():
    assert solid(f"with beginClosedShape(): {STAR}").at(50, 50) == BLACK
    ring = solid(
        "with beginShape():\n"
        "    vertex(10, 10); vertex(90, 10); vertex(90, 90); vertex(10, 90)\n"
        "    with beginContour(): vertex(30, 30); vertex(30, 70); vertex(70, 70); vertex(70, 30)"
    )
    assert ring.ink.sum() == 6400 - 1600


def test_only_a_closed_shape_has_its_last_side():
    corners = "vertex(10, 10); vertex(90, 10); vertex(90, 90); vertex(10, 90)"
    assert Easel(f"with beginShape(): {corners}").at(10, 50) == WHITE
    assert Easel(f"with beginClosedShape(): {corners}").at(10, 50) == BLACK


@pytest.mark.parametrize(
    ("kind", "equal"),
    [
        ("POINTS", "for p in P: point(*p)"),
        ("LINES", "for i in 0, 2, 4: line(*P[i], *P[i + 1])"),
        ("TRIANGLES", "for i in 0, 3: triangle(*P[i], *P[i + 1], *P[i + 2])"),
        ("TRIANGLE_STRIP", "for i in range(4): triangle(*P[i], *P[i + 1], *P[i + 2])"),
        ("TRIANGLE_FAN", "for i in range(1, 5): triangle(*P[0], *P[i], *P[i + 1])"),
        ("QUADS", "quad(*P[0], *P[1], *P[2], *P[3])"),
        ("QUAD_STRIP", "for i in 0, 2: quad(*P[i], *P[i + 2], *P[i + 3], *P[i + 1])"),
    ],
)
def test_kinds_of_shape(kind, equal):
    start = "fill(200); P = [(10 + 15 * i, 20 + 50 * (i % 2) + i) for i in range(6)]\n"
    shape = Easel(f"{start}with beginShape({kind}): [vertex(*p) for p in P]")
    assert same(shape, Easel(start + equal))


def test_curves_pass_through_their_points():
    points = "[curveVertex(*p) for p in [(0, 0), (10, 80), (50, 20), (90, 80), (100, 0)]]"
    smooth = Easel(f"noFill(); strokeWeight(3)\nwith beginShape(): {points}")
    tight = Easel(f"noFill(); strokeWeight(3); curveTightness(1)\nwith beginShape(): {points}")
    assert smooth.at(50, 20) == tight.at(50, 20) == tight.at(40, 35) == BLACK
    assert smooth.at(40, 35) == smooth.at(1, 1) == WHITE
    joined = Easel("with beginShape(): vertex(10, 10); bezierVertex(10, 90, 90, 90, 90, 10)")
    assert same(joined, Easel("bezier(10, 10, 10, 90, 90, 90, 90, 10)"))


def test_a_coil_joins_its_ends_and_keeps_its_width():
    coil = Easel("strokeWeight(2); coil(50, 10, 50, 90, 4, 30)")
    assert coil.bounds == pytest.approx((34, 9, 66, 91), abs=1.1)
    assert coil.at(50, 12) == coil.at(50, 88) == BLACK
    assert np.count_nonzero(np.diff(coil.ink[38] > 0.2)) == 2 * 2 * 4  # two wires a turn
    assert Easel("coil(50, 50, 50, 50)").bounds == pytest.approx((36, 50, 64, 51), abs=1.1)


def test_an_arrow_has_its_head_at_the_second_point():
    arrow = Easel("stroke(0, 0, 255); strokeWeight(2); arrow(10, 50, 90, 50); arrow(5, 5, 5, 5)")
    assert arrow.at(20, 50) == arrow.at(80, 52) == BLUE
    assert arrow.at(20, 52) == arrow.at(92, 50) == arrow.at(5, 5) == WHITE


def test_an_arrow_in_metres_has_a_small_head():
    _, top, _, bottom = Easel("scale(100); strokeWeight(0.01); arrow(0.1, 0.5, 0.9, 0.5)").bounds
    assert 8 < bottom - top < 18


@pytest.mark.parametrize("weight", [1, 6])
def test_batches_match_single_calls(weight):
    start = f"strokeWeight({weight}); a = np.array([[10, 20, 80, 35], [15, 90, 60, 45]])\n"
    single = Easel(f"{start}for row in a: line(*row)")
    for code in "lines(a)", "lines(a.reshape(2, 2, 2))", "polylines(a.reshape(2, 2, 2).tolist())":
        assert same(Easel(start + code), single)
    rings = Easel(f"{start}circle(10, 20, 12); circle(15, 90, 30)")
    assert same(Easel(f"{start}circles(a[:, :2], [12, 30])"), rings)


@pytest.mark.parametrize("weight", [0.5, 1, 3])
@pytest.mark.parametrize("points", [2, 9])
def test_a_batch_of_strands_looks_like_single_ones(monkeypatch, weight, points):
    monkeypatch.setattr(line_batches, "MIN_DENSITY", inf)
    start = (
        f"noFill(); strokeWeight({weight}); strokeJoin(BEVEL); size(400, 400); background(255)\n"
        f"steps = np.random.default_rng(1).normal(0, 9, (250, {points}, 2))\n"
        "steps[:, 0] *= 10; a = 200 + steps.cumsum(axis=1); a[0, 0] = 1e9\n"
    )
    batch = Easel(start + "polylines(a)")
    single = Easel(start + "for one in a: polylines(one)")
    assert batch.ink.sum() == pytest.approx(single.ink.sum(), rel=0.03)
    assert abs(batch.ink - single.ink).sum() < 0.08 * single.ink.sum()


@pytest.mark.parametrize("zoom", [1e-12, 1e-4, 3, 30, 100, 5000, 1e12])
@pytest.mark.parametrize("weight", [1, 4])
@pytest.mark.parametrize(
    "shape",
    [
        "line(10 * u, 20 * u, 90 * u, 70 * u)",
        "triangle(10 * u, 20 * u, 90 * u, 70 * u, 20 * u, 80 * u)",
        "ellipse(50 * u, 50 * u, 80 * u, 9 * u)",
        "polylines([(i * u, (50 + 9 * sin(i / 9)) * u) for i in range(99)])",
    ],
)
def test_a_stroke_looks_the_same_in_any_units(shape, weight, zoom):
    code = "u = 1 / {}; scale(1 / u); noFill(); strokeWeight({} * u); " + shape
    plain, scaled = (Easel(code.format(scale, weight)).ink for scale in (1, zoom))
    assert abs(scaled - plain).sum() < 0.1 * plain.sum()


def test_a_rounded_box_has_crisp_sides():
    assert list(Easel("rect(20, 20, 60, 60, 9)").ink[19:22, 50]) == [0, 1, 0]


def blocks(ink):
    """The mean ink of each of 25 × 25 squares."""
    return ink.reshape(25, -1, 25, len(ink) // 25).mean(axis=(1, 3))


@pytest.mark.parametrize("style", ["", "strokeWeight(0.4)", "strokeWeight(1.4)", "stroke(0, 60)"])
@pytest.mark.parametrize("move", ["", "translate(60, -50); rotate(1)"])
@pytest.mark.parametrize("points", [2, 9])
def test_a_dense_batch_has_its_ink_where_single_strands_do(monkeypatch, style, move, points):
    """The strands cross every edge of the canvas, and most lie beyond it."""
    monkeypatch.setattr(line_batches, "MIN_DENSITY", 1e-9)
    monkeypatch.setattr(line_batches, "CHUNK", 500)
    start = (
        f"noFill(); strokeJoin(BEVEL); {style}\n{move}\n"
        f"steps = np.random.default_rng(1).normal(0, 9, ({1600 // points}, {points}, 2))\n"
        "steps[:, 0] *= 12; a = 50 + steps.cumsum(axis=1); a[0, 0] = 1e4\n"
    )
    batch = blocks(Easel(start + "polylines(a)").ink)
    true = blocks(Easel(f"translate(0.5, 0.5); {start}for one in a: polylines(one)", scale=8).ink)
    assert batch.sum() == pytest.approx(true.sum(), rel=0.08)  # ink adds up where strands cross
    assert abs(batch - true).sum() < 0.1 * true.sum()


def test_a_pile_of_strands_is_solid_and_one_out_of_sight_leaves_no_mark():
    pile = Easel("lines([[10, 50, 90, 50]] * 5000); lines([[10, -9, 90, -9]] * 5000)")
    assert pile.ink[11:90, 50].min() == 1
    assert pile.ink.sum() == pytest.approx(81, abs=1)


@pytest.mark.parametrize(
    "shape",
    ["circle(0, 0, 60)", "ellipse(0, 0, 70, 30)", "rect(-30, -9, 60, 30)", "circle(0, 0, 1)"],
)
@pytest.mark.parametrize("weight", [2, 9])
def test_a_solid_outlined_shape_looks_like_its_fill_and_its_stroke(shape, weight):
    start = f"translate(50, 50); rotate(0.4); strokeWeight({weight}); fill(200)\n"
    apart = Easel(f"{start}noStroke(); {shape}; noFill(); stroke(0); {shape}")
    assert abs(Easel(start + shape).ink - apart.ink).max() < 0.3


@pytest.mark.parametrize("size", [0, 0.2, 1, 5, 10])
def test_a_thick_outline_round_a_tiny_circle_is_a_disc(size):
    ink = Easel(f"noFill(); strokeWeight(20); circle(50, 50, {size})").ink
    assert ink.sum() == pytest.approx(pi * (10 + size / 2) ** 2, rel=0.04)


@pytest.mark.parametrize("height", [0, 1, 6])
def test_a_thick_outline_round_a_flat_oval_has_no_spike_or_hole(height):
    easel = Easel(f"noFill(); strokeWeight(20); ellipse(50, 50, 50, {height})")
    assert easel.bounds == pytest.approx((15, 40 - height / 2, 85, 60 + height / 2), abs=1.1)
    assert easel.ink[20:80, 48:52].min() == 1


@pytest.mark.parametrize("weight", [1, 5])
def test_a_long_nearly_level_line_is_whole(weight):
    code = f"size(4000, 40); background(255); strokeWeight({weight}); line(0, 20, 4000, 20.4)"
    assert Easel(code).ink[1:].sum(axis=1) == pytest.approx(weight, rel=0.03)


@pytest.mark.parametrize("style", ["", "stroke(0, 99)", "strokeCap(SQUARE)"])
@pytest.mark.parametrize("call", ["vertex", "curveVertex"])
@pytest.mark.parametrize("end", ["", "CLOSE"])
def test_a_long_line_looks_the_same_in_pieces(monkeypatch, style, call, end):
    code = (
        f"size(400, 400); background(255); fill(200); strokeWeight(4); {style}\nbeginShape()\n"
        f"for i in range(400):\n"
        f"    {call}(200 + (20 + i * 0.4) * cos(i * 0.3), 200 + i * 0.45 * sin(i * 0.3))\n"
        f"endShape({end})"
    )
    cut = Easel(code).ink
    monkeypatch.setattr(paths, "LONG_PATH", 10**6)
    difference = abs(Easel(code).ink - cut)
    assert 0 < difference.max() < 0.45
    assert difference.sum() < 0.01 * cut.sum()


def test_a_dense_scribble_is_drawn():
    scribble = "with beginShape():\n for _ in range(3000): vertex(random(900), random(20))"
    assert Easel(f"size(900, 20); background(255); noFill()\n{scribble}").ink.mean() > 0.9


def test_a_grid_has_no_seams_and_a_sliver_still_shows():
    assert solid("for x in range(100): rect(x, 0, 1, 100)", scale=1.37).ink.min() == 1
    assert solid("rect(10.1, 0, 0.3, 100)").ink.sum() == pytest.approx(30, rel=0.1)
    points = "for x in range(100):\n for y in range(100): point(x, y)"
    assert Easel(points, scale=1.37).ink[:-1, :-1].min() == 1


def test_after_nosmooth_every_kind_of_shape_is_hard():
    easel = Easel(
        "noSmooth(); fill('red'); line(3, 9, 90, 30); circle(30, 60, 31); text('Hi', 60, 60)\n"
        "rect(60.3, 70.4, 20, 9); point(5.5, 5.5); strokeWeight(0.3)\n"
        "bezier(0, 0, 9, 90, 9, 9, 90, 99)",
        scale=1.3,
    )
    assert {color for _, color in easel.painter.image().getcolors()} == {WHITE, BLACK, RED}
    assert (easel.ink[5:115, 10:42].max(axis=1) == 1).all()  # the line has no gap


@pytest.mark.parametrize(
    "style", ["", "strokeWeight(2)", "strokeWeight(7)", "stroke(0, 99)", "noStroke()"]
)
@pytest.mark.parametrize("move", ["", "translate(40, -20); rotate(0.6)"])
@pytest.mark.parametrize(
    "shape",
    [
        "circle(50, 50, 41)",
        "ellipse(90, 8, 70, 31)",
        "rect(20.3, 30.6, 50, 33)",
        "triangle(-9, 5, 90, 30, 40, 95)",
        "line(3, 9, 90, 30); rect(20, 5, 9, 40)",
        f"with beginClosedShape(): {STAR}",
    ],
)
def test_hard_edges_lie_within_a_pixel_of_smooth_ones(shape, move, style):
    code = f"fill('red'); strokeJoin(ROUND); {style}\n{move}\n{shape}"
    hard = Easel(f"noSmooth(); {code}").pixels
    smooth = np.pad(Easel(code).pixels, ((1, 1), (1, 1), (0, 0)), "edge")
    around = np.lib.stride_tricks.sliding_window_view(smooth, (3, 3), (0, 1))
    slack = 150  # a smooth thin line shares its ink between two pixels
    assert (hard >= around.min(axis=(3, 4)) - slack).all()
    assert (hard <= around.max(axis=(3, 4)) + slack).all()
    assert hard.mean(axis=(0, 1)) == pytest.approx(smooth[1:-1, 1:-1].mean(axis=(0, 1)), abs=4)


def test_batches_copy_their_arrays_and_may_be_empty():
    easel = Easel("a = np.array([[0, 50.0, 100, 50]]); lines(a); a[:] = 0")
    easel.run("lines([]); polylines(np.empty((0, 5, 2))); circles([], 3)")
    assert easel.bounds == (0, 50, 100, 51)


def test_transforms_compose_and_unwind():
    easel = solid(
        "with pushMatrix():\n"
        "    translate(50, 20); rotate(HALF_PI); scale(2, 3); rect(0, 0, 10, 10)\n"
        "translate(1, 2)"
    )
    assert easel.bounds == pytest.approx((20, 20, 50, 40), abs=1.1)
    assert easel.frame.matrix == (1, 0, 0, 1, 1, 2)
    assert easel.draw("").frame.matrix == (1, 0, 0, 1, 0, 0)


@pytest.mark.parametrize("block", ["pushStyle", "push"])
def test_style_comes_back(block):
    changed = f"with {block}(): fill(9); strokeWeight(7); rectMode(CENTER); colorMode(HSB, 1)\n"
    shape = "stroke(255, 0, 0); rect(20, 20, 40, 40)"
    assert same(Easel(changed + shape), Easel(shape))


def test_unpopped_pushes_do_not_drift_and_warn_once():
    easel = solid("")
    code = "background(255); pushMatrix(); translate(10, 10); square(0, 0, 5)"
    assert {easel.draw(code).bounds for _ in range(3)} == {(10, 10, 15, 15)}
    assert len(easel.api.warnings) == 1
    assert "popMatrix" in easel.api.warnings[0]
