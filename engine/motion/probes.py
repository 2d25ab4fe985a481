"""Rewrites the arithmetic in a sketch's functions so that it reports to the trace.

Each statement gets a probed copy. Leaving out the probes' other arguments, `force = a + b` becomes

    if __tracing__:
        force = __assign__(__result__(__operand__(a) + __operand__(b)))
    else:
        force = a + b

The probes are methods of `trace.Trace`. They hand their values straight back, so the
learner's own line still does the arithmetic, and a frame that is not traced pays only for the `if`.
"""

import ast
import re
from collections.abc import Iterator
from copy import copy
from itertools import islice
from typing import NamedTuple

from engine.motion.trace import COPY, RESIZE

OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
CALLS = {  # the functions and methods that do arithmetic, and the op of each
    "add": "+",
    "sub": "-",
    "mult": "*",
    "div": "/",
    "limit": RESIZE,
    "setMag": RESIZE,
} | dict.fromkeys(["PVector", "copy", "get", "array", "float"], COPY)
TAKES_A_FORCE = re.compile(r"(?i)force|apply|push(?!Matrix|Style)|pull|accelerate|kick")
MOST_STATEMENTS = 250  # in one function or class; more would slow its every reload
DEEPEST = 24  # operations within operations
NUMBER = "__number__"  # the temporary variable in which an update is done

SimpleStatement = ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Expr | ast.Return


class _Site(NamedTuple):
    """A statement, and where it stands."""

    statement: SimpleStatement
    block: list[ast.stmt]
    function: ast.FunctionDef


def add_probes(tree: ast.Module) -> None:
    """Give the statements of every function and method their probed copies, in place."""
    functions = list(_functions(tree.body))
    all_sites = (site for function in functions for site in _sites(function))
    sites = list(islice(all_sites, MOST_STATEMENTS + 1))
    if len(sites) > MOST_STATEMENTS:
        return
    probers = {function: _Prober(function) for function in functions}
    for statement, block, function in sites:
        try:
            probed = probers[function].probe_statement(statement)
        except RecursionError:  # the line is too long for ast.unparse()
            continue
        if probed:
            switch = ast.If(_read("__tracing__", statement), probed, [statement])
            block[block.index(statement)] = ast.copy_location(switch, statement)


class _Prober:
    """Makes probed copies of the statements of one function."""

    def __init__(self, function: ast.FunctionDef) -> None:
        # Parameters and loop variables make poor labels: their values have better names elsewhere.
        self._aliases = {parameter.arg for parameter in function.args.args}
        for statement, _ in _statements(function.body):
            match statement:
                case ast.For(target=ast.Name(name)):
                    self._aliases.add(name)
        self._target = ""  # what the present statement assigns to

    def probe_statement(self, statement: SimpleStatement) -> list[ast.stmt]:
        """What to run in its place, or nothing if there is nothing to learn from it."""
        if isinstance(statement, ast.AugAssign):
            return self._probe_update(statement)
        value = statement.value
        if value is None or isinstance(value, ast.Constant):
            return []
        probed = copy(statement)
        match statement:
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target) if _is_path(target):
                self._target = _code_of(target)
                probed.value = _call("__assign__", self._operand(value, 0), self._target)
            case ast.Assign(targets=[ast.Tuple(targets)]) if all(map(_is_path, targets)):
                self._target = ""
                names = map(ast.unparse, targets)
                probed.value = _call("__unpack__", self._probe(value, 0), *names)
            case _:
                self._target = ""
                probed.value = self._probe(value, 0)
        return [] if probed.value is value else [probed]

    def _probe_update(self, statement: ast.AugAssign) -> list[ast.stmt]:
        """Probe an update such as `balls[i].y += move`, whose target must be read only once.

        Reading it may run a property, or make an item of a defaultdict. So it is taken apart just
        as Python does it, with the probes around the middle lines:

            __value__ = balls[i]
            __number__ = __value__.y
            __number__ += move
            __value__.y = __number__
            del __value__, __number__
        """
        op = OPERATORS.get(type(statement.op))
        if op is None or not _is_path(statement.target):
            return []
        code = _code_of(statement.target)
        self._target = code
        target = copy(statement.target)
        temporaries = {}
        for field in ("value", "slice"):  # ast's words for `a` and `i` in `a[i]` or `a.y`
            if hasattr(target, field):
                temporaries[f"__{field}__"] = getattr(target, field)
                setattr(target, field, _read(f"__{field}__", target))
        old_value = copy(target)
        old_value.ctx = ast.Load()
        temporaries[NUMBER] = _call("__operand__", old_value, code, code)
        result = _result(_read(NUMBER, statement), op, 2, statement, code)
        change = self._operand(statement.value, 0)
        lines = [
            *(ast.Assign([_write(name, statement)], value) for name, value in temporaries.items()),
            ast.AugAssign(_write(NUMBER, statement), statement.op, change),
            ast.Assign([target], result),
            ast.Delete([_name(name, ast.Del(), statement) for name in temporaries]),
        ]
        return [ast.copy_location(line, statement) for line in lines]

    def _operand(self, node: ast.expr, depth: int) -> ast.expr:
        """The expression, probed as an operand. One that is itself arithmetic has no label."""
        probed = self._probe(node, depth + 1)
        if isinstance(probed, ast.Call) and _name_of(probed.func) == "__result__":
            # Its `is_operand` saves a second probe.
            probed.args[-1] = ast.copy_location(ast.Constant(True), probed)
            return probed
        code = _code_of(node)
        is_alias = code != self._target and re.sub(r"\.[xy]$", "", code) in self._aliases
        return _call("__operand__", probed, code, "" if is_alias else code)

    def _probe(self, node: ast.expr, depth: int) -> ast.expr:
        """The expression with its arithmetic probed, or the very same node if it has none."""
        if depth > DEEPEST:
            return node
        match node:
            case ast.BinOp(left, op, right) if type(op) in OPERATORS:
                operation = ast.BinOp(self._operand(left, depth), op, self._operand(right, depth))
                return _result(operation, OPERATORS[type(op)], 2, node, self._target)
            case ast.Tuple(items) | ast.List(items):
                probed_items = [self._probe(item, depth + 1) for item in items]
                if probed_items != items:
                    return ast.copy_location(type(node)(probed_items, ast.Load()), node)
            case ast.ListComp(item, loops):
                probed_item = self._probe(item, depth + 1)
                if probed_item is not item:
                    return ast.copy_location(ast.ListComp(probed_item, loops), node)
            case ast.Call(args=arguments, keywords=[]) if ast.Starred not in map(type, arguments):
                return self._probe_call(node, depth)
        return node

    def _probe_call(self, call: ast.Call, depth: int) -> ast.expr:
        name = _name_of(call.func)
        probed = copy(call)
        if name == "append":
            probed.args = [self._probe(argument, depth + 1) for argument in call.args]
        elif TAKES_A_FORCE.search(name):
            # The force gets its name here, as the function knows it only by an alias.
            probed.args = [
                _call("__assign__", self._operand(argument, depth), "") for argument in call.args
            ]
        elif name in CALLS:
            probed.args = [self._operand(argument, depth) for argument in call.args]
            count = len(call.args)
            target = self._target
            match call.func:
                case ast.Attribute(owner) if _name_of(owner) not in ("PVector", "np", "numpy"):
                    # In `velocity.add(change)`, the owner is both an operand and the target.
                    method = ast.Attribute(self._operand(owner, depth), name, ast.Load())
                    probed.func = ast.copy_location(method, call.func)
                    count += 1
                    if _is_path(owner):
                        target = _code_of(owner)
            return _result(probed, CALLS[name], count, call, target)
        return call if probed.args == call.args else probed


