"""What compiled code says, wherever in its file it stands."""

from collections.abc import Iterator
from dis import get_instructions
from inspect import CO_OPTIMIZED
from types import CodeType

READS = ("LOAD_NAME", "LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS")
WRITES = ("STORE_NAME", "DELETE_NAME", "STORE_GLOBAL", "DELETE_GLOBAL")


def nested(code: CodeType) -> Iterator[CodeType]:
    """The code of every function, class and lambda inside this."""
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from nested(constant)


def own(code: CodeType) -> Iterator[CodeType]:
    """This code and what is inside it, less the bodies of its `def`s."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType) and not is_def(constant):
            yield from own(constant)


def is_def(code: CodeType) -> bool:
    return bool(code.co_flags & CO_OPTIMIZED) and not code.co_name.startswith("<")


def wording(code: CodeType) -> object:
    """Equal for code that does the same, whatever its comments, place and inner `def`s."""
    return [
        (
            (part.co_code, part.co_exceptiontable, part.co_flags, part.co_argcount),
            (part.co_names, part.co_varnames, part.co_freevars),
            [it.co_name if isinstance(it, CodeType) else repr(it) for it in part.co_consts],
        )
        for part in own(code)
    ]


def names_in(code: CodeType, operations: tuple[str, ...]) -> set[str]:
    return {step.argval for step in get_instructions(code) if step.opname in operations}
