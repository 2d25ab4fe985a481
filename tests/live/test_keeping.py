"""Keep in file, and numbers as they are typed."""

import ast
import errno
import os
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.files import Refusal
from engine.live.literals import rewrite
from engine.live.script import Script
from engine.live.tweaks import values_of
from engine.numerals import parse_number
from tests.live.desk import FALL


@pytest.mark.parametrize(
    ("source", "value", "kept"),
    [
        ("gravity = -2.0", -3, "gravity = -3.0"),
        ("gravity = -2.0", 1, "gravity = 1.0"),
        ("f = lambda n: 2**n", -2, "f = lambda n: (-2)**n"),
        ("f = lambda n: (-2)**n", -3, "f = lambda n: (-3)**n"),
        ("mass2 = 2  # 2 kg", 3, "mass2 = 3  # 2 kg"),
        ('name = "θ🌀"; mass = 4', 5, 'name = "θ🌀"; mass = 5'),
        ("step = 5e-3", 1e-9, "step = 1e-09"),
        ("far = 1_200", 1300, "far = 1300"),
        ("half = .5", 0.1 + 0.2, "half = 0.3"),
        ("mass: float = 30", 12.5, "mass: float = 12.5"),
        ("massCount = 5", 7.0, "massCount = 7"),
    ],
)
def test_only_the_number_changes(launch, source, value, kept):
    desk = launch(source)
    (key,) = desk.live.script.literals
    desk.live.tweak(key, value)
    desk.live.keep_in_file()
    assert desk.path.read_bytes() == kept.encode()
    assert (desk.live.problem, desk.live.tweaks) == (None, {})


LINES = [
    "a = {}",
    "b: float = {}  # was 2",
    "c, d = {}, {}",
    "s = 'θ🌀 3'; e = {}",
    "f = [{}, ({}), x-{}, -x*{}]",
    "g = {}**n + n**{}",
    "h = (x +\n     {})",
    "i = x + \\\n  {}",
    "def ñ(p={}):\n\treturn {} if p else {}",
    "call(f'{{x:3}}', é={})",
    "'''4\n\x0c\u2028 5'''",
    "# 6 \x85",
    "",
]
SPELLINGS = ["0", "7", "-7", "- 7", "+2", "2.", ".5", "5e-3", "1_200", "0x1F", "-0.25", "1E3"]
VALUES = st.integers(-(10**6), 10**6) | st.floats(allow_nan=False, allow_infinity=False)


class Folded(ast.NodeTransformer):
    def visit_UnaryOp(self, node):
        if isinstance(node.operand, ast.Constant):
            return ast.Constant(ast.literal_eval(node))
        return self.generic_visit(node)


def meaning(source):
    return ast.dump(Folded().visit(ast.parse(source)))


@settings(max_examples=200)
@given(st.lists(st.sampled_from(LINES), min_size=1, max_size=6), st.data())
def test_keeping_changes_the_chosen_numbers_and_no_other_byte(tmp_path, lines, data):
    newline = data.draw(st.sampled_from(["\n", "\r\n"]))
    mark, end = data.draw(st.sampled_from(["", "\ufeff"])), data.draw(st.sampled_from(["", "\n"]))
    template = mark + ("\n".join(lines) + end).replace("\n", newline)
    old, new, meant, values = [], [], [], []
    for before_power in (it.startswith("**") for it in template.split("{}")[1:]):
        spelling = data.draw(st.sampled_from(SPELLINGS))
        value = data.draw(st.none() | VALUES)
        spelling = spelling.lstrip("+- ") if before_power else spelling
        text = spelling if value is None else repr(value)
        old.append(spelling)
        new.append(f"({text})" if before_power and text[0] == "-" else text)
        meant.append(f"({text})")
        values.append(value)
    source = template.format(*old).encode()
    literals = list(Script(tmp_path / "sketch.py", source).literals.values())
    chosen = {it.key: v for it, v in zip(literals, values, strict=True) if v is not None}
    kept = rewrite(source, literals, chosen)
    assert kept == template.format(*new).encode()
    assert meaning(kept) == meaning(template.format(*meant).encode())


