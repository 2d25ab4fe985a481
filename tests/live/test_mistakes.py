"""What a learner is told about a mistake, and the guard against loops that never end."""

import signal

import pytest

from engine.live import guard
from engine.live.guard import Guard
from engine.live.sketch import Options
from tests.live.desk import FALL


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("velocityY += 1", "global velocityY"),
        ("elipse(1, 2, 3, 4)", "Did you mean ellipse?"),
        ("print(timestep)", "Did you mean timeStep?"),
        ("print(made)", "first line of setup(): global made"),
        ("circle(40, 40)", "Write it as circle("),
        ('fill("blu")', "blu"),
        ("scale(2)", "Line 4 makes scale a variable"),
        ("print(timeStep / (2 * mass))", "mass is 0"),
        ("timeStep(2)", "put a *"),
        ("PVector(1, 2).normalise()", "Did you mean normalize?"),
        ("np.zeros(2)", "import numpy as np"),
        ("input()", "keyPressed()"),
        ("draw()", "keeps calling itself"),
        ("box(10)", "2D only"),
        ("size(5000, 10)", "4096"),
        ("var mass = 30;", "In Python: mass = 30"),
        ("// note", "In Python: # note"),
        ("if (mass > 3) {", "In Python: if mass > 3:"),
        ("for (var i = 0; i < 5; i++) {", "for i in range(0, 5):"),
        ("}", "Delete the brace"),
        ("print(true)", "Use True"),
        ('print "hi"', 'Write: print("hi")'),
        ("xrange(3)", "Python 2"),
        ("if mass > 3", "colon"),
        ("circle(1, 2, 3", "closing bracket"),
        ("text(“hi”, 1, 2)", "pasted"),
        ("raise ValueError('mine')", "ValueError: mine"),
        ("next(iter([]))", "StopIteration"),
    ],
)
def test_a_message_gives_the_place_and_the_fix(launch, line, words):
    top = "velocityY = 0\ntimeStep = 1\nmass = 0\nscale = 50\ndef setup():\n    made = scale\n"
    problem = launch(f"{top}def draw():\n    {line}\n").step().live.problem
    assert (problem.place, problem.text) == ("sketch.py, line 8", line)
    assert words in f"{problem.cause} {problem.fix}"
    assert "engine" not in str(problem)


def test_a_whole_javascript_sketch_is_met_at_its_first_line(launch):
    problem = launch("draw = function() {\n  background(0);\n};\n").live.problem
    assert (problem.line, problem.fix) == (1, "In Python: def draw():")


def test_an_error_in_a_helper_names_the_helper(launch):
    desk = launch("import aid\ndef draw(): aid.f(0)\n", files={"aid.py": "def f(n):\n  1 / n\n"})
    problem = desk.step().live.problem
    assert (problem.place, problem.text, problem.cause[:6]) == ("aid.py, line 2", "1 / n", "n is 0")


@pytest.mark.parametrize(
    ("name", "meant"), [("Draw", "draw"), ("mousepressed", "mousePressed"), ("set_up", "setup")]
)
def test_a_hook_that_would_never_run_is_pointed_out(launch, name, meant):
    notices = launch(f"def {name}(): pass\n").live.notices
    assert notices == [f"Line 1: nothing calls {name}(). Did you mean {meant}()?"]


def test_a_push_that_is_never_popped_warns_once(launch):
    assert len(launch("def draw(): pushMatrix()\n").run(100).live.notices) == 1


@pytest.fixture
def guarded(monkeypatch):
    monkeypatch.setattr(guard, "CHECK_EVERY", 0.005)
    handler = signal.getsignal(signal.SIGINT)
    with Guard(lambda overrun: overrun.line < 20) as entered:  # only the loops below are so far in
        yield Options(guard=entered)
    assert signal.getsignal(signal.SIGINT) is handler


@pytest.mark.parametrize(
    ("loop", "call"),
    [
        ("while y < 300: pass", "The top of the file"),
        ("def setup():\n    while y < 300: pass", "setup()"),
        ("def draw():\n    while y < 300: pass", "draw()"),
        ("def draw():\n    while True: pass", "draw()"),
        ("def draw():\n  while True:\n    try: noise(y)\n    except: pass", "draw()"),
        ("import time\ndef draw():\n    time.sleep(60)", "draw()"),
    ],
)
def test_a_runaway_is_stopped_at_its_line_and_the_next_save_runs(launch, guarded, loop, call):
    desk = launch(FALL + "\n" * 7 + loop, options=guarded).step()
    assert desk.live.problem.cause.startswith(f"{call} had not finished")
    assert desk.live.problem.line > 20
    assert desk.live.problem.text.split()[0] in loop
    desk.save(FALL)
    assert desk.run()["y"] == 110


def test_long_work_finishes_while_there_is_patience(launch, guarded):
    asked = []
    guarded.guard.patience = lambda overrun: not asked.append(overrun)
    desk = launch("done = []\ndef draw():\n    while len(done) < 3: pass\n", options=guarded)
    asked = desk["done"]
    assert desk.run().frame == 1
    assert (asked[0].call, asked[0].line) == ("draw()", 3)


def test_ctrl_c_still_interrupts(guarded):
    with pytest.raises(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)
