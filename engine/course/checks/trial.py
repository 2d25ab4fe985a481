"""Runs the learner's simulation with a check's own constants, and follows its circles.

The checks share these words:

    trial   one such run
    circle  what stands for a mass. In a sketch that is drawn as lines, each end of a line is one.
    number  what identifies a circle. It keeps its number from frame to frame and trial to trial.
    path    where a circle was: an array with a row of x, y for each frame
    track   one column of a path: where the circle was along one axis
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from engine.advice.learner_file import LearnerFile
from engine.advice.problem import Problem
from engine.api.basics.events import MouseButton, MouseMove
from engine.api.recording.frame import Circle, Floats, Frame, Point, circles
from engine.course.checks.constants import CONSTANTS, constant_called
from engine.course.checks.figures import line_ends
from engine.course.checks.mistake import Crash, Mistake
from engine.course.names import NamedNumbers, numbers_in
from engine.live.running.run import Run
from engine.live.source.source import Source, Tweak
from engine.motion.bodies import CircleTracker
from engine.motion.values import NumbersByPath, as_float, flatten
from engine.numerals import brief

ByCircle = dict[int, Floats]  # a path or a track for each circle's number
X = 0
Y = 1
MAX_CIRCLES = 2000
MAX_NUMBERS = 400  # that are read from one variable
STILL = 1e-7  # pixels. A smaller movement is only rounding.


@dataclass(frozen=True)
class Simulation:
    """The learner's sketch, as a build check is given it. Constants go by their CONSTANTS keys."""

    source: Source
    dragged: bool = False  # each trial starts with a drag of the mouse to one side
    # How its drawing is to be read. calibration.py finds these.
    as_lines: bool = False
    scale: float = 1  # pixels to one of the sketch's own units of length
    fewest_masses: int = 1  # the lowest massCount that leaves it a mass

    @property
    def text(self) -> str:
        return self.source.texts[self.source.path]

    @cached_property
    def file(self) -> LearnerFile:
        return LearnerFile(self.source.path, self.text)

    @property
    def numbers(self) -> NamedNumbers:
        """Its top-level numbers, as the file has them."""
        return numbers_in(self.text) or {}

    @cached_property
    def constants_by_name(self) -> dict[str, str]:
        """Those of its numbers that a check can set, each with the constant that it stands for."""
        return {name: constant for name in self.numbers if (constant := constant_called(name))}

    def names_for(self, constant: str) -> list[str]:
        """What the sketch calls a constant. It may have several, such as mass1 and mass2."""
        return [name for name, meant in self.constants_by_name.items() if meant == constant]

    def own_value(self, constant: str) -> float:
        """The value that the learner has given a constant, or 0 if the sketch lacks it."""
        names = self.names_for(constant)
        if not names:
            return 0
        tweak = self.source.tweaks.get(names[0])
        return tweak.value if tweak else self.numbers[names[0]]

    def require_constants(self, **examples: float) -> None:
        """Raise a Mistake if the sketch lacks one. The values are only for the message."""
        for constant, example in examples.items():
            if self.names_for(constant):
                continue
            line = f"{constant} = {example}"
            if re.search(rf"^{constant} *=", self.text, re.MULTILINE):
                raise Mistake(f"Make it a plain number, as in {line}, for the check to try others.")
            raise Mistake(
                f"The check needs the name {constant}. "
                f"Add the line {line} at the top, or rename yours if you have one."
            )

    def as_own_numbers(self, constants: NamedNumbers) -> NamedNumbers:
        """These values of constants, by the sketch's own names and in its own unit of length."""
        numbers = {}
        for constant, value in constants.items():
            for name in self.names_for(constant):
                numbers[name] = value / self.scale if CONSTANTS[constant].is_length else value
        return numbers

    def with_text(self, text: str) -> "Simulation":
        texts = {**self.source.texts, self.source.path: text}
        return replace(self, source=replace(self.source, texts=texts))

    def with_numbers(self, values: NamedNumbers) -> "Simulation":
        """A copy with some top-level numbers tweaked. These go by the sketch's own names."""
        tweaks = {name: Tweak(value, self.numbers[name]) for name, value in values.items()}
        return replace(self, source=replace(self.source, tweaks=self.source.tweaks | tweaks))

    def trial(self, frames: int, **constants: float) -> "Trial":
        """Run it for so many frames, with these constants and the defaults for the others."""
        defaults = {name: constant.default for name, constant in CONSTANTS.items()}
        defaults["massCount"] = self.fewest_masses
        trial = Trial(self, defaults | constants)
        trial.play(frames)
        return trial

    def trial_as_written(self, frames: int, **constants: float) -> "Trial":
        """Run it with the file's own numbers, and no slider's, apart from these constants."""
        trial = Trial(replace(self, source=replace(self.source, tweaks={})), constants)
        trial.play(frames)
        return trial

    def fails_within(self, frames: int) -> bool:
        """Whether it raises an error in so many frames, with no constants from a check."""
        try:
            run = Run(self.source, watching=False)
            for _ in range(frames):
                run.step()
        except Problem:
            return True
        return False


