"""The threads that stand for Hermes's in a race."""

from __future__ import annotations

import contextvars
import queue
import threading
from collections.abc import Callable

from .. import channel, payloads
from ..hermes.tool_dispatch import call_tool
from ..host import Host
from ..protocol.races import Party, RawDispatch
from ..watch import current_emit
from . import runners


class Parties:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._lanes: dict[str, tuple[threading.Thread, queue.SimpleQueue[Callable[[], None]]]] = {}
        self._contexts: dict[str, contextvars.Context] = {}
        self.visits: dict[str, list[str]] = {}
        self.answers: dict[str, str] = {}
        self.failure: BaseException | None = None

    def start(self, party: Party, runner: runners.Runner) -> None:
        name = party["name"]
        if name not in self._lanes:
            work: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
            self._lanes[name] = threading.Thread(target=_serve, args=(work,), name=f"race-{name}", daemon=True), work
            self._lanes[name][0].start()
        context = self._contexts.setdefault(name, contextvars.Context())
        if "workerOf" in party:
            context = self._contexts.get(party["workerOf"], context).copy()
        runner.thread, work = self._lanes[name]
        work.put(lambda: context.run(self._dispatch, party, runner))

    def _dispatch(self, party: Party, runner: runners.Runner) -> None:
        runners.current.set(runner)
        channel.in_burst.set(True)
        try:
            with self._host.in_profile(party["profile"]):
                for dispatch in party["dispatches"]:
                    runner.begin_dispatch()
                    self._make(dispatch, party["profile"])
                    self.visits[dispatch["emit"]] = list(runner.visits)
        except BaseException as error:  # Hermes lets a callback's SystemExit through.
            self.failure = error
        runner.end()

    def _make(self, dispatch: RawDispatch, profile: str) -> None:
        emit, name, payload = dispatch["emit"], dispatch["hook"], payloads.revive(dispatch["payload"])
        current_emit.set(None if "calls" in dispatch else emit)
        if "calls" not in dispatch:
            self._host.invoke(name, payload)
        elif dispatch["calls"] == "tool":
            self.answers[emit] = payloads.text_of(call_tool(name, **payload))
        else:
            self.answers[emit] = self._host.command(profile=profile, name=name, **payload)["reply"] or ""


def _serve(work: queue.SimpleQueue[Callable[[], None]]) -> None:
    while True:
        work.get()()
