"""Gives the `truncate` of an open file the audit event that `os.ftruncate` has."""

from __future__ import annotations

import ctypes
import functools
import gc
import io
import sys
from typing import Any

EVENT = "certify.truncate"


def install() -> None:
    original = io.FileIO.truncate

    @functools.wraps(original)
    def truncate(self: io.FileIO, *args: Any) -> int:
        if not self.closed and self.writable():
            sys.audit(EVENT, self.fileno())
        return original(self, *args)

    # Buffered and text files pass the call down to this class, which is built in and so takes no assignment.
    [members] = gc.get_referents(vars(io.FileIO))
    members["truncate"] = truncate
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(io.FileIO))
