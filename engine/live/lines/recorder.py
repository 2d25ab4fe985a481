"""Follows one frame through the learner's files, and keeps what there is to see at each line.

The frame runs as any other does. Nothing here calls the learner's code or changes a value.
"""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from engine.api.recording.frame import Op
from engine.api.recording.recorder import Recorder
from engine.live.lines.place import MOST_STOPS, Change, LineStop, StopKind, Variable
from engine.live.lines.statements import FileLines, FunctionSummary, StatementSummary, lines_of
from engine.live.lines.variables import CallScope, ValueText, ValueTexts, changes_between, text_of

DEEPEST = 200  # calls. Deeper, following them could be what runs into Python's limit.

Tracer = Callable[[FrameType, str, Any], Any]


class LineValue(NamedTuple):
    """What a line gave, to show beside it."""

    path: Path
    line: int
    text: str


class Drawn(NamedTuple):
    """What the frame had drawn: the start of a list of ops, which later stops may share."""

    ops: list[Op]
    length: int
    clears: bool


class RecordedStop(NamedTuple):
    """A stop, with what the canvas and the code panel show there."""

    stop: LineStop
    drawn: Drawn
    values: tuple[LineValue, ...]  # of the lines that have ended since the entry before


@dataclass
class Call:
    """A call of one of the learner's functions that is under way."""

    frame: FrameType
    path: Path
    lines: FileLines
    function: FunctionSummary
    statement: StatementSummary  # that is running
    targets: list[str] = field(default_factory=list)  # the paths that this statement assigns
    receivers: list[str] = field(default_factory=list)  # and those whose methods it calls
    items: list[str] = field(default_factory=list)  # and those that it picks out of lists
    texts: ValueTexts = field(default_factory=dict)  # as of this call's last stop
    is_raising: bool = False


