"""Does once, ahead of the forks, the work on libraries that each scenario's process would otherwise repeat."""

from __future__ import annotations

import atexit
import contextlib
import ctypes
import importlib
import json
import sys
from pathlib import Path

CALL = {"index": 0, "id": "id", "type": "function", "function": {"name": "name", "arguments": "{}"}}
CHUNK = {
    "choices": [{"index": 0, "delta": {"content": "text", "tool_calls": [CALL]}}],
    "usage": {"prompt_tokens_details": {"cached_tokens": 0}, "completion_tokens_details": {"reasoning_tokens": 0}},
}
LARGE_LIBRARIES = {"openai", "pydantic", "rich"}


def import_listed(depth: str) -> None:
    """Imports what a turn would import lazily. A pin need not have every module."""
    for name in (Path(__file__).parent / f"preload-{depth}.txt").read_text().split():
        with contextlib.suppress(Exception):
            importlib.import_module(name)


def rehearse_sdk() -> None:
    """The OpenAI SDK builds its types when it first meets them. No socket is opened."""
    httpx, openai = map(importlib.import_module, ("httpx", "openai"))
    transport = httpx.MockTransport(lambda _: httpx.Response(200, text=f"data: {json.dumps(CHUNK)}\n\n"))
    with openai.OpenAI(api_key="none", http_client=httpx.Client(transport=transport)) as client:
        messages = [{"role": "assistant", "content": "text", "tool_calls": [CALL]}]
        tools = [{"type": "function", "function": {"name": "name", "parameters": {}}}]
        options = {"stream": True, "stream_options": {"include_usage": True}}
        list(client.chat.completions.create(model="model", messages=messages, tools=tools, **options))


def spare_at_exit() -> None:
    """Taking a library's classes apart would copy every page that they share. All else is finalised as usual."""

    def spare() -> None:
        names = [name for name in sys.modules if name.partition(".")[0] in LARGE_LIBRARIES]
        ctypes.pythonapi.Py_IncRef(ctypes.py_object([sys.modules.pop(name) for name in names]))

    # Registered first, it runs after every other exit handler.
    atexit.register(spare)
