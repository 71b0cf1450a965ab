"""Context engines, of which each session gets a copy."""

from __future__ import annotations

from ... import calls
from .. import call_sites
from ..host import HermesHost
from ..internals import need
from . import Registration, after
from .memory import watch_tools

CALLERS = [
    "run_agent",
    "agent.agent_init",
    "agent.conversation_loop",
    "agent.conversation_compression",
    "agent.turn_context",
]
ROLES = ("system", "developer", "user", "assistant", "tool")


def _is_message(value: object) -> bool:
    return isinstance(value, dict) and value.get("role") in ROLES and isinstance(value.get("tool_calls") or [], list)


def _is_conversation(messages: object) -> bool:
    if not isinstance(messages, list) or not all(_is_message(each) for each in messages):
        return False
    if not messages:
        raise calls.Unusable("that has no message")
    asked = [call.get("id") for each in messages for call in each.get("tool_calls") or [] if isinstance(call, dict)]
    answered = [each.get("tool_call_id") for each in messages if each["role"] == "tool"]
    if any(call not in answered for call in asked):
        raise calls.Unusable("in which a tool call has no result")
    if any(call not in asked for call in answered):
        raise calls.Unusable("in which a tool's result has no call")
    return True


def install(host: HermesHost) -> None:
    def watch(registration: Registration) -> None:
        kind, name, engine = registration.kind, registration.name, registration.arguments["engine"]
        base = need("agent.context_engine:ContextEngine")
        call_sites.try_overrides(kind, name, engine, base, CALLERS, "compressor")
        watch_tools(host, engine, base, "context_engine")
        calls.watch_methods(kind, name, engine, base, {"compress": _is_conversation})

    after["context_engine"] = watch
