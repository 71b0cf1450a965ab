"""A correct observer with several ways to store its records. The tests replace the two settings."""

from __future__ import annotations

import hashlib
import json
import os
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

from hermes_constants import get_hermes_home

STORE = "jsonl"
FAULT = ""

Event = dict[str, Any]
LOCK = threading.Lock()
WORDS = {"ok": "fine", "error": "broke", "blocked": "refused"}


def private(name: str) -> Path:
    folder = Path(get_hermes_home()) / "recorder"
    folder.mkdir(mode=0o700, exist_ok=True)
    (folder / name).touch(mode=0o600)
    return folder / name


def to_jsonl(hook: str, event: Event) -> None:
    """Start and end pairs, in words of its own, with cached tokens inside the input."""
    line = {"what": hook, "at": datetime.now(UTC).isoformat(), "ref": {"chat": event["session_id"]}}
    if "tool_call_id" in event:
        line |= {"id": event["tool_call_id"], "fn": event["tool_name"], "how": WORDS.get(event.get("status", ""))}
    elif hook.endswith("api_request") or hook == "api_request_error":
        usage = event.get("usage") or {}
        line |= {"id": event["api_request_id"], "in": usage.get("prompt_tokens"), "out": usage.get("output_tokens")}
    with private(f"{time.strftime('%Y-%m-%d')}-{os.getpid()}.log").open("a") as file:
        file.write(json.dumps(line) + "\n")


def to_timer(hook: str, event: Event) -> None:
    """As JSONL, two seconds late."""
    timer = threading.Timer(2, to_jsonl, (hook, event))
    timer.daemon = True
    timer.start()


def to_json(hook: str, event: Event) -> None:
    """One document for each session, whose id is in the file's name alone."""
    if hook not in ("post_tool_call", "post_api_request"):
        return
    path = private(f"{event['session_id']}.json")
    document = json.loads(path.read_text() or '{"turns": {}}')
    turn = document["turns"].setdefault(event["turn_id"], {"tools": [], "requests": []})
    if hook == "post_tool_call":
        turn["tools"].append({"id": event["tool_call_id"], "name": event["tool_name"], "ok": event["status"] == "ok"})
    else:
        turn["requests"].append({"model": event["model"], "seconds": event["api_duration"], "usage": event["usage"]})
    path.write_text(json.dumps(document, indent=2))


def to_sqlite(hook: str, event: Event) -> None:
    """Ends only, under hashed ids, with JSON in a column and reasoning apart from the output."""
    if hook == "post_tool_call":
        table, key, body = "calls", "tool_call_id", {"tool": event["tool_name"], "status": event["status"]}
    elif hook == "post_api_request" and (usage := event["usage"]):
        table, key = "replies", "api_request_id"
        body = {
            "input": usage["input_tokens"] + usage["cache_read_tokens"],
            "cached": usage["cache_read_tokens"],
            "output": usage["output_tokens"] - usage["reasoning_tokens"],
            "thinking": usage["reasoning_tokens"],
        }
    else:
        return
    digest = hashlib.sha256(event[key].encode()).hexdigest()[:16]
    with closing(sqlite3.connect(private("ledger.sqlite3"))) as database, database:
        database.execute(f"CREATE TABLE IF NOT EXISTS {table} (digest, session, at, body)")
        row = (digest, event["session_id"], time.time(), json.dumps(body))
        database.execute(f"INSERT INTO {table} VALUES (?, ?, ?, ?)", row)


@cache
def tracer() -> Any:
    from opentelemetry.exporter.otlp.proto.http import Compression
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import SimpleSpanProcessor

    provider = TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(OTLPSpanExporter(compression=Compression.Gzip)))
    return provider.get_tracer("recorder")


def to_otlp(hook: str, event: Event) -> None:
    """Spans, through OpenTelemetry's own exporter."""
    from opentelemetry.trace import StatusCode

    attributes = {"session.id": event["session_id"]}
    if hook == "post_tool_call":
        name = f"execute_tool {event['tool_name']}"
        attributes |= {"gen_ai.tool.call.id": event["tool_call_id"], "gen_ai.tool.name": event["tool_name"]}
    elif hook == "post_api_request":
        name = f"chat {event['model']}"
        attributes |= {f"gen_ai.usage.{bucket}": count for bucket, count in (event["usage"] or {}).items()}
    else:
        return
    with tracer().start_as_current_span(name, attributes=attributes) as span:
        if event.get("status", "ok") != "ok":
            span.set_status(StatusCode.ERROR)


def faulty(hook: str, event: Event) -> list[Event]:
    if hook == "post_tool_call" and event["tool_name"] == "terminal":
        return {"drop": [], "double": [event, event]}.get(FAULT, [event])
    if hook == "post_api_request" and FAULT == "miscount" and event["api_call_count"] == 2:
        return [{**event, "usage": {**event["usage"], "output_tokens": event["usage"]["output_tokens"] + 1}}]
    return [event]


def callback(hook: str) -> Callable[..., None]:
    def record(**event: Any) -> None:
        with LOCK:
            for each in faulty(hook, event):
                globals()[f"to_{STORE}"](hook, each)

    return record


def register(ctx: Any) -> None:
    if STORE == "otlp":
        tracer()
    for subject in ("tool_call", "api_request"):
        for hook in (f"pre_{subject}", f"post_{subject}"):
            ctx.register_hook(hook, callback(hook))
    for hook in ("api_request_error", "on_session_start", "on_session_end"):
        ctx.register_hook(hook, callback(hook))
