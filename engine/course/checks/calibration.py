"""Works out how a sketch draws its masses: as circles or as lines, and to what scale."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

import numpy as np

from engine.advice.problem import Problem
from engine.api.recording.frame import Floats
from engine.course.checks.mistake import Mistake
from engine.course.checks.trial import Simulation, Y, is_near

FALL = {"gravity": 50, "timeStep": 0.05}
FALL_FRAMES = 5


def calibrated(simulation: Simulation) -> Simulation:
    """The simulation, with the settings under which a mass is seen to fall, if there are any."""
    with suppress(Mistake, Problem):  # the check will come to it, and say so in its own way
        # Strands of uneven lengths may have no mass at all while massCount is 1.
        counts = (1, 4) if simulation.names_for("massCount") else (1,)
        for count, as_lines in product(counts, (False, True)):
            candidate = replace(simulation, fewest_masses=count, as_lines=as_lines)
            if scale := _scale_of(candidate):
                return replace(candidate, scale=scale)
    return simulation


def _scale_of(simulation: Simulation) -> float | None:
    """Pixels to a unit, or None if no circle feels gravity.

    A circle that falls too fast may be drawn to a scale, or be pulled too hard. The sketch's own
    numbers tell which: with a scale, one of them falls at another rate than the circle.
    """
    falling = simulation.trial(0, **FALL)
    stored_tracks = falling.play_recording(FALL_FRAMES)
    masses = falling.differing_from(simulation.trial(FALL_FRAMES, **FALL | {"gravity": 1}))
    if not masses:
        return None
    falls = [_steady_acceleration(track) for track in falling.paths_of(masses)[..., Y]]
    drawn = max(falls)
    if not drawn or any(is_near(fall, FALL["gravity"]) for fall in falls):
        return 1
    stored_falls = filter(None, map(_steady_acceleration, stored_tracks.values()))
    likeliest = min(stored_falls, key=lambda fall: abs(fall - FALL["gravity"]), default=drawn)
    return 1 if is_near(likeliest, drawn) else drawn / likeliest


def _steady_acceleration(track: Floats) -> float:
    """The size of a number's acceleration, or 0 if that is not steady."""
    accelerations = np.diff(track, 2) / FALL["timeStep"] ** 2
    size = float(abs(accelerations.mean()))
    return size if size > 1e-3 and np.ptp(accelerations) < 0.01 * size else 0
