"""Starts a Python that dies with this process, even if this is killed and that is stuck in C."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

BOOT = (
    # Importing makes no garbage worth looking for. Each child calls memory.start_collecting().
    "import gc; gc.disable(); "
    # This same engine, with nothing that lies beside it put ahead of the standard library.
    "import sys; sys.path.insert(0, {root!r}); import engine; sys.path.append(sys.path.pop(0)); "
)


class Spawned(NamedTuple):
    process: "subprocess.Popen[bytes]"
    kill: Callable[[], None]  # ends it, and whatever it has started


def spawn(code: str, descriptors: Sequence[int] = ()) -> Spawned:
    """Run this code in a new Python, which inherits these file descriptors."""
    arguments = ["-P", "-c", BOOT.format(root=str(Path(__file__).parents[3])) + code]
    # With one hash seed, a set of strings has the same order in every run.
    environment = {**os.environ, "PYTHONHASHSEED": "0", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    # numpy would start a thread for each core. They spin at first, and each takes tens of MB.
    environment.setdefault("OPENBLAS_NUM_THREADS", "1")
    return _spawn(arguments, environment, descriptors)


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    EXTENDED_LIMITS = 9
    KILL_ON_CLOSE = 0x2000
    SET_QUOTA_AND_TERMINATE = 0x0101

    def _spawn(arguments: list[str], environment: dict[str, str], _: Sequence[int]) -> Spawned:
        """Windows ends the processes of a job when the last handle to that job is closed."""
        # A venv's python.exe only launches the real one, which is the one to watch and to end.
        python = getattr(sys, "_base_executable", sys.executable)
        if python != sys.executable:
            environment["__PYVENV_LAUNCHER__"] = sys.executable
        process = subprocess.Popen(
            [python, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=environment,
            creationflags=subprocess.CREATE_NO_WINDOW,
        )
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = wintypes.HANDLE
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION: its flags follow two 64-bit times.
        limits = (wintypes.DWORD * (36 if sys.maxsize > 2**32 else 28))()
        limits[4] = KILL_ON_CLOSE
        kernel.SetInformationJobObject(job, EXTENDED_LIMITS, limits, ctypes.sizeof(limits))
        handle = wintypes.HANDLE(kernel.OpenProcess(SET_QUOTA_AND_TERMINATE, False, process.pid))
        kernel.AssignProcessToJobObject(job, handle)
        kernel.CloseHandle(handle)

        def kill() -> None:
            kernel.CloseHandle(job)
            with suppress(OSError):
                process.kill()
            process.wait()

        return Spawned(process, kill)

else:

    def _spawn(arguments: list[str], environment: dict[str, str], fds: Sequence[int]) -> Spawned:
        """A shell waits on a pipe from this process, and kills the child's group when it closes."""
        process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=environment,
            pass_fds=fds,
            start_new_session=True,  # so Ctrl+C comes only to the parent, which tidies up
        )
        shell = subprocess.Popen(
            ["/bin/sh", "-c", f"read line; kill -s KILL -- -{process.pid}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

        def kill() -> None:
            # Closing the shell's pipe kills the group. That comes before the child is reaped, while
            # its process id cannot yet be another's.
            shell.communicate()
            with suppress(OSError):  # in case something else had ended the shell
                os.kill(process.pid, signal.SIGKILL)
            process.wait()

        return Spawned(process, kill)
