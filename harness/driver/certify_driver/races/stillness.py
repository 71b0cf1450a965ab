"""Sees that threads are waiting by asking the kernel, so that a loaded machine answers as an idle one does."""

from __future__ import annotations

import os
import re
import threading
import time
from collections.abc import Iterable

from .. import channel

# A sleep, a reply from the network or SQLite's busy handler may end by itself, and is given this long to.
SLEEP_SECONDS = 0.1
# A thread that spins on a flag never sleeps.
SPIN_CPU_SECONDS = 0.25
HAS_PROC = os.path.exists("/proc/thread-self/status")
# The state, and how often the thread has left a processor.
ACTIVITY = re.compile(rb"State:\s(.)|ctxt_switches:\s(\d+)")
LOCK_WAIT = re.compile(rb"futex|lock")


def _read(thread: threading.Thread, name: str) -> bytes:
    try:
        descriptor = os.open(f"/proc/self/task/{thread.native_id}/{name}", os.O_RDONLY)
        try:
            return os.read(descriptor, 4096)
        finally:
            os.close(descriptor)
    except OSError:
        return b""


class Stillness:
    """Watches some threads over one wait.

    A thread that only waits for the interpreter's lock is asleep too. But each look here gives that lock up, which
    wakes such a thread. So threads that are all asleep, and have not run between two looks, wait for something else.
    """

    def __init__(self) -> None:
        self._seen: object = None
        self._at, self._cpu = time.monotonic(), time.process_time()
        self._slept = 0.0

    def are_asleep(self, threads: Iterable[threading.Thread]) -> bool:
        before, since = self._seen, self._at
        self._seen = seen = [ACTIVITY.findall(_read(thread, "status")) for thread in threads]
        self._at = time.monotonic()
        asleep = all(each[0][0] == b"S" for each in seen if each) and not channel.senders()
        self._slept += self._at - since if asleep else 0
        return asleep and (seen == before if HAS_PROC else self._slept > SLEEP_SECONDS)

    def are_spinning(self) -> bool:
        return time.process_time() - self._cpu > SPIN_CPU_SECONDS

    def is_blocked(self, thread: threading.Thread) -> bool:
        """Whether a thread can get no further by itself, nor with the help of any other."""
        others = [each for each in threading.enumerate() if each is not threading.current_thread()]
        if self.are_asleep(others) and waits_for_lock(thread):
            return True
        return self._slept > SLEEP_SECONDS or self.are_spinning()


def waits_for_lock(thread: threading.Thread) -> bool:
    """A lock, a condition, a queue or a file's lock. Where the kernel does not say, any wait may be one."""
    return not HAS_PROC or LOCK_WAIT.search(_read(thread, "wchan")) is not None
