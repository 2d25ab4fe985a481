"""Painting text and images: surfaces that are made once, then stamped on the canvas."""

import functools
from math import atan2, ceil, degrees, floor, hypot
from pathlib import Path

import pygame
from pygame import Rect, Surface

from engine.api import fonts
from engine.api.frame import Matrix, Op
from engine.paint.geometry import NEAR, transform
from engine.paint.raster import NOTHING, Raster

WHITE = 0xFFFFFFFF
MAX_LETTER = 400  # samples; larger text is drawn at this size and enlarged
MAX_STAMP = 4_000_000  # samples; of a larger stamp, only the visible part is made
MAX_RUN = 64  # characters in one stamp


def text(raster: Raster, op: Op) -> Rect:
    _, matrix, color, path, size, line, x, y = op
    (a, b, c, d, e, f), magnify = raster.place(matrix)
    height = size * magnify
    if height < 0.5:
        return NOTHING
    if len(line) > MAX_RUN:
        return _long_text(raster, op)
    em = min(height, MAX_LETTER)
    key = (path, em, line, color)
    ink = raster.cache.get(key) or raster.cache.keep(key, _lettering(path, em, line, color))
    margin, baseline = _margins(em)
    x, y = a * x + c * y + e, b * x + d * y + f
    if b == c == 0 and a == d > 0 and em == height:
        return _blit(raster, ink, x - margin, y - baseline)
    a, b, c, d = (part * size / em for part in (a, b, c, d))
    corner = (x - a * margin - c * baseline, y - b * margin - d * baseline)
    return _stamp(raster, ink, (a, b, c, d, *corner))


def _long_text(raster: Raster, op: Op) -> Rect:
    *start, path, size, line, x, y = op
    areas = []
    for index in range(0, len(line), MAX_RUN):
        run = line[index : index + MAX_RUN]
        areas.append(text(raster, (*start, path, size, run, x, y)))
        x += size * fonts.line_width(path, run)
    return areas[0].unionall(areas)


def _margins(em: float) -> tuple[int, int]:
    """Where the start of the baseline is in a stamp, leaving room for accents and overhangs."""
    return int(0.2 * em) + 1, int(1.05 * em) + 1


def _lettering(path: str, em: float, line: str, color: int) -> Surface:
    advances, letters = fonts.advances(path), glyphs(path, max(1, round(em)))
    margin, baseline = _margins(em)
    x, placed = margin + 0.5, []
    for character in line:
        glyph, left, top = letters[character]
        placed.append((glyph, (x + left, baseline + top)))
        x += advances[character] * em
    ink = Surface((int(x) + margin, baseline + int(0.32 * em) + 1), pygame.SRCALPHA, 32)
    # The glyphs are black, so keeping the larger of each channel keeps this colour.
    ink.fill(color & 0xFFFFFF)
    ink.fblits(placed, pygame.BLEND_RGBA_MAX)
    ink.set_alpha(color >> 24)
    return ink


class Glyphs(dict[str, tuple[Surface, int, int]]):
    """Each character's picture, and its offset from the pen, drawn on first use."""

    def __init__(self, path: str, size: int) -> None:
        self.path, self.size = path, size

    def __missing__(self, character: str) -> tuple[Surface, int, int]:
        font = fonts.open_font(fonts.font_with(self.path, character), self.size)
        shown = character if character.isprintable() else " "
        try:
            picture = font.render(shown, True, (0, 0, 0))
        except pygame.error:  # it has no width
            picture = Surface((0, 0), pygame.SRCALPHA, 32)
        left, _, _, top, _ = font.metrics(shown)[0] or (0, 0, 0, 0, 0)
        ink = picture.get_bounding_rect()
        offset = (ink.x + min(left, 0), ink.y - max(font.get_ascent(), top))
        self[character] = (picture.subsurface(ink).copy(), *offset)
        return self[character]


glyphs = functools.lru_cache(maxsize=128)(Glyphs)


def image(raster: Raster, op: Op) -> Rect:
    _, matrix, picture, tint, (left, top, right, bottom) = op
    device, _ = raster.place(matrix)
    if tint != WHITE:
        picture = raster.cache.get((picture, tint)) or _tinted(raster, picture, tint)
    a, b, c, d, _, _ = device
    across, down = (right - left) / picture.width, (bottom - top) / picture.height
    corner = transform(device, [(left, top)])[0]
    return _stamp(raster, picture, (a * across, b * across, c * down, d * down, *corner))


