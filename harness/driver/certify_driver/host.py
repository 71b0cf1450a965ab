"""The commands that both hosts obey."""

from __future__ import annotations

import contextlib
import os
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from typing import Any

from . import calls, channel, clocks, commands, life, ownership, payloads
from .protocol import host as protocol
from .protocol import life as life_protocol
from .protocol.child import Setup
from .watch import Callback, Watch, current_emit, plugin_of
from .watchers import resources


class Host(ABC):
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.homes = {name: os.path.join(setup["box"], home) for name, home in setup["homes"].items()}
        self._profiles = {home: name for name, home in self.homes.items()}
        self.watch = Watch(setup["process"], self._profile)
        calls.install(setup, self.watch.profile)

    def _profile(self) -> str:
        home = self.home()
        return self._profiles.get(home, home)

    def offer(self) -> None:
        protocol.offer(self)
        life_protocol.offer(life.Life(self))

    @abstractmethod
    def boot(self) -> None: ...

    @abstractmethod
    def home(self) -> str:
        """What `get_hermes_home()` gives on this thread."""

    @abstractmethod
    def in_profile(self, profile: str) -> contextlib.AbstractContextManager[None]: ...

    @abstractmethod
    def callbacks(self) -> Iterator[tuple[str, object]]:
        """Every registered hook and middleware callback."""

    @abstractmethod
    def invoke(self, hook: str, payload: dict[str, Any]) -> None:
        """Dispatches a hook or middleware in the current profile."""

    @abstractmethod
    def slash_command(self, name: str) -> Callback | None:
        """What answers a slash command in the current profile, with any result awaited."""

    def resources(self) -> protocol.Resources:
        callbacks = list(self.callbacks())
        self.watch.forget(callback for _, callback in callbacks)
        return resources.take(Counter(hook for hook, callback in callbacks if plugin_of(callback) == ownership.SUBJECT))

    def emit(self, *, burst: protocol.Burst) -> bool:
        hook = burst["hook"]
        if not self.setup["pluginRoots"] and hook not in dict(self.callbacks()):
            return True  # A control in which nothing listens.
        channel.in_burst.set(len(burst["emits"]) > 1)
        allowance = clocks.Allowance(burst["seconds"])
        with self.in_profile(burst["profile"]):
            for emit in burst["emits"]:
                if allowance.is_spent():
                    return False
                current_emit.set(emit["id"])
                self.invoke(
                    hook, payloads.shaped({**burst["payload"], **emit["own"]}, burst["shape"], burst["content"])
                )
        return True

    def command(self, *, profile: str, name: str, text: str) -> protocol.CommandOutcome:
        with self.in_profile(profile):
            handler = self.slash_command(name)
            if handler is None:
                return {"reply": None, "error": f"no plugin registered /{name}"}
            try:
                reply = handler(text)
            except (Exception, SystemExit) as error:
                return {"reply": None, "error": commands.error_text(error)}
        return {"reply": None if reply is None else str(reply), "error": None}
