"""Runs Hermes's web server on loopback, where it mounts the plugin's dashboard, and asks it as a browser would."""

from __future__ import annotations

import contextlib
import http.client
import importlib
import socket
import sys
import threading
import urllib.parse
from collections.abc import Iterator
from json import loads
from typing import TYPE_CHECKING, Any

from .. import calls, ownership
from ..protocol import host as host_report
from ..protocol import routes as report
from ..protocol.routes import DashboardFile, Route, RouteParameter
from ..watchers import network
from . import logs
from .internals import need
from .kinds.unlisted import dashboard_name

if TYPE_CHECKING:
    from .host import HermesHost

SERVER = "hermes_cli.web_server"
REPLY_SECONDS = 10
MAX_BODY_BYTES = 1_000_000


def _parameters(dependant: Any) -> Iterator[RouteParameter]:
    for field in [*dependant.path_params, *dependant.query_params]:
        if field.field_info.is_required():
            yield {"name": field.alias, "type": getattr(field.field_info.annotation, "__name__", "")}
    for inner in dependant.dependencies:
        yield from _parameters(inner)


def _routes(name: str) -> list[Route]:
    router = getattr(sys.modules.get(f"hermes_dashboard_plugin_{name}"), "router", None)
    # Later versions of FastAPI keep an included router as one entry.
    flatten = getattr(importlib.import_module("fastapi.routing"), "iter_route_contexts", list)
    return [
        {
            "path": route.path_format,
            "methods": sorted(getattr(route, "methods", None) or ["WEBSOCKET"]),
            "parameters": list(_parameters(route.dependant)) if hasattr(route, "dependant") else [],
        }
        for route in flatten(getattr(router, "routes", []))
    ]


class WebServer:
    """It runs once in a process."""

    def __init__(self, host: HermesHost) -> None:
        self._host = host
        self._name = ""
        self._port = 0
        self._error: Exception | None = None
        self._answered = threading.Event()
        self._stopping = contextlib.ExitStack()

    def start(self) -> list[Route]:
        with logs.listening() as warnings:
            app = need(f"{SERVER}:app")
        self._serve(app)
        if (name := dashboard_name(self._host)) is None:
            return []
        self._name = name
        routes = _routes(name)
        self._register(routes)
        listing = loads(self._get("/api/dashboard/plugins")[1])
        manifest: dict[str, Any] = next(
            (each for each in listing if (each["name"], each["source"]) == (name, "user")), {}
        )
        paths = [str(manifest[key]) for key in ("entry", "css") if manifest.get(key)]
        files = [self._get_file(path) for path in paths]
        own = [
            each for each in warnings if name in each or any(root in each for root in self._host.setup["pluginRoots"])
        ]
        report.dashboard(name=name, listed=bool(manifest), files=files, routes=routes, warnings=own)
        return routes

    def _register(self, routes: list[Route]) -> None:
        host = self._host
        # Where the plugin is nothing but a dashboard, this was its load.
        is_load = host.plugins.passed_over
        with host.watch.loading(ownership.SUBJECT) if is_load else contextlib.nullcontext():
            host.plugins.registered("dashboard", self._name)
            for route in routes:
                if "GET" in route["methods"]:
                    host.plugins.registered("route", route["path"])
        if is_load:
            host_report.load(plugin=ownership.SUBJECT, profile=host.watch.profile(), error=None)

    def _serve(self, app: Any) -> None:
        async def watched_app(scope: dict[str, Any], receive: Any, send: Any) -> None:
            try:
                await app(scope, receive, send)
            except Exception as error:  # The client has had its 500 by now.
                self._error = error
            finally:
                self._answered.set()

        listener = self._stopping.enter_context(socket.create_server(("127.0.0.1", 0)))
        self._port = listener.getsockname()[1]
        network.allowed_ports.add(self._port)
        uvicorn = importlib.import_module("uvicorn")
        config = uvicorn.Config(watched_app, log_config=None, loop="asyncio", timeout_graceful_shutdown=1)
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), name="certify-web-server", daemon=True)
        thread.start()
        self._stopping.callback(thread.join)
        self._stopping.callback(setattr, server, "should_exit", True)

    def stop(self) -> None:
        self._stopping.close()

    def _get(self, url: str) -> tuple[int | None, str]:
        headers = {"Authorization": f"Bearer {need(f'{SERVER}:_SESSION_TOKEN')}"}
        self._error = None
        self._answered.clear()
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self._port, timeout=REPLY_SECONDS)) as server:
            try:
                server.request("GET", urllib.parse.quote(url, safe="/?&=%+:,@"), headers=headers)
                reply = server.getresponse()
                if "text/event-stream" in reply.getheader("Content-Type", ""):  # It need never end.
                    return reply.status, ""
                body = reply.read(MAX_BODY_BYTES).decode(errors="replace")
            except (OSError, http.client.HTTPException):
                return None, ""
        self._answered.wait(REPLY_SECONDS)
        return reply.status, body

    def _get_file(self, path: str) -> DashboardFile:
        status = self._get(f"/dashboard-plugins/{self._name}/{path}")[0] or 0
        return {"path": path, "status": status}

    def get_route(self, route: str, url: str) -> tuple[int | None, str]:
        reply: tuple[int | None, str] = None, ""

        def get() -> None:
            nonlocal reply
            reply = ownership.as_hermes(self._get, f"/api/plugins/{self._name}{url}")
            if self._error:
                raise self._error
            if reply[0] is None:
                raise TimeoutError(f"it did not answer in {REPLY_SECONDS} s")

        with contextlib.suppress(Exception):  # Its `call-end` has it.
            calls.watched("route", route, get)()
        return reply
