"""springlab hint: a build step's last hint, as a diff of the learner's own simulation."""

import sys
from argparse import Namespace
from contextlib import closing

from engine.advice.problem import Problem
from engine.cli.options import course_of, not_started, step_named
from engine.cli.output import print_errors
from engine.course.checks.judge import judge, verdict_on
from engine.course.folder import MY_SIMULATION
from engine.course.hints.hint import find_hint
from engine.course.hints.patch import unified_diff
from engine.course.stages import stage
from engine.files import decode
from engine.live.source.source import Source
from engine.worker.process.background import BackgroundProcess


def hint_command(options: Namespace) -> int:
    """Print the edit. If there is none, print the step's help in words, and fail."""
    course = course_of(options)
    lesson = course.lesson_named(options.lesson)
    step = step_named(options.id, lesson, lesson.build_steps, "build step")
    path = course.folder.root / MY_SIMULATION
    data = course.folder.read(MY_SIMULATION)
    text = stage("start") if data is None else decode(data, path)
    source = Source(path, {path: text})
    with closing(BackgroundProcess()) as process:
        try:
            if hint := process.submit(find_hint, step, source).result():
                sys.stdout.buffer.write(unified_diff(MY_SIMULATION, data, hint.text))
                return 0
            if data is None:
                print_errors(not_started(course))
                return 1
            verdict = process.submit(judge, step, "", source).result()
        except Problem as problem:  # the sketch took the process down
            verdict = verdict_on(problem)
    if verdict.met:
        print_errors(f"{MY_SIMULATION} passes {step.id} already, so there is nothing to change.")
        return 0
    print_errors("No edit was found that passes this step.", verdict.feedback, *step.hints)
    return 1
