"""Advice for a name with no value: a missing global or import, a typo, or another tool's word."""

import ast
import inspect
import random
import re

from engine.advice import origins, other_tools
from engine.advice.error_site import ErrorSite, accepts, describe
from engine.advice.indentation import misplaced_def
from engine.advice.learner_file import Advice, LearnerFile
from engine.advice.scopes import LexicalScope, names_in
from engine.advice.spelling import closest, normalized
from engine.advice.two_spellings import two_spellings
from engine.api.basics.missing import MISSING, MISSING_FROM_PICTURES
from engine.api.recording.color_names import named_colors
from engine.api.recording.pimage import PImage
from engine.api.reference import REFERENCE

COLOUR_FUNCTIONS = ("fill", "stroke", "background", "tint", "color")
PASSES_VALUE_ON = ast.Assign | ast.List | ast.Tuple | ast.Dict | ast.Return | ast.IfExp | ast.Call
# Code that goes with a constant, as in rectMode(CENTER) or keyCode == LEFT.
TAKES_CONSTANT = r"(Mode|Align|Shape|Cap|Join|keyIsDown)\(|keyCode|mouseButton"


def missing_globals(file: LearnerFile, scope: LexicalScope, failed_name: str = "") -> Advice | None:
    """Advice to declare every global variable that a function means to change."""
    if not scope.function or (scope.outer and scope.outer.function):
        return None  # a function inside another may need nonlocal instead
    # A variable that is assigned first and read afterwards works well as a local one.
    local_on_purpose = scope.reads - scope.early_reads - {failed_name}
    names = [
        name
        for name in scope.variables()
        if name in file.scopes.global_variables and name not in local_on_purpose
    ]
    if not names:
        return None
    taken = "them for new variables" if len(names) > 1 else "it for a new variable"
    return file.add_global(
        f"{scope.function.name}() changes {_listed(names, 'and')}, "
        f"so Python takes {taken} of its own.",
        scope.function,
        names,
    )


def unbound_local(name: str, site: ErrorSite) -> Advice:
    """Advice for a function that reads one of its variables before assigning it."""
    is_global = name in site.scopes.global_variables
    if is_global and (advice := missing_globals(site.file, site.scope, name)):
        return advice
    if name in REFERENCE:
        return Advice(
            f"{site.function_name}() assigns {name}, which hides springlab's {name}.",
            "Give your variable another name.",
        )
    cause = f"{name} is used here before it has a value."
    outer = site.scope.outer
    if outer and outer.function and name in outer.bindings:
        return Advice(cause, f"To change {outer.function.name}()'s, start with: nonlocal {name}")

    line = site.scope.bindings[name].lineno
    if line >= site.line and (fix := _move_below(name, site)):
        return Advice(cause, fix)
    only_updates = re.search(rf"\b{name}\s*[-+*/%&|^<>@]+=", site.file.line(line))  # as += does
    if only_updates or line == site.line:
        return (
            _missing_self(name, site)
            or _misspelling(cause, name, site)
            or Advice(
                cause,
                f"Give it one above this line, as in {name} = 0. "
                "If it must last from frame to frame, start it at the top of the file.",
            )
        )
    if line > site.line:
        return Advice(cause, f"Line {line} gives it one, so that must come first.")
    return Advice(cause, f"Line {line} would give it one, but did not run this time.")


def _move_below(name: str, site: ErrorSite) -> str:
    """What to do about a line that stands above the one that assigns its name, or else ""."""
    failed = origins.statement_of(site.node, site.scopes)
    later = origins.statements_after(failed, site.scopes)
    assignment = origins.first_assignment(name, later)
    if not assignment:
        return ""
    gives = f"Line {assignment.lineno} gives it one"
    if isinstance(assignment.value, ast.Name | ast.Attribute | ast.Subscript):
        # As in previous = position, which is often last on purpose.
        return (
            f"{gives}, so this line belongs below that. "
            f"If it is the value from last time that you want, {name} needs a starting value."
        )
    unset = names_in(failed, ast.Load) - set(site.locals)
    if isinstance(failed, ast.AugAssign):  # a later assignment would throw its change away
        unset |= _overwritten_unread(names_in(failed.target, ast.Store), later)
    needed = filter(None, (origins.first_assignment(other, later) for other in unset))
    last = max([assignment, *needed], key=later.index)
    made_here = names_in(failed, ast.Store) - {name}
    passed = later[: later.index(last) + 1]
    if any(made_here & names_in(statement, ast.Load) for statement in passed):
        return f"{gives}, so that must come first."  # this line cannot move past what needs it
    if last is assignment:
        return f"{gives}, so this line belongs below line {last.lineno}."
    return f"{gives}. This line needs line {last.lineno} too, so it belongs below that."


