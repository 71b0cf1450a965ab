"""The commands that this process obeys."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypedDict


class Request(TypedDict):
    id: int | None
    """None where no reply is wanted."""
    op: str
    args: dict[str, Any]
    thread: str | None


class Command(NamedTuple):
    runs: str
    obey: Callable[[dict[str, Any]], object]


offered: dict[str, Command] = {}


def offer(op: str, runs: str, obey: Callable[[dict[str, Any]], object]) -> None:
    offered[op] = Command(runs, obey)


def error_text(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"
