"""Judges a step by running the learner's sketch. Call it in a background process."""

from dataclasses import replace

from engine.advice.problem import Problem
from engine.course.steps import Step
from engine.course.tasks import Verdict
from engine.errors import UserError
from engine.files import read_text
from engine.live.source.source import Source
from engine.worker.process.background import Job


def judge(step: Step, original: str, source: Source) -> Verdict:
    """The verdict on a challenge or a build step. `original` is the sketch as handed out."""
    # The window imports this file only to name the function, so it should bring little with it.
    from engine.live.source.library import outline_of

    try:
        if source.path not in source.texts:
            source = replace(source, texts={**source.texts, source.path: read_text(source.path)})
        outline_of(source)  # raises a Problem if the text does not parse
        if step.challenge:
            from engine.course.checks.challenges import judge_challenge

            return judge_challenge(step.challenge, original, source)
        from engine.course.checks.build_steps import judge_build

        return judge_build(step.id, source)
    except (Problem, UserError) as error:
        return verdict_on(error)


def verdict_from(job: Job[Verdict]) -> Verdict:
    """Wait for a call of `judge`. There is a verdict even if the sketch took its process down."""
    try:
        return job.result()
    except (Problem, UserError) as error:
        return verdict_on(error)


def verdict_on(error: Problem | UserError) -> Verdict:
    """The verdict on a sketch that could not be checked."""
    if isinstance(error, UserError):
        return Verdict(False, str(error))
    place = f"Line {error.line}: " if error.line else ""
    return Verdict(False, f"{place}{error.cause} {error.fix}".strip())
