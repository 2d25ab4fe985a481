"""The checks of the small steps that change how the simulation looks.

Each looks only for its own idea. build_steps.py has checked the motion by then.
"""

import ast
from dataclasses import replace
from math import dist

import numpy as np
from numpy.linalg import norm

from engine.api.recording.frame import BLACK, Circle, Floats, Frame, Point, circles, transform_point
from engine.course.checks.chain import DAMPED
from engine.course.checks.figures import Polyline, coils, line_ends, polylines
from engine.course.checks.hair import HAIR, find_masses
from engine.course.checks.mistake import Mistake
from engine.course.checks.trial import MAX_CIRCLES, STILL, Simulation, Trial, X, Y

CURLS = HAIR | {"massCount": 20, "restLength": 8, "support": 50, "gravity": 1, "strandCount": 1}
FEW_STRANDS = CURLS | {"massCount": 5, "strandCount": 6, "damping": 3}
FEWEST_IN_THREAD = 15  # masses
FEWEST_POINTS_IN_FRONT = 25  # of a head. Its own features have fewer circles and ends of lines.
MAX_MASS_FRAMES = 9000  # frames times masses, so that a long thread is as quick to check
MAX_SHIFTED = 20  # numbers that are tried as the mass's x, as each costs a trial
NO_LINES = "The masses are not joined by plain lines yet. Draw each link with line()."
# Distances, in pixels.
REACH = 10  # from a coil's end to the edge of its mass
MIN_LEAN = 1.5 * CURLS["restLength"]  # sideways, from a strand's root to all of its far half
LARGEST_BEAD = 4  # the radius of a circle that can pass for part of a hair
MIN_HEAD_RADIUS = 45  # of an ellipse that can be a head
FACE_RADIUS = 40  # from the middle of the face to just beyond its eyes and mouth
SCALP_RADIUS = 100  # and to just beyond the head


def require_coils_attached(simulation: Simulation) -> None:
    """Each coil that moves must keep an end on a mass."""
    coil_lines = [
        call.lineno
        for call in simulation.file.scopes.nodes(ast.Call)
        if simulation.file.scopes.built_in_name(call.func) == "coil"
    ]
    if not coil_lines or simulation.as_lines:
        return
    trial = simulation.trial(0, **DAMPED[0])
    for _ in range(8):
        trial.play(5)
        drawn = coils(trial.frames[-1])
        masses = _masses(trial)
        for index, ends in enumerate(drawn):
            if not any(_touches_any(end, masses) for end in ends):
                line = coil_lines[index] if len(coil_lines) == len(drawn) else coil_lines[0]
                raise Mistake(
                    f"The coil on line {line} does not reach the mass. "
                    "End it at the circle's own x and y.",
                    line=line,
                )


def _masses(trial: Trial) -> list[Circle]:
    """The circles that have moved up or down, as the latest frame has them."""
    paths = trial.paths()
    return [trial.circles[number] for number in paths if np.ptp(paths[number][:, Y]) > STILL]


def _touches_any(end: Point, masses: list[Circle]) -> bool:
    return any(dist(end, (mass.x, mass.y)) <= mass.radius + REACH for mass in masses)


def check_across(simulation: Simulation) -> None:
    """The mass's x must come from a variable, and its spring must slant."""
    trial = simulation.trial(3, **DAMPED[0])
    masses = _masses(trial)
    is_stored = any(mass.x in trial.stored_numbers().values() for mass in masses)
    if not (is_stored or _has_number_for_x(simulation, trial)):
        raise Mistake("The circle's x is still a number. Draw it at a variable from the top.")
    require_coils_attached(simulation)
    frame = trial.frames[-1]
    links = [*coils(frame), *(line.points for line in polylines(frame))]
    springs = [ends for ends in links if _touches_any(ends[-1], masses)]
    if springs and all(abs(ends[0][X] - ends[-1][X]) < 1 for ends in springs):
        raise Mistake("The spring still hangs straight down. Start the mass to one side.")


def _has_number_for_x(simulation: Simulation, usual: Trial) -> bool:
    """Whether some number at the top moves the mass sideways, as in a drawing to a scale."""
    before = [mass.x for mass in _masses(usual)]
    names = [name for name in simulation.numbers if name not in simulation.constants_by_name]
    names.sort(key=lambda name: "x" not in name.lower())  # the likeliest first
    for name in names[:MAX_SHIFTED]:
        shifted = simulation.with_numbers({name: simulation.numbers[name] + 1})
        if [mass.x for mass in _masses(shifted.trial(3, **DAMPED[0]))] != before:
            return True
    return False


