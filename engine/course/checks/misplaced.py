"""Edits for code that is right but in the wrong place: a level too far in or out, or swapped.

An edit is likely if it makes the code as some card has it. Lines are moved only in that case, as
another move can pass a check by accident.
"""

import ast
import re
from collections.abc import Iterator
from functools import cache
from itertools import combinations, takewhile
from typing import NamedTuple

from engine.advice.learner_file import LearnerFile, indent_of, parse
from engine.course.checks.suspect import NewLines, Suspect, Suspects, is_on_a_card, replacing_each
from engine.course.stages import STAGES

Compound = ast.For | ast.While | ast.If | ast.FunctionDef  # a statement with others under it
Nesting = tuple[type[Compound], ...]  # the kinds of those that a statement is in, outermost first
NAME = re.compile(r"(?<![.\w])\w+")  # or a number, but not a method


class Placement(NamedTuple):
    """A statement and where it is, in terms that do not depend on the learner's names."""

    shape: str
    nesting: Nesting


class Siblings(NamedTuple):
    """The statements directly under one compound statement, or those of the top level."""

    statements: list[ast.stmt]
    nesting: Nesting


def misplaced(file: LearnerFile) -> list[Suspect]:
    """Each way to move lines a level in or out, and to swap two values of a call."""
    found: list[Suspect] = []
    for statements, nesting in _all_siblings(file.tree.body):
        for index, block in enumerate(statements):
            if isinstance(block, Compound) and _is_plain(block):
                found += _moves_out(file, block, nesting)
                found += _moves_in(file, block, statements[index + 1 :], nesting)
    return [*found, *_swaps(file)]


def _all_siblings(statements: list[ast.stmt], nesting: Nesting = ()) -> Iterator[Siblings]:
    """These statements, and those under each of them, at any depth."""
    yield Siblings(statements, nesting)
    for statement in statements:
        if isinstance(statement, Compound):
            yield from _all_siblings(statement.body, (*nesting, type(statement)))


def _is_plain(block: Compound) -> bool:
    """Whether it has lines of its own under it, and no else."""
    return block.body[0].lineno > block.lineno and not getattr(block, "orelse", None)


def _moves_out(file: LearnerFile, block: Compound, outside: Nesting) -> Suspects:
    """The last statements of a block may belong after it."""
    inside = (*outside, type(block))
    for start in range(1, len(block.body)):
        if _is_better_placed(block.body[start], inside, outside):
            lines = _lines_of(block.body[start:])
            advice = _advice(lines, f"inside {_name_of(block)}", "out", "Shift+Tab")
            yield Suspect(lines.start, _indented(file, lines, like=block), advice, is_likely=True)


def _moves_in(
    file: LearnerFile, block: Compound, after: list[ast.stmt], outside: Nesting
) -> Suspects:
    """The first statements after a block may belong inside it. The longest run comes first."""
    inside = (*outside, type(block))
    movable = list(takewhile(lambda later: _is_better_placed(later, outside, inside), after))
    for count in range(len(movable), 0, -1):
        lines = _lines_of(movable[:count])
        advice = _advice(lines, f"outside {_name_of(block)}", "in", "Tab")
        edit = _indented(file, lines, like=block.body[0])
        yield Suspect(lines.start, edit, advice, is_likely=True)


def _is_better_placed(statement: ast.stmt, old: Nesting, new: Nesting) -> bool:
    """Whether some card has such a statement in the new nesting, and none has it in the old."""
    shape = _shape_of(statement)
    on_cards = _placements_on_cards()
    return Placement(shape, new) in on_cards and Placement(shape, old) not in on_cards


@cache
def _placements_on_cards() -> set[Placement]:
    placements: set[Placement] = set()
    for text in STAGES.values():
        for statements, nesting in _all_siblings(parse(text).body):
            placements.update(Placement(_shape_of(statement), nesting) for statement in statements)
    return placements


def _shape_of(statement: ast.stmt) -> str:
    """Its first line, with a blank for each name and number."""
    return NAME.sub("_", ast.unparse(statement).partition("\n")[0])


def _lines_of(statements: list[ast.stmt]) -> range:
    last = statements[-1]
    return range(statements[0].lineno, (last.end_lineno or last.lineno) + 1)


def _indented(file: LearnerFile, lines: range, like: ast.stmt) -> NewLines:
    """The edit that moves these lines until the first is as far in as a statement."""
    old = indent_of(file.line(lines.start))
    new = indent_of(file.line(like.lineno))
    return {line: new + file.line(line).removeprefix(old) for line in lines}


def _name_of(block: Compound) -> str:
    if isinstance(block, ast.FunctionDef):
        return f"{block.name}()"
    kind = "if" if isinstance(block, ast.If) else "loop"
    return f"the {kind} on line {block.lineno}"


def _advice(lines: range, place: str, direction: str, keys: str) -> str:
    if len(lines) == 1:
        return f"Line {lines.start} is {place}. To move it {direction}, select it and press {keys}."
    return (
        f"Lines {lines.start} to {lines[-1]} are {place}. "
        f"To move them {direction}, select them and press {keys}."
    )


def _swaps(file: LearnerFile) -> Suspects:
    """Two values of a call the other way round.

    A built-in's are swapped only to match a card. Otherwise a circle that is off the canvas could
    be brought back by swapping its place with its size.
    """
    own_names = {node.name for node in file.tree.body if isinstance(node, ast.FunctionDef)}
    for call in file.scopes.nodes(ast.Call):
        if not file.exact_source(call) or is_on_a_card(file.line(call.lineno)):
            continue
        name = file.source(call.func)
        for first, second in combinations(call.args, 2):
            edit = replacing_each(file, {first: file.source(second), second: file.source(first)})
            is_likely = is_on_a_card(edit[call.lineno])
            if is_likely or name in own_names:
                diagnosis = (
                    f"Line {call.lineno} gives {name}() {file.source(first)} and "
                    f"{file.source(second)} the wrong way round. Swap them."
                )
                yield Suspect(call.lineno, edit, diagnosis, is_likely)
