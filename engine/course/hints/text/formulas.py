"""Reads single statements and expressions: their places, calls, terms and factors."""

import ast
import warnings
from functools import lru_cache
from typing import NamedTuple

PLACES = (ast.Name, ast.Attribute, ast.Subscript)
CACHE_SIZE = 8192  # A search asks the same things about the same lines thousands of times.


class Term(NamedTuple):
    """One part of a sum."""

    sign: int
    node: ast.expr


@lru_cache(CACHE_SIZE)
def parse(code: str) -> ast.stmt:
    """The tree of one statement or block heading. It is shared, and must not be changed."""
    if code.startswith("elif"):
        code = "if  " + code.removeprefix("elif")  # as long as before, so the columns stay true
    if code.endswith(":"):
        code += " pass"
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code or "pass").body[0]
    except SyntaxError:  # a heading that cannot stand alone, such as else:
        return ast.Pass()


def expression(code: str) -> ast.expr:
    """The tree of an expression."""
    statement = parse(code)
    return statement.value if isinstance(statement, ast.Expr) else ast.Constant(None)


def text_of(node: ast.AST, code: str) -> str:
    """A node of this code, just as it was typed."""
    return ast.get_source_segment(code, node) or ast.unparse(node)


def is_place(code: str) -> bool:
    return isinstance(expression(code), PLACES)


@lru_cache(CACHE_SIZE)
def places_in(node: ast.AST) -> tuple[str, ...]:
    """Every place that a node names, from left to right. `a.y` names both `a.y` and `a`."""
    found = [ast.unparse(node)] if isinstance(node, PLACES) else []
    for child in ast.iter_child_nodes(node):
        found += places_in(child)
    return tuple(dict.fromkeys(found))


def places_in_code(code: str) -> tuple[str, ...]:
    return places_in(expression(code))


def calls_in(node: ast.AST, *names: str) -> list[ast.Call]:
    """The calls of any of these functions or methods."""
    return [call for call in all_calls_in(node) if callee(call) in names]


@lru_cache(CACHE_SIZE)
def all_calls_in(node: ast.AST) -> tuple[ast.Call, ...]:
    return tuple(inner for inner in ast.walk(node) if isinstance(inner, ast.Call))


def callee(call: ast.Call) -> str:
    """The name of the function or method that is called."""
    match call.func:
        case ast.Name(name) | ast.Attribute(_, name):
            return name
    return ""


def terms_of(node: ast.expr) -> list[Term]:
    """The parts of a sum. Anything else is a sum of one part."""
    match node:
        case ast.BinOp(left, ast.Add(), right):
            return terms_of(left) + terms_of(right)
        case ast.BinOp(left, ast.Sub(), right):
            return [*terms_of(left), Term(-1, right)]
    return [Term(1, node)]


def signed_terms(node: ast.expr, code: str) -> list[str]:
    """The parts of a sum as they were typed, each with any minus sign before it."""
    texts = []
    for term in terms_of(node):
        text = as_factor(text_of(term.node, code))
        texts.append(text if term.sign > 0 else f"-{text}")
    return texts


def negated(term: str) -> str:
    """A term with its minus sign taken off, or with one put on."""
    return term.removeprefix("-") if term.startswith("-") else f"-{term}"


def sum_of(terms: list[str]) -> str:
    """The terms added up, with `a - b` for `a + -b`. With no terms it is 0."""
    total = terms[0] if terms else "0"
    for term in terms[1:]:
        total += f" - {negated(term)}" if term.startswith("-") else f" + {term}"
    return total


def is_sum(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)


def has_sum(node: ast.AST) -> bool:
    return any(is_sum(inner) for inner in ast.walk(node))


def subtractions_in(node: ast.AST) -> list[ast.BinOp]:
    """Every `a - b` in a node, the outermost first."""
    operations = [inner for inner in ast.walk(node) if isinstance(inner, ast.BinOp)]
    return [operation for operation in operations if isinstance(operation.op, ast.Sub)]


def as_factor(code: str) -> str:
    """The expression, in brackets if it is a sum."""
    return f"({code})" if is_sum(expression(code)) else code


def factors_of(node: ast.expr) -> list[ast.expr]:
    """What a product multiplies together, leaving out its minus signs and divisors."""
    match node:
        case ast.BinOp(left, ast.Mult(), right):
            return factors_of(left) + factors_of(right)
        case ast.BinOp(inner, ast.Div()) | ast.UnaryOp(ast.USub(), inner):
            return factors_of(inner)
    return [node]


def other_factors(place: str | None, product: ast.expr) -> list[ast.expr]:
    """What a product multiplies a place by."""
    return [factor for factor in factors_of(product) if ast.unparse(factor) != place]


def product_with(place: str, node: ast.AST) -> ast.expr:
    """The largest product in a node that has a place as one of its factors."""
    for inner in ast.walk(node):
        if isinstance(inner, ast.expr) and place in map(ast.unparse, factors_of(inner)):
            return inner
    raise LookupError(place)


def is_negated(node: ast.expr) -> bool:
    """Whether a product has a minus sign of its own."""
    match node:
        case ast.BinOp(left, ast.Mult() | ast.Div(), right):
            return is_negated(left) != is_negated(right)
        case ast.UnaryOp(ast.USub(), operand):
            return not is_negated(operand)
    return False
