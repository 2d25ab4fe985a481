"""Lines and powers through an experiment's results."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engine.motion.fitting import fit

XS = np.linspace(1, 10, 10)
SCALES = st.floats(-3, 3).map(lambda power: 10**power)


def points(xs, ys):
    return [(float(x), float(y)) for x, y in zip(xs, ys, strict=True)]


@given(SCALES, SCALES, st.sampled_from([-2, -0.5, 0.5, 1, 3]), st.sampled_from([-1, 1]))
def test_a_power_is_found_at_any_scale(x_scale, coefficient, exponent, sign):
    xs = XS * x_scale
    found = fit("power", points(xs, sign * coefficient * xs**exponent))
    assert found.curve == approx((sign * coefficient, exponent))
    assert found.printed == (approx(sign * coefficient, rel=1e-3), exponent)
    assert found.quality("m").startswith("R² = 1.0000,")


@given(SCALES, st.floats(-3, 3), st.sampled_from([1, 4e14]), st.sampled_from(["line", "power"]))
def test_an_equation_fits_as_stated_just_as_it_is_printed(size, exponent, start, kind):
    xs = start * (1 + XS / 40)
    ys = size * (xs / start) ** exponent * (1 + 1e-3 * np.sin(XS))
    found = fit(kind, points(xs, ys))
    code = found.printed.formula("x").translate(str.maketrans({"×": "*", "−": "-", "^": "**"}))
    miss = max(abs(eval(code, {"x": xs}) - ys))
    assert miss == approx(found.worst_miss)
    best = max(abs(found.curve.at(x) - y) for x, y in points(xs, ys))
    assert miss <= 1.1 * best + 0.002 * np.ptp(ys)


def test_a_line_through_a_curve_says_how_badly_it_fits():
    ys = np.sqrt(XS)
    found = fit("line", points(XS, ys))
    line = np.polyfit(XS, ys, 1)
    assert found.curve == approx(tuple(line))
    assert found.r_squared == approx(np.corrcoef(XS, ys)[0, 1] ** 2)
    assert found.worst_miss == approx(max(abs(np.polyval(found.printed, XS) - ys)))
    assert found.quality("s") == "R² = 0.9785,  largest miss 0.21 s"


@pytest.mark.parametrize(
    ("kind", "ys", "formula"),
    [
        ("line", 0.1 * XS, "0.1 × m + 0"),
        ("line", -2.5 * XS - 7, "-2.5 × m − 7"),
        ("line", 0 * XS + 0.3, "0 × m + 0.3"),
        ("power", 0 * XS + 0.3, "0.3 × m^0.00"),
        ("power", 6.2832 / np.sqrt(XS), "6.283 × m^-0.50"),
    ],
)
def test_an_equation_has_no_specks_of_rounding(kind, ys, formula):
    assert fit(kind, points(XS, ys)).printed.formula("m") == formula


def test_results_that_are_all_the_same_have_no_r_squared():
    assert fit("line", points(XS, 0 * XS + 0.3)).quality("") == "largest miss 0"


@pytest.mark.parametrize(
    ("kind", "xs", "ys", "words"),
    [
        ("line", [1, 2], [1, 2], "3 different values"),
        ("line", [1, 1, 1], [1, 2, 3], "3 different values"),
        ("power", [0, 1, 2], [1, 2, 3], "above 0"),
        ("power", [1, 2, 3], [-1, 2, 3], "one side of 0"),
        ("line", [1, 2, 3], [1, 2, 1e300], "too large"),
    ],
)
def test_what_cannot_be_fitted_says_why(kind, xs, ys, words):
    assert words in fit(kind, points(xs, ys))


@pytest.mark.parametrize(
    ("kind", "formula"), [("power", "0.9933 × x^0.00"), ("line", "0 × x + 0.9933")]
)
def test_results_that_differ_only_by_noise_are_level(kind, formula):
    ys = 0.99329 + np.random.default_rng(1).normal(0, 1e-7, len(XS))
    level = fit(kind, list(zip(XS.tolist(), ys.tolist(), strict=True)))
    assert (level.printed.formula("x"), level.r_squared) == (formula, None)


def test_a_slight_but_steady_trend_is_not_level():
    trend = fit("line", [(x, 1000 + x / 1000) for x in XS.tolist()])
    assert trend.printed.formula("x") == "0.001 × x + 1000"
