"""What each command of the command line does."""

import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from pathlib import Path

from engine.course.challenges import Attempt, Verdict
from engine.course.course import Course, Target, locate
from engine.course.folder import LESSONS
from engine.course.handout import files_to_hand_out, hand_out
from engine.course.lessons import Lesson
from engine.course.own_sketches import new_sketch
from engine.course.schema import LessonsError
from engine.course.stability import BlowUpWatch
from engine.files import Refusal, read_bytes
from engine.live import export
from engine.live.explain import explain
from engine.live.guard import Guard
from engine.live.live import LiveSketch
from engine.live.problem import Problem
from engine.live.script import Script
from engine.live.sketch import Options
from engine.live.tweaks import Tweaks, still_valid, values_of, with_changes
from engine.numerals import parse_number


def perform(options: Namespace) -> int:
    try:
        return COMMANDS[options.command or "run"](options)
    except Problem as problem:
        print(problem, file=sys.stderr)
        return 1
    except (Refusal, LessonsError) as error:
        print(f"springlab: {error}", file=sys.stderr)
        return 2


def run(options: Namespace) -> int:
    if options.bare:
        from engine.studio.bare import run_bare

        course, target = _find(options)
        stored = course.store.tweaks(course.name_of(target.path)) if course else {}
        return run_bare(target, stored | _set_tweaks(options, target), options.seed)
    from engine.studio.window import require_display

    require_display()
    from engine.studio.studio import run_studio

    course = _course(options, _as_file(options.target))
    target = _find(options, course)[1] if options.target else course.last_target()
    return run_studio(course, target, _set_tweaks(options, target), options.seed)


def list_lessons(options: Namespace) -> int:
    course, heading = _course(options), ""
    width = max(len(lesson.id) for lesson in course.lessons)
    title_width = max(len(lesson.title) for lesson in course.lessons)
    for number, lesson in enumerate(course.lessons, 1):
        if lesson.course != heading:
            print(heading := lesson.course)
        total = len(lesson.challenge)
        progress = f"{course.passes(lesson)} of {total} passed" if total else ""
        print(f"{number:4}  {lesson.id:{width}}  {lesson.title:{title_width}}  {progress}".rstrip())
    _tell(course.store.notices)
    return 0


def trace(options: Namespace) -> int:
    names, out = [name.strip() for name in options.vars.split(",") if name.strip()], sys.stdout
    with redirect_stdout(sys.stderr):
        return _export(options, False, lambda live: export.trace(live, options.frames, names, out))


def render(options: Namespace) -> int:
    if (write := export.EXPORTS.get(options.output.suffix.lower())) is None:
        raise Refusal(f"{options.output} must end in .png, .gif or .csv.")
    return _export(
        options,
        True,
        lambda live: _counting(write(live, options.frames, options.output), options.frames),
    )


def check(options: Namespace) -> int:
    course = _course(options)
    lessons = [course.lesson_named(options.lesson)] if options.lesson else course.lessons
    failed = False
    with _guard(options) as guard:
        for lesson in (it for it in lessons if it.challenge or options.lesson):
            verdicts = _judge(course, lesson, options, guard)
            for challenge, verdict in zip(lesson.challenge, verdicts, strict=True):
                passed = course.has_passed(lesson, challenge)
                failed |= not (passed or verdict.met)
                record = "passed" if passed else "not passed"
                now = "met now" if verdict.met else f"not met now: {verdict.feedback}"
                print(f"  [{'x' if passed else ' '}] {challenge.text}\n      {record}; {now}")
    _tell(course.store.notices)
    return int(failed)


def new(options: Namespace) -> int:
    path = new_sketch(_course(options).folder, options.name)
    print(f'Made {path}\nOpen it with: springlab run "{path}"')
    return 0


def init(options: Namespace) -> int:
    if (options.folder / LESSONS).exists():
        raise Refusal(f"{options.folder} has a {LESSONS} already, so it was left as it is.")
    files = files_to_hand_out(_course(options).folder) if "course" in options else None
    hand_out(options.folder, files)
    print(f'Made a course in {options.folder}\nOpen it with: springlab --course "{options.folder}"')
    return 0


def restore(options: Namespace) -> int:
    course = _course(options)
    print(course.restore(course.lesson_named(options.lesson)))
    _tell(course.store.notices)
    return 0


