"""Shapes built corner by corner, between beginShape() and endShape()."""

from typing import NamedTuple

from engine.api.basics import constants
from engine.api.basics.checks import clamp, one_of
from engine.api.basics.constants import CLOSE, LINES, OPEN, POINTS, POLYGON
from engine.api.basics.declare import WithBlock, forms
from engine.api.calls.shapes import QUAD, TRIANGLE
from engine.api.recording import curves
from engine.api.recording.frame import CLOSE_PATH, CURVE_TO, LINE_TO, MOVE_TO
from engine.api.recording.recorder import CallGroup, OpenShape
from engine.errors import BadValue

MAX_COORDINATES = 2_000_000
KINDS = ("POINTS", "LINES", "TRIANGLES", "TRIANGLE_STRIP", "TRIANGLE_FAN", "QUADS", "QUAD_STRIP")
MAX_TIGHTNESS = 1e6


class PieceRule(NamedTuple):
    """How a kind of shape such as TRIANGLE_STRIP makes its vertices into small pieces."""

    first: int  # the vertices in the first piece
    step: int  # the vertices that each further piece takes
    corners: tuple[int, ...]  # which vertices make a piece; negative counts back from the newest


PIECE_RULES = {
    POINTS: PieceRule(1, 1, (-1,)),
    LINES: PieceRule(2, 2, (-2, -1)),
    constants.TRIANGLES: PieceRule(3, 3, (-3, -2, -1)),
    constants.TRIANGLE_STRIP: PieceRule(3, 1, (-3, -2, -1)),
    constants.TRIANGLE_FAN: PieceRule(3, 1, (0, -2, -1)),
    constants.QUADS: PieceRule(4, 4, (-4, -3, -2, -1)),
    constants.QUAD_STRIP: PieceRule(4, 2, (-4, -2, -1, -3)),
}


