"""Which names each function reads and assigns, found in one walk of the syntax tree.

Advice reads a file through this, and so does the editor's Rename.
"""

import ast
from collections import defaultdict
from collections.abc import Mapping
from math import inf
from typing import Any, NamedTuple, TypeVar

NodeType = TypeVar("NodeType", bound=ast.AST)
FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
# The commonest nodes that do nothing to a scope themselves.
COMMON_TYPES = {ast.Call, ast.Attribute, ast.Subscript, ast.Tuple, ast.BinOp, ast.Compare}
COMMON_TYPES |= {ast.Assign, ast.Expr, ast.Return, ast.Load}
# The fields to walk, in the order that Python runs them. Any other node's are in order already.
FIELDS: dict[type, tuple[str, ...]] = {
    ast.Attribute: ("value",),
    ast.Subscript: ("value", "slice"),
    ast.Tuple: ("elts",),
    ast.BinOp: ("left", "right"),
    ast.Compare: ("left", "comparators"),
    ast.Assign: ("value", "targets"),
    ast.For: ("iter", "target", "body", "orelse"),
}


class LexicalScope:
    """The names of one function, one class, or the top level of a file."""

    def __init__(self, node: ast.AST, outer: "LexicalScope | None" = None) -> None:
        self.node = node
        self.outer = outer
        self.function = node if isinstance(node, ast.FunctionDef) else None
        self.is_class = isinstance(node, ast.ClassDef)
        self.bindings: dict[str, Any] = {}  # the first node to give each name a value
        self.reads: set[str] = set()  # here, or in the functions inside this one
        self.early_reads: set[str] = set()  # read where they may have no value yet
        self.declared_global: set[str] = set()  # by a global or nonlocal line
        self.declared_nonlocal: set[str] = set()  # by the latter
        self.annotated: set[str] = set()  # as in x: int = 3, which global does not allow
        self.loop_variables: set[str] = set()
        self._assigned_until: dict[str, float] = {}  # the last line where each surely has a value

    def variables(self) -> list[str]:
        """The names that this scope assigns for itself, and that could be declared global."""
        excluded = self.declared_global | self.annotated | self.loop_variables
        return [
            name
            for name, binding in self.bindings.items()
            if type(binding) is ast.Name and name not in excluded
        ]

    def bind(self, name: str, node: ast.AST, until: float) -> None:
        """Record that a node gives a name a value, which it surely has up to line `until`."""
        self.bindings.setdefault(name, node)
        self._assigned_until[name] = max(until, self._assigned_until.get(name, 0))

    def read(self, name: str, line: int) -> None:
        """Record that a line reads a name."""
        self.reads.add(name)
        if line > self._assigned_until.get(name, 0):
            self.early_reads.add(name)


class Enclosing(NamedTuple):
    """What a node is inside."""

    scope: LexicalScope
    # The last line of the nearest `if` with no `else`. After it, an assignment may not have run.
    branch_end: float = inf
    # In a lambda or a comprehension, the variables of those, each with the one that it belongs to.
    inline_variables: Mapping[str, ast.AST] | None = None


