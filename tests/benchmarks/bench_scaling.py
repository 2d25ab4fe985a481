"""How the instruments' jobs grow: each at its usual size, and at ten times that.

The figures are processor time. A job may take a little over ten times as long. Exact may take twice
that for ten times the frames, as error builds up in a longer run, and it has to halve its step.
"""

import io
import pickle
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from time import process_time

from engine.live.history.replay import Replay
from engine.live.history.rewind import snapshot_of
from engine.live.running.run import Run
from engine.live.source.library import tweaked
from engine.motion.readings import Experiment
from engine.worker.jobs import export
from engine.worker.jobs.exact import BLOCK, ExactMotion
from engine.worker.jobs.finer_run import Start
from engine.worker.jobs.look_ahead import play_on
from engine.worker.jobs.sweep import sweep
from engine.worker.jobs.timekeeper import find_stepping
from tests.benchmarks.report import Result
from tests.motion.watching import Watched, lesson, source_of

MOST_GROWTH = 13
MOST_EXACT_GROWTH = 20
LAST_HEIGHT = "position[-1][1]"


def spring():
    return Run(source_of(lesson(2))).source


def chain(masses):
    return tweaked(Run(source_of(lesson(5))).source, {"massCount": masses})


def exact(source, path, frames):
    motion = ExactMotion(Start.of(source), "timeStep", (path,), patience=20)
    for _ in range(frames // BLOCK):
        assert len(motion.next_block()[path]) == BLOCK, motion.reasons


def trace(source, frames, added):
    with redirect_stdout(io.StringIO()) as table, redirect_stderr(io.StringIO()) as reasons:
        export.trace(Replay(source, last=frames), [], added)
    assert table.getvalue().count("\n") == frames + 2
    assert not reasons.getvalue(), reasons.getvalue()


def lab(source, path, runs, frames):
    """A sweep, with what the lab then asks of its results."""
    experiment = Experiment("mass", 10, 120, runs, (("period", path),), frames, True, "power")
    results = sweep(source, experiment)
    results.fit(0)
    results.as_csv()


def watch(number, views, frames, **tweaks):
    """As in the window, which reads the strip in one frame of six."""
    watched = Watched(lesson(number), views, **tweaks)
    for frame in range(1, frames + 1):
        watched.run.step()
        pickle.dumps(watched.reader.read(watched.run.observer, frame, strip=frame % 6 == 0))


def look_ahead(masses):
    run = Run(chain(masses), keep=1)
    replay = Replay(run.source, last=300, snapshot=snapshot_of(run))
    assert len(pickle.loads(pickle.dumps(play_on(replay, ())))) >= 300


def jobs():
    """The name of each job, what is made larger, its usual size, and the job at a size."""
    yield "Exact, lesson 2", "frames", 500, partial(exact, spring(), "positionY")
    yield "Exact, 200 frames", "masses", 5, lambda size: exact(chain(size), LAST_HEIGHT, 200)
    yield "Finding the time step", "masses", 5, lambda size: find_stepping(Start.of(chain(size)))
    yield "Plot and energy, lesson 3", "frames", 600, partial(watch, 3, "plot energy")
    for views in "forces", "energy":
        watch_chain = partial(watch, 5, views, 120)
        name = f"{views.title()}, 120 frames"
        yield name, "masses", 5, lambda size, job=watch_chain: job(massCount=size)
    yield "Looking 300 frames ahead", "masses", 5, look_ahead
    for kind in "time", "exact", "energy":
        name = f"`trace --with {kind}`"
        yield f"{name}, lesson 2", "frames", 600, partial(trace, spring(), added=[kind])
        trace_chain = partial(trace, frames=100, added=[kind])
        yield f"{name}, 100 frames", "masses", 5, lambda size, job=trace_chain: job(chain(size))
    yield "Lab, 600 frames", "runs", 11, partial(lab, spring(), "positionY", frames=600)
    yield "Lab, 11 runs", "frames", 600, partial(lab, spring(), "positionY", 11)
    yield "Lab, 5 runs", "masses", 5, lambda size: lab(chain(size), LAST_HEIGHT, 5, 600)


def seconds(job, size):
    began = process_time()
    job(size)
    return process_time() - began


def run():
    for name, unit, size, job in jobs():
        usual = min(seconds(job, size) for _ in range(2))
        larger = seconds(job, 10 * size)
        limit = MOST_EXACT_GROWTH if "exact" in name.lower() and unit == "frames" else MOST_GROWTH
        yield Result(
            f"{name}: {size:,} and {10 * size:,} {unit}",
            f"{usual:.3f} and {larger:.3f} s: {larger / usual:.1f}×",
            f"{limit}×",
            larger < limit * usual,
        )
