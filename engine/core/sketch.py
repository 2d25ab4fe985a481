"""One run of a sketch: load it, step it, and reload it in flight.

    sketch = Sketch(script, names={**vars(builtins), "circle": circle})
    sketch.load()
    sketch.setup()
    sketch.call("draw")
    sketch.reload(edited_script)

The learner's exceptions pass through untouched.
"""

import builtins
from collections.abc import Callable, Collection
from functools import cached_property
from types import FunctionType
from typing import Any, NamedTuple

from engine.core.edits import ABSENT, Declarations, Edit, Formulas, declarations, with_inputs
from engine.core.modules import MAIN, Modules, Read
from engine.core.opening import TOP, Ran, Used, noting, used_in
from engine.core.script import Script

SETUP = ("settings", "setup")


class NeedsRerun(Exception):
    """The run cannot follow an edit, and has not been changed. The message says why."""


class Change(NamedTuple):
    """A name whose starting value has changed. Either value may be ABSENT."""

    module: str
    name: str
    old: Any
    new: Any
    live: Any  # what it held until now


class Sketch:
    def __init__(
        self,
        script: Script,
        names: dict[str, Any],
        read: Read = lambda path: None,
        handlers: Collection[str] = (),
    ) -> None:
        """`names` become the sketch's built-ins, and `read` finds its helper modules."""
        self.script = script
        self.modules = Modules(script.path.parent, names, read)
        self.namespace = vars(self.modules.make(MAIN))
        self.formulas = Formulas({"__import__": builtins.__import__}, frozenset())
        # Kept out of the namespace, where `def mousePressed()` would hide that variable.
        self.handlers: dict[str, Callable[..., object]] = {}
        self.edits = 0  # those that made a difference, unlike a new comment
        self._handler_names = handlers
        self._ran: Ran = {}

    def load(self, helpers: Callable[[], object] = lambda: None) -> None:
        """Run the top level, then anything more that loads helpers."""
        with noting(self._ran, TOP):
            self.modules.run(MAIN, self.script)
            helpers()
        for name in self._handler_names:
            if callable(self.namespace.get(name)):
                self.handlers[name] = self.namespace.pop(name)

    def setup(self) -> None:
        with noting(self._ran, "setup()"):
            for name in SETUP:
                self.call(name)

    def call(self, name: str, event: object = None) -> None:
        """Call draw() or a handler, if the sketch has it. A handler may take the event."""
        if handler := self.handlers.get(name):
            takes_event = isinstance(handler, FunctionType) and handler.__code__.co_argcount
            handler(*[event] if takes_event else [])
        elif name in self.namespace and name not in self._handler_names:
            self.namespace[name]()

    def reload(self, script: Script, *, force: bool = False) -> list[Change]:
        """Carry on under this script, and under the helpers as `read` now gives them.

        It happens whole or not at all. `force` is for going between versions of this same run.
        """
        scripts, edits = {}, {}
        for module, old in self.modules.scripts.items():
            new = script if module == MAIN else self.modules.read(old.path)
            if new is None:
                raise NeedsRerun(f"{old.path.name} has gone")
            if new is not old:
                used = Used() if force else self.used.get(module, Used(everything="draw()"))
                edit = Edit(vars(self.modules.by_name[module]), used, self.formulas)
                edit.plan(old, self.declared(old), new, self.declared(new), force=force)
                if edit.objections and not force:
                    raise NeedsRerun(edit.objections[0])
                scripts[module], edits[module] = new, edit

        self.script = script
        self.modules.scripts.update(scripts)
        changes = []
        for module, edit in edits.items():
            self.edits += bool(edit.values or edit.alters_functions)
            for function, code in edit.swaps:
                function.__code__ = code
            for name, (old_value, value) in edit.values.items():
                live = self.assign(module, name, value)
                changes.append(Change(module, name, old_value, value, live))
        return changes

    def assign(self, module: str, name: str, value: Any) -> Any:
        """Give a top-level name a value, or ABSENT, and return the one that it had."""
        namespace = vars(self.modules.by_name[module])
        handlers = self.handlers if module == MAIN and name in self._handler_names else namespace
        displaced = namespace.get(name, handlers.get(name, ABSENT))
        namespace.pop(name, None)
        handlers.pop(name, None)
        if value is not ABSENT:
            (handlers if callable(value) else namespace)[name] = value
        return displaced

    def declared(self, script: Script) -> Declarations:
        return declarations(script, self.formulas, self.modules.is_helper)

    @cached_property
    def used(self) -> dict[str, Used]:
        """What the opening used of each module. No edit that the run survives can change it."""
        scripts, used = self.modules.scripts, {}
        for module, script in scripts.items():
            importers = [it for it in scripts.values() if module != MAIN and it is not script]
            used[module] = used_in(script, self._ran, self.declared(script).values(), importers)
        used[MAIN].names |= dict.fromkeys(SETUP, "setup()")
        return used

    def free_names(self) -> set[str]:
        """The top-level names whose declarations can change without a rerun."""
        declared = self.declared(self.script)
        tied = set(filter(self.used[MAIN].user_of, declared))
        return declared.keys() - with_inputs(tied, declared)
