"""Rendezvous: stops one thread at a named place until the harness releases it."""

from __future__ import annotations

import threading
from typing import Any

from .protocol import holds as report

_lock = threading.Lock()
_armed: dict[str, dict[str, Any]] = {}
_gates: dict[str, threading.Event] = {}


def arm(*, step: str, hook: str, plugin: str, at: str, blocked: bool, call: str | None = None) -> None:
    with _lock:
        _armed[step] = {"hook": hook, "plugin": plugin, "at": at, "call": call, "blocked": blocked}
        _gates[step] = threading.Event()


def release(*, step: str) -> None:
    with _lock:
        if _armed.pop(step, None) is None:  # A thread stopped at it.
            report.released(step=step)
        _gates.pop(step).set()


def reach(
    at: str, hook: str, plugin: str | None, call: object = None, dispatch: str | None = None, is_blocked: bool = False
) -> None:
    if not _armed:
        return
    with _lock:
        for step, hold in _armed.items():
            if (
                (hold["at"], hold["hook"]) == (at, hook)
                and plugin in (None, hold["plugin"])
                and hold["call"] in (None, call)
                and (hold["blocked"] or not is_blocked)
            ):
                del _armed[step]
                gate = _gates[step]
                report.held(step=step, dispatch=dispatch)
                break
        else:
            return
    gate.wait()
