"""How much memory a process is using, which variable is to blame, and giving some back."""

import gc
import re
import sys
from contextlib import suppress
from pathlib import Path
from types import FunctionType, ModuleType

WORTH_BLAMING = 50e6  # bytes


def memory_of(pid: int) -> int:
    """With what has been paged out, as a laptop that is short of memory does long before 2 GB."""
    if sys.platform == "linux":
        return _linux_memory(pid)
    return _memory_by_psutil(pid)


def _linux_memory(pid: int) -> int:
    """psutil leaves out swap, or else takes a long time to add it up."""
    try:
        status = Path(f"/proc/{pid}/status").read_bytes()
    except OSError:
        return 0
    return 1024 * sum(map(int, re.findall(rb"Vm(?:RSS|Swap):\s*(\d+) kB", status)))


def _memory_by_psutil(pid: int) -> int:
    import psutil

    try:
        usage = psutil.Process(pid).memory_info()
    except psutil.Error:
        return 0
    windows_private = getattr(usage, "private", 0)
    return int(max(usage.rss, windows_private, _macos_footprint(pid)))


def _macos_footprint(pid: int) -> int:
    """macOS compresses a list that only grows, and psutil counts only what is not compressed."""
    if sys.platform == "darwin":
        import ctypes

        usage = (ctypes.c_uint64 * 12)()  # struct rusage_info_v0; it stays zero on failure
        ctypes.CDLL(None).proc_pid_rusage(pid, 0, usage)
        return int(usage[9])  # ri_phys_footprint
    return 0


def start_collecting() -> None:
    """Turn on the collector of garbage, which a child is started without, once it has imported."""
    gc.freeze()  # or each edit and each full collection would walk every imported module
    # A frame makes thousands of tuples, which the collector lets go of at its second look. If those
    # looks are far apart, one takes longer than a frame.
    gc.set_threshold(5000, 1, 200)
    gc.enable()


def free_garbage() -> None:
    """For when something large is finished with, such as a run and its history.

    Those are full of cycles, and Python looks for old cycles only rarely. The C library of most
    Linux systems then keeps what is freed, unless it is told not to.
    """
    gc.collect()
    if sys.platform == "linux":
        import ctypes

        with suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)


def largest_of(variables: dict[str, object]) -> str:
    """The name of the one that holds the most, if that is much."""
    own = [name for name in list(variables) if not name.startswith("__")]
    sizes = {name: _rough_bytes(variables.get(name)) for name in own}
    largest = max(sizes, key=sizes.__getitem__, default="")
    return largest if sizes.get(largest, 0) > WORTH_BLAMING else ""


def _rough_bytes(value: object, depth: int = 4) -> float:
    """About how many bytes a value holds, judged by a few of its parts."""
    if isinstance(value, type | ModuleType | FunctionType):
        return 0
    parts = value if type(value) is list else gc.get_referents(value)
    size: float = sys.getsizeof(value, 0)
    if parts and depth:
        sample = parts[:: len(parts) // 5 + 1]
        size += sum(_rough_bytes(part, depth - 1) for part in sample) * len(parts) / len(sample)
    return size
