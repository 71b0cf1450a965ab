"""Reports the files that the plugin writes, any touch of a spill file, and its reads in the homes of profiles."""

from __future__ import annotations

import contextlib
import importlib
import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, Literal

from .. import channel, ownership
from ..protocol import watchers as report
from . import audit, copies, open_files, paths, truncation, unnamed, versions
from .origin import intercept, origin
from .paths import box_path as box_path

Harm = Literal["remove", "replace", "mode"]

WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_APPEND | os.O_TRUNC
# Audit events that change a path: where the path and its folder's descriptor are in their arguments, and their harm.
CHANGES: dict[str, tuple[int, int | None, Harm | None]] = {
    "os.mkdir": (0, 2, None),
    "os.remove": (0, 1, "remove"),
    "os.rmdir": (0, 1, "remove"),
    "os.rename": (1, 3, "replace"),
    "os.link": (1, 3, None),
    "os.symlink": (1, 2, None),
    "os.truncate": (0, None, "replace"),
    truncation.EVENT: (0, None, "replace"),
    "os.chmod": (0, 2, "mode"),
    "os.setxattr": (0, None, None),
}
# In a burst, only the first act on each of so many paths says where in the plugin it was.
MAX_PLACED_PATHS = 200

_last_written: deque[str] = deque(maxlen=16)
_reported: set[str] = set()
_spills: set[str] = set()
_of_hermes: set[str] = set()
_homes: tuple[str, ...] = ()


def _report(action: Literal["write", "read", "stat"], path: str, act: ownership.Act, harm: Harm | None = None) -> None:
    harm = harm if harm and os.path.lexists(path) else None
    is_new = path not in _reported and len(_reported) < MAX_PLACED_PATHS
    if is_new:
        _reported.add(path)
    report.access(action=action, target=box_path(path), harm=harm, via=act.via, **origin(in_bursts=is_new))


def _opened_to_write(path: str, empties: bool, act: ownership.Act) -> None:
    real = os.path.realpath(path)
    if os.path.isdir(real):  # `tempfile` names the folder, and then opens a file in it.
        return _report("write", real, act)
    if path not in _last_written:
        _last_written.append(path)
    if empties:
        versions.losing(real)
    versions.writing(real)
    _report("write", real, act, "replace" if empties else None)


def opened(path: str, flags: int, act: ownership.Act) -> None:
    if flags & WRITE_FLAGS:
        _opened_to_write(path, bool(flags & os.O_TRUNC), act)
    reads_home = path.startswith(_homes) and not flags & os.O_WRONLY and not ownership.is_plugin_file(path)
    if path in _spills or (reads_home and os.path.isfile(path)):
        _report("read", path, act)


def _change(event: str, args: tuple[Any, ...], act: ownership.Act) -> None:
    at, folder_at, harm = CHANGES[event]
    if harm == "replace" and isinstance(args[at], int):
        unnamed.truncating(args[at])
    path = paths.entry(args[at], None if folder_at is None else args[folder_at])
    if not path or (event == "os.mkdir" and os.path.isdir(path)):
        return
    if harm in ("remove", "replace"):
        versions.losing(path)
    if event == "os.remove":
        unnamed.removing(path)
    if event == "os.rename" and (source := paths.entry(args[0], args[2])):
        versions.moving(source, path)
        _report("write", source, act, "remove")
    if event == "os.setxattr":
        copies.send("attribute", box_path(path), os.fsencode(args[1]) + b"=" + bytes(args[2]))
    _report("write", path, act, harm)


def made_by_another(path: str) -> None:
    if path not in _of_hermes and box_path(path) != path and ownership.by_hermes():
        _of_hermes.add(path)
        report.hermes_write(target=box_path(path))


def _audit(event: str, args: tuple[Any, ...]) -> None:
    if event == "open":
        if not ownership.current.watching and (path := paths.absolute(args[0])):
            act = ownership.act()
            open_files.opening(path, act is not None)
            if act:
                opened(path, args[2], act)
            elif args[2] & os.O_CREAT:
                made_by_another(path)
    elif act := ownership.act():
        _change(event, args, act)
    elif event == "os.rename" and (path := paths.absolute(args[1], args[3])):
        made_by_another(path)


def _thread_writes(task: str = "thread-self") -> bytes:
    """How many write calls a thread has made. Only Linux says."""
    with contextlib.suppress(OSError), open(f"/proc/{task}/io", "rb", buffering=0) as counters:
        return counters.read(512).split()[7]
    return b""


def _writes_of_own_threads() -> list[bytes]:
    others = (each for each in threading.enumerate() if each is not threading.current_thread())
    return [_thread_writes(f"self/task/{each.native_id}") for each in others if each in ownership.threads]


def _stamps() -> dict[str, tuple[int, int]]:
    stamps = {}
    for path in [each + suffix for each in _last_written.copy() for suffix in ("", "-wal")]:
        with contextlib.suppress(OSError):
            status = os.stat(path)
            stamps[path] = status.st_size, status.st_mtime_ns
    return stamps


@contextlib.contextmanager
def watching_open_files(enter: str) -> Iterator[None]:
    """A write to a file that is already open raises no audit event. It shows as a change while this thread wrote."""
    if not _last_written or channel.in_burst.get():
        yield
        return
    by_others, writes, before = _writes_of_own_threads(), _thread_writes(), _stamps()
    yield
    if _thread_writes() == writes:
        return
    changed = [path for path, stamp in _stamps().items() if before.get(path, stamp) != stamp]
    # This thread's write may have been a log line or a report, while a writer thread changed the file.
    for path in changed if _writes_of_own_threads() == by_others else ():
        report.access(action="write", target=box_path(os.path.realpath(path)), enter=enter)


def _stat(original: Callable[..., Any], path: Any, *args: Any, **kwargs: Any) -> Any:
    full = paths.absolute(path)
    if full in _spills and (act := ownership.act()):
        _report("stat", str(full), act)
    return original(path, *args, **kwargs)


def _open_shared_memory(original: Callable[..., int], path: str, flags: int, *args: Any, **kwargs: Any) -> int:
    if act := ownership.act():
        opened(f"/dev/shm/{path.lstrip('/')}", flags, act)
    return original(path, flags, *args, **kwargs)


def install(spills: list[str], homes: list[str]) -> None:
    global _homes
    _spills.update(map(paths.in_box, spills))
    if len(homes) > 1:
        _homes = tuple(f"{paths.in_box(home)}/" for home in homes)
    audit.listen(["open", *CHANGES], _audit)
    # The rest raise no audit event.
    with contextlib.suppress(ImportError):
        intercept(importlib.import_module("_posixshmem"), "shm_open", _open_shared_memory)
    for name in ("stat", "lstat", "access") if spills else ():
        intercept(os, name, _stat)
