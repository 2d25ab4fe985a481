"""Notices saves, by content: times and sizes miss two quick saves, and renames fool handles."""

import time
from collections.abc import Callable
from pathlib import Path

from engine.files import Refusal, read_bytes

SETTLE_SECONDS = 0.4


class Watcher:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.known: dict[Path, bytes | None] = {}  # None for a file that cannot be read
        self._clock = clock
        self._pending: tuple[dict[Path, bytes | None], float] | None = None

    def has_news(self) -> bool:
        """True when a file differs from what is known, and the editor seems done with it."""
        current = {path: contents(path) for path in self.known}
        if current == self.known:
            self._pending = None
            return False
        if not any(_cut_short(self.known[path], data) for path, data in current.items()):
            return True
        if self._pending is None or self._pending[0] != current:
            self._pending = current, self._clock()
        return self._clock() - self._pending[1] >= SETTLE_SECONDS

    def catch_up(self) -> None:
        self.known = {path: contents(path) for path in self.known}


def contents(path: Path) -> bytes | None:
    try:
        return read_bytes(path)
    except Refusal:
        return None


def _cut_short(old: bytes | None, new: bytes | None) -> bool:
    """Half a file can be valid Python, so a shorter save without the old ending gets time."""
    if old == new:
        return False
    if not new:
        return True
    if not old or new.count(b"\n") >= old.count(b"\n"):
        return False
    ending = old.rstrip().rpartition(b"\n")[2].strip()
    return new.count(ending) < old.count(ending)
