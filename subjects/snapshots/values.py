"""Bounded handling of values that a model or a tool controls. Each reference plugin carries this same file."""

from __future__ import annotations

import json
from typing import Any

MAX_LABEL_CHARS = 256
MAX_DEPTH = 64
MAX_NODES = 10_000
MAX_CHARS = 8_000_000


class Unmeasurable(Exception):
    """Too large, too deep, cyclic, or not JSON."""


def label(value: object) -> str | None:
    """An id, a name or a status word."""
    return value if isinstance(value, str) and 0 < len(value) <= MAX_LABEL_CHARS and value.isprintable() else None


def number(value: object) -> float | None:
    """A count, a duration or a time. NaN and infinity fail the comparison."""
    return value if isinstance(value, (int, float)) and not isinstance(value, bool) and 0 <= value < 2**53 else None


def flag(value: object) -> bool | None:
    return value if isinstance(value, bool) else None


def present(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def utf8(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


class Frozen:
    """A JSON value as it was when the callback ran. Containers are copied; strings cannot change and are shared."""

    __slots__ = ("_nodes", "chars", "value")

    def __init__(self, value: object, max_nodes: int, max_chars: int) -> None:
        self.chars = 0
        self._nodes = max_nodes
        try:
            self.value = self._copy(value, MAX_DEPTH)
        except RuntimeError as error:  # Another thread changed it, or the caller's stack is nearly full.
            raise Unmeasurable from error
        if self.chars > max_chars:
            raise Unmeasurable

    def encode(self) -> bytes:
        """Compact JSON, with sorted keys so that equal values give equal bytes."""
        return utf8(json.dumps(self.value, ensure_ascii=False, separators=(",", ":"), sort_keys=True))

    def _copy(self, value: object, depth: int) -> Any:
        if isinstance(value, str):
            self.chars += len(value)
            return value
        if value is None or isinstance(value, float) or (isinstance(value, int) and value.bit_length() <= 256):
            return value
        if not isinstance(value, (dict, list, tuple)):
            raise Unmeasurable
        self._nodes -= len(value)
        if depth == 0 or self._nodes < 0:
            raise Unmeasurable
        self.chars += 8 * len(value)
        if not isinstance(value, dict):
            return [self._copy(item, depth - 1) for item in value]
        copy = {}
        for key, item in value.items():
            if not isinstance(key, str):
                raise Unmeasurable
            self.chars += len(key)
            copy[key] = self._copy(item, depth - 1)
        return copy


def freeze(value: object, max_nodes: int = MAX_NODES, max_chars: int = MAX_CHARS) -> Frozen | None:
    try:
        return Frozen(value, max_nodes, max_chars)
    except Unmeasurable:
        return None
