"""Runs a plugin's own code with no Hermes. What is called, when and on which thread is decided by the harness."""

from __future__ import annotations

import asyncio
import contextlib
import inspect
import logging
import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .. import calls, holds, ownership, payloads
from ..host import Host
from ..protocol import callbacks as callbacks_report
from ..protocol import host as host_report
from ..protocol import synthetic as protocol
from ..protocol.child import Setup, SyntheticSetup
from ..watch import Callback, Dispatch, current_dispatch, current_emit, parameters_of
from . import standins
from .plugins import Context, Plugin, import_plugin

logger = logging.getLogger("hermes_cli.plugins")


@dataclass
class Open:
    dispatch: Dispatch
    payload: dict[str, Any]
    callbacks: list[Callback]


def _settle(result: Any) -> Any:
    async def wait() -> Any:
        return await result

    return asyncio.run(wait()) if inspect.isawaitable(result) else result


def _actionable(result: object) -> object:
    if isinstance(result, dict):
        return {key: result[key] for key in ("action", "message") if isinstance(result.get(key), str)}
    return result if isinstance(result, str) else None


class SyntheticHost(Host):
    def __init__(self, setup: Setup, pin: SyntheticSetup) -> None:
        super().__init__(setup)
        self._pin = pin
        self._manager_of: dict[str, str] = {}
        self._filters = self._awaits = False
        self._managers: dict[str, list[Plugin]] = {profile: [] for profile in self.homes}
        self._first_manager: dict[str, str] = {}
        self._open: dict[str, Open] = {}
        self._accepts: dict[int, tuple[Callback, list[str] | None]] = {}
        standins.install(pin, self.watch.profile)

    def offer(self) -> None:
        super().offer()
        protocol.offer(self)

    def rules(self, *, managers: dict[str, str], filters: bool, awaits: bool) -> None:
        self._manager_of, self._filters, self._awaits = managers, filters, awaits

    def home(self) -> str:
        return standins.home_override.get() or os.environ["HERMES_HOME"]

    @contextlib.contextmanager
    def in_profile(self, profile: str) -> Iterator[None]:
        home = self.homes[profile]
        token = standins.home_override.set(None if home == os.environ["HERMES_HOME"] else home)
        try:
            yield
        finally:
            standins.home_override.reset(token)

    def callbacks(self) -> Iterator[tuple[str, object]]:
        return (each for plugins in self._managers.values() for plugin in plugins for each in plugin.callbacks)

    def boot(self) -> None:
        logs = standins.home() / "logs"
        logs.mkdir(exist_ok=True)
        logging.basicConfig(filename=logs / "agent.log", level=logging.INFO, errors="backslashreplace")
        pin = self._pin
        host_report.host(
            version=pin["version"],
            hooks=pin["hooks"],
            middleware=pin["middleware"],
            can_unload="unload" in pin["abilities"],
            pid=os.getpid(),
        )

    def load(self, name: str, manager: str, profile: str) -> None:
        plugin = Plugin(name, self.setup["roles"].get(name))
        folder = os.path.join(self.homes[profile], "plugins", name)
        suffix = "" if self._first_manager.setdefault(name, manager) == manager else f"__home_{manager}"
        error = None
        with self.in_profile(profile), self.watch.loading(plugin.role) if plugin.role else contextlib.nullcontext():
            self._managers[manager].append(plugin)
            try:
                module = plugin.module = import_plugin(name, folder, suffix, "reimport" in self._pin["abilities"])
                if hasattr(module, "register"):
                    module.register(Context(plugin, folder, self.watch, self._pin))
                else:
                    error = "no register() function"
            except Exception as raised:
                error = str(raised)
            if plugin.role:
                host_report.load(plugin=plugin.role, profile=profile, error=error)

    def unload(self, manager: str, profile: str, only_tested: bool) -> None:
        plugins = self._managers[manager]
        self._accepts.clear()
        for plugin in [each for each in reversed(plugins) if not only_tested or each.role == ownership.SUBJECT]:
            plugins.remove(plugin)
            for unloader in reversed(plugin.unloaders):
                with self.in_profile(profile), ownership.acting_as(plugin.role), contextlib.suppress(Exception):
                    unloader()

    def _listeners(self, manager: str, hook: str) -> list[Callback]:
        return [callback for plugin in self._managers[manager] for name, callback in plugin.callbacks if name == hook]

    def slash_command(self, name: str) -> Callback | None:
        plugins = self._managers[self._manager_of[self.watch.profile()]]
        handlers = [plugin.commands[name] for plugin in plugins if name in plugin.commands]
        if not handlers:
            return None
        handler = calls.watched("command", name, handlers[-1])
        return lambda text: _settle(handler(text))

    def _call(self, hook: str, callback: Callback, payload: dict[str, Any]) -> protocol.Outcome:
        if id(callback) not in self._accepts:
            self._accepts[id(callback)] = callback, parameters_of(callback).accepts
        is_hook = hook not in self._pin["middleware"]
        names = self._accepts[id(callback)][1] if is_hook and self._filters else None
        payload = {**self._pin["added"], **payload}
        try:
            result = callback(
                **(payload if names is None else {name: payload[name] for name in names if name in payload})
            )
            return {"result": _actionable(_settle(result) if is_hook and self._awaits else result), "raised": False}
        except Exception as error:
            logger.warning("A %s callback raised: %s", hook, error)
            return {"result": None, "raised": True}

    def begin(
        self, hook: str, payload: dict[str, Any], manager: str, profile: str, raw: protocol.Raw | None = None
    ) -> protocol.Begun:
        payload = payloads.shaped(payload, raw["shape"], raw["content"]) if raw else payloads.revive(payload)
        current_emit.set(raw["emit"] if raw else None)
        with self.in_profile(profile):
            dispatch = self.watch.begin(hook, payload, self._listeners(manager, hook))
        holds.reach("dispatch", hook, None, dispatch.call, dispatch.id, dispatch.is_blocked)
        opened = self._open[dispatch.id] = Open(dispatch, payload, self._listeners(manager, hook))
        return {"dispatch": dispatch.id, "callbacks": [str(id(callback)) for callback in opened.callbacks]}

    def call(self, dispatch: str, index: int, profile: str) -> protocol.Outcome:
        opened = self._open[dispatch]
        current_dispatch.set(opened.dispatch)
        with self.in_profile(profile):
            return self._call(opened.dispatch.hook, opened.callbacks[index], opened.payload)

    def end(self, dispatch: str) -> None:
        del self._open[dispatch]
        callbacks_report.dispatch_end(dispatch=dispatch)

    def invoke(self, hook: str, payload: dict[str, Any]) -> None:
        callbacks = self._listeners(self._manager_of[self.watch.profile()], hook)
        with self.watch.dispatching(hook, payload, callbacks):
            for callback in callbacks:
                self._call(hook, callback, payload)
