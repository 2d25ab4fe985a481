"""The main loop: take the latest report, handle input, keep up with files and jobs, and paint."""

import time
from collections.abc import Hashable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

import pygame

from engine.errors import UserError
from engine.studio.closing import quitting_with_terminal
from engine.studio.keyboard import Keyboard
from engine.studio.router import route
from engine.studio.screen import Screen
from engine.studio.state.session import Session
from engine.studio.state.workspace import Workspace
from engine.studio.ui.controls import CODE_KEY, Control, key_of
from engine.studio.window import density, fit_to_canvas, open_full_window, open_window
from engine.worker.messages import Rescale, Show
from engine.worker.process.memory import free_garbage

# In seconds.
QUIET_TURN = 1 / 60  # with no report, so that input is still taken promptly
HIDDEN_TURN = 0.1
SHORTEST_TURN = 1 / 90  # with one
LONGEST_TURN = 1 / 50  # and long enough for the next, at 60 frames a second
UPDATE_SECONDS = 0.025  # between looks at the files and the jobs, while the sketch is paused
TIP_SECONDS = 0.5  # without input, before a tip is shown
TIDY_SECONDS = 0.5  # and before memory is given back
# Whether the window can be seen after each of these events. Systems differ in which they send.
IS_VISIBLE_AFTER = {
    pygame.WINDOWMINIMIZED: False,
    pygame.WINDOWHIDDEN: False,
    pygame.WINDOWRESTORED: True,
    pygame.WINDOWMAXIMIZED: True,
    pygame.WINDOWSHOWN: True,
    pygame.WINDOWFOCUSGAINED: True,
}
BARE_SIZE = (400, 400)  # until the canvas's size is known


class Summary(NamedTuple):
    """All but a report's moving fields that can change with no event, and that any panel shows."""

    hovered: Hashable
    focus: Hashable
    tip: object
    session: object
    workspace: object


