"""The edits that take one mass to a chain: a second mass, lists, loops, and any number.

Each writes the three calls of a ChainCalls out again, for two masses or for a loop.
"""

import ast
from typing import NamedTuple

from engine.course.hints.edits.lesson import number_in
from engine.course.hints.parts.chain import ChainCalls, MassPlaces
from engine.course.hints.parts.drawing import drawing_scale
from engine.course.hints.text.arithmetic import value_of
from engine.course.hints.text.arrange import arrange
from engine.course.hints.text.axes import COMPONENTS, X, Y
from engine.course.hints.text.draft import Draft
from engine.course.hints.text.formulas import callee, expression
from engine.course.hints.text.line import CodeLine, NotApplicable
from engine.course.hints.text.rewriting import replaced

SECOND_MASS = {X: -40, Y: 60}  # pixels from the first
SPACING = 5  # pixels along each axis between the masses of a chain, at the start
ZERO = "PVector(0, 0)"


class Starts(NamedTuple):
    """What a variable starts as, for each of two masses."""

    first: str
    second: str


def second_mass(draft: Draft) -> None:
    """Call the three functions again for a second mass, whose spring pulls on the first too."""
    chain = ChainCalls(draft)
    beside = max(
        chain.variables, key=lambda name: draft.lines.index(draft.start_of(name) or draft.draw)
    )
    for name, second_name in chain.second_mass.items():
        draft.add_variable(second_name, _starts_of(chain, name).second, beside)
        beside = second_name
    first_mass = {name: name for name in chain.variables}
    _write_two_masses(chain, chain.anchor, first_mass, chain.second_mass)


def lists(draft: Draft) -> None:
    """Keep the anchor and both masses in lists."""
    chain = _chain_in_lists(draft)
    _write_two_masses(chain, chain.position_at(0), chain.mass_at(1), chain.mass_at(2))


def loop(draft: Draft) -> None:
    """Put the forces in a list too, so that one loop can move and draw each mass."""
    chain = _chain_in_lists(draft)
    upper = chain.spring
    lower = _lower_spring(chain)
    codes = [
        f"{upper} = {chain.pull(chain.position_at(0), chain.mass_at(1))}",
        f"{lower} = {chain.pull(chain.position_at(1), chain.mass_at(2))}",
        f"{_force_list(chain)} = [{ZERO}, {upper} - {lower}, {lower}]",
    ]
    _write_with_moving_loop(chain, codes)


def append(draft: Draft) -> None:
    """Find the springs in a loop. Each pulls its lower mass one way, and its upper one back."""
    _write_both_loops(_chain_in_lists(draft))


def many(draft: Draft) -> None:
    """Fill the lists in a loop, with as many masses as massCount says."""
    chain = _chain_in_lists(draft)
    _write_both_loops(chain)
    count = draft.constant("massCount", number_in("many", "massCount"))
    if _has_starter_numbers(draft):  # with which a longer chain would sag out of view
        draft.set_start(draft.constant("mass"), f"{number_in('many', 'mass')}")
    codes = [f"{name} = [{_entry_for_anchor(chain, name)}]" for name in chain.variables]
    codes += _pinning(chain)
    codes.append(f"for i in range({count}):")
    for name in chain.variables:
        codes += [f"    {code}" for code in _appending(chain, name)]
    _write(chain, codes, chain.start_lines())


def _has_starter_numbers(draft: Draft) -> bool:
    names = ("mass", "stiffness", "timeStep")
    return all(draft.number(draft.constant(name)) == number_in("start", name) for name in names)


def _write(chain: ChainCalls, codes: list[str], old: list[CodeLine]) -> None:
    """Put these lines in place of the old ones."""
    outermost = [line for line in old if line.parent not in old]
    arrange(chain.draft, codes, old, outermost[-1])


# The lines in draw()


def _write_two_masses(chain: ChainCalls, top: str, first: MassPlaces, second: MassPlaces) -> None:
    upper = chain.spring
    lower = _lower_spring(chain)
    codes = [
        f"{upper} = {chain.pull(top, first)}",
        f"{lower} = {chain.pull(chain.position(first), second)}",
        chain.move(first, f"{upper} - {lower}"),
        chain.move(second, lower),
        chain.show(top, first),
        chain.show(chain.position(first), second),
    ]
    _write(chain, codes, chain.frame_lines())


def _write_both_loops(chain: ChainCalls) -> None:
    index = _counter(chain)
    forces = _force_list(chain)
    pull = chain.pull(chain.position_at(f"{index} - 1"), chain.mass_at(index))
    pull_back = chain.draft.style.update(f"{forces}[{index} - 1]", chain.spring, "-")
    codes = [
        f"{forces} = [{ZERO}]",
        _loop_heading(chain),
        f"    {chain.spring} = {pull}",
        f"    {forces}.append({chain.spring})",
        f"    {pull_back}",
    ]
    _write_with_moving_loop(chain, codes)


def _write_with_moving_loop(chain: ChainCalls, codes: list[str]) -> None:
    """Write these lines, and then the loop. It draws as it goes, so the wipe comes before all."""
    draft = chain.draft
    old = chain.frame_lines()
    for wipe in draft.calling("background"):
        if wipe.parent is old[0].parent and draft.is_before(old[0], wipe):
            wipe.above = wipe.comments_above
            draft.insert_before(old[0], wipe)
    index = _counter(chain)
    mass = chain.mass_at(index)
    move = chain.move(mass, f"{_force_list(chain)}[{index}]")
    show = chain.show(chain.position_at(f"{index} - 1"), mass)
    _write(chain, [*codes, _loop_heading(chain), f"    {move}", f"    {show}"], old)


