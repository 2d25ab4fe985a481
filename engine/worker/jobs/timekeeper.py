"""Finds a sketch's time step, by trying each constant. `motion/stepping.py` has the test."""

import math
import re
import sys
from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from functools import lru_cache
from time import process_time
from types import FrameType
from typing import Any, NamedTuple

from engine.advice.problem import Problem
from engine.live.running.run import Run
from engine.live.source.source import Outline, Source
from engine.motion.stepping import (
    USUAL_NAMES,
    RatePair,
    Stepping,
    TinyRun,
    find_pairs,
    moves_alike,
    steady_stepping,
    stepping_from,
)
from engine.motion.units import unit_of, units_in
from engine.motion.values import NumbersByPath, as_float, digest
from engine.worker.jobs.finer_run import FinerRun, Scaled, Start, assignments_in
from engine.worker.process.job_server import progress

MOST_SECONDS = 2  # of processor time, for trying the constants that have no usual name
FRAMES_LATER = 7  # for a second look at what may be a coincidence
CHOOSES_OR_REPEATS = re.compile(r"\b(?:range|while|if|int|round|ceil|floor)\b")
NOTHING_MOVES = "None of its variables changes, so no time step shows."
NO_TIME_STEP = "It has no time step: no constant moves a position at its velocity."


class ConstantTrial(NamedTuple):
    """A way to try a constant."""

    warm_up: int  # frames with its own value, to get things moving
    divisor: int
    frames: int  # with the tiny value
    tolerance: float  # of a move, as a share of it


IN_MID_RUN = ConstantTrial(warm_up=12, divisor=100_000, frames=8, tolerance=1e-4)
# A constant with a usual name gets two more chances. `Springs` keeps only seven digits, and
# start-up may keep a copy of the time step.
USUAL_TRIALS = (
    IN_MID_RUN,
    ConstantTrial(warm_up=12, divisor=100, frames=2, tolerance=2e-3),
    ConstantTrial(warm_up=0, divisor=1000, frames=64, tolerance=1e-4),
)


class FrameTime(NamedTuple):
    """The time in one frame."""

    time: float
    unit: str


class Timekeeper:
    """Gives the time in a frame for many runs of one sketch, and repeats no search needlessly."""

    def __init__(self) -> None:
        self._found: dict[Hashable, Stepping] = {}

    def stepping(self, run: Run) -> Stepping | str:
        """How this run's source steps, or why that cannot be told."""
        key = stepping_key(run.source, run.outline)
        found = self._found.get(key) or find_stepping(Start.of(run.source))
        if isinstance(found, Stepping):
            self._found[key] = found
        return found

    def frame_time(self, run: Run) -> FrameTime | str:
        """The time in the frame that this run has just played, or why there is none."""
        stepping = self.stepping(run)
        if isinstance(stepping, str):
            return stepping
        time = stepping.count * as_float(run.value(stepping.constant))
        if not math.isfinite(time):
            return f"{stepping.constant} is not a finite number."
        return FrameTime(time, time_unit(run.source, stepping))


def time_unit(source: Source, stepping: Stepping | str) -> str:
    """The unit of the time step, if there is a time step and a comment gives it one."""
    if isinstance(stepping, str):
        return ""
    return unit_of(stepping.constant, units_in(source.texts[source.path]))


def stepping_key(source: Source, outline: Outline) -> Hashable:
    """A key that is equal for sources that step alike.

    Few tweaks can change which lines run, or how often.
    """
    deciding = _deciding_names(outline.text)
    tweaks = {
        key: tweak
        for key, tweak in source.tweaks.items()
        if not isinstance(key, str) or key in deciding or outline.numerals[key].whole
    }
    return frozenset(source.texts.items()), frozenset(tweaks.items())


@lru_cache(4)
def _deciding_names(text: str) -> set[str]:
    """The words on the lines that choose or repeat."""
    lines = filter(CHOOSES_OR_REPEATS.search, text.split("\n"))
    return set(re.findall(r"\w+", " ".join(lines)))


def find_stepping(start: Start) -> Stepping | str:
    """How the sketch steps on from there, or why that cannot be told."""
    try:
        search = _Search(start)
    except Problem as problem:
        return problem.cause
    if not search.moving:
        return NOTHING_MOVES
    deadline = process_time() + MOST_SECONDS
    for name in search.candidates():
        is_usual = name in USUAL_NAMES
        if not is_usual and process_time() > deadline:
            return "It runs too slowly for its time step to be found."
        if search.lengthens_a_loop(name):
            continue
        for trial in USUAL_TRIALS if is_usual else [IN_MID_RUN]:
            progress(0)
            with suppress(Problem):  # a constant that is no time step may not bear being tiny
                if stepping := search.try_constant(name, trial):
                    return stepping
    return NO_TIME_STEP


