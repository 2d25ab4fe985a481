"""The Painter, which keeps the picture of a canvas and paints frames over it."""

import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from engine.api.basics.checks import Size
from engine.api.recording.frame import GREY, Bitmap, Frame, Op, Region
from engine.paint.pipeline import Pipeline, Sheet, pipeline
from engine.paint.renderer import Renderer

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_SIDE = 8192  # pixels
# How much may be kept for repainting trails sharply. The frames are a measure of time.
MAX_TRAIL_BYTES = 2_000_000
MAX_TRAIL_FRAMES = 600
MUCH_SLOWER = 1.7  # times; measured on two cores


def render(frame: Frame, data: bytearray) -> None:
    """Paint a frame at its own size over the bytes of a Bitmap, and save no files."""
    sheet = Sheet(data, pipeline(0))
    renderer = _renderer(frame, sheet, frame.size)
    renderer.keeps_alpha = True
    renderer.paint(_without_saves(frame))
    sheet.pipeline.wait()


def _without_saves(frame: Frame) -> Sequence[Op]:
    return [op for op in frame.ops if op[0] != "save"]


def _renderer(frame: Frame, sheet: Sheet, pixels: Size, region: Region | None = None) -> Renderer:
    if frame.smooth:
        renderer = Renderer(sheet, pixels, frame.size, region)
    else:
        from engine.paint.aliased import AliasedRenderer

        renderer = AliasedRenderer(sheet, pixels, frame.size, region)
    renderer.expects_faint = frame.faint
    return renderer


class Painter:
    """The picture of a canvas, with `scale` pixels for each of the sketch's units.

    All of a process's Painters must be called from one thread at a time.
    """

    def __init__(self, scale: float = 1.0) -> None:
        self._scale = scale
        self.size = (400, 400)  # in the sketch's units
        self._smooth = True
        self._thread_time = 0.0  # of the calling thread, at the last frame
        self._forget_picture()

    def _forget_picture(self) -> None:
        self._sheets: dict[int, Sheet] = {}  # each is made on first use, when the size is known
        self._front = 0  # the number of the sheet that has the picture
        # The frames that make up the picture, or None if they have become too many to keep.
        self._trail: list[tuple[Frame, Region | None]] | None = []
        self._trail_bytes = 0

    @property
    def pixels(self) -> Size:
        """The size of the picture."""
        width, height = self.size
        scale = min(self._scale, MAX_SIDE / max(width, height))
        return max(1, round(width * scale)), max(1, round(height * scale))

    def paint(
        self,
        frame: Frame,
        *,
        replay: bool = False,
        region: Region | None = None,
        before: Callable[[], object] | None = None,
    ) -> None:
        """Paint a frame over what is there. A replayed frame saves no files.

        With a `region`, that part of the sketch's plane fills the picture.
        This returns while ThorVG is still at work. `before` is called at the last moment at which
        data() gives the old picture, so that one frame is painted while the next is prepared.
        """
        if frame.size != self.size:
            if before:
                before()
                before = None
            self.size = frame.size
            self._forget_picture()
        ops = _without_saves(frame) if replay else frame.ops
        self._smooth = frame.smooth
        if not ops:
            if before:
                before()
            return
        self._extend_trail(frame, region)
        front = self._sheet(self._front)
        if self._is_held_up_by(front.pipeline) and ops[0][0] == "clear":
            # It hides the frame before, so a second thread need not wait for that to be finished.
            back = 1 - self._front
            _renderer(frame, self._sheet(back), self.pixels, region).paint(ops)
            if before:
                before()
            self._front = back
        else:
            _renderer(frame, front, self.pixels, region).paint(ops, before)

    def _is_held_up_by(self, pipeline: Pipeline) -> bool:
        """Whether it is still painting, and takes far longer over a frame than Python does.

        Otherwise a third thread would only take the processor from the other two.
        """
        now = time.thread_time()
        own_seconds = now - self._thread_time
        self._thread_time = now
        return pipeline.is_busy and pipeline.seconds > MUCH_SLOWER * own_seconds

    def _sheet(self, number: int) -> Sheet:
        """The first or second sheet to paint on. It starts out grey."""
        if number not in self._sheets:
            width, height = self.pixels
            data = bytearray(GREY.to_bytes(4, "little")) * (width * height)
            self._sheets[number] = Sheet(data, pipeline(number))
        return self._sheets[number]

    def _extend_trail(self, frame: Frame, region: Region | None) -> None:
        """Keep a frame for rescale(), while there is room."""
        if frame.clears:
            self._trail = [(frame, region)]
            self._trail_bytes = 0
        elif self._trail is not None:
            self._trail.append((frame, region))
            self._trail_bytes += frame.nbytes
            if self._trail_bytes > MAX_TRAIL_BYTES or len(self._trail) > MAX_TRAIL_FRAMES:
                self._trail = None

    def data(self) -> memoryview:
        """The finished picture as opaque BGRA rows. Later frames change it: copy it to keep it."""
        front = self._sheet(self._front)
        front.pipeline.wait()
        return memoryview(front.data)

    def image(self) -> "Image":
        """A copy of the finished picture, for Pillow."""
        from PIL import Image

        return Image.frombytes("RGB", self.pixels, bytes(self.data()), "raw", "BGRX")

    def as_frame(self) -> Frame:
        """A clearing frame that reproduces the present picture."""
        bitmap = Bitmap(self.pixels, bytes(self.data()))
        return Frame(
            self.size,
            (("cover", bitmap),),
            clears=True,
            nbytes=len(bitmap.data),
            smooth=self._smooth,
        )

    def rescale(self, scale: float) -> None:
        """Paint the picture again at a new scale, from its frames if they are still known."""
        # A kept picture starts the new trail, so further resizes all work from this one original.
        frames = [(self.as_frame(), None)] if self._trail is None else self._trail
        old_pixels = self.pixels
        self._scale = scale
        if self.pixels != old_pixels:
            self._forget_picture()
            for frame, region in frames:
                self.paint(frame, replay=True, region=region)
