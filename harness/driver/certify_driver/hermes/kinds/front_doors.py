"""Obeys the commands that reach hooks and providers through Hermes's gateway, its dashboard and its own tools."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from ...protocol import routes as protocol
from ...protocol.routes import Route, Sender
from .. import kanban, provider_calls
from ..gateway import Gateway
from ..host import HermesHost
from ..internals import need
from ..plugins import PLUGINS
from ..web_server import WebServer
from . import model_providers


def _merged(base: Any, over: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(over, dict)):
        return over
    return {**base, **{key: _merged(base.get(key), value) for key, value in over.items()}}


class FrontDoors:
    def __init__(self, host: HermesHost) -> None:
        self._host = host
        self._origin = f"http://127.0.0.1:{host.setup['port']}"
        self._gateway = Gateway()
        self._web_server = WebServer(host)

    def run_gateway(self, *, platforms: list[str]) -> None:
        self._gateway.run(platforms)

    def await_gateway(self) -> None:
        self._gateway.wait()

    def stop_gateway(self) -> None:
        self._gateway.stop()

    def message(self, *, sender: Sender, text: str) -> bool:
        return self._gateway.message(sender, text)

    def edit_message(self, *, sender: Sender, text: str) -> bool:
        return self._gateway.edit_message(sender, text)

    def reconnect(self, *, sender: Sender) -> bool:
        return self._gateway.reconnect(sender)

    def kanban(self, *, profile: str, title: str, summary: str, reason: str) -> None:
        with self._host.in_profile(profile):
            need(f"{PLUGINS}:discover_plugins")()
            kanban.play(profile, title, summary, reason)

    def voice_message(self, *, profile: str, file: str) -> None:
        self._use(profile, "transcription_provider", "", "", file)

    def configure(self, *, profile: str, settings: dict[str, Any]) -> None:
        with self._host.in_profile(profile):
            config = _merged(need("hermes_cli.config:read_raw_config")(), settings)
            need("utils:atomic_yaml_write")(Path(self._host.home(), "config.yaml"), config)

    def use_provider(self, *, job: str, profile: str, kind: str, name: str, text: str, file: str) -> None:
        if (reply := self._use(profile, kind, name, text, file)) is not None:
            protocol.provider_reply(job=job, text=reply)

    def _use(self, profile: str, kind: str, name: str, text: str, file: str) -> str | None:
        job = provider_calls.Job(name, text, os.path.join(self._host.setup["box"], file), self._origin)
        with self._host.in_profile(profile):
            need(f"{PLUGINS}:discover_plugins")()
            return provider_calls.use(kind, job)

    def select_model_provider(self, *, name: str | None) -> None:
        model_providers.select(name)

    def list_models(self, *, name: str, api_key: str) -> None:
        provider_calls.list_models(name, f"{self._origin}/v1", api_key)

    def start_dashboard(self) -> list[Route]:
        return self._web_server.start()

    def get_route(self, *, route: str, url: str, asked: int | None, made_up: bool) -> None:
        status, body = self._web_server.get_route(route, url)
        protocol.route_reply(route=route, url=url, asked=asked, made_up=made_up, status=status, body=body)

    def stop_dashboard(self) -> None:
        self._web_server.stop()


def install(host: HermesHost) -> None:
    protocol.offer(FrontDoors(host))
