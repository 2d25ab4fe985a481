"""Loading, drawing and saving images."""

import re
from pathlib import Path

import pygame

from engine.api.calls.shapes import box
from engine.api.calls.timing import Timing
from engine.api.checks import describe, one_of, wrong_count
from engine.api.constants import CORNER, CORNERS
from engine.api.declare import forms
from engine.api.pimage import PImage, Source, find_file, pixels_of
from engine.api.recorder import Calls, Recorder
from engine.paint import stamps

SAVED_KINDS = (".png", ".jpg", ".jpeg", ".bmp", ".tga", ".tif", ".tiff")


class Pictures(Calls):
    def __init__(self, recorder: Recorder, folder: Path, timing: Timing) -> None:
        super().__init__(recorder)
        self._folder = folder
        self._timing = timing

    def loadImage(self, filename: str) -> PImage:
        """Load a picture that is beside the sketch or in its data folder."""
        path = find_file("loadImage", self._folder, filename)
        try:
            return PImage(Source(str(path), path.stat().st_mtime_ns))
        except (pygame.error, OSError):
            raise ValueError(f'loadImage() cannot read "{filename}" as a picture.') from None

    @forms("picture, x, y", "picture, x, y, w, h")
    def image(self, picture: PImage, x: float, y: float, *size: float) -> None:
        """Draw a picture from loadImage(), at its own size unless given another."""
        recorder, style = self._recorder, self._recorder.style
        if len(size) not in (0, 2):
            raise wrong_count("image", "3 or 5", (picture, x, y, *size))
        if not isinstance(picture, PImage):
            raise TypeError(f"image() needs a picture from loadImage(), not {describe(picture)}.")
        mode = CORNER if style.image_mode == CORNERS and not size else style.image_mode
        size = size or (picture.width, picture.height)
        if recorder.drawing and (numbers := recorder.finite("image", x, y, *size)):
            edges = box(mode, numbers)
            recorder.add((stamps.image, recorder.matrix, pixels_of(picture), style.tint, edges))

    def imageMode(self, mode: int) -> None:
        """Set what image's numbers mean: CORNER (the default), CORNERS or CENTER."""
        self._recorder.style.image_mode = one_of("imageMode", mode, "CORNER", "CORNERS", "CENTER")

    def saveFrame(self, filename: str = "screen-####.png") -> None:
        """Save the canvas as a picture beside the sketch. #### becomes the frame's number."""
        count = str(self._timing.clock.frame_count)
        if isinstance(filename, str):
            filename = re.sub("##+", lambda marks: count.zfill(len(marks[0])), filename)
        self._save("saveFrame", filename)

    def save(self, filename: str) -> None:
        """Save the canvas as a picture beside the sketch."""
        self._save("save", filename)

    def _save(self, call: str, filename: object) -> None:
        if not isinstance(filename, str | Path) or not Path(filename).name or "\0" in str(filename):
            raise TypeError(f"{call}() needs a file's name in quotes, not {describe(filename)}.")
        path = self._folder / filename
        if not path.suffix:
            path = path.with_suffix(".png")
        if path.suffix.lower() not in SAVED_KINDS:
            raise ValueError(f"{call}() cannot write {path.suffix} files. Try .png or .jpg.")
        if self._recorder.drawing:
            self._recorder.add((stamps.save, path))
            self._recorder.keep()
