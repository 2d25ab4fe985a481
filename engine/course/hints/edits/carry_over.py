"""Carries the learner's own work over a rebuild, which writes only the lessons' physics again.

Their classes and functions stay in the file. Mouse and key handling, bounces, a wind and extra
drawing go on working, in the rebuilt sketch's names. If one of those cannot, there is no hint.
"""

import ast
from contextlib import suppress

from engine.course.hints.edits.own_work import OwnWork
from engine.course.hints.parts.forces import ForceLines
from engine.course.hints.text.axes import X, Y
from engine.course.hints.text.calls import frame_lines
from engine.course.hints.text.draft import BUILT_IN, Draft
from engine.course.hints.text.formulas import places_in_code, sum_of
from engine.course.hints.text.line import CodeLine, NotApplicable, read_by


def carry_over(draft: Draft, original_text: str, renames: dict[str, str]) -> None:
    """Put the original's own work into a rebuilt draft. `renames` are those of the rebuild."""
    original = Draft(original_text)  # a copy, from which lines are taken
    own = OwnWork(original, draft, renames)
    _carry_forces(original, draft)
    _copy_definitions(draft, own.definitions)
    _copy_statements(original, draft, own.statements)
    _copy_globals(original, draft, own.statements)
    for line in own.running:
        _translate(draft, line, own.new_places)
    _copy_starts(original, draft, own.running, set(own.new_places))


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
    wind = original.constant_named("wind")  # which may blow in some way that was not found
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
            draft.append(draft.top, _detached(draft, definition))
        else:
            draft.insert_before(draft.draw, _detached(draft, definition))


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
            draft.insert(draft.draw, index, _detached(draft, line))
            index += 1
        elif line.code in new_by_code:
            index = max(index, new_body.index(new_by_code[line.code]) + 1)
        elif line is old_physics[-1]:
            index = max(index, new_body.index(new_physics[-1]) + 1)


def _copy_globals(original: Draft, draft: Draft, statements: list[CodeLine]) -> None:
    """Declare again the global names that these statements of draw() assign."""
    declared = {name for line in original.draw.body for name in line.declared_names}
    lines = [line for statement in statements for line in statement.with_inner_lines()]
    stored = {name for line in lines for name in line.stores}
    if names := sorted(declared & stored):
        draft.insert(draft.draw, 0, draft.new_line(f"global {', '.join(names)}"))


def _translate(draft: Draft, line: CodeLine, new_places: dict[str, str]) -> None:
    """Write a line's variables as the rebuilt sketch has them."""
    hidden = line.function.parameters if line.function else []
    if line.declared_names:
        names = [new_places.get(name, name) for name in line.declared_names]
        # A name that is left as it was is tidied away, if nothing uses it.
        names = list(filter(str.isidentifier, names)) or line.declared_names
        line.code = draft.style.spaced(f"global {', '.join(names)}")
    elif not line.name:
        line.substitute({old: new for old, new in new_places.items() if old not in hidden})


def _copy_starts(original: Draft, draft: Draft, lines: list[CodeLine], replaced: set[str]) -> None:
    """Give back the variables that only these lines use. If they lack any other, give up."""
    needed = set(filter(str.isidentifier, read_by(lines)))
    missing = {name for name in needed - replaced if not draft.start_of(name)}
    starts = [line for line in original.start_up_lines if missing.intersection(line.stores)]
    for start in starts:
        needed.update(filter(str.isidentifier, start.reads))
        used = [line for line in draft.top.body if line.name and start.calls(line.name)]
        if used:  # it must come under the class or function that makes its value
            draft.insert_after(used[-1], _detached(draft, start))
        else:
            draft.add_to_top(_detached(draft, start))
    if not needed <= draft.given_names | BUILT_IN:
        raise NotApplicable


def _detached(draft: Draft, line: CodeLine) -> CodeLine:
    """A line of the original, free to go into the draft. It takes back the comments it left."""
    for inner in line.with_inner_lines():
        draft.remove_comments_of(inner)
    line.parent = None
    return line
