"""Runs sessions and their turns as Hermes's own CLI would, in the harness's process."""

from __future__ import annotations

import os
import sys
import threading
import time
from pathlib import Path
from typing import Any

from .. import ownership
from ..host import Host
from ..protocol.child import HermesSetup
from . import approvals, entries
from .internals import has, member, need
from .plugins import PLUGINS, Plugins
from .turns import REVIEW_THREAD

POLL_SECONDS = 0.01
BATCH_DEADLINE = "HERMES_CONCURRENT_TOOL_TIMEOUT_S"
TRUST_STORE = "agent.ssl_verify:install_truststore"


class Agents:
    def __init__(self, host: Host, plugins: Plugins, setup: HermesSetup) -> None:
        self._host, self._plugins, self._setup = host, plugins, setup
        self._agents: dict[str, Any] = {}
        self._profiles: dict[str, str] = {}
        self._histories: dict[str, Any] = {}
        self._systems: dict[str, str] = {}
        self._databases: dict[str, Any] = {}
        self._setup_lock = threading.Lock()

    def reload(self, *, profile: str) -> None:
        with self._host.in_profile(profile):
            need(f"{PLUGINS}:discover_plugins")(force=True)

    def unload(self, *, profile: str) -> None:
        with self._host.in_profile(profile):
            for name, role in self._host.setup["roles"].items():
                if role == ownership.SUBJECT:
                    need(f"{PLUGINS}:get_plugin_manager")().unload(name)

    def close(self) -> None:
        """Tells memory providers and context engines that their sessions are over."""
        for session, agent in self._agents.items():
            with self._host.in_profile(self._profiles[session]):
                member(agent, "shutdown_memory_provider")(self._histories.get(session))

    def _toolsets(self) -> list[str]:
        registry = need("tools.registry:registry")
        for name, toolset in self._setup["standIns"].items():
            if registry.get_toolset_for_tool(name) is None:
                schema = {"name": name, "description": name, "parameters": {"type": "object", "properties": {}}}
                registry.register(name=name, toolset=toolset, schema=schema, handler=lambda *_, **__: "{}")
        tools = [*self._setup["tools"], *(self._plugins.tools if self._setup["offersOwnTools"] else [])]
        config = need("hermes_cli.config:load_config")()
        selected = {
            "memory": (config.get("memory") or {}).get("provider"),
            "context_engine": (config.get("context") or {}).get("engine") not in (None, "compressor"),
        }
        return sorted({*filter(None, map(registry.get_toolset_for_tool, tools)), *filter(selected.get, selected)})

    def _database(self, profile: str) -> Any:
        if profile not in self._databases:
            self._databases[profile] = need("hermes_state:SessionDB")(Path(self._host.homes[profile], "state.db"))
        return self._databases[profile]

    def resume(self, *, session: str, profile: str) -> None:
        with self._host.in_profile(profile), self._setup_lock:
            self._histories[session] = member(self._database(profile), "get_messages_as_conversation")(session)

    def attend(self, *, grants: list[bool]) -> None:
        approvals.attend(grants)

    def _agent(self, session: str, profile: str, options: dict[str, Any]) -> Any:
        with self._setup_lock:
            if session not in self._agents:
                # The CLI does this first. It replaces ssl.SSLContext, which breaks a boto3 that was imported before.
                if has(TRUST_STORE):
                    need(TRUST_STORE)()
                need(f"{PLUGINS}:discover_plugins")()
                if options.get("api_mode") == "bedrock_converse":
                    need("boto3")  # A pin may be locked without that extra.
                toolsets, self._profiles[session] = self._toolsets(), profile
                self._agents[session] = need("run_agent:AIAgent")(
                    **options,
                    session_id=session,
                    session_db=self._database(profile),
                    enabled_toolsets=toolsets,
                    quiet_mode=True,
                    skip_context_files=True,
                    skip_memory="memory" not in toolsets,
                    platform="cli",
                )
        return self._agents[session]

    def turn(self, *, session: str, profile: str, prompt: str, system: str, options: dict[str, Any]) -> None:
        with self._host.in_profile(profile):
            agent = self._agent(session, profile, options)
            self._systems[session] = system
            result = agent.run_conversation(prompt, system, self._histories.get(session))
            self._histories[session] = result.get("messages")
            self._title(agent, prompt, result)

    def _title(self, agent: Any, prompt: str, result: dict[str, Any]) -> None:
        """Where the agent loop does not ask for a title, the CLI does."""
        if not has("agent.turn_context:_maybe_title_session_at_turn_start"):
            runtime = {name: member(agent, name) for name in ("model", "provider", "base_url", "api_mode")}
            runtime["api_key"] = getattr(agent, "api_key", None)  # A Bedrock agent has none.
            need("agent.title_generator:maybe_auto_title")(
                member(agent, "_session_db"),
                agent.session_id,
                prompt,
                result["final_response"],
                result["messages"],
                main_runtime=runtime,
            )

    def deadline(self, *, seconds: float | None) -> None:
        if seconds is None:
            os.environ.pop(BATCH_DEADLINE, None)
        else:
            os.environ[BATCH_DEADLINE] = str(seconds)

    def compress(self, *, session: str, profile: str) -> None:
        with self._host.in_profile(profile):
            compress = member(self._agents[session], "_compress_context")
            self._histories[session] = compress(self._histories[session], self._systems.get(session), force=True)[0]

    def settle(self) -> None:
        while "tools.async_delegation" in sys.modules and need("tools.async_delegation:active_count")():
            time.sleep(POLL_SECONDS)
        for thread in threading.enumerate():
            if thread.name in ("auto-title", REVIEW_THREAD):
                thread.join()
        for agent in list(self._agents.values()):
            if memory := getattr(agent, "_memory_manager", None):
                member(memory, "flush_pending")()

    def interrupt(self, *, session: str) -> None:
        member(self._agents[session], "interrupt")()

    def entry(self, *, entry: str, prompt: str) -> None:
        entries.run(entry, prompt)
