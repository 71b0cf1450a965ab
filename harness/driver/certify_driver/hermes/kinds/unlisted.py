"""What the plugin manager never sees: a dashboard, and a provider with no manifest or its own kind of entry point."""

from __future__ import annotations

import contextlib
import importlib.metadata
from collections.abc import Callable
from json import loads
from pathlib import Path
from typing import Any

from ... import ownership
from ...protocol import calls as report
from ..host import HermesHost
from ..internals import AfterImport, around, need
from ..plugins import PLUGINS

MANIFESTS = ("plugin.yaml", "plugin.yml", "plugin.json")
MEMORY_ENTRY_POINTS = "hermes_agent.memory_providers"


def own_folder(host: HermesHost) -> Path | None:
    """The plugin's own, in the current profile."""
    roots = host.setup["pluginRoots"]
    return next((Path(each) for each in roots if each.startswith(f"{host.home()}/plugins/")), None)


def dashboard_name(host: HermesHost) -> str | None:
    folder = own_folder(host)
    if folder is None or not (manifest := folder / "dashboard" / "manifest.json").exists():
        return None
    with contextlib.suppress(ValueError, KeyError, TypeError):  # The web server says what is wrong with it.
        return str(loads(manifest.read_text(encoding="utf-8"))["name"])
    return folder.name


def is_cron_provider(host: HermesHost) -> bool:
    code = folder / "__init__.py" if (folder := own_folder(host)) else None
    return bool(code and code.exists() and b"register_cron_scheduler" in code.read_bytes())


def _own_loader(host: HermesHost) -> str | None:
    folder = own_folder(host)
    if folder and folder.exists():
        if is_cron_provider(host):
            return "cron"
        if any((folder / name).exists() for name in MANIFESTS):
            return None
        if folder.parent.name == "model-providers":
            return "model-provider"
        return "exclusive" if need("plugins.memory:_is_memory_provider_dir")(folder) else "dashboard"
    if not (packages := host.setup["packagesDir"]):
        return None
    points = (each for found in importlib.metadata.distributions(path=[packages]) for each in found.entry_points)
    groups = {each.group for each in points if host.setup["roles"].get(each.name) == ownership.SUBJECT}
    return "exclusive" if MEMORY_ENTRY_POINTS in groups and "hermes_agent.plugins" not in groups else None


def install(host: HermesHost) -> None:
    seen: set[str] = set()

    def discover(original: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        result = original(*args, **kwargs)
        if host.home() in seen:
            return result
        seen.add(host.home())
        if not host.plugins.passed_over and (kind := _own_loader(host)):
            host.plugins.passed_over = True
            report.passed_over(plugin=ownership.SUBJECT, kind=kind)
        if name := dashboard_name(host):
            host.plugins.registered("dashboard", name)
        return result

    if host.setup["pluginRoots"]:
        AfterImport(PLUGINS, lambda _: around(need(f"{PLUGINS}:PluginManager"), "discover_and_load", discover))
