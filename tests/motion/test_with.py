"""`--with`, on the command line."""

import csv

import pytest

from engine.cli.main import main
from tests.motion.cases import CASES
from tests.motion.oscillators import table
from tests.motion.watching import lesson


@pytest.fixture
def sketch(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    path = tmp_path / "own.py"
    path.write_text(CASES["metres"].replace("# m/s", "# m·s⁻¹"), "utf-8")
    return path


def test_trace_and_render_add_the_same_columns(sketch, capsys):
    options = [str(sketch), "--frames", "30", "--with", "energy,time", "--with", "exact"]
    assert main(["trace", *options, "--set", "dt=0.01"]) == 0
    printed, told = capsys.readouterr()
    saved = sketch.with_suffix(".csv")
    assert main(["render", *options, "--set", "dt=0.01", "-o", str(saved)]) == 0
    assert (saved.read_text("utf-8-sig"), told) == (printed, "")
    first, *_, last = csv.DictReader(printed.splitlines())
    assert (first["time (s)"], first["energy.total (J)"], last["time (s)"]) == ("0.0", "0.0", "0.3")
    assert "exact.v (m·s⁻¹)" in first


def test_without_it_the_header_has_no_units(sketch, capsys):
    saved = sketch.with_suffix(".csv")
    assert main(["trace", str(sketch), "--frames", "1"]) == 0
    assert main(["render", str(sketch), "--frames", "1", "-o", str(saved)]) == 0
    assert capsys.readouterr().out.split()[0] == saved.read_text().split()[0] == "frame,y,v"


@pytest.mark.parametrize(
    ("line", "words"),
    [("trace --with speed", "any of time, exact, energy"), ("render --with time -o a.png", ".csv")],
)
def test_what_cannot_be_added_is_refused(sketch, capsys, line, words):
    assert main([*line.split(), str(sketch), "--frames", "1"]) == 2
    assert words in capsys.readouterr().err


def test_masses_that_no_wave_has_reached_have_their_exact_values():
    columns, told = table(lesson(5, "massCount = 5", "massCount = 50"), 100, "exact", ["velocity"])
    assert told == ""
    assert columns["exact.velocity[20][0]"][-1] == pytest.approx(0, abs=1e-6)
