"""The checks of lessons 2 to 4, where one mass hangs from one spring.

Each fits a spring's law to a circle's track, and compares the fitted constants with the trial's.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.api.recording.frame import Floats
from engine.course.checks.chain import DAMPED, UNDAMPED, moves_sideways_with, require_chain_law
from engine.course.checks.chain_fit import GROWS, find_chain
from engine.course.checks.mistake import Mistake, Slip, Unexplained
from engine.course.checks.particle import (
    NO_TIME_STEP,
    STANDS_STILL,
    VELOCITY_RESET,
    CirclePaths,
    Trials,
    as_if,
    recheck_fall,
    require_any_circle,
    require_circle,
)
from engine.course.checks.slips import shared_velocity
from engine.course.checks.trial import STILL, Simulation, Trial, X, Y, is_near
from engine.motion.law import fit

SWING_FRAMES = 110  # long enough to swing out and back
MAX_RESIDUAL = 0.02  # the share of the acceleration that a fitted spring may leave unexplained
MAX_LOSS = 2e-4  # the share of its velocity that an undamped mass may lose in a frame
DAMPING_TOLERANCE = 0.06  # as a share of the trial's damping
NOT_A_SPRING = (
    "It does not move as a spring would. Twice the stretch must give twice the pull, "
    "on either side of the anchor."
)
NOT_DAMPING = "With $damping above 0, it goes wrong. The force is always -$damping * its velocity."
Y_IN_X_LINE = "The sideways motion depends on the up and down."


class SpringFit(NamedTuple):
    """The spring that would move a circle as it moved in one trial, along one axis."""

    trial: Trial
    stiffness: float
    damping: float
    rest: float  # the place where the forces balance
    exact: bool  # it explains the motion down to rounding


SpringFits = list[SpringFit]  # of one circle, in each of two trials
FitCheck = Callable[[SpringFits], None]  # raises a Mistake if they are wrong


def check_spring(simulation: Simulation) -> None:
    """Runs the undamped trials. Stiffness and weight must be right, and the swing must not grow."""
    _require_swing(simulation, _require_undamped)


def check_damp(simulation: Simulation) -> None:
    """Runs the undamped trials, where it must not slow down, and then the damped ones.

    In those, the fitted damping must be the trial's, with stiffness and weight as before.
    """
    simulation.require_constants(damping=4)
    if not simulation.trial(5).moving(Y) and simulation.trial(5, damping=0.9).moving(Y):
        raise Mistake(
            "The check tried $damping at 0. It stops dead, but it should swing for ever. "
            "Use a force: -$damping * its velocity."
        )
    _require_swing(simulation, _require_lossless)
    trials = [simulation.trial(SWING_FRAMES, **constants) for constants in DAMPED]
    try:
        _require_spring_or_chain(trials, Y, _require_damped)
    except Unexplained:
        raise Unexplained(NOT_DAMPING) from None


def check_sideways(simulation: Simulation) -> None:
    """Runs check_damp, then fits the same law to x in the damped trials.

    Further trials change gravity and each number named like anchorY. None may change x.
    """
    try:
        _require_both_axes(simulation)
    except Mistake as mistake:
        raise shared_velocity(simulation) or mistake from None


def _require_both_axes(simulation: Simulation) -> None:
    try:
        check_damp(simulation)
    except Unexplained:
        raise Unexplained("Up and down, it no longer moves as a spring should.") from None
    trials = [simulation.trial(SWING_FRAMES, **constants) for constants in DAMPED]
    usual = trials[0]
    # It must move along both axes. A shadow moves only sideways, and does not count.
    swinging = [path for path in usual.paths().values() if np.ptp(path, axis=0).min() > STILL]
    if not swinging:
        raise Mistake(
            "It does not swing sideways yet. It needs x lines of its own, "
            "a start to one side, and its circle drawn at its x."
        )
    xs, ys = swinging[0].T
    if np.ptp(np.diff(xs - ys)) < 1e-6:  # x and y accelerate alike
        raise Mistake(
            "It moves across just as it moves down. Is a y name, or the weight, in an x line?"
        )

    gravity_moves_x = moves_sideways_with(simulation, usual, gravity=0.5)
    try:
        _require_spring_or_chain(trials, X, _require_sideways)
    except Mistake as mistake:
        if gravity_moves_x:
            raise Mistake(Y_IN_X_LINE) from None
        raise mistake.prefixed("Sideways: ") from None
    if gravity_moves_x:
        raise Mistake(
            "Gravity pulls it sideways too. Leave the weight out of the x lines.", Slip.EXTRA_TERM
        )

    # With anchorY in an x line the law still holds, but about the wrong place.
    y_names = [name for name in simulation.numbers if name.endswith(("Y", "_y"))]
    for name in y_names[:6]:  # each costs a trial
        shifted = simulation.with_numbers({name: simulation.numbers[name] + 20})
        if moves_sideways_with(shifted, usual):
            raise Mistake(f"Changing {name} moves it sideways.")


def _require_swing(simulation: Simulation, check: FitCheck) -> None:
    """Run the undamped trials, and check the spring that is fitted to y."""
    simulation.require_constants(gravity=10, mass=30, timeStep=0.1, stiffness=7)
    trials = [simulation.trial(SWING_FRAMES, **constants) for constants in UNDAMPED]
    require_circle(trials[0])
    try:
        _require_spring_or_chain(trials, Y, check)
    except Unexplained:
        recheck_fall(simulation)
        raise


def _require_spring_or_chain(trials: Trials, axis: int, check: FitCheck) -> None:
    """Some circle's fits must pass `check`. Work that has gone further may be a right chain."""

    def check_circle(trials: Trials, paths: CirclePaths) -> None:
        check([_fit(path[:, axis], trial) for path, trial in zip(paths, trials, strict=True)])

    try:
        require_any_circle(trials, axis, check_circle, STANDS_STILL if axis == Y else Y_IN_X_LINE)
    except Mistake:
        for trial in trials:  # the top's pull takes time to reach the end of a long chain
            trial.play_until(min(25 * len(trial.moving(axis)), 400))
        chain = find_chain(trials[0], axis)
        if len(chain.masses) < 2:
            raise
        require_chain_law(chain, trials, axis)


