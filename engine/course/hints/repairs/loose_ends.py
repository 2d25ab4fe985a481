"""Ties up after an edit: lines that have no use any more, `global` lines, and `pass`."""

import ast

from engine.course.hints.text.draft import BUILT_IN, Draft
from engine.course.hints.text.formulas import all_calls_in, callee
from engine.course.hints.text.line import CodeLine
from engine.course.hints.text.program import Program


def tie_loose_ends(draft: Draft, original: Program) -> None:
    """Finish a draft, given the program as it was before the edit."""
    _remove_unused(draft, already_unused=_unused_names(original))
    names = draft.names
    assigned_before = {function.name: _assigned_names(function) for function in original.functions}
    for function in draft.functions:
        no_longer_assigned = set(assigned_before.get(function.name, []))
        no_longer_assigned -= set(_assigned_names(function))
        _prune_globals(draft, function, allowed=names - no_longer_assigned)
        _add_globals(draft, function)
    headings = [line for line in draft.lines if line.is_heading]
    for heading in reversed([draft.top, *headings]):
        _mend_pass(draft, heading)


def _unused_names(program: Program) -> set[str]:
    """The names that are assigned, and that no line reads but to change them."""
    assigned = set()
    read = set()
    for line in program.lines:
        if line.target.isidentifier():
            assigned.add(line.target)
        read |= set(line.reads) - {line.target}
    return assigned - read


def _remove_unused(draft: Draft, already_unused: set[str]) -> None:
    """Take out the working whose result only the old code read, and then what led to that."""
    while True:
        unused = _unused_names(draft) - already_unused
        lines = [line for line in draft.lines if line.target in unused and _only_calculates(line)]
        if not lines:
            return
        draft.remove(lines[0])


def _only_calculates(line: CodeLine) -> bool:
    calls_own_code = any(callee(call) not in BUILT_IN for call in all_calls_in(line.node))
    return line.function is not None and not line.adds and not calls_own_code


def _prune_globals(draft: Draft, function: CodeLine, allowed: set[str]) -> None:
    """Leave only these names in a function's `global` lines, and each only once."""
    for line in _global_lines(function):
        names = [name for name in dict.fromkeys(line.declared_names) if name in allowed]
        allowed = allowed - set(names)
        if not names:
            _remove_with_gap(draft, line)
        elif names != line.declared_names:
            line.code = draft.style.spaced(_declaration(names))


def _remove_with_gap(draft: Draft, line: CodeLine) -> None:
    """Take out a line, and leave no blank row at the top of its block."""
    block = line.block
    was_first = line is block[0]
    draft.remove(line)
    if was_first and block:
        rows = block[0].above
        while rows and not rows[0].strip():
            del rows[0]


def _add_globals(draft: Draft, function: CodeLine) -> None:
    """Declare the names that need it. One joins the last `global` line, and more get their own."""
    lines = _global_lines(function)
    declared = {name for line in lines for name in line.declared_names}
    undeclared = [name for name in _assigned_names(function) if name not in declared]
    missing = [name for name in undeclared if _must_be_global(draft, function, name)]
    if not missing:
        return
    missing.sort(key=lambda name: draft.lines.index(draft.start_of(name) or function))
    if not lines:
        index = 1 if function.body[0].is_docstring else 0
        draft.insert(function, index, draft.new_line(_declaration(missing)))
    elif len(missing) == 1:
        lines[-1].code = draft.style.spaced(_declaration(lines[-1].declared_names + missing))
    else:
        draft.write_after(lines[-1], _declaration(missing))


def _global_lines(function: CodeLine) -> list[CodeLine]:
    return [line for line in function.body if line.is_a(ast.Global)]


def _declaration(names: list[str]) -> str:
    return f"global {', '.join(names)}"


def _assigned_names(function: CodeLine) -> list[str]:
    places = (place for line in function.inner_lines() for place in line.stores)
    return [place for place in dict.fromkeys(places) if place.isidentifier()]


def _must_be_global(draft: Draft, function: CodeLine, name: str) -> bool:
    """Whether a name that a function assigns must last from one call to the next."""
    if name in function.parameters:
        return False
    if function.name == "setup":
        return any(_reads_first(other, name) for other in draft.functions if other is not function)
    return _reads_first(function, name) and draft.start_of(name) is not None


def _reads_first(function: CodeLine, name: str) -> bool:
    """Whether a function needs a name's value before it has given it one."""
    first = next((line for line in function.inner_lines() if name in line.places), None)
    return first is not None and name in first.reads and name not in function.parameters


def _mend_pass(draft: Draft, heading: CodeLine) -> None:
    """Give a block `pass` if it is empty, and only then. An empty `for` or `if` can go."""
    if not heading.body:
        draft.append(heading, CodeLine("pass"))
    for line in list(heading.body):
        if line.code == "pass" and len(heading.body) > 1:
            draft.remove(line)
    if heading.first_word in ("for", "if") and heading.body[0].code == "pass":
        later = heading.block[heading.block.index(heading) + 1 :]
        has_else = bool(later) and later[0].first_word in ("elif", "else")
        if not has_else:
            draft.remove(heading)
