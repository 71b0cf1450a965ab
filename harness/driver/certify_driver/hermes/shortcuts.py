"""Spares each scenario's process the work and waits of Hermes's that have no effect on a plugin."""

from __future__ import annotations

import contextlib
import copy
import sys
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from .internals import AfterImport, around, member

ATOMS = {str, int, float, bool, type(None)}


def _copy(value: Any, *memo: Any) -> Any:
    """Gives what `deepcopy` gives, four times sooner where the value is plain data."""
    if type(value) is dict and not memo:
        return {key: item if type(item) in ATOMS else _copy(item) for key, item in value.items()}
    if type(value) is list and not memo:
        return [item if type(item) in ATOMS else _copy(item) for item in value]
    return copy.deepcopy(value, *memo)


def copy_config_quickly() -> None:
    """Hermes copies its whole config some forty times in a turn."""
    config = sys.modules.get("hermes_cli.config")
    if getattr(config, "copy", None) is copy:
        vars(config)["copy"] = SimpleNamespace(**{**vars(copy), "deepcopy": _copy})


def parse_manifests_once() -> None:
    """Each discovery parses the manifests of all the plugins that Hermes ships."""
    plugins = sys.modules.get("hermes_cli.plugins")
    if plugins is None or not hasattr(plugins, "fast_safe_load") or not hasattr(plugins, "get_bundled_plugins_dir"):
        return
    parsed = {}
    for manifest in plugins.get_bundled_plugins_dir().rglob("plugin.yaml"):
        with contextlib.suppress(Exception):
            text = manifest.read_text(encoding="utf-8")
            parsed[text] = plugins.fast_safe_load(text)

    def load(original: Callable[[Any], Any], text: Any) -> Any:
        return _copy(parsed[text]) if isinstance(text, str) and text in parsed else original(text)

    around(plugins, "fast_safe_load", load)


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


def skip_waits() -> None:
    AfterImport("tools.terminal_tool", _skip_wait_at_exit, required=False)
    AfterImport("run_agent", _skip_wait_between_calls)
