"""Reads a sketch for what it needs of the page, and refuses what the page lacks."""

import ast
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from engine.advice.problem import Problem
from engine.web.pack import imports_of

LIBRARIES = {"numpy", "engine"}  # besides Python's own
# Python's own modules that Pyodide leaves out, or that its version of Python has dropped.
ABSENT_MODULES = """
    aifc antigravity asynchat asyncore audioop cgi cgitb chunk crypt curses dbm distutils ensurepip
    grp idlelib imghdr imp lib2to3 mailcap msilib msvcrt nis nntplib nt ossaudiodev pipes pwd
    pydoc_data readline resource smtpd sndhdr spwd sunau syslog telnetlib tkinter turtle turtledemo
    uu venv winreg winsound xdrlib
"""
# Those that it has, but that need threads, processes or sockets.
USELESS_MODULES = """
    _thread concurrent ftplib http.client http.server imaplib multiprocessing poplib smtplib socket
    socketserver ssl subprocess threading urllib.request webbrowser
"""
LACKING = set(f"{ABSENT_MODULES} {USELESS_MODULES}".split())
WRITING_METHODS = ("write_text", "write_bytes", "savetxt", "savez")


def refusal(path: Path, text: str, line: int, cause: str, fix: str) -> Problem:
    return Problem(cause, fix, path, line, text.split("\n")[line - 1].strip() if line else "")


def check_code(path: Path, text: str, is_helper: Callable[[str], bool]) -> None:
    """Raise a Problem for the first line that could not work on a page."""
    for node in _needed_nodes(ast.parse(text)):
        if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
            for name in imports_of(node):
                if not is_helper(name.partition(".")[0]) and _is_lacking(name):
                    cause = f"A web page cannot import {name}."
                    fix = "It has numpy, your helpers, and most of Python's own modules."
                    raise refusal(path, text, node.lineno, cause, fix)
        elif isinstance(node, ast.Call) and _writes_file(node):
            cause = "A web page cannot write files."
            fix = "Use print() instead, or take this line out of the copy that you publish."
            raise refusal(path, text, node.lineno, cause, fix)


def strings_in(text: str) -> set[str]:
    nodes = ast.walk(ast.parse(text))
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    return {value for value in values if isinstance(value, str)}


def arguments_of(text: str, *calls: str) -> Iterator[tuple[str, int]]:
    """The text in quotes that comes first in each of these calls, with its line."""
    for node in ast.walk(ast.parse(text)):
        match node:
            case ast.Call(ast.Name(call), [ast.Constant(str(argument)), *_]) if call in calls:
                yield argument, node.lineno


def _needed_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Every node in order, except the imports in a `try` that catches their failure."""
    yield node
    optional = []
    if isinstance(node, ast.Try):
        caught = [ast.unparse(handler.type) for handler in node.handlers if handler.type]
        if any("ImportError" in kinds or "ModuleNotFoundError" in kinds for kinds in caught):
            optional = node.body
    for child in ast.iter_child_nodes(node):
        if not (child in optional and isinstance(child, ast.Import | ast.ImportFrom)):
            yield from _needed_nodes(child)


def _is_lacking(name: str) -> bool:
    package = name.partition(".")[0]
    if package == "engine":
        return name not in ("engine", "engine.run")
    is_known = package in LIBRARIES or package in sys.stdlib_module_names
    return not is_known or package in LACKING or name in LACKING


def _writes_file(call: ast.Call) -> bool:
    match call.func:
        case ast.Attribute(attr=method) if method in WRITING_METHODS:
            return True
        case ast.Name("open"):
            modes = call.args[1:2]
        case ast.Attribute(attr="open"):
            modes = call.args[:2]
        case _:
            return False
    modes += [keyword.value for keyword in call.keywords if keyword.arg == "mode"]
    return any(_is_writing_mode(mode) for mode in modes)


def _is_writing_mode(argument: ast.expr) -> bool:
    """Whether it is a mode such as "w". The first argument of an `.open()` may be a file's name."""
    if not isinstance(argument, ast.Constant):
        return False
    letters = set(str(argument.value))
    return letters <= set("rwaxbt+") and not letters.isdisjoint("wax+")
