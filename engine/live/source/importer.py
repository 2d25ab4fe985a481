"""A sketch's `import`, which finds the helper modules beside it before any library."""

import builtins
from collections.abc import Iterator, Mapping, Sequence
from importlib.util import find_spec, resolve_name
from types import ModuleType
from typing import Any

from engine.core.script import Script
from engine.core.sketch import Sketch
from engine.live.source.library import Library


class Importer:
    """Helpers are private to one run, and come from its library, so no bytecode can be stale."""

    def __init__(self, sketch: Sketch, library: Library) -> None:
        self._sketch, self.library = sketch, library

    def __call__(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        name = resolve_name("." * level + name, (globals or {}).get("__package__"))
        parts, modules = name.split("."), self._sketch.modules
        if not self.load(parts[0]):
            return builtins.__import__(name, None, None, fromlist or ())
        for depth in range(2, len(parts) + 1):
            if not self.load(inner := ".".join(parts[:depth])):
                raise ModuleNotFoundError(f"No module named {inner!r}", name=inner)
        for item in fromlist or ():
            if item != "*" and not hasattr(modules[name], item):
                self.load(f"{name}.{item}")
        return modules[name if fromlist else parts[0]]

    def load(self, name: str) -> bool:
        """Run the helper of this name, once, if there is one."""
        if name in self._sketch.modules:
            return True
        if not self._is_helper(name):
            return False
        module, (parent, _, child) = self._sketch.module(name), name.rpartition(".")
        if script := self._script_of(name):
            module.__package__ = name if script.path.name == "__init__.py" else parent
            try:
                self._sketch.load(script, name)
            except BaseException:
                del self._sketch.modules[name], self._sketch.scripts[name]
                raise
        if parent:
            setattr(self._sketch.modules[parent], child, module)
        return True

    def waiting(self) -> Iterator[str]:
        """The helpers that some line imports, even inside a function, and that are not loaded."""
        done, loaded = {""}, self._sketch.modules
        while names := self.library.imports - done:  # each one that is loaded may bring more
            for name in sorted(names):
                parent = name.rpartition(".")[0]
                if name not in loaded and parent in ("", *loaded) and self._is_helper(name):
                    yield name
            done |= names

    def _script_of(self, name: str) -> Script | None:
        stem, read = self.library.path.parent.joinpath(*name.split(".")), self.library.helper
        return read(stem / "__init__.py") or read(stem.with_suffix(".py"))

    def _is_helper(self, name: str) -> bool:
        if self._script_of(name):
            return True
        # As in Python, a folder with no __init__.py comes after the libraries.
        is_folder = self.library.path.parent.joinpath(*name.split(".")).is_dir()
        return is_folder and ("." in name or find_spec(name) is None)
