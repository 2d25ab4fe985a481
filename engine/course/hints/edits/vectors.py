"""The edits that make one vector of each pair of names for x and y."""

import ast

from engine.course.hints.edits.forces import shorten_long_sum
from engine.course.hints.edits.sideways import mend_sideways
from engine.course.hints.parts.drawing import LINKS, points_in
from engine.course.hints.parts.forces import ForceLines, Quantity
from engine.course.hints.text.arithmetic import number_of
from engine.course.hints.text.axes import X, without_axis
from engine.course.hints.text.calls import Formula
from engine.course.hints.text.draft import BUILT_IN, Draft
from engine.course.hints.text.formulas import has_sum, is_place, places_in, sum_of
from engine.course.hints.text.line import CodeLine, NotApplicable
from engine.course.hints.text.rewriting import replaced, rewritten


def rename(draft: Draft) -> None:
    """Take the y off each name for y, as it is about to stand for both directions."""
    _finish_renaming(draft)
    physics = ForceLines(draft)
    # The lessons' names are for those that are too short without their y, or are taken.
    lesson_names = {place: str(quantity) for quantity, place in physics.names.items()}
    lesson_names[physics.position] = "position"
    lesson_names[physics.velocity] = "velocity"
    if physics.anchor and is_place(physics.anchor):
        lesson_names[physics.anchor] = "anchor"
    places = [*lesson_names, *(line.target for line in physics.working)]
    for place in dict.fromkeys(places):
        _take_off_y(draft, place, lesson_names.get(place))


def _take_off_y(draft: Draft, place: str, lesson_name: str | None) -> None:
    owner, _, name = place.rpartition(".")
    stem = without_axis(name)
    if stem == name or draft.vector_of(place):
        return
    choices = [lesson_name or name]
    if len(stem) > 1:
        choices.insert(0, stem)
    if owner:
        for spelling in draft.spellings(owner):
            draft.rename(f"{spelling}.{name}", f"{spelling}.{choices[0]}")
    else:
        draft.rename(place, draft.style.new_name(*choices))


def _finish_renaming(draft: Draft) -> None:
    """Where a name has lost its y on some lines, take it off on the others."""
    own_names = draft.names - BUILT_IN
    for name in sorted(filter(str.isidentifier, own_names)):
        stem = without_axis(name)
        if stem != name and stem in own_names:
            setters = [
                line for line in draft.lines if line.target in (name, stem) and not line.adds
            ]
            if len(setters) <= 1:  # or else they are two variables
                draft.rename(name, stem)


def vectors(draft: Draft) -> None:
    """Make a vector of each pair. The lines for y then serve both ways, and those for x can go."""
    rename(draft)
    y = ForceLines(draft)
    x = ForceLines(draft, X)
    if y.particle.is_vector or not (y.velocity_update and x.velocity_update):
        raise NotApplicable
    kept = [*y.lines, y.position_update]
    x_anchor, y_anchor = _named_anchors(x, y)
    weight = _find_weight(y)
    vector = f"PVector({sum_of(x.own_forces())}, {weight.text})"
    draft.write_over(weight.line, weight.node, vector)
    for line in [*x.lines, x.position_update]:
        if line not in kept:
            draft.remove(line)
    for line in kept:
        if number_of(line.value) == 0:
            draft.write_over(line, line.value, "PVector(0, 0)")
    join_pair(draft, x.position, y.position, kept)
    join_pair(draft, x.velocity, y.velocity, kept)
    join_pair(draft, x_anchor, y_anchor, kept)
    for quantity, name in y.names.items():  # a force may be drawn as well
        if quantity in x.names and quantity != Quantity.WEIGHT:
            _use_components(draft, x.names[quantity], name, kept)
    shorten_long_sum(draft)


def mend_vectors(draft: Draft) -> None:
    """Finish what was begun: take the vectors apart again, mend the lines, and join them anew."""
    for line in draft.calling("PVector"):
        if line.runs_at_start and line.target and len(line.arguments("PVector")) == 2:
            _take_apart(draft, line)
    mend_sideways(draft)
    vectors(draft)


def _take_apart(draft: Draft, start: CodeLine) -> None:
    """Make a vector's name stand for its y alone, and give its x a name."""
    name = start.target
    twin = draft.style.x_twin(name)
    x, y = map(start.text_of, start.arguments("PVector"))
    draft.add_variable(twin, x, beside=name)
    start.replace(start.value, y)
    for line in draft.lines:
        line.substitute({f"{name}.x": twin, f"{name}.y": name})


def _named_anchors(x: ForceLines, y: ForceLines) -> tuple[str, str]:
    """The anchor's x and y. One that is only a number, or is left out for 0, gets a name."""
    draft = y.draft
    x_anchor = x.anchor or "0"
    if y.anchor and is_place(y.anchor):
        return x_anchor, y.anchor
    name = draft.style.new_name("anchor")
    draft.add_variable(name, y.anchor or "0", beside=y.velocity)
    if not is_place(x_anchor):
        twin = draft.style.x_twin(name)
        draft.add_variable(twin, x_anchor, beside=name)
        x_anchor = twin

    new = {y.anchor: name} if y.anchor else {y.position: f"{y.position} - {name}"}
    for line in y.lines:
        line.code = rewritten(line.code, lambda node: new.get(ast.unparse(node)))
    x_scale = x.particle.scale(X)
    y_scale = y.particle.scale()
    anchor_pixel = draft.number(y_scale.drawn(y.anchor or "0"))
    for line in draft.calling(*LINKS):
        top = points_in(line)[0]
        if abs(draft.number(line.text_of(top.y)) - anchor_pixel) < 1:
            drawn = {top.x: x_scale.drawn(x_anchor), top.y: y_scale.drawn(name)}
            line.code = replaced(line.code, drawn)
    return x_anchor, name


def _find_weight(physics: ForceLines) -> Formula:
    """The largest part of a formula that has the gravity in it, and no sum."""
    gravity = physics.draft.constant("gravity")
    for line in physics.lines:
        for node in ast.walk(line.value):
            if isinstance(node, ast.expr) and gravity in places_in(node) and not has_sum(node):
                return Formula(line, node)
    raise NotApplicable


def join_pair(draft: Draft, x: str, y: str, vector_lines: list[CodeLine]) -> None:
    """Make `y` a vector of both. These lines use all of it, and the others ask for `.x` or `.y`."""
    if vector := draft.vector_of(y):
        for line in vector_lines:
            line.substitute({y: vector})
        return
    x_start = draft.start_text(x) or x
    y_start = draft.start_text(y) or y
    if is_place(x):
        draft.remove_start(x)
    draft.set_start(y, f"PVector({x_start}, {y_start})")
    start = draft.start_of(y)
    _use_components(draft, x, y, [*vector_lines, start] if start else vector_lines)


def _use_components(draft: Draft, x: str, y: str, vector_lines: list[CodeLine]) -> None:
    """Write `y.x` for `x` and `y.y` for `y`, in all lines but these."""
    x_spellings = draft.spellings(x)
    y_spellings = draft.spellings(y)
    for line in draft.lines:
        is_parameter = line.function and y in line.function.parameters
        if line not in vector_lines and not line.name and not is_parameter:
            vector = y_spellings.at(line)
            line.substitute({x_spellings.at(line): f"{vector}.x", vector: f"{vector}.y"})
