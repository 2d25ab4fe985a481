"""Gives each statement of arithmetic a twin that reports its sums to the ledger.

    if __tracing__:
        force = __tap__(__term__(weight, "weight") + __term__(wind, "wind"), "+", ...)
    else:
        force = weight + wind

The probes hand their values straight back, so the learner's own line still does the arithmetic,
and a frame that is not traced pays only for the `if`.
"""

import ast
import re
from collections.abc import Iterator
from copy import copy
from itertools import islice

OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
METHODS = {"add": "+", "sub": "-", "mult": "*", "div": "/", "limit": "~", "setMag": "~"}
COPIES = {"PVector", "copy", "get", "array", "float"}  # their result holds the numbers they got
TAKES_A_FORCE = re.compile(r"(?i)force|apply|push(?!Matrix|Style)|pull|accelerate|kick")
MOST_STATEMENTS = 250  # in one function or class; more would slow its every reload
DEEPEST = 24  # operations within operations


def add_probes(tree: ast.Module) -> None:
    functions = list(_functions(tree.body))
    every = ((it, block, at) for it in functions for block, at in _simple_statements(it.body))
    places = list(islice(every, MOST_STATEMENTS + 1))
    if len(places) > MOST_STATEMENTS:
        return
    tappers = {function: _Tapper(function) for function in functions}
    for function, block, index in places:
        statement = block[index]
        try:
            tapped = tappers[function].statement(statement)
        except RecursionError:  # too long a line to put into words
            continue
        if tapped:
            switch = ast.If(ast.Name("__tracing__", ast.Load()), tapped, [statement])
            block[index] = ast.fix_missing_locations(ast.copy_location(switch, statement))


class _Tapper:
    def __init__(self, function: ast.FunctionDef) -> None:
        # These stand for whatever they were given, which has a better name somewhere else.
        self._stand_ins = {argument.arg for argument in function.args.args} | {
            loop.target.id
            for loop in ast.walk(function)
            if isinstance(loop, ast.For) and isinstance(loop.target, ast.Name)
        }
        self._target = ""

    def statement(self, statement: ast.stmt) -> list[ast.stmt]:
        """Its tapped twin, or nothing if there is nothing in it to learn."""
        assert isinstance(
            statement, ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Expr | ast.Return
        )
        twin, value, self._target = copy(statement), statement.value, ""
        if value is None or (
            isinstance(value, ast.Constant) and not isinstance(twin, ast.AugAssign)
        ):
            return []
        match statement:
            case ast.AugAssign(target=target, op=op):
                if type(op) not in OPERATORS or not _is_path(target):
                    return []
                self._target, read = ast.unparse(target), copy(target)
                read.ctx = ast.Load()
                twin.value = self._term(value, 0)
                after = self._tap(read, OPERATORS[type(op)], 2, statement, self._target)
                return [ast.Expr(self._term(read, 0)), twin, ast.Expr(after)]
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target) if _is_path(target):
                self._target = ast.unparse(target)
                twin.value = self._tap(self._term(value, 0), "=", 1, value, self._target)
                return [twin]
        twin.value = self._inside(value, 0)
        return [] if twin.value is value else [twin]

    def _term(self, node: ast.expr, depth: int) -> ast.expr:
        """An operand, with the words that label it unless it is worked out on the spot."""
        inner = self._inside(node, depth + 1)
        worked_out = isinstance(inner, ast.Call) and _name_of(inner.func) == "__tap__"
        text = "" if worked_out else ast.unparse(node)
        stands_in = text != self._target and re.sub(r"\.[xy]$", "", text) in self._stand_ins
        return _call("__term__", inner, text, stands_in)

    def _inside(self, node: ast.expr, depth: int) -> ast.expr:
        """The expression with its arithmetic tapped; the very same node if it has none."""
        if depth > DEEPEST:
            return node
        match node:
            case ast.BinOp(left, op, right) if type(op) in OPERATORS:
                twin: ast.expr = ast.BinOp(self._term(left, depth), op, self._term(right, depth))
                return self._tap(twin, OPERATORS[type(op)], 2, node, self._target)
            case ast.Tuple(parts) | ast.List(parts):
                tapped = [self._inside(part, depth + 1) for part in parts]
                if tapped != parts:
                    return ast.copy_location(type(node)(tapped, ast.Load()), node)
            case ast.ListComp(item, loops):
                if (tapped_item := self._inside(item, depth + 1)) is not item:
                    return ast.copy_location(ast.ListComp(tapped_item, loops), node)
            case ast.Call(args=given, keywords=[]) if ast.Starred not in map(type, given):
                return self._inside_call(node, depth)
        return node

    def _inside_call(self, call: ast.Call, depth: int) -> ast.expr:
        name, twin = _name_of(call.func), copy(call)
        if name == "append":
            twin.args = [self._inside(argument, depth + 1) for argument in call.args]
            return call if twin.args == call.args else twin
        if TAKES_A_FORCE.search(name):
            twin.args = [self._tap(self._term(it, depth), "=", 1, it, "") for it in call.args]
            return twin if call.args else call
        if name not in METHODS and name not in COPIES:
            return call
        twin.args = [self._term(argument, depth) for argument in call.args]
        count, target = len(call.args), self._target
        owner = call.func.value if isinstance(call.func, ast.Attribute) else None
        if owner and _name_of(owner) not in ("PVector", "np", "numpy"):
            twin.func = ast.Attribute(self._term(owner, depth), name, ast.Load())
            ast.copy_location(twin.func, call.func)
            count, target = count + 1, ast.unparse(owner) if _is_path(owner) else target
        return self._tap(twin, METHODS.get(name, "copy"), count, call, target)

    def _tap(
        self, result: ast.expr, op: str, count: int, written: ast.AST, target: str
    ) -> ast.expr:
        text = "" if op == "=" else ast.unparse(written)
        return _call("__tap__", ast.copy_location(result, written), op, count, text, target)


def _call(probe: str, value: ast.expr, *facts: str | int) -> ast.expr:
    arguments = [value, *map(ast.Constant, facts)]
    return ast.copy_location(ast.Call(ast.Name(probe, ast.Load()), arguments, []), value)


def _name_of(node: ast.expr) -> str:
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def _is_path(node: ast.expr) -> bool:
    """Whether reading it a second time does nothing but give its value."""
    calls = ast.Call | ast.NamedExpr | ast.Yield | ast.Await
    named = isinstance(node, ast.Name | ast.Attribute | ast.Subscript)
    return named and not any(isinstance(part, calls) for part in ast.walk(node))


def _is_ours(statement: ast.stmt) -> bool:
    """Whether springlab itself put the statement there."""
    return any(isinstance(it, ast.Name) and it.id.startswith("__") for it in ast.walk(statement))


def _functions(body: list[ast.stmt]) -> Iterator[ast.FunctionDef]:
    for statement in body:
        if isinstance(statement, ast.FunctionDef):
            yield statement
        elif isinstance(statement, ast.ClassDef):
            yield from _functions(statement.body)


def _simple_statements(block: list[ast.stmt]) -> Iterator[tuple[list[ast.stmt], int]]:
    for index, statement in enumerate(block):
        if isinstance(
            statement, ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Expr | ast.Return
        ):
            if not _is_ours(statement):
                yield block, index
        elif isinstance(statement, ast.If | ast.For | ast.While | ast.With | ast.Try):
            yield from _simple_statements(statement.body)
            yield from _simple_statements(getattr(statement, "orelse", []))
