"""Works out which of the code's steps moves which circle, by watching them move together.

The x and the y of a circle are linked separately. Most are drawn exactly where a step ends, which
links them at once. One that is drawn shifted, scaled or a frame late is linked to the step that it
moves in proportion to. Each link is checked again in every frame. One that has passed a check is
trusted: it is kept through bounces and drags, until a better one is found.
"""

import math
from collections import defaultdict, deque
from functools import partial
from itertools import product
from typing import NamedTuple

from engine.motion.bodies import Circles
from engine.motion.readings import AS_ON_THE_CANVAS, OwnHeight, X, Y
from engine.motion.steps import AxisForces, EulerStep, FrameSteps, StepId, added
from engine.numerals import round_to_digits

Coordinate = tuple[int, int]  # a circle's number, and an axis
PerCoordinate = dict[Coordinate, float]  # a place or a move for each, in pixels
LEAST_MOVE = 1e-5  # pixels; less may be rounding
MOST_TRIED = 32  # steps in a frame


class Link(NamedTuple):
    """The step that moves a coordinate, and how."""

    step_id: StepId
    scale: float = 1.0  # pixels to the step's unit
    lag: int = 0  # 1 if the circle is drawn before it is moved


class _Candidate(NamedTuple):
    """A step that may be behind a move, in the same frame or the one before."""

    step_id: StepId
    lag: int
    distance: float


