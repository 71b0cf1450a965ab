"""Generated from harness/model/protocol/child.ts by `npm run protocol`."""

from __future__ import annotations

from typing import Any, Protocol, TypedDict

from .. import channel, commands


class _Setup(TypedDict, total=False):
    standIns: list[str]


class Setup(_Setup):
    process: int
    port: int
    box: str
    homes: dict[str, str]
    roles: dict[str, str]
    pluginRoots: list[str]
    packagesDir: str | None
    spills: list[str]
    restrained: list[str]


class HermesSetup(TypedDict):
    turns: dict[str, str]
    tools: list[str]
    offersOwnTools: bool
    standIns: dict[str, str]
    hangingCalls: list[str]
    dryResults: dict[str, str]


class SyntheticSetup(TypedDict):
    version: str
    hooks: list[str]
    middleware: list[str]
    abilities: list[str]
    added: dict[str, str]
    configs: dict[str, Any]


class Frame(TypedDict):
    file: str
    line: int
    name: str


class Commands(Protocol):
    def start_hermes(self, *, setup: Setup, hermes: HermesSetup) -> None: ...
    def start_synthetic(self, *, setup: Setup, synthetic: SyntheticSetup) -> None: ...
    def exit(self) -> None: ...


def offer(to: Commands) -> None:
    commands.offer("child.startHermes", "main", lambda args: to.start_hermes(setup=args["setup"], hermes=args["hermes"]))
    commands.offer("child.startSynthetic", "main", lambda args: to.start_synthetic(setup=args["setup"], synthetic=args["synthetic"]))
    commands.offer("child.exit", "main", lambda args: to.exit())


def farewell() -> None:
    channel.report("farewell", {}, {})


def misfit(*, what: str) -> None:
    channel.report("misfit", {"what": what}, {})


def uncaught(*, error: str, frames: list[Frame]) -> None:
    channel.report("uncaught", {"error": error, "frames": frames}, {})
