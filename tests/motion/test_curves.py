"""What the plot is given, and what is said about the edges of the canvas."""

from dataclasses import replace

import pytest
from pytest import approx

from engine.course.shipped import shipped_files
from engine.motion.readings import STRIP_FIELDS, Readings
from tests.motion.watching import Watched, lesson, written


def test_nothing_is_worked_out_for_views_that_are_off():
    readings = Watched(lesson(3)).play(60)
    for name in ("curves", "phase", "energy", "rest", "trail", "region", "force_scale"):
        assert getattr(readings, name) == getattr(Readings(), name)


def test_the_period_amplitude_and_rest_are_read_off():
    [swing] = Watched(lesson(2), "plot").play(200).curves
    assert swing.measured == {"period": approx(46.4, abs=0.05), "amplitude": approx(124, abs=0.3)}
    assert Watched(lesson(3), "plot").play(400).curves[0].measured == {"rest": approx(331)}
    assert Watched(lesson(1), "plot").play(400).curves[0].measured == {}
    night = "def draw():\n    daylight = max(0, cos(frameCount / 40))"
    assert Watched(night, "plot").play(150).curves[0].measured == {}


@pytest.mark.parametrize(
    ("style", "path", "downward"),
    [
        ("video", "mass2PositionY", True),
        ("classes", "bobs[1].position.y", True),
        ("arrays", "p[1][1]", True),
        ("metres", "balls[0].y", False),
    ],
)
def test_a_learners_own_sketch_plots_its_mass_the_right_way_up(style, path, downward):
    watched = Watched(written(style, "damp 2d chain"), "plot")
    [curve] = [watched.play() for _ in range(40)][-1].curves
    assert (curve.label, curve.downward) == (path, downward)


def test_a_height_stays_the_right_way_up_at_rest():
    text = lesson(3, "positionY", "low", '    stroke("#30364d")', "    translate(0, 9)")
    watched = Watched(text, "plot", ["low", "velocityY"])
    watched.play(3)
    for _ in range(100):
        assert [it.downward for it in watched.play(12).curves] == [True, False]


def test_a_springs_sketch_has_a_moving_point_to_plot():
    watched = Watched(shipped_files()["sketches/gallery/cloth.py"].decode(), "plot")
    [curve] = watched.play(8).curves
    assert (curve.label, curve.downward) == ("cloth.position[-1][1]", True)
    assert len({y for _, y in curve.run}) > 5


def test_a_deleted_variable_gives_way_to_one_that_is_there():
    watched = Watched(lesson(2), "plot", ["stretchY"])
    assert watched.play(30).curves[0].label == "stretchY"
    watched.edit(
        "    stretchY = positionY - anchorY\n", "", "* stretchY", "* (positionY - anchorY)"
    )
    readings = watched.play()
    assert [it.label for it in readings.curves] == ["positionY"]
    assert ("stretchY" in readings.plottable, readings.changes) == (False, ((31, "edit"),))


def test_the_last_run_is_compared_until_one_is_pinned():
    watched = Watched(lesson(2), "plot")
    first = watched.play(50).curves[0].run
    watched.rerun(mass=60)
    [second] = watched.play(50).curves
    assert second.compared == first
    watched.want(pin=1)
    watched.play(0)
    for mass in (70, 80):
        watched.rerun(mass=mass)
        assert watched.play(50).curves[0].compared == second.run


def test_phase_is_height_against_velocity():
    watched = Watched(lesson(2), "phase")
    point = watched.play(20).phase.run[-1]
    assert point == approx((watched.run.value("velocityY"), watched.run.value("positionY")))


def test_the_view_zooms_out_to_hold_a_long_chain():
    watched = Watched(lesson(5), "fit", massCount=9)
    readings = watched.play(600)
    _, top, _, height = readings.region
    assert 700 < readings.bodies[-1].position[1] < top + height < 1000
    assert not readings.gone


@pytest.mark.parametrize(
    ("number", "tweaks", "gone"), [(1, {}, True), (2, {"stiffness": 0.3}, False)]
)
def test_a_mass_has_gone_only_if_nothing_is_bringing_it_back(number, tweaks, gone):
    watched = Watched(lesson(number), **tweaks)
    assert any(watched.play().gone for _ in range(600)) == gone


def test_readings_without_the_strip_lack_only_its_fields():
    watched = Watched(lesson(3), "plot exact energy forces velocity rest trail fit")
    whole = watched.play(60)
    quick = watched.reader.read(watched.run.observer, 60, strip=False)
    assert quick == replace(whole, **{name: getattr(Readings(), name) for name in STRIP_FIELDS})
    assert watched.reader.exact_paths == ("positionY",)
