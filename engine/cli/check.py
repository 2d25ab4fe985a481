"""springlab check and springlab list: how far the learner has got."""

from argparse import Namespace
from contextlib import closing
from dataclasses import replace

from engine.cli.options import course_of, not_started, step_named, tweaks_of
from engine.cli.output import print_errors
from engine.course.checks.judge import judge, verdict_from
from engine.course.course import Course, Target
from engine.course.folder import LESSONS, MY_SIMULATION
from engine.course.lessons import Lesson
from engine.course.names import numbers_in
from engine.course.progress import LearnerProgress
from engine.course.schema import LessonsError
from engine.course.steps import Step
from engine.course.tasks import Verdict
from engine.errors import UserError
from engine.files import read_text
from engine.live.source.source import Source
from engine.worker.process.background import BackgroundProcess


def list_command(options: Namespace) -> int:
    course = course_of(options)
    id_width = max(len(lesson.id) for lesson in course.lessons)
    title_width = max(len(lesson.title) for lesson in course.lessons)
    heading = ""
    for number, lesson in enumerate(course.lessons, 1):
        if lesson.course != heading:
            heading = lesson.course
            print(heading)
        row = f"{number:4}  {lesson.id:{id_width}}  {lesson.title:{title_width}}"
        print(f"{row}  {_progress_in(lesson, course.progress)}".rstrip())
    if behind := course.lessons_behind():
        print_errors(
            f"This {LESSONS} lacks some or all of springlab's {', '.join(behind)}. To get them, "
            f"keep a copy of your changes, and run: git restore {LESSONS}"
        )
    print_errors(*course.store.notices)
    return 0


def _progress_in(lesson: Lesson, progress: LearnerProgress) -> str:
    """Such as "1 of 2 passed, 3 of 4 built"."""
    steps_by_word = {
        "passed": _challenges(lesson),
        "built": [step for step in lesson.build_steps if not step.optional],
        "small steps": [step for step in lesson.build_steps if step.optional],
        "answered": [step for step in lesson.steps if step.takes_reply],
    }
    counts = []
    for word, steps in steps_by_word.items():
        if steps:
            done = sum(progress.is_done(lesson, step) for step in steps)
            counts.append(f"{done} of {len(steps)} {word}")
    if caught_up := sum(progress.standing(lesson, step) == "caught up" for step in lesson.tasks):
        counts.append(f"{caught_up} caught up")
    return ", ".join(counts)


def check_command(options: Namespace) -> int:
    """Judge each lesson's tasks. Build steps decide the exit status only under --only."""
    course = course_of(options)
    if options.lesson:
        lessons = [course.lesson_named(options.lesson)]
    elif options.only:
        raise UserError(f"Say which lesson, as in: springlab check 1 --only {options.only}")
    else:
        lessons = [lesson for lesson in course.lessons if lesson.tasks]
    status = 0
    with closing(BackgroundProcess(options.timeout)) as process:
        for lesson in lessons:
            if mistake := course.misnamed(lesson):
                raise LessonsError(mistake)
            heading = f"{course.number_of(lesson)} {lesson.title}"
            steps = _challenges(lesson)
            if options.only:
                steps = [step_named(options.only, lesson, lesson.tasks, "challenge or build step")]
            if not _check_steps(course, lesson, steps, heading, options, process):
                status = 1
            if not lesson.tasks:
                print("  There is nothing to check: it has no challenge or build step.")
            elif lesson.build_steps and not (options.only or options.set):
                if _has_simulation(course):
                    heading = f"  In {MY_SIMULATION}"
                    _check_steps(course, lesson, lesson.build_steps, heading, options, process)
                elif not steps:  # or the heading would stand alone
                    print(f"  {not_started(course)}")
    print_errors(*course.store.notices)
    return status


def _check_steps(
    course: Course,
    lesson: Lesson,
    steps: list[Step],
    heading: str,
    options: Namespace,
    process: BackgroundProcess,
) -> bool:
    """Judge, print and record these steps of one sketch. True if each is passed or met."""
    source = _stored_source(course, lesson, steps[0] if steps else lesson.steps[0], options.seed)
    given = tweaks_of(options, Target(source.path, lesson)) if source.texts else {}
    source = replace(source, tweaks=source.tweaks | given)
    tweaks = ", ".join(f"{name} = {tweak.value}" for name, tweak in source.tweaks.items())
    print(f"{heading} (with {tweaks})" if tweaks else heading)
    all_good = True
    for step in steps:
        if step.kind == "build" and not _has_simulation(course):
            verdict = Verdict(False, not_started(course))
        else:
            job = process.submit(judge, step, course.original_text(lesson), source)
            verdict = verdict_from(job)
        why_no_pass = course.progress.record_check(
            lesson, step, source, met=verdict.met, given=given
        )
        passed = course.progress.is_done(lesson, step)
        if not (passed or verdict.met):
            all_good = False
        _print_verdict(step, verdict, passed=passed)
        if why_no_pass:
            print(f"      {why_no_pass}")
    return all_good


def _print_verdict(step: Step, verdict: Verdict, *, passed: bool) -> None:
    task = step.challenge.text if step.challenge else f"{step.title} ({step.id})"
    now = "met now" if verdict.met else f"not met now: {verdict.feedback}"
    if passed:
        print(f"  [x] {task}\n      passed; {now}")
    else:
        print(f"  [ ] {task}\n      not passed; {now}")


def _stored_source(course: Course, lesson: Lesson, step: Step, seed: int) -> Source:
    """The step's sketch, with the stored tweaks that still fit it."""
    path = course.folder.root / step.sketch
    source = Source(path, seed=seed, motion=lesson.motion_in(step))
    # If it cannot be read or parsed, the verdict says why.
    try:
        text = read_text(path)
    except UserError:
        return source
    numbers = numbers_in(text)
    if numbers is None:
        return source
    stored = course.store.tweaks(step.sketch).items()
    tweaks = {name: tweak for name, tweak in stored if numbers.get(str(name)) == tweak.in_file}
    return replace(source, texts={path: text}, tweaks=tweaks)


def _has_simulation(course: Course) -> bool:
    return (course.folder.root / MY_SIMULATION).exists()


def _challenges(lesson: Lesson) -> list[Step]:
    return [step for step in lesson.steps if step.challenge]
