"""Arrows, the resting line, the trail and the forecast, read from the sketch's own variables."""

import math
from dataclasses import replace
from itertools import cycle
from typing import Any

import numpy as np
from pygame import FRect

from engine.course.lessons import Vector
from engine.course.physics import Array, Constants, points
from engine.numerals import brief
from engine.studio.pen import Pen
from engine.studio.session import Session
from engine.studio.theme import ARROW_INKS, GUIDE_INK, ORANGE, SMALL, VELOCITY_INK

LONGEST_ARROW = 0.14  # of the canvas's height
LANES = (27, -27, 88, -88)  # from the mass, with room for a label between
MOST_ARROWS = 8  # masses
TRAIL_FRAMES = 120
STRAYED = "Your code has gone beyond this lesson's equations"


def last_point(values: dict[str, Any], vector: Vector) -> tuple[float, float]:
    """Where the last mass is. Noted among the frame's values, as trails ask again and again."""
    if (known := values.get(f"#{vector}")) is None:
        found = points(values, vector)
        known = values[f"#{vector}"] = (
            (math.nan,) * 2 if found is None else tuple(found[-1].tolist())
        )
    return known


class Overlays:
    def __init__(self, pen: Pen, session: Session, canvas: FRect, size: tuple[int, int]) -> None:
        self._pen, self._session, self._canvas = pen, session, canvas
        self._labels: list[FRect] = []
        # They are drawn in the coordinates that draw() left, so they follow a zoomed view.
        a, b, c, d, e, f = session.now.picture.matrix if session.now else (1, 0, 0, 1, 0, 0)
        scale = canvas.width / size[0]
        self._turn = np.array([[a, b], [c, d]]) * scale
        self._shift = np.array([e, f]) * scale + canvas.topleft

    def paint(self) -> None:
        session, motion = self._session, self._session.motion
        if motion is None or session.now is None:
            return
        values, views, history = session.now.values, session.views, session.live.history
        if (position := points(values, motion.position)) is None:
            return
        masses = self._shown(position)
        if "rest" in views:
            self._paint_rest()
        if "trail" in views:
            past = history.moments[max(0, history.cursor - TRAIL_FRAMES) : history.cursor + 1]
            self._paint_path(
                [it.values for it in past if it.frame_count % 4 == 0], motion.position, ORANGE
            )
        self._paint_path(session.ahead[3::4], motion.position, GUIDE_INK)
        arrows = dict(motion.forces) if "forces" in views else {}
        self._paint_arrows(masses, "force", list(zip(arrows, arrows.values(), cycle(ARROW_INKS))))
        if "velocity" in views:
            self._paint_arrows(masses, "velocity", [("velocity", motion.velocity, VELOCITY_INK)])
        self._paint_edge_marker(masses[-1], position[-1])

    def _shown(self, places: Array) -> Array:
        with np.errstate(all="ignore"):
            return np.asarray(np.nan_to_num(places @ self._turn + self._shift).clip(-1e4, 1e4))

    def _paint_rest(self) -> None:
        session, canvas = self._session, self._canvas
        if (entry := session.entry) is None or (sketch := session.live.sketch) is None:
            note = f"No resting line. {STRAYED}."
            self._pen.paragraph(
                note, (canvas.x + 8, canvas.y + 6), canvas.width - 16, GUIDE_INK, SMALL
            )
            return
        chain = replace(
            entry.chain, constants=Constants.of(sketch.program.namespace, sketch.script)
        )
        if (rest := chain.resting_place()) is not None:
            y = float(self._shown(rest)[-1, 1])
            self._pen.dashes(canvas.x + 8, canvas.right - 8, y, GUIDE_INK)
            self._pen.text(
                f"rest {brief(rest[-1, 1])}", (canvas.right - 10, y - 10), GUIDE_INK, SMALL, 1
            )

    def _paint_path(self, frames: list[dict[str, Any]], position: Vector, colour: str) -> None:
        if frames:
            places = np.array([last_point(values, position) for values in frames])
            self._pen.dots(self._shown(places[np.isfinite(places).all(axis=1)]), 1.4, colour)

    def _paint_arrows(
        self, masses: Array, kind: str, arrows: list[tuple[str, Vector, str]]
    ) -> None:
        """All arrows of one kind share a scale, set by the longest seen lately."""
        session = self._session
        values = session.now.values if session.now else {}
        found = [(name, points(values, vector), ink) for name, vector, ink in arrows]
        usable = [
            (name, it, ink)
            for name, it, ink in found
            if it is not None and len(it) in (1, len(masses))
        ]
        longest = max((float(abs(it).max()) for _, it, _ in usable), default=0)
        fading = session.peaks.get(kind, 0) * (0.9995 if session.is_running else 1)
        peak = session.peaks[kind] = max(fading, longest, 20 if kind == "velocity" else 1e-9)
        for place, (name, vectors, ink) in enumerate(usable):
            # Side by side, as forces along one line would hide each other.
            is_alone = kind == "force" or "forces" not in session.views
            lane = LANES[place % len(LANES)] if is_alone else LANES[-1]
            starts = masses + np.array([lane if len(masses) == 1 else lane / 2, 0])
            ends = starts + vectors * (LONGEST_ARROW * self._canvas.height / peak)
            every = math.ceil(len(masses) / MOST_ARROWS)
            for start, end in zip(starts[::-every].tolist(), ends[::-every].tolist(), strict=True):
                if math.dist(start, end) > 2:
                    self._pen.arrow(start, end, ink)
            if math.dist(starts[-1], ends[-1]) > 2:
                self._paint_label(name, ink, starts[-1], ends[-1], on_left=lane < 0)

    def _paint_label(self, name: str, ink: str, start: Array, end: Array, *, on_left: bool) -> None:
        """Beside the arrow's tip, on the canvas, and clear of the labels before it."""
        if not self._canvas.collidepoint(*start):
            return
        label = FRect(0, 0, self._pen.width(name, SMALL), 14)
        if on_left:
            label.midright = min(start[0], end[0]) - 8, end[1]
        else:
            label.midleft = max(start[0], end[0]) + 8, end[1]
        label.clamp_ip(self._canvas.inflate(-8, -4))
        while label.collidelist(self._labels) >= 0:
            label.y -= 7
        self._labels.append(label)
        self._pen.text(name, label.midleft, ink, SMALL)

    def _paint_edge_marker(self, shown: Array, place: Array) -> None:
        canvas = self._canvas
        if canvas.inflate(24, 24).collidepoint(*shown):
            return
        inside = canvas.inflate(-12, -12)
        tip = np.clip(shown, inside.topleft, inside.bottomright)
        way = (shown - tip) / math.dist(shown, tip)
        self._pen.arrow((tip - way * 22).tolist(), tip.tolist(), ORANGE)
        label = f"at {brief(place[0])}, {brief(place[1])}. Rerun brings it back."
        x, y = np.clip(
            tip - way * 34,
            (canvas.x + 120, canvas.y + 12),
            (canvas.right - 120, canvas.bottom - 12),
        )
        self._pen.text(label, (x, y), GUIDE_INK, SMALL, 0.5)
