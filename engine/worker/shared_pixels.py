"""Memory through which one picture at a time goes to the window: a pipe is too slow for that."""

import mmap
import os
import sys

MAX_PIXELS = 4100 * 4100
FLAG = 4 * MAX_PIXELS  # the place of a byte that is 1 while a picture waits to be taken


class SharedPixels:
    def __init__(self, handle: int | None = None) -> None:
        """New memory, or that of another process's `handle`. Only what is written takes room."""
        self.descriptors: tuple[int, ...] = ()  # for a child to inherit
        if sys.platform == "win32":
            self.handle = int.from_bytes(os.urandom(8)) if handle is None else handle
            self._memory = mmap.mmap(-1, FLAG + 1, f"springlab-{self.handle}")
        else:
            self.handle = _nameless_file(FLAG + 1) if handle is None else handle
            self._memory = mmap.mmap(self.handle, FLAG + 1)
            self.descriptors = (self.handle,)

    @property
    def is_full(self) -> bool:
        return bool(self._memory[FLAG])

    def holds(self, data: memoryview) -> bool:
        """Whether the last picture was this one, which must be a view of a whole bytearray."""
        assert isinstance(data.obj, bytearray)
        with memoryview(self._memory) as memory:
            return data.obj == memory[: len(data)]  # many times as quick as comparing two views

    def put(self, data: memoryview) -> None:
        self._memory[: len(data)] = data
        self._memory[FLAG] = 1

    def take(self, across: int, down: int) -> bytes:
        data = self._memory[: 4 * across * down]
        self.clear()
        return data

    def clear(self) -> None:
        self._memory[FLAG] = 0

    def close(self) -> None:
        self._memory.close()
        for descriptor in self.descriptors:
            os.close(descriptor)


def _nameless_file(size: int) -> int:
    if sys.platform == "linux" and hasattr(os, "memfd_create"):  # conda's Python lacks it
        descriptor = os.memfd_create("springlab")
    else:
        import tempfile

        with tempfile.TemporaryFile() as file:
            descriptor = os.dup(file.fileno())
    os.ftruncate(descriptor, size)
    return descriptor
