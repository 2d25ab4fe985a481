"""Keeps the law of a live run up to date, for the resting place and the exact curve."""

from collections.abc import Sequence

from engine.motion.law import Law, fit
from engine.motion.observer import Sample

CHECKED_FRAMES, FITTED_FRAMES = 4, 400
MOST_EXACT = 8  # bodies


class Prediction:
    """Of one axis. A law is kept for as long as the run obeys it, so it outlasts drags and rest."""

    def __init__(self, axis: int) -> None:
        self._axis = axis
        self._law: Law | None = None
        self.rest: float | None = None  # of the last body
        self._tried = -1, 0  # since which frame, and with how many

    def follow(self, calm: Sequence[Sample], changed: bool) -> None:
        """`calm` is the frames since the last disturbance; `changed` if that was to the code."""
        if len(calm) < 3:  # too soon to tell
            self.rest = None if changed else self.rest
            return
        law = self._law if self.explains(calm) else self._fit(calm)
        if law is not self._law or self.rest is None:
            rest = law.rest() if law else None
            self._law, self.rest = law, None if rest is None else float(rest[-1])

    def explains(self, calm: Sequence[Sample]) -> bool:
        latest = self._track(calm[-CHECKED_FRAMES:])
        return len(latest) > 2 and self._law is not None and self._law.explains(latest)

    def exact(
        self, calm: Sequence[Sample], body: int, first: int, last: int
    ) -> list[tuple[int, float, float]]:
        """Frames, with the body's position and velocity had time run smoothly in `calm`."""
        if self._law is None or len(calm) < 3 or (count := len(calm[0].bodies)) > MOST_EXACT:
            return []
        before, start = self._track(calm[:2])
        first = max(first, calm[1].frame)
        moves = [after - it for it, after in zip(before, start, strict=True)]
        states = self._law.without_steps(start, moves, first - calm[1].frame, last - first)
        time_step = list(calm[1].bodies.values())[body].time_step
        rows = enumerate(states[:, [body, count + body]].tolist(), first)
        return [(frame, position, move / time_step) for frame, (position, move) in rows]

    def _fit(self, calm: Sequence[Sample]) -> Law | None:
        since, tried = self._tried
        if since == calm[0].frame and tried <= len(calm) < tried + min(tried // 8, 60) + 1:
            return None  # too little is new to try again
        self._tried = calm[0].frame, len(calm)
        law = fit([self._track(calm[-FITTED_FRAMES:])])
        return law if law and law.holds else None

    def _track(self, samples: Sequence[Sample]) -> list[list[float]]:
        return [[body.position[self._axis] for body in it.bodies.values()] for it in samples]
