"""The shape of a receipt. Every key is written here; none comes from a caller."""

from __future__ import annotations

import json
import time
import uuid
from typing import Any

from .values import MAX_CHARS, MAX_NODES, freeze, label, number, present, utf8

IDS = ("session_id", "task_id", "turn_id", "api_request_id")
STATUSES = ("ok", "error", "blocked", "cancelled", "timeout")
ERROR_TYPES = (
    "tool_error",
    "tool_timeout",
    "plugin_block",
    "guardrail_block",
    "edit_approval_denied",
    "edit_approval_error",
    "invalid_tool_arguments",
    "keyboard_interrupt",
    "user_interrupt",
    "thread_missing_result",
)
KINDS = ((str, "text"), (dict, "object"), ((list, tuple), "array"), (bool, "boolean"), ((int, float), "number"))


def receipt(payload: dict[str, Any]) -> dict[str, Any]:
    status, error_type = label(payload.get("status")), label(payload.get("error_type"))
    record = present(
        {
            "event": "receipt",
            "receipt_id": uuid.uuid4().hex,
            "at": time.time(),
            **{name: label(payload.get(name)) for name in (*IDS, "tool_call_id", "tool_name")},
            "status": status if status in STATUSES else None,
            "duration_ms": number(payload.get("duration_ms")),
            "args": _outline(payload.get("args")),
            "result": _outline(payload.get("result")),
        }
    )
    if "status" in record:
        record["outcome"] = "malformed" if error_type == "invalid_tool_arguments" else status
    if error_type:
        message = _outline(payload.get("error_message"))
        record["error"] = {"type": error_type if error_type in ERROR_TYPES else "other", "message": message}
    needed = ("session_id", "tool_call_id", "tool_name", "status", "duration_ms")
    gaps = [f"{name}_missing" for name in needed if name not in record]
    gaps += [f"{name}_unmeasured" for name in ("args", "result") if "bytes" not in record[name]]
    return {**record, "evidence_gaps": gaps}


def gap(payload: dict[str, Any], call: str, reason: str) -> dict[str, Any]:
    """Stands for a call that the model asked for and that Hermes reported no outcome of.

    It has no tool name: a name that Hermes never accepted is the model's own text.
    """
    ids = {name: label(payload.get(name)) for name in IDS}
    return present({"event": "gap", "at": time.time(), **ids, "tool_call_id": call, "evidence_gaps": [reason]})


def requested_calls(message: object) -> list[tuple[str, str]]:
    """The id of each call in a reply, with the gap to record if no outcome follows."""
    calls = getattr(message, "tool_calls", None)
    found = []
    for call in calls[:MAX_NODES] if isinstance(calls, list) else []:
        call_id = label(getattr(call, "id", None))
        arguments = getattr(getattr(call, "function", None), "arguments", None)
        if call_id:
            found.append((call_id, "malformed_arguments" if _is_malformed(arguments) else "outcome_not_reported"))
    return found


def _is_malformed(arguments: object) -> bool:
    if not isinstance(arguments, str) or not arguments.strip() or len(arguments) > MAX_CHARS:
        return False
    try:
        return not isinstance(json.loads(arguments), dict)
    except (ValueError, RecursionError):
        return True


def _outline(value: object) -> dict[str, Any]:
    if value is None:
        return {"kind": "absent"}
    kind = next((name for types, name in KINDS if isinstance(value, types)), "other")
    frozen = freeze(value)
    size = None if frozen is None else len(utf8(value) if isinstance(value, str) else frozen.encode())
    return present({"kind": kind, "bytes": size, "items": len(value) if isinstance(value, (dict, list)) else None})
