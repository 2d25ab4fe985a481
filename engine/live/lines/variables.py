"""The values that a running function can see. None of the learner's code runs to read them."""

import ast
from collections.abc import Iterable
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from engine.api.basics.vector import PVector
from engine.api.vocabulary import VARIABLES
from engine.live.lines.place import Change
from engine.motion.values import describe, follow, plain


class ValueText(NamedTuple):
    """A value as it was at one moment."""

    text: str
    exact: str  # with more digits, for a change that is too small to show in the text


ValueTexts = dict[str, ValueText]  # by name or path


class CallScope:
    """The variables of one call, at this moment."""

    def __init__(self, frame: FrameType) -> None:
        code = frame.f_code
        built_in = {name: frame.f_builtins[name] for name in VARIABLES if name in code.co_names}
        self._variables = built_in | frame.f_globals
        for name in code.co_varnames + code.co_cellvars:  # even with no value, these hide others
            self._variables.pop(name, None)
        self._variables.update(frame.f_locals)

    def read(self, paths: Iterable[str]) -> ValueTexts:
        """Those of the paths that have a value worth showing."""
        texts = {}
        for path in paths:
            value = follow(self._variables, path, peeking=True)
            exists = value is not None or path in self._variables
            if exists and (value_text := text_of(value)):
                texts[path] = value_text
        return texts

    def path_of(self, node: ast.expr) -> str:
        """`position[2]` for `position[i + 1]`. With an index that is not so simple, `position`."""
        path, _ = self._known_part(node)
        return path

    def _known_part(self, node: ast.expr) -> tuple[str, bool]:
        """As much of an expression's path as can be told, and whether that is all of it."""
        if isinstance(node, ast.Name):
            return node.id, True
        if not isinstance(node, ast.Attribute | ast.Subscript):
            return "", False
        owner, is_whole = self._known_part(node.value)
        if is_whole and isinstance(node, ast.Attribute):
            return f"{owner}.{node.attr}", True
        if is_whole and isinstance(node, ast.Subscript):
            index = node.slice
            parts = index.elts if isinstance(index, ast.Tuple) else [index]  # as for an array
            steps = [self._step(part) for part in parts]
            if all(steps):
                return owner + "".join(steps), True
        return owner, False

    def _step(self, index: ast.expr) -> str:
        """An index or a key, as a step along a path. Empty if it cannot be one."""
        key = self._simple_value(index)
        if type(key) is int:
            return f"[{key}]"
        return f".{key}" if type(key) is str and key.isidentifier() else ""

    def _simple_value(self, node: ast.expr) -> Any:
        """The value of an index such as `-1`, `i + 1` or `self.index`; None for any harder one."""
        match node:
            case ast.Constant(value):
                return value
            case ast.UnaryOp(ast.USub(), ast.Constant(int(value))):
                return -value
            case ast.BinOp(left, ast.Add() | ast.Sub() as operator, right):
                first = self._simple_value(left)
                second = self._simple_value(right)
                if type(first) is int and type(second) is int:
                    return first + second if isinstance(operator, ast.Add) else first - second
        path, is_whole = self._known_part(node)
        return follow(self._variables, path, peeking=True) if is_whole else None


def text_of(value: Any) -> ValueText | None:
    """None for what is no data, such as a function or a module."""
    kind = type(value)
    if callable(value) or issubclass(kind, ModuleType) or hasattr(kind, "__get__"):
        return None
    text = "None" if value is None else describe(value) or f"<{kind.__name__}>"
    content = plain(value)
    numbers = [content.x, content.y] if isinstance(content, PVector) else [content]
    if all(type(number) is float for number in numbers):
        return ValueText(text, ", ".join(f"{number:.8g}" for number in numbers))
    return ValueText(text, text)


def changes_between(before: ValueTexts, after: ValueTexts) -> list[Change]:
    changes = []
    for path, new in after.items():
        old = before.get(path)
        if old is None:
            changes.append(Change(path, "", new.text))
        elif old.text != new.text:
            changes.append(Change(path, old.text, new.text))
        elif old.exact != new.exact:
            changes.append(Change(path, old.exact, new.exact))
    return changes
