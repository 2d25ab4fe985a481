"""Progress and tweaks, in SQLite: a kill in mid-write or a second window cannot spoil them.

A fact is a JSON value, under a kind, an owner and a name:

    kind       owner          name and value
    pass       a lesson's id  a step's id: the source, tweaks and helpers that passed it
    tried      a lesson's id  a step's id: true
    replaced   a lesson's id  a step's id: the text that Catch me up replaced there
    seen       a lesson's id  a step's id: true
    answer     a lesson's id  "choice": the first answer to its question
    reply      a lesson's id  a step's id: [the number or words typed, how many tries]
    step       a lesson's id  "id": the step where it was left
    tweak      a sketch       a number's name: [its tweaked value, its value in the file]
    given      ""             "texts": versions of My simulation since Catch me up, as KnownTexts.
                              It is there, even if empty, unless an older release stored the steps.
    work       ""             "latest": [the lesson, the step] last worked on
    place      ""             "lesson" and "sketch": what was open last
    opened     ""             a sketch that was opened from outside sketches/: true
    hand-in    ""             a random token for each hand-in from this folder: its time
    setting    ""             a setting's name: its value
    editor     ""             "name": the outside editor that was chosen
"""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from engine.errors import UserError
from engine.live.source.source import Tweak, Tweaks

FORMAT = 1
NO_TWEAKS: Tweaks = {}
TABLE = "facts (kind TEXT, owner TEXT, name TEXT, value TEXT, PRIMARY KEY (kind, owner, name))"


class PendingWrite(NamedTuple):
    value: Any  # None deletes the fact
    replace: bool  # if not, a value that is stored already wins


FactsByName = dict[str, Any]
Facts = dict[tuple[str, str], FactsByName]  # by kind and owner
PendingWrites = dict[tuple[str, str, str], PendingWrite]  # by kind, owner and name


class Store:
    """A progress file, with a copy in memory. Failures to save go in `notices`, and never raise."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notices: list[str] = []  # for the caller to show, and clear
        self.facts: Facts = {}
        self._unsaved: PendingWrites = {}
        self._has_warned = False
        self.refresh()

    def refresh(self) -> None:
        """Take in what other windows have stored."""
        if self.path.exists():
            self._sync()

    def get(self, kind: str, owner: str) -> FactsByName:
        return self.facts.get((kind, owner), {})

    def put(self, kind: str, owner: str, values: FactsByName, *, replace: bool = True) -> None:
        """Store values by name. None deletes one. What cannot be saved now is tried again later."""
        known = dict(self.get(kind, owner))  # a copy, as callers may still hold the old one
        for name, value in values.items():
            if name in known and not replace:
                continue
            self._unsaved[kind, owner, name] = PendingWrite(value, replace)
            if value is None:
                known.pop(name, None)
            else:
                known[name] = value
        self.facts[kind, owner] = known
        if self._unsaved:
            self._sync()

    def tweaks(self, sketch: str) -> Tweaks:
        return {name: Tweak(*pair) for name, pair in self.get("tweak", sketch).items()}

    def change_tweaks(self, sketch: str, before: Tweaks, now: Tweaks) -> None:
        """Write only what differs, so that another window's tweaks of other names survive."""
        changes = {}
        for name in before | now:
            tweak = now.get(name)
            if isinstance(name, str) and tweak != before.get(name):  # only named numbers are kept
                changes[name] = [tweak.value, tweak.in_file] if tweak else None
        if changes:
            self.put("tweak", sketch, changes)

    def replace_tweaks(self, sketch: str, tweaks: Tweaks) -> None:
        self.change_tweaks(sketch, self.tweaks(sketch), tweaks)

    def snapshot(self) -> bytes:
        """A progress file with all that is known, saved or not."""
        with closing(sqlite3.connect(":memory:")) as database:
            _write(database, self._writes_for_all())
            return database.serialize()

    def warn_cannot_save(self, reason: str) -> None:
        """Add a notice, but only once, however many writes go on to fail."""
        if not self._has_warned:
            self.notices.append(f"Progress cannot be saved in {self.path.parent}. {reason}")
        self._has_warned = True

    def _sync(self) -> None:
        """Save what is unsaved, and read everything back. A damaged file is started again."""
        try:
            self.path.parent.mkdir(exist_ok=True)  # but not a course folder that has moved away
            try:
                self._write_and_read()
            except sqlite3.OperationalError:
                raise  # locked, full or read-only: the file itself is sound
            except (sqlite3.DatabaseError, ValueError):
                self._set_aside()
                self._write_and_read()
        except FileNotFoundError:
            self.warn_cannot_save("The folder has been moved or renamed. Open it where it is now.")
        except OSError as error:
            self.warn_cannot_save(f"{error.strerror}.")
        except sqlite3.Error as error:
            self.warn_cannot_save(f"{str(error).capitalize()}.")
        except UserError as error:
            self.warn_cannot_save(str(error))

    def _write_and_read(self) -> None:
        with closing(sqlite3.connect(self.path, timeout=5)) as database:
            if self._unsaved:
                _write(database, self._unsaved)
            self.facts = _read(database)
            self._unsaved = {}

    def _set_aside(self) -> None:
        aside = f"{self.path}.damaged-{time.time_ns()}"
        self.path.replace(aside)
        self.notices.append(f"The progress file was damaged. It is set aside as {aside}.")
        self._unsaved = self._writes_for_all()

    def _writes_for_all(self) -> PendingWrites:
        """What it takes to put all that is known into an empty file."""
        return {
            (kind, owner, name): PendingWrite(value, replace=True)
            for (kind, owner), values in self.facts.items()
            for name, value in values.items()
        }


def facts_in(data: bytes) -> Facts:
    """Read a copy of someone's progress file, in memory."""
    try:
        with closing(sqlite3.connect(":memory:")) as database:
            if data:
                database.deserialize(data)
            return _read(database)
    except (sqlite3.Error, ValueError, TypeError):
        raise UserError("The progress file is damaged.") from None


def _has_table(database: sqlite3.Connection) -> bool:
    """False for a new file. Raises UserError for one in a newer format."""
    [version] = database.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise UserError("The progress is from a newer springlab. Upgrade to use it.")
    return bool(version)


def _write(database: sqlite3.Connection, writes: PendingWrites) -> None:
    has_table = _has_table(database)
    with database:
        database.execute("BEGIN IMMEDIATE")
        if not has_table:
            database.execute(f"CREATE TABLE IF NOT EXISTS {TABLE}")
            database.execute(f"PRAGMA user_version = {FORMAT}")
        for key, write in writes.items():
            on_conflict = "REPLACE" if write.replace else "IGNORE"
            database.execute(
                f"INSERT OR {on_conflict} INTO facts VALUES (?, ?, ?, ?)",
                (*key, json.dumps(write.value)),
            )
        database.execute("DELETE FROM facts WHERE value = 'null'")


def _read(database: sqlite3.Connection) -> Facts:
    facts: Facts = {}
    if _has_table(database):
        for kind, owner, name, value in database.execute("SELECT * FROM facts"):
            facts.setdefault((kind, owner), {})[name] = json.loads(value)
    return facts
