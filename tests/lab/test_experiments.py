"""Experiments in real units, from the command and in the window."""

import csv
import math
import re

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from engine.cli.main import main
from engine.live.source.library import outline_of
from engine.motion.readings import Experiment
from engine.studio.instruments.picture import save_results
from engine.studio.ui.text import TextRenderer
from engine.worker.jobs.sweep import sweep
from engine.worker.jobs.sweep_numbers import numbers_to_vary
from tests.lab.samples import IN_METRES
from tests.motion.watching import edited, source_of

PERIOD = math.tau * math.sqrt(0.5 / 20)
REST = 0.24525
THROWN = """\
position = PVector(10, -20)  # m
velocity = PVector(3, 2 * 2)
unused = 7
def draw():
    velocity.mult(0.5)
    position.add(velocity)
"""


def results_of(text, name, start, stop, *measures, steps=3, **options):
    pairs = tuple(tuple(measure.split(":")) for measure in measures)
    return sweep(source_of(text), Experiment(name, start, stop, steps, pairs, **options))


def test_a_spring_in_metres_rests_only_with_damping_and_takes_time_to_settle():
    results = results_of(IN_METRES, "c", 0, 0.5, "rest:y", "settle:y", steps=2, in_time=True)
    undamped, damped = (row.measures for row in results.rows)
    assert undamped == ["It does not come to rest."] * 2
    # It is settled within a tenth of its span, and the swing shrinks as exp(-c t / 2m).
    span = 1 + math.exp(-0.5 * PERIOD / 2)
    settling_time = math.log(10 / span) / 0.5
    assert damped == [approx(REST, abs=0.001), approx(settling_time, abs=PERIOD / 2)]
    assert "dt" in outline_of(source_of(IN_METRES)).constants


@settings(max_examples=12)
@given(st.floats(-3, 3), st.integers(1, 4))
def test_period_and_rest_are_right_at_any_scale_and_with_substeps(power, substeps):
    scale = 10**power
    text = edited(IN_METRES, "9.81", f"{9.81 * scale}", "y = 0.1", f"y = {0.1 * scale}")
    text = edited(text, "substeps = 1", f"substeps = {substeps}")
    results = results_of(text, "c", 0, 1.5, "period:y", "rest:y", steps=2, in_time=True)
    undamped, damped = (row.measures for row in results.rows)
    assert undamped == [approx(PERIOD, rel=0.002), "It does not come to rest."]
    assert damped[1] == approx(REST * scale, rel=1e-4)


@pytest.mark.parametrize(("name", "start", "stop"), [("dt", 0.005, 0.02), ("substeps", 1, 3)])
def test_each_run_has_its_own_time_in_a_frame(name, start, stop):
    results = results_of(IN_METRES, name, start, stop, "period:y", in_time=True)
    assert [period for _, period in results.points(0)] == approx([PERIOD] * 3, rel=0.002)


def test_a_sketch_with_no_time_step_gives_no_time():
    text = "k = 5\ndef draw():\n    y = sin(frameCount / k)\n"
    results = results_of(text, "k", 4, 6, "period:y", "max:y", in_time=True)
    assert all("time step" in row.measures[0] for row in results.rows)
    assert len(results.points(1)) == 3


def test_a_starting_value_can_be_varied():
    results = results_of(IN_METRES, "y", 0, 0.2, "amplitude:y", fit="line")
    assert results.fit(0).curve == approx((-1, REST), rel=0.005)
    assert results.x_title == "y (m)"


def test_so_can_a_part_of_a_vector_and_a_number_with_no_name():
    numbers = numbers_to_vary(outline_of(source_of(THROWN)), {})
    assert {name: number.value for name, number in numbers.items()} == {
        "position.x": 10,
        "position.y": -20,
        "velocity.x": 3,
        "line 2, number 2": 2,
        "line 2, number 3": 2,
        "line 5, number 1": 0.5,
    }
    results = results_of(THROWN, "position.y", 0, 2, "final:position.y")
    assert results.as_csv() == "position.y (m),final:position.y (m)\n0,4\n1,5\n2,6\n"
    results = results_of(THROWN, "line 5, number 1", 0, 0.5, "final:position.x")
    assert results.points(0) == [(0, 10), (0.25, approx(11)), (0.5, approx(13))]


def test_the_saved_picture_has_titles_with_units_and_the_fit(tmp_path, monkeypatch):
    written = []
    render = TextRenderer._render

    def spy(pen, text, *style):
        written.append(text)
        return render(pen, text, *style)

    monkeypatch.setattr(TextRenderer, "_render", spy)
    results = results_of(IN_METRES, "m", 0.5, 2, "period:y", "max:v", in_time=True, fit="power")
    save_results(results, tmp_path / "lab.png")
    assert {"mine.py", "m (kg)", "Period of y (s)", "Largest v (m/s)"} <= set(written)
    assert {"period = 1.405 × m", "0.50", "At the start:  y = 0.1 m,  v = 0 m/s"} <= set(written)
    assert any(text.startswith("k = 20 N/m,  c = 0 kg/s,  g = 9.81,") for text in written)
    assert any(re.fullmatch(r"R² = 1.0000,  largest miss \S+ s", text) for text in written)


def test_the_window_and_the_command_give_the_same_table_and_fit(own_sketch, capsys):
    app = own_sketch(IN_METRES)
    app.step(5)
    app.click("views")
    app.click(("item", "lab"))
    lab = app.session.instruments.lab
    app.click(("lab", "Vary"))
    assert app.controls.find(("lab", "Vary", "y"))
    assert not app.controls.find(("lab", "Vary", "line 18, number 1"))
    app.click("lab more")
    assert app.controls.find(("lab", "Vary", "line 18, number 1"))
    app.click(("lab", "Vary", "m"))
    app.click(("lab", "Of"))
    app.click(("lab", "Of", "y"))
    app.click("run lab")
    in_time = app.until(lambda: lab.results)
    app.click(("lab", "Fit", "Power"))
    assert lab.results.rows is in_time.rows
    equation = lab.results.equation(0, lab.results.fit(0))
    assert equation == "period = 1.405 × m^0.50"

    options = "--vary m=0.25..1 --steps 16 --measure period:y --with time --fit power"
    command = ["--course", str(app.course.folder.root), "sweep", str(app.path)]
    assert main([*command, *options.split()]) == 0
    printed = capsys.readouterr()
    assert printed.out == in_time.as_csv()
    assert next(csv.reader(printed.out.splitlines())) == ["m (kg)", "period:y (s)"]
    assert equation in printed.err

    app.click(("lab", "Clock", "frames"))
    app.until(lambda: lab.results.unit(0) == "frames")
    assert lab.results.points(0)[0][1] == approx(60 * in_time.points(0)[0][1])
    assert not lab.is_out_of_date(app.report)
    app.press(pygame.K_ESCAPE)
    app.type_value("k", "30")
    assert lab.is_out_of_date(app.report)


def test_without_with_the_commands_header_has_no_units(fresh_course, tmp_path, capsys):
    sketch = tmp_path / "metres.py"
    sketch.write_text(IN_METRES, encoding="utf-8")
    options = "--vary m=1..2 --steps 2 --measure max:y"
    command = ["--course", str(fresh_course), "sweep", str(sketch), *options.split()]
    assert main(command) == main([*command, "-o", str(tmp_path / "table.csv")]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith("m,max:y\n")
    assert (tmp_path / "table.csv").read_text(encoding="utf-8") == printed
