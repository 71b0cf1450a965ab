"""Knows which files the plugin holds open, also where Hermes holds the same ones."""

from __future__ import annotations

import contextlib
import gc
import os
import sqlite3
import threading
from dataclasses import dataclass, field
from os import stat  # The name in `os` may be replaced by one that reports its callers.


def _descriptors() -> dict[tuple[int, int], list[int]]:
    """This process's descriptors, by device and inode."""
    found: dict[tuple[int, int], list[int]] = {}
    for descriptor in map(int, os.listdir("/dev/fd")):
        with contextlib.suppress(OSError):
            status = os.fstat(descriptor)
            found.setdefault((status.st_dev, status.st_ino), []).append(descriptor)
    return found


def _identity(path: str) -> tuple[int, int] | None:
    with contextlib.suppress(OSError, ValueError):
        status = stat(path)
        return status.st_dev, status.st_ino
    return None


def is_open(path: str) -> bool:
    return _identity(path) in _descriptors()


@dataclass
class _File:
    """An audit event comes before its descriptor exists, so a new one is that of whoever opened the file last."""

    last_by_plugin: bool = False
    by_plugin: dict[int, bool] = field(default_factory=dict)

    def owners(self, descriptors: list[int]) -> dict[int, bool]:
        return {each: self.by_plugin.get(each, self.last_by_plugin) for each in descriptors}


_files: dict[str, _File] = {}
_connections: dict[int, str] = {}
_connecting = threading.local()


def opening(path: str, by_plugin: bool) -> None:
    file = _files.setdefault(path, _File()) if by_plugin else _files.get(path)
    if file and {file.last_by_plugin, *file.by_plugin.values()} != {by_plugin}:
        identity = _identity(path)
        file.by_plugin = file.owners(_descriptors().get(identity, []) if identity else [])
        file.last_by_plugin = by_plugin


def connecting(path: str | None, by_plugin: bool) -> None:
    """SQLite keeps a closed connection's descriptor while another has a lock, so connections count in their place."""
    _connecting.path = path if by_plugin else None
    if path:
        opening(path, by_plugin=False)


def connected(connection: object) -> None:
    # By id, because a reference would keep it open, and it takes no weak one.
    if path := getattr(_connecting, "path", None):
        _connections[id(connection)] = path
    else:
        _connections.pop(id(connection), None)


def held_connections() -> list[str]:
    held = []
    for each in gc.get_objects() if _connections else ():
        path = _connections.get(id(each))
        if path and isinstance(each, sqlite3.Connection):
            with contextlib.suppress(sqlite3.ProgrammingError):
                _ = each.in_transaction  # Raises once it is closed, on any thread.
                held.append(path)
    return held


def held() -> list[str]:
    """A path for each descriptor or connection."""
    if not _files and not _connections:
        return []
    gc.collect()
    descriptors = _descriptors()
    paths = {
        descriptor: path
        for path, file in _files.copy().items()
        if (identity := _identity(path))
        for descriptor, by_plugin in file.owners(descriptors.get(identity, [])).items()
        if by_plugin
    }
    return [*paths.values(), *held_connections()]
