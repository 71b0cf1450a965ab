"""A scenario's line to the harness: JSON lines on a socket of its own, since Hermes prints to stdout."""

from __future__ import annotations

import contextlib
import contextvars
import os
import sys
import threading
import time
from collections.abc import Iterator
from json import JSONEncoder, loads  # By name, here and elsewhere: a plugin may replace them in `json`.
from typing import Any

from .commands import Request

LOST_CHANNEL_EXIT = 86
# In a burst these may wait. The harness must hear of a callback before it runs, in case it never comes back.
UNHURRIED = {"dispatch", "leave", "dispatch-end"}
MAX_WAITING = 100

in_burst = contextvars.ContextVar("in_burst", default=False)
_waiting: list[str] = []
_descriptor = _waker = -1
_lock = threading.RLock()
_encode = JSONEncoder(separators=(",", ":")).encode


def connect(descriptor: int, waker: int) -> Iterator[Request]:
    """Opens the line, and gives the commands that arrive on it."""
    global _descriptor, _waker
    _descriptor, _waker = descriptor, waker
    for each in (descriptor, waker):
        os.set_inheritable(each, False)
    os.register_at_fork(after_in_child=_mute)
    return _commands(descriptor)


def _commands(descriptor: int) -> Iterator[Request]:
    try:
        with open(descriptor, "rb", buffering=1 << 16, closefd=False) as lines:
            for line in lines:
                yield loads(line)
    except OSError:
        pass
    os._exit(LOST_CHANNEL_EXIT)


def _mute() -> None:
    global _descriptor
    _descriptor = -1


def send(message: dict[str, Any], may_wait: bool = False) -> None:
    """A message that may wait leaves with the next one, so the order holds."""
    if _descriptor < 0:
        return
    line = _encode(message) + "\n"
    with _lock:
        _waiting.append(line)
        if may_wait and len(_waiting) < MAX_WAITING:
            return
        data = "".join(_waiting).encode()
        _waiting.clear()
        try:
            while data:
                data = data[os.write(_descriptor, data) :]
        except OSError:
            os._exit(LOST_CHANNEL_EXIT)


def reply(message: dict[str, Any]) -> None:
    """The supervisor passes events on every few milliseconds, and a reply at once."""
    send(message)
    with contextlib.suppress(OSError):
        os.write(_waker, b"\0")


def senders() -> set[int]:
    """The `ident` of each thread that is waiting for the harness to read."""
    return {ident for ident, frame in sys._current_frames().items() if frame.f_code is send.__code__}


def report(event: str, fields: dict[str, Any], optional: dict[str, Any]) -> None:
    fields.update((name, value) for name, value in optional.items() if value is not None)
    send({"type": event, "atMs": round(time.time() * 1000, 2), **fields}, event in UNHURRIED and in_burst.get())
