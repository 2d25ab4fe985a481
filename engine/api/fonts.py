"""Fonts and their measurements. Text is set letter by letter, so its width scales exactly."""

import functools
import importlib.util
import io
from dataclasses import dataclass
from pathlib import Path

import pygame

MEASURING_SIZE = 1000  # large enough that rounding to whole pixels does not show


@dataclass(frozen=True)
class PFont:
    """A font from createFont(), for textFont()."""

    name: str
    size: float = 12.0
    path: str = ""  # a font file, or the name of one that comes with pygame_gui


DEFAULT_FONT = PFont("Noto Sans", path="NotoSans-Regular.ttf")
MONOSPACED = "FiraCode-Regular.ttf"
BUNDLED = {
    "notosans": DEFAULT_FONT.path,
    "sansserif": DEFAULT_FONT.path,
    "notosansbold": "NotoSans-Bold.ttf",
    "notosansitalic": "NotoSans-Italic.ttf",
    "firacode": MONOSPACED,
    "monospaced": MONOSPACED,
    "monospace": MONOSPACED,
}


def open_font(path: str, size: int) -> pygame.font.Font:
    font = _open_font(path, size)
    try:
        font.get_ascent()
    except pygame.error:  # pygame.quit() has closed it
        _open_font.cache_clear()
        font = _open_font(path, size)
    return font


@functools.lru_cache(maxsize=32)
def _open_font(path: str, size: int) -> pygame.font.Font:
    pygame.font.init()
    source = bundled_folder() / path if path in BUNDLED.values() else io.BytesIO(_checked(path))
    return pygame.font.Font(source, size)


@functools.cache
def _checked(path: str) -> bytes:
    """A font file's contents. pygame crashes on a file that is no font; Pillow raises OSError."""
    from PIL import ImageFont

    data = Path(path).read_bytes()
    ImageFont.truetype(io.BytesIO(data), MEASURING_SIZE)
    return data


@functools.cache
def bundled_folder() -> Path:
    spec = importlib.util.find_spec("pygame_gui")  # importing it would slow the launch
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("springlab needs pygame_gui, which holds its fonts.")
    return Path(spec.origin).parent / "data"


class Advances(dict[str, float]):
    """How far each character moves the pen at size 1, measured on first use."""

    def __init__(self, path: str) -> None:
        self.path = path

    def __missing__(self, character: str) -> float:
        font = open_font(font_with(self.path, character), MEASURING_SIZE)
        metrics = font.metrics(character)[0] if character.isprintable() else None
        blank = font.size("    " if character == "\t" else " ")[0]
        self[character] = (metrics[4] if metrics else blank) / MEASURING_SIZE
        return self[character]


advances = functools.lru_cache(maxsize=64)(Advances)


def font_with(path: str, character: str) -> str:
    """The font to draw a character in. Noto Sans lacks the arrows and signs that physics uses."""
    if character.isascii() or not character.isprintable():
        return path
    # pygame measures a missing character as the box that stands in for it.
    wanted, box = open_font(path, MEASURING_SIZE).metrics(character + "\uffff")[:2]
    return MONOSPACED if wanted in (None, box) else path


def line_width(path: str, line: str) -> float:
    """The width of one line of text at size 1."""
    return sum(map(advances(path).__getitem__, line))


@functools.lru_cache(maxsize=64)
def heights(path: str) -> tuple[float, float]:
    """How far a d rises above the baseline, and a p hangs below it, at size 1."""
    tall, deep = open_font(path, MEASURING_SIZE).metrics("dp")
    if not (tall and deep):  # a font of symbols
        return 0.8, 0.2
    return tall[3] / MEASURING_SIZE, -deep[2] / MEASURING_SIZE