def _tinted(raster: Raster, picture: Surface, tint: int) -> Surface:
    tinted = Surface(picture.size, pygame.SRCALPHA, 32)
    tinted.fill(tint)
    tinted.blit(picture, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return raster.cache.keep((picture, tint), tinted)


def _blit(raster: Raster, picture: Surface, x: float, y: float) -> Rect:
    if abs(x) + abs(y) > MAX_STAMP:
        return NOTHING
    return raster.surface.blit(picture, (floor(x + 0.5), floor(y + 0.5)))


def _stamp(raster: Raster, picture: Surface, matrix: Matrix) -> Rect:
    """Draw a picture through a transform from its pixels to samples."""
    a, b, c, d, _, _ = matrix
    across, down = hypot(a, b), hypot(c, d)
    w, h = across * picture.width, down * picture.height
    if w < 0.5 or h < 0.5:
        return NOTHING
    skewed = abs(a / across * c / down + b / across * d / down) > 1e-3
    if skewed or w + h > NEAR or (w * h if b == 0 else (w + h) * (w + h) / 2) > MAX_STAMP:
        return _warp(raster, picture, matrix)
    size, mirrored = (round(w) or 1, round(h) or 1), a * d < b * c
    x, y = transform(matrix, [(picture.width / 2, picture.height / 2)])[0]
    if size != picture.size or mirrored:
        key = (picture, size, mirrored, raster.smooth)
        picture = raster.cache.get(key) or raster.cache.keep(key, _resized(*key))
    if angle := degrees(atan2(-b, a)):
        picture = pygame.transform.rotate(picture, angle)
    return _blit(raster, picture, x - picture.width / 2, y - picture.height / 2)


def _resized(picture: Surface, size: tuple[int, int], mirrored: bool, smooth: bool) -> Surface:
    resized = (pygame.transform.smoothscale if smooth else pygame.transform.scale)(picture, size)
    return pygame.transform.flip(resized, False, True) if mirrored else resized


def _warp(raster: Raster, picture: Surface, matrix: Matrix) -> Rect:
    """Any transform at all, at a cost that depends only on the part that is visible."""
    from PIL import Image

    w, h = picture.size
    xs, ys = zip(*transform(matrix, [(0, 0), (w, 0), (w, h), (0, h)]), strict=True)
    left, top = floor(max(min(xs), 0)), floor(max(min(ys), 0))
    size = (ceil(min(max(xs), raster.width)) - left, ceil(min(max(ys), raster.height)) - top)
    a, b, c, d, e, f = matrix
    det, e, f = a * d - b * c, e - left, f - top
    if min(size) <= 0 or not det:
        return NOTHING
    inverse = [part / det for part in (d, -c, c * f - d * e, -b, a, b * e - a * f)]
    if not hypot(*inverse) < 1e9:
        return NOTHING
    source = Image.frombytes("RGBA", picture.size, pygame.image.tobytes(picture, "RGBA"))
    method = Image.Resampling.BILINEAR if raster.smooth else Image.Resampling.NEAREST
    warped = source.transform(size, Image.Transform.AFFINE, inverse, method)
    result = pygame.image.frombytes(warped.tobytes("raw", "BGRA"), size, "BGRA")
    result.set_alpha(picture.get_alpha())
    return raster.surface.blit(result, (left, top))


def snapshot(raster: Raster, op: Op) -> Rect:
    """Cover the canvas with an earlier picture of it."""
    picture, size = op[1], raster.bounds.size
    exact = size == (picture.width * raster.samples, picture.height * raster.samples)
    resize = pygame.transform.scale if exact else pygame.transform.smoothscale
    resize(picture, size, raster.surface)
    return raster.bounds


def save(raster: Raster, op: Op) -> Rect:
    """Write the canvas as it is now, at the sketch's own size."""
    from PIL import Image

    path: Path = op[1]
    pixels = pygame.image.tobytes(raster.surface, "RGB")
    method = Image.Resampling.BOX if raster.smooth else Image.Resampling.NEAREST
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.frombytes("RGB", raster.bounds.size, pixels).resize(raster.size, method).save(path)
    return NOTHING
