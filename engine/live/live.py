"""A sketch tied to its file: saves, tweaks, reruns and rewinding, with no error left uncaught."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from engine.api import Frame, Painter
from engine.files import Refusal, read_bytes, write_atomically
from engine.live.explain import explain, misspelt_hooks
from engine.live.history import History, Moment
from engine.live.literals import Key, rewrite
from engine.live.problem import FAILURES, Problem
from engine.live.script import Script
from engine.live.sketch import Options, Sketch, Snapshot
from engine.live.tweaks import Changes, Tweak, Tweaks, still_valid, values_of, with_changes
from engine.live.watch import Watcher
from engine.numerals import Number

STALE_EDITOR = (
    "Your editor saved the old numbers over the kept ones, so they are tweaks again. "
    "Reload the file in your editor after Keep in file."
)


@dataclass(frozen=True)
class Kept:
    """One use of Keep in file."""

    before: bytes
    after: bytes
    tweaks: Tweaks


class LiveSketch:
    def __init__(
        self,
        path: Path,
        tweaks: Tweaks | None = None,
        options: Options | None = None,
        *,
        rewindable: bool = True,
        scale: float = 1.0,
    ) -> None:
        self.path, self.tweaks = path, dict(tweaks or {})
        self.options, self.rewindable = options or Options(), rewindable
        self.sketch: Sketch | None = None  # until a version has loaded
        self.script: Script | None = None  # the running version, else the last that parsed
        self.painter, self.history = Painter(scale), History()
        self.previous_run: list[Moment] = []
        self.load_problem: Problem | None = None  # the last good version runs on
        self.run_problem: Problem | None = None  # the sketch is halted
        self.notices: list[str] = []  # for the caller to show, and clear
        self.inspect: Callable[[Sketch], Problem | None] = lambda sketch: None  # after each step
        self.finished = False  # the sketch called exit()
        self.edits = self.runs = 0  # counters, for whoever keeps something up to date
        self.watcher = Watcher()
        self.watcher.known[path] = None
        self._scale = scale
        self._note = ""
        self._warned = 0
        self._can_resume = True
        self._kept: list[Kept] = []  # since the learner's last save
        self.reload()

    @property
    def problem(self) -> Problem | None:
        return self.load_problem or self.run_problem

    @property
    def can_step(self) -> bool:
        return bool(self.sketch and not (self.run_problem or self.finished or self.sketch.is_still))

    def step(self) -> None:
        if not (self.sketch and self.can_step):
            return
        checkpoint = self._checkpoint(self.sketch)
        try:
            self._show(self.sketch, self.sketch.step())
        except SystemExit:
            self.finished = True
        except FAILURES as error:
            self.run_problem = explain(error, self.path)
            self._watch_helpers(self.sketch)
            self._return_to(checkpoint)  # so that half a step is never applied twice
        else:
            self.run_problem = self.inspect(self.sketch)
            self._can_resume = self.run_problem is None

    def poll(self) -> None:
        if self.watcher.has_news():
            self.reload()

    def reload(self, *, afresh: bool = False) -> None:
        """Take up the files as they are now."""
        self.watcher.catch_up()
        self.load_problem = None
        with self._loading():
            data = self.watcher.known[self.path] or read_bytes(self.path)
            if not data.strip():
                raise Refusal(f"{self.path.name} is empty.")
            script = Script(self.path, data, probes=self.rewindable)
            lost = self._lost_to_a_stale_editor(script)
            tweaks = still_valid(self.tweaks, script) | lost
            if self.sketch is None:
                self.script, self.tweaks = script, tweaks
            if afresh:
                self._start(script, tweaks)
            else:
                self._apply(script, tweaks, "edit")
            self.notices += misspelt_hooks(script) + ([STALE_EDITOR] if lost else [])
            if self._kept and self._kept[-1].after != data:
                self.forget_keep()

    def tweak(self, key: Key, value: Number) -> None:
        self.tweak_many({key: value})

    def tweak_many(self, changes: Changes, *, only: bool = False) -> None:
        """With `only`, all other tweaks are undone. Raises Refusal for a value that cannot be."""
        if self.script is None:
            return
        changed = with_changes({} if only else self.tweaks, changes, self.script)
        tweaks = still_valid(changed, self.script)
        if self.load_problem and self.load_problem.from_tweak:
            self.load_problem = None
        if tweaks == self.tweaks:
            return
        if self.sketch is None:  # a tweak may be the very reason that it has not loaded
            self.tweaks = tweaks
            self.reload()
            return
        names = ", ".join(key for key in changes if isinstance(key, str))
        with self._loading(from_tweak=True):
            self._apply(self.script, tweaks, names or "tweak")

    def rerun(self) -> None:
        """Start from frame 0, as a fresh launch would; from the last good version if need be."""
        if self.load_problem or self.watcher.has_news():
            runs = self.runs
            self.reload(afresh=True)
            if self.runs > runs or self.sketch is None:
                return
        if self.script:
            with self._loading():
                self._start(self.script, self.tweaks)

    def seek(self, frame_count: int) -> None:
        """Move to a recorded frame, or the nearest one."""
        moments = self.history.moments
        if moments and not self.history.obstacle:
            index = bisect_right(moments, frame_count, key=lambda it: it.frame_count) - 1
            if self._return_to(moments[max(index, 0)].snapshot):
                self.history.cursor = max(index, 0)
                self.run_problem, self.finished, self._can_resume = None, False, True
                self.history.paint(self.painter)
                self.edits += 1

    def rescale(self, scale: float) -> None:
        if scale != self._scale:
            self._scale = scale
            self.painter.rescale(scale)

    def keep_in_file(self) -> None:
        if self.script and self.tweaks:
            old, literals = self.script.data, list(self.script.literals.values())
            new = rewrite(old, literals, values_of(self.tweaks))
            write_atomically(self.path, new, replacing=old)
            self._kept.append(Kept(old, new, self.tweaks))
            self._reload_with({})

    @property
    def can_undo_keep(self) -> bool:
        return bool(self._kept and self.script and self.script.data == self._kept[-1].after)

    def undo_keep(self) -> None:
        """Put the file back as it was. The kept values become tweaks again."""
        if self._kept:
            write_atomically(self.path, self._kept[-1].before, replacing=self._kept[-1].after)
            self._reload_with(self.tweaks | self._at_latest_values(self._kept.pop().tweaks))

    def forget_keep(self) -> None:
        self._kept = []

    def _reload_with(self, tweaks: Tweaks) -> None:
        """Take up our own write. Should it not load, the running version keeps its own tweaks."""
        script, displaced, self.tweaks = self.script, self.tweaks, tweaks
        self.reload()
        if self.script is script:
            self.tweaks = displaced

    def _lost_to_a_stale_editor(self, script: Script) -> Tweaks:
        """Kept values that an editor, still holding an older text, has just saved over."""
        lost: Tweaks = {}
        if self.script and self._kept and script.data != self._kept[-1].after:
            for kept in self._kept:
                tweaks = self._at_latest_values(kept.tweaks)
                # Of two identical lines, the one that was not rewritten has inherited the key.
                inherited = still_valid(kept.tweaks, self.script)
                lost |= still_valid({at: tweaks[at] for at in tweaks.keys() - inherited}, script)
        return lost

    def _at_latest_values(self, kept: Tweaks) -> Tweaks:
        """A constant may have been tweaked, or kept, again since."""
        numbers = self.script.numbers if self.script else {}
        latest: dict[Key, Number] = {name: it.value for name, it in numbers.items()}
        values = values_of(kept) | latest | values_of(self.tweaks)
        return {key: Tweak(values[key], it.in_file) for key, it in kept.items()}

    def _apply(self, script: Script, tweaks: Tweaks, note: str) -> None:
        if self.sketch is None:
            self._start(script, tweaks)
            return
        try:
            reason = self.sketch.edit(script, values_of(tweaks))
        finally:
            self._watch_helpers(self.sketch)
        if self.finished or not self._can_resume:
            reason = "the last run had ended"
        if reason:
            self._start(script, tweaks)
            self.notices.append(f"Started again, because {reason}.")
            return
        self.script, self.tweaks, self._note = script, tweaks, note
        self.run_problem, self.history.obstacle = None, ""
        self.edits += 1
        if not self.sketch.api.wants_frame:
            self.sketch.api.names["redraw"]()

    def _start(self, script: Script, tweaks: Tweaks) -> None:
        sketch = Sketch(script, values_of(tweaks), self.options)
        try:
            frame = sketch.start()
        finally:
            self._watch_helpers(sketch)
        self.sketch, self.script, self.tweaks = sketch, script, tweaks
        if len(self.history.moments) > 1:
            self.previous_run = self.history.readings_only()
        self.painter, self.history = Painter(self._scale), History()
        self.run_problem, self.finished, self._can_resume = None, False, True
        self._note, self._warned = "", 0
        self.edits += 1
        self.runs += 1
        self._show(sketch, frame)

    def _show(self, sketch: Sketch, frame: Frame) -> None:
        self.painter.paint(frame)
        if self.rewindable:
            self.history.record(sketch, frame, self.painter, self._note)
        self._note = ""
        self._watch_helpers(sketch)
        self.notices += sketch.api.warnings[self._warned :]
        self._warned = len(sketch.api.warnings)

    def _checkpoint(self, sketch: Sketch) -> Snapshot | None:
        """The present state: history has it already, unless there has been an edit since."""
        snapshot = self.history.now.snapshot if self.history.now else None
        return self.history.copy(sketch) if snapshot and sketch.edited_since(snapshot) else snapshot

    def _return_to(self, snapshot: Snapshot | None) -> bool:
        if not (self.sketch and snapshot):
            return False
        try:
            self.sketch.restore(snapshot)
        except FAILURES:
            self.notices.append("That frame is from before an edit that it cannot follow.")
            return False
        return True

    def _watch_helpers(self, sketch: Sketch) -> None:
        for path, data in sketch.program.files_read.items():
            self.watcher.known.setdefault(path, data)
        sketch.program.files_read.clear()

    @contextmanager
    def _loading(self, *, from_tweak: bool = False) -> Iterator[None]:
        try:
            yield
        except FAILURES as error:
            problem = replace(explain(error, self.path), from_tweak=from_tweak)
            self.load_problem = self.load_problem or problem  # a broken save stays the headline
