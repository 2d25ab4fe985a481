"""Lesson 6 behaves like hair. test_gallery.py also tries its sliders, reloading and rewinding."""

import numpy as np
import pytest

from tests.sketches.test_gallery import drag, play, start


def strands(live):
    """Every strand's points, measured from the middle of the head."""
    value = live.sketch.value
    return value("hair").position[value("strands")] - (value("headX"), value("headY"))


def curliness(live):
    """The mean angle, in degrees, by which a strand turns at each point of its lower half."""
    segments = np.diff(strands(live)[:, 10:] @ (1, 1j))
    return np.degrees(np.abs(np.angle(segments[:, 1:] / segments[:, :-1]))).mean()


def settled(**tweaks):
    live = start("hair", **tweaks)
    play(live, 160)
    return live


@pytest.mark.parametrize("count", [1, 7, 1500])
def test_it_grows_as_many_strands_as_asked_with_twenty_segments_each(count):
    live = start("hair", strandCount=count)
    play(live, 1)
    assert strands(live).shape == (count, 21, 2)
    assert len(live.sketch.value("hair").ends) == 20 * count


def test_curls_hold_under_gravity_fall_straight_without_support_and_come_back():
    live = settled()
    curly, drop = curliness(live), live.sketch.value("tipDrop")
    assert curly > 45
    live.tweak("support", 0)
    play(live, 200)
    assert curliness(live) < 1
    assert live.sketch.value("tipDrop") > drop + 50
    live.tweak_many({"strandCount": 20}, only=True)
    play(live, 160)
    assert curliness(live) == pytest.approx(curly, abs=1)


def test_curls_stretch_in_a_shake_and_spring_back():
    def reach(points):
        return np.linalg.norm(points[:, -1] - points[:, 0], axis=1).mean()

    live = settled()
    before, longest = strands(live), 0
    for frame in range(50):
        drag(live, [(200 + 120 * np.sin(frame / 7), 165 + 40 * np.sin(frame / 5))])
        longest = max(longest, reach(strands(live)))
    assert longest > 1.15 * reach(before)
    play(live, 200)
    assert strands(live) == pytest.approx(before, abs=0.1)


def test_the_head_follows_the_mouse_and_the_tips_trail_behind():
    live = settled()
    before = strands(live)
    drag(live, [(300, 165)] * 5)
    assert live.sketch.value("headX") > 240
    assert strands(live)[:, 0] == pytest.approx(before[:, 0], abs=0.01)
    assert live.sketch.value("tipLean") < before[:, -1, 0].mean() - 20


def test_the_curl_slider_acts_on_the_running_hair():
    live = settled()
    live.tweak("curl", 0)
    play(live, 100)
    assert live.sketch.api.frame_count == 260
    assert curliness(live) < 5


@pytest.mark.parametrize("wind", [-20, 20])
def test_the_hair_leans_with_the_wind(wind):
    assert settled(wind=wind).sketch.value("tipLean") * np.sign(wind) > 10


def test_even_limp_hair_stays_off_the_face():
    assert np.linalg.norm(strands(settled(support=0)), axis=2).min() > 52.9
