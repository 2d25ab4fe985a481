"""One run of a sketch: load it, step it, and reload it in flight.

    sketch = Sketch(names={**vars(builtins), "circle": circle})
    sketch.load(Script.parse(path, text))
    sketch.setup()
    sketch.call("draw")
    sketch.reload({MAIN: Script.parse(path, edited_text)})

The learner's exceptions pass through untouched.
"""

import builtins
import sys
from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from engine.core.declarations import Declarations, Formulas, declarations
from engine.core.edits import ABSENT, Edit
from engine.core.opening import TOP, Ran, Used, noting, used_in
from engine.core.script import Script

MAIN = "__sketch__"  # any other module is a helper that it imports
SETUP = ("settings", "setup")


class Change(NamedTuple):
    """A name whose starting value has changed. Any of the values may be ABSENT."""

    module: str
    name: str
    old: Any
    new: Any
    live: Any  # what it held until now


class Sketch:
    def __init__(self, names: dict[str, Any], handlers: Collection[str] = ()) -> None:
        """`names` become the built-ins of its modules, which no other run shares."""
        self.modules: dict[str, ModuleType] = {}
        self.scripts: dict[str, Script] = {}
        self.formulas = Formulas({"__import__": builtins.__import__}, frozenset())
        # Kept out of the namespace, where `def mousePressed()` would hide that variable.
        self.handlers: dict[str, Callable[..., object]] = {}
        self.edits = 0  # those that made a difference, unlike a new comment
        self._names, self._handler_names = names, handlers
        self._ran: Ran = {}
        self.namespace = vars(self.module(MAIN))

    def module(self, name: str) -> ModuleType:
        if name not in self.modules:
            self.modules[name] = ModuleType(name)
            vars(self.modules[name]).update(__builtins__=self._names)
        return self.modules[name]

    def load(self, script: Script, name: str = MAIN) -> None:
        """Run the top level of a file."""
        module, displaced = self.module(name), sys.modules.get(name)
        module.__file__, self.scripts[name] = str(script.path), script
        sys.modules[name] = module  # where @dataclass looks for it
        try:
            with noting(self._ran, TOP):
                for statement in script.statements:
                    exec(statement.code, vars(module))
        finally:
            sys.modules.pop(name, None)
            if displaced:
                sys.modules[name] = displaced
        for handler in self._handler_names:
            self.assign(name, handler, vars(module).get(handler, ABSENT))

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

    def reload(self, scripts: Mapping[str, Script], *, force: bool = False) -> list[Change]:
        """Carry on under new scripts for these modules. It happens whole, or raises NeedsRerun.

        `force` is for going between versions that this same run has had.
        """
        edits = {name: self._plan(name, script, force) for name, script in scripts.items()}
        self.scripts.update(scripts)
        changes: list[Change] = []
        for module, edit in edits.items():
            self.edits += bool(edit.values or edit.alters_functions)
            for function, code in edit.swaps:
                function.__code__ = code
            changes += (self._restart(module, name, *it) for name, it in edit.values.items())
        return changes

    def _plan(self, module: str, new: Script, force: bool) -> Edit:
        old = self.scripts[module]
        used = None if force else self.used.get(module, Used(everything="draw()"))
        edit = Edit(vars(self.modules[module]), used, self.formulas)
        edit.plan(old, self.declared(old), new, self.declared(new))
        return edit

    def _restart(self, module: str, name: str, old: Any, new: Any) -> Change:
        live = self.assign(module, name, new)
        if all(isinstance(it, FunctionType) and it.__qualname__ == name for it in (live, new)):
            # It stays the same function, as the run may have stored it.
            for part in ("__code__", "__defaults__", "__kwdefaults__"):
                setattr(live, part, getattr(new, part))
            self.assign(module, name, new := live)
        return Change(module, name, old, new, live)

    def assign(self, module: str, name: str, value: Any) -> Any:
        """Give a top-level name a value, or ABSENT, and return the one that it had."""
        namespace = vars(self.modules[module])
        handlers = self.handlers if module == MAIN and name in self._handler_names else namespace
        displaced = namespace.pop(name, handlers.pop(name, ABSENT))
        if value is not ABSENT:
            (handlers if callable(value) else namespace)[name] = value
        return displaced

    def declared(self, script: Script) -> Declarations:
        return declarations(script, self.formulas, helpers=self.modules)

    @cached_property
    def used(self) -> dict[str, Used]:
        """What the opening used of each module. No edit that the run survives can change it."""
        used = {}
        for module, script in self.scripts.items():
            importers = [it for it in self.scripts.values() if module != MAIN and it is not script]
            used[module] = used_in(script, self._ran, self.declared(script).values(), importers)
        used[MAIN].names |= dict.fromkeys(SETUP, "setup()")
        return used
