"""The cloth and the jelly, and what every sketch built on `Springs` must withstand."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pygame import BUTTON_LEFT

from engine.api import MouseButton, MouseMove
from engine.live.live import LiveSketch
from engine.live.sketch import Options

SKETCHES = Path(__file__).parents[2] / "sketches"

# Each sketch goes by the name of its network.
PATHS = {
    "hair": SKETCHES / "06_curly_hair.py",
    "cloth": SKETCHES / "gallery" / "cloth.py",
    "jelly": SKETCHES / "gallery" / "jelly.py",
}
SHARED = {"gravity": (-10, 30), "mass": (0.5, 5), "timeStep": (0.02, 0.5), "damping": (0, 5)}
SLIDERS = {
    "hair": SHARED
    | {"stiffness": (50, 1000), "curl": (0, 16), "support": (0, 500), "wind": (-40, 40)},
    "cloth": SHARED | {"stiffness": (50, 1000), "wind": (-10, 10), "tearLength": (12, 60)},
    "jelly": SHARED | {"stiffness": (2, 100), "springDamping": (0, 2), "friction": (0, 1)},
}
every_sketch = pytest.mark.parametrize("name", PATHS)


def start(name, path=None, *, rewindable=False, **tweaks):
    live = LiveSketch(path or PATHS[name], options=Options(drawing=False), rewindable=rewindable)
    live.tweak_many(({"strandCount": 20} if name == "hair" else {}) | tweaks)
    return live


def play(live, frames):
    for _ in range(frames):
        live.step()
    assert live.problem is None


def drag(live, route):
    """Press at the first place, move to each of the others in one frame, and let go."""
    live.sketch.send(MouseButton(*route[0], BUTTON_LEFT, True))
    for place in route:
        live.sketch.send(MouseMove(*place))
        play(live, 1)
    live.sketch.send(MouseButton(*route[-1], BUTTON_LEFT, False))


def places(live, name):
    return live.sketch.value(name).position.copy()


@every_sketch
def test_it_draws_without_a_warning(name):
    live = LiveSketch(PATHS[name])
    play(live, 3)
    assert not live.notices


@every_sketch
def test_every_corner_of_the_sliders_acts_live_and_stays_finite(name):
    live, sliders = start(name), SLIDERS[name]
    runs = live.runs
    for count in range(2 ** len(sliders)):
        corner = count ^ (count >> 1)  # A Gray code: one slider jumps at a time.
        live.tweak_many({key: sliders[key][corner >> bit & 1] for bit, key in enumerate(sliders)})
        play(live, 1)
    assert np.isfinite(places(live, name)).all()
    assert live.runs == runs


@every_sketch
def test_the_stiffest_corner_stays_bounded_without_any_damping(name):
    highest = {key: high for key, (_, high) in SLIDERS[name].items()}
    live = start(name, **highest | {"mass": SHARED["mass"][0], "damping": 0})
    play(live, 60)
    assert np.abs(places(live, name) - 200).max() < 1000


@every_sketch
@settings(max_examples=5)
@given(st.lists(st.tuples(*[st.integers(-3000, 3000)] * 2), min_size=5, max_size=20))
def test_a_violent_drag_stays_finite(name, route):
    live = start(name)
    drag(live, [(200, 140), *route])
    play(live, 10)
    assert np.isfinite(places(live, name)).all()


@every_sketch
def test_a_save_carries_on_mid_swing(name, tmp_path):
    path = Path(shutil.copy(PATHS[name], tmp_path))
    edited, untouched = start(name, path), start(name)
    for live in edited, untouched:
        play(live, 10)
    path.write_text(path.read_text().replace("gravity = 10", "gravity = 20"))
    edited.reload()
    assert (places(edited, name) == places(untouched, name)).all()
    for live in edited, untouched:
        play(live, 3)
    assert places(edited, name)[:, 1].mean() > places(untouched, name)[:, 1].mean()


@every_sketch
def test_rewinding_and_playing_again_repeats_the_run_exactly(name):
    live = start(name, rewindable=True)
    drag(live, [(200, 140), (210, 170), (240, 220)])
    play(live, 2)
    earlier = places(live, name)
    play(live, 10)
    later = places(live, name)
    live.seek(5)
    assert (places(live, name) == earlier).all()
    play(live, 10)
    assert (places(live, name) == later).all()


def test_the_cloth_survives_the_breeze_and_a_gentle_pull_but_tears_on_a_hard_one():
    live = start("cloth")
    whole = len(live.sketch.value("cloth").ends)
    play(live, 60)
    drag(live, [(200 + step, 200) for step in range(30)])
    play(live, 10)
    assert live.sketch.value("threadCount") == whole
    drag(live, [(200, 130 + 6 * step) for step in range(30)])
    assert whole / 2 < live.sketch.value("threadCount") < whole


def test_the_jelly_can_be_thrown_and_settles_in_its_own_shape():
    live = start("jelly")
    drag(live, [(200 + 12 * step, 130 - 4 * step) for step in range(8)])
    play(live, 1)
    assert live.sketch.value("middleX") > 260
    play(live, 500)
    jelly = live.sketch.value("jelly")
    assert jelly.position[:, 1].max() == pytest.approx(360, abs=0.01)
    assert np.abs(jelly.length - jelly.restLength).max() < 12
    assert np.abs(jelly.velocity).max() < 1
