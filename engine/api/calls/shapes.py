"""Shapes drawn by one call."""

from collections.abc import Sequence
from math import hypot, tau

from engine.api import curves
from engine.api.checks import one_of, within, wrong_count
from engine.api.constants import CENTER, CORNER, CORNERS, MITER, SQUARE
from engine.api.declare import forms
from engine.api.frame import Point
from engine.api.recorder import OP_BYTES, POINT_BYTES, Calls, Recorder
from engine.paint import figures

BOX_MODES = ("CORNER", "CORNERS", "CENTER", "RADIUS")


def box(mode: int, numbers: Sequence[float]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom, from four numbers as rectMode() and its kin read them."""
    x, y, w, h = numbers
    if mode == CORNER:
        right, bottom = x + w, y + h
    elif mode == CORNERS:
        right, bottom = w, h
    else:
        if mode == CENTER:
            w, h = w / 2, h / 2
        x, y, right, bottom = x - w, y - h, x + w, y + h
    if right < x:
        x, right = right, x
    return (x, y, right, bottom) if y <= bottom else (x, bottom, right, y)


def add_path(recorder: Recorder, contours: Sequence[Sequence[Point]], *, closed: bool) -> None:
    """Record an outline, and any holes in it, in the current style."""
    style = recorder.style
    op = (figures.path, recorder.matrix, style.fill, style.pen, contours, closed)
    recorder.add(op, OP_BYTES + POINT_BYTES * sum(map(len, contours)))


def pairs(numbers: Sequence[float]) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


class Shapes(Calls):
    def point(self, x: float, y: float) -> None:
        """Draw a dot in the stroke colour, as wide as the stroke weight."""
        recorder = self._recorder
        if recorder.drawing and (at := recorder.finite("point", x, y)) and recorder.style.pen:
            recorder.add((figures.point, recorder.matrix, recorder.style.pen, at))

    def line(self, x1: float, y1: float, x2: float, y2: float) -> None:
        """Draw a straight line between two points."""
        recorder = self._recorder
        if recorder.drawing:
            ends = recorder.finite("line", x1, y1, x2, y2)
            if ends and (pen := recorder.style.pen):
                recorder.add((figures.line, recorder.matrix, pen, ends))

    @forms("x, y, w, h", "x, y, w, h, radius", "x, y, w, h, topLeft, topRight, lowRight, lowLeft")
    def rect(self, x: float, y: float, w: float, h: float, *radii: float) -> None:
        """Draw a rectangle from its top left corner, with rounded corners if given a radius."""
        if radii:
            self._rounded_rect((x, y, w, h), radii)
        elif self._recorder.drawing:
            self._boxed("rect", figures.rect, self._recorder.style.rect_mode, x, y, w, h)

    def _rounded_rect(self, numbers: tuple[float, ...], radii: tuple[float, ...]) -> None:
        recorder = self._recorder
        if len(radii) not in (1, 4):
            raise wrong_count("rect", "4, 5 or 8", numbers + radii)
        if recorder.drawing and (checked := recorder.finite("rect", *numbers, *radii)):
            edges = box(recorder.style.rect_mode, checked[:4])
            outline = curves.rounded_box(recorder.matrix, edges, (checked[4:] * 4)[:4])
            add_path(recorder, [outline], closed=True)

    def square(self, x: float, y: float, side: float) -> None:
        """Draw a square from its top left corner."""
        if self._recorder.drawing:
            self._boxed("square", figures.rect, self._recorder.style.rect_mode, x, y, side, side)

    def ellipse(self, x: float, y: float, w: float, h: float) -> None:
        """Draw an oval around its centre."""
        if self._recorder.drawing:
            self._boxed("ellipse", figures.ellipse, self._recorder.style.ellipse_mode, x, y, w, h)

    def circle(self, x: float, y: float, diameter: float) -> None:
        """Draw a circle around its centre."""
        if self._recorder.drawing:
            mode = self._recorder.style.ellipse_mode
            self._boxed("circle", figures.ellipse, mode, x, y, diameter, diameter)

    def _boxed(
        self, call: str, figure: object, mode: int, x: float, y: float, w: float, h: float
    ) -> None:
        recorder = self._recorder
        if numbers := recorder.finite(call, x, y, w, h):
            style = recorder.style
            recorder.add((figure, recorder.matrix, style.fill, style.pen, box(mode, numbers)))

    def arc(
        self, x: float, y: float, w: float, h: float, start: float, stop: float, mode: int = 0
    ) -> None:
        """Draw part of an oval, clockwise between two angles. The mode is OPEN, CHORD or PIE."""
        recorder, style = self._recorder, self._recorder.style
        mode = mode and one_of("arc", mode, "OPEN", "CHORD", "PIE")
        if recorder.drawing and (numbers := recorder.finite("arc", x, y, w, h, start, stop)):
            start, stop = numbers[4:]
            if stop > start:
                edges = box(style.ellipse_mode, numbers[:4])
                angles = (start % tau, min(stop - start, tau))
                op = (figures.arc, recorder.matrix, style.fill, style.pen, edges, angles, mode)
                recorder.add(op)

    def triangle(self, x1: float, y1: float, x2: float, y2: float, x3: float, y3: float) -> None:
        """Draw a triangle through three corners."""
        self._polygon("triangle", x1, y1, x2, y2, x3, y3)

    def quad(
        self, x1: float, y1: float, x2: float, y2: float, x3: float, y3: float, x4: float, y4: float
    ) -> None:
        """Draw a shape through four corners."""
        self._polygon("quad", x1, y1, x2, y2, x3, y3, x4, y4)

    def _polygon(self, call: str, *numbers: float) -> None:
        if corners := self._points(call, numbers):
            add_path(self._recorder, [corners], closed=True)

    def _points(self, call: str, numbers: tuple[float, ...]) -> list[Point]:
        checked = self._recorder.drawing and self._recorder.finite(call, *numbers)
        return pairs(checked) if checked else []

    def bezier(
        self, x1: float, y1: float, x2: float, y2: float, x3: float, y3: float, x4: float, y4: float
    ) -> None:
        """Draw a curve from the first point to the last, pulled toward the two between."""
        if guides := self._points("bezier", (x1, y1, x2, y2, x3, y3, x4, y4)):
            points = curves.bezier(self._recorder.matrix, *guides)
            add_path(self._recorder, [[guides[0], *points]], closed=False)

    def curve(
        self, x1: float, y1: float, x2: float, y2: float, x3: float, y3: float, x4: float, y4: float
    ) -> None:
        """Draw a curve from the second point to the third, steered by the first and the last."""
        recorder = self._recorder
        if guides := self._points("curve", (x1, y1, x2, y2, x3, y3, x4, y4)):
            points = curves.catmull_rom(recorder.matrix, guides, recorder.style.tightness)
            add_path(recorder, [[guides[1], *points]], closed=False)

    def coil(
        self, x1: float, y1: float, x2: float, y2: float, turns: float = 10, width: float = 28
    ) -> None:
        """Draw a coiled spring between two points, in the stroke colour."""
        recorder = self._recorder
        if recorder.drawing and (numbers := recorder.finite("coil", x1, y1, x2, y2, turns, width)):
            turns = round(min(max(within("coil", "a number of turns", turns, 0), 1), 200))
            if pen := recorder.style.pen:
                recorder.add((figures.coil, recorder.matrix, pen, numbers[:4], turns, numbers[5]))

    def arrow(self, x1: float, y1: float, x2: float, y2: float) -> None:
        """Draw an arrow from the first point to the second, in the stroke colour."""
        recorder = self._recorder
        ends = recorder.drawing and recorder.finite("arrow", x1, y1, x2, y2)
        if not (ends and recorder.style.pen):
            return
        color, weight, _, _ = recorder.style.pen
        x1, y1, x2, y2 = ends
        if length := hypot(x2 - x1, y2 - y1):
            head = min(5 + 3 * weight, length)  # a short arrow shrinks to nothing, head and all
            dx, dy = (x2 - x1) / length * head, (y2 - y1) / length * head
            x, y = x2 - dx, y2 - dy
            tip = [(x2, y2), (x - 0.4 * dy, y + 0.4 * dx), (x + 0.4 * dy, y - 0.4 * dx)]
            shaft = (color, weight, SQUARE, MITER)
            recorder.add((figures.line, recorder.matrix, shaft, (x1, y1, x, y)))
            recorder.add((figures.path, recorder.matrix, color, None, [tip], True))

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