def _overwritten_unread(names: set[str], statements: list[ast.stmt]) -> set[str]:
    """Those of the names that these statements assign before they read them."""
    unread = set(names)
    overwritten: set[str] = set()
    for statement in statements:
        unread -= names_in(statement, ast.Load)
        overwritten |= unread & names_in(statement, ast.Store)
    return overwritten


def unknown_name(name: str, site: ErrorSite) -> Advice:
    """Advice for a NameError."""
    for explain in (_missing_self, _made_at_top, _made_in_function, _inner_def, _from_other_tool):
        if advice := explain(name, site):
            return advice
    cause = f"Nothing is called {name}."
    is_before_dot = isinstance(site.parent, ast.Attribute)
    if is_before_dot and (statement := other_tools.MODULE_IMPORTS.get(name)):
        return site.file.add_import(cause, statement)
    if site.call and (statement := other_tools.FUNCTION_IMPORTS.get(name)):
        return site.file.add_import(cause, statement)
    # Many of Processing's names are ordinary words, which a learner may mean as a variable.
    if name in MISSING and (is_before_dot or site.call or not name.islower()):
        return Advice(MISSING[name])
    return _misspelling(cause, name, site) or Advice(cause, _fix_for_unknown(name, site))


def _may_be_colour(name: str, site: ErrorSite) -> bool:
    """Whether a name is a colour's, and stands where a colour could."""
    match site.parent:
        case ast.Call(func=ast.Name(id=function)):
            fits = function in (*COLOUR_FUNCTIONS, "lerpColor") or function in site.globals
        case _:
            fits = isinstance(site.parent, PASSES_VALUE_ON)
    return fits and name.lower() in named_colors()


def _fix_for_unknown(name: str, site: ErrorSite) -> str:
    """What to do about a name that is like no other, going by where it stands."""
    if site.file.before(site.node).rstrip().endswith("//"):
        return "In Python, // divides. To start a comment, write # instead."
    if name == "self":
        return "Only a method has it, as the first name in its def's brackets."
    if site.call:
        return "Check its spelling. A function of your own needs a def."
    if _may_be_colour(name, site):
        return f'If you mean the colour, put it in quotes: "{name}"'
    match site.parent:
        case ast.Call(func=ast.Name(id="text"), args=[first, *_]) if first is site.node:
            return f'If you mean the word itself, put it in quotes: "{name}"'
        case ast.Call(func=ast.Name(id=function), args=[_]) if function in COLOUR_FUNCTIONS:
            return f'If it is the name of a colour, put it in quotes: "{name}"'
    return "Check its spelling, or give it a value on a line above this."


