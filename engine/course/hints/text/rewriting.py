"""Puts new text in place of part of a line of code. The rest stays as it was typed."""

import ast
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from engine.course.hints.text.formulas import PLACES, parse

Replacer = Callable[[ast.AST], str | None]  # new text for a node, or None to look inside it


class Splice(NamedTuple):
    """New text for the characters from `start` to `end`."""

    start: int
    end: int
    new: str


def replaced(code: str, nodes: Mapping[ast.expr, str]) -> str:
    """The code with new text for some of its nodes, none of which may be inside another."""
    return _spliced(code, [_splice_for(code, node, new) for node, new in nodes.items()])


def rewritten(code: str, replacer: Replacer) -> str:
    """The code with new text for each node that the replacer chooses."""
    return _spliced(code, list(_splices_under(code, parse(code), replacer)))


def substituted(code: str, places: Mapping[str, str]) -> str:
    """The code with new text for some of its places and parameters."""

    def new_text(node: ast.AST) -> str | None:
        if isinstance(node, ast.arg):
            return places.get(node.arg)
        return places.get(ast.unparse(node)) if isinstance(node, PLACES) else None

    return rewritten(code, new_text)


def _splices_under(code: str, node: ast.AST, replacer: Replacer) -> Iterator[Splice]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.expr | ast.arg) and (new := replacer(child)):
            yield _splice_for(code, child, new)
        else:
            yield from _splices_under(code, child, replacer)


def _splice_for(code: str, node: ast.expr | ast.arg, new: str) -> Splice:
    assert node.end_lineno is not None and node.end_col_offset is not None
    start = _character_index(code, node.lineno, node.col_offset)
    end = _character_index(code, node.end_lineno, node.end_col_offset)
    return Splice(start, end, new)


def _character_index(code: str, row_number: int, column: int) -> int:
    """Where a position of the tree is in the code. The tree counts bytes from each row's start."""
    rows = code.split("\n")
    row_start = sum(len(row) + 1 for row in rows[: row_number - 1])
    return row_start + len(rows[row_number - 1].encode()[:column].decode(errors="ignore"))


def _spliced(code: str, splices: list[Splice]) -> str:
    """Make the splices from right to left. New text gets brackets only if they change its sense."""
    for start, end, new in sorted(splices, reverse=True):
        bare = f"{code[:start]}{new}{code[end:]}"
        bracketed = f"{code[:start]}({new}){code[end:]}"
        is_clear = new.isidentifier() or ast.dump(parse(bare)) == ast.dump(parse(bracketed))
        code = bare if is_clear else bracketed
    return code
