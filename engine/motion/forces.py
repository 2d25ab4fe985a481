"""Gives each body the forces that the code applied to it, and whatever else its motion shows.

The code's forces come from the steps linked to the body's x and y. The acceleration comes from the
canvas. If the forces do not add up to mass × acceleration, as when a floor stops the body, the
difference is added as one more force.
"""

import math
import re
from collections.abc import Collection
from functools import lru_cache

from engine.api.recording.frame import Circle, Point
from engine.motion.links import Links
from engine.motion.readings import OTHER, Bodies, Body, ForceVectors, X, Y
from engine.motion.steps import AxisForces

NET = "net force"  # the only force on a body for which the code shows none
AXIS_LETTERS = {("x", "y"), ("X", "Y"), ("0", "1")}
PIECE = re.compile(r"\.\w+|\[\w\]|\w+|.")  # of a label: an attribute, an index, a word or a sign
ROUNDING = 1e-12  # of a position
NEGLIGIBLE = 1e-4  # of the largest force


def body_of(
    links: Links, number: int, circle: Circle, earlier: Circle | None, time_step: float
) -> Body:
    """The body that a circle shows, as yet with no forces.

    `earlier` is its circle in the frame before. `time_step` is used if no step is linked to it.
    """
    x, y, radius = circle
    mass = None
    mass_name = ""
    if step := links.either_step(number):
        time_step = step.time_step
        mass = step.mass
        mass_name = step.mass_name
    if earlier:
        velocity = (x - earlier.x) / time_step, (y - earlier.y) / time_step
    elif step:
        velocity = links.move((number, X)) / time_step, links.move((number, Y)) / time_step
    else:
        return Body((x, y), radius, velocity=None, forces={})
    own_height = links.own_height(number, y)
    scale = links.scale(number)
    return Body((x, y), radius, velocity, {}, mass, time_step, scale, own_height, mass_name)


def forces_on(body: Body, links: Links, number: int, last: Body | None) -> ForceVectors:
    """The forces on the body of the circle with this number. `last` is it in the frame before."""
    forces = _as_vectors(links.forces((number, X)), links.forces((number, Y)))
    if not (body.velocity and last and last.velocity):
        return forces
    time_step = body.time_step
    inertia = body.mass or 1
    net_x = (body.velocity[X] - last.velocity[X]) / time_step * inertia
    net_y = (body.velocity[Y] - last.velocity[Y]) / time_step * inertia
    rounding = ROUNDING * _size(body.position) * abs(inertia / time_step / time_step)
    return _with_remainder(forces, (net_x, net_y), rounding)


def with_lesson_labels(body: Body, named: ForceVectors) -> ForceVectors:
    """The body's forces, under the labels that a lesson gives them."""
    labels = {force: label for label, force in named.items() if any(force)}
    relabelled = {_label_for(force, labels) or own: force for own, force in body.forces.items()}
    if len(relabelled) == len(body.forces) and relabelled.keys() >= set(labels.values()):
        return relabelled
    # The lesson's forces are not the ones that were traced, so they replace them.
    if body.mass is None:  # and nothing can be said of what they leave out
        return named
    return _with_remainder(named, _total(body.forces), 0)


def strongest_force(bodies: Bodies) -> float:
    """The size of the largest force, leaving out OTHER, which a bounce makes huge."""
    sizes = [
        math.hypot(*force)
        for body in bodies.values()
        for label, force in body.forces.items()
        if label != OTHER
    ]
    return max(sizes, default=0)


def greatest_speed(bodies: Bodies) -> float:
    return max((math.hypot(*body.velocity) for body in bodies.values() if body.velocity), default=0)


def _label_for(force: Point, labels: dict[Point, str]) -> str:
    """The label of a force that is equal to this one, to rounding."""
    for other, label in labels.items():
        if math.dist(other, force) < 1e-9 * math.hypot(*other):
            return label
    return ""


def _with_remainder(forces: ForceVectors, net: Point, rounding: float) -> ForceVectors:
    """The forces, with one more if it takes that to make them add up to `net`."""
    total = _total(forces)
    remainder = net[X] - total[X], net[Y] - total[Y]
    if _size(remainder) <= rounding:
        return forces
    largest = max(map(_size, forces.values()), default=0)
    if _size(remainder) > rounding + NEGLIGIBLE * largest:
        return forces | {OTHER if forces else NET: remainder}
    return forces


def _total(forces: ForceVectors) -> Point:
    across = 0.0
    down = 0.0
    for x, y in forces.values():
        across += x
        down += y
    return across, down


def _size(force: Point) -> float:
    x, y = force
    return abs(x) + abs(y)


def _as_vectors(across: AxisForces, down: AxisForces) -> ForceVectors:
    """Join the forces of two axes, so that `springX` and `springY` become the vector `spring`.

    It takes the forces that it joins out of `across`.
    """
    forces: ForceVectors = {}
    for label, y in down.items():
        partner = _partner_of(label, across)
        if partner and partner != label:
            label = _shared_name(partner, label)
        _add(forces, label, across.pop(partner, 0.0), y)
    for label, x in across.items():
        _add(forces, label, x, 0.0)
    return forces


@lru_cache(16)
def names_of_forces(labels: tuple[str, ...]) -> dict[str, str]:
    """The name of each label's force. `springX` and `springY` are both `spring`."""
    names = {label: label for label in labels}
    for label in labels:
        if partner := _partner_of(label, [other for other in labels if other != label]):
            names[label] = names[partner] = _shared_name(partner, label)
    return names


@lru_cache(256)
def _shared_name(x_label: str, y_label: str) -> str:
    pieces = zip(PIECE.findall(x_label), PIECE.findall(y_label), strict=True)
    return "".join(_shared_piece(across, down) for across, down in pieces)


def _shared_piece(across: str, down: str) -> str:
    """`springX` and `springY` make `spring`. With no name in common, `x` and `y` make `(x, y)`."""
    if across == down:
        return across
    if across in (".x", ".X", "[0]"):
        return ""
    shared = "".join(a for a, b in zip(across, down, strict=True) if a == b).strip("_")
    return shared if shared.removeprefix(".").isidentifier() else f"({across}, {down})"


def _partner_of(y_label: str, across: Collection[str]) -> str:
    """The label in `across` that is the same, or differs only in having x for y."""
    if y_label in across:
        return y_label
    for x_label in across:
        if len(x_label) == len(y_label) and all(
            a == b or (a, b) in AXIS_LETTERS for a, b in zip(x_label, y_label, strict=True)
        ):
            return x_label
    return ""


def _add(forces: ForceVectors, label: str, x: float, y: float) -> None:
    old_x, old_y = forces.get(label, (0.0, 0.0))
    forces[label] = old_x + x, old_y + y
