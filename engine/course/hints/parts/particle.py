"""Finds which of the learner's names is the position, the velocity and the anchor.

The trail starts at the circle: what it is drawn at is the position, and what is added to the
position is the velocity.
"""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.course.hints.parts.drawing import (
    CIRCLES,
    DrawingScale,
    scale_of,
    update_lines,
    updated_places,
)
from engine.course.hints.text.arithmetic import value_of
from engine.course.hints.text.axes import COMPONENTS, Y, axis_of, is_for_y
from engine.course.hints.text.calls import places_behind, written_out
from engine.course.hints.text.draft import Draft, is_constant
from engine.course.hints.text.formulas import is_place, places_in, places_in_code, subtractions_in
from engine.course.hints.text.line import CodeLine, NotApplicable

LIKE_A_POSITION = r"(?i)pos|place|loc"
LIKE_A_VELOCITY = r"(?i)vel|speed|(\b|_)(v|v_?y|y_?v|dy)\d?$"
LIKE_AN_ANCHOR = r"(?i)anchor|hook|pivot|ceiling"


class PossibleMass(NamedTuple):
    """A circle and a place that it is drawn at, with the signs that it is the mass."""

    circle: CodeLine
    position: str
    moves: bool
    sounds_right: bool
    diameter: float


class Particle:
    """The one mass of lessons 1 to 4, along an axis or as a vector.

    Its places are spelt as in the line that moves it.
    """

    def __init__(self, draft: Draft, axis: int = Y) -> None:
        self.draft = draft
        self.axis = axis
        mass = _find_mass(draft, axis)
        self.circle = mass.circle
        self.position_update = _find_update(draft, mass.position)
        self.position = self.spell(mass.position)
        self.is_vector = f"{self._drawn_position}.y" in places_in_code(self.drawn_at(Y))
        self.velocity = self._find_velocity()
        self.velocity_update = _find_update(draft, self.velocity) if self.velocity else None

    def spell(self, place: str) -> str:
        """A place as it is written in the line that moves the particle."""
        return self.draft.spell(place, self.position_update or self.draft.draw)

    @property
    def _drawn_position(self) -> str:
        return self.draft.spell(self.position, self.circle)

    def drawn_at(self, axis: int) -> str:
        """The circle's x or y, with the names that only stand for formulas written out."""
        return written_out(self.draft, self.circle, self.circle.arguments(*CIRCLES)[axis])

    def scale(self, axis: int = Y) -> DrawingScale:
        coordinate = self._drawn_position
        if self.is_vector:
            coordinate += COMPONENTS[axis]
        return scale_of(self.draft, self.drawn_at(axis), coordinate)

    def _find_velocity(self) -> str | None:
        """The likeliest of what is added to the position, or else a name that sounds right."""
        added = self._added_to_position()
        for place in added:
            if _find_update(self.draft, place) or re.search(LIKE_A_VELOCITY, place):
                return place
        for place in added:
            if self.draft.start_of(place) or "[" in place:
                return place
        starts = [line for line in self.draft.lines if line.runs_at_start]
        named = _stored_like(LIKE_A_VELOCITY, starts)
        return self.spell(max(named, key=is_for_y)) if named else None

    def _added_to_position(self) -> list[str]:
        """The variables in the position's update. Of `v.y` and `v`, only `v.y` counts."""
        update = self.position_update
        if update is None:
            return []
        places = []
        for place in places_behind(self.draft, update, update.value):
            holds_position = self.position.startswith((f"{place}.", f"{place}["))
            if not (place in (self.position, "PVector") or holds_position or is_constant(place)):
                places.append(place)
        return [place for place in places if f"{place}.y" not in places]

    def find_anchor(self) -> str | None:
        """What is taken from the position to get the stretch, or else a name that sounds right."""
        for line in filter(self._may_find_stretch, self.draft.lines):
            for difference in subtractions_in(line.node):
                ends = [ast.unparse(difference.left), ast.unparse(difference.right)]
                if self.position in ends:
                    ends.remove(self.position)
                    return ends[0]
        for place in _stored_like(LIKE_AN_ANCHOR, self.draft.lines):
            if axis_of(place) == self.axis:
                return self.spell(place)
        return None

    def _may_find_stretch(self, line: CodeLine) -> bool:
        """Whether a line works out a force from the position, and not where to draw or move."""
        if self.position not in line.places or line.target == self.position:
            return False
        feeds_circle = line.target in places_in(self.circle.call_of(*CIRCLES))
        return (bool(line.target) or line.is_a(ast.Return)) and not feeds_circle


def _stored_like(pattern: str, lines: list[CodeLine]) -> list[str]:
    """The places that these lines assign, and whose names match a pattern."""
    stored = (place for line in lines for place in line.stores)
    return [place for place in stored if re.search(pattern, place)]


def _find_update(draft: Draft, place: str) -> CodeLine | None:
    """The line that is likeliest to step a position or a velocity on in each frame."""
    time_step = draft.constant_named("timeStep")
    spellings = draft.spellings(place)
    lines = [line for line in update_lines(draft) if line.target == spellings.at(line)]

    def likelihood(line: CodeLine) -> tuple[bool, ...]:
        return time_step in line.places, line.adds, not line.is_conditional

    return max(lines, key=likelihood, default=None)


def _find_mass(draft: Draft, axis: int) -> PossibleMass:
    """The largest circle that moves."""
    found = list(_possible_masses(draft, axis))
    if not found:
        raise NotApplicable
    return max(found, key=lambda mass: (mass.moves, mass.sounds_right, mass.diameter))


def _possible_masses(draft: Draft, axis: int) -> Iterator[PossibleMass]:
    """Each variable that a function draws a circle at."""
    numbers = draft.numbers()
    changing = updated_places(draft)
    instance = draft.spellings("self")
    for line in draft.calling(*CIRCLES):
        arguments = line.arguments(*CIRCLES)
        if len(arguments) < 3 or not line.function:
            continue
        diameter = value_of(arguments[2], numbers)
        places = places_behind(draft, line, arguments[axis])
        for place in filter(is_place, places):
            moves = place in changing
            only_owns = place in instance and any(other.startswith(f"{place}.") for other in places)
            if moves or (not only_owns and not is_constant(place) and draft.start_of(place)):
                sounds_right = is_for_y(place) or bool(re.search(LIKE_A_POSITION, place))
                yield PossibleMass(line, place, moves, sounds_right, diameter)


def find_anchor_vector(draft: Draft) -> str | None:
    """The vector that the masses hang from: one that is named so, or else one that never moves."""
    starts = [line for line in draft.start_up_lines if line.target.isidentifier()]
    vectors = [line.target for line in starts if line.call and "PVector" in line.reads[:2]]
    for name in vectors:
        if re.search(f"{LIKE_AN_ANCHOR}|root|top", name):
            return name
    time_step = draft.constant_named("timeStep")
    moving = [line for line in draft.lines if time_step in line.reads]
    moving += draft.calling(*{line.function.name for line in moving if line.function})
    for name in vectors:
        if not any(name in line.places for line in moving):
            return name
    return None
