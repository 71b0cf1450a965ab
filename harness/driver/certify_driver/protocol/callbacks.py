"""Generated from harness/model/protocol/callbacks.ts by `npm run protocol`."""

from __future__ import annotations

from typing import Any, Literal, TypedDict

from .. import channel


class Frame(TypedDict):
    file: str
    line: int
    name: str


class SlowLine(TypedDict):
    file: str
    line: int
    ms: int


def dispatch(*, id: str, hook: str, profile: str, thread: str, listeners: list[str], names: list[str], values: dict[str, Any], canaries: dict[str, list[str]], bytes: dict[str, int], emit: str | None = None) -> None:
    channel.report("dispatch", {"id": id, "hook": hook, "profile": profile, "thread": thread, "listeners": listeners, "names": names, "values": values, "canaries": canaries, "bytes": bytes}, {"emit": emit})


def dispatch_end(*, dispatch: str) -> None:
    channel.report("dispatch-end", {"dispatch": dispatch}, {})


def enter(*, id: str, dispatch: str, plugin: str, profile: str, thread: str, names: list[str]) -> None:
    channel.report("enter", {"id": id, "dispatch": dispatch, "plugin": plugin, "profile": profile, "thread": thread, "names": names}, {})


def leave(*, enter: str, outcome: Literal["returned", "raised", "awaitable"], detail: str | None = None, mutated: list[str], wall_ms: float, cpu_ms: float, frames: list[Frame] | None = None) -> None:
    channel.report("leave", {"enter": enter, "outcome": outcome, "mutated": mutated, "wallMs": wall_ms, "cpuMs": cpu_ms}, {"detail": detail, "frames": frames})


def awaited(*, enter: str, outcome: Literal["returned", "raised"], detail: str | None = None, frames: list[Frame] | None = None) -> None:
    channel.report("awaited", {"enter": enter, "outcome": outcome}, {"detail": detail, "frames": frames})


def register_place(*, kind: str, name: str, frames: list[Frame], defined: Frame | None = None) -> None:
    channel.report("register-place", {"kind": kind, "name": name, "frames": frames}, {"defined": defined})


def source(*, file: str, lines: list[int]) -> None:
    channel.report("source", {"file": file, "lines": lines}, {})


def lines(*, ran: dict[str, list[int]], slowest: SlowLine | None = None) -> None:
    channel.report("lines", {"ran": ran}, {"slowest": slowest})
