"""Edits for a Y that is left in a line which was copied to serve for x."""

import ast
import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from engine.advice.learner_file import CodeNode, LearnerFile
from engine.course.checks.suspect import Suspect, in_functions, replacing_each

Y_LETTER = re.compile(r"[yY](?=\d*$)|^y(?=[A-Z_])")  # as in vy, forceY2, speed.y and ySpeed
PLAINLY_FOR_Y = re.compile(r".*(Y|[_.]y)\d*")  # as gravity is not

XNames = dict[str, str]  # for each of the sketch's names for y, the same name for x


class LineWithY(NamedTuple):
    """An assignment that has names for y in it."""

    ys: list[CodeNode]  # those names, from left to right
    has_x: bool  # it has a name for x too
    value: str  # what it works out, if that has a name for y; else empty


def leftover_ys(file: LearnerFile) -> list[Suspect]:
    """Each line that seems meant for x and has a name for y; and then several such together.

    It seems so if it has a name for x too, or if it works out just what another line does.
    """
    x_names = _x_names(file)
    lines = _lines_with_y(file, x_names)
    mixed = [line.ys for line in lines if line.has_x]
    all_mixed = [name for ys in mixed for name in ys]
    groups = [*mixed, *_ys_given_twice(file, x_names)]
    if len(mixed) > 1:
        groups.append(all_mixed)
    value_counts = Counter(line.value for line in lines if line.value)
    for line in reversed(lines):  # a copy is most often put under its original
        if value_counts[line.value] > 1 and not line.has_x:
            groups.append(line.ys + all_mixed)
    return [_turned_to_x(file, ys, x_names) for ys in groups]


def _x_names(file: LearnerFile) -> XNames:
    names = set(map(file.source, _names_in(file, file.tree)))
    x_names = {}
    for name in names:
        x_name = Y_LETTER.sub(lambda letter: "x" if letter[0] == "y" else "X", name, count=1)
        if x_name != name and (x_name in names or PLAINLY_FOR_Y.fullmatch(name)):
            x_names[name] = x_name
    return x_names


def _lines_with_y(file: LearnerFile, x_names: XNames) -> list[LineWithY]:
    """The functions' assignments that have a name for y, from the top down."""
    statements: list[ast.Assign | ast.AugAssign] = []
    statements += in_functions(file, ast.Assign)
    statements += in_functions(file, ast.AugAssign)
    lines = []
    for statement in sorted(statements, key=lambda statement: statement.lineno):
        names = [name for name in _names_in(file, statement) if not _is_listed(file, name)]
        ys = [name for name in names if file.source(name) in x_names]
        if ys:
            has_x = any(file.source(name) in x_names.values() for name in names)
            reads_y = ys[-1].col_offset >= statement.value.col_offset
            lines.append(LineWithY(ys, has_x, file.source(statement.value) if reads_y else ""))
    return lines


def _ys_given_twice(file: LearnerFile, x_names: XNames) -> list[list[CodeNode]]:
    """The first y of each call such as `circle(positionY, positionY, 30)`."""
    found: list[list[CodeNode]] = []
    for call in in_functions(file, ast.Call):
        for first, second in pairwise(call.args):
            if file.source(first) in x_names and file.source(first) == file.source(second):
                found.append([first])
    return found


def _is_listed(file: LearnerFile, name: CodeNode) -> bool:
    """Whether it is one of several, as in `dist(x, y)`, where both letters are rightly found."""
    return isinstance(file.scopes.parent.get(name), ast.Call | ast.Tuple | ast.List)


def _names_in(file: LearnerFile, tree: ast.AST) -> list[CodeNode]:
    """The names under a node, from left to right. `speed.y` counts as one."""
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name | ast.Attribute)]
    return sorted(filter(file.exact_source, names), key=lambda name: name.col_offset)


def _turned_to_x(file: LearnerFile, ys: list[CodeNode], x_names: XNames) -> Suspect:
    """The edit that makes each of these a name for x. The learner is told of the first."""
    edit = replacing_each(file, {name: x_names[file.source(name)] for name in ys})
    line = ys[0].lineno
    y_name = file.source(ys[0])
    diagnosis = f"Line {line} has {y_name} where {x_names[y_name]} belongs."
    return Suspect(line, edit, diagnosis)
