"""Generated from harness/model/protocol/holds.ts by `npm run protocol`."""

from __future__ import annotations

from typing import Protocol

from .. import channel, commands


class Commands(Protocol):
    def arm(self, *, step: str, hook: str, plugin: str, at: str, blocked: bool, call: str | None = None) -> None: ...
    def release(self, *, step: str) -> None: ...


def offer(to: Commands) -> None:
    commands.offer("holds.arm", "at-once", lambda args: to.arm(step=args["step"], hook=args["hook"], plugin=args["plugin"], at=args["at"], blocked=args["blocked"], call=args.get("call")))
    commands.offer("holds.release", "at-once", lambda args: to.release(step=args["step"]))


def held(*, step: str, dispatch: str | None = None) -> None:
    channel.report("held", {"step": step}, {"dispatch": dispatch})


def released(*, step: str) -> None:
    channel.report("released", {"step": step}, {})
