"""Everything that one running sketch can call, and the state behind it."""

import builtins
from operator import attrgetter
from pathlib import Path
from typing import Any

from engine.api import constants, vocabulary
from engine.api.calls.batches import Batches
from engine.api.calls.chance import Chance
from engine.api.calls.coloring import Coloring
from engine.api.calls.controls import Controls
from engine.api.calls.lettering import Lettering
from engine.api.calls.pictures import Pictures
from engine.api.calls.shapes import Shapes
from engine.api.calls.timing import Clock, Timing
from engine.api.calls.transforms import Transforms
from engine.api.calls.vertices import Vertices
from engine.api.events import InputEvent, MouseWheel
from engine.api.frame import IDENTITY, Frame
from engine.api.recorder import Recorder, Style, style_values

clock_values = attrgetter("frame_count", "rate", "elapsed", "looping", "redraw")


class Api:
    def __init__(self, folder: Path, seed: int) -> None:
        self.names: dict[str, Any] = dict(vars(builtins))  # the sketch's __builtins__
        self._recorder = recorder = Recorder()
        self._timing = Timing(recorder, self.names)
        self._controls = Controls(self.names)
        self._chance = Chance(seed)
        self._vertices = Vertices(recorder)
        self.warnings = recorder.warnings
        self._bind(
            self._timing,
            self._controls,
            self._chance,
            self._vertices,
            Shapes(recorder),
            Batches(recorder),
            Coloring(recorder),
            Transforms(recorder),
            Lettering(recorder, folder),
            Pictures(recorder, folder, self._timing),
        )
        self._timing.publish()
        self._controls.publish(self._controls.input)

    def _bind(self, *groups: object) -> None:
        instances = {type(group): group for group in groups}
        for _, owner, names in vocabulary.SECTIONS:
            owner = instances.get(owner, owner)
            self.names.update({name: getattr(owner, name) for name in names.split()})
        self.names.update({function.__name__: function for function in vocabulary.FROM_MATH})
        self.names.update({kind.__name__: kind for kind in vocabulary.CLASSES})
        for name in " ".join(vocabulary.CONSTANTS).split():
            self.names[name] = getattr(constants, name)

    @property
    def width(self) -> int:
        return self._recorder.size[0]

    @property
    def height(self) -> int:
        return self._recorder.size[1]

    @property
    def frame_count(self) -> int:
        return self._timing.clock.frame_count

    @property
    def frame_rate(self) -> float:
        return self._timing.clock.rate

    @property
    def mouse_pressed(self) -> bool:
        return bool(self._controls.input.buttons)

    @property
    def wheel_event(self) -> MouseWheel:
        return self._controls.input.wheel

    @property
    def drawing(self) -> bool:
        """While False, calls record nothing, but style and measurements work as ever."""
        return self._recorder.drawing

    @drawing.setter
    def drawing(self, drawing: bool) -> None:
        self._recorder.drawing = drawing

    @property
    def wants_frame(self) -> bool:
        """False after noLoop(), though the first frame is always drawn."""
        clock = self._timing.clock
        return clock.looping or clock.redraw or clock.frame_count == 0

    def begin_frame(self) -> None:
        """Call just before draw()."""
        clock = self._timing.clock
        self.names["frameCount"] = clock.frame_count = clock.frame_count + 1
        clock.elapsed += 1000 / clock.rate
        clock.redraw = False
        self._recorder.matrix = IDENTITY
        self._controls.begin_frame()

    def end_frame(self) -> Frame:
        """Everything recorded since the last call."""
        if self._vertices.shape:
            self._vertices.shape = None
            self._recorder.warn("beginShape() has no endShape(), so its shape was not drawn.")
        return self._recorder.finish()

    def receive(self, event: InputEvent) -> tuple[str, ...]:
        """Update the input variables, and name the handlers to call, in order."""
        return self._controls.receive(event)

    def state(self) -> object:
        """An immutable copy of all that affects later frames, for any Api's restore()."""
        recorder, chance = self._recorder, self._chance
        return (
            (recorder.size, recorder.smooth, recorder.matrix),
            style_values(recorder.style),
            clock_values(self._timing.clock),
            (chance.position, chance.noise_settings),
            self._controls.input,
        )

    def restore(self, state: Any, *, keep_input: bool = False) -> None:
        recorder, chance = self._recorder, self._chance
        canvas, style, clock, generators, controls = state
        recorder.size, recorder.smooth, recorder.matrix = canvas
        recorder.style = Style(*style)
        chance.position, chance.noise_settings = generators
        self._timing.clock = Clock(*clock)
        self._timing.publish()
        if not keep_input:
            self._controls.publish(controls)
