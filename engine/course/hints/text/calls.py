"""Follows calls of the learner's own functions: where they lead, and what they are passed."""

import ast
from typing import NamedTuple

from engine.course.hints.text.draft import Draft
from engine.course.hints.text.formulas import all_calls_in, callee, places_in_code
from engine.course.hints.text.line import START_UP, CodeLine, NotApplicable, read_by
from engine.course.hints.text.program import Program
from engine.course.hints.text.rewriting import rewritten

MAX_DEPTH = 6  # of names that stand for other names


class Formula(NamedTuple):
    """An expression, and the line that it is in."""

    line: CodeLine
    node: ast.expr

    @property
    def text(self) -> str:
        return self.line.text_of(self.node)


class Callee(NamedTuple):
    """What tells which function a call runs."""

    name: str
    is_method: bool


def _callee_of(call: ast.Call) -> Callee:
    return Callee(callee(call), isinstance(call.func, ast.Attribute))


def _functions_by_callee(program: Program) -> dict[Callee, CodeLine]:
    """The learner's functions and methods. Of two with one name, the first counts."""
    return {Callee(line.name, line.in_class): line for line in reversed(program.functions)}


def function_of(program: Program, call: ast.Call) -> CodeLine | None:
    """The learner's own function or method that a call runs, if any."""
    return _functions_by_callee(program).get(_callee_of(call))


def reached_from(program: Program, line: CodeLine) -> list[CodeLine]:
    """A line, the lines under it, and those of every function that they lead to."""
    unreached = _functions_by_callee(program)
    unreached.pop(Callee(line.name, line.in_class), None)
    found = line.with_inner_lines()
    for inner in found:  # the list grows as it is read
        for call in all_calls_in(inner.node):
            if function := unreached.pop(_callee_of(call), None):
                found += function.with_inner_lines()
    return found


def frame_lines(program: Program) -> list[CodeLine]:
    """The lines that can run in a frame."""
    return program.in_order(reached_from(program, program.draw))


def is_helper(line: CodeLine) -> bool:
    """Whether it defines a function or method that is not draw() or part of the start-up."""
    return line.is_a(ast.FunctionDef) and line.name not in ("draw", *START_UP)


def mentions(function: CodeLine, *names: str) -> bool:
    """Whether a function's own lines read or call one of these."""
    return not read_by(function.with_inner_lines()).isdisjoint(names)


def helper_using(program: Program, *names: str) -> CodeLine:
    """The first helper that mentions one of these names, and that a frame runs."""
    for function in filter(is_helper, frame_lines(program)):
        if mentions(function, *names):
            return function
    raise NotApplicable


def route_to(program: Program, line: CodeLine) -> list[CodeLine]:
    """A line, the call that leads to it, and so on out to draw()."""
    route = [line]
    function = line.function
    while function and function is not program.draw:
        callers = [caller for caller in program.calling(function.name) if caller not in route]
        if not callers:
            break
        route.append(callers[-1])
        function = callers[-1].function
    return route


def argument_for(program: Program, function: CodeLine, parameter: str) -> Formula | None:
    """What the last call of a function passes for a parameter."""
    if parameter not in function.passed_parameters:
        return None
    index = function.passed_parameters.index(parameter)
    for caller in reversed(program.calling(function.name)):
        arguments = caller.arguments(function.name)
        if index < len(arguments):
            return Formula(caller, arguments[index])
    return None


def written_out(draft: Draft, line: CodeLine, node: ast.expr, depth: int = 0) -> str:
    """A node of a line, with each parameter and local name replaced by what it stands for.

    After `y = 20 + zoom * height`, the `y` of `circle(200, y, 30)` is `20 + zoom * height`.
    """
    function = line.function
    if function is None or depth > MAX_DEPTH:
        return line.text_of(node)

    def formula_for(name: ast.AST) -> str | None:
        if not isinstance(name, ast.Name):
            return None
        if argument := argument_for(draft, function, name.id):
            return draft.spell(written_out(draft, argument.line, argument.node, depth + 1), line)
        setters = [other for other in function.inner_lines() if other.target == name.id]
        if len(setters) == 1 and not setters[0].adds and not draft.start_of(name.id):
            return written_out(draft, setters[0], setters[0].value, depth + 1)
        return None

    return rewritten(line.text_of(node), formula_for)


def places_behind(draft: Draft, line: CodeLine, node: ast.expr) -> tuple[str, ...]:
    """The places that a node of a line is worked out from."""
    return places_in_code(written_out(draft, line, node))


def add_parameter(draft: Draft, function: CodeLine, parameter: str, argument: str) -> None:
    """Give a function one more parameter, and each of its calls the argument for it."""
    if parameter not in function.parameters:
        names = ", ".join([*function.parameters, parameter])
        function.code = draft.style.spaced(f"def {function.name}({names}):")
    for caller in draft.calling(function.name):
        call = caller.call_of(function.name)
        if len(call.args) < len(function.passed_parameters):
            arguments = ", ".join([*map(caller.text_of, call.args), argument])
            draft.write_over(caller, call, f"{caller.text_of(call.func)}({arguments})")


def pass_along(draft: Draft, name: str, giver: CodeLine, user: CodeLine) -> None:
    """Pass a name through each call on the way from one line to another."""
    route = route_to(draft, user)
    if giver not in route:
        raise NotApplicable
    for line in route[: route.index(giver)]:
        if line.function:
            add_parameter(draft, line.function, name, name)


def move_to_caller(draft: Draft, line: CodeLine) -> None:
    """Work a value out before the call of the function that has it, and pass it in."""
    function = line.function
    callers = draft.calling(function.name) if function else []
    if not (function and callers and line.target.isidentifier()):
        raise NotApplicable
    draft.insert_before(callers[0], line)
    line.code = draft.spell(line.code, line)
    add_parameter(draft, function, line.target, line.target)
