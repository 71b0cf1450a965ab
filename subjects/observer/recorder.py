"""The bounded queue, and the one thread that writes for every profile."""

from __future__ import annotations

import atexit
import threading
import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from .exit_notice import ExitNotice
from .homes import Homes
from .records import Event
from .scope import Scope
from .terminal import TerminalSizes

MAX_QUEUED_EVENTS = 16_384
MAX_QUEUED_CHARS = 64_000_000
BATCH_SECONDS = 0.05
HEARTBEAT_SECONDS = 60.0
RESUME_SECONDS = 5.0
OPEN_SECONDS = 1.0
CLOSE_SECONDS = 5.0
TERMINAL_HINT = "terminal"


class Recorder:
    def __init__(self) -> None:
        self.homes = Homes()
        self.closed = False
        self._lock = threading.RLock()
        self._changed = threading.Condition(self._lock)
        self._queue: list[tuple[Path | None, Event]] = []
        self._queued_chars = 0
        # Every home that is a key gets a scope, even with a count of zero.
        self._dropped: Counter[Path] = Counter()
        self._flushes_asked = self._flushes_done = 0
        self._exiting = False
        self._next_beat = time.monotonic() + HEARTBEAT_SECONDS
        self._thread: threading.Thread | None = None
        # Only the writer's thread touches these two.
        self._scopes: dict[Path, Scope] = {}
        self._terminal = TerminalSizes()
        self._exit_notice: ExitNotice | None = ExitNotice(self._before_exit)
        atexit.register(self.close)

    def open(self, home: Path) -> None:
        """Gives a home its ledger and health file before its first event."""
        with self._lock:
            self._dropped[home] += 0
        self.flush(OPEN_SECONDS)

    def put(self, home: Path | None, kind: str, payload: dict[str, Any], chars: int) -> None:
        with self._lock:
            if len(self._queue) >= MAX_QUEUED_EVENTS or self._queued_chars + chars > MAX_QUEUED_CHARS:
                if home is not None:
                    self._dropped[home] += 1
                return
            self._queued_chars += chars
            self._queue.append((home, (kind, time.time(), payload)))
            if len(self._queue) == 1 or self._thread is None:
                self._wake()

    def hint(self, payload: dict[str, Any], chars: int) -> None:
        """A command's raw output. It is no record itself, but gives the size on the call's record."""
        self.put(None, TERMINAL_HINT, payload, chars)

    def flush(self, seconds: float) -> None:
        with self._lock:
            self._flushes_asked += 1
            ticket = self._flushes_asked
            self._wake()
            self._changed.wait_for(lambda: self._flushes_done >= ticket, seconds)

    def close(self) -> None:
        atexit.unregister(self.close)
        with self._lock:
            self.closed = True
            self._exit_notice = None
            thread = self._thread
            self._changed.notify_all()
        if thread is not None:
            thread.join(CLOSE_SECONDS)

    def _before_exit(self) -> None:
        """Says "stopped". If the process lives on after all, an early heartbeat takes that back."""
        with self._lock:
            if self.closed:
                return
            self._exiting = True
            self._next_beat = time.monotonic() + RESUME_SECONDS
        self.flush(CLOSE_SECONDS)

    def _wake(self) -> None:
        self._changed.notify_all()
        if self._thread is not None:
            return
        # A callback that was under way during an unload still gets its record, from a thread that then ends.
        thread = threading.Thread(target=self._run, name="observer-writer", daemon=not self.closed)
        try:
            thread.start()
        except RuntimeError:  # No thread can be had now. The queue stays, and the next event tries again.
            return
        self._thread = thread

    def _urgent(self) -> bool:
        return self.closed or self._flushes_asked > self._flushes_done

    def _run(self) -> None:
        while True:
            with self._lock:
                self._changed.wait_for(lambda: self._queue or self._urgent(), self._next_beat - time.monotonic())
                self._changed.wait_for(self._urgent, BATCH_SECONDS)
                queue, dropped, ticket = self._queue, self._dropped, self._flushes_asked
                self._queue, self._dropped, self._queued_chars = [], Counter(), 0
                beat = self._beat_is_due()
                closed = self.closed
                state = "stopped" if closed or self._exiting else "running"
            self._write(queue, dropped, state, beat)
            del queue
            with self._lock:
                self._flushes_done = ticket
                self._changed.notify_all()
                if closed and not self._queue and self._flushes_asked == ticket:
                    self._thread = None
                    return

    def _beat_is_due(self) -> bool:
        if time.monotonic() < self._next_beat:
            return False
        self._next_beat = time.monotonic() + HEARTBEAT_SECONDS
        if self._exiting and not self.closed:
            self._exiting = False
            self._exit_notice = ExitNotice(self._before_exit)
        return True

    def _write(self, queue: list[tuple[Path | None, Event]], dropped: Counter[Path], state: str, beat: bool) -> None:
        events: dict[Path, list[Event]] = defaultdict(list)
        for home, event in queue:
            if home is None:
                self._terminal.remember(event[2])
            else:
                events[home].append(event)
        for home in {*events, *dropped} - self._scopes.keys():
            self._scopes[home] = Scope(home, self._terminal)
        for home, scope in self._scopes.items():
            scope.write(events[home], dropped[home], state, beat)


_shared: Recorder | None = None


def shared() -> Recorder:
    """Hermes 0.19.0 has no unload, and its reload runs only `__init__.py` again: the recorder here carries on."""
    global _shared
    if _shared is None or _shared.closed:
        _shared = Recorder()
    return _shared
