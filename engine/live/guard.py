"""Stops a sketch that never returns, at no cost to those that do.

A watchdog thread notices a long call and signals the main thread. The handler then runs in the
middle of the sketch's own loop, where it can see the line, keep a window alive, or raise.
"""

import _thread
import signal
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Self

from engine.live.problem import Stopped

CHECK_EVERY = 0.1  # seconds


@dataclass(frozen=True)
class Overrun:
    call: str  # such as "draw()"
    seconds: float
    path: Path
    line: int

    def __str__(self) -> str:
        return f"{self.call} had not finished after {self.seconds:.1f} s"


class Guard:
    """Watches calls while it is entered. `patience` says whether a long call may go on."""

    def __init__(self, patience: Callable[[Overrun], bool] = lambda overrun: True) -> None:
        self.patience = patience
        self.running: tuple[str, float] | None = None  # the call, and when it began
        self._signalled = self._deciding = False
        self._closed = threading.Event()

    def __enter__(self) -> Self:
        self._previous_handler = signal.signal(signal.SIGINT, self._on_signal)
        self._closed.clear()
        self._watchdog = threading.Thread(target=self._watch, daemon=True)
        self._watchdog.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._watchdog.join()
        signal.signal(signal.SIGINT, self._previous_handler)

    def _watch(self) -> None:
        while not self._closed.wait(CHECK_EVERY):
            running = self.running
            overdue = running and time.monotonic() - running[1] > CHECK_EVERY
            if overdue and not (self._deciding or self._signalled):
                self._signalled = True
                if hasattr(signal, "pthread_kill"):  # a real signal also ends a time.sleep()
                    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
                else:
                    _thread.interrupt_main()

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        if not self._signalled:
            raise KeyboardInterrupt
        self._deciding, self._signalled = True, False
        try:
            self._decide(frame)
        finally:
            self._deciding = False

    def _decide(self, frame: FrameType | None) -> None:
        if self.running is None:
            return
        call, began = self.running
        while frame and "__home__" not in frame.f_globals:
            if frame.f_code.co_filename.startswith("<frozen importlib"):
                self.running = call, time.monotonic()  # a large library is slow, not stuck
                return
            frame = frame.f_back
        if frame is None:
            return
        path, line = Path(frame.f_code.co_filename), frame.f_lineno or frame.f_code.co_firstlineno
        overrun = Overrun(call, time.monotonic() - began, path, line)
        asked = time.monotonic()
        if not self.patience(overrun):
            raise Stopped(overrun)
        self.running = call, began + time.monotonic() - asked  # time spent held does not count
