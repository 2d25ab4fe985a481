"""`springlab` and `springlab run`: open the window."""

import gc
from argparse import Namespace
from contextlib import closing
from typing import TYPE_CHECKING

from engine.worker.launch import launch

if TYPE_CHECKING:
    from engine.worker.sketch_process import SketchProcess


def run_command(options: Namespace) -> int:
    # The imports come after this, so that the two processes get ready side by side.
    launched = launch()
    gc.disable()  # they make many objects, and no garbage
    from engine.worker.sketch_process import SketchProcess

    try:
        with closing(SketchProcess(launched)) as process:
            return _show(options, process)
    finally:
        gc.enable()  # in case the window never opened


def _show(options: Namespace, process: "SketchProcess") -> int:
    from engine.cli.options import course_if_any, course_of, target_of, tweaks_of
    from engine.course.folder import VERSIONS
    from engine.studio.state.session import Session
    from engine.studio.state.workspace import Workspace

    if options.bare:
        course = course_if_any(options)
        target = target_of(options, course)
        stored = course.store.tweaks(course.folder.name_of(target.path)) if course else {}
        session = Session(process, options.seed, None)
        workspace = None
        session.open(target.path, stored | tweaks_of(options, target))
    else:
        course = course_of(options)
        if options.target:
            target = target_of(options, course)
        else:  # the numbers from --set are not meant for the welcome's sketch
            target = course.last_target() if options.set else course.opening_target()
        session = Session(process, options.seed, course.folder.root / VERSIONS)
        workspace = Workspace(course, session, target, tweaks_of(options, target))
    # The sketch is starting meanwhile.
    from engine.studio.studio import Studio
    from engine.studio.window import require_display

    require_display()
    studio = Studio(session, workspace, target.title)
    gc.freeze()
    gc.enable()
    studio.run()
    return 1 if options.bare and session.report.problem else 0
