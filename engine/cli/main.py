"""The command line."""

import argparse
import os
import sys
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path

from engine import __version__

TARGET = "a lesson's number or id, or a sketch's path"


def main(arguments: list[str] | None = None) -> int:
    """Exit status: 0 done, 1 the sketch or a challenge failed, 2 wrong usage or bad lessons."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Imported only now, so that --help and --version need not wait for pygame and numpy.
    from engine.cli import commands

    try:
        return commands.perform(options)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `springlab trace ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _parser() -> argparse.ArgumentParser:
    anywhere = argparse.ArgumentParser(add_help=False)
    anywhere.add_argument(
        "--course", type=Path, metavar="DIR", default=argparse.SUPPRESS, help="the course folder"
    )
    running = argparse.ArgumentParser(add_help=False, parents=[anywhere])
    running.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE", help="tweak a top-level number"
    )
    running.add_argument("--seed", type=int, default=0, help="for random numbers (default 0)")
    unseen = argparse.ArgumentParser(add_help=False, parents=[running])
    unseen.add_argument(
        "--timeout", type=_seconds, default=10.0, help="seconds that one call may take (default 10)"
    )
    framed = argparse.ArgumentParser(add_help=False, parents=[unseen])
    framed.add_argument("target", help=TARGET)
    framed.add_argument("--frames", type=_count, required=True, metavar="N")

    parser = argparse.ArgumentParser(
        prog="springlab",
        description="Spring lessons in Python. With no command, opens the course.",
        parents=[anywhere],
    )
    parser.add_argument("--version", action="version", version=f"springlab {__version__}")
    parser.set_defaults(target=None, bare=False, set=[], seed=0)
    add = parser.add_subparsers(dest="command", metavar="COMMAND").add_parser

    run = add("run", parents=[running], help="open one sketch")
    run.add_argument("target", help=TARGET)
    run.add_argument("--bare", action="store_true", help="show only the canvas")
    add("list", parents=[anywhere], help="list the lessons and your progress")
    trace = add("trace", parents=[framed], help="print a sketch's values as CSV")
    trace.add_argument("--vars", default="", metavar="A,B", help="the variables to print")
    render = add("render", parents=[framed], help="save a picture or an animation")
    render.add_argument("-o", "--output", type=Path, required=True, help="a .png, .gif or .csv")
    check = add("check", parents=[unseen], help="check the challenges")
    check.add_argument("lesson", nargs="?", help="a lesson's number or id (default: all)")
    add("new", parents=[anywhere], help="start a sketch of your own").add_argument("name")
    add("init", parents=[anywhere], help="make a course folder").add_argument("folder", type=Path)
    restore = add("restore", parents=[anywhere], help="put a lesson's original sketch back")
    restore.add_argument("lesson", help="a lesson's number or id")
    return parser


def _count(text: str) -> int:
    if not text.strip().isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 0 or more")
    return int(text)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
