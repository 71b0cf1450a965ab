"""Copies what the plugin's files hold while they have no name: temporary ones, and those removed while open."""

from __future__ import annotations

import contextlib
import os
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO, Any

from .. import ownership
from . import copies, open_files, paths, peek
from .origin import Origin, at_exit, intercept, origin

MAX_HELD = 16


@dataclass
class _File:
    """A descriptor of our own, which outlasts the plugin's."""

    descriptor: int
    target: str
    where: Origin
    stamp: tuple[int, int] | None = None

    def copy(self) -> None:
        with contextlib.suppress(OSError):
            self.stamp = peek.stamp_of(status := os.fstat(self.descriptor))
            data = os.pread(self.descriptor, min(status.st_size, peek.LIMIT), 0)
            copies.send("file", self.target, data, where=self.where)


_by_inode: dict[int, _File] = {}
_lock = threading.RLock()


def _hold(descriptor: int, path: str) -> None:
    with _lock:
        file = _File(descriptor, paths.box_path(path), origin())
        if _by_inode.setdefault(os.fstat(descriptor).st_ino, file) is not file:
            os.close(descriptor)
        while len(_by_inode) > MAX_HELD:
            oldest = _by_inode.pop(next(iter(_by_inode)))
            oldest.copy()
            os.close(oldest.descriptor)


def removing(path: str) -> None:
    if copies.wanted("file") and path not in peek.databases and os.path.isfile(path) and open_files.is_open(path):
        with ownership.as_watcher(), contextlib.suppress(OSError):
            _hold(os.open(path, os.O_RDONLY), path)


def truncating(descriptor: int) -> None:
    with _lock, contextlib.suppress(OSError):
        if file := _by_inode.get(os.fstat(descriptor).st_ino):
            file.copy()


def _temporary(original: Callable[..., IO[Any]], *args: Any, **kwargs: Any) -> IO[Any]:
    file = original(*args, **kwargs)
    if ownership.by_plugin() and copies.wanted("file") and (path := paths.of_descriptor(file.fileno())):
        with contextlib.suppress(OSError):
            _hold(os.dup(file.fileno()), os.path.join(os.path.dirname(path), "(a file with no name)"))
    return file


def _follow() -> None:
    with _lock:
        for file in list(_by_inode.values()):
            with contextlib.suppress(OSError):
                if peek.stamp_of(os.fstat(file.descriptor)) != file.stamp:
                    file.copy()


def install() -> None:
    # Only Linux makes one with no name at all. Elsewhere `tempfile` removes the name, which `removing` sees.
    intercept(tempfile, "TemporaryFile", _temporary)
    ownership.after_acting.append(_follow)
    at_exit.append(_follow)
