"""A variable against time, or position against velocity: past, last run, exact, and to come."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from pygame import FRect

from engine.course.lessons import paths_in
from engine.course.physics import Array
from engine.live.history import Moment
from engine.live.readings import flatten, number_at, root_of
from engine.studio.background import AHEAD_FRAMES
from engine.studio.desk import Desk
from engine.studio.panels.axes import Axes
from engine.studio.panels.overlays import last_point
from engine.studio.panels.views import view_switch
from engine.studio.pen import Pen
from engine.studio.session import Session
from engine.studio.theme import BLUE, FAINT, MUTED, ORANGE, PANEL, SMALL, TEXT
from engine.studio.widgets import Widgets

PAST_FRAMES = 400


@dataclass
class Curve:
    name: str
    xs: Array
    ys: Array


def plottable(session: Session) -> list[str]:
    """Every number in this frame's variables, those that move first."""
    values = session.now.values if session.now else {}
    script = session.live.script
    names = [
        path
        for name, value in values.items()
        if name.isidentifier()
        for path, _ in flatten(name, value)
    ]
    return sorted(names, key=lambda name: bool(script and name in script.constants))


def paint_plot(ui: Widgets, desk: Desk, rect: FRect) -> None:
    pen, session, motion = ui.pen, desk.session, desk.session.motion
    pen.box(rect, PANEL, 8)
    session.plotted = session.plotted or next(iter(plottable(session)), "")
    phase = motion is not None and "phase" in session.views
    axis = _axis_of(session)
    name = session.plotted or "Choose a variable"
    button = FRect(rect.x + 8, rect.y + 7, min(ui.button_width(name), 200), 24)
    ui.button(
        "plotted", button, name, partial(desk.toggle_dialog, "variables"), tip="Choose what to plot"
    )
    if motion:
        view_switch(ui, desk, "phase", (rect.right - 68, button.y))
        if motion.equations and isinstance(motion.position, list):
            view_switch(ui, desk, "exact", (rect.right - 130, button.y))

    past, last = _recent(session)
    first = past[0].frame_count if past else 0
    frames = np.arange(session.frame + 1, session.frame + 1 + len(session.ahead), dtype=float)
    curves = [
        _curve(session, "last run", [it.values for it in last], _frames(last), phase),
        _curve(session, "this run", [it.values for it in past], _frames(past), phase),
        _curve(session, "what comes next", session.ahead, frames, phase),
    ]
    note = _add_exact(session, curves, first, phase) if "exact" in session.views else ""
    curves = [curve for curve in curves if len(curve.xs) > 1]
    _paint_legend(
        pen,
        [it.name for it in curves],
        note,
        FRect(button.topright, (rect.right - 136 - button.right, 24)),
    )

    across = np.array(
        [first, max(first + PAST_FRAMES, session.frame + AHEAD_FRAMES * bool(session.ahead))]
    )
    area = FRect(rect.x + 58, rect.y + 38, rect.width - 72, rect.height - 62)
    axes = Axes(
        area,
        np.concatenate([[0], *(it.xs for it in curves)]) if phase else across,
        np.concatenate([[], *(it.ys for it in curves)]),
        downward=axis == 1 and (phase or _is_position(session)),  # as on the canvas
    )
    axes.paint(pen, f"velocity{'XY'[axis]} (across), position{'XY'[axis]}" if phase else "frame")
    with pen.clipped(area.inflate(8, 8)):
        if not phase:
            _paint_changes(pen, axes, past)
        for curve in curves:
            _paint_curve(pen, axes.place(curve.xs, curve.ys), curve.name)


def _recent(session: Session) -> tuple[list[Moment], list[Moment]]:
    """The frames in view, of this run and of the last."""
    history, last = session.live.history, session.live.previous_run
    past = history.moments[max(0, history.cursor - PAST_FRAMES) : history.cursor + 1]
    start = past[0].frame_count - last[0].frame_count if past and last else 0
    return past, last[max(start, 0) : max(start + PAST_FRAMES + 1, 0)]


