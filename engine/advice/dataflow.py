"""Notes on values that go nowhere: overwritten before any use, or worked out only once."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from engine.advice.learner_file import Advice, LearnerFile
from engine.advice.scopes import names_in

Notes = Iterator[tuple[int, Advice]]  # line numbers, each with its advice
Inputs = dict[str, set[str]]  # for each variable, the names that it is worked out from
SIMPLE_STATEMENTS = (ast.Assign, ast.AugAssign, ast.Expr, ast.Global, ast.Pass)
# A name that says it is meant to keep a first value, such as startY or E0.
KEEPS_FIRST = re.compile(r"(?i)start|first|initial|original|begin|home|rest|prev|last|old|0$")


class Derived(NamedTuple):
    """A value that the top level works out from variables that go on to change."""

    variables: set[str]
    lines: set[int]  # that work it out


def overwritten_values(file: LearnerFile) -> Notes:
    """Find assignments that throw away a value which nothing has used."""
    own_functions = {function.name for function in file.scopes.nodes(ast.FunctionDef)}
    own_functions |= {definition.name for definition in file.scopes.nodes(ast.ClassDef)}
    for block in filter(_assigns_a_name_twice, _blocks(file)):
        unused: dict[str, ast.stmt] = {}  # the statement that last gave each name a value
        for statement in block:
            # A function of the learner's may read any variable, and a branch may leave the block.
            if _may_leave(statement) or _calls(statement, own_functions):
                unused.clear()
            for name in _names_read(statement):
                unused.pop(name, None)
            match statement:
                case ast.Assign(targets=[ast.Name(id=name)]):
                    if name in unused and _is_worth_keeping(file, unused[name]):
                        yield statement.lineno, _overwriting(file, name, unused[name], statement)
                    unused[name] = statement
                case ast.AugAssign(target=ast.Name(id=name)):
                    unused[name] = statement


def _assigns_a_name_twice(block: list[ast.stmt]) -> bool:
    """Most blocks do not, and this is far quicker to tell than what each statement reads."""
    names = []
    for statement in block:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AugAssign(target=ast.Name(id=name)):
                names.append(name)
    return len(set(names)) < len(names)


def _may_leave(statement: ast.stmt) -> bool:
    """Whether the lines after it may be skipped. A loop of simple lines always comes to its end."""
    if isinstance(statement, ast.For):
        return any(map(_may_leave, statement.body + statement.orelse))
    return not isinstance(statement, SIMPLE_STATEMENTS)


def _calls(statement: ast.stmt, functions: set[str]) -> bool:
    """Whether it names one of these functions, or a method of such a name."""
    methods = {part.attr for part in ast.walk(statement) if isinstance(part, ast.Attribute)}
    return not functions.isdisjoint(_names_read(statement) | methods)


def _blocks(file: LearnerFile) -> Iterator[list[ast.stmt]]:
    """Each run of statements that go one after another. Those of a `try` may stop halfway."""
    yield file.tree.body
    for function in file.scopes.nodes(ast.FunctionDef):
        yield function.body
    nodes = file.scopes.nodes
    statements: list[ast.For | ast.While | ast.If]
    statements = [*nodes(ast.For), *nodes(ast.While), *nodes(ast.If)]
    for statement in statements:
        yield statement.body
        yield statement.orelse


def _is_worth_keeping(file: LearnerFile, statement: ast.stmt) -> bool:
    """False for a placeholder such as `total = 0`, and for a name that says it is not wanted."""
    match statement:
        case ast.Assign(targets=[ast.Name(id=name)], value=value):
            is_empty = file.source(value) in ("0", "0.0", "None", '""', "''", "[]", "PVector()")
            return not (is_empty or name.startswith("_"))
    return True


def _overwriting(file: LearnerFile, name: str, earlier: ast.stmt, statement: ast.stmt) -> Advice:
    cause = (
        f"Line {statement.lineno} overwrites {name}, "
        f"so the value from line {earlier.lineno} is never used."
    )
    return Advice(cause, "Keep only one of the two lines.")


def stale_values(file: LearnerFile) -> Notes:
    """Find lines that run only once, though what they use goes on changing."""
    for name, found in stale_derived(file).items():
        yield min(found.lines), _running_once(name, found)


def stale_derived(file: LearnerFile) -> dict[str, Derived]:
    """The values that the top level works out from a variable, and that cannot keep up with it.

    One that is used together with that variable is left alone: `floor = y + 200` is meant to stay
    put if some line asks whether `y > floor`.
    """
    scopes = file.scopes
    if "draw" not in scopes.top.bindings:
        return {}
    changing = scopes.assigned_globals
    derived: dict[str, Derived] = {}
    for statement in file.tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.BinOp() | ast.UnaryOp() as value):
                read = _names_read(value)
                parts = [derived[other] for other in read if other in derived]
                variables = (read & changing).union(*(part.variables for part in parts))
                lines = {statement.lineno}.union(*(part.lines for part in parts))
                if variables and name not in changing and not KEEPS_FIRST.search(name):
                    derived[name] = Derived(variables, lines)
    uses = list(_inputs_of_uses(file)) if derived else []
    stale = {}
    for name, found in derived.items():
        own_uses = [inputs for inputs in uses if name in inputs]
        if own_uses and not any(found.variables & inputs for inputs in own_uses):
            stale[name] = found
    return stale


def _running_once(name: str, value: Derived) -> Advice:
    *earlier, last = sorted(value.lines)
    effect = f"so {name} stays the same while {min(value.variables)} changes."
    if earlier:
        listed = f"{', '.join(map(str, earlier))} and {last}"
        return Advice(f"Lines {listed} run only once, {effect}", "Move them into draw().")
    return Advice(f"Line {last} runs only once, {effect}", "Move it into draw().")


def _inputs_of_uses(file: LearnerFile) -> Iterator[set[str]]:
    """For each statement in a function, the names that it depends on, through any locals."""
    scopes = file.scopes
    statements: list[ast.stmt] = []
    for node_type in (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.If, ast.While):
        statements += [node for node in scopes.nodes(node_type) if scopes.scope_of[node].function]
    inputs: Inputs = defaultdict(set)
    for statement in statements:
        for name in _names_set(statement) - scopes.assigned_globals:
            inputs[name] |= _names_read(statement)
    for statement in statements:
        needed = _names_read(getattr(statement, "test", statement)) - _names_set(statement)
        yield _with_inputs(needed, inputs)


def _with_inputs(names: set[str], inputs: Inputs) -> set[str]:
    """These names, and all that they are worked out from, at any remove."""
    found: set[str] = set()
    waiting = set(names)
    while waiting:
        name = waiting.pop()
        found.add(name)
        waiting |= inputs[name] - found
    return found


def _names_read(node: ast.AST) -> set[str]:
    return names_in(node, ast.Load)


def _names_set(statement: ast.stmt) -> set[str]:
    if not isinstance(statement, ast.Assign | ast.AugAssign):
        return set()
    return names_in(statement, ast.Store)
