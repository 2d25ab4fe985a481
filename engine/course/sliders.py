"""A slider's range, and the short numbers along it."""

import math
import re
from dataclasses import dataclass

from engine.numerals import Number, round_to_digits

HUGE = 1e300  # a larger number cannot be slid without overflowing
NEVER_NEGATIVE = re.compile(
    "damp|drag|friction|stiff|^k$|mass|support|length|count|radius|diameter|size", re.IGNORECASE
)


@dataclass
class Slider:
    min: float
    max: float
    log: bool = False
    whole: bool = False

    def __post_init__(self) -> None:
        if self.min >= self.max:
            raise ValueError("min must be below max.")
        if self.log and self.min <= 0:
            raise ValueError("min must be above 0 when log = true.")

    @classmethod
    def around(cls, name: str, value: Number) -> "Slider":
        """A range for a constant that no lesson describes."""
        reach = abs(value) * 3 or 10
        signed = value < 0 or (value == 0 and not NEVER_NEGATIVE.search(name))
        return cls(-reach if signed else 0, reach)

    def value_at(self, fraction: float) -> Number:
        fraction = min(max(fraction, 0), 1)
        if fraction in (0, 1):
            value = round_to_digits(self.max if fraction else self.min, 12)
        elif self.log:
            value = round_to_digits(self.min * (self.max / self.min) ** fraction, 3)
        else:
            places = 1 - math.floor(math.log10((self.max - self.min) / 3))
            value = round(self.min + (self.max - self.min) * fraction, places)
        return round(value) if self.whole else value

    def fraction_of(self, value: Number) -> float:
        value = min(max(value, self.min), self.max)
        if self.log:
            return math.log(value / self.min) / math.log(self.max / self.min)
        return (value - self.min) / (self.max - self.min)

    def nudged(self, value: Number, steps: int) -> Number:
        """The next value along, for the arrow keys: always a change, until the end."""
        for size in range(1, 101):
            moved = self.value_at(self.fraction_of(value) + steps * size / 100)
            if (moved - value) * steps > 0:
                return moved
        return value
