"""Keeps the line that Step a line is at in view. The stepping itself is in the sketch's process."""

from engine.studio.editor.editor import Editor
from engine.studio.editor.lines import follow_row
from engine.worker.messages import Report


def row_of_stop(report: Report, editor: Editor) -> int | None:
    """The row that the stop's line has in the editor, whose text may have changed since it ran."""
    if not (report.place and report.place.stop.line and report.source):
        return None
    stop = report.place.stop
    file = editor.files.get(stop.path)
    if file is None or stop.path not in report.source.texts:
        return None
    return follow_row(report.source.texts[stop.path], file.buffer.source, stop.line - 1)


def follow_stop(before: Report, report: Report, editor: Editor) -> None:
    """Show the stop's line if the learner has moved, but never take the view from their typing."""
    place = report.place
    if place is None or (before.place and before.place.moves == place.moves):
        return
    row = row_of_stop(report, editor)
    if row is not None:
        editor.show_line(place.stop.path, row + 1)
