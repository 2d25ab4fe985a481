"""Turns some of the learner's lines into the wanted ones, changing as few as it can.

This is what lets one edit serve a step that is not begun, half done or done wrong.
"""

import ast
from collections.abc import Callable
from typing import NamedTuple

from engine.course.hints.text.arithmetic import same_value
from engine.course.hints.text.draft import Draft
from engine.course.hints.text.formulas import callee
from engine.course.hints.text.line import CodeLine


class NestedLine(NamedTuple):
    line: CodeLine
    depth: int  # It belongs under the last line before it that is less deep.


def arrange(draft: Draft, codes: list[str], old: list[CodeLine], end: CodeLine) -> list[CodeLine]:
    """Make these lines, in this order, out of the old ones. The rest of those go.

    An old line that is right stays as it is. One that is wrong keeps its comments, and its place
    if it can. The last line comes no later than `end`, which may be one of the old ones. Spaces
    before a code put it under the heading above.
    """
    spare = list(old)
    wanted = [draft.new_line(code.lstrip()) for code in codes]
    right = _take_matches(wanted, spare, _says_the_same)
    wrong = _take_matches([new for new in wanted if new not in right], spare, _does_the_same_job)
    for new, line in wrong.items():
        line.code = new.code
    reused = right | wrong
    lines = [reused.get(new, new) for new in wanted]

    depths = [len(code) - len(code.lstrip()) for code in codes]
    _put_in_order(draft, list(map(NestedLine, lines, depths)), end.parent or draft.top, end)
    for line in spare:
        for inner in list(line.body):  # whatever else the learner had put in that block
            draft.insert_before(line, inner)
        draft.remove(line)
    return lines


def _take_matches(
    wanted: list[CodeLine], spare: list[CodeLine], matches: Callable[[CodeLine, CodeLine], bool]
) -> dict[CodeLine, CodeLine]:
    """The old line that matches each wanted one, from the bottom up. It is taken from `spare`."""
    found = {}
    for new in reversed(wanted):
        for line in reversed(spare):
            if matches(line, new):
                found[new] = line
                spare.remove(line)
                break
    return found


def _put_in_order(
    draft: Draft, lines: list[NestedLine], heading: CodeLine, end: CodeLine | None
) -> None:
    """Put lines in order under a heading, working upward from `end` or the end of the block."""
    outer_depth = min((nested.depth for nested in lines), default=0)
    inner: list[NestedLine] = []
    for nested in reversed(lines):
        if nested.depth > outer_depth:
            inner.insert(0, nested)
            continue
        line = nested.line
        if end is None:
            if line.parent is not heading:
                draft.append(heading, line)
        elif line.parent is not heading or draft.is_before(end, line):
            draft.insert_before(end, line)
        _put_in_order(draft, inner, line, None)
        inner = []
        end = line


def _says_the_same(line: CodeLine, other: CodeLine) -> bool:
    if line.target and line.target == other.target:
        return same_value(_new_value(line), _new_value(other))
    return ast.dump(line.node) == ast.dump(other.node)


def _new_value(line: CodeLine) -> ast.expr:
    """The formula for the new value of a line's target."""
    match line.node:
        case ast.AugAssign(target, operation, value):
            return ast.BinOp(target, operation, value)
        case ast.Expr(ast.Call(ast.Attribute(target, method), [value])):
            return ast.BinOp(target, ast.Add() if method == "add" else ast.Sub(), value)
    return line.value


def _does_the_same_job(line: CodeLine, other: CodeLine) -> bool:
    """Whether both assign one place, or call one function, or are the same kind of heading."""
    if line.target or other.target:
        return line.target == other.target
    if line.call and other.call:
        return callee(line.call) == callee(other.call)
    return type(line.node) is type(other.node) and not line.is_a(ast.Expr)
