"""The page's sliders. There a slider rewrites its number in the code, so the text says it all."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from engine.course.sliders import HUGE, Slider
from engine.live.source.source import Numerals, Outline, Tweaks
from engine.motion.units import labelled, units_in
from engine.numerals import Number, as_code

FIELD_LETTERS = 8  # that fit in the field beside a slider


def with_tweaks(text: str, numerals: Numerals, tweaks: Tweaks) -> str:
    """The text with the tweaks written into it."""
    lines = text.split("\n")
    # From the right, so that the columns of those still to come stay true.
    for key in sorted(tweaks, key=lambda key: -numerals[key].start):
        numeral = numerals[key]
        if tweaks[key].value != numeral.value:
            before = lines[numeral.line - 1][: numeral.start]
            after = lines[numeral.line - 1][numeral.end :]
            lines[numeral.line - 1] = before + as_code(tweaks[key].value, before, after) + after
    return "\n".join(lines)


def constants_of(outline: Outline) -> dict[str, Number]:
    """The values of the constants that could have a slider."""
    values = {name: outline.numerals[name].value for name in outline.constants}
    return {name: value for name, value in values.items() if abs(value) < HUGE}


class Sliders:
    def __init__(
        self, chosen: Mapping[str, Slider], hidden: Collection[str], published: Mapping[str, Number]
    ) -> None:
        """A lesson has `chosen` some ranges, and `hidden` its other numbers."""
        self.held: dict[str, Number] = {}  # shown but not set until the drag ends, as they rerun
        self._chosen = chosen
        self._hidden = hidden
        self._published = published
        self._ranges: dict[str, Slider] = {}

    def centre_on(self, values: Mapping[str, Number]) -> None:
        """Give these constants ranges that suit these values."""
        self._ranges |= {name: Slider.around(name, value) for name, value in values.items()}

    def range_of(self, name: str, outline: Outline) -> Slider:
        numeral = outline.numerals[name]
        own = self._ranges.get(name)
        if not (own and own.min <= numeral.value <= own.max):
            self.centre_on({name: numeral.value})
        slider = self._chosen.get(name) or self._ranges[name]
        return replace(slider, whole=slider.whole or numeral.whole)

    def rows(self, outline: Outline) -> list[dict[str, Any]]:
        """A SliderRow of page/types.d.ts for each: the lesson's own first."""
        values = constants_of(outline)
        names = [name for name in dict.fromkeys([*self._chosen, *values]) if name in values]
        return [
            self._row(name, self.held.get(name, values[name]), outline)
            for name in names
            if name not in self._hidden
        ]

    def _row(self, name: str, value: Number, outline: Outline) -> dict[str, Any]:
        was = self._published.get(name, value)
        exact = f"{value:.12g}"
        return {
            "name": name,
            "label": labelled(name, units_in(outline.text).get(name, "")),
            "value": exact if len(exact) <= FIELD_LETTERS else f"{value:.3g}",
            "fraction": self.range_of(name, outline).fraction_of(value),
            "was": None if was == value else {"label": f"{was:g}", "value": was},
            "reruns": outline.numerals[name].reruns,
            "unused": name not in outline.read,
        }
