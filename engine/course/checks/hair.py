"""The checks of lesson 6: a rest length, a curl, and many strands that follow the mouse."""

import numpy as np
from numpy.linalg import norm

from engine.advice.problem import Problem
from engine.api.recording.frame import Circle, Floats
from engine.course.checks.chain import FRAMES_PER_MASS, UNDAMPED, require_chain
from engine.course.checks.chain_fit import Chain, find_chain, fit_chain, spring_forces
from engine.course.checks.constants import ALMOST_ZERO
from engine.course.checks.mistake import Crash, Mistake, Slip, Unexplained
from engine.course.checks.particle import recheck_fall, require_circle
from engine.course.checks.trial import Simulation, Trial, X, Y

# Light, stiff and well damped, so that a strand soon comes to rest.
HAIR = {"mass": 1, "stiffness": 80, "timeStep": 0.07, "damping": 1.1}
PONYTAIL = HAIR | {"massCount": 4, "strandCount": 4, "restLength": 15, "support": 20, "gravity": 60}
# Distances, in pixels.
MAX_STRETCH_ERROR = 1.5
FLOWN_OFF = 1e5  # from the canvas's corner
MIN_BEND = 2  # to each side, for a strand to count as wavy
MAX_LAG = 12  # between the mouse's movement and a mass's
NEAR_MOUSE = 120  # from the mouse to the nearest mass

WRONG_STRETCH = (
    "The pull is not $stiffness times the stretch. "
    "That is the span, less $restLength times a direction of length 1."
)
DISAPPEARS = "A mass disappears while the mouse is down. Draw each in every frame."
NEVER_RESTS = (
    "The strand never comes to rest. Support must pull each link toward its shape, "
    "and pull both of its ends."
)
ZERO_DISTANCE = (
    "When a mass lands right on the one above, the distance is 0, and dividing by it fails. "
    "Check for that first."
)


def check_rest_length(simulation: Simulation) -> None:
    """Runs a chain of three with two rest lengths, and compares its forces with Hooke's law.

    It must still be a plain chain at a rest length near 0, and survive a distance of 0.
    """
    simulation.require_constants(restLength=18)
    short = simulation.trial(5, stiffness=5, restLength=10)
    long = simulation.trial(5, stiffness=5, restLength=40)
    if short.circles and short.circles == long.circles:
        raise Mistake(
            "It moves the same whatever $restLength is. Take that off each stretch.",
            about="restLength",
        )
    try:
        _require_stretch(simulation)
        # With these, a lone mass lands exactly on its anchor at once.
        landing = simulation.trial(
            8, gravity=0, mass=1, stiffness=1, damping=1, timeStep=1, restLength=0
        )
    except Unexplained:
        raise Mistake(WRONG_STRETCH) from None
    except (Problem, Crash) as problem:
        if isinstance(problem.__cause__, ZeroDivisionError):
            raise Mistake(ZERO_DISTANCE) from None
        if isinstance(problem.__cause__, OverflowError):
            raise Mistake(WRONG_STRETCH) from None
        raise
    # Dividing by 0 in numpy raises no error, but the circle is then not drawn.
    if len(landing.circles) < len(simulation.trial(1).circles):
        raise Mistake(ZERO_DISTANCE)


def _require_stretch(simulation: Simulation) -> None:
    """Find the chain and its anchor with restLength off, then try two rest lengths."""
    chain = require_chain(simulation, 3, min_masses=1)
    plain = simulation.trial(40, massCount=3, stiffness=5, timeStep=0.2)
    anchor = np.array([fit_chain(chain, plain, axis).offsets[0] for axis in (X, Y)])
    for length, gravity in (25, 9), (40, -30):
        trial = simulation.trial(
            90, massCount=3, restLength=length, gravity=gravity, stiffness=5, timeStep=0.16
        )
        if _has_flown_off(trial, chain) or not _follows_hookes_law(trial, chain, anchor):
            raise _why_wrong_length(simulation, chain, anchor)


