"""Turns the options that commands share into a course, a target and tweaks."""

from argparse import Namespace
from pathlib import Path

from engine.advice.problem import Problem
from engine.course.course import Course, Target, locate
from engine.course.folder import LESSONS, MY_SIMULATION, SKETCH_SUFFIXES
from engine.course.lessons import Lesson
from engine.course.steps import Step
from engine.errors import UserError
from engine.files import read_text
from engine.live.source.source import Source, Tweaks
from engine.numerals import Number, parse_number


def course_of(options: Namespace) -> Course:
    """The course, whose folder is made if need be."""
    return Course(locate(options.course, _file_of(options)))


def course_if_any(options: Namespace) -> Course | None:
    """The course, or None where a folder would be made only to run a sketch given by its path."""
    path = _file_of(options)
    root = locate(options.course, path)
    if path and not (root / LESSONS).exists():
        return None
    return Course(root)


def target_of(options: Namespace, course: Course | None) -> Target:
    """The sketch or lesson that the command names."""
    if not course:
        return Target(Path(options.target).absolute())
    if path := _file_of(options):
        return course.target_at(path)
    return course.target_of(course.lesson_named(options.target))


def source_of(options: Namespace) -> Source:
    """The target as its file has it, with --set and --seed."""
    target = target_of(options, course_if_any(options))
    motion = target.lesson.motion if target.lesson else None
    return Source(target.path, {}, tweaks_of(options, target), options.seed, motion)


def tweaks_of(options: Namespace, target: Target) -> Tweaks:
    """The tweaks that --set gives.

    Raises UserError for a wrong name or value, and Problem if the sketch does not parse.
    """
    if not options.set:
        return {}
    from engine.live.source.library import tweaked

    changes = dict(map(_parse_setting, options.set))
    sliders = target.lesson.sliders if target.lesson else {}
    for name, value in changes.items():
        if name in sliders and sliders[name].whole and value % 1:
            raise UserError(f"--set {name}: it must be a whole number, not {value}.")
    try:
        text = read_text(target.path)
    except UserError as error:
        raise Problem(str(error), path=target.path) from None
    return tweaked(Source(target.path, {target.path: text}), changes).tweaks


def step_named(step_id: str, lesson: Lesson, steps: list[Step], kind: str) -> Step:
    """One of these steps of a lesson. `kind` is what the message calls them, if it is none."""
    for step in steps:
        if step.id == step_id:
            return step
    known = ", ".join(step.id for step in steps) or "none"
    raise UserError(f"{lesson.id} has no {kind} called {step_id}. It has: {known}.")


def not_started(course: Course) -> str:
    """What to say of a build step while there is no My simulation."""
    message = f"My simulation has not been started: there is no {MY_SIMULATION}."
    for lesson in course.lessons:
        if lesson.build_steps:
            number = course.number_of(lesson)
            return f"{message} Begin with {lesson.build_steps[0].id}, in lesson {number}."
    return message


def parse_option_number(typed: str, option: str) -> Number:
    """A number in an option's value. `option` starts the message if it is none."""
    try:
        return parse_number(typed)
    except UserError as error:
        raise UserError(f"{option}: {error}") from None


def _parse_setting(typed: str) -> tuple[str, Number]:
    name, equals, value = typed.partition("=")
    if not equals:
        raise UserError(f"--set takes name=value, such as mass=12, not “{typed}”.")
    return name.strip(), parse_option_number(value, f"--set {name}")


def _file_of(options: Namespace) -> Path | None:
    """The target's path, if it is given as a file and not as a lesson."""
    if not options.target or options.target.isdecimal():
        return None
    path = Path(options.target)
    if path.is_file():
        return path
    if path.suffix in SKETCH_SUFFIXES:
        raise UserError(f"There is no file called {options.target}.")
    return None
