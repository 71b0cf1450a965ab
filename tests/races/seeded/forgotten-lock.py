"""Of a helper's two callers, one does not take the lock that keeps a flush out."""

import threading
from contextlib import nullcontext

from . import store

LOCK = threading.Lock()
BUFFER = []


def keep(row):
    buffer = BUFFER
    buffer.append(row)


def post_api_request(**event):
    with LOCK:
        keep(store.reply(event))


def post_tool_call(**event):
    with nullcontext():  # fix: with LOCK:
        keep(store.call(event))


def on_session_end(**_):
    global BUFFER
    with LOCK:
        batch, BUFFER = BUFFER, []
        store.save(batch)
