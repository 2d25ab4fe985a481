"""Shapes drawn by one call."""

from math import tau

from engine.api.basics.checks import clamp, one_of, wrong_count
from engine.api.basics.constants import CENTER, CHORD, CORNER, CORNERS, OPEN, PIE
from engine.api.basics.declare import forms
from engine.api.recording import curves
from engine.api.recording.frame import (
    CLOSE_PATH,
    CURVE_TO,
    LINE_TO,
    MOVE_TO,
    TRANSPARENT,
    Box,
    Coordinates,
)
from engine.api.recording.recorder import CallGroup

TRIANGLE = MOVE_TO + LINE_TO * 2 + CLOSE_PATH
QUAD = MOVE_TO + LINE_TO * 3 + CLOSE_PATH
BEZIER = MOVE_TO + CURVE_TO
BOX_MODES = ("CORNER", "CORNERS", "CENTER", "RADIUS")


def to_box(mode: int, numbers: Coordinates) -> Box:
    """Left, top, right and bottom, from four numbers as rectMode() and the like read them."""
    if mode == CORNER:
        left, top, width, height = numbers
        right = left + width
        bottom = top + height
    elif mode == CORNERS:
        left, top, right, bottom = numbers
    else:
        x, y, half_width, half_height = numbers
        if mode == CENTER:  # it gives whole sides, where RADIUS gives halves
            half_width /= 2
            half_height /= 2
        left = x - half_width
        top = y - half_height
        right = x + half_width
        bottom = y + half_height
    if right < left:
        left, right = right, left
    if bottom < top:
        top, bottom = bottom, top
    return left, top, right, bottom


def _to_ellipse(mode: int, numbers: Coordinates) -> Coordinates:
    """The x and y of a centre and two radii, from four numbers as ellipseMode() reads them."""
    if mode == CENTER:
        x, y, width, height = numbers
        return x, y, abs(width) * 0.5, abs(height) * 0.5
    left, top, right, bottom = to_box(mode, numbers)
    return (left + right) / 2, (top + bottom) / 2, (right - left) / 2, (bottom - top) / 2


