"""Owner-only JSONL. The observer and receipts carry this same file.

No file stays open between writes, and a storage error is a result, not an exception.
"""

from __future__ import annotations

import contextlib
import json
import os
import secrets
import time
from pathlib import Path
from typing import Any

ROTATE_SECONDS = 86_400
_encode = json.JSONEncoder(separators=(",", ":")).encode


def new_writer_id() -> str:
    return f"{os.getpid()}-{secrets.token_hex(4)}"


class Ledger:
    """A writer never appends to another's file, nor after a torn line.

    Every line carries `stamp` and its number in the file. `heading` is the first record of each file.
    """

    def __init__(self, folder: Path, writer: str, stamp: dict[str, Any], heading: dict[str, Any] | None = None) -> None:
        self.failing = False
        self._folder, self._writer, self._stamp, self._heading = folder, writer, stamp, heading
        self._part = 0
        self._start_file()

    def append(self, records: list[dict[str, Any]]) -> int:
        """Returns how many of the records were stored whole."""
        if self._size and (time.time() - self._born > ROTATE_SECONDS or not self._is_as_left()):
            self._start_file()
        heading = [{**self._heading, "at": time.time()}] if self._heading and not self._size else []
        data = "".join(
            _encode({**self._stamp, "seq": seq, **record}) + "\n"
            for seq, record in enumerate(heading + records, self._lines + 1)
        ).encode()
        written = write_private(self._path, os.O_APPEND, data)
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


def write_private(path: Path, flags: int, data: bytes) -> int:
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
