"""Traces one frame line by line, and notes what the learner's functions and loops do."""

import sys
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import numpy as np

from engine.api.recording.frame import Floats
from engine.course.checks.chain import UNDAMPED
from engine.course.checks.trial import Simulation, Trial, Y
from engine.motion.values import flatten, peek

SWINGING_CHAIN = UNDAMPED[0] | {"massCount": 3, "strandCount": 1}
FRAMES_BEFORE = 12  # enough for each mass to have moved in a way of its own
DRAWING_CALLS = ("circle", "circles", "ellipse", "line", "lines", "polylines", "vertex")

Route = tuple[int, ...]  # a line's number, after those of the calls that led to it


@dataclass
class TracedCall:
    """One call of a function of the learner's."""

    name: str
    line: int  # of its def
    has_parameters: bool
    variables: tuple[str, ...]  # its own
    moved: set[int] = field(default_factory=set)  # the masses that moved while it ran
    drew: bool = False
    returned: list[float] = field(default_factory=list)  # the numbers in its answer


class TracedFrame:
    """One frame of a swinging chain, run under sys.settrace.

    Masses go by their circles' numbers. A path, such as `position[1].y`, leads to a stored number.
    """

    def __init__(self, simulation: Simulation, **constants: float) -> None:
        self.trial = simulation.trial(0, **SWINGING_CHAIN | constants)
        self.mass_by_path = _find_stored_heights(self.trial)  # where each mass's y is stored
        self.calls: list[TracedCall] = []
        self.routes: list[Route] = []  # each line that ran, in order
        self.moved_at: dict[Route, set[int]] = {}  # the masses that each line moved
        self._filename = str(simulation.source.path)
        self._stack: list[TracedCall] = []
        self._route: Route = ()  # of the line that is running
        self.heights = self._read_heights()  # each mass's y, by its path

        tracer = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            self.trial.play(1)
        finally:
            sys.settrace(tracer)

    @property
    def calls_with_parameters(self) -> list[TracedCall]:
        return [call for call in self.calls if call.has_parameters]

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        """The trace function for every call. Only the learner's own are followed inside."""
        code = frame.f_code
        if code.co_filename == self._filename:
            self._note_moves()
            is_function = not code.co_name.startswith("<")  # and not a comprehension
            has_parameters = is_function and code.co_argcount > 0
            call = TracedCall(code.co_name, code.co_firstlineno, has_parameters, code.co_varnames)
            self.calls.append(call)
            self._stack.append(call)
            return self._on_line
        if code.co_name in DRAWING_CALLS:
            for call in self._stack:
                call.drew = True
        return None

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        """The trace function inside a call of the learner's."""
        self._note_moves()
        self._route = self._route_to(frame)
        if event == "line":
            self.routes.append(self._route)
        elif event == "return":
            call = self._stack.pop()
            call.returned = [number for _, number in flatten("", argument)]
            self._route = self._route[:-1]
        return self._on_line

    def _route_to(self, frame: FrameType | None) -> Route:
        lines = []
        while frame:
            if frame.f_code.co_filename == self._filename:
                lines.append(frame.f_lineno)
            frame = frame.f_back
        return tuple(reversed(lines))

    def _note_moves(self) -> None:
        """Record which masses the line that has just run has moved."""
        heights = self._read_heights()
        moved = {self.mass_by_path[path] for path in heights if heights[path] != self.heights[path]}
        self.heights = heights
        self.moved_at.setdefault(self._route, set()).update(moved)
        for call in self._stack:
            call.moved |= moved

    def _read_heights(self) -> dict[str, Any]:
        return {path: peek(self.trial.run.namespace, path) for path in self.mass_by_path}


def _find_stored_heights(trial: Trial) -> dict[str, int]:
    """Play some frames, and find the stored numbers that say how far down each mass is."""
    stored_tracks = trial.play_recording(FRAMES_BEFORE)
    tracks = trial.moving(Y)
    mass_by_path = {}
    for path, stored in stored_tracks.items():
        moves = abs(np.diff(stored)) * trial.simulation.scale
        for number, track in tracks.items():
            drawn = abs(np.diff(track))
            # A sketch that draws before it moves shows each move a frame late.
            if _are_alike(moves, drawn) or _are_alike(moves[:-1], drawn[1:]):
                mass_by_path[path] = number
    return mass_by_path


def _are_alike(moves: Floats, others: Floats) -> bool:
    return bool(abs(moves - others).max() < 1e-6)
