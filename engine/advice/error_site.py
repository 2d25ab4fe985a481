"""Where an error happened: the learner's frame, the failing expression, and the values there."""

import ast
import dis
import inspect
from collections import ChainMap
from itertools import islice
from numbers import Real
from types import TracebackType
from typing import Any

from engine.advice.learner_file import CodeNode, LearnerFile

UNKNOWN: Any = object()  # stands for a value that cannot be read
INSTRUCTION_BYTES = 2  # of bytecode
TYPES_IN_WORDS = {
    "str": "text",
    "bool": "True or False",
    "dict": "a dictionary",
    "ndarray": "an array",
}


class ErrorSite:
    """The place in a learner's file where an exception was raised."""

    def __init__(self, file: LearnerFile, traceback: TracebackType) -> None:
        self.file = file
        self.scopes = file.scopes
        self.source = file.source  # a method: the text of a node
        self.line = traceback.tb_lineno

        frame = traceback.tb_frame
        self.function_name = frame.f_code.co_name
        self.locals = frame.f_locals
        self.globals = frame.f_globals
        self.builtins = frame.f_builtins  # Python's and springlab's
        self.names = ChainMap(self.locals, self.globals, self.builtins)

        node = _failed_node(file, traceback)
        self.node = node
        self.parent = file.scopes.parent[node]
        self.scope = file.scopes.scope_of[node]
        # Whether a loop has its value, and has failed only to go through it.
        opcode = traceback.tb_frame.f_code.co_code[traceback.tb_lasti]
        self.is_starting_loop = dis.opname[opcode] == "GET_ITER"
        # When `a.b += 1` cannot read `a.b`, Python blames the whole statement.
        self.target = node.target if isinstance(node, ast.AugAssign) else node
        self.call: ast.Call | None = None  # set if the failed node is what is being called
        if isinstance(self.parent, ast.Call) and self.parent.func is node:
            self.call = self.parent

    def value(self, node: ast.AST) -> Any:
        """An expression's value, or UNKNOWN if reading it could run the learner's code."""
        match node:
            case ast.Constant():
                return node.value
            case ast.Name():
                return self.names.get(node.id, UNKNOWN)
            case ast.Attribute():
                return _read_attribute(self.value(node.value), node.attr)
            case ast.Subscript():
                items = self.value(node.value)
                index = self.value(node.slice)
                # A subclass could have a __getitem__ of the learner's own.
                if type(items) in (list, tuple) and type(index) is int and abs(index) < len(items):
                    return items[index]
        return UNKNOWN


def describe(value: object) -> str:
    """What sort of thing a value is, as a beginner would say it."""
    name = type(value).__name__
    if name in TYPES_IN_WORDS:
        return TYPES_IN_WORDS[name]
    if isinstance(value, Real):
        return "a number"
    return f"an {name}" if name[0] in "AEIOUaeiou" else f"a {name}"


def accepts(function: Any, count: int) -> bool | None:
    """Whether a function can be given this many arguments, or None if it has no signature."""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:
        return None
    return True


def _read_attribute(owner: object, name: str) -> Any:
    """An attribute's value, or UNKNOWN for a property, which would have to be run."""
    found = inspect.getattr_static(owner, name, UNKNOWN)
    if inspect.isroutine(found) and callable(getattr(type(owner), name, None)):
        return getattr(owner, name)  # a method, where a property would not be callable
    if hasattr(found, "__get__") and not callable(found):
        return UNKNOWN
    return found


def _failed_node(file: LearnerFile, traceback: TracebackType) -> CodeNode:
    """The node that the failed instruction was compiled from."""
    positions = traceback.tb_frame.f_code.co_positions()
    instruction = traceback.tb_lasti // INSTRUCTION_BYTES
    line, end_line, column, end_column = next(islice(positions, instruction, None))
    # An ast.Expr only wraps an expression, at the same position.
    nodes = [
        node
        for node in file.scopes.scope_of
        if isinstance(node, CodeNode) and type(node) is not ast.Expr
    ]
    same_end = [
        node for node in nodes if node.end_lineno == end_line and node.end_col_offset == end_column
    ]
    for node in same_end:
        if node.lineno == line and node.col_offset == column:
            return node
    # A method's instruction starts at its name, if that is on a later line than its owner.
    if same_end:
        return same_end[0]
    return next(node for node in nodes if node.lineno == traceback.tb_lineno)
