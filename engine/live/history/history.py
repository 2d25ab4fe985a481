"""The recent past of a run: the picture of every frame, and enough to get back to its state.

Copying a large state in every frame would cost more than the sketch does. So only some moments have
a snapshot, and those between are reached by playing on from one, with the journal of what was
pressed and edited meanwhile.
"""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from time import perf_counter

from engine.api.recording.frame import Frame, Region
from engine.errors import UserError
from engine.live.history.replay import Happening, JournalEntry, Replay, Snapshot
from engine.live.history.rewind import snapshot_of
from engine.live.running.canvas import Canvas
from engine.live.running.run import Run
from engine.live.source.probes import LOCALS
from engine.motion.curves import MEASURED_FRAMES
from engine.motion.samples import Sample
from engine.motion.values import line_value

MAX_BYTES = 80_000_000
MAX_FRAMES = 7200  # two minutes
KEY_PICTURE_EVERY = 60  # frames, for sketches that leave trails
# What each frame may spend on snapshots: a share of its own time, a little more, and some memory.
SHARE = 0.02
SECONDS_EACH = 0.0002
BYTES_EACH = 32_000
# Generous estimates of memory, as Python's objects cost more than their contents.
MOMENT_BYTES = 700
READOUT_BYTES = 120
SAMPLED_NUMBER_BYTES = 64


@dataclass(slots=True)
class Moment:
    """What is kept of one step of a run."""

    step: int  # unlike the frame, it also goes up when only a handler was called
    frame: int
    picture: Frame
    region: Region | None
    seen: dict[str, float | str]  # by probe
    snapshot: Snapshot | None = None
    nbytes: int = 0  # about how much memory it adds to those before it

    @property
    def is_key(self) -> bool:
        """Whether it needs nothing that came before, like a video's key frame."""
        return self.snapshot is not None and self.picture.clears


@dataclass
class Cost:
    seconds: float = 0.0
    bytes: int = 0


