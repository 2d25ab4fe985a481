"""Surfaces that are costly to make and likely to be drawn again."""

from collections.abc import Hashable

from pygame import Surface

MAX_PIXELS = 12_000_000


class SurfaceCache(dict[Hashable, Surface]):
    """It empties itself when full: refilling costs one slow frame, and hits cost nothing."""

    pixels = 0

    def keep(self, key: Hashable, surface: Surface) -> Surface:
        pixels = surface.width * surface.height + 200
        if self.pixels + pixels > MAX_PIXELS:
            self.clear()
            self.pixels = 0
        self.pixels += pixels
        self[key] = surface
        return surface
