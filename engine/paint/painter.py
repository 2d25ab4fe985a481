"""The canvas as it is displayed. It does work only where the picture changes."""

from itertools import zip_longest

from pygame import Rect, Surface, transform

from engine.api.frame import GREY, OPAQUE, Frame, Op
from engine.paint import batches, figures, stamps
from engine.paint.raster import NOTHING, Raster
from engine.paint.shrink import merged, shrink
from engine.paint.sprites import Sprites

MAX_SAMPLED = 9_000_000  # displayed pixels; a larger picture has one sample each, to save memory
MAX_SIDE = 8192
CROWD = 100  # shapes; it does not pay to use sprites for fewer
FEW = 400  # ops; it does not pay to compare more with the last frame's
# How much may be kept for repainting trails sharply: bytes, and samples as a measure of time.
MAX_TRAIL_BYTES, MAX_TRAIL_SAMPLES = 2_000_000, 100_000_000


class Painter:
    def __init__(self, scale: float = 1.0) -> None:
        self._scale = scale
        self._size = (400, 400)
        self._raster: Raster | None = None  # made on first use, when the size is known
        self._picture = Surface((0, 0), 0, 32)
        self._stale: list[Rect] = []  # where the picture lags behind the samples
        self._samples_lag = False  # sprites have put the picture ahead of the samples
        self._sprites = Sprites()
        self._shown: list[tuple[Op, Rect]] = []  # a background and all that is on it, if known
        self._trail: list[Frame] | None = []  # the frames that make the picture, if few enough
        self._trail_bytes = self._trail_samples = 0

    def paint(self, frame: Frame, *, replay: bool = False) -> None:
        """Paint a frame over what is there. A replayed frame saves no files."""
        if frame.size != self._size:
            self._size, self._raster = frame.size, None
            self._start_trail()
        raster = self._ready()
        if frame.smooth != raster.smooth:
            self._catch_up(raster)
            raster.smooth, self._stale, self._shown = frame.smooth, [raster.bounds], []
        ops = frame.ops
        if not ops:
            return
        if replay:
            ops = tuple(op for op in ops if op[0] is not stamps.save)
        if _crowd(ops) > CROWD and raster.samples == 2 and raster.smooth:
            areas = self._paint_crowd(raster, ops)
        else:
            areas = self._paint_samples(raster, ops)
        self._extend_trail(frame, areas)

    def _paint_crowd(self, raster: Raster, ops: tuple[Op, ...]) -> list[Rect]:
        """Paint as much of the end of a frame as possible with sprites."""
        color = _plain_background(ops)
        count, blits = self._sprites.plan(raster, ops[1:] if color else ops)
        if _crowd(ops[len(ops) - count :]) <= CROWD:
            return self._paint_samples(raster, ops)
        if color and count == len(ops) - 1:
            self._picture.fill(color)
            self._stale = []
        elif count < len(ops):
            self._paint_samples(raster, ops[:-count])
        self.picture().fblits(blits)
        self._samples_lag, self._shown = True, []
        return [raster.bounds]

    def _paint_samples(self, raster: Raster, ops: tuple[Op, ...]) -> list[Rect]:
        color = _plain_background(ops)
        if not color:
            self._catch_up(raster)
        shown, self._shown, self._samples_lag = self._shown, [], False
        stale, self._stale = self._stale, [raster.bounds]  # in case saving a file fails
        if color and len(ops) <= FEW:
            areas = self._paint_changes(raster, ops, shown)
        else:
            areas = [op[0](raster, op) for op in ops]
        if len(stale) + len(areas) <= FEW:
            self._stale = stale + areas
        return areas

    def _catch_up(self, raster: Raster) -> None:
        if self._samples_lag:
            transform.scale(self._picture, raster.bounds.size, raster.surface)
            self._samples_lag = False

    def _paint_changes(
        self, raster: Raster, ops: tuple[Op, ...], shown: list[tuple[Op, Rect]]
    ) -> list[Rect]:
        """Paint a frame that starts with a background; return where it differs from the last."""
        marks = [area for _, area in shown[1:]]
        same_background = bool(shown) and shown[0][0] == ops[0]
        if (
            same_background
            and sum(mark.w * mark.h for mark in marks) < raster.width * raster.height
        ):
            for mark in filter(None, marks):
                raster.surface.fill(ops[0][1], mark)
        else:
            figures.background(raster, ops[0])
        now = [(ops[0], raster.bounds), *((op, op[0](raster, op)) for op in ops[1:])]
        if not any(op[0] is figures.background for op in ops[1:]):
            self._shown = now
        pairs = zip_longest(shown, now, fillvalue=((), NOTHING))
        return [area for old, new in pairs if old[0] != new[0] for area in (old[1], new[1])]

    def _start_trail(self) -> None:
        self._trail, self._trail_bytes, self._trail_samples = [], 0, 0

    def _extend_trail(self, frame: Frame, areas: list[Rect]) -> None:
        if frame.clears:
            self._start_trail()
        elif self._trail is not None:
            self._trail_bytes += frame.nbytes
            self._trail_samples += sum(area.w * area.h for area in areas)
            if self._trail_bytes > MAX_TRAIL_BYTES or self._trail_samples > MAX_TRAIL_SAMPLES:
                self._trail = None
        if self._trail is not None:
            self._trail.append(frame)

    def _pixels(self) -> tuple[int, int]:
        scale = min(self._scale, MAX_SIDE / max(self._size))
        return max(1, round(self._size[0] * scale)), max(1, round(self._size[1] * scale))

    def _ready(self) -> Raster:
        if self._raster is None:
            pixels = self._pixels()
            sampled = pixels[0] * pixels[1] <= MAX_SAMPLED and 2 * max(pixels) <= MAX_SIDE
            self._raster = raster = Raster(self._size, pixels, 2 if sampled else 1)
            self._picture = Surface(pixels, 0, 32) if sampled else raster.surface
            raster.surface.fill(GREY)
            self._picture.fill(GREY)
            self._stale, self._shown, self._samples_lag = [], [], False
        return self._raster

    def picture(self) -> Surface:
        """The finished picture. Later frames update the same surface: copy it to keep it."""
        raster = self._ready()
        if self._stale and raster.samples == 2:
            areas = merged(self._stale, self._picture.get_rect())
            shrink(raster.surface, self._picture, areas, smooth=raster.smooth)
        self._stale = []
        return self._picture

    def rescale(self, scale: float) -> None:
        """Paint the picture again at a new scale, from its frames if they are still known."""
        self._scale = scale
        if self._raster is None or self._pixels() == self._picture.size:
            return
        self._catch_up(self._raster)
        # The snapshot starts the new trail, so further resizes all work from this one original.
        frames = [self._snapshot(self._raster.surface)] if self._trail is None else self._trail
        smooth, self._raster = self._raster.smooth, None
        self._start_trail()
        for frame in [*frames, Frame(self._size, smooth=smooth)]:
            self.paint(frame, replay=True)
        self._trail = frames  # even if they cover more samples at this scale

    def as_frame(self) -> Frame:
        """A clearing frame that reproduces the present picture."""
        return self._snapshot(self.picture().copy())

    def _snapshot(self, picture: Surface) -> Frame:
        nbytes = 4 * picture.width * picture.height
        ops = ((stamps.snapshot, picture),)
        return Frame(self._size, ops, True, nbytes, smooth=self._ready().smooth)


def _crowd(ops: tuple[Op, ...]) -> int:
    """How many shapes there are, as far as it matters."""
    return len(ops) + sum(len(op[-1].array) for op in ops[:CROWD] if op[0] is batches.circles)


def _plain_background(ops: tuple[Op, ...]) -> int | None:
    """The colour that a frame starts by covering everything with, if it does."""
    return ops[0][1] if ops and ops[0][0] is figures.background and ops[0][1] >= OPAQUE else None