class _Search:
    """A search for the time step. It first plays a few frames, to see which numbers change."""

    def __init__(self, start: Start) -> None:
        plain = FinerRun(start)
        self._start = start
        self._outline = plain.run.outline
        first_state = plain.state()
        self._counts = _loop_counts(plain)
        self._values = digest(plain.run.variables)
        self.moving = _changed(first_state, plain.state())
        self._unsteady: set[str] = set()  # the locals of draw() too
        with suppress(Problem):
            for _ in range(IN_MID_RUN.warm_up):
                plain.play(1)
                self._unsteady |= _changed(self._values, digest(plain.run.variables))
        self.moving |= self._unsteady & first_state.keys()

    def candidates(self) -> list[str]:
        """The constants that might be the time step: the usual names first, then the smallest."""
        values = self._values
        counts = {key for key, numeral in self._outline.numerals.items() if numeral.whole}
        steady = values.keys() - self._unsteady - self.moving - counts
        names = [name for name in assignments_in(self._outline.text) if name in steady]
        names = [name for name in names if 0 < abs(values[name]) < math.inf]
        return sorted(names, key=lambda name: (name not in USUAL_NAMES, abs(values[name])))

    def lengthens_a_loop(self, name: str) -> bool:
        """Whether it is as in `range(round(1 / dt))`, where a tiny value would hang the frame."""
        with suppress(Problem):
            finer = FinerRun(self._start, Scaled(name, self._values[name], divisor=8))
            return max(_loop_counts(finer)) > 3 * max(self._counts)
        return False

    def try_constant(self, name: str, trial: ConstantTrial) -> Stepping | None:
        """The stepping, if this constant is the time step."""
        tiny = self._tiny_run(name, trial)
        pairs = find_pairs(tiny, self._counts, trial.tolerance)
        pairs = [pair for pair in pairs if pair.velocity in self.moving]
        pairs = self._without_coincidences(pairs, name, trial)
        if pairs:
            twice = trial._replace(divisor=2 * trial.divisor, frames=2 * trial.frames)
            halved = self._tiny_run(name, twice)
            if alike := [pair for pair in pairs if moves_alike(pair, tiny, halved)]:
                return stepping_from(name, alike)
        if name not in USUAL_NAMES:
            return None
        # With `velocity *= 0.98`, or a steady speed, only its name shows that it stands for time.
        return stepping_from(name, pairs) or steady_stepping(name, tiny, self._counts)

    def _without_coincidences(
        self, pairs: list[RatePair], name: str, trial: ConstantTrial
    ) -> list[RatePair]:
        """Keep a pair that claims substeps only if it fits at a later moment too.

        Of many numbers, one may well move at nearly 19 times another, while some loop has 19 turns.
        """
        if all(abs(pair.steps) == 1 for pair in pairs):
            return pairs
        later = self._tiny_run(name, trial._replace(warm_up=trial.warm_up + FRAMES_LATER))
        lasting = find_pairs(later, self._counts, trial.tolerance)
        return [pair for pair in pairs if abs(pair.steps) == 1 or pair in lasting]

    def _tiny_run(self, name: str, trial: ConstantTrial) -> TinyRun:
        """Warm up with the constant as it is, and play on with it made tiny."""
        scaled = Scaled(name, self._values[name], trial.divisor)
        finer = FinerRun(self._start.after(trial.warm_up), scaled)
        first = finer.state()
        finer.play(trial.frames - 1)
        last_but_one = finer.state()
        finer.play(1)
        return TinyRun(scaled.value / scaled.divisor, first, last_but_one, finer.state())


def _changed(before: NumbersByPath, after: NumbersByPath) -> set[str]:
    return {path for path, value in after.items() if before.get(path, value) != value}


def _loop_counts(finer: FinerRun) -> set[int]:
    """Play a frame, and give the numbers of substeps that it may have had.

    This tells ten substeps from `x += velocity * timeStep * 10`, which only scales the picture.
    """
    files = set(map(str, finer.run.source.texts))
    visits = Counter[tuple[str, int]]()

    def on_event(frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            visits[frame.f_code.co_filename, frame.f_lineno] += 1
        return on_event if frame.f_code.co_filename in files else None

    displaced = sys.gettrace()
    sys.settrace(on_event)
    try:
        finer.play(1)
    finally:
        sys.settrace(displaced)
    # The first line of a loop is visited once more than its body.
    return {1, *visits.values(), *(count - 1 for count in visits.values())} - {0}
