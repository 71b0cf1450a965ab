"""Tells the plugin's doing from Hermes's."""

from __future__ import annotations

import contextlib
import itertools
import logging
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any, NamedTuple

from . import stacks

SUBJECT = "subject"
WATCHERS = (f"{stacks.DRIVER}watchers/", __file__)
# Hermes does the same in these whoever reaches them first.
DONE_ONCE = ("<module>", "_ensure_terminal_env_bridged")

threads: weakref.WeakSet[threading.Thread] = weakref.WeakSet()
tasks: weakref.WeakSet[object] = weakref.WeakSet()
handlers: weakref.WeakSet[logging.Handler] = weakref.WeakSet()
# Called when a load, callback or call of the plugin's has ended.
after_acting: list[Callable[[], None]] = []
_roots: tuple[str, ...] = ()


class _Current(threading.local):
    plugin: str | None = None
    enter: str | None = None
    watching = False
    # A thread of a pool, while it does a job that the plugin gave it.
    borrowed = False


current = _Current()


class Act(NamedTuple):
    """Something that the plugin is doing."""

    via: str | None
    """The function of Hermes's that it does it through."""


@contextlib.contextmanager
def acting_as(plugin: str | None, enter: str | None = None) -> Iterator[None]:
    before = current.plugin, current.enter
    current.plugin, current.enter = plugin, enter
    try:
        yield
    finally:
        for notify in after_acting if plugin == SUBJECT else ():
            notify()
        current.plugin, current.enter = before


@contextlib.contextmanager
def as_watcher() -> Iterator[None]:
    """What a watcher reads while the plugin acts is not the plugin's doing."""
    before, current.watching = current.watching, True
    try:
        yield
    finally:
        current.watching = before


def as_hermes(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Calls back into Hermes from a middleware. The plugin's frames above this one do not count."""
    with acting_as(None):
        return function(*args, **kwargs)


def is_plugin_file(path: object) -> bool:
    return isinstance(path, str) and path.startswith(_roots)


def _stack() -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and frame.f_code is not as_hermes.__code__:
        yield frame
        frame = frame.f_back


def _has_own_frame() -> bool:
    """Asked at each `open` of Hermes's, so it is a bare loop."""
    frame: FrameType | None = sys._getframe(2)
    while frame is not None and not frame.f_code.co_filename.startswith(_roots):
        frame = frame.f_back
    return frame is not None


def _act(called: list[FrameType]) -> Act | None:
    of_hermes = [frame for frame in called if stacks.is_hermes(frame)]
    if any(frame.f_code.co_name in DONE_ONCE for frame in of_hermes):
        return None
    return Act(f"{of_hermes[-1].f_globals['__name__']}.{of_hermes[-1].f_code.co_name}" if of_hermes else None)


def _in_own_task() -> bool:
    loop = sys.modules["asyncio"]._get_running_loop() if tasks else None
    return loop is not None and sys.modules["asyncio"].current_task(loop) in tasks


def act() -> Act | None:
    """What this thread is doing, if it is the plugin's doing. Work that the plugin only passes on is its caller's."""
    if not _roots or current.watching or current.plugin not in (None, SUBJECT):
        return None
    is_own_thread = current.borrowed or threading.current_thread() in threads
    if not (is_own_thread or current.plugin or tasks or _has_own_frame()):
        return None
    called: list[FrameType] = []
    passed_on = False
    for is_own, group in itertools.groupby(_stack(), lambda frame: frame.f_code.co_filename.startswith(_roots)):
        if not is_own:
            called.extend(group)
            continue
        adjacent = list(group)
        if stacks.passing_on(adjacent, called) < len(adjacent):
            return _act(called)
        passed_on = True
    if is_own_thread:
        return Act(None)
    if _in_own_task() and not passed_on:
        return _act(called)
    if current.plugin is None or passed_on:
        return None
    # The callback is not the plugin's own code: a library's function, or a method inherited from Hermes.
    outer = (frame for frame in called if not frame.f_code.co_filename.startswith(WATCHERS))
    actor = next((frame for frame in outer if stacks.is_hermes(frame) or stacks.is_driver(frame)), None)
    return None if actor and stacks.is_hermes(actor) else Act(None)


def by_hermes() -> bool:
    """For work that is not the plugin's: whether Hermes's code does it, and not some library by itself."""
    return current.plugin in (None, SUBJECT) and any(map(stacks.is_hermes, _stack()))


def by_plugin() -> bool:
    return act() is not None


def install(roots: list[str]) -> None:
    global _roots
    _roots = tuple(f"{root}/" for root in roots)
