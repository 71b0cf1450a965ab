"""Which profile an event belongs to. Each reference plugin carries this same file, so that it installs alone."""

from __future__ import annotations

import hashlib
import os
import threading
from pathlib import Path
from typing import Any

from hermes_constants import get_hermes_home  # type: ignore[import-not-found,unused-ignore]

MAX_CHILDREN = 4096


def profile_scope(home: Path) -> str:
    """Names a profile without giving its path."""
    return hashlib.sha256(os.fsencode(os.path.realpath(home))).hexdigest()[:16]


class Homes:
    """One process can serve several profiles, so the home is asked for in every callback.

    Hermes 0.19.0 shows a subagent's callbacks the launch profile's home. A subagent therefore keeps its parent's.
    """

    def __init__(self) -> None:
        self._children: dict[str, Path] = {}
        self._lock = threading.Lock()

    def resolve(self, session_id: object) -> Path:
        inherited = self._children.get(session_id) if isinstance(session_id, str) else None
        return inherited or get_hermes_home()

    def adopt(self, parent_session_id: object = None, child_session_id: object = None, **_: Any) -> None:
        """The `subagent_start` callback."""
        if not isinstance(child_session_id, str) or not child_session_id:
            return
        with self._lock:
            self._children[child_session_id] = self.resolve(parent_session_id)
            if len(self._children) > MAX_CHILDREN:
                del self._children[next(iter(self._children))]
