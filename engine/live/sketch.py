"""One run of a sketch: load it, step it, edit it in flight, copy its state and put it back."""

import io
import sys
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic
from typing import Any

from engine.api import Api, Frame, InputEvent, MouseMove
from engine.files import Refusal
from engine.live import carry, generators
from engine.live.guard import Guard, Stopped
from engine.live.instrument import field_of
from engine.live.problem import Problem
from engine.live.program import MAIN, Program
from engine.live.script import Script, Values

TOP_LEVEL = "The top of the file"


@dataclass(frozen=True)
class Options:
    seed: int = 0
    drawing: bool = True
    muted: bool = False
    guard: Guard = field(default_factory=Guard)
    helpers: dict[Path, Script] = field(default_factory=dict)  # parsed once for all runs


@dataclass(frozen=True)
class Snapshot:
    variables: bytes
    api: object
    starts: carry.Starts
    chance: generators.Chance | None


class _NeedsRerun(Problem):
    """Abandons an edit that has loaded well, but that the live state cannot follow."""


class Sketch:
    """Its methods let the learner's exceptions through; explain.py puts them into words."""

    def __init__(self, script: Script, tweaks: Values, options: Options) -> None:
        self.script, self.tweaks, self.options = script, dict(tweaks), options
        self.api = Api(script.path.parent, options.seed)
        self.api.drawing = options.drawing
        self.seen: dict[str, Any] = {}  # filled by the probes: see instrument.py
        self.api.names.update(
            __seen__=self.seen, __locals__=locals, __field__=field_of, __stop__=Stopped
        )
        self.api.names.update(input=_no_input, exit=sys.exit)
        self.program = Program(script.path.parent, self.api.names, options.helpers)
        self.setup_reads = set(script.opening_reads)
        self._blank = self.api.state()
        self._starts: carry.Starts = {}
        self._events: deque[InputEvent] = deque(maxlen=256)
        self._chance: generators.Chance | None = None
        self._muted = options.muted

    def start(self) -> Frame:
        """Run the top level and setup(), and return what they drew."""
        with self.program.loading(self.script, self.tweaks, self._call_top_level):
            self._starts = carry.starting_values(self.program, self.tweaks)
        with carry.noting_reads(self.setup_reads):
            for hook in ("settings", "setup"):
                if hook in self.program.namespace:
                    self._call("setup()", self.program.namespace[hook])
        return self.api.end_frame()

    @property
    def is_still(self) -> bool:
        """True while a step would do nothing: there is no draw(), or it has called noLoop()."""
        return not (self._events or ("draw" in self.program.namespace and self.api.wants_frame))

    def send(self, event: InputEvent) -> None:
        """Input waits for the next step, so that a run depends on frames and not on the clock."""
        if self._events and type(event) is type(self._events[-1]) is MouseMove:
            self._events.pop()
        self._events.append(event)

    def step(self) -> Frame:
        """Hand over waiting input, call draw() once, and return what was drawn."""
        try:
            while self._events:
                for name in self.api.receive(self._events.popleft()):
                    self._handle(name)
            if not self.is_still:
                self.seen.clear()
                self.api.begin_frame()
                self._call("draw()", self.program.namespace["draw"])
        finally:
            frame = self.api.end_frame()
        return frame

    def edit(self, script: Script, tweaks: Values) -> str | None:
        """Carry on under new source or tweaks. Returns the reason if a rerun is needed.

        If it is, or if the edit fails to load and this raises, nothing has changed.
        """
        if "draw" not in self.program.namespace:
            return "it had no draw()"
        setup = self.script.setup_wording(self.tweaks)

        def vet(starts: carry.Starts) -> None:
            if "draw" not in self.program.namespace:
                cause = "This save has no draw(), so it looks unfinished."
                raise Problem(cause, "If it is finished, rerun it.", script.path)
            if script.setup_wording(tweaks) != setup:
                raise _NeedsRerun("setup() changed")
            if name := carry.changed_setting(self.program, self._starts, starts, self.setup_reads):
                raise _NeedsRerun(f"setup() uses {name}")
            if reason := carry.misfit(self.program):
                raise _NeedsRerun(reason)

        try:
            self._reload(script, tweaks, self._starts, vet)
        except _NeedsRerun as rerun:
            return rerun.cause
        return None

    def snapshot(self) -> Snapshot:
        state = self.program.copier.freeze(self.program.state())
        return Snapshot(state, self.api.state(), self._starts, self._chance)

    def edited_since(self, snapshot: Snapshot) -> bool:
        return snapshot.starts is not self._starts

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a copied state, under the current source and tweaks."""
        program = self.program
        state = program.copier.thaw(snapshot.variables)
        for place in program.state().keys() - state.keys():
            program.remove(place)
        for place, value in state.items():
            program.put(place, value)
        self.api.restore(snapshot.api, keep_input=True)
        self._chance = snapshot.chance or self._chance
        if self.edited_since(snapshot):
            # Edits made since then apply, except that a moving number stays as it was recorded.
            script = self.script
            moving = {(MAIN, "", name) for name in script.usage.assigned & script.numbers.keys()}
            before = snapshot.starts | {at: it for at, it in self._starts.items() if at in moving}
            self._reload(self.script, self.tweaks, before)

    def twin(self, options: Options) -> "Sketch":
        """A second sketch in the same state, to run on without disturbing this one."""
        twin = Sketch(self.script, self.tweaks, options)
        twin._reload(self.script, self.tweaks, {})
        twin._starts = self._starts
        twin.restore(self.snapshot())
        twin.api.restore(self.api.state())  # the mouse and keys too
        twin._events.extend(self._events)
        return twin

    def value(self, name: str) -> Any:
        """A top-level variable, or a local of the last draw(). KeyError if there is none."""
        local_values = self.seen.get("locals", ())
        return local_values[name] if name in local_values else self.program.namespace[name]

    def _reload(
        self,
        script: Script,
        tweaks: Values,
        before: carry.Starts,
        vet: Callable[[carry.Starts], None] = lambda starts: None,
    ) -> None:
        """Run the top level as a fresh launch would, unseen, then put the live values back."""
        live, api_state, chance = self.program.state(), self.api.state(), self._chance
        self._muted = self.options.muted or script is self.script
        self.api.restore(self._blank)
        self.api.drawing, self._chance = False, None
        try:
            with self.program.loading(script, tweaks, self._call_top_level):
                starts = carry.starting_values(self.program, tweaks)
                vet(starts)
                carry.carry_over(self.program, live, before, starts)
        finally:
            self.api.end_frame()
            self.api.restore(api_state)
            self.api.drawing, self._muted = self.options.drawing, self.options.muted
            self._chance = chance or self._chance
        self.script, self.tweaks, self._starts = script, dict(tweaks), starts

    def _call_top_level(self, script: Script, run: Callable[[], None]) -> None:
        if script.usage.may_use_global_generators:  # swapping them costs more than most frames
            self._chance = generators.seeded(self.options.seed)
        self._call(TOP_LEVEL, run)

    def _handle(self, name: str) -> None:
        if handler := self.program.handlers.get(name):
            wants_event = name == "mouseWheel" and handler.__code__.co_argcount
            self._call(f"{name}()", handler, *([self.api.wheel_event] if wants_event else []))

    def _call(self, name: str, function: Callable[..., object], *arguments: object) -> None:
        """The one door to the learner's code."""
        guard, stdout = self.options.guard, sys.stdout
        others = self._chance and generators.swap_in(self._chance)
        if self._muted:
            sys.stdout = io.StringIO()
        guard.running = name, monotonic()
        try:
            function(*arguments)
        finally:
            guard.running, sys.stdout = None, stdout
            if others:
                self._chance = generators.swap_in(others)


def _no_input(prompt: object = "") -> str:
    raise Refusal("input() would freeze the sketch. Read the keyboard in keyPressed() instead.")
