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

from . import channel, holds, ownership, payloads, standins
from .host import Host
from .synthetic_plugins import Context, Plugin, import_plugin
from .watch import Callback, Dispatch, current_dispatch, current_emit, parameters_of

logger = logging.getLogger("hermes_cli.plugins")


def preload(depth: str) -> None:
    """This module's own imports are all that is needed."""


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
    def __init__(self, setup: dict[str, Any]) -> None:
        super().__init__(setup)
        self._managers: dict[str, list[Plugin]] = {profile: [] for profile in self.homes}
        self._first_manager: dict[str, str] = {}
        self._open: dict[str, Open] = {}
        self._accepts: dict[int, tuple[Callback, list[str] | None]] = {}
        standins.install(setup, self.watch.profile)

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
        offered = {name: self.setup[name] for name in ("version", "hooks", "middleware")}
        channel.report("host", **offered, canUnload=self.setup["since020"], pid=os.getpid())

    def load(self, name: str, manager: str, profile: str) -> None:
        plugin = Plugin(name, self.setup["roles"].get(name))
        folder = os.path.join(self.homes[profile], "plugins", name)
        suffix = "" if self._first_manager.setdefault(name, manager) == manager else f"__home_{manager}"
        error = None
        with self.in_profile(profile), self.watch.loading(plugin.role) if plugin.role else contextlib.nullcontext():
            self._managers[manager].append(plugin)
            try:
                module = import_plugin(name, folder, suffix, self.setup["since020"])
                if hasattr(module, "register"):
                    module.register(Context(plugin, folder, self.watch, self.setup))
                else:
                    error = "no register() function"
            except Exception as raised:
                error = str(raised)
            if plugin.role:
                channel.report("load", plugin=plugin.role, profile=profile, error=error)

    def unload(self, manager: str, profile: str, only_subject: bool) -> None:
        plugins = self._managers[manager]
        self._accepts.clear()
        for plugin in [each for each in reversed(plugins) if not only_subject or each.role == ownership.SUBJECT]:
            plugins.remove(plugin)
            for unloader in reversed(plugin.unloaders):
                with self.in_profile(profile), ownership.acting_as(plugin.role), contextlib.suppress(Exception):
                    unloader()

    def command(self, manager: str, profile: str, name: str, text: str) -> str | None:
        handlers = [plugin.commands[name] for plugin in self._managers[manager] if name in plugin.commands]
        if not handlers:
            raise LookupError(f"no plugin registered /{name}")
        with self.in_profile(profile), ownership.acting_as(ownership.SUBJECT):
            reply = _settle(handlers[-1](text))
        return None if reply is None else str(reply)

    def _listeners(self, manager: str, hook: str) -> list[Callback]:
        return [callback for plugin in self._managers[manager] for name, callback in plugin.callbacks if name == hook]

    def _invoke(self, hook: str, callback: Callback, payload: dict[str, Any], filters: bool, awaits: bool) -> Any:
        if id(callback) not in self._accepts:
            self._accepts[id(callback)] = callback, parameters_of(callback)["accepts"]
        names = self._accepts[id(callback)][1] if filters else None
        try:
            result = callback(
                **(payload if names is None else {name: payload[name] for name in names if name in payload})
            )
            return {"result": _actionable(_settle(result) if awaits else result), "raised": False}
        except Exception as error:
            logger.warning("A %s callback raised: %s", hook, error)
            return {"result": None, "raised": True}

    def begin(
        self,
        hook: str,
        payload: dict[str, Any],
        manager: str,
        profile: str,
        shape: str = "plain",
        content: list[str] | None = None,
        emit: str | None = None,
    ) -> dict[str, Any]:
        payload = {
            **payloads.shaped(payload, shape, content or []),
            "telemetry_schema_version": standins.SCHEMA_VERSION,
        }
        current_emit.set(emit)
        with self.in_profile(profile):
            dispatch = self.watch.begin(hook, payload, self._listeners(manager, hook))
        holds.reach("dispatch", hook, None, dispatch.call, dispatch.id)
        opened = self._open[dispatch.id] = Open(dispatch, payload, self._listeners(manager, hook))
        return {"dispatch": dispatch.id, "callbacks": [str(id(callback)) for callback in opened.callbacks]}

    def call(self, dispatch: str, index: int, profile: str, filters: bool, awaits: bool) -> Any:
        opened = self._open[dispatch]
        current_dispatch.set(opened.dispatch)
        with self.in_profile(profile):
            return self._invoke(opened.dispatch.hook, opened.callbacks[index], opened.payload, filters, awaits)

    def end(self, dispatch: str) -> None:
        del self._open[dispatch]
        channel.report("dispatch-end", dispatch=dispatch)

    def burst(self, manager: str, filters: bool, awaits: bool, **command: Any) -> None:
        def invoke(hook: str, payload: dict[str, Any]) -> None:
            payload["telemetry_schema_version"] = standins.SCHEMA_VERSION
            callbacks = self._listeners(manager, hook)
            with self.watch.dispatching(hook, payload, callbacks):
                for callback in callbacks:
                    self._invoke(hook, callback, payload, filters, awaits)

        self.emit_through(invoke, **command)


def create(setup: dict[str, Any]) -> Host:
    return SyntheticHost(setup)