class LineRecorder:
    """Records the one frame that runs inside following()."""

    def __init__(self, texts: Mapping[Path, str], drawing: Recorder) -> None:
        self.entries: list[RecordedStop] = []
        self.is_cut = False  # the frame went on beyond what was recorded
        self._files = {str(path): lines_of(text) for path, text in texts.items()}
        self._drawing = drawing
        self._covers_at_start = self._covers_seen = drawing.cover_count
        self._ops: list[Op] = []
        self._stack: list[Call] = []
        self._last_variables: tuple[Variable, ...] = ()
        # Since the last entry.
        self._values: list[LineValue] = []
        self._changes: list[Change] = []

    @contextmanager
    def following(self) -> Iterator[None]:
        displaced = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(displaced)
            self._stack.clear()

    def finish(self, *, failed: bool) -> None:
        """Add the last entry, if any of the learner's code ran."""
        if not self.entries:
            return
        last = self.entries[-1].stop
        if self.is_cut:
            stop = LineStop(StopKind.CUT, last.path, 0)
        elif failed:
            stop = LineStop(StopKind.ERROR, last.path, last.line, last.calls, last.variables)
        else:
            stop = LineStop(
                StopKind.END, last.path, 0, (), self._last_variables, tuple(self._changes)
            )
        self.entries.append(RecordedStop(stop, self.entries[-1].drawn, tuple(self._values)))

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Tracer | None:
        code = frame.f_code
        lines = self._files.get(code.co_filename)
        function = lines.functions.get(code.co_firstlineno) if lines else None
        if not lines or not function or function.name != code.co_name:  # a lambda, for instance
            return None
        # A generator goes on from its yield.
        statement = lines.statements.get(frame.f_lineno) or lines.statements[function.line]
        call = Call(frame, Path(code.co_filename), lines, function, statement)
        self._stack.append(call)
        scope = CallScope(frame)
        call.texts = scope.read(function.names)
        if statement.line == function.line:
            given = scope.read(function.parameters)
            given.pop("self", None)
            self._changes += changes_between({}, given)
            self._add_value(call, _listed(list(given.values())))
        self._add_stop(StopKind.CALL, call)
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Tracer | None:
        if self.is_cut:
            return None
        call = self._stack[-1]
        if event == "line":
            self._on_line(call)
        elif event == "exception":
            call.is_raising = True
        elif event == "return":
            self._on_return(call, argument)
        return self._on_event

    def _on_line(self, call: Call) -> None:
        statement = call.lines.statements.get(call.frame.f_lineno)
        # What is added to draw() to watch its variables counts as its def line.
        if statement is None or statement.line == call.function.line:
            return
        is_one_line_loop = statement.is_loop and statement.line in statement.block
        if statement is call.statement and not is_one_line_loop:  # the next of its several lines
            return
        scope = CallScope(call.frame)
        self._end_statement(call, scope, following=statement.line)
        call.statement = statement
        call.is_raising = False
        call.targets = list(map(scope.path_of, statement.targets))
        call.receivers = list(map(scope.path_of, statement.receivers))
        call.items = list(map(scope.path_of, statement.items))
        call.texts |= scope.read(call.targets + call.receivers + call.items)
        self._add_stop(StopKind.LINE, call)

    def _on_return(self, call: Call, value: object) -> None:
        self._stack.pop()
        if call.is_raising:
            return
        self._end_statement(call, CallScope(call.frame), following=0)
        value_text = None if value is None else text_of(value)
        text = value_text.text if value_text else ""
        self._add_value(call, text)
        self._last_variables = _variables(call)
        if self._stack:
            caller = self._stack[-1]
            # What the function changed of the caller's has been shown already.
            paths = [*caller.function.names, *caller.items]
            caller.texts |= CallScope(caller.frame).read(paths)
            self._add_stop(StopKind.RETURN, caller, Variable(call.function.name, text))

    def _end_statement(self, call: Call, scope: CallScope, following: int) -> None:
        """Note what the call's statement has done, now that the line `following` is next."""
        statement = call.statement
        own = scope.read(call.targets + call.receivers)
        named = scope.read(call.function.names)
        changes = changes_between(call.texts, own)
        self._changes += changes or changes_between(call.texts, named)
        call.texts = named
        if call.is_raising:
            return
        if statement.is_test:
            self._add_value(call, str(following in statement.block))
        else:
            shown = call.targets or [change.name for change in changes]
            self._add_value(call, _listed([own[path] for path in shown if path in own]))

    def _add_value(self, call: Call, text: str) -> None:
        if text:
            self._values.append(LineValue(call.path, call.statement.line, text))

    def _add_stop(self, kind: StopKind, call: Call, returned: Variable | None = None) -> None:
        if len(self.entries) >= MOST_STOPS or len(self._stack) > DEEPEST:
            self.is_cut = True
            sys.settrace(None)
            return
        calls = tuple(outer.function.name for outer in self._stack)
        changes = tuple(self._changes)
        stop = LineStop(
            kind, call.path, call.statement.line, calls, _variables(call), changes, returned
        )
        self.entries.append(RecordedStop(stop, self._drawn(), tuple(self._values)))
        self._changes = []
        self._values = []

    def _drawn(self) -> Drawn:
        drawing = self._drawing
        if drawing.cover_count != self._covers_seen:  # which has dropped the ops before it
            self._covers_seen = drawing.cover_count
            self._ops = []
        self._ops += drawing.ops[len(self._ops) :]
        return Drawn(self._ops, len(self._ops), self._covers_seen != self._covers_at_start)


def _listed(texts: list[ValueText]) -> str:
    """Several values in a row. One that has parts of its own gets brackets."""
    if len(texts) == 1:
        return texts[0].text
    return ", ".join(_bracketed(value_text.text) for value_text in texts)


def _bracketed(text: str) -> str:
    has_bare_parts = ", " in text and not text.startswith(("(", "[", '"'))
    return f"({text})" if has_bare_parts else text


def _variables(call: Call) -> tuple[Variable, ...]:
    """Those of the call's function, beginning with the ones on its present line."""
    texts = call.texts
    names = dict.fromkeys([*call.items, *call.statement.names, *call.function.names])
    return tuple(Variable(name, texts[name].text) for name in names if name in texts)
