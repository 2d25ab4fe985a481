"""Draws the window in layout units, which become pixels here and nowhere else."""

import functools
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect, Rect, Surface

from engine.studio.theme import BODY, TEXT, Face

Point = tuple[float, float]
MOST_DOTS = 1500
FAR = 20_000  # units; pygame can hang on geometry much larger than the window


class Pen:
    def __init__(self, surface: Surface, zoom: float) -> None:
        self.surface, self.zoom = surface, zoom
        self._font = functools.cache(self._load_font)
        self._rendered = functools.lru_cache(2048)(self._render)
        self.wrap = functools.lru_cache(512)(self._wrap)
        self.width = functools.lru_cache(2048)(self._width)

    @property
    def bounds(self) -> FRect:
        return FRect(0, 0, self.surface.width / self.zoom, self.surface.height / self.zoom)

    def pixels(self, rect: FRect) -> Rect:
        (x, y, w, h), zoom = rect, self.zoom
        return Rect(round(x * zoom), round(y * zoom), round(w * zoom), round(h * zoom))

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        outer = self.surface.get_clip()
        self.surface.set_clip(self.pixels(rect).clip(outer))
        try:
            yield
        finally:
            self.surface.set_clip(outer)

    def box(self, rect: FRect, colour: str, radius: float = 0) -> None:
        area = self.pixels(rect)
        if not radius:
            self.surface.fill(colour, area.clip(self.surface.get_clip()))
            return
        corner = min(round(radius * self.zoom), area.width // 2, area.height // 2)
        self.surface.fill(colour, area.inflate(0, -2 * corner).clip(self.surface.get_clip()))
        if corner > 0:
            for y in (area.top, area.bottom - corner):
                strip = Rect(area.left + corner, y, area.width - 2 * corner, corner)
                self.surface.fill(colour, strip.clip(self.surface.get_clip()))
            self._corners(area, corner, _disc(corner, colour))

    def round_corners(self, rect: FRect, ground: str, radius: float) -> None:
        """Cut the corners off what is already drawn there."""
        area, corner = self.pixels(rect), round(radius * self.zoom)
        self._corners(area, corner, _disc(corner, ground, hollow=True))

    def outline(self, rect: FRect, colour: str) -> None:
        weight, radius = round(2 * self.zoom), round(7 * self.zoom)
        pygame.draw.rect(self.surface, colour, self.pixels(rect), weight, radius)

    def dot(self, centre: Point, radius: float, colour: str) -> None:
        size = max(1, round(radius * self.zoom))
        x, y = (round(_near(it) * self.zoom) - size for it in centre)
        self.surface.blit(_disc(size, colour), (x, y))

    def dots(self, centres: NDArray[np.float64], radius: float, colour: str) -> None:
        size = max(1, round(radius * self.zoom))
        corners, disc = _drawable(centres) * self.zoom - size + 0.5, _disc(size, colour)
        self.surface.fblits([(disc, corner) for corner in corners.tolist()])

    def line(self, start: Point, end: Point, colour: str, weight: float = 1) -> None:
        ends = [(_near(x) * self.zoom, _near(y) * self.zoom) for x, y in (start, end)]
        pygame.draw.aaline(self.surface, colour, ends[0], ends[1], round(weight * self.zoom) or 1)

    def dashes(self, left: float, right: float, y: float, colour: str) -> None:
        line, ink = self.pixels(FRect(left, _near(y), right - left, 1)), pygame.Color(colour)
        length = round(6 * self.zoom)
        for x in range(line.left, line.right - length, 2 * length):
            pygame.draw.rect(self.surface, ink, (x, line.y, length, line.height or 1))

    def curve(self, points: NDArray[np.float64], colour: str, *, bold: bool = False) -> None:
        points = _drawable(points) * self.zoom
        if len(points) > 1:
            offsets = ((0.25, 0.35), (-0.25, -0.35)) if bold else ((0, 0),)
            for offset in offsets:
                pygame.draw.aalines(self.surface, colour, False, (points + offset).tolist())

    def dotted(self, points: NDArray[np.float64], colour: str, radius: float, gap: float) -> None:
        """Dots evenly spaced along a curve."""
        points = _drawable(points)
        if len(points) > 1:
            along = np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())
            stops = np.arange(0, along[-1], max(gap, along[-1] / MOST_DOTS))
            self.dots(
                np.column_stack([np.interp(stops, along, it) for it in points.T]), radius, colour
            )

    def arrow(self, start: Point, end: Point, colour: str) -> None:
        angle = math.atan2(start[1] - end[1], start[0] - end[0])
        barb = min(8, math.dist(start, end))
        self.line(start, end, colour, 2.4)
        for side in (angle - 0.55, angle + 0.55):
            self.line(
                end, (end[0] + barb * math.cos(side), end[1] + barb * math.sin(side)), colour, 2.4
            )

    def text(
        self, text: str, at: Point, colour: str = TEXT, face: Face = BODY, align: float = 0
    ) -> float:
        """`at` is level with the text's middle; align 0, 0.5, 1 is left, centre, right."""
        image = self._rendered(text[:300], colour, face)
        x, y = at[0] * self.zoom - image.width * align, at[1] * self.zoom - image.height / 2
        self.surface.blit(image, (_near(x) + 0.5, _near(y) + 0.5))
        return image.width / self.zoom

    def paragraph(
        self, text: str, at: Point, width: float, colour: str = TEXT, face: Face = BODY
    ) -> float:
        """Wrap the text below `at`, and return its height."""
        lines, leading = self.wrap(text, width, face), face.size + 6
        for row, line in enumerate(lines):
            self.text(line, (at[0], at[1] + (row + 0.5) * leading), colour, face)
        return len(lines) * leading

    def height(self, text: str, width: float, face: Face = BODY) -> float:
        return len(self.wrap(text, width, face)) * (face.size + 6)

    def fit(self, text: str, width: float, face: Face = BODY) -> str:
        text = _printable(text)
        if self.width(text[:300], face) <= width:
            return text
        return text[: self._fitting(text, width - face.size, face)].rstrip() + "…"

    def _corners(self, area: Rect, corner: int, image: Surface) -> None:
        for row, y in enumerate((area.top, area.bottom - corner)):
            for column, x in enumerate((area.left, area.right - corner)):
                self.surface.blit(image, (x, y), (column * corner, row * corner, corner, corner))

    def _fitting(self, text: str, width: float, face: Face) -> int:
        count = min(len(text), int(width / 2))
        while count > 1 and (needed := self._width(text[:count], face)) > width:
            count = min(count - 1, int(count * width / needed) + 1)
        return max(count, 1)

    def _wrap(self, text: str, width: float, face: Face) -> Sequence[str]:
        lines = []
        for rest in text[:4000].splitlines():
            while (count := self._fitting(rest, width, face)) < len(rest):
                count = rest.rfind(" ", 0, count + 1) + 1 or count
                lines.append(rest[:count].rstrip())
                rest = rest[count:]
            lines.append(rest)
        return lines

    def _width(self, text: str, face: Face = BODY) -> float:
        return self._font(face.covering(text)).size(_printable(text))[0] / self.zoom

    def _load_font(self, face: Face) -> pygame.Font:
        return pygame.Font(face.path, round(face.size * self.zoom))

    def _render(self, text: str, colour: str, face: Face) -> Surface:
        if not self._width(text, face):  # SDL_ttf refuses text of no width
            text = " "
        return self._font(face.covering(text)).render(_printable(text), True, colour)


@functools.lru_cache(256)
def _disc(radius: int, colour: str, *, hollow: bool = False) -> Surface:
    """A smooth disc, or with `hollow` all of its square but the disc."""
    large, ink = Surface((radius * 8, radius * 8), pygame.SRCALPHA), pygame.Color(colour)[:3]
    large.fill((*ink, 255 * hollow))
    pygame.draw.circle(large, (*ink, 255 * (not hollow)), (radius * 4, radius * 4), radius * 4)
    return pygame.transform.smoothscale(large, (radius * 2, radius * 2))


def _drawable(points: NDArray[np.float64]) -> NDArray[np.float64]:
    return points[np.isfinite(points).all(axis=1)].clip(-FAR, FAR)


def _near(coordinate: float) -> float:
    return max(-FAR, min(FAR, coordinate))


def _printable(text: str) -> str:
    return text if text.isprintable() else "".join(it if it.isprintable() else " " for it in text)
