"""What can be measured in one variable's values, frame by frame.

Each measure gives a number, or a sentence that says why there is none.

The thresholds suit a motion in pixels. For one that spans less than FULL_SPAN, as a motion in
metres does, they shrink in proportion.
"""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.motion.driving import period_of_drive

TimeSeries = Sequence[float]  # a value for each frame
Measurement = float | str
FULL_SPAN = 20
STILL = 0.5  # of movement, over the last tenth of the run
SETTLED = 2.0  # from the resting place
LEAST_CHANGE = 1e-6  # that has a direction
LEAST_SPAN = 1e-7  # as a share of the values; the thresholds shrink no further, to clear rounding
NO_SWING = "It does not swing back and forth."
TOO_FEW = "A period needs a swing and a half. Try more frames."
UNEVEN = "Its swings or bounces take unequal times. If they are still settling, try more frames."
# How much the times of swings may differ, as a share of one.
EVEN = 0.01  # for swings that have settled
NEARLY_EVEN = 0.05  # for a whole run, as a chain's quicker vibrations keep shifting its peaks
DRIFT = 0.005  # between an average, and that of the later swings
LEAST_DRIFT = 0.001
TIMING_ERROR = 0.5  # frames, in the moment of a sharp turn
MANY_SWINGS = 8  # fewer must also agree in shape
SAME_SHAPE = 0.1  # how much a swing may differ from the one before, as a share of its size
MOST_COMPARED = 100  # frames, for that
INTERVALS_IN_A_SWING = 9  # at which it is sampled to find a drive
LEAST_SETTLED = 4  # swings, if they are only the end of a run; fewer may agree by chance


class _Peak(NamedTuple):
    """The top or the bottom of a swing."""

    frame: float
    value: float


def take(measure: str, values: TimeSeries, first: int = 0) -> Measurement:
    """A measure of the values from this frame on, with thresholds that suit the whole motion."""
    if measure in WITH_THRESHOLDS:
        whole = [value for value in values if math.isfinite(value)]
        return WITH_THRESHOLDS[measure](values[first:], whole)
    return MEASURES[measure](values[first:])


