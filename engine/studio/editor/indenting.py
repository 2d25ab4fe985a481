"""Edits that know Python: new lines, indenting, commenting out, and pasting code that will run."""

import re
from collections.abc import Callable

from engine.studio.editor.buffer import Buffer
from engine.studio.editor.lines import index_of, margin, position, shared_ends
from engine.studio.editor.syntax import WORDING, in_wording, open_bracket, scan

LEVEL = 4
ENDS_BLOCK = re.compile(r"\s*(return|pass|break|continue|raise)\b")
CONTINUES = re.compile(r"\s+(else|elif|except|finally)\b.*:")
BEGINS = re.compile(r"\s*(if|elif|for|while|try|except)\b")
CURLY_STRING = r"[“”„]([^“”\"\n]*)[“”\"]|[‘’]((?:[^‘’'\n]|’(?=\w))*)[’']"
PASTED = re.compile(rf"{WORDING.pattern}|{CURLY_STRING}|([^\x00-\x7f])", re.DOTALL)
LOOKALIKES = dict(zip("−–—×÷（），：＝", "---*/(),:=", strict=True))
LOOKALIKES |= dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff", "")


def depth(line: str) -> int:
    return len(margin(line).expandtabs(LEVEL))


def indented(line: str, cells: int, text: str) -> str:
    """The line at this depth, with tabs if the text that it is for has them."""
    spaces, uses_tabs = " " * cells, "\n\t" in text and "\n " not in text
    return (spaces.replace(" " * LEVEL, "\t") if uses_tabs else spaces) + line.lstrip(" \t")


def next_depth(text: str, index: int) -> int:
    """How far in a line belongs that starts after this place."""
    start, bracket = text.rfind("\n", 0, index) + 1, open_bracket(text, index)
    if not bracket and (closed := open_bracket(text, start)):  # by this line
        start = text.rfind("\n", 0, closed.place) + 1
    statement, own = scan(text).code[start:index], depth(text[start:index])
    if bracket.place >= start if bracket else statement.rstrip().endswith(":"):
        return own + LEVEL
    return max(0, own - LEVEL) if ENDS_BLOCK.match(statement) else own


def is_unfinished(text: str, caret: int) -> bool:
    """Whether the code before the caret needs another line."""
    return scan(text).code[:caret].rstrip().endswith(":") or bool(open_bracket(text, caret))


def new_line(buffer: Buffer) -> None:
    text, (start, end) = buffer.text, buffer.selection
    before = text[text.rfind("\n", 0, start) + 1 : start]
    if not before.strip():  # the line moves down as it is, and leaves no spaces behind
        buffer.replace(start - len(before), end, "\n" + before)
    else:
        end += len(margin(text[end : end + 200]))
        buffer.replace(start, end, "\n" + indented("", next_depth(text, start), text))


def align_else(buffer: Buffer) -> None:
    """Bring a line such as `else:`, just finished, out to its `if`."""
    row, lines = buffer.row, scan(buffer.text).code.split("\n")
    if CONTINUES.fullmatch(lines[row]) and buffer.document.is_cursor_at_the_end_of_line:
        limit = depth(lines[row])
        for line in filter(str.strip, reversed(lines[:row])):
            if depth(line) <= limit and BEGINS.match(line):
                aligned = margin(line) + buffer.lines[row].lstrip()
                buffer.replace(index_of(buffer.lines, row), buffer.caret, aligned, "word")
                return
            limit = min(limit, depth(line) - 1)


def erase_level(buffer: Buffer) -> bool:
    """Backspace in the margin takes out a whole level."""
    before = buffer.document.current_line_before_cursor
    if buffer.selected or not before or before.strip(" "):
        return False
    buffer.replace(buffer.caret - (len(before) % LEVEL or LEVEL), buffer.caret, "", "erase")
    return True


def shift(buffer: Buffer, levels: int) -> None:
    """Move the selected lines in or out, together."""
    lines = [it for it in _selected_lines(buffer) if it.strip()] or _selected_lines(buffer)
    least = min(map(depth, lines))
    cells = LEVEL - least % LEVEL if levels > 0 else -(least % LEVEL or LEVEL)

    def moved(line: str) -> str:
        is_gap = buffer.selected and not line.strip()
        return line if is_gap else indented(line, depth(line) + cells, buffer.text)

    _change_lines(buffer, moved)


