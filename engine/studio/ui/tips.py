"""Text that floats over the panels: a control's tooltip, and a passing notice."""

from pygame import FRect

from engine.studio.ui.controls import Control
from engine.studio.ui.widgets import CARD_RADIUS, Widgets

WIDEST_TIP = 340
TALLEST_SMALL_CONTROL = 80  # a tip may cover a taller one, such as the code
TIP_DISTANCES = (6, 45, 100)  # from the control, in order of preference


def paint_tip(ui: Widgets, control: Control) -> FRect:
    """Paint the control's tip where it hides least of the small controls, and return its box."""
    subject = control.rect
    if subject.height > TALLEST_SMALL_CONTROL:  # the code's tip is for the word under the mouse
        subject = FRect(0, 0, 16, 24).move_to(center=ui.controls.mouse)
    obstacles = [subject, *_small_controls(ui)]

    def area_hidden(place: FRect) -> float:
        return sum(overlap.width * overlap.height for overlap in map(place.clip, obstacles))

    width = _text_width(ui, control.tip, WIDEST_TIP)
    box = FRect(0, 0, width + 20, ui.pen.height(control.tip, width) + 10)
    places = []
    for distance in TIP_DISTANCES:
        ring = subject.inflate(2 * distance, 2 * distance)
        places += [
            box.move_to(midtop=ring.midbottom),
            box.move_to(midbottom=ring.midtop),
            box.move_to(midleft=ring.midright),
            box.move_to(midright=ring.midleft),
        ]
    window = ui.pen.bounds.inflate(-8, -8)
    box = min((place.clamp(window) for place in places), key=area_hidden)
    ui.pen.box(box, ui.theme.hover, radius=6)
    ui.pen.paragraph(control.tip, (box.x + 10, box.y + 5), width, ui.theme.text)
    return box


def _small_controls(ui: Widgets) -> list[FRect]:
    rects = (control.rect for control in ui.controls.reachable())
    return [rect for rect in rects if rect.height <= TALLEST_SMALL_CONTROL]


def paint_notice(ui: Widgets, text: str, area: FRect) -> None:
    """Paint a notice at the top of the area, in the middle."""
    width = _text_width(ui, text[:600], area.width - 24)  # measuring a long one would be slow
    box = FRect(0, 0, width + 24, ui.pen.height(text, width) + 14).move_to(midtop=area.midtop)
    ui.pen.box(box, ui.theme.raised, CARD_RADIUS)
    ui.pen.paragraph(text, (box.x + 12, box.y + 7), width, ui.theme.text)


def _text_width(ui: Widgets, text: str, limit: float) -> float:
    """A width that no line of the text has to wrap in, or else the limit."""
    return min(max(map(ui.pen.width, text.split("\n"))) + 2, limit)
