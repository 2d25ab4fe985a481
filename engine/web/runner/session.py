"""Obeys the page's requests with a LiveSketch, and reports on it.

page/types.d.ts describes the requests and the reports. Both cross as JSON.
"""

import json
import os
import signal
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic
from types import FrameType
from typing import Any

import browser

from engine.advice.errors import explain
from engine.advice.problem import Problem, ProblemKind, still_running, stopped_after
from engine.course.sliders import Slider
from engine.errors import UserError
from engine.live.live_sketch import LiveSketch
from engine.live.running.canvas import Canvas
from engine.live.running.disk import is_importing
from engine.live.running.printed import PrintedText
from engine.live.running.user_code import Stream, activity
from engine.live.source.library import notes_on, outline_of
from engine.live.source.source import NewValues, Outline, Source, tweaks_for
from engine.numerals import parse_number
from engine.web.runner.events import event_from
from engine.web.runner.numbers import Sliders, constants_of, with_tweaks
from engine.web.runner.numpy_fetcher import NumpyFetcher

Json = dict[str, Any]
INPUT_KINDS = ("move", "button", "wheel", "key")


class PageSession:
    """One sketch, from when the page opens it until it opens another."""

    def __init__(self, request: Json) -> None:
        sketch = request["sketch"]
        self._folder = Path(sketch["folder"])
        os.chdir(self._folder)
        source = Source(self._folder / sketch["main"], self._paths(request["texts"]))
        self.live = LiveSketch(replace(source, seed=sketch["seed"]), Canvas(), rewindable=False)
        self.printed = PrintedText()
        self.live.on_start = self.printed.clear
        chosen = {name: Slider(**fields) for name, fields in sketch["ranges"].items()}
        self._sliders = Sliders(chosen, sketch["hidden"], sketch["published"])
        self._sliders.centre_on(sketch["inFile"])
        self._notes: list[Problem] | None = None

    def obey(self, request: Json) -> None:
        live = self.live
        try:
            match request["kind"]:
                case "edit":
                    self._edit(self._paths(request["texts"]), request["draft"])
                case "rerun":
                    live.rerun()
                case "step":
                    live.step()
                case "begin" if live.current and live.current.run.frame_count == 0:
                    live.step()  # or each rerun would flash a bare canvas
                case "set":
                    self._set(request["values"])
                case "enter":
                    self._set({request["name"]: parse_number(request["typed"])})
                case "slide" | "nudge":
                    self._move_slider(request)
                case "repair":
                    self._repair()
                case kind if kind in INPUT_KINDS and live.current:
                    live.current.run.send(event_from(request))
        except UserError as error:
            live.notices.append(str(error))

    def about_the_run(self) -> Json:
        live = self.live
        run = live.current.run if live.current else None
        notices = list(live.notices)
        live.notices.clear()
        return {
            "frame": run.frame_count if run else 0,
            "rate": run.api.frame_rate if run else 60,
            "canStep": live.can_step,
            "usesWheel": bool(run and "mouseWheel" in run.sketch.handlers),
            "problem": self.describe(live.problem) if live.problem else None,
            "notices": notices,
        }

    def about_the_code(self) -> Json:
        outline = self._outline()
        if self._notes is None:
            self._notes = list(notes_on(self.live.latest)) if outline else []
        return {
            "texts": {self._name(path): text for path, text in self.live.latest.texts.items()},
            "sliders": self._sliders.rows(outline) if outline else None,
            "notes": [self.describe(note) for note in self._notes],
        }

    def describe(self, problem: Problem) -> Json:
        action = None
        if problem.remedy:
            name, value = problem.remedy
            request = {"kind": "set", "values": {name: value}}
            action = {"label": f"Set {name} to {value:g}", "request": request}
        elif problem.repair and problem is self.live.problem:
            action = {"label": problem.repair.label, "request": {"kind": "repair"}}
        return {
            "cause": problem.cause,
            "fix": problem.fix,
            "file": self._name(problem.path or self.live.latest.path),
            "line": problem.line,
            "place": problem.place,
            "action": action,
            "isBlowUp": problem.kind is ProblemKind.BLOW_UP,
        }

    def _outline(self) -> Outline | None:
        """Of the code as it is on the page; None if that does not parse."""
        live = self.live
        if live.current and live.current.outline.text == live.latest.texts[live.latest.path]:
            return live.current.outline
        with suppress(Problem):
            return outline_of(live.latest)
        return None

    def _edit(self, texts: dict[Path, str], draft: bool) -> None:
        """As in the window, a number that is typed gets a range to suit it."""
        before = self._outline()
        if texts != self.live.latest.texts:
            self._notes = None
        self.live.update(replace(self.live.latest, texts=texts), draft=draft)
        if before and (now := self._outline()):
            typed = constants_of(now).items() - constants_of(before).items()
            self._sliders.centre_on(dict(typed))

    def _set(self, values: NewValues) -> None:
        """Write numbers into the code. One that the code no longer has is left out."""
        self._sliders.held.clear()
        if outline := self._outline():
            known = {key: value for key, value in values.items() if key in outline.numerals}
            tweaks = tweaks_for(known, outline.numerals)
            self._rewrite(
                self.live.latest.path, with_tweaks(outline.text, outline.numerals, tweaks)
            )

    def _move_slider(self, request: Json) -> None:
        name = request["name"]
        outline = self._outline()
        if not (outline and name in outline.numerals):
            return
        numeral = outline.numerals[name]
        slider = self._sliders.range_of(name, outline)
        if request["kind"] == "nudge":
            self._set({name: slider.nudged(numeral.value, request["steps"])})
        elif request["dragging"] and numeral.reruns:
            self._sliders.held[name] = slider.value_at(request["fraction"])
        else:
            self._set({name: slider.value_at(request["fraction"])})

    def _repair(self) -> None:
        problem = self.live.problem
        if problem and problem.repair and problem.path:
            text = problem.repair.applied_to(self.live.latest.texts[problem.path])
            if text is not None:
                self._notes = None
                self._rewrite(problem.path, text)

    def _rewrite(self, path: Path, text: str) -> None:
        latest = self.live.latest
        self.live.update(replace(latest, texts={**latest.texts, path: text}))

    def _paths(self, texts: dict[str, str]) -> dict[Path, str]:
        return {self._folder / name: text for name, text in texts.items()}

    def _name(self, path: Path) -> str:
        return path.relative_to(self._folder).as_posix()


