"""Keeps the balance of energy, with no formula for any kind of potential energy.

What has been gained against a force is the work done by it, with the sign changed: a mass that
rises gains against its weight. The gains against all forces and the gain in kinetic energy would
add up to 0 if time ran smoothly. What is left over is the error of stepping.

Other sums look like steps too, such as `force -= damping * velocity`. So each gets an account in
`work`, and only those count whose position and velocity carry on from frame to frame.
"""

import math
import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from engine.motion.forces import names_of_forces
from engine.motion.readings import MOTION
from engine.motion.steps import EulerStep, FrameSteps, StepId, stem
from engine.motion.trace import SIGNS, Traced
from engine.motion.units import Units, unit_of
from engine.motion.work import Account

NO_STEPS = (
    "Energy shows for code that adds forces to a velocity and moves by that velocity, as Euler's "
    "methods and leapfrog do."
)
TOO_LONG = "A frame has too much arithmetic for its forces to be followed."
IS_ANGLE = "{} is an angle, and its energy needs a moment of inertia that the code does not give."
TAKES_AN_ANGLE = re.compile(r"\b(?:sin|cos|rotate|fromAngle)\(([^()]*(?:\([^()]*\))?)")
SI_UNITS = re.compile(r"(kg|kilograms?) (m|met(re|er)s?) (s|sec|seconds?)")
# A key to sort steps by: how many factors a time step has, and whether it opposes its velocity.
_Complexity = tuple[int, bool]


class EnergyBalance(NamedTuple):
    """The energy as it was when a frame began, in the sketch's own units."""

    gains: dict[str, float]  # since the start: as MOTION, and against each force
    largest: float  # the size of the largest gain, or of their total
    swing: float  # the most energy of motion that there would have been with no error
    positions: frozenset[str]  # the bare names of what moves
    mass_name: str  # empty if the code has no mass, which is then taken to be 1


class Ledger:
    """The accounts of a run since it was last disturbed."""

    def __init__(self) -> None:
        self.force_names: dict[str, str] = {}  # that a lesson gives in place of the code's own
        self.restart()

    def restart(self, brought_forward: EnergyBalance | None = None) -> None:
        """Start from nothing; or after a rewind, from the balance that is known for that frame."""
        self.frames = 0  # that it has taken in
        self._brought_forward = brought_forward
        self._accounts: dict[StepId, Account] = {}
        self._proven: list[StepId] = []
        self._swing = brought_forward.swing if brought_forward else 0.0
        self._positions: frozenset[str] = frozenset()

    def add(self, steps: FrameSteps) -> EnergyBalance | None:
        """Take in a frame's steps."""
        if not self._can_go_on(steps):
            self.restart()
        self.frames += 1
        self._accounts = {key: self._account(key, step) for key, step in steps.items()}
        plausible = {
            key: account
            for key, account in self._accounts.items()
            if not account.position.is_doubtful
        }
        moving = _without_kicks(plausible)
        for account in moving.values():
            account.settle()
        self._proven = [key for key, account in moving.items() if account.is_proven]
        # An account that opens late is for a piece of a step that a bounce has cut in two.
        whole = [account for account in moving.values() if account.frames == self.frames]
        counted = _those_that_count(whole)
        return self._balance(counted) if counted else None

    def _account(self, step_id: StepId, step: EulerStep) -> Account:
        account = self._accounts.get(step_id)
        if account is None or account.mass != step.mass:
            return Account(step, step.mass)
        account.add(step)
        return account

    def _can_go_on(self, steps: FrameSteps) -> bool:
        """Whether the steps that are known to move something are still the same ones."""
        for key in self._proven:
            account = self._accounts[key]
            is_new = account.frames < self.frames
            if is_new or key not in steps or steps[key].mass != account.mass:
                return False
        # Steps of one line are told apart by their order, which one more of them would upset.
        for new_line, _ in steps.keys() - self._accounts.keys():
            if sum(line == new_line for line, _ in self._proven) > 1:
                return False
        return True

    def _balance(self, accounts: list[Account]) -> EnergyBalance | None:
        by_label: dict[str, float] = defaultdict(float)
        for account in accounts:
            for label, gain in account.gains.items():
                if gain or account.is_proven:  # until it moves, it may be no step at all
                    by_label[label] += gain
        first_kinetic = sum(account.first_kinetic for account in accounts)
        kinetic = sum(account.kinetic for account in accounts)
        gains = dict(self._brought_forward.gains) if self._brought_forward else {MOTION: 0.0}
        gains[MOTION] += kinetic - first_kinetic
        for label, name in names_of_forces(tuple(by_label)).items():
            name = self.force_names.get(name, name)
            name = name.removeprefix("-")  # the two ends of a spring share its energy
            gains[name] = gains.get(name, 0) + by_label[label]
        total = sum(gains.values())
        if not math.isfinite(total):
            return None
        self._swing = max(self._swing, kinetic - total)
        positions = frozenset(stem(account.step.position_name) for account in accounts)
        if positions != self._positions:  # or else thousands of samples share one set
            self._positions = positions
        largest = max(abs(total), *map(abs, gains.values()))
        mass_name = accounts[0].step.mass_name
        return EnergyBalance(gains, largest, self._swing, self._positions, mass_name)


