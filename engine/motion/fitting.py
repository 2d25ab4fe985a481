"""Fits a straight line or a power to the results of an experiment, by least squares."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from statistics import fmean, linear_regression
from typing import NamedTuple

from engine.api.recording.frame import Point
from engine.motion.measures import spread
from engine.motion.readings import FitKind
from engine.numerals import round_to_digits

LEAST_POINTS = 3  # any line or power goes through two
ROUNDING = 1e-9  # as a share of the results
NOISE = 1e-4  # the same; a measure such as the period can be this far out
LEAST_R_SQUARED = 0.9  # of a curve that follows results as alike as that
LARGEST = 1e100  # the squares of larger numbers may overflow, and those of 1 / this underflow
DIGITS = range(4, 16)  # that an equation may be written with
# Rounding an equation may add this share of its miss, and this share of what the results span.
WORSE_BY_MISS = 0.1
WORSE_BY_SPAN = 0.001
OUT_OF_RANGE = "These numbers are too large or too small to fit."


class FittedLine(NamedTuple):
    """y = slope × x + intercept"""

    slope: float
    intercept: float

    def at(self, x: float) -> float:
        return self.slope * x + self.intercept

    def formula(self, x_name: str) -> str:
        sign = "−" if self.intercept < 0 else "+"
        return f"{_written(self.slope)} × {x_name} {sign} {_written(abs(self.intercept))}"

    def rounded(self, digits: int) -> "FittedLine":
        slope = round_to_digits(self.slope, digits)
        return FittedLine(slope, round_to_digits(self.intercept, digits))


class FittedPower(NamedTuple):
    """y = coefficient × x^exponent"""

    coefficient: float
    exponent: float

    def at(self, x: float) -> float:
        return self.coefficient * math.pow(x, self.exponent)

    def formula(self, x_name: str) -> str:
        is_short = round(self.exponent, 2) == self.exponent
        exponent = f"{self.exponent:z.2f}" if is_short else _written(self.exponent)
        return f"{_written(self.coefficient)} × {x_name}^{exponent}"

    def rounded(self, digits: int) -> "FittedPower":
        coefficient = round_to_digits(self.coefficient, digits)
        return FittedPower(coefficient, round(self.exponent, digits - 2))


FittedCurve = FittedLine | FittedPower


@dataclass(frozen=True)
class Fit:
    """A curve, and how well it fits. That is judged on the results, never on their logarithms."""

    curve: FittedCurve  # the best there is
    printed: FittedCurve  # the same with few digits, which is the one that is judged
    r_squared: float | None  # None if the results are level
    worst_miss: float  # how far the furthest result is from the curve

    def quality(self, unit: str) -> str:
        """How well it fits, in words. `unit` is that of the results."""
        digits = Decimal(f"{self.worst_miss:.2g}")
        size = f"{digits:f}" if abs(digits.adjusted()) < 8 else f"{digits:e}"  # 0.00004, not 4e-5
        miss = f"largest miss {size} {unit}".rstrip()
        return miss if self.r_squared is None else f"R² = {self.r_squared:z.4f},  {miss}"


def fit(kind: FitKind, points: Sequence[Point]) -> Fit | str:
    """The best line or power through the points, or why there is none."""
    xs = [x for x, _ in points]
    ys = [y for _, y in points]
    if len(set(xs)) < LEAST_POINTS:
        return f"A fit needs results at {LEAST_POINTS} different values or more."
    if kind == "power" and (min(xs) <= 0 or min(ys) <= 0 <= max(ys)):
        return "A power needs values above 0, and results that are all on one side of 0."
    if any(size and not 1 / LARGEST < size < LARGEST for size in (_size(xs), _size(ys))):
        return OUT_OF_RANGE
    try:
        best = _judged(_power(xs, ys) if kind == "power" else _line(xs, ys), points)
        return _level(kind, points) if _is_only_noise(best, ys) else best
    except (ArithmeticError, ValueError):  # values that are alike but for their last digits
        return OUT_OF_RANGE


def _is_only_noise(best: Fit, ys: list[float]) -> bool:
    """Whether the results barely differ, and in no way that the curve follows."""
    follows = best.r_squared is None or best.r_squared > LEAST_R_SQUARED
    return not follows and spread(ys) < NOISE * _size(ys)


def _level(kind: FitKind, points: Sequence[Point]) -> Fit:
    """The fit for results that do not depend on what was varied."""
    mean = fmean(y for _, y in points)
    curve = FittedPower(mean, 0.0) if kind == "power" else FittedLine(0.0, mean)
    printed = curve.rounded(DIGITS[0])
    return Fit(curve, printed, None, _size(_misses(printed, points)))


def _line(xs: list[float], ys: list[float]) -> FittedLine:
    """The best line. A slope or an intercept that is only rounding is made 0."""
    slope, intercept = linear_regression(xs, ys)
    rounding = ROUNDING * _size(ys)
    return FittedLine(
        slope if abs(slope) * spread(xs) > rounding else 0.0,
        intercept if abs(intercept) > rounding else 0.0,
    )


def _power(xs: list[float], ys: list[float]) -> FittedPower:
    """The best power, which is a straight line through the logarithms."""
    line = linear_regression([math.log(x) for x in xs], [math.log(abs(y)) for y in ys])
    return FittedPower(math.copysign(math.exp(line.intercept), ys[0]), line.slope)


def _judged(curve: FittedCurve, points: Sequence[Point]) -> Fit:
    """The curve, with its short form and how well that fits."""
    ys = [y for _, y in points]
    printed = _shortened(curve, points)
    misses = _misses(printed, points)
    rounding = ROUNDING * _size(ys)
    worst_miss = _size(misses) if _size(misses) > rounding else 0.0
    if spread(ys) <= rounding:
        return Fit(curve, printed, None, worst_miss)
    mean = fmean(ys)
    unexplained = sum(miss**2 for miss in misses) / sum((y - mean) ** 2 for y in ys)
    return Fit(curve, printed, 1 - unexplained, worst_miss)


def _shortened(curve: FittedCurve, points: Sequence[Point]) -> FittedCurve:
    """The curve with the fewest digits that fits nearly as well."""
    ys = [y for _, y in points]
    allowed = _size(_misses(curve, points)) * (1 + WORSE_BY_MISS)
    allowed += WORSE_BY_SPAN * spread(ys) + ROUNDING * _size(ys)
    shorter = (curve.rounded(digits) for digits in DIGITS)
    return next((short for short in shorter if _size(_misses(short, points)) <= allowed), curve)


def _misses(curve: FittedCurve, points: Sequence[Point]) -> list[float]:
    return [y - curve.at(x) for x, y in points]


def _written(number: float) -> str:
    """The number as text, with all the digits that it has."""
    short = f"{number:.4g}"
    return short if float(short) == number else repr(number).removesuffix(".0")


def _size(values: list[float]) -> float:
    """The largest of their sizes."""
    return max(map(abs, values))
