"""Progress and tweaks, in SQLite: a kill in mid-write or a second window cannot spoil it."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from engine.live.tweaks import Tweak, Tweaks

FORMAT = 1
TABLE = "facts (kind TEXT, owner TEXT, name TEXT, value TEXT, PRIMARY KEY (kind, owner, name))"


class Store:
    """Facts are JSON values, each under a kind, an owner and a name."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notices: list[str] = []
        self._facts: dict[tuple[str, str], dict[str, Any]] = {}
        self._usable = True
        self.refresh()

    def refresh(self) -> None:
        """Take in what other windows have stored."""
        if self.path.exists():
            self._transact("", [])

    def get(self, kind: str, owner: str) -> dict[str, Any]:
        return self._facts.get((kind, owner), {})

    def put(self, kind: str, owner: str, values: dict[str, Any], *, replace: bool = True) -> None:
        """Store values by name. None deletes one."""
        merged = self.get(kind, owner) | values if replace else values | self.get(kind, owner)
        self._facts[kind, owner] = {name: it for name, it in merged.items() if it is not None}
        rows = [(kind, owner, name, json.dumps(value)) for name, value in values.items()]
        verb = "REPLACE" if replace else "IGNORE"
        self._transact(f"INSERT OR {verb} INTO facts VALUES (?, ?, ?, ?)", rows)

    def tweaks(self, sketch: str) -> Tweaks:
        return {name: Tweak(*pair) for name, pair in self.get("tweak", sketch).items()}

    def change_tweaks(self, sketch: str, before: Tweaks, now: Tweaks) -> None:
        """Write only what differs, so that another window's tweaks of other names survive."""
        changes = {
            name: [now[name].value, now[name].in_file] if name in now else None
            for name in before | now
            if isinstance(name, str) and before.get(name) != now.get(name)
        }
        if changes:
            self.put("tweak", sketch, changes)

    def _transact(self, statement: str, rows: list[tuple[str, str, str, str]]) -> None:
        if not self._usable:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=5)) as database:
                self._use(database, statement, rows)
        except (sqlite3.OperationalError, OSError) as error:
            self.notices.append(f"Progress cannot be saved in {self.path.parent}: {error}.")
        except (sqlite3.DatabaseError, ValueError):
            aside = self.path.with_name(f"{self.path.name}.damaged-{time.time_ns()}")
            self.path.replace(aside)
            self.notices.append(f"The progress file was damaged. It is set aside as {aside}.")
            known = [
                (kind, owner, name, json.dumps(value))
                for (kind, owner), values in self._facts.items()
                for name, value in values.items()
            ]
            self._transact("INSERT OR REPLACE INTO facts VALUES (?, ?, ?, ?)", known)

    def _use(self, database: sqlite3.Connection, statement: str, rows: list[Any]) -> None:
        version = database.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            self._usable = False
            self.notices.append("Your progress is from a newer springlab. Upgrade to use it.")
            return
        if version == 0:
            database.execute(f"CREATE TABLE IF NOT EXISTS {TABLE}")
            database.execute(f"PRAGMA user_version = {FORMAT}")
        if rows:
            with database:
                database.executemany(statement, rows)
                database.execute("DELETE FROM facts WHERE value = 'null'")
        facts: dict[tuple[str, str], dict[str, Any]] = {}
        for kind, owner, name, value in database.execute("SELECT * FROM facts"):
            facts.setdefault((kind, owner), {})[name] = json.loads(value)
        self._facts = facts
