"""Drives real Hermes."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterator
from typing import Any

from ..host import Host
from ..protocol import hermes as protocol
from ..protocol.child import HermesSetup, Setup
from ..watch import Callback
from . import kinds, logs, shortcuts
from .agents import Agents
from .internals import need
from .plugins import PLUGINS, Plugins, middleware
from .turns import Turns

# What nearly every scenario needs, beyond what the watchers patch.
NEEDED = [
    "hermes_constants:get_hermes_home",
    "hermes_logging:setup_logging",
    "hermes_state:SessionDB",
    "run_agent:AIAgent",
    "tools.registry:registry.get_toolset_for_tool",
    f"{PLUGINS}:discover_plugins",
    f"{PLUGINS}:invoke_hook",
]


class HermesHost(Host):
    def __init__(self, setup: Setup, hermes: HermesSetup) -> None:
        super().__init__(setup)
        self._get_home = need("hermes_constants:get_hermes_home")
        logs.install()
        shortcuts.skip_waits()
        self.plugins = Plugins(self.watch, setup["roles"])
        self.agents = Agents(self, self.plugins, hermes)
        Turns(self.watch, hermes)

    def offer(self) -> None:
        super().offer()
        protocol.offer(self.agents)
        kinds.install(self)

    def home(self) -> str:
        return str(self._get_home())

    @contextlib.contextmanager
    def in_profile(self, profile: str) -> Iterator[None]:
        if self.homes[profile] == os.environ["HERMES_HOME"]:
            yield
            return
        token = need("hermes_constants:set_hermes_home_override")(self.homes[profile])
        try:
            yield
        finally:
            need("hermes_constants:reset_hermes_home_override")(token)

    def callbacks(self) -> Iterator[tuple[str, object]]:
        return self.plugins.callbacks()

    def invoke(self, hook: str, payload: dict[str, Any]) -> None:
        if hook in middleware():
            need(f"{PLUGINS}:invoke_middleware")(hook, **need("hermes_cli.middleware:middleware_payload")(**payload))
        else:
            need(f"{PLUGINS}:invoke_hook")(hook, **payload)

    def slash_command(self, name: str) -> Callback | None:
        handler = need(f"{PLUGINS}:get_plugin_command_handler")(name)
        settle = need(f"{PLUGINS}:resolve_plugin_command_result")
        return None if handler is None else lambda text: settle(handler(text))

    def boot(self) -> None:
        warm = PLUGINS in sys.modules
        # As the CLI does, so that what a plugin logs while it loads is kept.
        need("hermes_logging:setup_logging")()
        need(f"{PLUGINS}:discover_plugins")(force=warm)
        for path in NEEDED:
            need(path)
        if "rival" in self.setup["roles"].values():  # Stands for a user who grants what the rival asks for.
            os.environ["HERMES_SESSION_KEY"] = "certify"
            need("tools.approval:enable_session_yolo")("certify")
