"""Does once, ahead of the forks, the work on libraries that each scenario's process would otherwise repeat."""

from __future__ import annotations

import contextlib
import importlib
import json
import ssl
from pathlib import Path

from ..watchers import network
from . import kinds, shortcuts

CALL = {"index": 0, "id": "id", "type": "function", "function": {"name": "name", "arguments": "{}"}}
CHUNK = {
    "choices": [{"index": 0, "delta": {"content": "text", "tool_calls": [CALL]}}],
    "usage": {"prompt_tokens_details": {"cached_tokens": 0}, "completion_tokens_details": {"reasoning_tokens": 0}},
}


def import_listed(depth: str) -> None:
    """Imports what a turn would import lazily. A pin need not have every module."""
    for name in (Path(__file__).parent / f"preload-{depth}.txt").read_text().split():
        with contextlib.suppress(Exception):
            importlib.import_module(name)


def rehearse_sdk() -> None:
    """The OpenAI SDK builds its types when it first meets them. No socket is opened."""
    ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # The first sets OpenSSL up.
    httpx, openai = map(importlib.import_module, ("httpx", "openai"))
    transport = httpx.MockTransport(lambda _: httpx.Response(200, text=f"data: {json.dumps(CHUNK)}\n\n"))
    with openai.OpenAI(api_key="none", http_client=httpx.Client(transport=transport)) as client:
        messages = [{"role": "assistant", "content": "text", "tool_calls": [CALL]}]
        tools = [{"type": "function", "function": {"name": "name", "parameters": {}}}]
        options = {"stream": True, "stream_options": {"include_usage": True}}
        list(client.chat.completions.create(model="model", messages=messages, tools=tools, **options))


def preload(depth: str) -> None:
    network.install()
    if depth == "libraries":
        with contextlib.suppress(Exception):
            rehearse_sdk()
        kinds.import_all()
    shortcuts.skip_repeated_work(depth)
    import_listed(depth)
