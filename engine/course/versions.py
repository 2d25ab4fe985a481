"""Earlier versions of one file, kept on disk so that they outlast the window."""

import os
import time
import zlib
from contextlib import suppress
from pathlib import Path

from engine.errors import UserError
from engine.files import read_bytes, write_atomically

MOST = 40  # versions of a file, besides those that are kept for good
RECENT = 15  # these all stay; older ones thin out with age
STAMP_DIGITS = 16
FOR_GOOD = ".kept.py"  # how the name of a version ends, if it is never thinned out


class VersionStore:
    """A folder of versions, each named for the microsecond at which it was kept.

    `root` has such a folder for each file. With no root, no version is kept.
    """

    def __init__(self, root: Path | None, path: Path) -> None:
        self._folder = _folder_for(root, path) if root else None
        self._provisional: Path | None = None  # the latest version, if it is provisional

    def listed(self) -> list[Path]:
        """The versions, oldest first."""
        if self._folder:
            with suppress(OSError):
                return sorted(self._folder.glob("[0-9]" * STAMP_DIGITS + "*.py"))
        return []

    def keep(self, text: str, *, provisional: bool = False, for_good: bool = False) -> bool:
        """Add a version, and return whether the text is now safe.

        A `provisional` text is still being typed, so it replaces a provisional one just before it.
        One that is kept `for_good` is never thinned out.
        """
        if not self._folder:
            return False
        data = text.encode()
        versions = self.listed()
        superseded = self._provisional if provisional else None
        is_latest = bool(versions) and _holds(versions[-1], data)
        if for_good and is_latest and not _is_for_good(versions[-1]):
            superseded = versions[-1]
        elif is_latest or not data.strip():
            self._provisional = superseded
            return True
        version = self._folder / _next_name(versions, for_good=for_good)
        if not _write(version, data):
            return False
        self._provisional = version if provisional else None
        ordinary = [path for path in versions if not _is_for_good(path)]
        with suppress(OSError):
            if superseded:
                superseded.unlink()
            elif len(ordinary) >= MOST:
                _least_missed(ordinary, time_of(version)).unlink()
        return True

    def move_to(self, path: Path) -> None:
        """Follow a file that has been renamed."""
        if self._folder:
            folder = _folder_for(self._folder.parent, path)
            with suppress(OSError):
                for version in self.listed():
                    folder.mkdir(exist_ok=True)
                    version.replace(folder / version.name)
                self._folder.rmdir()
            self._folder = folder


def time_of(version: Path) -> float:
    """When a version was kept, in seconds since the epoch."""
    return _microsecond_of(version) / 1e6


def text_of(version: Path) -> str:
    return read_bytes(version).decode(errors="replace")


def _next_name(versions: list[Path], *, for_good: bool) -> str:
    """The name for a version that is kept now. It sorts after all of these."""
    microsecond = time.time_ns() // 1000
    if versions:  # the clock may have been put back
        microsecond = max(microsecond, _microsecond_of(versions[-1]) + 1)
    ending = FOR_GOOD if for_good else ".py"
    return f"{microsecond:0{STAMP_DIGITS}}{ending}"


def _write(version: Path, data: bytes) -> bool:
    """Write a version's file, and return whether that worked."""
    folder = version.parent
    try:
        # Level by level: a course folder that has been renamed must not be made again.
        for level in (folder.parent.parent, folder.parent, folder):
            level.mkdir(exist_ok=True)
        write_atomically(version, data)
    except (OSError, UserError):
        return False
    return True


def _microsecond_of(version: Path) -> int:
    return int(version.name[:STAMP_DIGITS])


def _is_for_good(version: Path) -> bool:
    return version.name.endswith(FOR_GOOD)


def _holds(version: Path, data: bytes) -> bool:
    with suppress(UserError):
        return read_bytes(version) == data
    return False


def _folder_for(root: Path, path: Path) -> Path:
    """The folder for a file's versions.

    It is named by where the file lies from the root, so that the two can move together.
    """
    location = path.absolute()
    if location.anchor == root.absolute().anchor:  # no relative path leads to another drive
        location = Path(os.path.relpath(location, root))
    checksum = zlib.crc32(os.fsencode(location.as_posix()))
    return root / f"{path.stem[:40]}-{checksum:08x}"


def _least_missed(versions: list[Path], now: float) -> Path:
    """The version that leaves the smallest gap for its age. The very first always stays."""
    ages = [now - time_of(version) for version in versions]
    candidates = range(1, len(ages) - RECENT)
    return versions[min(candidates, key=lambda number: ages[number - 1] / ages[number + 1])]
