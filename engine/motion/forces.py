"""Gives each body the forces that the code applied to it, and whatever else its motion shows."""

import math
import re
from collections import defaultdict, deque
from collections.abc import Mapping

from engine.api.frame import Circle, Point
from engine.motion.readings import OTHER, Body
from engine.motion.steps import Step

NET = "net force"
AXIS_LETTERS = {("x", "y"), ("X", "Y"), ("0", "1")}
Coordinate = tuple[int, int]  # a body's number, and an axis


class Forces:
    """Works out which step moves which body, and remembers it through bounces and drags."""

    def __init__(self) -> None:
        self._recent: deque[list[Step]] = deque([[], []], maxlen=3)  # the latest first
        self._links: dict[Coordinate, tuple[int, float]] = {}  # to a step, and pixels to its unit
        self._moves: dict[Coordinate, float] = {}

    def bodies(
        self,
        circles: Mapping[int, Circle],
        earlier: Mapping[int, Circle],
        last: Mapping[int, Body],
        steps: list[Step],
        time_step: float,
    ) -> dict[int, Body]:
        if len(steps) != len(self._recent[0]):
            self._links.clear()
            self._recent = deque([steps, steps], maxlen=3)
        self._recent.appendleft(steps)
        if steps:
            self._link(circles, earlier)
        # Beside bodies that forces move, other circles are decoration.
        driven = {number for number, _ in self._links} & circles.keys()
        return {
            number: self._body(number, circle, earlier.get(number), last.get(number), time_step)
            for number, circle in circles.items()
            if number in driven or not driven
        }

    def _link(self, circles: Mapping[int, Circle], earlier: Mapping[int, Circle]) -> None:
        steps, links = self._recent[0], self._links
        places = {(number, axis): it[axis] for number, it in circles.items() for axis in (0, 1)}
        free = defaultdict(list)
        for index, step in enumerate(steps):
            free[step.after].append(index)
            free[step.before].append(index)  # a circle may be drawn before it is moved
        taken = {links[at][0] for at in links.keys() & places if links[at][0] in free[places[at]]}
        for at, place in places.items():
            if at not in links or links[at][0] not in free[place]:
                if (found := next((it for it in free[place] if it not in taken), None)) is not None:
                    links[at] = found, 1.0
                    taken.add(found)
        moves = {at: it - earlier[at[0]][at[1]] for at, it in places.items() if at[0] in earlier}
        spare = set(range(len(steps))) - {index for index, _ in links.values()}
        for at, move in moves.items():
            if spare and at not in links and move and self._moves.get(at):
                self._link_by_proportion(at, move, spare)
        self._moves = moves

    def _link_by_proportion(self, at: Coordinate, move: float, spare: set[int]) -> None:
        """For a body that is drawn shifted or scaled: its moves are a steady multiple of a step's."""
        fits = []
        for index in sorted(spare)[:16]:
            now, before = (
                steps[index].after - steps[index].before for steps in list(self._recent)[:2]
            )
            if (
                now
                and now != before
                and math.isclose(move / now * before, self._moves[at], rel_tol=1e-7)
            ):
                fits.append((index, move / now))
        if fits:  # x and y may move in proportion, but then only one multiple is a round number
            self._links[at] = min(fits, key=lambda fit: len(f"{fit[1]:.7g}"))
            spare.remove(self._links[at][0])

    def _body(
        self,
        number: int,
        circle: Circle,
        earlier: Circle | None,
        last: Body | None,
        time_step: float,
    ) -> Body:
        links = [self._links.get((number, axis)) for axis in (0, 1)]
        step = next((self._recent[0][link[0]] for link in links if link), None)
        position, mass = (circle.x, circle.y), step.mass if step else None
        if step and not step.whole:  # the picture shows too little of its substeps to check them
            x, y = (self._recent[0][it[0]].velocity * it[1] if it else 0.0 for it in links)
            forces = _paired(*(self._terms(link, None) for link in links))
            return Body(position, circle.radius, (x, y), forces, mass, step.time_step)
        if earlier is None:
            return Body(position, circle.radius)
        time_step = step.time_step if step else time_step
        velocity = (circle.x - earlier.x) / time_step, (circle.y - earlier.y) / time_step
        if last is None or last.velocity is None:
            forces = _paired(*(self._terms(link, None) for link in links))
            return Body(position, circle.radius, velocity, forces, mass, time_step)
        x, y = ((velocity[it] - last.velocity[it]) / time_step * (mass or 1) for it in (0, 1))
        forces = _paired(self._terms(links[0], x), self._terms(links[1], y)) if step else {}
        rounding = (
            1e-12 * (abs(circle.x) + abs(circle.y)) * abs((mass or 1) / time_step / time_step)
        )
        return Body(
            position, circle.radius, velocity, completed(forces, (x, y), rounding), mass, time_step
        )

    def _terms(self, link: tuple[int, float] | None, net: float | None) -> dict[str, float]:
        """The forces behind the move just seen. Some ways of writing it show them a frame late."""
        if link is None:
            return {}
        index, scale = link
        options = [steps[index].forces for steps in self._recent]
        if net is not None:
            options = [
                it for it in options if math.isclose(sum(it.values()) * scale, net, rel_tol=1e-6)
            ] or options
        return {label: force * scale for label, force in options[0].items()}


def completed(forces: dict[str, Point], net: Point, rounding: float) -> dict[str, Point]:
    """With one more, if it takes that to make them add up to `net`."""
    x, y = (net[axis] - sum(force[axis] for force in forces.values()) for axis in (0, 1))
    largest = max((abs(x) + abs(y) for x, y in forces.values()), default=0)
    if abs(x) + abs(y) > rounding + 1e-9 * largest:
        return forces | {OTHER if forces else NET: (x, y)}
    return forces


def as_named(body: Body, named: dict[str, Point]) -> dict[str, Point]:
    """The body's forces, under the labels that a lesson gives them."""
    names = {force: label for label, force in named.items() if any(force)}
    close = {
        label: next(
            (names[it] for it in names if math.dist(it, force) < 1e-9 * math.hypot(*it)), label
        )
        for label, force in body.forces.items()
    }
    if set(names.values()) <= set(close.values()) and len(set(close.values())) == len(close):
        return {close[label]: force for label, force in body.forces.items()}
    if body.mass is None:  # so nothing can be said of what they leave out
        return named
    x, y = (sum(force[axis] for force in body.forces.values()) for axis in (0, 1))
    return completed(named, (x, y), 0)


def _paired(across: dict[str, float], down: dict[str, float]) -> dict[str, Point]:
    """Vectors, with `springX` and `springY` as the two parts of `spring`."""
    forces: dict[str, Point] = {}
    across = dict(across)
    for label, y in down.items():
        partner = (
            label if label in across else next((it for it in across if _are_pair(it, label)), "")
        )
        if partner:
            shared = "".join(a for a, b in zip(partner, label, strict=True) if a == b)
            label = re.sub(r"\[\]|[._]+(?!\w)", "", shared) if partner != label else label
        _add(forces, label, across.pop(partner, 0.0), y)
    for label, x in across.items():
        _add(forces, label, x, 0.0)
    return forces


def _add(forces: dict[str, Point], label: str, x: float, y: float) -> None:
    before = forces.get(label, (0.0, 0.0))
    forces[label] = before[0] + x, before[1] + y


def _are_pair(across: str, down: str) -> bool:
    return len(across) == len(down) and all(
        a == b or (a, b) in AXIS_LETTERS for a, b in zip(across, down, strict=True)
    )
