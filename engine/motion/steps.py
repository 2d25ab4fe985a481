"""Finds the integration steps in a frame's trace, and the forces behind each.

    velocity += (weight + spring) / mass * timeStep
    position += velocity * timeStep

A sum is taken for a move of a position if what it adds has a factor that the frame also changes.
That factor is the velocity, and the other factors make the time step. To find the forces, each
change to the velocity is taken apart: the time step and the mass are divided out, and the sum that
remains is split into its terms, here `weight` and `spring`.

Other sums can look like this too. `links` keeps only the steps that really move a circle.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from engine.motion.trace import SIGNS, Trace, Traced

AxisForces = dict[str, float]  # along one axis, by label
Factors = tuple[float, ...]  # their product is a time step: `dt / 4` has two
StepId = tuple[str, int]  # a step's code, and how many times that code has been run in the frame
Turns = dict[tuple[str, str], int]  # how often each line has moved by a variable's starting value
PLAIN_PATH = re.compile(r"[^\W\d][\w.]*(\[[^()]*\][\w.]*)*")
MOST_SEARCHED = 40  # numbers, for a mass
LEAST_SHARE = 1e-9  # of a frame's time; less is rounding
# The labels of forces for which the code has no word.
STEADY = "steady force"  # as in `velocity += 2`
SLOWING = "slowing"  # as in `velocity *= 0.99`


@dataclass(slots=True)
class EulerMove:
    """One `position += velocity * timeStep`."""

    position: Traced  # the sum
    velocity: Traced
    time: Factors
    duration: float  # their product


@dataclass(slots=True)
class Kick:
    """What one force adds to a velocity."""

    label: str
    change: float
    source: Traced  # the force, as the code worked it out


@dataclass(slots=True)
class _Term:
    """A part of a change of velocity, which may have to be taken further apart."""

    number: Traced
    label: str
    scale: float  # what the number is multiplied by, on its way into the velocity
    time: Factors  # those that are not yet divided out
    sign: int = 1  # -1 if it is subtracted, which its label must show
    total: str = ""  # the running total, as in `force += ...`, that it is the start of
    mass: str = ""  # the name of the mass, until the term is found to be divided by it


class StepForces(NamedTuple):
    """The forces of one step, by the frame in whose move they show."""

    this_frame: AxisForces
    next_frame: AxisForces


class EulerStep:
    """One coordinate's move in a frame, with any substeps, in the sketch's own units."""

    def __init__(self, moves: list[EulerMove], trace: Trace, values: Mapping[str, float]) -> None:
        self.moves = moves
        first = moves[0]
        last = moves[-1]
        self.position_name = first.position.left_label or first.position.left.variable
        self.first_position = _as_frame_began(first.position.left)
        self.first_velocity = _as_frame_began(first.velocity)
        self.start = first.position.left.value
        self.end = last.position.value
        self.distance = self.end - self.start
        self.time_step = sum([move.duration for move in moves])
        # The code may go on to change the velocity after the last move.
        velocity = last.velocity
        while velocity in trace.updates:
            velocity = trace.updates[velocity]
        self._final_velocity = velocity
        divisor = velocity.mass or _find_mass(velocity, last)
        if divisor:
            self.mass = divisor.value
            self.mass_name = divisor.variable
        else:  # in `velocity += gravity * dt` it has cancelled out, but the sketch may still say it
            self.mass_name = next((name for name in ("mass", "m") if values.get(name)), "")
            self.mass = values.get(self.mass_name, 1.0)

    @property
    def start_speed(self) -> float:
        return self.first_velocity.value

    @property
    def end_speed(self) -> float:
        """NaN if something other than a force has changed it, such as a bounce."""
        changes = [kick.change for kicks in self.kicks for kick in kicks]
        speed = self._final_velocity.value
        rounding = 1e-6 * (abs(speed) + sum(map(abs, changes)))
        return speed if abs(self.start_speed + sum(changes) - speed) <= rounding else math.nan

    @cached_property
    def kicks(self) -> list[list[Kick]]:
        """The changes to the velocity before each move, and then those after the last."""
        kicks = []
        previous = None
        for move in self.moves:
            kicks.append(_changes(move.velocity, previous, move, self.mass_name))
            previous = move.velocity
        return [*kicks, _changes(self._final_velocity, previous, self.moves[-1], self.mass_name)]

    @cached_property
    def forces(self) -> StepForces:
        """The forces that show in this frame's move, and those that show only in the next.

        A change of velocity shows in this frame for the share of its time that is still to come.
        """
        last = self.moves[-1]
        sign = SIGNS[last.position.op]  # -1 for `y -= ...`, as when up is positive
        force_per_change = sign * self.mass / self.time_step
        this_frame: AxisForces = defaultdict(float)
        next_frame: AxisForces = defaultdict(float)
        to_come = 1.0
        for move, kicks in zip([*self.moves, last], self.kicks, strict=True):
            for kick in kicks:
                force = kick.change * force_per_change
                if to_come > LEAST_SHARE:
                    this_frame[kick.label] += force * to_come
                if 1 - to_come > LEAST_SHARE:
                    next_frame[kick.label] += force * (1 - to_come)
            to_come -= move.duration / self.time_step
        return StepForces(this_frame, next_frame)


FrameSteps = dict[StepId, EulerStep]


def find_steps(trace: Trace, values: Mapping[str, float]) -> FrameSteps:
    """`values` are the sketch's numbers after the frame."""
    substeps: dict[Traced, list[EulerMove]] = {}  # each series of moves, under its latest position
    turns: Turns = defaultdict(int)
    for position in trace.sums:
        if move := _as_move(position, trace, turns):
            same_line = position.left.code == position.code
            earlier = substeps.pop(position.left, []) if same_line else []
            substeps[position] = [*earlier, move]
    steps = {}
    repeats: dict[str, int] = defaultdict(int)
    for position, moves in substeps.items():
        repeats[position.code] += 1
        step = EulerStep(moves, trace, values)
        if step.time_step:
            steps[position.code, repeats[position.code]] = step
    return steps


