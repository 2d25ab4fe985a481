"""What a deleted line leaves behind in a run: a fill, a stopped loop, or a variable."""

from collections import Counter
from pathlib import Path

from engine.live.source.library import Library

# Calls whose effect outlasts the frame.
_LASTING = """
    size frameRate noLoop smooth noSmooth rectMode ellipseMode imageMode colorMode curveTightness
    fill noFill stroke noStroke strokeWeight strokeCap strokeJoin tint noTint
    textSize textAlign textLeading textFont noiseSeed noiseDetail
"""
LASTING = frozenset(_LASTING.split())


class Leftovers:
    def __init__(self) -> None:
        self._calls: Counter[str] = Counter()  # the most functions that have made each
        self._variables: set[tuple[Path, str]] = set()  # by file: those that a function assigned
        self.reason = ""  # to rerun, as the present code would not have left the run like this

    def follow(self, library: Library) -> None:
        """Take in each version that the run has, from its first."""
        calls: Counter[str] = Counter()
        unset: list[str] = []
        for path, version in library.versions.items():
            calls.update(name for called in version.calls for name in called & LASTING)
            self._variables.update((path, name) for name in version.assigned)
            unbound = version.reads - version.assigned - version.binds
            unset += (name for name in unbound if (path, name) in self._variables)
        self._calls |= calls
        reasons = [f"a call of {name}() has gone" for name in self._calls - calls]
        self.reason = min(reasons + [f"nothing sets {name} now" for name in unset], default="")
