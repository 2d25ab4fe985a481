"""Measures, wraps and renders the window's text, in any script that the machine has a font for."""

import string
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from itertools import groupby

import pygame
from pygame import Font, Surface

from engine.api.recording.font_files import bundled_folder, font_with
from engine.studio.ui.theme import BODY, Face

# In characters. More could not be read anyway.
LONGEST_LINE = 300
LONGEST_PARAGRAPH = 4000
LINE_SPACING = 1.45
# Looking a character up in the fonts needs FreeType, which is slow to load for the first painting.
IN_EVERY_FACE = frozenset(string.printable + "·×…‘’“”‹›")
MOST_IMAGES = 1024  # a few windowfuls; the values of a running sketch fill any number


class TextRenderer:
    """Text at one zoom. Widths and heights are in layout units, and images are in pixels."""

    def __init__(self, zoom: float) -> None:
        self.zoom = zoom
        self._font = cache(self._load_font)
        self.rendered = lru_cache(MOST_IMAGES)(self._render)
        self.width = lru_cache(4096)(self._width)
        self.wrap = lru_cache(512)(self._wrap)

    def free(self) -> None:
        """Let go of the fonts and images now. The object itself may live on in others' caches."""
        for remembered in (self._font, self.rendered, self.width, self.wrap):
            remembered.cache_clear()

    @staticmethod
    def leading(face: Face) -> float:
        """The distance from one line to the next."""
        return round(face.size * LINE_SPACING)

    def height(self, text: str, width: float, face: Face = BODY) -> float:
        """The height of the text, when it is wrapped to this width."""
        return len(self.wrap(text, width, face)) * self.leading(face)

    def fit(self, text: str, width: float, face: Face = BODY) -> str:
        """The text, cut short with an ellipsis if it is wider than this."""
        if self.width(text, face) <= width:
            return text
        return text[: self._count_fitting(text, width - face.size, face)].rstrip() + "…"

    def _count_fitting(self, text: str, width: float, face: Face) -> int:
        """How many characters from the start of the text fit in the width; at least 1."""
        count = min(len(text), int(width / 2), LONGEST_LINE)  # no letter is under 2 units wide
        while count > 1 and (needed := self._width(text[:count], face)) > width:
            # Measuring is slow, so cut in proportion to the excess, and by at least one.
            count = min(count - 1, int(count * width / needed) + 1)
        return max(count, 1)

    def _wrap(self, text: str, width: float, face: Face = BODY) -> Sequence[str]:
        """Break the text into lines: after a space, or in mid-word if there is none."""
        lines = []
        for rest in text[:LONGEST_PARAGRAPH].splitlines():
            while (count := self._count_fitting(rest, width, face)) < len(rest):
                last_space = rest.rfind(" ", 1, count + 1)
                if last_space > 0:
                    count = last_space + 1
                lines.append(rest[:count].rstrip())
                rest = rest[count:]
            lines.append(rest)
        return lines

    def _width(self, text: str, face: Face = BODY) -> float:
        return sum(font.size(run)[0] for font, run in self._runs(text, face)) / self.zoom

    def _render(self, text: str, colour: str, face: Face) -> Surface:
        """An image of one line. Runs in other fonts are set on the baseline of the face's own."""
        own_font = self._font(face)
        pieces = [
            (font, font.render(run, True, colour))
            for font, run in self._runs(text, face)
            if font.size(run)[0]  # SDL_ttf refuses text of no width
        ]
        if len(pieces) == 1:
            font, image = pieces[0]
            if font is own_font:
                return image
        width = sum(image.width for _, image in pieces)
        line = Surface((width, own_font.get_height()), pygame.SRCALPHA)
        x = 0
        for font, image in pieces:
            line.blit(image, (x, own_font.get_ascent() - font.get_ascent()))
            x += image.width
        return line

    def _runs(self, text: str, face: Face) -> list[tuple[Font, str]]:
        """Split the text into runs of characters, each with a font that has them."""
        text = text[:LONGEST_LINE]
        if not text.isprintable():
            text = "".join(letter if letter.isprintable() else " " for letter in text)
        if text.isascii() or IN_EVERY_FACE.issuperset(text):
            return [(self._font(face), text)]
        runs = groupby(text, partial(font_with, face.file))
        return [(self._font(Face(file, face.size)), "".join(run)) for file, run in runs]

    def _load_font(self, face: Face) -> Font:
        return Font(bundled_folder() / face.file, max(1, round(face.size * self.zoom)))