def _has_flown_off(trial: Trial, chain: Chain) -> bool:
    return not trial.has_paths(chain.masses) or abs(trial.paths_of(chain.masses)).max() >= FLOWN_OFF


def _spans(paths: Floats, anchor: Floats) -> Floats:
    """The vector to each mass from the one above it, by mass, frame and axis."""
    return np.diff(paths, axis=0, prepend=np.broadcast_to(anchor, paths[:1].shape))


def _follows_hookes_law(trial: Trial, chain: Chain, anchor: Floats) -> bool:
    """Whether, in 85% of the frames, each mass feels its two springs' stretch beyond restLength."""
    paths = trial.paths_of(chain.masses)
    spans = _spans(paths, anchor)
    distances = norm(spans, axis=2, keepdims=True)
    stretches = spans * (1 - trial["restLength"] / np.maximum(distances, 1e-9))
    net_stretches = np.diff(stretches, axis=0, append=0)  # of the spring below, less the one above
    forces = np.array([spring_forces(path, trial, np.array(trial.gravity)) for path in paths])
    errors = norm(forces / trial["stiffness"] - net_stretches[:, 1:-1], axis=2)  # in pixels
    return bool(np.quantile(errors, 0.85, axis=1).max() < MAX_STRETCH_ERROR)


def _why_wrong_length(simulation: Simulation, chain: Chain, anchor: Floats) -> Mistake:
    """Let the chain settle without weight, and see how far apart its masses end up."""
    trial = simulation.trial(0, massCount=3, gravity=0, restLength=25, **HAIR | {"damping": 4})
    trial.settle(150)
    if _has_flown_off(trial, chain):
        return Mistake(WRONG_STRETCH)
    final_spans = _spans(trial.paths_of(chain.masses), anchor)[:, -1]
    worst = max(norm(final_spans, axis=1), key=lambda distance: abs(distance - 25))
    if abs(worst - 25) > 1:
        return Mistake(
            f"The check tried no gravity and $restLength at 25. Two neighbours end up {worst:.0f} "
            "apart. Take $restLength from the distance between them.",
            Slip.SIGN,
        )
    return Mistake(
        "They rest the right distance apart, but pull wrongly. "
        "The pull must lie along the line between them, whichever way that points."
    )


def check_curl(simulation: Simulation) -> None:
    """Finds a plain chain with support off, then lets it hang until it settles.

    It must hang without a wave while support is off, and in a wave once it is on. Support
    must pull toward a shape that hangs down, and not push away from it.
    """
    simulation.require_constants(restLength=18, support=20)
    own_count = simulation.own_value("massCount")
    count = int(min(max(own_count, 8), 20))  # long enough for a wave, and quick to run
    chain = _find_plain_chain(simulation, count)

    own_length = simulation.own_value("restLength") * simulation.scale
    strand = HAIR | {"massCount": count, "restLength": max(own_length, 10)}
    if _hangs_in_wave(simulation.trial(0, **strand, gravity=80), chain):
        raise Mistake(
            "The check finds it wavy even with $support at 0. Only support should curl it.",
            about="support",
        )
    # The light strand comes first: a heavy one hangs down even if its support pulls it up.
    is_wavy = any(
        _hangs_in_wave(simulation.trial(0, **strand, gravity=gravity, support=50), chain)
        for gravity in (3, 20)
    )
    if not is_wavy:
        raise Mistake(
            "With $support above 0, it still hangs without a wave. "
            "Its links must want to lean left and right in turn."
        )
    # Stiff links can hold together a strand whose support pushes it apart. Soft ones cannot.
    soft = simulation.trial(50, **strand | {"stiffness": 20}, gravity=3, support=50)
    if _has_flown_off(soft, chain):
        raise Mistake(NEVER_RESTS, Slip.SIGN)


