"""The build steps in order, and the learner's simulation as it may look after each."""

import tomllib
from pathlib import Path

# A sketch's text for "start", and then for each build step's id, in the order of the steps.
STAGES = tomllib.loads(Path(__file__).with_name("stages.toml").read_text("utf-8"))
# The steps that a lesson needs. The others are small steps, which lead from one to the next.
MILESTONES = (
    "draw-it", "move-it", "wipe", "fall", "spring", "damp", "sideways",
    "second-mass", "many", "rest-length", "curl", "ponytail",
)  # fmt: skip


def stage(name: str) -> str:
    """A sketch that is right up to this build step. The one called "start" passes none."""
    return str(STAGES[name])


def catch_up(step_id: str) -> str:
    """A sketch that is right up to the step before."""
    names = list(STAGES)
    return stage(names[names.index(step_id) - 1])


def milestone_before(step_id: str) -> str:
    """The last milestone before this step, or "start"."""
    names = list(STAGES)
    earlier = names[: names.index(step_id)]
    return next((name for name in reversed(earlier) if name in MILESTONES), "start")


def milestone_after(step_id: str) -> str | None:
    """The first milestone after this step, if there is one."""
    names = list(STAGES)
    later = names[names.index(step_id) + 1 :]
    return next((name for name in later if name in MILESTONES), None)


def unspaced_lines(text: str) -> list[str]:
    """A text's lines with no spaces in them, so that they can be compared with a stage's."""
    return ["".join(line.split()) for line in text.splitlines()]
