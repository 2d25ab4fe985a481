"""Runs of letters as paths, at size 1. They are cached, since most text comes again."""

import functools
import re

from engine.api.recording import fonts
from engine.api.recording.frame import LINE_TO, MOVE_TO, Glyph, to_coordinates
from engine.paint.flatten import Viewport, flatten_path
from engine.paint.thorvg import PackedPath, pack_points

RUN_LETTERS = 5
# A run ends after a space or a point, so that it is a word or a number's part, and comes again.
runs = re.compile(rf"[^ .]{{1,{RUN_LETTERS}}}[ .]?|.", re.DOTALL).findall

# Small letters are made into polygons beforehand, with no more corners than their height needs.
DETAILS = (16, 24, 40)  # the heights in pixels that polygons are made for
CURVES = 0  # the detail of larger letters
FLATNESS = 0.2  # pixels by which a polygon may stray from its letter
# Curves are first cut finely, as if drawn at this height in the middle of a large canvas.
FINE = 400
ROOM = Viewport(100 * FINE, 100 * FINE, margin=0)
ORIGIN = complex(50 * FINE, 50 * FINE)


def detail_for(height: float) -> int:
    """The least detail that will do for letters of this height in pixels."""
    for detail in DETAILS:
        if height <= detail:
            return detail
    return CURVES


@functools.lru_cache(maxsize=8192)
def run_path(font: str, letters: str, detail: int) -> tuple[float, PackedPath]:
    """The width and the path of some letters in a row."""
    x = 0.0
    verbs = b""
    points = b""
    for letter in letters:
        x, letter_verbs, letter_points = _letter_path(font, letter, detail, x)
        # The last comes first: ThorVG searches each row from the left for the place of an edge.
        verbs = letter_verbs + verbs
        points = letter_points + points
    return x, (verbs, points)


@functools.lru_cache(maxsize=8192)
def _letter_path(font: str, letter: str, detail: int, x: float) -> tuple[float, bytes, bytes]:
    """For a letter that starts at `x`: where the next one starts, its verbs, and its points."""
    glyph = fonts.glyphs(font)[letter] if detail == CURVES else _polygons(font, letter, detail)
    moved = list(glyph.coordinates)
    moved[::2] = [x + own_x for own_x in moved[::2]]
    return x + glyph.advance, glyph.verbs, pack_points(moved)


@functools.lru_cache(maxsize=2048)
def _polygons(font: str, letter: str, height: int) -> Glyph:
    """A glyph with a few lines for its curves. Points are complex numbers here, x + iy."""
    advance, verbs, coordinates = fonts.glyphs(font)[letter]
    enlarged = (FINE, 0, 0, FINE, ORIGIN.real, ORIGIN.imag)
    new_verbs = b""
    corners = []
    for contour in flatten_path(verbs, coordinates, enlarged, ROOM):
        points = [(complex(x, y) - ORIGIN) / FINE for x, y in contour.points]
        kept = _simplified(points, FLATNESS / height)
        new_verbs += MOVE_TO + LINE_TO * (len(kept) - 1)
        corners += kept
    return Glyph(advance, new_verbs, to_coordinates((point.real, point.imag) for point in corners))


def _simplified(points: list[complex], tolerance: float) -> list[complex]:
    """The points that a line needs to keep its shape, by the Douglas–Peucker method."""
    first = points[0]
    last = points[-1]
    if first == last:
        distances = [abs(point - first) for point in points]
    else:
        direction = (last - first) / abs(last - first)
        distances = [abs(((point - first) / direction).imag) for point in points]
    if max(distances) <= tolerance:
        return [first, last]
    farthest = distances.index(max(distances))
    before = _simplified(points[: farthest + 1], tolerance)
    return before[:-1] + _simplified(points[farthest:], tolerance)
