"""What the commands share for their output."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from engine.errors import UserError

if TYPE_CHECKING:  # every launch imports this file
    from engine.worker.process.background import Job

JobResult = TypeVar("JobResult")


def print_errors(*messages: object) -> None:
    """Print each on a line of standard error."""
    for message in messages:
        print(message, file=sys.stderr)


def require_suffix(output: Path, *allowed: str) -> str:
    """The file's suffix in lower case, with .html for .htm. Raises UserError for any other."""
    suffix = output.suffix.lower()
    if suffix == ".htm":
        suffix = ".html"
    if suffix in allowed:
        return suffix
    *others, last = allowed
    choices = f"{', '.join(others)} or {last}" if others else last
    raise UserError(f"{output} must end in {choices}.")


def make_folder_for(output: Path) -> None:
    with suppress(OSError):  # writing the file will say what is wrong
        output.parent.mkdir(parents=True, exist_ok=True)


def say_written(output: Path) -> None:
    """On standard error, as what a sketch prints may be wanted alone."""
    print_errors(f"Wrote {output}")


def wait_showing_progress(job: "Job[JobResult]") -> JobResult:
    """A job's result. While a long one runs, a terminal is shown how far it has got."""
    if sys.stderr.isatty() and not job.wait(0.5):
        while not job.wait(0.1):
            print(f"\r{job.progress:.0%} (Ctrl+C cancels)", end="", file=sys.stderr)
        print("\r" + " " * 24 + "\r", end="", file=sys.stderr)  # wipes that line
    return job.result()
