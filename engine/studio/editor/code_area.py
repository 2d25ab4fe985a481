"""What the mouse does in the code: selecting, dragging numbers, scrolling and asking for help."""

import re
from collections.abc import Container, Mapping

import pygame
from pygame import FRect

from engine.api.recording.frame import Point
from engine.studio.editor.code_layout import CodeLayout
from engine.studio.editor.completion import help_for
from engine.studio.editor.editor import Editor
from engine.studio.editor.glyphs import Grid
from engine.studio.editor.lines import Span, row_and_column
from engine.studio.editor.numbers import ShownNumber
from engine.studio.editor.syntax import scan
from engine.studio.editor.text_keys import clicked_span
from engine.studio.editor.view import ScrollRequest
from engine.studio.ui.controls import CODE_KEY, SCROLL_STEP, Action, Control, Press
from engine.studio.ui.theme import CODE
from engine.studio.ui.widgets import Widgets

UNITS_A_STEP = 4  # of a dragged number


class CodeArea(CodeLayout):
    """The laid-out code as a control. Each painting makes a new one.

    The one that gets a press also gets the drag and the release, however many paintings later.
    """

    def __init__(self, ui: Widgets, editor: Editor, rect: FRect, gaps: Mapping[int, float]) -> None:
        super().__init__(editor.view, rect, Grid.of(ui.pen, CODE), gaps)
        self.editor = editor
        self._ui = ui
        self._painted_scroll = self.view.scroll
        self._was_typing = editor.typing
        self._press = Press((0, 0))
        self._pressed_span = Span(0, 0)  # what the press selected, which a drag adds to
        self._number: ShownNumber | None = None  # under the press, unless the drag selects
        self._is_on_grey = False  # whether the press was on a grey line
        self._steps: int | None = None  # by which that number has been dragged
        self.control = Control(
            CODE_KEY,
            rect,
            press=self._on_press,
            drag=self._on_drag,
            release=self._on_release,
            wheel=self._on_wheel,
            keys=self._on_key,
            focus=editor.begin_typing,
            blur=editor.end_typing,
            cursor=pygame.SYSTEM_CURSOR_IBEAM,
        )
        if rect.collidepoint(ui.controls.mouse) and not ui.controls.held:
            self._set_tip(ui.controls.mouse)
        ui.add(self.control)  # before any other with its key, so that it is the one found

    def reveal_new_cards(self, heights: Mapping[int, float], problem_rows: Container[int]) -> None:
        """While typing, scroll to each card that has just appeared, moved or grown.

        A note is scrolled to only if its line is in view.
        """
        if self._ui.controls.held:  # the code must not slide under a drag
            return
        seen = self.view.cards_seen
        self.view.cards_seen = dict(heights)
        if not self.editor.typing:
            return
        for row in sorted(heights, key=problem_rows.__contains__):  # a problem has the last word
            if heights[row] != seen.get(row) and (row in problem_rows or row in self.rows_in_view):
                self.reveal_card(row, heights[row])
        self._painted_scroll = self.view.scroll

    def add_control(self, key: str, rect: FRect, tip: str = "") -> Control:
        """Add a control over the code, which leaves the keyboard where it is when it is pressed."""
        control = Control(key, rect, tip, wheel=self._on_wheel, focusable=False)
        if self.editor.typing:  # it passes for the code, so that a press is no change of focus
            control.key = CODE_KEY
            control.keys = self._on_key
            control.blur = self.editor.end_typing
        self._ui.add(control)
        return control

    def add_button(self, key: str, rect: FRect, action: Action, tip: str = "") -> Control:
        control = self.add_control(key, rect, tip)
        control.press = lambda _: action()
        return control

    def _set_tip(self, mouse: Point) -> None:
        if number := self._number_at(mouse):
            in_file = f"The file has {number.numeral.value}. " if number.tweaked else ""
            self.control.tip = f"{in_file}Drag sideways to change it; with Shift, more finely"
            self.control.cursor = pygame.SYSTEM_CURSOR_SIZEWE
        else:
            self.control.tip = self._help_at(mouse)

    def _number_at(self, point: Point) -> ShownNumber | None:
        index = self.character_at(point)
        if index is None or self.buffer is not self.editor.sketch.main.buffer:
            return None
        row, column = row_and_column(self.buffer.text, index)
        numbers = self.editor.numbers.on_row(row)
        return next((number for number in numbers if number.start <= column < number.end), None)

    def _help_at(self, point: Point) -> str:
        index = self.character_at(point)
        if index is None:
            return ""
        code = scan(self.buffer.text).code
        start, end = clicked_span(code, index, clicks=2)
        name = code[start:end]
        entry = help_for(name, self.buffer.text, start) if re.fullmatch(r"\w+", name) else None
        return f"{entry.usage}\n{entry.summary}" if entry and entry.summary else ""

    def _catch_up(self) -> None:
        """Get ready for an event. Others may have come between the painting and this one."""
        if self.view.scroll is self._painted_scroll:  # then what it scrolled into view stays there
            self.view.scroll = ScrollRequest(self.offset)
        self.wrapping.update(self.size.cells)

    def _on_key(self, event: pygame.Event) -> bool:
        self._catch_up()
        return self.editor.handle(event, self.size)

    def _on_wheel(self, across: float, down: float) -> None:
        self._catch_up()
        self.scroll_to(self.view.scroll.offset + down * SCROLL_STEP)

    def _on_press(self, press: Press) -> None:
        self._catch_up()
        self.view.scroll = ScrollRequest(self.offset)  # taking the keyboard must not scroll it
        self.editor.keys.dismiss()
        self._press = press
        self._steps = None
        self._is_on_grey = self._type_at_grey_line(press.point)
        if self._is_on_grey:
            return
        self._number = self._number_at(press.point) if press.clicks == 1 else None
        if press.shift:
            self._pressed_span = Span(self.buffer.anchor, self.buffer.anchor)
        else:
            self._pressed_span = self._span_at(press.point)
        if not self._number:
            self._select_to(press.point)

    def _type_at_grey_line(self, point: Point) -> bool:
        """Open a line for the grey one at a point. Returns whether there is one."""
        hint = self.view.hint
        for grey_row in self.grey_rows():
            is_pressed = grey_row.planned.needs_typing and grey_row.rect.collidepoint(point)
            if hint and is_pressed and grey_row.planned in hint.plan:
                hint.type_at(grey_row.planned)
                return True
        return False

    def _on_drag(self, point: Point) -> None:
        if self._is_on_grey:
            return
        self._catch_up()
        x, y = point
        press_x, press_y = self._press.point
        across = x - press_x
        is_vertical = abs(y - press_y) > max(self.grid.height * 0.7, abs(across))
        if is_vertical and self._steps is None:
            self._number = None  # it is a selection that happens to start on a number
        if self._number:
            steps = int(across / UNITS_A_STEP)
            if steps != (self._steps or 0):
                self._steps = steps
                finer = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
                self.editor.numbers.drag(self._number, steps, finer=finer)
            return
        self.offset = self.view.scroll.offset
        beyond_edge = y - pygame.math.clamp(y, self.rect.top, self.rect.bottom)
        if beyond_edge:
            self.scroll_to(self.offset + beyond_edge / 3)
        self._select_to(point)

    def _on_release(self) -> None:
        if self._steps is not None:
            self.editor.numbers.release()
            if not self._was_typing:  # the keys stay with the sketch
                self._ui.controls.give_keyboard(None)
        elif self._number:  # it was only clicked
            self._select_to(self._press.point)

    def _span_at(self, point: Point) -> Span:
        """The place, word or line at a point, according to the kind of press."""
        on_line_numbers = self._press.point[0] < self.left - 12
        clicks = 3 if on_line_numbers else self._press.clicks
        return clicked_span(self.buffer.text, self.index_at(point), clicks)

    def _select_to(self, point: Point) -> None:
        """Select from what was pressed to what is at this point, with both included."""
        # Keys may have made the text shorter since the press.
        first, last = (min(index, len(self.buffer.text)) for index in self._pressed_span)
        start, end = self._span_at(point)
        if start < first:
            self.buffer.select(last, start)
        else:
            self.buffer.select(first, max(end, last))
