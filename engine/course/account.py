"""Follows a run frame by frame: does it keep to the lessons' equations, and where is its energy?"""

from dataclasses import dataclass, replace

from engine.course.lessons import Motion
from engine.course.physics import Chain
from engine.live.history import MAX_FRAMES, Moment
from engine.live.script import Script


@dataclass(frozen=True)
class Entry:
    chain: Chain
    origin: Chain  # where the account was last opened: at the start, a drag or a tweak
    origin_frame: int
    heat: float = 0
    strayed: bool = False  # the learner's code does something else

    def step_error(self) -> float:
        """Energy made or lost by stepping, as a share of what there was to move with."""
        total = sum(self.chain.energies(0)) + self.heat
        opening = sum(self.origin.energies(0))
        if (rest := self.origin.resting_place()) is None:
            available = max(self.chain.energies(0)[0] + self.heat, self.origin.energies(0)[0])
        else:
            still = replace(self.origin, position=rest, velocity=rest * 0)
            available = opening - sum(still.energies(0))
        return (total - opening) / available if available > 1e-6 else 0


class Account:
    def __init__(self, motion: Motion) -> None:
        self.entries: dict[int, Entry] = {}  # by frame
        self._motion = motion

    def enter(self, moment: Moment, script: Script) -> None:
        frame = moment.frame_count
        self.entries.pop(frame - MAX_FRAMES, None)
        self.entries.pop(frame, None)
        if (chain := Chain.of(moment.values, self._motion, script)) is None:
            return
        entry, last = Entry(chain, chain, frame), self.entries.get(frame - 1)
        if last is not None:
            disturbed = bool(moment.note or moment.handled)
            if not chain.follows(last.chain):
                entry = replace(entry, strayed=last.strayed or not disturbed)
            elif not disturbed:
                entry = replace(last, chain=chain, heat=last.heat + chain.heat_since(last.chain))
        self.entries[frame] = entry
