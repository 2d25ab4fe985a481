"""Tells the learner's own work from the physics that a rebuild writes again."""

import ast

from engine.course.hints.edits.rebuild import (
    draws_a_mass,
    is_input,
    moving_names,
    plain_name,
    state_names,
)
from engine.course.hints.parts.chain import second_name
from engine.course.hints.parts.drawing import PENS, SHAPES
from engine.course.hints.text.arithmetic import number_of
from engine.course.hints.text.axes import COMPONENTS, X, as_for_y, axis_of, without_axis
from engine.course.hints.text.calls import frame_lines, reached_from
from engine.course.hints.text.draft import Draft, is_constant
from engine.course.hints.text.line import CodeLine, NotApplicable, first_word_of, read_by


class OwnWork:
    """What a rebuilt draft lacks of the original. Raises NotApplicable if any would be lost."""

    def __init__(self, original: Draft, draft: Draft, renames: dict[str, str]) -> None:
        self._original = original
        self.new_places = _new_places(original, draft, renames)
        self._scenery = _moving_scenery(original) - self.new_places.keys()
        self.statements = self._find_statements(draft)  # of draw()
        self.definitions = _dropped_definitions(original, draft)
        handlers = [line for line in self.definitions if is_input(line.name)]
        reached = [reached_from(original, entry) for entry in self.statements + handlers]
        self.running = original.in_order(line for lines in reached for line in lines)
        self._require_same_effect()

    def _find_statements(self, draft: Draft) -> list[CodeLine]:
        """The statements of draw() that the rebuild has dropped, and has not written again."""
        original = self._original
        present = {line.code for line in draft.lines}
        own: list[CodeLine] = []
        needed: set[str] = set()
        for statement in reversed(original.draw.body):
            reached = reached_from(original, statement)
            if statement.is_a(ast.Global) or all(line.code in present for line in reached):
                continue
            is_local = statement.target.isidentifier() and not original.start_of(statement.target)
            if (is_local and statement.target not in needed) or self._is_physics(reached):
                _require_nothing_own(original, reached)
            else:
                own.insert(0, statement)
                needed |= read_by(statement.with_inner_lines())
        return own

    def _is_physics(self, lines: list[CodeLine]) -> bool:
        """Whether some lines move or draw the masses, or use them in a form that is gone."""
        original = self._original
        causes = {original.constant_named("timeStep"), original.constant_named("stiffness")}
        masses = moving_names(original) & {line.target for line in original.start_up_lines}
        masses -= self._scenery
        gone = masses - self.new_places.keys()
        may_be_objects = masses.isdisjoint(self.new_places)
        for line in lines:
            if line.in_class and may_be_objects:
                return True
            if line.in_class or self._scenery.intersection(line.places):
                continue
            is_formula = bool(line.target) or line.is_a(ast.Return)
            moves = is_formula and not causes.isdisjoint(line.reads)
            if moves or gone.intersection(line.places) or draws_a_mass(original, line):
                return True
        return False

    def _require_same_effect(self) -> None:
        """Raise NotApplicable if own lines steer the old physics by a name that the new one lacks.

        `if keyPressed: forceY = 0` would still run, but would do nothing.
        """
        original = self._original
        others = [line for line in frame_lines(original) if line not in self.running]
        steering = read_by([line for line in others if line.stores]) - self.new_places.keys()
        for line in self.running:
            changed = [] if line.is_a(ast.For) else [*line.stores, line.target]
            for name in steering.intersection(map(first_word_of, changed)):
                is_own_local = line.function is not original.draw and not original.start_of(name)
                if not (is_constant(name) or is_own_local):
                    raise NotApplicable


def _moving_scenery(original: Draft) -> set[str]:
    """The plain numbers that move with the time step, but that no spring, drag or weight drives."""
    driven = {original.constant_named(name) for name in ("stiffness", "damping", "gravity")}
    formulas = [line for line in original.lines if line.target]
    while more := {line.target for line in formulas if driven.intersection(line.reads)} - driven:
        driven |= more
    moving = moving_names(original) - driven
    return {name for name in moving if number_of(original.start_value(name)) is not None}


def _require_nothing_own(original: Draft, lines: list[CodeLine]) -> None:
    """Raise NotApplicable if the lines of a statement that must go do more than the lessons' own.

    They do if it is an `if`, if they test where a mass is, or if they use the mouse or the keys.
    """
    time_step = original.constant_named("timeStep")
    state = {line.target for line in original.lines if line.adds and time_step in line.reads}
    tests = [line for line in lines if line.is_branch]
    if lines[0].is_branch or state & read_by(tests) or any(map(is_input, read_by(lines))):
        raise NotApplicable


def _dropped_definitions(original: Draft, draft: Draft) -> list[CodeLine]:
    """The classes and functions that the rebuilt sketch lacks."""
    rebuilt = {line.name: line for line in draft.top.body}
    dropped = []
    for old in original.top.body:
        if old.name in ("", "draw", "setup"):
            continue
        if old.name not in rebuilt:
            dropped.append(old)
        elif _count_drawing(old) > _count_drawing(rebuilt[old.name]):
            raise NotApplicable  # such as a show() that gives the mass a face
    return dropped


def _count_drawing(definition: CodeLine) -> int:
    return sum(line.calls(*SHAPES, *PENS) for line in definition.inner_lines())


def _new_places(original: Draft, draft: Draft, renames: dict[str, str]) -> dict[str, str]:
    """Where the numbers and vectors of the masses are now: `position[1].x` for `positionX`."""
    by_stem = {_stem(name): renames.get(name, name) for name in state_names(original)}
    new_places = {}
    for line in original.start_up_lines:
        for old in filter(str.isidentifier, line.stores):
            new = by_stem.get(_stem(old))
            is_list = isinstance(original.start_value(old), ast.List | ast.ListComp)
            if new and draft.start_of(new) and not is_list:
                new_places[old] = _new_place(original, old, draft, new)
    return new_places


def _stem(name: str) -> str:
    """What a variable is, whatever its mass and axis: `position` for `mass2PositionX`."""
    return without_axis(plain_name(as_for_y(name)))


def _new_place(original: Draft, old: str, draft: Draft, new: str) -> str:
    """The part of a rebuilt variable that is for the same mass and axis as an old one."""
    is_second = "2" in old
    start = draft.start_value(new)
    if isinstance(start, ast.List):
        new += "[-1]" if is_second else "[1]"
    elif is_second:
        new = second_name(new)
    if isinstance(original.start_value(old), ast.Call):  # it was a vector already
        return new
    if isinstance(start, ast.List | ast.Call):
        return new + COMPONENTS[axis_of(old)]
    return draft.style.x_twin(new) if axis_of(old) == X else new
