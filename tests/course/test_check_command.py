"""springlab check and springlab list."""

import pytest

from engine.cli.main import main
from engine.course.course import Course
from engine.course.stages import stage
from engine.live.source.source import Tweak


@pytest.fixture
def springlab(fresh_course, capsys):
    def springlab(line):
        status = main(["--course", str(fresh_course), *line.split()])
        return status, "".join(capsys.readouterr())

    return springlab


def test_only_one_challenge_decides_the_status(springlab, fresh_course):
    assert springlab("check 2 --only quick")[0] == 1
    tweaks = {"stiffness": Tweak(16.7, 7), "mass": Tweak(7.5, 30)}  # as the prediction left it
    Course(fresh_course).store.change_tweaks("sketches/02_spring_mass.py", {}, tweaks)
    status, said = springlab("check spring-mass --only quick")
    assert (status, said.count("["), "[x]" in said) == (0, 1, True)
    assert springlab("check 2")[0] == 1
    assert "1 of 2 passed, 0 of 1 built" in springlab("list")[1]


def test_a_build_step_is_checked_in_the_learners_simulation_and_stays_passed(
    springlab, fresh_course
):
    mine = fresh_course / "sketches/my_simulation.py"
    status, said = springlab("check 1 --only fall")
    assert (status, "my_simulation.py" in said, mine.exists()) == (1, True, False)
    mine.write_text(stage("fall").replace("mass * gravity", "gravity"))
    assert "heavier particle falls more slowly" in springlab("check 1 --only fall")[1]
    mine.write_text(stage("fall"))
    assert springlab("check 1")[1].count("[x]") == 4
    mine.write_text("(")
    status, said = springlab("check 1 --only fall")
    assert (status, "passed; not met now: Line 1" in said) == (0, True)


def test_build_steps_do_not_change_the_status_of_a_whole_lesson(springlab, fresh_course):
    Course(fresh_course).my_simulation()
    status, said = springlab("check 5 --set stiffness=7.58 --set massCount=9")
    assert (status, said.count("not passed; met now")) == (0, 2)
    sketch = fresh_course / "sketches/02_spring_mass.py"
    text = sketch.read_text().replace("mass = 30", "mass = 50")
    sketch.write_text(text.replace("stiffness = 7", "stiffness = 16.7"))
    status, said = springlab("check 2")
    assert (status, "[ ] Add a spring (spring)" in said) == (0, True)


@pytest.mark.parametrize(
    ("line", "words"),
    [("check 1 --only spring", "It has: on-time, draw-it"), ("check --only fall", "which lesson")],
)
def test_a_wrong_id_is_refused(springlab, line, words):
    status, said = springlab(line)
    assert (status, words in said) == (2, True)


def test_a_misspelt_plot_name_is_reported(springlab, fresh_course):
    lessons = fresh_course / "lessons.toml"
    text = lessons.read_text(encoding="utf-8")
    lessons.write_text(text.replace('plot = "positionX"', 'plot = "postionX"'), encoding="utf-8")
    status, said = springlab("check 4")
    assert (status, "lesson “spring-2d”: plot" in said) == (2, True)


def test_a_simulation_that_never_ends_a_frame_gets_a_verdict(springlab, fresh_course):
    (fresh_course / "sketches/my_simulation.py").write_text("def draw():\n    while True: pass")
    status, said = springlab("check 1 --only draw-it --timeout 0.3")
    assert (status, "Line 2" in said) == (1, True)


@pytest.mark.parametrize("line", ["check 1 --only fall", "hint 1 fall", "hint 2 spring"])
def test_before_my_simulation_is_started_the_first_step_is_named(springlab, line):
    status, said = springlab(line)
    assert (status, "Begin with draw-it, in lesson 1." in said) == (1, True)


def test_a_lesson_with_nothing_to_check_says_so(springlab):
    status, said = springlab("check real-spring")
    assert (status, "nothing to check" in said) == (0, True)


@pytest.mark.parametrize("line", ["render 3 --frames 1 -o a.png", "publish 3 -o a.html"])
def test_a_command_names_the_file_that_it_wrote(springlab, line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert springlab(line) == (0, f"Wrote {line.split()[-1]}\n")
