"""What a script does with its names, read from the syntax tree alone."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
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
KNOWN_MODULES = {"math", "engine", "numpy"}  # random only where they say so
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda, ast.comprehension)


def bound_by(node: ast.AST) -> Iterator[str]:
    """The variables that a statement assigns in its own scope."""
    if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        yield node.id
    elif not isinstance(node, SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from bound_by(child)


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
    def __init__(self, tree: ast.Module) -> None:
        self.assigned: set[str] = set()  # top-level names that some function assigns
        self.readers: dict[str, set[str]] = defaultdict(set)  # by function; "" is the top level
        self.imports: set[str] = set()
        self.imports_in_functions: list[str] = []  # each name that may be a module, outer first
        self.may_use_global_generators = False
        self._counts: set[str] = set()
        self._made_from: dict[str, set[str]] = defaultdict(set)
        self._parameters: dict[str, list[str]] = {}
        self._calls: list[tuple[str, ast.Call]] = []
        for statement in tree.body:
            self._read_statement(statement)
        self.whole = self._whole_names()

    def _read_statement(self, statement: ast.stmt) -> None:
        owner = getattr(statement, "name", "")
        declared: set[str] = set()
        stored: set[str] = set()
        for node in walk(statement):
            match node:
                case ast.Name() if type(node.ctx) is ast.Load:
                    self.readers[node.id].add(owner)
                case ast.Name():
                    stored.add(node.id)
                case ast.Constant():
                    pass
                case ast.Attribute(attr="random"):
                    self.may_use_global_generators = True
                case ast.Global(names=names):
                    declared.update(names)
                case ast.Import(names=aliases):
                    self._note_imports(owner, [alias.name for alias in aliases])
                case ast.ImportFrom(module=module, names=aliases, level=0):
                    self._note_imports(owner, [f"{module}.{alias.name}" for alias in aliases])
                case _:
                    self._note_counts(node)
        self.assigned |= declared & stored

    def _note_imports(self, owner: str, names: list[str]) -> None:
        for parts in (name.split(".") for name in names):
            self.imports.add(parts[0])
            if parts[0] not in KNOWN_MODULES or {"random", "*"} & set(parts):
                self.may_use_global_generators = True
            if owner:
                self.imports_in_functions += accumulate(parts, "{}.{}".format)

    def _note_counts(self, node: ast.AST) -> None:
        match node:
            case ast.Subscript(slice=index):
                self._counts |= _terms(index)
            case ast.BinOp(op=ast.Mult(), left=ast.List() | ast.Tuple(), right=count):
                self._counts |= _terms(count)
            case ast.Assign(targets=[ast.Name(id=name) | ast.Attribute(attr=name)], value=value):
                self._made_from[name] |= _terms(value)
            case ast.FunctionDef(name=name, args=arguments):
                self._parameters[name] = [it.arg for it in arguments.args if it.arg != "self"]
            case ast.ClassDef(name=name, body=body):
                for method in body:
                    if isinstance(method, ast.FunctionDef) and method.name == "__init__":
                        self._parameters[name] = [it.arg for it in method.args.args[1:]]
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
                self._calls.append((name, node))

    def _whole_names(self) -> set[str]:
        """Names that reach a count, an index or a shape, through assignments and calls."""
        for callee, call in self._calls:
            for argument in call.args[COUNTING.get(callee, slice(0))]:
                self._counts |= _terms(argument)
            for name, argument in zip(self._parameters.get(callee, ()), call.args, strict=False):
                self._made_from[name] |= _terms(argument)
            for keyword in call.keywords:
                if callee in self._parameters:
                    self._made_from[keyword.arg or ""] |= _terms(keyword.value)
                elif keyword.arg in COUNTING_KEYWORDS:
                    self._counts |= _terms(keyword.value)
        whole: set[str] = set()
        waiting = [*self._counts, *filter(NAMED_AS_A_COUNT.search, self.readers)]
        while waiting:
            if (name := waiting.pop()) not in whole:
                whole.add(name)
                waiting += self._made_from.get(name, ())
        return whole

    def only_for(self, function: str, candidates: set[str]) -> set[str]:
        """The function, and those candidates that nothing outside that group mentions."""
        group = {function}
        while joining := {
            name
            for name in candidates - group
            if self.readers.get(name) and self.readers[name] <= group | {name}
        }:
            group |= joining
        return group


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
