"""Memory through which pictures go to the window: a pipe is too slow for that.

The window shows a picture straight from its slot, which stays taken until it has a newer one.
"""

import mmap
import os
import sys
from collections.abc import Collection

MAX_PIXELS = 4100 * 4100
SLOT_BYTES = 4 * MAX_PIXELS
SLOTS = 3  # for the picture that is shown, one that has arrived, and one on its way
FLAGS = SLOTS * SLOT_BYTES  # from here, a byte for each slot says whether it is taken
SIZE = FLAGS + SLOTS


class SharedPixels:
    def __init__(self, handle: int | None = None) -> None:
        """New memory, or that of another process's `handle`. Only what is written takes room."""
        self.descriptors: tuple[int, ...] = ()  # for a child to inherit
        if sys.platform == "win32":
            self.handle = int.from_bytes(os.urandom(8)) if handle is None else handle
            memory = mmap.mmap(-1, SIZE, f"springlab-{self.handle}")
        else:
            self.handle = _nameless_file(SIZE) if handle is None else handle
            memory = mmap.mmap(self.handle, SIZE)
            self.descriptors = (self.handle,)
        self._memory = memoryview(memory)
        self._is_taken = self._memory[FLAGS:]

    @property
    def is_full(self) -> bool:
        return all(self._is_taken)

    def put(self, data: memoryview) -> int:
        """Copy a picture to a free slot, and return its number."""
        slot = self._is_taken.tolist().index(False)
        self.view(slot, len(data))[:] = data
        self._is_taken[slot] = True
        return slot

    def view(self, slot: int, length: int) -> memoryview:
        start = slot * SLOT_BYTES
        return self._memory[start : start + length]

    def free(self, slot: int) -> None:
        self._is_taken[slot] = False

    def free_all_but(self, slots: Collection[int]) -> None:
        for slot in range(SLOTS):
            self._is_taken[slot] = slot in slots

    def close(self) -> None:
        """The memory itself lasts for as long as there is a view of it."""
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
