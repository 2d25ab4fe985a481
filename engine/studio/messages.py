"""Problems and notices, as cards on the canvas and as lines in the terminal."""

import sys
import time

from pygame import FRect

from engine.live.live import LiveSketch
from engine.live.problem import Problem
from engine.studio.pen import Pen
from engine.studio.theme import ADVICE, BODY, CODE, ERROR_GROUND, HEADING, MUTED, RAISED, RED, TEXT


class Messages:
    def __init__(self) -> None:
        self.notice = ""
        self._until = 0.0
        self._printed: Problem | None = None

    def say(self, text: str) -> None:
        self.notice = text
        self._until = time.monotonic() + 2.5 + len(text) / 18  # time to read it

    def collect(self, live: LiveSketch, *others: list[str]) -> None:
        """Take in what is new, and let the old notice go."""
        fresh = list(dict.fromkeys(text for source in (live.notices, *others) for text in source))
        for source in (live.notices, *others):
            source.clear()
        if fresh:
            self.say("\n".join(fresh[-3:]))
            print(*fresh, sep="\n", file=sys.stderr)
        elif time.monotonic() > self._until:
            self.notice = ""
        if live.problem and live.problem != self._printed:
            print(live.problem, file=sys.stderr)
        self._printed = live.problem

    def paint_notice(self, pen: Pen, area: FRect) -> None:
        if self.notice:
            width = min(area.width - 40, max(map(pen.width, self.notice[:600].splitlines())) + 2)
            card = FRect(0, area.top + 8, width + 24, pen.height(self.notice, width) + 14)
            card.centerx = area.centerx
            pen.box(card, RAISED, 8)
            pen.paragraph(self.notice, (card.x + 12, card.y + 7), width)


def paint_problem(pen: Pen, area: FRect, problem: Problem, status: str, spare: float = 0) -> FRect:
    """A card at the top of the area, with `spare` height below its text for buttons."""
    parts = [
        (problem.place, RED, HEADING),
        (problem.text[:160], TEXT, CODE),
        (problem.cause[:500], TEXT, BODY),
        (problem.fix[:300], ADVICE, BODY),
        (status, MUTED, BODY),
    ]
    parts = [part for part in parts if part[0]]
    width = area.width - 44
    height = sum(pen.height(text, width, face) + 4 for text, _, face in parts) + 16 + spare
    card = FRect(area.x + 8, area.y + 8, area.width - 16, height)
    pen.box(card, ERROR_GROUND, 8)
    y = card.y + 10
    for text, colour, face in parts:
        y += pen.paragraph(text, (card.x + 14, y), width, colour, face) + 4
    return card