def _frames(moments: list[Moment]) -> Array:
    return np.array([moment.frame_count for moment in moments], dtype=float)


def _curve(
    session: Session, name: str, values: Sequence[dict[str, Any]], frames: Array, phase: bool
) -> Curve:
    if phase and (motion := session.motion):
        axis = _axis_of(session)
        xs, ys = (
            [last_point(it, vector)[axis] for it in values]
            for vector in (motion.velocity, motion.position)
        )
        return Curve(name, np.array(xs), np.array(ys))
    path, key = session.plotted, f"#{session.plotted}"
    for frame in values:
        if key not in frame:  # noted among the frame's values, as it is asked for at every paint
            frame[key] = number_at(frame, path)
    return Curve(name, frames, np.array([frame[key] for frame in values]))


def _axis_of(session: Session) -> int:
    """0 if what is plotted is sideways motion, else 1."""
    vectors = (session.motion.position, session.motion.velocity) if session.motion else ()
    sideways = [it[0] for it in vectors if isinstance(it, list)]
    return int(session.plotted not in sideways and not session.plotted.endswith(("[0]", ".x")))


def _is_position(session: Session) -> bool:
    position = session.motion.position if session.motion else []
    return root_of(session.plotted) in paths_in(position)


def _add_exact(session: Session, curves: list[Curve], first: int, phase: bool) -> str:
    """Add the exact solution since the last drag or tweak, or say why there is none."""
    entry, motion = session.entry, session.motion
    if entry is None or motion is None or len(entry.chain.position) > 1:
        return "no exact curve: your code differs"
    if not (phase or _is_position(session) or session.plotted in motion.velocity):
        return "exact is for position and velocity"
    frames = np.arange(max(first, entry.origin_frame), session.frame + len(session.ahead) + 1.0)
    position, velocity = entry.origin.exact(_axis_of(session), frames - entry.origin_frame)
    xs, ys = (
        (velocity, position) if phase else (frames, position if _is_position(session) else velocity)
    )
    curves.append(Curve("exact", xs, ys))
    return ""


def _paint_curve(pen: Pen, places: Array, name: str) -> None:
    """Each kind has its own pattern as well as its own colour."""
    match name:
        case "last run":
            pen.curve(places, FAINT)
        case "this run":
            pen.curve(places, ORANGE, bold=True)
            pen.dots(places[-1:], 3.5, TEXT)
        case "exact":
            pen.dotted(places, BLUE, 1, 3)
        case _:
            pen.dotted(places, ORANGE, 1.6, 7)


def _paint_legend(pen: Pen, names: list[str], note: str, area: FRect) -> None:
    x = area.x + 14
    with pen.clipped(area):
        for name in names:
            _paint_curve(
                pen, np.column_stack([x + np.arange(0, 17, 1.5), [area.centery] * 12]), name
            )
            x += 24 + pen.text(name, (x + 24, area.centery), MUTED, SMALL) + 12
        pen.text(pen.fit(note, max(area.right - x, 12), SMALL), (x, area.centery), MUTED, SMALL)


def _paint_changes(pen: Pen, axes: Axes, past: list[Moment]) -> None:
    """One mark for each edit or drag of a slider, however many frames it lasted."""
    last, label_end = -100, 0.0
    for moment in past:
        if moment.note:
            if moment.frame_count - last > 20:
                x = float(axes.place(np.array([moment.frame_count]), np.zeros(1))[0, 0])
                pen.box(FRect(x, axes.rect.y, 1, axes.rect.height), MUTED)
                if x > label_end:
                    label_end = (
                        x
                        + 8
                        + pen.text(
                            pen.fit(moment.note, 140, SMALL), (x + 4, axes.rect.y + 4), MUTED, SMALL
                        )
                    )
            last = moment.frame_count