class Studio:
    """The window and its main loop. With no workspace, the window is the bare canvas."""

    def __init__(self, session: Session, workspace: Workspace | None, title: str) -> None:
        self.session = session
        self.workspace = workspace
        self.window = open_full_window(title) if workspace else open_window(title, BARE_SIZE)
        self.screen = Screen(self.window, session, workspace)
        self._keyboard = Keyboard()
        self._canvas_size = BARE_SIZE
        self._summary: Summary | None = None  # as of the last update
        self._tip_for: Control | None = None
        self._is_visible = True
        self._has_new_report = False
        self._turn_began = 0.0
        self._last_input = 0.0
        self._updated_at = 0.0
        self._tidied_for = self.window.size, self.screen.pen.zoom

    def run(self) -> None:
        """Go round until the window is closed, and then save and tidy up."""
        with quitting_with_terminal(), closing(self):
            while self.turn():
                self.rest()

    def turn(self) -> bool:
        """Go once round the loop. Returns False when the window should close."""
        self._turn_began = time.perf_counter()
        waiting = pygame.event.get()
        now = time.monotonic()
        if self.session.report.finished and not self.workspace:
            return False
        changed = False
        for event in self._keyboard.events(waiting, now):
            self._last_input = now
            changed |= self._handle(event)
        # Only now, as the last keys may have been waiting along with it.
        if any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in waiting):
            return False
        if self._last_input == now or self._is_update_due(now):
            with self._showing_user_errors():
                changed |= self._update(now)
            changed |= self._follow_summary(now)
            self._tidy_up(now)
        if self._is_visible:
            self._paint(now, changed)
        return True

    def rest(self) -> None:
        """Wait until the next turn is due, which a new report makes it."""
        session = self.session
        shown = session.report
        if not self._is_visible:
            session.receive(HIDDEN_TURN)
        elif self._has_new_report:
            session.receive(self._time_left(LONGEST_TURN))
            if too_early := self._time_left(SHORTEST_TURN):
                time.sleep(too_early)
                session.receive(0)
        else:
            session.receive(self._time_left(QUIET_TURN))
        self._has_new_report = session.report is not shown

    def close(self) -> None:
        with self._showing_user_errors():
            self.screen.controls.give_keyboard(None)  # which enters what is typed in a field
        try:
            self.session.close()  # the text comes first, as there may be little time
        finally:
            if self.workspace:
                self.workspace.close()
            self.window.destroy()

    def _time_left(self, turn_length: float) -> float:
        return max(0, self._turn_began + turn_length - time.perf_counter())

    def _handle(self, event: pygame.Event) -> bool:
        """Act on an event. Returns whether every panel needs painting."""
        controls = self.screen.controls
        focus = controls.focus
        if IS_VISIBLE_AFTER.get(event.type, self._is_visible) != self._is_visible:
            self._is_visible = not self._is_visible
            self.session.send(Show(self._is_visible))
        is_hovering = event.type == pygame.MOUSEMOTION and not controls.held
        if is_hovering:
            self.screen.outdate_under_mouse()  # where it was
        with self._showing_user_errors():
            route(event, self.screen, self.session, self.workspace)
        if is_hovering:
            self.screen.outdate_under_mouse()
            return False
        if controls.focus != focus or (self.workspace and self.workspace.wanted_focus):
            self._paint_all(tip_for=None)  # so that keys queued behind this find their control
        return True

    def _is_update_due(self, now: float) -> bool:
        has_news = self._summary is None or self._summary.session != self.session.summary
        # While it plays, a save in another editor should show in the very next frame.
        if has_news or self.screen.controls.held or self.session.is_playing:
            return True
        return now - self._updated_at >= UPDATE_SECONDS

    def _update(self, now: float) -> bool:
        """Do what needs no event. Returns whether every panel needs painting."""
        self._updated_at = now
        changed = self.session.update(now)
        held = self.screen.controls.held
        if held and held.drag and held.key == CODE_KEY:
            held.drag(self.screen.controls.mouse)  # a selection scrolls on past the edge
            changed = True
        picture = self.session.report.picture
        if self.workspace:
            changed |= self.workspace.update(now, dragging=held is not None)
        elif picture and picture.size != self._canvas_size:  # the bare window fits the canvas
            self._canvas_size = picture.size
            fit_to_canvas(self.window, picture.size)
        return changed

    def _tidy_up(self, now: float) -> None:
        """Give back the pictures of an earlier size, once the resizing is over."""
        size = self.window.size, self.screen.pen.zoom
        if size != self._tidied_for and now - self._last_input > TIDY_SECONDS:
            self._tidied_for = size
            free_garbage()

    def _tip_due(self, hovered: Control | None, now: float) -> Control | None:
        """The control to show a tip for: the one reached by Tab, else the one under the mouse."""
        controls = self.screen.controls
        if controls.held or now - self._last_input <= TIP_SECONDS:
            return None
        control = controls.focused
        if control is None or control.keys:
            control = hovered
        return control if control and control.tip else None

    def _follow_summary(self, now: float) -> bool:
        """Choose the tip, and take a new summary. Returns whether every panel needs painting."""
        controls = self.screen.controls
        hovered = controls.hovered
        tip_for = self._tip_for = self._tip_due(hovered, now)
        before = self._summary
        self._summary = Summary(
            hovered=key_of(hovered),
            focus=controls.focus,
            tip=(tip_for.tip, tip_for.rect, controls.mouse) if tip_for else None,
            session=self.session.summary,
            workspace=self.workspace.summary if self.workspace else None,
        )
        return self._summary != before

    def _paint(self, now: float, changed: bool) -> None:
        """Paint no more than is needed: everything, or the panels that have changed, or nothing."""
        screen = self.screen
        if changed:
            self._paint_all(self._tip_for)
        elif names := screen.outdated_panels(now):
            screen.paint_panels(names, self._tip_for, now)
            if names != ["stage"]:  # whose buttons are the same from frame to frame
                self._update_focus()
                screen.update_cursors()

    def _paint_all(self, tip_for: Control | None) -> None:
        """Lay out and paint every panel, and bring the focus, cursor and title up to date."""
        screen = self.screen
        screen.fit_window()
        stage_pixels = screen.pen.pixels(screen.stage).size
        self.session.send_setting(Rescale(stage_pixels, density(self.window)))
        screen.paint_all(tip_for)
        focus = screen.controls.focus
        self._update_focus()
        if screen.controls.focus != focus:
            screen.paint_all(tip_for)  # again, to show where the focus is now
        screen.update_cursors()
        if self.workspace:
            title = f"{self.workspace.target.title} - springlab"
            if self.window.title != title:
                self.window.title = title

    def _update_focus(self) -> None:
        """Give the keyboard to the right one of the controls that have just been painted."""
        controls = self.screen.controls
        with self._showing_user_errors():  # a field that loses the keyboard enters its value
            controls.follow_painting()
            if self.workspace and (key := self.workspace.wanted_focus):
                self.workspace.wanted_focus = ""
                controls.give_keyboard(controls.find(key))

    @contextmanager
    def _showing_user_errors(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.session.say(str(error))
