"""Generated from harness/model/protocol/races.ts by `npm run protocol`."""

from __future__ import annotations

from typing import Any, Literal, Protocol, TypedDict

from .. import commands


class _RawDispatch(TypedDict, total=False):
    calls: Literal["tool", "command"]


class RawDispatch(_RawDispatch):
    emit: str
    hook: str
    payload: dict[str, Any]


class _Party(TypedDict, total=False):
    workerOf: str


class Party(_Party):
    name: str
    profile: str
    dispatches: list[RawDispatch]


class Leg(TypedDict):
    party: str
    outcome: Literal["stopped", "ended", "blocked", "idle"]
    visit: str | None
    lines: int


class Frame(TypedDict):
    file: str
    line: int
    name: str


class Stack(TypedDict):
    thread: str
    frames: list[Frame]


class Ending(TypedDict):
    legs: list[Leg]
    visits: dict[str, list[str]]
    answers: dict[str, str]
    deadlock: list[Stack]


class _Stop(TypedDict, total=False):
    after: int
    skip: list[str]
    only: list[str]


class Stop(_Stop): ...


class _Move(TypedDict, total=False):
    stop: Stop
    waitMs: float


class Move(_Move):
    party: str


class Commands(Protocol):
    def walk(self, *, parties: list[Party], deadlock_ms: float) -> Ending: ...
    def begin(self, *, parties: list[Party], moves: list[Move]) -> list[Leg]: ...
    def blocked(self, *, thread: str) -> None: ...
    def finish(self, *, order: list[str], deadlock_ms: float) -> Ending: ...
    def play(self, *, before: list[Party], parties: list[Party], moves: list[Move], order: list[str], deadlock_ms: float) -> Ending: ...


def offer(to: Commands) -> None:
    commands.offer("races.walk", "thread", lambda args: to.walk(parties=args["parties"], deadlock_ms=args["deadlockMs"]))
    commands.offer("races.begin", "thread", lambda args: to.begin(parties=args["parties"], moves=args["moves"]))
    commands.offer("races.blocked", "thread", lambda args: to.blocked(thread=args["thread"]))
    commands.offer("races.finish", "thread", lambda args: to.finish(order=args["order"], deadlock_ms=args["deadlockMs"]))
    commands.offer("races.play", "thread", lambda args: to.play(before=args["before"], parties=args["parties"], moves=args["moves"], order=args["order"], deadlock_ms=args["deadlockMs"]))
