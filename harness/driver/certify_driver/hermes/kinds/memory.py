"""Memory providers, which a loader of their own loads for each session."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ... import calls, ownership
from ...protocol import host as report
from .. import call_sites, logs
from ..host import HermesHost
from ..internals import AfterImport, around, need
from .bundled import adopt
from .tools import is_tool_result, tool_detail

KIND = "memory_provider"
LOADER = "plugins.memory"


def is_text(result: object) -> bool:
    return result is None or isinstance(result, str)


def watch_tools(host: HermesHost, provider: object, base: type, toolset: str) -> None:
    """A provider's tools never reach the registry: it lists them, and one method answers them all."""

    def listed(original: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        schemas = original(*args, **kwargs)
        for schema in schemas if isinstance(schemas, list) else []:
            name = schema.get("function", schema).get("name") if isinstance(schema, dict) else None
            if isinstance(name, str) and name not in host.plugins.tools:
                host.plugins.registered("tool", name, tool_detail(schema, toolset))
        return schemas

    def name_of(_: object, *args: Any, **kwargs: Any) -> str:
        return str([*args, *kwargs.values()][0])

    for owner, method, function in calls.overrides(provider, base):
        if method == "handle_tool_call":
            setattr(owner, method, calls.watched("tool", name_of, function, accepts=is_tool_result, awaits="never"))
        elif method == "get_tool_schemas" and not getattr(function, "certify_watched", False):
            around(owner, method, listed)


class Memory:
    def __init__(self, host: HermesHost) -> None:
        self._host = host
        self._notes: list[str] = []
        self._is_loading = False

    def patch(self, loader: Any) -> None:
        around(loader, "load_memory_provider", self._load)
        if hasattr(loader, "discover_plugin_cli_commands"):
            around(loader, "discover_plugin_cli_commands", self._commands)
        # Why a provider did not load is logged only for debugging.
        around(loader.logger, "debug", self._note)
        for kind in ("hook", "tool"):
            if f"register_{kind}" in vars(collector := need(f"{LOADER}:_ProviderCollector")):
                around(collector, f"register_{kind}", functools.partial(self._dropped, kind))

    def _commands(self, original: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """Hermes says nothing if a provider's `register_cli` raises, and then loads no plugin."""
        commands = original(*args, **kwargs)
        for each in commands:
            if self._host.setup["roles"].get(each["name"]) == ownership.SUBJECT:
                each["setup_fn"] = calls.watched(
                    "cli_command", each["name"], each["setup_fn"], method="setup", awaits="never"
                )
        return commands

    def _note(self, original: Callable[..., Any], message: str, *args: Any, **kwargs: Any) -> None:
        logs.note_error(args)
        with contextlib.suppress(TypeError, ValueError):
            self._notes.append(message % args)
        original(message, *args, **kwargs)

    def _dropped(self, kind: str, original: Callable[..., Any], collector: object, *args: Any, **kwargs: Any) -> Any:
        if self._is_loading and self._host.plugins.passed_over:
            name = str([*args, *kwargs.values()][0])
            self._host.plugins.registered(kind, name, refused=f"this Hermes drops a memory provider's {kind}s")
        return original(collector, *args, **kwargs)

    def _load(self, original: Callable[..., Any], name: str, *args: Any, **kwargs: Any) -> Any:
        host = self._host
        if host.setup["roles"].get(name) != ownership.SUBJECT or not self._is_installed(name):
            return original(name, *args, **kwargs)
        if self._is_shadowed(name):
            shadow = f"Hermes has a memory provider of its own named {name}, and loads that in its place"
            with host.watch.loading(ownership.SUBJECT):
                report.load(plugin=ownership.SUBJECT, profile=host.watch.profile(), error=shadow)
            return original(name, *args, **kwargs)
        # A plugin that the manager has loaded is not loaded anew by this.
        is_load = host.plugins.passed_over
        self._notes, self._is_loading = [], True
        host.plugins.begin_load()  # Each session has it register again.
        acting = host.watch.loading(ownership.SUBJECT) if is_load else ownership.acting_as(ownership.SUBJECT)
        with acting, logs.listening() as warnings:
            provider = original(name, *args, **kwargs)
        self._is_loading = False
        if provider is not None:
            self._watch(name, provider)
        if is_load or provider is None:
            error = (
                None if provider is not None else "; ".join([*self._notes, *warnings]) or "it has no memory provider"
            )
            report.load(plugin=ownership.SUBJECT, profile=host.watch.profile(), error=error, frames=logs.take_frames())
        return provider

    def _is_installed(self, name: str) -> bool:
        """A scenario selects the provider in every profile, also in one that lacks its folder. A package is in all."""
        homes = [home for home in self._host.homes.values() if Path(home, "plugins", name).exists()]
        return self._host.home() in homes if homes else self._host.setup["packagesDir"] is not None

    def _is_shadowed(self, name: str) -> bool:
        """A provider that ships with Hermes comes first."""
        found, own = need(f"{LOADER}:find_provider_dir")(name), Path(self._host.home(), "plugins", name)
        return found is not None and own.exists() and found != own and not adopt(self._host, own, found)

    def _watch(self, plugin: str, provider: Any) -> None:
        base, name = need("agent.memory_provider:MemoryProvider"), str(getattr(provider, "name", plugin))
        self._host.plugins.registered(KIND, name)
        folder = need(f"{LOADER}:find_provider_dir")(plugin)
        if folder and (cli := Path(folder, "cli.py")).exists() and b"register_cli" in cli.read_bytes():
            self._host.plugins.registered("cli_command", plugin)
        call_sites.try_overrides(KIND, name, provider, base, ["agent.memory_manager"], "provider")
        watch_tools(self._host, provider, base, "memory")
        accepts = {"prefetch": is_text, "system_prompt_block": is_text}
        calls.watch_methods(KIND, name, provider, base, accepts)


def install(host: HermesHost) -> None:
    if host.setup["pluginRoots"]:
        AfterImport(LOADER, Memory(host).patch, required=False)
