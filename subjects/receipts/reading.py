"""One pass over a profile's receipts, newest file first, within a limit."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

MAX_BYTES = 64_000_000


class Reading:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.bad_lines = self.sequence_breaks = self.unread_files = 0

    def __iter__(self) -> Iterator[dict[str, Any]]:
        budget = MAX_BYTES
        for _, size, path in sorted(self._files(), reverse=True):
            if budget <= 0:
                self.unread_files += 1
                continue
            budget -= size
            try:
                yield from self._records(path)
            except OSError:
                self.unread_files += 1

    def _files(self) -> Iterator[tuple[float, int, Path]]:
        for path in self._folder.glob("*/*.jsonl"):
            with contextlib.suppress(OSError):
                status = path.stat()
                yield status.st_mtime, status.st_size, path

    def _records(self, path: Path) -> Iterator[dict[str, Any]]:
        expected = 1
        with path.open("rb") as lines:
            for line in lines:
                try:
                    record = json.loads(line)
                except (ValueError, RecursionError):
                    record = None
                if not isinstance(record, dict) or not isinstance(record.get("seq"), int):
                    self.bad_lines += 1
                    expected += 1
                    continue
                self.sequence_breaks += record["seq"] != expected
                expected = record["seq"] + 1
                yield record
