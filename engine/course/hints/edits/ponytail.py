"""The edits that take one strand to a head of hair.

Each first makes those before it that it needs, if the learner has skipped them.
"""

import ast
import re

from engine.course.hints.edits.hair import hair_colour
from engine.course.hints.edits.lesson import call_in, formula_in, number_in
from engine.course.hints.edits.strand import MOUSE, ensure_strand_call, follow, lean
from engine.course.hints.parts.drawing import drawing_scale, drawn_vector
from engine.course.hints.parts.strand import StrandCall, list_names, mass_lists
from engine.course.hints.text.arrange import arrange
from engine.course.hints.text.axes import Y
from engine.course.hints.text.calls import reached_from, route_to
from engine.course.hints.text.draft import Draft
from engine.course.hints.text.line import CodeLine, NotApplicable
from engine.course.hints.text.rewriting import rewritten


def grow(draft: Draft) -> None:
    """Make the lists again for each strand, and keep them all in lists of lists."""
    call = ensure_strand_call(draft)
    count = draft.constant("strandCount", number_in("grow", "strandCount"))
    names = [name for name in call.function.parameters if name in list_names(draft)]
    if not names:
        raise NotApplicable
    outer_lists = {name: _outer_list(draft, name, is_first=name == names[0]) for name in names}
    outer_names = set(outer_lists.values())
    old = _lines_filling(draft, {*names, *outer_names})
    loops = [line for line in old if line.is_a(ast.For) and count in line.reads]
    one_strand = [line for line in old if line not in loops and outer_names.isdisjoint(line.places)]

    codes = [f"{outer} = []" for outer in outer_lists.values()]
    codes.append(loops[0].code if loops else f"for n in range({count}):")
    for line in one_strand:
        headings = [outer for outer in line.outer_lines() if outer in one_strand]
        codes.append("    " * (1 + len(headings)) + line.code)
    codes += [f"    {outer}.append({name})" for name, outer in outer_lists.items()]
    _write_around(draft, codes, old)
    call.line.substitute({name: f"{outer}[0]" for name, outer in outer_lists.items()})


def _write_around(draft: Draft, codes: list[str], old: list[CodeLine]) -> None:
    """Arrange lines that take the old ones into a block. What was above those stays above all."""
    outermost = [line for line in old if line.parent not in old]
    end = draft.insert_after(outermost[-1], CodeLine("pass"))  # as no old line stays where it is
    rows_above = old[0].above
    old[0].above = []
    first = arrange(draft, codes, [*old, end], end)[0]
    first.above = rows_above + first.above


def _outer_list(draft: Draft, name: str, *, is_first: bool) -> str:
    """The name for the list that keeps one of these lists for each strand."""
    for line in draft.start_up_lines:
        if line.call and line.code.endswith(f".append({name})"):
            return line.code.partition(".")[0]
    choice = draft.style.cased("strands" if is_first else _plural(name))
    return choice if choice in list_names(draft) else draft.style.new_name(choice)


def _plural(name: str) -> str:
    if name.endswith("s"):
        return f"all{name[0].upper()}{name[1:]}"
    return re.sub("y$", "ie", name) + "s"


def _lines_filling(draft: Draft, lists: set[str]) -> list[CodeLine]:
    """The lines at the start that fill these lists, with all else in the loops around them."""
    found = []
    for line in draft.start_up_lines:
        if lists.intersection(line.places):
            found += line.loops[-1].with_inner_lines() if line.loops else [line]
    return draft.in_order(found)


def ponytail(draft: Draft) -> None:
    """Swing every strand, each from a root of its own."""
    if not any(MOUSE.issubset(line.reads) for line in draft.lines):
        follow(draft)
    grow(draft)
    call = ensure_strand_call(draft)
    index = call.loop.places[0] if call.loop else "n"
    old = [call.loop, call.line] if call.loop else [call.line]
    heading = f"for {index} in range({draft.constant('strandCount')}):"
    arrange(draft, [heading, f"    {call.line.code}"], old, old[0])
    _take_strand(call, index)
    if call.lean_index is not None:
        call.set_argument(call.lean_index, "lean", formula_in("ponytail", "lean", n=index))
    offset = drawing_scale(draft, Y).length_formula(index)
    call.set_argument(0, "root", formula_in("ponytail", "root", anchor=call.anchor, n=offset))


def _take_strand(call: StrandCall, index: str) -> None:
    """Have the call take the strand with this index from each list of strands."""
    lists = mass_lists(call.draft)

    def with_index(node: ast.AST) -> str | None:
        match node:
            case ast.Subscript(ast.Name(name)) if name in lists:
                return f"{name}[{index}]"
        return None

    call.line.code = rewritten(call.line.code, with_index)


def shine(draft: Draft) -> None:
    """Give each strand a colour of its own, between a dark one and a light one."""
    call = ensure_strand_call(draft)
    if not call.loop:
        raise NotApplicable
    pen = _strand_pen(call)
    own_colour = _colour_of(pen) if pen else None
    light = own_colour or hair_colour(draft, "light")
    count = draft.constant("strandCount")
    blend = formula_in("shine", "blend", n=call.loop.places[0], strandCount=count)
    stroke = call_in("shine", "stroke", light=light, dark=hair_colour(draft, "dark"))
    old = [pen] if pen else []
    old += [line for line in call.loop.body if line.target == "blend"]
    arrange(draft, [f"blend = {blend}", stroke], old, call.loop.body[0])


def _strand_pen(call: StrandCall) -> CodeLine | None:
    """The last call of stroke() that is always made, in the blocks on the way to a link."""
    draft = call.draft
    links = [line for line in reached_from(draft, call.line) if line.calls("line")]
    route = route_to(draft, links[0]) if links else [call.line]
    headings = {outer for line in route for outer in line.outer_lines()} - {draft.top}
    for pen in reversed(draft.calling("stroke")):
        if pen.parent in headings and not pen.is_conditional:
            return pen
    return None


def _colour_of(pen: CodeLine) -> str | None:
    """The one colour that a call of stroke() sets, unless it is a blend already."""
    if pen.calls("lerpColor"):
        return None
    parts = [pen.text_of(argument) for argument in pen.arguments("stroke")]
    return parts[0] if len(parts) == 1 else f"color({', '.join(parts)})"


def hairstyle(draft: Draft) -> None:
    """Draw the character, and let it say where each strand starts and how it leans."""
    if ensure_strand_call(draft).lean_index is None:
        lean(draft)
    call = ensure_strand_call(draft)
    if not call.loop or call.lean_index is None:
        raise NotApplicable
    if not any(line.code == "import character" for line in draft.top.body):
        draft.add_import("import character")
    arguments = drawn_vector(draft, call.anchor)
    if draft.start_of("dark"):
        arguments += ", dark"
    old = [line for line in draft.lines if line.code.startswith("character.draw")]
    arrange(draft, [f"character.draw({arguments})"], old, call.loop)

    which_strand = f"{call.loop.places[0]}, {draft.constant('strandCount')}"
    call.set_argument(call.lean_index, "lean", f"character.lean({which_strand})")
    offset = drawing_scale(draft, Y).length_formula(f"character.root({which_strand})")
    call.set_argument(0, "root", f"{call.anchor} + {offset}")