def _as_move(total: Traced, trace: Trace, turns: Turns) -> EulerMove | None:
    """The sum as a move, if it is like `y += velocity * dt` or `ahead = y + velocity * dt`."""
    adds_product = total.op == "+" and total.right.op == "*" and not total.right_label
    if not (total.is_update or (adds_product and total.variable)):
        return None
    for velocity, time in _factors(total.right):
        if not velocity.op and velocity not in trace.updates:
            velocity = _as_updated(velocity, total.code, trace, turns)
        # As in `newVelocity = velocity + ...`.
        is_renamed = velocity.op in SIGNS and velocity.variable and not velocity.left.op
        if velocity.is_update or is_renamed or velocity in trace.updates:
            duration = math.prod(time, start=1.0)
            if is_usable_time(duration):
                return EulerMove(total, velocity, time, duration)
    return None


def _as_updated(velocity: Traced, line: str, trace: Trace, turns: Turns) -> Traced:
    """A starting value as it was when the frame changed it, if it did. It has no identity.

    The nth move by `speeds[i]`, while that is still 0, goes with the nth change of it.
    """
    updates = trace.first_updates.get((velocity.variable, velocity.value))
    if not updates:
        return velocity
    turn = turns[line, velocity.variable]
    turns[line, velocity.variable] += 1
    return updates[turn % len(updates)].left


def is_usable_time(duration: float) -> bool:
    """Whether its square can be divided by."""
    return 1e-100 < abs(duration) < 1e100


def added(one: AxisForces, other: AxisForces) -> AxisForces:
    """Two sets of forces, added label by label. It may be one of the two itself."""
    if not (one and other):
        return one or other
    return {label: one.get(label, 0) + other.get(label, 0) for label in one | other}


def _factors(product: Traced, others: Factors = ()) -> Iterator[tuple[Traced, Factors]]:
    """Each factor that might be the velocity, with those that would then be the time step."""
    if product.is_update or product.op not in ("*", "/") or len(others) > 2:
        yield product, others
    elif product.op == "*":
        yield from _factors(product.left, (*others, product.right.value))
        yield from _factors(product.right, (*others, product.left.value))
    else:
        yield from _factors(product.left, (*others, 1 / product.right.value))


def _as_frame_began(number: Traced) -> Traced:
    """A variable's value before the frame's updates of it."""
    while number.is_update or number.op in SIGNS:
        number = number.left
    return number


def _find_mass(velocity: Traced, move: EulerMove) -> Traced | None:
    """A mass under any name: the outermost variable that a change of velocity is divided by."""
    waiting = [velocity.right] if velocity.op in SIGNS else []
    in_the_move = _names_in(move.position.code)  # such as a number of substeps
    for number in islice(waiting, MOST_SEARCHED):
        if number.op and number.value not in move.time:
            divisor = number.right
            if number.op == "/" and is_stored(divisor) and divisor.code not in in_the_move:
                number.mass = divisor  # so that it is divided out, and is in no force's label
                return divisor
            waiting += [number.left, number.right]
    return None


@lru_cache(256)
def _names_in(code: str) -> list[str]:
    return re.findall(r"[\w.]+", code)


def is_stored(number: Traced) -> bool:
    """Whether it was read from a variable, and not worked out in this frame."""
    return not number.op and _is_plain_path(number.code)


@lru_cache(256)
def _is_plain_path(code: str) -> bool:
    return bool(PLAIN_PATH.fullmatch(code))


