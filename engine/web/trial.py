"""Runs a sketch briefly, to find its helpers and files, and to take the picture that a page shows.

It runs the learner's code, so it belongs in a background process.
"""

import functools
import os
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from engine.advice.problem import Problem, ProblemKind
from engine.api.basics.checks import FILE_FOUND
from engine.live.running.disk import is_importing
from engine.live.running.run import Run
from engine.live.running.user_code import activity
from engine.live.source.source import Source
from engine.paint.painter import Painter

FRAMES = 20
PICTURE_SIDE = 800  # pixels


class LineInFile(NamedTuple):
    path: Path
    line: int


@dataclass
class ShortRun:
    """A run after its first few frames, and the painter that has its picture."""

    run: Run
    painter: Painter
    files: dict[Path, LineInFile]  # all that the sketch has read, each with the line that did


def try_out(source: Source) -> ShortRun:
    """Raises the Problem of a sketch that fails. One that blows up may be meant to."""
    # As on the page, open("names.txt") then means the file beside the sketch.
    with chdir(source.path.parent), _noting_files() as files:
        run = Run(source, drawing=True)
        painter = Painter(PICTURE_SIDE / max(run.frame.size))
        painter.paint(run.frame, replay=True)
        try:
            while run.frame_count < FRAMES and run.step():
                painter.paint(run.frame, replay=True)
        except Problem as problem:
            if problem.kind is not ProblemKind.BLOW_UP:
                raise
    return ShortRun(run, painter, files)


_files_read: list[dict[Path, LineInFile]] = []  # of the trial that is under way, if one is


@contextmanager
def _noting_files() -> Iterator[dict[Path, LineInFile]]:
    _install_hook()
    _files_read.append({})
    try:
        yield _files_read[-1]
    finally:
        _files_read.pop()


@functools.cache
def _install_hook() -> None:
    sys.addaudithook(_audit)  # for good, as Python cannot take one out


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    """Note a file that loadImage() or the like has found, or that the sketch opens for itself."""
    if not (_files_read and event in (FILE_FOUND, "open")) or isinstance(arguments[0], int):
        return
    frame: FrameType | None = sys._getframe()
    if is_importing(frame):
        return
    while frame and frame.f_code.co_filename not in activity.files:
        if event == "open" and frame.f_globals.get("__name__", "").startswith("engine.api."):
            return  # such as a font for text()
        frame = frame.f_back
    path = Path(os.fsdecode(arguments[0])).absolute()
    if frame and path.is_file():
        _files_read[-1].setdefault(path, LineInFile(Path(frame.f_code.co_filename), frame.f_lineno))
