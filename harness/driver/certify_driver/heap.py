"""Weighs the live Python objects. Unlike the size of the process, that does not depend on the allocator."""

from __future__ import annotations

import contextlib
import gc
import sys
from collections import Counter
from typing import cast

from .watchers import databases


def size_of(value: object) -> int:
    return sys.getsizeof(value) + databases.bytes_in_memory(value)


def _parts(wholes: list[object]) -> list[object]:
    parts = gc.get_referents(*wholes)
    for each in wholes:
        if issubclass(type(each), dict):  # The collector passes over keys that are all text.
            parts.extend(dict.keys(cast("dict[object, object]", each)))
    return parts


def weigh() -> Counter[str]:
    """Bytes by type. What was frozen before the fork is older than the plugin, and is left out."""
    gc.collect()
    sizes: Counter[type] = Counter()
    seen: set[int] = set()
    waiting = gc.get_objects()
    while waiting:
        for each in waiting:
            with contextlib.suppress(Exception):  # A class may have a __sizeof__ of its own.
                sizes[type(each)] += size_of(each)
        # The collector does not list text, bytes, numbers, or containers that hold only those.
        found = {id(each): each for each in _parts(waiting) if not gc.is_tracked(each)}
        waiting = [each for identity, each in found.items() if identity not in seen]
        seen.update(found)
    named: Counter[str] = Counter()
    for kind, size in sizes.items():
        named[kind.__name__] += size
    return named
