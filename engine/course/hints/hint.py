"""The job that finds a hint, and what it gives back. It is quick to import, for the window."""

from dataclasses import dataclass, field

from engine.course.steps import Step
from engine.live.source.source import Source


@dataclass(frozen=True)
class Hint:
    """An edit of the learner's file, after which a build step passes."""

    text: str  # the whole file after the edit
    renames: dict[str, str] = field(default_factory=dict)  # old to new; `text` has them already
    step_id: str = ""


def find_hint(step: Step, source: Source) -> Hint | None:
    """A verified edit, or None if there is none or the step passes already.

    It runs the learner's code, so call it in a background process.
    """
    from engine.course.hints.search import HintSearch

    search = HintSearch(source)
    edited = search.hint_for(step.id)
    return Hint(edited.text, edited.renames, step.id) if edited else None
