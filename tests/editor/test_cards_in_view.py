"""A problem's card that appears while typing is scrolled into view."""

import pytest

LINES = "".join(f"    x{number} = {number}\n" for number in range(60))


def code_area(writer):
    return writer.controls.find("code").press.__self__


@pytest.mark.parametrize("wrong_line", [40, 41, 44])
def test_a_card_at_the_bottom_is_whole_and_the_caret_stays_in_view(live, wrong_line):
    writer = live(f"def draw():\n{LINES}")
    writer.focus()
    writer.go_after("x40 = 40")
    writer.type("0")
    writer.editor.buffer.set_source(writer.text.replace(f"x{wrong_line} =", f"x{wrong_line} = ="))
    writer.type("0")
    writer.wait(3)
    area = code_area(writer)
    (row,) = area.gaps
    assert area.y(row + 1) <= area.rect.bottom + 0.01
    assert area.rect.contains(area.cell_rect(area.buffer.caret))

    area.scroll_to(0)
    writer.paint()
    assert code_area(writer).offset == 0


def test_the_link_to_a_problem_covers_neither_the_last_line_nor_the_caret(live):
    writer = live(f"def draw():\n{LINES}    last = 1")
    writer.go_after("x0 =")
    writer.type("= =\n")
    writer.wait(3)
    for words in ("x45", "last"):
        writer.go_after(words)
        area = code_area(writer)
        assert writer.says("Line 2: ")
        link = writer.controls.panels["code"][-1]
        assert link.tip == "Show it"
        assert area.cell_rect(area.buffer.caret).bottom <= link.rect.top
