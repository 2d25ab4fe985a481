"""The edits that make a chain into one hair: its length, its thinness, its curl and its colour."""

import ast
import math

from engine.course.hints.edits.lesson import call_in, formula_in, number_in
from engine.course.hints.parts.drawing import (
    CIRCLES,
    LINKS,
    drawing_scale,
    drawn_vector,
    first_drawing,
)
from engine.course.hints.parts.springs import (
    SpringLine,
    find_springs,
    is_by_axis,
    is_in_a_loop,
    link_loop,
)
from engine.course.hints.text.arithmetic import rounded
from engine.course.hints.text.arrange import arrange
from engine.course.hints.text.axes import COMPONENTS, X, Y
from engine.course.hints.text.calls import frame_lines, pass_along, route_to
from engine.course.hints.text.draft import Draft
from engine.course.hints.text.formulas import is_negated, places_in_code, sum_of
from engine.course.hints.text.line import CodeLine, NotApplicable, read_by

THREAD_NUMBERS = ("gravity", "mass", "timeStep", "stiffness", "damping", "massCount", "restLength")
WHITES = ("'white'", "255", "255, 255, 255")
SAFE_SHARE = 0.85  # of the support at which a chain would blow up


def rest_length(draft: Draft) -> None:
    """Count as stretch only what the span has beyond the rest length."""
    pixels = number_in("rest-length", "restLength")
    length = draft.constant("restLength", drawing_scale(draft, Y).length(pixels))
    springs = find_springs(draft)
    if is_by_axis(draft, springs):
        _rest_length_by_axis(draft, springs, length)
        return
    if springs[0].span is springs[-1].span:  # both ends' pulls come from one stretch
        springs = springs[:1]
    for spring in reversed(springs):
        _rest_length_of_vector(draft, spring, length)


def _rest_length_of_vector(draft: Draft, spring: SpringLine, length: str) -> None:
    stretch = ast.unparse(spring.stretch)
    span = spring.span_text
    if not span.isidentifier() or span == stretch:
        span = _local_name(draft, "span", "gap")
    block = spring.line.block
    begun = [line.target for line in block if line.calls("normalize", "mag")]
    begun = [name for name in begun if name not in ("", span, stretch, spring.line.target)]
    direction = begun[0] if begun else _local_name(draft, "direction")

    codes = [f"{span} = {spring.span_formula}", f"{direction} = {span}.copy().normalize()"]
    formula = f"{span} - {direction} * {length}"
    if stretch.isidentifier():
        codes.append(f"{stretch} = {formula}")
    else:
        draft.write_over(spring.line, spring.stretch, formula)
    old = [line for line in block if line.target in (span, direction) or line in spring.working]
    arrange(draft, codes, old, spring.line)


def _rest_length_by_axis(draft: Draft, springs: list[SpringLine], length: str) -> None:
    """With x and y apart, each keeps the same share of its span."""
    first = springs[0].line
    if first.parent is not springs[1].line.parent or length in read_by(draft.lines):
        raise NotApplicable
    for line in springs[1].working:
        if draft.is_before(first, line):
            draft.insert_before(first, line)
    distance = _local_name(draft, "distance")
    share = _local_name(draft, "share")
    spans = ", ".join(spring.span_text for spring in springs)
    draft.write_before(first, f"{distance} = max(mag({spans}), 0.0001)")
    draft.write_before(first, f"{share} = ({distance} - {length}) / {distance}")
    for spring in springs:
        product = spring.line.text_of(spring.product)
        draft.write_over(spring.line, spring.product, f"{product} * {share}")


def _local_name(draft: Draft, *choices: str) -> str:
    """The lessons' name for something, which a line nearby may have begun to use already."""
    name = draft.style.cased(choices[0])
    is_taken = draft.start_of(name) or draft.function_named(name)
    return draft.style.new_name(*choices) if is_taken else name


def thread(draft: Draft) -> None:
    """Make the masses many, light and close together, and draw them as lines with no beads."""
    for constant, value in _thread_numbers(draft).items():
        draft.set_start(draft.constant(constant, value), value)
    shapes = [line for line in frame_lines(draft) if line.call and line.calls(*LINKS, *CIRCLES)]
    shapes = [line for line in shapes if is_in_a_loop(draft, line)]
    if not any(line.calls(*LINKS) for line in shapes):
        _draw_link(draft)
    for line in shapes:
        if line.calls(*CIRCLES):
            draft.remove(line)
        elif line.calls("coil"):
            ends = ", ".join(map(line.text_of, line.arguments("coil")[:4]))
            line.code = draft.style.spaced(f"line({ends})")


def _thread_numbers(draft: Draft) -> dict[str, str]:
    """The lessons' numbers. A sketch in real units keeps its gravity, and moves just as they do."""
    numbers = {name: number_in("thread", name) for name in THREAD_NUMBERS}
    pixels_per_unit = abs(drawing_scale(draft, Y).factor)
    gravity = draft.number(draft.constant("gravity"))
    if pixels_per_unit != 1 and gravity > 0:
        lesson_gravity = numbers.pop("gravity")
        # The lessons' unit of time, in the sketch's own units.
        time_unit = math.sqrt(lesson_gravity / (gravity * pixels_per_unit))
        numbers["timeStep"] *= time_unit
        numbers["damping"] *= time_unit
        numbers["mass"] *= time_unit**2
        numbers["restLength"] /= pixels_per_unit
    return {name: rounded(value) for name, value in numbers.items()}


