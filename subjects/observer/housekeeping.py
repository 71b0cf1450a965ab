"""Replacing the health file, and deleting what is past retention."""

from __future__ import annotations

import contextlib
import json
import os
import re
from pathlib import Path
from typing import Any

from .ledger import write_private

OWN_STEM = re.compile(r"\d+-[0-9a-f]{8}(-\d+)?")


def replace_json(path: Path, document: dict[str, Any]) -> bool:
    draft = path.with_suffix(".tmp")
    data = (json.dumps(document) + "\n").encode()
    with contextlib.suppress(OSError):
        if write_private(draft, os.O_TRUNC, data) == len(data):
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