def _find_plain_chain(simulation: Simulation, count: int) -> Chain:
    """The chain that the strand is with support off, and with massCount at `count`."""
    plain = simulation.trial(1, massCount=count, **UNDAMPED[0])
    most_masses = count if simulation.own_value("massCount") else 25  # else its length is its own
    plain.play(FRAMES_PER_MASS * min(len(plain.circles), most_masses))
    chain = find_chain(plain, Y)
    if len(chain.masses) >= 3 and not chain.model.mistake:
        return chain
    try:
        require_chain(simulation, 3)  # which names any mistake of lesson 5
    except Unexplained:
        raise Mistake(
            "The check tried $support at 0, which should give the plain chain. "
            "Add the new pull to the old, and multiply all of it by $support.",
            about="support",
        ) from None
    raise Mistake("A wave needs a strand of several masses, each of them drawn.")


def _hangs_in_wave(trial: Trial, chain: Chain) -> bool:
    """Let the strand settle. Tell whether, from top to end, it bends both left and right."""
    trial.settle(200)
    if not _is_at_rest(trial, chain.masses, tolerance=25):
        raise Mistake(NEVER_RESTS, Slip.SIGN)
    xs, ys = trial.paths_of(chain.masses)[:, -1].T
    length = len(ys) * trial["restLength"]
    if ys[0] - ys[-1] > length / 3:
        raise Mistake(
            "The strand stands on its head. Support must pull it toward a hanging shape.", Slip.SIGN
        )
    rightward = xs - np.minimum.accumulate(xs)
    leftward = np.maximum.accumulate(xs) - xs
    return bool(min(rightward.max(), leftward.max()) > MIN_BEND)


def _is_at_rest(trial: Trial, masses: list[int], tolerance: float) -> bool:
    """Whether all are still drawn, and moved by at most so many pixels in the last ten frames."""
    if not trial.has_paths(masses):
        return False
    return bool(np.ptp(trial.paths_of(masses)[:, -10:], axis=1).max() <= tolerance)


def check_ponytail(simulation: Simulation) -> None:
    """Drags the hair to two places, where it must settle under the mouse.

    Then tugs it, to count its strands, of which there must be three or more.
    """
    few = simulation.trial(2, strandCount=2)
    many = simulation.trial(2, strandCount=5)
    require_circle(few)
    # Masses that the strands share are moved once for each strand, and so fall faster.
    if _longest_drop(many) > 3 * _longest_drop(few) > 0:
        raise Mistake("Every strand moves the same masses. Give each strand lists of its own.")
    recheck_fall(simulation)

    masses = find_masses(simulation, **PONYTAIL)
    paths = simulation.trial(3, **PONYTAIL).paths_of(masses)
    if simulation.names_for("massCount") and _count_distinct(paths) <= PONYTAIL["massCount"]:
        raise _too_few_strands(1)
    _require_following(simulation, masses)
    _require_strands(simulation, masses)


def check_follow(simulation: Simulation) -> None:
    """Drags the strand to two places, where it must settle under the mouse."""
    _require_following(simulation, find_masses(simulation, **PONYTAIL))


def find_masses(simulation: Simulation, **constants: float) -> list[int]:
    """The numbers of the circles that feel gravity, as a head or a hairband does not."""
    light = simulation.trial(3, **constants | {"gravity": 1})
    heavy = simulation.trial(3, **constants | {"gravity": 60})
    masses = heavy.differing_from(light)
    if not masses:
        raise Mistake("With $support above 0, nothing feels gravity. Each mass needs its weight.")
    return masses


def _pick_up(trial: Trial, masses: list[int]) -> Circle:
    """Press the mouse on the top mass, in case the hair has to be picked up. Returns that mass."""
    top = min((trial.circles[number] for number in masses), key=lambda circle: circle.y)
    trial.press(top.x, top.y)
    return top