def _draw_link(draft: Draft) -> None:
    """Draw a line where the spring is worked out, as both its ends are at hand there."""
    springs = find_springs(draft)
    if len(springs) == 1:
        points = [drawn_vector(draft, end) for end in springs[0].ends]
    else:
        xs = map(drawing_scale(draft, X).drawn, springs[X].ends)
        ys = map(drawing_scale(draft, Y).drawn, springs[Y].ends)
        points = [f"{x}, {y}" for x, y in zip(xs, ys, strict=True)]
    draft.write_before(springs[-1].line, f"line({', '.join(points)})")


def curl(draft: Draft, *, is_measured_upward: bool = False) -> None:
    """Add a second pull, toward a span that each link wants turned a different way."""
    length = draft.constant("restLength")
    support = draft.constant("support", _safe_support(draft))
    old = _undo_support(draft, support)
    springs = find_springs(draft)
    by_axis = is_by_axis(draft, springs)
    if not by_axis and springs[0].span is not springs[-1].span:
        raise NotApplicable
    first = springs[0].line
    link = link_loop(draft, first)
    turn = _local_name(draft, "turn")
    wanted = _local_name(draft, "wanted")
    pass_along(draft, turn, link.line, first)

    pulls = []
    for axis, spring in enumerate(springs):
        goal = wanted + COMPONENTS[axis] if by_axis else wanted
        pulls.append(_add_support(draft, spring, goal, support))
    down = f"-{length}" if is_measured_upward else length
    codes = [f"{wanted} = PVector(0, {down})", f"{wanted}.rotate({turn})"]
    old += [line for line in first.block if wanted in line.places and line not in pulls + old]
    wanted_line, _ = arrange(draft, codes, old, pulls[0])

    old_turns = [line for line in link.line.block if line.target == turn]
    code = f"{turn} = {formula_in('curl', 'turn', i=link.counter)}"
    arrange(draft, [code], old_turns, wanted_line if link.line is first else link.line)


def _safe_support(draft: Draft) -> str:
    """The lessons' value, or less if the sketch would blow up with that and its own numbers."""
    mass = draft.number(draft.constant("mass"))
    time_step = draft.number(draft.constant("timeStep"))
    stiffness = draft.number(draft.constant("stiffness"))
    damping = draft.number(draft.constant("damping"))
    support = number_in("curl", "support")
    if time_step:
        # A long chain is stable while stiffness and support together are below this.
        limit = (mass - damping * time_step / 2) / time_step**2
        if limit > stiffness:
            support = min(support, SAFE_SHARE * (limit - stiffness))
    return rounded(support)


def _undo_support(draft: Draft, support: str) -> list[CodeLine]:
    """Take the support out of any line that has it, and return the lines that had nothing else."""
    emptied = []
    for line in frame_lines(draft):
        if support in line.reads and line.target:
            kept = [term for term in line.terms if support not in places_in_code(term)]
            if kept and kept != [line.target]:
                draft.write_over(line, line.value, sum_of(kept))
            else:
                emptied.append(line)
    return emptied


def _add_support(draft: Draft, spring: SpringLine, wanted: str, support: str) -> CodeLine:
    """Pull the span toward the wanted one, in the spring's own sense. Return the line that does."""
    line = spring.line
    sign = "-" if is_negated(spring.product) else "+"
    pull = f"{support} * ({spring.span_text} - {wanted})"
    if line.target and not line.adds and spring.product is line.value:
        return draft.write_after(line, draft.style.update(line.target, pull, sign))
    draft.write_over(line, spring.product, f"{line.text_of(spring.product)} {sign} {pull}")
    return line


def colour(draft: Draft) -> None:
    """Draw a bright strand on a dark ground, thinner to its tip. The learner's own colours stay."""
    links = [line for line in draft.calling("line") if is_in_a_loop(draft, line)]
    if not links:
        raise NotApplicable
    wipes = draft.calling("background")
    wipe = wipes[0] if wipes else first_drawing(draft)
    if wipe.call and ", ".join(map(ast.unparse, wipe.call.args)) in WHITES:
        wipe.code = draft.style.spaced(call_in("colour", "background"))
    route = route_to(draft, links[0])
    if not any(_comes_before(draft, pen, route) for pen in draft.calling("stroke")):
        draft.write_after(wipe, f"stroke({hair_colour(draft, 'light')})")

    link = link_loop(draft, links[0])
    code = call_in("colour", "strokeWeight", i=link.counter, massCount=draft.constant("massCount"))
    old = [pen for pen in draft.calling("strokeWeight") if any(pen in line.block for line in route)]
    arrange(draft, [code], old, link.line)


def _comes_before(draft: Draft, pen: CodeLine, route: list[CodeLine]) -> bool:
    """Whether a line is above one of the route's, in the same function."""
    return any(pen.function is line.function and draft.is_before(pen, line) for line in route)


def hair_colour(draft: Draft, name: str) -> str:
    """The variable for the light colour or the dark one. It is added if need be."""
    if not draft.start_of(name):
        last = draft.start_of("light") or draft.constant_lines[-1]
        draft.write_after(last, f"{name} = {formula_in('shine', name)}")
    return name
