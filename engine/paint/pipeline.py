"""Two layers that take turns: Python fills one while a thread has ThorVG paint the other."""

import functools
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import NamedTuple

from engine.api.basics.checks import Size
from engine.paint.layer import Layer


class Pipeline:
    def __init__(self) -> None:
        self.seconds = 0.0  # of processor time that the last painting took
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._begun = threading.Event()
        self._idle = threading.Event()
        threading.Thread(target=self._work, name="painter", daemon=True).start()
        self._make_layers()

    def _work(self) -> None:
        while True:
            job = self._jobs.get()
            self._begun.set()
            began = time.thread_time()
            job()
            self.seconds = time.thread_time() - began
            self._idle.set()

    def _start(self, job: Callable[[], None]) -> None:
        self._begun.clear()
        self._idle.clear()
        self._jobs.put(job)
        self._begun.wait()  # or the thread would sit out Python's switch interval first

    def _make_layers(self) -> None:
        """Layers that are made on one thread share their working memory, so this uses its own."""
        made: SimpleQueue[tuple[Layer, Layer]] = SimpleQueue()
        self._start(lambda: made.put((Layer(), Layer())))
        self.layer, self._other = made.get()  # the one to fill, and the one being painted
        self._idle.wait()

    @property
    def is_busy(self) -> bool:
        return not self._idle.is_set()

    def paint(self, data: bytearray, size: Size, *, in_background: bool) -> None:
        """Paint the layer that has been filled, after the one before it."""
        self.wait()
        layer = self.layer
        if not layer:
            return
        layer.set_target(data, size)
        if not in_background:
            layer.paint()
            layer.empty()
            return
        self.layer = self._other
        self._other = layer
        self._start(layer.paint)

    def wait(self) -> None:
        """Wait until the thread has finished painting."""
        self._idle.wait()
        if self._other:
            self._other.empty()

    def abandon(self) -> None:
        """Start afresh after an interruption, which may have left a shape half changed."""
        self._idle.wait(1)
        old_layers = [self.layer, self._other]
        self._make_layers()
        for layer in old_layers:
            layer.destroy()


class Sheet(NamedTuple):
    """The bytes of a Bitmap, and the Pipeline that paints on them."""

    data: bytearray
    pipeline: Pipeline


@functools.cache
def pipeline(number: int) -> Pipeline:
    """The process's first or second Pipeline, which can paint at the same time."""
    return Pipeline()
