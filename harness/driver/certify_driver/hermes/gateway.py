"""Runs Hermes's gateway in this process, and plays the users of its platforms."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import os
import threading
import time
import types
from collections.abc import Coroutine
from typing import Any, TypeVar

from ..protocol import routes as report
from ..protocol.routes import Sender
from . import logs, stand_in_platform
from .internals import around, member, need

BASE = "gateway.platforms.base"
POLL_SECONDS = 0.01
# The gateway looks for lost connections every 10 s.
HURRY = 50
RECONNECT_SECONDS = 10

Result = TypeVar("Result")


class _HurriedAsyncio:
    def __getattr__(self, name: str) -> Any:
        return getattr(asyncio, name)

    @staticmethod
    async def sleep(seconds: float) -> None:
        await asyncio.sleep(seconds / HURRY)


def _hurried(function: types.FunctionType) -> types.FunctionType:
    """The same code with shorter sleeps. No other code's sleeps change."""
    names = {**function.__globals__, "asyncio": _HurriedAsyncio()}
    return types.FunctionType(function.__code__, names, function.__name__, function.__defaults__, function.__closure__)


def _chat_of(session_key: str) -> str:
    """A key starts with `agent:main:`, or on later pins with the adapter's profile in the place of `main`."""
    return session_key.split(":", 2)[-1]


class Gateway:
    """It runs once in a process."""

    def __init__(self) -> None:
        self._started = threading.Event()
        self._runner: Any = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._message_ids = itertools.count(1)

    def run(self, platforms: list[str]) -> None:
        os.environ["GATEWAY_ALLOW_ALL_USERS"] = "true"
        try:
            runner = need("gateway.run:GatewayRunner")
            runner._platform_reconnect_watcher = _hurried(member(runner, "_platform_reconnect_watcher"))
            around(runner, "start", self._start)
            # Later gateways read the variable from each profile's .env, which holds the user's data.
            around(runner, "_is_user_authorized", lambda *_, **__: True)
            stand_ins = list(filter(stand_in_platform.is_needed, platforms))
            for name in stand_ins:
                stand_in_platform.register(name)
            if stand_ins == platforms:
                self._serve()
            else:
                # Hermes warns of a platform that lacks only its service, as of one that is broken.
                with logs.listening() as warnings:
                    self._serve()
                report.gateway_end(warnings=warnings)
        finally:
            self._loop = None
            self._started.set()

    def _serve(self) -> None:
        with contextlib.suppress(SystemExit):  # It gives up so when a platform's error is for good.
            asyncio.run(need("gateway.run:start_gateway")(verbosity=None))

    async def _start(self, original: Any, runner: Any) -> Any:
        started = await original(runner)
        if member(runner, "_running"):
            self._runner, self._loop = runner, asyncio.get_running_loop()
            self._started.set()
        return started

    def wait(self) -> None:
        self._started.wait()

    def stop(self) -> None:
        if self._loop:
            asyncio.run_coroutine_threadsafe(member(self._runner, "stop")(), self._loop)

    def _await(self, work: Coroutine[Any, Any, Result]) -> Result:
        assert self._loop
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def _adapter(self, sender: Sender) -> Any:
        if not self._loop:
            return None
        by_profile = {**getattr(self._runner, "_profile_adapters", {}), "default": member(self._runner, "adapters")}
        adapters = by_profile.get(sender["profile"], {})
        return next((each for platform, each in list(adapters.items()) if platform.value == sender["platform"]), None)

    @staticmethod
    def _source(adapter: Any, sender: Sender) -> Any:
        build = need(f"{BASE}:BasePlatformAdapter.build_source")
        return build(adapter, chat_id=sender["chat"], chat_type="dm", user_id=sender["user"], user_name="A user")

    def message(self, sender: Sender, text: str) -> bool:
        """It enters where every adapter hands over what it has received, and ends when the reply has been sent."""
        if (adapter := self._adapter(sender)) is None:
            return False
        source = self._source(adapter, sender)
        event = need(f"{BASE}:MessageEvent")(text=text, source=source, message_id=str(next(self._message_ids)))

        async def deliver() -> None:
            await adapter.handle_message(event)
            chat = _chat_of(need("gateway.session:build_session_key")(source))
            if tasks := [task for key, task in member(adapter, "_session_tasks").items() if _chat_of(key) == chat]:
                await asyncio.wait(tasks)

        self._await(deliver())
        return True

    def edit_message(self, sender: Sender, text: str) -> bool:
        adapter = self._adapter(sender)
        if (handler := getattr(adapter, "_platform_event_handler", None)) is None:
            return False
        payload = {"chat_id": sender["chat"], "message_id": "1", "thread_id": None, "text": text, "edited_at": None}
        event = {"platform": sender["platform"], "event_type": "message_edited", "payload": payload}
        self._await(handler(event, self._source(adapter, sender)))
        return True

    def reconnect(self, sender: Sender) -> bool:
        """Reports a lost connection as an adapter does. The gateway then builds and connects a new adapter."""
        if (adapter := self._adapter(sender)) is None:
            return False
        member(adapter, "_set_fatal_error")("connection_lost", "The scenario dropped the connection", retryable=True)
        self._await(member(adapter, "_notify_fatal_error")())
        deadline = time.monotonic() + RECONNECT_SECONDS
        while self._adapter(sender) in (None, adapter):
            waiting = member(self._runner, "_failed_platforms").get(adapter.platform, {})
            if waiting.get("attempts") or time.monotonic() > deadline:
                return False
            time.sleep(POLL_SECONDS)
        return True
