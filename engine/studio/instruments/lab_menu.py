"""A choice in the lab: a button that shows what is chosen, and a list that drops from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from engine.studio.instruments.lab import Lab
from engine.studio.ui.controls import Action, Control
from engine.studio.ui.cutting import cut_top
from engine.studio.ui.theme import CODE, SMALL
from engine.studio.ui.widgets import Widgets

LIST_WIDTH = 440
ROW_HEIGHT = 26
PADDING = 6
NAME_LEFT = 26  # leaves room for the tick


@dataclass
class Menu:
    """One painting of a choice."""

    title: str
    remarks: Mapping[str, str]  # for each name on offer, what is written beside it
    chosen: str
    choose: Callable[[str], object]
    button: FRect
    more: Action | None = None  # lengthens the list, from a row at its end

    def paint_button(self, ui: Widgets, lab: Lab) -> None:
        key = ("lab", self.title)
        rect = self.button
        ui.add(Control(key, rect, click=partial(lab.show_menu, self.title)))
        ui.pen.box(rect, ui.theme.hover if ui.hovered == key else ui.theme.raised, 6)
        name = ui.pen.fit(self.chosen, rect.width - 36, CODE)
        ui.pen.text(name, (rect.x + 9, rect.centery), ui.theme.text, CODE)
        x = rect.right - 15
        y = rect.centery
        ui.pen.curve([(x - 4, y - 2), (x, y + 2), (x + 4, y - 2)], ui.theme.muted, bold=True)

    def paint_list(self, ui: Widgets, lab: Lab, room: FRect) -> None:
        """Paint the list under the button, or higher if it needs to be, to stay within `room`."""
        height = len(self.remarks) * ROW_HEIGHT
        if self.more:
            height += ROW_HEIGHT
        inside = room.inflate(-2, -2)
        box = FRect(self.button.bottomleft, (LIST_WIDTH, height + 2 * PADDING)).move(0, 4)
        box.size = min(box.width, inside.width), min(box.height, inside.height * 0.8)
        box.clamp_ip(inside)
        ui.catch_clicks("outside lab menu", room, partial(lab.show_menu, ""))
        ui.floating_card(box)
        with ui.scrolling(("lab menu", self.title), box.inflate(0, -2 * PADDING)) as area:
            area.content = height
            rows = area.page().inflate(-2 * PADDING, 0)
            for name in self.remarks:
                self._paint_row(ui, lab, name, cut_top(rows, ROW_HEIGHT))
            if self.more:
                row = cut_top(rows, ROW_HEIGHT)
                ui.button("lab more", row, "Other numbers in the code…", self.more, "quiet")

    def _paint_row(self, ui: Widgets, lab: Lab, name: str, row: FRect) -> None:
        def choose() -> None:
            lab.show_menu("")
            self.choose(name)

        pen = ui.pen
        key = ("lab", self.title, name)
        if not ui.add(Control(key, row, click=choose)):
            return
        if ui.hovered == key:
            pen.box(row, ui.theme.raised, 6)
        if name == self.chosen:
            pen.tick((row.x + 12, row.centery), ui.theme.accent)
        room = row.width - NAME_LEFT - 10
        name_at = row.x + NAME_LEFT, row.centery
        room -= pen.text(pen.fit(name, room, CODE), name_at, ui.theme.text, CODE) + 16
        remark = pen.fit(self.remarks[name], room, SMALL) if room > 0 else ""
        pen.text(remark, (row.right - 10, row.centery), ui.theme.muted, SMALL, align=1)
