"""Advice for values that cannot be used as the line uses them."""

import ast
import inspect
import re
from numbers import Real

from engine.advice.error_site import UNKNOWN, ErrorSite, accepts, describe
from engine.advice.learner_file import Advice
from engine.advice.origins import line_of_value
from engine.api.reference import REFERENCE

# Python's message for adding or subtracting a vector and a number.
VECTOR_AND_NUMBER = r"[-+]=?: (?=.*'PVector').*'(int|float)'"
# What to do about a value of each type in arithmetic. {} is the value as it was written.
FIXES_FOR_NON_NUMBERS: dict[type, str] = {
    list: "Pick one item, such as {}[i].",
    tuple: "Write a decimal with a point, as in 0.5, and a vector as PVector(x, y).",
    str: "Write a number without quotes, or join it to text with str().",
}


def _operands(node: ast.AST) -> list[ast.expr]:
    """The expressions whose values a node works on."""
    match node:
        case ast.BinOp():
            return [node.left, node.right]
        case ast.AugAssign():
            return [node.target, node.value]
        case ast.Compare():
            return [node.left, *node.comparators]
        case ast.UnaryOp():
            return [node.operand]
        case ast.Attribute() | ast.Subscript():
            return [node.value]
        case ast.Call():
            return node.args
        case ast.For():
            return [node.iter]
        case ast.Name():  # newer Pythons blame what a loop goes through, and not the loop
            return [node]
    return []


def not_a_value(message: str, site: ErrorSite) -> Advice | None:
    """Advice for None, or a function without its brackets, where a value should be."""
    for operand in _operands(site.node):
        value = site.value(operand)
        name = site.source(operand)
        if value is None and "None" in message:
            return _is_none(name, site)
        if not inspect.isroutine(value) or not re.search("function|method", message):
            continue
        cause = f"{name} is a function, and has no value until it is called."
        if isinstance(site.node, ast.Subscript):
            return Advice(cause, "Call it with round brackets, and not square ones.")
        if name in ("red", "green", "blue"):
            return Advice(cause, f'For the colour, put it in quotes: "{name}"')
        if name in REFERENCE:  # size and second are as likely meant for variables
            return Advice(
                cause, f"Call it as {REFERENCE[name].forms[0]}, or give a variable a value first."
            )
        if accepts(value, 0):
            return site.file.suggest(cause, operand, f"{name}()")
        return Advice(cause, "Put brackets after it, with the values that it takes.")
    return None


def bad_argument(value: object, site: ErrorSite) -> Advice | None:
    """Advice for a value that one of springlab's own calls or operators has refused."""
    if isinstance(value, Real) and isinstance(site.node, ast.BinOp | ast.AugAssign):
        return _vector_and_number(_operands(site.node)[1], site)
    message = repr(type(value))  # it names the type as Python's own errors do
    return not_a_value(message, site) or wrong_type(message, site)


def _vector_and_number(number: ast.expr, site: ErrorSite) -> Advice:
    """Advice for adding or subtracting a vector and a number, which says which is the number."""
    text = site.source(number)
    line = line_of_value(number.id, site) if isinstance(number, ast.Name) else None
    origin = f", from line {line}" if line else ""
    return Advice(
        f"{text} is a number{origin}. A vector and a number cannot be added or subtracted.",
        "If it should be a vector, make it with PVector(x, y). If not, use the vector's .x or .y.",
    )


def where_written(text: str, site: ErrorSite) -> str:
    """A sentence that gives the line of a refused text, if it is on just one, and not this one."""
    lines = {node.lineno for node in site.scopes.nodes(ast.Constant) if node.value == text}
    if len(lines) != 1 or site.line in lines:
        return ""
    return f"That text is on line {lines.pop()}."


def _is_none(name: str, site: ErrorSite) -> Advice:
    """Advice for a value that is None, perhaps because setup() assigned it without global."""
    for scope in site.scopes.inner:
        is_setup_variable = name in scope.variables() and name not in site.locals
        if scope.function and scope.function.name == "setup" and is_setup_variable:
            return site.file.add_global(
                f"{name} is still None: setup() made a new variable of its own.",
                scope.function,
                [name],
            )
    return Advice(
        f"{name} is None, which means that it has no value.",
        "Give it a value first. A function that has no return gives None.",
    )


def wrong_type(message: str, site: ErrorSite) -> Advice | None:
    """Advice for a TypeError from an operator, an index, a loop or range()."""
    node = site.node
    if site.is_starting_loop:
        return _loop_over_number(message, site)
    match node:
        case ast.Call(func=ast.Name(id="range")) if "'float'" in message:
            return _not_whole("range() counts in whole numbers", node.args, site)
        case ast.Subscript() if re.search("indices must be.*float", message):
            return _not_whole("Items are counted in whole numbers", [node.slice], site)
        case ast.Subscript() if "not subscriptable" in message:
            value = site.value(node.value)
            if value is not UNKNOWN:
                return Advice(
                    f"{site.source(node.value)} is {describe(value)}, so it has no items.",
                    "Square brackets pick an item from a list.",
                )
        case ast.BinOp(op=ast.BitXor()) if "^" in message:
            return Advice("In Python, ^ is not a power.", "Write ** instead, as in x ** 2.")
        case ast.Compare() if "'PVector'" in message:
            return Advice(
                "A vector can be compared only with another vector, by their lengths.",
                "Use .x, .y or .mag().",
            )
        case ast.BinOp() | ast.AugAssign() | ast.Compare():
            return _mixed_types(message, site)
    return None