def _changes(velocity: Traced, since: Traced | None, move: EulerMove, mass: str) -> list[Kick]:
    """The labelled changes to a velocity since an earlier value, or since the frame began."""
    changes: list[Kick] = []
    while velocity is not since and (velocity.is_update or velocity.op in SIGNS):
        before = velocity.left
        if velocity.op in SIGNS:
            if not velocity.mass:
                _find_mass(velocity, move)
            # A force is not yet times the time step.
            label = "" if move.time else velocity.right_label
            change = _Term(velocity.right, label, SIGNS[velocity.op], move.time, mass=mass)
            changes[:0] = _terms(change)
        elif velocity.value * before.value > 0:  # it was slowed; a bounce is no steady force
            label = SLOWING if abs(velocity.value) <= abs(before.value) else "speeding up"
            changes.insert(0, Kick(label, velocity.value - before.value, velocity))
        velocity = before
    return changes


def _terms(change: _Term) -> list[Kick]:
    """The label and value of each term of a change, from left to right."""
    kicks = []
    waiting = [change]  # not recursion, as a loop in the sketch can add up thousands of forces
    while waiting:
        term = waiting.pop()
        number = term.number
        if parts := _split(term):
            waiting += reversed(parts)
        elif number.value or term.label or number.op:  # and not the 0 that a total starts from
            kicks.append(Kick(_label_of(term), number.value * term.scale, number))
    return kicks


def _split(term: _Term) -> list[_Term]:
    """The two sides of a sum, or a term without its mass or time step. Empty if it is a force."""
    number = term.number
    # A sum that the learner has named is one force, unless it is an acceleration or a total.
    if number.op in SIGNS and (not term.label or number.mass or number.is_update):
        return _sides_of_sum(term)
    left = number.left
    right = number.right
    if number.op == "/":
        if number.mass is right:
            return [_Term(left, "", term.scale / right.value, term.time, term.sign)]
        return _without_time(term, left, right)
    if number.op == "*":
        return _without_time(term, left, right) or _without_time(term, right, left)
    return []


def _sides_of_sum(term: _Term) -> list[_Term]:
    total = term.number
    first = _Term(total.left, total.left_label, term.scale, term.time, term.sign, "", term.mass)
    if total.is_update:  # the left side is a running total, whose name is no force's
        first.label = ""
        first.total = total.left_label
    flip = SIGNS[total.op]
    scale = term.scale * flip
    sign = term.sign * flip
    second = _Term(total.right, total.right_label, scale, term.time, sign, "", term.mass)
    return [first, second]


def _without_time(term: _Term, kept: Traced, other: Traced) -> list[_Term]:
    """The `kept` side of a product or quotient, if the `other` is a factor of the time step."""
    over_mass = other.op == "/" and other.mass  # as in `force * (timeStep / mass)`
    factor = other.left.value if over_mass else other.value
    if term.number.op == "/" and factor:
        factor = 1 / factor
    if factor not in term.time:
        return _without_share(term, kept, other)
    time = list(term.time)
    time.remove(factor)
    scale = term.scale * (other.value if over_mass else factor)
    return [_Term(kept, "", scale, tuple(time), term.sign, mass="" if over_mass else term.mass)]


def _without_share(term: _Term, kept: Traced, other: Traced) -> list[_Term]:
    """The `kept` side, where it acts for a share of the step: `a * dt / 2` or `dt / 2 * a`."""
    if not (term.time and other.value):
        return []
    factor = 1 / other.value if term.number.op == "/" else other.value
    if _is_bare_number(other.code) and _has_time_step(kept, term.time):
        return [_Term(kept, "", term.scale * factor, term.time, term.sign, mass=term.mass)]
    sides = (other.left, other.right) if other.op in ("*", "/") else ()
    is_share = any(_is_bare_number(side.code) for side in sides)
    if is_share and any(side.value in term.time for side in sides):
        return [_Term(kept, "", term.scale * factor, (), term.sign, mass=term.mass)]
    return []


def _has_time_step(product: Traced, time: Factors) -> bool:
    return product.op == "*" and (product.left.value in time or product.right.value in time)


@lru_cache(256)
def _is_bare_number(code: str) -> bool:
    return code.lstrip("-")[:1].isdigit() and " " not in code


def _label_of(term: _Term) -> str:
    number = term.number
    label = term.label
    if not label:
        # The first force in a running total is not to be named after the total.
        has_own_name = number.variable and stem(number.variable) != stem(term.total)
        label = number.variable if has_own_name else number.code
    if _is_bare_number(label):
        return STEADY
    if term.mass:  # the code has an acceleration, and the force is the mass times that
        minus = "-" if label.startswith("-") else ""
        label = f"{minus}{term.mass} * {label.removeprefix('-')}"
    if term.sign > 0:
        return label
    return label[1:] if label.startswith("-") else f"-{label}"


@lru_cache(256)
def stem(path: str) -> str:
    """The bare name in a path: `force` in `self.force` or `force[i]`."""
    return re.sub(r"\[.*?\]", "", path).rpartition(".")[2]
