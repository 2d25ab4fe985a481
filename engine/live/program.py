"""A sketch's namespaces: its own, and those of the helper modules that it imports."""

import builtins
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.util import find_spec, resolve_name
from pathlib import Path
from types import ModuleType
from typing import Any

from engine.api import HANDLERS
from engine.files import read_bytes
from engine.live.copier import Copier, Name
from engine.live.definitions import Definitions, class_data
from engine.live.explain import explain
from engine.live.problem import FAILURES
from engine.live.script import Script, Values

MAIN = "__sketch__"
Place = tuple[str, str, str]  # module, class or "", variable


class Program:
    def __init__(self, folder: Path, names: dict[str, Any], helpers: dict[Path, Script]) -> None:
        self.definitions = Definitions()
        self.modules = {MAIN: ModuleType(MAIN)}
        self.scripts: dict[str, Script] = {}
        self.handlers: dict[str, Callable[..., object]] = {}
        self.namespace = vars(self.modules[MAIN])
        self.files_read: dict[Path, bytes | None] = {}  # None: wanted, but not there
        self._folder, self._names, self._helpers = folder, names, helpers
        self._loading = False
        names.update(__import__=self._import, __keep__=self.definitions.keep)
        self._api: dict[Name, Any] = {
            ("api", name): value for name, value in names.items() if hasattr(value, "__func__")
        }
        self.copier = Copier({})

    @contextmanager
    def loading(
        self, script: Script, tweaks: Values, call: Callable[[Script, Callable[[], None]], None]
    ) -> Iterator[None]:
        """Run the top level afresh, through `call`. If it or the body fails, nothing changes."""
        saved = {name: dict(vars(module)) for name, module in self.modules.items()}
        before = self.scripts, self.handlers, self.copier
        self.scripts, self._loading = {}, True
        self.definitions.begin()

        try:
            call(script, lambda: self._run(MAIN, script, tweaks))
            # Left where it is, `def mousePressed()` would hide the variable of that name.
            self.handlers = {
                name: self.namespace.pop(name)
                for name in HANDLERS
                if callable(self.namespace.get(name))
            }
            self.definitions.finish()
            self._name_shared_objects()
            yield
        except FAILURES as error:
            problem = explain(error, script.path)  # while the failed version is there to look at
            self.definitions.roll_back()
            self.scripts, self.handlers, self.copier = before
            for name, contents in saved.items():
                vars(self.modules[name]).clear()
                vars(self.modules[name]).update(contents)
            raise problem from None
        finally:
            self._loading = False

    def variables(self) -> dict[Place, Any]:
        """Everything that holds state: module variables and class variables."""
        found = {
            (module, "", name): value
            for module in self.scripts
            for name, value in vars(self.modules[module]).items()
            if not name.startswith("__")
        }
        for (module, owner), kind in self.definitions.by_name.items():
            if isinstance(kind, type):
                found.update({(module, owner, name): it for name, it in class_data(kind).items()})
        return found

    def state(self) -> dict[Place, Any]:
        """The variables, less those that the source makes again on every load."""
        return {at: it for at, it in self.variables().items() if not self._is_code(at, it)}

    def put(self, place: Place, value: Any) -> None:
        module, owner, name = place
        holder = (
            self.definitions.by_name.get((module, owner)) if owner else self.modules.get(module)
        )
        if holder is not None:
            setattr(holder, name, value)

    def remove(self, place: Place) -> None:
        module, owner, name = place
        delattr(self.definitions.by_name[module, owner] if owner else self.modules[module], name)

    def _is_code(self, place: Place, value: Any) -> bool:
        """Functions, classes and imports, which come from the source and are not state."""
        module, owner, name = place
        script = self.scripts[module]
        if owner or name in script.binders or name in script.usage.assigned:
            return False
        return callable(value) or isinstance(value, ModuleType) or name == "annotations"

    def _run(self, name: str, script: Script | None, tweaks: Values) -> None:
        module = self.modules.setdefault(name, ModuleType(name))
        namespace = vars(module)
        namespace.clear()
        namespace.update(__name__=name, __builtins__=self._names, __home__=module)
        if script is None:
            return
        is_package = script.path.name == "__init__.py"
        package = name if is_package else name.rpartition(".")[0]
        namespace.update(__file__=str(script.path), __package__=package, __script__=script)
        self.scripts[name] = script
        displaced = sys.modules.get(name)
        sys.modules[name] = module  # where @dataclass looks for it
        try:
            for code in script.code(tweaks):
                exec(code, namespace)
            # Loaded now, so that their state is carried and copied like any other.
            for wanted in script.usage.imports_in_functions:
                if wanted.rpartition(".")[0] in ("", *self.modules):
                    self._find(wanted)
        finally:
            del sys.modules[name]
            if displaced:
                sys.modules[name] = displaced

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """Files beside the sketch come from their source, so no bytecode can be stale."""
        name = resolve_name("." * level + name, (globals or {}).get("__package__"))
        parts = name.split(".")
        if not self._find(parts[0]):
            try:
                return builtins.__import__(name, None, None, fromlist or ())
            except ModuleNotFoundError:
                if not (wanted := self._folder / f"{parts[0]}.py").exists():
                    self.files_read[wanted] = None
                raise
        for depth in range(2, len(parts) + 1):
            if not self._find(missing := ".".join(parts[:depth])):
                raise ModuleNotFoundError(f"No module named {missing!r}", name=missing)
        for item in fromlist or ():
            found = getattr(self.modules[name], item, None)
            if item != "*" and (found is None or isinstance(found, ModuleType)):
                self._find(f"{name}.{item}")
        return self.modules[name if fromlist else parts[0]]

    def _find(self, name: str) -> bool:
        """Load the helper of this name, if there is one."""
        stem = self._folder.joinpath(*name.split("."))
        parent, _, child = name.rpartition(".")
        if name not in self.scripts:
            main = self.scripts[MAIN]
            paths = (
                it for it in (stem / "__init__.py", stem.with_suffix(".py")) if it != main.path
            )
            if path := next((it for it in paths if it in main.helpers or it.is_file()), None):
                self._load_helper(name, path)
            elif stem.is_dir() and (parent or find_spec(name) is None):
                if name not in self.modules:
                    self._run(name, None, {})
            else:
                return False
        if parent:
            setattr(self.modules[parent], child, self.modules[name])
        return True

    def _load_helper(self, name: str, path: Path) -> None:
        pinned = self.scripts[MAIN].helpers
        data = self.files_read[path] = pinned[path].data if path in pinned else read_bytes(path)
        if path not in pinned:
            if path not in self._helpers or self._helpers[path].data != data:
                self._helpers[path] = Script(path, data)
            pinned[path] = self._helpers[path]
        try:
            self._run(name, pinned[path], {})
        except BaseException:
            self.scripts.pop(name, None)
            raise
        if not self._loading:
            self._name_shared_objects()

    def _name_shared_objects(self) -> None:
        modules: dict[Name, Any] = {("module", name): it for name, it in self.modules.items()}
        definitions: dict[Name, Any] = {
            ("code", *name): it for name, it in self.definitions.by_name.items()
        }
        self.copier = Copier(self._api | modules | definitions)
