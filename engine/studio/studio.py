"""The main loop: input, saves, one step, background work, paint."""

import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from engine.course.course import Course, Target
from engine.files import Refusal
from engine.live.guard import Guard
from engine.live.sketch import Options
from engine.live.tweaks import Tweaks
from engine.studio.desk import Desk
from engine.studio.hold import Hold, without_asking
from engine.studio.layout import USUAL
from engine.studio.pace import Pace
from engine.studio.router import Router
from engine.studio.screen import Screen
from engine.studio.window import is_closing, open_window

TICK = 1 / 60
TIP_DELAY = 0.45
SETTLE_PAINTS = 3  # pygame_gui takes a turn or two to show a button's new state
# Seconds of each turn for work that is not the picture.
SLICE_WHILE_PLAYING, SLICE_WHILE_PAUSED = 0.002, 0.007


def run_studio(course: Course, target: Target, given: Tweaks, seed: int) -> int:
    gc.freeze()  # or each full collection walks every imported module, and costs a frame
    with Guard() as guard:
        studio = Studio(course, target, given, Options(seed, guard=guard))
        try:
            while studio.tick():
                studio.rest()
        finally:
            studio.desk.session.store_tweaks()
    return 0


class Studio:
    def __init__(self, course: Course, target: Target, given: Tweaks, options: Options) -> None:
        width, height = pygame.display.get_desktop_sizes()[0]
        size = min(USUAL[0], width), min(USUAL[1], height - 90)  # room for title and task bars
        self.window = open_window(f"{target.title} - springlab", size)
        self.window.minimum_size = 800, 440
        self._hold = options.guard.patience = Hold(self.window)
        self.desk = Desk(course, target, given, options)
        self.screen = Screen(self.window)
        self._router, self.pace = Router(self.desk, self.screen), Pace()
        self._paints_due = SETTLE_PAINTS
        self._shown: object = None
        self._session: object = None
        self._began = self._last_input = time.perf_counter()

    def tick(self) -> bool:
        """One turn of the main loop. False once the window should close."""
        self._began = time.perf_counter()
        events = pygame.event.get()
        if any(map(is_closing, events)):
            return False
        self.screen.fit_window()
        for event in events:
            self._handle(event)
        if self._paints_due or self.screen.ui.is_typing:
            with self._showing_refusals():  # leaving a field enters its value
                self.screen.ui.update()
        self.desk.poll()
        moved = self._advance()
        self._paint(moved)
        return True

    def rest(self) -> None:
        left = TICK - (time.perf_counter() - self._began)
        if self.desk.session.is_running and not self.desk.export:
            self.pace.sleep(TICK)
        elif left > 0:
            time.sleep(left)

    def _advance(self) -> bool:
        desk, session = self.desk, self.desk.session
        dragging = self.screen.controls.held is not None
        session.notice_reruns()
        moved = session.is_running and not desk.export and self.pace.is_due(session.rate)
        if moved:
            session.step()
        playing = session.is_running and not desk.export
        deadline = time.perf_counter() + (SLICE_WHILE_PLAYING if playing else SLICE_WHILE_PAUSED)
        desk.work_on_export(deadline)
        with without_asking(session.live.options.guard):
            moved |= session.work(deadline, dragging=dragging)
        if not dragging:
            session.store_tweaks()
        desk.messages.collect(session.live, desk.course.store.notices)
        return moved

    def _paint(self, moved: bool) -> None:
        desk, session, controls = self.desk, self.desk.session, self.screen.controls
        resting = time.perf_counter() - self._last_input > TIP_DELAY and not controls.held
        subject = (controls.focused or controls.hovered) if resting else None
        tip = subject.tip if subject and not self.screen.ui.is_typing else ""
        live = session.live
        shown = (
            *(session, session.is_running, live.edits, live.problem, dict(session.verdicts), tip),
            *(desk.dialog, desk.messages.notice, self._hold.times_shown),
        )
        if shown != self._shown:
            self._shown, self._paints_due = shown, max(self._paints_due, 2)
        everything = bool(self._paints_due or self.screen.ui.is_typing or desk.export)
        if everything or moved:
            self.screen.paint(desk, everything=everything, tip=tip)
            self._paints_due = max(self._paints_due - 1, 0)
        if session is not self._session:
            self._session, self._hold.watcher = session, live.watcher
            self.window.title = f"{session.target.title} - springlab"
            desk.course.remember(session.target)

    def _handle(self, event: pygame.Event) -> None:
        if event.type >= pygame.USEREVENT:  # pygame_gui's own
            return
        controls = self.screen.controls
        before = controls.hovered
        with self._showing_refusals():
            self._router.route(event)
        self._last_input = time.perf_counter()
        gliding = event.type == pygame.MOUSEMOTION and not controls.held
        if not (gliding and before is controls.hovered):
            self._paints_due = SETTLE_PAINTS

    @contextmanager
    def _showing_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.desk.session.live.notices.append(str(refusal))