class Trial:
    """One run of a simulation. `trial["mass"]` is the value that it runs with.

    Every length is in pixels. A sketch that is drawn to a scale is given them in its own unit.
    """

    def __init__(self, simulation: Simulation, constants: NamedNumbers) -> None:
        self.simulation = simulation
        self.constants = constants
        self._tweaked_numbers = simulation.as_own_numbers(constants)
        source = simulation.with_numbers(self._tweaked_numbers).source
        with self._explaining_crash(frames=0):
            self.run = Run(source, drawing=True, watching=False)
        self.setup_frame = self.run.frame  # what is drawn before draw() is first called
        self.frames: list[Frame] = []
        self._tracker = CircleTracker()
        self._places: dict[int, list[Point]] = defaultdict(list)
        self.move_mouse(200, 100)  # onto the canvas, for a sketch that hangs things from it
        if simulation.dragged:
            self._drag_to(240, 120)

    def __getitem__(self, constant: str) -> float:
        return self.constants[constant]

    @property
    def gravity(self) -> Point:
        """Gravity's acceleration, as x, y."""
        return 0, self["gravity"]

    @property
    def circles(self) -> dict[int, Circle]:
        """Those of the latest frame, by number."""
        return self._tracker.last

    def play(self, frames: int) -> None:
        """Run so many more frames, and note where each circle is in each."""
        find_circles = line_ends if self.simulation.as_lines else circles
        with self._explaining_crash(self.run.frame_count + frames):
            for _ in range(frames):
                self.run.step()
                self.frames.append(self.run.frame)
                drawn = find_circles(self.run.frame, MAX_CIRCLES)
                for number, circle in self._tracker.follow(drawn).items():
                    self._places[number].append((circle.x, circle.y))

    def play_recording(self, frames: int) -> dict[str, Floats]:
        """Play so many frames. Returns each stored number's value after each, or nan if it went."""
        history = []
        for _ in range(frames):
            self.play(1)
            history.append(self.stored_numbers())
        return {
            path: np.array([numbers.get(path, np.nan) for numbers in history])
            for path in history[0]
        }

    def stored_numbers(self) -> NumbersByPath:
        """The numbers that last from frame to frame, by paths such as `position[1].y`."""
        numbers = {}
        for name, value in self.run.namespace.items():
            if not name.startswith("__"):
                for path, number in islice(flatten(name, value, depth=5), MAX_NUMBERS):
                    numbers[path] = as_float(number)
        return numbers

    def play_until(self, frame: int) -> None:
        self.play(frame - len(self.frames))

    def settle(self, max_frames: int) -> None:
        """Play until no circle moves by a tenth of a pixel in ten frames."""
        for _ in range(max_frames // 10):
            self.play(10)
            lately = [places[-10:] for places in self._places.values() if len(places) >= 10]
            if not lately or np.ptp(lately, axis=1).max() < 0.1:
                return

    def press(self, x: float, y: float) -> None:
        self.move_mouse(x, y)
        self.run.send(MouseButton(x, y, button=1, down=True))

    def move_mouse(self, x: float, y: float) -> None:
        self.run.send(MouseMove(x, y))

    def paths(self) -> ByCircle:
        """The path of each circle that was drawn in every frame."""
        return {
            number: np.array(places)
            for number, places in self._places.items()
            if len(places) == len(self.frames)
        }

    def has_paths(self, numbers: list[int]) -> bool:
        """Whether each of these circles was drawn in every frame."""
        return all(len(self._places[number]) == len(self.frames) for number in numbers)

    def paths_of(self, numbers: list[int]) -> Floats:
        """The paths of these circles, as one array by circle, frame and axis."""
        return np.array([self._places[number] for number in numbers])

    def differing_from(self, other: "Trial") -> list[int]:
        """The numbers of the circles that take another path in the other trial."""
        paths = self.paths()
        other_paths = other.paths()
        return [
            number
            for number in paths
            if number in other_paths and abs(paths[number] - other_paths[number]).max() > 1e-3
        ]

    def moving(self, axis: int, tolerance: float = STILL) -> ByCircle:
        """The tracks of the circles that move along an axis, largest circle first.

        One that moves just as a larger one does, such as an eye on a head, is left out.
        """
        tracks: ByCircle = {}
        paths = self.paths()
        for number in sorted(paths, key=lambda number: -self.circles[number].radius):
            track = paths[number][:, axis]
            others = np.array([np.zeros_like(track), *tracks.values()])  # zeros: standing still
            if np.ptp(others - track, axis=1).min() > tolerance:
                tracks[number] = track
        return tracks

    def _drag_to(self, x: float, y: float) -> None:
        """Hold the mouse down at a place for a while, let go, and forget the frames so far."""
        self.press(x, y)
        self.play(120)
        self.run.send(MouseButton(x, y, button=1, down=False))
        self.play(1)
        self.frames.clear()
        self._places.clear()

    @contextmanager
    def _explaining_crash(self, frames: int) -> Iterator[None]:
        """If the sketch fails only because of one of the trial's constants, raise a Crash.

        The learner cannot see such an error in their own run, so they must be told its cause.
        """
        try:
            yield
        except Problem as problem:
            if self.simulation.fails_within(frames):
                raise
            for name, value in self._tweaked_numbers.items():
                if self.simulation.with_numbers({name: value}).fails_within(frames):
                    raise Crash(
                        f"The check tried {name} at {brief(round(value, 3))}, "
                        f"and line {problem.line} fails: {problem.cause}",
                        line=problem.line,
                    ) from problem.__cause__
            raise


def is_near(value: float, wanted: float, share: float = 0.04) -> bool:
    """Whether the value is off by no more than this share of the wanted one."""
    return abs(value - wanted) <= share * abs(wanted)
