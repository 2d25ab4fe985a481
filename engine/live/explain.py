"""Turns an exception into a Problem: the learner's own line, the cause, and the likely fix."""

import ast
import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from types import FrameType
from typing import Any

from engine.api import MISSING, REFERENCE
from engine.files import Refusal
from engine.live import dialects
from engine.live.guard import Stopped
from engine.live.problem import Problem
from engine.live.script import HOOKS, Script
from engine.live.watch import contents

Words = tuple[str, str]  # cause and fix
SYNTAX_ADVICE = {
    "expected ':'": "Put a colon at the end of the line.",
    "never closed": "Add the closing bracket.",
    "unterminated": "Add the closing quote.",
    "expected an indented": "Start the lines of the block with four more spaces.",
    "unexpected indent": "Line this up with the line above it.",
    "unindent": "Line this up with the lines that it belongs with.",
    "inconsistent use of tabs": "Indent with spaces only: this file mixes them with tabs.",
    "invalid character": "Type it again: quotes and dashes pasted from a web page are not code.",
    "non-printable": "Delete the invisible character: retype the spaces on this line.",
    "global declaration": "Move the global line to the top of the function.",
}


@dataclass
class Scene:
    """The innermost frame of the learner's own code, and the expression that failed there."""

    frame: FrameType
    script: Script | None
    node: ast.AST | None

    def lookup(self, name: str) -> Any:
        return self.frame.f_locals.get(name, self.frame.f_globals.get(name))


