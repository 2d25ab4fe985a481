"""What the commands do to the open sketch's text and file. None of them loses the old text."""

from engine.course.course import Target
from engine.course.own_sketches import add_sketch, rename_sketch
from engine.errors import UserError
from engine.studio.editor.editor import Editor
from engine.studio.state.workspace import Workspace
from engine.studio.ui.keys import as_shown


def start_typing(workspace: Workspace) -> None:
    """Type in the code: where the step points, until the learner has a place of their own."""
    editor = workspace.session.editor
    guide = workspace.on_step
    if guide and not (guide.attempted or editor.hint):
        line = guide.step.typing_line(editor.text)
        if line:
            editor.open_line(line)
    editor.show(editor.file)  # and not Find, or an earlier version
    editor.begin_typing()
    workspace.focus_code()


def find(workspace: Workspace) -> None:
    workspace.session.editor.find()
    workspace.focus_code()


def rename_everywhere(workspace: Workspace) -> None:
    workspace.focus_code()
    workspace.session.editor.begin_renaming()


def show_versions(workspace: Workspace) -> None:
    workspace.session.editor.show_versions()
    workspace.shows_code = True


def catch_me_up(workspace: Workspace) -> None:
    """Put in code that is right up to the present build step, and begin that step afresh."""
    if guide := workspace.on_step:
        editor = workspace.session.editor
        _require_readable(editor)
        text = workspace.course.progress.catch_up(guide.lesson, guide.step, editor.text)
        editor.replace_text(text)
        workspace.go_to(guide.lesson, guide.step)
        workspace.session.pin_notice(
            f"Ready for this step. {as_shown('Ctrl+Z')} takes it back, and your own code is also "
            "in Menu, Earlier versions."
        )


def restore(workspace: Workspace) -> None:
    """Put the lesson's sketch back as it was handed out."""
    session = workspace.session
    if lesson := workspace.lesson:
        session.editor.flush()
        message = workspace.course.restore(lesson)
        session.editor.replace_text(workspace.course.original_text(lesson))
        workspace.set_tweaks({})
        session.rerun()
        session.say(message)


def new_sketch(workspace: Workspace) -> None:
    workspace.open(Target(add_sketch(workspace.course.folder)))


def copy_sketch(workspace: Workspace) -> None:
    """Copy the open sketch to a new file, and open that with the same tweaks."""
    session = workspace.session
    _require_readable(session.editor)
    session.editor.flush()  # so that its helpers are copied as they show
    tweaks = session.tweaks
    copy = add_sketch(workspace.course.folder, session.editor.text, workspace.path)
    workspace.open(Target(copy))
    session.open(copy, tweaks)
    session.say(f"{copy.name} is yours. Click its name to rename it.")


def rename(workspace: Workspace, name: str) -> None:
    workspace.session.editor.flush()
    workspace.store_tweaks()
    new_path = rename_sketch(workspace.course.folder, workspace.path, name)
    workspace.session.follow_rename(new_path)
    workspace.show(new_path)


def open_outside(workspace: Workspace) -> None:
    """Open the file that is in view in another editor, at the caret's line."""
    from engine.studio.state.outside_editor import open_in_editor  # it would slow the launch

    session = workspace.session
    session.editor.flush()
    path, line = session.editor.place
    editor_name = open_in_editor(path, line, workspace.settings.outside_editor)
    session.say(f"Opening {path.name} in {editor_name}. Save there, and it changes here.")


def _require_readable(editor: Editor) -> None:
    if reason := editor.sketch.main.buffer.locked:
        raise UserError(reason)
