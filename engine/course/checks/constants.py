"""The constants that a build check can set in the learner's simulation.

Each trial sets every one of them that the sketch has, so the learner's own values do not matter.
"""

import re
from typing import NamedTuple

ALMOST_ZERO = 1e-12  # turns a force off, and yet a sketch can divide by it


class Constant(NamedTuple):
    """How to recognise a constant in a sketch, and what to set it to."""

    spellings: str  # a regular expression for its name, apart from capitals and underscores
    default: float  # its value in a trial that does not give one
    is_length: bool = False  # or a length for each unit of time, so it depends on the scale


def _numbered(name: str) -> str:
    """Spellings for a constant of which each mass may have its own: mass2, topMass and so on."""
    return rf"(first|second|top|bottom|upper|lower)?({name})[\dab]?"


# The defaults turn off all but gravity, so that later work still passes the earlier steps.
CONSTANTS = {
    "gravity": Constant("gravity|g", 9, is_length=True),
    "mass": Constant(_numbered("mass") + r"|m\d?", 20),
    "timeStep": Constant("timestep|dt", 0.02),
    # The videos that the lessons follow call it k.
    "stiffness": Constant(
        _numbered("(spring)?stiffness|springconstant") + r"|(spring)?k\d?", ALMOST_ZERO
    ),
    "damping": Constant(_numbered("damping"), 0),
    "massCount": Constant("masscount|nummasses|numberofmasses", 1),
    # Not quite 0, as a sketch may divide by it, or space its masses out by it.
    "restLength": Constant("(spring)?restlength", 1e-4, is_length=True),
    "support": Constant(
        "k?support(springs?)?|(support|curl|bend)(spring)?(stiffness|strength|k)", ALMOST_ZERO
    ),
    "strandCount": Constant("strandcount|numstrands|numberofstrands|haircount", 2),
    "wind": Constant("wind(force|strength)?x?", 0),
}


def is_name_for(constant: str, name: str) -> bool:
    """Whether a name in a sketch, such as time_step, is a spelling of the constant."""
    return bool(re.fullmatch(CONSTANTS[constant].spellings, name.replace("_", ""), re.IGNORECASE))


def constant_called(name: str) -> str | None:
    """The constant that a name in a sketch stands for, if any."""
    return next((constant for constant in CONSTANTS if is_name_for(constant, name)), None)
