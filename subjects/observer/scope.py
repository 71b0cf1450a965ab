"""One profile's ledger, health file and fingerprint key."""

from __future__ import annotations

import os
import time
from pathlib import Path
from typing import Any

from . import capability
from .homes import profile_scope
from .housekeeping import prune, replace_json
from .ledger import Ledger, new_writer_id
from .records import Event, RecordBuilder
from .terminal import TerminalSizes

SCHEMA = "hermes-certify.observer.v1"
HEALTH_SCHEMA = "hermes-certify.observer-health.v1"
RETENTION_DAYS = 7


class Scope:
    def __init__(self, home: Path, terminal: TerminalSizes) -> None:
        writer = new_writer_id()
        self._events = home / "observer" / "events"
        self._health_file = home / "observer" / "health" / f"{writer}.json"
        scope = {"profile_scope": profile_scope(home)}
        about = {"writer": writer, "pid": os.getpid(), "retention_days": RETENTION_DAYS, **capability.describe()}
        self._identity = {**scope, "started_at": time.time(), **about}
        self._ledger = Ledger(self._events, writer, {"schema": SCHEMA, **scope}, {"event": "capability", **about})
        self._builder = RecordBuilder(terminal)
        self._unreported = 0
        self._published: dict[str, Any] | None = None

    def write(self, events: list[Event], dropped: int, state: str, beat: bool) -> None:
        """Never raises: what cannot be built or stored is counted, and the count is stored when it can be."""
        records = []
        for event in events:
            try:
                records.append(self._builder.build(event))
            except Exception:
                dropped += 1
        first = self._published is None
        if records or first:
            dropped += len(records) - self._ledger.append(records)
        self._unreported += dropped
        if self._unreported and self._ledger.append([{"event": "drop", "at": time.time(), "count": self._unreported}]):
            self._unreported = 0
        if beat and self._ledger.failing:
            self._ledger.append([])
        self._publish(state, beat)
        if first or beat:
            before = time.time() - RETENTION_DAYS * 86_400
            prune(self._events, ".jsonl", before)
            prune(self._health_file.parent, ".json", before)

    def _publish(self, state: str, beat: bool) -> None:
        status: dict[str, Any] = {"state": state, "healthy": not self._ledger.failing}
        if self._unreported:
            status.update(ledger_lacks_drops=True, unreported_drops=self._unreported)
        if status == self._published and not beat:
            return
        health = {"schema": HEALTH_SCHEMA, **self._identity, **status, "updated_at": time.time()}
        self._published = status if replace_json(self._health_file, health) else {}
