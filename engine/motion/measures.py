"""What can be measured in one variable's values, frame by frame.

Each measure gives a number, or a sentence that says why there is none.
"""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

Values = Sequence[float]
STILL = 0.5  # pixels of movement, over the last tenth of the run
SETTLED = 2.0  # pixels from the resting place
NO_SWING = "It does not swing back and forth."


def rest(values: Values) -> float | str:
    tail = values[-max(2, len(values) // 10) :]
    return float(tail[-1]) if spread(tail) < STILL else "It does not come to rest."


def settle(values: Values) -> float | str:
    """The frames until it stays near its resting place."""
    if isinstance(place := rest(values), str):
        return place
    away = (frame + 1.0 for frame, value in enumerate(values) if abs(value - place) > SETTLED)
    return max(away, default=0.0)


def overshoot(values: Values) -> float | str:
    """How far it goes past its resting place."""
    if isinstance(place := rest(values), str):
        return place
    if place == values[0]:
        return 0.0
    return float(max(values) - place if place > values[0] else place - min(values))


def period(values: Values) -> float | str:
    """The frames that one whole swing takes."""
    # Peaks keep time as a swing dies away; a wobbly one is timed through its middle instead.
    peaks = [frame for frame, _ in _peaks(values)]
    gaps = [later - earlier for earlier, later in zip(peaks, peaks[2:], strict=False)]
    if gaps and spread(gaps) < 0.05 * gaps[0]:
        return sum(gaps) / len(gaps)
    middle = (max(values) + min(values)) / 2
    rises = [
        frame + (middle - before) / (after - before)
        for frame, (before, after) in enumerate(pairwise(values))
        if before < middle <= after
    ]
    if len(rises) < 2 or spread(values) < SETTLED:
        return NO_SWING
    return float(rises[-1] - rises[0]) / (len(rises) - 1)


def amplitude(values: Values) -> float | str:
    """Half of the latest swing from one side to the other."""
    peaks = _peaks(values)
    return abs(peaks[-1][1] - peaks[-2][1]) / 2 if len(peaks) > 1 else NO_SWING


def turns(values: Values) -> float:
    """How often it changes direction."""
    rising = [after > before for before, after in pairwise(values) if abs(after - before) > 1e-6]
    return float(sum(before != after for before, after in pairwise(rising)))


def spread(values: Values) -> float:
    return float(max(values) - min(values))


def _peaks(values: Values) -> list[tuple[float, float]]:
    """The frame and value of each turn, until the swing is lost in rounding."""
    least = max(spread(values) * 1e-6, abs(values[-1]) * 1e-10)
    peaks: list[tuple[float, float]] = []
    for frame, (before, here, after) in enumerate(
        zip(values, values[1:], values[2:], strict=False), 1
    ):
        if before < here >= after or before > here <= after:
            # The top of the parabola through the three, which may lie between frames.
            shift = (before - after) / ((before - here) + (after - here)) / 2
            top = here - (before - after) * shift / 4
            if math.isfinite(top) and (not peaks or abs(top - peaks[-1][1]) > least):
                peaks.append((float(frame + shift), float(top)))
    return peaks


MEASURES: dict[str, Callable[[Values], float | str]] = {
    "period": period,
    "amplitude": amplitude,
    "rest": rest,
    "settle": settle,
    "overshoot": overshoot,
    "final": lambda values: float(values[-1]),
    "max": lambda values: float(max(values)),
    "min": lambda values: float(min(values)),
    "range": spread,
    "turns": turns,
    "jump": lambda values: float(max((abs(b - a) for a, b in pairwise(values)), default=0)),
}
MEANINGS = {
    "period": "The frames that one whole swing takes",
    "amplitude": "Half of the last swing",
    "rest": "Where it comes to rest",
    "settle": "The frames until it stays within 2 of its resting place",
    "overshoot": "How far it goes past its resting place",
    "final": "Its value in the last frame",
    "max": "Its largest value",
    "min": "Its smallest value",
    "range": "Its largest value, less its smallest",
    "turns": "How often it changes direction",
    "jump": "Its largest change in one frame",
}
IN_FRAMES = ("period", "settle")
