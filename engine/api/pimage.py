"""Images. A sketch holds only where one came from, so its state stays small and comparable."""

import functools
from pathlib import Path
from typing import NamedTuple

import pygame

from engine.api.checks import describe, within

MAX_SIDE = 16384


class Source(NamedTuple):
    """An image file as it was when it was loaded."""

    path: str
    modified: int


@functools.lru_cache(maxsize=256)
def decode(source: Source) -> pygame.Surface:
    """The file's pixels, with alpha, in the order that the canvas blends fastest."""
    loaded = pygame.image.load(source.path)
    surface = pygame.Surface(loaded.get_size(), pygame.SRCALPHA, 32)
    surface.blit(loaded, (0, 0))
    return surface


class PImage:
    """A picture from loadImage(), for image()."""

    width: int
    height: int

    def __init__(self, source: Source) -> None:
        self._source = source
        self.width, self.height = decode(source).get_size()

    def resize(self, width: float, height: float) -> None:
        """Change the size that it is drawn at. A 0 for one side keeps its proportions."""
        width, height = (within("resize", "a size", side, 0, MAX_SIDE) for side in (width, height))
        if not (width or height):
            raise ValueError("resize() needs a width or a height that is more than 0.")
        ratio = self.width / self.height
        self.width = max(1, int(width or height * ratio))
        self.height = max(1, int(height or width / ratio))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PImage) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self._source)

    def __repr__(self) -> str:
        return f"<image {Path(self._source.path).name}, {self.width} × {self.height}>"


def pixels_of(image: PImage) -> pygame.Surface:
    try:
        return decode(image._source)
    except (pygame.error, OSError):
        raise ValueError(f"The file of {image} can no longer be read.") from None


def find_file(call: str, folder: Path, name: object) -> Path:
    """A file beside the sketch or in its data folder."""
    if not isinstance(name, str | Path):
        raise TypeError(f"{call}() needs a file's name in quotes, not {describe(name)}.")
    places = (folder, folder / "data")
    for place in places:
        if (place / name).is_file():
            return (place / name).resolve()
    import difflib

    files = {file.name.lower(): file.name for place in places for file in place.glob("*.*")}
    close = difflib.get_close_matches(str(name).lower(), files, 1)
    hint = f' Did you mean "{files[close[0]]}"?' if close else ""
    raise ValueError(f'{call}() found no "{name}" beside the sketch or in its data folder.{hint}')