class History:
    def __init__(self, run: Run, max_frames: int = MAX_FRAMES) -> None:
        self.moments: list[Moment] = []
        self.pending: list[Happening] = []  # since the moment at the cursor
        self.obstacle = ""  # why it cannot rewind, if it cannot
        self._run = run
        self._first_source = run.source
        self._max_frames = max_frames
        self._nbytes = 0
        self._cursor = -1  # the index of the moment on the canvas
        self._journal: list[JournalEntry] = []
        self._journal_start: Moment | None = None  # None while it goes back to start-up
        self._unpaid = Cost()  # of the last snapshot; the next waits until frames have paid it
        self._last_whole_picture = 0  # the last step whose picture needs no earlier one
        self._last_key = 0
        self._will_begin_again = False

    @property
    def now(self) -> Moment:
        return self.moments[self._cursor]

    @property
    def can_go_back(self) -> bool:
        return not self.obstacle and self.moments[0].is_key

    @property
    def span(self) -> tuple[int, int]:
        """The first and last frames that can be sought."""
        if not self.can_go_back:
            return self.now.frame, self.now.frame
        return self.moments[0].frame, self.moments[-1].frame

    def record(self, canvas: Canvas, region: Region | None, seconds: float) -> None:
        """Add the frame that has just taken this long, in place of any other future."""
        moment = self._describe_step(canvas.frame, region)
        self._drop_future()
        self._journal += (JournalEntry(moment.step, happening) for happening in self.pending)
        self.pending = []
        self._drop_past()

        self._unpaid.seconds -= SHARE * seconds + SECONDS_EACH
        self._unpaid.bytes -= BYTES_EACH
        is_paid = self._unpaid.seconds <= 0 and self._unpaid.bytes <= 0
        if not self.obstacle and (is_paid or not self.moments):
            moment.snapshot = self._take_snapshot()
        if self._needs_whole_picture(moment):
            moment.picture = canvas.painter.as_frame()
        moment.nbytes = self._bytes_of(moment)
        self._append(moment)
        self._drop_old_samples()

    def note_edit(self) -> None:
        """The run has taken an edit or a tweak, which may have lifted the obstacle too."""
        self.pending.append(self._run.source)
        self._will_begin_again = bool(self.obstacle)

    def seek(self, frame: int) -> bool:
        """Move the cursor to this frame, or the nearest. False if it stays."""
        index = max(0, bisect_right(self.moments, frame, key=lambda moment: moment.frame) - 1)
        return self._move_cursor(index)

    def step_back(self) -> bool:
        """Move the cursor to the moment before, even one of the same frame. False if it stays."""
        return self._move_cursor(max(0, self._cursor - 1))

    def shown(self, index: int | None = None) -> list[Moment]:
        """The moments whose pictures, painted in order, give the one at the cursor or `index`."""
        first = last = self._cursor if index is None else index
        while first > 0 and not self.moments[first].picture.clears:
            first -= 1
        return self.moments[first : last + 1]

    def replay(self, steps: int = 0) -> Replay:
        """Up to the cursor, from so many steps before it or as far back as is known."""
        last = self.now.step
        start = self._journal_start
        first = max(last - steps, start.step if start else 0)
        backdrop = [start] if start else []
        index = bisect_right(self.moments, first, key=lambda moment: moment.step) - 1
        while index >= 0 and not self.moments[index].snapshot:
            index -= 1
        if index >= 0:
            start = self.moments[index]
            backdrop = self.shown(index)
        start_step = start.step if start else 0
        return Replay(
            source=self._first_source,
            journal=tuple(self._journal[self._index_after(start_step) : self._index_after(last)]),
            first=first,
            last=last,
            started=self._run.api.started,
            snapshot=start.snapshot if start else None,
            start=start_step,
            backdrop=tuple(moment.picture for moment in backdrop),
        )

    def _move_cursor(self, index: int) -> bool:
        if not self.can_go_back or index == self._cursor:
            return False
        self._cursor = index
        self.pending = []
        return True

    def _index_after(self, step: int) -> int:
        """Where the journal's entries for later steps begin."""
        return bisect_left(self._journal, step + 1, key=lambda entry: entry.step)

    def _describe_step(self, picture: Frame, region: Region | None) -> Moment:
        run = self._run
        step = self.now.step + 1 if self.moments else 0
        # A float is the commonest value, and is put into words only if it comes to be shown.
        seen = {
            key: value if type(value) is float else line_value(value)
            for key, value in run.sketch.seen.items()
            if key != LOCALS
        }
        return Moment(step, run.frame_count, picture, region, seen)

    def _take_snapshot(self) -> Snapshot | None:
        began = perf_counter()
        try:
            snapshot = snapshot_of(self._run)
        except UserError as error:
            self.obstacle = f"Cannot rewind: {error}."
            return None
        self._unpaid = Cost(perf_counter() - began, snapshot.nbytes)
        return snapshot

    def _needs_whole_picture(self, moment: Moment) -> bool:
        """A sketch that leaves trails needs one now and then, or seeking would repaint them all."""
        if moment.picture.clears or (self.obstacle and moment.step > 0):
            return False
        last = self._last_key if moment.snapshot else self._last_whole_picture
        return not self.moments or not 0 < moment.step - last < KEY_PICTURE_EVERY

    def _bytes_of(self, moment: Moment) -> int:
        """With the observer's sample of it, which is kept for as long."""
        nbytes = MOMENT_BYTES + READOUT_BYTES * len(moment.seen)
        if not (self.moments and self.moments[-1].picture is moment.picture):
            nbytes += moment.picture.nbytes
        if moment.snapshot:
            nbytes += moment.snapshot.nbytes
        if samples := self._samples:
            nbytes += SAMPLED_NUMBER_BYTES * len(samples[-1].values)
        return nbytes

    @property
    def _samples(self) -> list[Sample]:
        return self._run.observer.samples if self._run.observer else []

    def _drop_old_samples(self) -> None:
        """Keep those that the instruments would read at the oldest frame that can be sought."""
        samples = self._samples
        if samples and self.can_go_back:
            first_needed = self.moments[0].frame - MEASURED_FRAMES
            del samples[: max(0, first_needed - samples[0].frame)]

    def _append(self, moment: Moment) -> None:
        if moment.picture.clears:
            self._last_whole_picture = moment.step
        if moment.is_key:
            self._last_key = moment.step
        self.moments.append(moment)
        self._nbytes += moment.nbytes
        self._cursor = len(self.moments) - 1
        oldest = self.moments[0]
        if oldest.is_key and oldest is not self._journal_start:
            self._journal_start = oldest
            del self._journal[: self._index_after(oldest.step)]

    def _drop_future(self) -> None:
        if self.moments:
            del self._journal[self._index_after(self.now.step) :]
        while len(self.moments) > self._cursor + 1:
            self._nbytes -= self.moments.pop().nbytes

    def _drop_past(self) -> None:
        """Make room for one more moment, and leave a key moment as the oldest."""
        moments = self.moments
        if self.obstacle:
            moments.clear()
            self._nbytes = 0
        if self._will_begin_again:
            self.obstacle = ""
            self._will_begin_again = False
        while moments and (
            self._nbytes + moments[-1].nbytes > MAX_BYTES
            or len(moments) >= self._max_frames
            or not moments[0].is_key
        ):
            self._nbytes -= moments.pop(0).nbytes