def _result(operation: ast.expr, op: str, count: int, original: ast.AST, target: str) -> ast.expr:
    """An operation on `count` probed operands, itself probed."""
    ast.copy_location(operation, original)
    return _call("__result__", operation, op, count, ast.unparse(original), target, False)


def _call(probe: str, value: ast.expr, *constants: str | int) -> ast.expr:
    # Each node gets its place as it is made, since ast.fix_missing_locations() is slow.
    arguments = [ast.copy_location(ast.Constant(constant), value) for constant in constants]
    return ast.copy_location(ast.Call(_read(probe, value), [value, *arguments], []), value)


def _read(name: str, at: ast.AST) -> ast.expr:
    return _name(name, ast.Load(), at)


def _write(name: str, at: ast.AST) -> ast.Name:
    return _name(name, ast.Store(), at)


def _name(name: str, context: ast.expr_context, at: ast.AST) -> ast.Name:
    return ast.copy_location(ast.Name(name, context), at)


def _code_of(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else ast.unparse(node)


def _name_of(node: ast.expr) -> str:
    """The last name in `add` or `ball.velocity.add`, and nothing for any other expression."""
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


def _is_path(node: ast.expr) -> bool:
    """Whether it is like `balls[i].y`, whose text alone says which variable is meant."""
    if not isinstance(node, ast.Attribute | ast.Subscript):
        return isinstance(node, ast.Name)
    unsteady = ast.Call | ast.NamedExpr | ast.Yield | ast.Await
    return not any(isinstance(part, unsteady) for part in ast.walk(node))


def _is_generated(statement: ast.stmt) -> bool:
    """Whether springlab itself put the statement there, as it does `__seen__[key] = value`."""
    match statement:
        case ast.Assign([ast.Subscript(ast.Name(name)) | ast.Name(name)]):
            return name.startswith("__")
    return False


def _functions(body: list[ast.stmt]) -> Iterator[ast.FunctionDef]:
    for statement in body:
        if isinstance(statement, ast.FunctionDef):
            yield statement
        elif isinstance(statement, ast.ClassDef):
            yield from _functions(statement.body)


def _sites(function: ast.FunctionDef) -> Iterator[_Site]:
    """The learner's simple statements in a function."""
    for statement, block in _statements(function.body):
        if isinstance(statement, SimpleStatement) and not _is_generated(statement):
            yield _Site(statement, block, function)


def _statements(block: list[ast.stmt]) -> Iterator[tuple[ast.stmt, list[ast.stmt]]]:
    """Each statement in a block or in the blocks inside it, with the block that it stands in."""
    for statement in block:
        yield statement, block
        if isinstance(statement, ast.If | ast.For | ast.While | ast.With | ast.Try):
            yield from _statements(statement.body)
            yield from _statements(getattr(statement, "orelse", []))
