"""Carries the learner's own work over a rebuild, which writes only the lessons' physics again.

Their classes and functions stay in the file. Mouse and key handling, bounces, a wind and extra
drawing go on working, in the rebuilt sketch's names. If one of those cannot, there is no hint.
"""

import ast
from contextlib import suppress

from engine.course.hints.edits.rebuild import (
    draws_a_mass,
    is_input,
    moving_names,
    plain_name,
    state_names,
)
from engine.course.hints.parts.chain import second_name
from engine.course.hints.parts.drawing import PENS, SHAPES
from engine.course.hints.parts.forces import ForceLines
from engine.course.hints.text.axes import COMPONENTS, X, Y, as_for_y, axis_of, without_axis
from engine.course.hints.text.calls import frame_lines, reached_from
from engine.course.hints.text.draft import BUILT_IN, Draft, is_constant
from engine.course.hints.text.formulas import places_in_code, sum_of
from engine.course.hints.text.line import CodeLine, NotApplicable, first_word_of, read_by


def carry_over(draft: Draft, original_text: str, renames: dict[str, str]) -> None:
    """Put the original's own work into a rebuilt draft. `renames` are those of the rebuild."""
    original = Draft(original_text)  # a copy, from which lines are taken
    new_places = _new_places(original, draft, renames)
    statements = _own_statements(original, draft, new_places)
    definitions = _dropped_definitions(original, draft)
    handlers = [line for line in definitions if is_input(line.name)]
    running: list[CodeLine] = []
    for entry in statements + handlers:
        running += [line for line in reached_from(original, entry) if line not in running]
    _require_same_effect(original, running, new_places)
    _carry_forces(original, draft)

    _copy_definitions(draft, definitions)
    _copy_statements(original, draft, statements)
    _copy_globals(original, draft, statements)
    for line in running:
        _translate(draft, line, new_places)
    _copy_starts(original, draft, running, set(new_places))


# The new names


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


def _translate(draft: Draft, line: CodeLine, new_places: dict[str, str]) -> None:
    hidden = line.function.parameters if line.function else []
    if line.declared_names:
        names = [new_places.get(name, name) for name in line.declared_names]
        # A name that is left as it was is tidied away, if nothing uses it.
        names = list(filter(str.isidentifier, names)) or line.declared_names
        line.code = draft.style.spaced(f"global {', '.join(names)}")
    elif not line.name:
        line.substitute({old: new for old, new in new_places.items() if old not in hidden})


# What is the learner's own


def _own_statements(original: Draft, draft: Draft, new_places: dict[str, str]) -> list[CodeLine]:
    """The statements of draw() that the rebuild has dropped, and has not written again."""
    present = {line.code for line in draft.lines}
    own: list[CodeLine] = []
    for statement in reversed(original.draw.body):
        reached = reached_from(original, statement)
        if statement.is_a(ast.Global) or all(line.code in present for line in reached):
            continue
        is_local = statement.target.isidentifier() and not original.start_of(statement.target)
        is_unneeded = is_local and statement.target not in read_by(_with_inner_lines(own))
        if is_unneeded or _is_physics(original, reached, new_places):
            _require_nothing_own(original, reached)
        else:
            own.insert(0, statement)
    return own


def _with_inner_lines(statements: list[CodeLine]) -> list[CodeLine]:
    return [line for statement in statements for line in statement.with_inner_lines()]


def _is_physics(original: Draft, lines: list[CodeLine], new_places: dict[str, str]) -> bool:
    """Whether some lines move or draw the masses, or use them in a form that is gone."""
    causes = {original.constant_named("timeStep"), original.constant_named("stiffness")}
    gone = moving_names(original) & {line.target for line in original.start_up_lines}
    gone -= new_places.keys()
    for line in lines:
        is_formula = bool(line.target) or line.is_a(ast.Return)
        if (is_formula and causes.intersection(line.reads)) or gone.intersection(line.places):
            return True
        if line.in_class or draws_a_mass(original, line):
            return True
    return False


def _require_nothing_own(original: Draft, lines: list[CodeLine]) -> None:
    """Raise NotApplicable if the lines of a statement that must go do more than the lessons' own.

    They do if it is an `if`, if they test where a mass is, or if they use the mouse or the keys.
    """
    time_step = original.constant_named("timeStep")
    state = {line.target for line in original.lines if line.adds and time_step in line.reads}
    tests = [line for line in lines if line.is_branch]
    if lines[0].is_branch or state & read_by(tests) or any(map(is_input, read_by(lines))):
        raise NotApplicable