def explain(error: BaseException, path: Path) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, SyntaxError) and error.filename and Path(error.filename).is_file():
        return _explain_syntax(error, Path(error.filename))
    entry, innermost = error.__traceback__, None
    while entry:
        # Endless recursion runs out of room anywhere; the line to show is the one that calls.
        at_fault = entry.tb_next or not (innermost and isinstance(error, RecursionError))
        innermost = entry if at_fault and "__home__" in entry.tb_frame.f_globals else innermost
        entry = entry.tb_next
    if innermost is None:
        return Problem(*_explain_outside(error), path)
    frame, line = innermost.tb_frame, innermost.tb_lineno or 0
    script = frame.f_globals.get("__script__")
    position = next(islice(frame.f_code.co_positions(), innermost.tb_lasti // 2, None))
    scene = Scene(frame, script, _node_at(script, position))
    text = script.lines[line - 1].strip() if script and 0 < line <= len(script.lines) else ""
    return Problem(*_words(error, scene), Path(frame.f_code.co_filename), line, text)


def misspelt_hooks(script: Script) -> list[str]:
    """Functions that were meant for springlab to call, and would silently never run."""
    return [
        f"Line {function.lineno}: nothing calls {name}(). Did you mean {hook}()?"
        for name, function in script.functions.items()
        if name not in HOOKS and name not in script.usage.readers
        if (hook := _closest(name, set(HOOKS) - script.functions.keys(), cutoff=0.74))
    ]


def _explain_syntax(error: SyntaxError, path: Path) -> Problem:
    lines = (contents(path) or b"").decode("utf-8-sig", "replace").splitlines()
    line = error.lineno or 0
    text = lines[line - 1].strip() if 0 < line <= len(lines) else ""
    # An opening brace sends Python's parser past the line where the JavaScript began.
    braces = (at for at, it in enumerate(lines[:line], 1) if re.search(r"\)\s*\{\s*$", it))
    for at in (*islice(braces, 1), line):
        if 0 < at <= len(lines) and (words := dialects.translate(lines[at - 1])):
            return Problem(*words, path, at, lines[at - 1].strip())
    fix = next((advice for clue, advice in SYNTAX_ADVICE.items() if clue in error.msg), "")
    cause = f"Python cannot read this line: {error.msg.rstrip('.?')}."
    return Problem(cause, fix or "Check its brackets, commas and spelling.", path, line, text)


def _explain_outside(error: BaseException) -> Words:
    if hook := re.match(r"(\w+)\(\) missing \d+ required", str(error)):
        return f"{hook[1]}() is called with nothing in its brackets.", f"Write: def {hook[1]}():"
    if isinstance(error, RecursionError | MemoryError):
        return "This file is nested too deeply for Python.", "Split up its longest line."
    return (str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"), ""


def _words(error: BaseException, scene: Scene) -> Words:
    match error:
        case Stopped():
            return f"{error}, and was stopped here.", "Check that this loop can end."
        case SystemExit():
            return "The sketch called exit() too early.", ""
        case Refusal():
            return str(error), ""
        case UnboundLocalError():
            return _unbound(str(error).split("'")[1], scene)
        case NameError(name=str(name)):
            return _unknown(name, scene)
        case ZeroDivisionError():
            return _zero(scene)
        case RecursionError():
            name = scene.frame.f_code.co_name
            return f"{name}() keeps calling itself and never stops.", "Give it a way to return."
        case OverflowError():
            return "A number here has grown too large to hold.", "Try a smaller timeStep."
        case ModuleNotFoundError(name=str(name)):
            return f"There is no module called {name}.", f"Put {name}.py beside the sketch."
        case AttributeError(name=str(name), obj=owner):
            close = _closest(name, dir(owner))
            whose = _source(getattr(scene.node, "value", None)) or "This"
            cause = f"{whose} ({type(owner).__name__}) has nothing called {name}."
            return cause, f"Did you mean {close}?" if close else ""
        case IndexError() if "out of" in str(error):
            return f"There is no such item: {error}.", "Items count from 0, so the last is len - 1."
        case KeyError():
            return f"There is no key {error} here.", "Check its spelling, or add it first."
    return _bad_call(error, scene) or (f"{type(error).__name__}: {error}", "")


def _unbound(name: str, scene: Scene) -> Words:
    function = scene.frame.f_code.co_name
    if name in scene.frame.f_globals or (scene.script and name in scene.script.usage.assigned):
        cause = f"{function}() changes {name}, so Python takes it for a new variable of its own."
        return cause, f"Add this as the first line of {function}(): global {name}"
    if name in REFERENCE:
        return f"{function}() assigns {name}, which hides springlab's.", "Rename your variable."
    return f"{name} is used here before it has a value.", f"Set it first: {name} = 0"


def _unknown(name: str, scene: Scene) -> Words:
    if name in MISSING:
        return MISSING[name], ""
    if modern := dialects.PYTHON_2_NAMES.get(name):
        return f"{name} is Python 2, and springlab runs Python 3.", f"Use {modern}."
    if ours := dialects.OTHER_NAMES.get(name):
        return f"{name} is JavaScript or Java, but sketches here are Python.", f"Use {ours}."
    cause, frame = f"Nothing is called {name}.", scene.frame
    if name in ("np", "numpy", "math"):
        return cause, f"Add at the top: import {'numpy as np' if name == 'np' else name}"
    if scene.script:
        for function in scene.script.functions.values():
            stores = (it for it in ast.walk(function) if isinstance(it, ast.Name) and it.id == name)
            assigns = any(isinstance(it.ctx, ast.Store) for it in stores)
            if assigns and name not in scene.script.usage.assigned:
                cause = f"{name} exists only inside {function.name}()."
                return cause, f"Add this as the first line of {function.name}(): global {name}"
        if name in scene.script.binders or name in scene.script.functions:
            return f"{name} is used before the line that makes it.", "Move that line above this."
    close = _closest(name, [*frame.f_locals, *frame.f_globals, *frame.f_builtins])
    return cause, f"Did you mean {close}?" if close else f"Give it a value first: {name} = 0"


def _zero(scene: Scene) -> Words:
    node = scene.node
    divisor = node.right if isinstance(node, ast.BinOp) else getattr(node, "value", None)
    if divisor is None:
        return "This divides by zero.", "Check the numbers on this line."
    names = [it.id for it in ast.walk(divisor) if isinstance(it, ast.Name)]
    zeros = [it for it in names if isinstance(value := scene.lookup(it), int | float) and not value]
    culprit = zeros[0] if zeros else _source(divisor)
    return f"{culprit} is 0, and nothing can be divided by 0.", f"Make sure {culprit} is not 0."


def _bad_call(error: BaseException, scene: Scene) -> Words | None:
    if not isinstance(call := scene.node, ast.Call):
        return None
    name, message = _source(call.func), str(error)
    if "not callable" in message:
        lines = [
            node.lineno
            for statement in (scene.script.statements if scene.script else ())
            for node in ast.walk(statement)
            if isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store)
        ]
        if name in REFERENCE and lines:
            cause = f"Line {min(lines)} makes {name} a variable, which hides the function {name}()."
            return cause, f"Give the variable on line {min(lines)} another name."
        return f"{name} is a value, not a function.", "To multiply, put a * before the bracket."
    if name not in REFERENCE or scene.lookup(name) is not None:
        return None
    if re.search(r"positional argument|keyword argument|expected \d|takes exactly", message):
        message = f"{_source(call)} does not give {name}() the values that it takes."
    elif not message.endswith((".", "?")):
        message = f"{_source(call)} cannot work with these values: {message}."
    return message, f"Write it as {REFERENCE[name].usage}"


def _node_at(script: Script | None, position: tuple[int | None, ...]) -> ast.AST | None:
    """The expression or statement that ends where the failing instruction does."""
    _, end_line, column, end_column = position
    for statement in script.statements if script else ():
        if end_line and statement.lineno <= end_line <= (statement.end_lineno or 0):
            for node in ast.walk(statement):
                span = (
                    getattr(node, it, None) for it in ("end_lineno", "col_offset", "end_col_offset")
                )
                if tuple(span) == (end_line, column, end_column) and not isinstance(node, ast.Expr):
                    return node
    return None


def _source(node: ast.AST | None) -> str:
    return ast.unparse(node)[:60] if node else ""


def _closest(name: str, candidates: Iterable[str], cutoff: float = 0.7) -> str | None:
    by_lower_case = {it.lower(): it for it in sorted(candidates) if not it.startswith("_")}
    close = difflib.get_close_matches(name.lower(), by_lower_case, 1, cutoff)
    return by_lower_case[close[0]] if close else None
