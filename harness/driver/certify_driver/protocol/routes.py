"""Generated from harness/model/protocol/routes.ts by `npm run protocol`."""

from __future__ import annotations

from typing import Any, Literal, Protocol, TypedDict

from .. import channel, commands


class Sender(TypedDict):
    platform: str
    profile: str
    user: str
    chat: str


class RouteParameter(TypedDict):
    name: str
    type: str


class Route(TypedDict):
    path: str
    methods: list[str]
    parameters: list[RouteParameter]


class DashboardFile(TypedDict):
    path: str
    status: int


class Commands(Protocol):
    def run_gateway(self, *, platforms: list[str]) -> None: ...
    def await_gateway(self) -> None: ...
    def stop_gateway(self) -> None: ...
    def message(self, *, sender: Sender, text: str) -> bool: ...
    def edit_message(self, *, sender: Sender, text: str) -> bool: ...
    def reconnect(self, *, sender: Sender) -> bool: ...
    def kanban(self, *, profile: str, title: str, summary: str, reason: str) -> None: ...
    def voice_message(self, *, profile: str, file: str) -> None: ...
    def configure(self, *, profile: str, settings: dict[str, Any]) -> None: ...
    def use_provider(self, *, job: str, profile: str, kind: str, name: str, text: str, file: str) -> None: ...
    def select_model_provider(self, *, name: str | None) -> None: ...
    def list_models(self, *, name: str, api_key: str) -> None: ...
    def start_dashboard(self) -> list[Route]: ...
    def get_route(self, *, route: str, url: str, asked: int | None, made_up: bool) -> None: ...
    def stop_dashboard(self) -> None: ...


def offer(to: Commands) -> None:
    commands.offer("routes.runGateway", "main", lambda args: to.run_gateway(platforms=args["platforms"]))
    commands.offer("routes.awaitGateway", "thread", lambda args: to.await_gateway())
    commands.offer("routes.stopGateway", "thread", lambda args: to.stop_gateway())
    commands.offer("routes.message", "thread", lambda args: to.message(sender=args["sender"], text=args["text"]))
    commands.offer("routes.editMessage", "thread", lambda args: to.edit_message(sender=args["sender"], text=args["text"]))
    commands.offer("routes.reconnect", "thread", lambda args: to.reconnect(sender=args["sender"]))
    commands.offer("routes.kanban", "thread", lambda args: to.kanban(profile=args["profile"], title=args["title"], summary=args["summary"], reason=args["reason"]))
    commands.offer("routes.voiceMessage", "thread", lambda args: to.voice_message(profile=args["profile"], file=args["file"]))
    commands.offer("routes.configure", "thread", lambda args: to.configure(profile=args["profile"], settings=args["settings"]))
    commands.offer("routes.useProvider", "thread", lambda args: to.use_provider(job=args["job"], profile=args["profile"], kind=args["kind"], name=args["name"], text=args["text"], file=args["file"]))
    commands.offer("routes.selectModelProvider", "thread", lambda args: to.select_model_provider(name=args["name"]))
    commands.offer("routes.listModels", "thread", lambda args: to.list_models(name=args["name"], api_key=args["apiKey"]))
    commands.offer("routes.startDashboard", "thread", lambda args: to.start_dashboard())
    commands.offer("routes.getRoute", "thread", lambda args: to.get_route(route=args["route"], url=args["url"], asked=args["asked"], made_up=args["madeUp"]))
    commands.offer("routes.stopDashboard", "thread", lambda args: to.stop_dashboard())


def adapter(*, platform: str, method: Literal["connect", "send"], is_reconnect: bool, succeeded: bool, error: str | None = None, canaries: list[str]) -> None:
    channel.report("adapter", {"platform": platform, "method": method, "isReconnect": is_reconnect, "succeeded": succeeded, "canaries": canaries}, {"error": error})


def provider_reply(*, job: str, text: str) -> None:
    channel.report("provider-reply", {"job": job, "text": text}, {})


def gateway_end(*, warnings: list[str]) -> None:
    channel.report("gateway-end", {"warnings": warnings}, {})


def dashboard(*, name: str, listed: bool, files: list[DashboardFile], routes: list[Route], warnings: list[str]) -> None:
    channel.report("dashboard", {"name": name, "listed": listed, "files": files, "routes": routes, "warnings": warnings}, {})


def route_reply(*, route: str, url: str, asked: int | None, made_up: bool, status: int | None, body: str) -> None:
    channel.report("route-reply", {"route": route, "url": url, "asked": asked, "madeUp": made_up, "status": status, "body": body}, {})