class Vertices(CallGroup):
    @forms("", "kind")
    def beginShape(self, kind: int = POLYGON) -> WithBlock:
        """Start a shape made of vertex() calls. Kinds such as TRIANGLES make many small shapes."""
        self._recorder.shape = OpenShape(one_of("beginShape", kind, "POLYGON", *KINDS))
        return WithBlock(self.endShape)

    @forms("", "kind")
    def beginClosedShape(self, kind: int = POLYGON) -> WithBlock:
        """Start a shape that closes itself at the end of a `with beginClosedShape():` block."""
        self.beginShape(kind)
        return WithBlock(lambda: self.endShape(CLOSE))

    def vertex(self, x: float, y: float) -> None:
        """Add a corner to the shape."""
        recorder = self._recorder
        shape = recorder.shape or self._open_shape("vertex")  # `or` saves a call for each vertex
        shape.started = True
        if recorder.drawing and (point := recorder.finite_two("vertex", x, y)):
            coordinates = shape.coordinates
            if len(coordinates) >= MAX_COORDINATES:
                recorder.warn_too_much()
                return
            shape.verbs += LINE_TO if coordinates else MOVE_TO
            coordinates += point
            shape.guides = ()
            if shape.kind != POLYGON:
                self._add_piece(shape)

    def _add_piece(self, shape: OpenShape) -> None:
        """Record the piece that the newest vertex completes, if any. Each has its own colour."""
        recorder = self._recorder
        style = recorder.style
        rule = PIECE_RULES[shape.kind]
        after_first = len(shape.verbs) - rule.first
        if after_first < 0 or after_first % rule.step:
            return
        coordinates = shape.coordinates
        if shape.kind not in (POINTS, LINES):
            corners = [coordinates[2 * corner + axis] for corner in rule.corners for axis in (0, 1)]
            verbs = TRIANGLE if len(rule.corners) == 3 else QUAD
            recorder.add_path(style.fill, style.stroke, verbs, tuple(corners))
        elif style.stroke and shape.kind == POINTS:
            x, y = coordinates[-2:]
            recorder.add(("point", recorder.matrix, style.stroke, x, y))
        elif style.stroke:
            x1, y1, x2, y2 = coordinates[-4:]
            recorder.add(("line", recorder.matrix, style.stroke, x1, y1, x2, y2))

    def curveVertex(self, x: float, y: float) -> None:
        """Add a point for a smooth curve to pass through. The first and last only steer it."""
        recorder = self._recorder
        shape = self._curved_shape("curveVertex")
        shape.started = True
        if not (self._is_recording(shape) and (point := recorder.finite_two("curveVertex", x, y))):
            return
        # The last four points make a curve from the second of them to the third.
        shape.guides = guides = shape.guides[-6:] + point
        if len(guides) == 8:
            if not shape.coordinates:
                shape.verbs += MOVE_TO
                shape.coordinates += guides[2:4]
            shape.verbs += CURVE_TO
            shape.coordinates += curves.catmull_rom(guides, recorder.style.tightness)

    def curveTightness(self, tightness: float) -> None:
        """Set how tightly curves follow their points: 0 is smooth and 1 is straight lines."""
        if (checked := self._recorder.finite_one("curveTightness", tightness)) is not None:
            self._recorder.style.tightness = clamp(checked, -MAX_TIGHTNESS, MAX_TIGHTNESS)

    def bezierVertex(
        self, x2: float, y2: float, x3: float, y3: float, x4: float, y4: float
    ) -> None:
        """Curve from the last vertex to (x4, y4), pulled toward the two other points."""
        self._add_curve("bezierVertex", x2, y2, x3, y3, x4, y4)

    def quadraticVertex(self, x2: float, y2: float, x3: float, y3: float) -> None:
        """Curve from the last vertex to (x3, y3), pulled toward (x2, y2)."""
        self._add_curve("quadraticVertex", x2, y2, x3, y3)

    def _add_curve(self, call: str, *numbers: float) -> None:
        """Add a cubic curve of three points, or a quadratic one of two."""
        shape = self._curved_shape(call)
        curve = self._recorder.finite(call, numbers) if self._is_recording(shape) else None
        if not shape.started:
            raise BadValue(f"{call}() needs a point to start from. Call vertex() before it.")
        if curve and shape.coordinates:
            is_quadratic = len(curve) == 4
            if is_quadratic:
                curve = curves.quadratic(*shape.coordinates[-2:], *curve)
            shape.verbs += CURVE_TO
            shape.coordinates += curve

    def _curved_shape(self, call: str) -> OpenShape:
        """The shape that is being built, which must be one that can have curves."""
        shape = self._recorder.shape or self._open_shape(call)
        if shape.kind != POLYGON:
            raise BadValue(f"{call}() only works after a plain beginShape(), with no kind.")
        return shape

    def _is_recording(self, shape: OpenShape) -> bool:
        """Whether more of a shape is wanted, and has room."""
        if len(shape.coordinates) >= MAX_COORDINATES:
            self._recorder.warn_too_much()
            return False
        return self._recorder.drawing

    def beginContour(self) -> WithBlock:
        """Start a hole in the shape. Give its vertices in the opposite direction to the outline."""
        shape = self._open_shape("beginContour")
        if shape.parent:
            raise BadValue("beginContour() was called again before endContour().")
        self._recorder.shape = OpenShape(shape.kind, parent=shape)
        return WithBlock(self.endContour)

    def endContour(self) -> None:
        """Finish a hole."""
        hole = self._open_shape("endContour")
        if not hole.parent:
            raise BadValue("endContour() needs a beginContour() before it.")
        if len(hole.verbs) > 1:
            hole.parent.holes.append(hole)
        self._recorder.shape = hole.parent

    @forms("", "CLOSE")
    def endShape(self, mode: int = OPEN) -> None:
        """Finish the shape and draw it. CLOSE joins its last vertex to its first."""
        closed = one_of("endShape", mode, "CLOSE", "OPEN") == CLOSE
        recorder = self._recorder
        shape = self._open_shape("endShape")
        if shape.parent:
            self.endContour()
            shape = shape.parent
        recorder.shape = None
        if shape.kind == POLYGON and len(shape.verbs) > 1:
            verbs = bytes(shape.verbs)
            if closed:
                verbs += CLOSE_PATH
            for hole in shape.holes:
                verbs += hole.verbs + CLOSE_PATH
                shape.coordinates += hole.coordinates
            recorder.add_path(
                recorder.style.fill, recorder.style.stroke, verbs, tuple(shape.coordinates)
            )

    def _open_shape(self, call: str) -> OpenShape:
        """The shape that is being built. It is an error if there is none."""
        if self._recorder.shape is None:
            raise BadValue(f"{call}() needs a beginShape() before it.")
        return self._recorder.shape
