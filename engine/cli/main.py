"""The command line: its grammar, the file that performs each command, and the exit status."""

import errno
import os
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path

from engine import __version__
from engine.cli.output import print_errors
from engine.errors import UserError

TARGET_HELP = "a lesson's number or id, or a sketch's path"
# The file in this folder that performs each command, in a function such as `run_command`.
# Only the one that is needed is imported.
COMMAND_FILES = {
    "run": "window",
    "list": "check",
    "check": "check",
    "hint": "hint",
    "trace": "export",
    "render": "export",
    "publish": "publish",
    "sweep": "sweep",
    "new": "folders",
    "init": "folders",
    "restore": "folders",
    "update": "folders",
    "report": "report",
}


def main(arguments: list[str] | None = None) -> int:
    """Perform a command, and return its exit status.

    That is 0 if it is done, 1 if the sketch or a challenge failed, and 2 for wrong usage or a
    mistake in lessons.toml.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    defaults = Namespace(command="run", course=None, target=None, bare=False, set=[], seed=0)
    options = _parser().parse_args(arguments, defaults)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        return _perform(options)
    except KeyboardInterrupt:
        return 130  # what shells give for Ctrl+C
    except OSError as error:
        # A closed pipe, as in `springlab trace ... | head`. Windows calls it an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL) or error.filename:
            raise
        with suppress(OSError):  # so that the flush at exit does not complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _perform(options: Namespace) -> int:
    module = import_module(f"engine.cli.{COMMAND_FILES[options.command]}")
    command = getattr(module, f"{options.command}_command")
    try:
        return int(command(options))
    except Exception as error:
        return _status_after(error)
    finally:
        if sys.stdout:  # pythonw has none
            sys.stdout.flush()


def _status_after(error: Exception) -> int:
    """Print an error that is meant for the user, and raise any other."""
    from engine.advice.problem import Problem
    from engine.course.schema import LessonsError

    if isinstance(error, Problem):
        print_errors(error)
        return 1
    if isinstance(error, UserError | LessonsError):
        print_errors(f"springlab: {error}")
        return 2
    raise error


def _parser() -> ArgumentParser:
    # Options that several commands share. Each of these parsers includes the one before.
    with_course = ArgumentParser(add_help=False)
    # It may come before or after the command, so a command's default must not overwrite it.
    with_course.add_argument(
        "--course", type=Path, metavar="DIR", default=SUPPRESS, help="the course folder"
    )
    with_tweaks = ArgumentParser(add_help=False, parents=[with_course])
    with_tweaks.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE", help="tweak a top-level number"
    )
    with_tweaks.add_argument("--seed", type=int, default=0, help="for random numbers (default 0)")
    with_timeout = ArgumentParser(add_help=False, parents=[with_tweaks])
    with_timeout.add_argument(
        "--timeout", type=_seconds, default=10.0, help="seconds that one call may take (default 10)"
    )
    with_frames = ArgumentParser(add_help=False, parents=[with_timeout])
    with_frames.add_argument("target", help=TARGET_HELP)
    with_frames.add_argument("--frames", type=_count, required=True, metavar="N")
    with_frames.add_argument(
        "--with",
        dest="with_",
        action="append",
        default=[],
        metavar="A,B",
        help="more columns for a table: any of time, exact and energy",
    )

    parser = ArgumentParser(
        prog="springlab",
        description="Spring lessons in Python. With no command, opens the course.",
        parents=[with_course],
    )
    parser.add_argument("--version", action="version", version=f"springlab {__version__}")
    add_command = parser.add_subparsers(dest="command", metavar="COMMAND").add_parser

    run = add_command("run", parents=[with_tweaks], help="open one sketch")
    run.add_argument("target", help=TARGET_HELP)
    run.add_argument("--bare", action="store_true", help="show only the canvas")

    add_command("list", parents=[with_course], help="list the lessons and your progress")

    trace = add_command("trace", parents=[with_frames], help="print a sketch's values as CSV")
    trace.add_argument("--vars", default="", metavar="A,B", help="the variables to print")

    render = add_command("render", parents=[with_frames], help="save a picture or an animation")
    render.add_argument("-o", "--output", type=Path, required=True, help="a .png, .gif or .csv")

    publish = add_command("publish", parents=[with_timeout], help="make a web page that runs")
    publish.add_argument(
        "targets", nargs="*", metavar="TARGET", help=f"{TARGET_HELP} (default: the spring lessons)"
    )
    publish.add_argument("-o", "--output", type=Path, required=True, help="a .html")
    publish.add_argument("--pyodide", metavar="ADDRESS", help="of your own copy of Pyodide")

    check = add_command("check", parents=[with_timeout], help="check the challenges")
    check.add_argument("lesson", nargs="?", help="a lesson's number or id (default: all)")
    check.add_argument("--only", metavar="ID", help="one challenge or build step")

    hint = add_command("hint", parents=[with_course], help="print a build step's edit as a diff")
    hint.add_argument("lesson", help="a lesson's number or id")
    hint.add_argument("id", help="one of its build steps")

    sweep = add_command(
        "sweep", parents=[with_timeout], help="measure many runs as a number varies"
    )
    sweep.add_argument("target", help=TARGET_HELP)
    sweep.add_argument("--vary", required=True, metavar="NAME=FROM..TO")
    sweep.add_argument("--steps", type=_count, default=11, metavar="N", help="(default 11)")
    sweep.add_argument("--measure", action="append", required=True, metavar="MEASURE:VARIABLE")
    sweep.add_argument("--frames", type=_count, default=600, metavar="N", help="(default 600)")
    sweep.add_argument("--with", dest="with_", choices=["time"], help="period and settle in time")
    sweep.add_argument("--fit", choices=["line", "power"], default="none", help="a curve to fit")
    sweep.add_argument("-o", "--output", type=Path, help="a .csv, or a plot as .png")

    new = add_command("new", parents=[with_course], help="start a sketch of your own")
    new.add_argument("name")

    init = add_command("init", parents=[with_course], help="make a course folder")
    init.add_argument("folder", type=Path)

    restore = add_command(
        "restore", parents=[with_course], help="put a lesson's original sketch back"
    )
    restore.add_argument("lesson", help="a lesson's number or id")

    update = add_command(
        "update", parents=[with_course], help="bring handed-out folders up to date"
    )
    update.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")

    report = add_command("report", parents=[with_course], help="tabulate the progress of a class")
    report.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    report.add_argument("-o", "--output", type=Path, help="a .csv or .html")
    return parser


def _count(text: str) -> int:
    if not text.strip().isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a whole number, 0 or more")
    return int(text)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
