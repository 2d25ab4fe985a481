"""Finds the period of what drives a swing, even while the swing's own vibration is dying away.

Such a motion is a steady wave plus a dying one. Its changes over equal intervals then follow
a recurrence, whose characteristic polynomial has a factor for each wave (Prony's method):

    (z² - steady z + 1) (z² - dying z + decay) = z⁴ + a z³ + b z² + c z + decay

Eight changes give the four coefficients. They hold only three unknowns, so the fourth tells whether
the motion really is of this kind.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

ORDER = 4  # of the recurrence
LEAST_DECAY = 1e-4  # in an interval; with less, neither wave ever wins
ROUNDING = 1e-7  # of a coefficient


def period_of_drive(values: Sequence[float], interval: int) -> float | None:
    """In frames, or None for any other motion. `interval` is well under half of either period."""
    # The first value is passed over, as start-up and not a step has made it.
    picked = values[1::interval][: 2 * ORDER + 1]
    changes = [after - before for before, after in pairwise(picked)]
    if len(changes) < 2 * ORDER:
        return None
    solution = _solve([changes[first : first + ORDER + 1] for first in range(ORDER)])
    if solution is None:
        return None
    decay, c, b, a = (-value for value in solution)
    if not 0 < decay < 1 - LEAST_DECAY:
        return None
    steady = (c - a) / (1 - decay)
    dying = -a - steady
    has_steady_wave = abs(steady) < 2 - ROUNDING and abs(1 + decay + steady * dying - b) < ROUNDING
    return interval * math.tau / math.acos(steady / 2) if has_steady_wave else None


def _solve(rows: list[list[float]]) -> list[float] | None:
    """The solution of linear equations, each a row that ends with its right side; None if many.

    It is Gauss-Jordan elimination. numpy would do it, but takes far longer to import than a plot
    can wait.
    """
    for column in range(len(rows)):
        rows[column:] = sorted(rows[column:], key=lambda row: -abs(row[column]))
        if not rows[column][column]:
            return None
        pivot = [value / rows[column][column] for value in rows[column]]
        rows = [
            [value - row[column] * part for value, part in zip(row, pivot, strict=True)]
            for row in rows
        ]
        rows[column] = pivot
    return [row[-1] for row in rows]