def no_attribute(name: str, owner: object, site: ErrorSite) -> Advice | None:
    """Advice for an AttributeError: `owner` has nothing called `name`."""
    node = site.target
    if not isinstance(node, ast.Attribute) or node.attr != name or owner is None:
        return None
    owner_text = site.source(node.value)
    if inspect.isroutine(owner):
        if owner_text == "random" and hasattr(random, name):
            return Advice(
                f"This random is springlab's function, and {name} is in Python's random module.",
                f"Put from random import {name} at the top, and write {name} alone.",
            )
        return None

    if isinstance(owner, PImage) and name in MISSING_FROM_PICTURES:
        cause = f"Pictures have {name} in Processing, but not in springlab."
        return Advice(cause, MISSING_FROM_PICTURES[name])

    cause = f"{owner_text} is {describe(owner)}, which has nothing called {name}."
    type_name = type(owner).__name__
    # Other languages' methods.
    if type_name in ("list", "str", "tuple") and name in ("length", "size", "len"):
        return site.file.suggest(cause, site.call or node, f"len({owner_text})")
    if code := other_tools.METHOD_ALTERNATIVES.get(type_name, {}).get(name):
        return Advice(cause, f"Here it is done like this: {code.format(owner_text)}")
    if new := other_tools.RENAMED_METHODS.get(type_name, {}).get(name):
        fix = f"Use {owner_text}.{new}() instead."
        if site.call and accepts(getattr(owner, new), len(site.call.args)):
            return site.file.suggest(cause, node, f"{owner_text}.{new}", fix)
        return Advice(cause, fix)

    # A typo. What is being called can only be a typo for a method.
    match closest(name, dir(owner)):
        case [meant] if not site.call or inspect.isroutine(inspect.getattr_static(owner, meant)):
            return site.file.suggest(cause, node, f"{owner_text}.{meant}", f"Did you mean {meant}?")
    if type_name in site.scopes.top.bindings and not site.call:  # the learner's own class
        return Advice(cause, f"Give self.{name} a value in the class's __init__.")
    if name in ("x", "y", "add", "mult") and type_name in ("int", "float", "tuple"):
        return Advice(cause, "To make a vector, write PVector(x, y).")
    return Advice(cause)


def no_module(name: str, site: ErrorSite) -> Advice:
    """Advice for an import of a module that does not exist."""
    library = name.partition(".")[0].lstrip("_")  # without tkinter, it is _tkinter that is missing
    if library in other_tools.PROCESSING_LIBRARIES:
        cause = f"springlab does not use {library}. Its own drawing names need no import."
        if isinstance(site.node, ast.ImportFrom):
            return Advice(cause, "Delete this line.", site.file.deletion(site.node))
        return Advice(cause, f"Delete this line, and write circle() for {library}.circle().")
    if library in other_tools.WINDOW_LIBRARIES:
        return window_library(library)
    return Advice(
        f"There is no module called {name}.",
        f"Check its spelling. If it is yours, put {name.replace('.', '/')}.py beside the sketch.",
    )


def window_library(name: str) -> Advice:
    """Advice for an import of a library that opens its own window."""
    return Advice(
        f"{name} draws in a window of its own, and does not run in springlab.",
        "Draw with circle(), line() and rect(), which need no import.",
    )


def _missing_self(name: str, site: ErrorSite) -> Advice | None:
    """Advice for a method that writes `this`, or leaves out `self.`, as Java's may."""
    if "self" not in site.locals:
        return None
    if name == "this":
        return site.file.rename("Python's word for this is self.", site.node, "self")
    if name in dir(site.locals["self"]):
        return site.file.rename(f"{name} belongs to the object.", site.node, f"self.{name}")
    return None


def _made_at_top(name: str, site: ErrorSite) -> Advice | None:
    """Advice for a global name that is used before the line that assigns it has run."""
    binding = site.scopes.top.bindings.get(name)
    if binding and name not in site.globals:
        if binding.lineno == site.line:
            return Advice(f"{name} has no value yet.", "Give it one on a line above this.")
        return Advice(
            f"{name} is made on line {binding.lineno}, which has not run.",
            "Python runs a file from the top, so make it before it is used.",
        )
    if name in site.scopes.assigned_globals:
        if advice := _misspelling(f"{name} has no value yet.", name, site):
            return advice
        return Advice(
            f"{name} has no value yet: a global line does not give it one.",
            "Give it a starting value at the top of the file.",
        )
    return None


