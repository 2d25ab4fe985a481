"""Habits from JavaScript, Java, Khan Academy, Pygame Zero and other Python libraries."""

import operator

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.advice.silent import notes
from tests.advice.learner import PATH, click_through, problem_in, run, told, words

TOP = "gap = 40\nitems = [1, 2]\nvelocity = PVector(3, 4)\nif gap: pass\n"


@pytest.mark.parametrize(
    ("typed", "python"),
    [
        ("for (var x = 20; x < 400; x += 40) {", "for x in range(20, 400, 40):"),
        (
            "for (let i = items.length - 1; i >= 0; i--) {",
            "for i in range(len(items) - 1, -1, -1):",
        ),
        ("for (int i = 1; i <= gap; ++i) {", "for i in range(1, gap + 1):"),
        ("for (const item of items) {", "for item in items:"),
        (
            "if (gap > 3 && !mousePressed || gap !== 2) {",
            "if gap > 3 and not mousePressed or gap != 2:",
        ),
        ("if gap > 3 && gap < 9:", "if gap > 3 and gap < 9:"),
        ("if (key === '&&' ) { // it's && true", "if key == '&&':  # it's && true"),
        ("} else if (gap < 2) {", "elif gap < 2:"),
        ("} else {", "else:"),
        ("items[0]--;", "items[0] -= 1"),
        ("++gap", "gap += 1"),
        ("var side = gap > 3 ? 1 : -1;", "side = 1 if gap > 3 else -1"),
        ('let link = "http://a;b";', 'link = "http://a;b"'),
        ("var finalX = 3;", "finalX = 3"),
        ("let excess = 3;", "excess = 3"),
        ("float speed = 0.5f;", "speed = 0.5"),
        ("circle(1, 2, 3); // head", "circle(1, 2, 3)  # head"),
        ("gap = 10 // in pixels", "gap = 10  # in pixels"),
        ("/* a note */", "# a note"),
        ("class Bob {", "class Bob:"),
        ("draw = function() {", "def draw():"),
        ("void pull(float x, PVector to) {", "def pull(x, to):"),
        ("var at = new p5.Vector(1, 2);", "at = PVector(1, 2)"),
        ("both = p5.Vector.add(velocity, velocity)", "both = PVector.add(velocity, velocity)"),
        ("createCanvas(400, 400)", "size(400, 400)"),
        ("console.log(gap)", "print(gap)"),
        ("side = Math.sqrt(gap)", "side = sqrt(gap)"),
        ("count = items.length", "count = len(items)"),
        ("items.push(3)", "items.append(3)"),
        ("fill(#FF8800)", 'fill("#FF8800")'),
        ("fill(#FF8800, 100);", 'fill("#FF8800", 100)'),
        ("orange = #FF8800", 'orange = "#FF8800"'),
        ("fill(0xFF8800)", 'fill("#FF8800")'),
        ("rotate(45)", "rotate(radians(45))"),
        ("cells = range(width / gap)", "cells = range(width // gap)"),
        ("for i in range(width / gap): pass", "for i in range(width // gap): pass"),
        ("for i in range(400 / gap): pass", "for i in range(400 // gap): pass"),
        ("for i in range(1, velocity.x): pass", "for i in range(1, int(velocity.x)): pass"),
        ("for i in [items][gap / 80]: pass", "for i in [items][gap // 80]: pass"),
        ("for i in width / gap: pass", "for i in range(int(width / gap)): pass"),
        ("cells = [i for i in gap]", "cells = [i for i in range(gap)]"),
        ("for i in gap: pass", "for i in range(gap): pass"),
        ("for i in len(items): pass", "for i in range(len(items)): pass"),
        ("cells = range(velocity.x)", "cells = range(int(velocity.x))"),
        ("speed = velocity.mag * 2", "speed = velocity.mag() * 2"),
        ("circle(1, 2, velocity.mag)", "circle(1, 2, velocity.mag())"),
        ("across = velocity.copy.x", "across = velocity.copy().x"),
        ("speed = velocity.magnitude()", "speed = velocity.mag()"),
        ("velocity.scale_to_length(2)", "velocity.setMag(2)"),
        ("velocity.set_mag(2)", "velocity.setMag(2)"),
        ("size = (640, 240)", "size(640, 240)"),
        ("background = 255", "background(255)"),
    ],
)
def test_the_python_form_is_given_and_can_be_clicked(typed, python):
    problem = told(f"{TOP}{typed}\n")
    assert (problem.line, problem.repair.new) == (5, (python,))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("for (var t = 0; t < 1; t += 0.1) {", "while loop"),
        ("for x in range(0, 400, gap / 3): pass", "while loop"),
        ("for x in gap[0]: pass", "has no items"),
        ("for x in [j for j in gap for k in items]: pass", "not iterable"),
        ("for x in list(gap): pass", "not iterable"),
        ("for (var i = 0; i < gap / 3; i++) {", "while loop"),
        ("for (var i = 1; i < 99; i *= 2) {", "while loop"),
        ("for (var i = 9; i < 99; i--) {", "while loop"),
        ("for (var i in items) {", "for i in range"),
        ("if !gap == 3:", "! as not"),
        ("if (1 < gap < 3) {", "colon"),
        ("var same = gap * 2 != 1 == true;", "name = value"),
        ("if (gap > 3) gap = 3;", "colon"),
        ("var a = gap, b = 2;", "a line of its own"),
        ("var a = gap++ + 1;", "no ++"),
        ("var ball = {x: 1};", "name = value"),
        ('var label = "gap: " + gap;', "name = value"),
        ("int half = gap / 3;", "name = value"),
        ("float[] xs = new float[9];", "list"),
        ("circle(1, 2, gap > 3 ? 1 : 2);", "a if test else b"),
        ("var Bob = function(x) {", "class"),
        ("Bob.prototype.show = function() {", "class"),
        ("items.forEach(item => print(item))", "def"),
        ("items.forEach(print)", "for item in items:"),
        ("items.splice(0, 1)", "del items[i]"),
        ("items.push(1, 2)", "items.append()"),
        ("gap = 10 // metres", "To start a comment, write #"),
        ("this.x = 3", "self"),
        ("luck = Math.random()", "random(1)"),
        ("angleMode(DEGREES)", "radians(90)"),
        ('getImage("avatars/leaf")', "Khan Academy's editor, and springlab does not have it. Put"),
        ("screen.clear()", "Pygame Zero"),
        ("def update(): pass", "Pygame Zero calls update() by itself"),
        ("WIDTH, HEIGHT = 300, 200", "size(WIDTH, HEIGHT)"),
        ("import p5", "write circle() for p5.circle()"),
        ("import pgzrun", "does not run in springlab"),
        ("faster = velocity + 0.5", "PVector(x, y)"),
        ("faster = 0.5 - velocity", "PVector(x, y)"),
        ("velocity += 0.5", "PVector(x, y)"),
        ("cells = range(0, 9, 0.5)", "whole step"),
        ("velocity.normalize", "Without brackets"),
        ("unit = velocity.normalized()", "velocity.copy().normalize()"),
        ("speed = velocity.length", "velocity.mag()"),
        ("color(255, 0, 0)", "fill()"),
    ],
)
def test_where_no_line_would_mean_the_same_the_rule_is_given(typed, expected):
    problem = told(f"{TOP}{typed}\n")
    assert (problem.line, problem.repair) == (5, None)
    assert expected in words(problem)
    assert "Did you mean" not in problem.fix


