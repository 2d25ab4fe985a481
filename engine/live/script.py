"""One version of one file, parsed once and compiled with whatever tweaks are in force."""

import __future__

import ast
import warnings
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from types import CodeType

from engine.api import HANDLERS, REFERENCE
from engine.files import Refusal, decode
from engine.live.instrument import add_probes, instrument, reveal_locals
from engine.live.literals import Key, Literal, find_literals
from engine.live.usage import Usage, bound_by
from engine.numerals import Number

HOOKS = ("settings", "setup", "draw", *HANDLERS)
Values = Mapping[Key, Number]


class Script:
    def __init__(self, path: Path, data: bytes, *, probes: bool = False) -> None:
        self.path, self.data = path, data
        text = decode(data, path)
        if "\0" in text:
            raise Refusal(f"{path.name} is not plain UTF-8 text. Save it again as UTF-8.")
        self.lines = text.split("\n")
        with warnings.catch_warnings(action="ignore"):  # or they would repeat at every save
            tree = ast.parse(text, str(path))
        self.statements = tree.body
        self.usage = Usage(tree)
        self.literals = {it.key: it for it in find_literals(tree, self.lines)}
        self.functions = {it.name: it for it in tree.body if isinstance(it, ast.FunctionDef)}
        self.numbers = {key: it for key, it in self.literals.items() if isinstance(key, str)}
        self.constants = [name for name in self.numbers if name not in self.usage.assigned]
        self.binders: dict[str, list[int]] = defaultdict(list)
        for index, statement in enumerate(tree.body):
            for name in bound_by(statement):
                self.binders[name].append(index)
        self._setup = self._statements_of_setup()
        self.opening_reads = {  # by top-level calls such as size(side, side)
            node.id
            for index in self._setup
            if isinstance(tree.body[index], ast.Expr)
            for node in ast.walk(tree.body[index])
            if isinstance(node, ast.Name)
        }
        # As this version first found them: a tweak or a twin must not pick up half a save.
        self.helpers: dict[Path, Script] = {}
        for function in self.functions.values():
            if ast.get_docstring(function):  # editing one is no reason to rerun
                function.body[0] = ast.copy_location(ast.Pass(), function.body[0])
        self.probes = add_probes(tree) if probes else {}
        instrument(tree)
        reveal_locals(tree)
        self._inside: dict[int, list[Literal]] = defaultdict(list)
        for literal in self.literals.values():
            self._inside[literal.statement].append(literal)
        self._compiled: dict[int, tuple[str, CodeType]] = {}

    def code(self, tweaks: Values) -> list[CodeType]:
        """One code object a statement, so that a slider recompiles a line and not the file."""
        changes: dict[int, str] = defaultdict(str)
        for key in tweaks.keys() & self.literals.keys():
            changes[self.literals[key].statement] += f"{key}={tweaks[key]!r}"
        lazy_annotations = "__future__" in self.usage.imports and any(
            isinstance(it, ast.ImportFrom) and "annotations" in (name.name for name in it.names)
            for it in self.statements
        )
        flags = __future__.annotations.compiler_flag if lazy_annotations else 0
        for index in range(len(self.statements)):
            if index not in self._compiled or self._compiled[index][0] != changes[index]:
                module = ast.Module([self._tweaked(index, tweaks)], [])
                code = compile(module, str(self.path), "exec", flags, dont_inherit=True)
                self._compiled[index] = changes[index], code
        return [self._compiled[index][1] for index in range(len(self.statements))]

    def wording(self, name: str, tweaks: Values) -> str:
        """The statements that give a top-level name its starting value."""
        return self._dump(self.binders.get(name, []), tweaks)

    def setup_wording(self, tweaks: Values) -> str:
        """Changes exactly when the code that runs once, at the start, does."""
        return self._dump(self._setup, tweaks)

    def reaches_setup(self, key: Key, setup_reads: set[str]) -> bool:
        """Whether a number is in setup(), or goes into a setting that setup() has read."""
        if key not in self.literals:
            return False
        statements, seen = set(self._setup), set()
        waiting = list(setup_reads)
        while waiting:
            if (name := waiting.pop()) not in seen and name not in self.usage.assigned:
                seen.add(name)
                for index in self.binders.get(name, ()):
                    statements.add(index)
                    nodes = ast.walk(self.statements[index])
                    waiting += (it.id for it in nodes if isinstance(it, ast.Name))
        return self.literals[key].statement in statements

    def _statements_of_setup(self) -> list[int]:
        """setup(), the functions that only it uses, and top-level calls such as size()."""
        helpers = self.functions.keys() - set(HOOKS)
        names = self.usage.only_for("setup", helpers) | {"settings"}
        found = []
        for index, statement in enumerate(self.statements):
            match statement:
                case ast.FunctionDef(name=name) if name in names:
                    found.append(index)
                case ast.Expr(value=ast.Call(func=ast.Name(id=name))):
                    found += [index] if name in REFERENCE and "print" not in name else []
        return found

    def _dump(self, indices: list[int], tweaks: Values) -> str:
        text = "".join(ast.dump(self._tweaked(index, tweaks)) for index in indices)
        return text.replace("Pass(), ", "")

    def _tweaked(self, index: int, tweaks: Values) -> ast.stmt:
        for literal in self._inside[index]:
            literal.node.value = tweaks.get(literal.key, literal.value)
        return self.statements[index]
