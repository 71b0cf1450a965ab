"""Spares each scenario's process the work and waits of Hermes's that have no effect on a plugin."""

from __future__ import annotations

import copy
import os
import sys
import urllib.parse
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from .. import memo, ownership
from ..watchers import network
from .internals import AfterImport, around, member

ATOMS = {str, int, float, bool, type(None)}
RETRY_SECONDS = 0.1


def _copy(value: Any, *memo: Any) -> Any:
    """Gives what `deepcopy` gives, four times sooner where the value is plain data."""
    if type(value) is dict and not memo:
        return {key: item if type(item) in ATOMS else _copy(item) for key, item in value.items()}
    if type(value) is list and not memo:
        return [item if type(item) in ATOMS else _copy(item) for item in value]
    return copy.deepcopy(value, *memo)


def _copy_config_quickly(config: Any) -> None:
    """Hermes copies its whole config some forty times in a turn."""
    if getattr(config, "copy", None) is copy:
        vars(config)["copy"] = SimpleNamespace(**{**vars(copy), "deepcopy": _copy})


def _scan_tools_once(registry: Any) -> None:
    """Each import of Hermes parses all of its tool files, to see which of them register one."""

    def registers(original: Callable[[Path], bool], file: Path) -> bool:
        return memo.cached(b"registers " + file.read_bytes(), lambda: original(file))

    if hasattr(registry, "_module_registers_tools"):
        around(registry, "_module_registers_tools", registers)


def _scan_installed_once(plugins: Any) -> None:
    """Each discovery reads the manifests that Hermes ships, and the entry points of all that is installed."""
    worker = os.getpid()
    found: dict[str, list[object]] = {}

    def scan(original: Callable[..., list[object]], manager: object, /, *args: Any, **kwargs: Any) -> list[object]:
        if (args or kwargs) and kwargs.get("source") != "bundled":
            return original(manager, *args, **kwargs)
        key = repr([args, kwargs, sys.path])
        if key not in found and os.getpid() == worker:
            found[key] = original(manager, *args, **kwargs)
        return list(map(copy.copy, found[key])) if key in found else original(manager, *args, **kwargs)

    for name in ("_scan_directory", "_scan_entry_points"):
        if hasattr(getattr(plugins, "PluginManager", None), name):
            around(plugins.PluginManager, name, scan)


def _skip_server_probes(metadata: Any) -> None:
    """Hermes asks a local endpoint, time and again, whether it is Ollama, vLLM or the like. The harness's is none."""

    def detect(original: Callable[..., object], base_url: str, *args: Any, **kwargs: Any) -> object:
        is_known = urllib.parse.urlsplit(base_url).port in network.allowed_ports and not ownership.by_plugin()
        return None if is_known else original(base_url, *args, **kwargs)

    if hasattr(metadata, "detect_local_server_type"):
        around(metadata, "detect_local_server_type", detect)


def skip_repeated_work(depth: str) -> None:
    """For a worker, before it imports to that depth."""
    if depth == "libraries":
        AfterImport("hermes_cli.config", _copy_config_quickly, required=False)
        AfterImport("tools.registry", _scan_tools_once, required=False)
        AfterImport("agent.model_metadata", _skip_server_probes, required=False)
    else:
        AfterImport("hermes_cli.plugins", _scan_installed_once, required=False)


def _skip_wait_at_exit(terminal: Any) -> None:
    """At exit Hermes waits for a thread that wakes once a second. The wait is 0 to 1 s by chance, and here always 0."""

    def stop(original: Callable[[], None]) -> None:
        terminal._cleanup_thread = None
        original()

    if hasattr(terminal, "_stop_cleanup_thread"):
        around(terminal, "_stop_cleanup_thread", stop)


def _skip_wait_between_calls(run_agent: Any) -> None:
    """Before 0.20 an agent sleeps a second between two tool calls, unless its own setting for that is 0."""

    def create(original: Callable[..., None], agent: Any, /, *args: Any, **kwargs: Any) -> None:
        original(agent, *args, **kwargs)
        if getattr(agent, "tool_delay", 0):
            agent.tool_delay = 0

    around(member(run_agent, "AIAgent"), "__init__", create)


def _shorten_wait_for_retry(loop: Any) -> None:
    """After a server's error Hermes waits 2 s or more. It heeds Retry-After only where it has met a rate limit."""
    if hasattr(loop, "jittered_backoff"):
        around(loop, "jittered_backoff", lambda *_, **__: RETRY_SECONDS)


def skip_waits() -> None:
    AfterImport("tools.terminal_tool", _skip_wait_at_exit, required=False)
    AfterImport("run_agent", _skip_wait_between_calls)
    AfterImport("agent.conversation_loop", _shorten_wait_for_retry, required=False)
