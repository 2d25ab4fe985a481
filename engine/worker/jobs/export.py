"""Jobs that turn a run into a picture, an animation or a table. A file appears only when whole.

The window imports this file to name a job, so what only the job needs is imported inside it.
"""

import io
import sys
from collections.abc import Collection, Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import UserError
from engine.files import write_atomically
from engine.live.history.replay import Replay
from engine.live.source.source import Source

if TYPE_CHECKING:
    from PIL.Image import Image

    from engine.worker.jobs.playback import Playback

ADDED_COLUMNS = ("time", "exact", "energy")  # the kinds that a table can be given
SUFFIXES = (".png", ".gif", ".csv")
MAX_GIF_PIXELS = 400_000_000  # one byte each, over all frames
SHORTEST_GIF_DELAY = 2  # hundredths of a second; browsers slow down anything quicker
LONGEST_GIF_DELAY = 0xFFFF * 10  # milliseconds


def trace(replay: Replay, names: list[str], added: Collection[str] = ()) -> None:
    """Print CSV, for real. What the sketch prints goes to stderr."""
    from engine.worker.jobs.playback import Playback
    from engine.worker.jobs.table import write_table

    out = sys.stdout
    with redirect_stdout(sys.stderr):
        write_table(Playback(replay, painting=False, for_real=True), names, added, out)


def save(
    replay: Replay, path: Path, for_real: bool = False, added: Collection[str] | None = None
) -> None:
    """Write the kind of file that the path's suffix names.

    Playback explains `for_real`, and write_table() explains `added`.
    """
    from engine.worker.jobs.playback import Playback

    suffix = path.suffix.lower()
    painting = for_real or suffix != ".csv"  # a real run may save pictures of its own
    playback = Playback(replay, painting, for_real)
    if suffix == ".csv":
        write_atomically(path, _csv(playback, added))
    else:
        write_atomically(path, _png(playback) if suffix == ".png" else _gif(playback))


def save_shake(source: Source, path: Path) -> None:
    """Write a GIF of a fresh run, in which the sketch is given a shake."""
    from engine.worker.jobs.shake import shaken

    save(shaken(source), path)


def _csv(playback: "Playback", added: Collection[str] | None) -> bytes:
    from engine.worker.jobs.table import write_table

    out = io.StringIO()
    write_table(playback, [], added, out)
    text = out.getvalue()
    # Without the mark at the start, Excel would garble a unit such as m/s².
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _png(playback: "Playback") -> bytes:
    for _ in playback:
        pass
    file = io.BytesIO()
    playback.image().save(file, "PNG")
    return file.getvalue()


def _gif(playback: "Playback") -> bytes:
    pictures = _timed_pictures(playback)
    file = io.BytesIO()
    # Each picture carries its own duration, so that none need be made before Pillow asks for it.
    next(pictures).save(file, "GIF", save_all=True, append_images=pictures, loop=0)
    return file.getvalue()


def _timed_pictures(playback: "Playback") -> Iterator["Image"]:
    """The pictures, at the sketch's own speed, less the frames that come too fast for a GIF."""
    elapsed = 0.0  # hundredths of a second
    shown = 0.0
    frames = playback.replay.last - playback.replay.first
    for number, run in playback:
        frame_time = 100 / run.api.frame_rate
        pixels = run.api.width * run.api.height
        if pixels * frames * min(1, frame_time / SHORTEST_GIF_DELAY) > MAX_GIF_PIXELS:
            raise UserError(
                f"A GIF of {frames} frames of this size is too large. Use fewer frames."
            )
        if number > playback.replay.first:
            elapsed += frame_time
        delay = round(elapsed - shown)
        if delay >= SHORTEST_GIF_DELAY:
            yield _gif_picture(playback, delay)
            shown += delay
    if not shown:
        yield _gif_picture(playback, SHORTEST_GIF_DELAY)


def _gif_picture(playback: "Playback", delay: int) -> "Image":
    from PIL.Image import Quantize

    picture = playback.image().quantize(method=Quantize.FASTOCTREE)
    picture.info["duration"] = min(10 * delay, LONGEST_GIF_DELAY)
    return picture
