"""Turns what a plugin passes as a path into what the harness calls it."""

from __future__ import annotations

import fcntl
import os
import re
import sys

_box = ""


def install(box: str) -> None:
    global _box
    _box = box


def in_box(path: str) -> str:
    return os.path.join(_box, path)


def box_path(path: str) -> str:
    return path[len(_box) + 1 :] if path.startswith(f"{_box}/") else path


def temporary_in(text: str) -> set[str]:
    """The files in the box's temporary folder that a command line names."""
    return set(re.findall(re.escape(in_box("tmp/")) + r"[\w.-]*\w", text))


def of_descriptor(descriptor: int) -> str | None:
    """A pipe or a socket has none."""
    try:
        if sys.platform == "darwin":
            path = os.fsdecode(fcntl.fcntl(descriptor, fcntl.F_GETPATH, bytes(1024)).rstrip(b"\0"))
        else:
            path = os.readlink(f"/proc/self/fd/{descriptor}")
    except OSError:
        return None
    return path if path.startswith("/") else None


def _name_of(descriptor: int) -> str | None:
    path = of_descriptor(descriptor)
    return path if path and os.path.lexists(path) else None


def absolute(path: object, folder: int | None = None) -> str | None:
    """`folder` is the descriptor that a relative path starts from. A device is no place to keep anything."""
    if not isinstance(path, (str, bytes, os.PathLike)):
        return None
    start = "" if folder is None or folder < 0 else of_descriptor(folder)
    if start is None:
        return None
    full = os.path.abspath(os.path.join(start, os.fsdecode(path)))
    return None if full.startswith("/dev/") and not full.startswith("/dev/shm/") else full


def entry(path: object, folder: int | None = None) -> str | None:
    """The entry itself, by path or descriptor, and not what it may link to."""
    full = _name_of(path) if isinstance(path, int) else absolute(path, folder)
    return full and os.path.join(os.path.realpath(os.path.dirname(full)), os.path.basename(full))
