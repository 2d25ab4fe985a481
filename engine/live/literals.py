"""The numbers written in a script: where they stand, and how to write others in their place."""

import ast
import io
import tokenize
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from engine.numerals import Number

# A starting value is known by its name. Any other number is known by its line's text, which of
# the lines with that text it is, and its place among the line's numbers.
Key = str | tuple[str, int, int]
HOLD_NO_NUMBERS = (ast.Name, ast.operator, ast.expr_context)  # most of a tree, and slow to enter


@dataclass
class Literal:
    key: Key
    value: Number  # as the file has it, sign included
    line: int
    start: int  # columns, in characters
    end: int
    statement: int
    node: ast.Constant
    binds_tightly: bool  # the 2 of 2**n, which needs brackets to turn negative


def find_literals(tree: ast.Module, lines: list[str]) -> list[Literal]:
    """Every number in the tree. A minus sign is folded into its number, in the tree too."""
    found = [
        (node.lineno, node.col_offset, index, node, tight)
        for index, statement in enumerate(tree.body)
        for node, tight in _numbers_in(statement)
    ]
    found.sort(key=lambda it: it[:2])
    names = {id(node): name for name, node in _starting_numbers(tree).items()}
    texts: Counter[str] = Counter()
    places: Counter[int] = Counter()
    literals = []
    for line, column, index, node, tight in found:
        text = lines[line - 1]
        places[line] += 1
        texts[text.strip()] += places[line] == 1
        key = names.get(id(node)) or (text.strip(), texts[text.strip()], places[line])
        start, end = character_column(text, column), character_column(text, node.end_col_offset)
        assert isinstance(node.value, Number)
        literals.append(Literal(key, node.value, line, start, end, index, node, tight))
    return literals


def character_column(line: str, column: int | None) -> int:
    """The syntax tree counts columns in UTF-8 bytes."""
    if line.isascii():
        return column or 0
    return len(line.encode()[: column or 0].decode(errors="ignore"))


def _numbers_in(parent: ast.AST) -> Iterator[tuple[ast.Constant, bool]]:
    if isinstance(parent, ast.JoinedStr | ast.pattern):
        return  # columns in f-strings are unreliable before 3.12, and patterns are not values
    for field in parent._fields:
        content = getattr(parent, field, None)
        for place, child in enumerate(content if type(content) is list else [content]):
            if not isinstance(child, ast.AST) or isinstance(child, HOLD_NO_NUMBERS):
                continue
            if (number := _as_number(child)) is None:
                yield from _numbers_in(child)
                continue
            if isinstance(content, list):
                content[place] = number
            else:
                setattr(parent, field, number)
            is_base = field == "left" and isinstance(getattr(parent, "op", None), ast.Pow)
            yield number, is_base or isinstance(parent, ast.Attribute)


def _as_number(node: ast.AST) -> ast.Constant | None:
    if isinstance(node, ast.Constant):
        return node if type(node.value) in (int, float) else None
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub | ast.UAdd):
        inner = node.operand
        plain = isinstance(inner, ast.Constant) and type(inner.value) in (int, float)
        if plain and node.lineno == node.end_lineno:
            return ast.copy_location(ast.Constant(ast.literal_eval(node)), node)
    return None


def _starting_numbers(tree: ast.Module) -> dict[str, ast.expr]:
    """The last top-level `name = number` of each name."""
    pairs: list[tuple[ast.expr, ast.expr | None]] = []
    for statement in tree.body:
        match statement:
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                pairs += zip(targets, values, strict=True) if len(targets) == len(values) else []
            case ast.Assign(targets=[target, *_], value=value):
                pairs.append((target, value))
            case ast.AnnAssign(target=target, value=annotated):
                pairs.append((target, annotated))
    return {
        target.id: value
        for target, value in pairs
        if isinstance(target, ast.Name) and value is not None and _as_number(value)
    }


def rewrite(data: bytes, literals: list[Literal], values: Mapping[Key, Number]) -> bytes:
    """The file's bytes with these values in place of its numbers, and nothing else changed."""
    encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
    encoding = encoding.removesuffix("-sig")
    body = data.removeprefix("\ufeff".encode())
    lines = body.splitlines(keepends=True)
    for literal in reversed(literals):
        if literal.key not in values:
            continue
        text = lines[literal.line - 1].decode(encoding)
        before, after = text[: literal.start], text[literal.end :]
        number = repr(values[literal.key])
        bracketed = before.endswith("(") and after.startswith(")")
        needs_brackets = literal.binds_tightly and (number[0] == "-" or after.lstrip()[:1] == ".")
        if (needs_brackets and not bracketed) or before[-1:].isalpha():  # as in `return-1`
            number = f"({number})"
        lines[literal.line - 1] = (before + number + after).encode(encoding)
    return data[: len(data) - len(body)] + b"".join(lines)
