"""Calls a tool as a turn does, but without the hooks around it."""

from __future__ import annotations

from typing import Any

from .internals import need


def call_tool(name: str, *, args: dict[str, Any], session_id: str, task_id: str) -> object:
    return need("tools.registry:registry.dispatch")(name, args, task_id=task_id, session_id=session_id, user_task=None)
