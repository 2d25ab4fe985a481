"""Buttons, sliders and scrolling areas. Each paints itself and lists its control."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Literal

from pygame import FRect

from engine.api.recording.frame import Point
from engine.studio.ui.controls import Action, Control, Controls, ScrollArea, key_of
from engine.studio.ui.cutting import cut_right, cut_top
from engine.studio.ui.keys import Commands
from engine.studio.ui.pen import Pen
from engine.studio.ui.theme import BODY, Face, Theme

BUTTON_HEIGHT = 32
BUTTON_GAP = 6
CARD_RADIUS = 8
TRACK_HEIGHT = 5
KNOB_RADIUS = 8
SCROLL_BAR_WIDTH = 11
SHORTEST_THUMB = 24
# "primary" is the one obvious next thing to do, and "quiet" has no background until it is hovered.
ButtonStyle = Literal["plain", "primary", "quiet", "chosen"]
SliderStyle = Literal["plain", "primary", "dimmed"]


class Widgets:
    """What a panel paints with, called `ui`. A new one is made each time a panel is painted."""

    def __init__(
        self, pen: Pen, theme: Theme, controls: Controls, commands: Callable[[], Commands] = dict
    ) -> None:
        self.pen = pen
        self.theme = theme
        self.controls = controls
        self.listed: list[Control] = []  # the controls painted so far
        self._make_commands = commands
        self._area: ScrollArea | None = None  # that is being painted

    # These two are worked out only if they are used, as the stage is painted in every frame.

    @cached_property
    def commands(self) -> Commands:
        return self._make_commands()

    @cached_property
    def hovered(self) -> Hashable:
        """The key of the control that is held, or else under the mouse."""
        return key_of(self.controls.held or self.controls.hovered)

    def add(self, control: Control) -> bool:
        """List a control, ring it if it has the keyboard, and say whether it is in view."""
        control.area = self._area
        self.listed.append(control)
        if control.key == self.controls.focus and not control.keys:
            self.pen.outline(control.rect.inflate(6, 6), self.theme.text, 9)
        return self.in_view(control.rect)

    def in_view(self, rect: FRect) -> bool:
        """False if the rectangle is scrolled out of sight, so that it need not be painted."""
        return self._area is None or self._area.rect.colliderect(rect)

    def card(self, rect: FRect) -> None:
        """Paint the background of a panel."""
        self.pen.box(rect, self.theme.panel, CARD_RADIUS)

    def floating_card(self, rect: FRect) -> None:
        """Paint a card with a border, to lie over other things."""
        self.pen.box(rect.inflate(2, 2), self.theme.rule, CARD_RADIUS + 1)
        self.card(rect)

    def catch_clicks(self, key: Hashable, rect: FRect, click: Action | None = None) -> None:
        """Keep clicks in this rectangle from whatever is under it."""
        self.add(Control(key, rect.copy(), click=click, focusable=False))

    def note(self, room: FRect, text: str, background: str, colour: str = "") -> None:
        """Paint text in a coloured box, which is cut off the top of `room`."""
        width = room.width - 22
        box = cut_top(room, self.pen.height(text, width) + 14, gap=8)
        self.pen.box(box, background, CARD_RADIUS)
        self.pen.paragraph(text, (box.x + 11, box.y + 7), width, colour or self.theme.text)

    def paragraph(self, room: FRect, text: str, colour: str, face: Face, gap: float = 0) -> None:
        """Write wrapped text at the top of `room`, and cut it off that, with a gap under it."""
        cut_top(room, self.pen.paragraph(text, room.topleft, room.width, colour, face), gap)

    def button_width(self, label: str, face: Face = BODY) -> float:
        return round(self.pen.width(label, face)) + 2 * face.size

    def button(
        self,
        key: Hashable,
        rect: FRect,
        label: str,
        action: Action | None,
        style: ButtonStyle = "plain",
        tip: str = "",
        face: Face = BODY,
    ) -> None:
        """Paint a button. With no action, it is only its label, dimmed."""
        if not self.add(Control(key, rect, tip, click=action, focusable=action is not None)):
            return
        theme = self.theme
        is_hovered = key == self.hovered
        background = theme.raised
        colour = theme.text
        if action is None or (style == "quiet" and not is_hovered):
            background = ""
            colour = theme.muted
        elif style == "primary":
            background = theme.accent if is_hovered else theme.button
            colour = theme.on_button
        elif style == "chosen" or (style == "plain" and is_hovered):
            background = theme.hover
        if background:
            self.pen.box(rect, background, radius=7)
        self.pen.text(self.pen.fit(label, rect.width - 8, face), rect.center, colour, face, 0.5)

    def command_button(
        self, name: str, rect: FRect, style: ButtonStyle = "plain", label: str = ""
    ) -> None:
        """Paint a button for the command with this name, which is also the button's key."""
        command = self.commands[name]
        self.button(name, rect, label or command.label, command.action, style, command.tip)

    def progress_bar(self, rect: FRect, fraction: float, background: str, colour: str) -> FRect:
        """Paint a bar that is filled from the left. Returns the filled part."""
        filled = rect.move_to(width=rect.width * fraction)
        self.pen.box(rect, background, rect.height / 2)
        self.pen.box(filled, colour, rect.height / 2)
        return filled

    def slider(
        self,
        key: Hashable,
        rect: FRect,
        fraction: float,
        move: Callable[[float], object] | None,
        nudge: Callable[[int], object] | None = None,
        release: Action | None = None,
        style: SliderStyle = "plain",
        tip: str = "",
    ) -> None:
        """Paint a slider. `move` gets a fraction from 0 to 1; with none, it is a bare track."""
        track = rect.inflate(-2 * KNOB_RADIUS, TRACK_HEIGHT - rect.height)

        def drag(point: Point) -> None:
            if move:
                move(min(max((point[0] - track.x) / track.width, 0), 1))

        control = Control(
            key, rect, tip, drag=drag, nudge=nudge, release=release, focusable=move is not None
        )
        if not self.add(control):
            return
        theme = self.theme
        if move is None:
            self.pen.box(track, theme.raised, TRACK_HEIGHT / 2)
        elif style == "dimmed":
            filled = self.progress_bar(track, fraction, theme.rule, theme.rule)
            self.pen.dot(filled.midright, TRACK_HEIGHT, theme.rule)
        else:
            colour = theme.button if style == "primary" else theme.muted
            filled = self.progress_bar(track, fraction, theme.rule, colour)
            self.pen.dot(filled.midright, KNOB_RADIUS, theme.text)

    @contextmanager
    def scrolling(self, key: Hashable, rect: FRect) -> Iterator[ScrollArea]:
        """Scroll what the block paints in `area.page()`. The block must set `area.content`."""
        area = ScrollArea(key, rect, round(self.controls.scrolled.get(key, 0)))
        background = Control(("scroll", key), rect, area=area)  # takes the wheel between controls
        self.listed.append(background)
        self._area = area
        with self.pen.clipped(rect):
            yield area
        self._area = None
        background.focusable = area.content > rect.height or area.offset > 0
        if background.key == self.controls.focus:
            self.pen.outline(rect, self.theme.text)
        if area.content > rect.height:
            scroll_to = partial(self.controls.scroll, area)
            self.listed.append(self.scroll_bar(area, scroll_to, self.theme.muted))

    def scroll_bar(
        self, area: ScrollArea, scroll_to: Callable[[float], object], colour: str
    ) -> Control:
        """Paint a bar down the right of an area that overflows. The caller lists its control."""
        bar = cut_right(area.rect.copy(), SCROLL_BAR_WIDTH)
        thumb_height = min(max(SHORTEST_THUMB, bar.height**2 / area.content), bar.height - 1)
        travel = bar.height - thumb_height
        largest_offset = area.content - bar.height
        thumb_top = bar.y + travel * min(area.offset / largest_offset, 1)
        self.pen.box(FRect(bar.x + 4, thumb_top, 4, thumb_height), colour, 2)

        def drag(point: Point) -> None:
            scroll_to((point[1] - bar.y - thumb_height / 2) / travel * largest_offset)

        return Control(("bar", area.key), bar, drag=drag, focusable=False, area=area)
