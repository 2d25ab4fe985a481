"""Advice for a variable that is spelt in two ways, which mends the odd one wherever it stands."""

import ast
import re

from engine.advice.error_site import ErrorSite
from engine.advice.learner_file import Advice, LearnerFile
from engine.advice.problem import Repair

# Words that names in a simulation are often made of. A name made of these is spelt as it was meant.
KNOWN_WORDS = frozenset(
    """
    acceleration anchor angle blend count damping dark direction drag end force gravity lean length
    light mass position radius rest root span speed spring step stiffness strand strands stretch
    support time top turn velocities velocity wanted weight x y z
    """.split()  # noqa: SIM905
)


def two_spellings(site: ErrorSite, typed: str, known: str) -> Advice | None:
    """Advice if the `known` name is the learner's, and changing one line would not be the cure.

    Python fails on the name that has no value, but the slip may be where the other was given one.
    """
    binding = site.scope.bindings.get(known) or site.scopes.top.bindings.get(known)
    if not isinstance(binding, ast.Name):
        return None
    file = site.file
    if _standing(file, typed) > _standing(file, known):
        odd = known
        right = typed
    elif len(_lines_with(file, typed)) > 1:
        odd = typed
        right = known
    else:
        return None
    return Advice(
        f"Line {binding.lineno} has {known}, and line {site.line} has {typed}. "
        "To Python, those are two different names.",
        f"Spell it {right} everywhere.",
        _renaming(file, odd, right),
    )


def _standing(file: LearnerFile, name: str) -> tuple[bool, int]:
    """Of two spellings, the one with the higher standing is likelier to be the one meant."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_\d]", " ", name).lower().split()
    is_well_spelt = name[0].islower() and KNOWN_WORDS.issuperset(words)
    return is_well_spelt, len(_lines_with(file, name))


def _lines_with(file: LearnerFile, name: str) -> set[int]:
    lines = {use.lineno for use in file.scopes.nodes(ast.Name) if use.id == name}
    return lines | {line.lineno for line in file.scopes.nodes(ast.Global) if name in line.names}


def _renaming(file: LearnerFile, old: str, new: str) -> Repair:
    numbers = _lines_with(file, old)
    span = range(min(numbers), max(numbers) + 1)
    # Text in quotes is matched too, so as to pass over it.
    pattern = re.compile(rf"""(?<!f)("[^"]*"|'[^']*')|(?<![\w.]){old}\b""")
    mended = []
    for number in span:
        line = file.line(number)
        if number in numbers:
            line = pattern.sub(lambda found: found[1] or new, line)
        mended.append(line)
    return Repair(f"Change to {new}", span.start, tuple(map(file.line, span)), tuple(mended))
