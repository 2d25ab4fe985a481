"""The linear law that a run follows, if it follows one, fitted to its positions alone.

    acceleration = pull - stiffness @ position - damping @ velocity

All three are per unit of mass, and a step is semi-implicit Euler's: velocity, then position.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
ROUNDING = 1e-14  # of a position, once it has been through a step and two differences
EXACT = 1e-8  # the share of the acceleration that an exact law may leave unexplained
CLEAR = 1e5  # how far above rounding the faintest part of the motion must be, to be told apart
FREE_COORDINATES = 4  # more than this are first taken to be a chain


@dataclass(frozen=True, eq=False)
class Law:
    pull: Array
    stiffness: Array
    damping: Array
    time_step: float
    residual: float  # the share of the acceleration that it leaves unexplained
    exact: bool  # that is only rounding
    determined: bool  # the motion was rich enough to tell the terms apart

    @property
    def holds(self) -> bool:
        return self.exact and self.determined

    def explains(self, run: ArrayLike) -> bool:
        """Whether some other frames follow it too."""
        track, step = np.asarray(run, float), self.time_step
        if track.shape[1:] != self.pull.shape:
            return False
        position, move, change = _differences(track)
        expected = (
            self.pull - position @ self.stiffness.T - move / step @ self.damping.T
        ) * step**2
        return bool(
            abs(change - expected).max() <= 1e-5 * abs(change).max() + 1e-9 * abs(track).max()
        )

    def rest(self) -> Array | None:
        """Where the forces balance, if it is drawn back there."""
        if np.linalg.eigvals(self.stiffness).real.min() * self.time_step**2 < 1e-9:
            return None
        return np.asarray(np.linalg.solve(self.stiffness, self.pull), float)

    def safe_step(self) -> float | None:
        """It blows up beyond the step h where det(4 - 2 h damping - h² stiffness) = 0."""
        same = np.eye(len(self.pull))
        roots = np.linalg.eigvals(
            np.block([[self.damping / 2, self.stiffness / 4], [same, 0 * same]])
        )
        largest = float(roots.real.max())  # of 1 / h
        return 1 / largest if largest * abs(self.time_step) > 1e-5 else None

    def without_steps(
        self, position: ArrayLike, velocity: ArrayLike, skip: int, frames: int
    ) -> Array:
        """Positions then velocities, a row a frame from `skip` on, were time to run smoothly."""
        count = len(self.pull)
        rates = np.zeros((2 * count + 1, 2 * count + 1))
        rates[:count, count:-1] = np.eye(count)
        rates[count:-1] = np.column_stack([-self.stiffness, -self.damping, self.pull])
        # The matrix exponential: a short series for a sliver of a frame, squared up to a whole one.
        sliver, same = rates * self.time_step / 2**10, np.eye(len(rates))
        advance = same + sliver @ (same + sliver @ (same + sliver @ (same + sliver / 4) / 3) / 2)
        with np.errstate(all="ignore"):
            advance = np.linalg.matrix_power(advance, 2**10)
            start = np.hstack([position, velocity, 1.0])
            states: Array = np.atleast_2d(np.linalg.matrix_power(advance, skip) @ start)
            while len(states) <= frames:
                states, advance = np.vstack([states, states @ advance.T]), advance @ advance
        return states[: frames + 1, :-1]


def fit(runs: Iterable[ArrayLike], time_step: float = 1.0) -> Law | None:
    """Least squares over runs of one system, each with a row of coordinates for every frame."""
    tracks = [np.asarray(run, float) for run in runs]
    tracks = [track.reshape(len(track), -1) for track in tracks if len(track) > 2]
    if not tracks or not 1e-100 < abs(time_step) < 1e100:
        return None
    if not all(track.size and abs(track).max() < 1e100 for track in tracks):
        return None
    position, move, change = (np.vstack(it) for it in zip(*map(_differences, tracks), strict=True))
    count = position.shape[1]
    law = _solve(position, move, change, time_step, reach=1) if count > FREE_COORDINATES else None
    if law and (law.exact or count > 4 * FREE_COORDINATES):
        return law
    return _solve(position, move, change, time_step, reach=count) or law


def _differences(track: Array) -> tuple[Array, Array, Array]:
    """Before each step, the position and the move that led there; and how the move then changed."""
    moves = np.diff(track, axis=0)
    return track[1:-1], moves[:-1], np.diff(moves, axis=0)


def _solve(position: Array, move: Array, change: Array, step: float, reach: int) -> Law | None:
    """Each coordinate may feel those within `reach` of it, in drawing order."""
    frames, count = position.shape
    if frames < 2 * min(count, 2 * reach + 1) + 3:
        return None
    # A frame counts for less as its numbers grow, since its rounding grows with them.
    sizes = np.maximum(abs(position), abs(position + move + change)).max(axis=1, keepdims=True)
    weights = 1 / np.maximum(sizes, max(float(sizes[0, 0]), 1e-100))
    pull, stiffness, damping = np.zeros(count), np.zeros((count, count)), np.zeros((count, count))
    unexplained, faintest = 0.0, math.inf
    for index in range(count):
        near = slice(max(0, index - reach), index + reach + 1)
        start, unit = position[0, near], 1 / weights.max()
        terms = np.hstack([position[:, near] - start, move[:, near], np.full((frames, 1), unit)])
        terms, wanted = terms * weights, change[:, index] * weights[:, 0]
        found, _, _, strengths = np.linalg.lstsq(terms, wanted, rcond=1e-13)
        unexplained += float(np.square(terms @ found - wanted).sum())
        faintest = min(faintest, float(strengths[-1]))
        stiffness[index, near], damping[index, near] = np.split(-found[:-1], 2)
        pull[index] = found[-1] * unit + stiffness[index, near] @ start
    error, whole = math.sqrt(unexplained), float(np.linalg.norm(change * weights))
    rounding = ROUNDING * math.sqrt(frames * count)
    return Law(
        pull / step**2,
        stiffness / step**2,
        damping / step,
        step,
        residual=error / max(whole, rounding),
        exact=error <= EXACT * whole + rounding,
        determined=faintest > CLEAR * ROUNDING,
    )
