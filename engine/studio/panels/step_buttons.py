"""The buttons of a step's card: Back, help with the step, and the way on."""

from functools import partial

from pygame import FRect

from engine.studio.state.guide import Guide
from engine.studio.state.workspace import Workspace
from engine.studio.ui.cutting import cut_left, cut_right
from engine.studio.ui.theme import SMALL
from engine.studio.ui.widgets import BUTTON_GAP, ButtonStyle, Widgets

QUIET_BUTTON_WIDTH = 54


def paint_step_buttons(ui: Widgets, workspace: Workspace, guide: Guide, row: FRect) -> None:
    """Paint Back, then whatever helps with this step, and the way on at the right."""

    def place_for(label: str) -> FRect:
        return cut_left(row, ui.button_width(label), BUTTON_GAP)

    step = guide.step
    if ui.commands["back"].action:
        ui.command_button("back", cut_left(row, QUIET_BUTTON_WIDTH, BUTTON_GAP), "quiet")
    if not workspace.on_step:
        button = cut_right(row, ui.button_width("Go to it"))
        ui.button("return", button, "Go to it", partial(workspace.show, guide.path), "primary")
        return
    ready = guide.is_ready_for_next
    can_help = step.judged or step.takes_reply
    if can_help and not ready:
        _paint_hint_button(ui, workspace, guide, row)
    if step.kind == "lab":
        label = "Open the lab"
        ui.command_button("lab", place_for(label), "plain" if ready else "primary", label)
    if step.kind == "code" and not (ready or guide.hints_shown or workspace.session.editor.typing):
        ui.command_button("type", place_for(ui.commands["type"].label), "primary")
    _paint_next_button(ui, guide, row)
    if is_building(workspace, guide) and not (guide.is_met or workspace.session.editor.typing):
        style: ButtonStyle = "plain" if _should_catch_up(guide) else "primary"
        ui.command_button("type", place_for(ui.commands["type"].label), style)


def _paint_hint_button(ui: Widgets, workspace: Workspace, guide: Guide, row: FRect) -> None:
    def show_part() -> None:
        guide.show_hint()
        if guide.part_shown:
            workspace.shows_code = True

    def show_grey_lines() -> None:
        guide.last_hint.ask()
        workspace.focus_code()

    if guide.hints_left and not guide.part_shown:
        label = "More help" if guide.hints_shown else "Hint"
        action = show_part
    elif guide.last_hint.can_be_asked:
        label = "Show me"
        action = show_grey_lines
    else:
        return
    ui.button("hint", cut_left(row, ui.button_width(label) - 6, BUTTON_GAP), label, action)


def _paint_next_button(ui: Widgets, guide: Guide, row: FRect) -> None:
    ready = guide.is_ready_for_next
    if ui.commands["next"].action is None:  # the course ends here
        command = ui.commands["sketches"]
        button = cut_right(row, ui.button_width(command.label))
        style: ButtonStyle = "primary" if ready else "quiet"
        # It needs a key of its own, as the header has this command's button too.
        ui.button("more sketches", button, command.label, command.action, style, command.tip)
    elif not ready:
        label = "Next" if guide.is_done else "Skip"
        ui.command_button("next", cut_right(row, QUIET_BUTTON_WIDTH), "quiet", label)
    elif guide.step is guide.lesson.steps[-1] and guide.step.kind != "lab":  # which needs the room
        ui.command_button("next", cut_right(row, 112), "primary", "Next lesson")
    else:
        ui.command_button("next", cut_right(row, 72), "primary")


def is_building(workspace: Workspace, guide: Guide) -> bool:
    """Whether this is a build step that the learner has still to do."""
    is_built = guide.is_met and not guide.why_no_pass
    return guide.step.kind == "build" and bool(workspace.on_step) and not is_built


def _should_catch_up(guide: Guide) -> bool:
    return guide.is_behind and not guide.attempted


def paint_catch_up_button(ui: Widgets, guide: Guide, row: FRect) -> None:
    """Cut Catch me up off the right of the caption's row.

    It replaces the learner's code, so it is above all that moves, where no other button comes.
    """
    command = ui.commands["catch up"]
    label = "Do this step myself" if guide.is_met else command.label
    style: ButtonStyle = "primary" if _should_catch_up(guide) and not guide.is_met else "plain"
    button = cut_right(row, ui.button_width(label, SMALL) - 10, gap=4).inflate(0, 4)
    ui.button("catch up", button, label, command.action, style, command.tip, SMALL)
