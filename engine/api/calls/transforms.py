"""Moving, turning and scaling the coordinates, and saving them and the style."""

from math import cos, hypot, nan, sin, tan

from engine.api.basics.checks import HUGE
from engine.api.basics.declare import WithBlock, forms
from engine.api.recording.frame import IDENTITY
from engine.api.recording.recorder import CallGroup, DrawingStyle, Recorder, style_values
from engine.errors import BadValue

# After translate(nan, 0) and the like, shapes have no place to be, and this hides them.
NOWHERE = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0)


class Transforms(CallGroup):
    def __init__(self, recorder: Recorder) -> None:
        super().__init__(recorder)
        # Made once, since a frame may push thousands of times.
        self._matrix_block = WithBlock(self.popMatrix)
        self._style_block = WithBlock(self.popStyle)
        self._both_block = WithBlock(self.pop)

    def translate(self, x: float, y: float) -> None:
        """Move the origin, so that (0, 0) is now where (x, y) was."""
        recorder = self._recorder
        if checked := recorder.finite_two("translate", x, y):
            x, y = checked
            a, b, c, d, e, f = recorder.matrix
            recorder.matrix = (a, b, c, d, a * x + c * y + e, b * x + d * y + f)
        else:
            recorder.matrix = NOWHERE

    def rotate(self, angle: float) -> None:
        """Turn clockwise about the origin, by an angle in radians."""
        recorder = self._recorder
        if (checked := recorder.finite_one("rotate", angle)) is not None:
            x = cos(checked)  # the new x axis, in the old coordinates
            y = sin(checked)
            a, b, c, d, e, f = recorder.matrix
            recorder.matrix = (a * x + c * y, b * x + d * y, c * x - a * y, d * x - b * y, e, f)
        else:
            recorder.matrix = NOWHERE

    @forms("factor", "x, y")
    def scale(self, x: float, y: float | None = None) -> None:
        """Make what is drawn next larger or smaller, about the origin."""
        self._multiply("scale", x, 0, 0, x if y is None else y)

    def shearX(self, angle: float) -> None:
        """Slant what is drawn next sideways, by an angle in radians."""
        self._multiply("shearX", 1, 0, self._slope("shearX", angle), 1)

    def shearY(self, angle: float) -> None:
        """Slant what is drawn next up or down, by an angle in radians."""
        self._multiply("shearY", 1, self._slope("shearY", angle), 0, 1)

    def _slope(self, call: str, angle: float) -> float:
        """The tangent of an angle, or NaN if the angle is not finite."""
        checked = self._recorder.finite_one(call, angle)
        return nan if checked is None else tan(checked)

    def _multiply(self, call: str, a2: float, b2: float, c2: float, d2: float) -> None:
        """Multiply the transform by another that keeps the origin, given as its a, b, c and d."""
        recorder = self._recorder
        a, b, c, d, e, f = recorder.matrix
        recorder.matrix = NOWHERE  # unless all turns out finite
        if checked := recorder.finite_four(call, a2, b2, c2, d2):
            a2, b2, c2, d2 = checked
            product = (a * a2 + c * b2, b * a2 + d * b2, a * c2 + c * d2, b * c2 + d * d2)
            if hypot(*product) <= 2 * HUGE:
                recorder.matrix = (*product, e, f)
            else:
                recorder.warn_not_finite(call)

    def resetMatrix(self) -> None:
        """Undo every translate, rotate and scale."""
        self._recorder.matrix = IDENTITY

    def pushMatrix(self) -> WithBlock:
        """Save the coordinates until popMatrix(), or for a `with pushMatrix():` block."""
        recorder = self._recorder
        recorder.matrix_stack.append(recorder.matrix)
        return self._matrix_block

    def popMatrix(self) -> None:
        """Go back to the coordinates that pushMatrix() saved."""
        recorder = self._recorder
        if not recorder.matrix_stack:
            raise _nothing_to_pop("Matrix")
        recorder.matrix = recorder.matrix_stack.pop()

    def pushStyle(self) -> WithBlock:
        """Save colours, stroke, text settings and modes until popStyle(), or for a `with` block."""
        self._recorder.style_stack.append(style_values(self._recorder.style))
        return self._style_block

    def popStyle(self) -> None:
        """Go back to the style that pushStyle() saved."""
        recorder = self._recorder
        if not recorder.style_stack:
            raise _nothing_to_pop("Style")
        recorder.style = DrawingStyle(*recorder.style_stack.pop())

    def push(self) -> WithBlock:
        """Save both the coordinates and the style until pop(), or for a `with push():` block."""
        self.pushMatrix()
        self.pushStyle()
        return self._both_block

    def pop(self) -> None:
        """Go back to the coordinates and style that push() saved."""
        if not (self._recorder.matrix_stack and self._recorder.style_stack):
            raise _nothing_to_pop("")
        self.popMatrix()
        self.popStyle()


def _nothing_to_pop(kind: str) -> ValueError:
    return BadValue(f"pop{kind}() has nothing to go back to. Call push{kind}() before it.")
