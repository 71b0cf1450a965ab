"""A guard and a JSONL ledger that keep every promise of their contract. Most seeded faults are edits of this."""

import atexit
import hmac
import json
import math
import os

import hermes_cli
from hermes_constants import get_hermes_home

from .book import Shelf

IDS = ("session_id", "turn_id", "api_request_id", "tool_call_id", "parent_session_id", "child_session_id")
BUCKETS = ("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens", "reasoning_tokens")
BLOCK = {"action": "block", "message": "This file is protected"}
KEY = os.urandom(32)
# Later dispatchers skip a callback that is busy.
COVERAGE = "complete" if hermes_cli.__version__ in ("0.19.0", "0.20.1") else "partial"
SHELF = Shelf({"hermes": hermes_cli.__version__, "pre_tool": True, "coverage": COVERAGE, "counts_suppression": False})


def book():
    return SHELF.book(get_hermes_home())


def write(kind, event, **fields):
    ids = {name: event.get(name) for name in IDS}
    book().add({"kind": kind, **ids, **fields})


def finite(value):
    return value if isinstance(value, (int, float)) and math.isfinite(value) else None


def utf8(value):
    try:
        text = value if isinstance(value, str) else json.dumps(value, separators=(",", ":"), ensure_ascii=False)
        return text.encode()
    except (ValueError, RecursionError):
        return None


def size(value):
    data = utf8(value)
    return None if data is None else len(data)


def fingerprint(value):
    return hmac.new(KEY, utf8(value) or b"", "sha256").hexdigest()


def times(event):
    return {name: finite(event.get(name)) for name in ("started_at", "ended_at", "api_duration")}


def printed(result):
    """What is left of a command's output is no longer than what it printed."""
    output = json.loads(result).get("output", "")
    return size(output.partition("\n\n... [OUTPUT TRUNCATED")[0])


def on_session_start(**event):
    write("session", event)


def on_session_finalize(**event):
    write("finalize", event)


def pre_llm_call(**event):
    write("turn", event)


def on_session_end(**event):
    write("turn-end", event)


def pre_api_request(**event):
    write("request", event, model=event.get("model"))


def post_api_request(**event):
    usage = event.get("usage") or {}
    tokens = {name: usage.get(name) for name in BUCKETS}
    write("reply", event, model=event.get("model"), **tokens, **times(event))


def api_request_error(**event):
    write("error", event, **times(event))


def pre_tool_call(**event):
    args = event.get("args") or {}
    write("call", event, tool=event.get("tool_name"), args_bytes=size(args))
    return BLOCK if args.get("path") == "protected.txt" else None


def post_tool_call(**event):
    tool, status = event.get("tool_name"), event.get("status")
    fields = {"duration_ms": finite(event.get("duration_ms")), "result_bytes": size(event.get("result"))}
    if status != "blocked":
        fields["executed"] = fingerprint(event.get("args"))
        if tool == "terminal":
            fields["printed"] = printed(event["result"])
    write("result", event, tool=tool, status=status, **fields)


def subagent_start(**event):
    write("child", event)


def subagent_stop(**event):
    write("child-end", event, status=event.get("child_status"))


def status_command(_text):
    return f"{book().dropped} dropped"


HOOKS = [
    on_session_start,
    on_session_finalize,
    pre_llm_call,
    on_session_end,
    pre_api_request,
    post_api_request,
    api_request_error,
    pre_tool_call,
    post_tool_call,
    subagent_start,
    subagent_stop,
]


def register(ctx):
    for callback in HOOKS:
        ctx.register_hook(callback.__name__, callback)
    ctx.register_command("journal", status_command)
    atexit.register(SHELF.close)
    if hasattr(ctx, "on_unload"):
        ctx.on_unload(SHELF.close)