class Runner(Stream):
    """What page/worker.js calls. It is also where the sketch's printing goes."""

    def __init__(self) -> None:
        self.session: PageSession | None = None
        self._printed: tuple[str, ...] | None = None  # as last reported
        sys.stdout = sys.stderr = self
        sys.meta_path.insert(0, NumpyFetcher())
        activity.is_guarded = True  # so a KeyboardInterrupt is the sketch's own
        signal.signal(signal.SIGINT, self._report_long_call)

    def write(self, text: str) -> int:
        if self.session:
            self.session.printed.add(text)
        return len(text)

    def turn(self, requests_json: str) -> str:
        """Obey some requests, and return a report."""
        requests = json.loads(requests_json)
        for request in requests:
            if request["kind"] == "open":
                self.session = PageSession(request)
            elif self.session:
                self.session.obey(request)
        assert self.session, "the page opens a sketch first"
        report = self.session.about_the_run()
        if any(request["kind"] not in (*INPUT_KINDS, "step", "begin") for request in requests):
            report["code"] = self.session.about_the_code()
        if self.session.printed.lines() != self._printed:
            report["printed"] = self._printed = self.session.printed.lines()
        return json.dumps(report)

    def _report_long_call(self, _signal: int, frame: FrameType | None) -> None:
        """Say where the sketch is, and what to show if it is stopped there.

        It handles SIGINT, which worker.js raises on a timer.
        The worker hears nothing until the call ends, so the page stops it by ending the worker.
        """
        call = activity.call
        if is_importing(frame):
            browser.importing()
            return
        if not (call and self.session):
            return
        while frame and frame.f_code.co_filename not in activity.files:
            frame = frame.f_back
        path = Path(frame.f_code.co_filename) if frame else self.session.live.latest.path
        line = (frame.f_lineno or 0) if frame else 0
        seconds = monotonic() - call.began
        stopped = explain(stopped_after(call.name, seconds), path, {})
        report = {
            "running": self.session.describe(still_running(call.name, seconds, line)),
            "stopped": self.session.describe(replace(stopped, line=line)),
        }
        browser.busy(json.dumps(report))
