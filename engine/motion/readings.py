"""What the instruments are asked for, and what they give: plain data, fit to cross processes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Vector = str | list[str | float]  # a variable that holds points, or [x, y]


@dataclass(frozen=True)
class NamedMotion:
    """The variables that a lesson says its bodies are."""

    position: Vector
    velocity: Vector
    anchor: Vector | None = None
    forces: Mapping[str, Vector] = field(default_factory=dict)


@dataclass(frozen=True)
class Wanted:
    views: frozenset[str] = frozenset()
    plotted: tuple[str, ...] = ()


@dataclass(frozen=True)
class Readings:
    plottable: tuple[str, ...] = ()
    gone: bool = False  # every body has left the canvas, and is not coming back
