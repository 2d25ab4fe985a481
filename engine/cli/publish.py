"""springlab publish: sketches as one web page that runs them."""

import re
from argparse import Namespace
from contextlib import closing

from engine.cli.options import course_if_any, course_of, target_of, tweaks_of
from engine.cli.output import make_folder_for, require_suffix, say_written, wait_showing_progress
from engine.course.course import Course
from engine.errors import UserError
from engine.live.source.source import Source
from engine.web.exhibit import Exhibit, exhibit_of
from engine.web.publish import PYODIDE_ADDRESS, write_page
from engine.worker.process.background import BackgroundProcess


def publish_command(options: Namespace) -> int:
    require_suffix(options.output, ".html")
    if options.set and len(options.targets) != 1:
        raise UserError("--set needs exactly one sketch to publish.")
    address = _pyodide_address(options.pyodide)
    if options.targets:
        exhibits = [_exhibit_named(word, options) for word in options.targets]
        title = "Sketches" if len(exhibits) > 1 else ""
    else:
        course = course_of(options)
        title = course.lessons[0].course
        exhibits = _exhibits_under(title, course, options.seed)
    make_folder_for(options.output)
    with closing(BackgroundProcess(options.timeout)) as process:
        job = process.submit(write_page, exhibits, options.output.absolute(), title, address)
        wait_showing_progress(job)
    say_written(options.output)
    return 0


def _exhibit_named(word: str, options: Namespace) -> Exhibit:
    """A target, with the tweaks that the window would open it with, and those of --set."""
    options = Namespace(**vars(options) | {"target": word})
    course = course_if_any(options)
    target = target_of(options, course)
    stored = course.store.tweaks(course.folder.name_of(target.path)) if course else {}
    source = Source(target.path, {}, stored | tweaks_of(options, target), options.seed)
    return exhibit_of(source, target, course)


def _exhibits_under(heading: str, course: Course, seed: int) -> list[Exhibit]:
    """The lessons under a heading. They go without tweaks, which may be a challenge's answer."""
    targets = [course.target_of(lesson) for lesson in course.lessons if lesson.course == heading]
    return [exhibit_of(Source(target.path, seed=seed), target, course) for target in targets]


def _pyodide_address(given: str | None) -> str:
    """The address of the folder, ending in a slash."""
    if given is None:
        return PYODIDE_ADDRESS
    if not re.fullmatch(r"https?://[^/\s?#]+[^\s?#]*", given, re.IGNORECASE):
        raise UserError(
            f"--pyodide needs the web address of a folder, such as "
            f"https://school.example/pyodide/, not “{given}”."
        )
    return re.sub(r"/pyodide\.m?js$", "", given).rstrip("/") + "/"
