"""Reports the plugin's native libraries that can reach a host by themselves, which no audit event would show."""

from __future__ import annotations

import contextlib
import mmap
import os
import re
import sys
from pathlib import Path

from .. import ownership
from ..protocol import watchers as report
from .origin import at_exit

LIBRARY = re.compile(r"\.(so(\.\d+)*|dylib)$")
# Among the symbols that it takes from the C library. `connect` itself is too common a word.
RESOLVERS = (b"getaddrinfo\0", b"gethostbyname\0")


def _loaded() -> set[str]:
    """Only Linux lists the libraries that an extension module has brought with it."""
    with contextlib.suppress(OSError):
        return {line.split(maxsplit=5)[-1] for line in os.fsdecode(Path("/proc/self/maps").read_bytes()).splitlines()}
    return {str(getattr(module, "__dict__", {}).get("__file__")) for module in list(sys.modules.values())}


def _report() -> None:
    with ownership.as_watcher():
        for path in sorted(filter(LIBRARY.search, filter(ownership.is_plugin_file, _loaded()))):
            with contextlib.suppress(OSError, ValueError), open(path, "rb") as file:
                code = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
                if any(code.find(name) >= 0 for name in RESOLVERS):
                    report.native_library(name=os.path.basename(path))


def install() -> None:
    at_exit.append(_report)
