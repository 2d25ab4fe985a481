"""Makes the global random generators of Python and numpy private to one run, and seeds them."""

import re
import sys
from collections.abc import Mapping
from importlib import import_module
from typing import Any, ClassVar

# The function that gets the state of each module's generator, and the one that sets it.
GET_STATE = {"random": "getstate", "numpy.random": "get_state"}
SET_STATE = {"random": "setstate", "numpy.random": "set_state"}
NAMES_A_MODULE = re.compile(r"\brandom\b(?!\()")  # as in `np.random`, and not a call of random()


class Generators:
    """They are swapped only when another run takes a turn, so a run that is alone pays nothing."""

    _owner: ClassVar["Generators | None"] = None

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._modules: set[str] = set()  # those that this run may use
        self._saved: dict[str, Any] = {}  # their states, while another run has them

    def expect(self, libraries: set[str], text: str) -> None:
        """Seed the generators that some code may use, before it runs.

        `libraries` are the top-level packages that it imports. An unknown one may use either.
        """
        has_unknown = libraries - sys.stdlib_module_names - {"numpy", "engine"}
        wanted = set()
        if has_unknown or "random" in libraries:
            wanted.add("random")
        if has_unknown or ("numpy" in libraries and NAMES_A_MODULE.search(text)):
            wanted.add("numpy.random")
        if wanted - self._modules:
            state = self.state()
            self._modules |= wanted
            self.restore(state)

    def claim(self) -> None:
        """Take the generators over from whichever run had them last."""
        owner = Generators._owner
        if owner is not self:
            if owner:
                owner._saved = owner.state()
            Generators._owner = self
            self.restore(self._saved)

    def state(self) -> dict[str, Any]:
        self.claim()
        return {name: getattr(sys.modules[name], GET_STATE[name])() for name in self._modules}

    def restore(self, state: Mapping[str, Any]) -> None:
        """A generator that the state lacks starts from the seed."""
        self.claim()
        for name in self._modules:
            module = import_module(name)
            if name in state:
                getattr(module, SET_STATE[name])(state[name])
            else:
                module.seed(self._seed if name == "random" else self._seed % 2**32)

    def instances(self) -> dict[str, object]:
        """The objects behind such functions as random.randint, which a sketch may have stored."""
        return {name: sys.modules[name].uniform.__self__ for name in self._modules}
