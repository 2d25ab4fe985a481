"""Everything that lessons.toml promises, and the worked example in docs/lessons.md."""

import re
import tomllib
from pathlib import Path

import pytest

from engine.cli.main import main
from engine.course.challenges import Attempt
from engine.course.course import Course
from engine.course.lessons import load_lessons
from engine.course.physics import CONSTANTS
from engine.course.stability import BlowUpWatch
from engine.live.live import LiveSketch
from engine.live.script import Script
from engine.live.sketch import Options, Sketch

ROOT = Path(__file__).parents[2]
LESSONS = load_lessons(ROOT / "lessons.toml")
SOLUTIONS = tomllib.loads((ROOT / "tests/solutions/shipped.toml").read_text(encoding="utf-8"))
UNSEEN = Options(drawing=False)

every_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda it: it.id)
every_challenge = pytest.mark.parametrize(
    ("lesson", "challenge"),
    [(lesson, challenge) for lesson in LESSONS for challenge in lesson.challenge],
    ids=lambda it: it.id,
)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return Course(tmp_path_factory.mktemp("course"))


def script_of(lesson, edits=()):
    path = ROOT / lesson.sketch
    source = path.read_text(encoding="utf-8")
    for old, new in edits:
        assert source.count(old) == 1
        source = source.replace(old, new)
    return Script(path, source.encode())


def judge(course, lesson, challenge, tweaks=None, edits=()):
    attempt = Attempt(course, lesson, script_of(lesson, edits), tweaks or {}, UNSEEN)
    *_, verdict = attempt.judge(challenge)
    return verdict


def nearest_stop(slider, value):
    """What a slider only 100 pixels long can offer."""
    return slider.value_at(round(slider.fraction_of(value) * 100) / 100)


def test_the_springs_come_first_then_the_vectors_then_the_gallery():
    courses = [lesson.course for lesson in LESSONS]
    assert courses == ["Springs"] * 6 + ["Vectors in motion"] * 7 + ["Gallery"] * 2


def test_there_is_one_solution_for_each_challenge():
    challenges = {(lesson.id, it.id) for lesson in LESSONS for it in lesson.challenge}
    assert challenges == {(name, it) for name, table in SOLUTIONS.items() for it in table}


@every_challenge
def test_the_untouched_sketch_falls_short(course, lesson, challenge):
    verdict = judge(course, lesson, challenge)
    assert not verdict.met
    assert re.search("That is .* from the goal|Add a line", verdict.feedback)


@every_challenge
def test_the_solution_passes_with_values_that_the_sliders_reach(course, lesson, challenge):
    solution = SOLUTIONS[lesson.id][challenge.id]
    tweaks = {
        name: nearest_stop(lesson.sliders[name], value)
        for name, value in solution.get("tweaks", {}).items()
    }
    verdict = judge(course, lesson, challenge, tweaks, solution.get("edits", ()))
    assert verdict.met, f"{tweaks}: {verdict.feedback}"


@every_challenge
def test_stopping_time_solves_nothing(course, lesson, challenge):
    assert "Put timeStep back" in judge(course, lesson, challenge, {"timeStep": 0}).feedback


@pytest.mark.parametrize(
    ("lesson", "preset"),
    [pytest.param(it, name, id=f"{it.id}-{name}") for it in LESSONS for name in it.presets],
)
def test_a_preset_blows_up_only_if_it_says_so(lesson, preset):
    live = LiveSketch(ROOT / lesson.sketch, options=UNSEEN, rewindable=False)
    live.inspect = BlowUpWatch(lesson)
    few_strands = {"strandCount": 10} if "strandCount" in lesson.sliders else {}
    live.tweak_many(lesson.presets[preset] | few_strands)
    for _ in range(200):
        live.step()
    if preset == "Blow up":
        assert "blew up" in live.problem.cause
    else:
        assert live.problem is None


@every_lesson
def test_sliders_hold_the_defaults_the_presets_and_the_question(lesson):
    script = script_of(lesson)
    assert lesson.sliders.keys() <= set(script.constants)
    defaults = {name: script.numbers[name].value for name in lesson.sliders}
    experiment = lesson.question.set if lesson.question else {}
    for values in [defaults, experiment, *lesson.presets.values()]:
        for name, value in values.items():
            assert lesson.sliders[name].min <= value <= lesson.sliders[name].max


@every_lesson
def test_setup_reads_none_of_the_five_constants(lesson):
    sketch = Sketch(script_of(lesson), {}, UNSEEN)
    sketch.start()
    assert sketch.setup_reads.isdisjoint(CONSTANTS)


def test_the_worked_example_for_teachers(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    page = (ROOT / "docs/lessons.md").read_text(encoding="utf-8")
    blocks = dict(re.findall(r"```(python|toml)\n(.*?)```", page, re.DOTALL))
    mine, theirs = tmp_path / "mine", tmp_path / "theirs"
    assert main(["init", str(mine)]) == 0
    (mine / "sketches/parachute.py").write_text(blocks["python"], encoding="utf-8")
    with (mine / "lessons.toml").open("a", encoding="utf-8") as file:
        file.write("\n" + blocks["toml"])
    assert main(["--course", str(mine), "init", str(theirs)]) == 0

    for folder in (mine, theirs):
        check = ["--course", str(folder), "check", "parachute"]
        assert main(check) == 1
        assert main([*check, "--set", "gravity=4"]) == 1  # the right speed, by forbidden means
        assert main([*check, "--set", "damping=50"]) == 0
        assert main(check) == 1  # a trial by --set earns no pass
