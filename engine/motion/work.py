"""The energy of one coordinate: its motion, and the work that each force has done along its path.

The path runs through the places that the code reached, a move apart. Each force is put at the place
for which the code worked it out, and the trapezoid rule gives its work between two places. So
nothing here depends on the method of stepping, and a method's error shows in the total.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from engine.motion.readings import OTHER
from engine.motion.steps import AxisForces, EulerMove, EulerStep, added, is_stored, stem
from engine.motion.trace import SIGNS, Traced


@dataclass(slots=True)
class Continuity:
    """Whether a number goes on in each frame from where the last one left it, as state does."""

    has_carried_on: bool = False
    has_jumped: bool = False

    @property
    def is_doubtful(self) -> bool:
        """State jumps too, at a floor, but not in every frame."""
        return self.has_jumped and not self.has_carried_on

    def note(self, start: float, end: float, next_start: float) -> None:
        """Take in one frame, and the start of the next."""
        self.has_jumped |= next_start != end
        self.has_carried_on |= next_start == end != start


class Account:
    """The energy of one step's coordinate, from frame to frame.

    It runs a frame behind, as the force at a place is known only when the code leaves it.
    """

    def __init__(self, step: EulerStep, mass: float) -> None:
        self.step = step  # the latest
        self.mass = mass
        self.frames = 1  # that have come since it was opened, less any that were left unsettled
        self.position = Continuity()
        self.velocity = Continuity()
        self.gains: AxisForces = defaultdict(float)  # against each force
        self.first_kinetic = self._kinetic(step)
        self.kinetic = self.first_kinetic
        self._unsettled: EulerStep | None = None  # the step before the latest
        self._forces: list[AxisForces] = []  # along the step that is next to be settled

    @property
    def is_proven(self) -> bool:
        """Whether it has shown itself to be a position and its velocity."""
        return self.position.has_carried_on and not self.velocity.is_doubtful

    def add(self, step: EulerStep) -> None:
        """Take in the next frame's step."""
        if self._unsettled:
            self._forces = []
        last = self.step
        self._unsettled = last
        self.position.note(last.start, last.end, step.start)
        self.step = step

    def settle(self) -> None:
        """Add up the frame before. This is slow, so it is only for the accounts that may count."""
        last = self._unsettled
        if last is None:
            return
        step = self.step
        *forces, left_over = self._forces or _forces_at_places(last, self.mass)
        coming = _forces_at_places(step, self.mass)
        coming[0] = added(left_over, coming[0])
        path = forces + coming
        if not self._forces:
            path[0] = _completed(path, left_over)
        places = [move.position.left.value for move in last.moves] + [step.start]
        work = self._add_work(places, path)

        kinetic = self._kinetic(step)
        end_speed = last.end_speed
        self.velocity.note(last.start_speed, end_speed, step.start_speed)
        if step.start != last.end or step.start_speed != end_speed:
            # A floor or a wall has taken whatever the forces do not explain.
            self.gains[OTHER] += work - (kinetic - self.kinetic)
        self.kinetic = kinetic
        self.frames += 1
        self._forces = coming
        self._unsettled = None

    def _add_work(self, places: list[float], forces: list[AxisForces]) -> float:
        """Charge each force with its work along a path, and give the work of them all."""
        total = 0.0
        for (start, end), ends in zip(pairwise(places), pairwise(forces), strict=False):
            for at_one_end in ends:
                for label, force in at_one_end.items():
                    work = force * (end - start) / 2
                    self.gains[label] -= work
                    total += work
        return total

    def _kinetic(self, step: EulerStep) -> float:
        return self.mass * step.start_speed * step.start_speed / 2


def _forces_at_places(step: EulerStep, mass: float) -> list[AxisForces]:
    """The forces at the start of each move, and at the end of the last."""
    first_move = step.moves[0]
    before, after, *_ = step.kicks
    # Explicit Euler changes the velocity after the move, but by a force from before it.
    stale = {kick.label for kick in after if _is_from_before(kick.source, first_move)}
    stale -= {kick.label for kick in before}
    sign = SIGNS[first_move.position.op]
    places: list[AxisForces] = [defaultdict(float) for _ in step.kicks]
    for index, kicks in enumerate(step.kicks):
        duration = step.moves[max(index - 1, 0)].duration
        for kick in kicks:
            place = index - 1 if kick.label in stale else index
            places[place][kick.label] += sign * mass * kick.change / duration
    return places


def _is_from_before(force: Traced, move: EulerMove) -> bool:
    """Whether a force was worked out from the position as it was before this move."""
    new = move.position
    old = new.left
    parts = list(_parts_of(force))
    # A call such as `sin(angle)` is not traced, but its text tells which variable it was given.
    calls = [part for part in parts if not (part.op or is_stored(part))]
    words = {word for call in calls for word in re.findall(r"\w+", call.code)}
    own_name = stem(new.left_label)
    if new in parts or stem(new.variable) in words - {own_name}:
        return False
    if old in parts or stem(old.holder) in words - {own_name}:
        return True
    return is_stored(force) or force.made_at < new.stored_at


def _parts_of(number: Traced) -> Iterator[Traced]:
    """All that a number was worked out from, as far back as the last update of a variable."""
    waiting = [number]
    seen = set()
    while waiting:
        part = waiting.pop()
        if part not in seen:
            seen.add(part)
            yield part
            if part.op and not (part.is_update or part.stored_at):
                waiting += [part.left, part.right]


def _completed(path: list[AxisForces], left_over: AxisForces) -> AxisForces:
    """The forces at the very first place, with the part that a frame before would have applied."""
    first, second, third, *_ = path
    forces = dict(first)
    for label in left_over:
        if label in first:  # leapfrog applies half as it leaves a place, and half as it arrives
            forces[label] *= 2
        else:  # the code never worked it out there, so it goes by the next two places
            forces[label] = 2 * second.get(label, 0) - third.get(label, 0)
    return forces
