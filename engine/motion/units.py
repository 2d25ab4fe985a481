"""The units that a sketch's comments give, as in `mass = 0.5  # kg`. Nothing is converted.

Most comments are prose, so one counts only if it is made of known units and nothing else. It may
be the whole comment, come before or after a comma, or stand in brackets.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

Units = Mapping[str, str]  # by the name of a variable, or of an attribute such as `.speed`

PREFIXED = "[kcmnMµμ]?(?:m|g|s|N|J|W|Hz|Pa|V|L|rad)"
SYMBOLS = "Ns|Nm|px|deg|°C?|%|min|h|hr|yr|AU|K|ft|lb|mph|rpm"
WORDS = (
    "(?:kilo|centi|milli)?(?:metre|meter|gram|second|newton|joule|watt)s?|hertz|feet|inches"
    "|(?:sec|minute|hour|day|year|radian|degree|pixel|frame)s?"
)
POWER = r"(?:(?:\^|\*\*)?-?\d|⁻?[¹²³]| squared)?"
FACTOR = rf"\(?(?:{PREFIXED}|{SYMBOLS}|(?i:{WORDS})){POWER}\)?"
# It is slow to compile, so `re` does that when a comment is first read.
UNIT = rf"(?:1 ?/ ?|per )?{FACTOR}(?:(?: ?[/*·⋅] ?| per |[ .-]){FACTOR}){{0,4}}"
COMMENTED_ASSIGNMENT = re.compile(
    r"^[ \t]*(?P<targets>[\w.]+(?: *, *[\w.]+)*) *(?::[^=#\n]+)?=(?!=)[^#\n'\"]*#(?P<comment>.*)",
    re.MULTILINE,
)
LONGEST_COMMENT = 200


@lru_cache(8)
def units_in(text: str) -> Units:
    """The unit of each name whose assignment has one. The first in the text wins."""
    units: dict[str, str] = {}
    for line in COMMENTED_ASSIGNMENT.finditer(text):
        names = [re.sub(r".*\.", ".", target.strip()) for target in line["targets"].split(",")]
        found = _units_in_comment(line["comment"][:LONGEST_COMMENT])
        if len(found) != len(names):  # `x, y = 0, 1  # m` gives both the same
            found = found[:1] * len(names)
        for name, unit in zip(names, found, strict=False):
            units.setdefault(name, unit)
    return units


def unit_of(path: str, units: Units) -> str:
    """The unit of a variable or of a part of one, such as `balls[0].position.y`; or nothing."""
    if path.isidentifier():
        return units.get(path, "")
    name, *attributes = re.sub(r"\[.*?\]", "", path).split(".")
    for attribute in reversed(attributes):
        if unit := units.get(f".{attribute}"):
            return unit
    is_coordinate = set(attributes) <= {"x", "y", "z"}
    return units.get(name, "") if is_coordinate else ""


def labelled(name: str, unit: str) -> str:
    """A title for an axis or a column, such as "mass (kg)"."""
    return f"{name} ({unit})" if unit else name


def _units_in_comment(comment: str) -> list[str]:
    pieces = re.split(r"[,;:]", comment)
    pieces += re.findall(r"[(\[]([^()\[\]]+)[)\]]", comment)
    units = []
    for piece in pieces:
        words = re.sub(r"^(.* )?in ", "", piece.strip().removesuffix("."))  # "the mass in kg"
        if re.fullmatch(UNIT, words) and _has_paired_brackets(words):
            units.append(words)
    return units


def _has_paired_brackets(unit: str) -> bool:
    """True of `N/(m/s)`, but not of `(kg)`, whose brackets are no part of it."""
    return unit.count("(") == unit.count(")") and not re.fullmatch(r"\([^()]*\)", unit)
