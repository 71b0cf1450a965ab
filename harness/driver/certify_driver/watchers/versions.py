"""Copies what the plugin's files hold before it is removed or overwritten."""

from __future__ import annotations

import os

from .. import channel, ownership
from . import copies, paths, peek

MAX_FOLLOWED_FILES = 16

_written: set[str] = set()
_followed: dict[str, peek.Version | None] = {}


def writing(path: str) -> None:
    _written.add(path)
    if path not in peek.databases and path not in _followed:
        _followed[path] = None
        for oldest in list(_followed)[:-MAX_FOLLOWED_FILES]:
            _followed.pop(oldest, None)


def connecting(path: str) -> None:
    """A database is not read while it is in use. Its statements are copied."""
    _written.add(path)
    peek.databases.add(path)
    _followed.pop(path, None)


def _send(path: str, version: peek.Version) -> None:
    copies.send("file", paths.box_path(path), version.data, version.mode)


def losing(path: str) -> None:
    if path in _written and copies.wanted("file") and (version := peek.read(path)):
        _send(path, version)


def moving(source: str, target: str) -> None:
    _followed.pop(source, None)
    if source in _written:
        _written.remove(source)
        writing(target)


def _follow() -> None:
    """A write through an open descriptor, or by a program, raises no event. It shows between two callbacks."""
    for path, before in [] if channel.in_burst.get() else list(_followed.items()):
        try:
            status = os.lstat(path)
        except OSError:
            _followed.pop(path, None)
            if before:
                _send(path, before)
            continue
        if peek.stamp_of(status) == before.stamp if before else status.st_size == 0:
            continue
        now = _followed[path] = peek.read(path)
        if before and not (now and now.data.startswith(before.data)):
            _send(path, before)


def install() -> None:
    ownership.after_acting.append(_follow)
