"""The timeline, and the buttons that move along it."""

from pygame import FRect

from engine.studio.actions import command_button
from engine.studio.desk import Desk
from engine.studio.theme import MUTED, PANEL, SMALL
from engine.studio.widgets import Widgets


def paint_transport(ui: Widgets, desk: Desk, rect: FRect) -> None:
    pen, session = ui.pen, desk.session
    history, y = session.live.history, rect.y + 28
    pen.box(rect, PANEL, 8)
    label, style = ("Pause", "plain") if session.playing else ("Play", "primary")
    x = command_button(ui, desk, "play", (rect.x + 10, y), label=label, style=style, width=62).right
    for name in ("step back", "step", "rerun"):
        x = command_button(ui, desk, name, (x + 6, y)).right
    command_button(ui, desk, "speed", (x + 6, y), label=f"{session.speed:g}×", width=54)
    pen.text(f"frame {session.frame}", (rect.right - 14, y + 14), MUTED, align=1)

    if history.obstacle:
        words = pen.fit(history.obstacle, rect.width - 28, SMALL)
        pen.text(words, (rect.x + 14, rect.y + 14), MUTED, SMALL)
    elif history.moments:
        first, last = history.moments[0].frame_count, history.moments[-1].frame_count
        seconds = (last - first) * session.speed / session.rate
        pen.text(f"{seconds:.1f} s kept", (rect.right - 14, rect.y + 14), MUTED, SMALL, align=1)
        ui.slider(
            "timeline",
            FRect(rect.x + 8, rect.y + 6, rect.width - 92, 16),
            (session.frame - first) / (last - first) if last > first else 1,
            lambda fraction: session.seek(round(first + fraction * (last - first))),
            lambda steps: session.seek(session.frame + steps),
            tip="Drag to go back in time",
        )
