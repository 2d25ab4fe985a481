"""Renaming a name everywhere."""

import pygame
import pytest

from engine.errors import UserError


def rename(writer, name):
    writer.editor.begin_renaming()
    writer.type(name + "\n")


# § stands for the name: `old` before, and `new` after.
@pytest.mark.parametrize(
    "text",
    [
        "|§ = 1  # old\nprint(§, 'old', thing.old, older)",
        "§| = 1\ndef f():\n    global a, §  # old\n    § += 1",
        "|§ = 1\ndef f(old):\n    return old\ndef g():\n    old = 2\ndef h():\n    return §",
        "old = 1\ndef f(|§=old):\n    return §\nf(§=old)\ng(old=3)",
        "def |§():\n    §()\n§()",
        "def f():\n    |§ = 1\n    def g():\n        nonlocal §\n        § = 2\nold = 3",
        "|§ = [1]\nprint([old for old in §], [§ for x in §], lambda old: old)",
        "|§ = 1\nf = lambda old=§: old\ng = lambda: (old := 2) + old",
        "|§ = 1\nclass A:\n    old = 2\n    more = [§ for x in range(old)]",
        "[(§ := x) for x in y]\nprint(|§)",
        "|§ = 1\ntext(f'old {§:.1f} é {§}', 'é', §)",
        "class A:\n    def __init__(self, old):\n        self.|§ = old\nprint(A(old=1).§)",
        "class A:\n    def __init__(self, |§):\n        self.old = §\nA(§=1)",
        "class A:\n    def |§(self):\n        return old\nA().§()",
        "import math as |§\n§.pi",
        "try:\n    pass\nexcept Exception as §:\n    print(|§)",
        "def f():\n    global §\n    § = 1\nprint(|§)",
        "match x:\n    case [§, *rest]:\n        print(|§)",
    ],
)
def test_a_rename_changes_just_the_mentions_of_that_variable(write, text):
    writer = write(text.replace("§", "old"))
    rename(writer, "new")
    assert (writer.text, writer.said) == (text.replace("§", "new").replace("|", ""), [])
    writer.press("Ctrl+Z")
    assert writer.marked == text.replace("§", "old")


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        ("|a = 1\nb = 2", "b", "already means"),
        ("|a = 1\ndef f(b):\n    return a", "b", "already means"),
        ("b = 1\ndef f(|a):\n    return b", "b", "already means"),
        ("def f(|a, b):\n    pass", "b", "already means"),
        ("|a = 1", "circle", "already has"),
        ("|a = 1", "range", "already has"),
        ("def |f():\n    pass", "draw", "already has"),
        ("def |f():\n    pass", "mouseClicked", "already has"),
        ("thing.|a = PVector()", "mag", "already has"),
        ("|a = 1", "for", "own words"),
        ("|a = 1", "my name", "only letters"),
        ("|a = 1", "2a", "only letters"),
    ],
)
def test_a_name_that_will_not_do_is_refused_and_another_can_be_typed(write, text, name, reason):
    writer = write(text)
    rename(writer, name)
    assert writer.marked == text
    assert reason in writer.said[-1]
    writer.press("Ctrl+A")
    writer.type("fine\n")
    assert "fine" in writer.text


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("|circle(1, 2, 3)", "not a name that you made"),
        ("p = PVector(1, 2)\np.|rotate(1)", "not a name that you made"),
        ("import |math", "not a name that you made"),
        ("class A:\n    def f(self):\n        self.|x = PVector().x", "told apart"),
        ("def |draw():\n    pass", "must keep it"),
        ("def |mouseWheel(event):\n    pass", "must keep it"),
        ("def |keyTyped():\n    pass", "must keep it"),
        ("a = 1  # |a", "Click on a name"),
        ("|a = 1\nb = (", "Line 2 needs mending"),
    ],
)
def test_only_ones_own_names_can_be_renamed(write, text, reason):
    with pytest.raises(UserError, match=reason):
        write(text).editor.begin_renaming()


def test_a_name_that_another_file_uses_is_refused(live, path):
    path.with_name("helper.py").write_text("size = 3\n")
    writer = live("import helper\ndef draw():\n    circle(1, 2, helper.size)\n")
    writer.editor.show(writer.editor.files[path.with_name("helper.py")])
    with pytest.raises(UserError, match="uses size too"):
        writer.editor.begin_renaming()


def test_the_button_begins_it_and_escape_leaves_the_name(write):
    writer = write("|a = 1\nprint(a)")
    writer.push("rename")
    assert writer.says("Rename all 2")
    writer.type("b")
    writer.press("Esc")
    assert (writer.text, writer.controls.focus) == ("a = 1\nprint(a)", "code")
    assert not writer.event(pygame.Event(pygame.KEYUP, key=pygame.K_ESCAPE, mod=0))


def test_tweaks_follow_a_rename_and_its_undo(live):
    writer = live("size = 10\ndef draw():\n    circle(200, 50, size)\n")
    (x,) = [number.key for number in writer.editor.numbers.on_row(2) if number.value == 200]
    writer.editor.tweak({"size": 12, x: 210})
    writer.wait(1)
    writer.go_after("size")
    rename(writer, "girth")
    for keys, name in [("", "girth"), ("Ctrl+Z", "size"), ("Ctrl+Y", "girth")]:
        writer.press(keys)
        writer.wait(3)
        assert writer.text == f"{name} = 12\ndef draw():\n    circle(210, 50, {name})\n"
        assert writer.path.read_text() == f"{name} = 10\ndef draw():\n    circle(200, 50, {name})\n"
        assert sorted(writer.tweaks.values()) == [12, 210]
