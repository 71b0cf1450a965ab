"""Writes receipts in the callback, so there is nothing to flush at exit and nothing to close at unload."""

from __future__ import annotations

import threading
import time
from collections import Counter
from pathlib import Path
from typing import Any

from .homes import Homes, profile_scope
from .ledger import Ledger, new_writer_id
from .receipt import gap, receipt, requested_calls
from .values import label

SCHEMA = "hermes-certify.receipts.v1"
MAX_OPEN_TURNS = 1024


class Book:
    def __init__(self) -> None:
        self.homes = Homes()
        # Records that could not be stored, until a record of that can be.
        self.lost: Counter[Path] = Counter()
        self._lock = threading.RLock()
        self._ledgers: dict[tuple[Path, str], Ledger] = {}
        # By home and session: the calls that the model asked for and that have no receipt yet.
        self._awaited: dict[tuple[Path, str | None], dict[str, dict[str, Any]]] = {}

    def calls_requested(self, **payload: Any) -> None:
        gaps = {call: gap(payload, call, reason) for call, reason in requested_calls(payload.get("assistant_message"))}
        if not gaps:
            return
        with self._lock:
            self._awaited.setdefault(self._session(payload), {}).update(gaps)
            if len(self._awaited) > MAX_OPEN_TURNS:
                self._close_turn(next(iter(self._awaited)))

    def tool_ended(self, **payload: Any) -> None:
        record = receipt(payload)
        session = self._session(payload)
        with self._lock:
            self._awaited.get(session, {}).pop(record.get("tool_call_id", ""), None)
            self._store(session[0], "log", [record])

    def turn_ended(self, **payload: Any) -> None:
        with self._lock:
            self._close_turn(self._session(payload))

    def _session(self, payload: dict[str, Any]) -> tuple[Path, str | None]:
        session = label(payload.get("session_id"))
        return self.homes.resolve(session), session

    def _close_turn(self, session: tuple[Path, str | None]) -> None:
        gaps = list(self._awaited.pop(session, {}).values())
        if gaps or self.lost[session[0]]:
            self._store(session[0], "gaps", gaps)

    def _store(self, home: Path, folder: str, records: list[dict[str, Any]]) -> None:
        drop = {"event": "drop", "at": time.time(), "count": self.lost[home]}
        if self.lost[home] and self._ledger(home, "log").append([drop]):
            self.lost[home] = 0
        if records:
            self.lost[home] += len(records) - self._ledger(home, folder).append(records)

    def _ledger(self, home: Path, folder: str) -> Ledger:
        if (home, folder) not in self._ledgers:
            stamp = {"schema": SCHEMA, "profile_scope": profile_scope(home)}
            self._ledgers[home, folder] = Ledger(home / "receipts" / folder, new_writer_id(), stamp)
        return self._ledgers[home, folder]


BOOK = Book()
