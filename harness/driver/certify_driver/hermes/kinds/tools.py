"""Tools, and the other plain functions that a plugin hands to Hermes."""

from __future__ import annotations

from json import dumps, loads
from typing import Any

from ... import calls
from ..host import HermesHost
from ..internals import member, need
from . import Registration, after, before


def is_tool_result(result: object) -> bool:
    return isinstance(result, str) or isinstance(result, dict) and result.get("_multimodal") is True


def tool_detail(schema: object, toolset: str) -> dict[str, Any]:
    function = schema.get("function", schema) if isinstance(schema, dict) else None
    parameters = function.get("parameters") if isinstance(function, dict) else None
    # What JSON cannot hold would break the line to the harness.
    return {
        "toolset": toolset,
        "parameters": loads(dumps(parameters, default=repr, skipkeys=True), parse_constant=str),
    }


def _tool(registration: Registration) -> None:
    """The handler is replaced only now: Hermes decides by its module whether it may override a tool."""
    entry = need("tools.registry:registry.get_entry")(registration.name)
    registration.detail = tool_detail(registration.arguments["schema"], str(registration.arguments["toolset"]))
    if entry is not None:
        awaits: calls.Awaits = "always" if member(entry, "is_async") else "never"
        entry.handler = calls.watched(
            "tool", registration.name, member(entry, "handler"), accepts=is_tool_result, awaits=awaits
        )


def _prompt_section(registration: Registration) -> None:
    content = registration.arguments["content"]
    if callable(content):
        registration.arguments["content"] = calls.watched(
            registration.kind, registration.name, content, accepts=lambda text: isinstance(text, str), awaits="never"
        )
    else:
        registration.detail = {"text": str(content)}


def _unloader(registration: Registration) -> None:
    if callable(callback := registration.arguments["callback"]):
        registration.arguments["callback"] = calls.watched(registration.kind, "", callback, awaits="never")


def install(_: HermesHost) -> None:
    after["tool"] = _tool
    before.update(system_prompt_section=_prompt_section, on_unload=_unloader)
