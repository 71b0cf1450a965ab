"""Reports what a callback's time does not say: how much of it a busy machine added, and how much the callback read."""

from __future__ import annotations

import _thread
import contextlib
import functools
import os
import threading
from collections.abc import Iterator
from time import monotonic, process_time, sleep

from .. import channel, clocks, ownership
from ..protocol import life as report

SAMPLE_SECONDS = 0.05
# A sample this late means that the whole process stood still.
LATE_SECONDS = 0.25
# Waiting for a core, and waiting in the kernel for a disk or for memory. A sleep, a lock or a socket gives `S`.
HELD_UP = (b"R", b"D")
MIN_READ_BYTES = 4096


class _Call:
    def __init__(self) -> None:
        self.thread = threading.get_native_id()
        self.wall, self.cpu = monotonic(), process_time()
        self.own = self.any = 0.0

    def account(self, held_up: set[int] | None) -> None:
        """`held_up` are the threads that the machine keeps waiting. It is None when the callback has ended."""
        wall, cpu = monotonic(), process_time()
        is_late = wall - self.wall > LATE_SECONDS
        lost = max(0, (wall - self.wall) - (cpu - self.cpu))
        self.wall, self.cpu = wall, cpu
        if is_late if held_up is None else self.thread in held_up:
            self.own += lost
        if is_late or held_up:
            self.any += lost


_calls: set[_Call] = set()
_counters: list[int] = []


def _held_up() -> set[int]:
    """The threads that the harness keeps waiting and, as only Linux says, those that the machine does."""
    senders = channel.senders()
    threads = {thread.native_id or 0 for thread in threading.enumerate() if thread.ident in senders}
    return threads | clocks.threads_in(*HELD_UP)


def _sample() -> None:
    ownership.current.watching = True
    while True:
        sleep(SAMPLE_SECONDS)
        if slow := [call for call in _calls.copy() if monotonic() - call.wall >= SAMPLE_SECONDS]:
            held_up = _held_up()
            for call in slow:
                call.account(held_up)


@functools.cache
def _start_sampling() -> None:
    # Not a `threading.Thread`, which the plugin could see and would be charged with.
    _thread.start_new_thread(_sample, ())


@contextlib.contextmanager
def counting_reads() -> Iterator[None]:
    """Only Linux says how much a process has read."""
    with contextlib.suppress(OSError):
        _counters.append(os.open("/proc/self/io", os.O_RDONLY))
    try:
        yield
    finally:
        while _counters:
            os.close(_counters.pop())


def _bytes_read() -> int:
    with contextlib.suppress(OSError, IndexError):
        return int(os.pread(_counters[0], 64, 0).split()[1]) if _counters else 0
    return 0


@contextlib.contextmanager
def measuring(enter: str) -> Iterator[None]:
    _start_sampling()
    before, call = _bytes_read(), _Call()
    _calls.add(call)
    try:
        yield
    finally:
        _calls.discard(call)
    call.account(None)
    if call.any:
        report.callback_held_up(enter=enter, own_ms=round(call.own * 1000), any_ms=round(call.any * 1000))
    if before and (read := _bytes_read() - before) >= MIN_READ_BYTES:
        report.callback_read(enter=enter, bytes=read)
