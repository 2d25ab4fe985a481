"""The names that a sketch's text defines and imports, found without running it."""

import ast
import re
import warnings
from functools import lru_cache

from engine.live.source.literals import find_literals

NamedNumbers = dict[str, float]
IMPORT = re.compile(r"^[ \t]*import +([\w ,.]+)", re.MULTILINE)
FROM_IMPORT = re.compile(r"^[ \t]*from +(\w+)[\w.]* +import\b", re.MULTILINE)


@lru_cache(maxsize=8)
def numbers_in(text: str) -> NamedNumbers | None:
    """Each top-level `name = number`, or None if the text does not parse."""
    try:
        with warnings.catch_warnings(action="ignore"):
            literals = find_literals(ast.parse(text), text.split("\n"))
    except (SyntaxError, ValueError, RecursionError):
        return None
    return {literal.name: literal.value for literal in literals if literal.name}


def imports_in(text: str) -> list[str]:
    """The modules that a text imports, without their submodules. The text need not parse."""
    modules = FROM_IMPORT.findall(text)
    for listed in IMPORT.findall(text):
        modules += re.findall(r"(?:^|,) *(\w+)", listed)
    return modules
