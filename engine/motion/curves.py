"""Chooses the variables worth plotting, finds which body each belongs to, and gives their points.

A variable belongs to a body if, in several recent frames, it has equalled one of the body's
coordinates. It may be out by a constant, as after translate(), or be a frame ahead.
"""

import math
import re
from itertools import islice, product

from engine.motion import measures
from engine.motion.readings import CurvePoints, Measurements, Paths, Place, X, Y
from engine.motion.samples import Sample, Samples

PLOTTED_PARTS = (  # of a variable, the likeliest first
    "",
    ".y",
    ".position.y",
    ".position[-1][1]",
    "[-1].position.y",
    "[-1].y",
    "[-1][1]",
    "[1].y",
    "[1][1]",
    "[0].y",
    "[0][1]",
    "[1]",
    "[-1]",
    "[0]",
)
HEIGHT_NAME = re.compile(r"(?i:pos)\w*(Y|_y|(\[-?\d+\])?(\.y|\[1\]))$")
MEASURED_FRAMES = 600
LEAST_MEASURED = 30  # frames
RECENT_FRAMES = 30  # a variable is compared with the bodies in a few of these
FRAMES_APART = 7
STEADY_SIZE = 0.01  # how much a swing may grow or shrink, and still have one amplitude
ROUNDING = 1e-7  # pixels


def path_in(name: str, sample: Sample) -> str | None:
    """The path to plot for a variable: of a vector its y, and of a list its last."""
    return next((name + part for part in PLOTTED_PARTS if name + part in sample.values), None)


def plottable(past: Samples) -> Paths:
    """The path of every number of the last frame: heights first, then the rest that move."""
    now = past[-1]
    earlier = [*past[1:2], *past[-RECENT_FRAMES::FRAMES_APART]]
    last_height = [Place(len(now.bodies) - 1, Y, lag=lag) for lag in (0, 1) if now.bodies]

    def rank(path: str) -> tuple[bool, ...]:
        """False sorts first, so each item is a reason to come later."""
        value = now.values[path]
        never_changed = all(sample.values.get(path, value) == value for sample in earlier)
        is_steady = never_changed or math.isnan(value)
        place = None if is_steady else _best_place(path, past, last_height)
        return (
            is_steady,
            not place,
            bool(place and place.shift),
            not HEIGHT_NAME.search(path),
            not path.lower().endswith("y"),
            "[-1]" not in path,
        )

    return tuple(sorted(now.values, key=rank))


def place_of(path: str, past: Samples) -> Place | None:
    """The body and axis whose position this variable has been."""
    bodies = reversed(range(len(past[-1].bodies)))
    candidates = [
        Place(body, axis, 0.0, lag) for body, axis, lag in product(bodies, (Y, X), (0, 1))
    ]
    return _best_place(path, past, candidates)


def _best_place(path: str, past: Samples, candidates: list[Place]) -> Place | None:
    """The first candidate that fits the variable, or else the first that fits with a shift."""
    indices = range(len(past) - 1, max(len(past) - RECENT_FRAMES, 0), -FRAMES_APART)
    # Each frame is paired with the one before it, for a place that lags.
    pairs = [past[index - 1 : index + 1] for index in indices if past[index - 1].bodies]
    pairs = pairs or [past[-1:]]
    # Only a variable that has changed can show that it is shifted.
    values = [pair[-1].values.get(path, 0) for pair in pairs]
    has_changed = measures.spread(values) > 1000 * ROUNDING
    fitting = []
    for place in candidates:
        if has_changed:
            shift = _offset(path, place, pairs[0])
            if abs(shift) > ROUNDING:
                place = place._replace(shift=shift)
        if all(is_at(path, place, pair) for pair in pairs):
            fitting.append(place)
    return min(fitting, key=lambda place: bool(place.shift), default=None)


def is_at(path: str, place: Place, pair: Samples) -> bool:
    """Whether the variable fits its place in a frame, which is paired with any before it."""
    return abs(_offset(path, place, pair)) <= ROUNDING


def _offset(path: str, place: Place, pair: Samples) -> float:
    """How far the body is from where the variable says that it is; NaN if either is missing."""
    now = pair[-1]
    if place.body >= len(now.bodies):
        return math.nan
    body = next(islice(now.bodies.values(), place.body, None))
    value = (pair[0] if place.lag else now).values.get(path, math.nan)
    return body.position[place.axis] - value - place.shift


def is_height(path: str, place: Place | None) -> bool:
    return place.axis == Y if place else bool(HEIGHT_NAME.search(path))


def against_frames(path: str, samples: Samples) -> CurvePoints:
    """The points of a plot: the frame, and the variable's value."""
    return [(sample.frame, sample.values[path]) for sample in samples if path in sample.values]


def against_variable(path: str, other: str, samples: Samples) -> CurvePoints:
    """The points of a phase plot: the other variable's value, and this one's."""
    rows = (sample.values for sample in samples)
    return [(values[other], values[path]) for values in rows if path in values and other in values]


def against_velocity(place: Place, samples: Samples) -> CurvePoints:
    """A phase plot as the canvas shows it, for code that keeps no velocity or has no time step."""
    points = []
    for sample in samples:
        if place.body < len(sample.bodies):
            body = list(sample.bodies.values())[place.body]
            if body.velocity:
                points.append((body.velocity[place.axis], body.position[place.axis] - place.shift))
    return points


def measure(path: str, undisturbed: Samples) -> Measurements:
    """The variable's resting value, or its period and amplitude, if it has them."""
    values = [value for _, value in against_frames(path, undisturbed[-MEASURED_FRAMES:])]
    if len(values) < LEAST_MEASURED or not math.isfinite(sum(values)):
        return {}
    final = values[-1]
    # Stillness is judged against its own range, as it may not be in pixels.
    tolerance = 1e-3 * measures.spread(values) + 1e-9 * abs(final)
    tail = values[-max(20, len(values) // 10) :]
    if measures.spread(tail) <= tolerance:
        # One that stopped dead may only be waiting, as daylight does at night.
        before_stopping = next((value for value in reversed(values) if value != final), final)
        return {"rest": final} if abs(before_stopping - final) <= tolerance else {}
    period = measures.period(values)
    amplitude = measures.amplitude(values)
    if isinstance(period, str) or isinstance(amplitude, str):
        return {}
    growth = measures.growth(values)
    if growth > 1 + STEADY_SIZE:  # the curve may already have passed its last whole swing
        return {"period": period}
    name = "last amplitude" if growth < 1 - STEADY_SIZE else "amplitude"
    return {"period": period, name: amplitude}
