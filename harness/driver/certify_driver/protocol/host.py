"""Generated from harness/model/protocol/host.ts by `npm run protocol`."""

from __future__ import annotations

from typing import Any, Protocol, TypedDict

from .. import channel, commands


class Resources(TypedDict):
    threads: list[str]
    handlers: list[str]
    openFiles: list[str]
    callbacks: dict[str, int]
    allThreads: int


class Emit(TypedDict):
    id: str
    own: dict[str, Any]


class Burst(TypedDict):
    hook: str
    profile: str
    payload: dict[str, Any]
    shape: str
    content: list[str]
    seconds: float
    emits: list[Emit]


class CommandOutcome(TypedDict):
    reply: str | None
    error: str | None


class Frame(TypedDict):
    file: str
    line: int
    name: str


class Commands(Protocol):
    def boot(self) -> None: ...
    def resources(self) -> Resources: ...
    def emit(self, *, burst: Burst) -> bool: ...
    def command(self, *, profile: str, name: str, text: str) -> CommandOutcome: ...


def offer(to: Commands) -> None:
    commands.offer("host.boot", "main", lambda args: to.boot())
    commands.offer("host.resources", "thread", lambda args: to.resources())
    commands.offer("host.emit", "thread", lambda args: to.emit(burst=args["burst"]))
    commands.offer("host.command", "thread", lambda args: to.command(profile=args["profile"], name=args["name"], text=args["text"]))


def host(*, version: str, hooks: list[str], middleware: list[str], can_unload: bool, pid: int) -> None:
    channel.report("host", {"version": version, "hooks": hooks, "middleware": middleware, "canUnload": can_unload, "pid": pid}, {})


def loading(*, plugin: str, profile: str) -> None:
    channel.report("loading", {"plugin": plugin, "profile": profile}, {})


def load(*, plugin: str, profile: str, error: str | None, frames: list[Frame] | None = None) -> None:
    channel.report("load", {"plugin": plugin, "profile": profile, "error": error}, {"frames": frames})


def register(*, plugin: str, profile: str, kind: str, name: str, required: list[str], accepts: list[str] | None, detail: dict[str, Any] | None = None, refused: str | None = None) -> None:
    channel.report("register", {"plugin": plugin, "profile": profile, "kind": kind, "name": name, "required": required, "accepts": accepts}, {"detail": detail, "refused": refused})
