"""The one table of commands. Buttons, menus, keys and the help page all come from it.

It is built afresh whenever it is needed, so its labels and actions suit the present moment.
"""

from functools import partial

from engine.studio.state import file_actions
from engine.studio.state.session import Session
from engine.studio.state.workspace import Workspace
from engine.studio.ui.controls import Action
from engine.studio.ui.keys import Command, Commands
from engine.worker.messages import StepFrame, StepLine

# The commands that bring the code into view, or a copy of it.
SHOW_THE_CODE = ("line", "line back", "type", "find", "rename", "versions", "copy", "outside")


def commands_for(session: Session, workspace: Workspace | None) -> Commands:
    """All the commands. The bare window has no workspace, and only those for playback."""
    commands = _playback(session)
    if workspace:
        commands |= _stepping(workspace) | _editing(workspace)
        commands |= _navigation(workspace) | _appearance(workspace)
        if workspace.hidden_numbers:
            for name in SHOW_THE_CODE:
                commands[name] = commands[name]._replace(action=None)
    return commands


def _only_if(possible: object, action: Action) -> Action | None:
    return action if possible else None


def _playback(session: Session) -> Commands:
    report = session.report
    timeline = report.timeline
    can_rewind = timeline.frame > timeline.first and not timeline.obstacle
    return {
        "play": Command(
            "Pause" if session.is_playing else "Play",
            session.toggle_play,
            "Ctrl+P",
            "Play or pause",
        ),
        "rerun": Command("Rerun", session.rerun, "Ctrl+R", "Start again from frame 0"),
        "step back": Command(
            "Step back",
            _only_if(can_rewind, partial(session.seek, timeline.frame - 1)),
            "Ctrl+,",
            "Go back one frame",
        ),
        "step": Command("Step on", partial(session.send, StepFrame()), "Ctrl+.", "Go on one frame"),
        "speed": Command(f"Speed: {session.speed:g}×", session.next_speed, "Ctrl+L", "Slow motion"),
        "stop": Command(
            "Stop", _only_if(report.busy, session.stop), "Ctrl+K", "Stop a sketch that is stuck"
        ),
    }


def _stepping(workspace: Workspace) -> Commands:
    session = workspace.session
    place = session.report.place

    def step_line() -> None:
        workspace.shows_code = True
        session.send(StepLine())

    return {
        "line": Command(
            "Step a line",
            _only_if(not workspace.welcome, step_line),
            "F8",
            "Pause, and run one line of the code",
        ),
        "line back": Command(
            "Back a line",
            _only_if(place and place.index, partial(session.send, StepLine(-1))),
            "F7",
            "Go back one line",
        ),
    }


def _editing(workspace: Workspace) -> Commands:
    editor = workspace.session.editor
    is_building = workspace.on_step and workspace.on_step.step.kind == "build"
    return {
        "type": Command(
            "Type", partial(file_actions.start_typing, workspace), "F2", "Type in the code"
        ),
        "keep": Command(
            "Keep tweaks in file",
            lambda: editor.save(workspace.own_tweaks()),
            "Ctrl+S",
            "Write your tweaks into the code",
        ),
        "undo tweaks": Command(
            "Undo tweaks",
            _only_if(workspace.free_tweaks(), partial(workspace.set_tweaks, {})),
            "Ctrl+U",
            "Go back to the numbers in the file",
        ),
        "undo": Command("Undo", editor.undo, "Ctrl+Z", "Undo a change to the code"),
        "redo": Command("Redo", editor.redo, "Ctrl+Y", "Redo it"),
        "find": Command(
            "Find", partial(file_actions.find, workspace), "Ctrl+F", "Find in the code"
        ),
        "rename": Command(
            "Rename everywhere",
            partial(file_actions.rename_everywhere, workspace),
            "Ctrl+D",
            "Rename everywhere",
        ),
        "versions": Command("Earlier versions", partial(file_actions.show_versions, workspace)),
        "restore": Command(
            "Restore original",
            _only_if(workspace.is_lesson_sketch, partial(file_actions.restore, workspace)),
        ),
        "catch up": Command(
            "Catch me up",
            _only_if(is_building, partial(file_actions.catch_me_up, workspace)),
            help="Put in code that is right up to this step. It earns no pass, and yours is kept.",
        ),
        "copy": Command("Copy as my sketch", partial(file_actions.copy_sketch, workspace)),
        "outside": Command(
            "Open in another editor",
            partial(file_actions.open_outside, workspace),
            "Ctrl+E",
            "Edit in your own editor",
        ),
    }


def _navigation(workspace: Workspace) -> Commands:
    def dialog(name: str) -> Action:
        return partial(workspace.toggle_dialog, name)

    notes = workspace.lesson and workspace.lesson.notes
    return {
        "next": Command("Next", workspace.step_action(1), "Ctrl+PageDown", "The next step"),
        "back": Command("Back", workspace.step_action(-1), "Ctrl+PageUp", "The step before"),
        "next lesson": Command(
            "Next lesson", workspace.lesson_action(1), "PageDown", "The next lesson"
        ),
        "last lesson": Command(
            "Last lesson", workspace.lesson_action(-1), "PageUp", "The lesson before"
        ),
        "sketches": Command("Sketches", dialog("sketches"), "Ctrl+O", "Every lesson, and your own"),
        "notes": Command(
            "Lesson notes", _only_if(notes, dialog("notes")), "Ctrl+N", "Lesson notes"
        ),
        "lab": Command("Lab", dialog("lab")),
        "export": Command("Export", dialog("export"), "Ctrl+G", "Save a picture, film or table"),
        "hand in": Command("Hand in", dialog("hand in")),
        "help": Command("Help", dialog("help"), "F1", "Keys and tips"),
        "menu": Command("Menu", partial(workspace.toggle_menu, "menu"), "F10", "Menu"),
        "views": Command(
            "Views", partial(workspace.toggle_menu, "views"), "F9", "Arrows and plots"
        ),
    }


def _appearance(workspace: Workspace) -> Commands:
    settings = workspace.settings
    resize = settings.resize_text
    return {
        "theme": Command(
            "Light theme" if settings.is_dark else "Dark theme", settings.switch_theme
        ),
        "larger": Command("Larger text", partial(resize, 1), "Ctrl++", "Larger text"),
        "smaller": Command("Smaller text", partial(resize, -1), "Ctrl+-", "Smaller text"),
        "usual": Command("Usual text size", partial(resize, 0), "Ctrl+0", "Usual text size"),
    }
