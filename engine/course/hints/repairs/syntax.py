"""Makes a half-typed file readable, so that the step's own edit can finish it."""

import ast
import warnings
from collections.abc import Iterator

MAX_BROKEN_ROWS = 6
NO_ROW = -1


def parsable(text: str) -> str | None:
    """The text with its broken rows repaired, or None if that takes more than a guess or two."""
    rows = text.split("\n")
    for _ in range(MAX_BROKEN_ROWS):
        broken = _broken_row(rows)
        if broken is None:
            return "\n".join(rows)
        if not 0 <= broken < len(rows):
            return None
        helpful = (new for new in _repairs(rows, broken) if _gets_past(new, rows, broken))
        repaired = next(helpful, None)
        if repaired is None:
            return None
        rows = repaired
    return None


def _broken_row(rows: list[str]) -> int | None:
    """The index of the first row that Python cannot read, or NO_ROW if it does not say which."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse("\n".join(rows))
    except SyntaxError as error:
        return error.lineno - 1 if error.lineno else NO_ROW
    except (ValueError, RecursionError):
        return NO_ROW
    return None


def _gets_past(new: list[str], old: list[str], broken: int) -> bool:
    """Whether Python can read the new rows beyond the one that was broken in the old."""
    still_broken = _broken_row(new)
    return still_broken is None or still_broken > broken + len(new) - len(old)


def _repairs(rows: list[str], broken: int) -> Iterator[list[str]]:
    """What the rows may have been meant to be, likeliest first."""
    code, mark, comment = rows[broken].partition("  #")
    code = code.rstrip()
    above = max((index for index in range(broken) if _is_code(rows[index])), default=broken)
    indent = _indent_of(rows[above])
    step = "\t" if any(row.startswith("\t") for row in rows) else "    "

    def with_code(new: str) -> list[str]:
        return [*rows[:broken], new + mark + comment, *rows[broken + 1 :]]

    if rows[above].startswith("def") and not code.startswith("def"):  # it is not indented
        yield with_code(step + code.lstrip())
    for heading in above, broken:  # a block with nothing in it yet
        if rows[heading].rstrip().endswith(":"):
            filler = f"{_indent_of(rows[heading])}{step}pass"
            yield [*rows[: heading + 1], filler, *rows[heading + 1 :]]
    unfinished = code.rstrip(" +-*/,")
    open_brackets = unfinished.count("(") - unfinished.count(")")
    yield with_code(unfinished + ")" * open_brackets)
    yield with_code(code + ":")
    yield with_code(indent + code.lstrip())
    if "=" in code:  # a formula, which the step's edit can write again
        yield with_code(f"{_indent_of(code)}pass")


def _is_code(row: str) -> bool:
    return bool(row.strip()) and not row.lstrip().startswith("#")


def _indent_of(row: str) -> str:
    return row.removesuffix(row.lstrip())
