"""Tells the time that work takes from the time that a busy machine adds to it."""

from __future__ import annotations

import contextlib
import os
import threading
import time

PROC = "/proc"


def _queued(task: str) -> float | None:
    """How long a thread has waited for a core, in seconds. Only Linux says."""
    with contextlib.suppress(OSError, IndexError), open(f"{PROC}/{task}/schedstat", "rb") as file:
        return int(file.read().split()[1]) / 1e9
    return None


def _threads(pid: int) -> list[str]:
    with contextlib.suppress(OSError):
        return [f"{pid}/task/{name}" for name in os.listdir(f"{PROC}/{pid}/task")]
    return []


def threads_in(*states: bytes) -> set[int]:
    """This process's other threads that are in one of the kernel's states. Only Linux says."""
    found = set()
    for task in _threads(os.getpid()):
        with contextlib.suppress(OSError, IndexError), open(f"{PROC}/{task}/stat", "rb") as file:
            if file.read().rpartition(b")")[2].split()[0] in states:
                found.add(int(os.path.basename(task)))
    return found - {threading.get_native_id()}


class Stopwatch:
    """Times a process, or with no id the calling thread."""

    def __init__(self, pid: int | None = None) -> None:
        self._pid = pid
        self._began, self._queued = time.monotonic(), self._read()

    def _read(self) -> dict[str, float]:
        tasks = ["thread-self"] if self._pid is None else _threads(self._pid)
        return {task: seconds for task in tasks if (seconds := _queued(task)) is not None}

    def lap(self) -> tuple[float, float]:
        """Since the last lap: the seconds that were its own, and those that it waited for a core."""
        now, queued = time.monotonic(), self._read()
        passed = now - self._began
        if queued:
            waited = min(passed, max(seconds - self._queued.get(task, 0) for task, seconds in queued.items()))
        else:
            waited = passed * (1 - 1 / max(1, _load_per_core()))
        self._began, self._queued = now, queued
        return passed - waited, waited


class Allowance:
    """So many seconds of the calling thread's own time."""

    def __init__(self, seconds: float) -> None:
        self._stopwatch, self._left = Stopwatch(), seconds
        self._lasts_until = time.monotonic() + seconds

    def is_spent(self) -> bool:
        if time.monotonic() > self._lasts_until:
            self._left -= self._stopwatch.lap()[0]
            self._lasts_until = time.monotonic() + self._left
        return self._left <= 0


def _load_per_core() -> float:
    with contextlib.suppress(OSError):
        return os.getloadavg()[0] / (os.cpu_count() or 1)
    return 0
