"""The main loop of the sketch's process: obey requests, step on time, and report."""

import math
import sys
from dataclasses import replace
from time import perf_counter  # on Windows, monotonic() goes in steps of 16 ms before Python 3.13

from engine.live.history.recorded_run import RecordedRun
from engine.live.history.replay import Replay
from engine.live.lines.walker import LineWalker
from engine.live.live_sketch import LiveSketch
from engine.live.running.disk import Disk
from engine.motion.readings import Wanted
from engine.worker import messages
from engine.worker.inbox import Inbox
from engine.worker.jobs.analyst import Analyst
from engine.worker.jobs.look_ahead import FRAMES, LookAhead
from engine.worker.messages import News, Play, Request, Taken, Watch
from engine.worker.outbox import Outbox
from engine.worker.process.memory import free_garbage, start_collecting
from engine.worker.process.parent import Parent
from engine.worker.reporter import Reporter
from engine.worker.shared_pixels import SharedPixels

POLL_SECONDS = 0.002  # while waiting for the window or for a background job
PLAYING_POLL_SECONDS = 0.02  # for a job: more than a frame, so that it adds no waking up
FULL_REPORT_SECONDS = 0.1  # apart while it plays, as nobody can read 60 values a second
HIDDEN_REPORT_SECONDS = 1.0
QUICKEST_REPORTS = 0.012  # seconds apart, for a sketch with a very high frame rate
LONGEST_OVERLAP = 0.05  # a picture waits for the next frame to be computed only if that is quick


def serve(pixels_handle: int) -> None:
    if sys.platform == "win32":  # where each wait otherwise lasts a multiple of 16 ms
        import ctypes

        ctypes.WinDLL("winmm").timeBeginPeriod(1)
    player = Player(SharedPixels(pixels_handle))
    start_collecting()
    while True:
        player.turn()


def _ends_walk(request: Request) -> bool:
    """Whether a request leaves the frame whose lines are being stepped through."""
    if isinstance(request, Play):
        return request.playing
    return isinstance(request, messages.Rerun | messages.StepFrame | messages.Seek)