def _fit(track: Floats, trial: Trial) -> SpringFit:
    """The spring that explains the track. Raises Unexplained if none does."""
    # A floor or a wall breaks the law for a moment, so the pieces between bounces will do.
    accelerations = abs(np.diff(track, 2))
    bounces = np.flatnonzero(accelerations > 4 * np.quantile(accelerations, 0.85))
    between_bounces = [piece[2:] for piece in np.split(track, bounces + 1)]
    for pieces in [track], between_bounces:
        law = fit(pieces, trial["timeStep"])
        if law and law.residual < MAX_RESIDUAL:
            stiffness = law.stiffness.item()
            rest = law.pull.item() / stiffness if stiffness else np.inf
            mass = trial["mass"]  # the law is for each unit of mass
            return SpringFit(trial, stiffness * mass, law.damping.item() * mass, rest, law.exact)
    raise Unexplained(NOT_A_SPRING)


def _require_undamped(springs: SpringFits) -> None:
    """Stiffness and weight must be right, and the swing must not grow."""
    _require_stiffness(springs, Y)
    # Moving with last frame's velocity acts like a damping of -stiffness * timeStep.
    gains = [
        -spring.damping / (spring.trial["stiffness"] * spring.trial["timeStep"])
        for spring in springs
    ]
    if max(gains) > 0.01:
        if is_near(gains[0], gains[1], 0.1):  # as they are for that mistake
            raise Mistake(GROWS, Slip.ORDER)
        raise Mistake(
            "Each swing is bigger than the last: something pushes along with the motion.", Slip.SIGN
        )
    _require_weight(springs)


def _require_lossless(springs: SpringFits) -> None:
    """As _require_undamped, and the swing must not shrink either."""
    if any(_extra_loss(spring) > MAX_LOSS for spring in springs):
        raise Mistake(
            "The check sees it slow down even with $damping at 0. "
            "Only one force should slow it: -$damping * its velocity.",
            about="damping",
        )
    _require_undamped(springs)


def _require_damped(springs: SpringFits) -> None:
    _require_damping(springs, Y)
    _require_weight(springs)


def _require_sideways(springs: SpringFits) -> None:
    _require_stiffness(springs, X)
    _require_damping(springs, X)


