"""Makes sure that advice on a blow-up names a constant of the sketch's, and one that matters.

Whatever it is called, a constant matters if the sketch, run again with another value for it, no
longer blows up.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from time import process_time

from engine.motion.blowups import BlowUpDetector
from engine.motion.causes import UNEXPLAINED_FIX, BlowUp
from engine.motion.stepping import USUAL_NAMES
from engine.motion.values import Variables, digest
from engine.numerals import brief, round_to_digits

NewNumbers = dict[str, float]
# Plays the sketch afresh, and yields its variables in each frame. It ends only if the sketch fails.
PlayAfresh = Callable[[NewNumbers], Iterator[Variables]]

FACTORS = (2, 4, 16, 64, 1024)  # by which a constant is made smaller or larger
MOST_FRAMES = 2000  # to see the blow-up again
PATIENCE = 3  # a cure must last this many times as long, or it may only have put it off
# Processor time, as the learner is waiting.
SECONDS_TO_REPEAT = 0.2
SECONDS_TO_SEARCH = 0.5


class Remedies:
    """Tests cures for a blow-up, by trying other values for the `constants` that are read."""

    def __init__(
        self, constants: Mapping[str, float], play: PlayAfresh, canvas_size: float
    ) -> None:
        self._constants = constants
        self._play = play
        self._canvas_size = canvas_size
        self._frames_to_fail = self._lifetime({}, MOST_FRAMES, SECONDS_TO_REPEAT)

    def checked(self, blow_up: BlowUp) -> BlowUp:
        """The blow-up as it is if its remedy works; or with one that does; or with none."""
        unexplained = BlowUp(blow_up.symptom, UNEXPLAINED_FIX, blow_up.symptom)
        is_used = blow_up.constant in self._constants
        if self._frames_to_fail is None:  # it took a drag, or a long time, so no cure can be tried
            return blow_up if is_used else unexplained
        if is_used and blow_up.remedy and self._cures(*blow_up.remedy):
            return blow_up
        remedy = self._search()
        if remedy is None:
            return unexplained
        name, value = remedy
        was = self._constants[name]
        way = "smaller" if abs(value) < abs(was) else "larger"
        fix = f"Try a {way} {name} than {brief(was)}, such as {value:g}. {UNEXPLAINED_FIX}"
        return replace(unexplained, fix=fix, remedy=remedy)

    def _search(self) -> tuple[str, float] | None:
        """A constant and a value for it that cure the blow-up. Smaller values are tried first."""
        deadline = process_time() + SECONDS_TO_SEARCH
        names = [name for name, value in self._constants.items() if value]
        names.sort(key=lambda name: name not in USUAL_NAMES)
        for power in (-1, 1):
            for name in names:
                if process_time() > deadline:
                    return None
                was = self._constants[name]
                values = [round_to_digits(was * factor**power, 2) for factor in FACTORS]
                if self._cures(name, values[-1]):  # so it matters; now for the mildest change
                    return name, next(value for value in values if self._cures(name, value))
        return None

    def _cures(self, name: str, value: float) -> bool:
        """Whether a run with this value lasts far longer than the one that blew up."""
        frames = PATIENCE * (self._frames_to_fail or 0)
        return self._lifetime({name: value}, frames, 2 * PATIENCE * SECONDS_TO_REPEAT) is None

    def _lifetime(self, tweaks: NewNumbers, frames: int, seconds: float) -> int | None:
        """How many frames a run lasts before it fails. None if it outlasts either limit."""
        deadline = process_time() + seconds
        detector = BlowUpDetector()
        frame = 0
        for variables in self._play(tweaks):
            is_due = frame >= detector.next_check
            if is_due and detector.check(frame, digest(variables), self._canvas_size):
                break
            frame += 1
            if frame > frames or process_time() > deadline:
                return None
        return frame + 1
