"""Draws the window in layout units, which become pixels here and nowhere else."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache

import pygame
from pygame import FRect, Rect, Surface

from engine.api.recording.frame import Point
from engine.studio.ui.text import TextRenderer
from engine.studio.ui.theme import BODY, Face

FAR = 20_000  # units; pygame can hang on geometry much larger than the window


class Pen(TextRenderer):
    """Draws shapes and text on a surface, at `zoom` pixels to a layout unit."""

    def __init__(self, surface: Surface, zoom: float) -> None:
        super().__init__(zoom)
        self.surface = surface

    @property
    def bounds(self) -> FRect:
        """The whole surface."""
        return FRect(0, 0, self.surface.width / self.zoom, self.surface.height / self.zoom)

    def pixels(self, rect: FRect) -> Rect:
        x, y, width, height = rect
        zoom = self.zoom
        return Rect(round(x * zoom), round(y * zoom), round(width * zoom), round(height * zoom))

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        """Keep all that is drawn in the block inside this rectangle."""
        outer = self.surface.get_clip()
        self.surface.set_clip(self.pixels(rect).clip(outer))
        try:
            yield
        finally:
            self.surface.set_clip(outer)

    def box(self, rect: FRect, colour: str, radius: float = 0) -> None:
        """Fill a rectangle, with corners rounded to this radius."""
        area = self.pixels(rect)
        clip = self.surface.get_clip()
        corner = max(0, min(round(radius * self.zoom), area.width // 2, area.height // 2))
        # pygame's own round corners are jagged. So fill the middle, then the top and bottom edges
        # between the corners, and add the quarters of a smooth disc.
        self.surface.fill(colour, area.inflate(0, -2 * corner).clip(clip))
        if corner:
            for y in (area.top, area.bottom - corner):
                edge = Rect(area.left + corner, y, area.width - 2 * corner, corner)
                self.surface.fill(colour, edge.clip(clip))
            self._blit_corners(area, corner, _disc(corner, colour))

    def picture(self, image: Surface, corner: Point, around: FRect, background: str) -> None:
        """Copy an opaque image to a corner given in pixels, and fill what it leaves of `around`."""
        outer = self.pixels(around)
        inner = self.surface.blit(image, corner)
        above = outer.move_to(height=inner.top - outer.top)
        below = outer.move_to(top=inner.bottom)
        left = outer.move_to(width=inner.left - outer.left)
        right = outer.move_to(left=inner.right)
        for margin in (above, below, left, right):
            self.surface.fill(background, margin.clip(outer))

    def round_corners(self, rect: FRect, background: str, radius: float) -> None:
        """Cut the corners off what is already drawn there."""
        corner = round(radius * self.zoom)
        self._blit_corners(self.pixels(rect), corner, _disc(corner, background, inverted=True))

    def outline(self, rect: FRect, colour: str, radius: float = 7) -> None:
        weight = round(2 * self.zoom)
        pygame.draw.rect(self.surface, colour, self.pixels(rect), weight, round(radius * self.zoom))

    def dot(self, centre: Point, radius: float, colour: str) -> None:
        self.dots([centre], radius, colour)

    def dots(self, centres: Iterable[Point], radius: float, colour: str) -> None:
        pixel_radius = max(1, round(radius * self.zoom))
        disc = _disc(pixel_radius, colour)
        shift = 0.5 - pixel_radius  # from the centre to the corner; the half rounds it
        self.surface.fblits([(disc, (x + shift, y + shift)) for x, y in self._to_pixels(centres)])

    def line(self, start: Point, end: Point, colour: str, weight: float = 1) -> None:
        ends = self._to_pixels([start, end])
        if len(ends) == 2:
            thickness = max(1, round(weight * self.zoom))
            pygame.draw.aaline(self.surface, colour, ends[0], ends[1], thickness)

    def curve(self, points: Iterable[Point], colour: str, *, bold: bool = False) -> None:
        """Join the points with straight lines."""
        path = self._to_pixels(points)
        if len(path) > 1:
            pygame.draw.aalines(self.surface, colour, False, path)
            if bold:  # aalines has no thickness, so draw it again just beside
                beside = [(x + 0.5, y + 0.7) for x, y in path]
                pygame.draw.aalines(self.surface, colour, False, beside)

    def tick(self, centre: Point, colour: str) -> None:
        """Draw the mark of something done or chosen, so that colour is never the only sign."""
        x, y = centre
        self.line((x - 5, y), (x - 2, y + 4), colour, 2)
        self.line((x - 2, y + 4), (x + 5, y - 4), colour, 2)

    def text(self, text: str, at: Point, colour: str, face: Face = BODY, align: float = 0) -> float:
        """Write one line, and return its width.

        `at` is level with the text's middle. With `align` 0, 0.5 or 1, it is at the left end, the
        centre or the right end.
        """
        image = self.rendered(text, colour, face)
        for x, y in self._to_pixels([at]):
            self.surface.blit(image, (x - image.width * align + 0.5, y - image.height / 2 + 0.5))
        return image.width / self.zoom

    def paragraph(
        self, text: str, at: Point, width: float, colour: str, face: Face = BODY
    ) -> float:
        """Write wrapped text with its top left corner at `at`, and return its height."""
        left, top = at
        for row, line in enumerate(self.wrap(text, width, face)):
            self.text(line, (left, top + (row + 0.5) * self.leading(face)), colour, face)
        return self.height(text, width, face)

    def _to_pixels(self, points: Iterable[Point]) -> list[Point]:
        """The points in pixels, clamped to FAR, and without any that have a NaN."""
        # A plot has thousands of points, so the usual one is spared all function calls:
        # it skips min() and max(), and `x == x` stands for `not isnan(x)`.
        zoom = self.zoom
        return [
            (x * zoom, y * zoom)
            if -FAR < x < FAR and -FAR < y < FAR
            else (max(-FAR, min(FAR, x)) * zoom, max(-FAR, min(FAR, y)) * zoom)
            for x, y in points
            if x == x and y == y
        ]

    def _blit_corners(self, area: Rect, corner: int, disc: Surface) -> None:
        """Copy each quarter of the disc, whose radius is `corner`, to its corner of the area."""
        for row, y in enumerate((area.top, area.bottom - corner)):
            for column, x in enumerate((area.left, area.right - corner)):
                self.surface.blit(disc, (x, y), (column * corner, row * corner, corner, corner))


@lru_cache(256)
def _disc(radius: int, colour: str, *, inverted: bool = False) -> Surface:
    """An image of a smooth disc or, if `inverted`, of all its square but the disc."""
    clear = pygame.Color(colour)
    clear.a = 0
    # It is drawn four times too large, and shrinking it smooths the edge.
    large = Surface((radius * 8, radius * 8), pygame.SRCALPHA)
    large.fill(colour if inverted else clear)
    pygame.draw.circle(large, clear if inverted else colour, large.get_rect().center, radius * 4)
    return pygame.transform.smoothscale(large, (radius * 2, radius * 2))
