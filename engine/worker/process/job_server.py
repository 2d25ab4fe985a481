"""The main loop of a background process: it does one task after another."""

import gc
import os
import sys
import threading
import traceback
from contextlib import suppress
from queue import SimpleQueue
from time import monotonic

from engine.advice.problem import Problem
from engine.errors import UserError
from engine.live.running.disk import Disk
from engine.worker.process.guard import guard
from engine.worker.process.memory import free_garbage, start_collecting
from engine.worker.process.parent import Parent
from engine.worker.process.wire import Cancel, Outcome, Progress, Task

PROGRESS_SECONDS = 0.05  # between two messages about it


class JobServer:
    running: "JobServer | None" = None  # in this process

    def __init__(self) -> None:
        self._tasks: SimpleQueue[Task] = SimpleQueue()
        self._cancelled = threading.Event()
        self._progress_told_at = 0.0
        self._parent = Parent(self._receive)

    def do_next_task(self) -> None:
        with guard.idle():
            function, arguments = self._tasks.get()
        try:
            self._parent.send(Outcome(function(*arguments)))
        except (Problem, UserError) as error:
            self._parent.send(Outcome(error=error))
        except KeyboardInterrupt:  # cancelled, so nobody waits for the outcome
            self._parent.send(Outcome())
        except Exception:
            self._parent.send(Outcome(error=RuntimeError(traceback.format_exc())))

    def tell_progress(self, share: float) -> None:
        if self._cancelled.is_set():
            raise KeyboardInterrupt
        if monotonic() - self._progress_told_at > PROGRESS_SECONDS:
            self._progress_told_at = monotonic()
            self._parent.send(Progress(share))

    def _receive(self, message: Task | Cancel) -> None:
        if isinstance(message, Cancel):
            self._cancelled.set()
        else:
            self._cancelled.clear()
            self._tasks.put(message)


def progress(share: float) -> None:
    """For a job to say how far it has got. A job that has been cancelled ends here."""
    if JobServer.running:
        JobServer.running.tell_progress(share)


def serve(timeout: float, for_real: bool) -> None:
    server = JobServer.running = JobServer()
    guard.patience = timeout
    if not for_real:
        Disk.of_threads = Disk(holding=True)
        _lower_priority()
    start_collecting()
    server.do_next_task()
    free_garbage()
    gc.freeze()  # so that later collections do not walk the modules that this task has imported
    while True:
        server.do_next_task()
        free_garbage()


def _lower_priority() -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            import psutil

            psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            os.nice(5)
