"""Painting a crowd of small shapes straight onto the picture, from sprites of their looks.

A sprite is drawn in samples, as any shape is, and averaged once. Stamping it then touches a
quarter as much memory, and leaves nothing to average afterwards.
"""

from collections.abc import Callable, Sequence
from math import floor

import numpy as np
import pygame
from pygame import Surface

from engine.api import fonts
from engine.api.frame import OPAQUE, Op
from engine.paint import batches, figures, marks, outline_marks, stamps
from engine.paint.cache import SurfaceCache
from engine.paint.marks import Look, Mark
from engine.paint.raster import Raster

Blit = tuple[Surface, tuple[int, int]]

MAX_SIDE = 510  # samples
# A sprite that is used once costs more than it saves, so making one spends credit, and time and
# reuse earn it back. Without credit, shapes are painted the ordinary way.
MAX_CREDIT, CREDIT_PER_FRAME, CREDIT_PER_USE = 4000.0, 10, 0.1

MARKERS: dict[object, Callable[[Raster, Op], Mark | None]] = {
    figures.background: marks.background,
    figures.point: marks.point,
    figures.line: marks.line,
    figures.rect: marks.rect,
    figures.ellipse: marks.ellipse,
    figures.path: outline_marks.path,
    figures.arc: outline_marks.arc,
}


class Sprites:
    def __init__(self) -> None:
        side = MAX_SIDE // 2 + 1
        self._easel = Raster((side, side), (side, side), 2, opaque=False)
        self._made = SurfaceCache()
        self._letters: dict[object, dict[str, tuple[Surface, Surface, int, int, float]]] = {}
        self._credit = MAX_CREDIT

    def plan(self, raster: Raster, ops: Sequence[Op]) -> tuple[int, list[Blit]]:
        """How many ops at the end can be done with sprites, and the blits that do them."""
        blits: list[Blit] = []
        add, known, count = blits.append, self._made.get, 0
        for op in reversed(ops):
            if marker := MARKERS.get(op[0]):
                mark = marker(raster, op)
                if mark is None:
                    break
                x, y, look = mark
                key = (look, x & 1, y & 1)
                if (sprite := known(key) or self._make(*key)) is None:
                    break
                add((sprite, (x >> 1, y >> 1)))
            elif op[0] is stamps.text and (letters := self._text(raster, op)):
                blits += letters
            elif op[0] is batches.circles and (discs := self._circles(raster, op)):
                blits += reversed(discs)
            else:
                break
            count += 1
        self._credit = min(self._credit + CREDIT_PER_FRAME + CREDIT_PER_USE * count, MAX_CREDIT)
        return count, blits[::-1]

    def _make(self, look: Look, x: int, y: int) -> Surface | None:
        """The sprite for a look that starts 0 or 1 samples into a pixel."""
        paint, w, h, fill, color, ring = look[:6]
        size = ((x + w + 1) // 2, (y + h + 1) // 2)
        if self._credit < 1:
            return None
        if w <= MAX_SIDE >= h:
            area = (0, 0, 2 * size[0], 2 * size[1])
            # Clear samples take the edge's colour, so that averaging leaves no dark fringe.
            self._easel.surface.fill((color or fill or 0) & 0xFFFFFF, area)
            paint(self._easel, x, y, look)
            samples = self._easel.surface.subsurface(area)
            fill_is_an_edge = paint in (outline_marks.draw_outline, marks.draw_polygon)
            mixed = fill and color and (fill_is_an_edge or fill >> 24 != color >> 24)
            sprite = (_weighted_scale if mixed else pygame.transform.smoothscale)(samples, size)
        elif paint is marks.draw_box and not (ring or (x | y | w | h) & 1 or w * h > 2**23):
            sprite = Surface(size, pygame.SRCALPHA, 32)  # such as the veil that fades a trail
            sprite.fill(fill or 0)
        else:
            return None
        if paint is outline_marks.draw_outline:  # mostly clear, which run lengths skip
            sprite.set_alpha(255, pygame.RLEACCEL)
        self._credit -= 1 + w * h / 20_000
        return self._made.keep((look, x, y), sprite)

    def _circles(self, raster: Raster, op: Op) -> list[Blit] | None:
        _, matrix, fill, pen, batch = op
        device, magnify = raster.place(matrix)
        x, y = batches.transform(device, batch.array)
        if not (magnify and len(x) and max(abs(x).max(), abs(y).max()) < 1e6):
            return None
        sizes, kinds = np.unique(np.floor(batch.array[:, 2] * magnify + 0.5), return_inverse=True)
        sprites, widths = [], []
        for size in sizes.tolist():
            box = (0.0, 0.0, size / magnify, size / magnify)
            mark = marks.ellipse(raster, (None, matrix, fill, pen, box))
            if mark is None or mark[2][1] != mark[2][2]:
                return None
            widths.append(mark[2][1])
            for key in ((mark[2], phase & 1, phase >> 1) for phase in range(4)):
                if (sprite := self._made.get(key) or self._make(*key)) is None:
                    return None
                sprites.append(sprite)
        left, top = np.floor([x, y] - np.take(widths, kinds) / 2 + 0.5).astype(int)
        chosen = (4 * kinds + (left & 1) + 2 * (top & 1)).tolist()
        corners = zip((left >> 1).tolist(), (top >> 1).tolist(), strict=True)
        return list(zip(map(sprites.__getitem__, chosen), corners, strict=True))

    def _text(self, raster: Raster, op: Op) -> list[Blit] | None:
        _, matrix, color, path, size, line, x, y = op
        (a, b, c, d, e, f), _ = raster.place(matrix)
        em, x, y = size * a, a * x + e, d * y + f
        if not (b == 0 == c and a == d and 1 <= em <= MAX_SIDE / 4 and abs(x) + abs(y) < 1e6):
            return None
        x, y = floor(x + 0.5) + 0.5, floor(y + 0.5)
        if len(self._letters) > 256:
            self._letters.clear()
        letters = self._letters.setdefault((path, em, color, y & 1), {})
        blits, row = [], y >> 1
        for character in line:
            if character not in letters:
                glyph, left, top = stamps.glyphs(path, round(em))[character]
                look, top = (_draw_glyph, *glyph.size, color, 0, 0, glyph), top + (y & 1)
                even, odd = self._make(look, 0, top & 1), self._make(look, 1, top & 1)
                if even is None or odd is None:
                    return None
                advance = fonts.advances(path)[character] * em
                letters[character] = (even, odd, left, top >> 1, advance)
            even, odd, left, top, advance = letters[character]
            left += floor(x)
            blits.append((odd if left & 1 else even, (left >> 1, row + top)))
            x += advance
        return blits


def _weighted_scale(samples: Surface, size: tuple[int, int]) -> Surface:
    """Average so that faint samples count for less than solid ones. It is slower."""
    sprite = pygame.transform.smoothscale(samples.copy().premul_alpha(), size)
    rgb, alpha = pygame.surfarray.pixels3d(sprite), pygame.surfarray.array_alpha(sprite)
    rgb[...] = np.minimum(rgb * (255 / np.maximum(alpha, 1))[..., None] + 0.5, 255)
    return sprite


def _draw_glyph(raster: Raster, x: int, y: int, look: Look) -> None:
    _, w, h, color, _, _, glyph = look
    raster.surface.blit(glyph, (x, y), special_flags=pygame.BLEND_RGBA_MAX)
    if color < OPAQUE:
        raster.surface.fill(color | 0xFFFFFF, (x, y, w, h), pygame.BLEND_RGBA_MULT)