def _as_file(word: str | None) -> Path | None:
    if word and not Path(word).is_file() and Path(word).suffix in (".py", ".pyde"):
        raise Refusal(f"There is no file called {word}.")
    return Path(word) if word and Path(word).is_file() and not word.isdecimal() else None


def _course(options: Namespace, sketch: Path | None = None) -> Course:
    return Course(locate(getattr(options, "course", None), sketch))


def _find(options: Namespace, course: Course | None = None) -> tuple[Course | None, Target]:
    """A sketch given by its path does not, by itself, make a course folder."""
    path = _as_file(options.target)
    root = locate(getattr(options, "course", None), path)
    if path and not (root / LESSONS).exists():
        return None, Target(path.absolute())
    course = course or Course(root)
    return course, course.target_at(path) if path else course.target_of(
        course.lesson_named(options.target)
    )


def _script(path: Path) -> Script:
    try:
        return Script(path, read_bytes(path))
    except (SyntaxError, RecursionError, Refusal) as error:
        raise explain(error, path) from None


def _set_tweaks(options: Namespace, target: Target) -> Tweaks:
    changes, sliders = {}, target.lesson.sliders if target.lesson else {}
    for setting in options.set:
        name, equals, typed = setting.partition("=")
        if not equals:
            raise Refusal(f"--set takes name=value, such as mass=12, not “{setting}”.")
        try:
            changes[name.strip()] = parse_number(typed)
        except Refusal as error:
            raise Refusal(f"--set {name}: {error}") from None
    for name, value in changes.items():
        if name in sliders and sliders[name].whole and value % 1:
            raise Refusal(f"--set {name}: it must be a whole number, not {value}.")
    return with_changes({}, changes, _script(target.path)) if changes else {}


def _guard(options: Namespace) -> Guard:
    return Guard(lambda overrun: bool(overrun.seconds < options.timeout))


def _export(
    options: Namespace, drawing: bool, job: Callable[[LiveSketch], Iterator[object]]
) -> int:
    target = _find(options)[1]
    tweaks = _set_tweaks(options, target)
    with _guard(options) as guard:
        live = LiveSketch(
            target.path, tweaks, Options(options.seed, drawing, guard=guard), rewindable=False
        )
        live.inspect = BlowUpWatch(target.lesson)
        try:
            for _ in job(live):
                pass
        finally:
            _tell(live.notices)
    return 0


def _counting(job: Iterator[object], frames: int) -> Iterator[object]:
    """Show a terminal how far a long job has got."""
    due, shown = time.monotonic() + 0.5, False
    for done, step in enumerate(job):
        if time.monotonic() > due and sys.stderr.isatty():
            print(f"\rframe {done} of {frames} (Ctrl+C cancels)", end="", file=sys.stderr)
            due, shown = time.monotonic() + 0.1, True
        yield step
    if shown:
        print(file=sys.stderr)


def _judge(course: Course, lesson: Lesson, options: Namespace, guard: Guard) -> list[Verdict]:
    """Print the lesson's heading, with the tweaks in force, and record any new passes."""
    target, heading = course.target_of(lesson), f"{course.number_of(lesson)} {lesson.title}"
    try:
        script = _script(target.path)
    except Problem as problem:
        print(heading)
        return [Verdict(False, f"{problem.place}: {problem.cause}")] * len(lesson.challenge)
    if mistake := course.misnamed(lesson, script):
        raise LessonsError(mistake)
    stored = still_valid(course.store.tweaks(lesson.sketch), script)
    tweaks = values_of(stored | _set_tweaks(options, target))
    shown = ", ".join(f"{name} = {value}" for name, value in tweaks.items())
    print(f"{heading} (with {shown})" if shown else heading)
    attempt = Attempt(course, lesson, script, tweaks, Options(options.seed, guard=guard))
    verdicts = []
    for challenge in lesson.challenge:
        verdicts.append(next(filter(None, attempt.judge(challenge))))
        if verdicts[-1].met and not options.set:  # a trial, perhaps a teacher's, earns no pass
            attempt.record_pass(challenge)
    return verdicts


def _tell(notices: list[str]) -> None:
    for notice in dict.fromkeys(notices):
        print(notice, file=sys.stderr)


COMMANDS: dict[str, Callable[[Namespace], int]] = {
    "run": run,
    "list": list_lessons,
    "trace": trace,
    "render": render,
    "check": check,
    "new": new,
    "init": init,
    "restore": restore,
}
