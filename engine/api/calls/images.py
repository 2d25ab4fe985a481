"""Loading, making and drawing images."""

from engine.api.basics.checks import describe, find_file, one_of, wrong_count
from engine.api.basics.constants import CORNER, CORNERS, RGB
from engine.api.basics.declare import forms
from engine.api.calls.shapes import to_box
from engine.api.recording.pimage import ImageFile, PImage, Pixels, checked_side, decode
from engine.api.recording.recorder import CallGroup
from engine.errors import BadType


class Images(CallGroup):
    def loadImage(self, filename: str) -> PImage:
        """Load a picture that is beside the sketch or in its data folder."""
        path = find_file("loadImage", self._recorder.folder, filename)
        file = ImageFile(str(path), path.stat().st_mtime_ns)
        return PImage(Pixels(decode(file).size, file))

    def createImage(self, width: int, height: int, format: int = RGB) -> PImage:
        """Make a blank picture: black if the format is RGB, and transparent if it is ARGB."""
        width = checked_side("createImage", width)
        height = checked_side("createImage", height)
        opaque = one_of("createImage", format, "RGB", "ARGB") == RGB
        return PImage(Pixels((width, height), bytes(4 * width * height), opaque))

    @forms("picture, x, y", "picture, x, y, w, h")
    def image(self, picture: PImage, x: float, y: float, *size: float) -> None:
        """Draw a picture, at its own size unless given another."""
        if len(size) not in (0, 2):
            raise wrong_count("image", "3 or 5", (picture, x, y, *size))
        if not isinstance(picture, PImage):
            raise BadType(
                f"image() needs a picture from loadImage(), not {describe(picture)}.", picture
            )
        recorder = self._recorder
        mode = recorder.style.image_mode
        if not size and mode == CORNERS:  # there is no second corner
            mode = CORNER
        w, h = size or (picture.width, picture.height)
        if recorder.drawing and (numbers := recorder.finite_four("image", x, y, w, h)):
            box = to_box(mode, numbers)
            recorder.add_image(recorder.matrix, picture._bitmap(), recorder.style.tint, box)

    def imageMode(self, mode: int) -> None:
        """Set what image's numbers mean: CORNER (the default), CORNERS or CENTER."""
        self._recorder.style.image_mode = one_of("imageMode", mode, "CORNER", "CORNERS", "CENTER")
