"""Paints the panels into the window, at a zoom that suits its size."""

import math
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect, Rect, Surface

from engine.studio.layout import ROOMY_WIDTH, Panel, lay_out
from engine.studio.panels.stage import paint_bare_stage, paint_stage, shown_on_stage
from engine.studio.sdl import present
from engine.studio.state.commands import commands_for
from engine.studio.state.session import Session
from engine.studio.state.workspace import Workspace
from engine.studio.ui.controls import Control, Controls
from engine.studio.ui.pen import Pen
from engine.studio.ui.theme import DARK, Theme
from engine.studio.ui.tips import paint_tip
from engine.studio.ui.widgets import Widgets
from engine.studio.window import density, place_candidates
from engine.worker.messages import Report

# Sizes of the window, in layout units.
LARGEST = (1500, 820)  # a window with more room than this enlarges everything
ROOMY = (ROOMY_WIDTH, 600)  # one with less than this shrinks everything
SMALLEST = (900, 460)  # larger text never leaves less than this
LEAST_ZOOM = 0.25


def zoom_for(pixels: tuple[int, int], density: float, text_size: float) -> float:
    """The pixels in a layout unit, for a window of this size."""

    def zoom_to_fit(units: tuple[int, int], steps: int) -> float:
        """Rounded down to a multiple of 1 / steps, as each new zoom must load its fonts."""
        return math.floor(min(pixels[0] / units[0], pixels[1] / units[1]) * steps) / steps

    zoom = max(density, zoom_to_fit(LARGEST, steps=8))
    zoom = min(zoom, zoom_to_fit(ROOMY, steps=40))
    zoom = min(zoom * text_size, zoom_to_fit(SMALLEST, steps=40))
    return max(zoom, LEAST_ZOOM)


class FloatingLayer(NamedTuple):
    """A see-through picture of all that floats over the panels: a menu or a dialog, and a tip."""

    surface: Surface  # as large as the window
    used: Rect