def _require_same_effect(original: Draft, own: list[CodeLine], new_places: dict[str, str]) -> None:
    """Raise NotApplicable if own lines steer the old physics by a name that the new one lacks.

    `if keyPressed: forceY = 0` would still run, but would do nothing.
    """
    others = [line for line in frame_lines(original) if line not in own]
    steering = read_by([line for line in others if line.stores]) - new_places.keys()
    for line in own:
        changed = [] if line.is_a(ast.For) else [*line.stores, line.target]
        for name in steering.intersection(map(first_word_of, changed)):
            is_own_local = line.function is not original.draw and not original.start_of(name)
            if not (is_constant(name) or is_own_local):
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


# Putting it back


def _carry_forces(original: Draft, draft: Draft) -> None:
    """Add the learner's own steady forces, such as a wind, to the vector for the weight."""
    gravity = draft.constant("gravity")
    weights = [line for line in draft.calling("PVector") if gravity in line.reads]
    for axis in X, Y:
        if forces := _steady_forces(original, axis):
            if not weights:
                raise NotApplicable
            component = weights[0].arguments("PVector")[axis]
            terms = [term for term in [weights[0].text_of(component), *forces] if term != "0"]
            draft.write_over(weights[0], component, sum_of(terms))
    wind = original.constant_named("wind")
    if wind in read_by(frame_lines(original)) - read_by(draft.lines):
        raise NotApplicable


def _steady_forces(original: Draft, axis: int) -> list[str]:
    """The learner's own terms along an axis, but for those that come from another mass."""
    with suppress(NotApplicable):
        physics = ForceLines(original, axis)
        if not physics.particle.is_vector:
            changing = {line.target for line in frame_lines(original)}
            terms = physics.own_forces()
            return [term for term in terms if changing.isdisjoint(places_in_code(term))]
    return []


def _copy_definitions(draft: Draft, definitions: list[CodeLine]) -> None:
    """Put each back on the side of draw() that it was on."""
    for definition in definitions:
        earlier = definition.block[: definition.block.index(definition)]
        if any(line.name == "draw" for line in earlier):
            draft.append(draft.top, _released(draft, definition))
        else:
            draft.insert_before(draft.draw, _released(draft, definition))


def _copy_statements(original: Draft, draft: Draft, statements: list[CodeLine]) -> None:
    """Put each back in draw(), after the same lines as before, and on its side of the physics."""
    old_body = [line for line in original.draw.body if not line.is_a(ast.Global)]
    old_codes = {line.code for line in old_body}
    new_body = draft.draw.body
    new_by_code = {line.code: line for line in new_body}
    new_physics = [line for line in new_body if line.code not in old_codes]
    old_physics = [
        line for line in old_body if line not in statements and line.code not in new_by_code
    ]

    index = sum(line.is_a(ast.Global) for line in new_body)  # where the next statement goes
    for line in old_body:
        if line in statements:
            draft.insert(draft.draw, index, _released(draft, line))
            index += 1
        elif line.code in new_by_code:
            index = max(index, new_body.index(new_by_code[line.code]) + 1)
        elif line is old_physics[-1]:
            index = max(index, new_body.index(new_physics[-1]) + 1)


def _copy_globals(original: Draft, draft: Draft, statements: list[CodeLine]) -> None:
    """Declare again the global names that these statements of draw() assign."""
    declared = {name for line in original.draw.body for name in line.declared_names}
    stored = {name for line in _with_inner_lines(statements) for name in line.stores}
    if names := sorted(declared & stored):
        draft.insert(draft.draw, 0, draft.new_line(f"global {', '.join(names)}"))


def _copy_starts(original: Draft, draft: Draft, lines: list[CodeLine], replaced: set[str]) -> None:
    """Give back the variables that only these lines use. Any other that they lack is fatal."""
    known = draft.given_names | BUILT_IN
    for name in sorted(filter(str.isidentifier, read_by(lines))):
        start = original.start_of(name)
        if start and name not in replaced and not is_constant(name) and not draft.start_of(name):
            if any(place.isidentifier() and place not in known for place in start.reads):
                raise NotApplicable
            draft.add_to_top(_released(draft, start))
        elif name not in known:
            raise NotApplicable


def _released(draft: Draft, line: CodeLine) -> CodeLine:
    """A line of the original, free to go into the draft. It takes back the comments it left."""
    for inner in line.with_inner_lines():
        draft.remove_comments_of(inner)
    line.parent = None
    return line
