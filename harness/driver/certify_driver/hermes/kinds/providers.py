"""Providers of search, images, video, speech, browsers, secrets and sign-in, and the smaller kinds like them."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from json import dumps
from typing import Any

from ... import calls
from .. import call_sites
from ..host import HermesHost
from ..internals import need
from . import Registration, after, before


def _is_json_map(result: object) -> bool:
    try:
        return isinstance(result, dict) and bool(dumps(result))
    except (TypeError, ValueError):
        return False


def _is_pages(result: object) -> bool:
    return isinstance(result, list) and all(isinstance(page, dict) for page in result)


def _is_text(result: object) -> bool:
    return result is None or isinstance(result, str)


def _is_browser_session(result: object) -> bool:
    return isinstance(result, dict) and "session_name" in result and "cdp_url" in result


def _is_a(path: str, *, or_none: bool = False) -> calls.Accepts:
    return lambda result: (or_none and result is None) or isinstance(result, need(path))


def anything(_: object) -> bool:
    return True


AUTH = "hermes_cli.dashboard_auth.base"
# By kind: the methods that Hermes calls, each with what it can use as an answer.
METHODS: dict[str, dict[str, calls.Accepts]] = {
    "web_search_provider": {"is_available": anything, "search": _is_json_map, "extract": _is_pages},
    "image_gen_provider": {"generate": _is_json_map},
    "video_gen_provider": {"generate": _is_json_map},
    "tts_provider": {"synthesize": lambda result: not hasattr(result, "__await__")},
    "transcription_provider": {"is_available": anything, "transcribe": _is_json_map},
    "browser_provider": {"create_session": _is_browser_session, "close_session": anything},
    "secret_source": {"fetch": _is_a("agent.secret_sources.base:FetchResult")},
    "dashboard_auth_provider": {
        "start_login": _is_a(f"{AUTH}:LoginStart"),
        "verify_session": _is_a(f"{AUTH}:Session", or_none=True),
        "verify_token": _is_a(f"{AUTH}:TokenPrincipal", or_none=True),
    },
    "context_reference": {"expand": _is_text},
}
AWAITED: dict[str, calls.Awaits] = {"extract": "if-it-can", "expand": "always"}
# By kind: its base class, and the module that calls it.
CALLERS = {
    "web_search_provider": ("agent.web_search_provider:WebSearchProvider", "tools.web_tools"),
    "tts_provider": ("agent.tts_provider:TTSProvider", "tools.tts_tool"),
    "transcription_provider": ("agent.transcription_provider:TranscriptionProvider", "tools.transcription_tools"),
    "browser_provider": ("agent.browser_provider:BrowserProvider", "tools.browser_tool"),
}


def watch_object(kind: str, name: str, provider: Any, methods: Mapping[str, calls.Accepts]) -> None:
    """On the object, since a provider may inherit the method that does its work."""
    for method, accepts in methods.items():
        if callable(function := getattr(provider, method, None)):
            awaits = AWAITED.get(method, "never")
            vars(provider)[method] = calls.watched(kind, name, function, method=method, accepts=accepts, awaits=awaits)


def _watch_provider(registration: Registration) -> None:
    kind, name, provider = registration.kind, registration.name, list(registration.arguments.values())[1]
    if kind in CALLERS:
        base, module = CALLERS[kind]
        call_sites.try_overrides(kind, name, provider, need(base), [module], "provider")
    watch_object(kind, name, provider, METHODS[kind])


def _watch_function(
    parameter: str, accepts: calls.Accepts | None, awaits: calls.Awaits, registration: Registration
) -> None:
    if callable(function := registration.arguments.get(parameter)):
        registration.arguments[parameter] = calls.watched(
            registration.kind, registration.name, function, accepts=accepts, awaits=awaits
        )


def install(_: HermesHost) -> None:
    after.update(dict.fromkeys(METHODS, _watch_provider))
    is_decision = _is_a("hermes_cli.approval_transport:ApprovalDecision")
    before["approval_transport"] = functools.partial(_watch_function, "present_fn", is_decision, "if-it-can")
    before["slack_action_handler"] = functools.partial(_watch_function, "callback", None, "always")