def rest(values: TimeSeries, whole: TimeSeries | None = None) -> Measurement:
    """Where it comes to rest."""
    tail = values[-max(2, len(values) // 10) :]
    is_still = spread(tail) < STILL * _shrinking(values, whole)
    return tail[-1] if is_still else "It does not come to rest."


def settle(values: TimeSeries, whole: TimeSeries | None = None) -> Measurement:
    """The frames until it stays near its resting place."""
    place = rest(values, whole)
    if isinstance(place, str):
        return place
    near = SETTLED * _shrinking(values, whole)
    away = (frame + 1.0 for frame, value in enumerate(values) if abs(value - place) > near)
    return max(away, default=0.0)


def overshoot(values: TimeSeries, whole: TimeSeries | None = None) -> Measurement:
    """How far it goes past its resting place."""
    place = rest(values, whole)
    if isinstance(place, str):
        return place
    if place == values[0]:
        return 0.0
    return max(values) - place if place > values[0] else place - min(values)


def period(values: TimeSeries, whole: TimeSeries | None = None) -> Measurement:
    """The frames that one whole swing takes, once the swings have settled to equal times."""
    peaks = _peaks(values)
    if len(peaks) < 2:
        return NO_SWING
    frames = _time_swings(values, peaks, _shrinking(values, whole))
    if isinstance(frames, str):
        return frames
    # While a driven spring is still settling, a few of its swings can agree by chance.
    drive = period_of_drive(values, interval=max(1, int(frames / INTERVALS_IN_A_SWING)))
    if drive:
        return drive if abs(frames - drive) < DRIFT * drive else UNEVEN
    swinging = values[: math.ceil(peaks[-1].frame + frames)]
    are_many = len(swinging) > MANY_SWINGS * frames
    return frames if are_many or _repeats(swinging, frames) else UNEVEN


def _time_swings(values: TimeSeries, peaks: list[_Peak], shrinking: float) -> Measurement:
    """The average time of the swings that agree."""
    # Peaks keep time even as a swing dies away. Tops and bottoms alternate, so a swing spans two.
    swings = [end.frame - start.frame for start, end in zip(peaks, peaks[2:], strict=False)]
    settled = _settled_times(values, peaks, swings)
    # A wobbly swing is timed as it rises through its middle instead.
    rises = changes(_rises(values))
    # One rise to the next cannot be checked, so it needs a smooth swing that keeps its size.
    is_one_full_swing = not swings and _half_swings(peaks)[0] > 0.99 * spread(values)
    is_clear = spread(values) >= SETTLED * shrinking
    if not (is_clear and (len(rises) > 1 or is_one_full_swing)):
        rises = []
    for times in (swings, rises):
        if times and _can_be_averaged(times, settled):
            return _mean(times)
    if settled:
        return _mean(settled)
    return UNEVEN if swings else TOO_FEW


def _repeats(values: TimeSeries, frames: float) -> bool:
    """Whether the later swings have the shape of those a period earlier, at whatever size."""
    lag = int(frames)
    share = frames - lag
    first = max(0, min(len(values) // 2, len(values) - 3 * lag))
    indices = range(first, len(values) - lag - 1)
    indices = indices[:: 1 + len(indices) // MOST_COMPARED]
    if len(indices) < LEAST_SETTLED:  # the swing is only a few frames long
        return True
    earlier = _deviations([values[index] for index in indices])
    later = _deviations(
        [values[index + lag] * (1 - share) + values[index + lag + 1] * share for index in indices]
    )
    size = _mean_size(later)
    ratio = size / (_mean_size(earlier) or 1)
    pairs = zip(earlier, later, strict=True)
    misses = sorted(abs(after - before * ratio) for before, after in pairs)
    return misses[len(misses) // 2] <= SAME_SHAPE * size  # the median, which passes over a jump


def _deviations(values: list[float]) -> list[float]:
    middle = _mean(values)
    return [value - middle for value in values]


def _mean_size(values: list[float]) -> float:
    return _mean([abs(value) for value in values])


def _mean(values: list[float]) -> float:
    return math.fsum(values) / len(values)  # as `statistics` is slow to import


def _can_be_averaged(times: list[float], settled: list[float]) -> bool:
    """Whether all the swings of a run are nearly even, and on average like its later ones."""
    average = _mean(times)
    allowed = DRIFT * average
    if settled:  # the better they agree, the less the start may be allowed to shift them
        allowed = min(allowed, spread(settled) + LEAST_DRIFT * average)
    later = settled or times[len(times) // 2 :]
    return spread(times) < NEARLY_EVEN * times[0] and abs(average - _mean(later)) < allowed


def _settled_times(values: TimeSeries, peaks: list[_Peak], swings: list[float]) -> list[float]:
    """The times of the last half or quarter of the swings, if the start has died away by then."""
    for parts in (2, 4):
        first = len(swings) - len(swings) // parts
        tail = values[int(peaks[first].frame) :]
        for times in (swings[first:], changes(_rises(tail))):
            if len(times) >= LEAST_SETTLED and _are_even(times):
                swinging = values[int(peaks[0].frame) :]
                return [] if _is_at_one_end(tail, swinging) else times
    return []


def _is_at_one_end(tail: TimeSeries, swinging: TimeSeries) -> bool:
    """As a ball is when its bounces are over, and only the time step keeps it hopping."""
    reach = min(max(tail) - min(swinging), max(swinging) - min(tail))
    return reach < spread(swinging) / 4


def _are_even(times: list[float]) -> bool:
    """Whether swings take equal times, with no drift."""
    later = times[len(times) // 2 :]
    drift = abs(_mean(later) - _mean(times))
    is_steady = drift < LEAST_DRIFT * times[0] + TIMING_ERROR / len(later)
    allowed = min(EVEN * times[0] + 2 * TIMING_ERROR, NEARLY_EVEN * times[0])
    return is_steady and spread(times) < allowed


def _rises(values: TimeSeries) -> list[float]:
    """Each moment at which it rises through its middle."""
    middle = (max(values) + min(values)) / 2
    return [
        frame + (middle - before) / (after - before)
        for frame, (before, after) in enumerate(pairwise(values))
        if before < middle <= after
    ]


def _half_swings(peaks: list[_Peak]) -> list[float]:
    """The distance from each top or bottom to the next."""
    return [abs(end.value - start.value) for start, end in pairwise(peaks)]


def amplitude(values: TimeSeries) -> Measurement:
    """Half of the latest swing from one side to the other."""
    peaks = _peaks(values)
    return _half_swings(peaks)[-1] / 2 if len(peaks) > 1 else NO_SWING


def growth(values: TimeSeries) -> float:
    """The size of the latest swing over that of the one before; 1 if there are not two."""
    sizes = _half_swings(_peaks(values))
    return sizes[-1] / sizes[-2] if len(sizes) > 1 else 1.0


def turns(values: TimeSeries, whole: TimeSeries | None = None) -> float:
    """How often it changes direction."""
    least = LEAST_CHANGE * _shrinking(values, whole)
    rising = [change > 0 for change in changes(values) if abs(change) > least]
    return float(sum(before != after for before, after in pairwise(rising)))


def spread(values: TimeSeries) -> float:
    """The largest value, less the smallest."""
    return max(values) - min(values)


def changes(values: TimeSeries) -> list[float]:
    """The change from each frame to the next."""
    return [after - before for before, after in pairwise(values)]


def _shrinking(values: TimeSeries, whole: TimeSeries | None) -> float:
    """What the thresholds are multiplied by. `whole` is the motion, if the values are only part."""
    motion = values if whole is None else whole
    span = max(spread(motion), LEAST_SPAN * abs(motion[-1]))
    return min(span / FULL_SPAN, 1) or 1


def _peaks(values: TimeSeries) -> list[_Peak]:
    """Each top and bottom, until the swing is lost in rounding."""
    least_swing = max(spread(values) * 1e-6, abs(values[-1]) * 1e-10)
    peaks: list[_Peak] = []
    triples = zip(values, values[1:], values[2:], strict=False)
    for frame, (before, here, after) in enumerate(triples, 1):
        if before < here >= after or before > here <= after:
            # The top of the parabola through the three, which may lie between frames.
            shift = (before - after) / ((before - here) + (after - here)) / 2
            top = here - (before - after) * shift / 4
            if math.isfinite(top) and (not peaks or abs(top - peaks[-1].value) > least_swing):
                peaks.append(_Peak(frame + shift, top))
    return peaks


WITH_THRESHOLDS: dict[str, Callable[[TimeSeries, TimeSeries], Measurement]] = {
    "period": period,
    "rest": rest,
    "settle": settle,
    "overshoot": overshoot,
    "turns": turns,
}
MEASURES: dict[str, Callable[[TimeSeries], Measurement]] = {
    "period": period,
    "amplitude": amplitude,
    "rest": rest,
    "settle": settle,
    "overshoot": overshoot,
    "final": lambda values: values[-1],
    "max": max,
    "min": min,
    "range": spread,
    "turns": turns,
    "jump": lambda values: max(map(abs, changes(values)), default=0.0),
}
MEANINGS = {
    "period": "How long one whole swing takes",
    "amplitude": "Half of the last swing",
    "rest": "Where it comes to rest",
    "settle": "How long until it stays near its resting place",
    "overshoot": "How far it goes past its resting place",
    "final": "Its value in the last frame",
    "max": "Its largest value",
    "min": "Its smallest value",
    "range": "Its largest value, less its smallest",
    "turns": "How often it changes direction",
    "jump": "Its largest change in one frame",
}
IN_FRAMES = ("period", "settle")  # the measures whose unit is the frame
