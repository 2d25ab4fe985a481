"""What a challenge can measure in one variable's values, frame by frame.

Each measure gives a number, or a sentence that says why there is none.
"""

from collections.abc import Callable

import numpy as np

from engine.course.physics import Array

STILL = 0.5  # pixels of movement, over the last tenth of the run
SETTLED = 2.0  # pixels from the resting place


def rest(values: Array) -> float | str:
    tail = values[-max(2, len(values) // 10) :]
    return float(tail[-1]) if np.ptp(tail) < STILL else "It does not come to rest."


def settle(values: Array) -> float | str:
    """The frames until it stays near its resting place."""
    if isinstance(place := rest(values), str):
        return place
    away = np.flatnonzero(abs(values - place) > SETTLED)
    return float(away[-1] + 1) if away.size else 0.0


def overshoot(values: Array) -> float | str:
    """How far it goes past its resting place."""
    if isinstance(place := rest(values), str):
        return place
    return float(((values - place) * np.sign(place - values[0])).max())


def period(values: Array) -> float | str:
    """The frames from one rise through the middle of the swing to the next."""
    offset = values - (values.max() + values.min()) / 2
    rises = np.flatnonzero((offset[:-1] < 0) & (offset[1:] >= 0))
    if len(rises) < 2 or np.ptp(values) < SETTLED:
        return "It does not swing back and forth."
    times = rises + offset[rises] / (offset[rises] - offset[rises + 1])
    return float(np.diff(times).mean())


def turns(values: Array) -> float:
    """How often it changes direction."""
    moves = np.diff(values)
    return float(np.count_nonzero(np.diff(np.sign(moves[abs(moves) > 1e-6]))))


MEASURES: dict[str, Callable[[Array], float | str]] = {
    "final": lambda values: float(values[-1]),
    "max": lambda values: float(values.max()),
    "min": lambda values: float(values.min()),
    "range": lambda values: float(np.ptp(values)),
    "rest": rest,
    "settle": settle,
    "overshoot": overshoot,
    "period": period,
    "turns": turns,
}
