"""Turns an exception into a Problem: the learner's own line, the cause, and the likely fix."""

import ast
import re
from collections.abc import Container, Mapping
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from engine.advice import calls, names, values
from engine.advice.error_site import ErrorSite
from engine.advice.indentation import misplaced_def
from engine.advice.learner_file import Advice, ImportStatement, LearnerFile
from engine.advice.problem import Problem, Stopped
from engine.advice.scopes import names_in
from engine.advice.syntax import explain_syntax
from engine.core.sketch import LostDraw
from engine.errors import ArgumentError, BadType, BadValue, UserError

LONGEST_MESSAGE = 500  # characters of an error's own message


def explain(error: BaseException, path: Path, texts: Mapping[Path, str]) -> Problem:
    """The problem to show for an exception.

    `path` is the sketch, and `texts` has each of the learner's files as it was run.
    """
    if isinstance(error, Problem):
        return error
    files = {str(file_path): LearnerFile(file_path, text) for file_path, text in texts.items()}
    if isinstance(error, SyntaxError) and error.filename in files:
        return explain_syntax(error, files[error.filename])
    if isinstance(error, LostDraw):
        return _lost_draw(files[str(path)])

    message = ""
    with suppress(Exception):  # a learner's own exception can have a broken __str__
        message = str(error)[:LONGEST_MESSAGE]
    advice = _advice_for_any_line(error, message)
    pythons_words = Advice(f"{type(error).__name__}: {message}".removesuffix(": "))

    traceback = _innermost_learner_entry(error, files)
    if not traceback:
        sketch = LearnerFile(path, texts.get(path, ""))
        return _problem_outside_code(error, message, sketch, advice or pythons_words)
    file = files[traceback.tb_frame.f_code.co_filename]
    with suppress(Exception):  # Python's own words are still true if ours cannot be worked out
        advice = advice or _advice_at(ErrorSite(file, traceback), error, message)
    return file.problem(traceback.tb_lineno or 0, advice or pythons_words)


def _lost_draw(sketch: LearnerFile) -> Problem:
    """The problem for an edit that leaves no draw() at the top level."""
    for function in sketch.scopes.nodes(ast.FunctionDef):
        if function.name == "draw" and (advice := misplaced_def(sketch, function.lineno)):
            return sketch.problem(function.lineno, advice)
    cause = "This version has no draw(), so it looks unfinished."
    return sketch.problem(0, Advice(cause, "If it is finished, rerun it."))


def _advice_for_any_line(error: BaseException, message: str) -> Advice | None:
    """Advice for the errors that mean the same wherever they are raised."""
    match error:
        case UserError():
            return Advice(message)
        case Stopped():
            return Advice(f"{message}, and was stopped here.", "Check that this loop can end.")
        case SystemExit():
            return Advice("The sketch called exit() too early.")
        case MemoryError():
            return Advice("This asks for more memory than there is.", "Try smaller numbers.")
    return None


def _advice_at(site: ErrorSite, error: BaseException, message: str) -> Advice | None:
    """Advice that depends on the failing code and on its values."""
    if isinstance(site.node, ast.Raise | ast.Assert):
        return None  # the learner has put it in their own words
    match error:
        case RecursionError():
            return calls.shadowed_function(site.function_name, site) or Advice(
                f"{site.function_name}() keeps calling itself and never stops.",
                "Give it a way to return.",
            )
        case OverflowError():
            names_read = names_in(site.file.tree, ast.Load)
            return Advice(
                "A number here has grown too large to hold.",
                "Try a smaller timeStep." if "timeStep" in names_read else "",
            )
        case ModuleNotFoundError(name=str(name)) if isinstance(site.node, ImportStatement):
            return names.no_module(name, site)
        case UnboundLocalError():
            name = message.split("'")[1]  # only the message has it, in quotes
            return names.unbound_local(name, site)
        case NameError(name=str(name)):
            return names.unknown_name(name, site)
        case AttributeError(name=str(name), obj=owner):
            return names.no_attribute(name, owner, site) or values.not_a_value(message, site)
        case ZeroDivisionError():
            return values.zero_division(site)
        case IndexError() if "out of" in message:
            return values.no_item(site)
        case KeyError():
            return Advice(f"There is no key {message} here.", "Check its spelling, or add it.")
        case ValueError() if re.match("math domain|expected a (nonneg|positive|number)", message):
            return Advice(
                "A maths function here has no answer for the number that it got.",
                "sqrt() needs 0 or more, log() more than 0, and asin() and acos() -1 to 1.",
            )
        case BadValue(given=[str(text)]):
            return Advice(message, values.where_written(text, site))
        case BadValue():  # the call has the right form, so showing that form would mislead
            return Advice(message)
        case BadType(given=[value]):
            if advice := values.bad_argument(value, site):
                return advice
        case TypeError() if not isinstance(error, BadType):
            if advice := values.not_a_value(message, site) or values.wrong_type(message, site):
                return advice
    if advice := calls.bad_call(error, message, site):
        return advice
    return Advice(message) if isinstance(error, ArgumentError) else None


def _innermost_learner_entry(
    error: BaseException, filenames: Container[str]
) -> TracebackType | None:
    """The last entry of an error's traceback that is in one of the learner's files."""
    innermost = None
    entry = error.__traceback__
    while entry:
        # Endless recursion runs out of room on any line. The one to show is the line that calls.
        if innermost and not entry.tb_next and isinstance(error, RecursionError):
            break
        if entry.tb_frame.f_code.co_filename in filenames:
            innermost = entry
        entry = entry.tb_next
    return innermost


def _problem_outside_code(
    error: BaseException, message: str, sketch: LearnerFile, advice: Advice
) -> Problem:
    """The problem for an error that was raised while none of the learner's code was running.

    `advice` is what to say if nothing better is known.
    """
    if missing_argument := re.match(r"(\w+)\(\) missing \d+ required", message):
        hook = missing_argument[1]  # such as draw, which springlab calls with no arguments
        advice = Advice(
            f"{hook}() is called with nothing in its brackets.", f"Write: def {hook}():"
        )
        for number, text in enumerate(sketch.lines, 1):
            if text.startswith(f"def {hook}("):
                return sketch.problem(number, advice)
    elif isinstance(error, RecursionError | MemoryError):
        advice = Advice("This file is nested too deeply for Python.", "Split up its longest line.")
    return sketch.problem(0, advice)