class Scopes:
    """All the scopes of a file, and the parent and scope of each of its nodes."""

    def __init__(self, tree: ast.Module) -> None:
        self.top = LexicalScope(tree)
        self.inner: list[LexicalScope] = []  # each comes before those inside it
        self.scope_of: dict[ast.AST, LexicalScope] = {}
        self.parent: dict[ast.AST, ast.AST] = {}
        self.assigned_globals: set[str] = set()  # assigned by a function, under a global line
        self._nodes_by_type: dict[type, list[Any]] = defaultdict(list)
        self._inline_variables: dict[ast.AST, Mapping[str, ast.AST]] = {}  # that each node can see
        # Parts of a definition that Python works out in the scope around it, such as a default.
        self._outside: dict[ast.AST, Enclosing] = {}
        self._walk(tree)

        for scope in reversed(self.inner):
            assert scope.outer
            declared = scope.declared_global - scope.declared_nonlocal
            self.assigned_globals |= declared & scope.bindings.keys()
            # What a scope reads and does not own, it reads from the scope around it. A class
            # hides nothing, as its methods cannot see its names.
            own = set() if scope.is_class else scope.bindings.keys() - scope.declared_global
            scope.outer.reads |= scope.reads - own
        self.global_variables = self.assigned_globals.union(
            self.top.variables(), self.top.annotated
        )

    def nodes(self, node_type: type[NodeType]) -> list[NodeType]:
        """Every node of one type in the file."""
        return self._nodes_by_type[node_type]

    def owner(self, name: str, node: ast.AST) -> ast.AST:
        """Whose variable a name stands for at a node, by Python's own rules.

        That is a function, a class, a lambda or a comprehension, or else the module.
        """
        inline_variables = self._inline_variables.get(node)
        if inline_variables and name in inline_variables:
            return inline_variables[name]
        scope = self.scope_of[node]
        sees_class = inline_variables is None  # only the class's own lines see its names
        while scope.outer:
            if (sees_class or not scope.is_class) and name not in scope.declared_nonlocal:
                if name in scope.declared_global:
                    break
                if name in scope.bindings:
                    return scope.node
            scope = scope.outer
            sees_class = False
        return self.top.node

    def built_in_name(self, node: ast.AST) -> str:
        """A node's name if the learner has given that name no meaning of their own, or else ""."""
        if not isinstance(node, ast.Name) or self.owner(node.id, node) is not self.top.node:
            return ""
        may_be_imported = "*" in self.top.bindings  # import * may bind any name
        if may_be_imported or node.id in self.top.bindings or node.id in self.assigned_globals:
            return ""
        return node.id

    def _walk(self, tree: ast.Module) -> None:
        """Visit every node, in the order that Python runs them.

        This runs after every edit, so the commonest nodes go without the call to `_enter`.
        It keeps its own stack, as a long sum can be too deep for recursion.
        """
        stack: list[tuple[Any, Enclosing]] = [(tree, Enclosing(self.top))]
        while stack:
            node, enclosing = stack.pop()
            enclosing = self._outside.get(node, enclosing)
            node_type = type(node)
            self._nodes_by_type[node_type].append(node)
            self.scope_of[node] = enclosing.scope
            if enclosing.inline_variables is not None:
                self._inline_variables[node] = enclosing.inline_variables
            if node_type is ast.Name:
                self._note_name(node, enclosing)
                continue
            if node_type is ast.Constant:
                continue
            if node_type not in COMMON_TYPES:
                enclosing = self._enter(node, enclosing)
            # Children go on the stack last first, so that they come off it in order.
            for field in reversed(FIELDS.get(node_type, node._fields)):
                value = getattr(node, field)
                for child in reversed(value) if type(value) is list else (value,):
                    if isinstance(child, ast.AST):
                        self.parent[child] = node
                        stack.append((child, enclosing))

    def _note_name(self, node: ast.Name, enclosing: Enclosing) -> None:
        if enclosing.inline_variables and node.id in enclosing.inline_variables:
            return
        if type(node.ctx) is ast.Load:
            enclosing.scope.read(node.id, node.lineno)
        else:
            enclosing.scope.bind(node.id, node, enclosing.branch_end)

    def _enter(self, node: Any, enclosing: Enclosing) -> Enclosing:
        """Record what a node does to its scope's names, and return what its children are inside."""
        scope = enclosing.scope
        if name := name_bound_by(node):
            scope.bind(name, node, enclosing.branch_end)
        match node:
            case ast.arg() if enclosing.inline_variables is None:
                scope.bind(node.arg, node, inf)
            case ast.Global():
                scope.declared_global.update(node.names)
            case ast.Nonlocal():
                scope.declared_global.update(node.names)
                scope.declared_nonlocal.update(node.names)
            case ast.AugAssign(target=ast.Name(id=name)):
                scope.read(name, node.lineno)
            case ast.AnnAssign(target=ast.Name(id=name)):
                scope.annotated.add(name)
            case ast.For():
                scope.loop_variables |= names_in(node.target, ast.Store)
            case ast.If(orelse=[]):
                return enclosing._replace(branch_end=node.end_lineno or inf)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                self._outside |= dict.fromkeys(_parts_outside(node), enclosing)
                self.inner.append(LexicalScope(node, outer=scope))
                return enclosing._replace(scope=self.inner[-1])
            case _ if isinstance(node, ast.Lambda | Comprehension):
                self._outside |= dict.fromkeys(_parts_outside(node), enclosing)
                variables = dict(enclosing.inline_variables or {})
                variables |= dict.fromkeys(_inline_variables_of(node), node)
                return enclosing._replace(inline_variables=variables)
        return enclosing


def name_bound_by(node: ast.AST) -> str | None:
    """The name that a def, a class, an import, an `except` or a `case` gives a value to."""
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    if isinstance(node, ast.MatchMapping):
        return node.rest
    return getattr(node, "name", None)


def names_in(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    """The names that a node reads (ast.Load) or assigns (ast.Store)."""
    names = (part for part in ast.walk(node) if isinstance(part, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, context)}


def parameters_of(function: FunctionNode | ast.Lambda) -> list[ast.arg]:
    return [part for part in ast.iter_child_nodes(function.args) if isinstance(part, ast.arg)]


def _parts_outside(
    node: FunctionNode | ast.ClassDef | ast.Lambda | Comprehension,
) -> list[ast.AST]:
    """The parts that cannot see the node's own variables."""
    if isinstance(node, Comprehension):
        return [node.generators[0].iter]
    if isinstance(node, ast.ClassDef):
        return [*node.decorator_list, *node.bases, *node.keywords]
    parts = [*node.args.defaults, *node.args.kw_defaults]
    if isinstance(node, FunctionNode):
        parts += [*node.decorator_list, node.returns]
        parts += [parameter.annotation for parameter in parameters_of(node)]
    return [part for part in parts if part]


def _inline_variables_of(node: ast.Lambda | Comprehension) -> set[str]:
    if isinstance(node, ast.Lambda):
        assigned = {part.target.id for part in ast.walk(node) if isinstance(part, ast.NamedExpr)}
        return assigned | {parameter.arg for parameter in parameters_of(node)}
    return set().union(*(names_in(loop.target, ast.Store) for loop in node.generators))
