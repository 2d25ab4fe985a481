"""A parent's handle on a process that runs a learner's code, and may hang, swell or die."""

import math
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from time import monotonic
from typing import Any, NamedTuple

from engine.advice.problem import Problem
from engine.errors import UserError
from engine.files import read_text
from engine.worker.process import wire
from engine.worker.process.memory import memory_of
from engine.worker.process.spawn import Spawned
from engine.worker.process.stack_dumps import StackDumps
from engine.worker.process.wire import STUCK_SECONDS, TICK, Busy, CodePlace, Oversized

MEMORY_LIMIT = 2 * 2**30
FASTEST_GROWTH = 4e9  # bytes a second, at which a process can fill memory
GRACE = 0.25  # seconds for a child to do what it is told, before it is killed
HANG_UP = b""


class Ended(NamedTuple):
    """The last that is heard of a child."""

    problem: Problem


class Child:
    """Four threads serve it: one writes to it, two read from it, and one watches over it."""

    def __init__(self, spawned: Spawned, receive: Callable[["Child", Any], None]) -> None:
        """`receive` is given each message of the child's, and then Ended, on another thread."""
        self._process, self._kill = spawned
        self._receive = receive
        self._outgoing: SimpleQueue[bytes] = SimpleQueue()
        self._dumps = StackDumps()
        self._long_call = ""  # the name of one that is under way
        self._call_began = 0.0
        self._place = CodePlace()  # where it was last seen to be
        self._blame: Oversized | None = None
        self._over = threading.Event()  # it has hung up, or we have
        self._closing = False
        self._wake_watcher = threading.Event()
        self.limit(math.inf)
        self._readers = [_start_thread(self._read), _start_thread(self._read_errors)]
        _start_thread(self._write)
        self._watcher = _start_thread(self._watch)

    def send(self, message: object) -> None:
        self._outgoing.put(wire.packed(message))

    def limit(self, seconds: float) -> None:
        """Kill it if a call goes on for longer, and the child does not end that call itself."""
        self._limit_set_at = monotonic()
        self._patience = seconds

    @property
    def busy(self) -> Busy | None:
        call = self._long_call
        return Busy(call, monotonic() - self._call_began, self._place) if call else None

    def close(self, *, wait: bool = True) -> None:
        """It has a moment to finish writing its files. Nothing more is received."""
        self._closing = True
        self._outgoing.put(HANG_UP)
        self._wake_watcher.set()
        if wait:
            self._watcher.join()

    def _write(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            for data in iter(self._outgoing.get, HANG_UP):
                pipe.write(data)
                pipe.flush()

    def _read(self) -> None:
        assert self._process.stdout
        try:
            with self._process.stdout as pipe:
                for message in wire.messages_from(pipe):
                    self._hear(message)
        finally:
            self._over.set()
            self._wake_watcher.set()

    def _hear(self, message: object) -> None:
        match message:
            case wire.Output(stream, text):
                if error := _echo(stream, text):
                    self._receive(self, error)
            case wire.AboutToRun(file):
                self._dumps.add_file(file)
            case Busy(call, seconds, place):
                self._call_began = monotonic() - seconds
                self._place = place
                self._long_call = call
                self._wake_watcher.set()
            case wire.NotBusy():
                self._long_call = ""
                self._place = CodePlace()
            case Oversized():
                self._blame = message
            case _ if not self._closing:
                self._long_call = ""
                self._receive(self, message)

    def _read_errors(self) -> None:
        assert self._process.stderr
        with self._process.stderr as pipe:
            while data := pipe.readline(4096):
                line = data.decode(errors="replace").rstrip("\r\n")
                if self._dumps.read(line):
                    self._follow_dump()
                else:
                    _echo("stderr", line + "\n")

    def _follow_dump(self) -> None:
        if found := self._dumps.learner_call():
            if not self._long_call:
                self._call_began = monotonic() - STUCK_SECONDS
            self._long_call, self._place = found
            self._wake_watcher.set()

    def _watch(self) -> None:
        problem = self._wait_for_trouble()
        if self._closing:
            self._over.wait(GRACE)
        self._kill()
        self._outgoing.put(HANG_UP)
        for reader in self._readers:
            reader.join(GRACE)
        if not self._closing:
            self._receive(self, Ended(problem or self._crash()))

    def _wait_for_trouble(self) -> Problem | None:
        """Returns a reason to kill the child, or None once either side has hung up."""
        memory = 0
        while True:
            # Unless a call is long, nothing can be wrong before the child could fill its memory.
            seconds_to_fill = 0 if self._long_call else (MEMORY_LIMIT - memory) / FASTEST_GROWTH
            self._wake_watcher.wait(max(seconds_to_fill, TICK / 2))
            self._wake_watcher.clear()
            if self._closing or self._over.is_set():
                return None
            if problem := self._overdue_call():
                return problem
            memory = memory_of(self._process.pid)
            if memory > MEMORY_LIMIT:
                return self._too_large()

    def _overdue_call(self) -> Problem | None:
        busy = self.busy
        has_had_notice = monotonic() - self._limit_set_at > GRACE
        if not (busy and busy.seconds > self._patience + GRACE and has_had_notice):
            return None
        cause = f"{busy.call} had not finished after {busy.seconds:.1f} s, and was stopped here."
        return self._problem(cause, "Look for a huge number, or something that waits.")

    def _crash(self) -> Problem:
        self._follow_dump()  # it came by another pipe, so it may have overtaken its file's name
        cause = "Python itself ended or crashed while it was running the sketch."
        return self._problem(cause, "Look at what the sketch asks of other libraries.")

    def _too_large(self) -> Problem:
        """Ask the child what is to blame. If it is stuck in C, a dump still gives the line."""
        self.send(Oversized())
        asked_at = monotonic()
        while not self._blame:
            has_line = self._long_call and self._place.path
            if monotonic() - asked_at > (GRACE if has_line else STUCK_SECONDS + TICK):
                break
            self._over.wait(0.005)
        blame = self._blame or Oversized()
        if blame.place.path:
            self._place = blame.place
        limit = f"{MEMORY_LIMIT / 2**30:g} GB"
        cause = f"The sketch was using more than {limit} of memory, and was stopped."
        if blame.variable:
            return self._problem(cause, f"{blame.variable} holds the most. Keep less in it.")
        return self._problem(cause, "Look for a huge number, or a list that only grows.")

    def _problem(self, cause: str, fix: str) -> Problem:
        path, line = self._place
        first_file = next(iter(self._dumps.files.values()), None)
        problem = Problem(cause, fix, path or first_file, line)
        if path and line:
            with suppress(UserError, IndexError):
                problem.text = read_text(path).split("\n")[line - 1].strip()
        return problem


def _echo(stream: str, text: str) -> OSError | None:
    """Print what the child has. Returns the error, if the stream is closed."""
    try:
        if file := getattr(sys, stream):  # under pythonw there is none
            file.write(text)
            file.flush()
    except OSError as error:
        return error
    except ValueError:
        pass
    return None


def _start_thread(target: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=target, daemon=True)
    thread.start()
    return thread