def _require_following(simulation: Simulation, masses: list[int]) -> None:
    """Hold the mouse at two places, in two trials. Every mass must end up as far apart.

    The trials run side by side, so a breeze or a random tremble is the same in both.
    """
    left = simulation.trial(1, **PONYTAIL)
    right = simulation.trial(1, **PONYTAIL)
    size = np.array(left.frames[-1].size)
    left_mouse = size * (0.3, 0.2)
    right_mouse = size * (0.65, 0.35)
    for trial, mouse in (left, left_mouse), (right, right_mouse):
        _pick_up(trial, masses)
        trial.play(1)
        trial.move_mouse(*mouse)
    gaps = _settled_gaps(left, right, masses)
    followed = norm(gaps - (right_mouse - left_mouse), axis=1) < MAX_LAG
    if not followed.any():
        raise Mistake("The hair does not follow the mouse. Hang it from mouseX, mouseY.")
    if not followed.all():
        raise Mistake("Only some of the hair follows the mouse. Every strand's root must.")
    if norm(right.paths_of(masses)[:, -1] - right_mouse, axis=1).min() > NEAR_MOUSE:
        raise Mistake("The hair hangs far from the mouse. Put the roots close to it.")


def _settled_gaps(left: Trial, right: Trial, masses: list[int]) -> Floats:
    """Play both trials until each mass keeps a steady gap to its twin, and return those gaps."""
    for _ in range(12):
        left.play(20)
        right.play(20)
        if not (left.has_paths(masses) and right.has_paths(masses)):
            raise Mistake(DISAPPEARS)
        gaps = (right.paths_of(masses) - left.paths_of(masses))[:, -10:]
        wobble = np.ptp(gaps, axis=1).max()  # in pixels
        if wobble < 0.3:
            break
    if not wobble <= 4:  # true of nan too
        damped = left.simulation.trial(5, **PONYTAIL)
        if damped.differing_from(left.simulation.trial(5, **PONYTAIL | {"damping": 0})):
            raise Mistake("After a drag of the mouse, the hair never comes to rest.")
        raise Mistake("The hair never comes to rest, and $damping makes no difference to it.")
    return np.asarray(gaps[:, -1])


def _require_strands(simulation: Simulation, masses: list[int]) -> None:
    """Count the strands by their top masses, which are the first to feel a tug of the mouse."""

    def held_paths(*, tug: bool) -> Floats:
        trial = simulation.trial(1, **PONYTAIL | {"support": ALMOST_ZERO})
        top = _pick_up(trial, masses)
        trial.play(8)
        if tug:
            trial.move_mouse(top.x + 30, top.y + 40)
        trial.play(4)
        if not trial.has_paths(masses):
            raise Mistake(DISAPPEARS)
        return trial.paths_of(masses)

    untugged = held_paths(tug=False)
    tugged = held_paths(tug=True)
    moved = norm(tugged - untugged, axis=2)  # by mass and frame
    first_frame = (moved.max(axis=0) > 1e-6).argmax()  # in which any mass feels the tug
    first_moves = moved[:, first_frame]
    is_top = first_moves > 0.25 * first_moves.max()
    strands = _count_distinct(tugged[is_top])
    if strands == _count_distinct(tugged):
        raise Mistake(
            "The hair moves as one block, with no swing. "
            "Move only the roots with the mouse, and let the springs bring the rest."
        )
    if strands < 3:
        raise _too_few_strands(strands)


def _too_few_strands(count: int) -> Mistake:
    strands = "one strand" if count == 1 else "two strands"
    return Mistake(
        f"It shows {strands} so far. "
        "Give each its own lists and its own root, and wipe the canvas only once.",
        about="strandCount",
    )


def _count_distinct(paths: Floats) -> int:
    """How many different paths there are. Circles drawn on top of each other count as one."""
    return len(np.unique(paths.round(1), axis=0))


def _longest_drop(trial: Trial) -> float:
    """The furthest that any circle went down, from the first frame to the last."""
    return max((track[-1] - track[0] for track in trial.moving(Y).values()), default=0)
