"""The numbers, colours and formulas that the lessons chose, read from their stages."""

from engine.course.hints.text.program import Program
from engine.course.hints.text.rewriting import substituted
from engine.course.names import numbers_in
from engine.course.stages import stage


def number_in(step_id: str, name: str) -> float:
    """A constant's value after a step."""
    return (numbers_in(stage(step_id)) or {})[name]


def formula_in(step_id: str, target: str, **own_names: str) -> str:
    """The last value that a name is given after a step. Each keyword replaces a name in it."""
    lines = [line for line in Program(stage(step_id)).lines if line.target == target]
    return substituted(lines[-1].value_text, own_names)


def call_in(step_id: str, function: str, **own_names: str) -> str:
    """The last line that calls a function after a step. Each keyword replaces a name in it."""
    lines = Program(stage(step_id)).calling(function)
    return substituted(lines[-1].code, own_names)
