"""What an edit keeps: a name takes its new starting value only if that value has changed."""

import dis
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from types import CodeType, FrameType
from typing import Any

from engine.live.program import Place, Program
from engine.live.script import Values

Starts = dict[Place, object]
PLAIN = (int, float, bool, str, type(None))


def starting_values(program: Program, tweaks: Values) -> Starts:
    """A fingerprint of each variable, taken just after the top level has run."""
    starts: Starts = {}
    for place, value in program.state().items():
        module, _, name = place
        content = program.copier.fingerprint(value)
        starts[place] = content or program.scripts[module].wording(name, tweaks)
    return starts


def carry_over(program: Program, live: dict[Place, Any], before: Starts, now: Starts) -> None:
    """Put live values back into a freshly loaded program."""
    fresh = program.variables()
    # A first `ball = None` at the top does not wipe the ball that setup() made.
    made = {
        at for at in now.keys() - before.keys() if at[2] in program.scripts[at[0]].usage.assigned
    }
    kept = [at for at in now if at in live and (at in made or before.get(at) == now[at])]
    for place in kept:
        program.put(place, live[place])
    for place in live.keys() - before.keys() - fresh.keys():  # made by setup() or draw()
        if place[0] in program.scripts:
            program.put(place, live[place])

    # A new `Spring(ball, 5)` must hold the live ball, not the fresh one made beside it.
    renewed = [it for it in now.keys() - set(kept) if not isinstance(fresh[it], PLAIN)]
    if renewed:
        twins: dict[int, Any] = {}
        for place in kept:
            _pair_up(fresh[place], live[place], twins)
        values = program.copier.relink([fresh[place] for place in renewed], twins)
        for place, value in zip(renewed, values, strict=True):
            program.put(place, value)


def _pair_up(fresh: Any, live: Any, twins: dict[int, Any]) -> None:
    """Note the live counterpart of a fresh object, and of each object inside it."""
    waiting = [(fresh, live)]
    while waiting:
        fresh, live = waiting.pop()
        alike = type(fresh) is type(live) and fresh is not live
        if alike and not isinstance(fresh, PLAIN) and id(fresh) not in twins:
            twins[id(fresh)] = live
            new, old = _parts(fresh), _parts(live)
            waiting += [(new[key], old[key]) for key in new.keys() & old.keys()]


def _parts(value: Any) -> dict[Any, Any]:
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    return value if isinstance(value, dict) else dict(getattr(value, "__dict__", {}))


def misfit(program: Program) -> str | None:
    """Why live objects cannot follow the edit just loaded, if they cannot."""
    for kind, reason in program.definitions.reshaped:
        if any(issubclass(type(it), kind) for it in gc.get_objects()):
            return reason
    return None


@contextmanager
def noting_reads(reads: set[str]) -> Iterator[None]:
    """Add to `reads` the global names in every sketch function that runs meanwhile."""
    ran: set[CodeType] = set()

    def on_call(frame: FrameType, event: str, argument: object) -> None:
        if "__home__" in frame.f_globals:
            ran.add(frame.f_code)

    displaced = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(displaced)
        for code in ran:
            steps = dis.get_instructions(code)
            for before, step in pairwise(steps):
                # An attribute of a global counts too: `shapes.SIZE`, `Ball.radius`.
                of_global = before.opname == "LOAD_GLOBAL" and step.opname == "LOAD_ATTR"
                if step.opname == "LOAD_GLOBAL":
                    reads.add(step.argval)
                elif of_global:
                    reads.add(f"{before.argval}.{step.argval}")


def changed_setting(program: Program, before: Starts, now: Starts, reads: set[str]) -> str | None:
    """One of the names read whose starting value has changed, and that no function assigns."""
    for place, start in now.items():
        module, owner, name = place
        changed = before.get(place, start) != start
        was_read = f"{owner or module}.{name}" in reads or (name in reads and not owner)
        if changed and was_read and name not in program.scripts[module].usage.assigned:
            return name
    return None
