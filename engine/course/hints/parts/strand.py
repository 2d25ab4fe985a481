"""Finds the lists that hold a strand's masses, and the code in draw() that moves and draws it."""

import ast

from engine.course.hints.text.arrange import arrange
from engine.course.hints.text.calls import frame_lines, function_of, reached_from
from engine.course.hints.text.draft import Draft, is_constant
from engine.course.hints.text.line import CodeLine, NotApplicable, read_by


def list_names(draft: Draft) -> list[str]:
    """The names that the start-up sets to a list."""
    names = []
    for line in draft.start_up_lines:
        if line.target.isidentifier():
            nodes = ast.walk(line.value)
            if any(isinstance(node, ast.List | ast.ListComp) for node in nodes):
                names.append(line.target)
    return list(dict.fromkeys(names))


def mass_lists(draft: Draft) -> list[str]:
    """The lists that hold the masses: those that a frame uses for more than colours."""
    colouring = ("fill", "stroke", "background")
    used = read_by([line for line in frame_lines(draft) if not line.calls(*colouring)])
    return [name for name in list_names(draft) if name in used]


def strand_lines(draft: Draft) -> list[CodeLine]:
    """The run of lines in draw() that moves and draws the masses."""
    body = draft.draw.body
    wanted = {draft.constant("stiffness"), draft.constant("timeStep"), *mass_lists(draft)}
    local_names = {line.target for line in body if line.target and not draft.start_of(line.target)}
    found: list[CodeLine] = []
    for line in reversed(body):
        reads = read_by(reached_from(draft, line))
        is_working = line.target in wanted & local_names
        # Such as `position[0] = anchor`.
        sets_a_part = bool(line.target) and not line.target.isidentifier() and not line.adds
        if (is_working or sets_a_part or reads & wanted) and not line.is_a(ast.If):
            found.insert(0, line)
            wanted |= {name for name in reads & local_names if not is_constant(name)}
    if not found:
        raise NotApplicable
    run = body[body.index(found[0]) : body.index(found[-1]) + 1]
    return [line for line in run if not line.calls("background")]


def find_strand_call(draft: Draft) -> CodeLine | None:
    """The line in draw() whose one call leads to a loop, the springs and the move."""
    physics = {draft.constant("stiffness"), draft.constant("timeStep")}
    for line in draft.draw.inner_lines():
        if line.call and function_of(draft, line.call):
            reached = reached_from(draft, line)
            if physics <= read_by(reached) and any(inner.is_a(ast.For) for inner in reached):
                return line
    return None


class StrandCall:
    """The one call in draw() that moves and draws a strand. Its first argument is the root."""

    def __init__(self, draft: Draft, line: CodeLine, anchor: str) -> None:
        function = function_of(draft, line.call) if line.call else None
        if function is None:
            raise NotApplicable
        self.draft = draft
        self.line = line
        self.anchor = anchor
        self.function = function

    @property
    def arguments(self) -> list[ast.expr]:
        return self.line.arguments(self.function.name)

    @property
    def loop(self) -> CodeLine | None:
        """The loop over the strands."""
        return next(iter(self.line.loops), None)

    @property
    def lean_index(self) -> int | None:
        """Which of the call's arguments turns the strand, if any does."""
        lines = self.function.inner_lines()
        turning = read_by([line for line in lines if line.calls("lerp", "rotate", "sin")])
        for index, name in enumerate(self.function.passed_parameters):
            if index > 0 and name in turning and name not in mass_lists(self.draft):
                return index
        return None

    def set_argument(self, index: int, name: str, formula: str) -> None:
        """Work out an argument in a line of its own. If it has a local name already, that stays."""
        argument = self.arguments[index]
        if isinstance(argument, ast.Name) and not self.draft.start_of(argument.id):
            name = argument.id
        self.line.replace(argument, name)
        old = [line for line in self.draft.draw.inner_lines() if line.target == name]
        arrange(self.draft, [f"{name} = {formula}"], old, self.line)
