"""Notes on silent mistakes: lines that load, but do nothing or not what they seem to."""

import ast
import re
from itertools import islice
from pathlib import Path

from engine.advice.dataflow import Notes, overwritten_values, stale_values
from engine.advice.indentation import misplaced_def
from engine.advice.learner_file import HOOKS, Advice, LearnerFile
from engine.advice.names import COLOUR_FUNCTIONS, missing_globals, window_library
from engine.advice.other_tools import OTHER_HOOKS, USE_RADIANS, look_up
from engine.advice.problem import Problem
from engine.advice.spelling import closest
from engine.api.basics.vector import PVector
from engine.api.reference import REFERENCE
from engine.api.vocabulary import HANDLERS

MOST_PER_CHECK = 10  # more would not be read
# Functions that a learner may take for variables, as in background = 255.
SETTERS = ("background", "fill", "stroke", "strokeWeight", "textSize", "frameRate", "rectMode")
# Functions that change nothing, and only return a value.
PURE_FUNCTIONS = ("constrain", "lerp", "lerpColor", "dist", "sqrt", "radians", "abs", "round")
ANGLE_ARGUMENTS = {"rotate": slice(1), "sin": slice(1), "cos": slice(1), "arc": slice(4, 6)}
LIKELY_DEGREES = range(30, 361, 15)
ARROW_KEYS = ("UP", "DOWN", "LEFT", "RIGHT")
VALUE_DROPPED = "This works out a value, and then does nothing with it."


def notes(path: Path, text: str, helper: bool = False) -> tuple[Problem, ...]:
    """The notes on a file, in order, and at most one for each line.

    A `helper` is a module beside the sketch. Its top-level names are there for other files, so it
    may leave them unused.
    """
    file = LearnerFile(path, text)
    # Where two checks have a note for one line, the later check's is kept.
    checks = [overwritten_values, stale_values]
    checks += [_forgotten_variables, _useless_statements, _foreign_arguments, _arrow_keys]
    if not helper:
        checks += [_mistaken_assignments, _uncalled_hooks, _top_level_mistakes]
    by_line: dict[int, Advice] = {}
    try:
        for check in checks:
            by_line.update(islice(check(file), MOST_PER_CHECK))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ()  # it does not parse, and loading it says why
    return tuple(file.problem(line, by_line[line]) for line in sorted(by_line))


def _forgotten_variables(file: LearnerFile) -> Notes:
    """Find variables that a function assigns, and that are forgotten unread when it ends."""
    scopes = file.scopes
    for scope in scopes.inner:
        if not scope.function or "locals" in scope.reads:  # locals() reads them all
            continue
        function_name = scope.function.name
        for name in scope.variables():
            if name in scope.reads or name.startswith("_"):
                continue
            binding = scope.bindings[name]
            statement = scopes.parent[binding]
            # x, y = ... counts only in a hook. Other functions often use half of a pair.
            if isinstance(statement, ast.Tuple) and function_name in HOOKS:
                statement = scopes.parent[statement]
            if not isinstance(statement, ast.Assign):
                continue
            line = binding.lineno
            if name in scopes.global_variables and (advice := missing_globals(file, scope)):
                yield line, advice
                break  # that advice covers the whole function
            cause = f"This {name} is a new variable, forgotten when {function_name}() ends."
            # A name that is declared global and never assigned may be the one that was meant.
            if guesses := closest(name, scope.declared_global.difference(scope.bindings)):
                yield line, file.suggest(cause, binding, guesses[0], f"Did you mean {guesses[0]}?")
            elif function_name in HANDLERS and scope.outer is scopes.top:
                fix = f"To keep it, give it a starting value at the top, and add: global {name}"
                yield line, Advice(cause, fix)


def _useless_statements(file: LearnerFile) -> Notes:
    """Find lines that work something out, and then drop it."""
    own_functions = {
        function.name
        for function in file.scopes.nodes(ast.FunctionDef)
        if not function.decorator_list  # a property needs no brackets
    }
    for statement in file.scopes.nodes(ast.Expr):
        if isinstance(file.scopes.parent[statement], ast.Try | ast.With):
            continue  # it may be there to see whether it fails
        if advice := _useless_expression(statement.value, file, own_functions):
            yield statement.lineno, advice