def toggle_comment(buffer: Buffer) -> None:
    lines = [line for line in _selected_lines(buffer) if line.strip()]
    if all(line.lstrip().startswith("#") for line in lines):
        _change_lines(buffer, lambda line: re.sub("# ?", "", line, count=1))
    else:
        at = min(len(margin(line)) for line in lines)
        _change_lines(buffer, lambda line: f"{line[:at]}# {line[at:]}" if line.strip() else line)


def paste(buffer: Buffer, pasted: str) -> None:
    text, (start, end) = buffer.text, buffer.selection
    before = text[text.rfind("\n", 0, start) + 1 : start]
    if not in_wording(text, start):
        pasted = PASTED.sub(_plain, pasted)
        if not before.strip() and pasted.strip() and ("\n" in pasted or margin(pasted)):
            start -= len(before)
            pasted = _fitted(pasted, text, start, end, before)
    buffer.replace(start, end, pasted)


def _plain(match: re.Match[str]) -> str:
    """Undo what a web page or a word processor does to code, but not inside its strings."""
    double, single, sign = match.groups()
    if sign:
        return " " if sign.isspace() else LOOKALIKES.get(sign, sign)
    return f'"{double}"' if double is not None else match[0] if single is None else f"'{single}'"


def _fitted(pasted: str, text: str, start: int, end: int, before: str) -> str:
    """Pasted lines, moved in or out together to where they can run."""
    lines, (code, quoted) = pasted.split("\n"), scan(pasted)
    rows = [row for row, line in enumerate(lines) if line.strip() and row not in quoted]
    depths = {row: depth(lines[row]) for row in rows}
    if len(rows) > 1 and not depths[rows[0]] and not open_bracket(pasted, len(lines[0])):
        # A selection often starts at the first word, and so leaves that line's margin behind.
        opens = code.split("\n")[rows[0]].rstrip().endswith(":")
        depths[rows[0]] = max(0, depths[rows[1]] - LEVEL * opens)
    own = depths[rows[0]]
    target = depth(before) if before else _depth_that_runs(pasted, own, text, start, end)
    for row in rows:
        lines[row] = indented(lines[row], depths[row] + target - own, text)
    return "\n".join(lines) + (before if pasted.endswith("\n") else "")


def _depth_that_runs(pasted: str, own: int, text: str, start: int, end: int) -> int:
    """The depth nearest to the pasted lines' own that fits between the lines around them."""
    if open_bracket(text, start):
        return own
    code = scan(text).code
    above, below = code[:start].rstrip(), next(filter(str.strip, code[end:].split("\n")), "")
    deepest = next_depth(text, len(above))
    if above.endswith(":"):  # they begin a block, perhaps one indented by less than is usual
        return depth(below) if deepest - LEVEL < depth(below) < deepest else deepest
    shortfall = depth(below) - next_depth(pasted, len(pasted.rstrip()))
    return min(own + max(shortfall, 0), deepest)


def _rows(buffer: Buffer) -> slice:
    start, end = buffer.selection
    return slice(position(buffer.text, start)[0], position(buffer.text, max(start, end - 1))[0] + 1)


def _selected_lines(buffer: Buffer) -> list[str]:
    return buffer.lines[_rows(buffer)]


def _change_lines(buffer: Buffer, change: Callable[[str], str]) -> None:
    lines = buffer.lines.copy()
    lines[_rows(buffer)] = map(change, _selected_lines(buffer))

    def carried(index: int) -> int:
        row, column = position(buffer.text, index)
        was, now = buffer.lines[row], lines[row]
        same = shared_ends(was[::-1], now[::-1])[0]
        if column < len(was) - same or (buffer.selected and not column):
            return index_of(lines, row, min(column, len(now) - same))
        return index_of(lines, row, column + len(now) - len(was))

    buffer.edit("\n".join(lines), carried(buffer.anchor), carried(buffer.caret))