def _made_in_function(name: str, site: ErrorSite) -> Advice | None:
    """Advice for a name that is a local variable of some other function."""
    for scope in site.scopes.inner:
        function = scope.function
        if not function or name not in scope.variables():
            continue
        cause = f"{name} exists only inside {function.name}()."
        if site.scope is site.scopes.top:
            return Advice(cause, f"If this line belongs in {function.name}(), indent it.")
        if function.name == "setup":  # one click shares all of its variables that others read
            undefined = site.scopes.top.reads.difference(site.names)
            needed = undefined.intersection(scope.variables())
            return site.file.add_global(cause, function, sorted(needed))
        return _misspelling(cause, name, site) or Advice(
            cause,
            f"Give it a starting value at the top, and add global {name} to {function.name}().",
        )
    return None


def _inner_def(name: str, site: ErrorSite) -> Advice | None:
    """Advice for a function that cannot be reached, as its def is inside another."""
    for function in site.scopes.nodes(ast.FunctionDef):
        if function.name == name and (advice := misplaced_def(site.file, function.lineno)):
            return advice._replace(cause=f"On line {function.lineno}, {advice.cause}")
    return None


def _from_other_tool(name: str, site: ErrorSite) -> Advice | None:
    """Advice for a name that another language or library has."""
    node: ast.AST = site.node
    while isinstance(node, ast.Name | ast.Attribute):  # Math, and then Math.sqrt
        typed = ast.unparse(node)
        renamed = other_tools.look_up(typed, other_tools.RENAMED)
        may_be_variable = typed in other_tools.ORDINARY_WORDS and not site.call
        # Our name is no use if the learner has given it another meaning.
        if renamed and not may_be_variable and renamed.ours not in site.globals:
            return site.file.suggest(
                f"{typed} is from {renamed.tool}, and has another name here.",
                node,
                renamed.ours,
                f"Use {renamed.ours}.",
            )
        node = site.scopes.parent[node]
    if name == "run" and site.scope is not site.scopes.top:
        return None  # other libraries start a sketch with run() at the top level only
    if alternative := other_tools.look_up(name, other_tools.ALTERNATIVES):
        return Advice(
            f"{name} is from {alternative.tool}, and springlab does not have it.", alternative.ours
        )
    return None


def _misspelling(cause: str, typed: str, site: ErrorSite) -> Advice | None:
    """Advice that names what was probably meant, with a repair if there is only one such name."""
    # The spelling is tried first, so that only a few values are inspected.
    candidates = [
        name for name in site.names if closest(typed, [name]) and _could_be_meant(name, typed, site)
    ]
    guesses = closest(typed, candidates)
    if not guesses:
        return None
    fix = f"Did you mean {_listed(guesses, 'or')}?"
    if len(guesses) > 1:
        return Advice(cause, fix)
    meant = guesses[0]
    return two_spellings(site, typed, meant) or site.file.rename(cause, site.node, meant, fix)


def _could_be_meant(candidate: str, typed: str, site: ErrorSite) -> bool:
    """Whether a candidate's value could be used in the way that the typed name is."""
    value = site.names[candidate]
    has_same_letters = normalized(candidate) == normalized(typed)
    if site.call:
        return callable(value) and (
            has_same_letters or accepts(value, len(site.call.args)) is not False
        )
    match site.parent:
        case ast.Attribute(attr=attribute):
            return attribute in dir(value)
        case ast.Subscript(value=indexed) if indexed is site.node:
            return hasattr(type(value), "__getitem__")
        case ast.BinOp() if isinstance(value, list | dict):  # mass is not a typo for masses
            return False

    is_built_in = candidate in site.builtins
    if typed in site.scope.bindings:  # it is assigned too, so it is a variable of the learner's
        return not is_built_in and not callable(value)
    # radius and center are ordinary variables, unless they stand where a constant is expected.
    if is_built_in and candidate.isupper() and not (typed.isupper() or candidate.endswith("PI")):
        return bool(re.search(TAKES_CONSTANT, site.file.line(site.line)))
    if is_built_in and candidate not in REFERENCE:  # Python's own, such as True
        return has_same_letters and not callable(value)
    return not callable(value) or candidate == "frameRate"  # both a function and a number


def _listed(names: list[str], conjunction: str) -> str:
    """Names as a sentence lists them: "a, b and c"."""
    *others, last = names
    return f"{', '.join(others)} {conjunction} {last}" if others else last