@pytest.mark.parametrize(
    "python",
    [
        "circle(width // gap, gap // 2, 3)",
        "half = gap // 2 if gap else gap // gap or 1",
        'look = {\n    "a": 1,\n}',
        'story = """\nvar x = 1;\n}\n"""',
        "pair = [1,  #abcdef\n    2]",
        "# if (x) { // no",
        "gap = gap--1;",
        "if gap not in {\n    1}: pass",
        "def look(names={\n    1: 2}): pass",
    ],
)
def test_python_above_a_mistake_is_not_taken_for_javascript(python):
    text = f"{TOP}{python}\nif gap\n"
    problem = problem_in(text)
    assert (problem.line, problem.repair.new) == (text.count("\n"), ("if gap:",))


def test_a_learners_own_length_is_left_alone():
    assert problem_in("spring.length = 3\nvar stretch = spring.length - 1;\n").repair is None


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.integers(-9, 9), st.integers(-9, 30), st.integers(1, 7), st.booleans(), st.booleans())
def test_a_counting_loop_visits_the_same_numbers(start, stop, step, rising, inclusive):
    test = ("<" if rising else ">") + "=" * inclusive
    holds = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}[test]
    expected, i = [], start
    while holds(i, stop):
        expected.append(i)
        i += step if rising else -step
    header = f"for (var i = {start}; i {test} {stop}; i {'+' if rising else '-'}= {step}) {{"
    assert run(click_through(f"seen = []\n{header}\n  seen.push(i);\n}}\n"))["seen"] == expected


def test_a_whole_javascript_sketch_is_met_at_its_first_line():
    problem = problem_in("draw = function() {\n  background(0);\n};\n")
    assert (problem.line, problem.fix) == (1, "In Python: def draw():")


KHAN = """\
// a mass on a spring
var gravity = 10;
var y = 100; // from the top
var speed = 0;
angleMode = "degrees";

draw = function() {
    background(255, 255, 255);
    speed += gravity;
    y += speed;
    if (y > 400 || mouseIsPressed) {
        y = 0;
    } else {
        ellipse(200, y, 20, 20);
    }
};
"""
P5 = """\
let y = 0;
let balls = [];

class Ball {
  constructor(x) {
    this.at = createVector(x, 100);
  }

  fall() {
    this.at.add(new p5.Vector(0, 15));
  }
}

function setup() {
  createCanvas(400, 400);
  for (let i = 0; i < 3; i++) {
    balls.push(new Ball(i * 20));
  }
}

function draw() {
  for (let ball of balls) {
    ball.fall();
  }
  y = balls[balls.length - 1].at.y;
}
"""
JAVA = """\
float y = 100;
int steps;

void setup() {
  size(400, 400);
}

void draw() {
  fill(#FF8800);
  steps++;
  y += 10.0f * steps;
}
"""


@pytest.mark.parametrize("text", [KHAN, P5, JAVA], ids=["khan", "p5", "java"])
def test_clicks_alone_turn_a_plain_sketch_into_one_that_moves_the_same(text):
    python = click_through(text)
    assert told(python) is None
    assert run(python)["y"] == 130


def test_khans_angle_mode_is_named():
    (note,) = notes(PATH, 'angleMode = "degrees"\n')
    assert "Khan Academy" in note.cause
    assert "radians(90)" in note.fix


@pytest.mark.parametrize("line", ["from p5 import *", "from processing import *", "import random"])
def test_an_import_that_is_not_needed_can_be_deleted(line):
    assert click_through(f"{line}\nx = random(10)\n") == "x = random(10)\n"


@pytest.mark.parametrize(
    "text", ["import random\nrandom(random.randint(1, 9))\n", "from random import *\nrandom(10)\n"]
)
def test_an_import_that_hides_random_but_is_needed_stays(text):
    problem = problem_in(text)
    assert (problem.cause, problem.repair) == (
        "The import on line 1 hides the function random().",
        None,
    )
