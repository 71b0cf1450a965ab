"""Platform adapters, which the gateway builds with the plugin's factory."""

from __future__ import annotations

import functools
import os
from typing import Any, Literal

from ... import calls, ownership, payloads
from ...protocol import routes as report
from .. import call_sites
from ..host import HermesHost
from ..internals import AfterImport, around, need
from . import Registration, before

KIND = "platform"
BASE = "gateway.platforms.base"
CALLERS = ["gateway.run", "gateway.stream_consumer", "gateway.delivery"]


def _report(name: str, adapter: Any, method: Literal["connect", "send"]) -> None:
    """Both answer with a failure, and do not raise, when the platform's service cannot be reached."""
    original = getattr(adapter, method)

    @functools.wraps(original, updated=())
    async def reported(*args: Any, **kwargs: Any) -> Any:
        result = await original(*args, **kwargs)
        error = getattr(result, "error", None) if method == "send" else adapter.fatal_error_message
        report.adapter(
            platform=name,
            method=method,
            is_reconnect=bool(kwargs.get("is_reconnect")),
            succeeded=bool(getattr(result, "success", False) if method == "send" else result),
            error=str(error) if error else None,
            canaries=payloads.CANARY.findall(payloads.text_of((args, kwargs))),
        )
        return result

    setattr(adapter, method, reported)


def _watch_adapter(name: str, adapter: Any) -> None:
    base = need(f"{BASE}:BasePlatformAdapter")
    call_sites.try_overrides(KIND, name, adapter, base, CALLERS, "adapter")
    accepts: dict[str, calls.Accepts] = {
        "connect": lambda result: result is not None,
        "send": lambda result: hasattr(result, "success"),
    }
    # Hermes tries other methods with several signatures, and goes on without those that fail.
    for method in ("connect", "disconnect", "send"):
        watched = calls.watched(
            KIND, name, getattr(adapter, method), method=method, accepts=accepts.get(method), awaits="always"
        )
        setattr(adapter, method, watched)
    _report(name, adapter, "connect")
    _report(name, adapter, "send")


def _watch_factory(registration: Registration) -> None:
    name, arguments = registration.name, registration.arguments
    factory = arguments.get("adapter_factory")
    if not callable(factory):
        return
    unset = [each for each in arguments.get("required_env") or [] if isinstance(each, str) and not os.getenv(each)]
    registration.detail["unset"] = unset

    def is_adapter(result: object) -> bool:
        return result is None or isinstance(result, need(f"{BASE}:BasePlatformAdapter"))

    # With all its settings, a factory that raises has no excuse.
    watched = calls.watched(
        KIND, name, factory, method="adapter_factory" if unset else "setup", accepts=is_adapter, awaits="never"
    )

    @functools.wraps(factory, updated=())
    def build(*args: Any, **kwargs: Any) -> Any:
        adapter = watched(*args, **kwargs)
        if adapter is not None and is_adapter(adapter):
            _watch_adapter(name, adapter)
        return adapter

    arguments["adapter_factory"] = build
    for check in ("check_fn", "validate_config"):
        if callable(arguments.get(check)):
            arguments[check] = calls.watched(KIND, name, arguments[check], method=check, awaits="never")


def _leave_locks_to_hermes(status: Any) -> None:
    """Adapters are meant to take these locks, and have no say in where Hermes keeps them, or with what mode."""
    for name in ("acquire_scoped_lock", "release_scoped_lock"):
        if hasattr(status, name):
            around(status, name, ownership.as_hermes)


def install(_: HermesHost) -> None:
    before[KIND] = _watch_factory
    AfterImport("gateway.status", _leave_locks_to_hermes, required=False)