class Links:
    """The link of each coordinate that has one."""

    def __init__(self) -> None:
        self._links: dict[Coordinate, Link] = {}
        self._last_moves: PerCoordinate = {}
        self._first_tried = 0
        self.forget_steps()
        self.distrust()

    def forget_steps(self) -> None:
        """For when the last few frames are no longer the ones before the next."""
        self._recent: deque[FrameSteps] = deque([{}, {}, {}], maxlen=3)  # the latest first

    def distrust(self) -> None:
        """Keep a link only if it passes the next check."""
        self._trusted: dict[Coordinate, Link] = {}

    def step(self, coordinate: Coordinate, frames_ago: int = 0) -> EulerStep | None:
        """The step behind the move just seen, or behind an earlier one."""
        link = self._links.get(coordinate)
        if link is None:
            return None
        # Just after a rewind the earlier frames are not known, so the latest stands in.
        steps = self._recent[link.lag + frames_ago] or self._recent[0]
        return steps.get(link.step_id)

    def either_step(self, number: int) -> EulerStep | None:
        """The step that moves a circle across, or else the one that moves it down."""
        return self.step((number, X)) or self.step((number, Y))

    def scale(self, number: int) -> float | None:
        """A circle's pixels to its steps' unit, unless it has no step, or its two steps differ."""
        across = self._links.get((number, X))
        down = self._links.get((number, Y))
        if across and down and abs(across.scale) != abs(down.scale):
            return None
        link = across or down
        return abs(link.scale) if link else None

    def own_height(self, number: int, y: float) -> OwnHeight:
        """How to turn a height on the canvas into the variable that a circle at `y` is drawn by."""
        step = self.step((number, Y))
        if step is None:
            return AS_ON_THE_CANVAS
        scale = self._links[number, Y].scale
        return OwnHeight(y - step.end * scale, scale) if scale else AS_ON_THE_CANVAS

    def move(self, coordinate: Coordinate) -> float:
        """How many pixels its step says that it has moved."""
        step = self.step(coordinate)
        return step.distance * self._links[coordinate].scale if step else 0.0

    def forces(self, coordinate: Coordinate) -> AxisForces:
        """The forces behind the move just seen, in pixels."""
        step = self.step(coordinate)
        if step is None:
            return {}
        forces = step.forces.this_frame
        carried_over = (self.step(coordinate, 1) or step).forces.next_frame
        scale = self._links[coordinate].scale
        return {label: force * scale for label, force in added(forces, carried_over).items()}

    def update(self, circles: Circles, earlier: Circles, steps: FrameSteps) -> None:
        """Check the links against a new frame, and look for any that are missing."""
        self._recent.appendleft(steps)
        if not steps:
            return
        moves = _moves(circles, earlier)
        self._links = {
            coordinate: link
            for coordinate, link in self._links.items()
            if self._fits(link, moves.get(coordinate, math.nan))
        }
        trusted = self._trusted | self._links
        for find_links in (self._link_by_place, self._link_by_proportion):
            if free := self._free_steps():
                find_links(self._unlinked(circles), moves, free)
        self._keep_trusted(trusted, circles)
        self._last_moves = moves

    def _unlinked(self, circles: Circles) -> PerCoordinate:
        """The place of each coordinate that has no link."""
        # Larger circles choose first, or a ball's shine might be taken for the ball.
        numbers = sorted(circles, key=lambda number: -circles[number].radius)
        return {
            (number, axis): circles[number][axis]
            for number, axis in product(numbers, (Y, X))
            if (number, axis) not in self._links
        }

    def _free_steps(self) -> FrameSteps:
        """This frame's steps that no coordinate is linked to."""
        taken = self._taken_steps()
        return {step_id: step for step_id, step in self._recent[0].items() if step_id not in taken}

    def _taken_steps(self) -> set[StepId]:
        return {link.step_id for link in self._links.values()}

    def _keep_trusted(self, trusted: dict[Coordinate, Link], circles: Circles) -> None:
        """Bring back the trusted links that have failed, unless better ones have been found."""
        if trusted == self._links:  # as in most frames
            self._trusted = trusted
            return
        taken = self._taken_steps()
        self._trusted = {}
        for coordinate, link in trusted.items():
            number, _ = coordinate
            if number in circles and link.step_id not in taken:
                self._links.setdefault(coordinate, link)
            if self._links.get(coordinate) == link:
                self._trusted[coordinate] = link

    def _link_by_place(
        self, unlinked: PerCoordinate, moves: PerCoordinate, free: FrameSteps
    ) -> None:
        """Link each coordinate that is drawn just where a free step ends, even if it is still."""
        ending_at = defaultdict(list)
        for step_id, step in free.items():
            ending_at[step.end].append(Link(step_id))
        for coordinate, place in unlinked.items():
            number, axis = coordinate
            move = moves.get(coordinate)
            # Anything may be at 0, and an anchor often has the x of the mass that hangs from it.
            may_be_chance = place == 0 or (axis == X and (number, Y) not in self._links)
            if may_be_chance and not move:
                continue
            for link in ending_at[place]:
                if move is None or self._fits(link, move):
                    self._links[coordinate] = link
                    ending_at[place].remove(link)
                    break

    def _link_by_proportion(
        self, unlinked: PerCoordinate, moves: PerCoordinate, free: FrameSteps
    ) -> None:
        """Link each coordinate that has moved in proportion to a free step for two frames."""
        candidates = self._next_candidates(free)
        for coordinate, place in unlinked.items():
            move = moves.get(coordinate, 0)
            if not LEAST_MOVE < abs(move) < math.inf:
                continue
            links = [
                Link(step_id, move / distance, lag)
                for step_id, lag, distance in candidates
                if step_id in free
            ]
            last_move = self._last_moves.get(coordinate, 0)
            was_moving = abs(last_move) > LEAST_MOVE
            if was_moving:
                links = [link for link in links if self._fits(link, last_move, frames_ago=1)]
            # Any step is in proportion to one move, and any steady step to a steady motion.
            if not was_moving or math.isclose(move, last_move):
                links = [link for link in links if math.isclose(link.scale, 1)]
            if links:
                rounded = [link._replace(scale=round_to_digits(link.scale, 9)) for link in links]
                self._links[coordinate] = best = min(rounded, key=partial(self._rank, place))
                del free[best.step_id]

    def _next_candidates(self, free: FrameSteps) -> list[_Candidate]:
        """The steps to try. If there are many, they take turns."""
        self._first_tried += MOST_TRIED
        if self._first_tried >= len(free):
            self._first_tried = 0
        candidates = []
        for step_id in list(free)[self._first_tried :][:MOST_TRIED]:
            for lag in (0, 1):
                step = self._recent[lag].get(step_id)
                if step and step.distance:
                    candidates.append(_Candidate(step_id, lag, step.distance))
        return candidates

    def _rank(self, place: float, link: Link) -> tuple[int, ...]:
        """Lowest for the likeliest link. If x and y move in proportion, only one scale is round."""
        ends_elsewhere = self._recent[link.lag][link.step_id].end != place
        return ends_elsewhere, link.scale != 1, len(f"{link.scale:.7g}")

    def _fits(self, link: Link, move: float, frames_ago: int = 0) -> bool:
        """Whether the link accounts for a move of this many pixels."""
        step = self._recent[link.lag + frames_ago].get(link.step_id)
        if step is None:
            return False
        return math.isclose(move, step.distance * link.scale, rel_tol=1e-7, abs_tol=1e-11)


def _moves(circles: Circles, earlier: Circles) -> PerCoordinate:
    """How far each coordinate has moved since the frame before, if its circle was there."""
    moves = {}
    for number, circle in circles.items():
        if before := earlier.get(number):
            moves[number, X] = circle.x - before.x
            moves[number, Y] = circle.y - before.y
    return moves
