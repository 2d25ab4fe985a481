"""Pictures, animations and tables of a run. Each export yields after every frame, so that its
caller can show progress or give up; a file appears only once it is whole.
"""

import csv
import difflib
import io
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import pygame

from engine.runtime.files import Refusal, write_atomically
from engine.runtime.live import LiveSketch
from engine.runtime.readings import flatten, follow, variables
from engine.runtime.sketch import Sketch

MAX_GIF_PIXELS = 400_000_000  # one byte each, over all frames
SHORTEST_GIF_DELAY = 2  # hundredths of a second; browsers slow down anything quicker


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
    writer = csv.writer(out, lineterminator="\n")
    rows: list[dict[str, object]] = []
    columns: list[str] = []

    def flush() -> None:
        if not columns:  # waits for frame 1, where the locals of draw() first exist
            columns.extend(dict.fromkeys(column for row in rows for column in row))
            writer.writerow(columns)
        writer.writerows([row.get(column, "") for column in columns] for row in rows)
        rows.clear()

    try:
        for frame, sketch in enumerate(play(live, frames)):
            if frame == 0:
                names = _checked(names, sketch) if names else _state_names(sketch)
            values = variables(sketch)
            numbers = (pair for name in names for pair in flatten(name, follow(values, name)))
            rows.append({"frame": frame, **dict(numbers)})
            if frame == min(1, frames):
                columns_so_far = [column for row in rows for column in row]
                for name in names:  # a local of a branch not yet taken still gets its column
                    if not any(column.startswith(name) for column in columns_so_far):
                        rows[-1][name] = ""
            if frame:
                if columns and len(rows[-1]) > len(columns):
                    _refuse_new_column(rows.pop(), columns)
                flush()
            yield frame
    finally:
        if rows:
            flush()


def _refuse_new_column(row: dict[str, object], columns: list[str]) -> None:
    name = next(column for column in row if column not in columns)
    raise Refusal(
        f"{name} first appears in frame {row['frame']}, too late for a column. "
        "Name the values to trace with --vars, list items included."
    )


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
        if name.replace("[", ".").partition(".")[0] not in known:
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
    from PIL import GifImagePlugin, Image

    parts: list[bytes] = []
    shown = elapsed = 0.0  # hundredths of a second
    for frame, sketch in enumerate(play(live, frames)):
        size, each = (sketch.api.width, sketch.api.height), 100 / sketch.api.frame_rate
        if size[0] * size[1] * frames * min(1, each / SHORTEST_GIF_DELAY) > MAX_GIF_PIXELS:
            raise Refusal(f"A GIF of {frames} frames of this size is too large. Use fewer frames.")
        elapsed += each if frame or not frames else 0
        delay = round(elapsed - shown)
        if delay >= SHORTEST_GIF_DELAY or (frame == frames and not parts):
            picture = live.painter.picture()
            image = Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB"))
            image = image.quantize(method=Image.Quantize.FASTOCTREE)
            if not parts:
                parts += GifImagePlugin.getheader(image, info={"loop": 0})[0]
            # Encoded as it goes: one save at the end would stall the window, and hold every frame.
            parts += GifImagePlugin.getdata(image, duration=delay * 10, include_color_table=True)
            shown += delay
        yield frame
    write_atomically(path, b"".join(parts) + b";")


EXPORTS = {".png": png, ".gif": gif, ".csv": table}
