"""Drives real Hermes. All knowledge of its internals is in this file."""

from __future__ import annotations

import contextlib
import functools
import http.client
import importlib
import json
import os
import re
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from . import channel, network, ownership, warmth
from .host import Host
from .watch import Callback

POLL_SECONDS = 0.01
GATEWAY_KEY = "hermes-certify-gateway-key"
MARKER = re.compile(r"\bturn-[a-z0-9]{12}\b")


def _module(name: str) -> Any:
    return importlib.import_module(name)


def preload(depth: str) -> None:
    network.install()
    if depth == "libraries":
        warmth.spare_at_exit()
        with contextlib.suppress(Exception):
            warmth.rehearse_sdk()
    warmth.import_listed(depth)


def _around(owner: Any, name: str, replacement: Callback) -> None:
    """Replaces a method with `replacement(original, ...)`."""
    original = getattr(owner, name)

    @functools.wraps(original)
    def method(*args: Any, **kwargs: Any) -> Any:
        return replacement(original, *args, **kwargs)

    setattr(owner, name, method)


class _AfterImport:
    """Patches a module once Hermes has imported it, so that an entry point keeps its own order of imports."""

    def __init__(self, patches: dict[str, Callable[[Any], None]]) -> None:
        self._patches = {name: patch for name, patch in patches.items() if name not in sys.modules}
        for name in patches.keys() - self._patches.keys():
            patches[name](sys.modules[name])
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        if name not in self._patches:
            return None
        finders = [finder for finder in sys.meta_path if finder is not self]
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in finders)), None)
        if spec is not None:

            def execute(original: Callback, module: Any) -> None:
                original(module)
                self._patches[name](module)

            _around(spec.loader, "exec_module", execute)
        return spec


