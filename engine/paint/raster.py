"""The surface that shapes are drawn on, in samples: several to each displayed pixel."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import floor, hypot, sqrt, tau

import pygame
from pygame import Rect, Surface, draw

from engine.api.colors import fade
from engine.api.frame import IDENTITY, OPAQUE, Matrix, Pen, Point
from engine.paint import geometry, scanline
from engine.paint.cache import SurfaceCache
from engine.paint.geometry import NEAR, Box, is_near, right_side_first, transform
from engine.paint.outline import MITER_LIMIT, outline

THIN = 4.5  # samples; the caps and joins of a narrower stroke are too small to see
STRIDE = 22  # samples; a translucent line is blended in boxes about this narrow
NOTHING = Rect(0, 0, 0, 0)


class Raster:
    """pygame's shapes cannot blend, so a translucent one goes on a clear layer and is blitted.

    Drawing returns the area that changed. fill() and stroke() take finite points of any size.
    """

    def __init__(
        self, size: tuple[int, int], pixels: tuple[int, int], samples: int, *, opaque: bool = True
    ) -> None:
        self.size = size
        self.samples = samples  # along one side of a displayed pixel
        self.opaque = opaque
        flags = 0 if opaque else pygame.SRCALPHA
        self.surface = Surface((pixels[0] * samples, pixels[1] * samples), flags, 32)
        self.bounds = self.surface.get_rect()
        self.width, self.height = self.bounds.size
        self.zoom = max(self.width / size[0], self.height / size[1])
        self.smooth = True
        self.cache = SurfaceCache()
        self._matrix: Matrix | None = None
        self._placed = (IDENTITY, 1.0)

    @cached_property
    def layer(self) -> Surface:
        return Surface(self.bounds.size, pygame.SRCALPHA, 32)

    def place(self, matrix: Matrix) -> tuple[Matrix, float]:
        """The transform from a sketch's coordinates to samples, and how much it magnifies."""
        if matrix is not self._matrix:
            a, b, c, d, e, f = matrix
            zoom = self.zoom
            device = (a * zoom, b * zoom, c * zoom, d * zoom, e * zoom, f * zoom)
            self._matrix, self._placed = matrix, (device, zoom * sqrt(abs(a * d - b * c)))
        return self._placed

    def view(self, margin: float) -> Box:
        return -margin, -margin, self.width + margin, self.height + margin

    def target(self, color: int) -> Surface:
        """Where to draw in this colour. Pass what was drawn to settle()."""
        return self.surface if color >= OPAQUE else self.layer

    def settle(self, color: int, area: Rect) -> Rect:
        if color < OPAQUE:
            self.surface.blit(self.layer, area, area)
            self.layer.fill(0, area)
        return area

    def settle_all(self, color: int, areas: list[Rect]) -> Rect:
        """Blend the parts of one shape. Where they overlap, the first leaves the layer clear."""
        areas = [area for area in areas if area]
        if not areas:
            return NOTHING
        whole = areas[0].unionall(areas)
        if color < OPAQUE:
            sparse = sum(area.w * area.h + 600 for area in areas) < whole.w * whole.h
            for area in areas if sparse else [whole]:
                self.settle(color, area)
        return whole

    def box(self, color: int, x: int, y: int, w: int, h: int) -> Rect:
        if x < 0 or y < 0:  # some versions of pygame move such a box instead of clipping it
            x, y, w, h = self.bounds.clip(x, y, w, h)
        if color >= OPAQUE:
            return self.surface.fill(color, (x, y, w, h))
        return self.settle(color, self.layer.fill(color, (x, y, w, h)))

    def oval(self, color: int, x: int, y: int, w: int, h: int, ring: int = 0) -> Rect:
        if w <= 0 or h <= 0:
            return NOTHING
        target = self.surface if color >= OPAQUE else self.layer
        if w == h and not w & 1:  # quicker and rounder, but only for even sizes
            area = draw.circle(target, color, (x + w // 2, y + w // 2), w // 2, ring)
        else:
            area = draw.ellipse(target, color, (x, y, w, h), ring)
        if color >= OPAQUE:
            return area
        if ring and min(w, h) > 8 * STRIDE + 4 * ring:  # mostly hole, so blend only along the rim
            rim = geometry.oval((x, y, x + w, y + h), (0, tau), IDENTITY, self.view(0))
            return self.settle_all(color, _boxes_along(area, rim, ring + 3))
        return self.settle(color, area)

    def snap(
        self, x1: float, y1: float, x2: float, y2: float, width: float
    ) -> tuple[int, int, int, int]:
        """The box that upright strokes between two corners fill, on the pixel grid to be crisp."""
        side, grid = floor(width + 0.5), -self.samples  # `& grid` rounds down to a whole pixel
        shift = (self.samples - width) * 0.5 + 0.001
        x, y = floor(x1 + shift) & grid, floor(y1 + shift) & grid
        return x, y, (floor(x2 + shift) & grid) - x + side, (floor(y2 + shift) & grid) - y + side

    def fill(self, color: int, contours: Sequence[Sequence[Point]]) -> Rect:
        """Fill wherever the outlines wind round."""
        contours = [self._near(contour) for contour in contours]
        target, first = self.target(color), contours[0]
        if len(contours) > 1 or (len(first) > 4 and not geometry.turns_once(first)):
            spans = scanline.spans(contours, self.width, self.height)
            return self.settle_all(color, [target.fill(color, span) for span in spans])
        return self.fill_polygon(color, first) if len(first) > 2 else NOTHING

    def fill_polygon(self, color: int, points: Sequence[Point]) -> Rect:
        """Fill a near polygon that winds once."""
        return self.settle(color, draw.polygon(self.target(color), color, right_side_first(points)))

    def _near(self, points: Sequence[Point]) -> Sequence[Point]:
        return points if is_near(points) else geometry.clip_polygon(points, self.view(2))

    def stroke(self, matrix: Matrix, pen: Pen, path: Sequence[Point], closed: bool) -> Rect:
        """Draw along a path that is given in the sketch's coordinates."""
        color, weight, cap, join = pen
        device, magnify = self.place(matrix)
        width = weight * magnify
        if not magnify:
            return NOTHING
        if not is_even(device) and weight * hypot(*device[:4]) > THIN:
            # A stretched pen is not round, so the stroke is shaped first and stretched after.
            polygons, discs = outline(path, closed, weight / 2, cap, join)
            return self.settle_all(color, self._pieces(color, device, polygons, discs, weight / 2))
        points = transform(device, path)
        runs = [points]
        if not is_near(points):
            view = self.view(width * MITER_LIMIT / 2 + 2)
            runs, closed = geometry.clip_path(points + points[:closed], view), False
        color, width = hairline(color, width)
        areas = []
        for run in runs:
            if width <= THIN:
                areas += self.thin_lines(color, width, run + run[:closed])
            else:
                polygons, discs = outline(run, closed, width / 2, cap, join)
                areas += self._pieces(color, IDENTITY, polygons, discs, width / 2)
        return self.settle_all(color, areas)

    def thin_lines(self, color: int, width: float, points: Sequence[Point]) -> list[Rect]:
        """Join points that are near the canvas. A translucent line is still to be settled."""
        surface, areas = self.surface, []
        for start, end in pairwise(points):
            across = slant_width(width, end[0] - start[0], end[1] - start[1])
            if color >= OPAQUE:
                areas.append(draw.line(surface, color, start, end, across))
            else:
                areas += self.faint_line(color, start, end, across)
        return areas

    def faint_line(self, color: int, start: Point, end: Point, across: int) -> list[Rect]:
        """Draw on the layer, and return boxes to settle: a long line's bounds are mostly empty."""
        area = draw.line(self.layer, color, start, end, across)
        count = min(area.size) // STRIDE + 1
        if count < 3:
            return [area]
        dx, dy = (end[0] - start[0]) / count, (end[1] - start[1]) / count
        steps = [(start[0] + step * dx, start[1] + step * dy) for step in range(count + 1)]
        return _boxes_along(area, steps, across // 2 + 3)

    def _pieces(
        self,
        color: int,
        device: Matrix,
        polygons: Sequence[Sequence[Point]],
        discs: list[Point],
        radius: float,
    ) -> list[Rect]:
        target, areas = self.target(color), []
        safe = device is IDENTITY and radius * MITER_LIMIT < NEAR / 4
        for x, y in discs:
            if safe:
                side = int(2 * radius + 0.5)
                corner = (floor(x - side / 2 + 0.5), floor(y - side / 2 + 0.5))
                areas.append(draw.ellipse(target, color, (corner, (side, side))))
            else:
                box = (x - radius, y - radius, x + radius, y + radius)
                polygons = [*polygons, geometry.oval(box, (0, tau), device, self.view(0))]
        if not safe:
            polygons = [self._near(transform(device, polygon)) for polygon in polygons]
        return areas + [draw.polygon(target, color, piece) for piece in polygons if len(piece) > 2]


def _boxes_along(area: Rect, points: Sequence[Point], pad: int) -> list[Rect]:
    """The parts of an area that are within `pad` of a path."""
    return [
        area.clip(
            min(x0, x1) - pad, min(y0, y1) - pad, abs(x1 - x0) + 2 * pad, abs(y1 - y0) + 2 * pad
        )
        for (x0, y0), (x1, y1) in pairwise(points)
    ]


def is_even(matrix: Matrix) -> bool:
    """Whether a transform keeps circles round."""
    a, b, c, d, _, _ = matrix
    return min(abs(a - d) + abs(b + c), abs(a + d) + abs(b - c)) <= 1e-3 * (abs(a) + abs(b))


def hairline(color: int, width: float) -> tuple[int, float]:
    """A stroke narrower than a sample is drawn one sample wide, and fainter."""
    return (color, width) if width >= 1 else (fade(color, max(width, 0.25)), 1.0)


def slant_width(width: float, dx: float, dy: float) -> int:
    """pygame measures a line's width along an axis, so a slanting line needs more."""
    dx, dy = abs(dx), abs(dy)
    longer = dx if dx > dy else dy
    return int(width * hypot(dx, dy) / longer + 0.5) if longer else int(width + 0.5)
