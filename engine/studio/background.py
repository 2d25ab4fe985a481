"""Work done a slice at a time between frames: look-ahead, challenge checks and exports."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from engine.course.challenges import Attempt, Verdict
from engine.live.export import EXPORTS
from engine.live.live import LiveSketch
from engine.live.problem import FAILURES
from engine.live.readings import keepsake, root_of
from engine.live.sketch import Sketch

AHEAD_FRAMES = 300
Job = Iterator[object]
_DONE = object()


def work(job: Job, deadline: float) -> bool:
    """Do at least one slice, and more until the deadline. True once the job is finished."""
    while next(job, _DONE) is not _DONE:
        if time.perf_counter() >= deadline:
            return False
    return True


def look_ahead(sketch: Sketch, paths: list[str], into: list[dict[str, Any]]) -> Job:
    """Run a twin on, noting the values of each frame. An error just ends the forecast."""
    names = set(map(root_of, paths))
    try:
        twin = sketch.twin(replace(sketch.options, drawing=False, muted=True))
        namespace = twin.program.namespace
        for _ in range(AHEAD_FRAMES):
            twin.step()
            local = twin.seen.get("locals", {})
            into.append({name: keepsake(local.get(name, namespace.get(name))) for name in names})
            yield None
    except FAILURES:
        return


def check_all(attempt: Attempt, into: dict[str, Verdict], newly_passed: list[str]) -> Job:
    for challenge in attempt.lesson.challenge:
        for verdict in attempt.judge(challenge):
            if verdict is not None:
                into[challenge.id] = verdict
                if verdict.met and not attempt.course.has_passed(attempt.lesson, challenge):
                    attempt.record_pass(challenge)
                    newly_passed.append(f"Passed: {challenge.text}")
            yield None


@dataclass
class Export:
    """A fresh run with the present tweaks, so that the live one is not disturbed."""

    path: Path
    frames: int
    done: int = 0

    def job(self, live: LiveSketch) -> Job:
        options = replace(live.options, muted=True, drawing=self.path.suffix != ".csv")
        fresh = LiveSketch(live.path, live.tweaks, options, rewindable=False)
        for step in EXPORTS[self.path.suffix](fresh, self.frames, self.path):
            self.done += 1
            yield step
