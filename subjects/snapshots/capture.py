"""The callbacks. Each returns None, which leaves the request and the turn as they are."""

from __future__ import annotations

import threading
import time
from pathlib import Path
from typing import Any

from .body import endpoint, serialise
from .homes import Homes, profile_scope
from .parts import Turn, describe, read_turn
from .store import Store
from .values import label, number

LABELS = ("session_id", "task_id", "turn_id", "api_request_id", "provider", "api_mode", "model")
MAX_OPEN_TURNS = 256


class Capture:
    def __init__(self) -> None:
        self.homes = Homes()
        self._lock = threading.Lock()
        self._stores: dict[Path, Store] = {}
        self._turns: dict[str, Turn] = {}

    def turn_started(self, **payload: Any) -> None:
        turn_id = label(payload.get("turn_id"))
        if turn_id is None:
            return
        turn = read_turn(payload)
        with self._lock:
            self._turns[turn_id] = turn
            if len(self._turns) > MAX_OPEN_TURNS:
                del self._turns[next(iter(self._turns))]

    def request_built(self, **payload: Any) -> None:
        home = self.homes.resolve(payload.get("session_id"))
        row: dict[str, Any] = {name: label(payload.get(name)) for name in LABELS}
        body = serialise(payload.get("request"))
        row.update(
            captured_at=time.time(),
            profile_scope=profile_scope(home),
            api_call_index=number(payload.get("api_call_count")),
            base_url=endpoint(payload.get("base_url")),
            redacted=body.redacted,
            request_body=body.text,
        )
        if body.value is not None:
            row.update(describe(body.value, self._turns.get(row["turn_id"])))
        self._store(home).add(row)

    def turn_ended(self, **payload: Any) -> None:
        with self._lock:
            self._turns.pop(label(payload.get("turn_id")) or "", None)
        self._store(self.homes.resolve(payload.get("session_id"))).commit()

    def retry(self) -> None:
        for store in list(self._stores.values()):
            store.commit()

    def _store(self, home: Path) -> Store:
        with self._lock:
            if home not in self._stores:
                self._stores[home] = Store(home / "snapshots" / "snapshots.db")
            return self._stores[home]


CAPTURE = Capture()