def _useless_expression(
    node: ast.expr, file: LearnerFile, own_functions: set[str]
) -> Advice | None:
    """Advice for an expression on a line of its own, if it has no effect."""
    match node:
        case ast.Call():
            name = file.scopes.built_in_name(node.func)
            if name == "color":
                return Advice(
                    "color() only makes a colour to keep in a variable.",
                    "To draw in it, use fill() or stroke() instead.",
                )
            if name in PURE_FUNCTIONS:
                return Advice(VALUE_DROPPED, f"Keep the answer in a variable: x = {name}(...)")
        case ast.Name(id=name) | ast.Attribute(attr=name):
            is_api_function = (
                file.scopes.built_in_name(node) in REFERENCE and "(" in REFERENCE[name].usage
            )
            if is_api_function or name in own_functions or callable(getattr(PVector, name, None)):
                return Advice(
                    f"Without brackets, this does not call {name}().",
                    "Put brackets after it, with any values that it takes.",
                )
        case ast.Compare(left=ast.Name() | ast.Attribute() | ast.Subscript(), ops=[ast.Eq()]):
            return file.suggest(
                "Two = signs only compare. One gives a value.",
                node,
                f"{file.source(node.left)} = {file.source(node.comparators[0])}",
            )
        case ast.UnaryOp():
            if increment := re.fullmatch(r"([-+])\1([^\W\d]\w*)", file.source(node)):  # ++x, --x
                sign, name = increment.groups()
                return file.suggest(f"Python has no {sign}{sign}.", node, f"{name} {sign}= 1")
        case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult() | ast.Div()):
            return Advice(VALUE_DROPPED, "To keep it, start the line with a variable and =.")
    return None


def _foreign_arguments(file: LearnerFile) -> Notes:
    """Find angles in degrees and colours in hexadecimal, as other tools take them."""
    scopes = file.scopes
    for call in scopes.nodes(ast.Call):
        name = scopes.built_in_name(call.func)
        if name in ANGLE_ARGUMENTS:
            for angle in call.args[ANGLE_ARGUMENTS[name]]:
                if isinstance(angle, ast.Constant) and angle.value in LIKELY_DEGREES:
                    cause = "Angles here are in radians, so a whole turn is about 6.28, not 360."
                    yield angle.lineno, file.suggest(cause, angle, f"radians({angle.value!r})")
        elif name in COLOUR_FUNCTIONS and len(call.args) in (1, 2):  # a colour, and perhaps alpha
            colour = call.args[0]
            # For a top-level variable, look at the value that it was given.
            if isinstance(colour, ast.Name) and (binding := scopes.top.bindings.get(colour.id)):
                colour = getattr(scopes.parent[binding], "value", colour)
            if not isinstance(colour, ast.Constant):
                continue
            if digits := re.fullmatch(r"0x(\w{6})", file.source(colour)):
                cause = "Write colours in quotes: as numbers, some such as 0x00FF00 turn white."
                yield colour.lineno, file.suggest(cause, colour, f'"#{digits[1]}"')


def _arrow_keys(file: LearnerFile) -> Notes:
    """Find tests such as key == UP, which are never true."""
    for test in file.scopes.nodes(ast.Compare):
        if (
            file.scopes.built_in_name(test.left) == "key"
            and file.scopes.built_in_name(test.comparators[0]) in ARROW_KEYS
        ):
            cause = "An arrow key has no letter, so it is found in keyCode and not in key."
            yield test.lineno, file.suggest(cause, test.left, "keyCode", "Use keyCode.")


