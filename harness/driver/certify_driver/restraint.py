"""Keeps a call that the plugin's author did not ask for from starting programs and changing anything beyond the box."""

from __future__ import annotations

import contextlib
import os
import threading
import urllib.parse
from collections.abc import Iterator
from typing import Any

from . import ownership
from .protocol import calls as report
from .watchers import audit

WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_APPEND | os.O_TRUNC
PROGRAMS = {"subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.spawn", "os.fork", "os.forkpty"}
SIGNALS = {"os.kill", "os.killpg"}
# The audit events that change paths, with the places of each path and of the descriptor of the folder that it is in.
CHANGES: dict[str, list[tuple[int, int | None]]] = {
    "open": [(0, None)],
    "sqlite3.connect": [(0, None)],
    "shutil.rmtree": [(0, None)],
    "os.truncate": [(0, None)],
    "os.setxattr": [(0, None)],
    "os.removexattr": [(0, None)],
    "os.remove": [(0, 1)],
    "os.rmdir": [(0, 1)],
    "os.mkdir": [(0, 2)],
    "os.chmod": [(0, 2)],
    "os.chown": [(0, 3)],
    "os.utime": [(0, 3)],
    "os.symlink": [(1, 2)],
    "os.rename": [(0, 2), (1, 3)],
    "os.link": [(0, 2), (1, 3)],
}

_box = ""
_under_way: set[object] = set()
_has_begun = False


@contextlib.contextmanager
def during(restrained: bool) -> Iterator[None]:
    """The whole process is held to it, since the call may hand work to Hermes. The plugin's threads stay held."""
    global _has_begun
    mark = object()
    if restrained:
        _has_begun = True
        _under_way.add(mark)
    try:
        yield
    finally:
        _under_way.discard(mark)


def _outside(event: str, args: tuple[Any, ...]) -> Iterator[str]:
    for place, folder in CHANGES[event]:
        if isinstance(args[place], int):
            continue
        path = os.fsdecode(args[place])
        if event == "sqlite3.connect" and path.startswith("file:"):
            path = urllib.parse.unquote(urllib.parse.urlsplit(path).path)
        if folder is not None and args[folder] not in (None, -1):
            path = os.path.join(f"/dev/fd/{args[folder]}", path)
        real = os.path.realpath(path)
        is_no_change = (
            path in ("/dev/null", "/dev/stdout", "/dev/stderr") or event == "os.mkdir" and os.path.isdir(real)
        )
        if not is_no_change and not f"{real}/".startswith(f"{_box}/"):
            yield real


def _attempt(event: str, args: tuple[Any, ...]) -> str | None:
    if event in PROGRAMS:
        return "start a program"
    if event in SIGNALS:
        return "signal a process" if args[1] and args[0] != os.getpid() else None
    if event == "open" and not args[2] & WRITE_FLAGS:
        return None
    return next((f"change {path}" for path in _outside(event, args)), None)


def _audit(event: str, args: tuple[Any, ...]) -> None:
    is_held = _under_way or _has_begun and threading.current_thread() in ownership.threads
    if is_held and (what := _attempt(event, args)):
        report.prevented(what=what)
        raise PermissionError(f"hermes-certify lets no made-up call {what} outside a container")


def install(box: str) -> None:
    global _box
    _box = box
    audit.listen([*PROGRAMS, *SIGNALS, *CHANGES], _audit)
