"""The edits of lesson 1, up to the first force: draw the particle, move it, and wipe the canvas."""

import ast

from engine.course.hints.parts.drawing import CIRCLES, first_drawing
from engine.course.hints.parts.particle import Particle
from engine.course.hints.text.arithmetic import number_of, value_of
from engine.course.hints.text.arrange import arrange
from engine.course.hints.text.axes import Y, is_for_y
from engine.course.hints.text.calls import frame_lines, written_out
from engine.course.hints.text.draft import Draft, is_constant
from engine.course.hints.text.formulas import callee, places_in
from engine.course.hints.text.line import CodeLine, NotApplicable, read_by

# The lessons' own circle, in pixels.
START_X = 200
START_Y = 100
DIAMETER = 30
SPEED = 10  # pixels in a unit of time
ARGUMENT_COUNTS = {"circle": 3, "ellipse": 4}


def draw_it(draft: Draft) -> None:
    """Draw a circle at a position that is set at the top."""
    if not draft.function_named("draw"):
        draft.append(draft.top, CodeLine("def draw():", above=["", ""]))
    begun = draft.calling(*CIRCLES) or [line for line in draft.lines if line.code in CIRCLES]
    circle = begun[0] if begun else CodeLine("")
    if circle not in frame_lines(draft):
        draft.append(draft.draw, circle)
    if not _is_whole_circle(circle):
        circle.code = draft.style.spaced(f"circle({START_X}, {START_Y}, {DIAMETER})")
    _name_the_position(draft, circle)
    if not draft.calling("translate", "scale"):
        _bring_into_view(draft, circle)


def _is_whole_circle(line: CodeLine) -> bool:
    if not line.calls(*CIRCLES):
        return False
    call = line.call_of(*CIRCLES)
    return len(call.args) == ARGUMENT_COUNTS[callee(call)]


def _name_the_position(draft: Draft, circle: CodeLine) -> None:
    """Put a variable in place of the circle's y, and see that the variable has a start."""
    y = circle.arguments(*CIRCLES)[Y]
    if isinstance(y, ast.Name) and written_out(draft, circle, y) == y.id:
        draft.add_variable(y.id, str(START_Y))
    elif set(places_in(y)) <= {"width", "height"}:
        name = _unused_position(draft) or draft.style.new_name("positionY")
        draft.add_variable(name, f"{value_of(y, draft.numbers()):g}")
        circle.replace(y, name)


def _unused_position(draft: Draft) -> str | None:
    """A name that the learner has set up for the position, and has not drawn at."""
    used = read_by([line for line in draft.lines if not line.adds])
    for line in draft.top.body:
        name = line.target
        if name not in used and (is_for_y(name) or name.lower().startswith("pos")):
            return name
    return None


def _bring_into_view(draft: Draft, circle: CodeLine) -> None:
    """Mend a number that puts the circle off the canvas, or makes it too small to see."""
    numbers = draft.numbers()
    _keep_within(draft, circle, 0, least=0, most=numbers["width"], usual=START_X)
    _keep_within(draft, circle, 1, least=0, most=numbers["height"], usual=START_Y)
    _keep_within(draft, circle, 2, least=1, most=numbers["width"], usual=DIAMETER)


def _keep_within(
    draft: Draft, circle: CodeLine, index: int, least: float, most: float, usual: int
) -> None:
    """Give one of the circle's arguments its usual value, if it is a number outside these."""
    line = circle
    node: ast.expr | None = circle.arguments(*CIRCLES)[index]
    if isinstance(node, ast.Name) and not is_constant(node.id):
        line = draft.start_of(node.id) or circle
        node = draft.start_value(node.id)
    number = number_of(node)
    if node and number is not None and not least <= number <= most:
        line.replace(node, str(usual))


def move_it(draft: Draft) -> None:
    """Add velocity times the time step to the position, in each frame."""
    try:
        particle = Particle(draft)
    except NotApplicable:
        _name_the_position(draft, draft.calling(*CIRCLES)[-1])
        particle = Particle(draft)
    position = particle.position
    scale = particle.scale()
    speed = scale.length(SPEED)
    velocity = particle.velocity or _velocity_name(draft, particle)
    start_velocity = f"PVector(0, {speed})" if particle.is_vector else speed
    _start_at_top(draft, position, scale.coordinate(START_Y))
    _start_at_top(draft, velocity, start_velocity, beside=position)
    if number_of(draft.start_value(velocity)) == 0 and not particle.velocity_update:
        draft.set_start(velocity, speed)

    end = particle.position_update
    if end is None or end not in draft.lines:  # it may have just been moved to the top
        end = first_drawing(draft)
    old = [line for line in end.block if line.target == position]
    old += [line for line in draft.top.body if line.target == position and line.adds]
    code = draft.style.update(position, f"{velocity} * {draft.constant('timeStep')}")
    [update] = arrange(draft, [code], old, end)
    if update is not end and not end.gap:
        end.above.insert(0, "")


def _velocity_name(draft: Draft, particle: Particle) -> str:
    """A name that goes with the position's: `self.velocityY` for `self.y`, say."""
    owner, dot, name = particle.position.rpartition(".")
    marks_y = is_for_y(name) and not particle.is_vector
    return owner + dot + draft.style.new_name("velocityY" if marks_y else "velocity")


def _start_at_top(draft: Draft, place: str, value: str, beside: str = "") -> None:
    """Give a variable a start. If draw() sets it to a number in every frame, that line moves up."""
    for line in frame_lines(draft):
        is_reset = line.target == place and not line.adds and not line.is_conditional
        if is_reset and number_of(line.value) is not None:
            value = line.value_text
            draft.remove(line)
    draft.add_variable(place, value, beside)


def wipe(draft: Draft) -> None:
    """Paint the background before anything else is drawn, in the learner's colour if any."""
    wipes = draft.calling("background")
    in_frame = [line for line in frame_lines(draft) if line in wipes]
    for extra in in_frame[1:]:
        draft.remove(extra)
    if in_frame:
        line = in_frame[0]
    elif wipes:
        line = CodeLine(wipes[0].code)
        if not wipes[0].function:
            draft.remove(wipes[0])
    else:
        line = draft.new_line('background("white")')
    draft.insert_before(first_drawing(draft, ignoring=line), line)