def why_absent(balance: EnergyBalance | None, text: str, is_too_long: bool) -> str:
    """Why a sketch with this text has no energy to show. Empty if it has."""
    if balance is None:
        return TOO_LONG if is_too_long else NO_STEPS
    angles = balance.positions & _angles_in(text)
    return IS_ANGLE.format(min(angles)) if angles else ""


def unit_of_energy(balance: EnergyBalance, time_unit: str, units: Units) -> str:
    """Joules, if the sketch is in kilograms, metres and seconds; or else nothing."""
    mass = unit_of(balance.mass_name, units)
    lengths = [units.get(name) or units.get(f".{name}", "") for name in balance.positions]
    return "J" if all(SI_UNITS.fullmatch(f"{mass} {unit} {time_unit}") for unit in lengths) else ""


@lru_cache(4)
def _angles_in(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", " ".join(TAKES_AN_ANGLE.findall(text))))


def _without_kicks(accounts: dict[StepId, Account]) -> dict[StepId, Account]:
    """Leave out the steps that move another's velocity, such as `v += -k * x / m * dt`.

    There each step moves the other's velocity, and the plainer one is the real one.
    """
    plainest: dict[Traced, _Complexity] = {}  # of the steps that go by each velocity
    for account in accounts.values():
        step = account.step
        if step.moves[0].position.stored_at:  # which `across = 200 + 50 * x` is not
            complexity = _complexity(step)
            rival = plainest.get(step.first_velocity, complexity)
            plainest[step.first_velocity] = min(complexity, rival)

    def is_kick(step: EulerStep) -> bool:
        rival = plainest.get(step.first_position)
        return rival is not None and rival <= _complexity(step)

    return {key: account for key, account in accounts.items() if not is_kick(account.step)}


def _complexity(step: EulerStep) -> _Complexity:
    move = step.moves[0]
    return len(move.time), SIGNS[move.position.op] * step.time_step < 0


def _those_that_count(accounts: list[Account]) -> list[Account]:
    """One account for each velocity; or none, if some motion is not understood."""
    ranked = sorted(accounts, key=_doubts)
    if ranked and ranked[0].is_proven:  # all that moves does so in the same time
        time = ranked[0].step.time_step
        ranked = [account for account in ranked if math.isclose(account.step.time_step, time)]
    by_velocity: dict[Traced, Account] = {}
    # A velocity may also feed a total, such as `distance += velocity * dt`.
    for account in ranked:
        by_velocity.setdefault(account.step.first_velocity, account)
    counted = list(by_velocity.values())
    return [] if any(account.velocity.is_doubtful for account in counted) else counted


def _doubts(account: Account) -> tuple[bool, int, bool, int]:
    """Lowest for the likeliest. Of two that are alike, a sum of forces comes before the move."""
    step = account.step
    return not account.is_proven, *_complexity(step), -step.moves[0].position.made_at
