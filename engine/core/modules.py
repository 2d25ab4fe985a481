"""A sketch's namespaces: its own, and those of the helper modules beside it."""

import builtins
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.util import find_spec, resolve_name
from pathlib import Path
from types import ModuleType
from typing import Any

from engine.core.script import Script

MAIN = "__sketch__"
Read = Callable[[Path], Script | None]  # None where there is no such helper


class Modules:
    """Helpers are private to one run, and come from `read`, so no bytecode can be stale."""

    def __init__(self, folder: Path, names: dict[str, Any], read: Read) -> None:
        self.by_name: dict[str, ModuleType] = {}
        self.scripts: dict[str, Script] = {}
        self.read = read
        self._folder, self._names = folder, names
        names["__import__"] = self._import

    def make(self, name: str) -> ModuleType:
        module = self.by_name.setdefault(name, ModuleType(name))
        vars(module).update(__builtins__=self._names)
        return module

    def run(self, name: str, script: Script) -> None:
        module = self.make(name)
        package = name if script.path.name == "__init__.py" else name.rpartition(".")[0]
        vars(module).update(__file__=str(script.path), __package__=package)
        self.scripts[name] = script
        displaced = sys.modules.get(name)
        sys.modules[name] = module  # where @dataclass looks for it
        try:
            for statement in script.statements:
                exec(statement.code, vars(module))
        except BaseException:
            del self.scripts[name]
            raise
        finally:
            sys.modules.pop(name, None)
            if displaced:
                sys.modules[name] = displaced

    def script_of(self, name: str) -> Script | None:
        stem = self._folder.joinpath(*name.split("."))
        return self.read(stem / "__init__.py") or self.read(stem.with_suffix(".py"))

    def is_helper(self, name: str) -> bool:
        if name in self.by_name or self.script_of(name):
            return True
        # As in Python, a folder with no __init__.py comes after the libraries.
        is_folder = self._folder.joinpath(*name.split(".")).is_dir()
        return is_folder and ("." in name or find_spec(name) is None)

    def load(self, name: str) -> bool:
        """Run the helper of this name, once, if there is one."""
        parent, _, child = name.rpartition(".")
        if name not in self.scripts:
            if not self.is_helper(name):
                return False
            if script := self.script_of(name):
                self.run(name, script)
        if parent:
            setattr(self.by_name[parent], child, self.make(name))
        return bool(self.make(name))

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        name = resolve_name("." * level + name, (globals or {}).get("__package__"))
        parts = name.split(".")
        if not self.load(parts[0]):
            return builtins.__import__(name, None, None, fromlist or ())
        for depth in range(2, len(parts) + 1):
            if not self.load(inner := ".".join(parts[:depth])):
                raise ModuleNotFoundError(f"No module named {inner!r}", name=inner)
        for item in fromlist or ():
            if item != "*" and not hasattr(self.by_name[name], item):
                self.load(f"{name}.{item}")
        return self.by_name[name if fromlist else parts[0]]