def _loop_over_number(message: str, site: ErrorSite) -> Advice | None:
    """Advice for `for i in count`, which needs range()."""
    match site.node:
        case ast.For(iter=number) | ast.ListComp(generators=[ast.comprehension(iter=number)]):
            pass
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return None  # one of its own loops has failed
        case ast.expr() as number if getattr(site.parent, "iter", None) is number:
            pass  # newer Pythons blame what a loop goes through, and not the loop
        case _:
            return None
    cause = "A for loop goes through a list or a range, and this is one number."
    if message == "'int' object is not iterable":
        return site.file.suggest(cause, number, f"range({site.source(number)})")
    if message == "'float' object is not iterable":
        return site.file.suggest(cause, number, f"range(int({site.source(number)}))")
    return None


def _not_whole(rule: str, arguments: list[ast.expr], site: ErrorSite) -> Advice:
    """Advice for a decimal as an index, or among the arguments of range()."""
    suspects = [argument for argument in arguments if not isinstance(site.value(argument), int)]
    if len(suspects) != 1:
        return Advice(f"{rule}, and one of these is a decimal.", "Put int() round it.")
    decimal = suspects[0]
    text = site.source(decimal)
    cause = f"{rule}, and {text} is a decimal."
    mended = f"int({text})"
    if isinstance(getattr(decimal, "op", None), ast.Div):
        cause = f"{rule}, and / always gives a decimal."
        # // gives the same as int() only for whole numbers that are not negative.
        if all(type(value) is int and value >= 0 for value in map(site.value, _operands(decimal))):
            mended = text.replace("/", "//")
    if decimal in arguments[2:]:  # range()'s step: rounding that would change every value
        return Advice(cause, "Use a whole step, or a while loop.")
    return site.file.suggest(cause, decimal, mended)


def _mixed_types(message: str, site: ErrorSite) -> Advice | None:
    """Advice for an operator between values whose types do not go together."""
    if re.search(VECTOR_AND_NUMBER, message):
        left, right = _operands(site.node)
        return _vector_and_number(left if message.endswith("'PVector'") else right, site)
    match _operands(site.node):
        case [ast.Constant(), right, *_] if message.startswith("can only concatenate str"):
            return site.file.suggest(
                "+ joins text only to other text.", right, f"str({site.source(right)})"
            )
    for operand in _operands(site.node):
        value = site.value(operand)
        fix = FIXES_FOR_NON_NUMBERS.get(type(value))
        if fix and re.search("sequence|list|tuple|str", message):
            name = site.source(operand)
            return Advice(
                f"{name} is {describe(value)}, so this cannot be worked out.", fix.format(name)
            )
    return None


def zero_division(site: ErrorSite) -> Advice:
    """Advice for a ZeroDivisionError, which names the value that is 0 where it can."""
    if not isinstance(getattr(site.node, "op", None), ast.Div | ast.FloorDiv | ast.Mod):
        return Advice("This divides by zero.", "Check the numbers on this line.")
    _, divisor = _operands(site.node)
    zero = _zero_factor(divisor, site)
    if isinstance(zero, ast.Constant):
        return Advice("Nothing can be divided by 0.", "Divide by another number.")
    name = site.source(zero)
    return Advice(
        f"{name} is 0, and nothing can be divided by 0.",
        f"Make sure {name} is not 0, or skip this line when it is.",
    )


def _zero_factor(divisor: ast.expr, site: ErrorSite) -> ast.expr:
    """The factor of a divisor that is 0, such as mass in 2 * mass, or else the whole divisor."""
    factors = [divisor]
    for factor in factors:  # the list grows as products are taken apart
        value = site.value(factor)
        if isinstance(value, Real) and not value:
            return factor
        # A product is 0 because of one of its factors. A sum is not.
        if isinstance(getattr(factor, "op", None), ast.Mult):
            factors += _operands(factor)
    return divisor


def no_item(site: ErrorSite) -> Advice:
    """Advice for an index that is out of range."""
    node = site.target
    if isinstance(node, ast.Subscript):
        items = site.value(node.value)
        if type(items) in (list, tuple):
            name = site.source(node.value)
            if not items:
                return Advice(f"{name} is empty.", f"Add items first, with {name}.append().")
            index = site.value(node.slice)
            if type(index) is not int:
                index = site.source(node.slice)
            return Advice(
                f"{name} has no item {index}: its length is {len(items)}.",
                f"Items count from 0, so the last is {name}[{len(items) - 1}].",
            )
    return Advice("There is no such item.", "Items count from 0, so the last is len - 1.")
