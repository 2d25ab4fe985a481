"""Mistakes in plain words. Import it when it is needed: a sketch can start without it."""

from collections.abc import Mapping
from pathlib import Path

from engine.live.problem import Problem


def explain(error: BaseException, path: Path, texts: Mapping[Path, str]) -> Problem:
    if isinstance(error, Problem):
        return error
    line, entry = 0, error.__traceback__
    if isinstance(error, SyntaxError) and Path(error.filename or "") in texts:
        path, line, entry = Path(error.filename or ""), error.lineno or 0, None
    while entry:
        if (file := Path(entry.tb_frame.f_code.co_filename)) in texts:
            path, line = file, entry.tb_lineno
        entry = entry.tb_next
    text = "".join(texts.get(path, "").split("\n")[line - 1 : line]).strip()
    return Problem(f"{type(error).__name__}: {error}", "", path, line, text)


def notes(path: Path, text: str) -> tuple[Problem, ...]:
    return ()
