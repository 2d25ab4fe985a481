"""Starts the sketch's process. This file imports little, so that can come first at launch."""

from typing import NamedTuple

from engine.worker.process.spawn import Spawned, spawn
from engine.worker.shared_pixels import SharedPixels


class Launched(NamedTuple):
    """A new sketch's process, which waits for its first request."""

    process: Spawned
    pixels: SharedPixels


def launch(pixels: SharedPixels | None = None) -> Launched:
    pixels = pixels or SharedPixels()
    code = f"from engine.worker.player import serve; serve({pixels.handle})"
    return Launched(spawn(code, pixels.descriptors), pixels)
