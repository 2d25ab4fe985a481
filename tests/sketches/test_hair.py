"""Lesson 6 behaves like hair. test_gallery.py also tries its sliders, reloading and rewinding."""

import numpy as np
import pytest

from tests.sketches.test_gallery import start


def strands(run):
    """Every strand's points, measured from the middle of the head."""
    return run["hair"].position[run["strands"]] - (run["headX"], run["headY"])


def curliness(run):
    """The mean angle, in degrees, by which a strand turns at each point of its lower half."""
    segments = np.diff(strands(run)[:, 10:] @ (1, 1j))
    return np.degrees(np.abs(np.angle(segments[:, 1:] / segments[:, :-1]))).mean()


def settled(**tweaks):
    return start("hair", **tweaks).play(160)


@pytest.mark.parametrize("count", [1, 7, 1500])
def test_it_grows_as_many_strands_as_asked_with_twenty_segments_each(count):
    run = start("hair", strandCount=count)
    run.play(1)
    assert strands(run).shape == (count, 21, 2)
    assert len(run["hair"].ends) == 20 * count


def test_curls_hold_under_gravity_fall_straight_without_support_and_come_back():
    run = settled()
    curly, drop = curliness(run), run["tipDrop"]
    assert curly > 45
    run.slide(support=0)
    run.play(200)
    assert curliness(run) < 1
    assert run["tipDrop"] > drop + 50
    run.slide(support=60)
    run.play(160)
    assert curliness(run) == pytest.approx(curly, abs=1)


def test_curls_stretch_in_a_shake_and_spring_back():
    def reach(points):
        return np.linalg.norm(points[:, -1] - points[:, 0], axis=1).mean()

    run = settled()
    before, longest = strands(run), 0
    for frame in range(50):
        run.drag([(200 + 120 * np.sin(frame / 7), 165 + 40 * np.sin(frame / 5))])
        longest = max(longest, reach(strands(run)))
    assert longest > 1.15 * reach(before)
    run.play(200)
    assert strands(run) == pytest.approx(before, abs=0.1)


def test_the_head_follows_the_mouse_and_the_tips_trail_behind():
    run = settled()
    before = strands(run)
    run.drag([(300, 165)] * 5)
    assert run["headX"] > 240
    assert strands(run)[:, 0] == pytest.approx(before[:, 0], abs=0.01)
    assert run["tipLean"] < before[:, -1, 0].mean() - 20


def test_the_curl_slider_acts_on_the_running_hair():
    run = settled()
    run.slide(curl=0)
    run.play(100)
    assert run.frame_count == 260
    assert curliness(run) < 5


@pytest.mark.parametrize("wind", [-20, 20])
def test_the_hair_leans_with_the_wind(wind):
    assert settled(wind=wind)["tipLean"] * np.sign(wind) > 10


def test_even_limp_hair_stays_off_the_face():
    assert np.linalg.norm(strands(settled(support=0)), axis=2).min() > 52.9
