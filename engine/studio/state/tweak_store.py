"""Keeps the learner's own tweaks: those of the open sketch, and those left behind in each step."""

from collections.abc import Collection, Sequence

from engine.course.store import Store
from engine.live.source.source import Tweaks


class TweakStore:
    """Keeps tweaks under an owner, which is a sketch's name, or "sketch#step" for one of its steps.

    Tweaks of constants go in the course's store. The rest last only until the window closes.
    """

    def __init__(self, store: Store) -> None:
        self.owners: Sequence[str] = ()  # of the open sketch's tweaks: the sketch, then any step
        self._store = store
        self._given: Tweaks = {}  # by --set, and not changed since: never kept
        self._from_step: Tweaks = {}  # those that the step starts with
        self._held: Collection[str] = ()  # by the step, whatever the learner does
        self._last_seen: Tweaks | None = None
        self._stored: Tweaks = {}  # for the sketch, as far as this window knows
        self._temporary: dict[str, Tweaks] = {}  # by owner

    def left_in(self, owner: str) -> Tweaks:
        self._store.refresh()
        return self._store.tweaks(owner) | self._temporary.get(owner, {})

    def begin(
        self, owners: Sequence[str], given: Tweaks, from_step: Tweaks, held: Collection[str] = ()
    ) -> None:
        """From now on, keep tweaks under each of these owners."""
        self.owners = owners
        self._given = given
        self._from_step = from_step
        self._held = held
        self._last_seen = None
        self._stored = self._store.tweaks(owners[0])

    def own(self, tweaks: Tweaks) -> Tweaks:
        """Those of these tweaks that the learner made."""
        own = {}
        for key, tweak in tweaks.items():
            was_there_at_start = tweak in (self._given.get(key), self._from_step.get(key))
            if not (was_there_at_start or key in self._held):
                own[key] = tweak
        return own

    def keep(self, tweaks: Tweaks, constants: Collection[str]) -> None:
        """Keep the learner's own among the open sketch's tweaks."""
        if tweaks == self._last_seen:
            return
        self._last_seen = tweaks
        self._given = {key: tweak for key, tweak in self._given.items() if tweaks.get(key) == tweak}
        # What --set is hiding stays as it was stored.
        to_store = {key: tweak for key, tweak in self._stored.items() if key in self._given}
        temporary = {}
        for key, tweak in self.own(tweaks).items():
            if key in constants:
                to_store[key] = tweak
            else:
                temporary[key] = tweak
        for owner in self.owners:
            self._temporary[owner] = temporary
            # For the sketch, write only this window's changes, so that another's survive.
            before = self._stored if owner == self.owners[0] else self._store.tweaks(owner)
            self._store.change_tweaks(owner, before, to_store)
        self._stored = to_store
