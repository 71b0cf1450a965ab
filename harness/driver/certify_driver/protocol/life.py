"""Generated from harness/model/protocol/life.ts by `npm run protocol`."""

from __future__ import annotations

from typing import Any, Protocol, TypedDict

from .. import channel, commands


class Replayed(TypedDict):
    id: str
    hook: str
    own: dict[str, Any]


class Frame(TypedDict):
    file: str
    line: int
    name: str


class Table(TypedDict):
    id: int
    name: str
    entries: int
    place: Frame


class Commands(Protocol):
    def replay(self, *, profile: str, templates: dict[str, str], emits: list[Replayed]) -> int: ...
    def settle(self, *, seconds: float) -> None: ...
    def go_on(self, *, step: str | None) -> None: ...
    def await_stop(self, *, seconds: float) -> bool: ...
    def weigh(self, *, step: str, turns: int) -> None: ...
    def idle(self, *, step: str, seconds: float) -> None: ...
    def locate(self) -> None: ...


def offer(to: Commands) -> None:
    commands.offer("life.replay", "thread", lambda args: to.replay(profile=args["profile"], templates=args["templates"], emits=args["emits"]))
    commands.offer("life.settle", "thread", lambda args: to.settle(seconds=args["seconds"]))
    commands.offer("life.goOn", "at-once", lambda args: to.go_on(step=args["step"]))
    commands.offer("life.awaitStop", "thread", lambda args: to.await_stop(seconds=args["seconds"]))
    commands.offer("life.weigh", "thread", lambda args: to.weigh(step=args["step"], turns=args["turns"]))
    commands.offer("life.idle", "thread", lambda args: to.idle(step=args["step"], seconds=args["seconds"]))
    commands.offer("life.locate", "at-once", lambda args: to.locate())


def heap(*, step: str, turns: int, bytes: int, by_type: dict[str, int], by_holder: dict[str, int] | None = None, tables: list[Table] | None = None) -> None:
    channel.report("heap", {"step": step, "turns": turns, "bytes": bytes, "byType": by_type}, {"byHolder": by_holder, "tables": tables})


def callback_read(*, enter: str, bytes: int) -> None:
    channel.report("callback-read", {"enter": enter, "bytes": bytes}, {})


def callback_held_up(*, enter: str, own_ms: float, any_ms: float) -> None:
    channel.report("callback-held-up", {"enter": enter, "ownMs": own_ms, "anyMs": any_ms}, {})


def idled(*, step: str, cpu_ms: float, own_ms: float) -> None:
    channel.report("idled", {"step": step, "cpuMs": cpu_ms, "ownMs": own_ms}, {})


def strays_unseen() -> None:
    channel.report("strays-unseen", {}, {})


def load_time(*, plugin: str, profile: str, own_ms: float) -> None:
    channel.report("load-time", {"plugin": plugin, "profile": profile, "ownMs": own_ms}, {})


def stuck(*, thread: str, frames: list[Frame]) -> None:
    channel.report("stuck", {"thread": thread, "frames": frames}, {})