def check_thread(simulation: Simulation) -> None:
    """Runs with the file's own numbers. A long, thin strand must hang within sight."""
    count = simulation.numbers[simulation.names_for("massCount")[0]]
    if count < FEWEST_IN_THREAD:
        raise Mistake(
            f"The file has $massCount = {count}. A hair needs {FEWEST_IN_THREAD} masses or more."
        )
    frames = int(min(MAX_MASS_FRAMES / count, 250))
    trial = simulation.trial_as_written(frames, strandCount=1)
    frame = trial.frames[-1]
    places = np.array([(circle.x, circle.y) for circle in trial.circles.values()])
    if trial.run.api.saw_not_finite or not places.size or abs(places).max() > 50 * frame.size[Y]:
        raise Mistake("With the file's numbers it blows up. Lower $stiffness, or raise $mass.")
    if places[:, Y].max() > 1.5 * frame.size[Y]:
        raise Mistake(
            "With the file's numbers it hangs far below the canvas. "
            "Check $gravity, $mass, $stiffness and $restLength."
        )
    if coils(frame):
        raise Mistake(NO_LINES)
    _strand_lines(simulation, **CURLS)
    if any(circle.radius > LARGEST_BEAD for circle in _masses(trial)):
        raise Mistake("It still looks like beads. Delete the line that draws the circles.")


def check_colour(simulation: Simulation) -> None:
    """The strand's lines must have a colour, and be thinner at the tip."""
    lines = _strand_lines(simulation, **CURLS)
    if all(line.colour == BLACK for line in lines):
        raise Mistake("The strand is still black. Call stroke() with a colour before drawing it.")
    weights = [line.weight for line in lines]
    if max(weights) < 1.5 * min(weights):
        raise Mistake("Every link is as thick as the next. Call strokeWeight() inside the loop.")


def check_shine(simulation: Simulation) -> None:
    """Six strands must have three colours or more."""
    colours = {line.colour for line in _strand_lines(simulation, **FEW_STRANDS)}
    if len(colours) < 3:
        raise Mistake("The strands are all alike in colour. Call stroke() afresh for each one.")


def _strand_lines(simulation: Simulation, **constants: float) -> list[Polyline]:
    """The lines that gravity moves. Raises a Mistake if there are none."""
    light = simulation.trial(3, **constants).frames[-1]
    heavy = simulation.trial(3, **constants | {"gravity": 60}).frames[-1]
    pairs = zip(polylines(light), polylines(heavy), strict=False)
    lines = [line for line, twin in pairs if line.points != twin.points]
    if not lines:
        raise Mistake(NO_LINES)
    return lines


def check_lean(simulation: Simulation) -> None:
    """Lets a light strand settle. A wave comes back under its root, and one that leans does not."""
    masses = find_masses(simulation, **CURLS)
    trial = simulation.trial(0, **CURLS)
    trial.settle(150)
    if trial.has_paths(masses):
        xs = trial.paths_of(masses)[:, -1, X]
        half = len(xs) // 2
        # It may be drawn from its root or from its tip.
        if _is_beside(xs[half:], root_x=xs[0]) or _is_beside(xs[:half], root_x=xs[-1]):
            return
    raise Mistake("The strand still hangs under its root. Turn its first links to one side.")


def _is_beside(xs: Floats, root_x: float) -> bool:
    """Whether all of these lie well to one side of the root."""
    return bool((xs > root_x + MIN_LEAN).all() or (xs < root_x - MIN_LEAN).all())


def check_hairstyle(simulation: Simulation) -> None:
    """The character must be there, behind hair that grows from its scalp and clears its face."""
    masses = find_masses(simulation, **FEW_STRANDS)
    trial = simulation.trial(1, **FEW_STRANDS)
    _find_face(trial.frames[-1])  # fails early, if there is none
    trial.settle(60)
    face = _find_face(trial.frames[-1])
    offsets = trial.paths_of(masses)[:, -1] - face
    distances = norm(offsets, axis=1)
    on_scalp = (distances < SCALP_RADIUS) & (offsets[:, Y] < -FACE_RADIUS)
    if not on_scalp.any():
        raise Mistake("No strand starts on top of the head. Give each a character.root().")
    if (distances < FACE_RADIUS).mean() > 0.2:
        raise Mistake("The hair hangs over the face. Give each strand a character.lean().")


def _find_face(frame: Frame) -> Point:
    """The middle of the last ellipse that is as large as a head, so a face of their own will do."""
    for index, op in reversed(list(enumerate(frame.ops))):
        if op[0] == "ellipse":
            _, matrix, _, _, x, y, radius_x, radius_y = op
            if min(radius_x, radius_y) >= MIN_HEAD_RADIUS:
                in_front = replace(frame, ops=frame.ops[index:])
                dots = [*line_ends(in_front, MAX_CIRCLES), *circles(in_front, MAX_CIRCLES)]
                if len(dots) < FEWEST_POINTS_IN_FRONT:
                    raise Mistake("The head hides the hair. Draw it first, and the strands after.")
                return transform_point(matrix, x, y)
    raise Mistake("The character cannot be seen. It must be drawn in every frame, and not wiped.")
