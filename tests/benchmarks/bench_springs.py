"""One step of `Springs` beside one step of pymunk's DampedSpring, on the same networks."""

import pickle
import time
import tracemalloc

import numpy as np
import pymunk

from engine.springs.network import Springs
from tests.benchmarks.report import Result

# Mild enough to need no substeps, so that both sides integrate once for each step.
GRAVITY, MASS, TIME_STEP, STIFFNESS, AIR_DRAG, SPRING_DAMPING = 10, 1, 0.02, 20, 0.1, 0.5
SEGMENTS = 20
HEADLINE, LARGEST = 30_000, 300_000


def strands(spring_count):
    """Hanging strands of 20 segments, and their pinned roots."""
    steps = np.random.default_rng(0).uniform(1, 8, (spring_count // SEGMENTS, SEGMENTS + 1, 2))
    net = Springs()
    return net, net.addStrands(steps.cumsum(axis=1))[:, 0]


def tangle(spring_count):
    """As many points as springs, joined at random: no order for either side to profit from."""
    random = np.random.default_rng(0)
    net = Springs()
    points = net.addPoints(random.uniform(0, 400, (spring_count, 2)))
    first = random.choice(points, spring_count)
    net.connect(first, (first + random.integers(1, spring_count, spring_count)) % spring_count)
    return net, points[::SEGMENTS]


def our_step(net, pins):
    net.pin(pins)
    return lambda: net.step(
        GRAVITY, MASS, TIME_STEP, STIFFNESS, AIR_DRAG, springDamping=SPRING_DAMPING
    )


def pymunk_step(net, pins):
    space = pymunk.Space()
    space.iterations = 1
    space.gravity = 0, GRAVITY
    space.damping = np.exp(-AIR_DRAG / MASS)
    bodies = [pymunk.Body(MASS, float("inf")) for _ in net.position]
    for pin in pins:
        bodies[pin] = pymunk.Body(body_type=pymunk.Body.STATIC)
    for body, place in zip(bodies, net.position.tolist(), strict=True):
        body.position = place
    space.add(*bodies)
    pinned = set(pins.tolist())
    for (first, second), rest in zip(net.ends.tolist(), net.restLength.tolist(), strict=True):
        if not {first, second} <= pinned:  # pymunk refuses a spring between two static bodies.
            ends = bodies[first], bodies[second], (0, 0), (0, 0)
            space.add(pymunk.DampedSpring(*ends, rest, STIFFNESS, SPRING_DAMPING))
    return lambda: space.step(TIME_STEP)


def milliseconds(*steps, rounds=9, repeats=20):
    """The median time of each step. They take turns, so that noise falls on all alike."""
    times = np.empty((rounds, len(steps)))
    for turn, which in np.ndindex(times.shape):
        steps[which]()
        start = time.perf_counter()
        for _ in range(repeats):
            steps[which]()
        times[turn, which] = (time.perf_counter() - start) / repeats * 1000
    return np.median(times, axis=0)


def peak_bytes(build, spring_count):
    """The most memory in use while a network is built and stepped."""
    tracemalloc.start()
    our_step(*build(spring_count))()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def beside_pymunk(name, build, goal):
    for count in 20, 300, 3_000, HEADLINE:
        net, pins = build(count)
        ours, theirs = milliseconds(our_step(net, pins), pymunk_step(net, pins))
        assert net.substeps == 1
        what = f"One step, {name}, {count:,} springs"
        measured = f"{ours:.3f} ms; pymunk {theirs:.3f} ms; {theirs / ours:.2f}x as fast"
        if count == HEADLINE:
            yield Result(what, measured, f"at least {goal}x", theirs / ours >= goal)
        else:
            yield Result(what, measured)


def growth(name, build):
    counts = np.array([HEADLINE, 100_000, LARGEST])
    times = milliseconds(*(our_step(*build(count)) for count in counts), repeats=5)
    peaks = np.array([peak_bytes(build, count) for count in counts])
    for what, unit, each in ("Time", "ns", times * 1e6 / counts), ("Memory", "B", peaks / counts):
        yield Result(
            f"{what} for each spring, {name}, at " + " / ".join(f"{count:,}" for count in counts),
            " / ".join(f"{value:.1f}" for value in each) + f" {unit}",
            "linear, within 1.5x",
            each.max() <= 1.5 * each[0],
        )


def run():
    for name, build, goal in ("strands", strands, 10), ("random network", tangle, 2.5):
        yield from beside_pymunk(name, build, goal)
        yield from growth(name, build)
    net, _ = strands(HEADLINE)
    (took,) = milliseconds(lambda: pickle.dumps(net, pickle.HIGHEST_PROTOCOL))
    size = len(pickle.dumps(net, pickle.HIGHEST_PROTOCOL))
    yield Result(f"Pickling {HEADLINE:,} springs", f"{took:.2f} ms, {size / 1e6:.2f} MB")
