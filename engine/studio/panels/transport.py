"""The bar under the canvas: Play, Rerun, Step a line, the timeline, the clock and Views."""

from pygame import FRect

from engine.numerals import brief
from engine.studio.state.session import Session
from engine.studio.state.workspace import Workspace
from engine.studio.ui.cutting import cut_left, cut_right, cut_top
from engine.studio.ui.theme import SMALL
from engine.studio.ui.widgets import BUTTON_GAP, ButtonStyle, Widgets

BUTTON_WIDTH = 66
LINE_BUTTON_WIDTH = 92
STEP_BUTTON_WIDTH = 20
CLOCK_WIDTH = 76
CLOCK_LEADING = 14
ONE_ROW_HEIGHT = 44
# A narrower bar has the timeline in a row of its own, over the buttons.
ONE_ROW_WIDTH = 560
TIMELINE_ROW_HEIGHT = 24


def transport_height(width: float) -> float:
    return ONE_ROW_HEIGHT + (TIMELINE_ROW_HEIGHT if width < ONE_ROW_WIDTH else 0)


def paint_transport(ui: Widgets, workspace: Workspace, rect: FRect) -> None:
    session = workspace.session
    ui.card(rect)
    row = rect.inflate(-12, -12)
    timeline = row  # what the buttons leave of it
    if rect.width < ONE_ROW_WIDTH:
        timeline = cut_top(row, TIMELINE_ROW_HEIGHT).move(0, -2)
    width = min(BUTTON_WIDTH, (row.width - LINE_BUTTON_WIDTH) / 3 - BUTTON_GAP)
    ui.command_button("play", cut_left(row, width, BUTTON_GAP))
    ui.command_button("rerun", cut_left(row, width, BUTTON_GAP))
    ui.command_button("line", cut_left(row, LINE_BUTTON_WIDTH, BUTTON_GAP), _line_style(workspace))
    views = cut_right(row, width, BUTTON_GAP)
    beside = row if row.width >= CLOCK_WIDTH else timeline  # the clock always has a place
    _paint_clock(ui, session, cut_right(beside, CLOCK_WIDTH, BUTTON_GAP))
    # Their places are kept while it plays, so that the timeline does not move when pressed.
    back = cut_left(timeline, STEP_BUTTON_WIDTH, BUTTON_GAP)
    forward = cut_right(timeline, STEP_BUTTON_WIDTH, BUTTON_GAP)
    if not session.is_playing:
        ui.command_button("step back", back, "quiet", "‹")
        ui.command_button("step", forward, "quiet", "›")
    _paint_timeline(ui, session, timeline)
    ui.command_button("views", views)  # last, as Tab follows the painting order


def _line_style(workspace: Workspace) -> ButtonStyle:
    """Step a line is lit while it is in use, and once a step that asks for it has been met."""
    guide = workspace.on_step
    is_asked_for = guide and guide.step.step_a_line and (guide.is_met or not guide.step.judged)
    return "primary" if is_asked_for or workspace.session.report.place else "plain"


def _paint_timeline(ui: Widgets, session: Session, rect: FRect) -> None:
    timeline = session.report.timeline
    span = timeline.last - timeline.first

    def move(fraction: float) -> None:
        session.seek(timeline.first + round(fraction * span))

    ui.slider(
        "timeline",
        rect,
        fraction=(timeline.frame - timeline.first) / span if span else 1,
        move=None if timeline.obstacle else move,
        nudge=lambda steps: session.seek(timeline.frame + steps),
        tip=timeline.obstacle or "Drag to go back in time",
    )


def _paint_clock(ui: Widgets, session: Session, rect: FRect) -> None:
    """Paint the time, if the sketch has a time step, over the frame number."""
    timeline = session.report.timeline
    lines = [f"frame {timeline.frame}"]
    if (time := timeline.time) is not None:
        lines.insert(0, f"t = {time:.1f}" if 1 <= time < 1e5 else f"t = {brief(time)}")
        if clock := session.report.readings.clock:
            lines[0] = f"{lines[0]} {clock.unit}".rstrip()
    if session.speed != 1:
        lines[0] += f"  {session.speed:g}×"
    y = rect.centery - CLOCK_LEADING * (len(lines) - 1) / 2
    for line in lines:
        ui.pen.text(ui.pen.fit(line, rect.width + 4, SMALL), (rect.x, y), ui.theme.muted, SMALL)
        y += CLOCK_LEADING
