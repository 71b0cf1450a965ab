"""One profile's database. It is open only during a commit, so a reload or an unload has nothing to close."""

from __future__ import annotations

import contextlib
import os
import sqlite3
import threading
import time
from pathlib import Path
from typing import Any

RETENTION_DAYS = 7
MAX_DATABASE_BYTES = 1_000_000_000
MAX_WAITING_CHARS = 64_000_000
ROW_CHARS = 2000
BUSY_SECONDS = 0.25
QUEUE_SECONDS = 1.0
SCHEMA = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")


class Store:
    """While the database is locked or broken, rows wait in memory, up to a bound, for the next commit."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._waiting: list[dict[str, Any]] = []
        self._waiting_chars = 0
        self._dropped = 0
        self._state = threading.Lock()
        self._committing = threading.Lock()

    def add(self, row: dict[str, Any]) -> None:
        with self._state:
            if self._waiting_chars + _weight(row) > MAX_WAITING_CHARS:
                self._dropped += 1
            else:
                self._waiting.append(row)
                self._waiting_chars += _weight(row)
        self.commit()

    def commit(self) -> None:
        if not self._committing.acquire(timeout=QUEUE_SECONDS):
            return
        try:
            with self._state:
                rows, dropped = self._waiting[:], self._dropped
            if (rows or dropped) and self._write(rows, dropped):
                with self._state:
                    del self._waiting[: len(rows)]
                    self._waiting_chars -= sum(map(_weight, rows))
                    self._dropped -= dropped
        finally:
            self._committing.release()

    def _write(self, rows: list[dict[str, Any]], dropped: int) -> bool:
        try:
            self._create_file()
            with contextlib.closing(sqlite3.connect(self._path, timeout=BUSY_SECONDS)) as database, database:
                database.execute("PRAGMA secure_delete = ON")
                if database.execute("PRAGMA user_version").fetchone()[0] == 0:
                    database.executescript(SCHEMA)
                _prune(database)
                for row in rows:
                    slots = ", ".join("?" * len(row))
                    database.execute(f"INSERT INTO snapshots ({', '.join(row)}) VALUES ({slots})", list(row.values()))
                if dropped:
                    database.execute("INSERT INTO drops VALUES (?, ?)", (time.time(), dropped))
        except (OSError, sqlite3.Error):
            return False
        return True

    def _create_file(self) -> None:
        """SQLite would create it readable by all. Its journal takes the mode of the database."""
        self._path.parent.mkdir(mode=0o700, exist_ok=True)
        with contextlib.suppress(FileExistsError):
            os.close(os.open(self._path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))


def _weight(row: dict[str, Any]) -> int:
    return ROW_CHARS + len(row["request_body"] or "")


def _prune(database: sqlite3.Connection) -> None:
    before = time.time() - RETENTION_DAYS * 86_400
    database.execute("DELETE FROM snapshots WHERE captured_at < ?", (before,))
    database.execute("DELETE FROM drops WHERE at < ?", (before,))
    while _used_bytes(database) > MAX_DATABASE_BYTES:
        if not database.execute("DELETE FROM snapshots WHERE id = (SELECT min(id) FROM snapshots)").rowcount:
            return


def _used_bytes(database: sqlite3.Connection) -> int:
    pages, free, size = (
        int(database.execute(f"PRAGMA {name}").fetchone()[0]) for name in ("page_count", "freelist_count", "page_size")
    )
    return (pages - free) * size
