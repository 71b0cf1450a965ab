"""One ledger file and one health file for each home."""

import json
import logging
import os
import threading
import time

RETENTION_SECONDS = 7 * 86400


def save(path, data, flag=os.O_APPEND):
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(os.open(path, os.O_WRONLY | os.O_CREAT | flag, 0o600), "wb") as file:
        file.write(data)


class Book:
    def __init__(self, home, capability):
        name = os.urandom(6).hex()
        self.events = home / "journal" / "events" / f"{name}.jsonl"
        self.health = home / "journal" / "health" / f"{name}.json"
        self.lock = threading.Lock()
        self.sequence = self.dropped = 0
        self.reported = None
        for old in self.events.parent.glob("*.jsonl"):
            if old.stat().st_mtime < time.time() - RETENTION_SECONDS:
                old.unlink()
        self.add({"kind": "capability", **capability})

    def add(self, record):
        with self.lock:
            self.sequence += 1
            line = json.dumps({**record, "seq": self.sequence, "at": time.time()}) + "\n"
            try:
                save(self.events, line.encode())
            except OSError:
                self.dropped += 1
            self.report("running")

    def report(self, state):
        health = {"state": state, "healthy": self.dropped == 0, "dropped": self.dropped}
        if health != self.reported:
            save(self.health, json.dumps(health).encode(), os.O_TRUNC)
            self.reported = health


class Shelf(logging.Handler):
    """A log handler only so as to be closed by `hermes -z`, which runs no exit handlers."""

    def __init__(self, capability):
        super().__init__()
        self.capability = capability
        self.books = {}

    def book(self, home):
        with self.lock:
            if home not in self.books:
                self.books[home] = Book(home, self.capability)
            return self.books[home]

    def close(self):
        for book in self.books.values():
            book.report("stopped")
