"""Usage and one line of help for every name, worked out on first use."""

import functools
import inspect
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from engine.api import vocabulary


class Entry(NamedTuple):
    forms: tuple[str, ...]  # each way to write it
    summary: str

    @property
    def usage(self) -> str:
        return " or ".join(self.forms)


def entry_for(name: str, function: Any) -> Entry:
    """The help for a function, a method or a class."""
    summary = " ".join((inspect.getdoc(function) or "").split("\n\n")[0].split())
    lists = getattr(function, "forms", None) or [_parameters(function)]
    return Entry(tuple(f"{name}({parameters})" for parameters in lists), summary)


def _parameters(function: Any) -> str:
    """Such as "x, y[, turns, width]"."""
    needed: list[str] = []
    optional: list[str] = []
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is parameter.VAR_POSITIONAL:
            needed.append(f"{name}...")
        elif name != "self":
            (needed if parameter.default is parameter.empty else optional).append(name)
    extra = f"[{', ' if needed else ''}{', '.join(optional)}]" if optional else ""
    return ", ".join(needed) + extra


@functools.cache
def _entries() -> dict[str, Entry]:
    entries = {
        name: entry_for(name, getattr(section.owner, name))
        for section in vocabulary.SECTIONS
        for name in section.names.split()
    }
    for function, (parameters, summary) in vocabulary.FROM_MATH.items():
        entries[function.__name__] = Entry((f"{function.__name__}({parameters})",), summary)
    for kind in vocabulary.CLASSES:
        entries[kind.__name__] = entry_for(kind.__name__, kind)
    entries["Springs"] = Entry(("Springs()",), vocabulary.SPRINGS_HELP)
    for name, (_, summary) in vocabulary.VARIABLES.items():
        entries[name] = Entry((name,), summary)
    for names, summary in vocabulary.CONSTANTS.items():
        entries.update({name: Entry((name,), summary) for name in names.split()})
    return entries


class Reference(Mapping[str, Entry]):
    def __getitem__(self, name: str) -> Entry:
        return _entries()[name]

    def __contains__(self, name: object) -> bool:
        return name in vocabulary.NAMES

    def __iter__(self) -> Iterator[str]:
        return iter(vocabulary.NAMES)

    def __len__(self) -> int:
        return len(vocabulary.NAMES)


REFERENCE = Reference()
