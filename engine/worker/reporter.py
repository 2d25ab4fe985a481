"""Describes a live sketch for the window. What has not changed stays the very same object."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from engine.advice.problem import Problem
from engine.live.history.recorded_run import RecordedRun
from engine.live.lines.walker import LineWalker
from engine.live.live_sketch import LiveSketch
from engine.live.running.printed import PrintedText
from engine.live.source.library import notes_on
from engine.motion.findings import Findings
from engine.motion.reader import Reader
from engine.motion.readings import STRIP_FIELDS, Paths, Readings
from engine.motion.samples import Sample
from engine.motion.values import line_value
from engine.worker.messages import Readout, Timeline


class Reporter:
    def __init__(self, live: LiveSketch, walker: LineWalker | None = None) -> None:
        self.printed = PrintedText()
        self._live = live
        self._walker = walker
        self._reader = Reader()
        self._notes: tuple[Problem, ...] = ()
        self._noted_texts: Mapping[Path, str] | None = None
        live.on_start = self.printed.clear

    @property
    def owes_notes(self) -> bool:
        return self._noted_texts != self._live.source.texts

    @property
    def exact_paths(self) -> Paths:
        """The variables on the plot that want an exact curve."""
        return self._reader.exact_paths

    def take_notes(self) -> None:
        """Slow in a long file, so it comes after the frame that shows an edit."""
        self._noted_texts = self._live.source.texts
        self._notes = notes_on(self._live.source)

    def about_the_code(self) -> dict[str, Any]:
        """The fields of a Report that are known before anything runs."""
        live = self._live
        files = [live.source.path]
        if live.current:
            files += live.source.texts
        if live.problem:
            files += live.problem.files
        return {
            "revision_tried": live.latest.revision,
            "source": live.source,
            "outline": live.outline,
            "files": tuple(dict.fromkeys(files)),
            "problem": live.problem,
            "halted": live.current is None or live.current.problem is not None,
            "place": self._walker.place if self._walker else None,
            "notes": () if self.owes_notes else self._notes,
        }

    def fields(self, ahead: Sequence[Sample], findings: Findings) -> dict[str, Any]:
        """Those, and the fields about the frame on the canvas."""
        current = self._live.current
        return self.about_the_code() | {
            "can_step": self._live.can_step,
            "finished": current is not None and current.finished,
            "timeline": self.timeline(findings),
            "readouts": self._readouts(),
            "readings": self._readings(ahead, findings, strip=True),
            "printed": self.printed.lines(),
        }

    def timeline(self, findings: Findings) -> Timeline:
        if self._live.current is None:
            return Timeline()
        history = self._live.current.history
        time = findings.clock.time_at(history.now.frame) if findings.clock else None
        return Timeline(history.now.frame, *history.span, time, history.obstacle)

    def overlay(self, findings: Findings) -> dict[str, Any]:
        """The fields of the readings that are drawn over the canvas."""
        readings = self._readings((), findings, strip=False)
        return {name: value for name, value in vars(readings).items() if name not in STRIP_FIELDS}

    def _readings(self, ahead: Sequence[Sample], findings: Findings, *, strip: bool) -> Readings:
        current = self._live.current
        if not (current and current.run.observer):
            return Readings()
        frame = current.history.now.frame
        return self._reader.read(current.run.observer, frame, ahead, findings, strip=strip)

    def _readouts(self) -> dict[tuple[Path, int], Readout]:
        if self._live.current is None:
            return {}
        readouts = _readouts_of_frame(self._live.current)
        if self._walker and self._walker.place:
            return _readouts_so_far(self._walker, readouts)
        return readouts


def _readouts_so_far(
    walker: LineWalker, of_whole_frame: Mapping[tuple[Path, int], Readout]
) -> dict[tuple[Path, int], Readout]:
    readouts = {}
    for line, text in walker.line_values().items():
        name = of_whole_frame[line].name if line in of_whole_frame else ""
        readouts[line] = Readout(name, text)
    return readouts


def _readouts_of_frame(current: RecordedRun) -> dict[tuple[Path, int], Readout]:
    readouts = {}
    for path, version in current.run.library.versions.items():
        for key, value in current.history.now.seen.items():
            probe = version.probes.get(key)
            if probe and value != "":
                text = value if isinstance(value, str) else line_value(value)
                readouts[path, probe.line] = Readout(probe.name, text)
    return readouts