class Shapes(CallGroup):
    def point(self, x: float, y: float) -> None:
        """Draw a dot in the stroke colour, as wide as the stroke weight."""
        recorder = self._recorder
        if recorder.drawing and (numbers := recorder.finite_two("point", x, y)):
            x, y = numbers
            if stroke := recorder.style.stroke:
                recorder.add(("point", recorder.matrix, stroke, x, y))

    def line(self, x1: float, y1: float, x2: float, y2: float) -> None:
        """Draw a straight line between two points."""
        recorder = self._recorder
        if recorder.drawing and (numbers := recorder.finite_four("line", x1, y1, x2, y2)):
            x1, y1, x2, y2 = numbers
            if stroke := recorder.style.stroke:
                recorder.add(("line", recorder.matrix, stroke, x1, y1, x2, y2))

    @forms("x, y, w, h", "x, y, w, h, radius", "x, y, w, h, topLeft, topRight, lowRight, lowLeft")
    def rect(self, x: float, y: float, w: float, h: float, *radii: float) -> None:
        """Draw a rectangle from its top left corner, with rounded corners if given a radius."""
        recorder = self._recorder
        if radii:
            self._rounded_rect((x, y, w, h), radii)
        elif recorder.drawing and (numbers := recorder.finite_four("rect", x, y, w, h)):
            style = recorder.style
            box = to_box(style.rect_mode, numbers)
            recorder.add(("rect", recorder.matrix, style.fill, style.stroke, box))

    def _rounded_rect(self, numbers: Coordinates, radii: Coordinates) -> None:
        recorder = self._recorder
        if len(radii) not in (1, 4):
            raise wrong_count("rect", "4, 5 or 8", numbers + radii)
        if recorder.drawing and (checked := recorder.finite("rect", numbers + radii)):
            style = recorder.style
            box = to_box(style.rect_mode, checked[:4])
            radii = checked[4:]
            if len(radii) == 1:
                radii *= 4
            corners = curves.rounded_box(box, radii)
            recorder.add_path(style.fill, style.stroke, curves.ROUNDED_BOX, corners)

    def square(self, x: float, y: float, side: float) -> None:
        """Draw a square from its top left corner."""
        recorder = self._recorder
        style = recorder.style
        if recorder.drawing and (numbers := recorder.finite_four("square", x, y, side, side)):
            box = to_box(style.rect_mode, numbers)
            recorder.add(("rect", recorder.matrix, style.fill, style.stroke, box))

    def ellipse(self, x: float, y: float, w: float, h: float) -> None:
        """Draw an oval around its centre."""
        if self._recorder.drawing:
            self._ellipse("ellipse", x, y, w, h)

    def circle(self, x: float, y: float, diameter: float) -> None:
        """Draw a circle around its centre."""
        if self._recorder.drawing:
            self._ellipse("circle", x, y, diameter, diameter)

    def _ellipse(self, call: str, x: float, y: float, w: float, h: float) -> None:
        recorder = self._recorder
        style = recorder.style
        if numbers := recorder.finite_four(call, x, y, w, h):
            x, y, radius_x, radius_y = _to_ellipse(style.ellipse_mode, numbers)
            recorder.add(
                ("ellipse", recorder.matrix, style.fill, style.stroke, x, y, radius_x, radius_y)
            )

    def arc(
        self, x: float, y: float, w: float, h: float, start: float, stop: float, mode: int = 0
    ) -> None:
        """Draw part of an oval, clockwise between two angles. The mode is OPEN, CHORD or PIE."""
        recorder = self._recorder
        style = recorder.style
        if mode:
            one_of("arc", mode, "OPEN", "CHORD", "PIE")
        if not recorder.drawing:
            return
        box = recorder.finite_four("arc", x, y, w, h)
        angles = recorder.finite_two("arc", start, stop)
        if not (box and angles):
            return
        start, stop = angles
        sweep = clamp(stop - start, 0.0, tau)
        if not sweep:
            return
        x, y, radius_x, radius_y = _to_ellipse(style.ellipse_mode, box)
        verbs, rim = curves.arc(x, y, radius_x, radius_y, start % tau, sweep)
        if mode == OPEN:
            recorder.add_path(style.fill, style.stroke, verbs, rim)
        elif mode == CHORD:
            recorder.add_path(style.fill, style.stroke, verbs + CLOSE_PATH, rim)
        elif mode == PIE:
            recorder.add_path(style.fill, style.stroke, verbs + LINE_TO + CLOSE_PATH, (*rim, x, y))
        else:  # with no mode, Processing fills the wedge but outlines only the rim
            if style.fill:
                recorder.add_path(style.fill, None, verbs + LINE_TO, (*rim, x, y))
            if style.stroke:
                recorder.add_path(TRANSPARENT, style.stroke, verbs, rim)

    def triangle(self, x1: float, y1: float, x2: float, y2: float, x3: float, y3: float) -> None:
        """Draw a triangle through three corners."""
        self._path("triangle", TRIANGLE, (x1, y1, x2, y2, x3, y3))

    def quad(
        self, x1: float, y1: float, x2: float, y2: float, x3: float, y3: float, x4: float, y4: float
    ) -> None:
        """Draw a shape through four corners."""
        self._path("quad", QUAD, (x1, y1, x2, y2, x3, y3, x4, y4))

    def _path(self, call: str, verbs: bytes, numbers: Coordinates) -> None:
        """Check the numbers, and record them as a path in the present style."""
        recorder = self._recorder
        if recorder.drawing and (checked := recorder.finite(call, numbers)):
            recorder.add_path(recorder.style.fill, recorder.style.stroke, verbs, checked)

    def bezier(
        self, x1: float, y1: float, x2: float, y2: float, x3: float, y3: float, x4: float, y4: float
    ) -> None:
        """Draw a curve from the first point to the last, pulled toward the two between."""
        self._path("bezier", BEZIER, (x1, y1, x2, y2, x3, y3, x4, y4))

    def curve(
        self, x1: float, y1: float, x2: float, y2: float, x3: float, y3: float, x4: float, y4: float
    ) -> None:
        """Draw a curve from the second point to the third, steered by the first and the last."""
        recorder = self._recorder
        style = recorder.style
        if not recorder.drawing:
            return
        if guides := recorder.finite("curve", (x1, y1, x2, y2, x3, y3, x4, y4)):
            second_point = guides[2:4]
            coordinates = second_point + curves.catmull_rom(guides, style.tightness)
            recorder.add_path(style.fill, style.stroke, BEZIER, coordinates)

    def rectMode(self, mode: int) -> None:
        """Set what rect's numbers mean: CORNER (the default), CORNERS, CENTER or RADIUS."""
        self._recorder.style.rect_mode = one_of("rectMode", mode, *BOX_MODES)

    def ellipseMode(self, mode: int) -> None:
        """Set what ellipse's numbers mean: CENTER (the default), RADIUS, CORNER or CORNERS."""
        self._recorder.style.ellipse_mode = one_of("ellipseMode", mode, *BOX_MODES)

    def smooth(self, level: int = 2) -> None:
        """Draw with smooth edges, which is the default. The level makes no difference."""
        self._recorder.smooth = True

    def noSmooth(self) -> None:
        """Draw the whole canvas with hard, stepped edges, and images with square pixels."""
        self._recorder.smooth = False
