"""The global generators of numpy and the standard library, made private to one sketch."""

import random
from array import array
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Chance:
    """Packed into arrays, as history keeps one for every frame."""

    words: "array[int]"
    spare_gaussian: float | None
    numpy: Any


def swap_in(chance: Chance | int) -> Chance:
    """Install a state, or seed afresh, and return the state that this displaces."""
    version, words, spare = random.getstate()
    displaced = Chance(array("I", words), spare, np.random.get_state(legacy=False))
    if isinstance(chance, int):
        random.seed(chance)
        np.random.seed(chance % 2**32)
    else:
        random.setstate((version, tuple(chance.words), chance.spare_gaussian))
        np.random.set_state(chance.numpy)
    return displaced


def seeded(seed: int) -> Chance:
    return swap_in(swap_in(seed))
