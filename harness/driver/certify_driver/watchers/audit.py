"""The one audit hook. Python calls each hook for every event, even for `id()` and for a look at a frame."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from typing import Any

Listener = Callable[[str, tuple[Any, ...]], None]

_listeners: dict[str, list[Listener]] = {}


def _hear(event: str, args: tuple[Any, ...]) -> None:
    if event in _listeners:
        for listener in _listeners[event]:
            listener(event, args)


def listen(events: Iterable[str], listener: Listener) -> None:
    """Listeners hear an event in the order that they came. One that raises refuses it, and the rest do not hear it."""
    if not _listeners:
        sys.addaudithook(_hear)
    for event in events:
        if listener not in _listeners.setdefault(event, []):
            _listeners[event].append(listener)
