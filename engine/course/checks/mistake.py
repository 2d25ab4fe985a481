"""What a check raises when the learner's sketch is not right yet."""

from enum import Enum, auto
from typing import Self


class Slip(Enum):
    """A kind of small slip in one line. slips.py looks for the line."""

    SIGN = auto()  # a plus for a minus, or the other way round
    ADDING = auto()  # = for +=, or the other way round
    ORDER = auto()  # two lines the wrong way round
    TIME_STEP = auto()  # it is left out
    MASS = auto()  # likewise
    EXTRA_TERM = auto()  # in a sum


class Mistake(Exception):
    """What was seen to be wrong, in a sentence or two, and the slips that could cause it.

    In the text, `$timeStep` stands for whatever the learner calls that constant.
    """

    def __init__(self, text: str, *slips: Slip, about: str = "", line: int = 0) -> None:
        super().__init__(text)
        self.slips = slips
        self.about = about  # a constant that does not act as it should, as if a number stood for it
        self.line = line  # if the text names one

    def prefixed(self, words: str) -> Self:
        return type(self)(f"{words}{self}", *self.slips, about=self.about, line=self.line)


class Unexplained(Mistake):
    """The motion is wrong, but in no way that this check knows. A caller may look for the cause."""


class Crash(Mistake):
    """The sketch raises an error, but only with one of the check's own constants."""
