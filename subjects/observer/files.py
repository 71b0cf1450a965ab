"""Owner-only files. None stays open between writes, and a storage error is a result, not an exception."""

from __future__ import annotations

import contextlib
import json
import os
import re
import time
from pathlib import Path
from typing import Any

SCHEMA = "hermes-certify.observer.v1"
ROTATE_SECONDS = 86_400
OWN_STEM = re.compile(r"\d+-[0-9a-f]{8}(-\d+)?")
_encode = json.JSONEncoder(separators=(",", ":")).encode


class Ledger:
    """A writer never appends to another's file, nor after a torn line. Each file starts with a capability record."""

    def __init__(self, folder: Path, writer: str, profile_scope: str, about: dict[str, Any]) -> None:
        self.failing = False
        self._folder, self._writer, self._profile_scope, self._about = folder, writer, profile_scope, about
        self._part = 0
        self._start_file()

    def append(self, records: list[dict[str, Any]]) -> int:
        """Returns how many of the records were stored whole."""
        if self._size and (time.time() - self._born > ROTATE_SECONDS or not self._is_as_left()):
            self._start_file()
        heading = [] if self._size else [{"event": "capability", "at": time.time(), **self._about}]
        data = "".join(
            _encode({"schema": SCHEMA, "seq": seq, "profile_scope": self._profile_scope, **record}) + "\n"
            for seq, record in enumerate(heading + records, self._lines + 1)
        ).encode()
        written = _write(self._path, os.O_APPEND, data)
        lines = data.count(b"\n", 0, written)
        self._size += written
        self._lines += lines
        self.failing = written < len(data)
        if self.failing and written:
            self._start_file()
        return max(0, lines - len(heading))

    def _start_file(self) -> None:
        self._part += 1
        self._path = self._folder / f"{self._writer}-{self._part}.jsonl"
        self._born = time.time()
        self._size = self._lines = 0

    def _is_as_left(self) -> bool:
        try:
            return self._path.stat().st_size == self._size
        except OSError:
            return False


def replace_json(path: Path, document: dict[str, Any]) -> bool:
    draft = path.with_suffix(".tmp")
    data = (_encode(document) + "\n").encode()
    with contextlib.suppress(OSError):
        if _write(draft, os.O_TRUNC, data) == len(data):
            draft.replace(path)
            return True
        draft.unlink()
    return False


def prune(folder: Path, suffix: str, before: float) -> None:
    with contextlib.suppress(OSError):
        for path in folder.iterdir():
            with contextlib.suppress(OSError):
                if path.suffix in (suffix, ".tmp") and OWN_STEM.fullmatch(path.stem) and path.lstat().st_mtime < before:
                    path.unlink()


def _write(path: Path, flags: int, data: bytes) -> int:
    """Returns how many bytes were written. It makes the plugin's two folders, but never a deleted home."""
    written = 0
    with contextlib.suppress(OSError):
        for folder in (path.parent.parent, path.parent):
            folder.mkdir(mode=0o700, exist_ok=True)
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0) | flags, 0o600)
        try:
            while written < len(data):
                written += os.write(descriptor, data[written:])
        finally:
            os.close(descriptor)
    return written
