"""Shapes built corner by corner, between beginShape() and endShape()."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.api import constants, curves
from engine.api.calls.shapes import add_path, pairs
from engine.api.checks import one_of
from engine.api.constants import CLOSE, LINES, OPEN, POINTS, POLYGON
from engine.api.declare import Block, forms
from engine.api.frame import Point
from engine.api.recorder import Calls, Recorder
from engine.paint import figures

MAX_VERTICES = 1_000_000
KINDS = ("POINTS", "LINES", "TRIANGLES", "TRIANGLE_STRIP", "TRIANGLE_FAN", "QUADS", "QUAD_STRIP")
# For each kind: the vertices in the first piece, the vertices that each further piece takes,
# and which ones are its corners. Negative positions count back from the newest.
PIECES = {
    constants.POINTS: (1, 1, (-1,)),
    constants.LINES: (2, 2, (-2, -1)),
    constants.TRIANGLES: (3, 3, (-3, -2, -1)),
    constants.TRIANGLE_STRIP: (3, 1, (-3, -2, -1)),
    constants.TRIANGLE_FAN: (3, 1, (0, -2, -1)),
    constants.QUADS: (4, 4, (-4, -3, -2, -1)),
    constants.QUAD_STRIP: (4, 2, (-4, -2, -1, -3)),
}


@dataclass(slots=True)
class Shape:
    kind: int
    points: list[Point] = field(default_factory=list)  # the contour that is being added to
    outline: list[Point] | None = None  # set aside between beginContour() and endContour()
    holes: list[list[Point]] = field(default_factory=list)
    guides: list[Point] = field(default_factory=list)  # the latest curveVertex() points
    started: bool = False  # a vertex was given, even if it was not finite or not recorded


class Vertices(Calls):
    def __init__(self, recorder: Recorder) -> None:
        super().__init__(recorder)
        self.shape: Shape | None = None

    @forms("", "kind")
    def beginShape(self, kind: int = POLYGON) -> Block:
        """Start a shape made of vertex() calls. Kinds such as TRIANGLES make many small shapes."""
        self.shape = Shape(one_of("beginShape", kind, "POLYGON", *KINDS))
        return Block(self.endShape)

    @forms("", "kind")
    def beginClosedShape(self, kind: int = POLYGON) -> Block:
        """Start a shape that closes itself at the end of a `with beginClosedShape():` block."""
        self.beginShape(kind)
        return Block(lambda: self.endShape(CLOSE))

    def vertex(self, x: float, y: float) -> None:
        """Add a corner to the shape."""
        recorder = self._recorder
        shape = self.shape or self._open("vertex")
        shape.started = True
        if recorder.drawing and (at := recorder.finite("vertex", x, y)):
            if len(shape.points) < MAX_VERTICES:
                shape.points.append(at)  # type: ignore[arg-type]  # two numbers in, two out
            else:
                recorder.warn_too_much()
            if shape.kind != POLYGON:
                self._add_piece(shape)
            elif shape.guides:
                shape.guides.clear()

    def _add_piece(self, shape: Shape) -> None:
        """Pieces are drawn as they are completed, so that each can have its own colour."""
        recorder = self._recorder
        first, each, positions = PIECES[shape.kind]
        if len(shape.points) < first or (len(shape.points) - first) % each:
            return
        corners = [shape.points[position] for position in positions]
        if shape.kind not in (POINTS, LINES):
            add_path(recorder, [corners], closed=True)
        elif pen := recorder.style.pen:
            figure = figures.point if shape.kind == POINTS else figures.line
            recorder.add((figure, recorder.matrix, pen, sum(corners, ())))

    def curveVertex(self, x: float, y: float) -> None:
        """Add a point for a smooth curve to pass through. The first and last only steer it."""
        recorder = self._recorder
        for shape, point in self._guides("curveVertex", x, y):
            shape.started = True
            shape.guides = guides = shape.guides[-3:] + point
            if len(guides) == 4:
                shape.points += [] if shape.points else [guides[1]]
                shape.points += curves.catmull_rom(
                    recorder.matrix, guides, recorder.style.tightness
                )

    def curveTightness(self, tightness: float) -> None:
        """Set how tightly curves follow their points: 0 is smooth and 1 is straight lines."""
        if checked := self._recorder.finite("curveTightness", tightness):
            self._recorder.style.tightness = max(-1e6, min(checked[0], 1e6))

    def bezierVertex(
        self, x2: float, y2: float, x3: float, y3: float, x4: float, y4: float
    ) -> None:
        """Curve from the last vertex to (x4, y4), pulled toward the two other points."""
        for shape, guides in self._guides("bezierVertex", x2, y2, x3, y3, x4, y4):
            if self._can_continue("bezierVertex", shape):
                shape.points += curves.bezier(self._recorder.matrix, shape.points[-1], *guides)

    def quadraticVertex(self, x2: float, y2: float, x3: float, y3: float) -> None:
        """Curve from the last vertex to (x3, y3), pulled toward (x2, y2)."""
        for shape, guides in self._guides("quadraticVertex", x2, y2, x3, y3):
            if self._can_continue("quadraticVertex", shape):
                shape.points += curves.quadratic(self._recorder.matrix, shape.points[-1], *guides)

    def _guides(self, call: str, *numbers: float) -> Iterator[tuple[Shape, list[Point]]]:
        """The open shape and a curve's points, or nothing if the curve is not to be recorded."""
        shape, recorder = self._open(call), self._recorder
        if shape.kind != POLYGON:
            raise ValueError(f"{call}() only works after a plain beginShape(), with no kind.")
        if len(shape.points) >= MAX_VERTICES:
            recorder.warn_too_much()
        elif recorder.drawing and (checked := recorder.finite(call, *numbers)):
            yield shape, pairs(checked)

    def _can_continue(self, call: str, shape: Shape) -> bool:
        if not shape.started:
            raise ValueError(f"{call}() needs a point to start from. Call vertex() before it.")
        return bool(shape.points)

    def beginContour(self) -> Block:
        """Start a hole in the shape. Give its vertices in the opposite direction to the outline."""
        shape = self._open("beginContour")
        if shape.outline is not None:
            raise ValueError("beginContour() was called again before endContour().")
        shape.outline, shape.points, shape.guides = shape.points, [], []
        return Block(self.endContour)

    def endContour(self) -> None:
        """Finish a hole."""
        shape = self._open("endContour")
        if shape.outline is None:
            raise ValueError("endContour() needs a beginContour() before it.")
        if shape.points:
            shape.holes.append(shape.points)
        shape.points, shape.outline, shape.guides = shape.outline, None, []

    @forms("", "CLOSE")
    def endShape(self, mode: int = OPEN) -> None:
        """Finish the shape and draw it. CLOSE joins its last vertex to its first."""
        closed = one_of("endShape", mode, "CLOSE", "OPEN") == CLOSE
        shape = self._open("endShape")
        if shape.outline is not None:
            self.endContour()
        self.shape = None
        if shape.kind == POLYGON and len(shape.points) > 1:
            add_path(self._recorder, [shape.points, *shape.holes], closed=closed)

    def _open(self, call: str) -> Shape:
        if self.shape is None:
            raise ValueError(f"{call}() needs a beginShape() before it.")
        return self.shape