class Player:
    """Plays the open sketch at its frame rate, and decides when the window hears of it."""

    def __init__(self, pixels: SharedPixels) -> None:
        self._inbox = Inbox()
        self._last_order = 0
        self._live: LiveSketch | None = None
        self._last_run: RecordedRun | None = None
        self._walker: LineWalker | None = None
        self._reporter: Reporter | None = None
        self._play = Play()
        self._watch = Watch(Wanted())
        self._look_ahead = LookAhead()
        self._analyst = Analyst()
        self._replay: Replay | None = None
        self._next_frame_at = 0.0
        self._step_seconds = 0.0  # that the last frame took
        self._reported_at = 0.0
        self._fully_reported_at = 0.0
        self._has_news = False  # that is to be reported at once
        self._has_progress = False  # that can wait for the next full report
        self._parent = Parent(self._inbox.put)
        self._outbox = Outbox(self._parent, pixels)

    def turn(self) -> None:
        for order, is_superseded in self._inbox.take(self._seconds_to_spare()):
            if order.number:
                self._last_order = order.number
                self._has_news = True
                self._parent.send(Taken(order.number))
            if not is_superseded:
                self._obey(order.request)
        if self._live and self._reporter:
            self._step_if_due(self._live)
            looks_ahead = self._watch.look_ahead and not self._play.playing
            subject = self._live if looks_ahead else None
            self._has_news |= self._look_ahead.follow(subject, self._watch.wanted.plotted)
            self._has_progress |= self._analyst.follow(self._live.current)
            self._report(self._live, self._reporter)
            if self._live.current is not self._last_run:
                self._last_run = self._live.current
                free_garbage()  # the run before; only now, so that the new one shows first

    @property
    def _is_playing(self) -> bool:
        return bool(self._play.playing and self._live and self._live.can_step)

    def _seconds_to_spare(self) -> float:
        """How long it may wait for an order."""
        waits = [math.inf]
        if self._is_playing:
            waits.append(self._next_frame_at - perf_counter())
        if self._live and self._has_news:
            waits.append(0)
        if self._outbox.waiting:
            waits.append(POLL_SECONDS)
        if self._look_ahead.is_working or self._analyst.is_working:
            waits.append(PLAYING_POLL_SECONDS if self._is_playing else POLL_SECONDS)
        return min(waits)

    def _obey(self, request: Request) -> None:
        live = self._live
        walker = self._walker
        was_walking = walker and walker.place
        if walker and _ends_walk(request):
            walker.leave()
        match request:
            case messages.Open():
                self._open(request)
            case messages.Play():
                self._play = request
            case messages.Rescale(room, density):
                self._outbox.canvas.fit(room, density)
            case messages.Show(visible):
                self._outbox.canvas.is_hidden = not visible
            case messages.Watch(wanted):
                self._watch = request
                if live:
                    live.watch(wanted)
            case messages.Edit(source, draft) if live and walker:
                if source.texts != live.latest.texts:  # show it at once, at any frame rate
                    self._next_frame_at = min(self._next_frame_at, perf_counter())
                walker.update(source, draft=draft)
            case messages.Rerun() if live:
                live.rerun()
            case messages.SendInput(event) if live and live.current:
                live.current.run.send(event)
            case messages.StepFrame() if live:
                self._pause()
                if not was_walking:
                    live.step()
            case messages.StepLine(lines) if walker:
                self._pause()
                walker.step(lines)
            case messages.SeekLine(index) if walker:
                walker.seek(index)
            case messages.Seek(frame) if live and live.current:
                self._pause()
                live.current.seek(frame)
            case messages.Recall(steps) if live:
                self._replay = live.current.history.replay(steps) if live.current else None

    def _pause(self) -> None:
        self._play = Play(False, self._play.speed)

    def _open(self, request: messages.Open) -> None:
        if self._live:
            self._live.close()
        self._live = LiveSketch(
            request.source, self._outbox.canvas, rewindable=request.rewindable, draft=request.draft
        )
        self._live.watch(self._watch.wanted)
        self._walker = LineWalker(self._live, self._outbox.canvas)
        self._reporter = Reporter(self._live, self._walker)
        self._parent.on_print = self._reporter.printed.add
        self._replay = None
        # The sliders are there even if setup() never ends, so a stored tweak is no trap.
        self._outbox.send_now(News(0, self._reporter.about_the_code()))
        if request.start:
            self._live.rerun()

    def _step_if_due(self, live: LiveSketch) -> None:
        if live.current and live.current.history.now.step == 0:
            self._next_frame_at = 0  # or each rerun would flash a bare canvas
        began = perf_counter()
        if not (self._is_playing and live.current and began >= self._next_frame_at):
            return
        live.step()
        self._has_progress = True
        self._step_seconds = perf_counter() - began
        period = 1 / (live.current.run.api.frame_rate * self._play.speed)
        # A late frame is made up for, but only one: more would show as a spurt.
        if began - self._next_frame_at >= period:
            self._next_frame_at = began
        self._next_frame_at += period

    def _report(self, live: LiveSketch, reporter: Reporter) -> None:
        now = perf_counter()
        is_behind = self._is_playing and now + POLL_SECONDS >= self._next_frame_at
        is_too_soon = is_behind and now < self._reported_at + QUICKEST_REPORTS
        if not is_too_soon:
            if self._is_full_report_due(live):
                self._report_fully(live, reporter)
            elif self._outbox.has_new_picture:
                self._report_briefly(reporter)
        # Sending waits for the painting thread. With no time to spare, compute a frame meanwhile.
        overlaps_next_frame = is_behind and self._step_seconds < LONGEST_OVERLAP
        if reporter.owes_notes or not overlaps_next_frame:
            self._outbox.send_waiting()
        if reporter.owes_notes:
            reporter.take_notes()
            self._has_news = True

    def _is_full_report_due(self, live: LiveSketch) -> bool:
        if self._has_news or live.notices:
            return True
        if not self._is_playing or self._outbox.waiting:  # which brief news could not replace
            return self._has_progress
        is_hidden = self._outbox.canvas.is_hidden
        seconds = HIDDEN_REPORT_SECONDS if is_hidden else FULL_REPORT_SECONDS
        next_chance = max(perf_counter(), self._next_frame_at)
        return self._has_progress and next_chance > self._fully_reported_at + seconds

    def _report_fully(self, live: LiveSketch, reporter: Reporter) -> None:
        Disk.flush_all()
        findings = self._analyst.findings
        if self._look_ahead.is_working:
            findings = replace(findings, frames_coming=FRAMES)
        fields = reporter.fields(self._look_ahead.samples, findings)
        self._analyst.paths = reporter.exact_paths
        fields.update(playing=self._play.playing, replay=self._replay)
        last_order = 0 if reporter.owes_notes else self._last_order
        self._outbox.put(News(last_order, fields, tuple(live.notices)))
        live.notices.clear()
        self._reported_at = perf_counter()
        # A tweak or an edit shows in the values of the frame after it, so those must not wait.
        self._fully_reported_at = -math.inf if self._has_news else self._reported_at
        self._has_news = False
        self._has_progress = False

    def _report_briefly(self, reporter: Reporter) -> None:
        """Report only what must keep in step with the picture."""
        findings = self._analyst.findings
        fields = {"timeline": reporter.timeline(findings)}
        self._outbox.put(News(self._last_order, fields, overlay=reporter.overlay(findings)))
        self._reported_at = perf_counter()
