"""The calls that draw, and the scale between the sketch's coordinates and pixels."""

import ast
from dataclasses import dataclass
from typing import NamedTuple

from engine.course.hints.text.arithmetic import rounded, value_of
from engine.course.hints.text.axes import COMPONENTS, X, Y
from engine.course.hints.text.calls import frame_lines, reached_from, written_out
from engine.course.hints.text.draft import Draft
from engine.course.hints.text.formulas import (
    as_factor,
    callee,
    calls_in,
    expression,
    other_factors,
    places_in_code,
    product_with,
    sum_of,
)
from engine.course.hints.text.line import CodeLine, NotApplicable
from engine.course.hints.text.rewriting import substituted

CIRCLES = ("circle", "ellipse")
LINKS = ("coil", "line")
SHAPES = (*CIRCLES, *LINKS, "rect", "square", "triangle", "quad", "arc", "point", "text")
PENS = ("fill", "noFill", "stroke", "noStroke", "strokeWeight")
POINT_COUNTS = {"coil": 2, "line": 2, "triangle": 3, "quad": 4}  # the other shapes have one
COORDINATE = "_"  # stands for the coordinate in a scale's formula


class DrawnPoint(NamedTuple):
    """Two arguments of a drawing call."""

    x: ast.expr
    y: ast.expr


@dataclass(frozen=True)
class DrawingScale:
    """How a coordinate is drawn: as it is, or by a formula such as `20 + 200 * y`."""

    formula: str = COORDINATE
    origin: float = 0  # the pixel at which the coordinate is 0
    factor: float = 1  # pixels for each unit

    def drawn(self, coordinate: str) -> str:
        """The formula for the pixel that a coordinate is drawn at."""
        return substituted(self.formula, {COORDINATE: coordinate})

    def coordinate_formula(self, pixel: str) -> str:
        """The formula for the coordinate that is drawn at a pixel."""
        from_origin = sum_of([pixel, f"{-self.origin:g}"]) if self.origin else pixel
        return from_origin if self.factor == 1 else self.length_formula(as_factor(from_origin))

    def length_formula(self, pixels: str) -> str:
        """The formula for a length of so many pixels, with the learner's name for the factor."""
        if self.factor == 1:
            return pixels
        factors = other_factors(COORDINATE, product_with(COORDINATE, expression(self.formula)))
        divisor = ast.unparse(factors[0]) if len(factors) == 1 else f"{self.factor:g}"
        return f"{pixels} / {divisor}"

    def coordinate(self, pixel: float) -> str:
        """A round number for the coordinate that is drawn at about this pixel."""
        return rounded((pixel - self.origin) / self.factor)

    def length(self, pixels: float) -> str:
        """A round number for a length of about so many pixels."""
        return rounded(pixels / abs(self.factor))


def scale_of(draft: Draft, drawn: str, coordinate: str) -> DrawingScale:
    """The scale of a formula that draws a coordinate. It is 1 if the formula leaves that out."""
    if coordinate not in places_in_code(drawn):
        return DrawingScale()
    formula = substituted(drawn, {coordinate: COORDINATE})
    numbers = draft.numbers()
    origin = value_of(expression(formula), numbers | {COORDINATE: 0})
    factor = value_of(expression(formula), numbers | {COORDINATE: 1}) - origin
    return DrawingScale(formula, origin, factor) if abs(factor) > 1e-9 else DrawingScale(formula)


def drawing_scale(draft: Draft, axis: int) -> DrawingScale:
    """How the masses are drawn along an axis, once there may be many."""
    changing = updated_places(draft)
    scales = []
    for line in draft.calling(*CIRCLES, *LINKS):
        arguments = line.arguments(*CIRCLES, *LINKS)
        if len(arguments) <= axis:
            continue
        drawn = written_out(draft, line, arguments[axis])
        for place in places_in_code(drawn):
            if place.endswith((*COMPONENTS, "]")) or place in changing:
                scales.append(scale_of(draft, drawn, place))
    # A longer formula is likely to be for an eye or a shadow.
    return min(scales, key=lambda scale: len(scale.formula), default=DrawingScale())


def drawn_vector(draft: Draft, vector: str) -> str:
    """The two arguments that draw at a vector, such as `anchor.x, anchor.y`."""
    x = drawing_scale(draft, X).drawn(f"{vector}.x")
    y = drawing_scale(draft, Y).drawn(f"{vector}.y")
    return f"{x}, {y}"


def update_lines(draft: Draft) -> list[CodeLine]:
    """The lines that change a place in each frame, and not only for a bounce or a key."""
    time_step = draft.constant_named("timeStep")
    lines = [line for line in frame_lines(draft) if line.target]
    return [line for line in lines if time_step in line.places or not line.is_conditional]


def updated_places(draft: Draft) -> set[str]:
    """The places that change in each frame, as they are spelt both in a class and outside."""
    targets = {line.target for line in update_lines(draft)}
    return {spelling for target in targets for spelling in draft.spellings(target)}


def points_in(line: CodeLine) -> list[DrawnPoint]:
    """Each point in a line's drawing calls."""
    points: list[DrawnPoint] = []
    for call in calls_in(line.node, *SHAPES):
        numbers = call.args[1:] if callee(call) == "text" else call.args
        coordinates = numbers[: 2 * POINT_COUNTS.get(callee(call), 1)]
        points += map(DrawnPoint, coordinates[::2], coordinates[1::2])
    return points


def first_drawing(draft: Draft, ignoring: CodeLine | None = None) -> CodeLine:
    """The first line of draw() that paints or sets the pen, by itself or through a function."""
    for line in draft.draw.body:
        reached = [inner for inner in reached_from(draft, line) if inner is not ignoring]
        if any(inner.calls("background", *SHAPES, *PENS) for inner in reached):
            return line
    raise NotApplicable
