"""The opening of a run is all that happens before frame 1. This notes what it used."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import CodeType, FrameType

from engine.core import bytecode
from engine.core.script import Script, Statement

TOP = "the top of the file"
LOOK_UP_BY_TEXT = {"globals", "locals", "vars", "eval", "exec"}
Ran = dict[int, tuple[CodeType, str]]  # by id: code, and the part of the opening that ran it


@contextmanager
def noting(ran: Ran, part: str) -> Iterator[None]:
    def on_call(frame: FrameType, event: str, argument: object) -> None:
        ran.setdefault(id(frame.f_code), (frame.f_code, part))

    displaced = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(displaced)


@dataclass
class Used:
    """What the opening used of one file. Each name comes with the part that used it."""

    names: dict[str, str] = field(default_factory=dict)
    functions: dict[str, str] = field(default_factory=dict)  # those whose bodies ran
    assigned: set[str] = field(default_factory=set)  # by those functions
    everything: str = ""  # it looked names up by their text, so any might have been used

    def user_of(self, name: str) -> str:
        return self.names.get(name, self.everything)


def used_in(
    script: Script, ran: Ran, declarations: Iterable[Statement], importers: Iterable[Script]
) -> Used:
    """A declaration can be run again by itself, so what it reads does not count."""
    used, file = Used(), str(script.path)
    declared = {id(code) for it in declarations for code in bytecode.own(it.code)}
    wrapped = [
        (code, f"the decorated {code.co_name}()")
        for statement in script.statements
        for code in bytecode.nested(statement.code)
        if statement.wrapped.intersection(code.co_qualname.split("."))
    ]
    others = {str(it.path) for it in importers}
    for code, part in (*ran.values(), *wrapped):
        if code.co_filename == file and id(code) not in declared:
            reads = bytecode.names_in(code, bytecode.READS)
            writes = bytecode.names_in(code, bytecode.WRITES[2:])
            used.names = dict.fromkeys(reads | writes, part) | used.names
            used.functions.setdefault(code.co_name, part)
            used.assigned |= writes
            if reads & LOOK_UP_BY_TEXT:
                used.everything = part
        elif code.co_filename in others:  # as in `forces.gravity`, or `from forces import *`
            used.names = dict.fromkeys(code.co_names, part) | used.names
            if ("*",) in code.co_consts or {"getattr", "vars", "__dict__"} & {*code.co_names}:
                used.everything = part
    return used