def _lower_spring(chain: ChainCalls) -> str:
    """The learner's name for the second spring's pull, or else a new one."""
    for line in chain.frame_lines():
        if line.call and line.target not in ("", chain.spring):
            return line.target
    return f"{chain.spring}2"


def _force_list(chain: ChainCalls) -> str:
    """The learner's name for the list of forces, or else a new one."""
    for line in chain.frame_lines():
        if line.target.isidentifier() and isinstance(line.value, ast.List):
            return line.target
    return "forces" if chain.attribute else "force"


def _counter(chain: ChainCalls) -> str:
    loops = [line for line in chain.frame_lines() if line.is_a(ast.For)]
    return loops[0].stores[0] if loops else "i"


def _loop_heading(chain: ChainCalls) -> str:
    return f"for {_counter(chain)} in range(1, len({chain.holder})):"


# The lines that make the masses


def _chain_in_lists(draft: Draft) -> ChainCalls:
    """The chain, with its masses in lists. They are put there if need be."""
    chain = ChainCalls(draft)
    draft.start_before(chain.anchor, chain.holder)
    if not isinstance(draft.start_value(chain.holder), ast.List):
        _index_other_lines(chain)
    elif any(line.is_a(ast.For) for line in chain.start_lines()):
        return chain
    codes = []
    for name in chain.variables:
        first, second = _starts_of(chain, name)
        codes.append(f"{name} = [{_entry_for_anchor(chain, name)}, {first}, {second}]")
    _write(chain, codes + _pinning(chain), chain.start_lines())
    if chain.attribute and not chain.holder.endswith("s"):  # `ball` becomes `balls`
        plural = draft.style.new_name(f"{chain.holder.rstrip('1_')}s")
        draft.rename(chain.holder, plural)
        chain.holder = plural
        chain.variables = [plural]
        chain.second_mass = {plural: next(iter(chain.second_mass.values()))}
    return chain


def _index_other_lines(chain: ChainCalls) -> None:
    """Have the lines that use a mass for something else, such as the mouse, look in the lists."""
    indexed = chain.mass_at(1)
    for name, second_name in chain.second_mass.items():
        indexed[second_name] = f"{name}[-1]"
    chain_lines = chain.frame_lines() + chain.start_lines()
    for line in chain.draft.lines:
        if line.function and line not in chain_lines:
            hidden = line.function.parameters
            line.substitute({name: new for name, new in indexed.items() if name not in hidden})


def _starts_of(chain: ChainCalls, name: str) -> Starts:
    """The starts that the sketch has for one of the variables. A missing second one is made up."""
    draft = chain.draft
    texts: list[str] = []
    for variable in name, chain.second_mass[name]:
        line = draft.start_of(variable)
        value = draft.start_value(variable)
        if line and value:
            values = value.elts[-2:] if isinstance(value, ast.List) else [value]
            texts += map(line.text_of, values)
    texts = [text for text in texts if text != chain.anchor]
    if not texts:
        raise NotApplicable
    first, *later = texts
    if later:
        return Starts(first, later[0])
    return Starts(first, _further_down(chain, first) if name == chain.holder else first)


def _further_down(chain: ChainCalls, start: str) -> str:
    """A start for the second mass, from that of the first."""
    numbers = chain.draft.numbers()
    moved = {}
    for axis, node in _coordinates_in(chain, start).items():
        scale = drawing_scale(chain.draft, axis)
        pixel = scale.origin + scale.factor * value_of(node, numbers)
        moved[node] = scale.coordinate(pixel + SECOND_MASS[axis])
    return replaced(start, moved)


def _coordinates_in(chain: ChainCalls, start: str) -> dict[int, ast.expr]:
    """The arguments that say where a new vector, or a new object, is along each axis."""
    call = expression(start)
    if not isinstance(call, ast.Call):
        raise NotApplicable
    if callee(call) == "PVector":
        return dict(enumerate(call.args[:2]))
    # Follow the arguments through __init__, to a line such as `self.place = PVector(x, y)`.
    line = chain.draft.start_of(f"self{chain.attribute}")
    if not (line and line.function and line.call):
        raise NotApplicable
    arguments = dict(zip(line.function.passed_parameters, call.args, strict=False))
    names = map(ast.unparse, line.call.args[:2])
    return {axis: arguments[name] for axis, name in enumerate(names) if name in arguments}


def _entry_for_anchor(chain: ChainCalls, name: str) -> str:
    """The first entry of a list: no velocity, the anchor itself, or an object to pin to it."""
    if name != chain.holder:
        return ZERO
    return _starts_of(chain, name).first if chain.attribute else chain.anchor


def _pinning(chain: ChainCalls) -> list[str]:
    """The line that makes the first of a list of objects stand for the anchor, if there is one."""
    return [f"{chain.position_at(0)} = {chain.anchor}"] if chain.attribute else []


def _appending(chain: ChainCalls, name: str) -> list[str]:
    """The lines that add one more mass to a list, at rest and a little to the side of the last."""
    if name != chain.holder:
        return [f"{name}.append({ZERO})"]
    step = drawing_scale(chain.draft, X).length(SPACING)
    last = chain.position_at("i")
    beside = f"{last} + PVector({step}, {step})"
    if not chain.attribute:
        return [f"{name}.append({beside})"]
    start = _starts_of(chain, name).first
    coordinates = _coordinates_in(chain, start)
    if len(coordinates) < 2:  # the class cannot be told where to start
        return [f"{name}.append({start})", f"{chain.position_at(-1)} = {beside}"]
    moved = {node: f"{last}{COMPONENTS[axis]} + {step}" for axis, node in coordinates.items()}
    return [f"{name}.append({replaced(start, moved)})"]
