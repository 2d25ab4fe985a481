"""Energy with no model of it: what the bodies gain as motion, and the work that each force does."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.motion.readings import MOTION, OTHER, Body

Bodies = Mapping[int, Body]


@dataclass(frozen=True, slots=True)
class Account:
    """As of the frame before, since a force at a place is only known as the body leaves it."""

    gains: dict[str, float]  # since it was opened; with no steps they would add up to 0
    opening: float  # the energy of motion, then
    most: float  # and the most that it has been


def open_account(last: Bodies) -> Account | None:
    motion = _motion(last)
    return None if motion is None else Account({MOTION: 0.0}, motion, motion)


def carry_on(account: Account, earlier: Bodies, last: Bodies, now: Bodies) -> Account | None:
    """Add the work done along the last move, by the trapezoid rule."""
    if (motion := _motion(last)) is None or _motion(now) is None:
        return None
    gains = account.gains | {MOTION: motion - account.opening}
    for number, body in last.items():
        start, end = earlier[number].position, body.position
        x, y = end[0] - start[0], end[1] - start[1]
        for label, force in (*body.forces.items(), *now[number].forces.items()):
            if label != OTHER:
                name = label.removeprefix("-")  # the two ends of a spring share its energy
                gains[name] = gains.get(name, 0) - (force[0] * x + force[1] * y) / 2
        if (knock := body.forces.get(OTHER)) and (before := earlier[number].velocity):
            # A bounce is over within its step, so it works at the mean of the two velocities.
            mean = [(a + b) / 2 for a, b in zip(before, body.velocity or before, strict=True)]
            work = (knock[0] * mean[0] + knock[1] * mean[1]) * body.time_step
            gains[OTHER] = gains.get(OTHER, 0) - work
    return Account(gains, account.opening, max(account.most, motion))


def _motion(bodies: Bodies) -> float | None:
    total = 0.0
    for body in bodies.values():
        if body.mass is None or body.velocity is None:
            return None
        x, y = body.velocity
        total += body.mass * (x * x + y * y) / 2
    return total if bodies else None
