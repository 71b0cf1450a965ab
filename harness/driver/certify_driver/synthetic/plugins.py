"""Imports a plugin as Hermes does, and gives it a `ctx` to register with."""

from __future__ import annotations

import importlib.metadata
import importlib.util
import sys
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from ..protocol import synthetic as report
from ..protocol.child import SyntheticSetup
from ..watch import Callback, Watch
from . import standins

NAMESPACE = "hermes_plugins"
# The members of `ctx` that only a pin with some ability has.
ABILITY_OF = {"on_unload": "unload", "get_config": "settings", "plugin_id": "settings"}


@dataclass
class Plugin:
    """One load of one plugin. Those that are loaded beside the plugin have no role, and are not watched."""

    name: str
    role: str | None
    module: object = None
    """Held, as Hermes holds it. Python then frees its globals at exit."""
    callbacks: list[tuple[str, Callback]] = field(default_factory=list)
    commands: dict[str, Callback] = field(default_factory=dict)
    unloaders: list[Callback] = field(default_factory=list)


def import_plugin(name: str, folder: str, suffix: str, anew: bool) -> Any:
    """A folder's `__init__` runs at each load, and its submodules only if `anew`. A package is imported once."""
    init = Path(folder, "__init__.py")
    if not init.exists():
        return importlib.metadata.entry_points(group="hermes_agent.plugins")[name].load()
    sys.modules.setdefault(NAMESPACE, ModuleType(NAMESPACE)).__path__ = []
    module_name = f"{NAMESPACE}.{name.replace('-', '_')}{suffix}"
    for stale in [each for each in sys.modules if anew and each.startswith(f"{module_name}.")]:
        del sys.modules[stale]
    spec = importlib.util.spec_from_file_location(module_name, init, submodule_search_locations=[folder])
    assert spec and spec.loader
    module = sys.modules[module_name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


class _Handle:
    def __getattr__(self, name: str) -> Any:
        return standins.lacking("a registration's handle")(name)


class Context:
    """Its methods take what Hermes's take, and no more."""

    def __init__(self, plugin: Plugin, folder: str, watch: Watch, setup: SyntheticSetup) -> None:
        self._plugin, self._watch, self._setup = plugin, watch, setup
        self.manifest = SimpleNamespace(name=plugin.name, key=plugin.name, path=folder)

    def __getattr__(self, name: str) -> Any:
        if name not in ABILITY_OF:
            return standins.lacking("ctx")(name)
        if ABILITY_OF[name] not in self._setup["abilities"]:
            raise AttributeError(f"'PluginContext' object has no attribute '{name}'")
        return getattr(self, f"_{name}")

    def _registered(self, kind: str, name: object, callback: Callback | None = None) -> _Handle | None:
        role = self._plugin.role
        if role:
            self._watch.registered(role, kind, name, callback)
        if callback:
            self._plugin.callbacks.append(
                (str(name), self._watch.wrap(role, str(name), callback) if role else callback)
            )
        return _Handle() if "unload" in self._setup["abilities"] else None

    def register_hook(self, hook_name: str, callback: Callback) -> _Handle | None:
        return self._registered("hook", hook_name, callback)

    def register_middleware(self, kind: str, callback: Callback) -> _Handle | None:
        if kind.endswith("_execution"):
            report.unsupported(what=f"the {kind} middleware")
        return self._registered("middleware", kind, callback)

    def register_command(
        self, name: str, handler: Callback, description: str = "", args_hint: str = ""
    ) -> _Handle | None:
        self._plugin.commands[name.lower().strip().lstrip("/").replace(" ", "-")] = handler
        return self._registered("command", name)

    def register_tool(
        self,
        name: str,
        toolset: str,
        schema: object,
        handler: Callback,
        check_fn: object = None,
        requires_env: object = None,
        is_async: bool = False,
        description: str = "",
        emoji: str = "",
        override: bool = False,
    ) -> _Handle | None:
        return self._registered("tool", name)

    def register_cli_command(
        self, name: str, help: str, setup_fn: Callback, handler_fn: object = None, description: str = ""
    ) -> _Handle | None:
        return self._registered("cli_command", name)

    def register_skill(self, name: str, path: Path, description: str = "", **later: object) -> _Handle | None:
        for argument in later:  # Pins differ in these.
            report.unsupported(what=f"the argument {argument} of ctx.register_skill")
        if not path.exists():
            raise FileNotFoundError(f"there is no skill at {path}")
        return self._registered("skill", name)

    @property
    def profile_name(self) -> str:
        return self._watch.profile()

    @property
    def _plugin_id(self) -> str:
        return self._plugin.name

    def _on_unload(self, callback: Callback) -> _Handle | None:
        self._plugin.unloaders.append(callback)
        return self._registered("on_unload", "")

    def _get_config(self, key: str, default: Any = None) -> Any:
        entry = standins.nested(self._setup["configs"], self.profile_name, "plugins", "entries", self._plugin.name)
        older = standins.nested(entry, "config", *key.split("."), default=default)
        return standins.nested(entry, "settings", *key.split("."), default=older)
