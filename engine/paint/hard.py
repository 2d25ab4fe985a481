"""Painting after noSmooth(). ThorVG always smooths edges, so each shape is first made a stencil."""

import functools

import numpy as np

from engine.api.frame import WHITE, Bitmap, Ink, Pen
from engine.paint.brush import Brush
from engine.paint.figures import BOX
from engine.paint.thorvg import Layer

stencil_layer = functools.cache(Layer)


class HardBrush(Brush):
    smooth = False

    def take_layer(self) -> None:
        super().take_layer()
        self.add = self._add_hard

    @functools.cached_property
    def _scratch(self) -> bytearray:
        return bytearray(len(self.data))

    def _add_hard(
        self, place: bytes, fill: Ink, pen: Pen | None, verbs: bytes, points: bytes
    ) -> None:
        if verbs is BOX and not memoryview(place).cast("f")[1]:  # upright, so in whole pixels
            self.layer.add_shape(place, fill, None, verbs, points)
        elif fill:
            self._stamp(fill, place, None, verbs, points)
        if pen:
            self._stamp(pen[0], place, (WHITE, *pen[1:]), verbs, points)

    def _stamp(self, ink: Ink, place: bytes, pen: Pen | None, verbs: bytes, points: bytes) -> None:
        """Ink every pixel that the shape at least half covers."""
        self.pipeline.wait()
        layer, (across, down) = stencil_layer(), self.pixels
        layer.add_shape(place, 0 if pen else WHITE, pen, verbs, points)
        layer.aim(self._scratch, self.pixels)
        layer.paint()
        layer.empty()
        a, c, e, b, d, f = memoryview(place).cast("f")[:6]
        numbers = memoryview(points).cast("f")
        pairs = list(zip(numbers[::2], numbers[1::2], strict=True))
        xs, ys = [a * x + c * y + e for x, y in pairs], [b * x + d * y + f for x, y in pairs]
        margin = 2 + (5 * pen[1] * (abs(a) + abs(b) + abs(c) + abs(d)) if pen else 0)
        left, right = (max(0, int(x)) for x in (min(xs) - margin, max(xs) + margin))
        top, bottom = (max(0, int(y)) for y in (min(ys) - margin, max(ys) + margin))
        area = np.frombuffer(self._scratch, np.uint32).reshape(down, across)[top:bottom, left:right]
        if area.size:
            stencil = (area >= 0x78000000) * np.uint32(ink | 0xFF000000)
            area[:] = 0
            bitmap = Bitmap((stencil.shape[1], stencil.shape[0]), stencil.tobytes())
            self.layer.add_picture(bitmap, (1, 0, 0, 1, left, top), ink >> 24, False)
            if area.size > 10_000:  # or the stencils of a whole layer would fill the memory
                self.flush(in_background=False)
