"""Scrubbing back, and twins that run ahead."""

import gc
import tracemalloc

import pytest

from engine.api.basics.events import Key, MouseMove
from engine.live.history import history
from tests.live.desk import FALL

BUSY = """\
import random as chance
import numpy as np
import tally

class Dot:
    moves = 0
    def __init__(self):
        self.at = PVector(random(60), random(60))

pace = 1
rng = np.random.default_rng(4)
cloud = np.zeros(3)
log = []

def setup():
    global dots, leader, nudge
    size(60, 60)
    background(255)
    dots = [Dot(), Dot()]
    leader = dots[0]
    extra = random(1)
    nudge = lambda: extra + chance.gauss(0, 1) + np.random.randn() + rng.random()

def draw():
    Dot.moves += 1
    tally.count += 1
    cloud[:] += nudge() + randomGaussian() + noise(millis()) + mouseX
    leader.at.add(PVector.random2D().mult(pace))
    circle(dots[0].at.x, dots[0].at.y, 9)
    fill(random(255), 99)
    print("drawn")
    log.append((cloud.tobytes(), dots[0].at.x, Dot.moves, tally.count, frameCount))

def keyPressed():
    log.append(key)
"""


@pytest.fixture
def busy(launch):
    return lambda: launch(BUSY, files={"tally.py": "count = 0\n"})


@pytest.mark.parametrize("frame", [0, 1, 59, 61, 75])
def test_playing_on_from_the_past_repeats_the_run_bit_for_bit(busy, frame):
    desk = busy().run(frame)
    then = desk.pixels()
    log, picture = list(desk.run(80 - frame)["log"]), desk.pixels()
    desk.seek(frame)
    assert desk.frame == frame
    assert desk.pixels() == then
    assert desk.run(80 - frame)["log"] == log
    assert desk.pixels() == picture
    assert len(desk.history.moments) == 81


def test_a_twin_foretells_the_run_and_disturbs_nothing(busy, capsys):
    desk, undisturbed = busy(), busy()
    for each in (desk, undisturbed):
        each.send(MouseMove(7, 7))
        each.run(5).tweak("pace", 2)
        each.send(Key(ord("a"), "a", True))
        each.run()
    capsys.readouterr()
    twin = desk.twin(20)
    assert capsys.readouterr().out == ""
    assert twin.value("log") == desk.run(20)["log"] == undisturbed.run(20)["log"]


def test_the_past_plays_on_with_the_present_code_and_tweaks(launch):
    desk = launch(FALL).run(5)
    desk.tweak("gravity", 1)
    desk.save(FALL.replace("y += gravity", "y += gravity * k").replace("y = 100", "y = 0\nk = 2"))
    desk.run(5).seek(2)
    assert (desk["y"], desk["weight"], desk.run()["y"]) == (120, 30, 122)
    assert [it.frame for it in desk.history.moments] == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("top", "each"),
    [
        ("p = np.zeros((3, 2)); y = p[:, 1]", "np.add(y, 1, out=y).sum() + p.sum()"),
        (
            "p = np.zeros((3, 2), order='F'); y = p[::-1, 1:]",
            "np.add(y, [[1], [2], [3]], out=y).sum() + p[0, 1]",
        ),
        ("p = np.arange(6.0).reshape(3, 2); y = p.T[1, 3:]", "np.add(p, 1, out=p).sum() + y.size"),
        (
            "def make(n):\n  def up(*, by=1):\n    nonlocal n; n += by; return n\n  return up\n"
            "up = make(0)",
            "up()",
        ),
        ("from numpy.random import rand", "rand()"),
        ("from numpy import random as chance", "chance.rand()"),
        ("", "np.random.rand()"),
    ],
)
def test_views_closures_and_generators_come_back_as_they_were(launch, top, each):
    desk = launch(f"import numpy as np\n{top}\nlog = []\ndef draw(): log.append({each})\n")
    log = list(desk.run(6)["log"])
    for frame in (2, 4):  # the second is a copy of a copy
        desk.seek(frame)
        assert (desk.frame, desk.run(6 - frame)["log"]) == (frame, log)


def test_the_past_takes_the_present_shape(launch):
    source = "n = 2\nxs = [0] * n\ndef draw():\n  global xs\n  xs = [xs[i] + 1 for i in range(n)]\n"
    desk = launch(source).run(3)
    desk.tweak("n", 4)
    desk.run(3).seek(1)
    assert len(desk.run()["xs"]) == 4


def test_state_that_cannot_be_copied_still_runs_and_is_named(launch):
    desk = launch("ticks = (i for i in range(9))\n" + FALL).run(3)
    desk.seek(1)
    assert (desk.frame, desk.run()["y"]) == (3, 140)
    assert desk.history.obstacle == "Cannot rewind: ticks (generator) cannot be copied."


@pytest.mark.parametrize(
    "source",
    [
        FALL,
        "import numpy as np\ncloud = np.zeros(5000)\ndef draw(): background(0)\n",
        "def draw():\n  background(0)\n  for i in range(20): circle(random(9), random(9), i)\n",
    ],
    ids=["numbers", "arrays", "shapes"],
)
def test_the_memory_that_history_holds_stays_under_its_cap(launch, source, monkeypatch):
    desk, cap = launch(source), 300_000
    monkeypatch.setattr(history, "MAX_BYTES", cap)
    tracemalloc.start()
    try:
        desk.run(200)
        assert desk.history.moments[0].frame > 1
        gc.collect()
        with_history = tracemalloc.get_traced_memory()[0]
        desk.live.current.history = None
        gc.collect()
        assert 0 < with_history - tracemalloc.get_traced_memory()[0] <= cap
    finally:
        tracemalloc.stop()


def test_a_still_picture_is_kept_only_once(launch, monkeypatch):
    monkeypatch.setattr(history, "MAX_BYTES", 2_000_000)
    desk = launch("def draw():\n  background(0)\n  for i in range(200): circle(i, i, 9)\n")
    assert desk.run(100).history.span == (0, 100)


def test_samples_last_as_long_as_a_seek_could_show_them(launch, monkeypatch):
    monkeypatch.setattr(history, "MAX_BYTES", 100_000)
    monkeypatch.setattr(history, "MEASURED_FRAMES", 20)
    desk = launch(FALL).run(200)
    first, _ = desk.history.span
    assert desk.live.current.run.observer.samples[0].frame == first - 20 > 0


def test_the_oldest_frame_kept_of_a_trail_still_has_its_picture(launch, monkeypatch):
    desk = launch("size(40, 40)\ndef draw(): point(frameCount % 40, frameCount / 9)\n")
    monkeypatch.setattr(history, "MAX_BYTES", 250_000)
    pictures = {desk.run().frame: desk.pixels() for _ in range(300)}
    desk.seek(0)
    assert 1 < desk.frame < 300
    assert desk.pixels() == pictures[desk.frame]
