"""Reading a learner's files, and replacing them so that a crash never leaves half of one."""

import errno
import os
import shutil
from importlib.util import decode_source
from pathlib import Path

MAX_BYTES = 1_000_000


class Refusal(Exception):
    """Something that cannot be done. The message tells a beginner why."""


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise Refusal(f"{path.name} is larger than 1 MB, the most that springlab opens.")
    return data


def decode(data: bytes, path: Path) -> str:
    try:
        return decode_source(data)
    except (SyntaxError, UnicodeError):
        raise Refusal(
            f"{path.name} is not saved as UTF-8. In your editor, choose Save As and pick UTF-8."
        ) from None


def write_atomically(path: Path, data: bytes, *, replacing: bytes | None = None) -> None:
    """Swap in new contents; with `replacing`, only while the file still holds those bytes."""
    target = path.resolve()  # so that a symlink stays a link
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        # Renaming over a read-only file would succeed, so ask first.
        if target.exists() and not (target.stat().st_mode & 0o200 and os.access(target, os.W_OK)):
            raise PermissionError(errno.EACCES, "it is read-only")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            if replacing is not None and target.read_bytes() != replacing:
                raise Refusal(f"{path.name} has been saved since, so it was left as it is.")
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot write {path.name}: {error.strerror}.") from None
