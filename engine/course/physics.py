"""The lessons' equations, for the views that assume them: a chain of masses under an anchor.

The sketches never call this. It predicts what they should do, so that the window can tell when
the learner's code does something else.
"""

import cmath
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.api import PVector
from engine.course.lessons import Motion, Vector
from engine.live.readings import follow, number_at
from engine.live.script import Script

Array = NDArray[np.float64]
CONSTANTS = ("gravity", "mass", "timeStep", "stiffness", "damping")


def points(values: dict[str, Any], vector: Vector | None) -> Array | None:
    """A declared vector as an (n, 2) array, if the sketch has such values."""
    if isinstance(vector, list):
        found: Any = [number_at(values, it) if isinstance(it, str) else it for it in vector]
    else:
        found = follow(values, vector) if vector else None
    if isinstance(found, PVector):
        found = found.x, found.y
    try:
        array = np.array(found, dtype=float, ndmin=2)
    except (TypeError, ValueError, OverflowError):
        return None
    return array if array.shape[1:] == (2,) and array.size and np.isfinite(array).all() else None


@dataclass(frozen=True)
class Constants:
    gravity: float
    mass: float
    time_step: float
    stiffness: float
    damping: float

    @classmethod
    def of(cls, values: dict[str, Any], script: Script) -> "Constants":
        """One that the sketch does not read counts as 0."""
        read = script.usage.readers
        return cls(*(number_at(values, name) if name in read else 0.0 for name in CONSTANTS))

    def strain(self, count: int, time_step: float) -> float:
        """With positive constants, a chain of `count` masses is stable while this is below 4."""
        spring = stiffest_mode(count) * self.stiffness * time_step * time_step
        return (spring + 2 * self.damping * time_step) / self.mass

    def largest_safe_step(self, count: int) -> float:
        spring, drag = stiffest_mode(count) * self.stiffness / self.mass, self.damping / self.mass
        return 4 / (drag + math.sqrt(drag * drag + 4 * spring))


def stiffest_mode(count: int) -> float:
    """How many times stiffer than one spring the chain's fastest wiggle is."""
    return 4 * math.sin((2 * count - 1) * math.pi / (4 * count + 2)) ** 2


@dataclass(frozen=True)
class Chain:
    constants: Constants
    position: Array
    velocity: Array
    anchor: Array

    @classmethod
    def of(cls, values: dict[str, Any], motion: Motion, script: Script) -> "Chain | None":
        position, velocity = points(values, motion.position), points(values, motion.velocity)
        anchor = points(values, motion.anchor or [0, 0])
        constants = Constants.of(values, script)
        usable = constants.mass and math.isfinite(sum(vars(constants).values()))
        if position is None or velocity is None or anchor is None or not usable:
            return None
        return (
            cls(constants, position, velocity, anchor) if position.shape == velocity.shape else None
        )

    @property
    def stretch(self) -> Array:
        return np.diff(self.position, axis=0, prepend=self.anchor)

    def follows(self, earlier: "Chain") -> bool:
        """Whether one step of the lessons' rule, with this frame's constants, leads here."""
        if earlier.position.shape != self.position.shape:
            return False
        now = self.constants
        pull = -now.stiffness * Chain(now, earlier.position, earlier.velocity, self.anchor).stretch
        force = pull - now.damping * earlier.velocity + (0, now.mass * now.gravity)
        force[:-1] -= pull[1:]
        velocity = earlier.velocity + force / now.mass * now.time_step
        position = earlier.position + velocity * now.time_step
        error = abs(velocity - self.velocity).max() + abs(position - self.position).max()
        return bool(error <= 1e-9 * (1 + abs(position).max() + abs(velocity).max()))

    def resting_place(self) -> Array | None:
        """Each spring stretches until it holds the weight of all the masses below it."""
        now = self.constants
        if now.stiffness <= 0:
            return None
        below = np.arange(len(self.position), 0, -1)
        drop = np.cumsum(below) * now.mass * now.gravity / now.stiffness
        return np.asarray(self.anchor + np.outer(drop, (0, 1)))

    def energies(self, floor: float) -> tuple[float, float, float]:
        """Motion, spring, and height above the line y = floor."""
        now = self.constants
        return (
            now.mass * float(np.square(self.velocity).sum()) / 2,
            now.stiffness * float(np.square(self.stretch).sum()) / 2,
            now.mass * now.gravity * float((floor - self.position[:, 1]).sum()),
        )

    def heat_since(self, earlier: "Chain") -> float:
        """The work that damping did in the step: its force, times the mean velocity, times time."""
        mean = (earlier.velocity + self.velocity) / 2
        now = self.constants
        return now.damping * float((earlier.velocity * mean).sum()) * now.time_step

    def exact(self, axis: int, frames: Array) -> tuple[Array, Array]:
        """Position and velocity of one mass, that many frames on, with no time step at all."""
        now, time = self.constants, frames * self.constants.time_step
        start, speed = self.position[0, axis], self.velocity[0, axis]
        pull, drag = now.gravity * axis, now.damping / now.mass
        with np.errstate(all="ignore"):
            if now.stiffness == 0 and drag == 0:
                return start + speed * time + pull * time**2 / 2, speed + pull * time
            if now.stiffness == 0:
                excess = (speed - pull / drag) * np.exp(-drag * time)
                position = start + (pull * time + speed - pull / drag - excess) / drag
                return position, pull / drag + excess
            rate = now.stiffness / now.mass
            rest = self.anchor[0, axis] + pull / rate
            # One formula for all three regimes: the root is imaginary only for a swing.
            root = cmath.sqrt(drag * drag / 4 - rate) or 1e-9
            slow, fast = np.exp((root - drag / 2) * time), np.exp((-root - drag / 2) * time)
            even, odd = ((slow + fast) / 2).real, ((slow - fast) / (2 * root)).real
            offset = start - rest
            position = rest + offset * even + (speed + drag * offset / 2) * odd
            return position, speed * even - (rate * offset + drag * speed / 2) * odd
