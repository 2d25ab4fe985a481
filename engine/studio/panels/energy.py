"""Bars for where the energy is, and the error that the time step makes in their total."""

import math

from pygame import FRect

from engine.studio.desk import Desk
from engine.studio.panels.overlays import STRAYED
from engine.studio.theme import BLUE, GREEN, MUTED, ORANGE, PANEL, PURPLE, RAISED, SMALL, TEXT
from engine.studio.widgets import Widgets

BARS = {"motion": GREEN, "spring": BLUE, "height": ORANGE, "heat": PURPLE, "total": MUTED}


def paint_energy(ui: Widgets, desk: Desk, rect: FRect) -> None:
    pen, session = ui.pen, desk.session
    pen.box(rect, PANEL, 8)
    pen.text("Energy", (rect.x + 14, rect.y + 19), TEXT)
    entry, sketch = session.entry, session.live.sketch
    if entry is None or sketch is None:
        pen.paragraph(
            f"{STRAYED}, so these bars would be wrong.",
            (rect.x + 14, rect.y + 36),
            rect.width - 28,
            MUTED,
        )
        return
    parts = (*entry.chain.energies(sketch.api.height), entry.heat)
    amounts = (*parts, sum(parts))
    if not math.isfinite(amounts[-1]):
        return
    error = round(entry.step_error(), 3) + 0.0  # never -0.0
    words = f"timeStep's error {error:+.1%}" if abs(error) < 10 else "timeStep's error is huge"
    pen.text(words, (rect.right - 14, rect.y + 20), MUTED, SMALL, align=1)

    # The scale only grows, until the account is opened afresh.
    peaks = session.peaks
    if peaks.get("opened") != entry.origin_frame:
        peaks.update(opened=entry.origin_frame, most=1e-9, least=0)
    peaks.update(most=max(peaks["most"], *amounts), least=min(peaks["least"], *amounts))
    area = FRect(rect.x + 10, rect.y + 40, min(rect.width - 20, 400), rect.height - 64)
    scale = area.height / (peaks["most"] - peaks["least"])
    base, lane = area.y + peaks["most"] * scale, area.width / len(BARS)
    pen.box(FRect(area.x, base, area.width, 1), RAISED)
    for place, ((name, colour), amount) in enumerate(zip(BARS.items(), amounts, strict=True)):
        x = area.x + lane * (place + 0.5)
        pen.box(FRect(x - 14, base - max(amount, 0) * scale, 28, abs(amount) * scale), colour, 3)
        pen.text(name, (x, area.bottom + 11), MUTED, SMALL, align=0.5)
    opening = base - sum(entry.origin.energies(sketch.api.height)) * scale
    pen.dashes(area.right - lane + 4, area.right + 2, opening, TEXT)  # what the total should be