def _mistaken_assignments(file: LearnerFile) -> Notes:
    """Find assignments that were meant as a call, as += or as a decimal."""
    for statement in file.scopes.nodes(ast.Assign):
        target = statement.targets[0]
        scope = file.scopes.scope_of[statement]
        if not isinstance(target, ast.Name) or scope.is_class:
            continue
        name = target.id
        line = statement.lineno
        values = (
            statement.value.elts if isinstance(statement.value, ast.Tuple) else [statement.value]
        )
        is_unread = name not in scope.reads and name not in scope.declared_global
        text = file.exact_source(statement)
        if is_unread and name == "angleMode":
            cause = "angleMode is from Khan Academy's editor, and does nothing here."
            yield line, Advice(cause, USE_RADIANS, file.deletion(statement))
        elif is_unread and (name in SETTERS or (name == "size" and len(values) == 2)):
            cause = f"With =, this makes a variable and does not call {name}()."
            arguments = ", ".join(map(file.source, values))
            yield line, file.suggest(cause, statement, f"{name}({arguments})")
        elif swapped := re.fullmatch(r"\w+ =([-+]) (.*)", text):  # y =+ speed
            sign, amount = swapped.groups()
            cause = f"={sign} replaces {name}, where {sign}= would change it."
            yield line, file.suggest(cause, statement, f"{name} {sign}= {amount}")
        elif re.fullmatch(r"\w+ *= *-?\d+,\d+", text):  # damping = 0,5
            cause = f"The comma makes {name} a pair of numbers."
            yield line, Advice(cause, "Write a decimal with a point, and thousands with no comma.")


def _uncalled_hooks(file: LearnerFile) -> Notes:
    """Find functions that were meant for springlab to call, and that it never will."""
    top = file.scopes.top
    undefined_hooks = set(HOOKS).difference(top.bindings)
    for function in file.scopes.nodes(ast.FunctionDef):
        name = function.name
        line = function.lineno
        scope = file.scopes.scope_of[function]
        if name in scope.reads or function.decorator_list:
            continue
        cause = f"Nothing calls {name}()."
        if scope is not top:
            if scope.function and name in undefined_hooks:
                fix = f"Its def is inside {scope.function.name}(): unindent it."
                yield line, misplaced_def(file, line) or Advice(cause, fix)
        elif name in HOOKS:
            first = top.bindings[name]
            # An indented def may be one of two that an `if` chooses between.
            if first is not function and function.col_offset == 0:
                cause = f"This {name}() replaces the one on line {first.lineno}, which never runs."
                yield line, Advice(cause, f"Put the lines of both in one {name}().")
        elif hook := look_up(name, OTHER_HOOKS):
            cause = f"{hook.tool} calls {name}() by itself, but springlab does not."
            yield line, Advice(cause, f"Call it from {hook.ours}(), or move its lines there.")
        else:
            match closest(name, HOOKS):
                case [meant, *_] if meant in undefined_hooks:
                    renamed = re.sub(rf"(?<=\s){name}\b", meant, file.line(line), count=1)
                    repair = file.replace_line(line, f"Change to {meant}", renamed)
                    yield line, Advice(cause, f"Did you mean {meant}()?", repair)


def _top_level_mistakes(file: LearnerFile) -> Notes:
    """Find Pygame Zero's WIDTH, libraries with their own window, and a += left out of draw()."""
    top = file.scopes.top
    if {"WIDTH", "HEIGHT"}.issubset(top.bindings) and "size" not in top.reads:
        cause = "WIDTH and HEIGHT size the window in Pygame Zero, but not in springlab."
        yield top.bindings["WIDTH"].lineno, Advice(cause, "In setup(), call size(WIDTH, HEIGHT).")
    draw = top.bindings.get("draw")
    for statement in file.tree.body:
        match statement:
            case ast.Import(names=[ast.alias(name=library)]) | ast.ImportFrom(module=str(library)):
                if library in ("turtle", "py5"):  # these may well be installed, and raise no error
                    yield statement.lineno, window_library(library)
            case ast.AugAssign(lineno=line) if draw and line > draw.lineno:
                cause = "This line is outside draw(), so it runs only once."
                yield line, Advice(cause, "To run it in every frame, indent it inside draw().")
