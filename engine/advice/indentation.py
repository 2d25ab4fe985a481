"""Advice for whole runs of lines that stand at the wrong level, with the edit that moves them."""

import re
from itertools import takewhile

from engine.advice.learner_file import HOOKS, Advice, LearnerFile, indent_of
from engine.advice.masked_line import MaskedLine, statement_starts
from engine.advice.problem import Repair

LEVEL = 4  # spaces
DEF = re.compile(r"def +(\w+)")


def misplaced_def(file: LearnerFile, number: int) -> Advice | None:
    """Advice for a def on this line, if it is inside a function and is needed outside it."""
    above, header, below = _statements_around(file, number)
    outers = [line for line in above if not line.indent]
    if not header or not header.indent or not outers:
        return None
    own_name = DEF.match(header.code)
    outer_name = DEF.match(outers[-1].code)
    if not own_name or not outer_name:
        return None
    name = own_name[1]
    rest = list(takewhile(lambda line: line.indent, below))  # of the outer function
    elsewhere = above + below[len(rest) :]
    mentions = [line for line in elsewhere if re.search(rf"(?<![\w.]){name}\(", line.code)]
    has_other_def = any(not line.indent and line.code.startswith(own_name[0]) for line in mentions)
    if has_other_def or not (mentions or name in HOOKS):
        return None
    return Advice(
        f"def {name}() is inside {outer_name[1]}(), because its line starts with spaces.",
        "It belongs at the left edge, with its own lines four spaces in.",
        _def_to_left_edge(header, rest),
    )


def indented_too_far(file: LearnerFile, number: int) -> Advice | None:
    """Advice for lines that start further in than the lines that their block begins with."""
    above, first, below = _statements_around(file, number)
    if not first or not above:
        return None
    level = len(above[-1].indent)
    depth = len(first.indent)
    block = takewhile(lambda line: len(line.indent) >= level, reversed(above))
    # Otherwise it may be the line above that has slipped to the left.
    if not 0 < level < depth or any(len(line.indent) >= depth for line in block):
        return None
    run = [first, *takewhile(lambda line: len(line.indent) >= depth, below)]
    last = run[-1].number
    moved = [_moved_left(text, depth - level) for text in file.lines[number - 1 : last]]
    if last == number:
        cause = "This line starts too far in."
        fix = f"Line it up with line {above[-1].number}."
    else:
        cause = f"Lines {number} to {last} start too far in."
        fix = f"Move them all left together, to line up with line {above[-1].number}."
    return Advice(cause, fix, _replacement(file, "Move left", number, moved))


def _statements_around(
    file: LearnerFile, number: int
) -> tuple[list[MaskedLine], MaskedLine | None, list[MaskedLine]]:
    """The statements that start above a line, on it, and below it."""
    lines = [line for line in statement_starts(file, len(file.lines)) if line.code]
    above = [line for line in lines if line.number < number]
    own = next((line for line in lines if line.number == number), None)
    below = [line for line in lines if line.number > number]
    return above, own, below


def _def_to_left_edge(header: MaskedLine, rest: list[MaskedLine]) -> Repair | None:
    """The repair, if the rest of the outer function is all this def's body."""
    if not rest:
        return None
    depth = len(rest[0].indent)
    if depth < max(LEVEL, len(header.indent)) or any(len(line.indent) < depth for line in rest):
        return None
    file = header.file
    body = file.lines[header.number : rest[-1].number]
    moved = [file.line(header.number).lstrip()]
    moved += [_moved_left(text, depth - LEVEL) for text in body]
    return _replacement(file, "Move it to the left edge", header.number, moved)


def _moved_left(text: str, spaces: int) -> str:
    return text[min(spaces, len(indent_of(text))) :]


def _replacement(file: LearnerFile, label: str, first: int, new: list[str]) -> Repair | None:
    """A repair that puts these lines in the place of as many, if the file is then Python."""
    old = file.lines[first - 1 : first - 1 + len(new)]
    if re.search("\t|\"\"\"|'''", "".join(old)):
        return None  # a tab has no sure width, and the spaces in a long string are part of it
    repair = Repair(label, first, tuple(old), tuple(new))
    return repair if file.is_mended_by(repair) else None
