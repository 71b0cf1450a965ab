"""Weighs what each of the plugin's own variables holds, so that a leak can be traced to one."""

from __future__ import annotations

import contextlib
import gc
from collections import Counter
from collections.abc import Iterator
from types import FrameType, FunctionType, MethodType, ModuleType

from . import heap, own_code

MAX_HOLDERS = 12
# Only these modules' containers are followed. Any other object may lead to all of Hermes.
CONTAINERS = {"builtins", "collections", "functools", "queue", "sqlite3", "types", "_io", "_queue"}
CODE = (ModuleType, type, FunctionType, MethodType, FrameType)


def _variables() -> Iterator[tuple[str, object]]:
    """Globals as `FILE:NAME`, and the attributes of the plugin's classes and their instances as `FILE:CLASS.NAME`."""
    classes: dict[int, str] = {}
    for path, module in own_code.modules().items():
        file = own_code.file_of(path)
        for name, value in list(vars(module).items()):
            if issubclass(type(value), type) and vars(value).get("__module__") == module.__name__:
                classes[id(value)] = f"{file}:{name}"
            elif not name.startswith("__"):
                yield f"{file}:{name}", value
    for each in gc.get_objects() if classes else ():
        if owner := classes.get(id(each)) or classes.get(id(type(each))):
            with contextlib.suppress(Exception):  # It has slots, or a __dict__ of its own making.
                yield from [(f"{owner}.{name}", value) for name, value in list(vars(each).items())]


def _size(value: object, seen: set[int]) -> int:
    size, waiting = 0, [value]
    while waiting:
        each = waiting.pop()
        kind = type(each)
        if id(each) in seen or issubclass(kind, CODE) or str(kind.__module__) not in CONTAINERS:
            continue
        seen.add(id(each))
        size += heap.size_of(each)
        waiting.extend(gc.get_referents(each))
        if isinstance(each, dict):  # The collector passes over keys that are all text.
            waiting.extend(dict.keys(each))
    return size


def weigh() -> dict[str, int]:
    """Bytes by variable, for those that hold most. What two of them share counts for the first."""
    sizes: Counter[str] = Counter()
    seen: set[int] = set()
    for name, value in _variables():
        sizes[name] += _size(value, seen)
    return dict(sizes.most_common(MAX_HOLDERS))
