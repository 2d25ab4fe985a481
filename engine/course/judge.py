"""Judges a step by running the learner's sketch. Call it in the unseen process."""

from collections.abc import Mapping

from engine.course.steps import Step
from engine.course.tasks import Verdict
from engine.live.messages import Source


def judge(step: Step, originals: Mapping[str, float], source: Source) -> Verdict:
    """`originals` are the numbers of the lesson's sketch as it was handed out."""
    # The window imports this file only to name the function, and starts sooner without numpy.
    from engine.course.building.checks import judge_build
    from engine.course.challenges import judge_challenge

    if step.challenge:
        return judge_challenge(step.challenge, originals, source)
    return judge_build(step.id, source)
