"""Counts what the subject holds at this moment."""

from __future__ import annotations

import contextlib
import gc
import logging
import os
import threading
from typing import Any

from . import access, ownership


def _identity(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino


def _open_files() -> list[str]:
    paths = {}
    for path in list(access.opened):
        with contextlib.suppress(OSError):
            if not path.startswith("/dev/"):
                paths[_identity(os.stat(path))] = access.box_path(path)
    found = []
    for name in os.listdir("/dev/fd"):
        with contextlib.suppress(OSError, KeyError):
            found.append(paths[_identity(os.fstat(int(name)))])
    return sorted(found)


def take() -> dict[str, Any]:
    if access.opened:
        gc.collect()
    loggers = [logging.root, *logging.root.manager.loggerDict.values()]
    return {
        "threads": sorted(thread.name for thread in threading.enumerate() if thread in ownership.threads),
        "handlers": sorted(
            f"{type(handler).__name__} on {logger.name}"
            for logger in loggers
            if isinstance(logger, logging.Logger)
            for handler in logger.handlers
            if handler in ownership.handlers
        ),
        "openFiles": _open_files(),
        "allThreads": threading.active_count(),
    }
