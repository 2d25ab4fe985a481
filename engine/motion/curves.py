"""Which variables are worth plotting, what they are to the bodies, and their points."""

import math
import re
from collections.abc import Sequence

from engine.api.frame import Point
from engine.motion import measures
from engine.motion.observer import Sample

PARTS = ("", ".y", "[-1].y", "[-1][1]", "[1].y", "[1][1]", "[0].y", "[0][1]", "[1]", "[-1]", "[0]")
NAMES_A_HEIGHT = re.compile(r"(?i:pos)\w*(Y|_y|(\[-?\d+\])?(\.y|\[1\]))$")
MEASURED_FRAMES = 600
Place = tuple[int, int]  # the index of a body, and an axis


def number_in(name: str, sample: Sample) -> str | None:
    """The path to plot for a variable: of a vector its y, and of a list its last."""
    return next((name + part for part in PARTS if name + part in sample.values), None)


def plottable(recent: Sequence[Sample]) -> tuple[str, ...]:
    """Every number of the last frame: heights first, then the rest that move."""
    now, earlier = recent[-1], [*recent[1:2], *recent[-30::7]]
    heights = [body.position[1] for body in now.bodies.values()][-1:]

    def dullness(path: str) -> tuple[bool, ...]:
        value = now.values[path]
        steady = all(it.values.get(path, value) == value for it in earlier)
        return steady, value not in heights, not NAMES_A_HEIGHT.search(path), "[-1]" not in path

    return tuple(sorted(now.values, key=dullness))


def place_of(path: str, recent: Sequence[Sample], *, of_velocity: bool = False) -> Place | None:
    """The body and axis whose position, or velocity, this variable has been."""
    samples = [it for it in (recent[-1], *recent[-30::7]) if it.bodies and path in it.values]
    matches: set[Place] | None = None
    for sample in samples:
        value = sample.values[path]
        vectors = [it.velocity if of_velocity else it.position for it in sample.bodies.values()]
        if None not in vectors:
            found = {
                (index, axis)
                for index, vector in enumerate(vectors)
                for axis in (0, 1)
                if vector and math.isclose(vector[axis], value, rel_tol=1e-9, abs_tol=1e-9)
            }
            matches = found if matches is None else matches & found
    return max(matches) if matches else None


def is_height(path: str, place: Place | None) -> bool:
    return place[1] == 1 if place else bool(NAMES_A_HEIGHT.search(path))


def against_frames(path: str, samples: Sequence[Sample]) -> list[Point]:
    return [(it.frame, it.values[path]) for it in samples if path in it.values]


def against_velocity(place: Place, samples: Sequence[Sample]) -> list[Point]:
    index, axis = place
    bodies = (list(it.bodies.values())[index] for it in samples if index < len(it.bodies))
    return [(body.velocity[axis], body.position[axis]) for body in bodies if body.velocity]


def measured(path: str, calm: Sequence[Sample]) -> dict[str, float]:
    """What can be read off the frames since the last disturbance."""
    values = [it.values[path] for it in calm[-MEASURED_FRAMES:] if path in it.values]
    if len(values) < 30 or not math.isfinite(sum(values)):
        return {}
    # Against its own range, as it may not be in pixels.
    tail, rounding = values[-max(20, len(values) // 10) :], 1e-9 * abs(values[-1])
    if measures.spread(tail) <= 1e-3 * measures.spread(values) + rounding:
        return {"rest": values[-1]}
    found = {name: measures.MEASURES[name](values) for name in ("period", "amplitude")}
    numbers = {name: value for name, value in found.items() if isinstance(value, float)}
    return numbers if "period" in numbers else {}
