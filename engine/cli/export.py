"""springlab trace and render: a run's values as CSV, or its picture or animation as a file."""

from argparse import Namespace
from contextlib import closing

from engine.cli.options import source_of
from engine.cli.output import make_folder_for, require_suffix, say_written, wait_showing_progress
from engine.errors import UserError
from engine.live.history.replay import Replay
from engine.worker.jobs import export
from engine.worker.process.background import BackgroundProcess


def trace_command(options: Namespace) -> int:
    names = [name.strip() for name in options.vars.split(",") if name.strip()]
    added = _added_columns(options)
    with closing(BackgroundProcess(options.timeout, for_real=True)) as process:
        process.submit(export.trace, _replay(options), names, added).result()
    return 0


def render_command(options: Namespace) -> int:
    suffix = require_suffix(options.output, *export.SUFFIXES)
    added = _added_columns(options)
    if added and suffix != ".csv":
        raise UserError("--with adds columns to a table, so the file must end in .csv.")
    replay = _replay(options)
    make_folder_for(options.output)
    with closing(BackgroundProcess(options.timeout, for_real=True)) as process:
        job = process.submit(export.save, replay, options.output.absolute(), True, added)
        wait_showing_progress(job)
    say_written(options.output)
    return 0


def _added_columns(options: Namespace) -> list[str]:
    """Parse --with."""
    kinds = [kind.strip() for typed in options.with_ for kind in typed.split(",")]
    for kind in kinds:
        if kind not in export.ADDED_COLUMNS:
            raise UserError(f"--with takes any of {', '.join(export.ADDED_COLUMNS)}, not “{kind}”.")
    return kinds


def _replay(options: Namespace) -> Replay:
    return Replay(source_of(options), last=options.frames)
