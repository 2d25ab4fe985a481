"""Why a run blew up, and the tweak that cures it. A cause is named only if the run bears it out."""

import math
from dataclasses import dataclass
from itertools import pairwise

from engine.numerals import brief, round_down

BLEW_UP = "The simulation blew up"
STEP_NAMES = ("timeStep", "dt", "time_step", "timestep")
MOST_FITTED = 8  # coordinates


@dataclass(frozen=True)
class BlowUp:
    cause: str
    fix: str
    cure: tuple[str, float] | None = None

    @property
    def constant(self) -> str:
        return self.cure[0] if self.cure else ""


@dataclass(frozen=True)
class Evidence:
    variable: str
    numbers: dict[str, float]  # now
    opening: list[dict[str, float]]  # in the first frames after the last change
    rate: float | None  # the logarithm of its growth in a frame; None if it overflowed at once
    swings: bool

    def named(self, *names: str, otherwise: float = 0) -> float:
        return next((self.numbers[name] for name in names if name in self.numbers), otherwise)


def explain(evidence: Evidence) -> BlowUp | None:
    if evidence.rate is None and evidence.numbers.get("mass") == 0:  # numpy lets that through
        cause = "mass is 0, and nothing can be divided by 0."
        return BlowUp(cause, "Make sure mass is not 0.", ("mass", 1))
    found = _by_fitted_law(evidence) or _negative_constant(evidence) or _by_chain_formula(evidence)
    if found or not evidence.swings:  # a steady zoom grows too
        return found
    cause = f"{BLEW_UP}: {evidence.variable} has grown without limit."
    return BlowUp(cause, "Try a smaller timeStep, and update velocity before position.")


def _by_fitted_law(evidence: Evidence) -> BlowUp | None:
    if not evidence.swings:
        return None
    from engine.motion.law import fit  # numpy is slow to import

    frames = evidence.opening
    step_name, positions = _positions(frames)
    # x and y often move in proportion, which would hide the law of the two together.
    across = [name for name in positions if name.endswith(("X", "x", "[0]"))]
    groups = [group for group in (across, [it for it in positions if it not in across]) if group]
    step, limits = evidence.numbers.get(step_name, 0), []
    for group in groups:
        track = [[frame.get(name, math.nan) for name in group] for frame in frames]
        law = fit([[row for row in track if all(abs(it) < 1e99 for it in row)]], step)
        if not (law and law.holds and len(group) <= MOST_FITTED):
            return None
        springs, drags = law.stiffness.diagonal() * step * step, law.damping.diagonal() * step
        if min(springs.min(), drags.min()) > -1e-6 and (limit := law.safe_step()):
            limits.append((limit, bool(2 * drags.max() > springs.max())))
    if not limits or min(limits)[0] >= abs(step):
        return None
    safe = round_down(min(limits)[0], 5)
    fix = f"The largest safe {step_name} is {safe:g}. Half of that runs smoothly."
    return _step_too_large(step_name, step, *min(limits), fix)


def _positions(frames: list[dict[str, float]]) -> tuple[str, list[str]]:
    """The time step, and the numbers that it moves: each by some other number, times that step."""
    if len(frames) < 4:
        return "", []
    first = frames[:12][-4:]  # by when a chain's masses no longer move alike
    names = [name for name in first[0] if all(name in frame for frame in first)]
    moving = [name for name in names if len({frame[name] for frame in first}) > 1]
    steady = sorted(set(names) - set(moving), key=lambda name: (name not in STEP_NAMES, name))
    by_value = {f"{first[-1][name]:.8g}": name for name in moving}
    for step in steady[:60]:
        size, found = first[0][step], []
        for name in moving if size else ():
            speeds = [(after[name] - before[name]) / size for before, after in pairwise(first)]
            velocity = by_value.get(f"{speeds[-1]:.8g}", name)
            if velocity != name and math.isclose(speeds[0], first[1][velocity], abs_tol=1e-9):
                found.append((name, velocity))
        velocities = {velocity for _, velocity in found}  # a kept acceleration moves those
        if found:
            moved = [name for name, _ in found if name not in velocities]
            return step, sorted({first[-1][it]: it for it in moved}.values())  # each only once
    return "", []


def _negative_constant(evidence: Evidence) -> BlowUp | None:
    if not (mass := evidence.named("mass")):
        return None
    step_name = next((name for name in STEP_NAMES if name in evidence.numbers), "")
    pushes_away = evidence.named("stiffness") / mass < 0 and not evidence.swings
    feeds_energy = evidence.named("damping") * evidence.named(step_name) / mass < 0
    for name, matters, effect in (
        ("mass", pushes_away or feeds_energy, "it moves against every force"),
        ("stiffness", pushes_away, "the spring pushes away instead of pulling back"),
        ("damping", feeds_energy, "it adds energy instead of taking it away"),
        (step_name, feeds_energy, "time runs backwards, so damping adds energy"),
    ):
        if matters and (value := evidence.named(name)) < 0:
            cause = f"{BLEW_UP}, because {name} is negative: {effect}."
            return BlowUp(cause, f"Make {name} positive.", (name, -value))
    return None


def _by_chain_formula(evidence: Evidence) -> BlowUp | None:
    """A long chain or a sudden overflow leaves too little to fit a law to.

    This goes by the usual names, so its step is only offered as one to try.
    """
    step_name = next((name for name in STEP_NAMES if name in evidence.numbers), "")
    mass, step = evidence.named("mass", "m"), evidence.named(step_name)
    count = evidence.named("massCount", otherwise=1)
    if not (mass > 0 and 1 <= count < math.inf):
        return None
    stiffest = 4 * math.sin((2 * count - 1) * math.pi / (4 * count + 2)) ** 2
    spring, drag = (
        stiffest * evidence.named("stiffness", "k") / mass,
        evidence.named("damping") / mass,
    )
    springs, drags = spring * step * step, drag * step
    if min(spring, drag) < 0 or not springs + 2 * drags >= 4:
        return None
    if evidence.rate is not None:
        half = (springs + drags - 2) / 2
        expected = math.log(half + math.sqrt(max(0, half * half + drags - 1)))
        if not (evidence.swings and math.isclose(evidence.rate, expected, rel_tol=0.25)):
            return None
    if not (limit := 4 / (drag + math.hypot(drag, 2 * math.sqrt(spring)))) > 1e-300:
        return None
    fix = f"Try a {step_name} below {round_down(limit, 2):g}."
    return _step_too_large(step_name, step, limit, 2 * drags > springs, fix)


def _step_too_large(name: str, step: float, limit: float, by_damping: bool, fix: str) -> BlowUp:
    cause = (
        f"{BLEW_UP}: {name} {brief(step)} is too large for this much "
        f"{'damping' if by_damping else 'stiffness'}, so each step overshoots more than the last."
    )
    return BlowUp(cause, fix, (name, round_down(limit / 2, 2)))