class Screen:
    """What is on the window: its panels, and their controls.

    As the sketch plays, a panel is painted again by itself, and the layer is put back over it.
    """

    def __init__(
        self, window: pygame.Window, session: Session, workspace: Workspace | None
    ) -> None:
        self.window = window
        self.controls = Controls()
        self.pen = Pen(window.get_surface(), zoom=0)  # fit_window() finds the zoom
        self._session = session
        self._workspace = workspace
        self._cursor = pygame.SYSTEM_CURSOR_ARROW
        # By the panel's name. One with no report is out of date.
        self._painted_from: dict[str, Report] = {}
        self._paused_until: dict[str, float] = {}
        self._layer: FloatingLayer | None = None
        self.fit_window()

    @property
    def units_a_point(self) -> float:
        """The layout units in a point, which is the unit of the mouse's position."""
        return density(self.window) / self.pen.zoom

    @property
    def stage(self) -> FRect:
        return self._panels["stage"].rect

    def fit_window(self) -> None:
        """Find the zoom, and lay out the panels, for the window's present size."""
        surface = self.window.get_surface()  # resizing makes a new one
        zoom = density(self.window)
        if self._workspace:
            zoom = zoom_for(surface.size, zoom, self._workspace.settings.text_size)
        if zoom != self.pen.zoom:
            self.pen.free()
            self.pen = Pen(surface, zoom)
        self.pen.surface = surface
        if self._workspace:
            self._panels = lay_out(self.pen.bounds, self._workspace)
        else:  # only its rectangle is used: see _paint_panel()
            self._panels = {"stage": Panel(paint_stage, self.pen.bounds, shown_on_stage)}

    def paint_all(self, tip_for: Control | None = None) -> None:
        """Paint every panel, and a control's tip."""
        self._paused_until.clear()  # so that the effect of a change shows as soon as it comes
        self.pen.surface.fill(self._theme.backdrop)
        for name, panel in self._panels.items():
            if not panel.floats:
                self._paint_panel(name)
        self._layer = self._paint_layer(tip_for)
        self._cover(self.pen.surface.get_rect())
        present(self.window, [self.pen.surface.get_rect()])

    def outdated_panels(self, now: float) -> list[str]:
        """The names of the panels that are due to be painted again."""
        report = self._session.report
        names = []
        for name, panel in self._panels.items():
            last = self._painted_from.get(name)
            if last is None:
                names.append(name)
            elif panel.rect and last is not report:
                is_pausing = report.playing and now < self._paused_until.get(name, 0)
                if not is_pausing and panel.shows(report) != panel.shows(last):
                    names.append(name)
        return names

    def paint_panels(self, names: list[str], tip_for: Control | None, now: float) -> None:
        """Paint only these panels, where the last paint_all() put them, and under the same tip."""
        if any(self._panels[name].floats for name in names):
            self.paint_all(tip_for)
        else:
            present(self.window, [self._paint_again(name) for name in names])
        for name in names:
            self._paused_until[name] = now + self._panels[name].pause

    def outdate_under_mouse(self) -> None:
        """Have the panel under the mouse painted again, as what it shows may follow the mouse."""
        for name, panel in self._panels.items():
            if panel.rect.collidepoint(self.controls.mouse):
                self._painted_from.pop(name, None)

    def update_cursors(self) -> None:
        """Set the shape of the mouse cursor, and the place for an input method's list."""
        under_mouse = self.controls.held or self.controls.hovered
        cursor = under_mouse.cursor if under_mouse else pygame.SYSTEM_CURSOR_ARROW
        if cursor != self._cursor and pygame.display.get_driver() != "dummy":
            self._cursor = cursor
            pygame.mouse.set_cursor(cursor)
        focused = self.controls.focused
        if focused and focused.caret:
            place_candidates(self.window, self.pen.pixels(focused.caret))

    @property
    def _theme(self) -> Theme:
        return self._workspace.settings.theme if self._workspace else DARK

    def _paint_again(self, name: str) -> Rect:
        """Paint a panel over its last painting, and return its pixels' area."""
        surface = self.pen.surface
        area = self.pen.pixels(self._panels[name].rect).clip(surface.get_rect())
        if name != "stage":  # which covers all of its area, and is painted in every frame
            surface.fill(self._theme.backdrop, area)
        self._paint_panel(name)
        self._cover(area)
        return area

    def _paint_panel(self, name: str) -> None:
        panel = self._panels[name]
        commands = partial(commands_for, self._session, self._workspace)
        ui = Widgets(self.pen, self._theme, self.controls, commands)
        if not self._workspace:
            paint_bare_stage(ui, self._session, panel.rect)
        elif panel.rect:
            with self.pen.clipped(panel.rect):
                panel.paint(ui, self._workspace, panel.rect.copy())  # a copy, for it to cut up
        self.controls.panels[name] = ui.listed
        self._painted_from[name] = self._session.report

    def _paint_layer(self, tip_for: Control | None) -> FloatingLayer | None:
        pen = self.pen
        window_surface = pen.surface
        floating = {name: panel.rect for name, panel in self._panels.items() if panel.floats}
        areas = [rect for rect in floating.values() if rect]
        if areas or tip_for:
            pen.surface = Surface(window_surface.size, pygame.SRCALPHA)
        try:
            for name in floating:
                self._paint_panel(name)
            if tip_for:
                areas.append(paint_tip(Widgets(pen, self._theme, self.controls), tip_for))
            return (
                FloatingLayer(pen.surface, pen.pixels(areas[0].unionall(areas))) if areas else None
            )
        finally:
            pen.surface = window_surface

    def _cover(self, area: Rect) -> None:
        """Put the layer over a part of the window that has just been painted."""
        if self._layer:
            overlap = area.clip(self._layer.used)
            self.pen.surface.blit(self._layer.surface, overlap, overlap)
