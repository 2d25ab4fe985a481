"""Judges a challenge by running the lesson's sketch, as the learner has it, and measuring."""

import math
from dataclasses import replace

from engine.api.basics.events import Key
from engine.course.names import NamedNumbers, numbers_in
from engine.course.tasks import Challenge, Check, Verdict
from engine.errors import UserError
from engine.live.running.run import Run
from engine.live.source.library import outline_of
from engine.live.source.source import Source
from engine.motion.measures import take
from engine.motion.values import number_at
from engine.numerals import brief, is_same_number

Recording = dict[str, list[float]]  # each variable's value in every frame, from frame 0


def judge_challenge(challenge: Challenge, original: str, source: Source) -> Verdict:
    """Run the sketch with the original's numbers, but for those that may change, and measure."""
    held = challenge.held_numbers(original)
    # Of the held numbers, the constants must stay as they are. The others only start variables off.
    constants = []
    if held:
        outline = outline_of(replace(source, texts={source.path: original}, tweaks={}))
        constants = [name for name in outline.constants if name in held and name in outline.read]
    recordings = {}  # checks that set the same numbers share a run
    for check in challenge.check:
        key = repr(check.set)
        if key not in recordings:
            run = _start(source, held, check)
            recordings[key] = _record(run, challenge, held | check.set, constants)
        verdict = _measure(check, recordings[key][check.of])
        if not verdict.met:
            return verdict
    return Verdict(True)


def _start(source: Source, held: NamedNumbers, check: Check) -> Run:
    """A run at frame 0, with the held numbers and those that the check sets."""
    tweakable = numbers_in(source.texts[source.path]) or {}
    for name, value in check.set.items():
        if name not in tweakable:
            raise UserError(f"Add the line {name} = {value} at the top of the sketch.")
    numbers = held | check.set
    run = Run(source, {name: value for name, value in numbers.items() if name in tweakable})
    # No tweak can undo code such as `timeStep = 0.28 * 2`.
    for name, value in held.items():
        if name not in tweakable and name in run.namespace:
            _require_value(run, name, value)
    return run


def _record(
    run: Run, challenge: Challenge, numbers: NamedNumbers, constants: list[str]
) -> Recording:
    """Play the challenge's frames. In each, the constants must have their values in `numbers`."""
    for key in challenge.hold:
        run.send(Key(ord(key.lower()), key, down=True))
    recording: Recording = {check.of: [] for check in challenge.check}
    for frame in range(challenge.frames + 1):
        if frame > 0:
            run.step()
        if run.finished:
            raise UserError(f"The sketch calls exit() before frame {challenge.frames} is over.")
        for name in constants:
            _require_value(run, name, numbers[name])
        variables = run.variables
        for name, values in recording.items():
            values.append(number_at(variables, name))
    return recording


def _require_value(run: Run, name: str, value: float) -> None:
    if name not in run.namespace:
        raise UserError(f"This challenge needs the line {name} = {value} at the top.")
    if not is_same_number(number_at(run.namespace, name), value):
        raise UserError(f"Your code changes {name}. For this challenge it must stay {value}.")


def _measure(check: Check, recorded: list[float]) -> Verdict:
    """The verdict of one check on its variable's values."""
    first = check.after
    if first == 0 and math.isnan(recorded[0]):  # a local of draw() has no value in frame 0
        first = 1
    if not all(map(math.isfinite, recorded[first:])):
        return Verdict(False, f"This needs a number called {check.of} in the sketch.")
    measured = take(check.measure, recorded, first)
    if isinstance(measured, str):  # why there is no number, though there may be in a longer run
        return Verdict(False, f"{measured.rstrip('.')} in {len(recorded) - 1} frames.")
    if check.accepts(measured):
        return Verdict(True)
    return Verdict(False, check.say.replace("{value}", brief(round(measured, 3))))
