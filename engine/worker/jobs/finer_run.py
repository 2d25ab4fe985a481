"""The learner's own code, run with a smaller time step than it has. It draws nothing."""

import ast
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from engine.advice.problem import Problem
from engine.api import vocabulary
from engine.api.calls.batches import Batches
from engine.api.calls.coloring import Coloring
from engine.api.calls.shapes import Shapes
from engine.api.calls.springs_and_arrows import SpringsAndArrows
from engine.api.calls.timing import Clock, clock_values
from engine.errors import UserError
from engine.live.history.replay import JournalEntry, Replay
from engine.live.history.rewind import play_back, run_for
from engine.live.running.run import Run
from engine.live.source.source import Source
from engine.motion.values import NumbersByPath, as_float, digest

if TYPE_CHECKING:
    from engine.live.history.recorded_run import RecordedRun

# A sketch that reads pixels or colours back needs its drawing done.
ASKS_THE_CANVAS = re.compile(r"\b(loadPixels|colorMode)\b|(?<!\.)\bget\(")


class Start(NamedTuple):
    """The state at the end of a replay, and the source under which the run goes on from there."""

    replay: Replay
    source: Source

    @classmethod
    def of(cls, source: Source) -> "Start":
        """Frame 0. The source must hold its texts, as a run's own does."""
        return cls(Replay(source), source)

    @classmethod
    def at(cls, current: "RecordedRun", frame: int) -> "Start":
        """A run's state at a frame, or at the oldest that is kept, under its present source."""
        if frame == 0:
            return cls.of(current.source)
        replay = current.history.replay(current.history.now.frame - frame)
        journal = tuple(entry for entry in replay.journal if entry.step <= replay.first)
        return cls(replace(replay, journal=journal, last=replay.first, backdrop=()), current.source)

    def after(self, frames: int) -> "Start":
        """The start that is so many frames later, with no input."""
        replay = self.replay
        journal = (*replay.journal, JournalEntry(replay.last + 1, self.source))
        return Start(replace(replay, journal=journal, last=replay.last + frames), self.source)


class Scaled(NamedTuple):
    """A constant, and how much smaller to make it."""

    name: str
    value: float  # as the sketch has it
    divisor: int


class FinerRun:
    """A run from a start, with one constant `scaled` down, or else as the sketch stands.

    Its failures are raised as Problems.
    """

    def __init__(self, start: Start, scaled: Scaled | None = None) -> None:
        source = _with_constant(start.source, scaled) if scaled else start.source
        if start.replay.last == 0:  # start-up may use the time step too
            self.run = Run(source, watching=False, started=start.replay.started)
        else:
            self.run = run_for(start.replay)
            self.run.observer = None
            for _ in play_back(self.run, start.replay):
                pass
            self.run.library.probed = False  # the edit then takes out the probes, which are slow
            self.run.edit(source, force=True)
        self.first_frame = self.run.frame_count
        if scaled:
            self._speed_up_clock(scaled.divisor)
        skip_drawing(self.run)

    def play(self, frames: int) -> bool:
        """Call draw() so many times. False if the sketch has stopped."""
        if frames > 1 and self.run.can_step:
            self.run.generators.claim()
            self.run.call_user_code("draw()", lambda: self._draw_quickly(frames - 1))
        return self.run.step()

    def state(self) -> NumbersByPath:
        """The numbers in the top-level variables, with long lists abridged."""
        return digest(self.run.namespace)

    def values(self, paths: Iterable[str]) -> list[float]:
        return [as_float(self.run.value(path)) for path in paths]

    def _draw_quickly(self, frames: int) -> None:
        """Call draw() directly. Run.step() takes several times as long as a small draw() does."""
        begin_frame = self.run.api.begin_frame
        draw = self.run.namespace["draw"]
        for _ in range(frames):
            begin_frame()
            draw()

    def _speed_up_clock(self, factor: int) -> None:
        """Count more frames a second, so that `frameCount * timeStep` and millis() stay true."""
        api = self.run.api
        state = api.state()
        clock = Clock(*state.clock)
        clock.frame_count *= factor
        clock.rate *= factor
        api.restore(state._replace(clock=clock_values(clock)))


def skip_drawing(run: Run) -> None:
    """Make the commonest drawing calls do nothing, as they take much of a small sketch's time."""
    if not any(map(ASKS_THE_CANVAS.search, run.source.texts.values())):
        run.api.names.update(dict.fromkeys(_drawing_calls(), _do_nothing))


def reason_of(error: Problem | UserError) -> str:
    """Why a run failed, in a sentence."""
    return error.cause if isinstance(error, Problem) else str(error)


@lru_cache(4)
def assignments_in(text: str) -> dict[str, ast.expr]:
    """What is assigned to each plain name, at the top level or else directly in draw()."""
    statements = ast.parse(text).body
    in_draw = [
        statement
        for function in statements
        if isinstance(function, ast.FunctionDef) and function.name == "draw"
        for statement in function.body
    ]
    found: dict[str, ast.expr] = {}
    for statement in in_draw + statements:
        match statement:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                pairs = list(zip(targets, values, strict=False))
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                pairs = [(target, value)]
            case _:
                pairs = []
        found |= {name.id: value for name, value in pairs if isinstance(name, ast.Name)}
    return found


def _with_constant(source: Source, scaled: Scaled) -> Source:
    """The source with another number on the constant's line. A tweak could not change a formula."""
    text = source.texts[source.path]
    old = assignments_in(text)[scaled.name]
    lines = [line.encode() for line in text.split("\n")]  # the tree counts columns in bytes
    last = old.end_lineno or old.lineno
    before = lines[old.lineno - 1][: old.col_offset]
    after = lines[last - 1][old.end_col_offset :]
    lines[old.lineno - 1 : last] = [before + repr(scaled.value / scaled.divisor).encode() + after]
    tweaks = {key: tweak for key, tweak in source.tweaks.items() if key != scaled.name}
    texts = {**source.texts, source.path: b"\n".join(lines).decode()}
    return replace(source, texts=texts, tweaks=tweaks)


@cache
def _drawing_calls() -> list[str]:
    """The names of the commonest calls that only draw, or set how to."""
    return [
        name
        for section in vocabulary.SECTIONS
        if section.owner in (Shapes, SpringsAndArrows, Batches, Coloring)
        for name in section.names.split()
        if getattr(section.owner, name).__annotations__.get("return", "") is None
    ]


def _do_nothing(*arguments: object, **named: object) -> None:
    pass
