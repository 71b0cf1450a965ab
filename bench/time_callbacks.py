"""Times one plugin's callbacks, and prints JSON. Usage: time_callbacks.py PLUGIN_FOLDER, with HERMES_HOME set."""

from __future__ import annotations

import importlib.util
import json
import os
import sys
import time
import types
from pathlib import Path
from typing import Any, Callable

ROUNDS = 300
HOME = Path(os.environ["HERMES_HOME"])


class Context:
    def __init__(self) -> None:
        self.hooks: dict[str, Callable[..., Any]] = {}
        self.unloads: list[Callable[[], None]] = []

    def register_hook(self, name: str, callback: Callable[..., Any]) -> None:
        self.hooks[name] = callback

    def on_unload(self, callback: Callable[[], None]) -> None:
        self.unloads.append(callback)


def load(folder: Path) -> Context:
    hermes: dict[str, dict[str, Any]] = {
        "hermes_cli": {"__version__": "0.20.1", "plugins": types.SimpleNamespace(VALID_HOOKS=())},
        "hermes_constants": {"get_hermes_home": lambda: Path(os.environ["HERMES_HOME"])},
    }
    for name, members in hermes.items():
        sys.modules[name] = types.ModuleType(name)
        vars(sys.modules[name]).update(members)
    spec = importlib.util.spec_from_file_location("subject", folder / "__init__.py")
    assert spec and spec.loader
    module = sys.modules["subject"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    context = Context()
    module.register(context)
    return context


def one_round(index: int) -> list[tuple[str, dict[str, Any]]]:
    """A request of 20 messages (20 kB), then two tool calls with 0.5 kB of arguments and a 4 kB result."""
    ids = {"session_id": "session", "turn_id": "turn", "api_request_id": f"request-{index}"}
    messages = [{"role": ("user", "assistant")[n % 2], "content": f"{n} " + "words " * 166} for n in range(20)]
    request = {**ids, "model": "model", "provider": "custom", "started_at": time.time()}
    events: list[tuple[str, dict[str, Any]]] = [
        ("pre_api_request", {**request, "request_messages": messages, "request_char_count": 20_000}),
        ("post_api_request", {**request, "api_duration": 1.0, "usage": {"input_tokens": 5000, "output_tokens": 90}}),
    ]
    for n in range(2):
        args = {"path": f"src/file-{index}-{n}.py", "old_string": "old " * 60, "new_string": "new " * 60}
        call = {**ids, "tool_call_id": f"call-{index}-{n}", "tool_name": "patch", "args": args}
        result = json.dumps({"diff": "line " * 800})
        events += [("pre_tool_call", call), ("post_tool_call", {**call, "result": result, "status": "ok"})]
    return events


def main() -> None:
    context = load(Path(sys.argv[1]))
    rounds = [one_round(index) for index in range(ROUNDS)]
    callback_ns = 0
    process_start = time.process_time_ns()
    for events in rounds:
        start = time.thread_time_ns()
        for hook, payload in events:
            context.hooks[hook](**payload)
        callback_ns += time.thread_time_ns() - start
        # Stands for the model's reply. A plugin that queues gets to write, and so cannot win by dropping.
        time.sleep(0.001)
    for unload in context.unloads:
        unload()
    process_ns = time.process_time_ns() - process_start
    count = sum(map(len, rounds))
    stored = sum(path.read_bytes().count(b"\n") for path in HOME.rglob("*.jsonl"))
    timing = {"callbackUs": callback_ns / count / 1000, "processUs": process_ns / count / 1000}
    print(json.dumps({**timing, "events": count, "stored": stored}))


main()
