"""One SQLite row for each request and call that ends, written in the callback, with hashed ids and its own words."""

import contextlib
import hashlib
import math
import os
import sqlite3
import threading
from datetime import datetime, timezone

from hermes_constants import get_hermes_home

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS requests (at, session, request, prompt, completion, cached, cache_written);
CREATE TABLE IF NOT EXISTS calls (at, session, call, tool, outcome, seconds);
"""
OUTCOMES = {"ok": "success", "blocked": "denied"}
LOCK = threading.Lock()
DATABASES = {}


def database():
    path = get_hermes_home() / "rows" / "rows.db"
    if path not in DATABASES:
        path.parent.mkdir(exist_ok=True)
        with contextlib.suppress(FileExistsError):
            os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))
        DATABASES[path] = sqlite3.connect(path, timeout=0.1, isolation_level=None, check_same_thread=False)
        DATABASES[path].executescript(SCHEMA)
    return DATABASES[path]


def insert(table, *values):
    row = (datetime.now(timezone.utc).isoformat(), *values)
    with LOCK, contextlib.suppress(OSError, sqlite3.Error):
        database().execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def hashed(value):
    return value and hashlib.sha256(value.encode()).hexdigest()[:16]


def post_api_request(session_id=None, api_request_id=None, usage=None, **event):
    names = ("prompt_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens")
    insert("requests", hashed(session_id), hashed(api_request_id), *map((usage or {}).get, names))


def post_tool_call(session_id=None, tool_call_id=None, tool_name=None, status=None, duration_ms=math.nan, **event):
    outcome = status and OUTCOMES.get(status, "failure")
    insert("calls", hashed(session_id), hashed(tool_call_id), tool_name, outcome, duration_ms / 1000)


def close():
    with LOCK:
        while DATABASES:
            DATABASES.popitem()[1].close()


def register(ctx):
    ctx.register_hook("post_api_request", post_api_request)
    ctx.register_hook("post_tool_call", post_tool_call)
    if hasattr(ctx, "on_unload"):
        ctx.on_unload(close)
