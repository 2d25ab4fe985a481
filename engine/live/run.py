"""One run of a sketch, with no window: the core, the API and the observer, put together."""

import io
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from time import monotonic
from typing import Any, TypeVar

from engine.api.api import Api
from engine.api.events import InputEvent, MouseMove
from engine.api.frame import Frame
from engine.api.vocabulary import HANDLERS
from engine.core.edits import ABSENT, IMMUTABLE
from engine.core.modules import MAIN
from engine.core.sketch import Change, NeedsRerun, Sketch
from engine.files import Refusal
from engine.live.copier import Copier, Name
from engine.live.disk import Disk
from engine.live.formulas import formulas_for
from engine.live.generators import Generators
from engine.live.guard import guard
from engine.live.library import Library
from engine.live.messages import Happening, Replay, Rewound, Snapshot, Source
from engine.live.outline import Outline
from engine.live.probes import LOCALS, names_for_probes
from engine.live.problem import FAILURES, Problem, Stopped
from engine.live.tweaks import Changes, with_changes
from engine.live.version import Version
from engine.motion.causes import BlowUp
from engine.motion.observer import Observer
from engine.motion.readings import Wanted
from engine.motion.values import follow

Result = TypeVar("Result")
TOP_LEVEL = "The top of the file"
SIZE = {"width", "height"}


def outline_of(source: Source) -> Outline:
    """Parses the sketch, and runs nothing. Raises Problem."""
    library = Library(source)
    try:
        return library.main.outline()
    except FAILURES as error:
        raise library.explain(error) from error


def tweaked(source: Source, changes: Changes) -> Source:
    """Raises Refusal for a number that the sketch lacks, or a value that it cannot have."""
    if not changes:
        return source
    return replace(source, tweaks=with_changes(source.tweaks, changes, outline_of(source).numerals))


