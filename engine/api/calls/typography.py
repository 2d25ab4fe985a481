"""Text: choosing a font, measuring and laying out lines."""

import numbers
from typing import Any

from engine.api.basics.checks import describe, find_file, in_range, one_of, wrong_count
from engine.api.basics.constants import BASELINE, BOTTOM, CENTER, LEFT, RIGHT, TOP
from engine.api.basics.declare import forms
from engine.api.calls.shapes import to_box
from engine.api.recording import fonts
from engine.api.recording.font_files import find_installed
from engine.api.recording.fonts import PFont
from engine.api.recording.frame import Box, TextOp
from engine.api.recording.recorder import OP_BYTES, CallGroup
from engine.errors import BadType, BadValue

LEADING = 1.275  # the distance between lines, over the height of their letters
# For each alignment, the share of the text that lies left of its x or above its y.
SHARE = {LEFT: 0.0, TOP: 0.0, BASELINE: 0.0, CENTER: 0.5, RIGHT: 1.0, BOTTOM: 1.0}
MAX_CHARACTERS = 100_000


class Typography(CallGroup):
    @forms("message, x, y", "message, x, y, w, h")
    def text(self, message: Any, x: float, y: float, *size: float) -> None:
        """Write text or a number in the fill colour. Given a box, the words wrap inside it."""
        recorder = self._recorder
        if size and len(size) != 2:
            raise wrong_count("text", "3 or 5", (message, x, y, *size))
        if not recorder.drawing:
            return
        if size:
            if numbers := recorder.finite("text", (x, y, *size)):
                box = to_box(recorder.style.rect_mode, numbers)
                self._write_in_box(_as_text(message).split("\n"), box)
        elif point := recorder.finite_two("text", x, y):
            x, y = point
            lines = _as_text(message).split("\n")
            if recorder.style.align_y != BASELINE:
                y += self._to_first_baseline(len(lines))
            self._write(lines, x, y)

    def _to_first_baseline(self, line_count: int) -> float:
        """How far down from its y textAlign() puts the first line of a text."""
        style = self._recorder.style
        ascent, descent = fonts.heights(style.font.path)
        share = SHARE[style.align_y]
        drop = -descent if style.align_y == BOTTOM else ascent * (1.0 - share)
        other_lines = self._leading() * (line_count - 1) if line_count > 1 else 0.0
        return drop * style.text_size - share * other_lines

    def _write_in_box(self, lines: list[str], box: Box) -> None:
        """Wrap the lines, and write the rows that fit."""
        left, top, right, bottom = box
        style = self._recorder.style
        ascent = self.textAscent()
        descent = self.textDescent()
        leading = self._leading()
        room = bottom - top - ascent - descent  # from the first baseline to the lowest that fits
        rows = [row for line in lines for row in self._wrap(line, right - left)]
        rows = [row for index, row in enumerate(rows) if index * leading <= room]
        spare = room - leading * (len(rows) - 1)
        if style.align_y == CENTER:
            spare += descent  # as in Processing, centring ignores what hangs below the baseline
        x = left + SHARE[style.align_x] * (right - left)
        self._write(rows, x, top + ascent + SHARE[style.align_y] * spare)

    def _wrap(self, line: str, width: float) -> list[str]:
        """A line as rows, broken at spaces, or inside a word that is wider than the box."""
        style = self._recorder.style
        glyphs = fonts.glyphs(style.font.path)
        rows = []
        start = 0  # where the present row starts in the line
        used = 0.0  # its width so far
        for index, character in enumerate(line):
            used += glyphs[character].advance * style.text_size
            if used > width and character != " " and index > start:
                space = line.rfind(" ", start, index)
                end = space + 1 if space > start else index
                rows.append(line[start:end].rstrip(" "))
                start = end
                used = self.textWidth(line[end : index + 1])
        return [*rows, line[start:]]

    def _write(self, lines: list[str], x: float, y: float) -> None:
        """Write lines, the first with its baseline at y."""
        recorder = self._recorder
        style = recorder.style
        font = style.font.path
        size = style.text_size
        share = SHARE[style.align_x]
        for line in lines:
            if line and style.fill:
                # Measuring takes time, so it is skipped where it would add 0.
                left = x - share * size * fonts.line_width(font, line) if share else x
                op: TextOp = ("text", recorder.matrix, style.fill, font, size, line, left, y)
                recorder.add(op, OP_BYTES + len(line))
            if len(lines) > 1:
                y += self._leading()

    def _leading(self) -> float:
        """The distance from one baseline to the next."""
        leading = self._recorder.style.leading
        return LEADING * (self.textAscent() + self.textDescent()) if leading is None else leading

    def textSize(self, size: float) -> None:
        """Set the height of text, in pixels."""
        if (checked := self._recorder.finite_one("textSize", size)) is not None:
            style = self._recorder.style
            style.text_size = checked if checked > 0.0 else 0.0
            style.leading = None

    def textLeading(self, distance: float) -> None:
        """Set the distance between lines of text, until the next textSize()."""
        if (checked := self._recorder.finite_one("textLeading", distance)) is not None:
            self._recorder.style.leading = checked

    def textAlign(self, horizontal: int, vertical: int = BASELINE) -> None:
        """Set which part of text is at x (LEFT, CENTER, RIGHT) and y (TOP, CENTER, BOTTOM)."""
        style = self._recorder.style
        align_x = one_of("textAlign", horizontal, "LEFT", "CENTER", "RIGHT")
        style.align_y = one_of("textAlign", vertical, "BASELINE", "TOP", "CENTER", "BOTTOM")
        style.align_x = align_x  # only now, so that a call that fails changes nothing

    def textWidth(self, message: Any) -> float:
        """How wide text would be, in pixels."""
        style = self._recorder.style
        lines = _as_text(message).split("\n")
        return style.text_size * max(fonts.line_width(style.font.path, line) for line in lines)

    def textAscent(self) -> float:
        """How far tall letters rise above the baseline."""
        style = self._recorder.style
        ascent, _ = fonts.heights(style.font.path)
        return style.text_size * ascent

    def textDescent(self) -> float:
        """How far letters such as p hang below the baseline."""
        style = self._recorder.style
        _, descent = fonts.heights(style.font.path)
        return style.text_size * descent

    def createFont(self, name: str, size: float = 12, smooth: bool = True) -> PFont:
        """Find a font by its name, or load a .ttf or .otf file that is beside the sketch."""
        if not isinstance(name, str):
            raise BadType(
                f"createFont() needs a font's name in quotes, not {describe(name)}.", name
            )
        size = in_range("createFont", "a size", size, 0)
        if name.lower().endswith((".ttf", ".otf", ".ttc")):
            path = str(find_file("createFont", self._recorder.folder, name))
        else:
            letters = "".join(filter(str.isalpha, name.lower()))
            path = fonts.BUNDLED.get(letters) or find_installed(name)
        if not path:
            self._recorder.warn(f'This computer has no font "{name}", so Noto Sans stands in.')
            path = fonts.DEFAULT_FONT.path
        try:
            fonts.heights(path)
        except OSError:
            raise BadValue(f'createFont() cannot read "{name}" as a font.') from None
        return PFont(name, size, path)

    def textFont(self, font: PFont, size: float | None = None) -> None:
        """Write in a font from createFont(), at its own size unless given another."""
        if not isinstance(font, PFont):
            raise BadType(f"textFont() needs a font from createFont(), not {describe(font)}.", font)
        self._recorder.style.font = font
        self.textSize(font.size if size is None else size)


def _as_text(message: Any) -> str:
    """What text() writes for any value."""
    if isinstance(message, str):
        return message[:MAX_CHARACTERS].replace("\r", "")
    if type(message) is int:  # the test below is slow
        return str(message)
    if type(message) is float or (
        isinstance(message, numbers.Real) and not isinstance(message, numbers.Integral)
    ):
        return f"{float(message): .3f}"  # as Processing shows them, with room for a minus sign
    return _as_text(str(message))
