"""Reading and changing single pixels of a canvas."""

import ast
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from engine.api.basics.declare import forms
from engine.api.recording import colors
from engine.api.recording.colors import Color
from engine.api.recording.frame import IDENTITY, OPAQUE, TRANSPARENT, WHITE
from engine.api.recording.imaging import as_image
from engine.api.recording.pimage import PImage, Pixels, cropped, pixel_index, straight_bgra
from engine.api.recording.readback import Readback
from engine.api.recording.recorder import CallGroup, Recorder
from engine.errors import BadValue

if TYPE_CHECKING:
    from PIL.Image import Image


class CanvasPixels(CallGroup):
    def __init__(self, recorder: Recorder, readback: Readback, names: dict[str, Any]) -> None:
        super().__init__(recorder)
        self._readback = readback
        self._names = names
        self.loaded: Pixels | None = None  # from the last loadPixels()

    @forms("x, y", "x, y, w, h", "")
    def get(self, *place: float) -> Any:
        """The colour of one pixel, or a picture of a part or all of the canvas."""
        if len(place) != 2:
            return cropped(self._image(), place)
        index = pixel_index("get", self._recorder.size, *place)
        if index is None:
            return Color(TRANSPARENT)
        pixel = self._readback.data()[4 * index : 4 * index + 4]  # blue, green, red and alpha
        alpha = pixel[3]
        if alpha < 255:  # the canvas keeps colours multiplied by alpha
            pixel[:] = straight_bgra(as_image((1, 1), pixel))
        return Color(int.from_bytes(pixel, "little"))

    @forms("x, y, color", "items")
    def set(self, x: float, y: float, color: Any) -> None:
        """Colour one pixel, whatever the transform. Python's own set() works too."""
        recorder = self._recorder
        if isinstance(color, PImage):
            if place := recorder.finite("set", (x, y)):
                x, y = map(int, place)
                box = (x, y, x + color.width, y + color.height)
                recorder.add_image(IDENTITY, color._bitmap(), WHITE, box)
            return
        argb = colors.parse_pixel("set", color)
        if recorder.opaque:
            argb |= OPAQUE
        if recorder.drawing and pixel_index("set", recorder.size, x, y) is not None:
            x = int(x)
            y = int(y)
            recorder.add(("rect", IDENTITY, argb, None, (x, y, x + 1, y + 1)))

    def loadPixels(self) -> None:
        """Copy the colours of the canvas into the list `pixels`."""
        self._load()

    def updatePixels(self) -> None:
        """Cover the canvas with the colours in `pixels`."""
        if self.loaded is None:
            raise BadValue("updatePixels() needs a loadPixels() before it.")
        bitmap = self.loaded.bitmap()
        self._recorder.cover(("cover", bitmap), len(bitmap.data))

    def _image(self) -> "Image":
        """The canvas as it is now, for Pillow."""
        return as_image(self._recorder.size, self._readback.data())

    def _load(self) -> Pixels:
        """Copy the canvas into the sketch's `pixels`, and return that."""
        recorder = self._recorder
        # An alpha of 255 changes no colour, so an opaque canvas needs no converting.
        data = self._readback.bitmap().data if recorder.opaque else straight_bgra(self._image())
        self.loaded = Pixels(recorder.size, data, recorder.opaque)
        self._names["pixels"] = self.loaded
        return self.loaded


def pixel_calls(text: str) -> set[str]:
    """Which of get(), loadPixels() and Processing's set() some code uses."""
    if not re.search(r"(?<![.\w])(get|set|loadPixels)\b *[(\\]", text):
        return set()  # most code uses none, and this is far quicker than parsing
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError):
        return set()
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name("set"), args=[_, _, *_] | [ast.Starred()]):
                names.add("set")  # with several arguments, so it is not Python's own
            case ast.Call(func=ast.Name("get" | "loadPixels" as name)):
                names.add(name)
    return names


def overloaded_set(set_pixel: Callable[..., None]) -> type:
    """A stand-in for Python's set, which calls `set_pixel` if it is given several arguments.

    It is a class, so that `isinstance(value, set)` and `class Mine(set)` still work.
    """

    class SetMetaclass(type):
        def __call__(cls, *values: Any) -> Any:
            if cls is not overloaded:  # a class of the sketch's own that is made from set
                return super().__call__(*values)
            return set_pixel(*values) if len(values) > 1 else set(*values)

        def __instancecheck__(cls, value: object) -> bool:
            return isinstance(value, set) if cls is overloaded else super().__instancecheck__(value)

    overloaded: type = SetMetaclass("set", (set,), {})
    return overloaded
