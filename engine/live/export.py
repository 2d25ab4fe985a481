"""Pictures, animations and tables of a run. Each export yields after every frame, so that its
caller can show progress or give up; a file appears only once it is whole.
"""

import difflib
import io
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import pygame

from engine.files import Refusal, write_atomically
from engine.live.live import LiveSketch
from engine.live.readings import STEP, flatten, follow, variables
from engine.live.sheet import Sheet
from engine.live.sketch import Sketch

MAX_GIF_PIXELS = 400_000_000  # one byte each, over all frames
SHORTEST_GIF_DELAY = 2  # hundredths of a second; browsers slow down anything quicker
LONGEST_GIF_DELAY = 0xFFFF


def play(live: LiveSketch, frames: int) -> Iterator[Sketch]:
    """The sketch after setup() and after each frame. Raises the Problem that ends it early."""
    for frame in range(frames + 1):
        if frame:
            live.step()
        if live.problem or live.sketch is None:
            raise live.problem or Refusal("The sketch did not load.")
        if live.finished:
            return
        yield live.sketch


def trace(live: LiveSketch, frames: int, names: list[str], out: TextIO) -> Iterator[object]:
    """CSV of the named values; by default, of all that the first frame finds in motion."""
    sheet = Sheet(out, lenient=not names)
    try:
        for frame, sketch in enumerate(play(live, frames)):
            if frame == 0:
                names = _checked(names, sketch) if names else _state_names(sketch)
            values = sketch.program.namespace | sketch.seen.get("locals", {})
            sheet.add(frame, {name: follow(values, name) for name in names})
            yield frame
    finally:
        sheet.flush()


def _state_names(sketch: Sketch) -> list[str]:
    """Top-level values that hold numbers, less the constants, and lists, which may grow."""
    constants = sketch.script.constants
    return [
        name
        for name, value in variables(sketch).items()
        if name not in constants and not isinstance(value, list) and any(flatten(name, value))
    ]


def _checked(names: list[str], sketch: Sketch) -> list[str]:
    draw = sketch.program.namespace.get("draw")
    code = getattr(draw, "__code__", None)
    local_names = (*code.co_varnames, *code.co_cellvars) if code else ()
    known = {*variables(sketch), *sketch.script.usage.assigned, *local_names}
    for name in names:
        if STEP.sub("", name) not in known:
            close = difflib.get_close_matches(name, known, 1)
            advice = f" Did you mean {close[0]}?" if close else ""
            raise Refusal(f"{sketch.script.path.name} has no variable called {name}.{advice}")
    return names


def save_png(picture: pygame.Surface, path: Path) -> None:
    buffer = io.BytesIO()
    pygame.image.save(picture, buffer, "picture.png")
    write_atomically(path, buffer.getvalue())


def png(live: LiveSketch, frames: int, path: Path) -> Iterator[object]:
    yield from play(live, frames)
    save_png(live.painter.picture(), path)


def table(live: LiveSketch, frames: int, path: Path) -> Iterator[object]:
    text = io.StringIO()
    yield from trace(live, frames, [], text)
    write_atomically(path, text.getvalue().encode())


def gif(live: LiveSketch, frames: int, path: Path) -> Iterator[object]:
    """At the sketch's own speed: frames that a GIF is too slow to show are left out."""
    parts: list[bytes] = []
    shown = elapsed = 0.0  # hundredths of a second
    for frame, sketch in enumerate(play(live, frames)):
        size, each = (sketch.api.width, sketch.api.height), 100 / sketch.api.frame_rate
        if size[0] * size[1] * frames * min(1, each / SHORTEST_GIF_DELAY) > MAX_GIF_PIXELS:
            raise Refusal(f"A GIF of {frames} frames of this size is too large. Use fewer frames.")
        elapsed += each if frame else 0
        if (delay := round(elapsed - shown)) >= SHORTEST_GIF_DELAY:
            parts += _gif_frame(live.painter.picture(), delay, first=not parts)
            shown += delay
        yield frame
    parts = parts or _gif_frame(live.painter.picture(), SHORTEST_GIF_DELAY, first=True)
    write_atomically(path, b"".join(parts) + b";")


def _gif_frame(picture: pygame.Surface, delay: int, *, first: bool) -> list[bytes]:
    """Encoded one by one: one save at the end would stall the window, and hold every frame."""
    from PIL import GifImagePlugin, Image

    image = Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB"))
    image = image.quantize(method=Image.Quantize.FASTOCTREE)
    header = GifImagePlugin.getheader(image, info={"loop": 0})[0] if first else []
    duration = min(delay, LONGEST_GIF_DELAY) * 10
    return header + GifImagePlugin.getdata(image, duration=duration, include_color_table=True)


EXPORTS = {".png": png, ".gif": gif, ".csv": table}
