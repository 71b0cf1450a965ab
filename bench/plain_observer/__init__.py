"""The baseline: a content-free ledger written the obvious way. It serialises, hashes and appends in the callback."""

from __future__ import annotations

import hashlib
import hmac
import json
import os
import threading
import time
from typing import Any, Callable

from hermes_constants import get_hermes_home  # type: ignore[import-not-found,unused-ignore]

KEY = os.urandom(32)
LOCK = threading.Lock()
KEPT = ("session_id", "turn_id", "api_request_id", "tool_call_id", "tool_name", "status", "duration_ms", "usage")


def observer(hook: str) -> Callable[..., None]:
    def observe(**payload: Any) -> None:
        record = {"hook": hook, "at": time.time(), **{name: payload[name] for name in KEPT if name in payload}}
        if "args" in payload:
            args = json.dumps(payload["args"], sort_keys=True).encode()
            record.update(args_bytes=len(args), fingerprint=hmac.new(KEY, args, hashlib.sha256).hexdigest())
        if "result" in payload:
            record["result_bytes"] = len(payload["result"].encode())
        if "request_messages" in payload:
            record["messages_bytes"] = len(json.dumps(payload["request_messages"]).encode())
        with LOCK, open(get_hermes_home() / "plain.jsonl", "a") as ledger:
            ledger.write(json.dumps(record) + "\n")

    return observe


def register(ctx: Any) -> None:
    for hook in ("pre_api_request", "post_api_request", "pre_tool_call", "post_tool_call"):
        ctx.register_hook(hook, observer(hook))
