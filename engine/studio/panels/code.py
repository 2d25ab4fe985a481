"""The code pane: the sketch, its numbers to drag, and this frame's value beside each assignment."""

from decimal import Decimal
from functools import partial
from itertools import accumulate

import pygame
from pygame import FRect

from engine.api import REFERENCE
from engine.course.sliders import HUGE
from engine.files import Refusal, decode
from engine.live.literals import Key
from engine.live.readings import describe
from engine.live.tweaks import values_of
from engine.numerals import Number
from engine.studio.actions import command_button
from engine.studio.controls import Control, Scroller
from engine.studio.desk import Desk
from engine.studio.panels.listing import Listing, Row
from engine.studio.theme import (
    BLUE,
    CODE,
    ERROR_GROUND,
    FAINT,
    GREEN,
    MUTED,
    ORANGE,
    PANEL,
    RED,
    SMALL,
)
from engine.studio.widgets import Widgets

ROW_HEIGHT, BLANK_HEIGHT, GUTTER = 17, 8, 40
UNITS_A_STEP = 4


class CodePane:
    def __init__(self) -> None:
        self._source: object = None
        self._listing = Listing([], {}, [])
        self._probes: dict[int, str] = {}
        self._slots: list[tuple[str, FRect]] = []  # a probe, and where its value goes
        self._body = FRect()
        self._shown_line: object = None
        self._drag_from = Decimal(0)

    def paint(self, ui: Widgets, desk: Desk, rect: FRect) -> None:
        pen, live = ui.pen, desk.session.live
        self._follow_source(desk)
        pen.box(rect, PANEL, 8)
        button = command_button(ui, desk, "edit", (rect.right - 10, rect.y + 8), align=1)
        legend = "+ new in this lesson" if self._listing.new_lines else ""
        room = (
            button.x
            - rect.x
            - 36
            - pen.text(legend, (button.x - 10, button.centery), MUTED, SMALL, 1)
        )
        pen.text(pen.fit(live.path.name, room, CODE), (rect.x + 14, button.centery), MUTED, CODE)

        self._body = body = FRect(rect.x, rect.y + 42, rect.width, rect.height - 48)
        advance = pen.width("0" * 50, CODE) / 50
        columns = int((body.width - GUTTER - 12) / advance)
        values = values_of(live.tweaks) | dict([desk.held_back] if desk.held_back else [])
        problem = live.problem
        faulty = problem.line if problem and problem.path == live.path else 0
        # Scrolling counts each line as one row; wrapped ones push the rest down once in view.
        heights = [ROW_HEIGHT if it.strip() else BLANK_HEIGHT for it in self._listing.lines]
        tops = [0, *accumulate(heights)]
        self._slots = []
        with ui.scrolling(("code", live.path), body) as scroller:
            scroller.content = max(scroller.content, tops[-1]) if scroller.offset else tops[-1]
            self._bring_into_view(desk, scroller, tops, faulty)
            line = max(1, sum(top <= scroller.offset for top in tops[:-1]))
            y, extra = body.y + tops[line - 1] - scroller.offset, 0
            while line <= len(heights) and y < body.bottom:
                rows = self._listing.rows(line, columns, values, self._probes)
                area = FRect(body.x, y, body.width, heights[line - 1] * len(rows))
                self._paint_line(ui, desk, rows, area, advance, faulty=line == faulty)
                y, extra, line = area.bottom, extra + ROW_HEIGHT * (len(rows) - 1), line + 1
            scroller.content = tops[-1] + extra
        self.paint_values(ui, desk)

    def paint_values(self, ui: Widgets, desk: Desk) -> None:
        """All that changes from frame to frame."""
        readings = desk.session.now.lines if desk.session.now else {}
        with ui.pen.clipped(self._body):
            for probe, slot in self._slots:
                ui.pen.box(slot, PANEL)
                value = readings.get(probe)
                # A mass at rest leaves rounding dust, such as 7.8e-13.
                dust = isinstance(value, float) and 0 < abs(value) < 1e-6
                if text := "≈0" if dust else describe(value):
                    most = int(slot.width / ui.pen.width("0", CODE)) - 1
                    if len(text) > most:  # of x and y, keep y whole
                        last = "…" + text.rpartition(", ")[2]
                        text = last if len(last) <= most else text[: most - 1] + "…"
                    ui.pen.text(text, slot.midright, GREEN, CODE, align=1)

    def _follow_source(self, desk: Desk) -> None:
        """Show the running version, or a broken save, so that its error can be marked."""
        live = desk.session.live
        script, saved = live.script, live.watcher.known.get(live.path)
        broken = saved if live.load_problem and not (script and script.data == saved) else None
        if (script, broken) == self._source:
            return
        self._source, self._probes = (script, broken), {}
        if script and not broken:
            self._listing = Listing(script.lines, script.literals, desk.session.earlier_lines)
            self._probes = {line: probe for probe, line in script.probes.items()}
        else:
            try:
                self._listing = Listing(decode(broken or b"", live.path).split("\n"), {}, [])
            except Refusal:
                self._listing = Listing([], {}, [])

    def _bring_into_view(
        self, desk: Desk, scroller: Scroller, tops: list[int], faulty: int
    ) -> None:
        """Start at draw(), where the physics is, and go to each new error."""
        script, wanted = desk.session.live.script, (desk.session, faulty)
        opened = not isinstance(self._shown_line, tuple) or self._shown_line[0] is not desk.session
        if wanted != self._shown_line and 0 < faulty < len(tops):
            scroller.move_to(tops[faulty - 1] - scroller.rect.height / 2)
        elif opened and script and "draw" in script.functions:
            scroller.move_to(tops[min(script.functions["draw"].lineno, len(tops)) - 1])
            scroller.move_to(max(top for top in tops if top <= scroller.offset))  # a whole line
        self._shown_line = wanted

    def _paint_line(
        self, ui: Widgets, desk: Desk, rows: list[Row], area: FRect, advance: float, *, faulty: bool
    ) -> None:
        pen, line = ui.pen, rows[0].line
        if not rows[0].pieces:
            return
        edit, middle = partial(desk.edit, line), area.y + ROW_HEIGHT / 2
        ui.add(Control(("line", line), area, double_click=edit, focusable=False))
        if faulty:
            pen.box(area, ERROR_GROUND)
        pen.text(str(line), (area.x + 26, middle), RED if faulty else FAINT, SMALL, align=1)
        if faulty or line in self._listing.new_lines:
            pen.text("!" if faulty else "+", (area.x + 29, middle), RED if faulty else GREEN, CODE)
        for row in rows:
            x = area.x + GUTTER + row.indent * advance
            for piece in row.pieces:
                cell = FRect(x, middle - ROW_HEIGHT / 2, len(piece.text) * advance, ROW_HEIGHT)
                tweaked = piece.number in desk.session.live.tweaks
                if piece.text.strip():
                    pen.text(piece.text, cell.midleft, ORANGE if tweaked else piece.colour, CODE)
                if piece.number is not None:
                    self._add_number(ui, desk, piece.number, cell, tweaked)
                elif piece.colour == BLUE and (entry := REFERENCE.get(piece.text)):
                    tip = f"{entry.usage}\n{entry.summary}"
                    ui.add(
                        Control(("name", x, middle), cell, tip, double_click=edit, focusable=False)
                    )
                x = cell.right
            middle += ROW_HEIGHT
        if line in self._probes and not faulty:
            slot = FRect(x + 2, area.bottom - ROW_HEIGHT, area.right - 14 - x, ROW_HEIGHT)
            self._slots.append((self._probes[line], slot))

    def _add_number(self, ui: Widgets, desk: Desk, key: Key, cell: FRect, tweaked: bool) -> None:
        """A number moves by its last decimal place; with Shift, by a tenth of that."""
        script = desk.session.live.script
        in_file = script.literals[key].value if script else 0

        def moved(start: Decimal, steps: int, finer: bool) -> Number:
            whole = isinstance(in_file, int) and script is not None and key in script.usage.whole
            place = min(0, int(Decimal(repr(in_file)).as_tuple().exponent)) - (finer and not whole)
            return float(start + Decimal(steps).scaleb(place))

        def press() -> None:
            self._drag_from = Decimal(repr(desk.value_of(key)))

        def drag(point: tuple[float, float]) -> None:
            steps = int((point[0] - ui.controls.pressed_at[0]) / UNITS_A_STEP)
            desk.drag(
                key, moved(self._drag_from, steps, bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))
            )

        def nudge(steps: int) -> None:
            desk.session.live.tweak(key, moved(Decimal(repr(desk.value_of(key))), steps, False))

        if abs(in_file) < HUGE:
            was = f"Was {in_file}. " if tweaked else ""
            tip = f"{was}Drag sideways to change it; with Shift, more finely"
            control = Control(("number", key), cell.inflate(4, 0), tip, press=press, drag=drag)
            control.release, control.nudge = desk.release, nudge
            ui.add(control)
            ui.pen.box(
                FRect(cell.x, cell.bottom - 2, cell.width, 1 + tweaked),
                ORANGE if tweaked else FAINT,
            )
