"""What the instruments paint: legible for every lesson, and safe for any number."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pygame import FRect
from pytest import approx

from engine.advice.problem import Problem
from engine.errors import UserError
from engine.motion.findings import ExactCurves, Findings
from engine.motion.readings import VIEWS, TargetLine
from engine.studio.editor.field import Fields
from engine.studio.instruments.axes import Axis, limits_of, tick_text
from engine.studio.instruments.lab_panel import paint_lab
from engine.studio.instruments.picture import in_words, save_plot, without_empty_end
from engine.studio.instruments.plot import Plot
from engine.studio.panels.sliders import _digits_that_fit
from engine.studio.ui.theme import DARK, LIGHT
from engine.worker.jobs.sweep_results import Measured, Results
from tests.instruments.sheet import CANVAS, STRIP, Sheet, instruments_for, report_of
from tests.motion.watching import STYLES, Watched, lesson, written

ALL = " ".join(VIEWS)
ALL_BUT_PHASE = ALL.replace("phase", "")
SKETCHES = {f"lesson {number}": lesson(number) for number in range(1, 6)} | {
    style: written(style, "damp 2d chain wind rest drag floor") for style in STYLES
}


def test_with_no_view_on_nothing_is_painted():
    watched = Watched(lesson(3))
    sheet = Sheet(mouse=(50, 50)).paint(instruments_for(watched), report_of(watched, 30))
    assert sheet.surface.get_buffer().raw == Sheet().surface.get_buffer().raw


@pytest.mark.parametrize(
    ("views", "width"),
    [(ALL, 586), (ALL_BUT_PHASE, 586), (ALL_BUT_PHASE, 400)],
    ids=["phase", "plot", "narrow"],
)
@pytest.mark.parametrize("name", SKETCHES)
def test_no_label_overlaps_another_or_strays(name, views, width):
    watched = Watched(SKETCHES[name], views)
    strip = STRIP.move_to(width=width)
    instruments = instruments_for(watched, TargetLine("positionY", 325, frame=200))
    watched.play(40)
    watched.rerun()
    for frames in (0, 1, 3, *[9] * 12):
        sheet = Sheet(mouse=(90, 90)).paint(instruments, report_of(watched, frames), strip)
        assert sheet.faults(CANVAS, strip) == []
    assert any(words.startswith("mouse at") for words in sheet.said(CANVAS))


@pytest.mark.parametrize("number", [4, 5])
def test_crowded_arrows_keep_their_labels(number):
    watched = Watched(lesson(number), "forces velocity")
    instruments = instruments_for(watched)
    watched.play(12)
    for _ in range(8):
        said = Sheet().paint(instruments, report_of(watched, 3)).said(CANVAS)
        names = {words.partition(":")[0] for words in said if ":" in words}
        assert names == {"weight", "springForce", "dampingForce", "velocity"}


def test_the_ruler_target_rest_and_mouse_are_in_the_sketchs_units():
    watched = Watched(lesson(3), "ruler rest")
    instruments = instruments_for(watched, TargetLine("positionY", 150))
    said = Sheet(mouse=(107, 214)).paint(instruments, report_of(watched, 30)).said(CANVAS)
    assert set(said) == {"100", "200", "300", "target 150", "rest 331", "mouse at 100, 200"}
    for words, y in (("300", 300), ("target 150", 150), ("rest 331", 331)):
        assert said[words].centery == approx(y * 1.07, abs=11)


def test_a_variable_has_one_colour_on_the_canvas_and_in_the_plot_and_no_other_has_it():
    watched = Watched(lesson(3), "plot forces energy", ["positionY", "dampingForceY"])
    words = Sheet().paint(instruments_for(watched), report_of(watched, 20)).words
    inks = [(text, ink) for text, box, ink in words if box.y > STRIP.y and text[0].isalpha()]
    assert [text for text, ink in inks if ink == DARK.series[1]] == ["dampingForceY"] * 2
    on_canvas = {
        text.partition(":")[0]: ink
        for text, box, ink in words
        if CANVAS.contains(box) and ":" in text
    }
    assert (on_canvas["dampingForceY"], len({*on_canvas.values()})) == (LIGHT.series[1], 3)


def test_a_rerun_after_a_huge_run_fills_the_plot():
    watched = Watched(lesson(2), "plot", gravity=1e9)
    watched.play(100)
    watched.rerun()
    readings = watched.play(100)
    plot = Plot(Sheet(), DARK, instruments_for(watched), readings, STRIP)
    heights = [y for _, y in plot.axes.place(readings.curves[0].run)]
    assert max(heights) - min(heights) > 0.8 * plot.area.height
    assert heights[0] == approx(min(heights), abs=1)  # it starts at the top, as on the canvas


EDGES = [0, -0.28, -300, 1e200, -1e200, 1e-320, 5e-324, 1.7e308, 10**300, 1e15, 1e-15, 1e100]
NUMBERS = st.sampled_from(EDGES) | st.floats(allow_nan=False, allow_infinity=False) | st.integers()
NAMES = st.sampled_from(["gravity", "mass", "timeStep", "stiffness", "damping"])
TWEAKS = st.dictionaries(NAMES, NUMBERS, max_size=3)


@pytest.mark.filterwarnings("error")
@settings(max_examples=120)
@given(
    st.sampled_from([1, 3, 4, 5]), st.sampled_from([ALL, ALL_BUT_PHASE]), TWEAKS, TWEAKS, NUMBERS
)
@example(3, ALL_BUT_PHASE, {"damping": 1e200}, {}, 0)
@example(3, ALL_BUT_PHASE, {"mass": 1e-320}, {}, 0)
@example(3, ALL_BUT_PHASE, {"stiffness": 0, "damping": -300, "timeStep": -0.28}, {}, 0)
@example(5, ALL_BUT_PHASE, {}, {}, 0)
@example(1, ALL, {}, {}, 1.7e308)
def test_no_number_crashes_any_view(number, views, opening, later, target):
    watched = Watched(lesson(number), views, ["position", "positionY", "weight"], **opening)
    instruments = instruments_for(watched, TargetLine("positionY", target))
    for tweaks, frames in (({}, 1), ({}, 2), ({}, 12), (later, 2), ({}, 20)):
        with suppress(Problem):  # a blow-up, or a division by 0: the window shows what led to it
            watched.tweak(**tweaks)
            watched.play(frames)
        sheet = Sheet(mouse=(90, 90)).paint(instruments, report_of(watched))
        assert "Energy gained" in sheet.said(STRIP)


@settings(max_examples=80)
@given(
    st.lists(st.tuples(NUMBERS, NUMBERS | st.just("No result.")), min_size=1, max_size=4),
    NUMBERS,
    st.sampled_from(["none", "line", "power"]),
)
def test_no_number_crashes_the_lab(rows, mass, fit):
    watched = Watched(lesson(2), mass=mass)
    instruments = instruments_for(watched)
    report = report_of(watched)
    experiment = instruments.lab.experiment(report)
    values = [value for value, _ in rows]
    with suppress(UserError):
        instruments.lab.change(experiment, start=values[0], stop=values[-1])
    experiment = replace(experiment, fit=fit)
    table = [Measured(float(x), [y if isinstance(y, str) else float(y)]) for x, y in rows]
    instruments.lab.results = Results(report.source, experiment, {}, table)
    sheet = Sheet()
    page = FRect(0, 0, 862, 480)
    paint_lab(sheet.ui, Fields(), instruments, report, page, print)
    assert {"period", "frames"} <= set(sheet.said(page))


@given(st.lists(st.floats(), max_size=3), st.floats(2.5, 10))
def test_an_axis_has_distinct_round_numbers_within_its_range(values, most):
    low, high = limits_of(values)
    marks = Axis(low, high, start=0, length=100).ticks(most)
    assert 2 <= len({*map(tick_text, marks)}) == len(marks) <= 11
    assert all(low <= mark <= high or mark in (approx(low), approx(high)) for mark in marks)


def test_saved_pictures_are_labelled(tmp_path, monkeypatch):
    sheet = Sheet()
    monkeypatch.setattr("engine.studio.instruments.picture.PrintPen", lambda *_: sheet)
    watched = Watched(lesson(2), "plot", mass=60)
    save_plot(instruments_for(watched), report_of(watched, 300), tmp_path / "plot.png")
    said = " | ".join(sheet.said(sheet.bounds))
    for words in (
        "Position y against frame",
        "mine.py",
        "mass = 60",
        "Frame",
        "period 65.67 frames",
    ):
        assert words in said
    assert sheet.faults(sheet.bounds) == []


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("springForceY (kN)", "Spring force y (kN)"),
        ("period of spring_length (s)", "Period of spring length (s)"),
        ("mass2", "Mass 2"),
        ("balls[0].velocityY (m/s)", "balls[0].velocityY (m/s)"),
        ("m against M", "m against M"),
        ("vX", "vX"),
    ],
)
def test_a_saved_picture_has_words_for_names_but_keeps_symbols_paths_and_units(title, words):
    assert in_words(title) == words


def test_the_legend_leaves_a_narrow_plot_the_numbers_of_its_axis():
    watched = Watched(lesson(2), "plot exact energy")
    watched.play(40)
    watched.rerun()
    strip = STRIP.move_to(width=488)
    words = Sheet().paint(instruments_for(watched), report_of(watched, 20), strip).said(strip)
    assert {"last run", "exact"} <= words.keys()
    on_the_axis = {text for text, box in words.items() if box.centery == words["frame"].centery}
    assert {"0", "200"} <= on_the_axis


def test_a_plot_that_is_saved_early_ends_where_its_curve_does():
    readings = Watched(lesson(2), "plot").play(120)
    assert without_empty_end(readings).span == (0, 120)


@pytest.mark.parametrize(
    ("damping", "names"),
    [(0, ["period", "amplitude"]), (1, ["period", "last amplitude"]), (-0.5, ["period"])],
)
def test_only_a_steady_swing_is_said_to_have_an_amplitude(damping, names):
    [curve] = Watched(lesson(3), "plot", damping=damping).play(400).curves
    assert list(curve.measured) == names


@pytest.mark.parametrize(
    ("value", "text"), [(3.986e14, "3.99e14"), (6.674e-11, "6.7e-11"), (1 / 60, "0.0167")]
)
def test_a_sliders_box_shows_the_size_of_any_number(value, text):
    assert _digits_that_fit(Sheet().ui, value) == text


def test_exact_does_not_wait_for_the_look_ahead():
    watched = Watched(lesson(2), "plot exact", ["positionY"])
    watched.play(10)
    exact = ExactCurves(10, {"positionY": [100.0] * 50})
    findings = Findings(exact=exact, frames_coming=300)
    [curve] = watched.reader.read(watched.run.observer, 10, (), findings).curves
    assert [frame for frame, _ in curve.exact] == list(range(10, 60))