class Run:
    """It has run setup() when it is made. The sketch's failures are raised as Problems.

    Unless it is given a `disk` and is not `muted`, it changes no file and prints nothing.
    """

    def __init__(
        self,
        source: Source,
        changes: Changes | None = None,
        *,
        drawing: bool = False,
        watching: bool = True,
        keep: int = 0,
        wanted: Wanted | None = None,
        disk: Disk | None = None,
        muted: bool = True,
        started: float | None = None,
    ) -> None:
        self.library = Library(tweaked(source, changes or {}), probed=keep > 0)
        self.disk, self.muted = disk or Disk(holding=True), muted
        self.finished = self.blown_up = False
        self.events: deque[InputEvent] = deque(maxlen=256)  # waiting for the next step
        self.seen: dict[str, Any] = {}  # filled by the probes
        self.reshaped = False  # the last edit replaced a list or an object that had been changing
        self._note, self._started = "", started
        self._drawing, self._watching, self._keep = drawing, watching, keep
        self._inside(TOP_LEVEL, self._make, self._size_ahead())
        if self.observer and wanted:
            self.observer.wanted = wanted
        self._inside(TOP_LEVEL, self._load)
        self._inside("setup()", self.sketch.setup)
        self.sketch.formulas.names.update(width=self.api.width, height=self.api.height)
        self.frame: Frame = self.api.end_frame()
        self.source = self.library.source
        self._observe(touched=False)

    def _make(self, size: tuple[int, int] | None) -> None:
        from engine.paint.painter import render

        library, given = self.library, self.library.source
        self.api = Api(library.path.parent, given.seed, render, self._started)
        self.api.drawing = self._drawing
        names = self.api.names
        names.update(names_for_probes(self.seen), input=_no_input, exit=sys.exit, quit=sys.exit)
        if size:
            names["size"](*size)
        self.generators = Generators(given.seed)
        self.observer = Observer(names, given.motion, self._keep) if self._watching else None
        self.sketch = Sketch(library.script(), names, library.helper, HANDLERS)
        self.namespace = guard.variables = self.sketch.namespace
        library.on_reading = self._expect
        for version in list(library.versions.values()):
            self._expect(version)

    def _size_ahead(self) -> tuple[int, int] | None:
        """`anchorX = width / 2` at the top means the width that size() is going to give."""
        if not self._inside(TOP_LEVEL, self.library.may_open_with, SIZE):
            return None

        def size(*arguments: Any, **named: Any) -> None:
            real_size(*arguments, **named)
            raise _Sized

        self._inside(TOP_LEVEL, self._make, None)
        real_size, self.api.names["size"] = self.api.names["size"], size
        with self.unseen(), suppress(Problem, _Sized):
            self._inside(TOP_LEVEL, self._load)
            self._inside("setup()", self.sketch.setup)
        return self.api.width, self.api.height

    def _load(self) -> None:
        self.generators.claim()
        self.sketch.load(lambda: self._load_helpers(self.sketch.modules.load, self.library))
        self.sketch.formulas = formulas_for(self.api.names)
        self._definitions: dict[Name, Any] = {
            (name, variable): value
            for name, module in self.sketch.modules.by_name.items()
            for variable, value in (vars(module) | self.sketch.handlers).items()
        }

    def _load_helpers(self, load: Callable[[str], bool], library: Library) -> None:
        """Also those that only a function imports, so that their state is there from frame 0."""
        done = {""}
        while waiting := library.imports - done:
            for name in sorted(waiting):
                if name.rpartition(".")[0] in ("", *self.sketch.modules.by_name):
                    load(name)
            done |= waiting

    def _expect(self, version: Version) -> bool:
        libraries = [it for it in version.imports if not self.library.has_helper(it)]
        self.generators.expect(libraries, version.mentions)
        return self.api.expect(version.text)

    @property
    def frame_count(self) -> int:
        return self.api.frame_count

    @property
    def variables(self) -> dict[str, Any]:
        """The top-level variables, then the locals of the last draw()."""
        every = self.namespace | self.seen.get(LOCALS, {})
        return {name: value for name, value in every.items() if not name.startswith("__")}

    def value(self, path: str) -> Any:
        """A variable, or a part of one such as `position[0].y`; None if there is none."""
        found = follow(self.seen.get(LOCALS, {}), path)
        return follow(self.namespace, path) if found is None else found

    @property
    def outline(self) -> Outline:
        free, ran = self.sketch.free_names(), self.sketch.used[MAIN].functions
        return self.library.main.outline(
            lambda function, binds: function in ran if function else not (binds and binds <= free)
        )

    @cached_property
    def copier(self) -> Copier:
        names = self.api.names.items()
        given: dict[Name, Any] = {
            ("api", name): it for name, it in names if hasattr(it, "__func__")
        }
        copier = Copier(self.sketch, given, self._definitions)
        self._inform(copier)
        return copier

    def _inform(self, copier: Copier) -> None:
        copier.share({("generator", name): it for name, it in self.generators.instances().items()})
        versions = self.library.versions.values()
        if any(it.makes_sets for it in versions):
            copier.ordered = frozenset().union(*(it.ordered for it in versions))

    def snapshot(self) -> Snapshot:
        """Raises Refusal, naming what cannot be copied."""
        variables = self.copier.freeze()
        return Snapshot(self.source, variables, self.api.state(), self.generators.state())

    def _restore(self, snapshot: Snapshot) -> None:
        if snapshot.source != self.source:
            self._reload(snapshot.source, force=True)
        self._inside("Rewinding", self.copier.thaw, snapshot.variables)
        self.api.restore(snapshot.api_state)
        self.generators.restore(snapshot.generators)
        self.events.clear()
        self.seen.clear()
        self.finished, self.blown_up, self._note = False, False, ""

    @property
    def can_step(self) -> bool:
        """False once it has ended, and while it has no input and no draw() to call."""
        wants_frame = "draw" in self.namespace and self.api.wants_frame
        return not self.finished and (wants_frame or bool(self.events))

    def send(self, event: InputEvent) -> None:
        """Input waits for the next step, so that a run depends on frames and not on the clock."""
        if self.events and type(event) is type(self.events[-1]) is MouseMove:
            self.events.pop()
        self.events.append(event)

    def step(self) -> bool:
        """Hand over waiting input, and call draw() once. False if there was nothing to do."""
        if not self.can_step:
            return False
        self.generators.claim()
        touched = False
        try:
            while self.events:
                touched |= type(self.events[0]) is not MouseMove
                for name in self.api.receive(self.events.popleft()):
                    self._inside(f"{name}()", self.sketch.call, name, self.api.event)
            if self.can_step:
                self.seen.clear()
                self.api.begin_frame()
                self._inside("draw()", self.sketch.call, "draw")
        except Problem as problem:
            if not isinstance(problem.__cause__, SystemExit):
                raise
            self.finished = True
        finally:
            self.frame = self.api.end_frame()
        if not self.finished:
            self._observe(touched)
        return not self.finished

    def _observe(self, touched: bool) -> None:
        names, note, self._note = self.api.names, self._note, ""
        if self.observer:
            touched = touched or names["mousePressed"] or names["keyPressed"]
            local_values = self.seen.get(LOCALS, {})
            if found := self.observer.observe(
                self.api.frame_count, self.namespace, local_values, self.frame, note, touched
            ):
                self.blown_up = True
                raise self._blow_up(found)

    def _blow_up(self, found: BlowUp) -> Problem:
        numerals, remedy = self.library.main.numerals, found.cure
        if remedy and remedy[0] not in numerals:
            remedy = None
        elif remedy and self.namespace.get(remedy[0]) == 0:  # the file's own number is likelier
            remedy = remedy[0], numerals[remedy[0]].value or remedy[1]
        line = numerals[found.constant].line if found.constant in numerals else 0
        return Problem(found.cause, found.fix, self.library.path, line, remedy=remedy)

    def edit(self, source: Source, *, force: bool = False) -> str:
        """Carry on under new texts or tweaks. Returns the reason if it needs a rerun instead.

        If it does, or if the edit does not load and this raises, nothing has changed.
        """
        try:
            self._reload(source, force)
        except NeedsRerun as rerun:
            return str(rerun)
        return ""

    def _reload(self, source: Source, force: bool) -> list[Change]:
        library, modules, edits = (
            Library(source, probed=self._keep > 0),
            self.sketch.modules,
            self.sketch.edits,
        )
        copier, old = self.copier, self.library
        modules.read = library.helper

        def reload() -> list[Change]:
            script = library.script()
            if not force:
                self._vet(library)
            return self.sketch.reload(script, force=force)

        try:
            changes = self._inside(TOP_LEVEL, reload, library=library)
        except BaseException:
            modules.read = old.helper
            raise
        for version in library.versions.values():
            self._expect(version)
        library.on_reading = self._expect
        self.reshaped = False
        for change in changes:
            copier.define((change.module, change.name), change.new)
            self.reshaped |= not copier.is_as_it_began(change.live, change.old)
        before, self.library, self.source = self.source, library, library.source
        self._inform(copier)
        if self.sketch.edits > edits:
            self._note = _note_on(before, self.source)
            if not self.api.wants_frame:
                self.api.names["redraw"]()
        return changes

    def _vet(self, library: Library) -> None:
        """The reasons to rerun that lie outside the core's rule."""
        if "draw" not in self.namespace:
            raise NeedsRerun("it had no draw()")
        if not any("draw" in it.binds or "*" in it.imports for it in library.script().statements):
            cause = "This version has no draw(), so it looks unfinished."
            raise Problem(cause, "If it is finished, rerun it.", library.path)
        for path in self.library.versions.keys() - {library.path}:
            library.helper(path)
        for path in self.library.absent:
            if library.helper(path):
                raise NeedsRerun(f"{path.name} is new")

        def refuse_new(name: str) -> bool:
            if name not in self.sketch.modules.by_name and self.sketch.modules.is_helper(name):
                raise NeedsRerun(f"it now imports {name}")
            return False

        self._load_helpers(refuse_new, library)
        if any([self.api.expect(it.text) for it in library.versions.values()]):  # noqa: C419
            raise NeedsRerun("it now reads the canvas")

    def play_back(self, replay: Replay) -> Iterator[tuple[int, bool]]:
        """Go through it. After each step: its number, and whether there is a new frame."""
        journal = deque(replay.journal)
        if replay.snapshot:
            self._restore(replay.snapshot)
        yield replay.start, not replay.snapshot
        for number in range(replay.start + 1, replay.last + 1):
            while journal and journal[0][0] <= number:
                self.repeat(journal.popleft()[1])
            stepped = self.can_step
            self.step()
            yield number, stepped

    def go_back(self, replay: Replay, since: list[Happening], source: Source) -> Rewound:
        """To the end of a replay of this run, then on to `source`, with the present input."""
        present, waiting = self.api.state(), list(self.events)
        observer, self.observer, self.api.drawing = self.observer, None, False
        try:
            with self.unseen():
                deque(self.play_back(replay), maxlen=0)
                for happening in since:
                    self.repeat(happening)
        finally:
            self.observer, self.api.drawing = observer, self._drawing
        past = self.api.state()
        self.api.restore(present)
        self.api.restore(past, keep_input=True)
        self.repeat(rewound := Rewound(source, self.api.state()))
        self.events += waiting
        if observer:
            observer.wanted = observer.wanted  # which forgets the sums of those frames
        return rewound

    def repeat(self, happening: Happening) -> None:
        """Do again what was done to a run like this one."""
        if isinstance(happening, Source):
            self._reload(happening, force=True)
        elif isinstance(happening, Rewound):
            # The present code applies, but a number that moves stays as it was recorded.
            self.api.restore(happening.api_state)
            changes = (
                self._reload(happening.source, True) if happening.source != self.source else []
            )
            for module, name, _, new, live in changes:
                assigned = self.library.versions[self.sketch.modules.scripts[module].path].assigned
                if name in assigned and isinstance(live, IMMUTABLE) and new is not ABSENT:
                    self.sketch.assign(module, name, live)
        else:
            self.send(happening)

    @contextmanager
    def unseen(self) -> Iterator[None]:
        """For work that is being done a second time, and must have no effect outside the run."""
        before = self.disk, self.muted
        self.disk, self.muted = Disk(holding=True), True
        try:
            yield
        finally:
            self.disk, self.muted = before

    def _inside(
        self,
        call: str,
        function: Callable[..., Result],
        *arguments: object,
        library: Library | None = None,
    ) -> Result:
        """The one door to the learner's code."""
        outside = sys.stdout, sys.stderr, guard.running
        try:
            try:
                if self.muted:
                    sys.stdout = sys.stderr = NOWHERE
                Disk.in_use, guard.running = self.disk, (call, monotonic())
                return function(*arguments)
            finally:
                Disk.in_use = None
                sys.stdout, sys.stderr, guard.running = outside
        except (NeedsRerun, Problem, _Sized):
            raise
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and not guard.is_watching:
                raise  # a real Ctrl+C
            raise (library or self.library).explain(error) from error


class _Sized(Stopped):
    """Ends the trial that only looks for the canvas's size."""


class _Nowhere(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


NOWHERE: Any = _Nowhere()


def _no_input(prompt: object = "") -> str:
    raise Refusal("input() would freeze the sketch. Read the keyboard in keyPressed() instead.")


def _note_on(before: Source, now: Source) -> str:
    """An edit or a tweak in a few words, for a plot to mark."""
    if before.texts != now.texts:
        return "edit"
    changed = {key: it.in_file for key, it in before.tweaks.items() if key not in now.tweaks}
    changed |= {key: it.value for key, it in now.tweaks.items() if before.tweaks.get(key) != it}
    return ", ".join(f"{key} = {it}" for key, it in changed.items() if type(key) is str) or "tweak"
