"""Keeps the fitted law of a live run's heights up to date, for the place where it would rest.

Fitting is slow and needs a lively motion. So a law is kept for as long as the latest frames obey
it, which lets it outlast a drag, and a mass that has come to rest.
"""

import numpy as np

from engine.api.recording.frame import Floats
from engine.motion.law import LEAST_FRAMES, Law, fit
from engine.motion.readings import Y
from engine.motion.samples import Samples, since_disturbance

CHECKED_FRAMES = 4
FITTED_FRAMES = 400


class RestingPlace:
    """The `height` at which the last body would rest, or None while no law holds."""

    def __init__(self) -> None:
        self.height: float | None = None
        self._law: Law | None = None
        self._tried_from = -1  # the first frame of the last fit
        self._tried_count = 0  # and how many frames it had

    def update(self, undisturbed: Samples, ahead: Samples) -> None:
        """Take in the frames since the last disturbance, and any that are known to come."""
        if ahead and ahead[-1].bodies:  # they already obey a tweak that was made in the pause
            self._update_law(since_disturbance(ahead, ahead[-1]), code_changed=True)
        else:
            self._update_law(undisturbed, code_changed=not undisturbed or bool(undisturbed[0].note))

    def _update_law(self, samples: Samples, code_changed: bool) -> None:
        if len(samples) < LEAST_FRAMES:  # it is too soon to tell whether the law still holds
            if code_changed:
                self.height = None
            return
        still_holds = self._law and self._law.explains(_heights(samples[-CHECKED_FRAMES:]))
        law = self._law if still_holds else self._fit(samples)
        if law is not self._law or self.height is None:
            self._law = law
            rest = law.rest() if law else None
            self.height = None if rest is None else float(rest[-1])

    def _fit(self, samples: Samples) -> Law | None:
        # The same frames are tried again only when they have grown by an eighth, or by a second.
        added = len(samples) - self._tried_count
        if samples[0].frame == self._tried_from and 0 <= added <= min(self._tried_count // 8, 60):
            return None
        self._tried_from = samples[0].frame
        self._tried_count = len(samples)
        law = fit([_heights(samples[-FITTED_FRAMES:])])
        return law if law and law.holds else None


def _heights(samples: Samples) -> Floats:
    """A row for each sample, with the height of each body."""
    return np.array([[body.position[Y] for body in sample.bodies.values()] for sample in samples])
