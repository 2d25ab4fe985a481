"""A process for runs that nobody watches: checks, look-ahead, exports, sweeps and commands.

This is the parent's side. job_server.py is what runs in that process.
"""

import math
import threading
from collections import deque
from collections.abc import Callable
from time import monotonic
from typing import Any, Generic, TypeVar

from engine.errors import UserError
from engine.worker.process.child import Child, Ended
from engine.worker.process.spawn import spawn
from engine.worker.process.wire import Cancel, Outcome, Progress, Task

Result = TypeVar("Result", covariant=True)
CANCELLED = Outcome(error=UserError("It was cancelled."))
LET_FINISH = 0.3  # seconds for a cancelled job, as that is quicker than a new process


class Job(Generic[Result]):
    """A call that has been handed to a background process."""

    def __init__(self, task: Task, process: "BackgroundProcess") -> None:
        self.task = task
        self.progress = 0.0  # up to 1
        self._process = process
        self._outcome = Outcome()
        self._done = threading.Event()

    @property
    def done(self) -> bool:
        return self._done.is_set()

    def wait(self, seconds: float = math.inf) -> bool:
        """Whether it is done by then."""
        deadline = monotonic() + seconds
        while not self.done and (left := deadline - monotonic()) > 0:
            self._done.wait(min(left, 0.1))  # on Windows, Ctrl+C cannot end a wait
        return self.done

    def result(self) -> Result:
        """Waits for it. Raises what the job raised, or a Problem if its process was lost."""
        self.wait()
        if self._outcome.error:
            raise self._outcome.error
        result: Result = self._outcome.result
        return result

    def cancel(self) -> None:
        self._process.cancel(self)

    def finish(self, outcome: Outcome) -> None:
        if not self.done:
            self._outcome = outcome
            self._done.set()


class BackgroundProcess:
    """Does jobs in order. `timeout` is the seconds that one call of a sketch may take."""

    def __init__(self, timeout: float = 10.0, *, for_real: bool = False) -> None:
        """Unless it is `for_real`, as a command's is, it gives way to other processes."""
        self._timeout = timeout
        self._for_real = for_real
        self._child: Child | None = None
        self._jobs: deque[Job[Any]] = deque()  # the first is under way
        self._lock = threading.RLock()

    def submit(self, function: Callable[..., Result], *arguments: object) -> Job[Result]:
        """The function must be at the top level of a module."""
        job: Job[Result] = Job(Task(function, arguments), self)
        with self._lock:
            self._jobs.append(job)
            if len(self._jobs) == 1:
                self._begin_next()
        return job

    def cancel(self, job: Job[Any]) -> None:
        with self._lock:
            job.finish(CANCELLED)
            if self._child and self._is_under_way(job):
                self._child.send(Cancel())
                timer = threading.Timer(LET_FINISH, self._abandon, [job])
                timer.daemon = True
                timer.start()
            elif job in self._jobs:
                self._jobs.remove(job)

    def close(self, *, wait: bool = True) -> None:
        """Cancel every job, and end the process. A later job starts another."""
        with self._lock:
            child = self._child
            self._child = None
            while self._jobs:
                self._jobs.pop().finish(CANCELLED)
        if child:
            child.close(wait=wait)

    def _is_under_way(self, job: Job[Any]) -> bool:
        return bool(self._jobs) and job is self._jobs[0]

    def _begin_next(self) -> None:
        if not self._jobs:
            return
        if self._child is None:
            call = f"serve(float('{self._timeout}'), {self._for_real})"
            code = f"from engine.worker.process.job_server import serve; {call}"
            self._child = Child(spawn(code), self._hear)
            self._child.limit(self._timeout)
        self._child.send(self._jobs[0].task)

    def _hear(self, child: Child, message: object) -> None:
        with self._lock:
            if child is not self._child:
                return
            if isinstance(message, Ended):
                self._child = None
                message = Outcome(error=message.problem)
            if not self._jobs:
                return
            match message:
                case Progress(share):
                    self._jobs[0].progress = share
                case OSError() if self._for_real:  # nobody reads its output
                    self._jobs[0].finish(Outcome(error=message))
                case Outcome():
                    self._jobs.popleft().finish(message)
                    self._begin_next()

    def _abandon(self, job: Job[Any]) -> None:
        """End the process, if it is still on a job that was cancelled."""
        with self._lock:
            if self._child and self._is_under_way(job):
                self._child.close(wait=False)
                self._child = None
                self._jobs.popleft()
                self._begin_next()