@pytest.fixture
def desk(launch):
    desk = launch(FALL).run(2)
    desk.live.tweak("mass", 12)
    return desk


def test_keeping_and_undoing_leave_the_run_alone(desk):
    desk.live.tweak(("size(200, 200)", 1, 1), 300)
    desk.run(2).live.keep_in_file()
    tweaks = desk.live.tweaks
    assert (tweaks, desk["mass"], desk["y"], desk.live.can_undo_keep) == ({}, 12, 120, True)
    desk.live.undo_keep()
    assert desk.path.read_text() == FALL
    assert sorted(values_of(desk.live.tweaks).values()) == [12, 300]
    assert (desk["y"], desk.live.can_undo_keep) == (120, False)


@pytest.mark.skipif(sys.platform == "win32", reason="needs symlinks and run bits")
def test_a_link_and_a_run_bit_are_kept(desk):
    real = desk.path.rename(desk.folder / "real.py")
    real.chmod(0o755)
    desk.path.symlink_to(real)
    desk.live.keep_in_file()
    assert desk.path.is_symlink()
    assert (real.stat().st_mode & 0o777, "mass = 12" in real.read_text()) == (0o755, True)


@pytest.mark.parametrize("words", ["read-only", "No space", "saved since"])
def test_when_it_cannot_write_both_file_and_tweak_survive(desk, monkeypatch, words):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    if words == "read-only":
        desk.path.chmod(0o444)
    elif words == "No space":
        monkeypatch.setattr(os, "fsync", full)
    else:
        desk.write(FALL + "# newer\n")
    before = desk.path.read_bytes()
    with pytest.raises(Refusal, match=words):
        desk.live.keep_in_file()
    desk.wait()
    assert (desk.path.read_bytes(), desk["mass"]) == (before, 12)
    assert list(desk.folder.iterdir()) == [desk.path]


def test_undo_never_overwrites_a_newer_save(desk):
    desk.live.keep_in_file()
    desk.write("# newer\n")
    with pytest.raises(Refusal, match="saved since"):
        desk.live.undo_keep()
    assert desk.path.read_text() == "# newer\n"


def test_a_stale_editor_loses_nothing_however_often_values_were_kept(desk):
    desk.live.keep_in_file()
    desk.live.tweak_many({"mass": 13, "gravity": 2})
    desk.live.keep_in_file()
    desk.live.tweak("gravity", 3)
    desk.save(FALL + "oops(\n")
    desk.save(FALL + "# stale\n")
    assert values_of(desk.live.tweaks) == {"mass": 13, "gravity": 3}
    assert ["old numbers" in notice for notice in desk.live.notices] == [True]


def test_an_editor_that_has_caught_up_may_change_the_number_back(desk):
    desk.live.keep_in_file()
    desk.edit("y = 100", "y = 101")
    desk.edit("mass = 12", "mass = 30")
    assert (desk["mass"], desk.live.notices) == (30, [])


def test_a_kept_number_does_not_jump_to_an_identical_line(launch):
    desk = launch("x = 0\ndef draw():\n    global x\n    x += 1\n    x += 1\n")
    desk.live.tweak(("x += 1", 1, 1), 5)
    desk.live.keep_in_file()
    desk.edit("x = 0", "x = 0  # a comment")
    assert desk.run()["x"] == 6


@pytest.mark.parametrize(
    ("typed", "value"),
    [("0,5", 0.5), (" 3 ", 3), ("−2", -2), ("１．５", 1.5), ("1e-3", 0.001), ("0,125", 0.125)],
)
def test_typed_numbers(typed, value):
    assert repr(parse_number(typed)) == repr(value)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("abc", "not a number"),
        ("2²", "not a number"),
        ("nan", "finite"),
        ("1e999", "finite"),
        (" ", "No number"),
        ("1,200", "1200 or 1.200"),
    ],
)
def test_typed_refusals(typed, words):
    with pytest.raises(Refusal, match=words):
        parse_number(typed)
