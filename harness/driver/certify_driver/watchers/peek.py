"""Reads a file that the plugin may be using, and leaves its locks as they are."""

from __future__ import annotations

import contextlib
import fcntl
import os
import stat
import subprocess
from typing import Any, NamedTuple

from .. import ownership
from . import audit, copies

# One more than is kept, so that a larger file is reported as too large.
LIMIT = copies.MAX_BYTES_EACH + 1


class Version(NamedTuple):
    stamp: tuple[int, int]
    data: bytes
    mode: int


databases: set[str] = set()
_locked: set[int] = set()


def stamp_of(status: os.stat_result) -> tuple[int, int]:
    return status.st_size, status.st_mtime_ns


def _bytes_of(path: str, status: os.stat_result) -> bytes:
    # To close any descriptor of a file drops this process's POSIX locks on it, so another process reads those.
    if path in databases or status.st_ino in _locked:
        return subprocess.run(["head", "-c", str(LIMIT), path], capture_output=True, check=False).stdout
    with open(path, "rb") as file:
        return file.read(min(status.st_size, LIMIT))


def read(path: str) -> Version | None:
    with ownership.as_watcher(), contextlib.suppress(OSError):
        status = os.lstat(path)
        if stat.S_ISREG(status.st_mode) and status.st_size > 0:
            return Version(stamp_of(status), _bytes_of(path, status), stat.S_IMODE(status.st_mode))
    return None


def _audit(event: str, args: tuple[Any, ...]) -> None:
    locks = event == "fcntl.lockf" or args[1] in (fcntl.F_SETLK, fcntl.F_SETLKW)
    if locks and ownership.by_plugin():
        with contextlib.suppress(OSError):
            _locked.add(os.fstat(args[0]).st_ino)


def install() -> None:
    audit.listen(["fcntl.lockf", "fcntl.fcntl"], _audit)
