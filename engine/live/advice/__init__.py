"""Mistakes in plain words. Import it when it is needed: a sketch can start without it.

Advice is right or absent. A suggested line parses and means the same, or only the rule is given.
"""

from engine.live.advice.errors import explain
from engine.live.advice.silent import notes

__all__ = ["explain", "notes"]
