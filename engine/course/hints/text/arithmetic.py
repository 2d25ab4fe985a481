"""Works out the value of a formula without running the sketch, and writes numbers."""

import ast
import math
import operator
import zlib
from collections.abc import Callable, Mapping

OPERATIONS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def number_of(node: ast.AST | None) -> float | None:
    """The value of a plain number, such as 5 or -0.5. None for anything else."""
    match node:
        case ast.Constant(int() | float() as value) if not isinstance(value, bool):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as value)):
            return -value
    return None


def value_of(node: ast.AST, known: Mapping[str, float]) -> float:
    """Work out arithmetic. Whatever is not known stands for an arbitrary number of its own."""
    number = number_of(node)
    if number is not None:
        return number
    match node:
        case ast.BinOp(left, operation, right) if type(operation) in OPERATIONS:
            try:
                return OPERATIONS[type(operation)](value_of(left, known), value_of(right, known))
            except ArithmeticError:
                return math.nan
        case ast.UnaryOp(ast.USub(), operand):
            return -value_of(operand, known)
        case ast.Call(ast.Name("PVector"), [x, y]):
            # One number that adds and scales as the vector does, and tells x from y.
            return value_of(x, known) * math.e + value_of(y, known) * math.pi
    text = ast.unparse(node)
    return known.get(text, _arbitrary_number(text))


def _arbitrary_number(text: str) -> float:
    """A number from 1 to 2, which is always the same for the same text."""
    return 1 + zlib.crc32(text.encode()) / 2**32


def same_value(one: ast.AST, other: ast.AST) -> bool:
    """Whether two formulas are equal by algebra, as `-k * (y - a)` and `(a - y) * k` are."""
    return math.isclose(value_of(one, {}), value_of(other, {}))


def rounded(number: float) -> str:
    """A number as a learner would type it: whole, or with two digits that count."""
    if number == 0:
        return "0"  # never -0
    if abs(number) >= 10:
        return f"{round(number):g}"
    two_digits = float(f"{number:.2g}")
    return f"{two_digits:g}"
