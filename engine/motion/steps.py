"""Finds the time steps in a frame's ledger: a position, moved by a velocity, changed by forces."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.motion.ledger import Entry

SUMS = ("+", "-")


@dataclass(frozen=True)
class Step:
    """One coordinate's step, in the sketch's own units."""

    before: float
    after: float
    velocity: float
    time_step: float
    mass: float
    forces: dict[str, float]
    whole: bool = True  # not the last of several in the frame


def find_steps(sums: list[Entry]) -> list[Step]:
    later = {entry.parts[0]: entry for entry in sums if entry.updates}
    steps: dict[Entry, Step] = {}
    for moved in sums:
        old, move = moved.parts
        readings: list[tuple[Entry, Entry | None]] = [(move, None)]
        if move.op == "*" and not move.updates:
            readings = [(move.parts[0], move.parts[1]), (move.parts[1], move.parts[0])]
        for velocity, time in readings:
            newest = velocity
            while not velocity.op and newest in later:  # the position is moved first
                newest = later[newest]
            if not (newest.updates or newest.op in SUMS) or (time and not time.value):
                continue
            step = _step(moved, velocity, newest, time)
            if earlier := steps.pop(old, None):
                step = replace(step, before=earlier.before, whole=False)
            steps[moved] = step
            while newest.parts:  # a velocity can look like a position that acceleration moves
                steps.pop(newest, None)
                newest = newest.parts[0]
            break
    return list(steps.values())


def _step(moved: Entry, velocity: Entry, newest: Entry, time: Entry | None) -> Step:
    time_step, mass = time.value if time else 1.0, newest.mass or 1.0
    sign = -1 if moved.op == "-" else 1  # as when up is positive
    forces: dict[str, float] = defaultdict(float)
    for label, change in reversed(list(_changes(newest, time))):
        forces[label] += sign * change * mass / time_step
    return Step(moved.parts[0].value, moved.value, sign * velocity.value, time_step, mass, forces)


def _changes(velocity: Entry, time: Entry | None) -> Iterator[tuple[str, float]]:
    """What was done to a velocity since it last moved anything, latest first."""
    kicked: set[str] = set()
    while (velocity.updates or velocity.op in SUMS) and velocity.text not in kicked:
        old, change = velocity.parts
        kicked.add(velocity.text)  # a second time would be an earlier substep
        if velocity.op in SUMS:
            sign = -1 if velocity.op == "-" else 1
            yield from reversed(list(_terms(change, velocity.labels[1], sign, time)))
        else:
            yield velocity.text, velocity.value - old.value
        velocity = old


def _terms(
    entry: Entry, label: str, factor: float, time: Entry | None
) -> Iterator[tuple[str, float]]:
    """The signed terms of a sum, through its time step and its mass, with their labels."""
    waiting = [(entry, label if time is None else "", factor, time, False, "")]
    while waiting:
        entry, label, factor, time, negated, holder = waiting.pop()
        opens = not label or entry.mass is not None or entry.updates
        (first, second), labels = entry.parts or (entry, entry), entry.labels
        if opens and entry.op in SUMS:
            minus = entry.op == "-"
            waiting.append(
                (second, labels[1], -factor if minus else factor, time, negated != minus, "")
            )
            holder = labels[0] if entry.updates else ""
            waiting.append((first, "" if holder else labels[0], factor, time, negated, holder))
        elif entry.op == "/" and entry.mass == second.value:
            waiting.append((first, "", factor / second.value, time, negated, ""))
        elif entry.op == "*" and time and (_is_time(first, time) or _is_time(second, time)):
            kept, scale = (first, second) if _is_time(second, time) else (second, first)
            waiting.append((kept, "", factor * scale.value, None, negated, ""))
        elif entry.value or label or entry.op:  # and not just an empty total to add forces to
            named = entry.name and _stem(entry.name) != _stem(holder)
            label = label or (entry.name if named else entry.text)
            if negated:
                label = label[1:] if label.startswith("-") else f"-{label}"
            yield label, entry.value * factor


def _is_time(entry: Entry, time: Entry) -> bool:
    over_mass = entry.op == "/" and entry.mass is not None
    return (entry.parts[0] if over_mass else entry).value == time.value


def _stem(path: str) -> str:
    """`force`, of `self.force` or `force[i]`."""
    return re.sub(r"\[.*?\]", "", path).rpartition(".")[2]
