"""Where each panel goes, in layout units. The window is never less than SMALLEST of them."""

import math
from dataclasses import dataclass

from pygame import FRect

SMALLEST, USUAL = (1280, 650), (1280, 800)
MARGIN, GAP, HEADER, SIDE, STAGE, ENERGY = 12, 8, 52, 300, 480, 250


def zoom_for(width: int, height: int, density: float) -> float:
    """Pixels a unit: a small window shrinks everything, and a large one enlarges it."""
    largest = min(width / SMALLEST[0], height / SMALLEST[1])
    roomy = max(density, math.floor(min(width / USUAL[0], height / USUAL[1]) * 8) / 8)
    return max(min(roomy, math.floor(largest * 40) / 40), 0.25)


@dataclass(frozen=True)
class Layout:
    header: FRect
    lesson: FRect
    stage: FRect
    transport: FRect
    views: FRect
    code: FRect | None
    plot: FRect | None
    energy: FRect | None


def lay_out(window: FRect, views: set[str]) -> Layout:
    width, height = int(window.width), int(window.height)
    left, right, bottom = MARGIN + SIDE + GAP, width - MARGIN, height - MARGIN
    plot = energy = None
    if views & {"plot", "energy"}:
        strip = FRect(left, 0, right - left, min(220, round(height * 0.22)))
        strip.bottom, bottom = bottom, int(bottom - strip.height - GAP)
        if "energy" in views:
            energy = (
                FRect(right - ENERGY, strip.y, ENERGY, strip.height) if "plot" in views else strip
            )
        if "plot" in views:
            plot = FRect(
                strip.topleft, (strip.width - (ENERGY + GAP if energy else 0), strip.height)
            )
    stage_height = bottom - HEADER - 64 - GAP
    column = max(STAGE, min(stage_height, right - left - GAP - 460))
    transport = FRect(left, bottom - 64, column, 64)
    bar = FRect(transport.right + GAP, bottom - 64, right - transport.right - GAP, 64)
    code = None
    if "code" in views:
        bar = FRect(bar.x, bottom - 40, bar.width, 40)
        code = FRect(bar.x, HEADER, bar.width, bar.top - GAP - HEADER)
    return Layout(
        header=FRect(0, 0, width, HEADER),
        lesson=FRect(MARGIN, HEADER, SIDE, height - HEADER - MARGIN),
        stage=FRect(left, HEADER, column if code else right - left, stage_height),
        transport=transport,
        views=bar,
        code=code,
        plot=plot,
        energy=energy,
    )
