"""The window's end of the sketch's process: requests go in, and reports come out.

A process that hangs, swells or dies is replaced when there is something new for it to try.
"""

import math
import threading
from dataclasses import replace
from typing import Any

from engine.live.source.source import Source
from engine.worker.launch import Launched, launch
from engine.worker.messages import (
    Edit,
    News,
    Open,
    Order,
    Play,
    Report,
    Request,
    Rerun,
    SendInput,
    Setting,
    Stop,
    Taken,
    Timeline,
)
from engine.worker.process.child import Child, Ended
from engine.worker.process.wire import Busy

LONG_CALL = 1.0  # seconds, after which Stop is offered, and an edit stops the call by itself


class SketchProcess:
    def __init__(self, launched: Launched | None = None) -> None:
        """It takes over a process that has been launched already, or else launches one."""
        process, self._pixels = launched or launch()
        self._news = threading.Condition(threading.RLock())  # also guards all that follows
        self._report = Report()
        self._fields: dict[str, Any] = {}  # that have changed since that report
        self._notices: list[str] = []
        self._last_sent = self._last_reported = 0  # the numbers of orders
        self._not_taken: list[Order] = []
        self._last_source: Source | None = None
        # What a new process needs to carry on: the settings, and the source last taken.
        self._settings: dict[type, Request] = {}
        self._reopen: Open | None = None
        with self._news:
            self._child: Child | None = Child(process, self._hear)

    def send(self, request: Request) -> None:
        with self._news:
            if isinstance(request, Setting):
                self._settings[type(request)] = request
            self._order(request, self._patience_of(request))
            if isinstance(request, Open | Edit):
                self._last_source = request.source

    def receive(self, timeout: float = 0) -> Report:
        """The latest report: the very same object, if there is no news within the timeout."""
        with self._news:
            self._news.wait_for(lambda: self._fields, timeout)
            report = self._report
            busy = self._busy()
            caught_up = self._last_reported == self._last_sent
            if self._fields or busy != report.busy or caught_up != report.caught_up:
                self._fields.update(busy=busy, caught_up=caught_up, notices=tuple(self._notices))
                self._report = replace(report, **self._fields)
                self._fields.clear()
                self._notices.clear()
                if report.picture and report.picture is not self._report.picture:
                    self._pixels.free(report.picture.slot)
            return self._report

    def close(self) -> None:
        with self._news:
            child = self._child
            self._child = None
        if child:
            child.close()
        self._pixels.close()

    def _patience_of(self, request: Request) -> float:
        """How long a call of the sketch may keep this request waiting."""
        if isinstance(request, Stop):
            return 0
        # Leaving a line sends its text again. That is no reason to stop a call, or to retry it.
        is_new_edit = isinstance(request, Edit) and request.source != self._last_source
        return LONG_CALL if is_new_edit or isinstance(request, Open | Rerun) else math.inf

    def _busy(self) -> Busy | None:
        """In whole seconds, so that the report does not change in every turn."""
        busy = self._child.busy if self._child else None
        if busy is None or int(busy.seconds) < LONG_CALL:
            return None
        return busy._replace(seconds=int(busy.seconds))

    def _order(self, request: Request, patience: float = math.inf) -> None:
        if self._child is None and patience == LONG_CALL:
            self._replace_process(reopen=not isinstance(request, Open))
        if isinstance(request, SendInput):
            if self._child:
                self._child.send(Order(0, request, patience))
            return
        self._last_sent += 1
        order = Order(self._last_sent, request, patience)
        if self._child:
            self._not_taken.append(order)
            self._child.send(order)
            self._set_limit(self._child)
        else:
            self._skip(order)

    def _replace_process(self, *, reopen: bool) -> None:
        pictures = self._report.picture, self._fields.get("picture")
        self._pixels.free_all_but([picture.slot for picture in pictures if picture])
        self._child = Child(launch(self._pixels).process, self._hear)
        for setting in self._settings.values():
            self._order(setting)
        if reopen and self._reopen:
            self._order(self._reopen)

    def _set_limit(self, child: Child) -> None:
        child.limit(min((order.patience for order in self._not_taken), default=math.inf))

    def _hear(self, child: Child, message: object) -> None:
        with self._news:
            if child is not self._child:
                return
            match message:
                case Taken(number):
                    while self._not_taken and self._not_taken[0].number <= number:
                        self._remember_source(self._not_taken.pop(0).request)
                    self._set_limit(child)
                case News():
                    self._take_news(message)
                case Ended():
                    self._handle_loss(message)

    def _take_news(self, news: News) -> None:
        fields = news.fields
        unseen = self._fields.get("picture")
        if unseen and "picture" in fields:
            self._pixels.free(unseen.slot)
        if picture := fields.get("picture"):
            across, down = picture.pixels
            picture.data = self._pixels.view(picture.slot, 4 * across * down)
        if news.overlay:
            readings = self._fields.get("readings", self._report.readings)
            fields["readings"] = replace(readings, **news.overlay)
        self._last_reported = news.last_order
        self._notices += news.notices
        self._announce(**fields)

    def _remember_source(self, request: Request) -> None:
        if isinstance(request, Open):
            self._reopen = replace(request, start=False)
        elif isinstance(request, Edit) and self._reopen:
            self._reopen = replace(self._reopen, source=request.source, draft=request.draft)

    def _handle_loss(self, ended: Ended) -> None:
        """The picture stays. Waiting orders go to a new process, unless a Stop followed them."""
        orders = self._not_taken
        self._not_taken = []
        self._child = None
        self._last_reported = self._last_sent
        frame = self._fields.get("timeline", self._report.timeline).frame
        lost = Timeline(frame, frame, frame, obstacle="Cannot rewind: the run was lost.")
        self._announce(
            problem=ended.problem,
            halted=True,
            can_step=False,
            replay=None,
            timeline=lost,
            place=None,
        )
        stops = [order.number for order in orders if isinstance(order.request, Stop)]
        for order in orders:
            if order.number <= max(stops, default=0) or not self._reopen:
                self._skip(order)
            else:
                self._order(order.request, order.patience)

    def _skip(self, order: Order) -> None:
        """With no process to obey it, only note what the next one should know."""
        self._remember_source(order.request)
        self._last_reported = self._last_sent
        self._announce()
        if isinstance(order.request, Play):
            self._announce(playing=order.request.playing)

    def _announce(self, **fields: Any) -> None:
        self._fields.update(fields, caught_up=False)  # never empty; receive() puts it right
        self._news.notify()
