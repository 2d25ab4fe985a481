"""Paints the panels. Between inputs, only those that show the motion are painted again."""

import pygame
from pygame import FRect

from engine.studio.controls import Controls
from engine.studio.desk import Desk
from engine.studio.layout import Layout, lay_out, zoom_for
from engine.studio.panels.code import CodePane
from engine.studio.panels.dialogs import paint_dialog
from engine.studio.panels.energy import paint_energy
from engine.studio.panels.header import paint_header
from engine.studio.panels.lesson import paint_lesson
from engine.studio.panels.plot import paint_plot
from engine.studio.panels.stage import paint_stage
from engine.studio.panels.transport import paint_transport
from engine.studio.panels.views import paint_views
from engine.studio.pen import Pen
from engine.studio.theme import BACKDROP, HOVER
from engine.studio.widgets import Widgets
from engine.studio.window import density


class Screen:
    def __init__(self, window: pygame.Window) -> None:
        self.window, self.controls = window, Controls()
        self.ui = self._new_widgets()
        self._code = CodePane()

    @property
    def units_a_point(self) -> float:
        return density(self.window) / self.ui.pen.zoom

    def layout(self, desk: Desk) -> Layout:
        return lay_out(self.ui.pen.bounds, desk.session.views)

    def fit_window(self) -> None:
        """Resizing gives the window a new surface, and perhaps calls for other type sizes."""
        self.ui.pen.surface = self.window.get_surface()
        if self._zoom() != self.ui.pen.zoom:
            self.ui.finish_typing()
            scrollers, self.ui = self.ui.scrollers, self._new_widgets()
            self.ui.scrollers = scrollers

    def paint(self, desk: Desk, *, everything: bool, tip: str) -> None:
        ui, layout = self.ui, self.layout(desk)
        everything = everything or bool(desk.dialog or tip)
        if everything:
            ui.pen.surface.fill(BACKDROP)
        # At full speed the plot and the readouts take turns, as nobody can read 60 a second.
        session = desk.session
        is_quick = session.is_running and session.rate > 50
        plots, readouts = (not is_quick or session.frame % 2 == turn for turn in (0, 1))
        panels = (
            ("header", paint_header, layout.header, False),
            ("lesson", paint_lesson, layout.lesson, False),
            ("stage", paint_stage, layout.stage, True),
            ("transport", paint_transport, layout.transport, readouts),
            ("code", self._code.paint, layout.code, False),
            ("views", paint_views, layout.views, False),
            ("plot", paint_plot, layout.plot, plots),
            ("energy", paint_energy, layout.energy, readouts),
            ("dialog", paint_dialog, ui.pen.bounds if desk.dialog else None, False),
        )
        for name, paint, rect, moves in panels:
            if everything or moves:
                with ui.panel(name):
                    if rect:
                        paint(ui, desk, rect)
        if layout.code and readouts and not everything:
            self._code.paint_values(ui, desk)
        if tip:
            self._paint_tip(tip)
        self.window.flip()

    def _paint_tip(self, tip: str) -> None:
        pen, focused = self.ui.pen, self.controls.focused
        x, y = focused.rect.midbottom if focused and focused.tip == tip else self.controls.mouse
        width = min(max(map(pen.width, tip.splitlines())) + 2, 400)
        card = FRect(x - 12, y + 20, width + 20, pen.height(tip, width) + 10)
        if card.bottom > pen.bounds.bottom:
            card.bottom = y - 34
        card.clamp_ip(pen.bounds.inflate(-8, -8))
        pen.box(card, HOVER, 6)
        pen.paragraph(tip, (card.x + 10, card.y + 5), width)

    def _zoom(self) -> float:
        return zoom_for(*self.window.get_surface().size, density(self.window))

    def _new_widgets(self) -> Widgets:
        pen = Pen(self.window.get_surface(), self._zoom())
        return Widgets(pen, self.controls, density(self.window))
