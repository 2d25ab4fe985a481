"""Watches the calls of a sketch from inside its process, at no cost to those that are quick.

A thread tells the parent where a long call is, and interrupts it when it is out of time, so that
its state survives. A call that is stuck inside C keeps that thread from running; faulthandler,
which needs no turn of Python's, then writes the line to stderr, and the parent does the rest.
"""

import faulthandler
import math
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from types import FrameType

from engine.advice.problem import stopped_after
from engine.live.running.disk import is_importing
from engine.live.running.user_code import CallUnderWay, activity
from engine.worker.process.memory import largest_of
from engine.worker.process.wire import (
    STUCK_SECONDS,
    TICK,
    AboutToRun,
    Busy,
    CodePlace,
    NotBusy,
    Oversized,
)

IMPORT_SECONDS = 20  # a large library is slow, not stuck
LIBRARY_LOAD_SECONDS = 3  # for one compiled file, which a virus scanner may be reading
IDLE_TICK = 1.5  # seconds between looks while only a thread of the sketch's could be running
STDERR = 2


class Guard:
    def __init__(self) -> None:
        self.patience = math.inf  # the seconds that a call may take
        self._is_uninterruptible = False
        self._call_to_stop: CallUnderWay | None = None
        self._seconds = 0.0  # that the call under way had taken at the last look
        self._is_idle = False
        self._wake_up = threading.Event()

    def start(self, send: Callable[[object], None], each_tick: Callable[[], None]) -> None:
        activity.is_guarded = True
        activity.on_new_file = lambda file: send(AboutToRun(file))
        signal.signal(signal.SIGINT, self._on_signal)
        faulthandler.enable(STDERR)
        # Code that prints or calls numpy keeps letting go of the interpreter and taking it back,
        # which starves any thread that waits patiently. faulthandler would then think it stuck, and
        # reading the stack of code that is running can crash the process.
        sys.setswitchinterval(1e-6)
        threading.Thread(target=self._watch, args=[send, each_tick], daemon=True).start()

    @contextmanager
    def uninterruptible(self) -> Iterator[None]:
        """For work that must not be left half done, such as sending a message."""
        self._is_uninterruptible = True
        try:
            yield
        finally:
            self._is_uninterruptible = False

    @contextmanager
    def idle(self) -> Iterator[None]:
        """For a wait that may be long. Looking less often meanwhile spares the battery."""
        self._is_idle = True
        try:
            yield
        finally:
            self._is_idle = False
            # Set here, as the next call may be stuck before the guard's thread has had a turn.
            _dump_stacks_after(STUCK_SECONDS)
            self.look_now()

    def look_now(self) -> None:
        self._wake_up.set()

    def blame_memory(self) -> Oversized:
        return Oversized(largest_of(activity.variables), _place_in(_main_frame()))

    def _watch(self, send: Callable[[object], None], each_tick: Callable[[], None]) -> None:
        long_call = None  # as of the last look
        import_seconds = 0.0  # of that call, which are not counted against it
        importing = False
        last_look = monotonic()
        while True:
            was_late = self._wait_for_next_look(importing)
            each_tick()
            call = activity.call
            importing = is_importing(_main_frame())
            now = monotonic()
            if call is not long_call:
                import_seconds = 0.0
            if call and importing:
                import_seconds += now - max(last_look, call.began)
            self._seconds = now - call.began - min(import_seconds, IMPORT_SECONDS) if call else 0.0
            if call and self._seconds > TICK:
                send(Busy(call.name, self._seconds, _place_in(_main_frame())))
                if self._seconds > self.patience and not importing:
                    self._call_to_stop = call
                    _interrupt_main_thread()
            elif long_call or was_late:
                send(NotBusy())
            long_call = call if self._seconds > TICK or import_seconds else None
            last_look = now

    def _wait_for_next_look(self, importing: bool) -> bool:
        """Returns whether the wait was so long that it may have set off a dump."""
        is_idle = self._is_idle
        # Loading a library can hold Python up too, and going on in mid-dump can crash it.
        seconds_to_dump = LIBRARY_LOAD_SECONDS if importing or is_idle else STUCK_SECONDS
        began = monotonic()
        # Setting this timer again and again keeps it from ever firing, unless Python is stuck.
        _dump_stacks_after(seconds_to_dump)
        self._wake_up.wait(IDLE_TICK if is_idle else TICK)
        self._wake_up.clear()
        return monotonic() - began > STUCK_SECONDS - TICK

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        """Only the sketch's own work is cut short, never springlab's. The next tick tries again."""
        call = self._call_to_stop
        self._call_to_stop = None
        if (
            call
            and call is activity.call
            and _place_in(frame).path
            and not self._is_uninterruptible
        ):
            raise stopped_after(call.name, self._seconds)


def _dump_stacks_after(seconds: float) -> None:
    faulthandler.dump_traceback_later(seconds, repeat=True, file=STDERR)


def _main_frame() -> FrameType | None:
    return sys._current_frames().get(threading.main_thread().ident or 0)


def _place_in(frame: FrameType | None) -> CodePlace:
    """The innermost line of the learner's on this stack."""
    while frame and frame.f_code.co_filename not in activity.files:
        frame = frame.f_back
    if frame is None:
        return CodePlace()
    return CodePlace(Path(frame.f_code.co_filename), frame.f_lineno or frame.f_code.co_firstlineno)


def _interrupt_main_thread() -> None:
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)  # which, unlike interrupt_main(), ends a time.sleep()
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


guard = Guard()
