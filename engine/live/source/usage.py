"""What some code does with its names, read from the syntax tree alone."""

import ast
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate

# Calls that need whole numbers, and the positions of those arguments.
COUNTING = {
    **dict.fromkeys(["range", "reshape", "rand", "randn", "randint", "randrange"], slice(None)),
    **dict.fromkeys(["zeros", "ones", "empty", "full", "eye", "indices"], slice(1)),
    **dict.fromkeys(["tile", "repeat", "sample", "roll", "round"], slice(1, 2)),
    **dict.fromkeys(["linspace", "uniform", "normal", "integers"], slice(2, 3)),
    "size": slice(2),
}
COUNTING_KEYWORDS = {"size", "shape", "num", "maxlen", "count", "segments", "rows", "columns"}
NAMED_AS_A_COUNT = re.compile(r"(^count|Count|_count|COUNT)$|^num[A-Z_]")
# All that can be done with a set without meeting its items in some order.
ORDER_BLIND = {"add", "discard", "remove", "clear", "update", "len", "sorted"}


def walk(root: ast.AST) -> list[ast.AST]:
    """Like ast.walk, but quicker, as it leaves out operators and contexts."""
    nodes = [root]
    for node in nodes:
        for field in node._fields:
            content = getattr(node, field, None)
            if type(content) is list:
                nodes += [it for it in content if isinstance(it, ast.AST)]
            elif isinstance(content, ast.AST) and content._fields:
                nodes.append(content)
    return nodes


class Usage:
    def __init__(self, statements: list[ast.stmt]) -> None:
        self.reads: set[str] = set()
        self.ordered: set[str] = set()  # read in a way that could depend on a set's order
        self.attributes: set[str] = set()
        self.assigned: set[str] = set()  # top-level names that some function assigns
        self.imports: set[str] = set()  # each dotted name that may be a module
        self.makes_sets = False
        self.counts: set[str] = set()
        self.made_from: list[tuple[str, set[str]]] = []
        self.parameters: dict[str, list[str]] = {}
        self.calls: list[tuple[str, dict[int | str, set[str]]]] = []
        for statement in statements:
            self._read(statement)
        self.makes_sets |= bool({"set", "frozenset"} & self.reads)

    def _read(self, statement: ast.stmt) -> None:
        declared: set[str] = set()
        stored: set[str] = set()
        blind: set[ast.AST] = set()
        for node in walk(statement):  # a parent comes before its children
            match node:
                case ast.Name() if type(node.ctx) is ast.Load:
                    self.reads.add(node.id)
                    if node not in blind:
                        self.ordered.add(node.id)
                case ast.Name():
                    stored.add(node.id)
                case ast.Constant():
                    pass
                case ast.Attribute():
                    self.attributes.add(node.attr)
                    blind.update([node.value] if node.attr in ORDER_BLIND else ())
                case ast.Compare(ops=[ast.In() | ast.NotIn()]):
                    blind.update(node.comparators)
                case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
                    self._note_call(name, node)
                    blind.update(node.args if name in ("len", "sorted") else ())
                case ast.If(test=test) | ast.UnaryOp(op=ast.Not(), operand=test):
                    blind.add(test)
                case ast.Set() | ast.SetComp():
                    self.makes_sets = True
                case ast.Global():
                    declared.update(node.names)
                case ast.Import() | ast.ImportFrom(level=0):
                    prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                    for alias in node.names:
                        self.imports.update(accumulate((prefix + alias.name).split("."), _dotted))
                case _:
                    self._note_counts(node)
        self.assigned |= declared & stored

    def _note_call(self, name: str, call: ast.Call) -> None:
        given: list[tuple[int | str, ast.expr]] = [*enumerate(call.args)]
        given += ((it.arg or "", it.value) for it in call.keywords)
        self.calls.append((name, {place: _terms(value) for place, value in given}))
        for argument in call.args[COUNTING.get(name, slice(0))]:
            self.counts |= _terms(argument)

    def _note_counts(self, node: ast.AST) -> None:
        match node:
            case ast.Subscript(slice=index):
                self.counts |= _terms(index)
            case ast.BinOp(op=ast.Mult(), left=ast.List() | ast.Tuple(), right=count):
                self.counts |= _terms(count)
            case ast.Assign(targets=[ast.Name(id=name) | ast.Attribute(attr=name)], value=value):
                self.made_from.append((name, _terms(value)))
            case ast.FunctionDef(name=name, args=arguments):
                self.parameters[name] = [it.arg for it in arguments.args if it.arg != "self"]
            case ast.ClassDef(name=name, body=body):
                for method in body:
                    if isinstance(method, ast.FunctionDef) and method.name == "__init__":
                        self.parameters[name] = [it.arg for it in method.args.args[1:]]


def whole_names(usages: Sequence[Usage]) -> set[str]:
    """Names that reach a count, an index or a shape, through assignments and calls."""
    parameters = {name: found for it in usages for name, found in it.parameters.items()}
    made_from: dict[str, set[str]] = defaultdict(set)
    waiting = list(filter(NAMED_AS_A_COUNT.search, set().union(*(it.reads for it in usages))))
    for usage in usages:
        waiting += usage.counts
        for name, terms in usage.made_from:
            made_from[name] |= terms
        for callee, given in usage.calls:
            if callee in parameters:
                for place, name in enumerate(parameters[callee]):
                    made_from[name].update(given.get(place, ()), given.get(name, ()))
            else:
                waiting += (it for key in COUNTING_KEYWORDS & given.keys() for it in given[key])
    whole: set[str] = set()
    while waiting:
        if (name := waiting.pop()) not in whole:
            whole.add(name)
            waiting += made_from.get(name, ())
    return whole


def _dotted(outer: str, inner: str) -> str:
    return f"{outer}.{inner}"


def _terms(node: ast.AST | None) -> set[str]:
    """The names that must be whole for this expression to be."""
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return {name}
        case ast.BinOp(op=ast.Div()):
            return set()
        case ast.BinOp() | ast.UnaryOp() | ast.Tuple() | ast.Slice():
            return set().union(*map(_terms, ast.iter_child_nodes(node)))
    return set()
