"""Edits of one term, for an attempt that is nearly right but is not laid out as the lessons are."""

import ast
from collections.abc import Callable, Iterator
from functools import partial

from engine.course.hints.text.calls import frame_lines
from engine.course.hints.text.draft import Draft
from engine.course.hints.text.formulas import negated, sum_of


def term_edits(draft: Draft) -> Iterator[Callable[[Draft], None]]:
    """An edit for each way to leave a term out of a sum of forces, or to change its sign."""
    time_step = draft.constant_named("timeStep")
    formulas = [line for line in frame_lines(draft) if line.target and not line.call]
    formulas = [line for line in formulas if time_step not in line.reads]
    # Most slips are where forces meet: in a running total, or in a long sum.
    formulas.sort(key=lambda line: (line.adds, len(line.terms)), reverse=True)
    for line in formulas:
        for terms in _variants(line.terms):
            yield partial(_set_terms, line_index=draft.lines.index(line), terms=terms)


def _variants(terms: list[str]) -> Iterator[list[str]]:
    """The terms with one left out or negated, starting from the last."""
    for index in reversed(range(len(terms))):
        before = terms[:index]
        after = terms[index + 1 :]
        if before or after:
            yield before + after
        yield [*before, negated(terms[index]), *after]


def _set_terms(draft: Draft, line_index: int, terms: list[str]) -> None:
    line = draft.lines[line_index]
    total = sum_of(terms)
    if isinstance(line.node, ast.AugAssign) and len(terms) == 1 and total.startswith("-"):
        sign = "+" if isinstance(line.node.op, ast.Sub) else "-"  # `a -= b`, and not `a += -b`
        line.code = draft.style.spaced(f"{line.target} {sign}= {negated(total)}")
    else:
        draft.write_over(line, line.value, total)