class HermesHost(Host):
    def __init__(self, setup: dict[str, Any]) -> None:
        super().__init__(setup)
        self._constants = _module("hermes_constants")
        self._managers: dict[int, Any] = {}
        self._agents: dict[str, Any] = {}
        self._histories: dict[str, Any] = {}
        self._databases: dict[str, Any] = {}
        self._setup_lock = threading.Lock()
        _AfterImport(
            {
                "hermes_cli.plugins": self._watch_plugins,
                "tools.registry": self._watch_tools,
                "run_agent": self._watch_turns,
            }
        )

    def _role(self, manifest: Any) -> str | None:
        roles: dict[str, str] = self.setup["roles"]
        return roles.get(manifest.name) or roles.get(getattr(manifest, "key", ""))

    def _watch_plugins(self, plugins: Any) -> None:
        def dispatch(table: str, original: Callback, manager: Any, name: str, /, **payload: Any) -> Any:
            # The dispatcher adds this after the point where we look.
            shown = {"telemetry_schema_version": getattr(plugins, "OBSERVER_SCHEMA_VERSION", ""), **payload}
            with self.watch.dispatching(name, shown, getattr(manager, table).get(name, [])):
                return original(manager, name, **payload)

        def load(original: Callback, manager: Any, manifest: Any, *args: Any, **kwargs: Any) -> Any:
            role = self._role(manifest)
            if role is None:
                return original(manager, manifest, *args, **kwargs)
            self._managers[id(manager)] = manager
            with self.watch.loading(role):
                result = original(manager, manifest, *args, **kwargs)
            error = manager._plugins[getattr(manifest, "key", "") or manifest.name].error
            channel.report("load", plugin=role, profile=self.watch.profile(), error=error)
            return result

        def register(kind: str, original: Callback, context: Any, *args: Any, **kwargs: Any) -> Any:
            role = self._role(context.manifest)
            if role is None:
                return original(context, *args, **kwargs)
            given: list[Any] = [*args, *kwargs.values(), None, None]
            name, callback = given[:2]
            if kind not in ("hook", "middleware") or not callable(name) and not callable(callback):
                self.watch.registered(role, kind, kwargs.get("name", name))
                return original(context, *args, **kwargs)
            if callable(name):
                name, callback = callback, name
            self.watch.registered(role, kind, name, callback)
            return original(context, name, self.watch.wrap(role, name, callback))

        _around(plugins.PluginManager, "invoke_hook", functools.partial(dispatch, "_hooks"))
        if hasattr(plugins.PluginManager, "invoke_middleware"):
            _around(plugins.PluginManager, "invoke_middleware", functools.partial(dispatch, "_middleware"))
        _around(plugins.PluginManager, "_load_plugin", load)
        for name in dir(plugins.PluginContext):
            if name.startswith("register_") or name == "on_unload":
                _around(plugins.PluginContext, name, functools.partial(register, name.removeprefix("register_")))
        channel.report(
            "host",
            version=_module("hermes_cli").__version__,
            hooks=sorted(plugins.VALID_HOOKS),
            middleware=sorted(getattr(plugins, "VALID_MIDDLEWARE", [])),
            canUnload=hasattr(plugins.PluginManager, "unload"),
            pid=os.getpid(),
        )

    def _watch_tools(self, registry: Any) -> None:
        def dispatch(original: Callback, tools: Any, name: str, *args: Any, **kwargs: Any) -> Any:
            call = self._running_call()
            channel.report("executed", tool=name, call=call)
            if call in self.setup["hangingCalls"]:
                threading.Event().wait()
            dry: dict[str, str] = self.setup["dryResults"]
            if dry and call is None:  # It may be a call that must never run.
                return "{}"
            if call in dry:
                return dry[call]
            return original(tools, name, *args, **kwargs)

        _around(registry.ToolRegistry, "dispatch", dispatch)

    @staticmethod
    def _running_call() -> str | None:
        frame: Any = sys._getframe()
        while frame is not None and frame.f_code.co_name != "handle_function_call":
            frame = frame.f_back
        return frame.f_locals.get("tool_call_id") if frame else None

    def _watch_turns(self, run_agent: Any) -> None:
        def converse(original: Callback, agent: Any, *args: Any, **kwargs: Any) -> Any:
            markers = MARKER.findall(str(args[0] if args else kwargs.get("user_message")))
            turn = self.setup["turns"].get(markers[0]) if markers else None
            thread = threading.current_thread().name
            channel.report(
                "turn-start", turn=turn, sessionId=agent.session_id, profile=self.watch.profile(), thread=thread
            )
            result: dict[str, Any] = {}
            try:
                result = original(agent, *args, **kwargs)
                return result
            finally:
                channel.report(
                    "turn-end",
                    turn=turn,
                    sessionId=agent.session_id,
                    completed=bool(result.get("completed")),
                    interrupted=bool(result.get("interrupted")),
                    reply=str(result.get("final_response") or ""),
                )

        _around(run_agent.AIAgent, "run_conversation", converse)

    def home(self) -> str:
        return str(self._constants.get_hermes_home())

    @contextlib.contextmanager
    def in_profile(self, profile: str) -> Iterator[None]:
        if self.homes[profile] == os.environ["HERMES_HOME"]:
            yield
            return
        token = self._constants.set_hermes_home_override(self.homes[profile])
        try:
            yield
        finally:
            self._constants.reset_hermes_home_override(token)

    def callbacks(self) -> Iterator[tuple[str, object]]:
        for manager in list(self._managers.values()):
            for table in (manager._hooks, getattr(manager, "_middleware", {})):
                yield from ((hook, callback) for hook, callbacks in list(table.items()) for callback in callbacks)

    def emit(self, **command: Any) -> None:
        plugins = _module("hermes_cli.plugins")

        def invoke(hook: str, payload: dict[str, Any]) -> None:
            (plugins.invoke_middleware if hook in plugins.VALID_MIDDLEWARE else plugins.invoke_hook)(hook, **payload)

        self.emit_through(invoke, **command)

    def boot(self) -> None:
        warm = "hermes_cli.plugins" in sys.modules
        # As the CLI does, so that what a plugin logs while it loads is kept.
        _module("hermes_logging").setup_logging()
        _module("hermes_cli.plugins").discover_plugins(force=warm)
        if "rival" in self.setup["roles"].values():  # Stands for a user who grants what the rival asks for.
            os.environ["HERMES_SESSION_KEY"] = "certify"
            _module("tools.approval").enable_session_yolo("certify")

    def reload(self, profile: str) -> None:
        with self.in_profile(profile):
            _module("hermes_cli.plugins").discover_plugins(force=True)

    def unload(self, profile: str) -> None:
        with self.in_profile(profile):
            for name, role in self.setup["roles"].items():
                if role == ownership.SUBJECT:
                    _module("hermes_cli.plugins").get_plugin_manager().unload(name)

    def command(self, profile: str, name: str, text: str) -> str | None:
        plugins = _module("hermes_cli.plugins")
        with self.in_profile(profile):
            handler = plugins.get_plugin_command_handler(name)
            if handler is None:
                raise LookupError(f"no plugin registered /{name}")
            with ownership.acting_as(ownership.SUBJECT):
                reply = plugins.resolve_plugin_command_result(handler(text))
        return None if reply is None else str(reply)

    def _agent(self, session: str, profile: str, options: dict[str, Any]) -> Any:
        with self._setup_lock:
            if session not in self._agents:
                _module("hermes_cli.plugins").discover_plugins()
                agent_class = _module("run_agent").AIAgent
                if profile not in self._databases:
                    self._databases[profile] = _module("hermes_state").SessionDB(Path(self.homes[profile], "state.db"))
                toolsets = map(_module("tools.registry").registry.get_toolset_for_tool, self.setup["tools"])
                self._agents[session] = agent_class(
                    **options,
                    session_id=session,
                    session_db=self._databases[profile],
                    enabled_toolsets=sorted(set(filter(None, toolsets))),
                    quiet_mode=True,
                    skip_context_files=True,
                    skip_memory="memory" not in self.setup["tools"],
                    platform="cli",
                )
        return self._agents[session]

    def turn(
        self, session: str, profile: str, prompt: str, system: str, options: dict[str, Any], env: dict[str, str]
    ) -> None:
        os.environ.update(env)
        with self.in_profile(profile):
            agent = self._agent(session, profile, options)
            result = agent.run_conversation(prompt, system, self._histories.get(session))
            self._histories[session] = result.get("messages")
            self._title(agent, prompt, result)
        for name in env:
            del os.environ[name]

    def _title(self, agent: Any, prompt: str, result: dict[str, Any]) -> None:
        """Before 0.20 it is the CLI, not the agent loop, that asks for a title."""
        if not hasattr(_module("agent.turn_context"), "_maybe_title_session_at_turn_start"):
            runtime = {name: getattr(agent, name) for name in ("model", "provider", "base_url", "api_key", "api_mode")}
            _module("agent.title_generator").maybe_auto_title(
                agent._session_db,
                agent.session_id,
                prompt,
                result["final_response"],
                result["messages"],
                main_runtime=runtime,
            )

    def compress(self, session: str, profile: str) -> None:
        with self.in_profile(profile):
            agent = self._agents[session]
            self._histories[session] = agent._compress_context(self._histories[session], None, force=True)[0]

    def settle(self) -> None:
        """Waits for what turns left in the background: subagents and titles."""
        delegation = sys.modules.get("tools.async_delegation")
        while delegation is not None and delegation.active_count():
            time.sleep(POLL_SECONDS)
        for thread in threading.enumerate():
            if thread.name == "auto-title":
                thread.join()

    def interrupt(self, session: str) -> None:
        self._agents[session].interrupt()

    def entry(self, entry: str, prompt: str) -> None:
        """Runs `hermes ...` as its console script does, and leaves the process as that would."""
        toolsets = ["--toolsets", "file,terminal"]
        if entry == "gateway":
            arguments = ["gateway", "run"]
            self._ask_gateway(prompt)
        elif entry == "cron":
            job = _module("cron.jobs").create_job(prompt=prompt, schedule="every 24h", deliver="local")
            arguments = ["cron", "run", job["id"]]
        else:
            arguments = {"chat": ["chat", "-Q", "-q", prompt, *toolsets], "oneshot": ["-z", prompt, *toolsets]}[entry]
        sys.argv = ["hermes", *arguments]
        sys.exit(_module("hermes_cli.main").main())

    @staticmethod
    def _ask_gateway(prompt: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as unused:
            port = unused.getsockname()[1]
        network.allowed_ports.add(port)
        os.environ.update(API_SERVER_ENABLED="true", API_SERVER_KEY=GATEWAY_KEY, API_SERVER_PORT=str(port))
        body = json.dumps({"model": "hermes-agent", "messages": [{"role": "user", "content": prompt}]})
        headers = {"Authorization": f"Bearer {GATEWAY_KEY}", "Content-Type": "application/json"}

        def ask() -> None:
            while True:
                with (
                    contextlib.suppress(ConnectionRefusedError),
                    contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as server,
                ):
                    server.request("POST", "/v1/chat/completions", body, headers)
                    server.getresponse().read()
                    break
                time.sleep(POLL_SECONDS * 5)
            os.kill(os.getpid(), signal.SIGINT)

        threading.Thread(target=ask, name="certify-gateway-client", daemon=True).start()


def create(setup: dict[str, Any]) -> Host:
    return HermesHost(setup)
