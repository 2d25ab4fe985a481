"""Tells the input that changes a run from the input that passes it by, such as Shift alone.

After input of the first kind the motion is no longer the code's own, so the readings start again.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engine.api.basics import constants
from engine.api.basics.events import InputEvent, Key, MouseButton
from engine.api.basics.keys import translate_key
from engine.core.sketch import Sketch
from engine.errors import UserError

MODIFIERS = {constants.SHIFT: "SHIFT", constants.CONTROL: "CONTROL", constants.ALT: "ALT"}
WHICH_KEY = {"key", "keyCode", "keyIsDown"}


class Touches:
    """Tells whether input has changed each frame of a run.

    A handler counts if it changes a variable. Other code counts if it names that kind of input.
    """

    def __init__(self, sketch: Sketch) -> None:
        self.copy_variables: Callable[[], bytes] | None = None  # with none, every handler counts
        self._sketch = sketch
        self._is_touched = False  # in the present frame
        self._is_held = False  # the button or key that touched it is still down

    def note_events(self) -> None:
        """Call before a step, while its input is still waiting."""
        for event in self._sketch.events:
            is_press = type(event) in (MouseButton, Key)
            if is_press and _is_noticed(event, self._names_outside_handlers()):
                self._is_touched = True

    @contextmanager
    def handling(self) -> Iterator[None]:
        """Put this around the call of a handler."""
        before = None if self._is_touched else self._state()
        yield
        if before is None or self._state() != before:
            self._is_touched = True

    def end_frame(self) -> bool:
        """Whether input had a hand in the frame."""
        names = self._sketch.host.names
        was_touched = self._is_touched or self._is_held
        self._is_held = was_touched and (names["mousePressed"] or names["keyPressed"])
        self._is_touched = False
        return was_touched

    def _state(self) -> bytes | None:
        try:
            return self.copy_variables() if self.copy_variables else None
        except UserError:  # they cannot be copied
            return None

    def _names_outside_handlers(self) -> set[str]:
        sketch = self._sketch
        scopes = [scope for script in sketch.scripts.values() for scope in script.inner_scopes]
        return {
            name for scope in scopes if scope.name not in sketch.handlers for name in scope.reads
        }


def _is_noticed(event: InputEvent, named: set[str]) -> bool:
    """Whether code that reads these names could act on a press or a release."""
    if not isinstance(event, Key):
        return bool(named & {"mousePressed", "mouseButton"})
    if named.isdisjoint(WHICH_KEY):
        return "keyPressed" in named  # as in `if keyPressed:`, for which any key will do
    modifier = MODIFIERS.get(translate_key(event).key_code)
    return modifier is None or modifier in named