def _require_stiffness(springs: SpringFits, axis: int) -> None:
    """The fitted stiffness must be each trial's own. How it differs shows what the mistake is."""
    first, second = springs
    _require_anchor_subtracted(first, axis)
    # Leaving out one timeStep makes the spring seem stiffer by 1 / timeStep.
    if all(is_near(_stiffness_ratio(spring) * spring.trial["timeStep"], 1) for spring in springs):
        raise Mistake(NO_TIME_STEP, Slip.TIME_STEP, about="timeStep")
    if all(is_near(_stiffness_ratio(spring), -1) for spring in springs):
        raise Mistake("The spring pushes the mass away, where it should pull it back.", Slip.SIGN)
    for spring in springs:
        if is_near(_extra_loss(spring), 1):
            raise Mistake(VELOCITY_RESET, Slip.ADDING)
        if abs(_extra_loss(spring)) > 0.25:
            raise Unexplained(NOT_A_SPRING)
        ratio = _stiffness_ratio(spring)
        if abs(ratio) < 0.01:
            raise Mistake(
                "Nothing pulls it back yet. Add the spring's pull to the force.", about="stiffness"
            )
        if ratio < 0:
            raise Unexplained(NOT_A_SPRING)
        if is_near(ratio, 1):
            continue
        if is_near(first.stiffness, second.stiffness):
            raise Mistake("It swings the same whatever $stiffness is.", about="stiffness")
        if all(is_near(_stiffness_ratio(other), other.trial["mass"]) for other in springs):
            raise Mistake(
                "A heavy mass swings as fast as a light one. Divide the pull by $mass too."
            )
        raise Unexplained(
            f"It swings {as_if(spring.trial, 'stiffness', spring.stiffness)}.", about="stiffness"
        )


def _require_anchor_subtracted(spring: SpringFit, axis: int) -> None:
    """A stretch of position + anchor shows as an anchor at minus one of the sketch's numbers."""
    anchor = spring.rest - _sag(spring.trial, axis)
    numbers = spring.trial.simulation.numbers.values()
    if anchor < -5 and any(is_near(-anchor, number, 1e-4) for number in numbers):
        raise Mistake(
            f"It is pulled toward {'xy'[axis]} = {round(anchor)}, off the canvas. "
            "The stretch is the position minus the anchor.",
            Slip.SIGN,
        )


def _require_damping(springs: SpringFits, axis: int) -> None:
    """The fitted damping must be each trial's own. How it differs shows what the mistake is."""
    for spring in springs:
        wanted = spring.trial["damping"]
        is_undamped = abs(spring.damping) < DAMPING_TOLERANCE * wanted
        if is_undamped and is_near(_stiffness_ratio(spring), 1):
            if not spring.exact:  # some other force is at work, which the fit cannot name
                raise Unexplained(NOT_DAMPING)
            raise Mistake("Nothing slows it down yet. Add a damping force to the other forces.")
        # Moving with last frame's velocity makes the spring act on a place that is one step old,
        # y - v * timeStep. That adds stiffness * timeStep * v to the force, against the damping.
        if is_near(wanted - spring.damping, spring.stiffness * spring.trial["timeStep"]):
            raise Mistake(
                "It moves with the last frame's velocity. Change the velocity first.", Slip.ORDER
            )
        if spring.damping < -DAMPING_TOLERANCE * wanted:
            raise Mistake(
                "Your new force pushes along the motion, so each swing is bigger.", Slip.SIGN
            )
        if axis == Y and not is_near(_stiffness_ratio(spring), 1, 0.1):
            raise Mistake(
                "Damping changes how stiff the spring is. It must depend only on velocity."
            )
        if not is_near(spring.damping, wanted, DAMPING_TOLERANCE):
            raise Mistake(
                f"It slows {as_if(spring.trial, 'damping', spring.damping)}. "
                "The force is -$damping * its velocity.",
                about="damping",
            )


def _require_weight(springs: SpringFits) -> None:
    """The two trials' resting places must differ as their weights do. The anchor is unknown."""
    first, second = springs
    difference = first.rest - second.rest
    if abs(difference) < 0.5:
        raise Mistake("Gravity no longer pulls it down. The force is the weight plus the spring.")
    if not is_near(difference, _sag(first.trial, Y) - _sag(second.trial, Y)):
        raise Unexplained(
            "It hangs at the wrong height. The weight, $mass * $gravity, must count once."
        )


def _sag(trial: Trial, axis: int) -> float:
    """How far from its anchor a mass should rest."""
    return trial["mass"] * trial.gravity[axis] / trial["stiffness"]


def _stiffness_ratio(spring: SpringFit) -> float:
    """The fitted stiffness over the trial's, so 1 if it is right."""
    return spring.stiffness / spring.trial["stiffness"]


def _extra_loss(spring: SpringFit) -> float:
    """The share of its velocity that the mass loses in a frame, beyond what damping should take."""
    trial = spring.trial
    return (spring.damping - trial["damping"]) * trial["timeStep"] / trial["mass"]
